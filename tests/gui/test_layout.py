"""What a translator sees on a laptop: the rows, the files, the toolbar and the Sentence panel."""

import re

import pytest
from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QScreen

from meisho.checks.finding import Finding, FindingKind, Severity
from meisho.core.spans import Span
from meisho.project.rows import Note, Row
from meisho.service import Service
from meisho.settings import Settings
from meisho_gui.app import build_window
from meisho_gui.features.file_list import FileList
from meisho_gui.features.sentence_panel import SentencePanel
from meisho_gui.grid.marks import show_row
from meisho_gui.grid.segment_model import Column
from meisho_gui.language import apply_language

LAPTOP = QSize(1366, 768 - 40)
"""Less a taskbar."""
TITLE_BAR = 30
SHORT_ROWS = """門限は23時です。
拝観料は500円です。
かぶら蒸し
靴を脱いでください。
鯖のへしこ茶漬け
本堂は撮影禁止です。
心付けは不要です。
ぼてぼて茶
駅から徒歩5分です。
足湯は無料です。
月曜定休
苔を踏まないでください。
売店は2階です。
雨天中止"""


def test_twelve_short_rows_fit_a_laptop_with_their_flags(user):
    user.window.resize(LAPTOP - QSize(0, TITLE_BAR))
    user.paste(SHORT_ROWS.replace("\n", "\n\n"))
    for row in user.rows[1:12:3]:
        user.session.save_typing(row.id, "Teh  wrong 999 yen")
    user.table.go_to(0)
    user.pause(0.1)
    assert sum(row.flagged for row in user.rows[:12]) >= 4 and not user.table.isColumnHidden(Column.BEFORE)
    assert user.window.size() == LAPTOP - QSize(0, TITLE_BAR)
    assert user.table.rowAt(0) == 0 and user.table.rowViewportPosition(12) <= user.table.viewport().height()


def test_one_key_hides_before_and_the_next_start_remembers(user, scripted):
    user.paste("朝です。")
    width = user.table.columnWidth(Column.AFTER)
    user.press("Ctrl+B")
    assert user.table.isColumnHidden(Column.BEFORE) and user.table.columnWidth(Column.AFTER) > width
    user.quit()
    user.start()
    assert user.table.isColumnHidden(Column.BEFORE)


@pytest.mark.parametrize("language", ["en", "ja"])
def test_the_first_start_fits_a_laptop_and_menus_have_their_own_letters(user, qapp, monkeypatch, language):
    monkeypatch.setattr(QScreen, "availableSize", lambda _screen: LAPTOP)
    window = build_window(Settings(language=language))
    try:
        assert window.height() + TITLE_BAR <= LAPTOP.height() and window.width() <= LAPTOP.width()
        assert window.windowState() == Qt.WindowState.WindowMaximized
        assert window.commands.toolbar.sizeHint().width() <= LAPTOP.width()
        letters = [re.search("&(.)", menu.text())[1].upper() for menu in window.menuBar().actions()]
        assert len(set(letters)) == len(letters)
    finally:
        window.close()
        window.deleteLater()
        apply_language(qapp, "en")


def test_a_row_has_one_line_for_its_gravest_fault_and_none_for_a_doubt_or_its_place():
    doubt = Finding(FindingKind.LOST_WORD, "門限", Span(0, 2))
    slip = Finding(FindingKind.SPELLING, "teh", None, Span(0, 3), Severity.NOTE, fix="the")
    loss = Finding(FindingKind.MISSING_FACT, "23:00", Span(3, 6), None, Severity.HARMFUL)
    row = Row(1, 1, 0, "門限は23時です。", "rules.docx · Body", drafted="teh end", draft_findings=(doubt,))
    shown = show_row(row, 1, None, None)
    assert shown.source.aside == shown.after.aside == ""
    shown = show_row(row._replace(draft_findings=(doubt, slip, loss), notes=(Note("Ask"),)), 1, None, None)
    assert (shown.source.aside, shown.after.aside) == ("Your note: Ask", "“23:00” is missing")


def test_files_are_listed_with_their_progress_and_lead_to_their_first_open_row(user, folder, scripted):
    (folder / "a.txt").write_text("朝です。\n\n昼です。\n", encoding="utf-8")
    (folder / "b.txt").write_text("夜です。\n\n春です。\n\n秋です。\n", encoding="utf-8")
    files = user.feature(FileList)
    user.window.files_given.emit([folder])
    user.settle()
    user.press("Ctrl+F6", "Down", "Return")
    assert user.window.row.source == "夜です。" and user.table.editor.hasFocus()
    user.rewrite("It is night.")
    user.press("Ctrl+Return", "Ctrl+PgUp")
    assert [(name, counts.done, counts.total) for _id, name, counts in files.files] == [
        ("a.txt", 0, 2),
        ("b.txt", 1, 3),
    ]
    assert files.list.place == 0
    user.press("Ctrl+F6", "Down", "Return")
    assert user.window.row.source == "春です。"
    user.paste("冬です。")
    assert files.list.isHidden()


def test_every_toolbar_button_has_an_icon_that_follows_the_theme(user):
    def pictures():
        actions = [action for action in user.window.commands.toolbar.actions() if action.text()]
        return [action.icon().pixmap(20, 20).toImage() for action in actions]

    by_theme = []
    for theme in ("dark", "light"):
        user.session.update_settings(theme=theme)
        user.press("Ctrl+=", "Ctrl+-")
        by_theme.append(pictures())
    assert len(by_theme[0]) > 8
    assert all(not dark.isNull() and dark != light for dark, light in zip(*by_theme, strict=True))


def test_the_panel_lists_findings_gravest_first_and_fixes_and_inserts(user, scripted):
    user.paste("門限は23時です。")
    panel = user.feature(SentencePanel)
    user.rewrite("It is teh rule.")
    user.table.commit_typing()
    user.settle()
    text = panel.panel.toPlainText()
    assert text.index("23:00” is missing") < text.index("“teh” → “the”") < text.index("もんげん")
    place = [each.kind for each in panel.story.findings].index(FindingKind.SPELLING)
    panel.panel.anchorClicked.emit(QUrl(f"fix:{place}"))
    assert user.rows[0].translation == "It is the rule."
    user.press("Ctrl+A", "Alt+2")
    panel.panel.anchorClicked.emit(QUrl("sense:0-0"))
    assert user.table.editor.text() == "curfew curfew"


def test_nothing_is_translated_back_until_it_is_asked_why(user, monkeypatch):
    asked, translate_back = [], Service.translate_back
    monkeypatch.setattr(Service, "translate_back", lambda *given: asked.append(1) or translate_back(*given))
    user.paste("この寺の庭はとても静かです。")
    panel = user.feature(SentencePanel)
    user.pause(0.6)
    assert not asked and not panel.why.isVisible() and "Chosen" not in panel.panel.toPlainText()
    user.press("Shift+F6")
    user.wait(lambda: panel.round_trip)
    assert panel.why.isVisible() and user.table.editor.hasFocus()
    why = panel.why.toPlainText()
    assert "Chosen" in why and panel.round_trip.back_translation in why
    assert f"{panel.round_trip.bleu:.0f} of 100" in why


def test_the_signs_stay_in_view_under_a_tall_heading(scripted, user):
    header = user.table.horizontalHeader()
    header.setStyleSheet("font-size: 40pt")
    user.paste("一つ目。")
    user.table.restyle(True)
    assert header.length() == user.table.viewport().width()
