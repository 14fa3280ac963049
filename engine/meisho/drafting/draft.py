"""A draft: a frozen value that tells its own story. Whatever shows a draft computes nothing again."""

from dataclasses import dataclass
from enum import StrEnum

from meisho.checks.finding import Finding
from meisho.checks.placement import Placement
from meisho.core.spans import Span


class Method(StrEnum):
    AUTO = "auto"
    SYNONYM = "synonym"
    PLACEHOLDER = "placeholder"
    PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class StandIn:
    """A word that took a term's place in the source."""

    term: str
    word: str
    english: str
    """What the model makes of `word` alone."""
    similarity: float | None = None
    """The cosine between the two, if `word` is a synonym."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """One try at a segment."""

    given: str
    """The Japanese that the model was given."""
    text: str
    """The whole segment in English, with the glossary's words back in. Empty unless the try passed."""
    stand_ins: tuple[StandIn, ...] = ()
    back_translation: str = ""
    round_trip_bleu: float | None = None
    """From 0 to 100, or None if the try was not translated back."""
    score: float | None = None
    """What the tries were ranked by, if that is more than round-trip BLEU. Higher is better."""
    chosen: bool = False
    confidence: float | None = None
    """The model's mean log probability over what it didn't merely copy, if it tells."""


@dataclass(frozen=True, slots=True)
class Rewording:
    """One use of the paraphrase dictionary."""

    source: str
    """As the text spells it."""
    paraphrase: str
    """What the model read in its place."""
    source_span: Span


@dataclass(frozen=True, slots=True)
class Draft:
    source: str
    before: str
    """The model alone. Empty for a sign of terms and numbers, which no model reads."""
    after: str
    """With the glossary."""
    terms: tuple[Placement, ...] = ()
    facts: tuple[Placement, ...] = ()
    """Prices, dates and the like, which are worked out by rule."""
    attempts: tuple[Attempt, ...] = ()
    flags: tuple[Finding, ...] = ()
    passed_over: tuple[Placement, ...] = ()
    """Matches that were not applied, which the translator can switch on."""
    paraphrases: tuple[Rewording, ...] = ()
