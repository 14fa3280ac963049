"""Places in a text, counted in code points."""

from collections.abc import Collection, Iterable
from encodings import utf_16_le  # Now, or the window would wait its turn to import it while painting.
from typing import NamedTuple

BLANK = "\ufffc"
"""Stands for a character that was taken out. No text has it, and it is no letter, figure or space."""


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start and other.end <= self.end

    def moved(self, by: int) -> "Span":
        return Span(self.start + by, self.end + by)

    def after_inserting(self, at: int, size: int) -> "Span":
        """It grows only if the new text comes inside it."""
        return self.moved(size) if self.start >= at else Span(self.start, self.end + size * (self.end > at))


def splice(text: str, edits: Iterable[tuple[Span, str]]) -> tuple[str, list[Span]]:
    """`text` with each span replaced, and where each replacement now stands, in the order given.

    The spans must not overlap.
    """
    ordered = sorted(enumerate(edits), key=lambda edit: edit[1][0])
    parts: list[str] = []
    places = [Span(0, 0)] * len(ordered)
    read = shift = 0
    for number, (span, new) in ordered:
        parts += text[read : span.start], new
        places[number] = Span(span.start + shift, span.start + shift + len(new))
        shift += len(new) - (span.end - span.start)
        read = span.end
    return "".join(parts) + text[read:], places


def trimmed(span: Span, text: str) -> Span:
    """`span` less the white space at its ends."""
    part = span.of(text)
    start = span.start + len(part) - len(part.lstrip())
    return Span(start, start + len(part.strip()))


def utf16_length(text: str) -> int:
    """Qt and Excel count 𠮷 as two characters, and Python as one."""
    return len(utf_16_le.encode(text, "surrogatepass")[0]) // 2


def blanked(text: str, spans: Iterable[Span]) -> str:
    """`text` with the spans blanked out character for character, so that every place stays the same."""
    parts: list[str] = []
    read = 0
    for start, end in sorted(spans):
        if end > read:
            parts += text[read:start], BLANK * (end - max(start, read))
            read = end
    return "".join(parts) + text[read:]


def joined_spans(spans: Iterable[Span]) -> tuple[Span, ...]:
    """In order, with those that touch made one."""
    joined: list[Span] = []
    for span in sorted(spans):
        joined.append(hull([joined.pop(), span]) if joined and span.start <= joined[-1].end else span)
    return tuple(joined)


def without_spans(spans: Iterable[Span], holes: Iterable[Span]) -> tuple[Span, ...]:
    """What is left of `spans` outside the `holes`."""
    left = list(spans)
    for hole in holes:
        cut = ((Span(s.start, min(s.end, hole.start)), Span(max(s.start, hole.end), s.end)) for s in left)
        left = [part for parts in cut for part in parts if part.start < part.end]
    return tuple(left)


def hull(spans: Collection[Span]) -> Span:
    return Span(min(span.start for span in spans), max(span.end for span in spans))
