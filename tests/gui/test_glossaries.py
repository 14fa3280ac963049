"""The import preview, the stack and its export."""

import pytest
from openpyxl import Workbook
from PySide6.QtCore import QTimer, QUrl
from PySide6.QtWidgets import QApplication

from meisho.glossary.entries import Entry
from meisho.glossary.files import read_glossary
from meisho_gui.preview import ImportDialog, read_preview


@pytest.fixture
def preview(window, folder):
    def preview(name, text=None):
        if text:
            (folder / name).write_text(text, "cp932")
        return ImportDialog(window, read_preview(folder / name), window.session.errands)

    return preview


@pytest.fixture
def choose(settle):
    def choose(dialog, role, column):
        dialog.roles[role].activated.emit(column)
        assert not dialog.confirm.isEnabled()
        settle()

    return choose


def test_the_preview_counts_explains_and_lets_columns_change(preview, choose):
    dialog = preview("a.csv", "金,kin,gold\n神社,jinja,shrine\n<b>東寺,,\n")
    assert dialog.summary.text() == "Entries: 2  ·  Left out: 1"
    assert "Line 3: “<b>東寺” has no English." in dialog.report.toPlainText()
    assert "One character" in dialog.report.toPlainText()
    choose(dialog, "note", 3)
    choose(dialog, "target", 3)
    assert dialog.preview.glossary.entries[1] == Entry("神社", "shrine", note="jinja")
    choose(dialog, "source", 0)
    assert not dialog.confirm.isEnabled()


def test_each_sheet_can_be_left_out(preview, choose, folder):
    book = Workbook()
    book.active.append(["神社", "shrine"])
    book.create_sheet("寺").append(["東寺", "Toji"])
    book.save(folder / "a.xlsx")
    dialog = preview("a.xlsx")
    dialog.sheets.setCurrentIndex(1)
    assert dialog.cells.item(0, 0).text() == "東寺"
    choose(dialog, "target", 0)
    assert dialog.preview.glossary.entries == (Entry("神社", "shrine"),)


@pytest.mark.parametrize(("button", "count"), [("accept", 1), ("reject", 0)])
def test_nothing_comes_in_until_the_preview_is_accepted(window, folder, settle, button, count):
    (folder / "a.csv").write_text("神社,shrine\n", "utf-8")
    watcher = QTimer(interval=10)
    watcher.timeout.connect(
        lambda: (dialog := QApplication.activeModalWidget()) and getattr(dialog, button)()
    )
    watcher.start()
    window.import_glossary(folder / "a.csv")
    settle()
    watcher.stop()
    assert len(window.session.glossaries) == count


def test_rank_decides_the_draft_the_conflicts_and_the_export(as_guessed, window, folder, answer, settle):
    for name, row in (("board.csv", "竜安寺,Ryoanji Temple"), ("temple.csv", "龍安寺,Ryoan-ji")):
        (folder / name).write_text(row, "utf-8")
        window.import_glossary(folder / name)
    window.paste_text("竜安寺")
    settle()
    assert "“Ryoanji Temple” from board.csv wins" in window.glossary_panel.toPlainText()

    window.glossary_panel.anchorClicked.emit(QUrl("raise:1"))
    settle()
    assert "“Ryoan-ji” from temple.csv wins" in window.glossary_panel.toPlainText()
    assert window.session.segments.rows[0].translation == "Ryoan-ji"

    answer("choose_export", folder / "all.tbx")
    window.commands.export_glossary.trigger()
    settle()
    assert read_glossary(folder / "all.tbx").entries == (Entry("龍安寺", "Ryoan-ji"),)

    window.glossary_panel.anchorClicked.emit(QUrl("remove:0"))
    settle()
    assert window.session.segments.rows[0].translation == "Ryoanji Temple"
