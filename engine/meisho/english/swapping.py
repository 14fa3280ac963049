"""Putting the glossary's English in place of a found phrase, and mending the grammar around it."""

import re
import unicodedata
from collections.abc import Sequence

from meisho.core.spans import Span, splice
from meisho.english.grammar import capitalise, indefinite_article, plural_of
from meisho.english.phrases import Found
from meisho.glossary.entries import Entry
from meisho.japanese.script import LATIN_SYLLABLE
from meisho.lexicon.generic_words import MODEL_ADDS, WORDS_WITH, Trait

# How many characters before a phrase are searched for its article.
_REACH = 24
_MACRON = "\N{COMBINING MACRON}"
_WORD_BEFORE = re.compile(r"(?<![\w'’-])([\w-]+\.?) $")
_WORD_AFTER = re.compile(r"([ -])(\w+)(?![\w-])")
_BEFORE_AN_ENDING = re.compile(r" (?=[A-Z]\w\w|\w+ \w)")
_WORD_END = re.compile(r"(?![\w-])")
_POSSESSIVE = re.compile(r"(['’])s\b|(?<=s)(['’])(?= )")
_ARTICLE_BEFORE = re.compile(r"(?<![\w'’-])(a|an|the|A|An|The) (['\"‘“]?)$")
_THE_BEFORE = re.compile(r"(?<![\w'’-])[Tt]he $")
# A term that is itself plural, such as "visiting hours". "A box of sweets" is not.
_PLURAL_NOUN = re.compile(r"(?!.* (?:of|for|in|with) )(?:.* )?[a-z]+[^suia\W]s")
_OWN_ARTICLE = re.compile(r"(?:a|an|the) ", re.I)
# "Ninnaji Temple" and "Mt. Hiei" take no article, but "the Inner Shrine" and "the Kamo River" do.
_ROMANISED_NAME = re.compile(rf"(?!Main |Home |.* of )(?=[A-Z])(?i:(?>(?:{LATIN_SYLLABLE}|['-])+))(?: |$)")
# "Mt. Hiei", "Exit 3", "9:30".
_NEVER_WITH_THE = re.compile(
    r"[{%$]|(?:Mt\.|Mount|Lake) [A-Z]|(?i:exit|platform|route|track) [0-9]+$|[0-9]+:[0-9]{2}\b"
)
# Before a noun, as in "the Ninnaji Temple grounds", the article is that noun's.
_ENDS_A_NOUN_PHRASE = re.compile(
    r"$|[.,;:!?]|['’]s\b| (?:is|was|has|had|can|will|and|or|but|in|on|at|to|for|from|by|with|as|also|"
    r"which|where|that|stands|lies|[a-z]{3,}ed)\b(?!-)"
)
# The full stops of "Mt.", "St.", "a.m.", "etc." and "e.g." end no sentence.
_SENTENCE_START = re.compile(r"(?:^|(?<!\bMt)(?<!\bSt)(?<!\.m)(?<!\betc)(?<!\be\.g)[.!?]['\"”’]? )[^\w(]*$")
# A 山 anywhere in a name can set off a "Mt.", even before a park or a temple.
_GENERIC_BEFORE = dict.fromkeys(MODEL_ADDS, ("mt.", "mount")) | {"湖": ("lake",)}


def swap_in(text: str, swaps: Sequence[tuple[Found, Entry]]) -> tuple[str, list[Span]]:
    """`text` with each found phrase changed to its entry's English, and where each now stands.

    The English is never restyled, but for a plural and a capital at the start of a sentence.
    """
    order = sorted(range(len(swaps)), key=lambda number: swaps[number][0].span)
    edits: dict[int, tuple[Span, str]] = {}
    inner: dict[int, Span] = {}
    floor = 0
    for rank, number in enumerate(order):
        found, entry = swaps[number]
        ceiling = swaps[order[rank + 1]][0].span.start if rank + 1 < len(order) else len(text)
        english = (entry.plural or plural_of(entry.target)) if found.plural else entry.target
        start, lead = _mend_before(text, floor, found.span.start, english, entry)
        end, tail = _mend_after(text, found.span.end, ceiling, english, entry)
        if _takes_no_article(entry) and not found.plural and _ENDS_A_NOUN_PHRASE.match(tail + text[end:]):
            the = _THE_BEFORE.search(text, max(floor, start - _REACH), start)
            start = the.start() if the else start
        if _SENTENCE_START.search(text, max(0, start - _REACH), start):
            lead, english = (capitalise(lead), english) if lead else ("", capitalise(english))
        edits[number] = Span(start, end), lead + english + tail
        inner[number] = Span(len(lead), len(lead) + len(english))
        floor = end
    mended, places = splice(text, [edits[number] for number in range(len(swaps))])
    return mended, [inner[number].moved(place.start) for number, place in enumerate(places)]


def with_article(entry: Entry) -> str:
    """As a sentence's subject: "the Main Hall", but "Ninnaji Temple"."""
    is_bare = _takes_no_article(entry) or _OWN_ARTICLE.match(entry.target) or _is_one_name(entry.target)
    return entry.target if is_bare else f"the {entry.target}"


def _is_one_name(english: str) -> bool:
    return " " not in english and english[:1].isupper()


def _takes_no_article(entry: Entry) -> bool:
    if entry.source.endswith(WORDS_WITH[Trait.NO_ARTICLE]):
        return bool(_ROMANISED_NAME.match(unicodedata.normalize("NFD", entry.target).replace(_MACRON, "")))
    return bool(_NEVER_WITH_THE.match(entry.target))


def _mend_before(text: str, floor: int, start: int, english: str, entry: Entry) -> tuple[int, str]:
    """Where the swap should start, and what it puts before the English."""
    word = _WORD_BEFORE.search(text, max(floor, start - _REACH), start)
    if word and word[1].lower() in (english.split()[0].lower(), *_GENERIC_BEFORE.get(entry.source[-1:], ())):
        start = word.start()
    article = _ARTICLE_BEFORE.search(text, max(floor, start - _REACH), start)
    if not article:
        return start, ""
    if _OWN_ARTICLE.match(english):
        return article.start(), article[2]
    if article[1].lower() == "the":
        return start, ""
    fitting = "the" if _PLURAL_NOUN.fullmatch(english) else indefinite_article(english)
    return article.start(), f"{fitting} {article[2]}"


def _mend_after(text: str, end: int, ceiling: int, english: str, entry: Entry) -> tuple[int, str]:
    """Where the swap should end, and what it puts after the English."""
    is_name = english != english.lower()
    # Where only the "Keihan" of "Keihan Main Line" was found, the rest of it follows already.
    for ending in (english[space.start() :] for space in _BEFORE_AN_ENDING.finditer(english)):
        after = end + len(ending)
        if after <= ceiling and text[end:after].lower() == ending.lower() and _WORD_END.match(text, after):
            end = after
            break
    doubles = [re.split("[ -]", english)[-1].lower(), *MODEL_ADDS.get(entry.source[-1:] * is_name, ())]
    # Short particles of a name (-in, -do) are English words too, so they count only after a hyphen.
    while (word := _WORD_AFTER.match(text, end, ceiling)) and word[2].lower() in doubles:
        if word[1] == " " and len(word[2]) < 4:
            break
        end = word.end()
    if possessive := _POSSESSIVE.match(text, end, ceiling):
        quoted = possessive[2] and text.count(possessive[2], 0, end) % 2
        if not quoted:
            mark = possessive[1] or possessive[2]
            return possessive.end(), mark if re.search(r"[^su]s$", english) else f"{mark}s"
    return end + (english.endswith(".") and text[end:ceiling].startswith(".")), ""
