import json
from contextlib import closing
from dataclasses import replace

import pytest
from lxml import etree

from meisho.cli import main
from meisho.models.translator import TRIAL_BEAM, Request
from meisho.paraphrase.files import read_paraphrases, write_paraphrases
from meisho.project.memory import Memory

RARE = "その庭師は古い門を修繕した。"
LEARN = ["learn", "paraphrases", "--threshold", "2", "--epochs", "2"]


@pytest.fixture
def pairs(starter, tmp_path, monkeypatch):
    """The reference is the model's own English for a frequent word, so that word must win."""
    monkeypatch.setenv("MEISHO_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    [(best, *_rest)] = starter.forward.translate([Request(RARE.replace("修繕", "破壊"))], TRIAL_BEAM)
    found = [(f"{thing}を破壊した。", best.text) for thing in "塔橋城"] + [(RARE, best.text)]
    found += [(f"{number}です。", f"{number}.") for number in range(20)]
    (tmp_path / "pairs.tsv").write_text("".join(f"{ja}\t{en}\n" for ja, en in found), "utf-8")
    return found


def test_every_source_of_pairs_gives_the_entry(pairs, tmp_path):
    with closing(Memory()) as memory:
        for pair in pairs:
            memory.add(*pair)
        memory.export_tmx(tmp_path / "pairs.tmx")
    for number, source in enumerate(["pairs.tsv", "pairs.tmx", "--from-memory"]):
        assert main([*LEARN, source, "-o", f"{number}.csv"]) == 0
        [entry] = read_paraphrases(tmp_path / f"{number}.csv")
        assert (entry.word, entry.paraphrase, entry.accepted) == ("修繕", "破壊", None)


def test_learning_again_keeps_the_review(pairs, tmp_path):
    main([*LEARN, "pairs.tsv", "-o", "a.csv"])
    reviewed = [replace(entry, accepted=False) for entry in read_paraphrases(tmp_path / "a.csv")]
    write_paraphrases(tmp_path / "a.csv", reviewed)
    assert main([*LEARN, "pairs.tsv", "-o", "a.csv"]) == 0
    assert read_paraphrases(tmp_path / "a.csv") == reviewed != []


def test_translate_uses_accepted_entries_and_reports_them(pairs, tmp_path):
    (tmp_path / "a.txt").write_text(RARE, "utf-8")
    (tmp_path / "a.csv").write_text("accepted,word,paraphrase\nyes,修繕,修理\n,古い,新しい\n", "utf-8")
    assert main(["translate", "a.txt", "--paraphrases", "a.csv", "--report", "a.json"]) == 0
    [segment] = json.loads((tmp_path / "a.json").read_text("utf-8"))["segments"]
    assert segment["paraphrases"] == [{"source": "修繕", "paraphrase": "修理", "source_span": [9, 11]}]
    assert main(["translate", "a.txt", "--paraphrases", "a.csv", "-o", "a.csv"]) == 1


def test_evaluate_prints_both_tables_for_both_forms_and_plots_them(pairs, tmp_path, capsys):
    (tmp_path / "test.tsv").write_text("\t".join(pairs[3]), "utf-8")
    options = [
        "--threshold",
        "2",
        "--threshold",
        "50",
        "--epochs",
        "2",
        "--plot",
        "a.svg",
        "--dictionaries",
        "d",
    ]
    assert main(["evaluate", "test.tsv", "--paraphrases-from", "pairs.tsv", *options]) == 0
    rows = [line.split() for line in capsys.readouterr().out.split("Form: careful")[1].splitlines()]
    first, second = (row for row in rows if row[:1] == ["2"])
    assert (first[1], int(first[3]) - int(first[4])) == ("1", 1)
    assert second[1:3] == ["1", "1"]
    assert ["50", "0", "0", "0", "0", "0", "1"] in rows
    assert len(etree.parse(tmp_path / "a.svg").findall(".//{*}polyline")) == 6
    assert "修繕" in {entry.word for entry in read_paraphrases(tmp_path / "d" / "paper-2.csv")}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ([*LEARN, "-o", "a.csv"], "Name a file"),
        ([*LEARN, "--from-memory", "-o", "a.csv"], "no sentence pairs"),
        ([*LEARN, "pairs.tsv", "-o", "pairs.tsv"], "must end in .csv"),
        ([*LEARN, "pairs.tsv", "-o", "terms.csv"], "not a paraphrase dictionary"),
        ([*LEARN, "pairs.tsv", "-o", "a.csv", "--embeddings", "."], "tokenizer.json|extra"),
        (["evaluate", "pairs.tsv", "--plot", "a.svg"], "needs --paraphrases-from"),
    ],
)
def test_refusals_change_no_file(pairs, tmp_path, capsys, words, cause):
    (tmp_path / "terms.csv").write_text("門,gate\n", "utf-8")
    assert main(words) == 1
    message = capsys.readouterr().err
    assert any(part in message for part in cause.split("|"))
    assert (tmp_path / "terms.csv").read_text("utf-8") == "門,gate\n"
    assert not (tmp_path / "a.csv").exists()
