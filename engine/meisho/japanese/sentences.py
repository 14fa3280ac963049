"""Where sentences and clauses end. The pieces always rejoin to the input."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from meisho.core.spans import Span
from meisho.japanese.script import HIRAGANA, KANJI, KATAKANA

_CLOSER_OF = dict(zip("「『（(【〔［[〈《“｢", "」』））】〕］］〉》”｣", strict=True))
_WIDE_CLOSERS = str.maketrans(")]", "）］")
_BRACKET = re.compile(r"[「『（(【〔［\[〈《“｢」』）)】〕］\]〉》”｣\n]")
_JAPANESE = f"{KANJI}{HIRAGANA}{KATAKANA}ー"
# 。 always ends a sentence. ! ? and ． must touch Japanese, so "Yahoo! Japan" and "1．5" stay whole.
# So does ア．大人, whose ア only numbers an item.
_STOP = re.compile(
    rf"(?:[。｡]|(?<=[{_JAPANESE}」』）)])(?:[！？]|[!?](?![A-Za-z0-9_]+=)"
    rf"|(?<!(?<!\S)[{KATAKANA}])．(?![0-9０-９]))|[！？](?=[{_JAPANESE}\s]))"
    r"[。｡！？!?．]*"
)
_MAY_END_A_SENTENCE = re.compile(r"[。｡！？!?．\r\n]")
_CLOSING_QUOTES = re.compile(r"(?:[」』”｣]|</[A-Za-z0-9]+>)*")
# After a quotation, these show that the sentence continues: 「行こう！」と言った.
_GOES_ON = re.compile(
    r"\s*(?:[、，,。．]|と(?!ても|ころ|きどき|くに|もに|にかく)|って|など|の|を|が"
    r"|は(?!じめ)|に|で(?!は|も)|や|も(?!し|う|ちろん)|等)"
)
_SPACE = re.compile(r"\s*")
_CLAUSE_MARK = re.compile(r"[。｡！？][」』）)]*\s*|(?:[、､；;]|(?<![0-9０-９])[，,]|[，,](?![0-9０-９]))\s*")


def bracket_pairs(text: str) -> list[Span]:
    """Each closed pair, with its brackets. A bracket that is never closed on its line is passed over."""
    pairs = []
    opened: dict[str, list[int]] = {}
    for mark in _BRACKET.finditer(text):
        if mark[0] == "\n":
            opened.clear()
        elif mark[0] in _CLOSER_OF:
            opened.setdefault(_CLOSER_OF[mark[0]], []).append(mark.start())
        elif waiting := opened.get(mark[0].translate(_WIDE_CLOSERS)):
            pairs.append(Span(waiting.pop(), mark.end()))
    return sorted(pairs)


def split_sentences(text: str) -> list[Span]:
    """The sentences of `text`, each with the white space that follows it."""
    if not _MAY_END_A_SENTENCE.search(text, 0, len(text) - 1):
        return _between((), len(text))
    depth = _depths(text)
    cuts = {line.end() for line in re.finditer(r"[\r\n]\s*", text)}
    for stop in _STOP.finditer(text):
        end = _skip(_CLOSING_QUOTES, text, stop.end())
        could_be_quoted = end > stop.end() or stop[0][-1] in "！？!?"
        if not depth[end] and not (could_be_quoted and _GOES_ON.match(text, end)):
            cuts.add(_skip(_SPACE, text, end))
    return _between(cuts, len(text))


def split_clauses(text: str, whole: Sequence[Span] = ()) -> list[Span]:
    """The stretches between commas and stops, never cutting a span of `whole`."""
    uncut = _inside(whole)
    return _between({mark.end() for mark in _CLAUSE_MARK.finditer(text)} - uncut, len(text))


def split_to_fit(text: str, limit: int, whole: Sequence[Span] = ()) -> list[Span]:
    """Pieces of about `limit` characters at most, cut at commas where there are any."""
    if len(text) <= limit:
        return [Span(0, len(text))]
    uncut = _inside(whole)
    # From the best place to cut to the worst: a stop, a comma, a space, the end of a run of kana, anywhere.
    choices = [r"[。｡！？][」』）)]*\s*", _CLAUSE_MARK.pattern, r"\s+", rf"[{HIRAGANA}](?![{HIRAGANA}])", "."]
    cuts = [0]
    while len(text) - cuts[-1] > limit:
        first, last = cuts[-1] + limit // 4, cuts[-1] + limit
        places = (
            [m.end() for m in re.compile(choice, re.S).finditer(text, first, last + 1) if m.end() <= last]
            for choice in choices
        )
        cut = next((place for found in places for place in reversed(found) if place not in uncut), last)
        while cut in uncut:
            cut += 1
        cuts.append(cut)
    return _between(cuts, len(text))


def _depths(text: str) -> list[int]:
    """For each gap between characters, how many pairs of brackets are open around it."""
    depths = [0] * (len(text) + 1)
    for pair in bracket_pairs(text):
        depths[pair.start + 1] += 1
        depths[pair.end] -= 1
    return list(accumulate(depths))


def _skip(pattern: re.Pattern[str], text: str, place: int) -> int:
    found = pattern.match(text, place)
    return found.end() if found else place


def _inside(spans: Iterable[Span]) -> set[int]:
    return {place for span in spans for place in range(span.start + 1, span.end)}


def _between(cuts: Iterable[int], length: int) -> list[Span]:
    return [Span(start, end) for start, end in pairwise(sorted({0, *cuts, length}))]
