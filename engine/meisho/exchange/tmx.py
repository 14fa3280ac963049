"""Translation memories as TMX."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from gettext import gettext as _
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from meisho.core.errors import MeishoError
from meisho.core.files import check_size, reading
from meisho.core.language_tags import language_of, wrong_languages
from meisho.core.progress import Progress, unwatched
from meisho.core.xml import SHIFT_JIS, add, xml_bytes
from meisho.exchange.rows import BilingualRow
from meisho.glossary.entries import Entry
from meisho.glossary.matching import by_sentence

MAX_MEMORY_BYTES = 2_000_000_000
_UNITS_A_REPORT = 1000
# OmegaT writes its formatting as text, such as <f0> and </f0>. In anyone else's file, <h1> is text.
_SHORTCUT_TAG = re.compile(r"</?([a-z]{1,2})\d+/?>")
# The code for a line break or a tab, in HTML, Word, OpenDocument, RTF and memoQ: <br/>, <w:br/>, \line.
_BREAK_CODE = re.compile(
    r"""(?:<|&lt;)(?:\w+:)?(?:br|cr|tab|line-break)\b|\\(?:line|par|tab|[nt])\b|val="\s+"|&#(?:10|xa);|\A\s+\Z""",
    re.I,
)
_BREAK_TYPES = ("lb", "pb", "cb", "x-lb", "x-br", "x-tab")
_BREAK = "\0"
"""Stands for a break until its neighbours are known. XML can't hold it."""
_BREAK_IN_LATIN = re.compile(r"(?<=[^\s\0\u2e80-\uffff])\0+(?=[^\s\0\u2e80-\uffff])")
_INNER_STOP = re.compile(r"[。｡！？!?．\n].", re.S)
_FIGURE = re.compile(r"\d{2,}")
_UNEVEN = 2.5
"""How far a sentence's share of the English may stray from its share of the Japanese."""


class Pair(NamedTuple):
    source: str
    target: str
    machine: bool = False
    """Whether it is marked as a machine's draft, which nobody has approved."""


class _Unit(NamedTuple):
    pair: Pair
    rank: tuple[bool, str]
    """Of two for the same Japanese, the higher wins: one that is meant for any place, then the newer."""


def read_tmx(path: Path, progress: Progress = unwatched) -> list[Pair]:
    """The Japanese and English pairs in the file's order, less their inline codes. The file is streamed."""
    return [unit.pair for unit in _translated(path, progress)]


def read_approved(path: Path, progress: Progress = unwatched) -> tuple[list[tuple[str, str]], int]:
    """The pairs to match against, and how many were left out as a machine's.

    Of several for the same Japanese, the last is the one to use. Documents are matched by the sentence, so a
    unit of several also gives each of them, below any unit that has that sentence alone.
    """
    units = _translated(path, progress)
    approved = sorted((unit for unit in units if not unit.pair.machine), key=lambda unit: unit.rank)
    whole = [(unit.pair.source, unit.pair.target) for unit in approved]
    pairs = [*(sentence for pair in whole for sentence in _sentences(*pair)), *whole]
    return [*dict.fromkeys(reversed(pairs))][::-1], len(units) - len(approved)


def read_units(path: Path, progress: Progress = unwatched) -> list[Pair]:
    """A pair for every unit, with an empty text for a language that it lacks."""
    return [unit.pair for unit in _read(path, progress)]


def _translated(path: Path, progress: Progress) -> list[_Unit]:
    units = [unit for unit in _read(path, progress) if unit.pair.source and unit.pair.target]
    if not units:
        raise MeishoError(_("{file}: no unit of TMX in it has both Japanese and English.").format(file=path))
    return units


def _sentences(source: str, target: str) -> list[tuple[str, str]]:
    """Empty unless they pair beyond doubt: as many on each side, in proportion, each with its own figures."""
    parts = by_sentence(Entry(source, " ".join(target.split()))) if _INNER_STOP.search(source) else []
    for part in parts:
        proportion = (len(part.target) / len(target)) / (max(len(part.source), 1) / len(source))
        moved = (_figures(part.source) & _figures(target)) - _figures(part.target)
        if moved or not 1 / _UNEVEN < proportion < _UNEVEN:
            return []
    return [(part.source, part.target) for part in parts] if len(parts) > 1 else []


def _figures(text: str) -> set[str]:
    return set(_FIGURE.findall(unicodedata.normalize("NFKC", text).replace(",", "")))


def _read(path: Path, progress: Progress) -> list[_Unit]:
    units: list[_Unit] = []
    languages: dict[str, None] = {}
    is_omegat = False
    try:
        for element in _header_and_units(path, progress):
            if str(element.tag).endswith("header"):
                is_omegat = "omegat" in f"{element.get('creationtool')} {element.get('o-tmf')}".lower()
            else:
                units.append(_unit(element, is_omegat, languages))
    except etree.XMLSyntaxError as error:
        message = _("{file}: not TMX, or damaged: its XML can't be read at line {line}.")
        raise MeishoError(message.format(file=path, line=error.lineno or 1)) from error
    if languages and not {"ja", "en"} <= languages.keys():
        raise wrong_languages(path, languages)
    return units


def _unit(unit: etree._Element, is_omegat: bool, languages: dict[str, None]) -> _Unit:
    """Its languages are added to `languages`."""
    texts: dict[str, str] = {}
    dated = [unit]
    for segment in unit.iterfind("{*}tuv/{*}seg"):
        variant = next(segment.iterancestors())
        language, text = language_of(variant), _text(segment)
        languages[language] = None
        if is_omegat:
            text = _SHORTCUT_TAG.sub(lambda tag: _BREAK * (tag[1] == "br"), text)
        if _BREAK in text:  # Japanese needs no space.
            text = _BREAK_IN_LATIN.sub(" ", text).replace(_BREAK, "")
        if text.strip() and language not in texts:
            texts[language] = text.strip()
            dated += [variant] * (language == "en")
    machine = unit.get("creationid") == "MT!" and unit.get("changeid", "MT!") == "MT!"
    date = max(each.get(key, "") for each in dated for key in ("changedate", "creationdate"))
    # OmegaT keeps a translation that was made for one place with that place's file and its id or neighbours.
    context = {each.get("type") for each in unit.iterchildren("{*}prop")}
    is_alternative = "file" in context and (is_omegat or not context.isdisjoint(("prev", "next", "id")))
    rank = not is_alternative, date.replace("-", "").replace(":", "")
    return _Unit(Pair(texts.get("ja", ""), texts.get("en", ""), machine), rank)


def _header_and_units(path: Path, progress: Progress) -> Iterator[etree._Element]:
    with reading(path), path.open("rb") as file:
        size = path.stat().st_size
        check_size(path, size, MAX_MEMORY_BYTES)
        encoding = "cp932" if SHIFT_JIS.match(file.peek()) else None
        tags = "{*}header", "{*}tu"
        events = etree.iterparse(
            file, tag=tags, resolve_entities=False, load_dtd=False, no_network=True, encoding=encoding
        )
        for count, (_event, element) in enumerate(events):
            if count % _UNITS_A_REPORT == 0:
                progress(file.tell(), size)
            yield element
            element.clear()
            while element.getprevious() is not None and (body := element.getparent()) is not None:
                del body[0]


def _text(element: etree._Element) -> str:
    """Of the inline elements, only <hi> holds the sentence's own words. The others hold codes."""
    parts = [element.text or ""]
    for child in element:
        if not isinstance(child.tag, str):  # A comment.
            pass
        elif etree.QName(child).localname in ("hi", "g", "mrk"):
            parts.append(_text(child))
        elif child.get("type", child.get("ctype")) in _BREAK_TYPES or _BREAK_CODE.search(child.text or ""):
            parts.append(_BREAK)
        parts.append(child.tail or "")
    return "".join(parts)


def tmx_bytes(rows: Sequence[BilingualRow], name: str) -> bytes:
    """Each translated pair once. Any that nobody approved is marked as a machine's."""
    root = etree.Element("tmx", version="1.4")
    header = add(root, "header", creationtool="Meisho", creationtoolversion=version("meisho"))
    header.attrib.update({"segtype": "sentence", "o-tmf": "Meisho", "datatype": "plaintext"})
    header.attrib.update({"adminlang": "en", "srclang": "ja"})
    body = add(root, "body")
    # Of identical pairs, an approved one is kept.
    pairs = {(row.source, row.after): row for row in sorted(rows, key=lambda row: row.is_approved)}
    for row in filter(None, (pairs.pop((row.source, row.after), None) for row in rows)):
        if row.after.strip():
            unit = add(body, "tu")
            if not row.is_approved:
                unit.set("creationid", "MT!")
            for flag in row.flags:
                add(unit, "note", flag)
            add(add(unit, "tuv", lang="ja"), "seg", row.source)
            add(add(unit, "tuv", lang="en"), "seg", row.after)
    return xml_bytes(root)
