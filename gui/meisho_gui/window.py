"""The main window: it joins the session to the views, and asks before an edit could be lost."""

from collections.abc import Callable, Sequence
from gettext import gettext as _
from itertools import chain
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from meisho.formats.document import Leftover
from meisho.glossary.files import GlossaryFile, read_glossary
from meisho_gui import dialogs
from meisho_gui.bars import Notice, StatusBar
from meisho_gui.commands import Commands
from meisho_gui.documents import Text, pasted_text, read_text
from meisho_gui.exports import Exports
from meisho_gui.panels import GlossaryPanel, LeftoverPanel, SentencePanel
from meisho_gui.preview import Preview, read_preview
from meisho_gui.reports import import_report, refusal_report
from meisho_gui.rows import Row, State
from meisho_gui.session import SAMPLE_GLOSSARY, SAMPLE_TEXT, Session
from meisho_gui.table import SegmentTable
from meisho_gui.welcome import Welcome


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = Session(self)
        self.commands = Commands(self)
        self.notice = Notice()
        self.status = StatusBar()
        self.welcome = Welcome(self.commands)
        self.table = SegmentTable(self.session.segments)
        self.sentence_panel = SentencePanel(_("Sentence"))
        self.glossary_panel = GlossaryPanel(_("Glossaries"))
        self.leftover_panel = LeftoverPanel(_("Left over"))
        self._pages = QStackedWidget()
        self._tabs = QTabWidget()
        self._exports = Exports(self, self.session)
        self._arrange()
        self._connect()
        self._show_glossaries()
        self._show_leftovers(())
        self._refresh()
        self.session.errands.run(_list_models, self._offer_models)

    def open_text(self, path: Path) -> None:
        """Open a document, or a folder of them."""
        self.session.folder = path.absolute().parent
        glossaries = [glossary.path for glossary in self.session.glossaries]
        self.session.errands.watch(
            _("Opening…"), lambda progress: read_text(path, glossaries, progress), self._replace_text
        )

    def paste_text(self, content: str) -> None:
        self.session.errands.run(lambda: pasted_text(content), self._replace_text)

    def import_glossary(self, path: Path) -> None:
        self.session.folder = path.absolute().parent
        self.session.errands.watch(
            _("Reading the glossary…"), lambda _progress: read_preview(path.absolute()), self._offer_glossary
        )

    def open_sample(self) -> None:
        self.session.errands.watch(
            _("Opening…"),
            lambda progress: (read_text(SAMPLE_TEXT, (), progress), read_glossary(SAMPLE_GLOSSARY)),
            lambda sample: self._replace_text(*sample),
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._may_drop_edits(after_export=self._close_unless_warned):
            self.session.cancel()
            event.accept()
        else:
            event.ignore()

    def _close_unless_warned(self) -> None:
        """An export with rows still open must not vanish along with the notice that lists them."""
        if not self.notice.property("warning"):
            self.close()

    def _arrange(self) -> None:
        self._pages.addWidget(self.welcome)
        self._pages.addWidget(self.table)
        for panel in (self.sentence_panel, self.glossary_panel, self.leftover_panel):
            self._tabs.addTab(panel, panel.accessibleName())
        splitter = QSplitter(childrenCollapsible=False, handleWidth=1)
        splitter.addWidget(self._pages)
        splitter.addWidget(self._tabs)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([1000, 340])
        centre = QWidget()
        layout = QVBoxLayout(centre)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.notice)
        layout.addWidget(splitter, 1)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)
        self.resize(self.screen().availableSize().boundedTo(QSize(1340, 840)))
        self.welcome.sample.setFocus()

    def _connect(self) -> None:
        session, commands = self.session, self.commands
        for action, slot in (
            (commands.open, self._choose_text),
            (commands.open_folder, self._choose_folder),
            (commands.paste, self._ask_for_text),
            (commands.glossary, self._choose_glossary),
            (commands.sample, self.open_sample),
            (commands.export, self._export),
            (commands.export_review, self._exports.review_table),
            (commands.export_xliff, self._exports.xliff),
            (commands.export_tmx, self._exports.tmx),
            (commands.export_glossary, self._exports.glossary),
            (commands.quit, self.close),
            (commands.translate, session.translate),
            (commands.cancel, session.cancel),
            (commands.next_open, self._go_to_next_open),
            (commands.restore, self._restore_draft),
        ):
            action.triggered.connect(slot)
        commands.models.activated.connect(self._choose_model)
        self.status.cancel.clicked.connect(self._cancel)
        self.glossary_panel.removal_asked.connect(session.remove_glossary)
        self.glossary_panel.raise_asked.connect(session.raise_glossary)
        self._exports.starting.connect(self.table.finish_editing)
        self._exports.reported.connect(self.notice.tell)
        self._exports.left_over.connect(self._show_leftovers)
        self.table.shown.connect(session.worker.prefer)
        self.table.moved.connect(self._refresh)
        session.changed.connect(self._refresh)
        session.segments.dataChanged.connect(self._refresh)
        session.glossaries_changed.connect(self._show_glossaries)
        session.progressed.connect(self.status.show_progress)
        session.failed.connect(self.notice.warn)

    def _refresh(self) -> None:
        session, commands, row = self.session, self.commands, self._current_row()
        text, counts = session.text, session.segments.counts
        self.setWindowTitle(f"{text.name}[*] – Meisho" if text else "Meisho[*]")
        self.setWindowModified(session.has_unexported_edits)
        self._pages.setCurrentWidget(self.table if text else self.welcome)
        self._tabs.setVisible(bool(text or session.glossaries))
        self.status.show_state(counts, session.translating or session.errands.busy)
        self.sentence_panel.show_row(row)
        for export in (commands.export, commands.export_review, commands.export_xliff, commands.export_tmx):
            export.setEnabled(text is not None)
        commands.export_glossary.setEnabled(bool(session.glossaries))
        commands.translate.setEnabled(text is not None and not session.translating)
        commands.cancel.setEnabled(session.translating)
        commands.next_open.setEnabled(counts[State.FLAGGED] + counts[State.UNTRANSLATED] > 0)
        commands.restore.setEnabled(row is not None and row.edit is not None and row.draft is not None)

    def _cancel(self) -> None:
        """Stop whatever the status bar is showing."""
        if self.session.errands.busy:
            self.session.errands.cancel()
        else:
            self.session.cancel()

    def _current_row(self) -> Row | None:
        index = self.table.currentIndex()
        return self.session.segments.rows[index.row()] if index.isValid() else None

    def _offer_models(self, titles: dict[str, str]) -> None:
        for name, title in titles.items():
            self.commands.models.addItem(title, name)
        self._choose_model()

    def _choose_model(self) -> None:
        self.session.set_model(self.commands.models.currentData())

    def _choose_text(self) -> None:
        if path := dialogs.choose_text(self, self.session.folder):
            self.open_text(path)

    def _choose_folder(self) -> None:
        if path := dialogs.choose_folder(self, self.session.folder):
            self.open_text(path)

    def _ask_for_text(self) -> None:
        if content := dialogs.ask_for_text(self):
            self.paste_text(content)

    def _choose_glossary(self) -> None:
        if path := dialogs.choose_glossary(self, self.session.folder):
            self.import_glossary(path)

    def _replace_text(self, text: Text, glossary: GlossaryFile | None = None) -> None:
        """Asked only now that the new text is read: a bad file costs nothing, and the latest edit counts."""
        if not self._may_drop_edits(after_export=lambda: self._replace_text(text, glossary)):
            return
        self.session.set_text(text)
        if glossary:
            self.session.add_glossary(glossary)
        self._show_leftovers(())
        if text.refusals:
            self.notice.tell(refusal_report(text.refusals), warning=True)
        self._tabs.setCurrentWidget(self.sentence_panel)
        self.table.go_to(0)
        self.table.setFocus()

    def _offer_glossary(self, preview: Preview) -> None:
        if glossary := dialogs.preview_import(self, preview, self.session.errands):
            self.session.add_glossary(glossary)
            self.notice.tell(import_report(glossary), warning=bool(glossary.problems))
            self._tabs.setCurrentWidget(self.glossary_panel)

    def _show_glossaries(self) -> None:
        self.glossary_panel.show_glossaries(self.session.glossaries, self.session.review)

    def _show_leftovers(self, leftovers: Sequence[Leftover]) -> None:
        refusals = self.session.text.refusals if self.session.text else ()
        self.leftover_panel.show_leftovers(refusals, leftovers)
        self._tabs.setTabVisible(self._tabs.indexOf(self.leftover_panel), bool(refusals or leftovers))
        if leftovers:
            self._tabs.setCurrentWidget(self.leftover_panel)

    def _may_drop_edits(self, after_export: Callable[[], object]) -> bool:
        """Whether to go on now. If the user exports first, `after_export` runs once that has succeeded."""
        self.table.finish_editing()
        if not self.session.has_unexported_edits:
            return True
        answer = dialogs.ask_about_edits(self)
        if answer == dialogs.Button.Save:
            self._exports.document(after_export)
        return answer == dialogs.Button.Discard

    def _export(self) -> None:
        self._exports.document(self.table.setFocus)

    def _go_to_next_open(self) -> None:
        rows, start = self.session.segments.rows, self.table.currentIndex().row() + 1
        for number in chain(range(start, len(rows)), range(start)):
            if rows[number].state in (State.FLAGGED, State.UNTRANSLATED):
                self.table.go_to(number)
                self.table.setFocus()
                return

    def _restore_draft(self) -> None:
        self.table.finish_editing()
        if dialogs.confirm_restore(self):
            self.session.segments.set_edit(self.table.currentIndex().row(), None)


def _list_models() -> dict[str, str]:
    from meisho.models.store import list_models

    return {model.name: model.title for model in list_models()}
