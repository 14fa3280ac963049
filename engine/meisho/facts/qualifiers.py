"""The words beside a number that qualify it, such as 以下 and 地下."""

import re
from dataclasses import replace

from meisho.facts.fact import Fact
from meisho.facts.values import Date, Price, Qualifier, Quantity, Time, Value, Weekday, Year
from meisho.japanese.script import KANJI

# The number's own counter, or a remark, may stand between: 3種類以上, 900円(平日)より.
_LIMIT = re.compile(
    rf"(?:[{KANJI}]{{1,2}}?|[ァ-ー]+|\([^)]*\))??(?:頃|ごろ)?"
    r"(?:(?P<at_least>以上|以降)|(?P<at_most>以下|以内)|(?P<under>未満)|(?P<end>まで|迄)"
    r"|(?P<start>から|より(?![高安も小中大])))"
)
_ANOTHER_NUMBER = re.compile(" ?[0-9¥一二三四五六七八九十百千]")
_BEFORE = {"地下": Qualifier.BASEMENT, "紀元前": Qualifier.BC, "時速": Qualifier.SPEED}
# 900円から is a lowest price, but 2階から is only where something starts.
_UNITS_WITH_A_LEAST = ("person", "age", "item", "g")


def qualified(folded: str, fact: Fact) -> Fact:
    value, (start, end) = fact.last, fact.span
    unit = value.unit if isinstance(value, Quantity) else None
    found = {qualifier for word, qualifier in _BEFORE.items() if folded.endswith(word, 0, start)}
    if unit in ("minute", "hour", "week", "month", "") and re.match("日?前(?![後半])", folded[end : end + 3]):
        found.add(Qualifier.EARLIER)
    elif (isinstance(value, Price) or unit == "%") and re.match("割?引|安|お得", folded[end : end + 2]):
        found.add(Qualifier.DISCOUNT)
    elif isinstance(value, Date) and folded.startswith("末", end):
        found.add(Qualifier.MONTH_END)
    elif isinstance(value, Price | Quantity | Time | Date | Year | Weekday) and (
        limit := _LIMIT.match(folded, end)
    ):
        found.add(_limit(limit, value))
    return replace(fact, qualifiers=fact.qualifiers | found)


def _limit(words: re.Match[str], value: Value) -> Qualifier:
    unit = value.unit if isinstance(value, Quantity) else None
    has_a_least = isinstance(value, Price) or unit in _UNITS_WITH_A_LEAST
    if words["start"] and has_a_least and not _ANOTHER_NUMBER.match(words.string, words.end()):
        return Qualifier.AT_LEAST
    # A deadline must be said to be one. Prose about years has too many ways to say まで.
    if words["end"] and (has_a_least or isinstance(value, Time | Weekday) or _is_a_deadline(value)):
        return Qualifier.AT_MOST
    return Qualifier[str(words.lastgroup).upper()]


def _is_a_deadline(value: Value) -> bool:
    return isinstance(value, Date) and value.year is None
