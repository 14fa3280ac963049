"""The smallest parts of a pattern: a term, a fact of some kind, or a food."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from meisho.checks.source import Slot, Source
from meisho.core.spans import BLANK, splice
from meisho.drafting.labels import labels_by_section, plain_form
from meisho.english.swapping import with_article
from meisho.facts.fact import Fact
from meisho.facts.values import Date, DaysOff, Numbered, Price, Quantity, Range, Script, Time, Weekday
from meisho.japanese.folding import fold_characters, normalise
from meisho.japanese.script import KANJI, KATAKANA
from meisho.lexicon.index import Tag, shipped_lexicon
from meisho.lexicon.ingredients import ingredient_of

_LONGEST_FOOD = 12
_OF_UNIT = {"%": "percent", "age": "age", "person": "people", "night": "nights", "": "count"}
_OF_UNIT |= {"minute": "duration", "hour": "duration", "floor": "floor"}
_OF_RANGE = {"time": "times", "date": "dates", "month": "dates", "weekday": "weekdays", "age": "age_range"}
_OF_RANGE |= {"car": "cars"}
# An item of a list runs to the next mark, or to the particle after the list.
_ITEM = re.compile(f"[^ ・、,/():{BLANK}]+?(?=$|[ ・、,/()をがは]|など|等|(?<=[{KANJI}{KATAKANA}ー])[とや])")
_HEADING_FOR_FOOD = re.compile("原材料|材料|アレル")
ABOUT_FOOD = re.compile("材料|アレル|[含入][むみまんっ]|使[用っ]|抜き|と同じ")


class Outline(NamedTuple):
    text: str
    """In plain form, with one `BLANK` for each slot. Latin words stay, as in ペットOK."""
    slots: dict[int, dict[str, str]]
    """For the place of each, its English as each kind of part that it can be."""


def outline_of(piece: Source) -> Outline:
    slots = [slot for slot in piece.slots if not (slot.fact and slot.fact.script is Script.LATIN)]
    blanked, _places = splice(piece.text.replace(BLANK, "?"), [(slot.span, BLANK) for slot in slots])
    text = plain_form(" ".join(fold_characters(normalise(blanked).text).split()))
    places = (place for place, letter in enumerate(text) if letter == BLANK)
    return Outline(text, {place: _as_parts(piece, slot) for place, slot in zip(places, slots, strict=True)})


def _as_parts(piece: Source, slot: Slot) -> dict[str, str]:
    if slot.fact is None:
        return {"term": slot.entry.target, "the_term": with_article(slot.entry)}
    return {_kind(slot.fact): piece.alone(slot, payers_first=False)}


def _kind(fact: Fact) -> str:
    if fact.has_open_end and not isinstance(fact.value, Price):
        return "times" if isinstance(fact.value, Time) else ""
    match fact.value:
        case Range(_first, last):
            kind = _kind(replace(fact, value=last))
            return _OF_RANGE.get(kind, kind)
        case Price(payers=payers):
            return "price_with_payers" if payers else "price"
        case Quantity(counter="台"):
            return "vehicles"
        case Quantity(unit=unit):
            return _OF_UNIT.get(unit, "")
        case Time():
            return "time"
        case Date(day=day):
            return "date" if day else "month"
        case Weekday(weeks=weeks):
            return "nth_weekday" if weeks else "weekday"
        case DaysOff():
            return "days_off"
        case Numbered(thing):
            return thing
    return "placeholder" if fact.script is Script.PLACEHOLDER else ""


def _allergens(outline: Outline, start: int) -> Iterator[tuple[int, str]]:
    """Those that labels must name. With no word of food near it, 牛 may be the animal."""
    for end in _ends(outline.text, start):
        food = ingredient_of(outline.text[start:end])
        if food and food.is_labelled and (end - start > 1 or food.kind_of != "meat"):
            yield end, food.name


def _foods(outline: Outline, start: int) -> Iterator[tuple[int, str]]:
    """An ingredient, or any noun or term in the company of one. 消費税を含みます is not about food."""
    text = outline.text
    for end in _ends(text, start):
        if food := ingredient_of(text[start:end]):
            yield end, food.name
    if not (_HEADING_FOR_FOOD.match(text) or any(ingredient_of(item) for item in _ITEM.findall(text))):
        return
    if term := outline.slots.get(start, {}).get("term"):
        yield start + 1, term
    elif (item := _ITEM.match(text, start)) and (english := _as_food(item[0])):
        yield item.end(), english


def _as_food(word: str) -> str | None:
    """The lexicon's first sense may be no food: it has 寒天 as "freezing weather"."""
    if english := labels_by_section()["foodstuff"].get(word):
        return english
    entries = [entry for entry in shipped_lexicon().words(word) if Tag.NOUN in entry.tags]
    best = next((entry for entry in entries if Tag.FOOD in entry.tags), next(iter(entries), None))
    return best and best.senses[0][0]


def _ends(text: str, start: int) -> Iterator[int]:
    """Of the words that may start here. A space would be lost in a lookup, and make 牛 乳 one word."""
    word = text[start : start + _LONGEST_FOOD].partition(" ")[0]
    return iter(range(start + len(word), start, -1))


READ_FROM_WORDS: dict[str, Callable[[Outline, int], Iterator[tuple[int, str]]]] = {
    "allergen": _allergens,
    "food": _foods,
}
