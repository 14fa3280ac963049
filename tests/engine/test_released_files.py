"""Commit 4c4e2e6 wrote the files in released_files. They must open whole, and must never be written again.

project-values.json has what that commit read from project.meisho: each row, and each row's draft.
recut.meisho has documents that today's readers cut into other segments.
"""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

import docx
import pytest

from meisho.checks.checker import RULES_VERSION, Checker
from meisho.cli import main
from meisho.core import database
from meisho.core.errors import Cancelled, MeishoError
from meisho.core.versions import Versions
from meisho.evaluation.judging.comparison import Comparison, Item, Preference, Rating, read_comparison
from meisho.facts.style import Clock, HouseStyle, NameForm, NamingStyle, Yen
from meisho.formats.opening import open_document
from meisho.glossary.entries import Entry
from meisho.glossary.files import GlossaryFile
from meisho.models.installed import installed_packages
from meisho.paraphrase.entries import Example, Form, Paraphrase
from meisho.project import memory as memory_module
from meisho.project.exports import export_documents
from meisho.project.memory import Memory
from meisho.project.paraphrases import load_dictionary
from meisho.project.project import Project
from meisho.project.sources import Source, Sources
from meisho.project.store import Store
from meisho.settings import Settings, load_settings
from meisho.synonyms.choices import Choice, load_choices
from meisho.synonyms.store import active_table

RELEASED = Path(__file__).with_name("released_files")
VALUES = json.loads((RELEASED / "project-values.json").read_bytes())


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("MEISHO_HOME", str(tmp_path))
    return shutil.copytree(RELEASED, tmp_path / "data")


@pytest.fixture
def path(data):
    return data / "project.meisho"


def plain(value):
    return json.loads(json.dumps(value))


def without(keys, record):
    return {key: value for key, value in record.items() if key not in keys}


def as_released(fields):
    return without(["flags", "italic", "gloss", "confidence"], dict(fields))


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize("openings", [1, 2])
def test_the_project(path, openings):
    for _earlier in range(openings - 1):
        Project.open(path).close()
    with closing(Project.open(path)) as project:
        findings = "draft_findings", "edit_findings", "confirmed_at", "max_length", "revised"
        findings += "existing", "source_note", "notes", "formatted", "is_label", "cues", "styling"
        findings += "headings", "provisional"
        assert [plain(without(findings, row._asdict())) for row in project.rows] == [
            without(findings, row) for row in VALUES["rows"]
        ]
        drafts = (project.drafts.of(row.id) for row in project.rows)
        assert [draft and plain(asdict(draft, dict_factory=as_released)) for draft in drafts] == [
            draft and without(["flags"], draft) for draft in VALUES["drafts"]
        ]
        assert {file.path.as_posix(): file.entries for file in project.glossaries.files} == {
            "My terms": (Entry("池", "pond"),),
            "資料/board.csv": (
                Entry("仁和寺", "Ninnaji Temple", "にんなじ", "World Heritage"),
                Entry("清水", "Kiyomizu"),
                Entry("金閣寺", "Kinkaku-ji Temple", forbidden=("Golden Temple", "Gold Pavilion")),
                Entry("京都", "Kyoto"),
            ),
            "資料/city.csv": (Entry("仁和寺", "Ninna-ji"), Entry("塔", "pagoda", plural="pagodas")),
        }
        assert [file.path.stem for file in project.glossaries.files] == ["My terms", "board", "city"]
        assert project.profile.style == HouseStyle(Yen.SIGN, Clock.TWELVE)
        assert project.profile.paraphrases == (
            Paraphrase("伽藍", "建物", True),
            Paraphrase("参詣", "参拝", True, Form.PAPER),
        )
        assert project.profile.synonyms.pinned("仁和寺") == ["寺院", "本堂"]
        documents, source = project.documents, Path("資料/案内.txt")
        assert (documents.name, documents.path, documents.is_folder) == ("案内.txt", source, False)
        assert documents.files == ((1, "案内.txt", source, ".txt"),)
        assert [(row.source, row.edit, row.state, row.place) for row in documents.retired] == [
            ("冬は休みです。", "Closed in winter.", "confirmed", "Line 12")
        ]
        assert project.current == 8
        export_documents(project, path.with_name("out.txt"))
    lines = path.with_name("out.txt").read_text("utf-8-sig").splitlines()
    assert lines[4:7] == [
        "Walking in the garden I'm looking at the pond.",
        "I have a gate. There is also a pagoda.",
        "The Golden Temple closes at 3 p.m.",
    ]


def test_migrating_keeps_the_findings_and_gives_the_tables_of_a_new_file(path, tmp_path):
    with closing(Store(path)) as store, store.loading():
        rows = {row.id: row for row in store.rows()}
    for old in VALUES["rows"]:
        for name in ("draft_findings", "edit_findings"):
            found = getattr(rows[old["id"]], name)
            assert [{"kind": each.kind, "subject": each.subject} for each in found] == old[name]
    Store(tmp_path / "new.meisho", is_new=True).close()
    columns = "SELECT t.name, c.* FROM sqlite_master t, pragma_table_info(t.name) c ORDER BY 1, 2"
    assert run_sql(path, columns) == run_sql(tmp_path / "new.meisho", columns)


def test_old_findings_are_replaced_once_but_dismissals_and_those_of_drafting_stay(path, monkeypatch):
    run_sql(path, """UPDATE segments SET edit_findings = '[["no-such-kind", "", 0]]' WHERE id IN (1, 8)""")
    with closing(Project.open(path)) as project:
        check = Checker(project.profile.glossary, project.profile.style).check
        for row in project.rows:
            assert row.edit is None or row.edit_findings == check(row.source, row.edit, row.switched).findings
        assert "forbidden" in [finding.kind for finding in project.row(8).findings]
        assert [finding.key for finding in project.row(16).findings] == ["forced:pond", "unsupported:I"]
        assert {"split", "loop"} <= {finding.kind for finding in project.drafts.of(17).flags}
        assert "split" not in [finding.kind for finding in project.row(17).findings]
        rows = project.rows
    monkeypatch.setattr(Checker, "check", lambda *_pair: pytest.fail("It was checked again."))
    with closing(Project.open(path)) as project:
        assert project.rows == rows


def test_other_rules_find_a_fault_in_a_stored_draft(path):
    Project.open(path).close()
    run_sql(path, "UPDATE segments SET drafted = 'I look at the lake.' WHERE id = 16")
    run_sql(path, f"UPDATE settings SET value = '{RULES_VERSION + 1}' WHERE name = 'rules_version'")

    def cancel(done, _total):
        if done == 9:
            raise Cancelled

    with pytest.raises(Cancelled):
        Project.open(path, progress=cancel)
    with closing(Project.open(path)) as project:
        assert {"missing-term:pond", "forced:pond"} <= {each.key for each in project.row(16).findings}


@pytest.mark.parametrize("damage", ["UPDATE drafts SET draft = '['", "UPDATE segments SET edit_state = 'x'"])
def test_a_damaged_project_is_not_migrated(path, damage):
    run_sql(path, damage)
    before = path.read_bytes()
    with pytest.raises(MeishoError, match="damaged"):
        Project.open(path)
    assert path.read_bytes() == before


def test_a_full_disk_leaves_the_old_project_whole(path, monkeypatch):
    def connect(*arguments, connect=database.connect):
        connection = connect(*arguments)
        connection.execute("PRAGMA max_page_count = 1")
        return connection

    run_sql(path, "VACUUM")
    before = path.read_bytes()
    monkeypatch.setattr(database, "connect", connect)
    with pytest.raises(MeishoError, match="disk is full"):
        Project.open(path)
    assert path.read_bytes() == before


def test_a_kill_while_migrating_leaves_the_old_project_whole(path):
    script = (
        "import os, pathlib, sys; from meisho.project.store import Store\n"
        "with Store(pathlib.Path(sys.argv[1])).loading(): os._exit(7)"
    )
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 7
    assert run_sql(path, "PRAGMA user_version") == [(1,)]
    assert path.read_bytes() == (RELEASED / path.name).read_bytes()


def test_rows_that_are_now_cut_otherwise_stay_and_export_whole(data):
    with closing(Project.open(data / "recut.meisho")) as project:
        documents, rows = project.documents, project.rows
        stored = [(file.name, documents.data(file)) for file in documents.files]
        files = tuple(Source(name, content, open_document(name, content)) for name, content in stored)
        todays = [segment.text for file in files for segment in file.document.segments]
        assert "境内では飲食できません。" in todays and max(map(len, todays)) <= 500
        assert [len(row.source) for row in rows] == [15, 16, 8, 4, 2, 2, 4, 605, 16, 4, 4]
        outcome = export_documents(project, data / "out")
        assert documents.revise(Sources(documents.name, files, is_folder=True)).effects == ()
        assert [(row.id, row.state) for row in project.rows] == [(row.id, "confirmed") for row in rows]
    film, word, page, long, wrapped = outcome.written
    assert not outcome.failures
    assert "This temple is the oldest in Kyoto." in " ".join(film.read_text("utf-8").split())
    assert [
        " ".join("".join(run.text for run in paragraph.runs if not run.font.hidden).split())
        for paragraph in docx.Document(word).paragraphs
    ] == ["Admission is 500 yen.", "Eating in the grounds is not allowed."]
    assert ["hidden or struck out" in str(doubt) for doubt in outcome.doubts] == [True]
    assert all(f">{text}</" in page.read_text("utf-8") for text in ("Access", "Fees", "A bell."))
    assert long.read_text("utf-8").strip() == "Walk in the garden, see the pond and go home."
    assert " ".join(wrapped.read_text("utf-8").split()) == "Photography in the hall is forbidden. A gate."
    assert len(wrapped.read_text("utf-8").splitlines()) == 4


def test_any_term_that_differs_from_its_file_may_be_a_correction(path):
    with closing(Project.open(path)) as project:
        read = GlossaryFile(
            Path("資料/city.csv"), (Entry("仁和寺", "Ninnaji"), Entry("塔", "pagoda", plural="pagodas"))
        )
        assert [each.term for each in project.glossaries.corrections(read)] == ["仁和寺"]


def test_a_confirmation_finds_its_pair_in_the_old_memory(path):
    with closing(Memory()) as memory, closing(Project.open(path, memory)) as project:
        assert len(memory) == 5
        row = next(row for row in project.rows if row.remembered.startswith("The Golden Temple"))
        project.edits.set(row.id, "Kinkaku-ji Temple closes at 3 p.m.")
        project.edits.confirm(row.id)
        assert [hit.target for hit in memory.search("金閣寺")] == ["Kinkaku-ji Temple closes at 3 p.m."]
        assert len(memory) == 5


def test_an_imported_pair_whose_confirmation_was_undone_loses_its_rank(data):
    # What 0.1.0 left of confirming the imported English and undoing that, beside a real confirmation.
    run_sql(data / "memory.sqlite", "UPDATE pairs SET key = '入口' WHERE id IN (1, 3)")
    run_sql(data / "memory.sqlite", "UPDATE pairs SET confirmed = 9e9 WHERE id = 1")
    with closing(Memory()) as memory:
        assert memory.exact("入口") == "Closed in winter."


def test_the_memory():
    with closing(Memory()) as memory:
        assert [hit[:3] for hit in memory.search("。")] == [
            ("金閣寺は午後3時に閉まります。", "The Golden Temple closes at 3 p.m.", "project"),
            ("仁和寺は美しい。", "Ninnaji Temple is beautiful.", "project"),
            ("冬は休みです。", "Closed in winter.", "project"),
            ("撮影は禁止です。", "No photography.", "signs.tmx"),
            ("駐車場は20台です。", "There is parking for 20 cars.", "signs.tmx"),
        ]
        assert memory.exact("駐車場は２０台です。") == "There is parking for 20 cars."
        assert [hit.target for hit in memory.fuzzy("仁和寺は古い。")] == ["Ninnaji Temple is beautiful."]


def test_the_memory_takes_each_migration_once_and_in_order(monkeypatch):
    def adding(mark):
        return lambda connection: connection.execute("UPDATE pairs SET target = target || ?", [mark])

    todays = memory_module.FORMAT.versions._migrations
    for marks in ("a", "abc", "abc"):
        form = memory_module.FORMAT._replace(versions=Versions(*todays, *map(adding, marks)))
        monkeypatch.setattr(memory_module, "FORMAT", form)
        with closing(Memory()) as memory:
            assert memory.exact("冬は休みです。") == f"Closed in winter.{marks}"
    monkeypatch.setattr(memory_module, "FORMAT", form._replace(versions=Versions()))
    with pytest.raises(MeishoError, match="newer Meisho"):
        Memory()


def test_the_settings(monkeypatch):
    expected = Settings(
        (Path("資料/案内.meisho"), Path("資料/看板.meisho")),
        "ja",
        "dark",
        120,
        "quickmt",
        HouseStyle(Yen.CODE, Clock.TWENTY_FOUR, NamingStyle(NameForm.JOINED, True)),
        {"folder": "資料"},
    )
    assert load_settings() == expected
    monkeypatch.setattr("meisho.settings.VERSIONS", Versions(lambda stored: stored.update(theme="light")))
    assert load_settings() == replace(expected, theme="light")


def test_the_record_of_an_installed_model():
    assert installed_packages() == [("quickmt", ("ja", "en"))]


def test_the_word_vectors():
    table = active_table()
    assert (table.fingerprint, table.origin) == ("0123abcd", "資料")
    assert (table.words, table.counts) == (["寺院", "歩く", "空海"], [300, 200, 100])
    assert table.kinds == ["place", "not-noun", "person"]
    assert table.vectors.unpacked().round(3).tolist() == [[1, 0], [0, 2], [-4, 4]]
    assert table.output_weights.unpacked().round(3).tolist() == [[-1, 0], [0, -2], [4, -4]]


def test_the_pinned_synonyms():
    assert load_choices().by_term == {
        "仁和寺": {"寺院": Choice.PINNED, "神社": Choice.BANNED, "本堂": Choice.PINNED}
    }


def test_the_paraphrase_dictionary():
    example = Example(
        "伽藍を見る。", "建物を見る。", "See garan.", "See the buildings.", "See the temple buildings."
    )
    assert load_dictionary() == [
        Paraphrase("伽藍", "建物", True, Form.CAREFUL, 4.5, 3, 0.75, example, "=checked"),
        Paraphrase("参詣", "参拝", False, Form.PAPER),
        Paraphrase("御朱印", "印"),
    ]


def test_the_blind_comparison(data):
    assert read_comparison(data / "comparison.json") == Comparison(
        (Item("門です。", "A gate.", "It is gate."), Item("塔です。", "Tower.", "A pagoda.")),
        ("auto", "plain"),
        (True, False),
        {"甲": {0: Rating(5, 2, Preference.A)}, "乙": {1: Rating(3, 3, Preference.B)}},
    )


def test_a_report_still_has_every_field(data, monkeypatch):
    """Meisho reads no report, but other programs do."""

    def fields(value, at=""):
        if isinstance(value, dict):
            return {field for key, each in value.items() for field in fields(each, f"{at}.{key}")} | {at}
        return {at}.union(*(fields(each, at) for each in value)) if isinstance(value, list) else {at}

    old = json.loads((data / "report.json").read_bytes())
    monkeypatch.setenv("MEISHO_HOME", str(data / "empty"))
    monkeypatch.chdir(data)
    Path("signs.txt").write_text(old["segments"][0]["source"], "utf-8")
    Path("terms.csv").write_text("仁和寺,Ninnaji Temple\n京都,Kyoto\n東京都庁,City Hall\n", "utf-8")
    found = set()
    # `auto` may need no stand-in, and then has none to report.
    for method in ("auto", "placeholder"):
        files = ["-o", f"{method}.txt", "--report", f"{method}.json"]
        main(["translate", "signs.txt", "-g", "terms.csv", "--method", method, *files])
        found |= fields(json.loads(Path(f"{method}.json").read_bytes()))
    assert fields(old) <= found
