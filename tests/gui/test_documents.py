"""Documents and folders in, and each kind of export out."""

import threading

import docx
import pytest
from openpyxl import load_workbook
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from meisho.drafting.draft import Draft
from meisho.exchange.tmx import Pair, read_tmx
from meisho_gui import dialogs, documents
from meisho_gui.dialogs import Button
from meisho_gui.marks import mark_row
from meisho_gui.rows import Row


@pytest.fixture
def job(folder):
    """A client's folder."""
    (folder / "字幕").mkdir()
    (folder / "字幕" / "a.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\n故障です。\n", "utf-8")
    (folder / "a.html").write_text('<meta charset="utf-8"><h1>見出し</h1>', "utf-8")
    (folder / "a.en.html").write_text("前の納品", "utf-8")
    (folder / "old.doc").write_bytes(b"\xd0\xcf\x11\xe0")
    return folder


def test_a_word_file_comes_back_with_an_edited_name_in_bold(as_guessed, window, folder, answer, settle):
    source = docx.Document()
    paragraph = source.add_paragraph("春は")
    paragraph.add_run("仁和寺").bold = True
    paragraph.add_run("の桜が美しいです。")
    source.save(folder / "案内.docx")
    (folder / "用語.csv").write_text("仁和寺,Ninnaji Temple\n", "utf-8")
    window.import_glossary(folder / "用語.csv")
    window.open_text(folder / "案内.docx")
    settle()
    assert window.session.segments.rows[0].place
    window.session.segments.set_edit(0, "In spring the cherries of Ninnaji Temple are lovely.")
    asked = answer("choose_export", folder / "案内.en.docx")
    window.commands.export.trigger()
    settle()
    assert asked[0][1] == folder / "案内.en.docx"
    [paragraph] = docx.Document(folder / "案内.en.docx").paragraphs
    assert paragraph.text == "In spring the cherries of Ninnaji Temple are lovely."
    assert [run.text for run in paragraph.runs if run.bold] == ["Ninnaji Temple"]


def test_a_folder_comes_back_file_by_file(scripted, window, job, answer, settle):
    answer("choose_folder", job)
    window.commands.open_folder.trigger()
    settle()
    assert [row.place.split(" · ")[0] for row in window.session.segments.rows] == ["a.html", "字幕/a.srt"]
    assert "old.doc" in window.notice.label.text()

    answer("choose_export_folder", job)
    window.commands.export.trigger()
    settle()
    assert (job / "a.en.html").read_text("utf-8") == "前の納品"
    assert "<h1>A draft.</h1>" in (job / "a.en.2.html").read_text("utf-8")
    assert "故障です。" in (job / "字幕" / "a.en.srt").read_text("utf-8")
    assert window.leftover_panel.isVisible()
    assert "故障です。\n字幕/a.srt · " in window.leftover_panel.toPlainText()


def test_edits_count_as_unexported_while_one_file_fails(scripted, window, job, tmp_path, answer, settle):
    window.open_text(job)
    settle()
    window.session.segments.set_edit(1, "Mine.")
    (tmp_path / "字幕").write_text("A file is in the way of the folder.")
    answer("ask_about_edits", Button.Save)
    answer("choose_export_folder", tmp_path)
    window.close()
    settle()
    assert (tmp_path / "a.en.html").exists()
    assert window.isVisible() and window.isWindowModified()
    assert "can't be written" in window.notice.label.text()


def test_opening_can_be_cancelled(scripted, window, job, settle, monkeypatch):
    cancelled, real = threading.Event(), documents.documents_in
    monkeypatch.setattr(documents, "documents_in", lambda path: cancelled.wait(10) and real(path))
    window.open_text(job)
    assert window.status.cancel.isVisible()
    window.status.cancel.click()
    cancelled.set()
    settle()
    assert window.session.text is None
    assert not window.status.cancel.isVisible()


@pytest.mark.parametrize(
    ("command", "name", "cause"),
    [("export", "a.docx", "must end in .html"), ("export_review", "a.html", "in use")],
)
def test_a_harmful_name_is_refused(scripted, window, job, answer, settle, command, name, cause):
    window.open_text(job / "a.html")
    settle()
    before = {path: path.read_bytes() for path in job.glob("*.*")}
    answer("choose_export", job / name)
    getattr(window.commands, command).trigger()
    settle()
    assert cause in window.notice.label.text()
    assert {path: path.read_bytes() for path in job.glob("*.*")} == before


def test_bilingual_exports_hold_the_edits(scripted, window, folder, answer, settle):
    window.paste_text("一つ目。\n二つ目。")
    settle()
    window.session.segments.set_edit(1, "Mine.")
    commands = window.commands
    for command, name in zip(
        (commands.export_review, commands.export_xliff, commands.export_tmx),
        ("a.xlsx", "a.xlf", "a.tmx"),
        strict=True,
    ):
        answer("choose_export", folder / name)
        command.trigger()
        settle()
    row = [cell.value for cell in load_workbook(folder / "a.xlsx").active[3]]
    assert row == [2, "Line 2", "二つ目。", "Before.", "Mine.", None]
    assert '"translated">Mine.<' in (folder / "a.xlf").read_text("utf-8")
    assert read_tmx(folder / "a.tmx") == [Pair("一つ目。", "A draft.", True), Pair("二つ目。", "Mine.")]


def test_the_export_dialog_adds_the_suffix(window, folder):
    def type_a_name():
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QLineEdit, "fileNameEdit").setText("納品")
        dialog.accept()

    QTimer.singleShot(0, type_a_name)
    assert dialogs.choose_export(window, folder / "a.en.docx", {".docx": "Word"}) == folder / "納品.docx"


def test_a_sign_has_no_words_that_differ():
    row = Row("500円", Draft("500円", "", "500 yen"))
    assert row.is_sign
    assert mark_row(row)[2].marks == ()
