"""Counting the terms that no glossary covers, and putting them into one."""

from functools import partial
from gettext import gettext as _
from html import escape
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from meisho.core.progress import Progress
from meisho.formats.document import Segment
from meisho.formats.opening import open_document
from meisho.formats.sheet_columns import SheetPlan
from meisho.glossary.matching import Glossary
from meisho_gui.commands import keys_of
from meisho_gui.dialogs.entry import add_term, ask_for_entry
from meisho_gui.features.feature import Feature
from meisho_gui.learning.review_dialog import ReviewDialog
from meisho_gui.panels.panel import line
from meisho_gui.session import Session
from meisho_gui.theme import colours
from meisho_gui.widgets import mouse_button, named

if TYPE_CHECKING:
    from meisho.learning.missing_terms import Suggestion

# In milliseconds. The first drafts of a document come first.
_WAIT = 1000


class MissingTerms(Feature):
    def install(self) -> None:
        self.found: list[Suggestion] | None = None
        """None while they are being looked for."""
        self._counted: tuple[object, ...] = (None, None, None)
        self._dialog: MissingTermsDialog | None = None
        self._segments = _Segments()
        self._has_failed = False
        self._scans = self.session.side_queue()
        self._scans.failed.connect(self._fail)
        action = self.commands.add(
            "learn", "missing_terms", _("Missing terms…"), self._open, "F9", self.has_rows
        )
        self.button = named(mouse_button("", action.trigger), style="primary")
        self.window.status.addPermanentWidget(self.button)
        self.button.hide()
        self.session.changed.connect(self._count)

    def _count(self) -> None:
        """Look for missing terms again, but not while their list is open: its lines would move."""
        project = self.session.project
        if project is None or self._dialog:
            return
        files, entries = project.documents.files, project.glossaries.entries
        naming = project.glossaries.style.naming
        if files is self._counted[0] and entries is self._counted[1] and naming == self._counted[2]:
            return
        is_new = files is not self._counted[0]
        if is_new:
            self.button.hide()
        self._counted = asked = files, entries, naming
        self.found, self._has_failed = None, False
        self._scans.cancel()

        def scan(documents: list[tuple[str, bytes, SheetPlan]]) -> None:
            def suggest(progress: Progress) -> "list[Suggestion]":
                from meisho.learning.missing_terms import suggest_terms

                segments = self._segments.of(documents, progress)
                return suggest_terms(segments, Glossary(entries), naming, progress)

            if asked is self._counted:
                self._scans.watch("", suggest, partial(self._take, asked))

        # Read in turn with the project's other jobs, so never after it has closed.
        self.session.jobs.run(
            lambda: [
                (file.name, project.documents.data(file), project.documents.plan(file)) for file in files
            ],
            lambda documents: self.session.once_painted(partial(scan, documents), _WAIT if is_new else 0),
        )

    def _take(self, asked: object, found: "list[Suggestion]") -> None:
        if asked is self._counted:
            self.found = found
            keys = keys_of(self.commands["missing_terms"])
            self.button.setText(_("Missing terms: {count:,} ({keys})").format(count=len(found), keys=keys))
            self.button.setVisible(bool(found))
            if self._dialog:
                self._dialog.show_terms(found)

    def _fail(self, _message: str) -> None:
        """The session shows the message."""
        self._has_failed = True

    def _open(self) -> None:
        if self._has_failed:
            self._counted = (None, None, None)  # So that it is tried again.
            self._count()
        self._dialog = MissingTermsDialog(self.window, self.session)
        if self.found is not None:
            self._dialog.show_terms(self.found)
        self._dialog.ask()
        self._dialog = None
        self._count()


class MissingTermsDialog(ReviewDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        advice = _("No glossary covers these. Check every guessed reading before it goes on a sign.")
        columns = [_("Japanese"), _("Uses"), _("Proposed English"), _("Reading"), _("Source of the reading")]
        super().__init__(parent, _("Missing terms"), advice, columns, details=6)
        self._session = session
        self.terms: list[Suggestion] = []
        self._correct = self.add_key(_("Correct… (F2)"), "F2", partial(self._add, correcting=True))
        self.finish(_("Accept (Enter)"))
        self.table.currentCellChanged.connect(self._show_context)
        self.table.doubleClicked.connect(self._correct.click)
        session.failed.connect(self.warn)
        self._show_context()
        self.status.tell(_("Looking for missing terms…"))

    def show_terms(self, terms: "list[Suggestion]") -> None:
        self.terms = list(terms)
        unread = _("(to be written)")
        self.table.show_rows(
            [(t.source, f"{t.count:,}", t.english or unread, t.reading, t.origin.label) for t in terms]
        )
        for column in (0, 1, 3, 4):
            widest = max(
                self.table.sizeHintForColumn(column), self.table.horizontalHeader().sectionSizeHint(column)
            )
            self.table.fix_width(column, min(widest + 20, self.width() // 4))
        self.table.setCurrentCell(0, 0)
        self._show_context()
        self.status.tell(_("Found: {count:,}").format(count=len(terms)))

    def accept(self) -> None:
        """Enter accepts the current term, and the list stays open."""
        self._add(correcting=False)

    def _add(self, correcting: bool) -> None:
        if not self.terms:
            return
        place = self.table.currentRow()
        proposed = self.terms[place].entry()
        entry = ask_for_entry(self, proposed, is_new=True) if correcting or not proposed.target else proposed
        if entry is None:
            return
        add_term(self._session, entry)
        del self.terms[place]
        self.table.removeRow(place)
        self.table.setCurrentCell(min(place, len(self.terms) - 1), 0)
        self._show_context()
        added = _("Added to the glossary: {term} → {english}. Left: {count:,}")
        self.status.tell(added.format(term=entry.source, english=entry.target, count=len(self.terms)))

    def _show_context(self) -> None:
        place, parts = self.table.currentRow(), []
        if 0 <= place < len(self.terms):
            term = self.terms[place]
            text, (start, end) = term.context, term.span
            marked = f'<span style="background: {colours().term(0)}">{escape(text[start:end])}</span>'
            parts.append(f"<p>{escape(text[:start])}{marked}{escape(text[end:])}</p>")
            holds = _("It holds the term {term} ({english}).")
            parts += [line(holds.format(term=e.source, english=e.target), "muted") for e in term.holds]
        self.details.show_parts(parts)
        for button in (self.confirm, self._correct):
            button.setEnabled(bool(parts))


class _Segments:
    """The documents' own segments, since a row has lost its furigana. Cached between searches."""

    def __init__(self) -> None:
        self._documents: list[tuple[str, bytes, SheetPlan]] = []
        self._segments: list[Segment] = []

    def of(self, documents: list[tuple[str, bytes, SheetPlan]], progress: Progress) -> list[Segment]:
        if documents != self._documents:
            segments: list[Segment] = []
            for name, data, plan in documents:
                progress(0, 0)
                segments += open_document(name, data, plan).segments
            self._documents, self._segments = documents, segments
        return self._segments
