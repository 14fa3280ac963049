"""Which stretches of a row's three texts are marked, and as what."""

import re
from enum import Enum, auto
from typing import NamedTuple

from meisho.spans import Span
from meisho_gui.rows import Row

_WORD = re.compile(r"\w+(?:['’-]\w+)*")


class Look(Enum):
    TERM = auto()
    MISSING = auto()
    CHANGED = auto()


class Mark(NamedTuple):
    span: Span
    look: Look
    number: int = 0
    """Which of the row's terms it is: the same in the source and in the translation."""


class Marked(NamedTuple):
    text: str
    marks: tuple[Mark, ...] = ()


def mark_row(row: Row) -> tuple[Marked, Marked, Marked]:
    """The source, the translation before the glossary, and the translation as it is now."""
    after = row.translation or ""
    if row.draft is None:
        return Marked(row.source), Marked(""), Marked(after)
    in_source = [Mark(fact.source_span, Look.MISSING) for fact in row.draft.facts if not row.places[fact]]
    in_after = []
    for number, term in enumerate(row.draft.terms):
        place = row.places[term]
        in_source.append(Mark(term.source_span, Look.TERM if place else Look.MISSING, number))
        if place:
            in_after.append(Mark(place, Look.TERM, number))
    gone, new = ([], []) if row.is_sign else _differences(row.draft.before, after)
    new = [word for word in new if not any(word.span.overlaps(term.span) for term in in_after)]
    return (
        Marked(row.source, tuple(in_source)),
        Marked(row.draft.before, tuple(gone)),
        Marked(after, tuple(in_after + new)),
    )


def _differences(before: str, after: str) -> tuple[list[Mark], list[Mark]]:
    from rapidfuzz.distance import Indel

    old, new = list(_WORD.finditer(before)), list(_WORD.finditer(after))
    steps = Indel.editops([word[0].casefold() for word in old], [word[0].casefold() for word in new])
    return (
        [Mark(Span(*old[step.src_pos].span()), Look.CHANGED) for step in steps if step.tag == "delete"],
        [Mark(Span(*new[step.dest_pos].span()), Look.CHANGED) for step in steps if step.tag == "insert"],
    )
