"""The export commands: where to write, then what to say."""

from collections.abc import Callable
from gettext import gettext as _
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from meisho.files import free_name
from meisho_gui import dialogs
from meisho_gui.documents import Outcome, Text
from meisho_gui.reports import export_report
from meisho_gui.rows import Row
from meisho_gui.session import SAMPLE_TEXT, Session


class Exports(QObject):
    starting = Signal()
    """The rows are about to be read, so an open editor must give up its text."""
    reported = Signal(str, bool)
    """What to tell the user, and whether it is a warning."""
    left_over = Signal(object)

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._last: tuple[Text, Path] | None = None

    def document(self, then: Callable[[], object]) -> None:
        """`then` runs only if every file was written."""
        text = self._text()
        last = self._last[1] if self._last and self._last[0] is text else None
        if text.is_folder:
            path = dialogs.choose_export_folder(self._window, last or self._folder())
        else:
            suggestion = last or free_name(self._folder() / text.files[0].export_name)
            kinds = {suggestion.suffix: _("The translated document")}
            path = dialogs.choose_export(self._window, suggestion, kinds)
        if path is None:
            return

        def exported(rows: list[Row], outcome: Outcome) -> None:
            self.left_over.emit(outcome.leftovers)
            self.reported.emit(*export_report(path, rows, outcome))
            if not outcome.failures:
                self._last = text, path
                then()

        self._session.export(path, exported)

    def review_table(self) -> None:
        self._bilingual("review", {".docx": _("Word"), ".xlsx": _("Excel"), ".html": _("Web page")})

    def xliff(self) -> None:
        self._bilingual("ja-en", {".xlf": _("XLIFF 1.2")})

    def tmx(self) -> None:
        self._bilingual("ja-en", {".tmx": _("TMX translation memory")})

    def glossary(self) -> None:
        kinds = {".csv": _("CSV"), ".xlsx": _("Excel"), ".tbx": _("TBX termbase")}
        if path := dialogs.choose_export(self._window, free_name(self._folder() / "glossary.csv"), kinds):
            message = _("Exported to {file}. Entries: {count:,}.")
            self._session.export_glossary(
                path, lambda count: self.reported.emit(message.format(file=path, count=count), False)
            )

    def _bilingual(self, tag: str, kinds: dict[str, str]) -> None:
        text = self._text()
        stem = text.name if text.is_folder else Path(text.name).stem
        suggestion = free_name(self._folder() / f"{stem}.{tag}{next(iter(kinds))}")
        if path := dialogs.choose_export(self._window, suggestion, kinds):
            self._session.export_bilingual(
                path, lambda rows: self.reported.emit(*export_report(path, rows, Outcome([path], [], [])))
            )

    def _text(self) -> Text:
        self.starting.emit()
        assert self._session.text is not None
        return self._session.text

    def _folder(self) -> Path:
        text = self._session.text
        if text is None or text.path is None or text.path == SAMPLE_TEXT:
            return self._session.folder
        return text.path if text.is_folder else text.path.parent
