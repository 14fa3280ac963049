"""Habits of Japanese typesetting, undone: letter-spacing, vertical numerals, and ー and hyphens confused.

Each is mended character for character, so that every place in the text stays the same.
"""

import re
import unicodedata

from meisho.japanese.script import HIRAGANA, KANJI, KATAKANA
from meisho.japanese.tokens import tokenise

_NOTHING = "\u200b"
_LETTER = f"[{KANJI}{HIRAGANA}{KATAKANA}ー]"
_HYPHEN = "[-－‐‑–—―−─]"
# Lone letters with the same gap between each two. A gap of another width ends the word: 休 館 日　月 曜 日.
_SPACED = re.compile(
    rf"(?<!{_LETTER}|\d){_LETTER}(?P<gap>[ 　]{{1,8}}){_LETTER}(?:(?P=gap){_LETTER})*(?!{_LETTER})"
)
# These gaps are for a pen, or part the days of a calendar.
_MEANT_APART = re.compile(r"年\s+月|時\s+分|^[\s月火水木金土日]+$(?<!日\s月)|^日\s月$")
_WITH_A_HYPHEN = re.compile(rf"(?<![{KATAKANA}ーﾞﾟ])[{KATAKANA}ーﾞﾟ]+{_HYPHEN}(?:[{KATAKANA}ーﾞﾟ]|{_HYPHEN})*")
# 9:00ー17:00, 月ー金, and ー5℃.
_AS_A_DASH = re.compile(
    rf"(?<=[\d{KANJI})）])[ 　]?[ーｰ](?=[ 　]?[\d{KANJI}])|(?<![{KATAKANA}])ー(?=[\d.]+[℃°])"
)
_DIGIT = "[〇一二三四五六七八九]"
_MEASURE = (
    "(?:キロ|センチ|ミリ|メートル|グラム|トン|リットル|ヘクタール|パーセント|平方|立方|平米|[%％㎞㎝㎜㎡㎏℃度倍万億]|時間"
    "|[kcｋｃ]?[mｍ])"
)
_COUNTER = "[円人名段個本枚台点冊体基件軒棟室席戸坪歳分秒]"
# 一、二〇〇円, 三・五キロ, 三七七六メートル, and the phone number 〇七五（〇〇〇）〇一二三.
# 三・四階 is two floors, and 二三人 is "two or three people".
_IN_VERTICAL_TEXT = re.compile(
    rf"(?<!{_DIGIT}|[十百千万])(?:"
    rf"{_DIGIT}{{1,3}}(?:[、，,]{_DIGIT}{{3}})+(?:・{_DIGIT}+)?(?={_MEASURE}|{_COUNTER})"
    rf"|{_DIGIT}+[・．]{_DIGIT}+(?={_MEASURE})"
    rf"|(?!(?:一二|二三|三四|四五|五六|六七|七八|八九)(?!{_DIGIT})|七五三){_DIGIT}{{2,}}(?={_MEASURE}|{_COUNTER})"
    rf"|〇{_DIGIT}{{1,4}}(?:[(（・ー]|{_HYPHEN}){_DIGIT}{{1,4}}(?:[)）・ー]|{_HYPHEN}){_DIGIT}{{3,4}}"
    rf"|(?<=〒){_DIGIT}{{3}}(?:ー|{_HYPHEN}){_DIGIT}{{4}})"
)
_TO_FIGURES = str.maketrans("〇一二三四五六七八九、・ー", "0123456789,.-")
_MAY_NEED_MENDING = re.compile(
    rf"[ 　]{_LETTER}(?!{_LETTER})|[{KATAKANA}ーﾞﾟ]{_HYPHEN}|[^{KATAKANA}][ーｰ]|{_DIGIT}[、，,・．]?{_DIGIT}"
)
_LONGEST_WORD = 40


def as_meant(text: str) -> str:
    """`text` as it would be typed in prose. A zero-width space stands where a space was taken out."""
    if not _MAY_NEED_MENDING.search(text):
        return text
    text = _IN_VERTICAL_TEXT.sub(_in_figures, text)
    text = _AS_A_DASH.sub(lambda dash: dash[0][:-1] + "-", text)
    return _SPACED.sub(_closed_up, _WITH_A_HYPHEN.sub(_with_long_vowels, text))


def _in_figures(number: re.Match[str]) -> str:
    is_a_phone_number = number[0].count("・") == 2
    return (number[0].replace("・", "-") if is_a_phone_number else number[0]).translate(_TO_FIGURES)


def _closed_up(run: re.Match[str]) -> str:
    """松 竹 梅 may be three things, so the letters must spell some word."""
    letters = "".join(run[0].split())[:_LONGEST_WORD]
    spell = not _MEANT_APART.search(run[0]) and any(len(word.surface) > 1 for word in tokenise(letters))
    return re.sub(r"\s", _NOTHING, run[0]) if spell else run[0]


def _with_long_vowels(run: re.Match[str]) -> str:
    """ロ－プウェイ is one word, but ホテル－ロビー and パリ－ロンドン are two."""
    mended = re.sub(_HYPHEN, "ー", run[0])
    words = tokenise(unicodedata.normalize("NFKC", mended[:_LONGEST_WORD]))
    are_known = all(word.reading and not word.surface.startswith("ー") for word in words)
    are_names = len(words) > 1 and all(word.pos[1] == "固有名詞" for word in words)
    # One letter is no word, even in a name that the dictionary lacks.
    is_too_short = re.match(f".[ァィゥェォャュョﾞﾟ]?{_HYPHEN}[{KATAKANA}]{{2}}", run[0])
    return mended if (are_known and not are_names) or is_too_short else run[0]
