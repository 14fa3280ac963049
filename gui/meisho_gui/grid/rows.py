"""A row as the table shows it. It is worked out once for each change, so painting looks nothing up."""

import re
from functools import cache
from gettext import gettext as _
from typing import NamedTuple

from meisho.checks.checker import Checked
from meisho.checks.finding import Finding
from meisho.project.rows import Row, State
from meisho_gui.grid.marks import Marked, mark_row

_SUBJECT = "\0"


class Cell(NamedTuple):
    marked: Marked
    aside: str = ""
    """The small print under the text."""
    warns: bool = False


class ShownRow(NamedTuple):
    row: Row
    number: int
    source: Cell
    before: Cell
    after: Cell
    is_marked: bool


class RowShower:
    """It keeps its wordings, since they are asked for at every row."""

    def __init__(self) -> None:
        self._from_memory, self._changed = (
            State.MEMORY.label,
            _("One of its terms has changed in the glossary."),
        )
        self._sign = _("Only terms and numbers: no model needed")
        self._wording = cache(lambda kind: Finding(kind, _SUBJECT).message)

    def show(self, row: Row, number: int, placed: Checked | None, found: re.Pattern[str] | None) -> ShownRow:
        texts = row.source, row.before, row.translation or ""
        source, before, after = mark_row(row, placed) if placed else map(Marked, texts)
        notes = [self._from_memory] * (row.state is State.MEMORY) + [self._changed] * row.glossary_changed
        notes += (self._wording(finding.kind).replace(_SUBJECT, finding.subject) for finding in row.findings)
        return ShownRow(
            row,
            number,
            Cell(source.with_found(found), row.place),
            Cell(before, self._sign if row.drafted is not None and not row.before else ""),
            Cell(after.with_found(found), "\N{LINE SEPARATOR}".join(notes), row.flagged),
            placed is not None,
        )
