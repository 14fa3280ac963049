"""Where each slot's substitution came out in a translation."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from meisho.checks.placement import How
from meisho.checks.source import Source
from meisho.checks.values import FoundFact, find_in_english
from meisho.core.spans import Span, blanked
from meisho.drafting.substitutions import Plan
from meisho.english.names import GENERIC_WORD, name_alone, without_accents
from meisho.english.phrases import Found, find_loosely
from meisho.japanese.romanisation import sounds

_NAME_BEFORE = re.compile(
    r"(?:\w-|[^.!?:] ['\"]?(?!I )[A-Z][\w-]* )$|^(?!The |An? |In |At |On |To |This )[A-Z]\w*-\w+ $"
)
_OPENING = re.compile(r"(?:The )?([A-Z][a-z]{3,}) ")
_NAME_AFTER = re.compile(r"-\w+| (?!I\b)[A-Z]\w*")


class Spot(NamedTuple):
    """A slot's words in a translation, and how they got there."""

    found: Found
    how: How
    fact: FoundFact | None = None


def locate(piece: Source, plan: Plan, english: str, renderings: dict[str, str]) -> list[Spot | None]:
    """A spot for each slot that came out. `renderings` has what the model calls each term by itself."""
    text = without_accents(english)
    places: list[Spot | None] = [None] * len(plan)

    def free(found: list[Found]) -> list[Found]:
        return [one for one in found if not any(map(one.span.overlaps, _spans(places)))]

    facts = {number: own.fact for number, own in enumerate(plan) if own.fact and not own.is_stand_in}
    longest_first = sorted(set(range(len(plan))) - set(facts), key=lambda n: (-len(plan[n].english), n))
    for number in longest_first:
        substitution = plan[number]
        found = [one for one in free(substitution.find(text)) if not _is_a_gloss(piece, text, one.span)]
        # A second mention of a stand-in would stay in the text.
        if found and not (substitution.is_stand_in and len({one.span for one in found}) > 1):
            places[number] = Spot(found[0], substitution.how)
    located = find_in_english(list(facts.values()), blanked(english, _spans(places)))
    for number, fact in zip(facts, located, strict=True):
        places[number] = Spot(Found(fact.place), plan[number].how, fact) if fact.place else None
    for number in longest_first:
        slot, substitution = piece.slots[number], plan[number]
        if places[number] or slot.fact or substitution.is_stand_in or substitution.how is How.FORCED:
            continue
        waiting = sum(
            not place and s.entry == slot.entry for place, s in zip(places, piece.slots, strict=True)
        )
        own = renderings.get(slot.entry.source, "") if substitution.how is How.MODEL else ""
        for other in filter(None, (name_alone(substitution.english), own)):
            found = free(find_loosely(text, other))
            if found and _goes_on_otherwise(text[found[0].span.end :], substitution.english):
                continue
            if len(found) == waiting and _may_be_replaced(piece, text, found[0].span, _spans(places)):
                places[number] = Spot(
                    found[0], How.REPLACED if substitution.how is How.MODEL else substitution.how
                )
                break
    return places


def is_whole_name(text: str, span: Span, others: Sequence[Span]) -> bool:
    """Whether the words stand alone, and not as "Temple" does in "Niwa-ji Temple"."""
    before, after = _NAME_BEFORE.search(text, 0, span.start), _NAME_AFTER.match(text, span.end)
    if before and not any(other.end >= span.start - 1 >= other.start for other in others):
        return False
    if after and not any(other.start <= span.end + 1 <= other.end for other in others):
        return GENERIC_WORD.fullmatch(after[0][1:]) is not None
    return True


def _may_be_replaced(piece: Source, text: str, span: Span, others: Sequence[Span]) -> bool:
    """A sentence's first word has a capital anyway, so only its sound shows that it starts a longer name."""
    opening = _OPENING.fullmatch(text, 0, span.start)
    is_prefixed = opening is not None and opening[1].lower() in sounds(piece.without_slots)
    return not is_prefixed and is_whole_name(text, span, others)


def _goes_on_otherwise(rest: str, english: str) -> bool:
    """Putting "Omuro cherry trees" for the first word of "Omuro cherry blossoms" would say "cherry" twice."""
    following = re.match(r" ([a-z]+)\b", rest)
    return following is not None and following[1] in english.split()[1:-1]


def _spans(places: Sequence[Spot | None]) -> list[Span]:
    return [place.found.span for place in places if place]


def _is_a_gloss(piece: Source, text: str, span: Span) -> bool:
    """In "a red seal (goshuin)", the model's own word has the term's place."""
    in_brackets = re.search(r"\((?:an? |the )?$", text[: span.start]) and text[span.end :].startswith(")")
    return bool(in_brackets) and not re.search("[(（]", piece.without_slots)
