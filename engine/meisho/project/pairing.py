"""Which rows say what which of a document's segments say. Only the text is trusted, never a position."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from meisho.project.rows import squeezed

_START = 6
"""Rows are looked up by this many characters."""


class Group(NamedTuple):
    """A run of rows and a run of segments with the same text. One of each, unless it was split or merged."""

    rows: range
    segments: range


def pair_up(
    rows: Sequence[str], segments: Sequence[str], allowed: Callable[[Group], bool] = lambda _group: True
) -> Iterator[Group]:
    """In the segments' order. Repeats pair off in turn, and a row serves twice only if no other will do."""
    olds, news = list(map(squeezed, rows)), list(map(squeezed, segments))
    starting: dict[str, deque[int]] = {}
    for number, text in enumerate(olds):
        starting.setdefault(text[:_START], deque()).append(number)
    whole: dict[str, list[int]] = {}
    for number, text in enumerate(olds):
        whole.setdefault(text, []).append(number)
    used: set[int] = set()
    expected = at = 0
    while at < len(news):
        ahead = "".join(news[at : at + _START])[:_START]
        same = whole.get(news[at], [])
        alike = (starting.get(ahead[:length], ()) for length in range(len(ahead), 0, -1))
        fresh = (n for n in chain([expected], same, *alike) if n < len(olds) and n not in used)
        groups = (_fit(olds, news, first, at) for first in chain(fresh, same[-1:]))
        group = next((group for group in groups if group and allowed(group)), None)
        if group:
            yield group
            used.update(group.rows)
            expected = group.rows.stop
        at = group.segments.stop if group else at + 1


def _fit(olds: Sequence[str], news: Sequence[str], first: int, at: int) -> Group | None:
    old, new, old_end, new_end = olds[first], news[at], first + 1, at + 1
    while old != new:
        if new.startswith(old) and old_end < len(olds):
            old, old_end = old + olds[old_end], old_end + 1
        elif old.startswith(new) and new_end < len(news):
            new, new_end = new + news[new_end], new_end + 1
        else:
            return None
    return Group(range(first, old_end), range(at, new_end))
