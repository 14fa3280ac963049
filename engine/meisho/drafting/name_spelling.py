"""One spelling for each name that no glossary lists, whichever the model chose."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from meisho.checks.meaning import other_readings, plain_sound
from meisho.checks.source import Source
from meisho.core.spans import Span
from meisho.english.names import without_accents
from meisho.english.phrases import Found
from meisho.english.place_names import stem_words
from meisho.english.stems import stem_of
from meisho.english.swapping import swap_in
from meisho.glossary.entries import Entry
from meisho.japanese.romanisation import hepburn
from meisho.japanese.script import has_japanese
from meisho.lexicon.names import NameKind
from meisho.lexicon.usage import is_english
from meisho.lexicon.words import Word

# Words with capitals, and what hangs on them: "Fushimi Inari-taisha", "Minamoto no Yoshiie", "San'in".
_CAPITALISED = re.compile(r"(?<![\w-])[A-Z][A-Za-z]*(?:(?:-|'(?!s\b))[A-Za-z]+)*(?: no(?= [A-Z]))?")
_MOST_WORDS = 4
# A small model drops or changes a syllable as it copies: "Kotoi-dori" for "Kototoi-dori".
_ALIKE, _SHORTEST_ALIKE = 84, 7


class _Name(NamedTuple):
    entry: Entry
    sounds: frozenset[str]
    """In any reading, with its Japanese ending and without: those of "Hikawa" and "Hikawa-jinja"."""


class NameSpeller:
    def __init__(self, piece: Source) -> None:
        names = (_name(word, piece.spelling(word)) for word in piece.meaning.words if word.name)
        self._names = Counter(name for name in names if not has_japanese(name.entry.target))

    def respell(self, english: str, places: Sequence[Span | None]) -> tuple[str, list[Span | None]]:
        """`english` with its names in the house style, and where the `places`, which it keeps, now are."""
        kept = list(dict.fromkeys(filter(None, places)))
        likeness = {
            (span, name): alike
            for span, sound in (_phrases(english) if self._names else ())
            for name in self._names
            if (alike := _likeness(sound, name.sounds))
        }
        swaps = [(Found(span), Entry("", span.of(english))) for span in kept]
        # Each as often as the Japanese has it: a second "Tengu" may be the goblin, and no Tengu-sha Shrine.
        left = self._names.copy()
        for span, name in sorted(likeness, key=lambda key: (-likeness[key], key[0].start - key[0].end)):
            if left[name] and not any(span.overlaps(found.span) for found, _entry in swaps):
                left[name] -= 1
                swaps.append((Found(span), name.entry))
        if len(swaps) == len(kept):
            return english, list(places)
        text, spans = swap_in(english, swaps)
        return text, [place and spans[kept.index(place)] for place in places]


def _name(word: Word, spelling: str) -> _Name:
    assert word.name and word.reading
    parts, generic = stem_words(word.reading, word.name.kind), word.name.generic
    stems = {"".join(parts), *map(hepburn, other_readings(word))}
    if word.name.kind is NameKind.PERSON:
        stems |= {"".join(reversed(parts)), "no".join(parts)}
    endings = ["", *map(hepburn, generic.readings if generic else ())]
    # With no Japanese in the entry, a model's "River" after "Arakawa" stays, since it may be right.
    entry = Entry(word.key if generic else "", spelling)
    return _Name(entry, frozenset(plain_sound(stem + ending) for stem in stems for ending in endings))


def _phrases(english: str) -> Iterator[tuple[Span, str]]:
    """Each run of capitalised words, and each part of one, with its sound."""
    words = list(_CAPITALISED.finditer(without_accents(english)))
    for first, start in enumerate(words):
        for last in range(first, min(first + _MOST_WORDS, len(words))):
            if last > first and words[last].start() != words[last - 1].end() + 1:
                break
            span = Span(start.start(), words[last].end())
            # "To" and "No" are spelt like names.
            if stem_of(start[0].partition("-")[0]) or "-" in start[0]:
                yield span, plain_sound(span.of(english))


@lru_cache(maxsize=4096)
def _likeness(sound: str, wanted: frozenset[str]) -> float:
    if sound in wanted:
        return 100
    if len(sound) < _SHORTEST_ALIKE or is_english(stem_of(sound)):
        return 0
    return max(ratio(sound, own, score_cutoff=_ALIKE) for own in wanted)
