"""Documents that are text files. Only the passages that change are written again."""

import codecs
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from gettext import gettext as _
from itertools import islice
from pathlib import PurePath

from meisho.checks.formatting import Format
from meisho.core.errors import MeishoError
from meisho.core.files import decode_text
from meisho.core.progress import pausably
from meisho.core.spans import Span, splice
from meisho.facts.markup import find_markup, typed
from meisho.formats.document import Leftover, Translation
from meisho.formats.inline import Edge, Inline, nested
from meisho.formats.paragraph import Atom, Look, Paragraph, Role, Run, RunOrAtom, share_out
from meisho.formats.sizes import MAX_SEGMENTS, check_parts, check_segments
from meisho.japanese.chinese import is_chinese
from meisho.japanese.script import JAPANESE, has_japanese

LINE_END = re.compile(r"\r*\n|\r")
_JAPANESE_LINE = re.compile(f"{JAPANESE.pattern}[^\r\n。]*")
"""Each is about one segment, and is far quicker to count."""
LINE_BREAK = re.compile(rf"(?:(?<! ) +)?(?:{LINE_END.pattern}|<br ?/?>(?: *(?:{LINE_END.pattern}))?)", re.I)
"""With the spaces before it, which would otherwise stand inside a word that it cuts."""
_BREAK = re.compile(f"({LINE_BREAK.pattern})", re.I)
Edit = tuple[Span, str]


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph whose markup is spans of the file, or strings. It may lie inside another's markup."""

    span: Span
    paragraph: Paragraph[Inline]
    place: str
    escape: Callable[[str], str] = str
    """Makes English safe to stand in the passage."""
    finish: Callable[[str], str] = str
    """Makes the whole passage safe to stand in the file."""
    headings: str = ""
    italicise: Callable[[str], str] = str
    """Marks up English that has been escaped."""
    is_label: bool = False


class SourceText:
    """A file's text, and its places."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.text = text = decode_text(data, name)
        if "\x00" in text:
            raise MeishoError(_("{file}: this is not a text file.").format(file=name))
        if not text.strip():
            raise MeishoError(_("{file}: the file is empty.").format(file=name))
        check_segments(name, _count(_JAPANESE_LINE, text))
        check_parts(name, max(text.count("\n"), text.count("\r")))
        self.suffix = PurePath(name).suffix.lower()
        self.has_byte_order_mark = data.startswith(codecs.BOM_UTF8)
        ends = list(LINE_END.finditer(text))
        self._starts = [0, *(end.end() for end in ends)]
        self.lines = list(map(Span, self._starts, [*(end.start() for end in ends), len(text)]))
        self._place = _("Line {line}")

    def place(self, offset: int) -> str:
        return self._place.format(line=bisect_right(self._starts, offset))

    def leftovers(self, span: Span, kind: str) -> list[Leftover]:
        """The lines of `span` that hold Japanese."""
        lines = re.compile(r"[^\r\n]+").finditer(self.text, *span)
        return [
            Leftover(line[0].strip(), f"{self.place(line.start())}, {kind}")
            for line in lines
            if has_japanese(line[0])
        ]


def _count(pattern: re.Pattern[str], text: str) -> int:
    return sum(1 for _found in islice(pattern.finditer(text), MAX_SEGMENTS + 1))


def plain_paragraph(text: str) -> Paragraph[Inline]:
    return Paragraph(plain_pieces(text))


def plain_pieces(text: str) -> list[RunOrAtom[Inline]]:
    """Unformatted text. A typed <br> is a line break too, and any other tag stays in the text as a code."""
    return [
        Atom(part, Inline(), Role.LINE_BREAK)
        if index % 2
        else Run(part, Inline(), look=Look.FOREIGN if is_chinese(part) else Look.PLAIN)
        for index, part in enumerate(_BREAK.split(text))
        if part
    ]


def plain_text_of(pieces: Iterable[RunOrAtom[Inline]]) -> str:
    """The inverse of `plain_pieces`."""
    return "".join(piece.text if isinstance(piece, Run) else piece.content for piece in pieces)


class PatchedDocument:
    """Keeps the `Document` contract for a reader that has found its passages. Exports are UTF-8."""

    keeps_lines = False
    """Whether a break inside a sentence stays even where the English is too short to fill the lines."""

    def __init__(
        self,
        source: SourceText,
        passages: Iterable[Passage],
        left_alone: Sequence[Leftover] = (),
        byte_order_mark: bool | None = None,
    ) -> None:
        """With no `byte_order_mark`, the export has one if the source has."""
        self._text = source.text
        passages = sorted(passages, key=lambda passage: passage.span)
        self._passages = [passage for passage in pausably(passages) if passage.paragraph.sentences]
        marked = source.has_byte_order_mark if byte_order_mark is None else byte_order_mark
        self._mark = codecs.BOM_UTF8 if marked else b""
        self.segments = [
            segment
            for p in pausably(self._passages)
            for segment in p.paragraph.segments(p.place, p.headings, p.is_label)
        ]
        self.suffix = source.suffix
        self.left_alone = [
            *left_alone,
            *(each for p in pausably(passages) for each in p.paragraph.left_alone(p.place)),
        ]

    def __del__(self) -> None:
        """One at a time. Python would free a long document in one step, and a window would wait for it."""
        passages = vars(self).get("_passages")
        while passages:
            passages.pop()

    def export(self, translations: Sequence[Translation | None]) -> bytes:
        shares = share_out([passage.paragraph for passage in self._passages], translations)
        changes: list[tuple[Span, str | tuple[Passage, list[RunOrAtom[Inline]]]]] = []
        for passage, own in zip(self._passages, shares, strict=True):
            if passage.paragraph.is_changed_by(own):
                changes.append((passage.span, (passage, passage.paragraph.rewritten(own, self.keeps_lines))))
        changes += self._declarations(translated=bool(changes))
        edits: list[Edit] = []
        # Inner ones first, so that a paragraph takes its image along with the new alt text.
        for span, change in sorted(changes, key=lambda pair: (pair[0].end, -pair[0].start)):
            text = change if isinstance(change, str) else self._write(*change, edits)
            while edits and edits[-1][0].start >= span.start and edits[-1][0].end > span.start:
                edits.pop()
            edits.append((span, text))
        return self._mark + splice(self._text, edits)[0].encode(errors="replace")

    def _declarations(self, translated: bool) -> list[Edit]:
        """What the file must now say of its own encoding and language."""
        return []

    def _write(self, passage: Passage, pieces: Sequence[RunOrAtom[Inline]], inner: Sequence[Edit]) -> str:
        parts: list[Span | str] = []
        codes = _own_codes(passage.paragraph) if passage.escape is not str else set()
        for item in nested(pieces):
            if isinstance(item, Edge):
                parts.append(item.markup)
            elif isinstance(item, Atom):
                parts.append(item.content)
            elif item.translated:
                english = _escaped(item.text, codes, passage.escape)
                is_new = item.italic and english.strip() and Format.ITALIC not in item.traits
                parts.append(passage.italicise(english) if is_new else english)
            elif item.style.spelling and item.text == item.style.text:
                parts += item.style.spelling
            else:
                parts.append(item.text)
        return passage.finish("".join(p if isinstance(p, str) else self._read(p, inner) for p in parts))

    def _read(self, span: Span, edits: Sequence[Edit]) -> str:
        first, last = (bisect_left(edits, place, key=lambda edit: edit[0].start) for place in span)
        inside = ((at.moved(-span.start), text) for at, text in edits[first:last] if at.end > span.start)
        return splice(span.of(self._text), inside)[0]


def _own_codes(paragraph: Paragraph[Inline]) -> set[str]:
    """Those that stand in the file as they are. &lt;b&gt; is none, as each entity is a run of its own."""
    runs = (piece for piece in paragraph.pieces if isinstance(piece, Run))
    return {typed(code) for run in runs for code in find_markup(run.text)}


def _escaped(text: str, codes: Collection[str], escape: Callable[[str], str]) -> str:
    """The source's own codes go back as they came, or a program would no longer read them."""
    if not codes:
        return escape(text)
    parts = re.split(f"({'|'.join(map(re.escape, sorted(codes, key=len, reverse=True)))})", text)
    return "".join(part if index % 2 else escape(part) for index, part in enumerate(parts))
