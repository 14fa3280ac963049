"""Which words of a sentence are a whole name, or a word of the field."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from meisho.core.spans import Span
from meisho.japanese.script import ANY_KANJI, HIRAGANA, KANJI, KATAKANA
from meisho.japanese.tokens import Token, spelling
from meisho.lexicon import name_words
from meisho.lexicon.furigana import GlossedSegment
from meisho.lexicon.generic_words import GENERICS, WORDS_WITH, GenericWord, Trait, generic_of
from meisho.lexicon.index import NameTag, Tag, key_of, shipped_lexicon
from meisho.lexicon.usage import japanese_usage

_ALL_KANJI = re.compile(f"[{KANJI}ヶケノ]+")
_ALL_HIRAGANA = re.compile(f"[{HIRAGANA}]+")
_JAPANESE = re.compile(f"[{KANJI}{KATAKANA}{HIRAGANA}ー]+")
_LOAN = re.compile(f"[{KATAKANA}ー]{{3,}}")
_NUMERALS = "〇一二三四五六七八九十百千万"
_AMOUNT = re.compile(f"第?[{_NUMERALS}元数]+[ヶケかカ]?(?:[年月日時分円人名歳回階個件代世]|.$|$)")
_BLOCK = re.compile("(?:[一二三四五六七八九]?十)?[一二三四五六七八九]?丁目")
_LONGEST = 16
_MOSTLY = 0.4


class NameKind(StrEnum):
    NAME = "name"
    PERSON = "person"
    WORD = "word"
    """A word of the field, such as 枯山水."""


class Name(NamedTuple):
    tokens: Sequence[Token]
    kind: NameKind
    generic: GenericWord | None = None


def find_names(sentence: GlossedSegment) -> Iterator[Name]:
    for run in _runs(sentence):
        parts = [_trimmed(part) for part in _parts(run)]
        for before, tokens in zip([None, *parts], parts, strict=False):
            if before and _is_full_temple_name(before, tokens):
                yield Name([*before, *tokens], NameKind.NAME, generic_of(spelling(tokens)))
            if name := _classified(tokens):
                yield name
            elif Span(tokens[0].start, tokens[-1].end) in sentence.glossed:
                # The writer thought it too rare to go without its reading.
                yield Name(tokens, NameKind.NAME if any(map(_is_proper, tokens)) else NameKind.WORD)
            elif not _is_ordinary(tokens):
                yield from filter(None, map(_classified, _proper_nouns(tokens)))


def parts_to_spell(name: Name) -> Iterator[Name]:
    """English translates all of 桑野市立歴史民俗博物館 but 桑野."""
    text = spelling(name.tokens)
    generic = generic_of(text)
    stem = text.removesuffix(generic.japanese) if generic and text[-1] in "館園学校地場" else ""
    is_described = any(word in stem for word in name_words.DESCRIPTIVE)
    if (is_described or any(map(_is_a_loan, name.tokens[:-1]))) and not shipped_lexicon().our_name(text):
        yield from filter(None, map(_classified, _proper_nouns(name.tokens)))
    else:
        yield name


def _is_full_temple_name(mountain: Sequence[Token], temple: Sequence[Token]) -> bool:
    """比叡山延暦寺 is a name, and so is each half."""
    first, second = spelling(mountain), spelling(temple)
    touch = mountain[-1].end == temple[0].start and not first.endswith(name_words.FALSE_ENDINGS)
    return touch and len(first) == 3 == len(second) and first[-1] == "山" and second[-1] in "寺院"


def _is_proper(token: Token) -> bool:
    return token.pos[1] == "固有名詞" and token.pos[3] != "国"


def _is_a_loan(token: Token) -> bool:
    """The メトロ of 東京メトロ東西線 is "Metro", and no "Metoro"."""
    return _LOAN.fullmatch(token.surface) is not None and not _is_proper(token) and bool(token.reading)


def _is_person(token: Token) -> bool:
    return token.pos[2] == "人名"


def _runs(sentence: GlossedSegment) -> Iterator[list[Token]]:
    """Nouns that touch. A rare name is cut into anything, so any word in kanji alone counts as a noun."""
    tokens = sentence.tokens
    run: list[Token] = []
    blocks = [found.span() for found in _BLOCK.finditer(sentence.text)]
    for number, token in enumerate(tokens):
        previous = tokens[number - 1] if number else None
        following = tokens[number + 1 : number + 3]
        follows_a_figure = previous is not None and previous.surface[-1].isdigit()
        is_counter = follows_a_figure or any(start <= token.start < end for start, end in blocks)
        belongs = not is_counter and (
            _is_noun(token, following)
            or _is_joint(run, token, following)
            or _opens_a_name(previous, token, following)
        )
        if run and not (belongs and run[-1].end == token.start):
            yield run
            run = []
        # 慶長5年 is a date, which is worked out by rule.
        is_era = token.pos[1:3] == ("固有名詞", "一般") and re.match(
            r"(\d+|元)年", sentence.text[token.end :]
        )
        if belongs and not is_era:
            run.append(token)
    if run:
        yield run


def _is_noun(token: Token, following: Sequence[Token]) -> bool:
    if not _JAPANESE.fullmatch(token.surface) or token.pos[0] == "代名詞":
        return False
    if _ALL_KANJI.fullmatch(token.surface):
        inflects = token.pos[0] in ("動詞", "形容詞", "形状詞", "副詞", "接続詞")
        return not inflects or bool(following and ANY_KANJI.match(following[0].surface))
    if token.surface in GENERICS or _is_proper(token):
        return True
    return token.pos[0] == "名詞" and not _ALL_HIRAGANA.fullmatch(token.surface)


def _opens_a_name(previous: Token | None, token: Token, following: Sequence[Token]) -> bool:
    """いたち川 is a river's name, and no weasel. After more hiragana, it may be only a tail."""
    if token.pos[0] != "名詞" or not following or following[0].surface not in WORDS_WITH[Trait.PLACE]:
        return False
    is_first = previous is None or previous.pos[0] == "助詞" or not _ALL_HIRAGANA.match(previous.surface[-1])
    return is_first and _ALL_HIRAGANA.fullmatch(token.surface) is not None


def _is_joint(run: Sequence[Token], token: Token, following: Sequence[Token]) -> bool:
    """Whether `token` is the の of 哲学の道, and not that of 駅前の道 or 京都の道路."""
    if token.surface != "の" or not run or not following or "の" + following[0].surface not in GENERICS:
        return False
    head, last = following[0].surface, run[-1]
    if head in ("乱", "変", "戦い", "滝") and _is_proper(last):
        return True
    continues = len(following) > 1 and following[1].surface in ("路", "具", "中")
    is_region = last.pos[2] == "地名" or generic_of(last.surface) is not None
    is_plain = last.pos[0] == "接尾辞" or last.pos[2] in ("副詞可能", "形状詞可能", "助数詞可能")
    is_position = last.surface[-1] in name_words.POSITIONS
    is_in_a_name = len(following) > 1 and following[1].surface in GENERICS
    is_short = len(last.surface) == 1 and not _is_proper(last) and not is_in_a_name
    return len(run) == 1 and not (continues or is_region or is_plain or is_position or is_short)


def _parts(run: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """京都市左京区 is two names, and 清水寺本堂 a name and a word."""
    start = 0
    for end in range(1, len(run)):
        if _ends_a_name(run[start:end], run[end:]):
            yield run[start:end]
            start = end
    yield run[start:]


def _ends_a_name(before: Sequence[Token], after: Sequence[Token]) -> bool:
    text, rest, last = spelling(before[-_LONGEST:]), spelling(after[:_LONGEST]), before[-1]
    if after[0].surface == "の" or last.surface == "の" or after[0].surface in GENERICS:
        return False
    # The 寺 of 西園寺公望 ends no temple's name.
    if (
        last.pos[3] == "姓"
        and after[0].pos[3] == "名"
        and shipped_lexicon().our_name(text + after[0].surface)
    ):
        return False
    if _is_full_temple_name(before[-3:], after[:3]) or _is_full_temple_name(before[-3:], after[:2]):
        return True
    if text.endswith(name_words.TITLES) and len(rest) > 2:
        return True
    ending = generic_of(rest)
    if ending and Trait.INSTITUTION in ending.traits:
        return False
    if rest == "像" or (_is_proper(last) and _is_an_ordinary_ending(after, ending)):
        return True
    if text in name_words.REGIONS:
        return len(rest) > 2 and rest[2:4].endswith(("寺", "院"))
    if len(before) > 1 and last.pos[3] == "名" and before[-2].pos[3] == "姓":
        return len(rest) > 2 or ending is None
    generic = generic_of(text)
    if generic is None or len(text) - len(generic.japanese) < 1 or len(text) < 3 - (last.surface[-1] == "寺"):
        return False
    if len(last.surface) > len(generic.japanese) and _is_proper(last) and generic.japanese not in "寺院":
        return False
    # One kanji and a generic word can't be a name of its own, so 八幡宮前駅 stays whole.
    return not (ending and len(rest) - len(ending.japanese) == 1 and rest[0] in name_words.POSITIONS)


def _is_an_ordinary_ending(tokens: Sequence[Token], generic: GenericWord | None) -> bool:
    """The 歩道橋 after a place is a footbridge, and no Hodo Bridge."""
    text = spelling(tokens[:_LONGEST])
    if generic is None or Trait.ON_READING in generic.traits or text in GENERICS:
        return False
    return len(text) > 2 and _is_ordinary(tokens)


def _trimmed(tokens: Sequence[Token]) -> Sequence[Token]:
    # A station keeps the whole name of what it serves: 都立大学駅 is no Daigaku Station.
    if spelling(tokens)[1:2] == "立" and _is_a_station(tokens):
        return tokens
    # The tokeniser cuts 地下鉄 and 区立 in two.
    if len(tokens) > 3 and spelling(tokens[:2]) in name_words.LEADING:
        tokens = tokens[2:]
    while len(tokens) > 1 and _leads_in(tokens[0], tokens[1:]):
        tokens = tokens[1:]
    # What follows a generic word that is too short to have been cut off, as in 東寺内.
    while len(tokens) > 1 and tokens[-1].surface in name_words.TRAILING:
        tokens = tokens[:-1]
    return tokens


def _is_a_station(tokens: Sequence[Token]) -> bool:
    return tokens[-1].surface == "駅" and bool(shipped_lexicon().names(spelling(tokens)))


def _leads_in(token: Token, rest: Sequence[Token]) -> bool:
    text = spelling(rest[:_LONGEST])
    generic = generic_of(text)
    if len(text) - len(generic.japanese if generic else "") < 2 and not _is_proper(rest[0]):
        return False
    if token.surface in name_words.LEADING or (token.pos[2] == "副詞可能" and len(token.surface) > 1):
        return True
    return token.pos[1] == "普通名詞" and len(token.surface) > 1 and rest[0].pos[3] == "姓" and len(rest) > 1


def _proper_nouns(tokens: Sequence[Token]) -> Iterator[Sequence[Token]]:
    """The names inside a phrase that is none itself, such as 嵐山観光."""
    return (list(run) for is_proper, run in groupby(tokens, _is_proper) if is_proper)


def _classified(tokens: Sequence[Token]) -> Name | None:
    text = spelling(tokens)
    if not 2 <= len(text) <= _LONGEST or not ANY_KANJI.search(text) or text in GENERICS:
        return None
    if text in name_words.EVERYDAY or (text[0] in "同各当両諸" and not _is_proper(tokens[0])):
        return None
    if ours := shipped_lexicon().our_name(text):
        ending = GENERICS.get(ours.words[-1][0])
        return Name(tokens, NameKind.PERSON if ours.is_a_person else NameKind.NAME, ending)
    if _is_ordinary(tokens):
        return Name(tokens, NameKind.WORD) if _is_of_the_field(text) or _generic(tokens) else None
    if generic := _generic(tokens):
        return Name(tokens, NameKind.NAME, None if _is_a_town(tokens, generic) else generic)
    if _AMOUNT.match(text) and not any(map(_is_proper, tokens)):
        return None
    if listed := _listed(tokens):
        return listed
    if _is_person(tokens[0]) and all(_is_person(token) or len(token.surface) == 1 for token in tokens[1:]):
        return Name(tokens, NameKind.PERSON)
    if tokens[0].pos[3] == "姓" and len(tokens) == 2 and not tokens[1].reading:
        return Name(tokens, NameKind.PERSON)
    if any(map(_is_proper, tokens)):
        is_whole = all(_is_proper(t) or len(t.surface) == 1 or _is_of_the_field(t.surface) for t in tokens)
        return Name(tokens, NameKind.NAME) if is_whole else None
    # A word that the dictionary lacks falls into single kanji.
    is_unknown = _ALL_KANJI.fullmatch(text) and len(tokens) == len(text) <= 4
    has_affix = tokens[0].pos[0] == "接頭辞" or tokens[0].pos[1] == "数詞" or tokens[-1].pos[0] == "接尾辞"
    if is_unknown and not has_affix:
        return Name(tokens, NameKind.WORD)
    is_term = len(text) <= 7 and all(ANY_KANJI.match(token.surface) for token in tokens)
    return Name(tokens, NameKind.WORD) if is_term and _is_of_the_field(text) else None


def _is_ordinary(tokens: Sequence[Token]) -> bool:
    """Whether the lexicon has it as a word, though it may end like a name: 貯水池 is any reservoir."""
    text = spelling(tokens)
    entries = shipped_lexicon().words(text)
    if not entries or Tag.NOUN not in entries[0].tags or shipped_lexicon().our_name(text):
        return False
    wording = entries[0].senses[0][0]
    if len(tokens) == 1 and _is_proper(tokens[0]):
        return _is_mostly_translated(text, wording)
    return wording[0].islower() or not (any(map(_is_proper, tokens)) or shipped_lexicon().names(text))


def _is_mostly_translated(text: str, wording: str) -> bool:
    """The tokeniser takes many a word for the surname that is spelt like it, such as 力石 and 城内."""
    used = japanese_usage(key_of(text)).stems
    is_said = wording.islower() and any(share > _MOSTLY and stem in wording for stem, share in used.items())
    # But 王子 on a map is no prince.
    return is_said and not any(shipped_lexicon().names(text + ending) for ending in "市区駅")


def _is_a_town(tokens: Sequence[Token], generic: GenericWord) -> bool:
    """岡山 is no mountain, and 品川 no river. Where it may be either, the bare name is right for both."""
    text, lexicon = spelling(tokens), shipped_lexicon()
    if (
        generic.japanese not in "山川橋島坂池"
        or text in name_words.LANDMARKS
        or len(text) > 3
        or text[-2] in "ヶケのノ"
    ):
        return False
    if any(entry.english.startswith("Mt") for entry in lexicon.names(text)):
        return False
    return any(lexicon.names(text + ending) for ending in ("市県区" if len(tokens) > 1 else "市県区駅"))


def _listed(tokens: Sequence[Token]) -> Name | None:
    """A name that the tokeniser takes for ordinary words, as it takes 芋窪 for a potato and a hollow."""
    text = spelling(tokens)
    if len(tokens) == 1 or not _ALL_KANJI.fullmatch(text) or shipped_lexicon().words(text):
        return None
    tags = "".join(entry.tags for entry in shipped_lexicon().names(text))
    if NameTag.PERSON in tags:
        return Name(tokens, NameKind.PERSON)
    # 園内 and 北側 are villages somewhere, but hardly here.
    has_affix = tokens[0].pos[0] == "接頭辞" or tokens[-1].surface in name_words.POSITIONS
    # 市民会館 is listed as a place too, but English translates it.
    head = tokens[-2] if tokens[-1].surface in "所場館地碑" else tokens[-1]
    is_a_description = len(head.surface) > 1 and not _is_proper(head)
    is_place = NameTag.PLACE in tags and not (has_affix and len(text) == 2) and not is_a_description
    if is_place:
        return Name(tokens, NameKind.NAME, generic_of(text) if text[-1] == "園" else None)
    return None


def _is_of_the_field(text: str) -> bool:
    return text not in name_words.EVERYDAY and name_words.FIELD.search(text) is not None


def _generic(tokens: Sequence[Token]) -> GenericWord | None:
    """The generic word that makes these words a name. 旅行会社 and 観光都市 only seem to have one."""
    text, last = spelling(tokens), tokens[-1]
    generic = generic_of(text)
    if generic is None or not {last.surface, spelling(tokens[-2:])}.isdisjoint(name_words.FALSE_ENDINGS):
        return None
    word, stem = generic.japanese, text[: -len(generic.japanese)]
    if stem in name_words.EVERYDAY or (stem in name_words.LEADING and len(word) > 1):
        return None
    if _AMOUNT.fullmatch(text) and not _is_proper(tokens[0]) and not (word in "寺院" and len(stem) > 1):
        return None
    # After a number, 石 counts rice, and is no stone.
    if word == "石" and stem[-1] in _NUMERALS:
        return None
    if len(last.surface) > len(word):
        # Inside one word of the dictionary: 東寺 and 鴨川 have one, but the surname 徳川 and 寺院 don't.
        if word in ("寺", "院", "神宮", "大社"):
            return generic if _is_proper(last) or len(text) > 2 else None
        is_surname = last.pos[3] == "姓" and text not in name_words.LANDMARKS
        is_landform = word in ("川", "山", "池", "岳", "橋") and not is_surname and len(tokens) == 1
        is_long = len(text) > 2 and Trait.ALWAYS_A_NAME in generic.traits and not _is_person(last)
        return generic if (is_landform and _is_proper(last)) or is_long else None
    if word[0] == "の" or word[-1] in "寺院社宮" or _is_a_station(tokens):
        return generic
    if word in ("家", "氏", "流", "派"):
        # 京都写真家 is a photographer, and no family.
        return generic if any(map(_is_proper, tokens[-2:])) else None
    is_short = Trait.ALWAYS_A_NAME in generic.traits and len(stem) < 4
    # Before 公園, what falls into single kanji is a name.
    is_a_place = len(word) > 1 and len(stem) > 1 and Trait.PLACE in generic.traits
    scraps = (t for t in tokens[-3:-1] if len(t.surface) == 1 and t.surface not in name_words.TRAILING)
    is_no_word = is_a_place and any(scraps) and not shipped_lexicon().words(stem)
    return generic if is_short or is_no_word or any(map(_is_proper, tokens)) else None
