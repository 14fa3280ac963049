"""Finding the English words that a marked span of Japanese became."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Protocol

from rapidfuzz import fuzz

from meisho.checks.placement import Placement
from meisho.core.progress import Progress, unwatched
from meisho.core.spans import Span, blanked, hull
from meisho.drafting.draft import Draft
from meisho.drafting.span_projection import (
    FUNCTION_WORD,
    Anchor,
    Cue,
    Translation,
    is_grammar,
    project_span,
    words_of,
)
from meisho.english.names import without_accents
from meisho.english.phrases import find_phrase
from meisho.japanese.script import KANJI, KATAKANA, has_japanese
from meisho.japanese.sentences import split_to_fit
from meisho.lexicon.words import find_words
from meisho.models.translator import TRIAL_BEAM, Request, Translator

_PHRASE_BEFORE = re.compile(f"[{KANJI}{KATAKANA}ー]+[^{KANJI}{KATAKANA}ー]*$")
_MOST_SENSES = 2
_POINTERS = {"こちら", "コチラ", "ここ"}
_POINTING = frozenset({"here", "this", "follow", "below"})
"""The stems that those may become."""
_SAME_WORD = 80
"""The rapidfuzz ratio from which two spellings count as one word. Short ones must be equal: no isn't not."""
_LONGEST_REQUEST = 160

# Each English word's weight, by where the model used it. The stretch with the highest sum is chosen.
_OWN_TERM, _OTHERS_TERM = 3.0, -3.0
_SAID_OF_SPAN, _SAID_OF_BOTH, _SAID_OF_NEITHER, _SAID_OF_REST = 1.0, 0.3, 0.15, -0.7
_GRAMMAR = -0.05


class Marked(Protocol):
    """Japanese with spans whose formatting must move to the matching English."""

    @property
    def text(self) -> str: ...

    @property
    def marked(self) -> tuple[Span, ...]: ...


def align(
    segments: Sequence[Marked],
    english: Sequence[str | Translation | None],
    drafts: Sequence[Draft | None],
    translator: Translator | None,
    progress: Progress = unwatched,
) -> list[Translation | None]:
    """Each segment's English with its anchors. Without a translator, only terms and facts are exact."""
    known = [
        None
        if text is None
        else _anchored(segment, Translation(text) if isinstance(text, str) else text, draft)
        for segment, text, draft in zip(segments, english, drafts, strict=True)
    ]
    unplaced = [
        (number, translation, marked, words)
        for number, (segment, translation) in enumerate(zip(segments, known, strict=True))
        if translation and translation.text not in ("", segment.text)
        for marked, words in _open_spans(segment, translation.anchors)
    ]
    cues = ask_for_cues([(segments[n].text, words) for n, *_others, words in unplaced], translator, progress)
    for (number, translation, marked, words), cue in zip(unplaced, cues, strict=True):
        found, now = _best_stretch(cue, translation), known[number] or translation
        if target := found or unexplained_words(cue, translation):
            anchor = Anchor(marked, target if marked == words else Span(target.end, target.end))
            known[number] = (
                replace(now, anchors=(*now.anchors, anchor))
                if found
                else replace(now, guesses=(*now.guesses, anchor))
            )
    return known


def ask_for_cues(
    spans: Sequence[tuple[str, Span]], translator: Translator | None, progress: Progress = unwatched
) -> list[Cue]:
    """For each sentence and span. With its cue, a span is found in any English without the model."""
    asked = [(span.of(text), text[: span.start] + text[span.end :]) for text, span in spans]
    said = _model_words([text for pair in asked for text in pair], translator, progress)
    return [
        Cue(span, tuple(sorted(said[alone] | (_meanings(alone) - said[rest]))), tuple(sorted(said[rest])))
        for (_text, span), (alone, rest) in zip(spans, asked, strict=True)
    ]


def find_span(span: Span, japanese: str, translation: Translation, cue: Cue | None) -> Span | None:
    """The English of a span, if its anchors or its cue show that."""
    own = [anchor for anchor in translation.anchors if anchor.source.overlaps(span)]
    if own and not any(map(str.isalnum, span.of(blanked(japanese, (each.source for each in own))))):
        return project_span(span, japanese, translation)
    if not any(map(str.isalnum, japanese[: span.start] + japanese[span.end :])):
        return hull(words_of(translation.text) or [Span(0, len(translation.text))])
    return cue and _best_stretch(cue, translation)


def unexplained_words(cue: Cue, translation: Translation) -> Span | None:
    """A guess at a span that nothing points to: the words that the rest of its sentence doesn't explain."""
    return None if set(cue.alone) == _POINTING else _best_stretch(cue, translation, _SAID_OF_NEITHER)


def placements_in(text: str, draft: Draft) -> Iterator[Placement]:
    """A draft's terms and facts, where they stand in it or in an edit of it.

    Long ones are looked for first, so that Kyoto isn't found in Kyoto Station. Repeats keep their order.
    """
    placements = (*draft.terms, *draft.facts)
    if text == draft.after:
        yield from placements
        return
    taken: list[Span] = []
    for each in sorted(
        placements, key=lambda each: (-len(each.target), each.target_span or each.source_span)
    ):
        spellings = [each.target_span.of(draft.after), each.target] if each.target_span else [each.target]
        places = (found.span for spelling in spellings for found in find_phrase(text, spelling))
        if place := next((place for place in places if not any(map(place.overlaps, taken))), None):
            taken.append(place)
            yield replace(each, target_span=place)


def _anchored(segment: Marked, translation: Translation, draft: Draft | None) -> Translation:
    anchors = [Anchor(s.source, s.target) for s in translation.styled if s.target and not s.segment]
    if draft and draft.source == segment.text and segment.marked:
        placements = placements_in(translation.text, draft)
        anchors += (Anchor(each.source_span, each.target_span) for each in placements if each.target_span)
    return replace(translation, anchors=tuple(anchors))


def _open_spans(segment: Marked, anchors: Sequence[Anchor]) -> Iterator[tuple[Span, Span]]:
    """The marked spans that the anchors don't settle, each with its words or the phrase before an atom."""
    text = segment.text
    anchored = {place for anchor in anchors for place in range(*anchor.source)}
    for span in segment.marked:
        if span.start < span.end:
            if any(text[place].isalnum() and place not in anchored for place in range(*span)):
                yield span, span
        elif span.start - 1 not in anchored and any(map(str.isalnum, text[span.end :])):
            follows_a_span = any(other.start < other.end == span.start for other in segment.marked)
            if not follows_a_span and (phrase := _PHRASE_BEFORE.search(text, 0, span.start)):
                yield span, Span(*phrase.span())


def _model_words(
    texts: Sequence[str], translator: Translator | None, progress: Progress
) -> dict[str, set[str]]:
    """The words that the model uses for each text, with those in it that are English already."""
    said = {text: _stems(re.sub(r"[^ -~]", " ", text)) for text in texts}
    pieces = [
        (text, piece.of(text))
        for text in said
        if has_japanese(text)
        for piece in split_to_fit(text, _LONGEST_REQUEST)
    ]
    if translator and pieces:
        answers = translator.translate([Request(piece) for _text, piece in pieces], TRIAL_BEAM, progress)
        for (text, _piece), hypotheses in zip(pieces, answers, strict=True):
            said[text] |= _stems(hypotheses[0].text)
    # The commonest link text, which models translate badly out of context.
    for text in said.keys() & _POINTERS:
        said[text] = set(_POINTING)
    return said


def _meanings(japanese: str) -> set[str]:
    """A translator may well choose another of a word's meanings than the model does."""
    whole = () if japanese in _POINTERS else find_words(japanese)
    words = (part for word in whole for part in (word, *word.parts))
    senses = (sense for word in words for entry in word.entries[:1] for sense in entry.senses[:_MOST_SENSES])
    return {stem for sense in senses for meaning in sense for stem in _stems(meaning)}


def _stems(text: str) -> set[str]:
    return {_stem(word.of(text)) for word in words_of(text)}


def _stem(word: str) -> str:
    plain = re.sub(r"'s$|\W", "", without_accents(word).lower())
    return plain if FUNCTION_WORD.fullmatch(plain) else re.sub(r"(?<=...)(?:ing|ed|es|s|ly)$", "", plain)


def _best_stretch(cue: Cue, translation: Translation, unknown: float = _GRAMMAR) -> Span | None:
    """The words most like the span's own English and least like that of the sentence without it.

    `unknown` is the weight of a word that the model used for neither, and that might belong to either.
    """
    words, span = words_of(translation.text), cue.source
    weights = [_weight(word, cue, translation, unknown) for word in words]
    totals = [0.0, *accumulate(weights)]
    best, stretch, start = 0.0, None, 0
    for end in range(1, len(totals)):
        start = end - 1 if totals[end - 1] <= totals[start] else start
        if totals[end] - totals[start] > best:
            best, stretch = totals[end] - totals[start], Span(words[start].start, words[end - 1].end)
    own = [anchor for anchor in translation.anchors if anchor.source.overlaps(span)]
    if stretch and own:
        # A term is never cut, though it may end in a bracket that is no part of a word.
        exact = project_span(span, "", Translation(translation.text, tuple(own)))
        stretch = hull([stretch, exact])
    return stretch and _with_its_brackets(stretch, translation.text)


def _with_its_brackets(span: Span, text: str) -> Span:
    unclosed = span.of(text).count("(") - span.of(text).count(")")
    opens, closes = (
        unclosed < 0 and text.endswith("(", 0, span.start),
        unclosed > 0 and text.startswith(")", span.end),
    )
    return Span(span.start - opens, span.end + closes)


def _weight(word: Span, cue: Cue, translation: Translation, unknown: float) -> float:
    span, alone, rest = cue
    for anchor in translation.anchors:
        if anchor.target.overlaps(word):
            return _OWN_TERM if anchor.source.overlaps(span) else _OTHERS_TERM
    stem = _stem(word.of(translation.text))
    if set(alone) == _POINTING:
        return _SAID_OF_SPAN if stem == "here" else _SAID_OF_BOTH if stem in alone else _OTHERS_TERM
    if FUNCTION_WORD.fullmatch(stem) or is_grammar(stem):
        return _GRAMMAR
    of_span, of_rest = (
        any(fuzz.ratio(stem, other) >= (_SAME_WORD if stem[3:] else 100) for other in said)
        for said in (alone, rest)
    )
    if of_span:
        return _SAID_OF_BOTH if of_rest else _SAID_OF_SPAN
    if not rest:
        return _GRAMMAR
    return _SAID_OF_REST if of_rest else unknown
