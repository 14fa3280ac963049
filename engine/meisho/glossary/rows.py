"""Turning the rows of tables into entries, and saying why a row is left out."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from gettext import gettext as _
from itertools import compress, repeat
from operator import itemgetter

from meisho.glossary.cells import LATIN, STOPGAPS, Row, is_stopgap
from meisho.glossary.columns import ROLES, Columns
from meisho.glossary.entries import Entry
from meisho.glossary.table import Problem, Table, cut_rows
from meisho.glossary.typography import asks_for_italics, gloss_asked_for, is_ticked, read_gloss
from meisho.japanese.script import HIRAGANA, JAPANESE, KANJI, KATAKANA, has_japanese

_LIST_MARKS = re.compile("[;；|,，、]")
_LETTER = f"[{KANJI}{HIRAGANA}{KATAKANA}ー]"
# 拝　観　料 is spaced out, and 宝物⏎館 is wrapped. The name 源 融 has a space of its own.
_SPACED_OUT = re.compile(rf"\s*{_LETTER}(?:(?:\s+{_LETTER}){{2,}}|(?:　\s*|\s\s+){_LETTER})\s*")
_WRAPPED = re.compile(rf"(?<={_LETTER})[\r\n]+(?={_LETTER})")


def read_tables(tables: Iterable[Table]) -> tuple[list[Entry], list[Problem]]:
    """The entries of a file's tables. The first entry for a term wins."""
    firsts: dict[str, tuple[Entry, int, str]] = {}
    problems: list[Problem] = []
    bans: list[tuple[Entry, int, str]] = []
    for table in tables:
        problems += table.problems if table.columns or not table.sheet else [left_out(table)]
        for row in _good_rows(table, problems):
            entry = row[0]
            if not entry.target:
                bans.append(row)
            elif (earlier := firsts.setdefault(entry.source, row)) is row:
                pass
            elif earlier[0].target == entry.target:
                firsts[entry.source] = merged(earlier[0], entry), *earlier[1:]
            else:
                problems.append(Problem(row[1], _already(*earlier), table.sheet))
    # Some tools give each forbidden translation a row of its own, before or after the right one.
    for ban, line, sheet in bans:
        if known := firsts.get(ban.source):
            firsts[ban.source] = merged(known[0], Entry(ban.source, "", forbidden=ban.forbidden)), *known[1:]
        else:
            firsts[ban.source] = ban, line, sheet
    sheets = {problem.sheet: None for problem in problems}
    order = {sheet: number for number, sheet in enumerate(sheets)}
    return [row[0] for row in firsts.values()], sorted(problems, key=lambda each: (order[each.sheet], each))


def left_out(table: Table) -> Problem:
    return Problem(0, _("It is hidden, or has no columns of Japanese and English."), table.sheet)


def merged(first: Entry, second: Entry) -> Entry:
    """One entry from two that agree on the English, or of which one only forbids."""
    return Entry(
        first.source,
        first.target or second.target,
        first.reading or second.reading,
        first.note or second.note,
        first.plural or second.plural,
        tuple(dict.fromkeys(first.forbidden + second.forbidden)),
        first.italic or second.italic,
        first.gloss or second.gloss,
    )


def join_list(phrases: Sequence[str]) -> str:
    """A cell of forbidden translations. In a cell with a line break, only line breaks separate them."""
    if any(map(_LIST_MARKS.search, phrases)):
        return "".join(f"{phrase}\n" for phrase in phrases)
    return "; ".join(phrases)


def split_list(cell: str) -> tuple[str, ...]:
    phrases = cell.splitlines() if "\n" in cell else _LIST_MARKS.split(cell)
    return tuple(dict.fromkeys(filter(None, (" ".join(phrase.split()) for phrase in phrases))))


def _good_rows(table: Table, problems: list[Problem]) -> Iterable[tuple[Entry, int, str]]:
    """Each good row's entry, line and sheet. The others are added to `problems`."""
    if table.columns is None:
        return ()
    entries, lines = _entries(table.body, table.columns), [*map(itemgetter(0), table.body)]
    cut, japanese, latin = cut_rows(table), JAPANESE.search, LATIN.search
    # A quick test before the full one: a glossary may have 50,000 rows.
    are_good = [japanese(e.source) and latin(e.target) and e.target not in STOPGAPS for e in entries]
    for number in [n for n, is_good in enumerate(are_good) if not is_good or (cut and lines[n] in cut)]:
        line, fault = lines[number], _fault(entries[number])
        are_good[number] = not fault and line not in cut
        if not are_good[number]:
            problems.append(Problem(line, fault, table.sheet) if fault else cut[line])
    return compress(zip(entries, lines, repeat(table.sheet)), are_good)


def _entries(body: Sequence[Row], columns: Columns) -> list[Entry]:
    """Filled in column by column: a frozen class's own constructor takes four times as long."""
    _source, *texts, forbidden, _italic, _gloss = columns.by_role
    values: list[Iterable[object]] = [_terms(_cells(body, columns.source))]
    values += (repeat("") if column is None else _tidied(_cells(body, column)) for column in texts)
    values.append(
        repeat(()) if forbidden is None else (split_list(c) if c else () for c in _cells(body, forbidden))
    )
    values += typography_in(body, columns)
    entries = list(map(object.__new__, repeat(Entry, len(body))))
    for role, column_values in zip(ROLES, values, strict=True):
        deque(map(getattr(Entry, role).__set__, entries, column_values), maxlen=0)
    return entries


def typography_in(body: Sequence[Row], columns: Columns) -> tuple[list[bool], list[str]]:
    """Each row's italics and gloss. Where one has no column, the note may ask for it."""
    notes = [""] * len(body) if columns.note is None else _cells(body, columns.note)
    italics, read_italic = (
        (notes, asks_for_italics) if columns.italic is None else (_cells(body, columns.italic), is_ticked)
    )
    glosses, read = (
        (notes, gloss_asked_for) if columns.gloss is None else (_cells(body, columns.gloss), read_gloss)
    )
    return [bool(cell) and read_italic(cell) for cell in italics], [cell and read(cell) for cell in glosses]


def _cells(body: Sequence[Row], column: int) -> list[str]:
    return [cells[column] if column < len(cells) else "" for _line, cells in body]


def _tidied(texts: Sequence[str]) -> Iterator[str]:
    """A line break in a cell must not reach a translation, which is written line for line."""
    return map(" ".join, map(str.split, texts)) if any(texts) else repeat("")


def _terms(texts: Sequence[str]) -> list[str]:
    return [text if text.isalpha() else _closed_up(text) for text in texts]


def _closed_up(term: str) -> str:
    words = term.split()
    if len(words) < 2:
        return "".join(words)
    return "".join(words) if _SPACED_OUT.fullmatch(term) else " ".join(_WRAPPED.sub("", term).split())


def _fault(entry: Entry) -> str:
    source, target = entry.source, entry.target
    if not source:
        return _("The Japanese is missing.")
    if (not target and not entry.forbidden) or is_stopgap(target, source):
        return _("“{term}” has no English.").format(term=source)
    # Japanese text has names in Latin letters, such as JR and Suica.
    if not has_japanese(source) and (source == source.lower() or has_japanese(target)):
        return _("“{term}” is in the Japanese column, but is not Japanese.").format(term=source)
    if target and not LATIN.search(target) and (has_japanese(target) or not any(map(str.isdigit, target))):
        return _("“{text}” is in the English column, but is not English.").format(text=target)
    return ""


def _already(first: Entry, line: int, sheet: str) -> str:
    if sheet:
        message = _("“{term}” is already “{english}” in row {line} of “{sheet}”.")
    else:
        message = _("“{term}” is already “{english}” on line {line}.")
    return message.format(term=first.source, english=first.target, line=line, sheet=sheet)
