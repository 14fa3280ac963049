"""Japanese to be translated, and the places in it whose English is already known."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from meisho.checks.context import Context
from meisho.checks.meaning import Meaning
from meisho.checks.named import Named
from meisho.checks.placement import How, Placement
from meisho.core.progress import pausably
from meisho.core.spans import Span, blanked
from meisho.english.place_names import spell_name
from meisho.english.writing import write, write_alone
from meisho.facts.conditions import find_conditions
from meisho.facts.dates import era_year
from meisho.facts.fact import Fact
from meisho.facts.reader import find_facts
from meisho.facts.style import HouseStyle
from meisho.facts.values import Date, Numbered, Price, Quantity, Script, Year
from meisho.glossary.entries import Entry
from meisho.glossary.matching import Glossary, Match
from meisho.japanese.folding import fold
from meisho.japanese.sentences import split_sentences
from meisho.lexicon.words import Readings, Word, find_words


@dataclass(frozen=True, slots=True)
class Slot:
    """A term or a fact. A fact's entry has its English as a sentence would."""

    span: Span
    entry: Entry
    fact: Fact | None = None

    def at(self, span: Span) -> "Slot":
        return Slot(span, self.entry, self.fact and replace(self.fact, span=span))

    def placed(self, text: str, place: Span | None, how: How, stand_in: str = "") -> Placement:
        entry, source = self.entry, self.span.of(text)
        return Placement(source, entry.target, self.span, place, how, stand_in, entry.italic, entry.gloss)


@dataclass(frozen=True)
class Source:
    """A segment, a sentence, or a piece of one."""

    text: str
    slots: tuple[Slot, ...] = ()
    style: HouseStyle = HouseStyle()  # noqa: RUF009
    passed_over: tuple[Match, ...] = ()
    """Matches that don't apply. One has `inside` if it is part of another word, and not if switched off."""
    max_length: int | None = None
    """The most characters that the English of a whole segment may have."""
    glossary: Glossary | None = field(default=None, compare=False, kw_only=True)
    """Only a whole segment has it, and only a whole segment is proofread."""
    readings: Readings = ()
    bans: tuple[Entry, ...] = ()
    """Entries that give no English, but forbid some."""
    context: Context = field(default=Context(), compare=False)
    """Equal sentences get one translation, by the context of the first."""

    def part(self, span: Span) -> "Source":
        """What lies within `span`, which cuts no slot."""
        inside = (slot.at(slot.span.moved(-span.start)) for slot in self.slots if slot.span.overlaps(span))
        return Source(
            span.of(self.text),
            tuple(inside),
            self.style,
            readings=self.readings,
            bans=self.bans,
            context=self.context,
        )

    def alone(self, slot: Slot, payers_first: bool = True) -> str:
        """The slot's English where no sentence surrounds it."""
        if slot.fact is None:
            return slot.entry.target
        era = slot.entry.target.removeprefix(write(slot.fact.value, self.style))
        return write_alone(slot.fact, self.style, payers_first) + era

    def is_in_a_term(self, span: Span) -> bool:
        """The glossary may word a term in its own way, so no rule asks for what is in one."""
        return any(term.span.overlaps(span) for term in self.terms)

    def has_bracket_after(self, span: Span) -> bool:
        return self.text[span.end :].lstrip("」』 　").startswith(("(", "（"))

    def glossed(self, span: Span, english: str) -> str:
        """How a finding names a word: 小麦 (wheat)."""
        return f"{span.of(self.text)} ({english})"

    def spelling(self, word: Word) -> str:
        """A name's English, which depends only on its Japanese, its reading and the house style."""
        assert word.name and word.reading
        return spell_name(word.reading, word.name.kind, word.name.generic, self.style.naming)

    @cached_property
    def meaning(self) -> Meaning:
        return _meaning(self.text, self.slots, self.readings)

    @cached_property
    def terms(self) -> list[Slot]:
        return [slot for slot in self.slots if not slot.fact]

    @cached_property
    def facts(self) -> list[Fact]:
        return [slot.fact for slot in self.slots if slot.fact]

    @cached_property
    def codes(self) -> list[Fact]:
        return [fact for fact in self.facts if fact.script in (Script.TAG, Script.PLACEHOLDER)]

    @cached_property
    def conditions(self) -> list[Fact]:
        """None is read out of a term, since a glossary may word any of them its own way."""
        return find_conditions(blanked(self.text, [term.span for term in self.terms]))

    @cached_property
    def named(self) -> Named:
        return _named(self.text)

    @cached_property
    def without_slots(self) -> str:
        return blanked(self.text, [slot.span for slot in self.slots])


def read_source(
    text: str,
    glossary: Glossary,
    style: HouseStyle,
    switched: Collection[Span] = (),
    max_length: int | None = None,
) -> Source:
    """`switched` has the spans of the matches that the translator switched off or on."""
    slots: list[Slot] = []
    passed_over: list[Match] = []
    for span in pausably(split_sentences(text)):
        sentence = span.of(text)
        surveyed = glossary.survey(sentence)
        applied = [m for m in surveyed if bool(m.inside) == (m.span.moved(span.start) in switched)]
        own = _slots(sentence, applied, style)
        slots += (slot.at(slot.span.moved(span.start)) for slot in own)
        passed_over += (
            replace(match, span=match.span.moved(span.start))
            for match in surveyed
            if not any(match.span.overlaps(slot.span) for slot in own)
        )
    return Source(
        text,
        tuple(slots),
        style,
        tuple(passed_over),
        max_length,
        bans=glossary.bans_in(text),
        glossary=glossary,
    )


# These are shared, since a segment, its one sentence and that sentence's one piece are the same text.
_named = lru_cache(maxsize=1024)(Named)


@lru_cache(maxsize=1024)
def _meaning(text: str, slots: tuple[Slot, ...], readings: Readings) -> Meaning:
    words = find_words(text, [slot.span for slot in slots], readings)
    # A fact's own words, such as the 階 of 2階, may be said in any wording.
    of_facts = [word for slot in slots if slot.fact for word in find_words(slot.span.of(text))]
    return Meaning(text, words, " ".join(slot.entry.target for slot in slots), of_facts)


def _slots(text: str, matches: Sequence[Match], style: HouseStyle) -> list[Slot]:
    """A term wins over a number in it (三千院), and a fact over a term in it (円 in 500円)."""
    facts = find_facts(text)
    terms = [match for match in matches if not any(_swallows(fact, match) for fact in facts)]
    if any(term.span.overlaps(fact.span) for term in terms for fact in facts):
        facts = find_facts(text, [term.span for term in terms])
    slots = [Slot(term.span, term.entry) for term in terms]
    for fact in facts:
        english = write(fact.value, style) + _era(text, fact, matches)
        slots.append(Slot(fact.span, Entry(fact.span.of(text), english), fact))
    return sorted(slots, key=lambda slot: slot.span)


def _swallows(fact: Fact, match: Match) -> bool:
    # A glossary may have its own word for a unit, for who pays, or for one of several Latin words.
    has_words = isinstance(fact.last, Quantity | Numbered | Price) or fact.script is Script.LATIN
    gives_way = has_words and len(match.entry.source) > 1
    return fact.span.holds(match.span) and fact.span != match.span and not gives_way


def _era(text: str, fact: Fact, matches: Sequence[Match]) -> str:
    """A glossary that spells an era wants to see it: 2011 (Heisei 23)."""
    dated = era_year(fold(fact.span.of(text))) if matches and isinstance(fact.last, Year | Date) else None
    for match in matches:
        if dated and match.span.overlaps(fact.span) and fold(match.entry.source) == dated[0]:
            return f" ({match.entry.target} {dated[1]})"
    return ""
