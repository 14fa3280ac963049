"""The editor that opens in a cell."""

from gettext import gettext as _

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QTextBlockFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QTextEdit, QWidget

from meisho_gui.text_layout import line_pitch


class Editor(QTextEdit):
    """Reports every change as it is typed, so that no way of leaving loses one."""

    typed = Signal()
    entered = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.touched = False
        self.composing = ""
        """What the input method shows and has not committed."""
        self._known = ""
        self.setObjectName("editor")
        self.setAccessibleName(_("Translation"))
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(8)
        self.textChanged.connect(self._note_change)

    def text(self) -> str:
        """One line, since the export is line for line. `toPlainText` would lose no-break spaces."""
        return " ".join(self.document().toRawText().splitlines())

    def offer(self, text: str) -> None:
        """Show `text`, unless the user has begun to type."""
        if not self.touched and not self.composing and text != self._known:
            self._known = text
            self.setPlainText(text)
            self._space_lines()
            self.moveCursor(QTextCursor.MoveOperation.End)

    def finish_composing(self) -> None:
        if self.composing:
            QGuiApplication.inputMethod().commit()
        if self.composing:  # Not every input method answers.
            event = QInputMethodEvent()
            event.setCommitString(self.composing)
            self.inputMethodEvent(event)
            QGuiApplication.inputMethod().reset()

    def event(self, event: QEvent) -> bool:
        if self.composing and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.composing = event.preeditString()
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not self.composing:
                self.entered.emit()
        elif not (self.composing and event.key() == Qt.Key.Key_Escape):
            super().keyPressEvent(event)
        # Otherwise Up on the first line would reach the table and leave the row.
        event.accept()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.finish_composing()
        super().focusOutEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(" ".join(source.text().splitlines()))

    def _space_lines(self) -> None:
        """As the table does, so that the text doesn't jump when the editor opens."""
        spacing = QTextBlockFormat()
        gap = line_pitch(self.font()) - self.fontMetrics().height()
        spacing.setLineHeight(gap, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        self.textCursor().setBlockFormat(spacing)
        self.document().clearUndoRedoStacks()

    def _note_change(self) -> None:
        if (text := self.text()) != self._known:
            self._known = text
            self.touched = True
            self.typed.emit()
