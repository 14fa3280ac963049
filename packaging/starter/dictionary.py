"""EDICT, as short pairs to teach and as glosses that locate nouns in sentence pairs."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cleaning import BRACKET, normalise
from pairs import Pair

AMBIGUOUS = re.compile(r".|[ぁ-ゖ]+")
LINE = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.+)/")
# An entry with any other tag is obsolete, slang, or a term of some science.
EVERYDAY_NOUN_TAGS = frozenset({"n", "vs", "adj-no", "uk", "abbr", "wasei", "hon", "pol", "food", "1"})
PLAIN_GLOSS = re.compile(r"[A-Za-z][A-Za-z' -]+[a-z]")


class Entry(NamedTuple):
    headword: str
    tags: frozenset[str]
    glosses: tuple[str, ...]
    is_common: bool


def read_edict(path: Path) -> Iterator[Entry]:
    for line in path.read_text("euc_jp", errors="replace").split("\n")[1:]:
        if not (match := LINE.fullmatch(line)):
            continue
        headword, _, body = match.groups()
        fields = body.split("/")
        tags = frozenset(",".join(re.findall(r"\(([\w,-]+)\)", fields[0])).split(","))
        bare = (BRACKET.sub("", BRACKET.sub("", field)).strip() for field in fields)
        glosses = tuple(g for g in bare if PLAIN_GLOSS.fullmatch(g) and g.count(" ") < 6)
        if glosses:
            yield Entry(normalise(headword), tags, glosses, fields[-1] == "(P)")


def noun_glosses(entries: Iterable[Entry]) -> dict[str, list[str]]:
    found = defaultdict(list)
    for entry in entries:
        if "n" in entry.tags and "adv" not in entry.tags:
            found[entry.headword] += [gloss.lower() for gloss in entry.glosses]
    return found


def common_word_pairs(entries: Iterable[Entry]) -> Iterator[Pair]:
    """Each common word and each food, with its first gloss."""
    taught = set()
    for entry in entries:
        unfit = entry.tags & {"prt", "suf", "pref", "ctr", "aux-v", "vulg", "derog", "arch"}
        if (entry.is_common or "food" in entry.tags) and not unfit and entry.headword not in taught:
            taught.add(entry.headword)
            gloss = entry.glosses[0].removeprefix("to ")
            yield Pair("WORD", entry.headword, gloss[0].upper() + gloss[1:])


def noun_pairs(entries: list[Entry]) -> Iterator[Pair]:
    """Each common noun and each food with its first gloss, as it would stand inside a sentence."""
    wanted = {pair.japanese for pair in common_word_pairs(entries)}
    for entry in sorted(entries, key=lambda entry: not entry.is_common):
        headword, gloss = entry.headword, entry.glosses[0]
        is_everyday = "n" in entry.tags and entry.tags <= EVERYDAY_NOUN_TAGS and gloss.count(" ") < 4
        if is_everyday and headword in wanted and not AMBIGUOUS.fullmatch(headword):
            yield Pair("NOUN", headword, gloss)
        wanted.discard(headword)
