"""Notices, signs, directions and menus, filled by rule with words, prices, times and dates.

In a pattern, {slot} takes a word of notice_words.tsv or a generated value, {slot2} takes a second
one, and [a|b] takes either wording.
"""

import calendar
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from pairs import Kind, Pair, Span, read_table

HERE = Path(__file__).parent
FILLINGS_A_PATTERN = 160
SLOT = re.compile(r"\{([a-z]+)2?\}")
# Words that are no noun phrase in English, so that no glossary would hold them.
NEVER_INLINED = {"inside", "ride", "hazard", "part", "month", "floor", "view", "cause", "act"}

Value = tuple[str, str]


def in_kanji(number: int) -> str:
    """For 1 to 99,999."""
    text = ""
    for size, unit in ((10_000, "万"), (1000, "千"), (100, "百"), (10, "十"), (1, "")):
        digit = number // size % 10
        if digit:
            is_silent = digit == 1 and unit in ("千", "百", "十")
            text += ("" if is_silent else "〇一二三四五六七八九"[digit]) + unit
    return text


def in_myriads(number: int) -> str:
    groups = zip((number // 10**8, number // 10**4 % 10**4, number % 10**4), ("億", "万", ""), strict=True)
    return "".join(f"{group}{unit}" for group, unit in groups if group)


def price(random: Random) -> Value:
    yen = random.randint(1, random.choice((20, 99, 300))) * random.choice((10, 50, 100))
    if random.random() < 0.1:
        return f"¥{yen:,}", f"¥{yen:,}"
    written = random.choices((f"{yen:,}", yen, in_myriads(yen), in_kanji(yen)), (4, 3, 1, 1))[0]
    return f"{written}円", f"{yen:,} yen"


def large(random: Random) -> Value:
    number = random.randint(1, random.choice((99, 999))) * 10 ** random.randint(2, 6)
    if number >= 10**6 and number % 10**4 == 0 and random.random() < 0.6:
        return in_myriads(number), f"{number / 10**6:g} million"
    return random.choice((in_myriads(number), f"{number:,}")), f"{number:,}"


def time(random: Random) -> Value:
    hour, minute = random.randint(5, 23), random.choice((0, 0, 0, 30, 30, random.randrange(60)))
    minutes = f"{minute}分" if minute else ""
    if minute == 30 and random.random() < 0.3:
        minutes = "半"
    if random.random() < 0.5 and hour != 12:
        half, mark = ("午前", "a.m.") if hour < 12 else ("午後", "p.m.")
        return f"{half}{hour % 12}時{minutes}", f"{hour % 12}:{minute:02} {mark}"
    return random.choice((f"{hour}時{minutes}", f"{hour}:{minute:02}")), f"{hour}:{minute:02}"


def time_range(random: Random) -> Value:
    start, end = (
        f"{random.randint(*hours)}:{random.choice(('00', '00', '30', '15', '45'))}"
        for hours in ((5, 13), (14, 23))
    )
    return start + random.choice("〜~-") + end, f"{start}–{end}"


def month(random: Random) -> Value:
    number = random.randint(1, 12)
    return f"{number}月", calendar.month_name[number]


def date(random: Random) -> Value:
    number = random.randint(1, 12)
    day = random.randint(1, calendar.monthrange(2024, number)[1])
    write = in_kanji if random.random() < 0.1 else str
    return f"{write(number)}月{write(day)}日", f"{calendar.month_name[number]} {day}"


def year(random: Random) -> Value:
    number = random.randint(random.choice((600, 1868, 1990)), 2040)
    return f"{number}年", str(number)


def full_date(random: Random) -> Value:
    (japanese_year, english_year), (japanese, english) = year(random), date(random)
    return japanese_year + japanese, f"{english}, {english_year}"


def floor(random: Random) -> Value:
    number = random.randint(1, 6)
    return f"{number}階", ["first", "second", "third", "fourth", "fifth", "sixth"][number - 1] + " floor"


def same(text: str) -> Value:
    return text, text


GENERATORS: dict[str, Callable[[Random], Value]] = {
    "price": price,
    "large": large,
    "time": time,
    "range": time_range,
    "month": month,
    "date": date,
    "year": year,
    "fulldate": full_date,
    "floor": floor,
    "count": lambda r: same(str(r.choice((r.randint(2, 15), 5 * r.randint(1, 13))))),
    "decimal": lambda r: same(f"{r.randint(1, 150)}.{r.randint(1, 9)}"),
    "phone": lambda r: same(f"0{r.randint(3, 999)}-{r.randrange(999):03}-{r.randrange(9999):04}"),
}


def fill(pattern: str, values: dict[str, str]) -> tuple[str, dict[str, tuple[int, int]]]:
    """The filled pattern, and where each slot's value came to stand."""
    text, places = "", {}
    for piece in re.split(r"(\{\w+\})", pattern):
        if piece in values:
            places[piece] = len(text), len(text) + len(values[piece])
        # "5:00 p.m." already ends the sentence.
        text += "" if piece == "." and text.endswith(".") else values.get(piece, piece)
    return text, places


def fill_pair(japanese: str, english: str, words: dict[str, list[Value]], random: Random) -> Pair:
    japanese = re.sub(r"\[(.*?)\]", lambda match: random.choice(match[1].split("|")), japanese)
    names = {slot[0]: slot[1] for slot in SLOT.finditer(japanese)}
    values = {
        slot: random.choice(words[name]) if name in words else GENERATORS[name](random)
        for slot, name in names.items()
    }
    japanese, sources = fill(japanese, {slot: value[0] for slot, value in values.items()})
    english, targets = fill(english, {slot: value[1] for slot, value in values.items()})
    spans = []
    for slot, name in names.items():
        if name not in NEVER_INLINED:
            kind: Kind = "fact" if name in GENERATORS else "name" if name == "name" else "noun"
            start, end = sources[slot]
            spans.append(Span(kind, start, end - (name == "year"), *targets[slot]))
    return Pair("SIGN", japanese, english[0].upper() + english[1:], tuple(spans))


def notice_pairs(random: Random) -> Iterator[Pair]:
    words = {
        name: [(word.partition("=")[0], word.partition("=")[2]) for word in row.split("|")]
        for name, row in read_table(HERE / "notice_words.tsv")
    }
    for japanese, english in read_table(HERE / "notice_patterns.tsv"):
        fillings = (fill_pair(japanese, english, words, random) for _ in range(FILLINGS_A_PATTERN))
        yield from dict.fromkeys(fillings)
