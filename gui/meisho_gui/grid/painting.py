"""Wrapping, measuring and painting the table's cells."""

import math
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QFontMetricsF,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
)

from meisho.checks.formatting import Format
from meisho.core.spans import utf16_length
from meisho.japanese.script import has_japanese
from meisho.project.rows import Row, State, Trust
from meisho_gui.grid.marks import Cell, Look, Mark, Marked
from meisho_gui.theme import Colours

PADDING = 10
ABOVE = 6
"""And below a cell's text. `PADDING` is at its sides."""
_ASIDE_GAP = 2
_SIGN_RADIUS = 12
_OCTAGON = ((-4, -9), (4, -9), (9, -4), (9, 4), (4, 9), (-4, 9), (-9, 4), (-9, -4))


class CellPainter:
    """For one font and one theme. It remembers its layouts, so that scrolling wraps nothing twice."""

    def __init__(self, font: QFont, theme: Colours) -> None:
        self.theme = theme
        self._font, self._small = font, QFont(font)
        self._small.setPointSizeF(font.pointSizeF() * 0.85)
        self._layout = lru_cache(maxsize=600)(self._lay_out)
        self._signs: dict[tuple[Trust, bool, State, float], QPixmap] = {}
        self._small_metrics = QFontMetricsF(self._small)
        self._small_height = self._small_metrics.height()
        for each in (
            font,
            self._small,
        ):  # Loading the fonts now keeps that out of the first paint of the rows.
            lay_out(Marked("名所 Meisho"), each, 100, theme)

    def text_height(self, cell: Cell, width: int) -> float:
        return self._layout(cell.marked, width - 2 * PADDING)[1] if cell.marked.text else 0

    def height(self, cell: Cell, text_height: float) -> int:
        aside = self._small_height + (_ASIDE_GAP if text_height else 0) if cell.aside else 0
        return math.ceil(text_height + aside) + 2 * ABOVE + 1

    def text(self, painter: QPainter, area: QRect, cell: Cell, muted: bool) -> None:
        painter.setPen(pen(self.theme.muted if muted else self.theme.text))
        layout = self._layout(cell.marked, area.width() - 2 * PADDING)[0]
        layout.draw(painter, QPointF(area.left() + PADDING, area.top() + ABOVE))

    def aside(self, painter: QPainter, area: QRect, cell: Cell, text_height: float) -> None:
        """One line, cut short if need be."""
        metrics, room = self._small_metrics, area.width() - 2 * PADDING
        top = area.top() + ABOVE + (text_height + _ASIDE_GAP if text_height else 1)
        text = metrics.elidedText(" ".join(cell.aside.splitlines()), Qt.TextElideMode.ElideRight, room)
        painter.setPen(pen(self._colour_of(cell.trust)))
        painter.setFont(self._small)
        painter.drawText(QPointF(area.left() + PADDING, top + metrics.ascent()), text)

    def number(self, painter: QPainter, area: QRect, number: int) -> None:
        painter.setPen(pen(self.theme.muted))
        painter.setFont(self._small)
        metrics, text = self._small_metrics, str(number)
        left = area.right() - 3 - metrics.horizontalAdvance(text)
        painter.drawText(QPointF(left, area.top() + ABOVE + 1 + metrics.ascent()), text)

    def sign(self, painter: QPainter, area: QRect, row: Row) -> None:
        """Each is drawn once, since its curves take as long as the row's text."""
        key = row.trust, row.flagged, row.state, (ratio := painter.device().devicePixelRatio())
        if key not in self._signs:
            self._signs[key] = picture = QPixmap(*[math.ceil(2 * _SIGN_RADIUS * ratio)] * 2)
            picture.setDevicePixelRatio(ratio)
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as own:
                self._draw_sign(own, row)
        centre = area.center().x(), area.top() + ABOVE + 8
        painter.drawPixmap(centre[0] - _SIGN_RADIUS, centre[1] - _SIGN_RADIUS, self._signs[key])

    def _draw_sign(self, painter: QPainter, row: Row) -> None:
        """Drawn, since a font may lack the symbols."""
        theme = self.theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(_SIGN_RADIUS, _SIGN_RADIUS)
        painter.setPen(Qt.PenStyle.NoPen)
        if row.trust in (Trust.HARMFUL, Trust.FAULTY):
            painter.setBrush(QColor(theme.warning))
            is_harmful = row.trust is Trust.HARMFUL
            painter.drawPolygon(_points(*_OCTAGON) if is_harmful else _points((0, -8), (9, 8), (-9, 8)))
            painter.translate(0, -2 * is_harmful)
            painter.fillRect(QRectF(-1, -3, 2, 6), QColor(theme.paper))
            painter.fillRect(QRectF(-1, 4.5, 2, 2), QColor(theme.paper))
        elif row.flagged:
            painter.setPen(QPen(QColor(theme.doubt), 1.5))
            painter.drawEllipse(QPointF(), 7.5, 7.5)
            painter.setFont(self._small)
            mark = "?" if row.trust is Trust.DOUBTFUL else "i"
            painter.drawText(QRectF(-8, -8, 16, 16), Qt.AlignmentFlag.AlignCenter, mark)
        elif row.state is State.CONFIRMED:
            painter.setBrush(QColor(theme.good))
            painter.drawEllipse(QPointF(), 8.5, 8.5)
            painter.setPen(QPen(QColor(theme.paper), 2))
            painter.drawPolyline(_points((-4, 0), (-1.2, 3), (4, -3)))
        elif row.state is State.EDITED:
            painter.setBrush(QColor(theme.accent))
            painter.rotate(45)
            painter.drawRect(QRectF(-2.5, -9, 5, 12))
            painter.drawPolygon(_points((-2.5, 4), (2.5, 4), (0, 9)))
        elif row.state in (State.MEMORY, State.EXISTING):
            painter.setPen(QPen(QColor(theme.good), 2))
            painter.drawPolyline(_points((-5, 0), (-1.5, 4), (5, -4)))
        elif row.state is State.REPAIRED:
            painter.setPen(QPen(QColor(theme.accent), 1.8))
            for y in (-3, 3):  # The sign ≈.
                painter.drawPolyline(_points((-6, y + 1), (-2.5, y - 1.5), (2.5, y + 1.5), (6, y - 1)))
        elif row.state is State.DRAFT:
            painter.setBrush(QColor(theme.muted))
            painter.drawEllipse(QPointF(), 2.5, 2.5)
        else:
            painter.setPen(QPen(QColor(theme.muted), 1.2, Qt.PenStyle.DotLine))
            painter.drawEllipse(QPointF(), 6, 6)

    def _colour_of(self, trust: Trust) -> str:
        if trust is Trust.LIKELY_FINE:
            return self.theme.muted
        return self.theme.warning if trust <= Trust.FAULTY else self.theme.doubt

    def _lay_out(self, marked: Marked, width: int) -> tuple[QTextLayout, float]:
        return lay_out(marked.with_glosses(), self._font, width, self.theme)


@cache
def pen(colour: str) -> QPen:
    """Making one from a colour's name takes as long as drawing with it."""
    return QPen(QColor(colour))


def _points(*points: tuple[float, float]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def line_pitch(font: QFont) -> int:
    """By the size of the type, since fonts differ widely in the leading that they bring."""
    return round(QFontInfo(font).pixelSize() * 1.4)


def lay_out(marked: Marked, font: QFont, width: float, theme: Colours) -> tuple[QTextLayout, float]:
    """The text wrapped to `width`, and its height."""
    layout = QTextLayout(marked.text, font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.setFormats([_range(marked.text, mark, theme) for mark in marked.marks])
    # One pitch and one baseline, so that Japanese and English lines stand level across the columns.
    metrics = QFontMetricsF(font)
    pitch = line_pitch(font)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, line.lineNumber() * pitch + metrics.ascent() - line.ascent()))
    layout.endLayout()
    return layout, (layout.lineCount() - 1) * pitch + metrics.height()


def _range(text: str, mark: Mark, theme: Colours) -> QTextLayout.FormatRange:
    result = QTextLayout.FormatRange()
    result.start = utf16_length(text[: mark.span.start])
    result.length = utf16_length(mark.span.of(text))
    result.format = mark_format(mark, text, theme)
    return result


def mark_format(mark: Mark, text: str, theme: Colours) -> QTextCharFormat:
    return _format(mark.look, mark.number, has_japanese(mark.span.of(text)), theme)


@cache
def _format(look: Look | Format, number: int, is_japanese: bool, theme: Colours) -> QTextCharFormat:
    """Each look differs in shape too, for those who can't tell the colours apart."""
    style, lines = QTextCharFormat(), QTextCharFormat.UnderlineStyle
    # Qt fits a wave into the font's descent, and in the Japanese font that leaves none to see.
    wave = lines.DashUnderline if is_japanese else lines.WaveUnderline
    if look is Look.TERM:
        style.setBackground(QColor(theme.term(number)))
    elif look is Look.MISSING:
        style.setBackground(QColor(theme.warning_paper))
        style.setForeground(QColor(theme.warning))
        style.setUnderlineStyle(lines.SingleUnderline)
    elif look is Look.FINDING:
        style.setForeground(QColor(theme.warning))
        style.setUnderlineColor(QColor(theme.warning))
        style.setUnderlineStyle(wave)
    elif look is Look.DOUBT:
        style.setForeground(QColor(theme.doubt))
        style.setUnderlineColor(QColor(theme.doubt))
        style.setUnderlineStyle(wave)
    elif look is Format.BOLD:
        style.setFontWeight(QFont.Weight.Bold)
    elif look is Format.ITALIC:
        style.setFontItalic(True)
    elif look in (Format.LINK, Format.UNDERLINE):
        style.setFontUnderline(True)
        if look is Format.LINK:
            style.setForeground(QColor(theme.accent))
    elif look is Format.OTHER:
        style.setFontOverline(True)
    elif look is Look.GLOSS:
        style.setForeground(QColor(theme.muted))
    elif look is Look.FOUND:
        style.setBackground(QColor(theme.accent))
        style.setForeground(QColor(theme.on_accent))
    else:
        style.setUnderlineColor(QColor(theme.changed))
        style.setUnderlineStyle(lines.DotLine)
    return style
