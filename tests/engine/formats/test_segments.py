"""What a segment knows besides its text: its furigana, and whether it continues a paragraph."""

import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

from meisho.formats.document import Translation
from meisho.formats.opening import open_document
from meisho.formats.paragraph import Atom, Paragraph, Role, Run

office = SimpleNamespace(**runpy.run_path(str(Path(__file__).with_name("office_samples.py"))))


def readings(name, data):
    segments = open_document(name, data).segments
    return [(span.of(segment.text), kana) for segment in segments for span, kana in segment.furigana]


@pytest.mark.parametrize(
    "ruby",
    [
        "<ruby>仁和<rp>(</rp><rt>にんな</rt><rp>)</rp>寺<rt><b>じ</b></rt></ruby>",
        "<ruby><rb>仁和</rb><rb>寺</rb><rt>にんな</rt><rt>じ</rt></ruby>",
        "<ruby>\n 仁和\n <rt>にんな</ruby><ruby>寺<rt>じ</ruby>",
    ],
)
def test_html_ruby(ruby):
    page = f"<p>春です。ここは{ruby}です。</p>"
    assert readings("a.html", page.encode()) == [("仁和", "にんな"), ("寺", "じ")]


def test_word_ruby_and_its_older_field():
    data = office.word_file(
        "<w:p><w:r><w:t>春です。ここは</w:t></w:r><w:r><w:ruby><w:rt><w:r><w:t>にんなじ</w:t></w:r></w:rt>"
        "<w:rubyBase><w:r><w:t>仁和寺</w:t></w:r></w:rubyBase></w:ruby></w:r>"
        '<w:r><w:fldChar w:fldCharType="begin"/></w:r>'
        r"<w:r><w:instrText>EQ \* jc2 \o\ad(\s\up 9(こんどう),金堂)</w:instrText></w:r>"
        '<w:r><w:fldChar w:fldCharType="end"/></w:r></w:p>'
    )
    assert readings("a.docx", data) == [("仁和寺", "にんなじ"), ("金堂", "こんどう")]


def test_excel_phonetic_runs_count_utf16_units_and_line_ends():
    parts = office.unzipped(office.saved(office.workbook(Sheet=[["TEXT"]])))
    runs = '𠮷田\n仁和寺</t><rPh sb="4" eb="7"><t>ニンナジ</t></rPh><rPh sb="5" eb="99"><t>ジ</t></rPh>'
    parts = {name: data.replace(b"TEXT</t>", runs.encode()) for name, data in parts.items()}
    assert readings("a.xlsx", office.zipped(parts)) == [("仁和寺", "ニンナジ")]


def test_a_sentence_continues_across_space_and_marks_only():
    pieces = [
        Run("春。　夏。", ""),
        Atom("¹", ""),
        Run("秋。", ""),
        Atom("\t", "", Role.SEPARATOR),
        Run("冬。", ""),
    ]
    assert [segment.continues for segment in Paragraph(pieces).segments("")] == [False, True, True, False]


@pytest.mark.parametrize("space", ["", " ", "　"])
def test_a_merged_sentence_leaves_no_space_behind(space):
    document = open_document("a.txt", f"春です。{space}夏です。{space}秋です。{space}冬です。".encode())
    translations = [Translation(text) for text in ("One.", "", "Two.", "")]
    assert document.export(translations).decode() == f"One.{space or ' '}Two."
