"""The real starter, standing in for a language model with scripted answers or random weights."""

import threading

import psutil
import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from meisho.core.errors import MeishoError
from meisho.core.progress import unwatched
from meisho.glossary.entries import Entry
from meisho.glossary.files import GlossaryFile
from meisho.models.gguf.language_model import GgufTranslator
from meisho.models.gguf.process import Process
from meisho.models.installing import install_models
from meisho.models.store import STARTER
from meisho.models.translator import Hypothesis
from meisho_gui.features.sentence_panel import SentencePanel
from meisho_gui.slow_worker import Pace

ENGLISH = {
    "庭は静かです。": "Quiet is the garden.",
    "池は深いです。": "Deep is the pond.",
    "山は高いです。": "High is the mountain.",
    "川は長いです。": "Long is the river.",
}
TEXT, BETTER = "\n".join(ENGLISH), list(ENGLISH.values())
WORDINGS = ["The garden is a very quiet one.", "A quiet garden."]


class Slow:
    """It answers only while `running` is set."""

    def __init__(self):
        self.running = threading.Event()
        self.briefs = []
        self.refusal = None

    def answer(self, briefs, progress=unwatched):
        self.briefs += briefs
        while briefs and not self.running.wait(0.005):
            progress(0, 1)
        if self.refusal and any(self.refusal in brief.text for brief in briefs):
            raise MeishoError("It refused.")
        return [Hypothesis(self._say(brief), -0.5) for brief in briefs]

    def _say(self, brief):
        english = WORDINGS[brief.seed % 2] if brief.seed else ENGLISH.get(brief.text, "It is a fine view.")
        return english.replace("pond", dict(brief.terms).get("池", "pond"))


@pytest.fixture
def tiny(user, tmp_path, tiny_gguf):
    [name] = install_models(tiny_gguf(tmp_path / "tiny.gguf", chat=True))
    user.session.set_model(name)
    return name


@pytest.fixture
def slow(tiny, monkeypatch):
    script = Slow()
    monkeypatch.setattr(GgufTranslator, "answer", lambda _model, *arguments: script.answer(*arguments))
    return script


def paste(user, text=TEXT):
    """Returns the starter's drafts."""
    user.paste(text, drafts=False)
    user.wait(lambda: not user.project.drafts.waiting and not user.session.worker.job)
    return english(user)


def english(user):
    return [row.translation for row in user.rows]


def finish(user, slow):
    user.pause(0)
    slow.running.set()
    user.settle()


def test_the_starters_drafts_come_first_and_only_untouched_rows_are_replaced(user, slow):
    first = paste(user)
    stages = []
    user.session.progressed.connect(lambda stage, *_done: stages.append(stage))
    assert "garden" in first[0]
    assert user.session.segments.shown(0).after.aside.startswith("Provisional draft")
    assert "Provisional draft" in user.table.editor.accessibleDescription()
    user.wait(lambda: "Better drafts: 0 of 4" in stages)
    user.rewrite("My words.")
    user.press("Return", "Ctrl+Return")
    finish(user, slow)
    assert english(user) == ["My words.", first[1], *BETTER[2:]]
    assert user.table.editor.text() == BETTER[2]
    assert not any("Provisional" in user.session.segments.shown(line).after.aside for line in range(4))
    user.press("Ctrl+PgUp", "Ctrl+0")
    user.settle()
    assert english(user)[0] == BETTER[0]


@pytest.mark.parametrize("work", ["caret", "selection", "kana"])
def test_a_row_in_use_is_replaced_only_once_it_is_left(user, slow, work):
    first = paste(user)
    if work == "kana":
        QApplication.sendEvent(user.table.editor, QInputMethodEvent("にわ", []))
    else:
        user.press("Left" if work == "caret" else "Ctrl+A")
    finish(user, slow)
    assert english(user) == [first[0], *BETTER[1:]]
    if work == "kana":
        QApplication.sendEvent(user.table.editor, QInputMethodEvent("", []))
    user.press("Return")
    user.settle()
    assert english(user) == BETTER


def test_a_draft_that_came_as_the_key_went_down_is_not_confirmed(user, slow, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr("meisho_gui.session.monotonic", lambda: now[0])
    paste(user, "庭は静かです。")
    finish(user, slow)
    user.press("Ctrl+Return")
    assert (user.rows[0].edit, "Read it" in user.notice) == (None, True)
    now[0] += 2
    user.press("Ctrl+Return")
    assert user.rows[0].remembered == BETTER[0]


def test_the_rows_in_view_are_replaced_first(user, slow):
    names = "庭池山川門橋塔森道空"
    paste(
        user,
        "".join(f"{name}は{kind}です。\n" for kind in ("静か", "有名", "立派", "見事") for name in names),
    )
    user.press("Shift+F5", "Ctrl+PgDown")
    user.pause(0.05)
    top, replaced = user.table.rowAt(0), []
    user.session.slow_worker.drafted.connect(lambda _job, change: replaced.extend(change.ids))
    user.press("F5")
    finish(user, slow)
    numbers = [user.project.number(id) for id in replaced]
    assert (numbers[0], sorted(numbers)) == (top, list(range(40)))
    assert numbers[0] > 20


def test_cancel_keeps_the_drafts_and_a_restart_goes_on_with_the_provisional_ones(user, slow):
    first = paste(user)
    user.press("Left")
    finish(user, slow)
    slow.running.clear()
    slow.briefs.clear()
    user.press("Return")
    user.wait(lambda: slow.briefs)
    user.window.status.cancel.click()
    assert not user.session.translating
    user.quit()  # This would never return if the model's thread were still waiting for its answer.
    slow.briefs.clear()
    user.start()
    user.wait(lambda: user.project and slow.briefs)
    assert english(user) == [first[0], *BETTER[1:]]
    finish(user, slow)
    assert (english(user), {brief.text for brief in slow.briefs}) == (BETTER, {"庭は静かです。"})


def test_a_changed_term_brings_both_drafts_again_for_its_rows_alone(user, slow, folder):
    paste(user)
    finish(user, slow)
    slow.running.clear()
    terms = GlossaryFile(folder / "g.csv", (Entry("池", "Mirror Pond"),))
    user.session.change_glossary(lambda project, progress: project.glossaries.add(terms, progress))
    user.wait(lambda: user.rows[1].provisional)
    assert "Mirror Pond" in english(user)[1]
    assert [row.provisional for row in user.rows] == [False, True, False, False]
    finish(user, slow)
    assert english(user)[1] == "Deep is the Mirror Pond."


def test_going_back_to_a_fast_model_leaves_nothing_provisional(user, slow, tiny):
    first = paste(user)
    user.session.set_model(STARTER)
    user.settle()
    assert (english(user), user.project.drafts.improvable) == (first, 0)
    user.session.set_model(tiny)
    user.wait(lambda: user.project.drafts.improvable == 4)
    user.session.update_settings(model=STARTER)  # As on a PC that lacks the model.
    user.quit()
    user.start()
    user.wait(lambda: user.project)
    user.settle()
    assert (english(user), user.project.drafts.improvable) == (first, 0)


def test_nothing_else_waits_for_the_slow_model(user, slow, folder):
    first = paste(user)
    user.wait(lambda: slow.briefs)
    user.press("Shift+F6")
    user.wait(lambda: "庭" in str(user.feature(SentencePanel).round_trip))
    user.through("Ctrl+Shift+E", user.name_file(folder / "out.txt"))
    user.settle(drafts=False)
    assert (folder / "out.txt").read_text(encoding="utf-8-sig").splitlines() == first
    QApplication.clipboard().setText("川は長いです。")

    def scratch(dialog):
        user.wait(lambda: dialog.english.toPlainText() == first[3])
        assert "provisional" in dialog.status.text()
        slow.running.set()
        user.wait(lambda: dialog.english.toPlainText() == BETTER[3])
        user.press("Escape")

    user.through("Ctrl+Shift+T", scratch)
    user.settle()
    assert english(user) == BETTER


def test_the_model_is_told_neighbours_headings_and_the_nearest_match(user, slow, folder):
    user.session.memory.add("庭はとても静かです。", "The garden is very quiet.")
    page = "<p>庭は静かです。</p><p>池は深いです。</p><table><tr><th>場所</th><th>見どころ</th></tr>"
    (folder / "a.html").write_text(
        page + "<tr><td>北側</td><td>山は高いです。</td></tr></table>", encoding="utf-8"
    )
    slow.running.set()
    user.choose("Ctrl+O", folder / "a.html")
    told = {brief.text: brief for brief in reversed(slow.briefs)}
    assert "池は深いです。" in told["庭は静かです。"].context
    assert told["庭は静かです。"].match == ("庭はとても静かです。", "The garden is very quiet.")
    assert "見どころ" in told["山は高いです。"].context


def test_a_row_that_the_model_refuses_keeps_its_draft_and_says_so(user, slow):
    slow.refusal = "池"
    first = paste(user)
    finish(user, slow)
    assert english(user) == [BETTER[0], first[1], *BETTER[2:]]
    assert "It refused." in user.rows[1].findings[0].message
    slow.refusal = None
    user.press("F5")
    user.settle()
    assert english(user) == BETTER


def test_with_too_little_memory_the_starter_goes_on(user, tiny, monkeypatch):
    small = psutil.virtual_memory()._replace(total=10**9)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: small)
    user.paste(TEXT)
    assert "too little memory" in user.notice
    assert "F5 tries again" in user.notice
    user.window.notice.dismiss()
    user.paste("私は毎朝コーヒーを飲みます。")
    assert ("coffee" in english(user)[0], user.rows[0].provisional, user.notice) == (True, True, "")


def test_killing_the_child_loses_nothing_and_closing_ends_it(user, tiny, monkeypatch):
    killed, post = [], Process.post

    def kill_the_first(process, *arguments):
        if not killed:
            killed.append(process.pid)
            psutil.Process(process.pid).kill()
        return post(process, *arguments)

    monkeypatch.setattr(Process, "post", kill_the_first)
    user.paste(TEXT)
    child = user.session.slow_worker.service.model.forward.weights.server.process
    assert killed[0] != child.pid
    assert [(bool(row.drafted), row.provisional) for row in user.rows] == [(True, False)] * 4
    assert user.notice == ""
    user.quit()
    assert not child.is_alive
    user.start()


def test_the_time_left_goes_by_the_trial_and_then_by_the_work():
    assert Pace(None).time_left(100) == ""
    pace = Pace(2.0)
    assert (pace.time_left(20), pace.time_left(150)) == ("under a minute left", "about 5 minutes left")
    pace.note(8, 48.0)
    assert (pace.time_left(10), pace.time_left(1500)) == ("about 1 minute left", "about 2.5 hours left")


def test_other_wordings_come_before_the_waiting_rows_and_can_be_cancelled(user, slow):
    first = paste(user)

    def cancel(dialog):
        user.wait(lambda: slow.briefs and dialog.confirm.isEnabled())
        assert all("Kyoto starter" in line for line in dialog.wordings.lines.stringList())
        user.press("Escape")

    def take_the_one_that_fits(dialog):
        slow.running.set()
        user.wait(lambda: "Enter takes one" in dialog.status.text())
        lines = dialog.wordings.lines.stringList()
        fits = "A quiet garden.\n(tiny · 15 characters)"
        assert [line for line in lines if "tiny" in line] == [fits]
        user.press(*["Down"] * lines.index(fits))
        user.press("Return")

    user.wait(lambda: slow.briefs)
    slow.briefs.clear()
    user.rewrite("The garden is calm.")
    user.through("F12", cancel)
    assert english(user) == ["The garden is calm.", *first[1:]]
    user.through("Shift+F12", take_the_one_that_fits)
    assert user.table.editor.text() == "A quiet garden."
    user.press("Ctrl+Z")
    assert english(user)[0] == "The garden is calm."


def test_the_starter_has_other_wordings_and_keeps_to_a_sheets_limit(user, folder):
    (folder / "a.csv").write_text(
        "日本語,英語,文字数上限\n春には多くの観光客がこの寺を訪れます。,,200\n庭の池には大きな鯉がいます。,,5\n",
        encoding="utf-8",
    )
    user.choose("Ctrl+O", folder / "a.csv", user.accept)
    draft = user.rows[0].drafted

    def take_the_second(dialog):
        user.wait(dialog.confirm.isEnabled)
        user.press("Down")
        assert "of 200 characters" in dialog.wordings.lines.stringList()[1]
        user.press("Return")

    def find_none(dialog):
        user.wait(lambda: "5 characters or fewer" in dialog.status.text())
        user.press("Return", "Escape")

    user.through("F12", take_the_second)
    assert user.rows[0].edit not in (None, draft)
    assert "temple" in user.rows[0].edit
    user.press("Ctrl+Z", "Return")
    user.through("Shift+F12", find_none)
    assert [row.edit for row in user.rows] == [None, None]
