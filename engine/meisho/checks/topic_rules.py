"""Rules about hazards, directions and days: each must be there, and not become another."""

import re
from collections.abc import Iterator

from meisho.checks.comparison import Comparison
from meisho.checks.finding import FindingKind, Severity
from meisho.checks.named import NamedTopic
from meisho.checks.rule import Fault, rule
from meisho.core.spans import Span
from meisho.english.topics import find_wording
from meisho.facts.statements import statement_at
from meisho.facts.values import Weekday
from meisho.lexicon.opposites import opposites_of
from meisho.lexicon.topics import HAZARD, relatives, topics

# What prose never says by chance, as it does "up" and "last".
_EXACT = ("compass", "side", "stream", "season")
_WARNS_OF = re.compile("[にが]?ご?(?:注意|出没|気を[つ付]け)")
_CHIEF_WORDINGS = 6
# 開けないで is rightly "Keep closed".
_TWO_WAYS = ("safety", "inside", "door", "wear", "power", "taste", "timing", "hours")
_HOLIDAYS = r"(?:public|national|bank|and|&) holidays?"
_EARLIER = re.compile("(?<![手駅名以午事寺社門目])前(?=[にはの、]|まで)|(?<=[食浴])前")
_LATER = re.compile(
    "(?<![午最前背])後(?=[にはの、で]|[^ろ方部半者])|(?<=[たの])あと|(?<=[てで])から(?![はの])"
)
_SHORT_OF, _PAST = re.compile("手前"), re.compile("(?<=を)(?:過ぎ|すぎ|越え|渡っ)|(?<=の)先")
_BOUND_FOR = re.compile("へ|行き?|ゆき|方面|に(?=[向行])")


@rule(FindingKind.HAZARD, Severity.HARMFUL, "津波避難場所", "Evacuation area", "Tsunami evacuation area")
def changed_hazard(pair: Comparison) -> Iterator[Fault]:
    named = pair.source.named
    yield from _changed(pair, [each for each in named.topics if each.topic.family == HAZARD])
    # One that isn't listed, as in ウルシに注意, can't be one that is.
    unlisted = [
        word
        for word in (named.words if _WARNS_OF.search(pair.source.text) else ())
        if _WARNS_OF.match(pair.source.text, word.span.end)
        and not any(map(word.span.overlaps, _listed(pair)))
    ]
    if unlisted and not any(map(pair.links.of_word, unlisted)):
        own = {each.topic for each in named.topics}
        hazards = (topic for topic in topics().values() if topic.family == HAZARD and topic not in own)
        said = (span for topic in hazards for span in find_wording(pair.without_terms, topic.english))
        if spare := [span for span in said if not pair.links.is_a_sense(span)]:
            yield Fault(unlisted[0].span.of(pair.source.text), [unlisted[0].span], spare[:1])


@rule(FindingKind.MIX_UP, Severity.HARMFUL, "右に曲がります。", "Turn left.", "Turn right.")
def changed_topic(pair: Comparison) -> Iterator[Fault]:
    """A direction, a day, a meal or the like is gone, or has become one of its relatives."""
    return _changed(pair, [each for each in pair.source.named.topics if each.topic.family != HAZARD])


def _changed(pair: Comparison, wanted: list[NamedTopic]) -> Iterator[Fault]:
    named = pair.source.named
    for each in wanted:
        is_in_a_slot = any(slot.span.holds(each.span) for slot in pair.source.slots)
        if is_in_a_slot or pair.source.is_in_a_term(each.span) or pair.links.of_topic(each):
            continue
        own = {other.topic for other in named.topics}
        rivals = [
            span
            for relative in relatives(each.topic)
            if relative not in own
            for span in find_wording(pair.without_terms, relative.english)
            if not pair.links.is_a_sense(span, each.span) and not _says_something_else(pair, span, each)
        ]
        is_lost = not pair.links.says(each) and (
            each.topic.family == HAZARD or not pair.links.says_a_compound(each.span)
        )
        is_needed = each.topic.is_needed and named.is_a_notice
        is_changed = rivals and (named.is_a_notice or (is_lost and each.topic.family in _EXACT))
        if pair.is_turned_round and each.topic.family in _TWO_WAYS:
            continue
        if (is_changed and (is_lost or _is_plain(pair, each, rivals[0]))) or (is_lost and is_needed):
            yield Fault(pair.source.glossed(each.span, each.topic.name), [each.span], rivals[:1])


def _is_plain(pair: Comparison, each: NamedTopic, rival: Span) -> bool:
    """Whether a rival outweighs the vague words that might have said the topic, as "off" outweighs "take"."""
    if pair.links.keeps(each.sound) or not pair.source.named.is_brief:
        return False
    # 内側へ may be "not outside".
    own, said = statement_at(pair.source.named.statements, each.span), statement_at(pair.statements, rival)
    return bool(own and own.is_denied) or not (said and said.is_denied)


def _says_something_else(pair: Comparison, span: Span, each: NamedTopic) -> bool:
    parts = (part for found in (*pair.facts, *pair.conditions) for part in found.parts)
    places = [part.mention.span for part in parts if part.mention]
    for other in pair.source.named.topics:
        places += pair.links.of_topic(other)
    places += (vague for vague in find_wording(pair.english, each.topic.also or "$^") if vague.holds(span))
    return any(place.holds(span) for place in places)


@rule(FindingKind.MIX_UP, Severity.HARMFUL, "道が狭い", "The road is wide", "The road is narrow")
def opposite_word(pair: Comparison) -> Iterator[Fault]:
    """Any other word of a notice has become the opposite of what the lexicon says of it."""
    named = pair.source.named
    if not named.is_brief or any(each.is_denied for each in (*named.statements, *pair.statements)):
        return
    listed = _listed(pair)
    for word in named.words:
        for wording in word.wordings[:_CHIEF_WORDINGS] if not any(map(word.span.overlaps, listed)) else ():
            rivals = [span for other in opposites_of(wording) for span in pair.links.places_of(other)]
            rivals = [span for span in rivals if not pair.links.is_a_sense(span)]
            if rivals and not any(pair.links.of_word(w) for w in named.words if w.span.holds(word.span)):
                yield Fault(pair.source.glossed(word.span, wording), [word.span], rivals[:1])


@rule(FindingKind.MIX_UP, Severity.HARMFUL, "日曜休館", "Closed Sundays and holidays", "Closed Sundays")
def added_days(pair: Comparison) -> Iterator[Fault]:
    """Public holidays have joined the days that the Japanese lists."""
    if any(isinstance(fact.last, Weekday) for fact in pair.source.facts) and not re.search(
        "祝|祭|(?<!定)休日|連休|年[末始]|正月|盆", pair.source.text
    ):
        yield from (
            Fault(s.of(pair.english), in_english=[s]) for s in find_wording(pair.without_terms, _HOLIDAYS)
        )


@rule(FindingKind.MIX_UP, Severity.HARMFUL, "入浴前に洗う", "Wash after bathing", "Wash before bathing")
def reversed_sequence(pair: Comparison) -> Iterator[Fault]:
    """To wash before bathing is to bathe after washing, so it matters what follows the word."""
    text = pair.source.text
    before = find_wording(pair.english, "before|prior to|ahead of|short of")
    after = find_wording(pair.english, "after|past|beyond")
    marks = [
        (name, Span(*mark.span()))
        for name, patterns in (("before", (_EARLIER, _SHORT_OF)), ("after", (_LATER, _PAST)))
        for pattern in patterns
        for mark in pattern.finditer(text)
    ]
    if not pair.source.named.is_a_notice or len(marks) != 1 or len(before + after) != 1:
        return
    [(name, mark)], [word] = marks, before + after
    following = [
        (span.start, link.in_source)
        for link in pair.links.all
        for span in link.in_english
        if span.start > word.start and "," not in pair.english[word.start : span.start]
    ]
    is_opposite = (name == "before") != bool(before)
    nearest = min(following)[1] if following else None
    # A word that stands on both sides of the mark shows nothing.
    is_converse = nearest.start > mark.start if nearest and text.count(nearest.of(text)) == 1 else None
    # With nothing to go by, 前 and 後 are taken at their word. てから is as often turned round as not.
    if is_converse is None and mark.of(text)[-1] in "前後":
        is_converse = False
    if is_converse is not None and is_opposite != is_converse and (is_opposite or pair.source.named.is_brief):
        yield Fault(pair.source.glossed(mark, name), [mark], [word])


@rule(FindingKind.MIX_UP, Severity.HARMFUL, "奈良行きのバス", "The bus from Nara", "The bus to Nara")
def reversed_journey(pair: Comparison) -> Iterator[Fault]:
    """Only a goal is held to, since 駅から近い is rightly "close to the station"."""
    text = pair.source.text
    for link in pair.anchors if pair.source.named.is_a_notice and _BOUND_FOR.search(text) else ():
        marker = _BOUND_FOR.match(text, link.in_source.end)
        origin = re.search(r"\bfrom(?: the)? $", pair.english[: link.in_english[0].start], re.I)
        if marker and origin and len(link.in_english) == 1:
            span = Span(link.in_source.start, marker.end())
            yield Fault(span.of(text), [span], [Span(origin.start(), link.in_english[0].end)])


def _listed(pair: Comparison) -> list[Span]:
    """What other rules look after."""
    return [each.span for each in pair.source.named.topics] + [slot.span for slot in pair.source.slots]
