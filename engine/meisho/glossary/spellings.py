"""Spellings that match in one direction only, and so can't be handled by folding both sides."""

import re
from collections.abc import Iterator

from meisho.japanese.script import KANJI

# ノ is not also の, nor 御 also お: 木ノ下 is a name, but 木の下 is under a tree, and お手洗 is not 御手洗.
_LINKS = {"ケ": "がガ", "が": "ケガ", "ガ": "ケが", "の": "ノ之", "ノ": "之", "之": "ノ"}
_LINKS |= {"ッ": "ツっつ", "ツ": "ッっつ", "つ": "ッツっ"}
_HONORIFICS = {"お": "御", "ご": "御", "御": "ご"}
_VARIABLE = re.compile(
    f"(?<=[{KANJI}])[{''.join(_LINKS)}](?=[{KANJI}])|^[{''.join(_HONORIFICS)}](?=[{KANJI}].)"
)
_OTHERS = _LINKS | _HONORIFICS
MAY_BE_SPELT_OTHERWISE = frozenset("".join(_OTHERS) + "ー-0123456789〇一二三四五六七八九")
"""A text may hold a term, and yet lack these of its letters."""


def other_spellings(folded: str) -> Iterator[str]:
    """霞が関 for 霞ケ関, 八ツ橋 for 八ッ橋, ご朱印 for 御朱印, and a hyphen for ー."""
    if "ー" in folded:
        yield folded.replace("ー", "-")
    for found in _VARIABLE.finditer(folded):
        for other in _OTHERS[found[0]]:
            yield folded[: found.start()] + other + folded[found.end() :]
