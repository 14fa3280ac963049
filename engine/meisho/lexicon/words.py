"""The words of a sentence that carry its meaning, each with what the lexicon says of it."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from meisho.core.progress import pausably
from meisho.core.spans import Span
from meisho.japanese.readings import Furigana
from meisho.japanese.script import ANY_KANJI, HIRAGANA, has_japanese, unvoiced
from meisho.japanese.tokens import Token, spelling
from meisho.lexicon.furigana import GlossedSegment
from meisho.lexicon.generic_words import Trait
from meisho.lexicon.index import Tag, WordEntry, key_of, shipped_lexicon
from meisho.lexicon.kanji_readings import kana_of
from meisho.lexicon.name_readings import Reading, read_name
from meisho.lexicon.names import Name, NameKind, find_names, parts_to_spell

_MOST_TOKENS = 5
_GRAMMAR = ("助詞", "助動詞", "補助記号", "記号", "空白")
# について is "about", and has nothing to do with 付く.
_VERB_AS_A_PARTICLE = re.compile("(?<=に)(?:つい|おい|よっ|とっ)て")
# The name of a train or a hall, after the noun that says which: 特急「あずさ」.
_QUOTED_NAME = re.compile(f"(?<=[^{HIRAGANA}\\W][「『])[{HIRAGANA}ー]{{2,8}}(?=[」』])")

Readings = tuple[tuple[str, str], ...]
"""Names, each with the kana that a document or a glossary gives for it."""


class Role(StrEnum):
    NAME = "name"
    NOUN = "noun"
    VERB = "verb"
    OTHER = "other"
    """An adjective, an adverb, or a part of a word."""


class Word(NamedTuple):
    span: Span
    """In the text as it was typed."""
    key: str
    """Its dictionary form, as the lexicon files it."""
    role: Role
    kana: str
    entries: tuple[WordEntry, ...] = ()
    """The likeliest first. Empty for a word that the lexicon lacks."""
    parts: tuple["Word", ...] = ()
    """Of a compound, which English may say part by part."""
    name: Name | None = None
    reading: Reading | None = None
    """Of a name."""


def find_words(text: str, taken: Sequence[Span] = (), readings: Readings = ()) -> list[Word]:
    """In order, and apart from the `taken` spans, whose English is already known."""
    sentence = GlossedSegment(text, furigana_in(text, readings))

    def place(tokens: Sequence[Token]) -> Span:
        return sentence.as_typed(Span(tokens[0].start, tokens[-1].end))

    used = {token for token in sentence.tokens if any(map(place([token]).overlaps, taken))}
    particles = {found.start() for found in _VERB_AS_A_PARTICLE.finditer(sentence.text)}
    used.update(token for token in sentence.tokens if token.start in particles)
    words = []
    names = (part for name in pausably(find_names(sentence)) for part in parts_to_spell(name))
    # 比叡山延暦寺 is found whole and in halves, and English says the halves.
    for name in sorted([*names, *_quoted_names(sentence)], key=lambda name: len(name.tokens)):
        if name.kind is not NameKind.WORD and used.isdisjoint(name.tokens) and not _describes(name):
            used.update(name.tokens)
            reading, japanese = read_name(name, sentence.furigana), spelling(name.tokens)
            entries = shipped_lexicon().words(japanese)
            words.append(
                Word(
                    place(name.tokens), key_of(japanese), Role.NAME, reading.kana, entries, (), name, reading
                )
            )
    for tokens in pausably(_longest_words(sentence.tokens, used)):
        parts = [_word(place([token]), [token]) for token in tokens if _carries_meaning(token)]
        word = _word(place(tokens), tokens)._replace(parts=tuple(parts)) if len(tokens) > 1 else parts[0]
        words.append(word)
    return sorted(words, key=lambda word: word.span)


def furigana_in(text: str, readings: Readings) -> Iterator[Furigana]:
    for japanese, kana in readings:
        yield from (Furigana(Span(*found.span()), kana) for found in re.finditer(re.escape(japanese), text))


def _describes(name: Name) -> bool:
    """友好祭 is a friendship festival, and 青空市 an open-air market. But a temple always has a name."""
    if name.generic is None:
        return False
    if Trait.KEEPS_JAPANESE in name.generic.traits and Trait.MAY_DESCRIBE not in name.generic.traits:
        return False
    lexicon, text = shipped_lexicon(), spelling(name.tokens)
    stem = text.removesuffix(name.generic.japanese)
    is_common = not any(token.pos[1] == "固有名詞" for token in name.tokens)
    return is_common and bool(lexicon.words(stem)) and not lexicon.names(text)


def _quoted_names(sentence: GlossedSegment) -> Iterator[Name]:
    for quoted in _QUOTED_NAME.finditer(sentence.text):
        tokens = [token for token in sentence.tokens if quoted.start() <= token.start < quoted.end()]
        if spelling(tokens) == quoted[0] and len(tokens) < 3 and tokens[-1].pos[0] not in _GRAMMAR:
            yield Name(tokens, NameKind.NAME)


def _carries_meaning(token: Token) -> bool:
    """Not the いる of している, nor a number, which is a fact."""
    if token.pos[0] in _GRAMMAR and not ANY_KANJI.search(token.surface):
        return False
    is_helper = token.pos[1] in ("非自立可能", "助動詞語幹") and not ANY_KANJI.search(token.surface)
    return has_japanese(token.surface) and not is_helper and token.pos[1] != "数詞"


def _longest_words(tokens: Sequence[Token], used: set[Token]) -> Iterator[Sequence[Token]]:
    start = 0
    while start < len(tokens):
        end = start + 1
        if tokens[start] not in used and tokens[start].pos[0] not in _GRAMMAR:
            longer = range(min(start + _MOST_TOKENS, len(tokens)), start + 1, -1)
            end = next((last for last in longer if _is_one_word(tokens[start:last], used)), end)
            if any(map(_carries_meaning, tokens[start:end])):
                yield tokens[start:end]
        start = end


def _is_one_word(tokens: Sequence[Token], used: set[Token]) -> bool:
    last = tokens[-1]
    if last.pos[0] in _GRAMMAR and not ANY_KANJI.search(last.surface):
        return False
    if last.end - tokens[0].start != len(spelling(tokens)) or not used.isdisjoint(tokens):
        return False
    # Kana run together into many a rare word by chance.
    is_by_chance = any(token.pos[0] in _GRAMMAR for token in tokens) and not ANY_KANJI.search(
        spelling(tokens)
    )
    return not is_by_chance and bool(shipped_lexicon().words(_dictionary_form(tokens)))


def _dictionary_form(tokens: Sequence[Token]) -> str:
    return spelling(tokens[:-1]) + (tokens[-1].base if tokens[-1].form else tokens[-1].surface)


def _word(span: Span, tokens: Sequence[Token]) -> Word:
    lexicon, last = shipped_lexicon(), tokens[-1]
    japanese, kana = _dictionary_form(tokens), "".join(map(kana_of, tokens))
    role = _role(tokens)
    entries = lexicon.words(japanese)
    is_ours = any(Tag.OURS in entry.tags for entry in entries)
    # A word in kana may be any of several, and the tokeniser has chosen by its neighbours: はちみつ is 蜂蜜.
    if len(tokens) == 1 and last.pos[1] != "固有名詞" and not (entries and ANY_KANJI.search(japanese)):
        in_kanji = () if is_ours else lexicon.words(last.lemma)
        japanese, entries = last.lemma if in_kanji else japanese, tuple(dict.fromkeys(in_kanji + entries))
    if not entries and last.pos[0] != "動詞" and len(tokens) == 1:
        foreign = [(name.english,) for name in lexicon.names(japanese) if name.english]
        entries = (WordEntry(kana, Tag.NOUN, tuple(foreign)),) if foreign else ()

    def unlikeliness(entry: WordEntry) -> tuple[bool, bool]:
        return Tag.OURS not in entry.tags, not unvoiced(kana).startswith(unvoiced(entry.reading)[:-1])

    # A rare word that is spelt the same but read otherwise is another word: 陶器 is not also すえき.
    if any(unlikeliness(entry) == (True, False) for entry in entries):
        entries = tuple(
            entry for entry in entries if Tag.COMMON in entry.tags or not all(unlikeliness(entry))
        )
    # All that can be known of a word that the lexicon lacks is its kanji.
    kanji = () if entries or len(japanese) < 2 else ANY_KANJI.findall(japanese)
    parts = tuple(Word(span, key_of(one), Role.OTHER, "", lexicon.words(one)) for one in kanji)
    return Word(span, key_of(japanese), role, kana, tuple(sorted(entries, key=unlikeliness)), parts)


def _role(tokens: Sequence[Token]) -> Role:
    last = tokens[-1]
    if last.pos[0] == "動詞":
        return Role.VERB
    is_noun = last.pos[0] == "名詞" and last.pos[2] not in ("副詞可能", "助数詞可能")
    is_compound = len(tokens) > 1 and last.pos[0] in ("名詞", "接尾辞") and last.pos[1] != "形状詞的"
    return Role.NOUN if is_noun or (is_compound and not last.form) else Role.OTHER
