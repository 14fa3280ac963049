"""What a table's cells mean by their place among the others, in any format that has tables."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from meisho.japanese.readings import sounds_like
from meisho.japanese.script import ANY_KANJI, HIRAGANA, KANJI, KATAKANA
from meisho.japanese.tokens import tokenise

Position = tuple[int, int]
"""A row and a column."""
Grid = Mapping[Position, str]
"""The cells that hold text."""

WEEKDAYS = "月火水木金土日"
_DAYS = {*WEEKDAYS, "祝"}
_WEEKDAY_HEADING = re.compile(r"曜日?\Z|定休日|休[館業園]日")
_KANA = re.compile(rf"(?=.*[{HIRAGANA}{KATAKANA}])[{HIRAGANA}{KATAKANA}ーｰﾞﾟ・･\s\d()（）-]+", re.S)
# 名称_カナ, 氏名（ふりがな）, 読み方 and name_kana, but not さかな or 読み物.
_READING_HEADING = re.compile(
    rf"(?:ふりがな|フリガナ|ﾌﾘｶﾞﾅ|振り?仮名|よみがな|ヨミガナ|読み?(?:方|仮名|がな)|読み|kana|yomi|furigana"
    rf"|(?<![{HIRAGANA}{KATAKANA}])(?:カナ|ｶﾅ|かな|よみ|ヨミ|カタカナ|ひらがな))(?:[{KANJI}]{{0,3}}名|名称|表記)?[)）]?\Z",
    re.I,
)
_LONGEST_HEADING = 20
_CELLS_COMPARED = 12


class Headings:
    """What heads each cell's column and row. あり means little without 駐車場."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._first_columns: dict[int, int] = {}
        wide_rows = []
        for row, column in grid:
            if (first := self._first_columns.setdefault(row, column)) != column:
                self._first_columns[row] = min(first, column)
                wide_rows.append(row)
        # A title may stand above the headings, alone in its row.
        self._top = min(wide_rows, default=0)

    def of(self, cell: Position) -> str:
        row, column = cell
        above = [(self._top, column)] if row > self._top else []
        places = [*above, (row, self._first_columns.get(row, column))]
        texts = (self._grid.get(place, "").strip() for place in places if place != cell)
        return " / ".join(text for text in texts if 0 < len(text) <= _LONGEST_HEADING)


def reading_cells(grid: Grid) -> set[Position]:
    """The cells that only say, in kana, how a name is read. A model would translate them as words."""
    # Text from a Mac may hold ジ as シ and a mark.
    grid = {position: unicodedata.normalize("NFC", text) for position, text in grid.items()}
    found: set[Position] = set()
    for column in _lines(grid, _by_column):
        kana = [position for position in column if _KANA.fullmatch(grid[position].strip())]
        headings = [position for position in column if _is_reading_heading(grid[position])]
        below = {position for position in kana if headings and position > headings[0]} - set(headings)
        # A form's labels also stand in a column, with フリガナ among them.
        if below and 2 * len(below) >= sum(position > headings[0] for position in column):
            found |= below
            continue
        if 2 * len(kana) >= len(column) and _repeat_their_neighbours(grid, kana[:_CELLS_COMPARED]):
            found.update(set(kana) - set(headings))
        # In a form, the reading is beside its label.
        beside = ((row, number + 1) for row, number in headings)
        found.update(cell for cell in beside if cell in grid and _reads(grid, cell, [(1, 0), (-1, 0)]))
    return found


def weekday_cells(grid: Grid) -> dict[Position, str]:
    """The cells whose one letter is a weekday, each spelt out: 月 is 月曜日, not a month or the moon."""
    found: dict[Position, str] = {}
    if _DAYS.isdisjoint(map(str.strip, grid.values())):
        return found
    for line in (*_lines(grid, _by_row), *_lines(grid, _by_column)):
        heading = ""
        for is_day, group in groupby(line, lambda position: grid[position].strip() in _DAYS):
            run = list(group)
            letters = "".join(grid[position].strip() for position in run)
            if not is_day:
                heading = grid[run[-1]].strip()
            elif _WEEKDAY_HEADING.search(heading) or are_weekdays(letters):
                found.update(zip(run, map(spelt_out, letters), strict=True))
    return found


def are_weekdays(letters: Sequence[str]) -> bool:
    """Not 月 and 日, which make a date, nor 木火土金水, the five elements."""
    days = "".join(dict.fromkeys(letter for letter in letters if letter != "祝"))
    if not _DAYS.issuperset(letters) or len(days) < 2 or days == "日月":
        return False
    return days in WEEKDAYS * 2 or (len(days) > 2 and not set(days).isdisjoint("月日"))


def spelt_out(letter: str) -> str:
    return "祝日" if letter == "祝" else f"{letter}曜日"


def _is_reading_heading(text: str) -> bool:
    return len(text) <= _LONGEST_HEADING and _READING_HEADING.search("".join(text.split())) is not None


def _repeat_their_neighbours(grid: Grid, cells: Sequence[Position]) -> bool:
    alike = sum(_reads(grid, cell, [(0, -1), (0, 1), (0, -2)]) for cell in cells)
    return alike >= 2 and 2 * alike > len(cells)


def _reads(grid: Grid, cell: Position, steps: Sequence[Position]) -> bool:
    """Whether `cell` sounds like a name in kanji that is one of `steps` away."""
    names = (grid.get((cell[0] + down, cell[1] + across), "") for down, across in steps)
    return _KANA.fullmatch(grid[cell].strip()) is not None and any(
        sounds_like(grid[cell], "".join(token.reading or token.surface for token in tokenise(name)))
        for name in names
        if ANY_KANJI.search(name) and len(name) <= len(grid[cell])
    )


def _by_row(position: Position) -> Position:
    return position


def _by_column(position: Position) -> Position:
    return position[1], position[0]


def _lines(grid: Grid, order: Callable[[Position], Position]) -> Iterator[list[Position]]:
    return (list(line) for _number, line in groupby(sorted(grid, key=order), lambda cell: order(cell)[0]))
