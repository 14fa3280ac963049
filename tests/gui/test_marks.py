import pytest
from PySide6.QtGui import QFont, QTextCharFormat

from meisho.checks.checker import Checked, Checker
from meisho.checks.finding import Finding, FindingKind
from meisho.checks.placement import How, Placement
from meisho.core.spans import Span
from meisho.drafting.draft import Attempt, Draft, StandIn
from meisho.drafting.round_trip import RoundTrip
from meisho.glossary.entries import Entry
from meisho.glossary.matching import Glossary
from meisho.project.memory import Hit
from meisho.project.rows import Row
from meisho_gui.grid.marks import Look, mark_row
from meisho_gui.grid.painting import lay_out
from meisho_gui.panels.panel import Panel
from meisho_gui.panels.sentence import tell_story
from meisho_gui.panels.story import Story
from meisho_gui.panels.why import explain_draft
from meisho_gui.theme import LIGHT

DRAFT = Draft(
    "𠮷田寺は500円。",
    "Yoshida is 500 yen.",
    "Kichidenji costs 500 yen.",
    terms=(Placement("𠮷田寺", "Kichidenji", Span(0, 3), Span(0, 10), How.SYNONYM, "東寺"),),
    facts=(Placement("500円", "500 yen", Span(4, 8), Span(17, 24), How.MODEL),),
    attempts=(Attempt("東寺は500円。", "<b>It</b>", (StandIn("𠮷田寺", "東寺", "Toji", 0.812),), "", 43.21),),
)
ROW = Row(1, 1, 0, DRAFT.source, "", before=DRAFT.before, drafted=DRAFT.after)
PLACED = Checked(DRAFT.terms, DRAFT.facts, (), ())


def test_terms_and_changed_words_are_marked():
    assert [[(m.span.of(text), m.look) for m in marks] for text, marks, _ in mark_row(ROW, PLACED)] == [
        [("𠮷田寺", Look.TERM)],
        [("Yoshida", Look.CHANGED), ("is", Look.CHANGED)],
        [("Kichidenji", Look.TERM)],
    ]


@pytest.mark.parametrize(
    ("edit", "missing"),
    [("Pay 500 yen at Kichidenji.", []), ("Pay 500 yen.", ["𠮷田寺"]), ("Kichidenji: 1,500 yen.", ["500円"])],
)
def test_what_an_edit_lacks_is_marked_in_the_source(edit, missing):
    placed = Checker(Glossary([Entry("𠮷田寺", "Kichidenji")])).check(ROW.source, edit)
    source = mark_row(ROW._replace(edit=edit, edit_findings=placed.findings), placed)[0]
    assert [mark.span.of(source.text) for mark in source.marks if mark.look is Look.FINDING] == missing


def test_marks_are_counted_as_qt_counts(themed):
    layout, _height = lay_out(mark_row(ROW, PLACED)[0], QFont(), 300, LIGHT)
    assert [(each.start, each.length) for each in layout.formats()] == [(0, 4)]


def test_the_panel_numbers_its_suggestions_and_shows_them_as_plain_text(themed):
    story = Story(ROW, PLACED, DRAFT, [(Hit("<i>東寺", "<u>Toji", "<s>a.tmx", 70), ())], (), {}, ())
    panel = Panel("Sentence")
    panel.show_parts(tell_story(story) + explain_draft(story, RoundTrip("<br>", 0)))
    assert story.sentences == ["<u>Toji", DRAFT.after, "<b>It</b>"]
    for expected in (
        "𠮷田寺 → 東寺 (81%)",
        "43 of 100 (round-trip BLEU)",
        "<b>It</b>",
        "<i>東寺",
        "<u>Toji",
        "<s>a.tmx",
        "<br>",
    ):
        assert expected in panel.toPlainText()


def test_a_finding_is_underlined_in_both_texts_until_it_is_dismissed(themed):
    finding = Finding(FindingKind.MISSING_FACT, "500 yen", Span(4, 8), Span(17, 24))
    row = ROW._replace(edit="Kichidenji costs 600 yen.", edit_findings=(finding,))

    def underlined(row):
        layouts = (lay_out(marked, QFont(), 300, LIGHT)[0] for marked in mark_row(row, PLACED))
        lines = QTextCharFormat.UnderlineStyle.DashUnderline, QTextCharFormat.UnderlineStyle.WaveUnderline
        return [
            [(each.start, each.length) for each in layout.formats() if each.format.underlineStyle() in lines]
            for layout in layouts
        ]

    assert underlined(row) == [[(5, 4)], [], [(17, 7)]]
    assert underlined(row._replace(dismissed=(finding.key,))) == [[], [], []]
