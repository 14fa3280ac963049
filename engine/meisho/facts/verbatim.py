"""What must come through as it was typed: codes, addresses, phone numbers, Latin letters and symbols."""

import re
from dataclasses import replace
from decimal import Decimal

import regex

from meisho.core.spans import Span
from meisho.facts.fact import Fact
from meisho.facts.markup import find_markup
from meisho.facts.numbers import parse_whole
from meisho.facts.values import Fraction, Script, Verbatim
from meisho.japanese.folding import Normalised, fold_characters
from meisho.japanese.script import KANJI, KATAKANA

_URL_CHARACTER = r"[A-Za-z0-9\-._~:/?#@!$&*+,;=%]"
_PATH = rf"(?:{_URL_CHARACTER}|\({_URL_CHARACTER}*\))*(?<![.,;:!?~])"
# A web address, an e-mail address, a bare domain, @name or #tag, and file_name.
_ADDRESS = re.compile(
    rf"(?:https?://|www\.){_PATH}"
    r"|(?<![A-Za-z0-9._%+-])[A-Za-z0-9._%+-]+@[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+"
    rf"|(?<![A-Za-z0-9.-])(?:[A-Za-z0-9-]+\.)+(?:jp|com|org|net|info|travel|kyoto|tokyo)(?![A-Za-z])(?:/{_PATH})?"
    r"|(?<![A-Za-z0-9])[@#][A-Za-z][A-Za-z0-9_.]*[A-Za-z0-9_]"
    r"|(?<![A-Za-z0-9])[A-Za-z0-9]+(?:_[A-Za-z0-9]+)+",
    re.I,
)
_DASH = "[-‐‑–—―−ー]"
# +81 75 000 0123, (075) 000-0123, 075(000)0123, 075-000-0123, 0750000123, and a postal code.
_PHONE = re.compile(
    rf"(?<![0-9])(?:\+[0-9]{{1,3}}(?:(?:{_DASH}| ?\(0?\)| )?[0-9]{{1,4}}){{3,4}}"
    rf"|\(0[0-9]{{1,4}}\) ?[0-9]{{1,4}}{_DASH}[0-9]{{4}}|0[0-9]{{1,4}}\([0-9]{{1,4}}\)[0-9]{{4}}"
    rf"|0?[0-9]{{1,4}}(?:{_DASH}[0-9]{{1,4}}){{2,}}|0[0-9]{{9,10}}|〒 ?[0-9]{{3}}{_DASH}?[0-9]{{4}}"
    rf"|[0-9]{{3}}{_DASH}[0-9]{{4}}(?![年円0-9]))(?![0-9:])"
)
_SMALL = "[0-9]{1,5}|[〇一二三四五六七八九十百千]{1,6}"
# The block and lot of an address: 10番25号, 99番地の5, 丁目10-25, and 柳井市姫田99-5.
_LOT = re.compile(
    rf"(?<![0-9])(?P<lot>(?:{_SMALL})番地?の?(?:{_SMALL})号|(?:{_SMALL})番地(?:の?(?:{_SMALL})(?![0-9階Ff]))?)"
    rf"|(?:丁目|[都道府県市区町村郡][{KANJI}{KATAKANA}がのつ]{{0,16}}) ?"
    rf"(?P<short>[0-9]{{1,5}}(?:-[0-9]{{1,4}}|番[0-9]{{1,4}}))"
    rf"(?=$|[ 、。()にでの]|番地|[{KATAKANA}])(?![メキセミ])"
)
_SYMBOLS = regex.compile(
    r"(?:(?![‼⁉™©®〰〽])(?=[\p{Extended_Pictographic}\p{Regional_Indicator}※←-⇿①-⓿■-◿☀-➿]|.\ufe0f?\u20e3)\X)+"
)
_CODE = re.compile(
    r"(?<![A-Za-z0-9])[A-Za-z]{1,2}[0-9]{1,2}[A-Z]?(?![A-Za-z0-9]|[,.:][0-9]|[円分時])"
    r"|(?P<part>[0-9]+)/(?P<whole>[0-9]+)(?![0-9,.:円])"
)
_LETTERS = "[A-Za-zÀ-ÖØ-öø-ſ]+"
_LATIN = re.compile(rf"{_LETTERS}(?:(?:[ .'’&-]| & ){_LETTERS})*")
_DATE_WITH_DASHES = re.compile(r"[12][0-9]{3}-(?:0?[1-9]|1[0-2])-[0-3]?[0-9]")


def find_verbatim(typed: str, normalised: Normalised) -> list[Fact]:
    """With spans in the normalised text, which may overlap: the earlier fact wins."""
    facts = [replace(code, span=normalised.place_of(code.span)) for code in find_markup(typed)]
    facts += (_as_typed(Script.ADDRESS, match) for match in _ADDRESS.finditer(normalised.text))
    for match in _PHONE.finditer(normalised.text):
        if not _DATE_WITH_DASHES.fullmatch(match[0]):
            number = re.sub(_DASH, "-", match[0]).lstrip("〒 ")
            facts.append(Fact(Verbatim(Script.CODE, number), Span(*match.span())))
    for match in _LOT.finditer(fold_characters(normalised.text)):
        span = Span(*match.span("lot" if match["lot"] else "short"))
        numbers = [parse_whole(number) for number in re.findall(_SMALL, span.of(normalised.text))]
        if None not in numbers:
            facts.append(Fact(Verbatim(Script.CODE, "-".join(map(str, numbers))), span))
    for symbol in _SYMBOLS.finditer(typed):
        span = normalised.place_of(Span(*symbol.span()))
        if span.start < span.end:
            facts.append(Fact(Verbatim(Script.SYMBOL, symbol[0]), span))
    return facts


def find_addresses(text: str) -> list[Span]:
    """They are the same in every language, so this reads a translation too."""
    return [Span(*match.span()) for match in _ADDRESS.finditer(text)]


def find_codes(text: str) -> list[Fact]:
    """Figures that are no quantity: exit A1, or 1/2, which may be a half or a date."""
    return [
        Fact(Fraction(Decimal(match["part"]), Decimal(match["whole"]), True), Span(*match.span()))
        if match["part"]
        else _as_typed(Script.CODE, match)
        for match in _CODE.finditer(text)
    ]


def find_latin(text: str) -> list[Fact]:
    return [_as_typed(Script.LATIN, match) for match in _LATIN.finditer(text)]


def _as_typed(script: Script, match: re.Match[str]) -> Fact:
    return Fact(Verbatim(script, match[0]), Span(*match.span()))
