import io

import openpyxl
import pptx
import pytest
from pptx.util import Cm

from meisho.formats.opening import open_document

ENGLISH = {
    "春には仁和寺で桜が咲きます。": "Cherries flower at Ninnaji in spring.",
    "仁和寺": "Ninnaji",
    "金閣寺": "Kinkakuji",
    "清水寺": "Kiyomizu",
    "拝観料": "Admission",
}


def first_slide(data):
    return pptx.Presentation(io.BytesIO(data)).slides[0]


def test_every_text_is_shown_once_with_its_place(make):
    assert [(s.text, s.place) for s in open_document("a.pptx", make.deck()).segments] == [
        ("京都の寺", "Slide 1"),
        ("春には仁和寺で桜が咲きます。", "Slide 1"),
        ("拝観時間", "Slide 1"),
        ("拝観料", "Slide 1, chart, B1"),
        ("金閣寺", "Slide 1, chart, A2"),
        ("清水寺", "Slide 1, chart, A3"),
        ("仁和寺は平安時代に建てられました。", "Slide 1, notes"),
    ]


def test_a_link_lands_on_its_words_which_are_marked_english(make, translate):
    group = first_slide(translate("a.pptx", make.deck(), ENGLISH)).shapes[1]
    runs = group.shapes[0].text_frame.paragraphs[0].runs
    assert [run.text for run in runs] == ["Cherries flower at ", "Ninnaji", " in spring."]
    assert [run.hyperlink.address for run in runs] == [None, "https://example.com/", None]
    assert {run._r.rPr.get("lang") for run in runs} == {"en-US"}


def test_a_chart_and_the_workbook_behind_it_agree(make, translate):
    chart = first_slide(translate("a.pptx", make.deck(), ENGLISH)).shapes[3].chart
    assert (chart.series[0].name, list(chart.plots[0].categories)) == ("Admission", ["Kinkakuji", "Kiyomizu"])
    book = openpyxl.load_workbook(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob))
    assert list(book.active.values) == [(None, "Admission"), ("Kinkakuji", 500), ("Kiyomizu", 400)]


def test_smartart_is_shown_once_and_written_twice(make, translate):
    parts = make.unzipped(make.deck())
    links = ""
    for kind in ("diagramData", "diagramDrawing"):
        parts[f"ppt/{kind}.xml"] = f"<d {make.NAMESPACES}><t><a:p><a:r><a:t>順路</a:t></a:r></a:p></t></d>"
        links += f'<Relationship Id="{kind}" Type="x/{kind}" Target="../{kind}.xml"/>'
    listing = "ppt/slides/_rels/slide1.xml.rels"
    parts[listing] = parts[listing].decode().replace("</Relationships>", f"{links}</Relationships>")
    assert [s.text for s in open_document("a.pptx", make.zipped(parts)).segments].count("順路") == 1
    exported = make.unzipped(translate("a.pptx", make.zipped(parts), {"順路": "This way"}))
    assert sum(b"This way" in data for data in exported.values()) == 2


def test_the_prompts_of_layouts_and_masters_are_shown_once(make, translate):
    parts = make.unzipped(make.deck())
    prompt = b"Click to edit Master title style"
    data = make.zipped({name: xml.replace(prompt, "題名".encode()) for name, xml in parts.items()})
    assert [s.text for s in open_document("a.pptx", data).segments if s.place == "Slide master"] == ["題名"]
    assert not any(
        "題名".encode() in xml for xml in make.unzipped(translate("a.pptx", data, {"題名": "Title"})).values()
    )


@pytest.mark.parametrize(
    ("width", "height", "vertical", "direction", "shrinks"),
    [
        (20, 3, False, None, False),
        (4, 1.5, False, None, True),
        (1.5, 14, True, "vert", False),
        (9, 9, True, "horz", False),
    ],
)
def test_english_is_made_to_fit_its_box(make, translate, width, height, vertical, direction, shrinks):
    deck = pptx.Presentation()
    frame = (
        deck.slides.add_slide(deck.slide_layouts[6])
        .shapes.add_textbox(0, 0, Cm(width), Cm(height))
        .text_frame
    )
    frame.text, frame.word_wrap = "伏見稲荷", True
    if vertical:
        frame._txBody.bodyPr.set("vert", "eaVert")
    exported = translate("a.pptx", make.saved(deck), {"伏見稲荷": "Fushimi Inari Taisha Shrine"})
    properties = first_slide(exported).shapes[0].text_frame._txBody.bodyPr
    assert properties.get("vert") == direction
    assert bool(properties.xpath("a:normAutofit[@fontScale < 100000]")) == shrinks
    assert len(properties) <= 1
