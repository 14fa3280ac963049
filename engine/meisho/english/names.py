"""The plainer spellings of a name, by which it is recognised in a model's English."""

import re
import unicodedata
from functools import lru_cache

from meisho.lexicon.generic_words import MODEL_ADDS

GENERIC_WORD = re.compile("|".join({word: None for words in MODEL_ADDS.values() for word in words}), re.I)
_STEM = 5
_ACCENTED = re.compile("[À-ɏḀ-ỿ]")
WORD = re.compile("[A-Za-z0-9]+")
# A word with its inner punctuation, such as "Chion-in", "Mt." or "9:30".
_PLAIN_WORD = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9'.:-]*[A-Za-z0-9])?(?:(?<=Mt|St)\.|(?<=s)'|,(?= ))?")
ARTICLE = re.compile("^(?:a|an|the) (?=.)", re.I)


@lru_cache(maxsize=4096)
def plain_english(english: str) -> str:
    """Without macrons, symbols or a gloss in brackets. The real spelling goes in afterwards."""
    plain = re.sub(r"(?<=.)\s*\([^)]*\)", "", without_accents(english)).replace("&", " and ")
    return " ".join(_PLAIN_WORD.findall(plain))


def without_accents(english: str) -> str:
    """One letter for each, so that an offset into the result is an offset into the text."""
    if english.isascii():
        return english
    return _ACCENTED.sub(lambda letter: unicodedata.normalize("NFD", letter[0])[0], english.replace("’", "'"))


def name_alone(english: str) -> str:
    """Ninnaji for Ninnaji Temple, or nothing if the English is not a name and a generic word."""
    name, _space, last = ARTICLE.sub("", english).rpartition(" ")
    return name if name[:1].isupper() and GENERIC_WORD.fullmatch(last) else ""


def echoes(stand_in: str, rest: str, bare: str) -> bool:
    """Whether a word of a stand-in has leaked into `rest` in some form, as "Daikaku-ji" is for "Daikakuji".

    A word that is also in the `bare` translation, made with no stand-in, is no leak.
    """
    stems = {word.removesuffix("s")[:_STEM] for word in _unhyphenated(stand_in) if len(word) > 3}
    return any(
        any(word.startswith(stem) for word in _unhyphenated(rest))
        and not any(word.startswith(stem) for word in _unhyphenated(bare))
        for stem in stems
    )


@lru_cache(maxsize=64)
def _unhyphenated(english: str) -> list[str]:
    """The words of `english`, with a hyphenated one both joined and in parts."""
    return WORD.findall(without_accents(f"{english} {english.replace('-', '')}").lower())
