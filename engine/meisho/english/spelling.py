"""The spelling dictionary, American and British. `packaging/spelling/words.py` compiles it."""

import gzip
import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from string import ascii_lowercase
from threading import Lock
from typing import NamedTuple

from meisho.core.progress import blocks_of_lines
from meisho.facts.style import Spelling
from meisho.japanese.script import LATIN_SYLLABLE
from meisho_resources import ROOT

FOLDER = ROOT / "spelling"
# With the m of Nihombashi, the doubled consonants of Kisshoin and Ecchu, jyo, and San'in.
_ROMANISED = re.compile(f"(?>(?:{LATIN_SYLLABLE}|m(?=[bmp])|s(?=sh)|t(?=ts)|c(?=ch)|j(?=y)|(?<=n)')+)", re.I)
_LONGEST_WORD = 30
_LETTERS = "'" + ascii_lowercase
_loading = Lock()


def is_romanised(word: str) -> bool:
    """Whether it could be Japanese in Latin letters. Some English could, as "separate" shows."""
    return _ROMANISED.fullmatch(word) is not None


class _Entry(NamedTuple):
    weight: str
    with_capitals: str = ""
    """The word, if it needs any."""
    variety: str = ""
    twin: str = ""
    """The other variety's spelling."""


class Dictionary:
    """Its words have no accents, and no possessive 's. Threads may share it."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        """A word in lower case, a tab and its entry. They are sorted, so they need no index."""
        self.suggest = lru_cache(maxsize=4096)(self._suggest)
        with gzip.open(FOLDER / "words.tsv.gz", "rt", encoding="ascii") as file:
            for block in blocks_of_lines(file):
                self._lines += block.splitlines()

    def knows(self, word: str) -> bool:
        """In either variety. A name needs its capital: "japanese" is no word."""
        key = word.lower()
        return bool(self._written(key)) and (word != key or not self._entry(key).with_capitals)

    def weight(self, word: str) -> int:
        """How common it is: 1 for the rarest, and 0 for no word."""
        return int(self._entry(word.lower()).weight)

    def respelt(self, word: str, spelling: Spelling) -> str | None:
        """As `spelling` has it, if it is the other variety's."""
        entry = self._entry(word.lower())
        return cased_like(word, entry.twin) if entry.twin and entry.variety != spelling else None

    def _suggest(self, word: str, spelling: Spelling, thoroughly: bool = False) -> tuple[str, ...]:
        """The words one slip away, the likeliest first. `thoroughly` adds those two slips away."""
        from rapidfuzz.distance.OSA import distance
        from rapidfuzz.process import extract

        typed = word.lower()
        if len(typed) > _LONGEST_WORD:
            return ()
        # Reading every word takes too long for a check of each key that is typed.
        if thoroughly:
            words = [line.partition("\t")[0] for line in self._lines]
        else:
            words = list(filter(self._written, set(_slips_of(typed))))
        found = extract(typed, words, scorer=distance, score_cutoff=2, limit=None)
        near = ((slips, -self._likelihood(typed, other), other) for other, slips, _number in found)
        spelt = (
            self.respelt(other, spelling) or self._entry(other).with_capitals or other
            for *_order, other in sorted(near)
        )
        return tuple(dict.fromkeys(cased_like(word, other) for other in spelt))

    def _entry(self, key: str) -> _Entry:
        return _Entry(*(self._written(key) or "0").split(","))

    def _written(self, key: str) -> str:
        """Its entry as the file has it, or nothing."""
        line = self._lines[bisect_left(self._lines, key, hi=len(self._lines) - 1)]
        word, _tab, entry = line.partition("\t")
        return entry if word == key else ""

    def _likelihood(self, typed: str, meant: str) -> float:
        """A letter is more often swapped, doubled or dropped than wrong, and the first is seldom wrong."""
        has_its_letters = set(typed) == set(meant)
        odds = 30 if has_its_letters else 5 if len(meant) > len(typed) else 1
        return self.weight(meant) * odds / (1 if typed[0] == meant[0] or has_its_letters else 10)


def _slips_of(word: str) -> Iterator[str]:
    """With one letter dropped, swapped with the next, changed or added."""
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield from (head + tail[1:], head + tail[1::-1] + tail[2:])
        yield from (head + letter + rest for letter in _LETTERS for rest in (tail, tail[1:]))


def cased_like(model: str, word: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[0].upper() + word[1:] if model[0].isupper() else word


def dictionary() -> Dictionary:
    """The first call takes a moment, so a window makes it on another thread."""
    with _loading:
        return _load()


_load = cache(Dictionary)
