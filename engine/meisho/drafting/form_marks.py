"""The marks of forms and lists: blanks to fill in, and the kana that number items."""

import re
from collections.abc import Iterator

from meisho.core.spans import BLANK, Span
from meisho.japanese.folding import normalise
from meisho.japanese.script import KANJI

_LINE = "____"
_DRAWN = r"[(（][\s_＿]+[)）]|[_＿]{2,}"
_GAP = rf"(?:\s*(?:{_DRAWN})\s*|\s+)"
_COUNTERS = {"円": " yen", "歳": " years old", "才": " years old", "泊": " nights", "日間": " days"}
_COUNTERS |= {"時間": " hours", "分": " minutes", "室": " rooms", "回": " times"}
_COUNTERS |= dict.fromkeys(["名様", "名", "人", "枚", "個", "台", "本", "様", "殿"], "")
_COUNTER = f"(?P<counter>{'|'.join(_COUNTERS)})(?![{KANJI}ぁ-ゖ])"
# 令和　年　月　日, 　時　分, （　）名, and a wide gap before 円.
_BLANK = re.compile(
    rf"(?P<date>(?:(?:令和|平成|昭和|西暦){_GAP}|{_GAP}|^)(?:(?P<year>年){_GAP})?月{_GAP}日生?(?![{KANJI}]))"
    rf"|(?P<time>(?:{_GAP}|^)時{_GAP}分(?![{KANJI}]))"
    rf"|(?:(?P<drawn>{_DRAWN})\s?|\s{{2,}}(?=\S)){_COUNTER}|(?P<bare>{_DRAWN})"
    r"|(?P<dashed>(?:\s{2,}[-－ー])+\s*$)"
)
_KANA_ORDERS = ("アイウエオカキクケコ", "イロハニホヘト")
_KANJI_NUMERALS = "一二三四五六七八九十"
# ア．, (イ), ㋒, and 一、 at the start of a line.
_ITEM_MARK = re.compile(
    rf"(?<!\S)(?:[(（]?[{''.join(_KANA_ORDERS)}][.．)）]|[㋐-㋙])|^[{_KANJI_NUMERALS}][、．](?![{_KANJI_NUMERALS}{BLANK}])"
)


def find_blanks(text: str) -> Iterator[Span]:
    return (Span(*blank.span()) for blank in _BLANK.finditer(text))


def find_item_marks(text: str) -> Iterator[Span]:
    return (Span(*mark.span()) for mark in _ITEM_MARK.finditer(text))


def mark_in_english(text: str, whole_list: str) -> str | None:
    """If all of `text` is a blank, or numbers an item of `whole_list`."""
    if _ITEM_MARK.fullmatch(text):
        return "".join(_numbering(letter, whole_list) for letter in normalise(text).text) + "." * (
            len(text) == 1
        )
    if not (blank := _BLANK.fullmatch(text)):
        return None
    if blank["date"]:
        return f"Year {_LINE} " * bool(blank["year"]) + f"Month {_LINE} Day {_LINE}"
    if blank["dashed"]:
        return "-".join([_LINE] * (len(blank["dashed"].split()) + 1))
    if blank["time"]:
        return f"{_LINE}:{_LINE}"
    drawn = blank["drawn"] or blank["bare"] or _LINE
    # A full-width space or line is two letters wide.
    return normalise(drawn.replace("　", "  ").replace("＿", "__")).text + _COUNTERS.get(blank["counter"], "")


def _numbering(letter: str, whole_list: str) -> str:
    """イ is b after ア, but a before ロ."""
    modern, old = _KANA_ORDERS
    is_old = any(old[1] in mark.of(whole_list) for mark in find_item_marks(whole_list))
    for order in (old, modern) if is_old else (modern, old):
        if letter in order:
            return chr(ord("a") + order.index(letter))
    return str(_KANJI_NUMERALS.index(letter) + 1) if letter in _KANJI_NUMERALS else letter.replace("、", ".")
