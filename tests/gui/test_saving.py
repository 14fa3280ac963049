"""What the window says about saving, revisions and the memory is true."""

import os
import shutil
from contextlib import closing

import pytest

from meisho.core.errors import MeishoError
from meisho.glossary.entries import Entry
from meisho.project.memory import Memory
from meisho.project.project import Project
from meisho.project.rows import State
from meisho.settings import load_settings
from meisho_gui.dialogs.prompts import Button
from meisho_gui.features.projects import Projects
from meisho_gui.features.revisions import Revisions
from meisho_gui.features.sentence_panel import SentencePanel

TEMPLES = "金閣寺\n同上\n銀閣寺\n同上\n清水寺\n同上"


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def confirm(user, *texts):
    for row, text in zip(user.rows, texts, strict=False):
        user.window.go_to(row.id)
        user.rewrite(text)
        user.press("Ctrl+Return")


def work(user):
    return [(row.source, row.edit, row.state) for row in user.rows]


def edits_in(path):
    with closing(Project.open(path)) as project:
        return [row.edit for row in project.rows]


def cells(dialog):
    table = dialog.table
    return [[table.item(row, column).text() for column in (0, 2, 3)] for row in range(table.rowCount())]


@pytest.fixture
def fees(scripted, user, folder):
    path = write(folder / "料金.txt", "拝観料は500円です。\n門です。")
    user.choose("Ctrl+O", path)
    confirm(user, "Admission is 500 yen.")
    return path


def replace_with_a_copy(path, source=None):
    shutil.copy(source or path, path.with_suffix(".part")).replace(path)


@pytest.mark.skipif(os.name == "nt", reason="Windows won't move or delete an open file.")
class TestAnOpenProjectsFile:
    @pytest.mark.parametrize("accident", ["moved", "deleted", "older"])
    def test_that_is_gone_is_told_and_can_be_saved_elsewhere(self, user, fees, folder, accident):
        path, bar = user.project.path, user.feature(Projects).unsaved
        older = shutil.copy(path, folder / "older.meisho")
        confirm(user, "It is 500 yen.")
        {
            "moved": lambda: path.rename(folder / "moved.meisho"),
            "deleted": path.unlink,
            "older": lambda: replace_with_a_copy(path, older),
        }[accident]()
        user.rewrite("A gate.")
        user.press("Ctrl+S")
        assert bar.isVisible() and "not saved" in bar.label.text() and "saves as you type" not in user.notice
        user.choose(user.feature(Projects)._elsewhere.click, folder / "safe")
        assert not bar.isVisible() and not user.window.status.unsaved.isVisible()
        user.press("Ctrl+Q")
        assert edits_in(folder / "safe.meisho") == ["It is 500 yen.", "A gate."]
        assert accident != "older" or edits_in(path) == ["Admission is 500 yen.", None]
        user.start()
        assert user.project.path == folder / "safe.meisho"

    def test_that_a_sync_client_replaces_with_a_copy_gets_the_later_edits(self, user, fees):
        path = user.project.path
        replace_with_a_copy(path)
        user.rewrite("A gate.")
        user.press("Ctrl+S")
        assert not user.feature(Projects).unsaved.isVisible()
        user.press("Ctrl+Q")
        assert edits_in(path) == ["Admission is 500 yen.", "A gate."]

    def test_that_comes_back_is_written_unasked(self, user, fees, folder):
        path, bar = user.project.path, user.feature(Projects).unsaved
        away = path.rename(folder / "away.meisho")
        user.rewrite("A gate.")
        user.wait(bar.isVisible)
        away.rename(path)
        user.wait(lambda: not bar.isVisible())
        assert edits_in(shutil.copy(path, folder / "copy.meisho")) == ["Admission is 500 yen.", "A gate."]


def test_a_memory_that_is_behind_is_told_and_catches_up(user, fees, monkeypatch):
    def full(*_arguments):
        raise MeishoError("The disk is full.")

    bar = user.feature(Projects).unsaved
    with monkeypatch.context() as patch:
        patch.setattr(Memory, "_writing", full)
        confirm(user, "Admission is 500 yen.", "A gate.")
        assert "not yet in the memory. The disk is full." in bar.label.text()
    user.wait(lambda: not bar.isVisible())
    assert user.session.memory.exact("門です。") == "A gate."


def test_a_revision_is_previewed_keeps_repeats_in_place_and_can_be_undone(scripted, user, folder):
    first, second = write(folder / "v1.txt", TEMPLES), write(folder / "v2.txt", f"東寺\n同上\n{TEMPLES}")
    user.choose("Ctrl+O", first)
    confirm(user, "Kinkakuji", "Open daily", "Ginkakuji", "Closed Mondays", "Kiyomizudera", "Free")
    before = work(user)

    def refuse(dialog):
        assert cells(dialog) == [["New or changed", "東寺", ""], ["New or changed", "同上", ""]]
        user.press("Esc")

    user.choose("Ctrl+R", second, refuse)
    assert work(user) == before
    user.choose("Ctrl+R", second, user.accept)
    assert work(user) == [("東寺", None, State.DRAFT), ("同上", None, State.DRAFT), *before]
    user.press("Ctrl+Z")
    user.settle()
    assert work(user) == before and len(user.session.segments.rows) == 6
    assert load_settings().window[f"document:{first}"] == str(user.project.path)


def test_the_wrong_file_is_questioned_and_the_right_one_brings_all_back(user, fees, folder):
    before = work(user)

    def agree(dialog):
        assert "right document" in dialog.warning.text()
        assert cells(dialog)[0] == ["Work set aside", "拝観料は500円です。", "Admission is 500 yen."]
        user.press("Return")

    user.choose("Ctrl+R", write(folder / "other.txt", "鐘です。"), agree)
    user.choose("Ctrl+R", fees, user.accept)
    assert work(user) == before


def test_a_review_table_is_not_taken_for_a_revision(user, fees, folder):
    before = work(user)
    user.choose("Ctrl+Shift+R", folder / "from the client.html")
    user.choose("Ctrl+R", folder / "from the client.html")
    assert "is a review" in user.notice and work(user) == before


def test_a_folder_asks_about_a_missing_file_and_takes_one_file_alone(scripted, user, folder):
    gate, bell = write(folder / "site" / "a.txt", "門です。"), write(folder / "site" / "b.txt", "鐘です。")
    user.feature(Projects).open(gate.parent)
    user.settle()
    confirm(user, "A gate.", "A bell.")
    user.paste("別の文。")
    bell.unlink()

    def refuse(dialog):
        assert "b.txt" in dialog.warning.text()
        user.press("Esc")

    def agree(dialog):
        assert "replaces a.txt" in dialog.warning.text()
        user.press("Return")

    user.through(lambda: user.feature(Projects).open(gate.parent), refuse)
    user.choose("Ctrl+R", write(folder / "a (revised).txt", "庭です。\n門です。"), agree)
    assert [row.edit for row in user.rows] == [None, "A gate.", "A bell."]


@pytest.mark.parametrize("while_closed", [True, False])
def test_a_source_that_has_changed_is_told_and_offered(user, fees, folder, while_closed):
    if while_closed:
        user.press("Ctrl+Q")
    write(fees, "拝観料は600円です。\n門です。")
    if while_closed:
        user.start()
    else:
        user.choose("Ctrl+Shift+E", folder / "out.txt")
        assert "not of the one now on disk" in user.notice
    bar = user.feature(Revisions).bar
    user.wait(bar.isVisible)
    assert "has changed on disk" in bar.label.text() and "料金.txt" in bar.label.text()
    user.through("Ctrl+F5", user.accept)
    user.settle()
    assert user.rows[0].source == "拝観料は600円です。" and not bar.isVisible()


def test_two_windows_keep_each_others_projects(scripted, user, folder):
    other = type(user)()
    other.start()
    documents = {user: write(folder / "a.txt", "門です。"), other: write(folder / "b.txt", "鐘です。")}
    for each, path in documents.items():
        each.feature(Projects).open(path)
        each.settle()
        each.session.save_typing(each.rows[0].id, f"In {path.name}")
    user.quit()
    other.quit()
    user.start()
    for path in documents.values():
        user.choose("Ctrl+O", path)
        assert user.rows[0].edit == f"In {path.name}"
    assert {path.stem for path in load_settings().recent} == {"a", "b"}


def test_a_document_whose_project_was_moved_says_so(user, fees, folder):
    user.choose("Ctrl+Shift+S", folder / "仕事")
    user.paste("別の文。")
    (folder / "仕事.meisho").rename(folder / "済み.meisho")
    user.choose("Ctrl+O", fees)
    assert "no longer at" in user.notice and "仕事.meisho" in user.notice


@pytest.mark.parametrize(("answer", "english"), [(Button.Yes, "Sanmon Gate"), (Button.No, "gate")])
def test_importing_a_glossary_again_asks_about_corrections(user, fees, folder, answer, english):
    terms = write(folder / "terms.csv", "門,gate\n鐘,bell\n")
    user.choose("Ctrl+I", terms, user.accept)
    user.project.glossaries.change_entry(0, Entry("門", "gate"), Entry("門", "Sanmon Gate"))
    write(terms, "門,gate\n鐘,temple bell\n")

    def choose(box):
        assert "門: Sanmon Gate here, gate in the file" in box.text() and "鐘" not in box.text()
        box.button(answer).click()

    user.choose("Ctrl+I", terms, user.accept, choose)
    assert [entry.target for entry in user.project.glossaries.entries] == [english, "temple bell"]


def test_enter_searches_the_memory_and_inserts_only_a_chosen_hit(user, fees):
    def search(dialog):
        user.type("Admission")
        user.settle()
        user.press("Return")
        user.settle()
        assert dialog.isVisible() and len(dialog.found) == 1
        user.press("Down", "Return")

    user.through("Ctrl+K", search)
    assert user.table.editor.text() == "A draft. Admission is 500 yen."


def test_a_sentence_of_thousands_of_characters_gets_short_rows_and_a_back_translation(user, folder):
    text = "仁和寺と金閣寺は500円で、9時に開き、" * 60 + "。"
    user.choose("Ctrl+I", write(folder / "terms.csv", "仁和寺,Ninnaji Temple\n"), user.accept)
    user.paste(text, drafts=False)
    assert "".join(row.source for row in user.rows) == text
    assert max(len(row.source) for row in user.rows) <= 500
    user.session.save_typing(user.rows[0].id, "Ninnaji Temple is 500 yen and opens at 9:00, " * 25)
    user.press("Shift+F6")
    user.wait(lambda: user.feature(SentencePanel).round_trip or user.window.notice.property("warning"))
    assert user.feature(SentencePanel).round_trip.back_translation
