"""From what a model said to a candidate: the slots' English put in, and everything wrong with it named."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from meisho.checks.checker import every_finding
from meisho.checks.comparison import Comparison, may_go_unsaid
from meisho.checks.fact_rules import BRACKETS
from meisho.checks.finding import Finding, FindingKind, Severity
from meisho.checks.meaning import Coverage
from meisho.checks.placement import How
from meisho.checks.source import Slot, Source
from meisho.checks.term_rules import find_name, name_words
from meisho.core.spans import Span, blanked, splice
from meisho.drafting.locating import Spot, is_whole_name, locate
from meisho.drafting.name_spelling import NameSpeller
from meisho.drafting.restoring import restore
from meisho.drafting.substitutions import Plan, Substitution, is_code
from meisho.english.grammar import capitalise, indefinite_article
from meisho.english.names import GENERIC_WORD, echoes, name_alone
from meisho.english.repeats import find_loops
from meisho.japanese.folding import normalise
from meisho.japanese.script import HIRAGANA, has_japanese
from meisho.models.translator import Hypothesis

_LATIN = re.compile("[A-Za-z]+")
# How much likelier a copied piece is than one that the model must choose.
_EASE_OF_COPYING = 0.6
_UNKNOWN_MARK = re.compile(r" ?(?:⁇|<unk>)")
# A bracket after a name: " Temple (of the Shingon sect)".
_GLOSS = re.compile(rf"(?i:[ -](?:{GENERIC_WORD.pattern})\b)?['\"]?( ?\([^()]*\))")
_NUMERAL_IN_BRACKETS = re.compile(r"[(（][^)）]*[\d一二三四五六七八九十]")
_MISSING = (FindingKind.MISSING_TERM, FindingKind.MISSING_FACT)
_OWN_BRACKET = re.compile(r"[」』]?\s*[(（]")
_NEAR_BRACKET = re.compile(f"[^{HIRAGANA}、。]*[(（]")
_ARTICLE = re.compile(r"(?<= )an? (?=([a-z]{4,}))")
# A model can't know that the word which it copies takes no article, or has brought its own.
_NEEDLESS_ARTICLE = re.compile(
    r"\b(?:[Aa]n? (?=(?:[a-z]+ )?(?:equipment|foliage|scenery|greenery|luggage|baggage)"
    r"(?:[,.]|$| (?:and|or|is|for|in|of|that)\b))"
    r"|(?<=\ba [“\"'])an? |(?<=\bthe [“\"'])(?:an?|the) )"
)
# These run on every try. A pattern that opens with its rarest character, and then looks back, is far faster.
_SPACE_IN_QUOTES = re.compile(r"(['\"])(?<!\S.) (?=\w)")
# A model mixes the quotation marks of its texts. Those that rules write are “ and ”.
_QUOTED = re.compile(r"(?<![^\s(])(['\"])(?=\w)([^“”\"]*?[^\s“”\"])\1(?!\w)")
_HAS_A_QUOTATION = re.compile("[「『]")
_ONE_OF_MANY = re.compile(
    r"(1(?<![\w,.:/–-]1)(?<!to 1) (?:minute|hour|day|night|week|month|year|(?:kilo)?meter))s\b"
)
_FLAT_POWER = re.compile(r"[23](?:(?<=[0-9 ]m.)|(?<=[0-9 ]km.))\b")
# A caption such as 村の鎮守。 has no subject, and needs none in English: "The village's guardian shrine."
_HAS_A_SUBJECT = re.compile("[はが]")
_GUESSED_PERSON = re.compile("^S?[Hh]e (?:was|is) (?=(?:an?|the) )")
_ENDS_A_SENTENCE = re.compile(r"[。｡．]$")
_IS_A_LABEL = re.compile(rf"[^{HIRAGANA}。｡．！？!?」』）)]$")


@dataclass(frozen=True, eq=False)
class Candidate:
    piece: Source
    plan: Plan
    given: str
    """The Japanese that the model read."""
    said: str
    """What it answered, stand-ins and all."""
    model_score: float
    text: str
    places: tuple[Span | None, ...]
    """Of each slot, in `text`."""
    hows: tuple[How, ...]
    """OFF for a fact that went unsaid, and may."""
    leaks: bool
    """A stand-in, or a piece of one, may still be in the text, so no one may see it."""
    of_decoding: tuple[Finding, ...]
    renderings: Mapping[str, str]

    @cached_property
    def faults(self) -> tuple[Finding, ...]:
        """Apart from the missing slots. Judging is slow, so it waits until a candidate might be chosen."""
        missing = {self.piece.slots[number].span for number in self.missing}
        pair = Comparison(self.piece, self.text)
        return tuple(
            f
            for f in (
                *self.of_decoding,
                *every_finding(pair),
                *_models_own_names(pair, self.plan, self.renderings),
            )
            if f.severity is not Severity.NOTE and (f.source_span not in missing or f.kind not in _MISSING)
        )

    @cached_property
    def confidence(self) -> float:
        """The model's score, less the flattery of the English that it had only to copy."""
        copied = _letters(self.given) / (_letters(self.said) + 1)
        return self.model_score / (1 - _EASE_OF_COPYING * min(copied, 1))

    @cached_property
    def coverage(self) -> Coverage:
        return self.piece.meaning.cover(self.text, filter(None, self.places))

    @property
    def to_retry(self) -> list[int]:
        """The slots that are missing, or lack a part, as a price may lack who pays it."""
        flawed = {fault.source_span for fault in self.faults if fault.kind in _MISSING}
        return [n for n, slot in enumerate(self.piece.slots) if n in self.missing or slot.span in flawed]

    @property
    def missing(self) -> list[int]:
        return [number for number, how in enumerate(self.hows) if how is How.MISSING]

    @property
    def passes(self) -> bool:
        return not (self.leaks or self.missing or self.faults)

    @property
    def is_wrong(self) -> bool:
        """For certain, and not only by a warning."""
        return bool(self.leaks or self.missing) or any(
            f.severity is not Severity.WARNING for f in self.faults
        )


def verify(
    piece: Source,
    plan: Plan,
    given: str,
    hypothesis: Hypothesis,
    renderings: dict[str, str],
    bare: str,
    names: NameSpeller | None = None,
) -> Candidate:
    """`renderings` is what the model calls each term alone, and `bare` what it made of the piece as typed."""
    said, faults = _clean(piece, hypothesis)
    spots = locate(piece, plan, said, renderings)
    if glosses := set(_glosses(piece, said, spots)):
        said = splice(said, [(gloss, "") for gloss in glosses])[0]
        spots = locate(piece, plan, said, renderings)
    text, places = restore(piece, plan, said, spots)
    if names:
        text, places = names.respell(text, places)
    hows = tuple(map(partial(_how, piece), piece.slots, plan, spots))
    leaks = _leaks(piece, plan, text, places, bare)
    return Candidate(
        piece,
        plan,
        given,
        said,
        hypothesis.score,
        text,
        tuple(places),
        hows,
        leaks,
        tuple(faults),
        renderings,
    )


def _letters(text: str) -> int:
    return len("".join(_LATIN.findall(text)))


def _how(piece: Source, slot: Slot, substitution: Substitution, spot: Spot | None) -> How:
    if spot or substitution.how is How.RULE:
        return spot.how if spot else How.RULE
    return (
        How.OFF
        if slot.fact and not substitution.is_stand_in and may_go_unsaid(piece, slot.fact)
        else How.MISSING
    )


def _clean(piece: Source, hypothesis: Hypothesis) -> tuple[str, list[Finding]]:
    """The text without the decoder's loops and marks, and with its commonest slips of grammar mended."""
    loops = find_loops(hypothesis.text)
    said, unknown = _UNKNOWN_MARK.subn("", splice(hypothesis.text, loops)[0])
    whole = Span(0, len(piece.text))
    found = [Finding(FindingKind.LOOP, words, whole) for _span, words in loops[:1]]
    found += [Finding(FindingKind.UNKNOWN_WORD, "", whole)] if unknown else []
    found += [] if hypothesis.complete else [Finding(FindingKind.CUT_OFF, "", whole)]
    said = said.strip().replace("〜", "~").replace(" ~", "~").replace("~ ", "~").replace("~", "–")
    said = said.replace("( ", "(")
    said = _SPACE_IN_QUOTES.sub(r"\1", said)
    said = _QUOTED.sub(r"“\2”", said) if _HAS_A_QUOTATION.search(piece.text) else said
    said = _NEEDLESS_ARTICLE.sub("", said)
    said = _ARTICLE.sub(lambda article: f"{indefinite_article(article[1])} ", said)
    if not _HAS_A_SUBJECT.search(piece.text):
        said = _GUESSED_PERSON.sub("", said)
    said = _ONE_OF_MANY.sub(r"\1", said)
    said = _FLAT_POWER.sub(lambda power: "²" if power[0] == "2" else "³", said)
    if _ENDS_A_SENTENCE.search(piece.text) and said[-1:].isalnum():
        said += "."
    elif _IS_A_LABEL.search(piece.text) or (len(said.split()) < 4 and piece.text[-1].isalpha()):
        said = re.sub(r"(?<!\.m)(?<!etc)\.$", "", said)
    return capitalise(said), found


def _glosses(piece: Source, said: str, spots: Sequence[Spot | None]) -> Iterator[Span]:
    """Brackets that the model added. They explain a stand-in, second-guess the glossary, or invent years."""
    brackets = [Span(*bracket.span()) for bracket in BRACKETS.finditer(said)]
    added = [
        bracket
        for bracket in brackets
        if (re.search("[0-9]", bracket.of(said)) and not _NUMERAL_IN_BRACKETS.search(piece.without_slots))
        or has_japanese(bracket.of(said))
    ]
    for slot, spot in zip(piece.slots, spots, strict=True):
        # English may end a phrase on a word that Japanese puts first, so any later bracket may land here.
        may_be_the_sources = _OWN_BRACKET.search(piece.without_slots, slot.span.end)
        if (
            brackets
            and spot
            and not may_be_the_sources
            and (gloss := _GLOSS.match(said, spot.found.span.end))
        ):
            added.append(Span(*gloss.span(1)))
    return (span for span in added if not any(spot and span.overlaps(spot.found.span) for spot in spots))


def _leaks(piece: Source, plan: Plan, text: str, places: Sequence[Span | None], bare: str) -> bool:
    spans = [place for place in places if place]
    for slot, substitution, place in zip(piece.slots, plan, places, strict=True):
        if not substitution.is_stand_in:
            continue
        # One that wasn't found may be there in other words.
        if place is None or echoes(substitution.english, blanked(text, spans), bare):
            return True
        if is_code(substitution) and _has_piece_of(substitution.english, blanked(text, spans), piece, bare):
            return True
        if _GLOSS.match(text, place.end) and not _NEAR_BRACKET.match(piece.without_slots, slot.span.end):
            return True
        stands_alone = re.fullmatch(f"[{HIRAGANA}、。]*", _neighbours(piece, slot))
        if substitution.how is How.SYNONYM and stands_alone and not is_whole_name(text, place, spans):
            return True
    return False


def _has_piece_of(code: str, rest: str, piece: Source, bare: str) -> bool:
    """As the Q of XQ is in "visiting hours Q". A code has no vowel, so its letters spell no word."""
    pieces = re.compile(rf"(?<![^\W\d])[{code}]+(?![^\W\d])", re.I)
    known = {each.upper() for each in pieces.findall(bare)} | set(
        re.findall("[A-Z]+", normalise(piece.text).text.upper())
    )
    return any(each.upper() not in known for each in pieces.findall(rest))


def _neighbours(piece: Source, slot: Slot) -> str:
    return (
        piece.text[max(0, slot.span.start - 1) : slot.span.start]
        + piece.text[slot.span.end : slot.span.end + 1]
    )


def _models_own_names(pair: Comparison, plan: Plan, renderings: Mapping[str, str]) -> Iterator[Finding]:
    """What the model calls a term when left to itself, standing beside the glossary's English."""
    for slot, substitution in zip(pair.source.slots, plan, strict=True):
        saw_the_term = not slot.fact and substitution.given == slot.span.of(pair.source.text)
        own = name_words(name_alone(renderings.get(slot.entry.source, ""))) if saw_the_term else []
        # The checks see any other form of the glossary's own name.
        names = [name for name in own if name not in name_words(slot.entry.target)]
        if names and (found := find_name(pair.outside_terms, names, pair.source)):
            yield Finding(FindingKind.MODEL_NAME, found.of(pair.english), slot.span, found)
