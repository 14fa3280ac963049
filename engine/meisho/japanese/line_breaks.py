"""Whether a line break ends a segment, or only wraps a word or a sentence. Every format asks here.

runs_on(["本堂では撮影でき", "ません。", "大人 500円", "子供 300円"]) == [True, False, False]
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from meisho.core.progress import may_pause
from meisho.japanese.script import HIRAGANA, has_japanese
from meisho.japanese.sentences import bracket_pairs
from meisho.japanese.tokens import Token, spelling, tokenise

_CONTEXT = 60
"""How many characters on each side of a break are parsed."""
_PROSE = 20
"""A line this long may have been wrapped wherever it reached the margin."""
_STOPPED = re.compile(r"[。｡．！？!?][」』）)]*\Z")
# A bullet, an item's number, a speaker or a label: ・水筒, (1) 本堂, ア．大人, 【注意】, 田中：はい
_NEW_ITEM = re.compile(
    r"[-‐–—―－−・･•*＊※〒→⇒①-⓿■-◿★☆☐-☒♪✓✔❶-➓]|(?:\d{1,2}|[A-Za-zア-ン])[.．)）](?!\d)"
    r"|[(（【\[［〈《<＜][^)）】\]］〉》>＞]{1,12}[)）】\]］〉》>＞](?![、。をがにはのでと])"
    r"|[^\s\d、。：:]{1,10}\s*[：:](?!//)"
)
_CANNOT_START = re.compile(r"[、，。．」』）)ーぁぃぅぇぉっゃゅょんァィゥェォッャュョン々]")
_CANNOT_END = re.compile(r"[、，､「『（(]\Z")
# A figure that is cut inside a group of three digits: 1,2⏎00円
_CUT_FIGURE = re.compile(r"\d(?:\n[,，]\d{3}|[,，]\n\d{3}|[,，]\d\n\d\d|[,，]\d\d\n\d)(?!\d)")
_TWO_LATIN_WORDS = re.compile(r"[0-9A-Za-z０-９Ａ-Ｚａ-ｚ]{2}")
_CALENDAR_DAY = re.compile(r"(?:\d{1,2}[/／月])?\d{1,2}日?\n[月火水木金土日]")
# Letters that are each an item, though some pairs of them are words too.
_SERIES = re.compile("[月火水木金土日祝]+|[大中小]+|[上中下]+|[松竹梅]+|[春夏秋冬]+|[有無]+|[男女]+")
# The dictionary splits these conjunctions into what look like the endings of the line before.
_CONJUNCTION = re.compile(r"で[もは]|だ(?:から|が|けど|って)|です(?:が|から|ので)|なの[でに]|じゃ|ね[えぇ、]")
# A heading or a sign's line often ends on these particles: 17時まで, ようこそ京都へ, 拝観について
_MAY_END_A_LINE = re.compile(
    r"(?:まで|へ|から|より|など|のみ|だけ|ほど|ずつ|ついて|[^こ]とは|(?:じめ|わり|最後|めに?)に)\Z"
)
_NOUNS = ("名詞", "代名詞", "接尾辞", "形状詞")
_PREDICATES = ("動詞", "形容詞", "助動詞")
_POLITE = ("です", "ます", "ください", "下さい", "くださる", "下さる")


def runs_on(lines: Sequence[str]) -> list[bool]:
    """For the break after each line but the last, whether the text goes on across it."""
    lines = [unicodedata.normalize("NFC", line.strip()) for line in lines]
    joins = [False] * max(len(lines) - 1, 0)
    upright = dict(_letter_by_letter(lines))
    before = ""
    for index, (line, after) in enumerate(pairwise(lines)):
        may_pause()
        before = (before + line)[-_CONTEXT:]
        joins[index] = upright[index] if index in upright else _goes_on(before, after[:_CONTEXT])
        if not joins[index]:
            before = ""
    return joins


def starts_item(line: str) -> bool:
    """Whether it starts with a bullet, an item's number, a speaker or a label."""
    return _NEW_ITEM.match(line) is not None


def _letter_by_letter(lines: Sequence[str]) -> Iterator[tuple[int, bool]]:
    """The breaks between lines of one letter, which are joined if they spell something: 拝⏎観⏎料."""
    for is_letter, group in groupby(range(len(lines)), lambda index: len(lines[index]) == 1):
        indexes = list(group)
        if is_letter and len(indexes) > 1:
            text = "".join(lines[index] for index in indexes)
            spells = (
                has_japanese(text)
                # Among longer lines, two letters are more likely two items: 庭⏎池⏎本堂.
                and (len(text) > 2 or len(lines) == 2)
                and not _SERIES.fullmatch(text)
                and not _CALENDAR_DAY.fullmatch("\n".join(text))
                and any(_is_word(token) for token in tokenise(text)[:_CONTEXT])
            )
            yield from ((index, spells) for index in indexes[:-1])


def _is_word(token: Token) -> bool:
    """More than a letter, which could be an item in a list."""
    return len(token.surface) > 1 and has_japanese(token.surface)


def _goes_on(before: str, after: str) -> bool:
    if not before or not after or not has_japanese(before + after):
        return False
    if _CUT_FIGURE.search(f"{before[-5:]}\n{after[:5]}"):
        return True
    # A break has no width, so joining these would make one number or one word of two.
    if _TWO_LATIN_WORDS.match(before[-1] + after[0]) or _CALENDAR_DAY.fullmatch(f"{before}\n{after}"):
        return False
    if starts_item(after):
        return False
    if any(pair.start < len(before) < pair.end for pair in bracket_pairs(before + after)):
        return True
    if _STOPPED.search(before):
        return False
    if _CANNOT_END.search(before) or _CANNOT_START.match(after):
        return True
    return _grammar_goes_on(before, after)


def _grammar_goes_on(before: str, after: str) -> bool:
    tokens = tokenise(before + after)
    left = [token for token in tokens if token.start < len(before)]
    right = tokens[len(left) :]
    own_left, own_right = tokenise(before), tokenise(after)
    if not left or not own_left or not own_right:
        return False
    if left[-1].end > len(before):
        if _is_cut_word(left[-1], own_left[-1], own_right[0], len(before)):
            return True
        left, right = own_left, own_right
    elif not right or len(right[0].surface) < len(own_right[0].surface):
        # Read together, the lines took a word apart: 料金⏎中人 is not 料金中 and 人.
        left, right = own_left, own_right
    elif _leans_back(left, right) and not _starts_afresh(left, right, own_right[0]):
        return True
    is_final = own_left[-1].pos[1] == "終助詞" and left[-1].pos[1] != "格助詞"
    return not is_final and (_leans_forward(left, right) or _is_wrapped_prose(left, right))


def _is_cut_word(word: Token, last: Token, first: Token, place: int) -> bool:
    """`word` lies across the break at `place`. `last` and `first` are what each line has there alone."""
    if not word.reading:
        # Any run of katakana is taken for a word, so the halves must be none: カフェ⏎レストラン are two.
        return has_japanese(word.surface) and not last.reading and not first.reading
    takes_both_apart = word.start > last.start and word.end < place + first.end
    return not takes_both_apart or not (last.reading and first.reading)


def _leans_back(left: Sequence[Token], right: Sequence[Token]) -> bool:
    """Whether the second line starts with what can only follow another word: ⏎ません, ⏎を, ⏎寺."""
    last, first = left[-1], right[0]
    if first.pos[0] in ("助詞", "助動詞"):
        return not (last.form in ("終止形", "連体形", "命令形") and _CONJUNCTION.match(spelling(right)))
    if first.pos[0] == "接尾辞" or (last.pos[1] == "数詞" and first.pos[2].startswith("助数詞")):
        return last.pos[0] in _NOUNS or last.form == "連用形"
    if first.pos[0] in _PREDICATES and first.pos[1] == "非自立可能":
        # 撮影⏎できません and ご遠慮⏎ください, but not アクセス⏎行き方.
        is_noun = len(right) > 1 and right[1].pos[0] in _NOUNS and first.form == "連用形"
        return not is_noun and not _is_finite(last) and last.pos[0] != "補助記号"
    # A name and what it names: 青葉⏎神社.
    is_name = all(token.pos[1] == "固有名詞" for token in left)
    return is_name and len(right) == 1 and first.pos[:3] == ("名詞", "普通名詞", "一般")


def _starts_afresh(left: Sequence[Token], right: Sequence[Token], alone: Token) -> bool:
    """What looked like a suffix is a noun with a reading of its own, under a heading: 沿革⏎寺は…"""
    is_heading = all(token.pos[0] in ("名詞", "接頭辞") and token.pos[1] != "固有名詞" for token in left)
    is_noun = right[0].pos[0] == "接尾辞" and alone.pos[0] == "名詞" and alone.reading != right[0].reading
    return (
        is_heading and left[-1].pos[1] != "数詞" and is_noun and len(right) > 1 and right[1].pos[0] == "助詞"
    )


def _leans_forward(left: Sequence[Token], right: Sequence[Token]) -> bool:
    """Whether the first line stops on what needs another word: a particle, a prefix or a modifier."""
    last = left[-1]
    if last.pos[0] == "助詞":
        text = spelling(left)
        if not _MAY_END_A_LINE.search(text):
            return True
        is_range = text.endswith(("から", "より")) and any(token.surface == "まで" for token in right)
        return is_range or _is_rest_of_clause(right)
    if last.pos[0] in ("連体詞", "接頭辞", "接続詞") or last.form in ("未然形", "仮定形"):
        return True
    if last.pos[0] == "副詞" or (last.form == "連用形" and last.base not in ("ある", "有る")):
        return any(token.pos[0] in _PREDICATES for token in right)
    return _is_finite(last) and _modifies(left, right)


def _modifies(left: Sequence[Token], right: Sequence[Token]) -> bool:
    """A plain verb or adjective looks the same before a noun as at the end of a sentence."""
    if left[-1].surface == "な":
        return True
    ending = takewhile(lambda token: token.pos[0] in _PREDICATES, reversed(left))
    if any(token.base in _POLITE for token in ending) or left[-1].base in ("なし", "無し"):
        return False
    if right[0].pos[0] not in (*_NOUNS, "接頭辞", "形容詞", "連体詞"):
        return False
    # Lines that end alike are a list of rules: ゴミを捨てない⏎花を取らない.
    return not (_is_finite(right[-1]) and right[-1].pos[0] == left[-1].pos[0] and not _is_polite(right))


def _is_wrapped_prose(left: Sequence[Token], right: Sequence[Token]) -> bool:
    """A long line that stops between two nouns, in a clause that the next line finishes."""
    text = spelling(left)
    if len(text) < _PROSE or left[-1].pos[0] not in _NOUNS or right[0].pos[0] not in (*_NOUNS, "動詞"):
        return False
    is_prose = any(token.pos[1] == "係助詞" or token.surface in ("、", "。", "を", "が") for token in left)
    # At a margin, no line is much longer than the one before it.
    fits = len(spelling(right)) <= len(text) + 2
    return is_prose and fits and re.search(f"[{HIRAGANA}]。|[{HIRAGANA}]、", spelling(right)) is not None


def _is_rest_of_clause(tokens: Sequence[Token]) -> bool:
    """Whether a verb comes before any subject or object of the line's own: 受付まで⏎お越しください."""
    for token in tokens:
        if token.pos[0] == "助詞" and token.surface in ("は", "が", "を"):
            return False
        if token.pos[0] in _PREDICATES and token.surface not in ("あり", "なし"):
            return True
    return False


def _is_finite(token: Token) -> bool:
    return token.form in ("終止形", "連体形")


def _is_polite(tokens: Sequence[Token]) -> bool:
    return any(token.base in _POLITE for token in tokens)
