"""The rows, as Qt's views see them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from gettext import gettext as _
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt, Signal

from meisho.drafting.draft import Draft
from meisho_gui.rows import Row, State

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
    edited = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: list[Row] = []
        self.counts: Counter[State] = Counter()

    def load(self, rows: Sequence[Row]) -> None:
        self.beginResetModel()
        self.rows = list(rows)
        self.counts = Counter(row.state for row in rows)
        self.endResetModel()

    def set_drafts(self, results: Mapping[int, Draft | str]) -> None:
        """Take each row's draft, or the reason that it has none."""
        self._change(
            {
                number: replace(self.rows[number], draft=result, error="")
                if isinstance(result, Draft)
                else replace(self.rows[number], error=result)
                for number, result in results.items()
            }
        )

    def clear_drafts(self) -> None:
        drafted = ((number, row) for number, row in enumerate(self.rows) if row.draft or row.error)
        self._change({number: replace(row, draft=None, error="") for number, row in drafted})

    def set_edit(self, number: int, text: str | None) -> None:
        row = self.rows[number]
        if text == (row.draft.after if row.draft else ""):
            text = None
        if text != row.edit:
            self._change({number: replace(row, edit=text)})
            self.edited.emit()

    def _change(self, rows: Mapping[int, Row]) -> None:
        for number, row in rows.items():
            self.counts[self.rows[number].state] -= 1
            self.counts[row.state] += 1
            self.rows[number] = row
        if rows:
            self.dataChanged.emit(self.index(min(rows), 0), self.index(max(rows), Column.STATE))

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(Column)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or role != Role.DisplayRole:
            return None
        return ("", _("Japanese"), _("Before: model alone"), _("After: with glossary"), "")[section]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        row = self.rows[index.row()]
        if role in (Role.DisplayRole, Role.EditRole, Role.AccessibleTextRole):
            before = row.draft.before if row.draft else ""
            cells = (str(index.row() + 1), row.source, before, row.translation or "", row.state.label)
            return cells[index.column()]
        if role == Role.AccessibleDescriptionRole:
            return row.place
        if role == Role.ToolTipRole and index.column() == Column.STATE:
            return row.state.label
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == Column.AFTER else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        if role != Role.EditRole or index.column() != Column.AFTER:
            return False
        self.set_edit(index.row(), str(value))
        return True
