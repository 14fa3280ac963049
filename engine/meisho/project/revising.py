"""Working out a revision: the rows of the new version, the work to set aside, and what to tell of it."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from gettext import gettext as _
from typing import NamedTuple

from meisho.checks.length_rules import reshare_lengths
from meisho.core.progress import Progress
from meisho.project.carrying import Carried, Fate, carry_over, is_worked_on
from meisho.project.filling import Filler, OwnWork
from meisho.project.layouts import Layout
from meisho.project.ledger import Ledger
from meisho.project.restyling import shared_formatting
from meisho.project.rows import OF_THE_SEGMENT, Change, Row, State, without_spaces
from meisho.project.successors import pass_on_notes

MOST_LAYOUTS = 20


class Effect(Enum):
    SET_ASIDE = auto()
    REOPENED = auto()
    BACK = auto()
    NEW = auto()
    REMOVED = auto()

    @property
    def label(self) -> str:
        return {
            Effect.SET_ASIDE: _("Work set aside"),
            Effect.REOPENED: _("Repeat to check"),
            Effect.BACK: _("Earlier work is back"),
            Effect.NEW: _("New or changed"),
            Effect.REMOVED: _("Removed"),
        }[self]


class Revision(NamedTuple):
    """What a revision does, or would do."""

    kept: int
    effects: tuple[tuple[Effect, Row], ...]
    """Every row that isn't simply kept, the weightiest first."""
    replaces: str = ""
    """The name of the one file that is revised, in a folder's project."""
    missing: tuple[str, ...] = ()
    """The files that a folder no longer has."""
    change: Change = Change()

    def total(self, effect: Effect) -> int:
        return sum(each is effect for each, _row in self.effects)

    @property
    def message(self) -> str:
        counts = [(_("Unchanged"), self.kept), *((each.label, self.total(each)) for each in Effect)]
        return "  ·  ".join(f"{label}: {count:,}" for label, count in counts if count)


class Outcome(NamedTuple):
    rows: list[Row]
    """Those of the new version."""
    retired: dict[int, Row]
    layouts: dict[int, Layout]
    revision: Revision


def work_out(
    ledger: Ledger,
    live: Sequence[Row],
    fresh: Sequence[Row],
    old: Layout,
    new: Layout,
    layouts: Mapping[int, Layout],
    progress: Progress,
) -> Outcome:
    """`live` are the rows of the `old` layout, and `fresh` has a row for each segment of the `new` one.

    The rows that it makes have not been checked. `layouts` are those of earlier versions, numbered in order.
    """
    earlier = [layouts[number] for number in sorted(layouts, reverse=True)]
    retired = sorted(ledger.retired.values(), key=lambda row: -row.id)
    rows: list[Row] = []
    effects: list[tuple[Effect, Row]] = []
    filler = Filler(fresh, ledger.memory, OwnWork(live))
    for carried in carry_over(new, [old, *earlier], live, retired, progress):
        progress(carried.segments.start, len(fresh))
        segments = fresh[carried.segments.start : carried.segments.stop]
        if _is_overruled(carried, segments[0]):
            carried = Carried(Fate.NEW, (), carried.segments)
        for row in _rows_of(ledger, carried, segments, filler):
            last = rows[-1] if rows and rows[-1].file == row.file else None
            position = last.position + len(without_spaces(last.source)) if last else 0
            effect = _effect(carried.fate, row.id in ledger.retired)
            rows.append(row._replace(position=position, revised=bool(effect and ledger.rows)))
            if effect:
                effects.append((effect, row))
    kept, staying = len(rows) - len(effects), {row.id for row in rows}
    gone = [row for row in live if row.id not in staying]
    recut = {id for file in old for unit in file.units if unit.size * len(unit.rows) > 1 for id in unit.rows}
    for row in gone:
        has_work = is_worked_on(row) or row.notes or row.id in recut
        effects.append((Effect.SET_ASIDE if has_work else Effect.REMOVED, row))
    rows = pass_on_notes(gone, rows, {row.id for row in live})

    set_aside = {id: row for id, row in ledger.retired.items() if id not in staying}
    # A version that nobody worked on, such as another client's file opened by mistake, leaves no trace.
    if any(effect is Effect.SET_ASIDE for effect, _row in effects):
        set_aside |= {row.id: row.without_draft() for row in gone}
        layouts = {**layouts, max(layouts, default=0) + 1: old}
    effects.sort(key=lambda each: each[0].value)
    return Outcome(rows, *_still_needed(set_aside, layouts), Revision(kept, tuple(effects)))


def _is_overruled(carried: Carried, segment: Row) -> bool:
    """Other English in a bilingual sheet is the client's last word. The translator's is then set aside."""
    if not carried.earlier:
        return False
    is_same = carried.earlier[0].existing == segment.existing
    if not any(map(is_worked_on, carried.earlier)):
        return not is_same or (bool(segment.existing) and carried.fate is not Fate.KEPT)
    is_delivered = segment.existing == " ".join((row.translation or "").strip() for row in carried.earlier)
    return bool(segment.existing) and (carried.fate is Fate.REPEATED or not (is_same or is_delivered))


def _rows_of(ledger: Ledger, carried: Carried, segments: Sequence[Row], filler: Filler) -> Iterator[Row]:
    segment = segments[0]
    if segment.existing and not carried.earlier:
        yield segment._replace(id=next(ledger.ids), edit=segment.existing, edit_state=State.EXISTING)
    elif not carried.earlier:
        row = segment._replace(id=next(ledger.ids))
        yield filler.filled(row, ledger.checker) if carried.fate is Fate.NEW else row
    if not carried.earlier:
        return
    limits = reshare_lengths([each.max_length for each in segments], [row.source for row in carried.earlier])
    formatted = shared_formatting(
        [(s.source, s.formatted) for s in segments], [r.source for r in carried.earlier]
    )
    for number, row in enumerate(carried.earlier):
        if carried.fate is not Fate.KEPT:
            # The row itself is set aside whole, in case its own neighbours come back.
            row = row._replace(notes=()) if carried.fate is Fate.REPEATED else row
            is_approved = carried.fate is Fate.REPEATED and row.state in (State.CONFIRMED, State.MEMORY)
            unapproved = State.REPAIRED if row.state is State.REPAIRED else State.EDITED
            state = State.MEMORY if is_approved else unapproved
            row = row.without_draft().without_confirmation()._replace(id=next(ledger.ids), edit_state=state)
        continues = row.continues if number else segment.continues
        row = row.with_fields_of(segment, *OF_THE_SEGMENT)
        yield row._replace(formatted=formatted[number], continues=continues, max_length=limits[number])


def _effect(fate: Fate, was_retired: bool) -> Effect | None:
    if fate is Fate.KEPT:
        return Effect.BACK if was_retired else None
    return Effect.REOPENED if fate is Fate.REOPENED else Effect.NEW


def _still_needed(
    retired: dict[int, Row], layouts: Mapping[int, Layout]
) -> tuple[dict[int, Row], dict[int, Layout]]:
    """A layout is kept while it has a retired row, and a retired row while it has English or a layout."""
    ids = {n: {id for file in each for unit in file.units for id in unit.rows} for n, each in layouts.items()}
    numbers = sorted(number for number in layouts if not ids[number].isdisjoint(retired))[-MOST_LAYOUTS:]
    placed = set[int]().union(*(ids[number] for number in numbers))
    rows = {id: row for id, row in retired.items() if row.edit or row.remembered or id in placed}
    return rows, {number: layouts[number] for number in numbers}
