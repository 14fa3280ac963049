"""Turning the rows of a table into entries, and saying why a row is left out."""

from collections import Counter
from collections.abc import Sequence
from gettext import gettext as _
from typing import NamedTuple

from meisho.glossary.columns import LATIN, SAMPLE_ROWS, Columns, Row, find_header, is_pair, pick_columns
from meisho.glossary.entries import Entry
from meisho.japanese.script import has_japanese

_COMMENT = ("#", "sep=")


class Problem(NamedTuple):
    line: int
    message: str

    def __str__(self) -> str:
        return _("Line {line}: {message}").format(line=self.line, message=self.message)


def read_table(rows: Sequence[Row], comma_separated: bool = False) -> tuple[list[Entry], list[Problem]]:
    """The entries of a table with no empty rows. The first entry for a term wins."""
    rows = [row for row in rows if not row[1][0].startswith(_COMMENT) or "".join(row[1][1:]).strip()]
    top = find_header(rows)
    titles, header, body = ([], [], rows) if top is None else (rows[:top], rows[top][1], rows[top + 1 :])
    columns = pick_columns(header, body)
    if columns is None:
        return [], []
    problems = [Problem(line, _("It is above the headings.")) for line, cells in titles if is_pair(cells)]
    widths = Counter(len(cells) for _line, cells in body[:SAMPLE_ROWS] if len(cells) > 1)
    width = len(header) or max(sorted(widths), key=widths.__getitem__)
    entries: dict[str, Entry] = {}
    lines: dict[str, int] = {}
    for line, cells in body:
        entry = _entry(cells, columns)
        fault = _fault(entry)
        if not fault and comma_separated and len(cells) > width and _is_cut(cells, columns, width):
            fault = _("It has more cells than the other rows. Put text with a comma in quotation marks.")
        if fault:
            problems.append(Problem(line, fault))
        elif (first := entries.setdefault(entry.source, entry)) is entry:
            lines[entry.source] = line
        elif first.target != entry.target:
            message = _("“{term}” is already “{english}” on line {line}.")
            problems.append(
                Problem(
                    line, message.format(term=first.source, english=first.target, line=lines[first.source])
                )
            )
    return list(entries.values()), problems


def _entry(cells: list[str], columns: Columns) -> Entry:
    return Entry(
        _cell(cells, columns.source),
        _cell(cells, columns.target),
        "" if columns.reading is None else _cell(cells, columns.reading),
        "" if columns.note is None else _cell(cells, columns.note),
    )


def _cell(cells: list[str], column: int) -> str:
    """A line break in a cell must not reach a translation, which is written line for line."""
    return " ".join(cells[column].split()) if column < len(cells) else ""


def _fault(entry: Entry) -> str:
    source, target = entry.source, entry.target
    if not source:
        return _("The Japanese is missing.")
    if not target:
        return _("“{term}” has no English.").format(term=source)
    # Japanese text has names in Latin letters, such as JR and Suica.
    if not has_japanese(source) and (source == source.lower() or has_japanese(target)):
        return _("“{term}” is in the Japanese column, but is not Japanese.").format(term=source)
    if not LATIN.search(target) and (has_japanese(target) or not any(map(str.isdigit, target))):
        return _("“{text}” is in the English column, but is not English.").format(text=target)
    return ""


def _is_cut(cells: list[str], columns: Columns, width: int) -> bool:
    """Whether an unquoted comma may have cut the English short, as in: Kinkakuji, the Golden Pavilion."""
    following = _cell(cells, columns.target + 1)
    return bool("".join(cells[width:]).strip() and following) and not has_japanese(following)
