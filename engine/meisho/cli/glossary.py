"""Show how a glossary file is read, or convert it."""

import argparse
import sys
from collections.abc import Sequence
from gettext import gettext as _
from gettext import ngettext
from pathlib import Path

from meisho.errors import MeishoError
from meisho.glossary.entries import Entry


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    show = actions.add_parser("show", help="the entries as read: Japanese, tab, English")
    show.add_argument("files", nargs="+", type=Path, metavar="FILE", help="of several, the first wins")
    convert = actions.add_parser("convert", help="write the entries as CSV, XLSX or TBX")
    convert.add_argument("files", nargs="+", type=Path, metavar="IN", help="of several, the first wins")
    convert.add_argument("output", type=Path, metavar="OUT", help="ends in .csv, .xlsx or .tbx")


def run(arguments: argparse.Namespace) -> int:
    from meisho.glossary.advice import advise

    entries = read_entries(arguments.files)
    if arguments.action == "convert":
        _convert(entries, arguments.files, arguments.output)
    else:
        sys.stdout.writelines(f"{entry.source}\t{entry.target}\n" for entry in entries)
    count = ngettext("{count:,} entry.", "{count:,} entries.", len(entries)).format(count=len(entries))
    print(count, *advise(entries), sep="\n", file=sys.stderr)
    return 0


def read_entries(paths: Sequence[Path]) -> list[Entry]:
    """The entries of the files, stacked in order. Bad rows and conflicts are named on standard error."""
    from meisho.glossary.files import load_glossaries
    from meisho.glossary.stack import stack_glossaries

    files = load_glossaries(paths)
    for file in files:
        for problem in file.problems:
            print(f"{file.path}: {problem}", file=sys.stderr)
    stack = stack_glossaries(files)
    for conflict in stack.conflicts:
        print(_("Conflict: {conflict}").format(conflict=conflict), file=sys.stderr)
    return list(stack.entries)


def _convert(entries: Sequence[Entry], inputs: Sequence[Path], output: Path) -> None:
    from meisho.glossary.saving import write_glossary

    if output.exists() and any(map(output.samefile, inputs)):
        message = _("{file}: this is an input, so it won't be overwritten. Name another file.")
        raise MeishoError(message.format(file=output))
    write_glossary(output, entries)
