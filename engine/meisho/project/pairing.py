"""Matching a project's rows to the segments of the document that they came from.

Most rows are one segment each. But the translator splits and merges rows, and a project keeps the rows that
an earlier Meisho cut by other rules: finer, coarser, or with text that today's reader leaves out.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from meisho.core.progress import may_pause
from meisho.project.rows import without_spaces

_MOST_COMPARISONS = 100_000_000


class Group(NamedTuple):
    """A run of rows and the run of segments that they translate."""

    rows: range
    segments: range


def pair_up(rows: Sequence[str], segments: Sequence[str]) -> list[Group]:
    """In order. A row or a segment that the other side lacks is in no group."""
    olds, news = list(map(without_spaces, rows)), list(map(without_spaces, segments))
    everything = Group(range(len(olds)), range(len(news)))
    if "".join(olds) == "".join(news):
        return list(_pair_between(olds, news, everything))
    groups: list[Group] = []
    landmarks = [(-1, -1), *_landmarks(olds, news), (len(olds), len(news))]
    for (row, segment), (next_row, next_segment) in pairwise(landmarks):
        groups += _pair_between(olds, news, Group(range(row + 1, next_row), range(segment + 1, next_segment)))
        groups.append(Group(range(next_row, next_row + 1), range(next_segment, next_segment + 1)))
    return groups[:-1]


def unique_pairs(olds: Sequence[object], news: Sequence[object]) -> list[tuple[int, int]]:
    """The two places of each value that both sides have exactly once, in the order of `news`."""
    in_olds, in_news = Counter(olds), Counter(news)
    places = {value: place for place, value in enumerate(olds) if in_olds[value] == 1 == in_news[value]}
    return [(places[value], place) for place, value in enumerate(news) if value in places]


def _landmarks(olds: Sequence[str], news: Sequence[str]) -> list[tuple[int, int]]:
    """The longest run of unique pairs that both sides have in the same order, by patience sorting."""
    tops: list[tuple[int, int]] = []
    previous = {}
    for pair in unique_pairs(olds, news):
        pile = bisect_left(tops, pair)
        previous[pair] = tops[pile - 1] if pile else None
        tops[pile : pile + 1] = [pair]
    run, last = [], tops[-1] if tops else None
    while last:
        run.append(last)
        last = previous[last]
    return run[::-1]


def _pair_between(olds: Sequence[str], news: Sequence[str], within: Group) -> Iterator[Group]:
    """Where the texts differ, a row and a segment must share half the characters of the shorter one."""
    rows, segments = within
    old_texts, new_texts = olds[rows.start : rows.stop], news[segments.start : segments.stop]
    is_same = "".join(old_texts) == "".join(new_texts)
    group = None
    for (old, new), shared in _shared_characters(old_texts, new_texts).items():
        may_pause()
        if shared < min(len(old_texts[old]), len(new_texts[new])) / 2 and not is_same:
            continue
        row, segment = rows[old], segments[new]
        if group and (row in group.rows or segment in group.segments):
            group = Group(range(group.rows.start, row + 1), range(group.segments.start, segment + 1))
            continue
        if group:
            yield group
        group = Group(range(row, row + 1), range(segment, segment + 1))
    if group:
        yield group


def _shared_characters(olds: Sequence[str], news: Sequence[str]) -> Counter[tuple[int, int]]:
    """For each row and segment that overlap, in order, by how much."""
    old_text, new_text = "".join(olds), "".join(news)
    old_ends, new_ends = list(accumulate(map(len, olds))), list(accumulate(map(len, news)))
    shared: Counter[tuple[int, int]] = Counter()
    for old_at, new_at, size in _common_runs(old_text, new_text):
        end = old_at + size
        while old_at < end:
            may_pause()
            old, new = bisect_right(old_ends, old_at), bisect_right(new_ends, new_at)
            step = min(old_ends[old] - old_at, new_ends[new] - new_at, end - old_at)
            shared[old, new] += step
            old_at, new_at = old_at + step, new_at + step
    return shared


def _common_runs(old: str, new: str) -> list[tuple[int, int, int]]:
    """Where each starts in `old` and in `new`, and its length."""
    if old == new or not (old and new):
        return [(0, 0, min(len(old), len(new)))]
    from rapidfuzz.distance import Indel, Levenshtein

    # The first finds more, but needs a bit of memory for each pair of characters.
    is_small = len(old) * len(new) <= _MOST_COMPARISONS
    edits = Indel.editops(old, new) if is_small else Levenshtein.editops(old, new, score_hint=64)
    return [(block.a, block.b, block.size) for block in edits.as_matching_blocks()]
