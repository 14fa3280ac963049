"""Which line ends of a text file were only put there to keep the lines short, as in an e-mail.

Elsewhere grammar decides alone. But a text file is as often a list, with a caption or a label on each line,
and 特別なひとときを would swallow the line below it. So the lines round a break must look wrapped too.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from meisho.core.progress import pausably
from meisho.japanese.line_breaks import runs_on, starts_item
from meisho.japanese.script import has_japanese
from meisho.japanese.tokens import tokenise

QUOTE_MARKS = ">＞"
_STOP = re.compile(r"[。｡．！？!?]")
_STOPPED = re.compile(r"[。｡．！？!?][」』）)]*\Z")
_PREDICATE = re.compile(r"(?:です|ます|ません|でした|ました|ましょう|ください|下さい|ない|である)[かねよ]?\Z")
_CONJUNCTION = re.compile(".{1,4}、|だ[がかけ]|で[はも]|です[がか]|など")
# The share of a block's breaks that must fall inside sentences, to believe a break after a particle or a
# comma, and to believe one that could as well end a caption: 滝を見る⏎本堂は国宝です。
_SOME, _MANY = 0.1, 0.3
_MARGINS = range(30, 201)
"""The widths, in half-width letters, at which a program may have wrapped."""
_FEWEST_FULL_LINES = 2
_CONTEXT = 30


def wraps(lines: Sequence[str]) -> list[bool]:
    """For the end of each line, whether its sentence goes on in the next."""
    found: list[bool] = []
    for depth, block in groupby(pausably(lines), _depth):
        texts = [unicodedata.normalize("NFC", line[margin_of(line) :].rstrip()) for line in block]
        found += [False] * len(texts) if depth is None else [*_wraps_in_block(texts), False]
    return found


def unwrapped(text: str) -> list[str]:
    """Its lines with no indents or marks of quoting, and with each wrapped sentence on one line."""
    lines, whole = text.strip().splitlines(), [""]
    for line, is_wrapped in zip(lines, wraps(lines), strict=True):
        whole[-1] += line[margin_of(line) :].rstrip()
        whole += [""] * (not is_wrapped)
    return whole[:-1]


def margin_of(line: str) -> int:
    """The length of its indent, with the marks of a quoted e-mail."""
    return len(line) - len(line.lstrip(f" \t\u3000{QUOTE_MARKS}"))


def _depth(line: str) -> int | None:
    """How often the line is quoted. None for an empty line or a table's row, which end a block."""
    margin, words = line[: margin_of(line)], line[margin_of(line) :]
    return sum(map(margin.count, QUOTE_MARKS)) if words.strip() and "\t" not in words else None


def _wraps_in_block(lines: Sequence[str]) -> list[bool]:
    # A list of labels has no sentence that could have been wrapped, and needn't be parsed.
    if len(lines) < 2 or not any(map(_ends_a_sentence, lines[1:])):
        return [False] * (len(lines) - 1)
    joins = runs_on(lines)
    for index in _at_the_margin(lines, joins):
        joins[index] = True
    joins = list(_within_sentences(lines, joins))
    share = sum(joins) / len(joins)
    return [
        is_joined and (share >= _MANY or share >= _share_needed(line, after))
        for is_joined, (line, after) in zip(joins, pairwise(lines), strict=True)
    ]


def _ends_a_sentence(line: str) -> bool:
    return bool(_STOP.search(line) or _PREDICATE.search(line))


def _within_sentences(lines: Sequence[str], joins: Sequence[bool]) -> Iterator[bool]:
    """Only those of the joins after which a sentence does come to an end."""
    end = 0
    for is_joined, group in groupby(joins):
        start, end = end, end + len(list(group))
        ends = (
            n
            for n in range(end, start, -1)
            if _ends_a_sentence(lines[n - 1].rpartition("。")[2][-3:] + lines[n])
        )
        last = next(ends, start) if is_joined else start
        yield from (index < last for index in range(start, end))


def _share_needed(line: str, after: str) -> float:
    line, after = line[-_CONTEXT:], after[:_CONTEXT]
    last, following = tokenise(line)[-1:], tokenise(after)
    first = [token for token in tokenise(line + after) if token.start == len(line)]
    is_ending = any(token.pos[0] in ("助詞", "助動詞") for token in first) and following[0].pos[0] != "名詞"
    if is_ending and not _CONJUNCTION.match(after):
        return 0  # No entry of a list starts so: ⏎ません.
    # A line with a topic of its own isn't the rest of 境内には遊具が.
    has_topic = any(token.pos[1] == "係助詞" for token in following) and line[-1] not in "、，の"
    return _SOME if not has_topic and any(t.pos[0] in ("助詞", "補助記号") for t in last) else _MANY


def _at_the_margin(lines: Sequence[str], joins: Sequence[bool]) -> list[int]:
    """A program wraps wherever it reaches the margin, even where grammar would allow a line to end."""
    widths = [sum(1 + (unicodedata.east_asian_width(c) in "WFA") for c in line[:300]) for line in lines]
    margin = max(widths)
    # A stop or a bracket may hang over the margin, or take the last letter down with it.
    full = [n for n, width in enumerate(widths[:-1]) if width >= margin - 4 and not _STOPPED.search(lines[n])]
    is_wrapped = len(full) >= _FEWEST_FULL_LINES and 2 * sum(joins[index] for index in full) >= len(full)
    if margin not in _MARGINS or not is_wrapped:
        return []
    return [
        index
        for index in full
        if has_japanese(lines[index][-1] + lines[index + 1][0]) and not starts_item(lines[index + 1])
    ]
