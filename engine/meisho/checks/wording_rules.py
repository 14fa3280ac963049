"""Rules about what can be seen to be wrong with the wording, without understanding it."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from meisho.checks.comparison import Comparison
from meisho.checks.fact_rules import BRACKETS
from meisho.checks.finding import FindingKind, Severity
from meisho.checks.rule import Fault, rule
from meisho.core.spans import BLANK, Span, blanked
from meisho.english.repeats import find_loops, repeated_phrases
from meisho.facts.values import Script
from meisho.japanese.romanisation import sounds
from meisho.japanese.script import HIRAGANA, KANJI, KATAKANA, LATIN_SYLLABLE
from meisho.japanese.tokens import tokenise

_JAPANESE_RUN = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}][{KANJI}{HIRAGANA}{KATAKANA}ー]*")
_KANJI = re.compile(f"[{KANJI}]")
_LATIN_WORDS = re.compile("[A-Za-z]+(?: [A-Za-z]+)+")
_BLANKS = re.compile(f"{BLANK}+")
# Letters of English for each character of Japanese, where a kanji counts twice. About 2.2 is usual.
_FEWEST_LETTERS, _MOST_LETTERS = 1.1, 4.5
_LEEWAY = 12
_LONG_PHRASE = 6
_LONGEST_LABEL = 8
_SYLLABLES = re.compile(rf"(?=.{{5}})(?>(?:{LATIN_SYLLABLE}|[ .-])+)", re.I)
_LOANWORDS = re.compile(
    "onsen|ryokan|tatami|futon|yukata|kimono|sushi|sashimi|tempura|ramen|sukiyaki|yakitori|matcha|mochi|bento"
    "|wasabi|shochu|izakaya|kaiseki|kabuki|geisha|maiko|samurai|ninja|shogun|torii|bonsai|origami|ikebana"
    "|haiku|manga|karate|sauna|tsunami|shinkansen|wagyu",
    re.I,
)


@rule(FindingKind.EMPTY, Severity.ERROR, "庭", " ", "Garden")
def empty(pair: Comparison) -> Iterator[Fault]:
    if not pair.english.strip():
        yield Fault("", [Span(0, len(pair.source.text))])


@rule(FindingKind.JAPANESE, Severity.ERROR, "御朱印帳", "御朱印 book", "Stamp book (御朱印帳)")
def leftover_japanese(pair: Comparison) -> Iterator[Fault]:
    """A translator may give the source's own words in brackets, for a visitor to point at."""
    text, english = pair.source.text, pair.without_terms
    notes = [
        Span(*note.span()) for note in BRACKETS.finditer(english) if note[1] in text and note[0] != english
    ]
    # A placeholder may have a Japanese name.
    names = [code.span for code in pair.codes if code.script is Script.PLACEHOLDER]
    if run := _JAPANESE_RUN.search(blanked(english, notes + names)):
        start = text.find(run[0])
        yield Fault(run[0], [Span(start, start + len(run[0]))] if start >= 0 else [], [Span(*run.span())])


@rule(FindingKind.REPEATED, Severity.WARNING, "庭を歩く", "Walk in the the garden", "Walk in the garden")
def repeated_words(pair: Comparison) -> Iterator[Fault]:
    """A word or a phrase twice running, or a long phrase twice though the Japanese repeats nothing."""
    for span, words in find_loops(pair.english):
        if not any(term and term.holds(span) for term in pair.terms):
            yield Fault(words, in_english=[span])
            return
    if phrases := repeated_phrases(pair.english, _LONG_PHRASE):
        runs = [pair.source.text[start : start + 3] for start in range(len(pair.source.text) - 2)]
        again = list(re.finditer(r"\W+".join(map(re.escape, phrases[0].split())), pair.english, re.I))
        if len(set(runs)) == len(runs) and again:
            yield Fault(phrases[0], in_english=[Span(*again[-1].span())])


@rule(FindingKind.ROMANISED, Severity.WARNING, "手荷物", "Tenimotsu", "Baggage")
def only_romanised(pair: Comparison) -> Iterator[Fault]:
    """A short label of ordinary words that came out as Japanese syllables, as 入口 may as "Nyukuchi"."""
    text, english = pair.source.text, pair.without_terms
    if (
        len(text) > _LONGEST_LABEL
        or re.search("[。(（]", text)
        or not _KANJI.search(text)
        or not _SYLLABLES.fullmatch(english)
    ):
        return
    # "Garage" is spelt like Japanese too, but sounds nothing like 車庫.
    sounds_alike = SequenceMatcher(None, sounds(text), english.lower()).find_longest_match().size >= 3
    is_a_name = any(token.pos[1] == "固有名詞" for token in tokenise(text))
    if sounds_alike and not is_a_name and not _LOANWORDS.fullmatch(english):
        yield Fault(english, *_whole(pair))


@rule(
    FindingKind.SHORT,
    Severity.WARNING,
    "池の周りを散策できる広い庭園です。",
    "A garden.",
    "You can stroll around this large garden's pond.",
)
def too_short(pair: Comparison) -> Iterator[Fault]:
    if all(letters + _LEEWAY < _FEWEST_LETTERS * kana for kana, letters in _lengths(pair)):
        yield Fault("", *_whole(pair))


@rule(
    FindingKind.LONG,
    Severity.WARNING,
    "庭です。",
    "This is the garden, famous for its moss and ponds.",
    "This is the garden.",
)
def too_long(pair: Comparison) -> Iterator[Fault]:
    if all(letters - _LEEWAY > _MOST_LETTERS * kana for kana, letters in _lengths(pair)):
        yield Fault("", *_whole(pair))


def _whole(pair: Comparison) -> tuple[list[Span], list[Span]]:
    return [Span(0, len(pair.source.text))], [Span(0, len(pair.english))]


def _lengths(pair: Comparison) -> Iterator[tuple[int, int]]:
    """How much each side says: whole, without terms (a long name may be short), and without notes."""
    bare = _BLANKS.sub("語", blanked(pair.source.text, [term.span for term in pair.source.terms]))
    rest = _BLANKS.sub("word", pair.without_terms)
    # A sign may have its own English beside the Japanese.
    whole = (pair.source.text, pair.english), (_LATIN_WORDS.sub("", pair.source.text), pair.english)
    for japanese, english in (*whole, (bare, rest), (bare, BRACKETS.sub("", rest))):
        yield len(japanese) + len(_KANJI.findall(japanese)), len(english)
