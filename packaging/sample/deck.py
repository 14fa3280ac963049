"""A short deck: placeholders, a vertical label, grouped shapes, a table, a chart and notes."""

import io

import pptx
from pamphlet import PRICES
from picture import draw_picture
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.enum.shapes import MSO_SHAPE
from pptx.util import Cm, Pt


def build_deck() -> bytes:
    deck = pptx.Presentation()
    cover, listed, titled = (deck.slide_layouts[index] for index in (0, 1, 5))

    slide = deck.slides.add_slide(cover)
    slide.shapes.title.text = "京都の寺社めぐり"
    slide.placeholders[1].text = "世界遺産の寺院と神社を紹介します。"
    picture = slide.shapes.add_picture(io.BytesIO(draw_picture()), Cm(4.7), Cm(0.8), width=Cm(16))
    picture._element.nvPicPr.cNvPr.set("descr", "五重塔と御室桜")

    slide = deck.slides.add_slide(listed)
    slide.shapes.title.text = "仁和寺と金閣寺の歴史"
    body = slide.placeholders[1].text_frame
    body.text = "宇多天皇が888年に完成させた寺で、真言宗御室派の総本山です。"
    paragraph = body.add_paragraph()
    for text in ("金閣寺の正式な名前は", "鹿苑寺", "です。"):
        run = paragraph.add_run()
        run.text, run.font.bold = text, text == "鹿苑寺" or None
    body.add_paragraph().text = "金堂は京都御所の紫宸殿を移築した建物で、国宝に指定されています。"
    body.add_paragraph().text = "舎利殿は1950年に焼失し、1955年に再建されました。"
    slide.notes_slide.notes_text_frame.text = "仁和寺は平安時代に建てられました。"

    slide = deck.slides.add_slide(titled)
    slide.shapes.title.text = "拝観料"
    table = slide.shapes.add_table(len(PRICES), 3, Cm(3.4), Cm(4.5), Cm(20.5), Cm(7)).table
    for row, texts in zip(table.rows, PRICES, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    label = slide.shapes.add_shape(MSO_SHAPE.RECTANGLE, Cm(1.4), Cm(4.5), Cm(1.6), Cm(7))
    label.text_frame.text = "世界遺産"
    label.text_frame._txBody.bodyPr.set("vert", "eaVert")
    route = slide.shapes.add_group_shape()
    for step, text in enumerate(("京都駅", "伏見稲荷大社", "清水寺", "八坂神社")):
        stop = route.shapes.add_shape(
            MSO_SHAPE.ROUNDED_RECTANGLE, Cm(1.4 + 5.8 * step), Cm(14.5), Cm(5), Cm(1.5)
        )
        stop.text_frame.text = text
        stop.text_frame.paragraphs[0].runs[0].font.size = Pt(18)

    slide = deck.slides.add_slide(titled)
    slide.shapes.title.text = "大人の拝観料"
    data = CategoryChartData(number_format='#,##0"円"')
    data.categories = [row[0] for row in PRICES[1:]]
    data.add_series("拝観料", [int(row[2].removesuffix("円")) for row in PRICES[1:]])
    slide.shapes.add_chart(XL_CHART_TYPE.COLUMN_CLUSTERED, Cm(2), Cm(4.5), Cm(21), Cm(13), data)

    buffer = io.BytesIO()
    deck.save(buffer)
    return buffer.getvalue()
