"""A translator's whole day, by key presses, with the real model and the real dialogs."""

import docx
from openpyxl import load_workbook

from meisho.exchange.bilingual import write_bilingual
from meisho.exchange.rows import BilingualRow
from meisho.exchange.tmx import read_tmx
from meisho.project.rows import State
from meisho_gui.features.checking import Checking
from meisho_gui.features.glossaries import GlossaryManager
from meisho_gui.features.sentence_panel import SentencePanel

BUILT = "仁和寺は平安時代に建てられました。"
FEE = "拝観料は500円です。"
GUIDE = "案内は清水が担当します。"
GARDEN = "退蔵院の庭は静かで、春は桜が美しいです。"
PHOTOS = "堂内での撮影はできません。"
PARAGRAPHS = [BUILT, FEE, GUIDE, GARDEN, "仁和寺の桜は遅咲きです。", FEE, PHOTOS]


def write_pamphlet(path, paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    document.save(path)
    return path


def go_to(user, source):
    user.press("Ctrl+F")
    user.rewrite(source)
    user.press("Return", "Ctrl+Shift+A")
    user.settle()
    assert user.window.row.source.startswith(source)


def test_the_day(user, folder):
    (folder / "観光協会.csv").write_bytes(
        "仁和寺,Ninna-ji\n平安時代,Heian Period\n清水,Kiyomizu\n".encode("cp932")
    )
    (folder / "寺.csv").write_bytes("仁和寺,Ninnaji Temple\n".encode("cp932"))
    write_bilingual(
        folder / "同僚.tmx", [BilingualRow(PHOTOS, "", "No photography inside the hall.", edited=True)]
    )

    # Two glossaries, their ranks and their conflict, and a colleague's memory.
    for name in ("観光協会.csv", "寺.csv"):
        user.choose("Ctrl+I", folder / name, user.accept)
    report = user.feature(GlossaryManager).panel.report
    assert "“Ninna-ji” from 観光協会.csv wins" in report.toPlainText()
    user.press("Ctrl+Shift+G", "Down", "Shift+Up")
    user.settle()
    assert "“Ninnaji Temple” from 寺.csv wins" in report.toPlainText()
    user.choose("Ctrl+Shift+I", folder / "同僚.tmx")

    # The pamphlet: drafts, and one sentence from the memory.
    user.choose("Ctrl+O", write_pamphlet(folder / "案内.docx", PARAGRAPHS))
    assert "Ninnaji Temple" in user.table.editor.text()
    assert [row.state for row in user.rows] == [State.DRAFT] * 6 + [State.MEMORY]

    # Editing, with terms and a price by one key each. Confirming fills the repeat.
    user.press("Ctrl+A", "Alt+1")
    user.type(" was built in the")
    user.press("Alt+2")
    user.type(".")
    user.press("Ctrl+Return")
    assert (user.rows[0].edit, user.rows[0].state) == (
        "Ninnaji Temple was built in the Heian Period.",
        State.CONFIRMED,
    )
    user.settle()
    user.rewrite("Admission is")
    user.press("Alt+1", "Ctrl+Return")
    assert (user.rows[5].translation, user.window.row.source) == ("Admission is 500 yen", GUIDE)
    user.press("Ctrl+Z")
    assert (user.rows[1].state, user.rows[5].state) == (State.EDITED, State.DRAFT)
    user.press("Ctrl+Y")
    assert user.session.memory.exact(FEE) == "Admission is 500 yen"

    # 清水 is a surname here.
    go_to(user, GUIDE)
    assert [term.target for term in user.project.placements(user.window.row).terms] == ["Kiyomizu"]
    user.press("Ctrl+L", "Return")
    user.settle()
    assert not user.project.placements(user.window.row).terms
    user.rewrite("Shimizu will be your guide.")
    user.press("Ctrl+Return")
    assert not user.rows[2].flagged

    # A new term from the source, then a split and a merge.
    def name_it(_dialog):
        user.type("Taizo-in Temple")
        user.press("Return")

    user.press("Tab", *["Shift+Right"] * 3)
    user.through("Ctrl+E", name_it)
    user.settle()
    assert "Taizo-in Temple" in user.table.editor.text()
    user.press("Tab", "Ctrl+Home", *["Right"] * 10, "Ctrl+T")
    assert [row.source for row in user.rows[3:5]] == ["退蔵院の庭は静かで、", "春は桜が美しいです。"]
    user.press("Ctrl+J")
    user.settle()
    assert [row.source for row in user.rows] == PARAGRAPHS

    # The back-translation, and a draft by one key.
    suggestions = user.feature(SentencePanel)
    user.press("Shift+F6")
    user.wait(lambda: suggestions.round_trip)
    assert suggestions.round_trip.back_translation in suggestions.why.toPlainText()
    last = suggestions.story.sentences[:9]
    user.rewrite("Something else")
    user.press(f"Ctrl+{len(last)}")
    assert user.table.editor.text() == user.rows[3].translation == last[-1]

    # The temple asks for another spelling.
    def respell(_dialog):
        user.rewrite("Ninna-ji Monastery")
        user.press("Return")

    def find_and_respell(editor):
        user.type("Ninnaji")
        user.settle()
        user.through("Return", respell)
        user.settle()
        assert editor.table.rowCount() == 0
        user.press("Esc")

    user.through("Ctrl+G", find_and_respell)
    user.settle()
    assert "Ninna-ji Monastery" in user.rows[4].translation
    assert user.rows[0].edit.startswith("Ninnaji Temple") and user.rows[0].glossary_changed

    # Filter to what that flagged, and mend it by replacing.
    user.press("Ctrl+Shift+Y")
    assert [row.source for row in user.session.segments.rows] == [BUILT]
    user.press("Ctrl+H")
    user.type("Ninnaji Temple")
    user.press("Return")
    user.type("Ninna-ji Monastery")
    user.press("Ctrl+Shift+H")
    user.settle()
    user.press("Ctrl+Z")
    user.settle()
    assert user.table.editor.text().startswith("Ninnaji Temple")
    user.press("Ctrl+Y")
    user.settle()
    user.press("Ctrl+Return", "Esc", "Ctrl+Shift+A")
    assert user.rows[0].edit.startswith("Ninna-ji Monastery") and not user.rows[0].flagged

    def look_up(dialog):
        user.type("photography")
        user.settle()
        assert [hit.source for hit in dialog.found] == [PHOTOS]
        user.press("Esc")

    user.through("Ctrl+K", look_up)

    # The price goes up in a revised pamphlet. The old sentence is offered, with its fault.
    dearer = "拝観料は800円です。"
    revised = write_pamphlet(folder / "案内2.docx", [BUILT, dearer, GUIDE, GARDEN, PHOTOS])
    user.choose("Ctrl+R", revised, user.accept)
    assert [row.is_open for row in user.rows] == [False, True, False, True, False]
    assert user.window.row.source == dearer
    assert suggestions.story.hits[0][0].differences and "Ctrl+1" in suggestions.panel.toPlainText()
    user.press("Ctrl+1", "Down")
    user.type(" Enjoy the the tour.")

    # The checks catch both slips. One is mended and one dismissed.
    user.press("F7")
    user.settle()
    checking = user.feature(Checking)
    listed = [(line.split(" · ")[0], line.splitlines()[1]) for line in checking.list.lines.stringList()]
    assert listed[0] == ("Row 2", "“500 yen” doesn't say the same as “800 yen”.")
    assert ("Row 3", "“the” is repeated.") in listed
    user.press("Home", "Return")
    assert user.window.row.source == dearer
    user.rewrite("Admission is 800 yen.")
    user.press("Ctrl+Return", "F7")
    user.settle()
    user.press("Home", "Delete", "Esc")
    assert not any(row.flagged for row in user.rows[:3])

    # Exports, which say what is still open.
    user.choose("Ctrl+Shift+E", folder / "納品")
    assert [each.text for each in docx.Document(folder / "納品.docx").paragraphs] == [
        row.translation for row in user.rows
    ]
    assert "Edited but not confirmed" in user.notice
    user.choose("Ctrl+Shift+R", folder / "確認.xlsx")
    assert "Admission is 800 yen." in [cell.value for cell in load_workbook(folder / "確認.xlsx").active[3]]
    user.choose("Ctrl+Shift+M", folder / "記憶.tmx")
    assert (dearer, "Admission is 800 yen.") in [
        (pair.source, pair.target) for pair in read_tmx(folder / "記憶.tmx")
    ]

    # Tomorrow begins where today ended, even in the middle of a word.
    go_to(user, GARDEN)
    user.rewrite("The garden of Tai")
    user.press("Ctrl+Q")
    assert not user.window.isVisible()
    user.start()
    user.type("zo-in")
    assert (user.window.row.source, user.table.editor.text()) == (GARDEN, "The garden of Taizo-in")


def test_the_sample_has_every_term_in_or_flagged(user):
    user.press("Return")
    user.settle()
    assert len(user.rows) > 20
    for row in user.rows:
        assert row.flagged or all(term.target_span for term in user.project.placements(row).terms)
