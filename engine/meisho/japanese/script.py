"""Which writing system a text is in."""

import re

KANJI = "々〆\u2e80-\u2fd5\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
HIRAGANA = "ぁ-ゖゝゞ"
KATAKANA = "ァ-ヺヽヾｦ-ｯｱ-ﾝ"
LATIN_SYLLABLE = "(?:[kgsztdnhbpmr]y?|sh|t?ch|ts|[fjwy]|kk|pp|ss|tt)?[aiueo]|n"

JAPANESE = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}]")
ANY_KANJI = re.compile(f"[{KANJI}]")
# Full-width letters and figures, 〒, ㈪, the dash of 9:00～17:00, and an era's date such as R6.4.1.
_WRITTEN_THE_JAPANESE_WAY = re.compile(
    r"[０-９Ａ-Ｚａ-ｚ〒㈪-㈰㈷]|[0-9] ?[～〜]|[0-9]ー[0-9]"
    r"|(?<![\w.])[SHR][0-9]{1,2}([./])[01]?[0-9]\1[0-3]?[0-9](?![\w.])"
)
_UNVOICED = str.maketrans(
    "ガギグゲゴザジズゼゾダヂヅデドバビブベボパピプペポッ",
    "カキクケコサシスセソタシステトハヒフヘホハヒフヘホツ",
)
TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヴ") + 1)}


def has_japanese(text: str) -> bool:
    return JAPANESE.search(text) is not None


def needs_translation(text: str) -> bool:
    """A line may have no Japanese word, and still be no use to a reader of English."""
    return has_japanese(text) or _WRITTEN_THE_JAPANESE_WAY.search(text) is not None


def to_katakana(text: str) -> str:
    return text.translate(TO_KATAKANA)


def to_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def unvoiced(katakana: str) -> str:
    """For comparing readings, since a word changes its voicing inside a name: カワ, カモガワ."""
    return katakana.translate(_UNVOICED)
