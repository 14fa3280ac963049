"""A paragraph of any rich format: its sentences out, and its runs again around their translations.

paragraph = Paragraph([Run("国宝の", plain), Run("金堂", bold), Atom(note, plain), Run("です。", plain)])
segments = paragraph.segments("Page 1")
...
if paragraph.is_changed_by(translations):
    pieces = paragraph.rewritten(translations)
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from gettext import gettext as _
from itertools import accumulate, pairwise
from typing import Generic

from meisho.checks.formatting import Format
from meisho.core.progress import may_pause
from meisho.core.spans import Span, trimmed
from meisho.drafting.span_projection import project_line_break, project_span
from meisho.facts.markup import find_markup
from meisho.formats.document import Furigana, Leftover, Segment, Translation
from meisho.formats.looks import as_seen, as_stored, is_aside, unread
from meisho.formats.pieces import Atom as Atom
from meisho.formats.pieces import Look as Look
from meisho.formats.pieces import Role as Role
from meisho.formats.pieces import Run as Run
from meisho.formats.pieces import RunOrAtom as RunOrAtom
from meisho.formats.pieces import Style as Style
from meisho.formats.restyling import (
    Settled,
    as_formatted,
    as_word,
    assign_styles,
    before_what_follows,
    is_blank,
    space_words,
    styled_runs,
    without_empty_lines,
    without_last_space,
)
from meisho.japanese.line_breaks import runs_on
from meisho.japanese.script import HIRAGANA, has_japanese, needs_translation
from meisho.japanese.sentences import split_sentences, split_to_fit

LONGEST_SEGMENT = 500
_GRAMMAR = re.compile(f"[{HIRAGANA}、。：:（）]")
_PARTICLE_LAST = re.compile("[はがをにでともへの、]$")
_EMPHASES = Format.BOLD, Format.ITALIC, Format.UNDERLINE
_ENGLISH_SENTENCES = re.compile(r"[A-Z][!-~‘-”]*+ [ -~‘-”]*[a-z]{3}[.!?] +")
_ENGLISH_BLANK = re.compile(r"\s*(?:[_＿]{2,}|\s{2,}|\u3000)\s*")
_CONTROLS = re.compile("[\x00-\x08\x0a-\x1f\x85\u2028\u2029\ud800-\udfff\ufffe\uffff]")


class Paragraph(Generic[Style]):
    def __init__(
        self,
        pieces: Iterable[RunOrAtom[Style]],
        plain: Style | None = None,
        furigana: Iterable[Furigana] = (),
        is_wrapped: bool = False,
    ) -> None:
        """`plain` is the style of unformatted text, if the format has one.

        It `is_wrapped` if the format knows that none of its line breaks ends a segment.
        """
        may_pause()
        self._is_wrapped = is_wrapped
        self._stored = list(pieces)
        self.pieces, self._cuts = as_seen(self._stored)
        self._plain = plain
        widths = (len(piece.text) if isinstance(piece, Run) else 0 for piece in self.pieces)
        self._starts = [0, *accumulate(widths)]
        self.text = "".join(piece.text for piece in self.pieces if isinstance(piece, Run))
        self._furigana = sorted(self._found_again(furigana))
        self.sentences = self._find_sentences() if needs_translation(self.text) else []

    def segments(self, place: str, headings: str = "", is_label: bool = False) -> list[Segment]:
        may_pause()
        segments, traits = [], frozenset[str]()
        for number, span in enumerate(self.sentences):
            text, continues = span.of(self.text), self._continues(number)
            base, parts = self._parts(span) if len(self.pieces) > 1 else (None, [])
            segments.append(
                Segment(
                    text,
                    place,
                    tuple(sorted({part for part, _piece in parts})),
                    continues,
                    self._read(span),
                    headings=headings,
                    formatted=as_formatted(text, base, parts) if base else (),
                    changes_style=continues and base is not None and base.traits != traits,
                    is_label=is_label,
                )
            )
            traits = base.traits if base else traits
        return segments

    def left_alone(self, place: str) -> list[Leftover]:
        """The hidden text, and that in another language."""
        may_pause()
        if self.pieces is self._stored:
            return []
        reasons = {Look.HIDDEN: _("hidden text"), Look.FOREIGN: _("another language")}
        found = (Leftover(text.strip(), f"{place}, {reasons[look]}") for text, look in unread(self.pieces))
        return [each for each in found if has_japanese(each.text)]

    def is_changed_by(self, translations: Sequence[Translation | None]) -> bool:
        return bool(self._changes(translations))

    def rewritten(
        self, translations: Sequence[Translation | None], keeps_lines: bool = True
    ) -> list[RunOrAtom[Style]]:
        """The pieces with a translation, or None, for each sentence. What isn't translated is kept.

        Unless it `keeps_lines`, a break inside a sentence is dropped where it would leave an empty line.
        """
        changes = self._changes(translations)
        if not changes:
            return list(self._stored)
        stretches: list[list[RunOrAtom[Style]]] = []
        read, settled = 0, self._settled(translations)
        for span, translation in changes:
            between = self._slice(Span(read, span.start), True)
            if not translation.text and self._continues(bisect_left(self.sentences, span)):
                # It was merged into the sentence before, so the space between the two must go.
                between = without_last_space(between)
            english = self._english(span, translation, settled.get(span, ()))
            stretches += between, english if keeps_lines else without_empty_lines(english)
            read = span.end
        stretches.append(self._slice(Span(read, len(self.text)), True))
        return as_stored(self._spaced(stretches))

    def _found_again(self, furigana: Iterable[Furigana]) -> Iterator[Furigana]:
        """Their places were counted in the stored text, from which some may have been taken."""
        if self.pieces is self._stored:
            yield from furigana
            return
        stored = "".join(piece.text for piece in self._stored if isinstance(piece, Run))
        for span, kana in furigana:
            is_there = span.of(self.text) == span.of(stored)
            if (start := span.start if is_there else self.text.find(span.of(stored))) >= 0:
                yield Furigana(span.moved(start - span.start), kana)

    def _continues(self, number: int) -> bool:
        if not number:
            return False
        gap = Span(self.sentences[number - 1].end, self.sentences[number].start)
        if bisect_left(self._cuts, gap.start) < bisect_right(self._cuts, gap.end):
            return False
        atoms = (piece for piece in self._slice(gap, True) if isinstance(piece, Atom))
        return not gap.of(self.text).strip() and all(atom.role is Role.MARK for atom in atoms)

    def _read(self, span: Span) -> tuple[Furigana, ...]:
        first, last = (bisect_left(self._furigana, place, key=lambda each: each.span.start) for place in span)
        inside = (each for each in self._furigana[first:last] if each.span.end <= span.end)
        return tuple(Furigana(each.span.moved(-span.start), each.kana) for each in inside)

    def _changes(self, translations: Sequence[Translation | None]) -> list[tuple[Span, Translation]]:
        pairs = zip(self.sentences, translations, strict=True)
        return [(span, new) for span, new in pairs if new and new.text != span.of(self.text)]

    def _find_sentences(self) -> list[Span]:
        breaks = [
            (start, piece.role)
            for start, piece in zip(self._starts, self.pieces, strict=False)
            if isinstance(piece, Atom) and piece.ends_line
        ]
        edges = [0, *(start for start, _role in breaks), len(self.text)]
        joins = runs_on([self.text[start:end] for start, end in pairwise(edges)]) if breaks else []
        cuts = {0, *self._cuts, len(self.text)}
        for (start, role), is_joined in zip(breaks, joins, strict=True):
            if role is Role.SEPARATOR or not (is_joined or self._is_wrapped):
                cuts.add(start)
        sentences = []
        for start, end in pairwise(sorted(cuts)):
            for found in _editable(self.text[start:end]):
                span = trimmed(found.moved(start), self.text)
                if needs_translation(span.of(self.text)):
                    english = _ENGLISH_SENTENCES.match(self.text, *span)
                    sentences.append(Span(english.end(), span.end) if english else span)
        return sentences

    def _slice(self, span: Span, with_ends: bool) -> list[RunOrAtom[Style]]:
        """The pieces in `span`, with or without the atoms that stand at its ends."""
        found: list[RunOrAtom[Style]] = []
        first = max(bisect_left(self._starts, span.start) - 1, 0)
        for index in range(first, min(bisect_right(self._starts, span.end), len(self.pieces))):
            piece, start = self.pieces[index], self._starts[index]
            if isinstance(piece, Atom) or not piece.text:
                if span.start < start < span.end or (with_ends and start in span):
                    found.append(piece)
            elif text := piece.text[max(span.start - start, 0) : span.end - start]:
                found.append(piece if text == piece.text else replace(piece, text=text))
        return found

    def _parts(self, span: Span) -> tuple[Run[Style], list[tuple[Span, RunOrAtom[Style]]]]:
        """A sentence's own style, and what stands out from it, with places counted in the sentence."""
        stretches: list[tuple[Span, Run[Style]]] = []
        atoms: list[tuple[Span, Atom[Style]]] = []
        place = 0
        for piece in self._slice(span, False):
            if isinstance(piece, Atom):
                atoms.append((Span(place, place), piece))
            elif piece.look is Look.BLANK and piece.text.isspace():
                atoms.append((Span(place, place), Atom(piece, piece.style, Role.WORD)))
                place += len(piece.text)
            elif piece.text:
                joins = stretches and stretches[-1][1].style == piece.style
                start = stretches.pop()[0].start if joins else place
                place += len(piece.text)
                stretches.append((Span(start, place), piece))
        text = span.of(self.text)
        base = self._base(text, stretches)
        others = [
            (trimmed(part, text) if part.of(text).strip() else part, run)
            for part, run in stretches
            if run.style != base.style and (run.link or any(map(str.isalnum, part.of(text))))
        ]
        return base, [*others, *atoms]

    def _base(self, text: str, stretches: Sequence[tuple[Span, Run[Style]]]) -> Run[Style]:
        """Emphasis goes on nouns, so the sentence's own style is the one that its grammar is in.

        But beside a plain phrase, a bold one is the emphasis, even if it has more of the grammar.
        """
        if len(stretches) == 1:
            return stretches[0][1]
        texts: dict[Style, str] = {}
        for part, run in stretches:
            texts[run.style] = texts.get(run.style, "") + part.of(text)
        phrases = {run.style for part, run in stretches if _PARTICLE_LAST.search(part.of(text))}
        return max(
            (run for _part, run in stretches),
            key=lambda run: (
                not run.link,
                run.style == self._plain,
                run.traits.isdisjoint(_EMPHASES) and run.style in phrases,
                len(_GRAMMAR.findall(texts[run.style])),
                len(texts[run.style]),
            ),
        )

    def _settled(self, translations: Sequence[Translation | None]) -> dict[Span, list[Settled[Style]]]:
        """For each sentence, the formatting with a known place that comes from it or goes to it."""
        settled: dict[Span, list[Settled[Style]]] = {}
        for number, translation in enumerate(translations):
            for source, target, further in translation.styled if translation else ():
                if 0 <= number + further < len(self.sentences):
                    home = self.sentences[number + further]
                    parts = (p for p in self._parts(home)[1] if source.holds(p[0]))
                    runs = [(part.end - part.start, run) for part, run in parts if isinstance(run, Run)]
                    run = max(runs, key=lambda each: each[0])[1] if runs else None
                    # A link that has no words of its own is left to be projected, since it must survive.
                    if run and (target or not run.link):
                        each = Settled(source.moved(home.start), self.sentences[number], target, run)
                        for sentence in {home, each.sentence}:
                            settled.setdefault(sentence, []).append(each)
        return settled

    def _english(
        self, span: Span, translation: Translation, settled: Sequence[Settled[Style]]
    ) -> list[RunOrAtom[Style]]:
        source, text = span.of(self.text), _CONTROLS.sub(" ", translation.text)
        base, parts = self._parts(span)
        parts = [
            (part, piece)
            for part, piece in parts
            if isinstance(piece, Atom) or not any(s.source.holds(part.moved(span.start)) for s in settled)
        ]
        projected = [(project_span(part, source, translation), piece) for part, piece in parts]
        owners, unplaced = assign_styles(
            text,
            base,
            [(at, run) for at, run in projected if isinstance(run, Run)],
            [(each.target, each.run) for each in settled if each.sentence == span and each.target],
        )
        pieces: list[RunOrAtom[Style]] = []
        written = 0
        last_word: tuple[Span, int] | None = None
        # The English may have blanks of its own, which the real ones replace.
        blanks = sorted({part.start for part, piece in parts if is_blank(piece)})
        gaps = [Span(*gap.span()) for gap in _ENGLISH_BLANK.finditer(text)] if blanks else []
        gap_of = dict(zip(blanks, gaps, strict=True)) if len(gaps) == len(blanks) else {}
        for (part, atom), (at, _atom) in zip(parts, projected, strict=True):
            if isinstance(atom, Atom):
                # Atoms keep their order, since one may open what the next closes.
                if atom.role is Role.LINE_BREAK:
                    wrap = project_line_break(part, source, translation)
                    at = Span(wrap, wrap)
                elif is_aside(atom):
                    at = before_what_follows(part.start, source, translation) or at
                elif is_blank(atom):
                    at = gap_of.get(part.start, at)
                place = min(max(at.start, written), len(text))
                pieces += styled_runs(text, owners, Span(written, place), translation.italics)
                if atom.is_word and last_word and last_word[0] != part and last_word[1] == place:
                    # Two that had words between them must not run together.
                    pieces.append(Run(" ", base.style, base.link, True))
                pieces.append(atom)
                last_word = (part, place) if atom.is_word else last_word
                written = max(place, at.end) if is_blank(atom) else place
        pieces += styled_runs(text, owners, Span(written, len(text)), translation.italics)
        if base.link and not any(owner is base for owner in owners):
            unplaced.append(base)
        for link in unplaced:
            pieces += Run(" ", base.style, base.link, True), link
        return space_words(pieces)

    def _spaced(self, stretches: Sequence[list[RunOrAtom[Style]]]) -> list[RunOrAtom[Style]]:
        """The stretches joined, with the space that English needs between sentences and Japanese doesn't."""
        pieces: list[RunOrAtom[Style]] = []
        last: Run[Style] | None = None
        for stretch in stretches:
            at_join = True
            for piece in stretch:
                if isinstance(piece, Atom) and piece.ends_line:
                    last = None
                elif word := as_word(piece):
                    if at_join and last and not last.text[-1].isspace() and not word.text[0].isspace():
                        pieces.append(self._space_between(last, word))
                    last, at_join = word, False
                pieces.append(piece)
        return pieces

    def _space_between(self, left: Run[Style], right: Run[Style]) -> Run[Style]:
        host = right if left.link or left.look is Look.STRUCK or right.style == self._plain else left
        if self._plain is not None and left.style != right.style:
            return Run(" ", self._plain, translated=True)
        return Run(" ", host.style, translated=True)


def _editable(text: str) -> Iterator[Span]:
    """The sentences, with any that is too long to edit in one row cut at its commas."""
    for sentence in split_sentences(text):
        codes = [code.span for code in find_markup(sentence.of(text))]
        yield from (
            piece.moved(sentence.start) for piece in split_to_fit(sentence.of(text), LONGEST_SEGMENT, codes)
        )


def share_out(
    paragraphs: Sequence[Paragraph[Style]], translations: Sequence[Translation | None]
) -> list[Sequence[Translation | None]]:
    """A document's translations, as one list for each of its paragraphs."""
    edges = [0, *accumulate(len(paragraph.sentences) for paragraph in paragraphs)]
    if len(translations) != edges[-1]:
        raise ValueError("one translation, or None, is needed for each segment")
    return [translations[start:end] for start, end in pairwise(edges)]
