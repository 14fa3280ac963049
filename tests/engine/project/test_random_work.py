"""Random work on a project, compared after each step with a simple model of it and of the memory.

The document is a list of sights. Each has a name, a paragraph of two sentences and a 同上. In the model,
work belongs to its sight, whichever sights a revision drops, adds or moves.
"""

import random
from copy import deepcopy
from dataclasses import dataclass
from itertools import count

import pytest

from meisho.project.exports import export_documents
from meisho.project.project import Project
from meisho.project.rows import Filter, State
from meisho.project.sources import pasted_sources

WORDS = [
    "春夏秋冬東",
    "西南北山川",
    "海空花鳥風",
    "月雪雨雲星",
    "門塔庭池橋",
    "松竹梅桜杉",
    "金銀鉄石玉",
    "赤青白黒緑",
]
DITTO = "同上"
IMPORTED = {DITTO: "Same as above", "春の寺": "Spring Temple"}


@dataclass
class Line:
    source: str
    continues: bool = False
    edit: str | None = None
    is_confirmed: bool = False
    remembered: tuple[int, str] | None = None
    """When, and what."""


def new_sight(words):
    name, *others = (f"{word}の" for word in words)
    sentences = Line("".join(others[:2]) + "。"), Line("".join(others[2:]) + "。", continues=True)
    return [Line(f"{name}寺"), *sentences, Line(DITTO)]


def document(sights):
    lines = (line for words in sights for line in new_sight(words))
    return pasted_sources("".join("\n\n" * (not line.continues) + line.source for line in lines))


class Work:
    def __init__(self, project, seed):
        self.project, self.chance, self.clock = project, random.Random(seed), count()
        self.shown, self.sights = WORDS[:5], {words: new_sight(words) for words in WORDS[:5]}
        self.done, self.undone = [], []

    @property
    def lines(self):
        return [line for words in self.shown for line in self.sights[words]]

    def step(self):
        self.done.append(deepcopy((self.shown, self.sights)))
        self.undone.clear()

    def pick(self, fits):
        """A line, its row's id and its sight's lines."""
        sights = (self.sights[words] for words in self.shown for _line in self.sights[words])
        found = zip(self.lines, (row.id for row in self.project.rows), sights, strict=True)
        return self.chance.choice([each for each in found if fits(each[0])] or [None])

    def edit(self, picked=None):
        line, id, _sight = picked = picked or self.pick(bool)
        self.step()
        fresh = f"Text {next(self.clock)}"
        text = self.chance.choice([fresh, IMPORTED.get(line.source, fresh)])
        line.edit, line.is_confirmed = fresh if text == self.project.row(id).edit else text, False
        self.project.edits.set(id, line.edit)
        return picked

    def confirm(self, picked=None):
        line, id, _sight = self.edit(picked)
        self.step()
        line.is_confirmed, line.remembered = True, (next(self.clock), line.edit)
        self.project.edits.confirm(id)

    def split(self):
        if picked := self.pick(lambda line: "の" in line.source[1:-2]):
            line, id, sight = picked
            self.step()
            at, place = line.source.index("の") + 1, sight.index(line)
            sight[place : place + 1] = (
                Line(line.source[:at], line.continues, line.edit),
                Line(line.source[at:], continues=True),
            )
            self.project.edits.split(id, at)

    def merge(self):
        if picked := self.pick(lambda line: line.continues):
            second, id, sight = picked
            self.step()
            place = sight.index(second) - 1
            first = sight[place]
            edit = " ".join(filter(None, (first.edit, second.edit))) or None
            sight[place : place + 2] = [Line(first.source + second.source, first.continues, edit)]
            self.project.edits.merge(self.project.rows[self.project.number(id) - 1].id)

    def revise(self):
        self.step()
        self.shown = self.chance.sample(WORDS, self.chance.randint(1, 6))
        self.project.documents.revise(document(self.shown))
        dittos = [row for row in self.project.rows if row.source == DITTO]
        for words, row in zip(self.shown, dittos, strict=True):
            ditto = self.sights.setdefault(words, new_sight(words))[-1]
            if ditto.edit is None and row.state is State.EDITED:
                ditto.edit = row.edit  # A 同上 with no work of its own may be offered another's, unconfirmed.

    def undo(self):
        if self.done:
            self.undone.append((self.shown, self.sights))
            self.shown, self.sights = self.done.pop()
        self.project.edits.undo()

    def redo(self):
        if self.undone:
            self.done.append((self.shown, self.sights))
            self.shown, self.sights = self.undone.pop()
        self.project.edits.redo()

    def reopen(self):
        self.project.close()
        self.project = Project.open(self.project.path, self.project.memory)
        self.done, self.undone = [], []

    def compare(self):
        assert [
            (row.source, None if row.state is State.MEMORY else row.edit, row.state is State.CONFIRMED)
            for row in self.project.rows
        ] == [(line.source, line.edit, line.is_confirmed) for line in self.lines]
        assert self.project.select(Filter.OPEN) == [row for row in self.project.rows if row.is_open]
        assert self.project.select(Filter.FLAGGED) == [row for row in self.project.rows if row.flagged]
        assert self.project.counts.open == sum(row.is_open for row in self.project.rows)
        lines = (line for sight in self.sights.values() for line in sight if line.remembered)
        confirmed = [(line.source, line.remembered[1]) for line in sorted(lines, key=lambda x: x.remembered)]
        pairs, memory = [*IMPORTED.items(), *confirmed], self.project.memory
        assert {hit[:2] for words in ("の", DITTO) for hit in memory.search(words)} == set(pairs)
        assert {source: memory.exact(source) for source, _english in pairs} == dict(pairs)


@pytest.mark.parametrize("seed", range(12))
def test_the_project_and_the_memory_follow_the_model(make, memory, tmp_path, seed):
    memory.import_pairs(list(IMPORTED.items()), "client.tmx")
    work = Work(make(document(WORDS[:5]), ()), seed)
    for _sight in work.shown:
        work.confirm(work.pick(lambda line: line.source == DITTO and not line.edit))
    work.reopen()
    actions = ["edit", "confirm", "confirm", "split", "merge", "revise", "undo", "undo", "redo", "reopen"]
    try:
        for action in work.chance.choices(actions, k=80):
            getattr(work, action)()
            work.compare()
        export_documents(work.project, tmp_path / "out.txt")
        exported = (tmp_path / "out.txt").read_text("utf-8-sig")
        assert all(line.edit in exported for line in work.lines if line.edit)
    finally:
        work.project.close()
