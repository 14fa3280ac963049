"""Translation memories as TMX."""

from collections.abc import Sequence
from importlib.metadata import version

from lxml import etree

from meisho.exchange.rows import BilingualRow
from meisho.exchange.writing import add, xml_bytes


def tmx_bytes(rows: Sequence[BilingualRow], name: str) -> bytes:
    """Each translated pair once. A draft that nobody edited is marked as a machine's."""
    root = etree.Element("tmx", version="1.4")
    header = add(root, "header", creationtool="Meisho", creationtoolversion=version("meisho"))
    header.attrib.update(
        {
            "segtype": "sentence",
            "o-tmf": "Meisho",
            "adminlang": "en",
            "srclang": "ja",
            "datatype": "plaintext",
        }
    )
    body = add(root, "body")
    # Edits come last, so that they stand for their repeats.
    pairs = {(row.source, row.after): row for row in sorted(rows, key=lambda row: row.edited)}
    for row in filter(None, (pairs.pop((row.source, row.after), None) for row in rows)):
        if row.after.strip():
            unit = add(body, "tu")
            if not row.edited:
                unit.set("creationid", "MT!")
            for flag in row.flags:
                add(unit, "note", flag)
            add(add(unit, "tuv", lang="ja"), "seg", row.source)
            add(add(unit, "tuv", lang="en"), "seg", row.after)
    return xml_bytes(root)
