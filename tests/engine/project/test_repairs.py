import pytest

from meisho.checks.finding import OF_DOUBT
from meisho.core.spans import Span
from meisho.exchange.tmx import read_approved
from meisho.project.exports import export_bilingual
from meisho.project.rows import Filter, State
from meisho.project.sources import pasted_sources

SEVEN, SIX = "7番のりばからバスに乗ります。", "6番のりばからバスに乗ります。"


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_a_revised_number_is_repaired_and_counts_as_done_only_once_confirmed(
    make, memory, tmp_path, is_confirmed
):
    project = make(f"門です。\n{SEVEN}")
    project.edits.set(project.rows[1].id, "Take the bus from Stop 7.")
    if is_confirmed:
        project.edits.confirm(project.rows[1].id)
    project.documents.revise(pasted_sources(f"門です。\n{SIX}"))
    [row] = project.select(Filter.REVISED)
    assert (row.translation, row.state, row.findings) == ("Take the bus from Stop 6.", State.REPAIRED, ())
    assert row.is_open and memory.exact(SIX) is None
    assert "Repaired matches that nobody has confirmed: 1" in project.summary().lines
    export_bilingual(project, tmp_path / "out.tmx")
    assert SIX not in dict(read_approved(tmp_path / "out.tmx")[0])
    project.edits.confirm(row.id)
    assert memory.exact(SIX) == "Take the bus from Stop 6."


def test_an_import_repairs_open_rows_and_an_exact_match_replaces_a_repair(make, memory):
    project = make(SIX)
    for pair, state in (((SEVEN, "Use Stop 7."), State.REPAIRED), ((SIX, "Stop 6 it is."), State.MEMORY)):
        memory.import_pairs([pair], "a.tmx")
        project.edits.fill_from_memory()
        assert (project.rows[0].edit, project.rows[0].state) == (pair[1].replace("7", "6"), state)


def test_confirming_a_draft_unchanged_brings_no_new_finding(make, starter):
    project = make(
        "関係者以外立入禁止\n関係者以外の立ち入りはご遠慮ください。\n従業員専用\n大人500円\n仁和寺は美しい。"
    )
    project.drafts.take(project.drafts.draft_batch(starter, project.drafts.batch(9)))
    assert project.rows[0].translation == "Staff only"
    before = [project.findings(row) for row in project.rows]
    project.edits.confirm_all([row.id for row in project.rows])
    # Doubt about a model's words is what confirming them settles.
    undoubted = [tuple(each for each in own if each.kind not in OF_DOUBT) for own in before]
    assert [project.findings(row) for row in project.rows] == undoubted
    assert before[0] == ()


def test_a_repair_keeps_switched_terms_and_dismissals(make):
    project = make("7時に清水さんが仁和寺を案内します。")
    id = project.rows[0].id
    project.edits.switch(id, Span(3, 5))
    project.edits.set(id, "Shimizu shows you the temple at 7:00.")
    for finding in project.rows[0].findings:
        project.edits.dismiss(id, finding)
    project.documents.revise(pasted_sources("10時に清水さんが仁和寺を案内します。"))
    [row] = project.rows
    assert (row.edit, row.findings) == ("Shimizu shows you the temple at 10:00.", ())
    assert row.switched == (Span(4, 6),) and row.dismissed
