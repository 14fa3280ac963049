"""The rows that the filter lets through, as Qt's views see them. A line is a place among those rows."""

import re
from enum import IntEnum
from gettext import gettext as _
from html import escape
from itertools import count
from operator import attrgetter
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from meisho.project.project import Project
from meisho.project.rows import Change, Filter, Row
from meisho_gui.grid.marks import Placed, ShownRow, show_row
from meisho_gui.grid.small_print import all_about
from meisho_gui.job_queue import JobQueue
from meisho_gui.ui_priority import ui_priority

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROWS_KEPT = 400
_TOP = QModelIndex()


class Column(IntEnum):
    NUMBER = 0
    SOURCE = 1
    BEFORE = 2
    AFTER = 3
    STATE = 4


def _outdated(shown: ShownRow) -> ShownRow:
    """A change to any row may move a term's first use to or from this one."""
    return shown._replace(is_marked=False) if shown.has_glossed_term else shown


class SegmentModel(QAbstractTableModel):
    """The filter is applied when it is set, so a row doesn't vanish while it is being mended."""

    rows_changed = Signal()
    marked = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.total = 0
        self.only = Filter.ALL
        self.pattern: re.Pattern[str] | None = None
        self._project: Project | None = None
        self._lines: dict[int, int] = {}
        self._shown: dict[Row, ShownRow] = {}
        self._asked: list[Row] = []
        self.marker = JobQueue(self)
        self._titles = ("", _("Japanese"), _("Before: model alone"), _("Translation"), "")

    @ui_priority.taken()
    def load(
        self, project: Project | None, only: Filter = Filter.ALL, pattern: re.Pattern[str] | None = None
    ) -> None:
        self.beginResetModel()
        self._project, self.only, self.pattern = project, only, pattern
        self.rows = project.select(only, pattern) if project else []
        self.total = len(project.rows) if project else 0
        self._lines = dict(zip(map(attrgetter("id"), self.rows), count()))
        self.forget_marks()
        self.endResetModel()

    def take(self, change: Change) -> None:
        project = self._project
        if change.reshaped:
            self.load(project, self.only, self.pattern)
        elif project:
            rows = project.rows
            for id in filter(self._lines.__contains__, change.ids):
                number = project.number(id)
                # A job may just have reshaped the rows. Its own change is on the way.
                if number is not None and number < len(rows) and rows[number].id == id:
                    self.rows[self._lines[id]] = rows[number]
            self._shown.update({row: _outdated(each) for row, each in self._shown.items()})
            self.rows_changed.emit()

    def forget_marks(self) -> None:
        self._shown, self._asked = {}, []

    def line_of(self, id: int | None) -> int | None:
        return None if id is None else self._lines.get(id)

    def shown(self, line: int) -> ShownRow:
        """Without its marks at first: finding them takes too long to do while scrolling."""
        row = self.rows[line]
        if row not in self._shown:
            self._keep(self._show(row, None, self.pattern))
        return self._shown[row]

    def mark(self, lines: range) -> None:
        """Have the marks of the lines in view found, off this thread."""
        rows = [shown.row for shown in map(self.shown, lines) if not shown.is_marked]
        project, pattern, cache = self._project, self.pattern, self._shown
        if project is None or not rows or rows == self._asked:
            return

        snapshot = project.rows

        def take(found: list[ShownRow]) -> None:
            self._asked = []
            if cache is self._shown:
                for each in found:
                    self._keep(each if project.rows is snapshot else _outdated(each))
                self.marked.emit()

        def marked(row: Row) -> ShownRow:
            ui_priority.give_way()
            placed = project.placements(row)
            return self._show(row, Placed(placed, project.formatting.of(row, placed.terms)), pattern)

        self._asked = rows
        self.marker.latest("marks", lambda: list(map(marked, rows)), take)

    def _show(self, row: Row, placed: Placed | None, pattern: re.Pattern[str] | None) -> ShownRow:
        project = self._project
        return show_row(row, ((project and project.number(row.id)) or 0) + 1, placed, pattern)

    def _keep(self, shown: ShownRow) -> None:
        self._shown.pop(shown.row, None)
        self._shown[shown.row] = shown
        if len(self._shown) > _ROWS_KEPT:
            del self._shown[next(iter(self._shown))]

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        wanted = orientation == Qt.Orientation.Horizontal and role == Role.DisplayRole
        return self._titles[section] if wanted else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """For screen readers and tooltips. The table paints from `shown`."""
        row = self.rows[index.row()]
        if role == Role.AccessibleTextRole:
            number, state = str(self.shown(index.row()).number), all_about(row)[0]
            return (number, row.source, row.before, row.translation or "", state)[index.column()]
        if role == Role.AccessibleDescriptionRole:
            return " ".join([row.place, *all_about(row)])
        if role == Role.ToolTipRole and index.column() in (Column.NUMBER, Column.STATE):
            lines = all_about(row) if index.column() == Column.STATE else [row.place]
            return f"<qt>{'<br>'.join(map(escape, lines))}</qt>"
        return None
