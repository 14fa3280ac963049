"""Prices, and numbers with or without a unit."""

import re
from decimal import Decimal

from meisho.core.spans import Span
from meisho.facts.fact import Fact
from meisho.facts.numbers import NUMBER, parse_number, parse_whole
from meisho.facts.units import UNIT, UNIT_OF, measured, to_copy, unclipped
from meisho.facts.values import Fraction, Numbered, Owner, Price, Qualifier
from meisho.japanese.script import KANJI

# Who pays is part of a price, so that no model can drop the one or swap the other.
PAYERS = {
    "大人|おとな|成人": ["adult"],
    "一般": ["general"],
    "子供|子ども|こども|小人|小児": ["child"],
    "幼児|未就学児": ["preschool"],
    "学生": ["student"],
    "大学生": ["university"],
    "高校生": ["high"],
    "中学生": ["junior high"],
    "小学生": ["elementary"],
    "中高生|中高校生|中・高生|中・高校生|中学・高校生": ["junior high", "high"],
    "小中学生|小・中学生|小中生": ["elementary", "junior high"],
    "小中高生|小中高校生|小・中・高校生": ["elementary", "junior high", "high"],
    "高校・大学生|高大生|大学・高校生": ["high", "university"],
    "シニア": ["senior"],
    "団体": ["group"],
}
_PAYERS_OF = {word: names for words, names in PAYERS.items() for word in words.split("|")}
_PAYER = f"({'|'.join(sorted(_PAYERS_OF, key=len, reverse=True))})(以上|以下)?"
_AGE_LIMITS = {"以上": Qualifier.AT_LEAST, "以下": Qualifier.AT_MOST}

# What it buys is part of it too: left to a model, 1枚300円 can come out as "1, 300 yen".
# All of 大人・高校生以上:お一人様につき約1,200円 matches.
PRICE = re.compile(
    rf"(?:(?<![{KANJI}・])(?P<payers>{_PAYER}(?:・{_PAYER})*) ?:? ?)?"
    rf"(?:(?<![0-9,.〇一二三四五六七八九十百千万])"
    r"お?[1一](?P<per>[枚個本冊台点体件人名泊回]|時間)様?(?:につき|あたり)? ?)?"
    rf"(?P<about>約)?(?:[¥\\] ?(?P<signed>{NUMBER})(?: ?円|-(?![¥0-9]))?|(?P<number>{NUMBER}) ?円)"
)
# Here a number is a name: left to a model, 28系統 can come out as "28 buses".
_NUMBERED = {
    "系統|号系統|番系統": "route",
    "番線|番ホーム|番のりば|番乗り場|番乗場": "platform",
    "番出口|番出入口": "exit",
    "号車": "car",
    "号室": "room",
}
# One of those, or a bus: 市バス26番, 26番のバス.
NUMBERED = re.compile(
    rf"(?:(?<![0-9a-z.,・~-])|(?<![0-9])(?=[0-9]+号車))(?P<after_bus>(?<=バス))?(?P<number>[0-9]{{1,4}})"
    rf"(?:(?P<thing>{'|'.join(_NUMBERED)})|番(?(after_bus)(?![{KANJI}]|ののりば|の乗)|(?=の?市?バス(?![停の乗]))))"
)
# But 2系統あります counts routes, and 2系統の写本 lineages.
_COUNTED = re.compile(
    "[がにも]?(?:あ|ござ|存在|[分わ][かけ]|大別)|の(?!市?バス|市電|電車|のりば|乗|停|時刻)|です"
)
# The フリー of 1日フリー乗車券 means unlimited rides, and a model would call it a free ticket.
PASS = re.compile(
    r"(?<![0-9月十])(?P<number>[1-9一二三])日間?(?:(?:フリー|共通|周遊|乗り放題)?(?:乗車券|パス(?:ポート)?)"
    r"|(?:フリー|周遊|乗り放題)(?:きっぷ|切符|チケット|券)|券)"
)
FRACTION = re.compile(rf"(?P<whole>{NUMBER})分の(?P<number>{NUMBER})")
TENTHS = re.compile(rf"(?P<number>{NUMBER})(?:割(?:(?P<hundredths>[1-9一二三四五六七八九])分)?|分(?=咲))")
QUANTITY = re.compile(
    rf"(?P<about>約)?(?P<minus>マイナス|氷点下|零下|(?<![0-9a-z°度])-(?=[0-9.]+ ?(?:°c|度)))?"
    rf"(?P<number>{NUMBER})"
    rf"(?: ?(?P<unit>{UNIT})(?!(?<=[a-z])[a-z])(?P<half>(?:(?<=時間)|(?<=畳))半)?)?"
)
# 3日 may be a date, but not in 3日で届く or 3日後.
_COUNT_OF_DAYS = re.compile("(?<![月・、])[0-9一二三四五六七八九十]+日(?:で(?!す)|後|かか)")


def read_price(match: re.Match[str]) -> Fact | None:
    yen = parse_number(match["signed"] or match["number"])
    if yen is None:
        return None
    payers = tuple(
        (Owner(name), _AGE_LIMITS.get(limit) if name == _PAYERS_OF[word][-1] else None)
        for word, limit in re.findall(_PAYER, match["payers"] or "")
        for name in _PAYERS_OF[word]
    )
    price = Price(yen, UNIT_OF.get(match["per"], ""), payers)
    return Fact(price, Span(*match.span()), is_about=bool(match["about"]))


def read_numbered(match: re.Match[str]) -> Fact | None:
    if match["thing"] == "系統" and len(match["number"]) == 1 and _COUNTED.match(match.string, match.end()):
        return None
    thing = next((thing for words, thing in _NUMBERED.items() if match["thing"] in words.split("|")), "bus")
    return Fact(Numbered(thing, int(match["number"])), Span(*match.span()))


def read_pass(match: re.Match[str]) -> Fact | None:
    return Fact(Numbered("pass", parse_whole(match["number"]) or 1), Span(*match.span()))


def read_fraction(match: re.Match[str]) -> Fact | None:
    whole, part = parse_number(match["whole"]), parse_number(match["number"])
    if whole is None or part is None or part >= whole:
        return None
    return Fact(Fraction(part, whole), Span(*match.span()))


def read_tenths(match: re.Match[str]) -> Fact | None:
    """2割 is 20%, and so is the 二分 of blossom that is 二分咲き."""
    tenths, hundredths = parse_number(match["number"]), parse_number(match["hundredths"] or "0")
    if tenths is None or hundredths is None:
        return None
    return Fact(measured(tenths * 10 + hundredths, "%", counter="%"), Span(*match.span()))


def read_quantity(match: re.Match[str]) -> Fact | None:
    amount = parse_number(match["number"])
    if amount is None:
        return None
    sign = -1 if match["minus"] else 1
    amount = sign * (amount + Decimal("0.5") if match["half"] else amount)
    figures = match["number"] if match["number"].isascii() and not match["half"] and sign > 0 else ""
    span = Span(match.start("minus" if match["minus"] else "number"), match.end())
    is_frost = match["minus"] and match["unit"] == "度"
    name = "°c" if is_frost else unclipped(match["unit"] or "", match.string, span)
    if name is None:
        return Fact(measured(amount, "", figures, match["unit"]), span, doubt=True)
    if unit := UNIT_OF.get(name):
        quantity = measured(amount, unit, figures, to_copy(name))
        return Fact(quantity, Span(*match.span()), is_about=bool(match["about"]))
    unit = "day" if _COUNT_OF_DAYS.match(match.string, span.start) else ""
    return Fact(measured(amount, unit, figures), Span(span.start, match.end("number")))
