"""The one judge: it holds any English, a model's or a person's, to its Japanese and to the glossary."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import NamedTuple

from meisho.checks import (
    code_rules,
    fact_rules,
    ingredient_rules,
    length_rules,
    owner_rules,
    statement_rules,
    term_rules,
    topic_rules,
    wording_rules,
)
from meisho.checks.comparison import Comparison, is_decoration, may_go_unsaid
from meisho.checks.finding import OF_LOSS, OF_PROOFREADING, Finding, Severity
from meisho.checks.placement import How, Placement
from meisho.checks.proofreading import PROOFREADING_RULES
from meisho.checks.rule import Fault, Rule
from meisho.checks.source import Source, read_source
from meisho.core.progress import pausably
from meisho.core.spans import Span, splice
from meisho.facts.style import HouseStyle
from meisho.glossary.matching import Glossary
from meisho.japanese.script import has_japanese

RULES_VERSION = 8
"""Raise it when a rule changes, so that projects check their stored rows again."""
RULES = (
    wording_rules.empty,
    code_rules.changed_code,
    code_rules.misplaced_code,
    term_rules.forbidden_wording,
    wording_rules.leftover_japanese,
    term_rules.missing_term,
    fact_rules.missing_fact,
    owner_rules.swapped_facts,
    owner_rules.reordered_facts,
    fact_rules.lost_qualifier,
    fact_rules.lost_condition,
    topic_rules.changed_hazard,
    ingredient_rules.changed_ingredient,
    statement_rules.lost_exception,
    statement_rules.lost_denial,
    topic_rules.changed_topic,
    statement_rules.added_denial,
    statement_rules.spread_denial,
    statement_rules.changed_force,
    statement_rules.lost_permission,
    topic_rules.reversed_sequence,
    topic_rules.reversed_journey,
    topic_rules.opposite_word,
    topic_rules.added_days,
    statement_rules.lost_negation,
    fact_rules.extra_day,
    fact_rules.extra_number,
    fact_rules.numbers_run_together,
    wording_rules.repeated_words,
    term_rules.other_name,
    term_rules.misnamed_repeat,
    wording_rules.only_romanised,
    wording_rules.too_short,
    wording_rules.too_long,
    length_rules.over_limit,
    fact_rules.doubtful_fact,
    term_rules.term_inside_a_word,
    *PROOFREADING_RULES,
)
"""From the most telling to the vaguest. Where several see one fault, the first reports it."""
_OF_MEANING = tuple(rule for rule in RULES if rule.kind not in OF_PROOFREADING)

# The translator types many keys in one row.
_read = lru_cache(maxsize=64)(read_source)


class Checked(NamedTuple):
    """Where the terms and facts stand in a translation, and what is wrong with it."""

    terms: tuple[Placement, ...]
    facts: tuple[Placement, ...]
    passed_over: tuple[Placement, ...]
    """Matches that don't apply, which the translator can switch on."""
    findings: tuple[Finding, ...]


@dataclass(frozen=True)
class Checker:
    glossary: Glossary = field(default_factory=Glossary)
    style: HouseStyle = field(default_factory=HouseStyle)

    def read(self, japanese: str, switched: Collection[Span] = (), max_length: int | None = None) -> Source:
        """`switched` has the spans of the matches that the translator switched off or on."""
        return _read(japanese, self.glossary, self.style, frozenset(switched), max_length)

    def check(
        self, japanese: str, english: str, switched: Collection[Span] = (), max_length: int | None = None
    ) -> Checked:
        return judge(self.read(japanese, switched, max_length), english)

    def place(self, japanese: str, english: str, switched: Collection[Span] = ()) -> Checked:
        """Like `check`, in a fraction of the time, but with no findings."""
        return judge(self.read(japanese, switched), english, with_findings=False)


def judge(source: Source, english: str, with_findings: bool = True) -> Checked:
    """A term's own gloss, typed or exported, is no addition: only a length limit counts it."""
    rules = (_OF_MEANING if source.glossary is None else RULES) if with_findings else ()
    glosses = sorted(_glosses(source, english))
    if not glosses:
        return _judge(source, english, rules)

    def moved(span: Span | None) -> Span | None:
        for gloss in glosses:
            span = span and span.after_inserting(gloss.start, gloss.end - gloss.start)
        return span

    bare = _judge(
        replace(source, max_length=None), splice(english, [(gloss, "") for gloss in glosses])[0], rules
    )
    terms, facts = (tuple(replace(p, target_span=moved(p.target_span)) for p in each) for each in bare[:2])
    findings = (each._replace(target_span=moved(each.target_span)) for each in bare.findings)
    too_long = _findings(Comparison(source, english), [length_rules.over_limit])
    return Checked(terms, facts, bare.passed_over, (*findings, *too_long))


def _glosses(source: Source, english: str) -> set[Span]:
    """Not one that the Japanese may have in brackets of its own."""
    wanted = {
        f" ({term.entry.gloss})"
        for term in source.terms
        if term.entry.gloss and not source.has_bracket_after(term.span)
    }
    return {Span(*found.span()) for gloss in wanted for found in re.finditer(re.escape(gloss), english)}


def _judge(source: Source, english: str, rules: Sequence[Rule]) -> Checked:
    pair, text = Comparison(source, english), source.text
    terms = (
        term.placed(text, place, How.MODEL if place else How.MISSING)
        for term, place in zip(source.terms, pair.terms, strict=True)
    )
    facts = (
        slot.placed(text, found.place, How.RULE if found.place else How.MISSING)
        for slot, found in zip((slot for slot in source.slots if slot.fact), pair.facts, strict=True)
        if found.place or not (is_decoration(found.fact) or may_go_unsaid(source, found.fact))
    )
    off = (Placement(m.span.of(text), m.entry.target, m.span, None, How.OFF) for m in source.passed_over)
    return Checked(tuple(terms), tuple(facts), tuple(off), _findings(pair, rules))


def proofread(source: Source, english: str) -> tuple[Finding, ...]:
    """Only those of `judge`'s findings that come from proofreading."""
    return _findings(Comparison(source, english), PROOFREADING_RULES)


def every_finding(pair: Comparison) -> Iterator[Finding]:
    """With one fault as often as rules see it, for weighing one draft against another."""
    rules = pausably(_OF_MEANING)
    return (_as_finding(rule, fault, pair.english) for rule in rules for fault in rule.faults(pair))


def _findings(pair: Comparison, rules: Sequence[Rule]) -> tuple[Finding, ...]:
    if pair.english == pair.source.text and not has_japanese(pair.english):
        return ()
    findings: dict[str, Finding] = {}
    reported: list[Fault] = []
    for rule in pausably(rules):
        for fault in rule.faults(pair):
            if rule.severity is Severity.NOTE or not any(map(fault.overlaps, reported)):
                finding = _as_finding(rule, fault, pair.english)
                findings.setdefault(finding.key, finding)
                reported.append(fault)
    return tuple(sorted(findings.values(), key=lambda finding: finding.severity is not Severity.HARMFUL))


def _as_finding(rule: Rule, fault: Fault, english: str) -> Finding:
    here, there = (next(iter(spans), None) for spans in (fault.in_source, fault.in_english))
    instead = there.of(english) if here and there and rule.kind in OF_LOSS else ""
    severity = Severity.HARMFUL if fault.is_harmful else rule.severity
    return Finding(rule.kind, fault.subject, here, there, severity, instead, fault.fix)
