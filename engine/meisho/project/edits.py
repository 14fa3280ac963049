"""What the translator does to rows. Everything here can be undone, and is quick unless it is called a job."""

import re
from collections.abc import Collection, Sequence
from gettext import gettext as _
from itertools import chain, islice
from time import monotonic

from meisho.checks.finding import Finding, FindingKind
from meisho.checks.length_rules import reshare_lengths
from meisho.core.database import storable
from meisho.core.errors import MeishoError
from meisho.core.progress import Progress, unwatched
from meisho.core.spans import Span, splice
from meisho.project.backlog import checking_the_first
from meisho.project.filling import Filler
from meisho.project.history import Step
from meisho.project.ledger import Ledger
from meisho.project.restyling import settled, with_formatting_of
from meisho.project.rows import Change, Note, Row, State, without_spaces

_UNREAD = State.OPEN, State.DRAFT, State.MEMORY, State.REPAIRED


def search_pattern(find: str, match_case: bool = False, whole_words: bool = False) -> re.Pattern[str]:
    """`find` is plain text. If it is empty, nothing matches."""
    pattern = rf"(?<!\w){re.escape(find)}(?!\w)" if whole_words else re.escape(find)
    return re.compile(pattern if find else "(?!)", 0 if match_case else re.I)


class Edits:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def set(self, id: int, text: str | None, typing: bool = False, caret: int | None = None) -> Change:
        """Save and check a row's English. None goes back to the draft. A run of `typing` is one undo step.

        `caret` is where the typing ended, which helps formatting to follow it.
        """
        with self._ledger.lock:
            row = self._ledger.row(id)
            if text == row.edit or (typing and text == row.translation):
                return Change()
            row = row.without_confirmation()._replace(styling=None) if text is None else row
            step = Step(_("Edit"), typed_at=monotonic() if typing else None)
            return self._ledger.commit([self._edited(row, text, caret=caret)], step=step)

    def confirm(self, id: int) -> Change:
        """Save to the memory, and fill the repeats that have no edit. `focus` is the next open row."""
        with self._ledger.lock:
            change = self._confirm([self._ledger.row(id)])
            rows, number = self._ledger.rows, self._ledger.number(id) or 0
            following = (
                row.id for row in chain(islice(rows, number + 1, None), islice(rows, number)) if row.is_open
            )
            return change._replace(focus=next(following, None))

    def confirm_all(self, ids: Collection[int]) -> Change:
        """Job. Confirm those of `ids` that have English, as one step."""
        with self._ledger.lock:
            rows = filter(None, map(self._ledger.get, ids))
            return self._confirm([row for row in rows if (row.translation or "").strip()])

    def dismiss(self, id: int, finding: Finding) -> Change:
        with self._ledger.lock:
            row = self._ledger.row(id)
            if finding.kind is FindingKind.UNCHECKED:
                return self._ledger.commit([self._ledger.checked(row)])
            dismissed = tuple(dict.fromkeys((*row.dismissed, finding.key)))
            # The translator has judged this draft, so no better one may take its place.
            row = row._replace(dismissed=dismissed, provisional=row.provisional and row.edit is not None)
            return self._ledger.commit([row], step=Step(_("Dismiss")))

    def set_notes(self, id: int, notes: Sequence[Note]) -> Change:
        """Replace a row's notes. Blank ones are dropped."""
        kept = tuple(Note(storable(text.strip()), by) for text, by in notes if text.strip())
        with self._ledger.lock:
            return self._ledger.commit([self._ledger.row(id)._replace(notes=kept)], step=Step(_("Note")))

    def fix(self, id: int, finding: Finding) -> Change:
        """Put a finding's `fix` in its place, unless the row has changed since it was found."""
        with self._ledger.lock:
            row = self._ledger.row(id)
            span, english = finding.target_span, row.translation or ""
            if span is None or finding.fix is None or span.of(english) != finding.subject:
                return Change()
            fixed, _places = splice(english, [(span, finding.fix)])
            return self._ledger.commit([self._edited(row, fixed)], step=Step(_("Fix")))

    def switch(self, id: int, span: Span) -> Change:
        """Switch the match at a placement's `source_span` off or on, in this row. It is drafted again."""
        with self._ledger.lock:
            row = self._ledger.row(id)
            row = row.without_draft()._replace(switched=tuple(sorted({*row.switched} ^ {span})))
            return self._ledger.commit([self._ledger.checked(row)], step=Step(_("Switch a term")))

    def split(self, id: int, at: int) -> Change:
        """Cut a row's Japanese after `at` code points. An edit stays with the first part, unconfirmed."""
        with self._ledger.lock:
            row = self._ledger.row(id)
            head, tail = row.source[:at].rstrip(), row.source[at:].lstrip()
            if at < 0 or not head or not tail:
                raise MeishoError(_("Put the cursor inside the Japanese, where it should be split."))
            shift = len(row.source) - len(tail)
            room = reshare_lengths([row.max_length], [head, tail])
            first = self._new_row(
                row, head, room[0], [s for s in row.switched if s.end <= len(head)], row.edit
            )
            second = self._new_row(
                row, tail, room[1], [s.moved(-shift) for s in row.switched if s.start >= shift], None
            )
            second = second._replace(position=row.position + len(without_spaces(head)), continues=True)
            parts = with_formatting_of([row], [first.with_notes(row.notes), second])
            change = self._ledger.commit(parts, [id], step=Step(_("Split")))
            return change._replace(focus=first.id)

    def merge(self, id: int) -> Change:
        """Join a row and the next. If either has an edit, their English is joined too, unconfirmed."""
        with self._ledger.lock:
            row = self._ledger.row(id)
            if row is self._ledger.rows[-1]:
                raise MeishoError(_("This is the last segment, so there is nothing to merge it with."))
            other = self._ledger.rows[(self._ledger.number(id) or 0) + 1]
            if not other.continues:
                raise MeishoError(
                    _("These can't be merged: the next segment is in another paragraph, line or cell.")
                )
            # 第1 and 2番 must not become 第12番.
            head = row.source + " " * bool(
                re.fullmatch("[0-9A-Za-z０-９]{2}", row.source[-1] + other.source[0])
            )
            english = " ".join(filter(None, (row.translation, other.translation)))
            merged = self._new_row(
                row,
                head + other.source,
                reshare_lengths([row.max_length, other.max_length], [head + other.source])[0],
                [*row.switched, *(span.moved(len(head)) for span in other.switched)],
                None if row.edit is None and other.edit is None else english,
            )
            merged = merged._replace(revised=row.revised or other.revised).with_notes(row.notes + other.notes)
            change = self._ledger.commit(
                with_formatting_of([row, other], [merged]), [id, other.id], step=Step(_("Merge"))
            )
            return change._replace(focus=merged.id)

    def replace_all(
        self,
        pattern: re.Pattern[str],
        new: str,
        ids: Collection[int] | None = None,
        progress: Progress = unwatched,
    ) -> Change:
        """Job. Replace in all translations, or in those of `ids`. The rows changed become edited."""
        chosen = None if ids is None else frozenset(ids)

        def replaced(row: Row) -> Row:
            if row.translation is None or (chosen is not None and row.id not in chosen):
                return row
            text = pattern.sub(lambda _match: new, row.translation)
            return row if text == row.translation else self._edited(row, text)

        with self._ledger.transformed(replaced, progress) as rows:
            return self._ledger.commit(rows, step=Step(_("Replace all")))

    def fill_from_memory(self, progress: Progress = unwatched) -> Change:
        """Job. Give each row without an edit its exact or repaired match, as after importing a TMX file."""
        ledger = self._ledger
        checked, filler = checking_the_first(ledger), Filler(ledger.rows, ledger.memory)

        def filled(row: Row) -> Row:
            is_open = row.edit is None or row.state is State.REPAIRED
            new = filler.filled(row, ledger.checker) if is_open else row
            return row if new == row else checked(new)

        with self._ledger.transformed(filled, progress) as rows:
            return self._ledger.commit(rows, step=Step(_("Fill from the memory")))

    @property
    def to_undo(self) -> Step | None:
        """What `undo` would take back. It has a `label`, and if it `is_slow`, undoing it is a job."""
        return next(reversed(self._ledger.history.done), None)

    @property
    def to_redo(self) -> Step | None:
        return next(reversed(self._ledger.history.undone), None)

    def undo(self, progress: Progress = unwatched) -> Change:
        return self._step_through_history(True, progress)

    def redo(self, progress: Progress = unwatched) -> Change:
        return self._step_through_history(False, progress)

    def _step_through_history(self, back: bool, progress: Progress) -> Change:
        history = self._ledger.history
        leaving, arriving = (history.done, history.undone) if back else (history.undone, history.done)
        step = self.to_undo if back else self.to_redo
        if step is None:
            return Change()
        if step.replay:
            change = step.replay(back, progress)
        else:
            wanted, unwanted = (step.before, step.after) if back else (step.after, step.before)
            change = self._restore(wanted, unwanted, progress)
        with self._ledger.lock:
            # An edit made during a slow undo or redo may have changed both lists.
            if leaving and leaving[-1] is step:
                arriving.append(leaving.pop())
            elif step in leaving:
                leaving.remove(step)
            for each in (step, self.to_undo):
                if each:
                    each.typed_at = None
        return change

    def _restore(self, wanted: dict[int, Row], unwanted: dict[int, Row], progress: Progress) -> Change:
        """Put back the edits in `wanted`. Drafts and findings follow today's profile."""
        ledger = self._ledger
        checked, check = {}, checking_the_first(ledger)
        for done, row in enumerate(wanted.values()):
            progress(done, len(wanted))
            checked[row.id] = check(row)
        with ledger.lock:
            rows = []
            for row in checked.values():
                now = ledger.get(row.id)
                if row.id in unwanted and (now is None or now.edit != unwanted[row.id].edit):
                    continue
                if now and now.switched == row.switched:
                    provisional = now.provisional or (row.provisional and row.drafted == now.drafted)
                    row = row._replace(before=now.before, drafted=now.drafted, error=now.error, cues=now.cues)
                    rows.append(row._replace(draft_findings=now.draft_findings, provisional=provisional))
                else:
                    rows.append(row.without_draft())
            removed = [id for id in unwanted if id not in wanted and ledger.get(id)]
            change = ledger.commit(rows, removed)
        return change._replace(focus=next(iter(wanted), None))

    def _confirm(self, rows: Sequence[Row]) -> Change:
        changed: dict[int, Row] = {}
        for row in rows:
            if not row.translation or not row.translation.strip():
                raise MeishoError(_("This segment has no English to confirm yet."))
            confirmed = self._edited(row, row.translation, State.CONFIRMED)
            changed[row.id] = confirmed._replace(
                remembered=row.translation.strip(),
                confirmed_at=self._ledger.confirmations.now(),
                styling=settled(confirmed.styling),
            )
        for row in {row.source: row for row in changed.values()}.values():
            for other in self._ledger.repeats(row):
                if other.id not in changed and other.state in _UNREAD:
                    same = other._replace(styling=row.styling) if other.source == row.source else other
                    changed[other.id] = self._edited(same, row.edit, State.MEMORY)
        unmarked = [row._replace(glossary_changed=False) for row in changed.values()]
        return self._ledger.commit(unmarked, step=Step(_("Confirm")))

    def _edited(
        self, row: Row, text: str | None, state: State = State.EDITED, caret: int | None = None
    ) -> Row:
        return self._ledger.checked(row._replace(edit=text and storable(text), edit_state=state), caret=caret)

    def _new_row(
        self, row: Row, source: str, max_length: int | None, switched: Sequence[Span], edit: str | None
    ) -> Row:
        part = Row(next(self._ledger.ids), row.file, row.position, source, row.place, row.continues)
        part = part._replace(existing=row.existing, source_note=row.source_note, revised=row.revised)
        part = part._replace(switched=tuple(switched), max_length=max_length, headings=row.headings)
        return self._edited(part, edit)
