"""New XML files and workbooks, in which users' text stays text."""

import io
import re
from collections.abc import Iterable, Sequence

from lxml import etree

XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
FORMULA_SIGNS = "=+-@"
HEADING_COLOUR = "2B4C8C"
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EXCEL_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def printable(text: str) -> str:
    """`text` less the characters that XML can't hold. Word's line and page breaks become line feeds."""
    return _UNPRINTABLE.sub("", text).replace("\v", "\n").replace("\f", "\n")


def add(
    parent: etree._Element, name: str, text: str = "", *, lang: str = "", **attributes: str
) -> etree._Element:
    """A new last child, in its parent's namespace."""
    element = etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name))
    for key, value in attributes.items():
        element.set(key, printable(value))
    if lang:
        element.set(XML_LANG, lang)
    element.text = printable(text) or None
    return element


def xml_bytes(root: etree._Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def workbook_bytes(title: str, widths: dict[str, int], rows: Iterable[Sequence[str | int]]) -> bytes:
    """A workbook of one sheet. `widths` has each column's heading, and its width in digits."""
    from openpyxl import Workbook
    from openpyxl.cell import Cell, WriteOnlyCell
    from openpyxl.styles import Alignment, Font, NamedStyle, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook(write_only=True)
    wrapped = Alignment(wrap_text=True, vertical="top")
    book.add_named_style(NamedStyle("Entry", Font("Calibri", 11), alignment=wrapped))
    white, fill = Font("Calibri", 11, bold=True, color="FFFFFF"), PatternFill("solid", HEADING_COLOUR)
    book.add_named_style(NamedStyle("Column heading", white, fill, alignment=wrapped))
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    sheet.print_title_rows = "1:1"
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    for number, width in enumerate(widths.values(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width

    def cell(value: str | int, style: str) -> Cell:
        if isinstance(value, str):
            value = _EXCEL_ESCAPE.sub("_x005F_", printable(value))
        made = WriteOnlyCell(sheet, value)
        made.style = style
        if isinstance(value, str) and made.data_type != "s":  # Taken for a formula or an error.
            made.data_type, made.quotePrefix = "s", True
        return made

    sheet.append([cell(heading, "Column heading") for heading in widths])
    count = 1
    for row in rows:
        sheet.append([None if value == "" else cell(value, "Entry") for value in row])
        count += 1
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{count}"
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
