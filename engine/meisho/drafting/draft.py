"""A draft: a frozen value that tells its own story. Whatever shows a draft computes nothing again."""

from dataclasses import dataclass
from enum import StrEnum
from gettext import gettext as _

from meisho.spans import Span


class Method(StrEnum):
    AUTO = "auto"
    SYNONYM = "synonym"
    PLACEHOLDER = "placeholder"
    PLAIN = "plain"


class How(StrEnum):
    """How a term or a fact got into the translation."""

    MODEL = "model"
    """The model said it unprompted."""
    REPLACED = "replaced"
    """It took the place of the model's own rendering."""
    SYNONYM = "synonym"
    PLACEHOLDER = "placeholder"
    INLINE = "inline"
    """Its English was written into the source, and the model copied it."""
    RULE = "rule"
    """It never reached the model."""
    FORCED = "forced"
    MISSING = "missing"
    OFF = "off"
    """The match was not applied: it is part of another word, or the translator switched it off."""


@dataclass(frozen=True, slots=True)
class Placement:
    """One occurrence of a term or a fact."""

    source: str
    """As the text spells it."""
    target: str
    source_span: Span
    target_span: Span | None
    """Its place in the draft's `after`, or None if it is missing."""
    how: How
    stand_in: str = ""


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


@dataclass(frozen=True, slots=True)
class Rewording:
    """One use of the paraphrase dictionary."""

    source: str
    """As the text spells it."""
    paraphrase: str
    """What the model read in its place."""
    source_span: Span


class FlagKind(StrEnum):
    MISSING_TERM = "missing-term"
    MISSING_FACT = "missing-fact"
    FORCED = "forced"
    INSIDE_WORD = "inside-word"
    DOUBTFUL_FACT = "doubtful-fact"
    EXTRA_NUMBER = "extra-number"
    ORDER = "order"
    SPLIT = "split"
    LOOP = "loop"
    CUT_OFF = "cut-off"
    UNKNOWN_WORD = "unknown-word"
    JAPANESE = "japanese"
    NEGATION = "negation"
    SHORT = "short"
    LONG = "long"
    OTHER_NAME = "other-name"
    FORBIDDEN = "forbidden"
    ROMANISED = "romanised"


@dataclass(frozen=True, slots=True)
class Flag:
    """A reason to review a draft."""

    kind: FlagKind
    subject: str = ""

    @property
    def message(self) -> str:
        return {
            FlagKind.MISSING_TERM: _("The term “{subject}” did not get in."),
            FlagKind.MISSING_FACT: _("“{subject}” did not get in."),
            FlagKind.FORCED: _("“{subject}” was forced in. Check its place in the sentence."),
            FlagKind.INSIDE_WORD: _("“{subject}” holds a term but is another word. Check its English."),
            FlagKind.DOUBTFUL_FACT: _("“{subject}” is unclear or wrong in the Japanese. Ask its author."),
            FlagKind.EXTRA_NUMBER: _("The number {subject} is not in the Japanese, or not as often."),
            FlagKind.ORDER: _("{subject} have changed order. Check which is which."),
            FlagKind.SPLIT: _("It was translated in clauses. Check how they join."),
            FlagKind.LOOP: _("The model repeated “{subject}”."),
            FlagKind.CUT_OFF: _("The model did not finish."),
            FlagKind.UNKNOWN_WORD: _("The model left out a word that it doesn't know."),
            FlagKind.JAPANESE: _("“{subject}” is still Japanese."),
            FlagKind.NEGATION: _("The Japanese is negative, and the English seems not to be."),
            FlagKind.SHORT: _("It is short for its Japanese. Something may be missing."),
            FlagKind.LONG: _("It is long for its Japanese. Something may be invented."),
            FlagKind.OTHER_NAME: _("“{subject}” may be a wrong name for a term."),
            FlagKind.ROMANISED: _("“{subject}” seems to be spelt out, not translated."),
            FlagKind.FORBIDDEN: _("The glossary forbids “{subject}”."),
        }[self.kind].format(subject=self.subject)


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
    flags: tuple[Flag, ...] = ()
    passed_over: tuple[Placement, ...] = ()
    """Matches that were not applied, which the translator can switch on."""
    paraphrases: tuple[Rewording, ...] = ()
