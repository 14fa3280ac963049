"""The table of sentences. Only the rows in view are measured, so its cost doesn't grow with the text."""

from gettext import gettext as _

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableView

from meisho_gui.delegate import PADDING, TEXT_COLUMNS, SegmentDelegate
from meisho_gui.editor import Editor
from meisho_gui.segment_model import Column, Index, SegmentModel


class SegmentTable(QTableView):
    shown = Signal(object)
    """The range of rows in view."""
    moved = Signal()
    """Another row is the current one."""

    def __init__(self, segments: SegmentModel) -> None:
        super().__init__()
        self._segments = segments
        self._delegate = SegmentDelegate(segments, self)
        self._refit = QTimer(self, singleShot=True, interval=0)
        self.setModel(segments)
        self.setItemDelegate(self._delegate)
        self.setAccessibleName(_("Sentences"))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would rewrap the rows, which could take it away again.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(24)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(60)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

        self._refit.timeout.connect(self._fit_rows)
        self._delegate.entered.connect(self._edit_next)
        self.clicked.connect(self._edit_if_translation)
        self.verticalScrollBar().valueChanged.connect(self._fit_soon)
        segments.dataChanged.connect(self._rows_changed)
        segments.modelReset.connect(self._fit_columns)

    def go_to(self, number: int) -> None:
        self.finish_editing()
        self.setCurrentIndex(self._segments.index(number, Column.AFTER))

    def editor(self) -> Editor | None:
        widget = self.indexWidget(self._segments.index(self.currentIndex().row(), Column.AFTER))
        return widget if isinstance(widget, Editor) else None

    def start_editing(self) -> None:
        if self.currentIndex().isValid() and not self.editor():
            self.go_to(self.currentIndex().row())
            self.edit(self.currentIndex())

    def finish_editing(self) -> None:
        if editor := self.editor():
            editor.finish_composing()
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        commands = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2):
            self.start_editing()
        elif event.text() and event.text().isprintable() and not event.modifiers() & commands:
            self.start_editing()
            if editor := self.editor():
                editor.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid():
            # Measuring the rows that have come into view may push this one out of it.
            self._fit_rows()
            self.updateGeometries()
            self.scrollTo(current)
        self.moved.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def _fit_columns(self) -> None:
        digits = max(2, len(str(len(self._segments.rows))))
        number, state = self.fontMetrics().horizontalAdvance("0" * digits) + 2 * PADDING, 36
        room = self.viewport().width() - number - state
        source, before = round(room * 0.31), round(room * 0.32)
        for column, width in enumerate((number, source, before, room - source - before, state)):
            self.setColumnWidth(column, width)
        self._fit_soon()

    def _rows_changed(self) -> None:
        if editor := self.editor():  # Qt itself refreshes an editor only when a single cell changes.
            self._delegate.setEditorData(editor, self.currentIndex())
        self._fit_soon()

    def _fit_soon(self) -> None:
        self._refit.start()

    def _fit_rows(self) -> None:
        rows, font = self._segments.rows, self.font()
        first = number = max(self.rowAt(0), 0)
        while number < len(rows) and self.rowViewportPosition(number) < self.viewport().height():
            heights = (
                self._delegate.cell_height(rows[number], column, font, self.columnWidth(column))
                for column in TEXT_COLUMNS
            )
            self.setRowHeight(number, max(heights))
            number += 1
        self.shown.emit(range(first, number))

    def _edit_if_translation(self, index: Index) -> None:
        if index.column() == Column.AFTER:
            self.start_editing()
            if editor := self.editor():
                pointer = editor.viewport().mapFromGlobal(self.cursor().pos())
                if editor.rect().contains(pointer):
                    editor.setTextCursor(editor.cursorForPosition(pointer))

    def _edit_next(self) -> None:
        self.go_to(min(self.currentIndex().row() + 1, len(self._segments.rows) - 1))
