"""The readings that a job itself gives for its names. They hold wherever the name stands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from meisho.core.progress import may_pause
from meisho.japanese.readings import Furigana
from meisho.japanese.script import ANY_KANJI, to_katakana
from meisho.lexicon.furigana import GlossedSegment, clauses_with_readings
from meisho.lexicon.generic_words import generic_of
from meisho.lexicon.name_readings import read_name
from meisho.lexicon.names import NameKind, find_names
from meisho.lexicon.words import Readings

_LONGEST = 16


def by_name(readings: Iterable[tuple[str, str]]) -> dict[str, str]:
    """The first for each name, in katakana. That of 白雲寺 also says how to read the 白雲 of 白雲橋."""
    found: dict[str, str] = {}
    for japanese, typed in readings:
        kana = found.setdefault(japanese, to_katakana("".join(typed.split())))
        generic = generic_of(japanese)
        stem = japanese.removesuffix(generic.japanese) if generic else ""
        for ending in generic.readings if generic and len(stem) > 1 else ():
            if kana[1:].endswith(ending):
                found.setdefault(stem, kana.removesuffix(ending))
    return found


def readings_within(text: str, given: Mapping[str, str]) -> Readings:
    found, start = [], 0
    while start < len(text):
        words = [text[start : start + length] for length in range(_LONGEST, 1, -1)]
        word = next(filter(given.__contains__, words), "")
        found += [(word, given[word])] if word else []
        start += len(word) or 1
    return tuple(dict.fromkeys(found))


def find_given_readings(texts: Iterable[tuple[str, Sequence[Furigana]]]) -> Iterator[tuple[str, str]]:
    """From furigana, and from kana in brackets."""
    for text, furigana in texts:
        may_pause()
        if glossed := text if furigana else clauses_with_readings(text):
            yield from _given_in(glossed, tuple(furigana))


# A whole document is read again for each revision, and for each change of its glossary.
@lru_cache(maxsize=16_384)
def _given_in(text: str, furigana: tuple[Furigana, ...]) -> list[tuple[str, str]]:
    sentence, found = GlossedSegment(text, furigana), []
    for name in find_names(sentence) if sentence.furigana else ():
        reading = read_name(name, sentence.furigana)
        given = [part.given for part in reading.stem if ANY_KANJI.search(part.japanese)]
        if name.kind is not NameKind.WORD and given and all(given):
            found.append((sentence.text[name.tokens[0].start : name.tokens[-1].end], reading.kana))
    return found
