"""Bring the Japanese catalogue up to date with the source, and compile it.

Run it after adding or changing a message. It lists the messages that still need Japanese: write that into
meisho.po, and run it again.
"""

import ast
import sys
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "resources/meisho_resources/locale/ja/LC_MESSAGES/meisho.po"
HEADER = "# Meisho's interface in Japanese. packaging/catalogue.py updates and compiles this file."


def messages() -> list[str | tuple[str, str]]:
    """Every message in the source. One with a plural is a pair. Babel would miss those in f-strings."""
    found: list[str | tuple[str, str]] = []
    for path in sorted([*ROOT.glob("engine/**/*.py"), *ROOT.glob("gui/**/*.py")]):
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("_"), [ast.Constant(str(text))]):
                    found.append(text)
                case ast.Call(ast.Name("ngettext"), [ast.Constant(str(one)), ast.Constant(str(many)), _]):
                    found.append((one, many))
    return list(dict.fromkeys(found))


def fields(text: str) -> set[tuple[str, str | None]]:
    return {(name, spec) for _text, name, spec, _conversion in Formatter().parse(text) if name is not None}


def fault(message: str | tuple[str, str], japanese: str) -> str:
    """What is wrong with a translation, if anything. Japanese has one form, which follows the plural."""
    if not japanese:
        return "no translation"
    english = message if isinstance(message, str) else message[1]
    return "" if fields(english) == fields(japanese) else "its fields differ"


def translations() -> dict[str, str]:
    """What the .po file holds, by each message's singular."""
    with SOURCE.open("rb") as file:
        return {_first(each.id): _first(each.string or "") for each in read_po(file) if each.id}


def update(known: dict[str, str]) -> list[str]:
    """Write both files, and return the faults."""
    with SOURCE.open("rb") as file:
        catalogue: Catalog = read_po(file)
    for old in [each.id for each in catalogue if each.id]:
        catalogue.delete(_first(old))
    catalogue.header_comment = HEADER
    faults = []
    for message in messages():
        japanese = known.get(_first(message), "")
        catalogue.add(message, japanese if isinstance(message, str) else (japanese,))
        if cause := fault(message, japanese):
            faults.append(f"{cause}: {message!r}")
    with SOURCE.open("wb") as file:
        write_po(file, catalogue, width=0, no_location=True)
    with SOURCE.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    return faults


def _first(forms: str | tuple[str, ...] | list[str]) -> str:
    return forms if isinstance(forms, str) else forms[0]


if __name__ == "__main__":
    sys.exit("\n".join(update(translations())) or None)
