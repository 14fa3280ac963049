"""The table of sentences. Only the rows in view are measured, so its cost doesn't grow with the text.

The current row is always open for typing: two fields lie over it, and follow it from row to row.
"""

from gettext import gettext as _

from PySide6.QtCore import QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from meisho.project.rows import Row
from meisho_gui.grid.editor import CellField, Editor
from meisho_gui.grid.marks import Cell, ShownRow
from meisho_gui.grid.painting import ABOVE, PADDING, CellPainter, pen
from meisho_gui.grid.segment_model import Column, SegmentModel
from meisho_gui.grid.small_print import all_about
from meisho_gui.input_method import CompositionGuard
from meisho_gui.theme import colours
from meisho_gui.ui_priority import ui_priority

_SAVE_AFTER_MILLISECONDS = 300


class SegmentTable(QTableView):
    shown = Signal(object)
    """The segments in view."""
    moved = Signal()
    """Another row is the current one, or none is."""
    typed = Signal(int, str, int)
    """A row's id, its new English, which is to be saved, and where the typing ended."""

    def __init__(self, segments: SegmentModel) -> None:
        super().__init__()
        self.line = -1
        """The current row's place among those that the filter lets through."""
        self._segments = segments
        self._cells = CellPainter(self.font(), colours())
        self._show_before = True
        self._scrolled_to = 0
        self._refit = QTimer(self, singleShot=True, interval=0)
        self._unsaved = QTimer(self, singleShot=True, interval=_SAVE_AFTER_MILLISECONDS)
        self._composition = CompositionGuard(self)
        self._id: int | None = None
        self.source = CellField(_("Japanese"), self.viewport())
        flags = Qt.TextInteractionFlag
        self.source.setTextInteractionFlags(flags.TextSelectableByKeyboard | flags.TextSelectableByMouse)
        self.editor = Editor(_("Translation"), self.viewport())
        self._fields: dict[Column, CellField] = {Column.SOURCE: self.source, Column.AFTER: self.editor}
        self.setModel(segments)
        self.setAccessibleName(_("Sentences"))
        self.setFocusProxy(self.editor)
        self.viewport().setFocusProxy(self.editor)
        self.setAutoScroll(False)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would rewrap the rows, which could take it away again.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(24)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(40)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        # Qt's own least width grows with the font, and would push the last column out of view.
        header.setMinimumSectionSize(1)

        self._refit.timeout.connect(self._fit_rows)
        for field, other in ((self.source, self.editor), (self.editor, self.source)):
            field.stepped.connect(self._step)
            field.tabbed.connect(other.setFocus)
            field.focused.connect(self.viewport().update)
        self._unsaved.timeout.connect(self._save)
        self.editor.typed.connect(self._note_typing)
        self.editor.document().documentLayout().documentSizeChanged.connect(self._fit_soon)
        self.verticalScrollBar().valueChanged.connect(self._fit_soon)
        segments.rows_changed.connect(self._rows_changed)
        segments.marked.connect(self._rows_changed)
        segments.modelAboutToBeReset.connect(self._forget_line)
        segments.modelReset.connect(self._find_line)

    @property
    def row(self) -> Row | None:
        return self._segments.rows[self.line] if self.line >= 0 else None

    def selected(self) -> str:
        """What is selected in whichever of the two fields has the focus."""
        return (self.source if self.source.hasFocus() else self.editor).selected()

    def commit_typing(self) -> None:
        """Save whatever is being typed or composed, without waiting for the timer."""
        self._composition.finish()
        if self._unsaved.isActive():
            self._save()

    @ui_priority.taken()
    def go_to(self, line: int) -> None:
        """Or to the nearest line that there is."""
        self.commit_typing()
        self.line = min(max(line, 0), self._segments.rowCount() - 1)
        if row := self.row:
            self._id = row.id
            self.source.show_text(row.source)
            self.editor.show_text(row.translation or "")
            self.setCurrentIndex(self._segments.index(self.line, Column.AFTER))
            self._reveal()
        else:
            for field in self._fields.values():
                field.move(0, -field.height())  # Hiding it would send the focus somewhere else.
        self.editor.setReadOnly(self.line < 0)
        self._rows_changed()
        self.moved.emit()

    def scroll_to_top(self) -> None:
        """Make the current row the first in view."""
        self.updateGeometries()
        self.verticalScrollBar().setValue(self.verticalHeader().sectionPosition(max(self.line, 0)))

    def restyle(self, show_before: bool) -> None:
        """Take up the application's font and theme."""
        self._show_before, self._cells = show_before, CellPainter(self.font(), colours())
        self.setColumnHidden(Column.BEFORE, not show_before)
        self._fit_columns()
        self.go_to(self.line)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and (index.row() != self.line or event.button() == Qt.MouseButton.LeftButton):
            field = self._fields.get(Column(index.column()), self.editor)
            within = event.position().toPoint() - self._area(index.row(), index.column()).topLeft()
            self.go_to(index.row())
            field.setFocus()
            if index.column() in self._fields:
                field.setTextCursor(field.cursorForPosition(within - QPoint(PADDING, ABOVE)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_columns()

    def paintEvent(self, event: QPaintEvent) -> None:
        """In one call. With a delegate, Qt would wait for the engine's thread to yield at every cell."""
        with QPainter(self.viewport()) as painter:
            line, bottom = self.rowAt(event.rect().top()), event.rect().bottom()
            columns = [(self.columnViewportPosition(each), self.columnWidth(each)) for each in Column]
            while 0 <= line < len(self._segments.rows) and (top := self.rowViewportPosition(line)) <= bottom:
                height = self.rowHeight(line)
                self._paint_row(painter, line, [QRect(left, top, width, height) for left, width in columns])
                line += 1
            if self.line < 0:
                painter.setPen(QColor(self._cells.theme.muted))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, _("No row matches."))

    def _paint_row(self, painter: QPainter, line: int, areas: list[QRect]) -> None:
        cells, theme, row = self._cells, self._cells.theme, self._segments.shown(line)
        whole = areas[0].united(areas[-1])
        painter.setClipRect(whole)
        if line == self.line:
            painter.fillRect(whole, QColor(theme.selected))
            painter.fillRect(QRect(0, whole.top(), 3, whole.height()), QColor(theme.accent))
        painter.setPen(pen(theme.line))
        painter.drawLine(whole.bottomLeft(), whole.bottomRight())
        if line and self._segments.rows[line - 1].file != row.row.file:
            painter.fillRect(QRect(0, whole.top(), whole.width(), 2), QColor(theme.muted))
        cells.number(painter, areas[Column.NUMBER], row.number)
        cells.sign(painter, areas[Column.STATE], row.row)
        for column, cell in self._texts(row):
            area = areas[column]
            if column != Column.AFTER:
                painter.setPen(pen(theme.line))
                painter.drawLine(area.topRight(), area.bottomRight())
            field = self._fields.get(column) if line == self.line else None
            if field is None:
                cells.text(painter, area, cell, muted=column == Column.BEFORE)
            elif field is (self.source if self.source.hasFocus() else self.editor):
                painter.fillRect(area.adjusted(2, 1, -2, -2), QColor(theme.paper))
                painter.setPen(QPen(QColor(theme.accent), 2))
                painter.drawRect(area.adjusted(2, 1, -2, -2))
            if cell.aside:
                height = field.height() if field else cells.text_height(cell, area.width())
                cells.aside(painter, area, cell, height)

    def _area(self, line: int, column: int) -> QRect:
        left, top = self.columnViewportPosition(column), self.rowViewportPosition(line)
        return QRect(left, top, self.columnWidth(column), self.rowHeight(line))

    def _texts(self, row: ShownRow) -> list[tuple[Column, Cell]]:
        before = [(Column.BEFORE, row.before)] if self._show_before else []
        return [(Column.SOURCE, row.source), *before, (Column.AFTER, row.after)]

    def _step(self, rows: int) -> None:
        if 0 <= self.line + rows < self._segments.rowCount() or abs(rows) > 1:
            self.go_to(self.line + rows)

    def _note_typing(self) -> None:
        if not self._unsaved.isActive():  # Counted from the first key, so that steady typing is saved too.
            self._unsaved.start()
        self._reveal()

    def _save(self) -> None:
        self._unsaved.stop()
        self.typed.emit(self._id, self.editor.text(), self.editor.typed_to)

    def _forget_line(self) -> None:
        self._scrolled_to = max(self.rowAt(0), 0)
        self.line = -1

    def _find_line(self) -> None:
        """After rows have come or gone, stay on the same one if it is still there."""
        line = self._segments.line_of(self._id)
        self._fit_columns()
        self.updateGeometries()
        self.verticalScrollBar().setValue(max(self.verticalHeader().sectionPosition(self._scrolled_to), 0))
        self.go_to(0 if line is None else line)

    def _fit_columns(self) -> None:
        digits = max(2, len(str(self._segments.total)))
        number, state = self.fontMetrics().horizontalAdvance("0" * digits) + 2 * PADDING, 36
        room = self.viewport().width() - number - state
        source, before = (
            (round(room * 0.31), round(room * 0.30)) if self._show_before else (round(room * 0.44), 0)
        )
        for column, width in enumerate((number, source, before, room - source - before, state)):
            if width:
                self.setColumnWidth(column, width)
        self._fit_soon()

    def _rows_changed(self) -> None:
        if self.line >= 0:
            row = self._segments.shown(self.line)
            is_typing = self._unsaved.isActive() or self.editor.composing
            if row.after.marked.text != self.editor.known and not is_typing:
                self.editor.show_text(row.after.marked.text)
            self._describe()
            if row.is_marked:
                self.source.show_marks(row.source.marked)
                self.editor.show_marks(row.after.marked)
        self._fit_soon()
        self.viewport().update()

    def _fit_soon(self) -> None:
        self._refit.start()

    def _fit(self, line: int) -> None:
        heights = []
        for column, cell in self._texts(self._segments.shown(line)):
            width, field = self.columnWidth(column), self._fields.get(column) if line == self.line else None
            if field:
                field.resize(width - 2 * PADDING, field.height_at(width - 2 * PADDING))
            text = field.height() if field else self._cells.text_height(cell, width)
            heights.append(self._cells.height(cell, text))
        if max(heights) != self.rowHeight(line):
            self.setRowHeight(line, max(heights))

    @ui_priority.taken()
    def _fit_rows(self) -> None:
        first = line = max(self.rowAt(0), 0)
        lines, height = self._segments.rowCount(), self.viewport().height()
        while line < lines and self.rowViewportPosition(line) < height:
            self._fit(line)
            line += 1
        if self.line >= 0:
            for column, field in self._fields.items():
                area = self._area(self.line, column)
                field.move(area.left() + PADDING, area.top() + ABOVE)
        self._segments.mark(range(first, line))
        self.shown.emit([row.id for row in self._segments.rows[first:line]])

    def _describe(self) -> None:
        """The focus stays in one field from row to row, so that field tells a screen reader of the row."""
        row = self._segments.shown(self.line)
        self.editor.setAccessibleDescription(
            " ".join([f"{row.number}.", row.row.source, *all_about(row.row)])
        )

    def _reveal(self) -> None:
        """Scroll the current row into view, with the next one under it if there is room."""
        bar, below = self.verticalScrollBar(), min(self.line + 1, self._segments.rowCount() - 1)
        self._fit(self.line)
        self._fit(below)
        for again in range(2):  # Measuring the rows that have come into view may push this one out of it.
            top = self.rowViewportPosition(self.line)
            hidden = self.rowViewportPosition(below) + self.rowHeight(below) - self.viewport().height()
            if step := min(top, max(hidden, 0)):
                self.updateGeometries()
                bar.setValue(bar.value() + step)
            if step or not again:
                self._fit_rows()
