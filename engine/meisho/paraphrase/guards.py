"""Which words the careful form may touch."""

import re
from collections.abc import Sequence

from meisho.japanese.script import HIRAGANA, KANJI, KATAKANA
from meisho.japanese.tokens import Token

_ORDINARY = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}ー]{{2,}}|[{KANJI}]")
_NUMERAL = re.compile("[〇零一二三四五六七八九十百千万億兆壱弐半倍]")
# A word that holds a negation is neither replaced nor offered, so none is lost or gained.
_NEGATION = re.compile(
    "[不無非未否禁欠没]|(?:な[いくし]|ず|ぬ|なくな?[るす]|[難辛]い|にくい|づらい|がたい|かねる|兼ねる)$"
    "|^(?:決して|けっして|全然|全く|まったく|あまり|余り|めった|滅多|到底|とうてい|必ずしも|ろくに|さほど|まさか|遠慮)$"
)
_NOUNS = {"一般": "noun", "サ変可能": "verbal noun", "形状詞可能": "adjectival noun"}
_CONJUGATING = {"動詞": "verb", "形容詞": "adjective"}
_OTHERS = {("形状詞", "一般"): "adjectival noun", ("副詞", "*"): "adverb"}
_PARTS_OF_COMPOUNDS = {"名詞", "接頭辞", "接尾辞", "記号"}
_TITLE = re.compile("『[^『』]{1,40}』|「[^「」。、]{1,12}」")


def word_class(base: str, pos: Sequence[str]) -> str:
    """Empty for what is never reworded: names, numbers, counters, times, negatives and grammar."""
    if not _ORDINARY.fullmatch(base) or _NUMERAL.search(base) or _NEGATION.search(base):
        return ""
    if pos[0] in _CONJUGATING:
        return _CONJUGATING[pos[0]]
    return _NOUNS.get(pos[2], "") if pos[1] == "普通名詞" else _OTHERS.get((pos[0], pos[1]), "")


def class_in_place(text: str, tokens: Sequence[Token], number: int) -> str:
    """The class of a token, or nothing if it may be a name here, or part of one."""
    token = tokens[number]
    found = word_class(token.base, token.pos)
    # The tokeniser calls a word that it lacks a common noun, and most such words are names.
    if not found or not token.reading or text.startswith("(", token.end):
        return ""
    if any(title.start() < token.start < title.end() for title in _TITLE.finditer(text)):
        return ""
    before, after = tokens[max(0, number - 1) : number], tokens[number + 1 : number + 2]
    if token.pos[0] in _CONJUGATING:
        is_auxiliary = token.pos[1] == "非自立可能" and any(
            other.pos[0] in _CONJUGATING or other.pos[1] == "接続助詞" for other in before
        )
        return "" if is_auxiliary else found
    return "" if any(other.pos[0] in _PARTS_OF_COMPOUNDS for other in (*before, *after)) else found
