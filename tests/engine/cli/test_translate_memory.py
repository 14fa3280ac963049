import json
from pathlib import Path

import pytest

from meisho.cli import main
from meisho.exchange.bilingual import write_bilingual
from meisho.exchange.rows import BilingualRow


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("terms.csv").write_text("仁和寺,Ninnaji Temple\n", "utf-8")
    Path("in.txt").write_text("庭を歩きます。\n仁和寺は美しい。\n仁和寺へ行きます。\n", "utf-8")
    rows = [
        BilingualRow("庭を歩きます。", "", "We stroll in the garden.", edited=True),
        BilingualRow("仁和寺は美しい。", "", "Niwa-ji is beautiful.", edited=True),
        BilingualRow("仁和寺へ行きます。", "", "A machine's guess."),
    ]
    write_bilingual(Path("m.tmx"), rows)


def test_approved_pairs_are_used_and_checked(capfd):
    assert main(["translate", "in.txt", "-g", "terms.csv", "--memory", "m.tmx", "--report", "r.json"]) == 0
    out, err = capfd.readouterr()
    assert out.splitlines()[:2] == ["We stroll in the garden.", "Niwa-ji is beautiful."]
    assert "Ninnaji Temple" in out.splitlines()[2]
    assert "Machine drafts left out: 1." in err
    assert "2 from the memory." in err
    segments = json.loads(Path("r.json").read_text("utf-8"))["segments"]
    assert [segment["from_memory"] for segment in segments] == [True, True, False]
    assert [flag["kind"] for flag in segments[1]["flags"]] == ["missing-term"]


def test_a_memory_is_never_overwritten():
    before = Path("m.tmx").read_bytes()
    assert main(["translate", "in.txt", "--memory", "m.tmx", "--tmx", "m.tmx"]) == 1
    assert Path("m.tmx").read_bytes() == before
