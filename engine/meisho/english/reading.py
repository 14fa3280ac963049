"""Reading every value that an English text mentions, however a person chose to write it."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from meisho.core.spans import Span, blanked
from meisho.english.calendar import read_dates, read_dates_in_figures, read_times
from meisho.english.mention import Mention, Said
from meisho.english.numbers import number_mentions, read_numbers
from meisho.facts.units import measured
from meisho.facts.values import Date, Fraction, Numbered, Script, Time, Value, Verbatim, Weekday

# One character for one, so that places stay the same.
_USUAL = str.maketrans("０１２３４５６７８９：，％￥\u00a0\u202f\u2009—‐‑〜～’", "0123456789:,%¥   –--~~'")
_ONE = Decimal(1)
_IDIOMS: dict[str, list[Value]] = {
    "per|each|every|single|once|alone|apiece|overnight|nightly|ground floor|basement": [measured(_ONE, "")],
    "both|twice|double|pair|couple|upstairs": [measured(Decimal(2), "")],
    "triple": [measured(Decimal(3), "")],
    "dozen": [measured(Decimal(12), "")],
    "(?:per|each|every) hour|hourly": [measured(_ONE, "hour")],
    "(?:per|each|every|all|whole)[- ]day|daily": [measured(_ONE, "day")],
    "(?:per|each|every|all|whole)[- ]year|annual(?:ly)?": [measured(_ONE, "year")],
    "(?<![0-9a-z]-)(?<![0-9] )day[- ](?:pass|ticket)(?:e?s)?|(?:all|full|whole)[- ]day|daily": [
        Numbered("pass", 1)
    ],
    "half[- ]hour": [measured(Decimal(30), "minute")],
    "half": [Fraction(_ONE, Decimal(2)), measured(Decimal(50), "%")],
    "free": [measured(Decimal(0), "yen")],
    "(?:12(?::00)? )?(?:noon|midday)": [Time(12)],
    "(?:12(?::00)? )?midnight": [Time(0)],
    "weekends?": [Weekday(5), Weekday(6)],
    "new year's day": [Date(1, 1)],
    "new year's eve": [Date(12, 31)],
}
# In a lookahead, so that both "every" and "every hour" are found.
_IDIOM = re.compile(r"\b(?=(?:{})\b)".format("|".join(_IDIOMS)), re.I)
_EACH_IDIOM = [(re.compile(rf"(?:{words})\b", re.I), values) for words, values in _IDIOMS.items()]
_LONGEST_HOUSE_NUMBER = 7
_IN_A_HOUSE_NUMBER = r"(?:[-–]|[- ]?(?i:chome|banchi|ban),? (?:No\. ?)?|, (?i:no\.|lot|building) ?)"
_PHONE = re.compile(r"(?<![\w-])(?=[0-9+-]{11})\+?0?[0-9]{1,4}(?:-[0-9]{1,4}){2,}(?![\w-])")


def usual_forms(english: str) -> str:
    return english if english.isascii() else english.translate(_USUAL)


@lru_cache(maxsize=4096)
def read_mentions(english: str, verbatim: tuple[Verbatim, ...] = ()) -> list[Mention]:
    """`verbatim` is what the source has to be kept as typed. Its figures are not read as numbers."""
    text = usual_forms(english)
    mentions = [mention for value in verbatim for mention in _find_verbatim(text, value)]
    text = _without(text, [m for m in mentions if re.search("[0-9]", m.span.of(text))])
    for read in (read_dates_in_figures, _read_codes, _read_idioms, read_times):
        found = list(read(text))
        mentions += found
        text = _without(text, [m for m in found if m.said is Said.IN_FIGURES or isinstance(m.value, Time)])
    lists = read_numbers(text)
    mentions += [*number_mentions(text, lists), *read_dates(text, lists)]
    return sorted(mentions, key=lambda mention: (mention.span.start, -mention.span.end))


def _without(text: str, mentions: Sequence[Mention]) -> str:
    return blanked(text, [mention.span for mention in mentions])


def _find_verbatim(text: str, value: Verbatim) -> Iterator[Mention]:
    pattern = re.escape(value.text)
    if re.fullmatch(r"[0-9+() -]+", value.text):
        # Any grouping of the figures will do, and so will Japan's code in place of the first 0.
        between = "[-() ]{0,3}" if len(value.text) > _LONGEST_HOUSE_NUMBER else _IN_A_HOUSE_NUMBER
        groups = between.join(re.findall("[0-9]+", value.text))
        groups = r"(?:0|\+81[- ]?(?:\(0\))?)" + groups[1:] if groups[0] == "0" else groups
        pattern = rf"{'[+(]?' * (value.text[0] in '+(')}(?<![0-9]){groups}(?![0-9])"
    elif value.script in (Script.CODE, Script.LATIN):
        pattern = rf"(?<![A-Za-z0-9])(?i:{usual_forms(pattern).replace('-', '-?')})(?![A-Za-z0-9])"
    return (Mention(value, Span(*found.span()), Said.IN_WORDS) for found in re.finditer(pattern, text))


def _read_codes(text: str) -> Iterator[Mention]:
    """A phone number that the source lacks is one wrong thing, not three."""
    for found in _PHONE.finditer(text):
        yield Mention(Verbatim(Script.CODE, found[0]), Span(*found.span()), Said.IN_FIGURES)


def _read_idioms(text: str) -> Iterator[Mention]:
    for start in _IDIOM.finditer(text):
        for words, values in _EACH_IDIOM:
            if found := words.match(text, start.start()):
                yield from (Mention(value, Span(*found.span()), Said.BY_IMPLICATION) for value in values)
