"""Making small widgets in one line."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QLineEdit, QWidget

Widget = TypeVar("Widget", bound=QWidget)


def named(widget: Widget, name: str = "", style: str = "") -> Widget:
    """`name` is what a screen reader says, and `style` is an #id in the theme's style sheet."""
    widget.setAccessibleName(name)
    widget.setObjectName(style)
    return widget


def plain_label(text: str = "", style: str = "") -> QLabel:
    """Left alone, a label shows a file called <b>.csv as markup."""
    return named(QLabel(text, textFormat=Qt.TextFormat.PlainText), style=style)


def add_local_key(widget: QWidget, keys: QKeySequence, run: Callable[[], object]) -> None:
    """It works only while `widget` has the focus. PySide ignores a `context` given to the constructor."""
    QShortcut(keys, widget, run).setContext(Qt.ShortcutContext.WidgetShortcut)


def text_field(name: str) -> QLineEdit:
    """One with no label beside it."""
    return named(QLineEdit(placeholderText=name), name)
