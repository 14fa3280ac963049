"""Finding what an English text says over again."""

import re
from collections import Counter

from meisho.core.spans import Span

# A word or phrase twice running, or three times with commas or "and" between, or a syllable four times.
_LOOP = re.compile(
    r"(?<![\w'-])(?!had had|that that)([^\W\d][\w'-]*(?:,? [\w'-]+){0,9}?)"
    r"(?:(?: \1)+|(?:(?:,|, and| and| or|\.) \1){2,})(?![\w'-])"
    r"|(\w{2,20}?-?)\2{3,}(?<!\d)",
    re.I,
)
_STUTTER = re.compile(r"(\w{2,20}?-?)\1{3}")
_WORD = re.compile(r"[\w'-]+")
_LONGEST_WORD = 16
_LONGEST_LOOP = 11


def find_loops(english: str) -> list[tuple[Span, str]]:
    """Each stretch that says one thing over and over, and that thing."""
    if not _could_loop(_WORD.findall(english.lower())):
        return []
    return [(Span(*loop.span()), loop[1] or loop[2]) for loop in _LOOP.finditer(english)]


def _could_loop(words: list[str]) -> bool:
    """A quick test for what any loop must have, since the pattern is slow."""
    places: dict[str, list[int]] = {}
    for again, word in enumerate(words):
        earlier = places.setdefault(word, [])
        for start in earlier[-_LONGEST_LOOP:]:
            if again - start <= _LONGEST_LOOP and words[start:again] == words[again : 2 * again - start]:
                return True
        earlier.append(again)
    return any(_STUTTER.search(word) for word in places if len(word) > _LONGEST_WORD)


def repeated_phrases(english: str, length: int) -> list[str]:
    """Each run of `length` words, as often as it is said again."""
    words = _WORD.findall(english.lower())
    runs = list(zip(*(words[start:] for start in range(length)), strict=False))
    if len(set(runs)) == len(runs):
        return []
    return [" ".join(run) for run, times in Counter(runs).items() for _again in range(times - 1)]
