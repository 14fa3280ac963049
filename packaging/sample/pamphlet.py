"""The sample pamphlet. Its prose is that of pamphlet.txt, so that the sample glossary fits."""

import io
import re

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph
from picture import draw_picture

from meisho_resources import ROOT

PRICES = [
    ("寺院", "拝観時間", "拝観料"),
    ("仁和寺", "9時～17時", "800円"),
    ("金閣寺", "9時～17時", "500円"),
    ("龍安寺", "8時～17時", "600円"),
    ("清水寺", "6時～18時", "500円"),
]
_W = nsdecls("w")
_RED, _PAPER = "A8402F", "FBF3E6"
_READINGS = {
    "紫宸殿": "ししんでん",
    "御室桜": "おむろざくら",
    "舎利殿": "しゃりでん",
    "枯山水": "かれさんすい",
}
_BOLD = ("鹿苑寺", "八坂神社", "千本鳥居")
_COLOURED = ("国宝", "世界遺産")
_NOTE_AFTER = "300円です。"
_SPECIAL = re.compile(f"({'|'.join([*_READINGS, *_BOLD, *_COLOURED, _NOTE_AFTER])})")


def build_pamphlet() -> bytes:
    text = (ROOT / "sample" / "pamphlet.txt").read_text(encoding="utf-8")
    prose, _mark, note = text.partition("※")
    title, *chapters = prose.strip().split("\n\n")
    document = _blank(title)
    document.add_paragraph(title, "Title")
    document.add_picture(io.BytesIO(draw_picture()), width=Mm(170))
    picture = document.inline_shapes[0]._inline
    picture.attrib.update({f"dist{side}": "0" for side in "TBLR"})
    picture.docPr.set("descr", "五重塔と御室桜")
    for number, chapter in enumerate(chapters):
        heading, *lines = chapter.splitlines()
        document.add_heading(heading, 1)
        paragraph = document.add_paragraph()
        if not number:
            paragraph._p.append(parse_xml(_text_box("御室桜", "毎年4月に境内で花が咲きます。")))
        _add_prose(paragraph, "".join(lines))
    document.add_heading("拝観料", 1).paragraph_format.space_after = Pt(4)
    _add_prices(document)
    _add_footnote(document, note.strip())
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def _blank(title: str) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.language, properties.author, properties.comments = title, "ja-JP", "", ""
    for links in (document.part.package.rels, document.part.rels):
        for name, link in list(links.items()):
            if link.reltype.endswith(("/thumbnail", "/stylesWithEffects")):
                del links[name]
    section = document.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = section.top_margin = section.bottom_margin = Mm(20)
    document.styles.add_style("footnote text", WD_STYLE_TYPE.PARAGRAPH)
    for name, size, colour, before, after in (
        ("Normal", 10, "2B2B2B", 0, 2),
        ("Title", 26, _RED, 0, 8),
        ("Heading 1", 13, _RED, 9, 2),
        ("Footer", 8, "777777", 0, 0),
        ("footnote text", 8, "555555", 0, 0),
    ):
        style = document.styles[name]
        style.font.size, style.font.color.rgb = Pt(size), RGBColor.from_string(colour)
        style.paragraph_format.space_before, style.paragraph_format.space_after = Pt(before), Pt(after)
        style.paragraph_format.line_spacing = 1.05
        fonts = style.element.rPr.get_or_add_rFonts()
        fonts.attrib.clear()
        for script, font in (("ascii", "Calibri"), ("hAnsi", "Calibri"), ("eastAsia", "BIZ UDPGothic")):
            fonts.set(qn(f"w:{script}"), font)
    for border in document.styles["Title"].element.xpath(".//w:pBdr"):
        border.getparent().remove(border)
    for language in document.styles.element.xpath("w:docDefaults//w:lang"):
        language.set(qn("w:eastAsia"), "ja-JP")
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer.add_run(f"{title} | ")
    footer._p.append(parse_xml(f'<w:fldSimple {_W} w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>'))
    return document


def _add_prose(paragraph: Paragraph, text: str) -> None:
    for part in filter(None, _SPECIAL.split(text)):
        if part in _READINGS:
            paragraph._p.append(parse_xml(_ruby(part, _READINGS[part])))
            continue
        run = paragraph.add_run(part)
        run.bold = part in _BOLD or None
        if part in _COLOURED:
            run.font.color.rgb = RGBColor.from_string(_RED)
        if part == _NOTE_AFTER:
            paragraph._p.append(parse_xml(_raised('<w:footnoteReference w:id="1"/>')))


def _add_prices(document: Document) -> None:
    table = document.add_table(len(PRICES), len(PRICES[0]))
    for number, (row, texts) in enumerate(zip(table.rows, PRICES, strict=True)):
        fill = _RED if not number else _PAPER if number % 2 else "FFFFFF"
        for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            cell._tc.get_or_add_tcPr().append(parse_xml(f'<w:shd {_W} w:val="clear" w:fill="{fill}"/>'))
            paragraph = cell.paragraphs[0]
            paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER if column else None
            paragraph.paragraph_format.space_before = Pt(2)
            run = paragraph.add_run(text)
            if not number:
                run.bold, run.font.color.rgb = True, RGBColor.from_string("FFFFFF")
    document.add_paragraph()


def _add_footnote(document: Document, text: str) -> None:
    notes = f"""<w:footnotes {_W}><w:footnote w:id="1"><w:p><w:pPr><w:pStyle w:val="footnotetext"/></w:pPr>
        {_raised("<w:footnoteRef/>")}<w:r><w:t xml:space="preserve"> {text}</w:t></w:r>
        </w:p></w:footnote></w:footnotes>"""
    part = Part(
        PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode(), document.part.package
    )
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)


def _raised(mark: str) -> str:
    return f'<w:r {_W}><w:rPr><w:vertAlign w:val="superscript"/></w:rPr>{mark}</w:r>'


def _ruby(base: str, reading: str) -> str:
    return f"""<w:r {_W}><w:ruby><w:rubyPr><w:rubyAlign w:val="distributeSpace"/><w:hps w:val="10"/>
        <w:hpsRaise w:val="18"/><w:hpsBaseText w:val="20"/><w:lid w:val="ja-JP"/></w:rubyPr>
        <w:rt><w:r><w:rPr><w:sz w:val="10"/></w:rPr><w:t>{reading}</w:t></w:r></w:rt>
        <w:rubyBase><w:r><w:t>{base}</w:t></w:r></w:rubyBase></w:ruby></w:r>"""


def _text_box(heading: str, text: str) -> str:
    """Stored twice, as Word stores it."""
    content = f"""<w:txbxContent><w:p><w:r><w:rPr><w:b/><w:color w:val="{_RED}"/></w:rPr><w:t>{heading}</w:t>
        </w:r></w:p><w:p><w:r><w:t>{text}</w:t></w:r></w:p></w:txbxContent>"""
    shapes = "http://schemas.microsoft.com/office/word/2010/wordprocessingShape"
    size = 'cx="1778000" cy="558800"'
    return f"""<w:r {nsdecls("w", "wp", "a")} xmlns:wps="{shapes}" xmlns:v="urn:schemas-microsoft-com:vml"
        xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
        xmlns:w10="urn:schemas-microsoft-com:office:word"><mc:AlternateContent><mc:Choice Requires="wps">
        <w:drawing><wp:anchor distT="0" distB="0" distL="144000" distR="0" simplePos="0" relativeHeight="1"
        behindDoc="0" locked="0" layoutInCell="1" allowOverlap="1"><wp:simplePos x="0" y="0"/>
        <wp:positionH relativeFrom="margin"><wp:align>right</wp:align></wp:positionH>
        <wp:positionV relativeFrom="paragraph"><wp:posOffset>0</wp:posOffset></wp:positionV>
        <wp:extent {size}/><wp:wrapSquare wrapText="left"/><wp:docPr id="100" name="Highlight"/>
        <a:graphic><a:graphicData uri="{shapes}"><wps:wsp><wps:cNvSpPr txBox="1"/><wps:spPr>
        <a:xfrm><a:off x="0" y="0"/><a:ext {size}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>
        <a:solidFill><a:srgbClr val="{_PAPER}"/></a:solidFill></wps:spPr><wps:txbx>{content}</wps:txbx>
        <wps:bodyPr wrap="square" lIns="91440" tIns="45720" rIns="91440" bIns="45720"><a:noAutofit/>
        </wps:bodyPr></wps:wsp></a:graphicData></a:graphic></wp:anchor></w:drawing></mc:Choice>
        <mc:Fallback><w:pict><v:rect id="Highlight" fillcolor="#{_PAPER}" stroked="f"
        style="position:absolute;width:140pt;height:44pt;mso-position-horizontal:right">
        <v:textbox>{content}</v:textbox><w10:wrap type="square" side="left"/></v:rect></w:pict></mc:Fallback>
        </mc:AlternateContent></w:r>"""
