"""Confirming, undoing, splitting and merging."""

from collections.abc import Callable
from functools import partial
from gettext import gettext as _
from itertools import chain

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from meisho.project.edits import Edits
from meisho.project.rows import Change, Filter, Row, State
from meisho_gui.dialogs import prompts
from meisho_gui.features.feature import Feature
from meisho_gui.ui_priority import ui_priority


class Editing(Feature):
    def install(self) -> None:
        add = self.commands.section("edit", self.has_project)
        add("undo", _("Undo"), partial(self._undo_or_redo, True), "Ctrl+Z")
        add("redo", _("Redo"), partial(self._undo_or_redo, False), "Ctrl+Y; Ctrl+Shift+Z")
        self.commands.separate("edit")
        add = self.commands.section("edit", self.has_row)
        add("split", _("Split the segment"), self._split, "Ctrl+T")
        add("merge", _("Merge with the next"), partial(self._on_row, Edits.merge), "Ctrl+J")
        add("copy_source", _("Copy the Japanese across"), self._copy_source, "Ctrl+Shift+C")
        add("restore", _("Restore the draft"), self._restore, "Ctrl+0")
        self.commands.separate("edit")
        add = self.commands.section("translation", self.has_row)
        add("confirm", _("Confirm and go on"), self._confirm, "Ctrl+Return; Ctrl+Enter")
        add("confirm_shown", _("Confirm all unflagged rows shown"), self._confirm_shown)
        add("next_open", _("Next open row"), partial(self._next, lambda row: row.is_open), "Ctrl+Down")
        add("next_flagged", _("Next flagged row"), partial(self._next, lambda row: row.flagged), "F8")
        self.commands.separate("translation")
        self.table.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.table.customContextMenuRequested.connect(self._show_menu)

    def _on_row(self, action: Callable[[Edits, int], Change]) -> None:
        if row := self.window.row:
            self.session.apply(lambda project: action(project.edits, row.id))
            self.table.editor.setFocus()

    @ui_priority.taken()
    def _confirm(self) -> None:
        shown, segments, project = self.window.row, self.session.segments, self.session.project
        # A draft that has only just arrived has not been read.
        if not shown or not project or project.row(shown.id).translation != shown.translation:
            return
        if shown.edit is None and self.session.was_just_replaced(shown.id):
            self.window.notice.tell(_("A better draft has just replaced this one. Read it, then confirm."))
            return
        filtered = segments.only is not Filter.ALL or segments.pattern is not None
        self._on_row(lambda edits, id: edits.confirm(id)._replace(focus=None))
        if project.row(shown.id).state is not State.CONFIRMED:
            return
        if self.table.row and self.table.row.flagged and not shown.flagged:
            return  # Confirming has brought a fault to light.
        if not self._next(lambda row: row.is_open or (filtered and row.flagged), quietly=True):
            self.window.notice.tell(_("No open row is left here. Run the checks (F7), then export."))

    def _confirm_shown(self) -> None:
        rows = [
            row for row in self.session.segments.rows if row.is_open and not row.flagged and row.translation
        ]
        states = [row.state for row in rows]
        unread = {
            _("Unread machine drafts: {count:,}"): states.count(State.DRAFT),
            _("Repaired matches that nobody has confirmed: {count:,}"): states.count(State.REPAIRED),
        }
        lines = [line.format(count=count) for line, count in unread.items() if count]
        question = _("Rows to confirm: {count:,}. They go into the memory as approved English, read or not.")
        question = "\n".join([question.format(count=len(rows)), "", *lines])
        if lines and not prompts.confirm(self.window, question, _("&Confirm them all")):
            return
        ids = [row.id for row in rows]
        self.session.change(_("Confirming…"), lambda project, _progress: project.edits.confirm_all(ids))

    def _next(self, wanted: Callable[[Row], bool], quietly: bool = False) -> bool:
        """Go to the next `wanted` row among those shown, starting again from the top after the last."""
        rows, start = self.session.segments.rows, self.table.line + 1
        line = next((n for n in chain(range(start, len(rows)), range(start)) if wanted(rows[n])), None)
        if line is not None:
            self.table.go_to(line)
            self.table.setFocus()
        elif not quietly:
            self.window.notice.tell(_("There is no such row."))
        return line is not None

    def _undo_or_redo(self, back: bool) -> None:
        project = self.project
        step, go = (project.edits.to_undo, Edits.undo) if back else (project.edits.to_redo, Edits.redo)
        if self.session.jobs.busy or (step and step.is_slow):  # Steps must be taken in their order.
            self.session.change(
                _("Undo") if back else _("Redo"), lambda project, progress: go(project.edits, progress)
            )
        else:
            self.session.apply(lambda project: go(project.edits))

    def _split(self) -> None:
        source = self.table.source
        if source.hasFocus() and source.selection().start:
            self._on_row(lambda edits, id: edits.split(id, source.selection().start))
        else:
            source.setFocus()
            self.window.notice.tell(_("Put the cursor inside the Japanese, where it should be split."))

    def _copy_source(self) -> None:
        self.table.editor.insert_words(self.table.source.selected() or self.table.source.text())
        self.table.editor.setFocus()

    def _restore(self) -> None:
        self._on_row(lambda edits, id: edits.set(id, None))

    def _show_menu(self, point: QPoint) -> None:
        field = self.table.source if self.table.source.hasFocus() else self.table.editor
        menu = QMenu(self.table)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for text, run in ((_("Cut"), field.cut), (_("Copy"), field.copy), (_("Paste"), field.paste)):
            menu.addAction(text, run)
        for names in (
            ("fix", "suggest", "add_word"),
            ("add_term", "switch", "search_memory"),
            ("confirm", "split", "merge", "restore", "dismiss"),
        ):
            menu.addSeparator()
            menu.addActions([self.commands[name] for name in names])
        menu.popup(self.table.viewport().mapToGlobal(point))
