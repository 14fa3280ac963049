"""Whether a machine's draft is likely to be wrong, and which words say so. A person translates too freely."""

from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import NamedTuple

from meisho.checks.finding import Finding, FindingKind
from meisho.checks.meaning import Coverage
from meisho.checks.source import Source
from meisho.core.spans import Span
from meisho.english.senses import usual_english
from meisho.english.stems import EnglishWord
from meisho.lexicon.usage import english_usage, japanese_usage
from meisho.lexicon.words import Role, Word


class Signs(NamedTuple):
    """How much a draft loses and invents, or what each of those weighs."""

    lost_names: float = 0
    lost_nouns: float = 0
    lost_others: float = 0
    unsupported: float = 0
    invented_names: float = 0
    non_words: float = 0
    repeats: float = 0
    persons: float = 0
    odd_senses: float = 0


# A logistic regression on model-labelled drafts, which `benchmarks/doubt.py` fits.
_WEIGHTS = Signs(
    lost_names=1.2,
    lost_nouns=0.41,
    lost_others=0.48,
    unsupported=0.22,
    invented_names=1.79,
    non_words=1.2,
    repeats=0.78,
    persons=2.03,
    odd_senses=0.69,
)
_OF_LENGTH, _OF_DENSITY = 0.006, 1.32
_THRESHOLD = 1.23
# Our own drafts are chosen for showing few signs, so the model's confidence tells more of them. A mean log
# probability above this is no reason for doubt, but no proof either: a model can be sure and wrong.
_SURE, _OF_UNSURENESS = -0.4, 6
_MOST_MARKED = 3
# Translators mostly leave out こと too, so naming it would only distract.
_WORTH_MARKING = 0.5
_LOST = {Role.NAME: "lost_names", Role.NOUN: "lost_nouns"}
_KINDS = {"non_words": FindingKind.NOT_ENGLISH, "odd_senses": FindingKind.ODD_SENSE}
# From this share of its wording on, a word counts as wholly said.
_ENOUGH = 0.6
# What the lexicon doesn't list may be read otherwise, or be no name at all.
_GUESSED_NAME = 0.5


class Sign(NamedTuple):
    name: str
    """A field of `Signs`."""
    amount: float
    word: Word | EnglishWord


def signs_in(source: Source, coverage: Coverage) -> Iterator[Sign]:
    """A word weighs more, the more surely translators keep it, or the more surely it has a source."""
    for word, said in zip(source.meaning.words, coverage.said, strict=True):
        if word.reading:
            is_known = word.reading.is_known
            lost = (1 - said) * (1 if is_known else _GUESSED_NAME)
        else:
            lost = (1 - said / _ENOUGH) * _surprise(japanese_usage(word.key).kept) if said < _ENOUGH else 0
        if lost > 0:
            yield Sign(_LOST.get(word.role, "lost_others"), lost, word)
    for own in coverage.unsupported:
        yield Sign("unsupported", _surprise(english_usage(own.stem).supported), own)
    for name in ("invented_names", "non_words", "repeats", "odd_senses"):
        yield from (Sign(name, 1, own) for own in getattr(coverage, name))
    yield from (Sign("persons", 1, own) for own in coverage.persons[:1])


def weigh(signs: Iterable[Sign], weights: Signs) -> float:
    return sum(getattr(weights, sign.name) * sign.amount for sign in signs)


def overall(source: Source, english: str, signs: Sequence[Sign]) -> tuple[float, float]:
    """The draft's length, and how thick its signs are: one word may be all of a label."""
    return len(english.split()), sum(sign.amount for sign in signs) / (len(source.meaning.words) + 1)


def doubts(
    source: Source, english: str, signs: Sequence[Sign], confidence: float | None, found: Sequence[Finding]
) -> list[Finding]:
    """None if the draft is likely fine. Otherwise its worst words, but for those `found` already."""
    length, density = overall(source, english, signs)
    doubt = weigh(signs, _WEIGHTS) + _OF_LENGTH * length + _OF_DENSITY * density
    if doubt + (0 if confidence is None else _OF_UNSURENESS * max(0, _SURE - confidence)) < _THRESHOLD:
        return []
    worst = sorted(signs, key=lambda sign: -weigh([sign], _WEIGHTS))
    findings = (_finding(source, sign) for sign in worst if sign.amount >= _WORTH_MARKING)
    new = {one.key: one for one in findings if not any(_is_the_same_fault(one, other) for other in found)}
    if new or found:
        return list(new.values())[:_MOST_MARKED]
    return [Finding(FindingKind.UNSURE, "", Span(0, len(source.text)), Span(0, len(english)))]


def _finding(source: Source, sign: Sign) -> Finding:
    word = sign.word
    if isinstance(word, EnglishWord):
        return Finding(_KINDS.get(sign.name, FindingKind.UNSUPPORTED), word.text, None, word.span)
    english = source.spelling(word) if word.name else usual_english(word)
    subject = source.glossed(word.span, english) if english else word.span.of(source.text)
    return Finding(FindingKind.LOST_WORD, subject, word.span)


def _is_the_same_fault(one: Finding, other: Finding) -> bool:
    if other.kind is FindingKind.SPLIT:
        return False
    sides = (one.source_span, other.source_span), (one.target_span, other.target_span)
    return any(mine and theirs and mine.overlaps(theirs) for mine, theirs in sides)


def _surprise(share: float) -> float:
    return max(0, -log(1.03 - share))
