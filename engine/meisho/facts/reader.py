"""Finding every fact in a text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from meisho.core.progress import pausably
from meisho.core.spans import BLANK, Span, blanked
from meisho.facts import dates, quantities, times, weekdays
from meisho.facts.elisions import find_elisions
from meisho.facts.fact import Fact
from meisho.facts.qualifiers import qualified
from meisho.facts.ranges import join_ranges
from meisho.facts.values import Date, Numbered, Price, Quantity, Range, Weekday
from meisho.facts.verbatim import find_codes, find_latin, find_verbatim
from meisho.japanese.folding import fold_characters, normalise
from meisho.japanese.script import KANJI
from meisho.japanese.tokens import tokenise

_Reader = Callable[[re.Match[str]], Fact | None]
# From the most particular to the least: what one reads, the later ones don't see.
_READERS: list[tuple[re.Pattern[str], _Reader]] = [
    (dates.DATE, dates.read_date),
    (dates.SLASHED_DATE, dates.read_date),
    (dates.YEAR, dates.read_year),
    (weekdays.WEEKDAY, weekdays.read_weekday),
    (quantities.PASS, quantities.read_pass),
    (times.TIME, times.read_time),
    (times.NOON, times.read_noon),
    (quantities.PRICE, quantities.read_price),
    (quantities.NUMBERED, quantities.read_numbered),
    (quantities.FRACTION, quantities.read_fraction),
    (quantities.TENTHS, quantities.read_tenths),
    (quantities.QUANTITY, quantities.read_quantity),
]
_KANJI_NUMERAL = "〇一二三四五六七八九十百千万億兆"
_HAS_A_NUMERAL = re.compile(f"[0-9元曜午{_KANJI_NUMERAL}]")
_VAGUE_BEFORE = re.compile(f"[数何幾{_KANJI_NUMERAL}]")
# A kanji after a numeral makes a name, as in 三年坂, unless it is one of these, which follow amounts.
_NAME_GOES_ON = re.compile(f"(?![以間前後目程分半頃余近未超毎様限発着引券札分乗入開閉出到営休迄咲])[{KANJI}]")
_WITHIN_A_MONTH = re.compile("[末初半]|中(?![央心])")
# Where 十分 is ten minutes, and not "enough".
_WALK = re.compile("(?:約|徒歩|歩いて|で|時間)十分(?![にな])|十分(?:間|ほど|程|以内|後|前|おき|ごと)")
# To be split in two, evenly matched, and most of the way: 二分される, 五分五分, 腹八分, 八分通り.
_NO_MINUTES = re.compile("[二三四]分(?:[さしせ]|する)|五分五分|腹八分|九分九厘|分[通ど][りお]")
# 一時 is also "for a while", and 一円 "all over".
_AFTER_ONE = {"一時": ("から", "まで", "です"), "一円": ("です",)}


def find_facts(typed: str, reserved: Sequence[Span] = ()) -> list[Fact]:
    """The facts of `typed` from left to right, with spans in it. None is read out of a `reserved` span."""
    return _read(typed, reserved)


def _read(typed: str, reserved: Sequence[Span] = (), with_elisions: bool = True) -> list[Fact]:
    normalised = normalise(typed)
    text = blanked(fold_characters(normalised.text), [normalised.place_of(span) for span in reserved])
    facts: list[Fact] = []

    def take(found: Sequence[Fact]) -> None:
        nonlocal text
        for fact in found:
            start, end = fact.span
            if BLANK not in text[start:end]:
                facts.append(fact)
                text = text[:start] + BLANK * (end - start) + text[end:]

    take(find_verbatim(typed, normalised))
    folded = text
    if _HAS_A_NUMERAL.search(text):
        take(list(_spelt_out(text)) if with_elisions else [])
        for pattern, read in pausably(_READERS):
            if pattern is quantities.QUANTITY:
                take(find_codes(normalised.text))
            again = (_in_context(match, folded) for match in pattern.finditer(text))
            read_here = [(match, read(match)) for match in again if match]
            take([fact for match, fact in read_here if fact and _is_a_number(match, fact, normalised.text)])
    take(weekdays.name_weekdays(folded))
    take(find_latin("".join(c if t != BLANK else t for c, t in zip(normalised.text, text, strict=True))))
    in_order = join_ranges(folded, sorted(facts, key=lambda fact: fact.span))
    return [replace(qualified(folded, fact), span=normalised.original(fact.span)) for fact in in_order]


def _in_context(match: re.Match[str], folded: str) -> re.Match[str] | None:
    """The same match, where a reader sees the words around it, even those that another has taken."""
    whole = match.re.match(folded, match.start())
    return whole if whole and whole.end() == match.end() else match.re.match(folded, *match.span())


def _spelt_out(text: str) -> Iterator[Fact]:
    for elision in find_elisions(text):
        for fact in _read(elision.in_full, with_elisions=elision.is_rough)[:1]:
            value = replace(fact.value, is_rough=True) if isinstance(fact.value, Range) else fact.value
            yield replace(fact, value=value, span=elision.span)


def _is_a_number(match: re.Match[str], fact: Fact, text: str) -> bool:
    """Kanji numerals also spell names and idioms: 三条, 二年坂, 千本鳥居, 一人 (alone), 十分 (enough)."""
    typed = match[0]
    if (
        isinstance(fact.value, Weekday | Numbered)
        or re.search("[0-9元]", typed)
        or match.groupdict().get("era")
    ):
        return True
    start, end = match.span()
    if _VAGUE_BEFORE.fullmatch(text[start - 1 : start]) or text[end : end + 1] in ("数", "余"):
        return False
    if any(
        token.pos[1] == "固有名詞" and token.start < end and start < token.end for token in tokenise(text)
    ):
        return False
    if isinstance(fact.last, Date) and (re.search("[日旬]", typed) or _WITHIN_A_MONTH.match(text, end)):
        return True
    if _NO_MINUTES.search(text, max(0, start - 2), end + 2):
        return False
    if _NAME_GOES_ON.match(text, end) and not isinstance(fact.value, Price):
        return False
    if typed.endswith("十分") and typed.lstrip("約") == "十分":
        return _WALK.search(text, max(0, start - 3), end + 2) is not None
    if not isinstance(fact.value, Quantity):
        return typed not in _AFTER_ONE or text.startswith(_AFTER_ONE[typed], end)
    number, unit = match.groupdict().get("number") or typed, match.groupdict().get("unit")
    if match.re is not quantities.QUANTITY:
        return True
    # 七里の渡し and 千里 are places, and 八百万の神 are countless.
    if unit == "里" or text.startswith("八百万の神", start):
        return False
    # 二三人 is "two or three", and 七五三 a festival.
    is_spelt_out = "〇" in number or len(number) == 1 or re.search("[十百千万億兆]", number) is not None
    return (
        is_spelt_out
        and number != "一"
        and (unit is not None or re.search(".[百千万億兆]", number) is not None)
    )
