"""Proofreading: words that are misspelt, or spelt as the other side of the Atlantic spells them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from meisho.checks.comparison import Comparison
from meisho.checks.finding import FindingKind, Severity
from meisho.checks.romanised import Romanised
from meisho.checks.rule import Fault, rule
from meisho.checks.source import Source
from meisho.core.spans import Span
from meisho.english.names import without_accents
from meisho.english.numbers import CARDINALS, SCALES
from meisho.english.spelling import dictionary, is_romanised
from meisho.facts.style import Spelling
from meisho.glossary.matching import Glossary
from meisho.japanese.folding import normalise

# Letters, with any apostrophe inside them. Not the "th" of 4th, nor a part of file.txt, a_name or A1.
_WORD = re.compile(r"(?<![\w'])(?<!\w\.)'?([A-Za-z]++(?:'[A-Za-z]++)*)(?!\w|\.[a-z]{2})")
_LETTERS = re.compile(r"[a-z]+(?:'(?!s\b)[a-z]+)*")
_NUMBER = "|".join(["[0-9]", *(rf"\b{word}" for word in [*CARDINALS, *SCALES])])
# Britain has gas meters and ghost stories too, so these change only where they measure.
_MEASURES = re.compile(
    rf"(?:(?:{_NUMBER}|\b(?:square|cubic|few|several|many|per|(?:dozen|hundred|thousand|ten)s of))"
    r"[- ](?=meter)"
    rf"|(?:{_NUMBER}|\bmulti|\bsingle)-|(?:{_NUMBER}) (?=stories (?:high|tall)))(meters?|story|stories)\b",
    re.I,
)
_IN_BRITAIN = {"meter": "metre", "meters": "metres", "story": "storey", "stories": "storeys"}
_LONGEST_ACRONYM = 5
# Any short name is one slip from some English word.
_SHORTEST_TELLING_NAME, _COMMON = 7, 4
# Text in another language must not stall the typing.
_MOST_UNKNOWN_WORDS = 20


@rule(FindingKind.SPELLING, Severity.NOTE, "海の色", "The colour of the sea", "The color of the sea")
def other_variety(pair: Comparison) -> Iterator[Fault]:
    spelling, text = pair.source.style.spelling, without_accents(pair.prose)
    twins = {span: dictionary().respelt(word, spelling) for span, word in _words(text)}
    for found in _MEASURES.finditer(text) if spelling is Spelling.BRITISH else ():
        twins[Span(*found.span(1))] = found[1][0] + _IN_BRITAIN[found[1].lower()][1:]
    for span, twin in twins.items():
        if twin and span.of(text).lower() not in _given_words(pair.source.text, pair.source.style.words):
            yield Fault(span.of(pair.english), in_english=[span], fix=twin)


@rule(FindingKind.SPELLING, Severity.NOTE, "宿泊施設", "Accomodation", "Accommodation")
def unknown_word(pair: Comparison) -> Iterator[Fault]:
    source = pair.source
    given = _given_words(source.text, source.style.words)
    unknown = [
        (span, word)
        for span, word in _words(without_accents(pair.prose))
        if not dictionary().knows(word) and not _is_a_code(word) and _forms(word).isdisjoint(given)
    ]
    for span, word in unknown[:_MOST_UNKNOWN_WORDS]:
        readings = _readings(source.text)
        if _is_in_the_glossary(word, source) or readings.say(word) or _is_a_wording(word, source):
            continue
        near_name, near_word = readings.nearest_name(word), _first_suggestion(word, source)
        if near_name or not is_romanised(word) or _is_a_slip(word, near_word):
            yield Fault(span.of(pair.english), in_english=[span], fix=near_name or near_word)


def _words(text: str) -> Iterator[tuple[Span, str]]:
    for found in _WORD.finditer(text):
        word = re.sub("'[sS]$", "", found[1])
        if len(word) > 1:
            yield Span(found.start(1), found.start(1) + len(word)), word


def _is_a_code(word: str) -> bool:
    """As JR, QRs and iPhone are. A heading in capitals is still read."""
    if word.isupper():
        return len(word) <= _LONGEST_ACRONYM
    return not word[1:].islower()


def _forms(word: str) -> set[str]:
    """A plural is as good as its word."""
    return {word.lower(), word.lower().removesuffix("s"), word.lower().removesuffix("es")}


@lru_cache(maxsize=64)
def _given_words(japanese: str, added: tuple[str, ...]) -> frozenset[str]:
    """The translator's own, and those that the Japanese has in Latin letters."""
    return frozenset(words_of(" ".join([normalise(japanese).text, *added])))


def words_of(english: str, singulars: bool = False) -> set[str]:
    """In lower case, and without accents. "Kinkaku-ji" gives "kinkakuji" too."""
    text = without_accents(english).lower()
    words = set(_LETTERS.findall(f"{text} {text.replace('-', '')}"))
    return set().union(*map(_forms, words)) if singulars else words


def _is_in_the_glossary(word: str, source: Source) -> bool:
    return source.glossary is not None and not _forms(word).isdisjoint(glossary_words(source.glossary))


@lru_cache(maxsize=4)
def glossary_words(glossary: Glossary) -> frozenset[str]:
    words: set[str] = set()
    for entry in glossary.entries:
        words |= words_of(f"{entry.target} {entry.plural}")
    return frozenset(words)


def _is_a_wording(word: str, source: Source) -> bool:
    """The lexicon knows more plants, fishes and crafts than the spelling dictionary."""
    if dictionary().weight(word):
        return False
    wordings = " ".join(wording for each in source.named.words for wording in each.wordings)
    return not _forms(word).isdisjoint(words_of(wordings))


def _first_suggestion(word: str, source: Source) -> str | None:
    return next(iter(dictionary().suggest(word, source.style.spelling)), None)


def _is_a_slip(word: str, suggestion: str | None) -> bool:
    """For a word that could be Japanese, though the sentence lacks it: "seperate", but not "Ieyasu"."""
    if suggestion is None:
        return False
    is_common = dictionary().weight(suggestion) >= _COMMON
    if word.islower():
        lacks_its_capital = suggestion.lower() == word
        return is_common or lacks_its_capital or (suggestion.islower() and is_romanised(suggestion))
    return is_common and len(word) >= _SHORTEST_TELLING_NAME


_readings = lru_cache(maxsize=64)(Romanised)
