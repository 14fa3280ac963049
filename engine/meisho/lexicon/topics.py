"""Things that a notice must not lose or confuse: hazards, directions, days, and whom a fact is for.

They are listed once, in `meisho_resources/topics.tsv` (model-written), whose columns are the fields of
`Topic`. Its words are regular expressions, in which {kanji} stands for any kanji.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from meisho_resources import ROOT

HAZARD = "hazard"
# By what it isn't, since a class that lists the kanji takes a millisecond to compile.
_KANJI = r"[^\W0-9A-Za-zぁ-ー]"
# The rest of "junior high school", or of "junior high and high school students".
_SCHOOLS = r"(?=(?:,| and| or|/| &)? (?:(?:junior|senior) )?(?:high|school|university|college|student))"
# The first one or two letters that a match must have: 電源 for 電源[をは]?切, and 裏 for (?<=の)裏側?.
_OPENING = re.compile(r"(?:\(\?<[=!][^()]*\))*((?:\w(?![?*{])){1,2})")


class Topic(NamedTuple):
    family: str
    """Its members could be mistaken for each other, as left and right could."""
    name: str
    is_needed: bool
    """Whether a notice is wrong without it. Any other may go unsaid, but must not become a relative."""
    japanese: str
    english: str
    """What says it plainly."""
    also: str
    """What may say it where the Japanese has it, but proves nothing alone: "behind" for 内側."""


@cache
def topics() -> dict[str, Topic]:
    """By name."""
    table = (ROOT / "topics.tsv").read_text(encoding="utf-8")
    lines = table.replace("{kanji}", _KANJI).replace("{schools}", _SCHOOLS).splitlines()[1:]
    rows = ([*line.split("\t"), ""][:6] for line in lines)
    return {name: Topic(family, name, bool(needed), *words) for family, name, needed, *words in rows}


@cache
def relatives(topic: Topic) -> tuple[Topic, ...]:
    return tuple(other for other in topics().values() if other.family == topic.family and other != topic)


def topics_in_reach(japanese: str) -> list[Topic]:
    """Those that the text may name. Most needn't be compiled or looked for."""
    held = {*japanese, *map("".join, pairwise(japanese))}
    return [topic for clues, topic in _clues_of_topics() if not held.isdisjoint(clues)]


@cache
def _clues_of_topics() -> list[tuple[set[str], Topic]]:
    return [(set(_clues(topic.japanese)), topic) for topic in topics().values()]


def _clues(pattern: str) -> Iterator[str]:
    """No match is without one of them: each alternative's opening, or else any of its letters."""
    depths = accumulate((mark == "(") - (mark == ")") for mark in pattern)
    bars = [at for at, depth in enumerate(depths) if pattern[at] == "|" and not depth]
    for start, end in pairwise([-1, *bars, len(pattern)]):
        opening = _OPENING.match(alternative := pattern[start + 1 : end])
        yield from [opening[1]] if opening else filter(str.isalpha, alternative)
