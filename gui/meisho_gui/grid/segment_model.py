"""The rows that the filter lets through, as Qt's views see them. A line is a place among those rows."""

import re
from enum import IntEnum
from functools import lru_cache
from gettext import gettext as _
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from meisho.project.project import Project
from meisho.project.rows import Change, Filter, Row
from meisho_gui.grid.rows import ShownRow, show_row, warnings

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_TOP = QModelIndex()


class Column(IntEnum):
    NUMBER = 0
    SOURCE = 1
    BEFORE = 2
    AFTER = 3
    STATE = 4


class SegmentModel(QAbstractTableModel):
    """The filter is applied when it is set, so a row doesn't vanish while it is being mended."""

    rows_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.total = 0
        self.only = Filter.ALL
        self.pattern: re.Pattern[str] | None = None
        self._project: Project | None = None
        self._lines: dict[int, int] = {}
        self._shown = lru_cache(maxsize=256)(self._show)
        self._titles = ("", _("Japanese"), _("Before: model alone"), _("After: with glossary"), "")

    def load(
        self, project: Project | None, only: Filter = Filter.ALL, pattern: re.Pattern[str] | None = None
    ) -> None:
        self.beginResetModel()
        self._project, self.only, self.pattern = project, only, pattern
        self.rows = project.select(only, pattern) if project else []
        self.total = len(project.rows) if project else 0
        self._lines = {row.id: line for line, row in enumerate(self.rows)}
        self._shown.cache_clear()
        self.endResetModel()

    def take(self, change: Change) -> None:
        project = self._project
        if change.reshaped:
            self.load(project, self.only, self.pattern)
        elif project:
            rows = project.rows
            for id in self._lines.keys() & change.ids:
                number = project.number(id)
                # A job may just have reshaped the rows. Its own change is on the way.
                if number is not None and number < len(rows) and rows[number].id == id:
                    self.rows[self._lines[id]] = rows[number]
            self.rows_changed.emit()

    def forget_marks(self) -> None:
        self._shown.cache_clear()

    def line_of(self, id: int | None) -> int | None:
        return None if id is None else self._lines.get(id)

    def shown(self, line: int) -> ShownRow:
        return self._shown(self.rows[line])

    def _show(self, row: Row) -> ShownRow:
        assert self._project is not None
        number = (self._project.number(row.id) or 0) + 1
        return show_row(row, number, self._project.placements(row), self.pattern)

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
            number = str(self.shown(index.row()).number)
            return (number, row.source, row.before, row.translation or "", row.state.label)[index.column()]
        if role == Role.AccessibleDescriptionRole:
            return " ".join([row.place, *warnings(row)])
        return row.state.label if role == Role.ToolTipRole and index.column() == Column.STATE else None
