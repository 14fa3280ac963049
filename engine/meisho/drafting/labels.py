"""The stock phrases of signs, notices and menus. With no sentence around them, a model only guesses."""

import re
from collections.abc import Iterator
from functools import cache

import meisho_resources
from meisho.japanese.folding import fold
from meisho.japanese.script import KANJI
from meisho.japanese.typesetting import as_meant

# Politer ways to say the same, and other ways to spell them. The first of each pair is a regular expression.
_PLAINER = [
    ("下さい", "ください"),
    ("頂(?=[かきくけい])", "いただ"),
    ("の程", "のほど"),
    ("出来(?=[まな])", "でき"),
    ("有難う|有り難う", "ありがとう"),
    ("(?:御座|ござ)いま", "ありま"),
    ("(?:致|いた)しま", "しま"),
    ("(?<=て)おりま", "いま"),
    ("(?:お願い|おねがい)申し上げます|おねがいします|(?<!お)願います", "お願いします"),
    ("(?:よろしく|宜しく)(?=お願い)|誠に|何卒|(?<=ください)ませ|どうぞ(?=[おご])", ""),
    ("(?:くださいます|いただきます|くださる)ようお願いします", "ください"),
    ("ないように?(?:お願いします|してください)", "ないでください"),
    ("御", "ご"),
]
_PLAINER_FORMS = [(re.compile(polite), plain) for polite, plain in _PLAINER]
POLITE_SPELLINGS = "|".join(polite for polite, _plain in _PLAINER)
_ANY_POLITE_FORM = re.compile(POLITE_SPELLINGS)
_LONGEST_LABEL = 60
_HONORIFIC = re.compile(f"^[おご](?=[{KANJI}].)")


def plain_form(folded: str) -> str:
    """The same for ご遠慮下さいませ and ご遠慮ください. For comparing only: it need not be Japanese."""
    for polite, plain in _PLAINER_FORMS if _ANY_POLITE_FORM.search(folded) else ():
        folded = polite.sub(plain, folded)
    return folded


def stock_label(japanese: str) -> str | None:
    """The usual English, if the whole text is a stock phrase."""
    if len(japanese) > _LONGEST_LABEL:
        return None
    key = plain_form(fold(as_meant(japanese)).replace("、", ""))
    return _every_label().get(key) or _every_label().get(_HONORIFIC.sub("", key))


def sections_of(name: str) -> Iterator[tuple[str, str, str]]:
    """The section, the Japanese and the English of each row of a resource."""
    section = ""
    for line in (meisho_resources.ROOT / name).read_text("utf-8").splitlines():
        if line.startswith("[") and "\t" not in line:
            section = line.strip("[]")
        elif line and not line.startswith("#"):
            japanese, _tab, english = line.partition("\t")
            yield section, japanese, english


@cache
def labels_by_section() -> dict[str, dict[str, str]]:
    rows = list(sections_of("labels.tsv"))
    # One pass over all of them is many times quicker than one for each.
    keys = plain_form(fold("¦".join(spellings for _section, spellings, _english in rows))).split("¦")
    sections: dict[str, dict[str, str]] = {}
    for (section, _spellings, english), spellings in zip(rows, keys, strict=True):
        sections.setdefault(section, {}).update(dict.fromkeys(spellings.split("|"), english))
    return sections


@cache
def _every_label() -> dict[str, str]:
    """Of two sections, the later wins."""
    return {key: english for section in labels_by_section().values() for key, english in section.items()}
