"""Excel workbooks."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from gettext import gettext as _
from html import escape, unescape
from urllib.parse import unquote

from meisho.core.errors import MeishoError
from meisho.core.spans import utf16_length
from meisho.formats.office.bilingual_worksheets import Worksheet, unshare_strings
from meisho.formats.office.cell_layout import CellLayout
from meisho.formats.office.cell_text import (
    LONGEST_LABEL,
    escaped,
    read_string,
    translate_header,
    unescaped,
    write_string,
)
from meisho.formats.office.drawing import translate_descriptions, translate_shapes
from meisho.formats.office.elements import (
    Element,
    add_child,
    add_text,
    change_attributes,
    child,
    children,
    descendants,
    number,
    remove,
)
from meisho.formats.office.formula_dependencies import FormulaDependencies, is_list, list_items, rule_formulas
from meisho.formats.office.formulas import quoted, rewritten, tokens_of
from meisho.formats.office.graphics import translate_graphics
from meisho.formats.office.number_formats import translate_number_formats
from meisho.formats.office.package import Package
from meisho.formats.office.sheet_grids import SheetGrids
from meisho.formats.office.sheets import Sheet, SheetCell, read_sheets
from meisho.formats.office.walk import Twin, Walk, within
from meisho.formats.office.workbook_strings import WorkbookStrings, sheet_name
from meisho.japanese.script import has_japanese, needs_translation

_HEADERS = [f"{page}{edge}" for page in ("odd", "even", "first") for edge in ("Header", "Footer")]
_MESSAGES = {"promptTitle": 32, "prompt": LONGEST_LABEL, "errorTitle": 32, "error": 225}
_CONTROL_LABEL = re.compile(r"<v:textbox[^<>]*(?<!/)>((?:(?!<v:textbox).)*?)</v:textbox>", re.S)
_COPIES = {
    "filter": ["val"],
    "customFilter": ["val"],
    "cfRule": ["text"],
    "tableColumn": ["totalsRowLabel"],
    "hyperlink": ["display"],
}
_REFERENCES = {
    "hyperlink": ["location"],
    "cfvo": ["val"],
    "sp": ["textlink"],
    "cameraTool": ["cellRange"],
    "controlPr": ["linkedCell"],
}
_AFTER_CALCULATION = (
    *("oleSize", "customWorkbookViews", "pivotCaches", "smartTagPr", "smartTagTypes", "webPublishing"),
    *("fileRecoveryPr", "webPublishObjects", "extLst"),
)


def translate_workbook(package: Package, main: str, walk: Walk) -> None:
    _Workbook(package, main, walk, Twin(main)).translate()


def embedded_data(package: Package, walk: Walk, chart: str, place: str) -> Callable[[str], str]:
    """Translate the workbook behind a chart, or the Japanese would come back when its data is edited."""
    twin = Twin(chart)
    for part in filter(walk.first_visit, package.related(chart, "package")):
        try:
            inner = Package(package.name, package.read(part))
            workbook = _Workbook(inner, inner.main_part(".xlsx"), walk, twin, place)
        except MeishoError:
            # Such as a binary workbook. The chart still shows the copy of the data that it holds.
            continue
        changes = walk.changes
        workbook.translate_cells()
        if walk.changes > changes:
            package.replace(part, inner.saved())
        return partial(workbook.shown, place=place)
    return lambda text: walk.text(text, place, twin)


def _formulas(sheets: Iterable[Sheet]) -> Iterator[str]:
    for sheet in sheets:
        yield from (cell.formula.text or "" for cell in sheet.cells if cell.formula is not None)
        yield from (formula.text or "" for formula in rule_formulas(sheet))


class _Workbook:
    def __init__(self, package: Package, main: str, walk: Walk, twin: Twin, inside: str = "") -> None:
        """`inside` is the place of the chart that it is embedded in, which refers to its sheets by name."""
        self._package, self._main, self._walk, self._twin, self._inside = package, main, walk, twin, inside
        self._root = package.xml(main)
        styles = next(map(package.xml, package.related(main, "styles")), None)
        fonts = dict(enumerate(children(child(styles, "fonts"))))
        cell_styles = enumerate(children(child(styles, "cellXfs")))
        self._fonts = {index: fonts.get(int(number(style, "fontId"))) for index, style in cell_styles}
        self._every_sheet = read_sheets(package, main)
        worksheets = [] if inside else [Worksheet(each, walk, self._font_of) for each in self._every_sheet]
        self._bilingual = {each.sheet: each for each in worksheets if each.columns}
        self._sheets = [sheet for sheet in self._every_sheet if sheet not in self._bilingual]
        """Those that are translated whole."""
        self._dependencies = FormulaDependencies(self._root, self._every_sheet)
        self._strings = WorkbookStrings(walk, twin, self._dependencies)
        self._sheet_names: dict[str, str] = {}
        self._column_names: dict[str, str] = {}
        self._pivots = [package.xml(part) for part in package.related(main, "pivotCacheDefinition")]
        fields = (field for pivot in self._pivots for field in descendants(pivot, "cacheField"))
        self._dependencies.kept.update(unescaped(field.get("name")) for field in fields)
        self._grids = SheetGrids(self._sheets, self._dependencies.compared | self._dependencies.kept)
        self._strings.weekdays.update(self._grids.weekdays)
        self._own_english: dict[Element, str] = {}

    def translate(self) -> None:
        walk = self._walk
        if self._bilingual and (walk.sheets.leave_the_rest or not any(each.cells for each in self._sheets)):
            walk.leaves_the_rest = True
            for worksheet in self._bilingual.values():
                worksheet.fill()
        else:
            self._translate_whole_sheets()
        for part in self._package.related(self._main, "styles"):
            styles = self._package.xml(part)
            formats = {} if walk.leaves_the_rest else self._translate_formats(styles)
            layout = CellLayout(styles)
            for sheet in self._sheets if walk.changes and not walk.leaves_the_rest else ():
                layout.widen_dates(sheet, formats)
                layout.fit(sheet, self._english_in)
            for sheet, worksheet in self._bilingual.items():
                layout.fit(sheet, worksheet.text_of)

    def _translate_formats(self, styles: Element) -> dict[str, str]:
        """A format serves the whole workbook, so one that a bilingual sheet uses must stay."""
        used = {
            int(number(cell, "s"))
            for sheet in self._bilingual
            for *_at, cell in sheet.elements()
            if len(cell)
        }
        kept = {
            each.get("numFmtId", "") for n, each in enumerate(children(child(styles, "cellXfs"))) if n in used
        }
        return translate_number_formats(styles, self._walk, _("Workbook"), kept)

    def _spare_bilingual_sheets(self) -> None:
        """Their Japanese stays, and so must whatever a formula compares it with in another sheet."""
        cells = [cell for sheet in self._bilingual for cell in sheet.cells]
        holders = {cell.holder for cell in cells}
        for sheet in self._sheets:
            unshare_strings(sheet, holders)
        own, others = "\n".join(_formulas(self._bilingual)), "\n".join(_formulas(self._sheets))
        if "!" in own or "[" in own or any(sheet.name in others for sheet in self._bilingual):
            self._dependencies.kept |= self._dependencies.compared & {cell.text for cell in cells}
            self._dependencies.kept.update(re.findall(r'[^"\[\]]+(?=["\]])', own))

    def _translate_whole_sheets(self) -> None:
        if self._bilingual:
            self._spare_bilingual_sheets()
        self.translate_cells()
        for sheet in self._sheets:
            self._translate_notes(sheet)
            self._translate_drawings(sheet)
            self._list_untranslated(sheet)
        for name in descendants(self._root, "definedName"):
            self._walk.leave(name.get("name", ""), _("Name of a range"))

    def translate_cells(self) -> None:
        changes = self._walk.changes
        for sheet in self._every_sheet:
            self._bilingual[sheet].fill() if sheet in self._bilingual else self._collect(sheet)
        for name in descendants(self._root, "definedName"):
            self._collect_literals(name, _("Name of a range"))
        if not self._inside:
            self._rename_sheets()
        if self._walk.changes == changes:
            return
        self._strings.finalise()
        tables = (table for sheet in self._sheets for table in sheet.tables)
        for column in (column for table in tables for column in descendants(table, "tableColumn")):
            old = unescaped(column.get("name"))
            if (new := self._strings.english(old)) != old:
                self._column_names[old] = new
                column.set("name", escaped(new).replace("\n", "_x000a_"))
        for sheet in self._sheets:
            self._write(sheet)
        for name in descendants(self._root, "definedName"):
            name.text = self._formula(name.text or "")
        for root in (*self._pivots, *(sheet.root for sheet in self._sheets)):
            for source in descendants(root, "worksheetSource", "rangeSet", "dataRef"):
                if new := self._sheet_names.get(source.get("sheet", "").casefold(), ""):
                    source.set("sheet", escaped(new))
        if any(cell.formula is not None for sheet in self._sheets for cell in sheet.cells):
            add_child(self._root, "calcPr", _AFTER_CALCULATION).set("fullCalcOnLoad", "1")

    def shown(self, text: str, place: str) -> str:
        """The English for a chart's copy of a cell."""
        if self._strings.knows(text):
            return self._strings.english(text)
        return self._walk.text(text, place, self._twin)

    def _english_in(self, cell: SheetCell) -> str:
        return self._own_english.get(cell.element) or self._strings.english(cell.text)

    def _font_of(self, cell: Element) -> Element | None:
        return self._fonts.get(int(number(cell, "s")))

    def _place(self, sheet: Sheet, detail: str = "") -> str:
        place = self._inside or _("Sheet {name}").format(name=sheet.name)
        return within(place, detail) if detail else place

    def _collect(self, sheet: Sheet) -> None:
        place = self._place(sheet)
        for cell in sheet.cells:
            if cell.formula is not None:
                if '"' in (text := cell.formula.text or "") and needs_translation(text):
                    self._collect_literals(cell.formula, within(place, cell.address))
            elif cell.element in self._grids.readings:
                self._walk.leave(cell.text, within(within(place, cell.address), _("reading of a name")))
            elif day := self._grids.weekday_cells.get(cell.element):
                if (english := self._walk.text(day, within(place, cell.address), self._twin)) != day:
                    self._own_english[cell.element] = english
            elif not self._strings.has_string(cell.holder) and needs_translation(cell.text):
                font = self._font_of(cell.element)
                with self._walk.under(self._grids.headings[sheet.root].of((cell.row, cell.column))):
                    self._strings.add(cell.text, within(place, cell.address), cell.holder, font)
        for table in sheet.tables:
            names = [unescaped(column.get("name")) for column in descendants(table, "tableColumn")]
            self._strings.add_labels(names, self._place(sheet, _("table")))
            if not self._inside:
                self._walk.leave(table.get("displayName", ""), self._place(sheet, _("name of a table")))
        for formula in rule_formulas(sheet):
            if is_list(formula):
                self._strings.add_labels(list_items(formula), self._place(sheet, _("drop-down list")), True)
            else:
                self._collect_literals(formula, self._place(sheet, _("rule")))

    def _collect_literals(self, formula: Element, place: str) -> None:
        for token in tokens_of(formula.text or ""):
            if token.match["string"] and token.is_whole_text:
                self._strings.add_labels([token.literal[1]], place)
            elif token.match["string"] and needs_translation(token.match["string"]):
                self._walk.leave(token.literal[1], within(place, _("part of a formula")))

    def _rename_sheets(self) -> None:
        names = [sheet.name for sheet in (*self._sheets, *self._bilingual)]
        unpatched = "".join(self._unpatched_parts()) if any(map(has_japanese, names)) else ""
        # A macro may name any sheet.
        has_macros = bool(self._package.related(self._main, "vbaProject"))
        for index, sheet in enumerate(self._sheets):
            in_xml = escape(sheet.name, quote=False)
            mention = f"(?:{re.escape(sheet.name)}|{re.escape(in_xml)})(?:'|&apos;)?!"
            if has_macros or self._dependencies.builds_addresses or re.search(mention, unpatched):
                self._walk.leave(sheet.name, within(_("Sheet name"), _("kept so that formulas work")))
                continue
            english = self._walk.text(sheet.name, _("Sheet name"), self._twin)
            if english != sheet.name and (new := sheet_name(english, names)):
                names[index] = self._sheet_names[sheet.name.casefold()] = new
                sheet.entry.set("name", escaped(new))

    def _unpatched_parts(self) -> Iterator[str]:
        """Form controls, links on shapes and the like refer to sheets too, each in a way of its own."""
        kinds = ("vmlDrawing", "ctrlProp", "control", "connections")
        for sheet in self._bilingual:
            yield from _formulas([sheet])
            yield from (link.get("location", "") for link in descendants(sheet.root, "hyperlink"))
            for drawing in self._package.related(sheet.part, "drawing"):
                for part in (drawing, *self._package.related(drawing, "chart")):
                    yield "".join(str(text) for text in self._package.xml(part).itertext())
        for part in self._package.parts:
            for other in [part] if part.endswith(".rels") else self._package.related(part, *kinds):
                yield unquote(self._package.read(other).decode(errors="replace"))

    def _formula(self, text: str) -> str:
        if not needs_translation(text):
            return text
        return rewritten(text, self._strings.english, self._sheet_names, self._column_names)

    def _write(self, sheet: Sheet) -> None:
        for cell in sheet.cells:
            if cell.formula is not None and cell.formula.text:
                if any(
                    self._strings.english(text) != text for text in self._dependencies.measured(sheet, cell)
                ):
                    message = _(
                        "This formula counts letters or sorts text, so its answer changes in English."
                    )
                    self._walk.note(message, self._place(sheet, cell.address))
                cell.formula.text = self._formula(cell.formula.text)
            if english := self._own_english.get(cell.element):
                remove(*children(cell.element))
                cell.element.set("t", "inlineStr")
                add_text(add_child(cell.element, "is"), escaped(english))
            elif (
                cell.holder is None
                and needs_translation(cell.text)
                and cell.element not in self._grids.readings
            ):
                self._write_value(cell)
        for formula in rule_formulas(sheet):
            if not is_list(formula):
                formula.text = self._formula(formula.text or "")
            elif (items := list(map(self._strings.english, list_items(formula)))) != list_items(formula):
                formula.text = quoted(",".join(items))
        for root in (sheet.root, *sheet.tables):
            change_attributes(root, _REFERENCES, self._formula)
            change_attributes(root, _COPIES, self._copy)

    def _copy(self, stored: str) -> str:
        text = unescaped(stored)
        return escaped(self._strings.english(text)) if self._strings.knows(text) else stored

    def _write_value(self, cell: SheetCell) -> None:
        """A formula's last result, which a viewer shows. One that isn't known is left to be worked out."""
        if (value := child(cell.element, "v")) is not None and self._strings.knows(cell.text):
            value.text = escaped(self._strings.english(cell.text))
        else:
            remove(value)

    def _translate_notes(self, sheet: Sheet) -> None:
        """Text that no formula can read."""
        walk = self._walk
        for header in descendants(sheet.root, *_HEADERS):
            translate_header(header, walk, self._place(sheet, _("header or footer")), self._twin)
        for names, limits in ((["dataValidation"], _MESSAGES), (["hyperlink"], {"tooltip": LONGEST_LABEL})):
            for element in descendants(sheet.root, *names):
                for attribute, limit in limits.items():
                    text = unescaped(element.get(attribute))
                    english = walk.text(text, self._place(sheet, _("message")), self._twin)
                    if english != text and utf16_length(english) <= limit:
                        element.set(attribute, escaped(english).replace("\n", "_x000a_"))
        for table in sheet.tables:
            translate_descriptions(table, walk, self._place(sheet))
        for part in self._package.related(sheet.part, "threadedComment", "comments"):
            for comment in descendants(self._package.xml(part), "comment", "threadedComment"):
                place = within(self._place(sheet, comment.get("ref", "")), _("comment"))
                if (body := child(comment, "text")) is None:
                    continue
                if not len(body):
                    japanese = body.text or ""
                    if (english := walk.text(japanese, place, self._twin)) != japanese:
                        body.text = english
                        # A mention is kept as a place in the text.
                        remove(child(comment, "mentions"))
                elif pieces := walk.paragraph(read_string(body), place, self._twin):
                    write_string(body, pieces)

    def _list_untranslated(self, sheet: Sheet) -> None:
        for part in self._package.related(sheet.part, "vmlDrawing"):
            # Old Excel writes a bare <br> here, so this isn't always XML.
            for label in _CONTROL_LABEL.findall(self._package.read(part).decode(errors="replace")):
                text = " ".join(unescape(re.sub("<[^<>]*>", "", label)).split())
                self._walk.leave(text, self._place(sheet, _("form control")))
        if self._walk.changes and self._package.related(sheet.part, "pivotTable"):
            self._walk.note(_("Refresh its pivot tables, or they keep the Japanese."), self._place(sheet))

    def _translate_drawings(self, sheet: Sheet) -> None:
        place = self._place(sheet)
        for part in filter(self._walk.first_visit, self._package.related(sheet.part, "drawing")):
            root = self._package.xml(part)
            translate_shapes(root, self._walk, within(place, _("shape")))
            translate_descriptions(root, self._walk, place)
            change_attributes(root, _REFERENCES, self._formula)
            translate_graphics(self._package, part, self._walk, place, self._chart_data)

    def _chart_data(self, chart: str, place: str) -> Callable[[str], str]:
        root = self._package.xml(chart)
        for formula in descendants(root, "f"):
            formula.text = formula.text and self._formula(formula.text)
        for source in root.iterfind(".//{*}pivotSource//{*}name"):
            # [Book.xlsx]Sheet!PivotTable
            book, bracket, rest = (source.text or "").rpartition("]")
            sheet, mark, pivot = rest.rpartition("!")
            source.text = book + bracket + self._sheet_names.get(sheet.casefold(), sheet) + mark + pivot
        return lambda text: self.shown(text, place)
