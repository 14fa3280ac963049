"""Mends the tokeniser's words where the lexicon knows a name better.

The tokeniser cuts a name that it lacks into scraps, and reads each as the commonest word of that spelling.
"""

from collections.abc import Sequence
from difflib import SequenceMatcher

from meisho.japanese.script import ANY_KANJI
from meisho.japanese.tokens import Token, spelling
from meisho.lexicon.generic_words import GENERICS, generic_of
from meisho.lexicon.index import NameTag, OurName, shipped_lexicon
from meisho.lexicon.kanji_readings import kana_of, readings_of
from meisho.lexicon.name_words import TRAILING

_MOST_TOKENS = 6
_GRAMMAR = ("助詞", "助動詞")
_PLACE, _NOUN = ("名詞", "固有名詞", "地名", "一般"), ("名詞", "普通名詞", "一般", "*")
_FAMILY, _GIVEN = ("名詞", "固有名詞", "人名", "姓"), ("名詞", "固有名詞", "人名", "名")
_ONE_NAME = ("名詞", "固有名詞", "人名", "一般")

_Words = Sequence[tuple[str, str, tuple[str, ...]]]
"""Each word's spelling, katakana and part of speech."""


def with_known_names(tokens: Sequence[Token]) -> list[Token]:
    mended: list[Token] = []
    first = 0
    while first < len(tokens):
        end, words = _longest_known(tokens, first)
        start = tokens[first].start
        for surface, kana, pos in words:
            mended.append(Token(surface, start, start := start + len(surface), pos, surface, kana, "", kana))
        mended += () if words else tokens[first:end]
        first = end
    return mended


def nearest_reading(listed: Sequence[str], guess: str) -> str:
    """The tokeniser knows the commonest readings, so the lexicon's that is most like its guess wins."""
    return max(listed, key=lambda reading: SequenceMatcher(None, reading, guess).ratio())


def _longest_known(tokens: Sequence[Token], first: int) -> tuple[int, _Words]:
    """The number of the token after it, and its words. It has none if nothing known starts at `first`."""
    found: tuple[int, _Words] = first + 1, ()
    if tokens[first].pos[0] in _GRAMMAR:
        return found
    text, has_a_name = "", False
    for end, token in enumerate(tokens[first : first + _MOST_TOKENS], first + 1):
        if token.start != tokens[first].start + len(text) or token.pos[0] == "補助記号":
            break
        text += token.surface
        has_a_name = has_a_name or token.pos[1] == "固有名詞"
        if ours := shipped_lexicon().our_name(text):
            # 羽田 is Haneda, but a Mr. 羽田 may be Hata.
            is_a_surname = [each.pos for each in tokens[first : end + 1]] == [_FAMILY, _GIVEN]
            found = found if is_a_surname and not ours.is_a_person else (end, _as_words(ours))
        elif has_a_name and end > first + 1 and (words := _misread(tokens[first:end], text)):
            found = end, words
    return found


def _as_words(name: OurName) -> _Words:
    if not name.is_a_person:
        return [(word, kana, _NOUN if word in GENERICS else _PLACE) for word, kana in name.words]
    first = _FAMILY if len(name.words) > 1 else _ONE_NAME
    return [(word, kana, _GIVEN if number else first) for number, (word, kana) in enumerate(name.words)]


def _misread(tokens: Sequence[Token], text: str) -> _Words:
    lexicon = shipped_lexicon()
    # 杉並木 is a row of cedars, and has nothing to do with Suginami.
    if lexicon.is_our_word(text):
        return [(text, lexicon.words(text)[0].reading or "".join(map(kana_of, tokens)), _NOUN)]
    if not all(map(ANY_KANJI.match, text)):
        return ()
    # The tokeniser may join the 神 of 神社 to the name before it.
    if tokens[-1].surface == "社" and text[2:].endswith("神社") and (listed := lexicon.names(text[:-2])):
        return [(text[:-2], listed[0].reading, _PLACE), ("神社", "ジンジャ", _NOUN)]
    return _person(tokens) if tokens[0].pos[1] == "固有名詞" else ()


def _person(tokens: Sequence[Token]) -> _Words:
    lexicon, family, given = shipped_lexicon(), tokens[0].surface, spelling(tokens[1:])
    if listed := [entry.reading for entry in lexicon.names(family + given) if NameTag.PERSON in entry.tags]:
        whole = nearest_reading(listed, "".join(map(kana_of, tokens)))
        known = [*readings_of(family), *(entry.reading for entry in lexicon.names(family))]
        if kana := max(filter(whole[:-1].startswith, known), key=len, default=""):
            return [(family, kana, _FAMILY), (given, whole.removeprefix(kana), _GIVEN)]
    if tokens[0].pos != _FAMILY or len(tokens) < 3 or tokens[-1].surface in TRAILING:
        return ()
    # 山田正夫邸 and 吉田松陰像 end in a word of their own.
    is_longer = len(tokens[1].surface) > 1 and generic_of(tokens[-1].surface) and not given.endswith("衛門")
    if (listed := lexicon.given_names(given)) and not is_longer and not lexicon.words(given):
        kana = nearest_reading(listed, "".join(map(kana_of, tokens[1:])))
        return [(family, kana_of(tokens[0]), _FAMILY), (given, kana, _GIVEN)]
    return ()
