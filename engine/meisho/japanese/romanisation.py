"""Kana in Latin letters, by the Hepburn system."""

import re
from functools import lru_cache

from meisho.japanese.folding import normalise
from meisho.japanese.script import to_katakana
from meisho.japanese.tokens import tokenise

_SYLLABLES = """
ア a イ i ウ u エ e オ o カ ka キ ki ク ku ケ ke コ ko サ sa シ shi ス su セ se ソ so
タ ta チ chi ツ tsu テ te ト to ナ na ニ ni ヌ nu ネ ne ノ no ハ ha ヒ hi フ fu ヘ he ホ ho
マ ma ミ mi ム mu メ me モ mo ヤ ya ユ yu ヨ yo ラ ra リ ri ル ru レ re ロ ro ワ wa ヰ i ヱ e ヲ o ン n
ガ ga ギ gi グ gu ゲ ge ゴ go ザ za ジ ji ズ zu ゼ ze ゾ zo ダ da ヂ ji ヅ zu デ de ド do
バ ba ビ bi ブ bu ベ be ボ bo パ pa ピ pi プ pu ペ pe ポ po ヴ vu ヶ ga ヵ ka
"""
_LATIN: dict[str, str] = dict(re.findall(r"(\S) (\w+)", _SYLLABLES))
_SMALL = dict(zip("ァィゥェォャュョ", ["a", "i", "u", "e", "o", "ya", "yu", "yo"], strict=True))
_LONG = dict(zip("aiueo", "āīūēō", strict=True))
_SYLLABLE = re.compile(f"(.)([{''.join(_SMALL)}]?)", re.S)


@lru_cache(maxsize=2048)
def sounds(japanese: str) -> str:
    """The dictionary's reading of a text, run together, for telling whether an English name comes from it."""
    return "".join(hepburn(token.reading or token.surface) for token in tokenise(normalise(japanese).text))


@lru_cache(maxsize=8192)
def hepburn(kana: str, macrons: bool = False) -> str:
    """The reading of one word, in lower case. Across words, オ and ウ would wrongly merge into one vowel."""
    latin = _SYLLABLE.sub(lambda found: _syllable(found[1], found[2]), to_katakana(kana))
    latin = re.sub("ッ(ch|[a-z]?)", lambda found: "tch" if found[1] == "ch" else found[1] * 2, latin)
    latin = re.sub("(o)[ouー]|(u)[uー]|([aie])ー", lambda found: _lengthen(found[0][0], macrons), latin)
    return latin.replace("ー", "")


def _syllable(kana: str, small: str) -> str:
    latin = _LATIN.get(kana, _SMALL.get(kana, kana))
    if not small or kana not in _LATIN:
        return latin + _SMALL.get(small, "")
    consonant = latin[:-1] or {"u": "w", "i": "y"}.get(latin, latin)
    return consonant + (_SMALL[small][-1] if consonant in ("sh", "ch", "j") else _SMALL[small])


def _lengthen(vowel: str, macrons: bool) -> str:
    return _LONG[vowel] if macrons else vowel
