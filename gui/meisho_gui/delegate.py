"""Painting and editing the table's cells."""

import math
from functools import lru_cache
from gettext import gettext as _

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from meisho_gui.editor import Editor
from meisho_gui.marks import Marked, mark_row
from meisho_gui.rows import Row, State
from meisho_gui.segment_model import Column, Index, SegmentModel
from meisho_gui.text_layout import lay_out
from meisho_gui.theme import colours

PADDING = 10
TEXT_COLUMNS = (Column.SOURCE, Column.BEFORE, Column.AFTER)
_ASIDE_GAP = 4
_marked = lru_cache(maxsize=256)(mark_row)


class SegmentDelegate(QStyledItemDelegate):
    entered = Signal()

    def __init__(self, segments: SegmentModel, parent: QObject) -> None:
        super().__init__(parent)
        self._segments = segments

    def cell_height(self, row: Row, column: Column, font: QFont, width: int) -> int:
        width -= 2 * PADDING
        text, aside = _marked(row)[column - Column.SOURCE].text, _aside(row, column)
        height = lay_out(Marked(text), font, width)[1]
        if aside:
            height = (height + _ASIDE_GAP if text else 0) + lay_out(Marked(aside), _smaller(font), width)[1]
        return math.ceil(height) + 2 * PADDING + 1

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        theme, row, column = colours(), self._segments.rows[index.row()], Column(index.column())
        cell, font = option.rect, option.font
        painter.save()
        painter.setClipRect(cell)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(cell, QColor(theme.selected))
            if column == Column.NUMBER:
                painter.fillRect(QRect(cell.left(), cell.top(), 3, cell.height()), QColor(theme.accent))
        painter.setPen(QColor(theme.line))
        painter.drawLine(cell.bottomLeft(), cell.bottomRight())
        if column in (Column.SOURCE, Column.BEFORE):
            painter.drawLine(cell.topRight(), cell.bottomRight())
        inner = cell.adjusted(PADDING, PADDING, -PADDING, -PADDING)
        if column == Column.NUMBER:
            painter.setPen(QColor(theme.muted))
            painter.setFont(_smaller(font))
            painter.drawText(inner.adjusted(-PADDING, 1, 6, 0), Qt.AlignmentFlag.AlignRight, index.data())
        elif column == Column.STATE:
            _paint_state(painter, QPointF(cell.center().x(), inner.top() + 8), row)
        else:
            _paint_text(painter, inner, font, row, column)
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = Editor(parent)
        editor.setFont(option.font)
        editor.typed.connect(self._commit)
        editor.entered.connect(self.entered)
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, Editor)
        editor.offer(index.data(Qt.ItemDataRole.EditRole))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, Editor)
        if editor.touched:
            model.setData(index, editor.text())

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        editor.setGeometry(option.rect)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, Editor) and watched.composing:
            if event.type() in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride):
                return False  # Escape and Tab belong to the input method.
            if event.type() == QEvent.Type.FocusOut:
                watched.finish_composing()
        return super().eventFilter(watched, event)

    def _commit(self) -> None:
        self.commitData.emit(self.sender())


def _paint_text(painter: QPainter, area: QRect, font: QFont, row: Row, column: Column) -> None:
    theme = colours()
    marked = _marked(row)[column - Column.SOURCE]
    layout, height = lay_out(marked, font, area.width())
    painter.setPen(QColor(theme.muted if column == Column.BEFORE else theme.text))
    layout.draw(painter, QPointF(area.topLeft()))
    if aside := _aside(row, column):
        painter.setPen(QColor(theme.warning if column == Column.AFTER else theme.muted))
        layout = lay_out(Marked(aside), _smaller(font), area.width())[0]
        layout.draw(painter, QPointF(area.left(), area.top() + (height + _ASIDE_GAP if marked.text else 1)))


def _paint_state(painter: QPainter, centre: QPointF, row: Row) -> None:
    """Drawn, since a font may lack the symbols: a warning sign, a pencil, a dot or a dashed ring."""
    theme = colours()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.setPen(Qt.PenStyle.NoPen)
    if row.warnings:
        painter.setBrush(QColor(theme.warning))
        painter.drawPolygon(QPolygonF([QPointF(0, -8), QPointF(9, 8), QPointF(-9, 8)]))
        painter.fillRect(QRectF(-1, -3, 2, 6), QColor(theme.paper))
        painter.fillRect(QRectF(-1, 4.5, 2, 2), QColor(theme.paper))
    elif row.state is State.EDITED:
        painter.setBrush(QColor(theme.good))
        painter.rotate(45)
        painter.drawRect(QRectF(-2.5, -9, 5, 12))
        painter.drawPolygon(QPolygonF([QPointF(-2.5, 4), QPointF(2.5, 4), QPointF(0, 9)]))
    elif row.state is State.DRAFTED:
        painter.setBrush(QColor(theme.muted))
        painter.drawEllipse(QPointF(), 2.5, 2.5)
    else:
        painter.setPen(QPen(QColor(theme.muted), 1.2, Qt.PenStyle.DotLine))
        painter.drawEllipse(QPointF(), 6, 6)


def _aside(row: Row, column: Column) -> str:
    """The small print under a cell's text."""
    if column == Column.SOURCE:
        return row.place
    if column == Column.BEFORE:
        return _("Only terms and numbers: no model needed") if row.is_sign else ""
    return "\N{LINE SEPARATOR}".join(row.warnings)


def _smaller(font: QFont) -> QFont:
    smaller = QFont(font)
    smaller.setPointSizeF(font.pointSizeF() * 0.85)
    return smaller
