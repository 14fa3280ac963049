"""Years and dates."""

import datetime
import re
from dataclasses import replace
from decimal import Decimal

from meisho.core.spans import Span
from meisho.facts.eras import FIRST_YEAR
from meisho.facts.fact import Fact
from meisho.facts.numbers import NOT_AFTER_A_NUMBER, parse_whole
from meisho.facts.values import Date, Quantity, Range, Weekday, Year
from meisho.facts.weekdays import DAYS
from meisho.japanese.folding import fold
from meisho.japanese.script import KANJI

_FIRST_YEAR = {fold(era): year for era, year in FIRST_YEAR.items()}
# 平20.4.1 and 昭35年.
_CLIPPED_ERAS = {era[0]: FIRST_YEAR[era] for era in ("明治", "大正", "昭和", "平成", "令和")}
_FIRST_YEAR |= _CLIPPED_ERAS
_LONGEST_ERA = 100  # Longer than any lasted, since papers go on counting in an era that has ended.
_LEAP_YEAR = 2000

_SMALL = "[0-9]{1,2}|[〇一二三四五六七八九十]{1,3}"
_WESTERN = "[0-9]{3,4}|[〇一二三四五六七八九]{3,4}"
# An era's initial stands alone, and before a figure: 最大3年 has no era.
_INITIALS = "".join(era for era in _FIRST_YEAR if len(era) == 1)
ERA = "|".join(sorted((era for era in _FIRST_YEAR if len(era) > 1), key=len, reverse=True))
ERA += f"|(?<![a-z])(?<![{KANJI}](?=[^a-z]))[{_INITIALS}](?=\\.? ?[0-9元])"
# 平成23年度, 平成23(2011)年, 慶長8年(1603年), or the Western year first: 1937年(昭和12年).
# Where it is all in brackets already, a slash takes their place: (1774年/安永3年).
_YEAR = (
    rf"(?:(?P<era>{ERA}) ?(?P<count>元|{_SMALL})(?:\((?P<inner>{_WESTERN})\))? ?年(?P<fiscal>度)?"
    rf"(?:(?:(?P<open> ?\()|/)(?:西暦)?(?P<gloss>{_WESTERN})(?(open)年?度?\)|年度?))?"
    rf"|(?:西暦)?{NOT_AFTER_A_NUMBER}(?P<western>{_WESTERN})(?:\([^\W\d]{{1,4}}(?:元|{_SMALL})\))?"
    r" ?年(?P<western_fiscal>度)?"
    rf"(?:(?:(?P<open_era> ?\()|/)(?P<gloss_era>{ERA})(?P<gloss_count>元|{_SMALL})"
    r"(?(open_era)年?度?\)|年度?))?)"
)
_HOLIDAY = "(?:祝日?|祭日?|休日?|振休?|振替休?日?)"
# (木), (月・祝), (水・振休), (祝・月), (祝), or (月)(祝).
DAY_IN_BRACKETS = (
    rf"(?: ?\((?!休\))(?=[^)])(?P<holiday_first>{_HOLIDAY}[・/、]?)?"
    r"(?:(?P<weekday>[月火水木金土日])(?:曜日?)?)?"
    rf"(?P<holiday>(?:[・/、,]|\)\()?{_HOLIDAY})?\))?"
)
# What shows that 300年 is a length of time.
_NOT_A_YEAR = re.compile(
    "間|前|後|以上|近く|余|あまり|ほど|程|代|祭|ぶり|の歴史|の時|も|続|目|を超|を越|に[わ渡一1]|の間|忌"
)
_NOT_A_YEAR_AFTER = re.compile("(?:約|およそ|樹齢|築|創業|建都|遷都|生誕|没後|紀元前|皇紀)$")

_PARTS = {"上旬": "early", "初旬": "early", "中旬": "mid", "下旬": "late"}
_PART = "|".join(_PARTS)

DATE = re.compile(
    rf"(?:{_YEAR} ?)?(?P<month>{_SMALL})(?:(?<![0-9]/.)(?<![0-9]/..) (?=月 ?[0-9~かまにはの]))?月(?!曜)"
    rf"(?: ?(?P<day>{_SMALL})(?: (?!日本))?日(?![間曜]){DAY_IN_BRACKETS}"
    rf"|の?(?P<part>{_PART})(?:(?:~|から)(?P<last_part>{_PART}))?)?"
)
YEAR = re.compile(_YEAR)
# 2027/4/1, R6.4.1 or 4/1(木).
SLASHED_DATE = re.compile(
    rf"(?<![0-9./])(?:(?:(?P<era>{ERA})\.? ?(?P<count>[0-9]{{1,2}}|元)|(?P<western>[12][0-9]{{3}}))"
    r"(?P<mark>[/.-]))?"
    rf"(?P<month>[0-9]{{1,2}})(?(mark)(?P=mark)|/)(?P<day>[0-9]{{1,2}})(?![0-9/]){DAY_IN_BRACKETS}"
)


def read_year(match: re.Match[str]) -> Fact | None:
    year, doubt = _year(match)
    text, span = match.string, Span(*match.span())
    has_era, is_fiscal = match["era"] or match["gloss_era"], bool(match["fiscal"] or match["western_fiscal"])
    lasts = _NOT_A_YEAR.match(text, span.end) or _NOT_A_YEAR_AFTER.search(text, span.start - 3, span.start)
    if year is None or (lasts and not has_era):
        return None
    if match["era"] and text.startswith("代", span.end):
        # 昭和30年代 is 1955 to 1964, and 昭和60年代 ends with its era.
        last = min([year + 9, *(first for first in FIRST_YEAR.values() if first > year)])
        return Fact(Range(Year(year), Year(last)), Span(span.start, span.end + 1))
    if not (has_era or is_fiscal):
        # It may yet be a length of time.
        return Fact(Quantity(Decimal(year), figures=str(year), counter="年"), span)
    return Fact(Year(year, is_fiscal), span, doubt=doubt)


def read_date(match: re.Match[str]) -> Fact | None:
    parts = match.groupdict()
    year, doubt = _year(match)
    month, day, weekday = parse_whole(parts["month"]), parse_whole(parts["day"]), DAYS.get(parts["weekday"])
    is_holiday = bool(parts["holiday"] or parts["holiday_first"])
    # Without a year or a day of the week, 1/2 may be a half.
    if match.re is SLASHED_DATE and not (year or weekday or is_holiday):
        return None
    if month is None or not 1 <= month <= 12 or not (day is None or 1 <= day <= 31):
        return None
    date = Date(month, day, _PARTS.get(parts.get("part", ""), ""), year, weekday, is_holiday)
    if last := parts.get("last_part"):
        return Fact(Range(date, replace(date, part=_PARTS[last])), Span(*match.span()), doubt=doubt)
    return Fact(date, Span(*match.span()), doubt=doubt or not _exists(date))


def era_year(folded: str) -> tuple[str, int] | None:
    """The era that a year or date names, and which year of it."""
    found = re.search(rf"({ERA})(元|{_SMALL})", folded)
    return (found[1], parse_whole(found[2]) or 1) if found else None


def _year(match: re.Match[str]) -> tuple[int | None, bool]:
    """The Western year, and whether the two ways in which the text gives it disagree."""
    parts = match.groupdict()
    era, count = parts.get("era") or parts.get("gloss_era"), parts.get("count") or parts.get("gloss_count")
    stated = parse_whole(parts.get("western") or parts.get("gloss") or parts.get("inner"))
    number = 1 if count == "元" else parse_whole(count)
    if not era or not number or number > _LONGEST_ERA:
        return stated, False
    counted = _FIRST_YEAR[era] + number - 1
    # The last month of a lunar year falls in the next Western one.
    slack = 1 if counted < 1873 else 0
    return stated or counted, stated is not None and not 0 <= stated - counted <= slack


def _exists(date: Date) -> bool:
    if not date.day or (date.year and date.year < 1873):
        return True  # The lunar calendar's months had other lengths.
    try:
        day = datetime.date(date.year or _LEAP_YEAR, date.month, date.day)
    except ValueError:
        return False
    return not (date.year and date.weekday) or Weekday(day.weekday()) == date.weekday
