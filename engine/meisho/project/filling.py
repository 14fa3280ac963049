"""Filling a row from earlier work: its exact match, or else a repaired one."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from meisho.checks.checker import Checker
from meisho.checks.finding import Severity
from meisho.core.text_changes import changes_by_letters, follow
from meisho.drafting.repairing import Search, find_repair, search_in
from meisho.project.memory import Memory
from meisho.project.rows import Row, State


class OwnWork:
    """A document's earlier English. It is repaired before the memory's, whether or not it was confirmed."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self.rows: dict[tuple[str, str], Row] = {}
        for row in rows:
            if row.edit:
                self.rows.setdefault((row.source, row.edit), row)
        self.search = search_in(self.rows)


class Filler:
    """Fills any of `rows`. The memory is asked about them all at once, when the first needs it."""

    def __init__(self, rows: Sequence[Row], memory: Memory | None, own: OwnWork | None = None) -> None:
        self._rows, self._memory, self._own = rows, memory, own

    @cached_property
    def _exact(self) -> dict[str, str]:
        return self._memory.exact_for([row.source for row in self._rows]) if self._memory is not None else {}

    def filled(self, row: Row, checker: Checker) -> Row:
        """`row` as it was if nothing fits, and otherwise filled but not checked."""
        if (exact := self._exact.get(row.source)) is not None:
            return row._replace(edit=exact, edit_state=State.MEMORY)
        memory, own = self._memory, self._own
        searches: list[Search] = [own.search] if own and own.rows else []
        searches += [] if memory is None or memory.is_empty else [memory.holding]
        repair = find_repair(row.source, checker, *searches) if searches else None
        if repair is None:
            return row
        row = row._replace(edit=repair.english, edit_state=State.REPAIRED)
        earlier = own.rows.get(repair.match) if own else None
        return _with_choices_of(earlier, row) if earlier else row


def _with_choices_of(earlier: Row, row: Row) -> Row:
    """A new price doesn't undo the translator's formatting, switched terms and dismissals.

    The styling is still that of the earlier English, and follows the repair when the row is checked.
    """
    changes = changes_by_letters(earlier.source, row.source)
    switched = (
        now
        for span in earlier.switched
        if (now := follow(span, changes, row.source)) and now.of(row.source) == span.of(earlier.source)
    )
    # What could harm a visitor is worth a second look.
    harmful = {each.key for each in earlier.edit_findings if each.severity is Severity.HARMFUL}
    dismissed = tuple(key for key in earlier.dismissed if key not in harmful)
    formats = dict(earlier.formatted)
    # By the new span, so that two which the revision has joined get one place.
    forebears = {
        new.span: old
        for old in formats
        for new in row.formatted
        if new.formats == formats[old]
        and (now := follow(old, changes, row.source))
        and now.overlaps(new.span)
    }
    heirs = {old: new for new, old in forebears.items()}
    styling = earlier.styling and earlier.styling._replace(
        places=tuple(p._replace(source=heirs[p.source]) for p in earlier.styling.places if p.source in heirs)
    )
    return row._replace(switched=tuple(switched), dismissed=dismissed, styling=styling)
