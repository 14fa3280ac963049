"""Whether the numbers of the Japanese are those of the English."""

import re
from collections.abc import Iterator, Sequence

from meisho.checks.finding import Finding
from meisho.drafting.draft import FlagKind
from meisho.facts.fact import Fact
from meisho.spans import Span


def locate_facts(english: str, facts: Sequence[Fact]) -> list[Span | None]:
    found = (re.search(fact.pattern, english) for fact in facts)
    return [Span(*match.span()) if match else None for match in found]


def changed_numbers(
    source: str, english: str, facts: Sequence[Fact], places: Sequence[Span | None], terms: Sequence[Span]
) -> Iterator[Finding]:
    for fact, place in zip(facts, places, strict=True):
        if place is None:
            yield Finding(FlagKind.MISSING_FACT, fact.english)
