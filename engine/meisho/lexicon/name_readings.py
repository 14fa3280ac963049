"""How a name is read: by the document where it says, then by the lexicon, and otherwise by a guess."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from meisho.core.spans import Span
from meisho.japanese.readings import Furigana
from meisho.japanese.script import ANY_KANJI, to_katakana, unvoiced
from meisho.japanese.tokens import Token, spelling, tokenise
from meisho.lexicon.furigana import share_out
from meisho.lexicon.generic_words import GENERICS, GenericWord, Trait
from meisho.lexicon.index import NameTag, shipped_lexicon
from meisho.lexicon.kanji_readings import (
    chinese_reading,
    is_chinese_reading,
    kana_of,
    sounds_chinese,
)
from meisho.lexicon.known_names import nearest_reading
from meisho.lexicon.name_words import CLANS
from meisho.lexicon.names import Name, NameKind

_VOICED = ("川", "橋", "坂")
_UPPER_LOWER = {"上": "カミ", "下": "シモ"}
_AS_SUFFIX = {"造": "ヅクリ", "造り": "ヅクリ", "染": "ゾメ", "漬": "ヅケ", "宿": "シュク"}
_VOICED_ALREADY = re.compile("[ガギグゲゴザジズゼゾダヂヅデドバビブベボ].?$")


class Morpheme(NamedTuple):
    japanese: str
    kana: str
    given: bool = False
    """By the document, or written in kana."""
    opens_word: bool = True


@dataclass(frozen=True)
class Reading:
    stem: Sequence[Morpheme]
    ending: Morpheme | None = None
    """The generic word."""
    is_listed: bool = False
    """Whether the lexicon has the name with this reading."""

    @property
    def is_known(self) -> bool:
        return self.is_listed or any(morpheme.given for morpheme in self.stem)

    @property
    def kana(self) -> str:
        return "".join(morpheme.kana for morpheme in [*self.stem, self.ending] if morpheme)


def japanese_of(morphemes: Sequence[Morpheme]) -> str:
    return "".join(morpheme.japanese for morpheme in morphemes)


def read_name(name: Name, furigana: Sequence[Furigana]) -> Reading:
    guess = _guess(name, furigana)
    if any(morpheme.given and ANY_KANJI.search(morpheme.japanese) for morpheme in guess.stem):
        return guess
    first, text = name.tokens[0].start, spelling(name.tokens)
    if any(map(shipped_lexicon().our_name, (text, japanese_of(guess.stem)))):
        return replace(guess, is_listed=True)
    for japanese, kana in (
        (text, guess.kana),
        (japanese_of(guess.stem), "".join(m.kana for m in guess.stem)),
    ):
        listed = listed_readings(japanese, name.kind)
        # ENAMDICT often lacks the voicing of -gawa and -bashi.
        is_voiced = japanese[2:].endswith(_VOICED) and kana[:-2] + unvoiced(kana[-2:]) in listed
        if kana in listed or is_voiced or (listed and guess.stem[0].japanese in CLANS):
            return replace(guess, is_listed=True)
        # A temple shares its first kanji with many a village, but not their reading.
        is_temple = name.generic is not None and Trait.ON_READING in name.generic.traits
        if listed and (japanese == text or not is_temple):
            best = nearest_reading(listed, kana)
            read = _guess(name, share_out(name.tokens, Span(first, first + len(japanese)), best))
            return Reading(
                [morpheme._replace(given=False) for morpheme in read.stem],
                read.ending and read.ending._replace(given=False),
                is_listed=True,
            )
    return guess


def listed_readings(japanese: str, kind: NameKind) -> list[str]:
    """A place is not read as the surname that is spelt like it: 福生 is Fussa."""
    if len(japanese) < 2 or not ANY_KANJI.search(japanese):
        return []
    lexicon = shipped_lexicon()
    words = [entry.reading for entry in lexicon.words(japanese) if entry.reading]
    if kind is NameKind.WORD:
        return words
    order = (NameTag.PERSON, NameTag.SURNAME) if kind is NameKind.PERSON else (NameTag.PLACE, NameTag.OTHER)
    for tag in order:
        if readings := [entry.reading for entry in lexicon.names(japanese) if tag in entry.tags]:
            return readings + words
    return []


def _guess(name: Name, furigana: Sequence[Furigana]) -> Reading:
    morphemes = list(_morphemes(name.tokens, furigana))
    by_guess = not any(morpheme.given and ANY_KANJI.search(morpheme.japanese) for morpheme in morphemes)
    if (
        by_guess
        and len(morphemes) > 1
        and name.kind is not NameKind.PERSON
        and morphemes[0].japanese in _UPPER_LOWER
    ):
        morphemes[0] = morphemes[0]._replace(kana=_UPPER_LOWER[morphemes[0].japanese])
    for number, morpheme in enumerate(morphemes[1:], 1):
        is_after_a_name = len(morphemes[number - 1].japanese) > 1
        if by_guess and is_after_a_name and morpheme.japanese in _VOICED and morpheme is not morphemes[-1]:
            morphemes[number] = morpheme._replace(kana=GENERICS[morpheme.japanese].readings[0])
    if name.generic is None:
        is_clansman = name.kind is NameKind.PERSON and len(morphemes) > 1 and morphemes[0].japanese in CLANS
        if is_clansman and by_guess and not morphemes[0].kana.endswith("ノ"):
            morphemes[0] = morphemes[0]._replace(kana=morphemes[0].kana + "ノ")
        return Reading(_as_suffixed(morphemes))
    stem, ending = _split(morphemes, name.generic)
    tails = (spelling(name.tokens[first:]) for first in range(len(name.tokens)))
    if ending is None or ending.given or any(map(shipped_lexicon().our_name, tails)):
        return Reading(stem, ending)
    is_a_clan = name.generic.japanese in ("氏", "家") and stem[-1].japanese in CLANS
    if by_guess and (is_a_clan or name.generic.japanese == "命"):
        stem[-1] = stem[-1]._replace(kana=re.sub("(?<=..)ノ$", "", stem[-1].kana))
    if by_guess and Trait.ON_READING in name.generic.traits:
        stem = _in_chinese(stem, name)
    if len(name.tokens[-1].surface) <= len(ending.japanese) or name.generic.japanese == "寺":
        ending = ending._replace(kana=_ending_after(stem, ending, name.generic))
    return Reading(stem, ending)


def _morphemes(tokens: Sequence[Token], furigana: Sequence[Furigana]) -> Iterator[Morpheme]:
    text, first = spelling(tokens), tokens[0].start
    starts = {token.start: token for token in tokens}
    given = {span.start: (span.end, kana) for span, kana in furigana if span.end <= tokens[-1].end}
    place = first
    while place < tokens[-1].end:
        if place in given:
            end, kana = given[place]
            is_given = True
        else:
            word = next(token for token in tokens if token.start <= place < token.end)
            end = min([word.end, *(start for start in given if start > place)])
            part = text[place - first : end - first]
            is_given = not ANY_KANJI.search(part)
            guess = "".join(map(kana_of, [word] if part == word.surface else tokenise(part)))
            kana = to_katakana(part) if is_given else guess
            if ANY_KANJI.search(kana):
                kana = chinese_reading(part) or kana
        yield Morpheme(text[place - first : end - first], kana, is_given, place in starts)
        place = end


def _as_suffixed(morphemes: Sequence[Morpheme]) -> list[Morpheme]:
    *first, last = morphemes
    if first and not last.given:
        last = last._replace(kana=_AS_SUFFIX.get(last.japanese, last.kana))
    # English has always written 弥兵衛 as Yahei. The tokeniser ends some names with the の of a title.
    if last.japanese.endswith(("兵衛", "衛門")):
        last = last._replace(kana=re.sub("(?<=[ヘベペ])エ$", "イ", last.kana).removesuffix("ノ"))
    return [*first, last]


def _split(morphemes: Sequence[Morpheme], generic: GenericWord) -> tuple[list[Morpheme], Morpheme | None]:
    """The morphemes before the generic word, and that word, unless the reading can't be cut there."""
    stem, taken = list(morphemes), list[Morpheme]()
    while len(japanese_of(taken)) < len(generic.japanese):
        taken.insert(0, stem.pop())
    japanese, kana = japanese_of(taken), "".join(p.kana for p in taken)
    given = all(morpheme.given for morpheme in taken)
    if japanese == generic.japanese:
        return stem, Morpheme(japanese, kana, given)
    reading = next((each for each in generic.readings if kana[1:].endswith(each)), None)
    if reading is None:
        return list(morphemes), None
    rest = Morpheme(japanese[: -len(generic.japanese)], kana[: -len(reading)], given, taken[0].opens_word)
    return [*stem, rest], Morpheme(generic.japanese, reading, given)


def _in_chinese(stem: Sequence[Morpheme], name: Name) -> list[Morpheme]:
    """芳春院 is Hoshun-in, though 芳春 alone is the man's name Yoshiharu. A place keeps its own name."""
    first = len(stem) - 1
    if first and len(stem[first].japanese) == len(stem[first - 1].japanese) == 1:
        first -= 1
    japanese, kana = japanese_of(stem[first:]), "".join(p.kana for p in stem[first:])
    known = next((token.pos for token in name.tokens if token.surface == japanese), None)
    is_emperor = name.generic is not None and len(name.generic.japanese) > 1
    if known and (
        known[2] == "地名" or known[1:3] == ("固有名詞", "一般") or known[3] == "一般" or is_emperor
    ):
        return list(stem)
    # A hall is often named after its town, as 駒形堂 is. A temple seldom is.
    is_a_hall = name.generic is not None and name.generic.japanese not in "寺院"
    if is_a_hall and known and kana in listed_readings(japanese, NameKind.NAME):
        return list(stem)
    if len(japanese) > 2 or (known and known[2] != "人名" and sounds_chinese(japanese, kana)):
        return list(stem)
    return [*stem[:first], Morpheme(japanese, chinese_reading(japanese) or kana)]


def _ending_after(stem: Sequence[Morpheme], ending: Morpheme, generic: GenericWord) -> str:
    """A Chinese reading takes a Chinese ending, and a native one a native ending, voiced."""
    last = stem[-1]
    is_chinese = is_chinese_reading(last.japanese, last.kana)
    after_particle = last.japanese[-1] in "のノヶケが"
    match generic.japanese:
        case "寺":
            is_native = (
                not sounds_chinese(last.japanese, last.kana) or len(last.kana) == len(last.japanese) > 1
            )
            is_in_kana = not ANY_KANJI.search(last.japanese)
            return (
                "デラ"
                if is_in_kana or (is_native and not is_chinese and last.kana[-1] not in "ンウ")
                else "ジ"
            )
        case "山" if is_chinese or ending.kana == "ザン":
            return "ザン" if last.kana[-1] in "ンイウ" else "サン"
        case "川" | "坂" | "島" if after_particle:
            return generic.readings[1]
        case "橋" if ending.kana == "キョウ" and last.kana[-1] in "ツク":
            return ending.kana
        case "島" if _VOICED_ALREADY.search(last.kana):
            return "シマ"
        case "町" if ending.kana == "チョウ":
            return ending.kana
    return generic.readings[0]
