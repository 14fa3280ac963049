"""The whole job through the window, with the real model."""

from PySide6.QtCore import Qt

from meisho_gui.marks import Look, mark_row
from meisho_gui.rows import State
from meisho_gui.segment_model import Column

SENTENCE = "仁和寺は平安時代に建てられました。"


def test_import_translate_edit_and_export(as_guessed, window, qtbot, folder, answer, settle):
    glossary, text, export = folder / "用語 集.csv", folder / "案内.txt", folder / "案内.en.txt"
    glossary.write_bytes("仁和寺,Ninnaji Temple\r\n金閣寺\r\n平安時代,Heian Period\r\n".encode("cp932"))
    text.write_bytes(f"{SENTENCE}\n\n春は桜が美しいです。\n".encode("cp932"))
    answer("choose_glossary", glossary)
    answer("choose_text", text)
    suggested = answer("choose_export", export)

    window.commands.glossary.trigger()
    settle()
    assert "2 entries came in. 1 row did not:\nLine 2:" in window.notice.label.text()

    window.commands.open.trigger()
    settle()
    first = window.session.segments.rows[0]
    source, before, after = mark_row(first)
    terms = [[mark for mark in each.marks if mark.look is Look.TERM] for each in (source, after)]
    assert {m.number: m.span.of(source.text) for m in terms[0]} == {0: "仁和寺", 1: "平安時代"}
    assert {m.number: m.span.of(after.text) for m in terms[1]} == {0: "Ninnaji Temple", 1: "Heian Period"}
    assert before.text
    assert "Ninnaji Temple" in window.sentence_panel.toPlainText()

    cell = window.table.visualRect(window.session.segments.index(1, Column.AFTER))
    qtbot.mouseClick(window.table.viewport(), Qt.MouseButton.LeftButton, pos=cell.center())
    window.table.editor().selectAll()
    qtbot.keyClicks(window.table.editor(), "The cherries are lovely in spring.")
    qtbot.keyClick(window.table.editor(), Qt.Key.Key_Return)
    assert window.isWindowModified()

    window.commands.export.trigger()
    settle()
    assert suggested[0][1] == export
    assert export.read_text("utf-8") == f"{after.text}\n\nThe cherries are lovely in spring.\n"
    assert not window.isWindowModified()
    assert window.close()


def test_a_changed_glossary_flags_an_edit_and_never_replaces_it(as_guessed, window, folder, settle):
    glossary = folder / "用語.csv"
    glossary.write_text("仁和寺,Ninnaji Temple\n", "utf-8")
    window.import_glossary(glossary)
    window.paste_text(SENTENCE)
    settle()
    window.session.segments.set_edit(0, "Ninnaji Temple is old.")
    assert window.session.segments.rows[0].state is State.EDITED

    glossary.write_text("仁和寺,Omuro Palace\n", "utf-8")
    window.import_glossary(glossary)
    settle()
    [row] = window.session.segments.rows
    assert (row.translation, row.state) == ("Ninnaji Temple is old.", State.FLAGGED)
    assert "Omuro Palace" in row.warnings[0]


def test_the_sample_has_every_term_in_or_flagged(window, qtbot, settle):
    qtbot.mouseClick(window.welcome.sample, Qt.MouseButton.LeftButton)
    settle()
    rows = window.session.segments.rows
    assert window.commands.models.currentText() == "Kyoto starter"
    assert len(rows) > 20
    for row in rows:
        is_in = all(term.target_span for term in row.draft.terms)
        assert is_in or row.state is State.FLAGGED
