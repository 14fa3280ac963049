"""Compile SCOWL's word lists into the spelling dictionary.

usage: words.py FOLDER, which has SCOWL's lists, as /usr/share/dict/scowl of Debian's `scowl` does

Each line of words.tsv.gz has a word in lower case and a tab. Then come, divided by commas, how common it is,
the word with its capitals if it needs any, the variety that it belongs to, and the other variety's spelling.
"""

import gzip
import re
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

from meisho.english.names import without_accents
from meisho.english.spelling import FOLDER, is_romanised
from meisho.facts.style import Spelling

# SCOWL's own spelling dictionaries stop at 60. A rarer word may hide a slip, unless it is long.
USUAL_SIZE, SIZE_FOR_LONG_WORDS, LARGEST_SIZE = 60, 70, 80
LONG_WORD = 11
WEIGHTS = {10: 40, 20: 12, 35: 4}
LEAST_USES = 2
WRITTEN = Path(__file__).parents[1] / "starter" / "written"
# What may differ between an American word and its British twin.
CHANGES = {
    "or": "our", "er": "re", "ere": "re", "eri": "ri", "iz": "is", "yz": "ys", "l": "ll", "ll": "l",
    "ens": "enc", "e": "ae|oe", "gray": "grey", "jewelry": "jewellery", "mol": "moul",
    "aluminum": "aluminium", "plow": "plough", "paj": "pyj", "coz": "cos", "skep": "scep", "sulf": "sulph",
    "mustach": "moustach", "artif": "artef", "specialt": "specialit", "judgm": "judgem", "edgm": "edgem",
    "aging": "ageing", "airplane": "aeroplane", "practic": "practis", "chili": "chilli", "gram": "gramme",
    "story": "storey", "stories": "storeys", "check": "cheque", "tire": "tyre", "curb": "kerb",
    "draft": "draught", "licor": "liquor", "mollusk": "mollusc",
}  # fmt: skip
# Each variety uses these too: Japanese whisky is never whiskey.
EITHER = re.compile("whisk(?:e?y|ies)|worship|omelet|catalog|[ie]nquir|yogh?urt|learn|burn|spel|dream|smel")


def read_lists(folder: Path, varieties: str, largest: int = USUAL_SIZE) -> dict[str, int]:
    """Each word, with the size of the smallest list that has it."""
    paths = (path for variety in varieties.split() for path in folder.glob(f"{variety}-*"))
    sizes: dict[str, int] = {}
    for size, path in sorted((int(path.suffix[1:]), path) for path in paths):
        for word in without_accents(path.read_text(encoding="utf-8")).split():
            is_wanted = size <= largest or (size <= SIZE_FOR_LONG_WORDS and len(word) >= LONG_WORD)
            if is_wanted and not word.endswith("'s") and word.isascii():
                sizes.setdefault(word, size)
    return sizes


def british_forms(american: str) -> list[str]:
    """With one of `CHANGES` or two, as "colorize" needs."""
    changes = [
        (found.start(), found.start() + len(old), new)
        for old, news in CHANGES.items()
        for found in re.finditer(f"(?={old})", american)
        for new in news.split("|")
    ]
    once = [american[:start] + new + american[end:] for start, end, new in changes]
    pairs = (pair for pair in combinations(sorted(changes), 2) if pair[0][1] <= pair[1][0])
    return once + [
        american[: a[0]] + a[2] + american[a[1] : b[0]] + b[2] + american[b[1] :] for a, b in pairs
    ]


def main(folder: Path) -> None:
    american, british = read_lists(folder, "english american"), read_lists(folder, "english british")
    twins: dict[str, str] = {}
    for word in sorted(american, key=lambda word: (word in british, american[word], word)):
        forms = [form for form in british_forms(word) if form in british and form not in american]
        # "Analyses" is American too, as a noun.
        forms += [word.replace("yzes", "yses")] * word.endswith("yzes")
        if forms and word.islower() and not EITHER.match(word):
            # One way only, where a word has other senses: a tyre is a tire, but walkers tire in Britain too.
            if forms[0] not in american:
                twins.setdefault(forms[0], word)
            if word not in british:
                twins[word] = forms[0]

    pairs = (line for path in sorted(WRITTEN.glob("*.tsv")) for line in path.read_text("utf-8").splitlines())
    uses = Counter(word for pair in pairs for word in re.findall(r"\b[a-z]{2,}\b", pair.split("\t")[-1]))
    rare = read_lists(folder, "english", LARGEST_SIZE)
    ours = [
        word for word, count in uses.items() if count >= LEAST_USES and (word in rare or is_romanised(word))
    ]
    ours += (FOLDER / "more_words.txt").read_text(encoding="utf-8").split()
    sizes = (
        dict.fromkeys(ours, USUAL_SIZE)
        | read_lists(folder, "variant_1 british_variant_1")
        | british
        | american
    )

    def line(word: str) -> str:
        variety = (Spelling.AMERICAN if word in american else Spelling.BRITISH) if word in twins else ""
        weight = WEIGHTS.get(sizes[word], 1) + uses[word] + uses[twins.get(word, "")]
        entry = str(weight), "" if word == word.lower() else word, variety, twins.get(word, "")
        return f"{word.lower()}\t{','.join(entry).rstrip(',')}\n"

    # Capitals sort first, so "china" comes after "China", and frees it of its capital.
    lines = {word.lower(): line(word) for word in sorted(sizes)}
    table = "".join(sorted(lines.values()))
    (FOLDER / "words.tsv.gz").write_bytes(gzip.compress(table.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
