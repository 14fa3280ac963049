"""Sentence pairs, and the files that carry them from preparation to training."""

import bz2
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

JAPANESE_SCRIPT = re.compile(r"[\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")

Kind = Literal["name", "noun", "number", "fact"]


class Span(NamedTuple):
    """A stretch of the Japanese, and the stretch of the English that translates it."""

    kind: Kind
    japanese_start: int
    japanese_end: int
    english_start: int
    english_end: int


class Pair(NamedTuple):
    topic: str
    japanese: str
    english: str
    spans: tuple[Span, ...] = ()
    # Where to cut the Japanese, and what to put there, to end it in です or ます.
    polite_ending: tuple[int, str] | None = None


def write_pairs(path: Path, pairs: Iterable[Pair]) -> None:
    """Write through a temporary name, so that a file that exists is complete."""
    partial = path.with_suffix(".partial")
    with bz2.open(partial, "wt", encoding="utf-8") as file:
        for pair in pairs:
            file.write(json.dumps(pair, ensure_ascii=False, separators=(",", ":")) + "\n")
    partial.replace(path)


def read_pairs(path: Path) -> list[Pair]:
    rows = map(json.loads, bz2.decompress(path.read_bytes()).splitlines())
    return [
        Pair(topic, japanese, english, tuple(Span(*span) for span in spans), ending)
        for topic, japanese, english, spans, ending in rows
    ]


def read_table(path: Path) -> list[list[str]]:
    """Rows of a tab-separated file without quoting."""
    return [line.split("\t") for line in path.read_text("utf-8").split("\n") if line]
