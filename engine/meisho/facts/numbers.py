"""Numbers in digits, kanji or both, and the ways English can say them."""

import re
from decimal import Decimal

_KANJI_DIGITS = "〇一二三四五六七八九"
_TO_DIGITS = str.maketrans(_KANJI_DIGITS, "0123456789")
_PLACES = {"十": 10, "百": 100, "千": 1000}
_MYRIADS = {"万": 10**4, "億": 10**8, "兆": 10**12}
_MOST_DIGITS = 20  # With room for 兆, in arithmetic that is exact to 28.

_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_IN_KANJI = rf"[{_KANJI_DIGITS}]+(?:,[{_KANJI_DIGITS}]{{3}})*"
_FIGURES = rf"(?:{_DIGITS}|{_IN_KANJI})"
NUMBER = rf"(?:{_FIGURES}|[十百千])(?:[十百千万億兆]|(?<=[十百千万億兆]){_FIGURES})*"
"""A regular expression for what `parse_number` may be able to read, in normalised text."""

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = _SMALL.split() + [
    tens + (f"[- ]{unit}" if unit != "zero" else "") for tens in _TENS.split() for unit in _SMALL.split()[:10]
]
_IRREGULAR_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_IDIOMS = {1: "an?|per|each|single|once|alone", 2: "both|twice|double|pair|couple", 3: "triple", 12: "dozen"}
_SCALES = {"hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9, "trillion": 10**12}
NOT_AFTER_A_NUMBER = r"(?<![0-9])(?<![0-9][,.:])"
NOT_BEFORE_A_NUMBER = r"(?![0-9]|[,.:][0-9])"


def parse_number(text: str) -> Decimal | None:
    """The value of 1,200, 一二〇〇, 千二百 or 1万2千. None for what is no single number: 万, 十百."""
    text = text.translate(_TO_DIGITS)
    return _sum_of_places(text, _MYRIADS) if text and sum(map(str.isdecimal, text)) <= _MOST_DIGITS else None


def format_number(value: Decimal) -> str:
    """With commas, and in millions where that is how English says it."""
    for name in ("trillion", "billion", "million"):
        scaled = value / _SCALES[name]
        if scaled >= 1 and scaled == round(scaled, 2 if scaled < 10 else 1):
            return f"{scaled.normalize():,f} {name}"
    return f"{value:,f}"


def number_pattern(value: Decimal) -> str:
    """A regular expression for the value in figures or words, as a count or an ordinal."""
    figures = "|".join(re.escape(f"{value.normalize():{commas}f}") for commas in (",", ""))
    zeros = "0*" if "." in figures else r"(?:\.0+)?"
    in_figures = [rf"0*(?:{figures}){zeros}(?:st|nd|rd|th|'?s\b)?"]
    in_words = [_IDIOMS[int(value)]] if value in _IDIOMS else []
    if value == int(value) and value < len(_WORDS):
        in_words += _WORDS[int(value)], _ordinal(_WORDS[int(value)])
    for name, scale in _SCALES.items():
        scaled = value / scale
        if scaled >= 1:
            in_figures.append(re.escape(f"{scaled.normalize():,f} {name}"))
        if 1 <= scaled < len(_WORDS) and scaled == int(scaled):
            in_words.append(f"(?:{_WORDS[int(scaled)]}{'|a' if scaled == 1 else ''})[- ]{name}")
    spelt = rf"|\b(?<!ty[- ])(?i:{'|'.join(in_words)})\b" if in_words else ""
    # "Three" is not in "three hundred", nor "twenty" in "twenty-one".
    larger = rf"(?![- ](?:{'|'.join(_SCALES)})|(?<=ty)-(?:{'|'.join(_WORDS[1:10])})\b)"
    return rf"(?:{NOT_AFTER_A_NUMBER}(?:{'|'.join(in_figures)}){NOT_BEFORE_A_NUMBER}{spelt}){larger}"


def ordinal_figures(value: int) -> str:
    return f"{value}{'th' if 10 < value % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(value % 10, 'th')}"


def _ordinal(cardinal: str) -> str:
    last = re.split(r"\]", cardinal)[-1]
    return cardinal.removesuffix(last) + _IRREGULAR_ORDINALS.get(last, re.sub("y$", "ie", last) + "th")


def _sum_of_places(text: str, places: dict[str, int]) -> Decimal | None:
    """Each place at most once, from the largest down, and each part smaller than the place before it."""
    total, ceiling = Decimal(0), None
    *parts, rest = re.split(f"([{''.join(places)}])", text)
    for figures, mark in [*zip(parts[::2], parts[1::2], strict=True), *([(rest, "")] if rest else [])]:
        if places is _MYRIADS:
            count = _sum_of_places(figures, _PLACES) if figures else None
        else:
            count = Decimal(figures.replace(",", "")) if re.fullmatch(_DIGITS, figures) else None
            count = count if figures else Decimal(1)
        place = places.get(mark, 1)
        if count is None or (ceiling is not None and max(count, Decimal(1)) * place >= ceiling):
            return None
        part = count * place
        total, ceiling = total + (part.to_integral() if mark and part == int(part) else part), place
    return total
