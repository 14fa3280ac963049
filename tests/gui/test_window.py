import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from meisho.drafting.draft import Draft
from meisho_gui.dialogs import Button
from meisho_gui.rows import State


@pytest.fixture
def edited(scripted, window, qtbot, settle):
    """A window whose editor is still open on an edit."""
    window.paste_text("一つ目。二つ目。")
    settle()
    window.table.start_editing()
    qtbot.keyClicks(window.table.editor(), " Mine.")
    return window


def translations(window):
    return [row.translation for row in window.session.segments.rows]


def test_translating_again_keeps_edits(edited, scripted, settle):
    scripted.batches.clear()
    edited.commands.translate.trigger()
    settle()
    assert scripted.batches
    assert translations(edited) == ["A draft. Mine.", "A draft."]


@pytest.mark.parametrize(("button", "closes"), [(Button.Cancel, False), (Button.Discard, True)])
def test_closing_asks_about_edits(edited, button, closes):
    QTimer.singleShot(0, lambda: QApplication.activeModalWidget().button(button).click())
    assert edited.close() is closes


def test_closing_can_export_first(edited, answer, folder, settle):
    answer("ask_about_edits", Button.Save)
    answer("choose_export", folder / "out.txt")
    edited.close()
    settle()
    assert (folder / "out.txt").read_text("utf-8") == "A draft. Mine. A draft."
    assert not edited.isVisible()


def test_closing_waits_to_say_that_the_export_has_open_rows(edited, answer, folder, settle):
    edited.session.segments.set_edit(1, "")
    asked = answer("ask_about_edits", Button.Save)
    answer("choose_export", folder / "out.txt")
    edited.close()
    settle()
    assert edited.notice.isVisible()
    assert edited.close() and len(asked) == 1


def test_a_failed_export_keeps_the_window_open(edited, answer, folder, settle):
    answer("ask_about_edits", Button.Save)
    answer("choose_export", folder / "gone" / "out.txt")
    edited.close()
    settle()
    assert edited.isVisible() and edited.isWindowModified()
    assert "can't be written" in edited.notice.label.text()


@pytest.mark.parametrize(
    ("button", "first"), [(Button.Cancel, "A draft. Mine."), (Button.Discard, "A draft.")]
)
def test_replacing_the_text_asks_about_edits(edited, answer, settle, button, first):
    asked = answer("ask_about_edits", button)
    edited.open_sample()
    settle()
    assert (len(asked), translations(edited)[0]) == (1, first)


@pytest.mark.parametrize(("content", "cause"), [(None, "can't be read"), (b"Hello.", "no Japanese")])
def test_a_bad_file_leaves_the_work_alone(edited, folder, settle, content, cause):
    path = folder / "bad.txt"
    if content:
        path.write_bytes(content)
    edited.open_text(path)
    settle()
    assert cause in edited.notice.label.text()
    assert translations(edited)[0] == "A draft. Mine."


def test_restoring_the_draft_asks_first(edited, answer):
    for agreed, expected in ((False, "A draft. Mine."), (True, "A draft.")):
        answer("confirm_restore", agreed)
        edited.commands.restore.trigger()
        assert translations(edited)[0] == expected


def test_the_paste_dialog_starts_with_the_clipboard(scripted, window, settle):
    def accept():
        dialog = QApplication.activeModalWidget()
        dialog.findChild(QPlainTextEdit).appendPlainText("二つ目。")
        dialog.accept()

    QApplication.clipboard().setText("一つ目。")
    QTimer.singleShot(0, accept)
    window.commands.paste.trigger()
    settle()
    assert [row.source for row in window.session.segments.rows] == ["一つ目。", "二つ目。"]


def test_the_input_is_never_overwritten(scripted, window, folder, answer, settle):
    path = folder / "案内.txt"
    path.write_text("一つ目。", "utf-8")
    window.open_text(path)
    settle()
    answer("choose_export", path)
    window.commands.export.trigger()
    settle()
    assert path.read_text("utf-8") == "一つ目。"
    assert "another name" in window.notice.label.text()


def test_an_engine_error_costs_one_row_and_the_export_says_so(scripted, window, folder, answer, settle):
    window.paste_text("一つ目。\n故障。\n三つ目。")
    settle()
    assert "out of order" in window.session.segments.rows[1].warnings[0]
    window.commands.next_open.trigger()
    assert window.table.currentIndex().row() == 1
    window.session.segments.set_edit(2, "")
    answer("choose_export", folder / "out.txt")
    window.commands.export.trigger()
    settle()
    assert (folder / "out.txt").read_text("utf-8") == "A draft.\n故障。\n"
    assert window.notice.label.text().splitlines()[1:] == [
        "Still to review: row 3.",
        "Not translated: row 2.",
        "Still Japanese: “故障。” (Line 2).",
    ]


def test_cancel_drops_late_drafts_and_translate_goes_on(scripted, window, settle):
    scripted.running.clear()
    window.paste_text("一つ目。二つ目。")
    settle(drafts=False)
    job = window.session._job_id
    window.status.cancel.click()
    window.session.worker.drafted.emit(job, {0: Draft("一つ目。", "Late.", "Late.")})
    assert window.session.segments.counts[State.UNTRANSLATED] == 2
    scripted.running.set()
    window.commands.translate.trigger()
    settle()
    assert translations(window) == ["A draft.", "A draft."]


def test_rows_in_view_are_drafted_first(scripted, window, qtbot, settle):
    scripted.running.clear()
    window.paste_text("".join(f"第{number}の文。" for number in range(500)))
    settle(drafts=False)
    qtbot.waitUntil(lambda: bool(scripted.batches))
    window.table.go_to(499)
    qtbot.wait(20)
    assert window.table.viewport().rect().contains(window.table.visualRect(window.table.currentIndex()))
    scripted.running.set()
    settle()
    order = [text for batch in scripted.batches for text in batch]
    assert order.index("第499の文。") < order.index("第10の文。")
    assert len(order) == 500


def test_the_users_glossary_replaces_the_samples(as_guessed, scripted, window, folder, settle):
    path = folder / "&amp;mine.csv"
    path.write_text("仁和寺,Ninna-ji\n<b>金閣寺\n", "utf-8")
    window.open_sample()
    window.import_glossary(path)
    settle()
    assert [glossary.path for glossary in window.session.glossaries] == [path]
    assert "&amp;mine.csv" in window.glossary_panel.toPlainText()
    assert "<b>金閣寺" in window.glossary_panel.toPlainText()
