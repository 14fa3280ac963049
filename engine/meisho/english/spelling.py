"""The spelling dictionary, American and British. `packaging/spelling/words.py` compiles it."""

import gzip
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import compress, count
from string import ascii_lowercase
from threading import Lock

from meisho.core.progress import may_pause
from meisho.facts.style import Spelling
from meisho.japanese.script import LATIN_SYLLABLE
from meisho_resources import ROOT

FOLDER = ROOT / "spelling"
# With the m of Nihombashi, the doubled consonants of Kisshoin and Ecchu, jyo, and San'in.
_ROMANISED = re.compile(f"(?>(?:{LATIN_SYLLABLE}|m(?=[bmp])|s(?=sh)|t(?=ts)|c(?=ch)|j(?=y)|(?<=n)')+)", re.I)
_LONGEST_WORD = 30
_LETTERS = "'" + ascii_lowercase
# Python keeps its lock through each step of reading, and a window would wait for a long one.
_READ_AT_ONCE = 20_000
_loading = Lock()


def is_romanised(word: str) -> bool:
    """Whether it could be Japanese in Latin letters. Some English could, as "separate" shows."""
    return _ROMANISED.fullmatch(word) is not None


class Dictionary:
    """Its words have no accents, and no possessive 's. Threads may share it."""

    def __init__(self) -> None:
        self._words: list[str] = []
        self._weights: list[str] = []
        self._numbers: dict[str, int] = {}
        self._twins: dict[str, dict[str, str]] = {spelling: {} for spelling in Spelling}
        self.suggest = lru_cache(maxsize=4096)(self._suggest)
        with gzip.open(FOLDER / "words.tsv.gz", "rt", encoding="ascii") as file:
            while lines := file.read(_READ_AT_ONCE) + file.readline():
                may_pause()
                self._add(lines)

    def _add(self, lines: str) -> None:
        """Column by column, since a loop over the lines would take three times as long at every start."""
        cells = lines[:-1].replace("\n", "\t").split("\t")
        words, weights, varieties, twins = (cells[column::4] for column in range(4))
        # Capitals sort first, so "china" comes after "China", and frees it of its capital.
        self._numbers.update(zip(map(str.lower, words), count(len(self._words))))
        self._words += words
        self._weights += weights
        other: dict[str, str] = dict(zip(Spelling, reversed(Spelling), strict=True))
        for number in compress(count(), twins):
            self._twins[other[varieties[number]]][words[number]] = twins[number]

    def knows(self, word: str) -> bool:
        """In either variety. A name needs its capital: "japanese" is no word."""
        key = word.lower()
        return key in self._numbers and (word != key or self._listed(key) == key)

    def weight(self, word: str) -> int:
        """How common it is: 1 for the rarest, and 0 for no word."""
        number = self._numbers.get(word.lower())
        return 0 if number is None else int(self._weights[number])

    def respelt(self, word: str, spelling: Spelling) -> str | None:
        """As `spelling` has it, if it is the other variety's."""
        twin = self._twins[spelling].get(word.lower())
        return twin and cased_like(word, twin)

    def _suggest(self, word: str, spelling: Spelling, thoroughly: bool = False) -> tuple[str, ...]:
        """The words one slip away, the likeliest first. `thoroughly` adds those two slips away."""
        from rapidfuzz.distance.OSA import distance
        from rapidfuzz.process import extract

        typed = word.lower()
        if len(typed) > _LONGEST_WORD:
            return ()
        # Reading every word takes too long for a check of each key that is typed.
        words = list(self._numbers) if thoroughly else self._numbers.keys() & _slips_of(typed)
        found = extract(typed, words, scorer=distance, score_cutoff=2, limit=None)
        near = ((slips, -self._likelihood(typed, other), other) for other, slips, _number in found)
        spelt = (self._twins[spelling].get(other) or self._listed(other) for *_order, other in sorted(near))
        return tuple(dict.fromkeys(cased_like(word, other) for other in spelt))

    def _listed(self, key: str) -> str:
        """With its capital, if it needs one."""
        return self._words[self._numbers[key]]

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
