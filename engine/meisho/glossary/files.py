"""Reading glossary files as people save them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from gettext import gettext as _
from pathlib import Path

from meisho.core.collector import collection_paused
from meisho.core.errors import MeishoError
from meisho.core.files import decode_text, read_bytes
from meisho.glossary.cells import SAMPLE_ROWS, is_stopgap
from meisho.glossary.columns import cell_at
from meisho.glossary.concepts import with_synonyms_and_statuses
from meisho.glossary.delimited import read_delimited
from meisho.glossary.doubts import Chosen, apply_chosen, doubts, title
from meisho.glossary.entries import Entry
from meisho.glossary.headings import read_heading
from meisho.glossary.rows import read_tables
from meisho.glossary.table import Problem, Table
from meisho.glossary.tagged_rows import by_language_tags
from meisho.japanese.script import has_japanese

MAX_GLOSSARY_BYTES = 50_000_000
SUFFIXES = (".csv", ".tsv", ".txt", ".tab", ".utf8", ".xlsx", ".xlsm", ".tbx", ".xml")
_XML = re.compile(rb"[\xef\xbb\xbf\xff\xfe\s]*<(?:\?xml|!DOCTYPE|!--|martif|tbx|mtf)", re.I)


@dataclass(frozen=True)
class GlossaryFile:
    path: Path
    entries: tuple[Entry, ...]
    problems: tuple[Problem, ...] = ()
    """The rows that were left out, in the file's order."""
    corrected: frozenset[str] = frozenset()
    """In a project's copy, the Japanese of each term that was added, changed or deleted there."""
    doubts: tuple[str, ...] = ()
    """Where other columns could have been read, and how to choose them on the command line."""


def read_glossary(path: Path, columns: Chosen | None = None) -> GlossaryFile:
    """The good rows of a file, and what is wrong with the others.

    A file is refused if it has no good row, or if its columns are anyone's guess and `columns` doesn't say.
    """
    with collection_paused():
        tables = open_tables(path, columns)
        glossary = replace(take_entries(path, tables), doubts=tuple(doubts(path, tables)))
        if not glossary.entries:
            raise MeishoError(f"{no_entries(glossary, tables)} {column_hint(tables)}".rstrip())
        del tables  # Or the garbage collector's next pass would walk every cell.
    return glossary


def is_glossary(path: Path) -> bool:
    """A table may be a document too. It is a glossary if most of its rows pair Japanese with English."""
    try:
        glossary = take_entries(path, open_tables(path))
    except MeishoError:
        return False
    return len(glossary.entries) > len(glossary.problems)


def open_tables(path: Path, columns: Chosen | None = None) -> list[Table]:
    """The file's tables, with the likeliest columns. They can be changed before `take_entries`."""
    data = read_bytes(path, MAX_GLOSSARY_BYTES)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        message = _("{file}: an old .xls file, or locked with a password. Save it as .xlsx with no password.")
        raise MeishoError(message.format(file=path))
    if _XML.match(data[:200].replace(b"\0", b"")):
        from meisho.glossary.tbx import read_termbase

        return [read_termbase(data, path)]
    if data.startswith(b"PK\x03\x04"):
        from meisho.glossary.workbook import read_workbook

        tables = read_workbook(data, str(path))
    else:
        tables = read_delimited(decode_text(data, str(path)))
    # Tables that the user has settled are read just as asked.
    chosen = apply_chosen(path, tables, columns) if columns else tables
    return [by_language_tags(t, path) if any(t is found for found in tables) else t for t in chosen]


def take_entries(path: Path, tables: Sequence[Table]) -> GlossaryFile:
    entries, problems = read_tables(map(with_synonyms_and_statuses, tables))
    return GlossaryFile(path, tuple(entries), tuple(problems))


def no_entries(glossary: GlossaryFile, tables: Sequence[Table]) -> MeishoError:
    """The error for a file from which no entry could be read."""
    need = _("It needs a column of Japanese and a column of English")
    unread = (
        heading.strip() for table in tables if table.body and not table.columns for heading in table.header
    )
    others = [name for name in unread if read_heading(name).meaning in ("other", "romaji", "reading")]
    scripts = _scripts(tables)
    bad_rows = [problem for problem in glossary.problems if problem.line]
    if empty := next(filter(None, map(_empty_english, tables)), ""):
        cause = _("Its English column, “{heading}”, is empty.").format(heading=empty)
    elif others:
        cause = _("{need}, but has: {found}.").format(need=need, found=", ".join(dict.fromkeys(others)))
    elif bad_rows:
        cause = str(bad_rows[0])
    elif scripts:
        cause = _("{need}. The scripts found are: {found}.").format(need=need, found=", ".join(scripts))
    else:
        cause = _("It is empty, or holds only headings.")
    return MeishoError(_("{file}: no glossary entries. {cause}").format(file=glossary.path, cause=cause))


def column_hint(tables: Sequence[Table]) -> str:
    """For the command line, where a table has columns that were not taken for Japanese and English."""
    is_wide = any(len(cells) > 1 for table in tables for _line, cells in table.body[:SAMPLE_ROWS])
    if is_wide and not any(table.columns for table in tables):
        return _("To name the columns yourself, give --columns JAPANESE,ENGLISH.")
    return ""


def _empty_english(table: Table) -> str:
    """The heading of a table's English column, if it has nothing under it."""
    if table.columns is None or not table.body:
        return ""
    target, forbidden = table.columns.target, table.columns.forbidden
    if forbidden is not None and any(cell_at(cells, forbidden) for _line, cells in table.body):
        return ""
    cells = (cell_at(cells, target).strip() for _line, cells in table.body)
    return title(table, target) if all(not cell or is_stopgap(cell) for cell in cells) else ""


def _scripts(tables: Sequence[Table]) -> list[str]:
    """A table has no language tags, so its scripts are all that can be named."""
    text = "".join(cell for table in tables for _line, cells in table.body[:SAMPLE_ROWS] for cell in cells)
    letters = filter(str.isalpha, set(unicodedata.normalize("NFKC", text)) - {"ー"})
    return sorted(
        {_("Japanese") if has_japanese(c) else unicodedata.name(c, "?").split()[0].title() for c in letters}
    )
