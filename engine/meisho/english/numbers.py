"""Reading English numbers, in figures or words, with their units."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from meisho.core.spans import Span
from meisho.english.mention import Mention, Said
from meisho.facts.units import added_up, measured
from meisho.facts.values import Fraction, Numbered, Quantity

_CARDINALS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_IRREGULAR = {"one": "first", "two": "second", "three": "third", "five": "fifth", "eight": "eighth"}
_IRREGULAR |= {"nine": "ninth", "twelve": "twelfth"}
CARDINALS = dict(zip(_CARDINALS.split(), [*range(20), *range(20, 100, 10)], strict=True))
ORDINALS = {_IRREGULAR.get(word, re.sub("y$", "ie", word) + "th"): n for word, n in CARDINALS.items()}
SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_VALUES = CARDINALS | ORDINALS | {"a": 1, "an": 1}
_UNITS = {
    "m²": r"㎡|m[²2]|sq(?:uare|\.)?[- ]?m(?:et(?:er|re)s?)?",
    "km²": r"km[²2]|sq(?:uare|\.)?[- ]?k(?:m|ilomet(?:er|re)s?)",
    "m³": r"㎥|m[³3]|cu(?:bic|\.)?[- ]?m(?:et(?:er|re)s?)?",
    "kcal": "kcal|(?:kilo)?calories|cal",
    "mm": "mm|millimet(?:er|re)s?",
    "cm": "cm|centimet(?:er|re)s?",
    "km": "㎞|km|kilomet(?:er|re)s?",
    "m": "m|met(?:er|re)s?",
    "ha": "ha|hectares?",
    "kg": "kg|kilo(?:gram)?s?",
    "g": "g|grams?",
    "t": "t|(?:metric )?ton(?:ne)?s?",
    "ml": "ml|millilit(?:er|re)s?|cc",
    "L": "l|lit(?:er|re)s?",
    "second": "sec(?:ond)?s?",
    "minute": "min(?:ute)?s?",
    "hour": "h|hrs?|hours?",
    "day": "days?",
    "week": "weeks?",
    "month": "months?",
    "year": "years?",
    "%": "%|per ?cent",
    "yen": "(?:Japanese )?yen|JPY",
    "tatami": "tatamis?|mats?|jo",
} | {old: f"{old}s?" for old in ("tsubo", "sho", "ri", "shaku")}
_NUMBERED = {"route": r"route|bus|line|no\.", "platform": "platform|track|stop|stand", "exit": "exit"}
_NUMBERED |= {"bus": _NUMBERED["route"], "car": "car|carriage|coach", "room": "room"}
_PASS = re.compile("pass|ticket|card|unlimited", re.I)
_FREE_TICKET = re.compile(r"\b[Ff]ree (?:[\w-]+ ){0,2}tickets?|\bfree pass")

_WORD = "|".join(sorted(CARDINALS | ORDINALS, key=len, reverse=True))
_BELOW_100 = rf"(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[- ](?!t[ew]n|twe))?(?:{_WORD})\b"
# ¥1,200, minus 5, 3rd, 1960s, 1.2 million, two hundred and fifty, one and a half. A lone "a" counts too.
_NUMBER = re.compile(
    r"(?P<yen>(?:¥|JPY) ?)?(?P<minus>(?<![\w.])[-−]|\bminus )?"
    r"(?P<number>(?:(?<![0-9])(?<![0-9][,.:])"
    r"(?P<figures>(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?)(?P<nth>st|nd|rd|th)?(?:'?s\b)?"
    rf"|\b(?=[aefnostz])(?:{_BELOW_100}|an?\b))(?:[- ](?:{'|'.join(SCALES)})\b(?:(?: and)? {_BELOW_100})?)*)"
    r"(?P<half>[- ]and[- ]a[- ]half|½)?",
    re.I,
)
_ANY_UNIT = "|".join(f"({words})" for words in _UNITS.values())
_UNIT = re.compile(rf"\+?[- ]?(?:{_ANY_UNIT})(?!(?<!%)[\w²³])(?: and a (half))?", re.I)
_WORD_BEFORE_A_UNIT = re.compile("(?: or [a-z]+| [a-z]+)(?= )")
_BELOW_ZERO = re.compile(r"[^,.;0-9]{0,20}below (?:zero|freezing)")
LIST_LINK = re.compile(r" ?[–~/-] ?|-?,? (?:to|through|until|till|and|&|or|by|x) (?:the )?|, ")
_NUMBERED_BEFORE = {
    thing: re.compile(rf"\b(?:{words})(?:e?s)?(?: no\.| number)? ?#?$", re.I)
    for thing, words in _NUMBERED.items()
}
_PARTS = {"half": 2, "quarter": 4} | {word: n for word, n in ORDINALS.items() if n > 2}
_FRACTION = re.compile(rf"[- ]({'|'.join(_PARTS)})s?\b|/([0-9]+(?:,[0-9]{{3}})*)(?![0-9/])")


class Number(NamedTuple):
    quantity: Quantity
    span: Span
    """Without its unit, unless that is yen."""
    end: int
    """Of its unit."""
    said: Said
    is_ordinal: bool


def read_numbers(text: str) -> list[list[Number]]:
    """The numbers of `text`, with those of a list or a range together: "500, 800 or 1,000 yen"."""
    lists: list[list[Number]] = []
    for found in _NUMBER.finditer(text):
        if lists and found.start() < lists[-1][-1].end:
            continue
        number = _number(found)
        is_linked = lists and LIST_LINK.fullmatch(text, lists[-1][-1].end, number.span.start)
        if is_linked and Said.BY_IMPLICATION not in (number.said, lists[-1][-1].said):
            lists[-1].append(number)
        else:
            lists.append([number])
    return lists


def number_mentions(text: str, lists: Sequence[Sequence[Number]]) -> Iterator[Mention]:
    numbers = [number for listed in lists for number in listed]
    quantities = [number.quantity for number in numbers]
    for at, (first, rest) in enumerate(pairwise(numbers)):
        if text[first.end : rest.span.start] in (" ", " and ", ", "):
            quantities[at : at + 2] = added_up(quantities[at], rest.quantity)
    for quantity, number in zip(quantities, numbers, strict=True):
        yield Mention(quantity, number.span, number.said)
    for listed in lists:
        for at, number in enumerate(listed):
            for meaning in _other_meanings(text, listed, at):
                yield Mention(meaning, number.span, Said.BY_IMPLICATION)
            if number.quantity.unit == "day" and not number.is_ordinal and _names_a_pass(text):
                yield Mention(Numbered("pass", int(number.quantity.amount)), number.span, Said.BY_IMPLICATION)
            if fraction := _FRACTION.match(text, number.span.end):
                whole = Decimal(_PARTS.get(fraction[1]) or fraction[2].replace(",", ""))
                span = Span(number.span.start, fraction.end())
                yield Mention(Fraction(number.quantity.amount, whole), span, Said.BY_IMPLICATION)
        yield from _numbered(text, listed)


def _names_a_pass(text: str) -> bool:
    return _PASS.search(text) is not None and not _FREE_TICKET.search(text)


def _number(found: re.Match[str]) -> Number:
    text, (start, end) = found.string, found.span()
    words = re.findall(r"[a-z]+", found["number"].lower())
    amount = _amount(Decimal((found["figures"] or "0").replace(",", "")), words)
    unit_words = _UNIT.match(text, end)
    unit = "yen" if found["yen"] else _unit_of(unit_words)
    if found["half"] or (unit_words and unit_words.groups()[-1]):
        amount += Decimal("0.5")
    if text.endswith(("half ", "Half "), 0, start) and words in (["a"], ["an"]):
        amount, start = amount / 2, start - len("half ")
    if found["minus"] or _BELOW_ZERO.match(text, end):
        amount = -amount
    last = unit_words.end() if unit_words else end
    if found["figures"]:
        # The 1 of "B1" is no number that someone added.
        said = Said.IN_WORDS if text[start - 1 : start].isalpha() else Said.IN_FIGURES
    else:
        said = Said.BY_IMPLICATION if words in (["a"], ["an"]) else Said.IN_WORDS
    is_ordinal = bool(found["nth"]) or any(word in ORDINALS for word in words)
    return Number(measured(amount, unit), Span(start, last if unit == "yen" else end), last, said, is_ordinal)


def _amount(figures: Decimal, words: Sequence[str]) -> Decimal:
    total, group = Decimal(0), figures
    for word in words:
        if word == "hundred":
            group *= 100
        elif word in SCALES:
            total, group = total + group * SCALES[word], Decimal(0)
        else:
            group += _VALUES.get(word, 0)
    return total + group


def _unit_of(words: re.Match[str] | None) -> str:
    return next(unit for unit, said in zip(_UNITS, words.groups(), strict=False) if said) if words else ""


def _other_meanings(text: str, listed: Sequence[Number], at: int) -> Iterator[Quantity]:
    """What a number may take from its neighbours, or from words further off."""
    number = listed[at]
    amount, last = number.quantity.amount, listed[-1].quantity
    if number.quantity.unit or number.said is Said.BY_IMPLICATION:
        return
    # "10- to 15-minute", "¥1,000–2,000" and "three whole days".
    later = next((other.quantity.unit for other in listed[at:] if other.quantity.unit), "")
    skipped = _WORD_BEFORE_A_UNIT.match(text, listed[-1].end)
    units = {later, _unit_of(skipped and _UNIT.match(text, skipped.end()))}
    units |= {"yen"} & {other.quantity.unit for other in listed[:at]}
    yield from (measured(amount, unit) for unit in sorted(units) if unit)
    if number.is_ordinal:
        yield measured(amount, "day")
    if number.span.of(text).endswith("0s"):
        yield replace(number.quantity, amount=amount % 100)
    # "3 to 5 million", and "1467–77".
    for name, scale in SCALES.items():
        if number is not listed[-1] and name in listed[-1].span.of(text):
            yield measured(amount * scale, last.unit)
    if at and amount < 100 <= (earlier := listed[at - 1].quantity.amount):
        yield replace(number.quantity, amount=earlier // 100 * 100 + amount)


def _numbered(text: str, listed: Sequence[Number]) -> Iterator[Mention]:
    """Both numbers of "Routes 9 and 12" are routes."""
    start = listed[0].span.start
    for thing, words in _NUMBERED_BEFORE.items():
        if listed[0].said is not Said.BY_IMPLICATION and (
            label := words.search(text, max(0, start - 20), start)
        ):
            for number in listed:
                span = Span(label.start(), number.span.end) if number is listed[0] else number.span
                yield Mention(Numbered(thing, int(number.quantity.amount)), span, Said.BY_IMPLICATION)
