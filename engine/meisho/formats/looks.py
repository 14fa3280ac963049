"""A paragraph as a reader sees it. A format gives each run its `Look`, and `Paragraph` does the rest.

Text that is no part of the sentence round it is wrapped in an atom, and `as_stored` unwraps it again.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from meisho.formats.pieces import Atom, Look, Role, Run, RunOrAtom, Style
from meisho.japanese.script import KANJI
from meisho.japanese.tokens import tokenise

_CONTEXT = 20
_WRAPPED = {Look.HIDDEN: Role.MARK, Look.FOREIGN: Role.BOX, Look.SYMBOL: Role.BOX}
_ASIDES = (Look.STRUCK, Look.PROMPT)
_TO_POWER = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# What stands before and in a raised figure that is a power, and no note's number: m|2, 10|3.
_POWER = re.compile(r"(?:m\|[23]|[0-9]\|[0-9]+)\Z")
_UNDERLINED_BLANK = re.compile(r"(\A\s{2,}\Z|\s{3,})")
_CLOSING = re.compile(r"[、。」』）)】]")
_COUNTER = re.compile(rf"[名人円年月日時分歳才枚個台泊回号様殿](?![{KANJI}])")
_STOPS = tuple("。｡！？!?")


class Aside(NamedTuple):
    """Struck-out words in mid-sentence are a segment of their own, which is read after the paragraph.

    One atom holds their place, and a separator with the same content comes before the words themselves.
    """

    number: int


def as_seen(pieces: list[RunOrAtom[Style]]) -> tuple[list[RunOrAtom[Style]], list[int]]:
    """The pieces to read sentences from, and the places in their text at which a segment must end."""
    if all(p.look is Look.PLAIN if isinstance(p, Run) else p.role is not Role.BOX for p in pieces):
        return pieces, []
    seen = _with_asides_last(list(_wrapped(pieces)))
    return seen, sorted(set(_cuts(seen)))


def as_stored(pieces: Sequence[RunOrAtom[Style]]) -> list[RunOrAtom[Style]]:
    """The inverse of `as_seen`."""
    stretches: list[list[RunOrAtom[Style]]] = [[]]
    for piece in pieces:
        if isinstance(piece, Atom) and isinstance(piece.content, Aside) and piece.ends_line:
            stretches.append([])
        else:
            stretches[-1].append(piece.content if _wrapped_run(piece) and isinstance(piece, Atom) else piece)
    main, *asides = stretches
    return [
        inner
        for piece in main
        for inner in (
            asides[piece.content.number] if isinstance(piece, Atom) and is_aside(piece) else [piece]
        )
    ]


def is_aside(atom: Atom[Style]) -> bool:
    return isinstance(atom.content, Aside)


def unread(pieces: Sequence[RunOrAtom[Style]]) -> Iterator[tuple[str, Look]]:
    """Each stretch of hidden or foreign text among the pieces that `as_seen` gave."""
    runs = (
        _wrapped_run(p) for p in pieces if isinstance(p, Run) or p.role is not Role.MARK or _wrapped_run(p)
    )
    for look, same in groupby(runs, lambda run: run and run.look):
        if look is Look.HIDDEN or look is Look.FOREIGN:
            yield "".join(run.text for run in same if run), look


def _wrapped_run(piece: RunOrAtom[Style]) -> Run[Style] | None:
    return piece.content if isinstance(piece, Atom) and isinstance(piece.content, Run) else None


def _wrapped(pieces: Sequence[RunOrAtom[Style]]) -> Iterator[RunOrAtom[Style]]:
    before: Run[Style] | None = None
    for piece in pieces:
        if isinstance(piece, Atom) or not piece.text:
            before = None if isinstance(piece, Atom) and piece.role is not Role.MARK else before
            yield piece
        elif piece.look in _WRAPPED:
            yield Atom(piece, piece.style, _WRAPPED[piece.look])
        elif piece.look is Look.RAISED and not any(map(str.isalpha, piece.text)):
            both = unicodedata.normalize("NFKC", f"{before.text[-1] if before else ''}|{piece.text}")
            if before and _POWER.match(both):
                yield replace(before, text=both[2:].translate(_TO_POWER))
            else:
                yield Atom(piece, piece.style, Role.MARK)
        elif piece.look is Look.UNDERLINED:
            before = piece
            for index, text in enumerate(_UNDERLINED_BLANK.split(piece.text)):
                if text:
                    yield replace(piece, text=text, look=Look.BLANK if index % 2 else piece.look)
        else:
            before = piece
            yield piece


def _stretches(pieces: Sequence[RunOrAtom[Style]]) -> Iterator[tuple[Look, list[RunOrAtom[Style]]]]:
    """Neighbouring runs that look alike, with the marks between them. Any other atom is `PLAIN`."""
    looks = [piece.look if isinstance(piece, Run) else Look.PLAIN for piece in pieces]
    shown = [
        index for index, piece in enumerate(pieces) if isinstance(piece, Run) or piece.role is not Role.MARK
    ]
    for left, right in pairwise(shown):
        if looks[left] is looks[right]:
            looks[left:right] = [looks[left]] * (right - left)
    for look, same in groupby(zip(looks, pieces, strict=True), lambda pair: pair[0]):
        yield look, [piece for _look, piece in same]


class _Lines:
    """The text of some pieces, to look a little way along the line from any of them."""

    def __init__(self, pieces: Sequence[RunOrAtom[Style]]) -> None:
        texts = [p.text if isinstance(p, Run) else "" if p.role is Role.MARK else "\n" for p in pieces]
        self._text, self._starts = "".join(texts), [0, *accumulate(map(len, texts))]

    def before(self, index: int) -> str:
        place = self._starts[index]
        return self._text[max(place - _CONTEXT, 0) : place].rpartition("\n")[2].strip()

    def after(self, index: int) -> str:
        """From the start of the piece at `index`."""
        place = self._starts[index]
        return self._text[place : place + _CONTEXT].partition("\n")[0].strip()


def _with_asides_last(pieces: Sequence[RunOrAtom[Style]]) -> list[RunOrAtom[Style]]:
    lines = _Lines(pieces)
    main: list[RunOrAtom[Style]] = []
    asides: list[RunOrAtom[Style]] = []
    end = count = 0
    for look, stretch in _stretches(pieces):
        start, end = end, end + len(stretch)
        before = lines.before(start) if look in _ASIDES else ""
        after = lines.after(end) if before else ""
        is_inside = after and not before.endswith(_STOPS) and not lines.before(end).endswith(_STOPS)
        if is_inside and (look is Look.STRUCK or _is_in_sentence(before, after, True)):
            main.append(Atom(Aside(count), stretch[0].style, Role.WORD))
            asides += Atom(Aside(count), stretch[0].style, Role.SEPARATOR), *stretch
            count += 1
        else:
            main += stretch
    return main + asides


def _cuts(pieces: Sequence[RunOrAtom[Style]]) -> Iterator[int]:
    lines = _Lines(pieces)
    places = [0, *accumulate(len(piece.text) if isinstance(piece, Run) else 0 for piece in pieces)]
    end = 0
    for look, stretch in _stretches(pieces):
        start, end = end, end + len(stretch)
        if look in _ASIDES or (
            look is Look.BLANK and not _is_in_sentence(lines.before(start), lines.after(end), True)
        ):
            yield from (places[start], places[end])
    for index, piece in enumerate(pieces):
        is_box = isinstance(piece, Atom) and piece.role is Role.BOX
        if is_box and not _is_in_sentence("", lines.after(index + 1), False):
            yield places[index]


def _is_in_sentence(before: str, after: str, is_blank: bool) -> bool:
    """Whether grammar runs across a gap: 該当する☐に印を, 大人＿名, 私は＿出身です. Not 氏名＿電話."""
    if _CLOSING.match(after) or (is_blank and _COUNTER.match(after)):
        return True
    following = tokenise(after)
    if following and following[0].pos[0] in ("助詞", "助動詞"):
        return True
    is_open = is_blank and any(token.pos[0] == "助詞" for token in tokenise(before)[-1:])
    return is_open and any(token.pos[0] in ("動詞", "助動詞") for token in following)
