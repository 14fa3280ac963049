"""Readings that a text gives in brackets, as in 仁和寺（にんなじ）. English has no use for them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from meisho.core.spans import Span
from meisho.japanese.script import ANY_KANJI, HIRAGANA, KANJI, KATAKANA, to_katakana, unvoiced
from meisho.japanese.tokens import Token

_BRACKETED_KANA = re.compile(
    rf"(?<=[{KANJI}{HIRAGANA}{KATAKANA}ー]) ?[(《〔\[]([{HIRAGANA}{KATAKANA}ー・ ]{{1,40}})[)》〕\]]"
)

_LIKENESS = 55
_MOST_WORDS = 8


class Furigana(NamedTuple):
    span: Span
    kana: str


def find_readings(text: str, tokens: Sequence[Token]) -> list[Span]:
    """The brackets in normalised `text` that only say how to read what comes before them.

    Kana in brackets can also carry meaning, as in 料金(こども), so it must sound like the words before it.
    """
    ending_at = {token.end: number for number, token in enumerate(tokens)}
    found = []
    for bracket in _BRACKETED_KANA.finditer(text):
        last = ending_at.get(bracket.start())
        if last is not None and _reads(tokens[max(0, last + 1 - _MOST_WORDS) : last + 1], bracket[1]):
            found.append(Span(*bracket.span()))
    return found


def sounds_like(kana: str, reading: str) -> bool:
    from rapidfuzz.fuzz import ratio

    first, second = (unvoiced(to_katakana(text)).replace(" ", "") for text in (kana, reading))
    return ratio(first, second) >= _LIKENESS


def _reads(before: Sequence[Token], kana: str) -> bool:
    tails = (before[first:] for first in range(len(before)))
    return any(
        sounds_like(kana, "".join(token.reading or token.surface for token in tail))
        for tail in tails
        if ANY_KANJI.search(tail[0].surface)
    )
