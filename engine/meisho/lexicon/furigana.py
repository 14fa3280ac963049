"""A segment as words, with the readings that the document gives for them."""

import re
from collections.abc import Iterable, Iterator, Sequence

from meisho.core.spans import Span
from meisho.japanese.folding import normalise
from meisho.japanese.readings import Furigana
from meisho.japanese.script import ANY_KANJI, HIRAGANA, KANJI, KATAKANA, to_katakana, unvoiced
from meisho.japanese.tokens import Token, spelling, tokenise
from meisho.lexicon.generic_words import WORDS_WITH, Trait, generic_of
from meisho.lexicon.kanji_readings import kana_of, readings_of
from meisho.lexicon.known_names import with_known_names

_KANA = f"[{HIRAGANA}{KATAKANA}ー・ ]"
# A reading may open a longer bracket, as in 最澄(さいちょう、767年生まれ).
_BRACKET = re.compile(rf"(?<=[{KANJI}{HIRAGANA}]) ?[(《〔\[]({_KANA}{{1,40}})(?:([)》〕\]])|(?=[、,/]))")
_OPENING = re.compile(r"[(（《〔\[［︵︽︹﹙﹝]")
_IS_KANA = re.compile(f"{_KANA}+")
_HIRAGANA = re.compile(f"[{HIRAGANA}]")
_MOST_WORDS = 8
_LIKENESS = 60
_NEARLY_EXACT = 90
_FEWEST_KANA_A_KANJI, _MOST_KANA_A_KANJI = 1.5, 4


class GlossedSegment:
    """`text` is normalised and has no readings in brackets. Every span here is a span of it."""

    def __init__(self, segment: str, furigana: Iterable[Furigana] = ()) -> None:
        self._normalised = normalise(segment)
        text = self._normalised.text
        given = [Furigana(self._normalised.place_of(span), normalise(kana).text) for span, kana in furigana]
        self.tokens = tokenise(text)
        dropped: set[int] = set()
        glossed: list[Span] = []
        for bracket in _BRACKET.finditer(text):
            before = [token for token in self.tokens if token.end <= bracket.start()][-_MOST_WORDS:]
            inside_a_name = bool(bracket[2]) and text[bracket.end() :].startswith(
                WORDS_WITH[Trait.ALWAYS_A_NAME]
            )
            if before and (span := _read_by(before, bracket[1], inside_a_name)):
                given.append(Furigana(span, bracket[1]))
                glossed.append(span)
                dropped.update(range(*bracket.span()) if bracket[2] else ())
        self._places = [place for place in range(len(text)) if place not in dropped]
        self.text = "".join(text[place] for place in self._places)
        self.tokens = with_known_names(tokenise(self.text) if dropped else self.tokens)
        now_at = {place: number for number, place in enumerate(self._places)}
        self.glossed = {Span(now_at.get(start, 0), now_at.get(end - 1, 0) + 1) for start, end in glossed}
        """What has its reading in brackets."""
        self.furigana = [
            morpheme
            for (start, end), kana in given
            if _IS_KANA.fullmatch(kana) and start < end and start in now_at and end - 1 in now_at
            for morpheme in share_out(self.tokens, Span(now_at[start], now_at[end - 1] + 1), kana)
        ]

    def as_typed(self, span: Span) -> Span:
        """The place in the segment."""
        return self._normalised.original(Span(self._places[span.start], self._places[span.end - 1] + 1))


def clauses_with_readings(segment: str) -> str:
    """From the first clause that may give a reading in brackets to the last. Much quicker than reading it."""
    text = normalise(segment).text if _OPENING.search(segment) else ""
    if not (brackets := list(_BRACKET.finditer(text))):
        return ""
    start = max(text.rfind(mark, 0, brackets[0].start()) for mark in "、。") + 1
    end = re.compile("[、。]|$").search(text, brackets[-1].end())
    return text[start : end and end.end()]


def share_out(words: Sequence[Token], span: Span, given: str) -> list[Furigana]:
    """One reading shared out among its words, from both ends, as far as the dictionary agrees."""
    tokens = [token for token in words if span.holds(Span(token.start, token.end))]
    spaced = to_katakana(given).replace("・", " ").split()
    kana = "".join(spaced)
    if not tokens or (tokens[0].start, tokens[-1].end) != span:
        return [Furigana(span, kana)] if kana else []
    if len(spaced) == len(tokens):
        return [Furigana(Span(t.start, t.end), word) for t, word in zip(tokens, spaced, strict=True)]
    last: list[Furigana] = []
    while len(tokens) > 1 and (length := _agreeing(tokens[-1], kana, at_end=True)):
        token = tokens.pop()
        last.insert(0, Furigana(Span(token.start, token.end), kana[-length:]))
        kana = kana[:-length]
    first: list[Furigana] = []
    while len(tokens) > 1 and (length := _agreeing(tokens[0], kana, at_end=False)):
        token = tokens.pop(0)
        first.append(Furigana(Span(token.start, token.end), kana[:length]))
        kana = kana[length:]
    return [*first, Furigana(Span(tokens[0].start, tokens[-1].end), kana), *last] if kana else []


def _agreeing(token: Token, kana: str, at_end: bool) -> int:
    """How many kana at one end are a reading of `token`. Some must be left for the other words."""
    fits = unvoiced(kana[1:]).endswith if at_end else unvoiced(kana[:-1]).startswith
    readings = [kana_of(token), *sorted(readings_of(token.surface), key=len, reverse=True)]
    return next((len(reading) for reading in readings if fits(unvoiced(reading))), 0)


def _read_by(before: Sequence[Token], bracket: str, inside_a_name: bool) -> Span | None:
    """The words that kana in brackets read, unless it says something else, as in 料金(こども)."""
    from rapidfuzz.fuzz import ratio

    kana = to_katakana(bracket).replace(" ", "").replace("・", "")
    tails = list(_tails(before))
    if not tails or not kana:
        return None

    def likeness(tail: Sequence[Token]) -> float:
        guess = "".join(map(kana_of, tail))
        return ratio(unvoiced(guess), unvoiced(kana)) - 30 * abs(len(guess) - len(kana)) / len(kana)

    best = max(tails, key=likeness)
    if likeness(best) < _LIKENESS:
        # The names that most need a reading are those that sound nothing like the dictionary's guess.
        nouns = [tail for tail in tails if all(ANY_KANJI.match(token.surface) for token in tail)]
        best = min(nouns, key=lambda tail: abs(len(kana) - 2 * (tail[-1].end - tail[0].start)), default=[])
        if (
            not best
            or not _HIRAGANA.match(bracket)
            or not (inside_a_name or _could_read(best, bracket, kana))
        ):
            return None
    # A rare name falls into single kanji, and a reading is never for half of it.
    for longer in tails[tails.index(best) + 1 :]:
        stem = longer[1:-1] if generic_of(longer[-1].surface) else longer[1:]
        if len(longer[0].surface) > 1 or sum(len(token.surface) for token in stem) != 1:
            break
        best = longer if len(kana) > len(longer) else best
    # So too where the reading fits its words only roughly, and has kana enough for the lone kanji before.
    for longer in tails[tails.index(best) + 1 :]:
        has_room = len(kana) >= _FEWEST_KANA_A_KANJI * len(spelling(longer))
        if len(longer[0].surface) > 1 or likeness(best) >= _NEARLY_EXACT or not has_room:
            break
        best = longer
    return Span(best[0].start, best[-1].end)


def _tails(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    for first in reversed(range(len(tokens))):
        if not tokens[first].surface.isalpha():
            return
        if ANY_KANJI.match(tokens[first].surface):
            yield tokens[first:]


def _could_read(tokens: Sequence[Token], bracket: str, kana: str) -> bool:
    name = "".join(token.surface for token in tokens)
    if not len(name) <= len(kana) <= _MOST_KANA_A_KANJI * len(name):
        return False
    generic = generic_of(name)
    if generic and (kana.endswith(generic.readings) or tokens[-1].pos[2] != "人名"):
        return kana.endswith(generic.readings)
    if kana in readings_of(name):
        return True
    words = tokenise(bracket)
    is_everyday = len(words) == 1 and bool(words[0].reading) and words[0].pos[1] != "固有名詞"
    return not is_everyday and any(token.pos[1] == "固有名詞" for token in tokens)
