"""A panel of HTML. Every text in one passes through `escape`."""

from collections.abc import Callable, Iterable, Sequence
from gettext import gettext as _
from html import escape
from typing import TypeVar

from PySide6.QtWidgets import QTextBrowser

from meisho_gui.theme import colours
from meisho_gui.ui_priority import ui_priority
from meisho_gui.widgets import named

MAX_SHOWN = 200
Thing = TypeVar("Thing")


class Panel(QTextBrowser):
    def __init__(self, name: str, style: str = "") -> None:
        super().__init__()
        named(self, name, style)
        self._shown: object = None
        self.setOpenLinks(False)
        self.document().setDocumentMargin(14)

    @ui_priority.taken()
    def show_parts(self, parts: Sequence[str]) -> None:
        html, theme = "".join(parts), colours()
        if (html, theme) != self._shown:  # Setting it again would scroll back to the top.
            self._shown = html, theme
            self.document().setDefaultStyleSheet(
                "p { margin: 0 0 4px 0; } .spaced { margin-bottom: 9px; }"
                f"h4 {{ margin: 12px 0 4px 0; color: {theme.muted}; }}"
                f"a {{ color: {theme.accent}; text-decoration: none; }}"
                f".muted {{ color: {theme.muted}; }} .warning {{ color: {theme.warning}; }}"
                f".doubt {{ color: {theme.doubt}; }}"
                f".good {{ color: {theme.good}; font-weight: 600; }}"
                f".gone {{ color: {theme.warning}; text-decoration: line-through; }}"
                f".new {{ color: {theme.changed}; text-decoration: underline; }}"
            )
            self.setHtml(html)


def heading(text: str) -> str:
    return f"<h4>{escape(text)}</h4>"


def line(text: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(text)}</p>'


def item(text: str, small_print: str) -> str:
    small = f'<p class="muted"><small>{escape(small_print)}</small></p>'
    return f'<p style="margin: 7px 0 1px 0">{escape(text)}</p>{small}'


def link(address: str, text: str) -> str:
    return f'<a href="{escape(address)}">{escape(text)}</a>'


def table(rows: Iterable[str], padding: int, paper: str = "", style: str = "") -> str:
    """`rows` are HTML, so the caller escapes their text. `style` is CSS."""
    look = f'cellpadding="{padding}" style="{style}"' + (f' bgcolor="{paper}"' if paper else "")
    return f'<table width="100%" cellspacing="0" {look}>{"".join(rows)}</table>'


def and_more(things: Sequence[object], shown: int) -> list[str]:
    """The line that ends a list which was cut short, or no line."""
    return [_("And {count:,} more.").format(count=len(things) - shown)] if len(things) > shown else []


def some(things: Sequence[Thing], show: Callable[[Thing], str]) -> list[str]:
    parts = list(map(show, things[:MAX_SHOWN]))
    return parts + [line(text, "muted") for text in and_more(things, MAX_SHOWN)]
