import pytest
from PySide6.QtGui import QFont

from meisho.drafting.draft import Attempt, Draft, How, Placement, StandIn
from meisho.spans import Span
from meisho_gui.marks import Look, mark_row
from meisho_gui.panels import SentencePanel
from meisho_gui.rows import Row, State
from meisho_gui.text_layout import lay_out

DRAFT = Draft(
    "𠮷田寺は500円。",
    "Yoshida is 500 yen.",
    "Kichidenji costs 500 yen.",
    terms=(Placement("𠮷田寺", "Kichidenji", Span(0, 3), Span(0, 10), How.SYNONYM, "東寺"),),
    facts=(Placement("500円", "500 yen", Span(4, 8), Span(17, 24), How.MODEL),),
    attempts=(
        Attempt(
            "東寺は500円。", "<b>It</b>", (StandIn("𠮷田寺", "東寺", "Toji", 0.812),), "", 43.21, chosen=True
        ),
    ),
)


def test_terms_and_changed_words_are_marked():
    marked = [
        [(m.span.of(text), m.look) for m in marks] for text, marks in mark_row(Row(DRAFT.source, DRAFT))
    ]
    assert marked == [
        [("𠮷田寺", Look.TERM)],
        [("Yoshida", Look.CHANGED), ("is", Look.CHANGED)],
        [("Kichidenji", Look.TERM), ("costs", Look.CHANGED)],
    ]


@pytest.mark.parametrize(
    ("edit", "missing"),
    [("Pay 500 yen at Kichidenji.", []), ("Pay 500 yen.", ["𠮷田寺"]), ("Kichidenji: 1,500 yen.", ["500円"])],
)
def test_an_edit_is_held_to_the_terms_and_facts(edit, missing):
    row = Row(DRAFT.source, DRAFT, edit)
    source = mark_row(row)[0]
    assert [mark.span.of(source.text) for mark in source.marks if mark.look is Look.MISSING] == missing
    assert row.state is (State.FLAGGED if missing else State.EDITED)


def test_an_edit_with_no_draft_to_check_it_against_is_flagged():
    assert Row(DRAFT.source, edit="Mine.").state is State.FLAGGED


def test_marks_are_counted_as_qt_counts(themed):
    layout, _height = lay_out(mark_row(Row(DRAFT.source, DRAFT))[0], QFont(), 300)
    assert [(each.start, each.length) for each in layout.formats()] == [(0, 4)]


def test_the_panel_tells_the_tries_as_plain_text(themed):
    panel = SentencePanel("Sentence")
    panel.show_row(Row(DRAFT.source, DRAFT))
    for expected in ("𠮷田寺 → 東寺", "similarity 0.81", "round-trip BLEU 43.2", "chosen", "<b>It</b>"):
        assert expected in panel.toPlainText()
