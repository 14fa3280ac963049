"""The lexicon's English for the words that a draft lost, to write into the Japanese for another try.

A word that the model doesn't know is a term that no one listed. But a hint is only offered: any of the
word's senses will do, and a draft that leaves it out may still be chosen.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from meisho.checks.meaning import Coverage
from meisho.checks.source import Source
from meisho.core.spans import Span
from meisho.english.names import plain_english
from meisho.english.senses import usual_english
from meisho.english.stems import stems_of
from meisho.japanese.readings import sounds_like
from meisho.japanese.script import ANY_KANJI, HIRAGANA, has_japanese
from meisho.lexicon.usage import japanese_usage
from meisho.lexicon.words import Role, Word

# Translators so often leave out some words, or reword them, that a model is right to.
_LEAST_KEPT = 0.6
# A draft may only half say a word this rare, or say it by luck, so it is worth a second opinion.
_RARE = 120
# Half of a wording, as "stone" is of "stone monument", leaves room for better.
_WELL_SAID = 0.9
_MAKES_A_VERB = re.compile("す[るれ]|さ[れせ]|し(?!か)|でき")
_READING = re.compile(f" ?[(（]([{HIRAGANA}ー]+)[)）]")


class Hint(NamedTuple):
    span: Span
    english: str


def hints_for(piece: Source, coverage: Coverage) -> Iterator[Hint]:
    for word, said in zip(piece.meaning.words, coverage.said, strict=True):
        if word.role is Role.NAME:
            is_wanted = said < 1 or word.span.of(piece.text) == piece.text
            yield from _hint(piece, word, piece.spelling(word) if is_wanted else "")
        else:
            yield from _hint(piece, word, usual_english(word) if _needs_a_hint(piece, word, said) else "")


def name_hints(piece: Source) -> Iterator[Hint]:
    """Every name's spelling, for a model that can be given them before it has gone wrong."""
    for word in piece.meaning.words:
        if word.role is Role.NAME:
            yield from _hint(piece, word, piece.spelling(word))


def _hint(piece: Source, word: Word, english: str) -> Iterator[Hint]:
    if stems_of(english) and not has_japanese(english) and not _is_a_scrap(piece, word):
        # Its reading in brackets goes with it.
        reading = _READING.match(piece.text, word.span.end) if ANY_KANJI.search(word.key) else None
        end = reading.end() if reading and sounds_like(reading[1], word.kana) else word.span.end
        yield Hint(Span(word.span.start, end), plain_english(english))


def _needs_a_hint(piece: Source, word: Word, said: float) -> bool:
    """Only a noun can stand in a Japanese sentence in English."""
    usage = japanese_usage(word.key)
    is_a_noun = word.role is Role.NOUN and not _stands_for_a_verb(piece.text, word.span)
    return is_a_noun and usage.kept >= _LEAST_KEPT and (said < _WELL_SAID or usage.uses < _RARE)


def _stands_for_a_verb(text: str, span: Span) -> bool:
    """寄進 is a donation, but 寄進された is "was donated", and so is the clipped 鐘を寄進。"""
    is_clipped = text[: span.start].endswith(("を", "に", "が")) and text[span.end :][:1] in "。、"
    return is_clipped or _MAKES_A_VERB.match(text, span.end) is not None


def _is_a_scrap(piece: Source, word: Word) -> bool:
    """A word that the lexicon lacks falls into pieces, as 石舞台 does into "stone" and "stage"."""
    start, end = word.span
    touching = [other for other in piece.meaning.words if other.span.end == start or other.span.start == end]
    if word.role is Role.NAME:
        return False
    is_short = end - start == 1 and bool(touching)
    return is_short or any(
        other.role is Role.NOUN and (len(other.span.of(piece.text)) == 1 or not other.entries)
        for other in touching
    )
