"""Which words of a Japanese sentence an English one says, and which of its own words have no source."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, starmap
from typing import NamedTuple

from meisho.core.spans import Span
from meisho.english.names import without_accents
from meisho.english.place_names import stem_words
from meisho.english.stems import EnglishWord, content_words, stems_of
from meisho.japanese.romanisation import hepburn, sounds
from meisho.japanese.script import ANY_KANJI, LATIN_SYLLABLE
from meisho.lexicon.generic_words import Trait
from meisho.lexicon.index import WordEntry, shipped_lexicon
from meisho.lexicon.name_readings import listed_readings
from meisho.lexicon.names import NameKind
from meisho.lexicon.usage import english_usage, is_english, japanese_usage
from meisho.lexicon.words import Role, Word

SAID = 0.45
"""The share of a wording that must be there. "Zelkova" says "Japanese zelkova", and "Japanese" doesn't."""
ANOTHER_READING = 0.7
"""How well a name is said by a reading that it can have, but that is not its likeliest."""
# A word that translators use this often for it says it as well as any of the dictionary's.
_USUAL_SHARE = 0.05
_SHARES_OF_A_PHRASE = 1.25
_SPELLINGS_OF_A_SOUND = re.compile(r"(?<=o)(?:[ou]|h(?![aiueo]))|(?<=u)u|(?<=i)i|(?<=t)s(?=u)")
_LETTERS, _M_FOR_N = re.compile("[a-z]+"), re.compile("m(?=[bmp])")
_ROMANISED = re.compile(f"(?>(?:{LATIN_SYLLABLE})+)")
_SHORTEST_SOUND = 3
_PRONOUN = re.compile(r"\b(?:[Hh](?:e|is|im|imself|er|erself)|[Ss]he|[Mm][ye]|I(?= [a-z]|'))\b")
_PERSON = re.compile("彼|私|僕|わたし|自分|自ら|自身")
_CONSONANTS = str.maketrans("lvcqzjdf", "rbkksstp", "aiueoywh")


class Coverage(NamedTuple):
    said: Sequence[float]
    """From 0 to 1, for each word of the Japanese."""
    unsupported: Sequence[EnglishWord]
    """Real English words that nothing in the Japanese accounts for."""
    invented_names: Sequence[EnglishWord]
    non_words: Sequence[EnglishWord]
    """Such as a Japanese word in Latin letters, where English has a word."""
    repeats: Sequence[EnglishWord]
    """Said more often than the Japanese says them."""
    persons: Sequence[EnglishWord]
    """A "he" or an "I", where the Japanese speaks of no one."""
    odd_senses: Sequence[EnglishWord]
    """What a word can mean but seldom does, as "auction" for セリ among the herbs."""


class Meaning:
    """What the English of one text may be expected to say. Make it once, and cover many drafts with it."""

    def __init__(
        self, text: str, words: Sequence[Word], known_english: str = "", optional: Iterable[Word] = ()
    ) -> None:
        """`known_english` is that of the text's terms and facts. `optional` words need not be said."""
        self.words = words
        self._sounds = plain_sound(sounds(text) + " " + "".join(hepburn(word.kana) for word in words))
        self._own = stems_of(f"{text} {known_english}").union(*map(_support, optional))
        self._has_a_person = bool(_PERSON.search(text)) or any(map(_is_a_person, words))
        self._support = Counter(stem for word in words for stem in _support(word))
        self._usual = set().union(*map(_usual_stems, words))
        self._loans = {_consonants(hepburn(word.kana)) for word in words if _is_a_loan(word)}
        self._readings = {word.span: _readings(word) for word in words if word.role is Role.NAME}
        self._sounds += " ".join("".join(sound) for own in self._readings.values() for sound, _worth in own)

    def cover(self, english: str, known: Iterable[Span] = ()) -> Coverage:
        """`known` has the places of the terms and facts, which need no other support."""
        everything, taken = content_words(english), set(chain.from_iterable(starmap(range, known)))
        free = [word for word in everything if taken.isdisjoint(range(*word.span))]
        # A term may say a word beside it too, as "Kamo River" says 川.
        stems = frozenset(word.stem for word in everything)
        heard = _Heard(english)
        said = [self._said(word, stems, heard, free) for word in self.words]
        unsupported, invented, non_words, repeats, odd = [], [], [], [], []
        seen = dict.fromkeys(stems, 0)
        for word in free:
            seen[word.stem] += 1
            if word.stem in self._support or word.stem in self._own:
                if seen[word.stem] > self._support.get(word.stem, 1) and word.stem not in self._own:
                    repeats.append(word)
                elif word.stem not in self._usual and word.stem not in self._own:
                    odd.append(word)
                continue
            sound, is_a_name = plain_sound(word.text), word.text[0].isupper() and word.span.start > 0
            is_heard = len(sound) >= _SHORTEST_SOUND and sound in self._sounds
            is_in_a_name = english[word.span.start - 1 : word.span.start] == "-" and sound in self._sounds
            if is_in_a_name or (is_heard and (is_a_name or self._is_in_a_name(sound))):
                continue
            if _consonants(sound) in self._loans and (is_a_name or is_english(word.stem)):
                continue
            if is_a_name and (_ROMANISED.fullmatch(sound) or not is_english(word.stem)):
                invented.append(word)
            elif is_heard or not is_english(word.stem):
                non_words.append(word)
            else:
                unsupported.append(word)
        persons = [
            EnglishWord(Span(*found.span()), found[0], "")
            for found in (() if self._has_a_person else _PRONOUN.finditer(english))
        ]
        return Coverage(said, unsupported, invented, non_words, repeats, persons, odd)

    def _is_in_a_name(self, sound: str) -> bool:
        return any(sound in plain_sound(hepburn(name.kana)) for name in self.words if name.name)

    def _said(self, word: Word, stems: frozenset[str], heard: "_Heard", free: Sequence[EnglishWord]) -> float:
        if word.role is Role.NAME:
            by_sound = (
                worth * sum(map(heard.has, own)) / len(own) for own, worth in self._readings[word.span]
            )
            # Only a name that has its own English is said by it, as 東京都 is by "Tokyo".
            return max(_share_said(word.key, _proper(word.entries), stems, False), *by_sound)
        whole = _share_said(word.key, word.entries, stems)
        if word.parts and whole < 1:
            # Half a compound is far less than half its meaning.
            share = sum(self._said(part, stems, heard, free) for part in word.parts) / len(word.parts)
            whole = max(whole, share * share)
        if whole < SAID and _is_a_loan(word):
            loan = _consonants(hepburn(word.kana))
            return float(len(loan) > 1 and any(_consonants(own.text.lower()) == loan for own in free))
        return whole


class _Heard:
    """The sounds of an English text, however its names are hyphenated or their long vowels spelt."""

    def __init__(self, english: str) -> None:
        self._english = english
        self._tails: list[str] | None = None

    def has(self, sound: str) -> bool:
        if self._tails is None:
            text = without_accents(self._english)
            starts = re.finditer(r"\b[A-Z]|(?<=-)[a-z]", text)
            self._tails = [plain_sound(text[start.start() :][:40]) for start in starts]
        return any(tail.startswith(sound) for tail in self._tails)


def _share_said(
    key: str, entries: tuple[WordEntry, ...], stems: frozenset[str], learnt: bool = True
) -> float:
    shares: dict[int, float] = defaultdict(float)
    wordings = _wordings(key, entries, learnt)
    for stem in stems & wordings.keys():
        for number, share in wordings[stem]:
            shares[number] += share
    return min(1, max(shares.values())) if shares else 0


@lru_cache(maxsize=20_000)
def _wordings(key: str, entries: tuple[WordEntry, ...], learnt: bool) -> dict[str, list[tuple[int, float]]]:
    """For each stem, the numbers of the wordings that it is in, and its share of what each tells."""
    found: dict[str, list[tuple[int, float]]] = defaultdict(list)
    wordings = {stems_of(wording) for entry in entries for sense in entry.senses for wording in sense}
    for number, stems in enumerate(wordings):
        rarities = {stem: english_usage(stem).rarity for stem in stems}
        for stem, rarity in rarities.items():
            found[stem].append((number, rarity / sum(rarities.values())))
    usual = japanese_usage(key).stems if learnt else {}
    # The old texts that taught these often only romanise a word, which says nothing to a visitor.
    sound = plain_sound(hepburn(entries[0].reading)) if entries else ""
    usual = {stem: share for stem, share in usual.items() if stem in found or not _spells(stem, sound)}
    # Shares that add up to more than the word's uses are those of a phrase: "geisha" and "house".
    told = sum(share * english_usage(stem).rarity for stem, share in usual.items())
    is_a_phrase = sum(usual.values()) > _SHARES_OF_A_PHRASE
    for number, (stem, share) in enumerate(usual.items(), len(wordings)):
        if is_a_phrase:
            found[stem].append((-1, _SHARES_OF_A_PHRASE * share * english_usage(stem).rarity / told))
        else:
            found[stem].append((number, min(1, SAID + share / _USUAL_SHARE * (1 - SAID))))
    return dict(found)


def _spells(stem: str, sound: str) -> bool:
    return len(stem) > _SHORTEST_SOUND and plain_sound(stem)[:-1] in sound


def _support(word: Word) -> set[str]:
    stems = set(_wordings(word.key, word.entries, True)).union(*map(_support, word.parts))
    if word.name and (generic := word.name.generic):
        stems |= stems_of(generic.english) | stems_of(" ".join(generic.model_adds))
    if word.name and word.name.kind is NameKind.NAME:
        # 山 may be "Mt." or "mountain", even in a name that the lexicon files whole.
        last = word.name.generic.japanese if word.name.generic else word.key[-1]
        stems.update(_wordings(last, shipped_lexicon().words(last), True))
    return stems


def _usual_stems(word: Word) -> set[str]:
    if word.name:
        return _support(word)
    usage = japanese_usage(word.key)
    senses = word.entries[0].senses[: 1 if usage.stems else 2] if word.entries else ()
    own = set(usage.stems).union(*(stems_of(wording) for sense in senses for wording in sense))
    return own if own else own.union(*map(_usual_stems, word.parts))


def _is_a_person(word: Word) -> bool:
    generic = word.name and word.name.generic
    return bool(
        word.name and (word.name.kind is NameKind.PERSON or (generic and Trait.PERSON in generic.traits))
    )


def _proper(entries: tuple[WordEntry, ...]) -> tuple[WordEntry, ...]:
    """With only their capitalised wordings: "mountain shape" doesn't say the name 山形."""
    return tuple(
        entry._replace(senses=(tuple(own for sense in entry.senses for own in sense if own[0].isupper()),))
        for entry in entries
        if entry.senses[0][0][0].isupper()
    )


def _readings(word: Word) -> list[tuple[Sequence[str], float]]:
    """The ways to say a name, each as the sounds of its words, and how right each is."""
    assert word.name and word.reading
    own = [plain_sound(part) for part in stem_words(word.reading, word.name.kind)]
    if len("".join(own)) < _SHORTEST_SOUND:
        own = [plain_sound(hepburn(word.kana))]
    is_given = any(part.given and ANY_KANJI.search(part.japanese) for part in word.reading.stem)
    others = () if is_given else other_readings(word)
    return [(own, 1), *(([plain_sound(hepburn(kana))], ANOTHER_READING) for kana in others)]


def other_readings(word: Word) -> Iterator[str]:
    assert word.name
    generic = word.name.generic
    for kana in listed_readings(word.key, word.name.kind):
        ending = next((each for each in (generic.readings if generic else ()) if kana[2:].endswith(each)), "")
        yield kana.removesuffix(ending)
    if generic:
        yield from listed_readings(word.key.removesuffix(generic.japanese), word.name.kind)


def _is_a_loan(word: Word) -> bool:
    return word.role is Role.NOUN and not ANY_KANJI.search(word.key)


@lru_cache(maxsize=4096)
def plain_sound(latin: str) -> str:
    """The same for "Ōsaka", "Ohsaka" and "Oosaka", and for "Nihombashi" and "Nihon-bashi"."""
    letters = "".join(_LETTERS.findall(without_accents(latin).lower()))
    return _M_FOR_N.sub("n", _SPELLINGS_OF_A_SOUND.sub("", letters))


@lru_cache(maxsize=4096)
def _consonants(latin: str) -> str:
    """Enough to tell that "roller" is ローラー."""
    return re.sub(r"(.)\1", r"\1", re.sub("(?<=[aeo])r(?![aiueo])|s$", "", latin).translate(_CONSONANTS))
