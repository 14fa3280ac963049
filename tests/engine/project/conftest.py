from pathlib import Path

import pytest

from meisho.drafting.draft import Draft
from meisho.glossary.entries import Entry
from meisho.glossary.files import GlossaryFile
from meisho.project.drafts import Drafted
from meisho.project.memory import Memory
from meisho.project.project import Project
from meisho.project.sources import pasted_sources

TEXT = "仁和寺は美しい。庭を歩きます。\n拝観料は500円です。\n仁和寺は美しい。\n清水さんが案内します。\n"
BOARD = GlossaryFile(Path("board.csv"), (Entry("仁和寺", "Ninnaji Temple"), Entry("清水", "Kiyomizu")))


@pytest.fixture
def memory(tmp_path):
    memory = Memory(tmp_path / "記憶" / "memory.sqlite")
    yield memory
    memory.close()


@pytest.fixture
def make(tmp_path, memory):
    made = []

    def make(sources=TEXT, glossaries=(BOARD,)):
        sources = pasted_sources(sources) if isinstance(sources, str) else sources
        path = tmp_path / "観光 案内" / f"{len(made)}.meisho"
        made.append(Project.create(sources, memory, glossaries, path=path))
        return made[-1]

    yield make
    for project in made:
        project.close()


@pytest.fixture
def project(make):
    return make()


@pytest.fixture
def scripted():
    """Stands in for the model where only the logic is tested."""
    return lambda batch: Drafted(batch, tuple(Draft(r.source, "Bare.", "A draft of it.") for r in batch.rows))


@pytest.fixture
def drafted(project, scripted):
    project.drafts.take(scripted(project.drafts.batch(99)))
    return project
