"""A list of signs: a table, a drop-down list, a highlight, and a second sheet that counts the first."""

import io

from openpyxl import Workbook
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table

_PLACES = ("仁和寺", "金閣寺", "清水寺")
_SIGNS = [
    ("仁和寺", "金堂", "木", 48000),
    (
        "仁和寺",
        CellRichText("この建物は", TextBlock(InlineFont("Calibri", b=True, sz=11), "国宝"), "です。"),
        "木",
        52000,
    ),
    ("仁和寺", "五重塔の近くで御室桜が咲きます。", "金属", 36000),
    ("金閣寺", "拝観時間は午前9時から午後5時までです。", "金属", 41000),
    ("金閣寺", "拝観料は大人500円、小中学生300円です。", "金属", 41000),
    ("清水寺", "音羽の滝", "石", 120000),
    ("清水寺", "本堂の本尊は千手観音です。", "木", 52000),
]


def build_signs() -> bytes:
    book = Workbook()
    book.properties.creator = None
    signs, totals = book.active, book.create_sheet("合計")
    signs.title = "看板"
    signs.append(("番号", "場所", "内容", "材料", "費用"))
    for number, sign in enumerate(_SIGNS, 1):
        signs.append((number, *sign))
    last = signs.max_row
    signs.add_table(Table(displayName="Signs", ref=f"A1:E{last}"))
    materials = DataValidation(type="list", formula1='"木,金属,石"', sqref=f"D2:D{last}")
    signs.add_data_validation(materials)
    rule = CellIsRule("equal", ['"石"'], fill=PatternFill(bgColor="F8EAD6"))
    signs.conditional_formatting.add(f"D2:D{last}", rule)
    signs.oddHeader.center.text = "京都の寺の看板"
    totals.append(("場所", "数", "費用"))
    for row, place in enumerate(_PLACES, 2):
        totals.append((place, f"=COUNTIF(看板!B:B,A{row})", f'=SUMIF(Signs[場所],"{place}",Signs[費用])'))
    line = Side("thin", color="BBBBBB")
    for sheet, widths in ((signs, (8, 10, 44, 8, 14)), (totals, (10, 8, 14))):
        for column, width in zip(sheet.columns, widths, strict=True):
            sheet.column_dimensions[column[0].column_letter].width = width
            for cell in column:
                cell.border, cell.alignment = Border(line, line, line, line), Alignment(vertical="center")
                sheet.row_dimensions[cell.row].height = 20
                if cell.row == 1:
                    cell.font, cell.fill = (
                        Font("Calibri", 11, b=True, color="FFFFFF"),
                        PatternFill("solid", "A8402F"),
                    )
                elif column[0].value == "費用":
                    cell.number_format = '#,##0"円"'
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()
