import logging
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from meisho.core.errors import MeishoError, ModelFailure
from meisho.core.spans import Span
from meisho.drafting.draft import Draft
from meisho.facts.style import HouseStyle, Yen
from meisho.glossary.entries import Entry
from meisho.glossary.files import GlossaryFile
from meisho.project.drafts import Drafted
from meisho.project.project import Project
from meisho.project.rows import Filter, State
from meisho.service import Service

OLD, NEW = Entry("仁和寺", "Ninnaji Temple"), Entry("仁和寺", "Ninna-ji")


def test_the_real_model_obeys_a_changed_entry_and_its_drafts_are_kept_whole(project, starter):
    def draft():
        drafted = project.drafts.draft_batch(starter, project.drafts.batch(99))
        project.drafts.take(drafted)
        return {row.id: draft for row, draft in zip(drafted.batch.rows, drafted.results, strict=True)}

    drafts = draft()
    assert "Ninnaji Temple" in project.row(1).translation
    project.glossaries.change_entry(0, OLD, NEW)
    project.edits.switch(5, Span(0, 2))
    again = draft()
    assert again.keys() == {1, 4, 5}
    assert "Ninna-ji" in project.row(1).translation
    assert [each.source for each in project.placements(project.row(5)).passed_over] == ["清水"]
    project.close()
    reopened = Project.open(project.path)
    assert {id: reopened.drafts.of(id) for id in drafts} == drafts | again
    reopened.close()


def test_rows_in_view_come_first(project):
    assert [row.id for row in project.drafts.batch(3, [4, 2]).rows] == [4, 2, 1]


def test_a_late_draft_replaces_no_edit_and_lands_on_no_changed_row(project, scripted):
    late = scripted(project.drafts.batch(99))
    project.edits.set(1, "Mine.")
    project.edits.split(2, 2)
    project.edits.switch(5, Span(0, 2))
    assert project.drafts.take(late).ids == (1, 3, 4)
    assert project.row(1).translation == "Mine."
    late = scripted(project.drafts.batch(99))
    project.glossaries.add_entry(Entry("庭", "garden"))
    assert not project.drafts.take(late).ids
    assert project.drafts.waiting == 3


def test_a_row_drafted_out_of_order_keeps_its_neighbours_and_its_nearest_match(project, memory):
    first, second, third = (row.source for row in project.rows[:3])
    memory.add(second + "ね", "Approved.")
    asked = []

    class Failing(Service):
        def translate(self, segments, _profile, _options, contexts=(), nearest=None, **_):
            if segments:
                asked.append((contexts[0][:2], nearest(segments[0].text)))
                raise ModelFailure("It keeps crashing.")

    with pytest.raises(ModelFailure):
        project.drafts.draft_batch(Failing(), project.drafts.batch(2, [project.rows[1].id]))
    # A model that can't run is no row's fault, so the batch is not tried again in halves.
    assert asked == [((first, third), (second + "ね", "Approved."))]


def test_an_error_stays_on_its_row(project, caplog, monkeypatch):
    monkeypatch.setattr(logging.getLogger("meisho"), "propagate", True)

    class Failing(Service):
        def translate(self, segments, _profile, _options, **_):
            if any("500" in segment.text for segment in segments):
                raise RuntimeError("no luck")
            return [Draft(segment.text, "", "Fine.") for segment in segments]

    batch = project.drafts.batch(99)
    project.drafts.take(project.drafts.draft_batch(Failing(), batch))
    assert [row.translation for row in project.rows] == ["Fine.", "Fine.", None, "Fine.", "Fine."]
    assert "no luck" in project.row(3).findings[0].message
    assert [(each.getMessage(), each.exc_info[0]) for each in caplog.records] == [
        ("Unexpected error", RuntimeError)
    ]
    assert project.drafts.waiting == 0
    assert project.drafts.clear(errors_only=True).ids == (3,)


def test_a_changed_entry_marks_edits_and_never_overwrites_them(drafted):
    drafted.edits.set(1, "Ninnaji Temple is beautiful.")
    assert drafted.glossaries.change_entry(0, OLD, NEW).ids == (1, 4)
    assert drafted.row(1).edit == "Ninnaji Temple is beautiful."
    assert [finding.key for finding in drafted.row(1).findings] == ["missing-term:Ninna-ji"]
    assert [row.id for row in drafted.select(Filter.GLOSSARY_CHANGED)] == [1]
    assert drafted.row(4).state is State.OPEN
    drafted.edits.undo()
    assert OLD in drafted.glossaries.entries
    assert not drafted.row(1).flagged
    drafted.edits.redo()
    drafted.edits.confirm(1)
    assert not drafted.row(1).glossary_changed


def test_a_new_style_can_be_undone_and_keeps_no_old_draft_or_finding(drafted):
    drafted.edits.set(3, "Mine.")
    assert drafted.glossaries.set_style(HouseStyle(Yen.SIGN)).ids == (3,)
    assert not drafted.row(3).glossary_changed
    drafted.edits.undo()
    assert (drafted.profile.style, drafted.row(3).edit) == (HouseStyle(), "Mine.")
    drafted.edits.undo()
    assert drafted.row(3).translation is None
    drafted.edits.redo()
    drafted.edits.redo()
    assert drafted.profile.style == HouseStyle(Yen.SIGN)
    assert "¥500" in drafted.row(3).findings[0].message


def test_a_note_drafts_nothing_again(drafted):
    assert not drafted.glossaries.change_entry(0, OLD, Entry("仁和寺", "Ninnaji Temple", note="Omuro")).ids


def test_ranks_conflicts_and_entries_are_saved(drafted):
    glossaries = drafted.glossaries
    assert not glossaries.add(GlossaryFile(Path("temple.csv"), (NEW, Entry("金堂", "Kondo")))).ids
    assert [conflict.winner for conflict in glossaries.conflicts] == [OLD]
    assert glossaries.move(1, 0).ids == (1, 4)
    assert [conflict.winner for conflict in glossaries.conflicts] == [NEW]
    assert glossaries.add_entry(Entry("庭", "garden", forbidden=("yard",))).ids == (2,)
    glossaries.delete_entry(2, Entry("清水", "Kiyomizu"))
    assert [(rank, entry.source) for rank, entry in glossaries.search("ＮＩＮＮＡ")] == [
        (1, "仁和寺"),
        (2, "仁和寺"),
    ]
    for wrong in (Entry("金堂", "Main Hall"), Entry(" ", "Nothing")):
        with pytest.raises(MeishoError):
            glossaries.change_entry(1, NEW, wrong)
    drafted.close()
    again = Project.open(drafted.path)
    assert again.glossaries.files == glossaries.files
    again.close()


def test_drafting_a_glossary_job_and_typing_can_run_together(make):
    project = make("\n".join(f"仁和寺の第{number}の門です。" for number in range(60)))

    def draft():
        batch = project.drafts.batch(7)
        english = project.glossaries.entries[0].target
        project.drafts.take(Drafted(batch, tuple(Draft(row.source, "", english) for row in batch.rows)))

    def respell():
        for number in range(10):
            project.glossaries.add_entry(Entry("仁和寺", f"Spelling {number}"))

    with ThreadPoolExecutor() as pool:
        respelling = pool.submit(respell)

        def draft_meanwhile():
            while not respelling.done() or project.drafts.waiting:
                draft()

        drafting = pool.submit(draft_meanwhile)
        for id in range(1, 31):
            project.edits.set(id, f"Mine {id}")
        respelling.result(), drafting.result()
    assert [row.edit for row in project.rows[:30]] == [f"Mine {id}" for id in range(1, 31)]
    assert {row.drafted for row in project.rows} == {"Spelling 9"}
    project.close()
    again = Project.open(project.path)
    assert again.rows == project.rows
    again.close()


def test_rows_with_no_english_are_drafted_before_edited_ones(project):
    project.edits.set(1, "Mine.")
    assert [row.id for row in project.drafts.batch(99).rows] == [2, 3, 4, 5, 1]


def test_a_row_never_shows_the_story_of_its_earlier_draft(drafted):
    drafted.drafts.clear()
    drafted._ledger.store.read("PRAGMA max_page_count = 1")
    batch = drafted.drafts.batch(1)
    change = drafted.drafts.take(Drafted(batch, (Draft(batch.rows[0].source, "", "New. " * 9000),)))
    assert "disk is full" in change.problem
    assert drafted.drafts.of(1) is None


def test_a_removed_row_leaves_no_draft_in_the_file(drafted):
    drafted.edits.split(2, 2)
    assert drafted._ledger.store.read("SELECT id FROM drafts") == [(1,), (3,), (4,), (5,)]


def test_undoing_a_switch_drops_the_draft_that_followed_it(drafted, scripted):
    drafted.edits.switch(5, Span(0, 2))
    drafted.drafts.take(scripted(drafted.drafts.batch(99)))
    drafted.edits.undo()
    assert (drafted.row(5).switched, drafted.row(5).drafted) == ((), None)


def test_corrections_outlast_reopening_and_go_along_to_the_next_project(make):
    file = GlossaryFile(Path("signs.csv"), (Entry("門", "gate"), Entry("鐘", "bell"), Entry("塔", "tower")))
    project = make(glossaries=[file])
    project.glossaries.change_entry(0, file.entries[0], Entry("門", "Sanmon Gate"))
    project.glossaries.delete_entry(0, file.entries[1])
    project.glossaries.add_entry(Entry("池", "pond"), 0)
    project.close()
    again = Project.open(project.path)
    again.close()
    glossaries = make(glossaries=again.glossaries.files).glossaries
    newer = GlossaryFile(file.path, (*file.entries[:2], Entry("塔", "pagoda")))
    assert {each.term for each in glossaries.corrections(newer)} == {"門", "鐘", "池"}
    glossaries.add(newer)
    assert {entry.target for entry in glossaries.entries} == {"Sanmon Gate", "pagoda", "pond"}
    glossaries.add(newer, keep_corrections=False)
    assert glossaries.files[0] == newer
