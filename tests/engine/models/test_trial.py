import json
import unicodedata
from pathlib import Path

import pytest
from rapidfuzz import fuzz, process

from meisho.cli import main
from meisho.core.errors import Cancelled
from meisho.core.home import data_folder
from meisho.evaluation.trial import run_trial, trial_sentences, try_models
from meisho.glossary.matching import Glossary
from meisho.models.installing import install_models
from meisho.models.store import STARTER, find_model, list_models, remove_model, weights_at
from meisho.models.trials import TRIAL_FOLDER, Trial, save_trial, starters_trial
from meisho.profile import read_glossaries

pytest_plugins = ["tests.model_fixtures"]

RECIPE = Path(__file__).parents[3] / "packaging" / "starter"


def as_released(folder, padding=0):
    """Installs it as 0.1.0 did. CTranslate2 ignores the padding, which makes it the larger file."""
    with (folder / "model.bin").open("ab") as weights:
        weights.write(bytes(padding))
    [name] = install_models(folder)
    record = {"version": 1, "name": name, "source": "ja", "target": "en"}
    (find_model(name).forward / "meisho.json").write_text(json.dumps(record))


def scored(name, quality):
    save_trial(name, weights_at(find_model(name).forward).fingerprint(), Trial(quality, 1.5))


def test_the_figure_that_ships_is_the_starters_own():
    measured = run_trial(find_model(STARTER)).quality
    # Processors round differently, and one other draft in 32 moves the figure.
    assert starters_trial().quality == pytest.approx(measured, abs=1.5), f"Put {measured} in starter.json."


def test_no_starter_trains_on_a_trial_sentence_or_its_near_twin():
    files = RECIPE.glob("written/*.tsv")
    lines = (line for file in files for line in file.read_text("utf-8").splitlines())
    written = [unicodedata.normalize("NFKC", line.split("\t")[1]) for line in lines if "\t" in line]
    assert len(written) > 10_000
    twins = [
        process.extractOne(row[0], written, scorer=fuzz.ratio, score_cutoff=80) for row in trial_sentences()
    ]
    assert [twin[0] for twin in twins if twin] == []
    assert "trial/sentences.tsv" in (RECIPE / "README.md").read_text("utf-8")


def test_both_references_of_each_sentence_obey_the_trials_glossary():
    entries, problems = read_glossaries([TRIAL_FOLDER / "glossary.csv"])
    glossary, used = Glossary(entries), set()
    for source, first, second in trial_sentences():
        for match in glossary.find(source):
            assert match.entry.target in first
            assert match.entry.target in second
            used.add(match.entry)
    assert (used, problems) == (set(entries), ())


def test_the_starters_quality_is_listed_without_loading_a_model(monkeypatch, capsys):
    monkeypatch.setattr("ctranslate2.Translator", lambda *_, **__: pytest.fail("A model was loaded."))
    assert main(["models", "list"]) == 0
    assert f"\t{starters_trial().quality:.0f} of 100\tnot timed yet" in capsys.readouterr().out


def test_a_larger_but_poorer_model_is_installed_and_not_used(tiny, short_trial, capsys):
    folder = tiny("poor-ja-en")
    with (folder / "model.bin").open("ab") as weights:
        weights.write(bytes(find_model(STARTER).size))
    assert main(["models", "install", str(folder)]) == main(["models", "list"]) == 0
    *_installing, in_use, starter, poor = capsys.readouterr().out.splitlines()
    assert in_use == f"Drafts now come from {STARTER}."
    assert "in use" in starter
    assert "worse than the starter" in poor
    assert starter.endswith("seconds a sentence")
    assert poor.endswith("seconds a sentence")
    assert main(["models", "use", "poor"]) == main(["models", "try"]) == 0
    assert find_model().name == "poor"


def test_the_best_score_wins_until_that_model_is_damaged(tiny, capsys):
    for name, quality in (("good", 70), ("best", 80), ("fair", 60)):
        install_models(tiny(f"{name}-ja-en"))
        scored(name, quality)
    assert find_model().name == "best"
    assert main(["models", "list"]) == 0
    assert "\t80 of 100, better than the starter\t1.5 seconds a sentence" in capsys.readouterr().out
    (find_model().forward / "src.spm.model").unlink()
    assert find_model().name == "good"


def test_other_weights_do_not_inherit_a_names_score(tiny):
    install_models(tiny("mine-ja-en"))
    scored("mine", 80)
    remove_model("mine")
    install_models(tiny("mine-ja-en", likes=("▁tea",)))
    assert (find_model("mine").trial, find_model().name) == (None, STARTER)


def test_a_cancelled_trial_leaves_the_model_installed_and_unused(repack, short_trial):
    reports = []

    def cancel_in_the_second_model(done, total):
        reports.append(done)
        if done >= total / 2:
            raise Cancelled

    install_models(repack.as_folder("mine", repack.quickmt()))
    with pytest.raises(Cancelled):
        try_models(["mine"], cancel_in_the_second_model)
    assert reports == sorted(reports)
    assert (find_model("mine").trial, find_model().name) == (None, STARTER)


def test_a_model_from_the_released_version_stays_in_use_until_the_next_trial(tiny, repack, short_trial):
    as_released(tiny("old-ja-en"), padding=find_model(STARTER).size)
    assert (find_model().name, find_model().trial) == ("old", None)
    install_models(repack.as_folder("new", repack.quickmt()))
    assert find_model().name == "old"
    assert try_models(["new"]) == {}
    assert find_model("old").trial.quality < find_model("new").trial.quality
    assert find_model().name == "new"


def test_a_package_that_argos_gains_after_a_trial_does_not_take_over(repack, monkeypatch):
    scored(STARTER, 40)
    repack.as_folder("ja_en", repack.argos())
    monkeypatch.setattr("argostranslate.settings.package_dirs", [repack.folder])
    assert (len(list_models()), find_model().name) == (2, STARTER)


def test_a_model_that_fails_its_trial_is_named_and_stops_no_other(tiny, repack, short_trial, capsys):
    as_released(tiny("broken-ja-en"))
    (find_model("broken").forward / "src.spm.model").write_bytes(b"damaged")
    install_models(repack.as_folder("mine", repack.quickmt()))
    assert main(["models", "try"]) == 1
    assert "broken: the trial failed." in capsys.readouterr().out
    assert find_model().name == "mine"


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1, "models": {"mine": {"a": {"quality": "x"}}}}'])
def test_damaged_results_count_as_none_and_are_written_afresh(text, tiny):
    install_models(tiny("mine-ja-en"))
    (data_folder() / "trials.json").write_text(text)
    assert find_model().name == STARTER
    scored("mine", 80)
    assert find_model().name == "mine"


def test_a_newer_meishos_results_are_left_alone(short_trial):
    data_folder().mkdir(parents=True)
    (data_folder() / "trials.json").write_text('{"version": 99}')
    assert "newer Meisho" in try_models([STARTER])[STARTER]
    assert (data_folder() / "trials.json").read_text() == '{"version": 99}'
