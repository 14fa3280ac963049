"""Numbers that borrow words from a neighbour, spelt out in full: the 4 of 4~6月 is 4月."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from meisho.core.spans import Span
from meisho.facts.dates import DAY_IN_BRACKETS, ERA
from meisho.facts.numbers import NOT_AFTER_A_NUMBER, NUMBER, parse_number, parse_whole
from meisho.facts.units import UNIT
from meisho.japanese.script import KANJI


class Elision(NamedTuple):
    span: Span
    in_full: str
    is_rough: bool = False


_SMALL = "[0-9]{1,2}|[二三四五六]?十[一二三四五六七八九]?|[〇一二三四五六七八九]{1,2}"
_DIGIT = "[1-9一二三四五六七八九]"
_PLACES = "百千万億兆"
_BRACKET = re.sub(r"\?P<\w+>", "?:", DAY_IN_BRACKETS)
_LINK = " ?(?:[~・、,と-]|から|より|及び|および) ?"
_OPEN_RANGE = re.compile(
    rf"{NOT_AFTER_A_NUMBER}(?<![/月〇一二三四五六七八九十百千万])(?P<first>{NUMBER}) ?(?:[~-]|から) ?"
    rf"(?P<last>{NUMBER})(?P<unit>[円時月割]|号車)?"
)
# 4・5・10月, 3、5~7月, and 10・14時.
_BEFORE_THE_UNIT = re.compile(
    rf"{NOT_AFTER_A_NUMBER}(?<![/月第a-z〇一二三四五六七八九十])(?:(?:{_SMALL})[・、,~]){{1,11}}"
    rf"(?:{_SMALL})(?P<unit>月|時|号車)(?![{KANJI}](?<![休中上下末限頃無開営運発]))"
)
# 四、五十人, 十二、三分, 2、3日 and 五、六百円. In 1、2階 and 3、4月 both are meant.
_ROUGH = re.compile(
    rf"{NOT_AFTER_A_NUMBER}(?<!{_DIGIT}、)(?<![月第〇一二三四五六七八九十百千])"
    rf"(?P<lead>{_DIGIT}?[十百])?"
    rf"(?P<first>{_DIGIT})(?:(?P<comma>、)|(?<![0-9])(?![0-9]))(?P<last>{_DIGIT})(?P<scale>[十百千]?万?)"
    rf"(?![階番号世代]|年生|日[(の]|f)(?P<unit>円|{UNIT})(?(comma)|(?![{KANJI}](?<![前後程以間位])))"
)
_A_DAY_THEN_MORE = re.compile(
    rf"(?:(?P<year>(?:(?:{ERA})(?:元|{_SMALL})|[0-9]{{4}})年) ?)?"
    rf"(?P<month>{_SMALL})[月/](?P<day>{_SMALL})"
    rf"(?P<named>日?{_BRACKET})(?=(?:{_LINK}(?:{_SMALL})){{1,30}}[日(])"
)
# But 3日後, 5日間 and 2日目 count days.
_NEXT_DAY = re.compile(
    rf"(?P<link>{_LINK})(?P<day>{_SMALL})(?![0-9/:月時])(?P<named>日?{_BRACKET})"
    rf"(?:(?<=[日)])(?![間後前目曜分]|で(?!す)|かけ|かか|以[内上]|ほど|程)|(?={_LINK}(?:{_SMALL})))"
)
_YEAR_OF_AN_ERA = re.compile(rf"(?P<era>{ERA})(?P<count>元|{_SMALL})(?P<named>年度?(?:\([0-9]{{4}}年?\))?)?")
# 昭和3年から4年にかけて ends in a year, but 昭和3年から4年かけて took four.
_NEXT_YEAR = re.compile(
    rf"(?:(?:{_SMALL})月(?:(?:{_SMALL})日)?)?(?:(?P<since>から|より)|{_LINK})(?P<year>同?(?P<count>{_SMALL})"
    rf"(?:年度?(?P<date>(?:{_SMALL})月(?:(?:{_SMALL})日)?)?|(?=[・、])))"
    r"(?(since)(?(date)|(?=にかけ|まで|頃|ごろ|の間|度))|(?![間後前ぶ続目以余]|かけ|をかけ|に[わ渡]|の歳月))"
)
_SAME_ERA = re.compile(rf"(?<![{KANJI}])同(?P<count>{_SMALL})年度?(?:(?:{_SMALL})月(?:(?:{_SMALL})日)?)?")


def find_elisions(text: str) -> Iterator[Elision]:
    """In folded text. Of two that overlap, the earlier is right."""
    yield from _rough_numbers(text)
    if "年" in text:
        yield from _years(text)
    yield from _days(text)
    for listed in _BEFORE_THE_UNIT.finditer(text):
        for number in list(re.compile(_SMALL).finditer(text, *listed.span()))[:-1]:
            yield _with_its_half(text, Span(*number.span()), f"{parse_whole(number[0])}{listed['unit']}")
    yield from _first_of_ranges(text)


def _rough_numbers(text: str) -> Iterator[Elision]:
    for found in _ROUGH.finditer(text):
        lead, scale, unit = found["lead"] or "", found["scale"], found["unit"]
        low, high = (parse_whole(lead + found[end] + scale) for end in ("first", "last"))
        if low and high and (parse_whole(found["first"]) or 0) + 1 == parse_whole(found["last"]):
            unit += "間" * (unit in ("日", "年"))
            yield Elision(Span(*found.span()), f"{low:,}~{high:,}{unit}", is_rough=True)


def _years(text: str) -> Iterator[Elision]:
    """昭和3~5年, 昭和3年から4年にかけて, and a later 同5年."""
    eras = list(_YEAR_OF_AN_ERA.finditer(text))
    for first in eras:
        count, end = parse_whole(first["count"].replace("元", "1")) or 0, first.end()
        while (later := _NEXT_YEAR.match(text, end)) and (parse_whole(later["count"]) or 0) > count:
            if not first["named"] and end == first.end():
                yield Elision(Span(*first.span()), f"{first[0]}年" + "度" * later[0].endswith("度"))
            year = later["year"].removeprefix("同")
            yield Elision(Span(*later.span("year")), first["era"] + year + "年" * ("年" not in year))
            count, end = parse_whole(later["count"]) or 0, later.end()
    for same in _SAME_ERA.finditer(text):
        if earlier := [era["era"] for era in eras if era.end() <= same.start()]:
            yield Elision(Span(*same.span()), earlier[-1] + same[0][1:])


def _days(text: str) -> Iterator[Elision]:
    """4月3日(土)、4日(日), 4月3~5日, and 4/3(土)・4(日)."""
    for first in _A_DAY_THEN_MORE.finditer(text):
        month, day, end = f"{parse_whole(first['month'])}月", parse_whole(first["day"]) or 0, first.end()
        while (later := _NEXT_DAY.match(text, end)) and (parse_whole(later["day"]) or 0) > day:
            if end == first.end():
                yield Elision(Span(*first.span()), (first["year"] or "") + month + _day_of(first))
            # A range is one fact, whose year is said once. A list would say it again and again.
            year = first["year"] if first["year"] and later["link"].strip() in "~-" else ""
            yield Elision(Span(later.start("day"), later.end()), year + month + _day_of(later))
            day, end = parse_whole(later["day"]) or 0, later.end()


def _day_of(found: re.Match[str]) -> str:
    return f"{parse_whole(found['day'])}日{found['named'].removeprefix('日')}"


def _first_of_ranges(text: str) -> Iterator[Elision]:
    """The first number of 9~17時, 4~6月 or 3~5万円."""
    for found in _OPEN_RANGE.finditer(text):
        first, last = found["first"], found["last"]
        scale = last[len(last.rstrip(_PLACES)) :] if first[-1] not in _PLACES else ""
        if (parse_number(first + scale) or 0) >= (parse_number(last) or 0):
            scale = ""
        if scale or found["unit"]:
            yield _with_its_half(text, Span(*found.span("first")), first + scale + (found["unit"] or ""))


def _with_its_half(text: str, span: Span, in_full: str) -> Elision:
    """The 午後 of 午後1~3時 belongs to the first time."""
    if in_full.endswith("時") and text.endswith(("午前", "午後"), 0, span.start):
        return Elision(Span(span.start - 2, span.end), text[span.start - 2 : span.start] + in_full)
    return Elision(span, in_full)
