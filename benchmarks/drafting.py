"""Drafting's speed and memory, as ratios within one run.

usage: drafting.py SET.jsonl GLOSSARY.csv LARGE_GLOSSARY.csv MORE_PAIRS.tsv [--repeats N] [--earlier FOLDER]

Each `meisho` figure is a whole process from an empty home, and the median of N. FOLDER is a checkout of an
earlier commit, to compare with. Needs Linux.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from meisho.exchange.pairs import read_pairs
from meisho.glossary.files import read_glossary
from meisho.glossary.saving import write_glossary


class Run(NamedTuple):
    seconds: float
    megabytes: float


def run_meisho(lines: list[str], glossary: Path, *options: str, code: str = "") -> Run:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.txt")
        source.write_text("\n".join(lines), "utf-8")
        command = [sys.executable, "-m", "meisho", "translate", source, "-g", glossary, *options]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started = time.perf_counter()
        process = subprocess.Popen(
            command, env=os.environ | {"MEISHO_HOME": folder, "PYTHONPATH": code}, **quiet
        )
        _pid, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{command} failed")
        return Run(time.perf_counter() - started, usage.ru_maxrss / 1024)


def run_argos(sentences: list[str]) -> Run:
    """Argos Translate's own call on the starter's package, with its model already loaded."""
    import ctranslate2
    from argostranslate import package, settings, translate

    from meisho.models.store import list_models

    class OurSentences:
        """Argos's own splitter needs the network."""

        def split_sentences(self, text: str) -> list[str]:
            return text.split("\n")

    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(list_models()[0].forward) as archive:
        archive.extractall(folder)
        installed = package.Package(next(Path(folder).iterdir()))
        engine = ctranslate2.Translator(
            str(installed.package_path / "model"),
            inter_threads=settings.inter_threads,
            # With more threads its small batches can be ten times slower, which would flatter us.
            intra_threads=1,
            compute_type=settings.compute_type,
        )
        translate.apply_packaged_translation(installed, "京都", engine, OurSentences(), 1)
        started = time.perf_counter()
        translate.apply_packaged_translation(installed, "\n".join(sentences), engine, OurSentences(), 1)
        return Run(time.perf_counter() - started, 0)


def in_turn(runs: dict[str, Callable[[], Run]], repeats: int) -> dict[str, float]:
    """The median seconds of each. They take turns, so that a slow spell of the machine falls on all."""
    rounds = [{name: run().seconds for name, run in runs.items()} for _ in range(repeats)]
    return {name: median(each[name] for each in rounds) for name in runs}


def show(name: str, first: float, second: float) -> None:
    print(f"{name}: {first:.2f} s / {second:.2f} s = {first / second:.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("set", "glossary", "large_glossary", "more_pairs"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--earlier", type=Path)
    given = parser.parse_args()
    sentences = [pair.source for pair in read_pairs(given.set)]

    auto = partial(run_meisho, sentences, given.glossary)
    runs: dict[str, Callable[[], Run]] = {
        "Argos Translate": partial(run_argos, sentences),
        "auto": auto,
        "auto with --report": partial(auto, "--report", os.devnull),
        "plain": partial(auto, "--method", "plain"),
    }
    if given.earlier:
        code = os.pathsep.join(str(given.earlier.resolve() / name) for name in ("engine", "gui", "resources"))
        runs["the earlier auto, with its own starter"] = partial(auto, code=code)
    (bare, argos), *others = in_turn(runs, given.repeats).items()
    for name, seconds in others:
        show(f"{name} / {bare}", seconds, argos)

    with tempfile.TemporaryDirectory() as folder:
        glossaries = {"large CSV": given.large_glossary, "small CSV": given.glossary}
        for suffix in ("xlsx", "tbx"):
            glossaries[f"large {suffix.upper()}"] = path = Path(folder, f"large.{suffix}")
            write_glossary(path, read_glossary(given.large_glossary).entries)
        one = ["仁和寺は平安時代に建てられました。"]
        runs = {name: partial(run_meisho, one, path) for name, path in glossaries.items()}
        (large, csv), *others = in_turn(runs, given.repeats).items()
    for name, seconds in others:
        show(f"one sentence, {name} / {large}", seconds, csv)
    # Different sentences, since a repeated one is drafted only once.
    more = list(dict.fromkeys(pair.source for pair in read_pairs(given.more_pairs)))[:2500]
    (ten, memory), (tenth, _memory) = (run_meisho(text, given.glossary) for text in (more, more[::10]))
    show(f"{len(more)} lines ({memory:.0f} MB) / every tenth", ten, tenth)


if __name__ == "__main__":
    main()
