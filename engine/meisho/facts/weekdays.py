"""Days of the week."""

import re

from meisho.core.spans import Span
from meisho.facts.fact import Fact
from meisho.facts.numbers import parse_whole
from meisho.facts.values import LAST_WEEK, DaysOff, Weekday
from meisho.japanese.script import KANJI

DAYS = {kanji: Weekday(number) for number, kanji in enumerate("月火水木金土日")}

_DAY = f"[{''.join(DAYS)}]"
_WEEK = "[1-5一二三四五]"
# 火曜日, 第2・第4火曜, 第1、3週の月曜日, 最終日曜日, and the 第2土 of 第2土・日曜日.
WEEKDAY = re.compile(
    rf"(?:(?P<weeks>(?:第 ?{_WEEK}|最終|最後の)(?:(?:[・、,と/]|及び|および)(?:第?{_WEEK}|最終)){{0,4}})"
    r"(?:週目?の?)? ?)?"
    rf"(?P<weekday>{_DAY})(?:曜日?|(?(weeks)(?=[・、]?{_DAY}(?:曜|(?![{KANJI}])))|(?!)))"
)
# 月~金, 土・日・祝, 火水金 and 土祝 name days without saying 曜日. So does the last word of 定休日:水.
_DAYS_IN_A_ROW = re.compile(
    rf"(?:(?<![{KANJI}0-9])|(?<=毎週|曜日|第[1-5])|(?<=定休)(?!日)|(?<=[休業館園]日))"
    rf"(?:{_DAY}(?:[・~、,/ -]?{_DAY})+|{_DAY}(?=[・、]?祝|[・、]{_DAY}曜|定休))"
    rf"(?![{KANJI}](?<![曜祝休定限営開運]))"
    rf"|(?<=[0-9]日\(){_DAY}(?=\))"
    rf"|(?:(?<=[休業館園曜]日[: ])|(?<=[休業館園曜]日: )|(?<=毎週)){_DAY}(?=$|[ (、。])"
)
# Any other two of these kanji, with no mark between them, more often make a word: 月日, 水木, 土木.
_PAIRS = ("土日", "金土", "月火", "火水", "木金", "月水", "火木", "水金", "火金", "月木", "水土")
# ㈪~㈮, or (土)(日).
_IN_BRACKETS = re.compile(rf"\({_DAY}\)(?:[~・、-]?\({_DAY}\))+")
_DAYS_OFF = re.compile(f"(?<![{KANJI}])土(?:曜日?)?・?休日")


def read_weekday(match: re.Match[str]) -> Fact | None:
    if _DAYS_OFF.match(match.string, match.start()):
        return None
    weeks = tuple(parse_whole(week) or LAST_WEEK for week in re.findall(f"{_WEEK}|最", match["weeks"] or ""))
    return Fact(Weekday(DAYS[match["weekday"]].day, weeks), Span(*match.span()))


def name_weekdays(text: str) -> list[Fact]:
    """Days of the week that only their company shows to be such."""
    days_off = [Fact(DaysOff(), Span(*found.span())) for found in _DAYS_OFF.finditer(text)]
    bracketed = [
        Fact(DAYS[text[place]], Span(place - 1, place + 2))
        for row in _IN_BRACKETS.finditer(text)
        for place in range(*row.span())
        if text[place] in DAYS
    ]
    rows = (row for row in _DAYS_IN_A_ROW.finditer(text) if _are_days(row))
    places = (place for row in rows for place in range(*row.span()))
    return (
        days_off
        + bracketed
        + [
            Fact(DAYS[text[place]], Span(place, place + 1))
            for place in places
            if text[place] in DAYS and text[place + 1 : place + 2] != "曜"
        ]
    )


def _are_days(row: re.Match[str]) -> bool:
    """They run in the week's order, once each. 木、水、土 may be wood, water and earth."""
    days = [DAYS[kanji].day for kanji in row[0] if kanji in DAYS]
    if len(days) == 1 or re.search("[・~]", row[0]) or re.match("[曜祝]|定休", row.string[row.end() :][:2]):
        return True
    from_the_first = [(day - days[0]) % 7 for day in days]
    is_in_order = from_the_first == sorted(set(from_the_first))
    return is_in_order and (len(days) > 2 or row[0] in _PAIRS or row[0][1] in "、,/-")
