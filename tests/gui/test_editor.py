import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication


@pytest.fixture
def editor(scripted, window, qtbot, settle):
    """An editor on a row whose draft has not come yet."""
    scripted.running.clear()
    window.paste_text("一つ目。二つ目。")
    settle(drafts=False)
    qtbot.keyClick(window.table, Qt.Key.Key_Return)
    return window.table.editor()


def first(window):
    return window.session.segments.rows[0]


def test_a_late_draft_never_replaces_typing(editor, scripted, window, qtbot, settle):
    qtbot.keyClicks(editor, "Mi")
    scripted.running.set()
    settle()
    qtbot.keyClicks(editor, "ne")
    assert (editor.text(), first(window).translation, first(window).draft.after) == (
        "Mine",
        "Mine",
        "A draft.",
    )


def test_an_untouched_editor_takes_the_draft_and_makes_no_edit(editor, scripted, window, qtbot, settle):
    scripted.running.set()
    settle()
    assert editor.text() == "A draft."
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    assert first(window).edit is None
    assert window.table.currentIndex().row() == 1


@pytest.mark.parametrize("key", [Qt.Key.Key_Escape, Qt.Key.Key_Tab, Qt.Key.Key_Return])
def test_every_way_out_keeps_the_edit(editor, window, qtbot, key):
    qtbot.keyClicks(editor, "Mine")
    qtbot.keyClick(editor, key)
    qtbot.waitUntil(lambda: window.table.editor() is None or window.table.currentIndex().row() == 1)
    assert first(window).edit == "Mine"


@pytest.mark.parametrize("key", [Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_F8])
def test_no_key_fires_while_composing(editor, window, qtbot, key):
    QApplication.sendEvent(editor, QInputMethodEvent("にんな", []))
    qtbot.keyClick(editor, key)
    assert window.table.editor() is editor
    assert window.table.currentIndex().row() == 0


@pytest.mark.parametrize("leave", [lambda w: w.table.go_to(1), lambda w: w.sentence_panel.setFocus()])
def test_leaving_commits_the_composition(editor, window, leave):
    QApplication.sendEvent(editor, QInputMethodEvent("にんな", []))
    leave(window)
    assert first(window).edit == "にんな"


def test_pasted_text_is_one_plain_line(editor, window, qtbot):
    QApplication.clipboard().setText("<b>500\u00a0yen</b>\nfor adults")
    qtbot.keyClick(editor, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert first(window).edit == "<b>500\u00a0yen</b> for adults"
