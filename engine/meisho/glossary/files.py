"""Reading glossary files as people save them."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass
from gettext import gettext as _
from pathlib import Path

from meisho.errors import MeishoError
from meisho.files import decode_text, read_bytes
from meisho.glossary.columns import SAMPLE_ROWS, Row, count_pairs
from meisho.glossary.entries import Entry
from meisho.glossary.table import Problem, read_table

MAX_GLOSSARY_BYTES = 50_000_000
_SEPARATORS = "\t,;"
_OFFICE_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class GlossaryFile:
    path: Path
    entries: tuple[Entry, ...]
    problems: tuple[Problem, ...] = ()
    """The rows that did not come in, in the file's order."""


def load_glossaries(paths: Iterable[Path]) -> list[GlossaryFile]:
    return [read_glossary(path) for path in paths]


def read_glossary(path: Path) -> GlossaryFile:
    """The good rows of a file, and what is wrong with the others. A file with no good row is refused."""
    data = read_bytes(path, MAX_GLOSSARY_BYTES)
    if data.startswith(_OFFICE_SIGNATURES):
        raise MeishoError(_("{file}: an Office file, not CSV. Save it as CSV.").format(file=path))
    lines = io.StringIO(decode_text(data, str(path)), newline=None).readlines()
    separator = max(_SEPARATORS, key=lambda mark: count_pairs(_split(lines[:SAMPLE_ROWS], mark)[0]))
    rows, unreadable = _split(lines, separator)
    entries, problems = read_table(rows, comma_separated=separator == ",")
    problems = sorted(problems + unreadable)
    if not entries:
        cause = str(problems[0]) if problems else _("It needs a column of Japanese and a column of English.")
        raise MeishoError(_("{file}: no glossary entries. {cause}").format(file=path, cause=cause))
    return GlossaryFile(path, tuple(entries), tuple(problems))


def _split(lines: list[str], separator: str) -> tuple[list[Row], list[Problem]]:
    """The rows that hold something. A stray quotation mark costs its own line, not the rest of the file."""
    rows: list[Row] = []
    problems: list[Problem] = []
    done = 0
    while done < len(lines):
        start = done
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if "".join(cells).strip():
                    rows.append((done + 1, cells))
                done = start + reader.line_num
        except csv.Error:
            done += 1
            problems.append(Problem(done, _("A quotation mark is unclosed or out of place.")))
    return rows, problems
