"""Show how a glossary file is read."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from meisho.glossary.entries import Entry


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    show = actions.add_parser("show", help="the entries as read: Japanese, tab, English")
    show.add_argument("file", type=Path, metavar="FILE")


def run(arguments: argparse.Namespace) -> int:
    for entry in read_entries([arguments.file]):
        print(f"{entry.source}\t{entry.target}")
    return 0


def read_entries(paths: Sequence[Path]) -> list[Entry]:
    """The entries of the files in order. Rows that didn't come in are named on standard error."""
    from meisho.glossary.files import load_glossaries

    files = load_glossaries(paths)
    for file in files:
        for problem in file.problems:
            print(f"{file.path}: {problem}", file=sys.stderr)
    return [entry for file in files for entry in file.entries]
