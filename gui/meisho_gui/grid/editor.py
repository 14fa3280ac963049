"""The two text fields that lie over the current row: its Japanese, to select in, and its translation."""

import math
from itertools import pairwise

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QFontMetricsF,
    QKeyEvent,
    QKeySequence,
    QSyntaxHighlighter,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QWheelEvent,
)
from PySide6.QtWidgets import QTextEdit, QWidget

from meisho.core.spans import Span, utf16_length
from meisho.core.text_changes import changes_between, follow
from meisho_gui.grid.marks import Marked
from meisho_gui.grid.painting import line_pitch, mark_format
from meisho_gui.theme import colours
from meisho_gui.ui_priority import ui_priority

Key, Move, Standard = Qt.Key, QTextCursor.MoveOperation, QKeySequence.StandardKey
_PAGE = 8


class _Marks(QSyntaxHighlighter):
    """Marks that follow the typing until new ones come. Unlike a selection, these can change the font."""

    def __init__(self, field: "CellField") -> None:
        super().__init__(field.document())
        self._field, self._marked = field, Marked("")

    def show(self, marked: Marked) -> None:
        self._marked = marked
        self.rehighlight()

    def highlightBlock(self, _block: str) -> None:
        text, old = self._field.text(), self._marked
        if old.marks and text != old.text:
            changes = changes_between(old.text, text, self._field.selection().end)
            moved = ((mark, follow(mark.span, changes, text)) for mark in old.marks)
            self._marked = Marked(text, tuple(mark._replace(span=span) for mark, span in moved if span))
        edges = sorted({edge for mark in self._marked.marks for edge in mark.span})
        for start, end in pairwise(edges):
            style = QTextCharFormat()
            for mark in self._marked.marks:
                if mark.span.holds(Span(start, end)):
                    style.merge(mark_format(mark, text, colours()))
            first = utf16_length(text[:start]) - self.currentBlock().position()
            self.setFormat(max(first, 0), utf16_length(text[start:end]) + min(first, 0), style)


class CellField(QTextEdit):
    stepped = Signal(int)
    """The user asks to go so many rows down."""
    tabbed = Signal()
    focused = Signal()

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.known = ""
        """The text as it was last given or reported."""
        self._showing = False
        self.setObjectName("cell")
        self.setAccessibleName(name)
        self.setAcceptRichText(False)
        self.setUndoRedoEnabled(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # The table's menu serves.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self._marks = _Marks(self)
        # The row grows to hold the text, so there is never anything to scroll to.
        bar = self.verticalScrollBar()
        bar.valueChanged.connect(lambda: bar.setValue(0))

    def text(self) -> str:
        """`toPlainText` would lose no-break spaces."""
        return self.document().toRawText()

    def show_text(self, text: str) -> None:
        """Replace the text, which is no edit."""
        self.known, self._showing = text, True
        self._marks.show(Marked(""))
        self.setPlainText(text)
        spacing = QTextBlockFormat()  # As the table does, so that the text doesn't jump.
        spacing.setLineHeight(self._line_gap(), QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        self.textCursor().setBlockFormat(spacing)
        self._showing = False

    def show_marks(self, marked: Marked) -> None:
        if marked.text == self.text():  # Or else those already shown move with the typing.
            self._marks.show(marked)

    def selection(self) -> Span:
        """In code points. With nothing selected, it is the caret's place."""
        cursor, units = self.textCursor(), self.text().encode("utf-16-le", "surrogatepass")
        ends = cursor.selectionStart(), cursor.selectionEnd()
        return Span(*(len(units[: 2 * end].decode("utf-16-le", "surrogatepass")) for end in ends))

    def selected(self) -> str:
        return self.selection().of(self.text()).strip()

    def height_at(self, width: int) -> int:
        self.resize(width, self.height())
        if self.document().textWidth() != width:  # Even the same width would wrap the text again.
            self.document().setTextWidth(width)
        return max(math.ceil(self.document().size().height()) - self._line_gap(), self.fontMetrics().height())

    def _line_gap(self) -> int:
        """Qt rounds a line's height up."""
        return line_pitch(self.font()) - math.ceil(QFontMetricsF(self.font()).height())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and (
                event.matches(Standard.Undo) or event.matches(Standard.Redo)
            ):
                event.ignore()  # The window's Undo reaches further back than this field's.
                return True
            if event.type() == QEvent.Type.KeyPress and event.key() in (Key.Key_Tab, Key.Key_Backtab):
                self.tabbed.emit()
                return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.focused.emit()

    @ui_priority.taken()
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := self._step(event):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)
        event.accept()  # Or the table would act on it too.

    def _step(self, event: QKeyEvent) -> int:
        key, everything = event.key(), 10**8
        if key in (Key.Key_Return, Key.Key_Enter):
            return 1
        if event.matches(Standard.MoveToPreviousLine) and not self.textCursor().movePosition(Move.Up):
            return -1
        if event.matches(Standard.MoveToNextLine) and not self.textCursor().movePosition(Move.Down):
            return 1
        if key in (Key.Key_PageUp, Key.Key_PageDown):
            rows = everything if event.modifiers() & Qt.KeyboardModifier.ControlModifier else _PAGE
            return rows if key == Key.Key_PageDown else -rows
        return 0


class Editor(CellField):
    """Reports every change as it is typed, so that no way of leaving loses one."""

    typed = Signal()
    italics_asked = Signal()

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(name, parent)
        self.typed_to = 0
        """Where the caret stood after the last change."""
        self.textChanged.connect(self._note_change)

    @property
    def composing(self) -> bool:
        return bool(self.textCursor().block().layout().preeditAreaText())

    def text(self) -> str:
        """One line, since the export is line for line."""
        return " ".join(super().text().splitlines())

    def show_text(self, text: str) -> None:
        super().show_text(text)
        self.moveCursor(Move.End)

    def insert_words(self, words: str) -> None:
        """At the caret, with a space on each side where a word would touch."""
        text, (start, end) = self.text(), self.selection()
        lead = " " if start and not text[start - 1].isspace() and text[start - 1] not in '(“‘"[-/' else ""
        self.insertPlainText(lead + words + (" " if text[end : end + 1].isalnum() else ""))

    def event(self, event: QEvent) -> bool:
        """Ctrl+I italicises selected words. With none, it is left to the window, which imports a glossary."""
        if isinstance(event, QKeyEvent) and event.matches(Standard.Italic) and self.selected():
            if event.type() == QEvent.Type.KeyPress:
                self.italics_asked.emit()
            event.accept()
            return True
        return super().event(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(" ".join(source.text().splitlines()))

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        """A dropped file is the window's to open."""
        return source.hasText() and not any(url.isLocalFile() for url in source.urls())

    def _note_change(self) -> None:
        if not self._showing and (text := self.text()) != self.known:
            self.known, self.typed_to = text, self.selection().end
            self.typed.emit()
