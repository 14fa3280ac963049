"""Compile EDICT and ENAMDICT into the lexicon's dictionary.

usage: dictionary.py EDICT ENAMDICT
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from meisho.japanese.script import ANY_KANJI, KANJI, has_japanese
from meisho.lexicon.index import FOLDER, GIVEN_NAME_MARK, NAME_MARK, NameTag, Tag, key_of
from meisho.lexicon.packed import write_packed

# 門限 [もんげん] /(n) closing time/lockup/curfew/
LINE = re.compile(r"(\S+) (?:\[(\S+)\] )?/(.+)/")
# "(n,vs) (1) (uk) ", before a sense's first wording.
LABEL = re.compile(r"\(([A-Za-z0-9,-]+)\) ")
PART_OF_SPEECH = re.compile("(?:n|v[1-5ksznr]|adj|adv|exp|int|pn|suf|pref|ctr|prt|num|conj|aux)(?![a-z]{2})")
OTHER_LABEL = re.compile(
    "[0-9]+|uk|abbr|col|id|hon|hum|pol|fam|fem|male|joc|chn|sens|hist|dated|litf|poet|on-mim|yoji|proverb"
    "|quote|rare|ok|ik|io|oK|iK|ateji|gikun|tradem|Buddh|food|med|ling|sports|music|sumo|baseb|astron|cop|unc"
    "|physics|chem|law|biol|anat|geol|MA|finc|bot|mil|Shinto|archit|shogi|Christn|engr|econ|bus|zool|geom"
)
# No pamphlet means these, and each would let a wrong translation pass.
UNLIKELY = re.compile("arch|obs|obsc|sl|vulg|X|derog|net-sl|m-sl|mahj|hanaf|comp|math")
OLD_SPELLINGS = {"ok", "ik"}
REMARK = re.compile(r" ?\([^()]*\)")
# "(Rhododendron spp.)", "Scomber japonicus)", "(family Cervidae)"
LATIN_NAME = re.compile(
    r"[( ][A-Z][a-z]+ (?:spp?\.|[a-z]+(?:us|a|um|is|i|es|e|ns|or|x|s)\b)[^()]*\)|\((?:family|genus) "
)
MOST_SENSES, MOST_WORDINGS, LONGEST_WORDING, LONGEST_KEY = 8, 6, 70, 16
NAME_TAGS = {"p": NameTag.PLACE, "st": NameTag.PLACE, "s": NameTag.SURNAME, "h": NameTag.PERSON}
NAME_TAGS |= dict.fromkeys(("u", "o", "c"), NameTag.OTHER)
GIVEN_NAME = re.compile(f"[{KANJI}]{{2,5}}")


class Sense(NamedTuple):
    labels: set[str]
    wordings: list[str]


def lines(path: Path) -> Iterator[tuple[str, str, str]]:
    """The key, reading and body of each entry. The first line is the file's credit."""
    for line in path.read_text("euc_jis_2004", errors="replace").splitlines()[1:]:
        if (found := LINE.fullmatch(line)) and has_japanese(found[1]) and len(found[1]) <= LONGEST_KEY:
            yield key_of(found[1]), key_of(found[2] or ""), found[3]


def without_remarks(wording: str) -> str:
    for _depth in range(3):
        wording = REMARK.sub("", wording)
    return " ".join(wording.replace("|", " ").split())


def senses_of(body: str) -> list[Sense]:
    senses: list[Sense] = []
    for wording in body.removesuffix("/(P)").split("/"):
        labels: set[str] = set()
        while label := LABEL.match(wording):
            parts = label[1].split(",")
            if not (
                OTHER_LABEL.fullmatch(label[1])
                or UNLIKELY.fullmatch(label[1])
                or PART_OF_SPEECH.match(parts[0])
            ):
                break
            labels.update(parts)
            wording = wording[label.end() :]
        if labels or not senses:
            senses.append(Sense(labels, []))
        if LATIN_NAME.search(wording):
            senses[-1].labels.add("species")
        wording = without_remarks(wording)
        if any(label.startswith("v") or label == "exp" for label in senses[-1].labels):
            wording = wording.removeprefix("to ")
        if 0 < len(wording) <= LONGEST_WORDING and not set("()") & set(wording):
            senses[-1].wordings.append(wording)
    return [sense for sense in senses if sense.wordings]


def tags_of(senses: list[Sense], is_common: bool) -> str:
    labels = set().union(*(sense.labels for sense in senses))
    holds = {
        Tag.NOUN: bool(labels & {"n", "n-t", "n-adv", "n-suf"}),
        Tag.VERB: any(re.match("v[1-5kz]|vs-", label) for label in labels),
        Tag.ADJECTIVE: any(label.startswith(("adj-i", "adj-na", "adj-t", "adv")) for label in labels),
        Tag.COMMON: is_common,
        Tag.FOOD: "food" in labels,
        Tag.SPECIES: "species" in senses[0].labels,
    }
    return "".join(tag for tag, is_so in holds.items() if is_so)


def word_rows(path: Path) -> list[tuple[str, ...]]:
    ranked: dict[tuple[str, ...], tuple[bool, ...]] = {}
    for key, reading, body in lines(path):
        everything, is_common = senses_of(body), body.endswith("/(P)")
        if not everything or everything[0].labels & OLD_SPELLINGS:
            continue
        senses = [sense for sense in everything if not any(map(UNLIKELY.fullmatch, sense.labels))]
        is_unlikely = not senses
        senses = (senses or everything)[:MOST_SENSES]
        in_kana = [sense for sense in senses if "uk" in sense.labels | senses[0].labels] if reading else []
        for spelling, kana, own in ((key, reading, senses), (reading, "", in_kana)):
            if own:
                cell = "|".join("/".join(sense.wordings[:MOST_WORDINGS]) for sense in own)
                # A word that is always in kana comes before one that only may be.
                rank = is_unlikely, not is_common, spelling != key
                ranked.setdefault((spelling, kana, tags_of(own, is_common), cell), rank)
    rows: dict[tuple[str, ...], tuple[str, ...]] = {}
    for key, kana, tags, cell in sorted(ranked, key=ranked.__getitem__):
        rows.setdefault((key, kana, cell), (key, kana, tags, cell))
    return list(rows.values())


def name_rows(path: Path) -> list[tuple[str, ...]]:
    """Given names have keys of their own, since almost any two kanji are one."""
    rows: list[tuple[str, ...]] = []
    given: list[tuple[str, ...]] = []
    for key, reading, body in lines(path):
        labels = [part for label in LABEL.findall(body) for part in label.split(",")]
        tags = "".join(dict.fromkeys(NAME_TAGS[label] for label in labels if label in NAME_TAGS))
        english = without_remarks(body.split("/")[0])
        # An unsorted name this short is nearly always a given name.
        is_given_name = labels == ["u"] and len(key) < 3
        if GIVEN_NAME.fullmatch(key) and not {"g", "m", "u"}.isdisjoint(labels):
            given.append((GIVEN_NAME_MARK + key, reading))
        if tags and not is_given_name:
            says_more = not ANY_KANJI.search(key) or (" " in english and labels != ["st"])
            rows.append((NAME_MARK + key, reading, tags, english if says_more else ""))
    return sorted(dict.fromkeys(rows), key=lambda row: NameTag.PLACE not in row[2]) + given


if __name__ == "__main__":
    edict, enamdict = map(Path, sys.argv[1:])
    write_packed(FOLDER / "dictionary.sqlite", word_rows(edict) + name_rows(enamdict))
