"""Telling Chinese from Japanese that is written in kanji alone."""

import re
from functools import cache

from meisho.japanese.script import ANY_KANJI, HIRAGANA, KANJI, KATAKANA
from meisho.japanese.variants import OLD_FORMS

_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]")
_ONLY_CHINESE = re.compile("[您你們嗎這]|請勿|歡迎|繁體|謝謝")
# Japanese has these letters too, but not in these places: 申請, 目的地, 禁止区域.
_LIKELY_CHINESE = re.compile(
    f"[很裡]|中文|(?<![{KANJI}])請(?!求|負|願)|[{KANJI}]，[{KANJI}]|[的是在].+[。！？]|禁止[拍吸攝停進通飲]"
)


def is_chinese(text: str, is_marked: bool = False) -> bool:
    """`is_marked` if the file says so. Word marks 令和元年 as Chinese by itself, so that is no proof."""
    if has_kana(text):
        return False
    kanji = set(ANY_KANJI.findall(text)) if is_marked else ()
    return has_chinese_words(text) or bool(
        any(
            not _fits(letter, "cp932") and (_fits(letter, "big5") or _fits(letter, "gb2312"))
            for letter in kanji
        )
        or sum(ord(letter) in OLD_FORMS and _fits(letter, "big5") for letter in kanji) > 1
        or (kanji and _LIKELY_CHINESE.search(text))
    )


def has_chinese_words(text: str) -> bool:
    """Whether it has a simplified character, or a word, that Japanese never uses."""
    return any(map(_is_simplified, ANY_KANJI.findall(text))) or _ONLY_CHINESE.search(text) is not None


@cache
def _is_simplified(letter: str) -> bool:
    return _fits(letter, "gb2312") and not _fits(letter, "cp932") and not _fits(letter, "shift_jis_2004")


def has_kana(text: str) -> bool:
    return _KANA.search(text) is not None


def _fits(letter: str, encoding: str) -> bool:
    return bool(letter.encode(encoding, errors="ignore"))
