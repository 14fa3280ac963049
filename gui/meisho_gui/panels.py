"""The side panels. They are HTML, so every text passes through `escape`."""

from collections.abc import Callable, Sequence
from gettext import gettext as _
from gettext import ngettext
from html import escape
from typing import TypeVar

from PySide6.QtCore import QUrl, Signal
from PySide6.QtWidgets import QTextBrowser

from meisho.drafting.draft import Attempt, How, Placement, StandIn
from meisho.formats.document import Leftover
from meisho.glossary.advice import Advice
from meisho.glossary.files import GlossaryFile
from meisho_gui.rows import Row
from meisho_gui.session import GlossaryReview
from meisho_gui.theme import colours

MAX_SHOWN = 500
Thing = TypeVar("Thing")


class Panel(QTextBrowser):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._html = ""
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(14)

    def _show(self, parts: Sequence[str]) -> None:
        html = "".join(parts)
        if html != self._html:  # Setting it again would scroll back to the top.
            self._html = html
            theme = colours()
            self.document().setDefaultStyleSheet(
                "p { margin: 0 0 4px 0; } .spaced { margin-bottom: 9px; }"
                f"h4 {{ margin: 16px 0 6px 0; color: {theme.muted}; }}"
                f".muted {{ color: {theme.muted}; }} .warning {{ color: {theme.warning}; }}"
                f".good {{ color: {theme.good}; font-weight: 600; }}"
            )
            self.setHtml(html)


class SentencePanel(Panel):
    """The current row's terms, and the tries that led to its draft."""

    def show_row(self, row: Row | None) -> None:
        if row is None or row.draft is None:
            self._show([_line(row.error if row and row.error else _("No draft yet."), "muted")])
            return
        draft = row.draft
        parts = [_heading(_("Terms"))]
        parts += [_placement(term, row, colours().term(number)) for number, term in enumerate(draft.terms)]
        if not draft.terms:
            parts.append(_line(_("No glossary term is in this sentence."), "muted"))
        if draft.facts:
            parts.append(_heading(_("Numbers and dates")))
            parts += [_placement(fact, row, "transparent") for fact in draft.facts]
        if row.edit is not None:
            parts += _heading(_("The draft before your edit")), _line(draft.after)
        if draft.attempts:
            parts.append(_heading(_("Why this draft")))
            numbered = sorted(enumerate(draft.attempts, 1), key=lambda each: not each[1].chosen)
            parts += [_attempt(number, attempt) for number, attempt in numbered]
        self._show(parts)


class GlossaryPanel(Panel):
    """The glossaries in order of rank, their conflicts, and what is wrong in each."""

    removal_asked = Signal(int)
    raise_asked = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.anchorClicked.connect(self._follow)

    def show_glossaries(self, glossaries: Sequence[GlossaryFile], review: GlossaryReview) -> None:
        if not glossaries:
            self._show([_line(_("No glossary yet. Import one from Excel, CSV or TBX."), "muted")])
            return
        parts = [_heading(_("In order: the higher one wins") if len(glossaries) > 1 else _("In use"))]
        for rank, glossary in enumerate(glossaries):
            count = len(glossary.entries)
            links = [escape(ngettext("{count:,} entry", "{count:,} entries", count).format(count=count))]
            if rank:
                links.append(f'<a href="raise:{rank}">{escape(_("Move up"))}</a>')
            links.append(f'<a href="remove:{rank}">{escape(_("Remove"))}</a>')
            parts.append(_item(f"{rank + 1}. {glossary.path.name}", " · ".join(links)))
        if review.conflicts:
            parts.append(_heading(_("Conflicts: {count:,}").format(count=len(review.conflicts))))
            parts += _some(review.conflicts, lambda conflict: _line(str(conflict), "spaced"))
        for glossary in glossaries:
            if findings := _findings(glossary, review.advice.get(glossary.path, ())):
                parts += _heading(glossary.path.name), *findings
        self._show(parts)

    def _follow(self, link: QUrl) -> None:
        (self.raise_asked if link.scheme() == "raise" else self.removal_asked).emit(int(link.path()))


class ImportPanel(Panel):
    def show_import(self, glossary: GlossaryFile, advice: Sequence[Advice], refusal: str) -> None:
        parts = [_line(refusal, "warning")] if refusal else []
        parts += _findings(glossary, advice)
        self._show(parts or [_line(_("Every row comes in, and none looks likely to misfire."), "muted")])


class LeftoverPanel(Panel):
    """What a client would find unfinished: Japanese in the last export, and files that were not opened."""

    def show_leftovers(self, refusals: Sequence[str], leftovers: Sequence[Leftover]) -> None:
        parts = []
        if leftovers:
            parts.append(_heading(_("Still Japanese in the export: {count:,}").format(count=len(leftovers))))
            parts += _some(leftovers, lambda each: _item(each.text, escape(each.place)))
        if refusals:
            parts.append(_heading(_("Files left out: {count:,}").format(count=len(refusals))))
            parts += [_line(refusal, "spaced") for refusal in refusals]
        self._show(parts)


def _findings(glossary: GlossaryFile, advice: Sequence[Advice]) -> list[str]:
    left_out = _some(glossary.problems, lambda problem: _line(str(problem), "warning"))
    return left_out + [_item(each.message, escape(each.examples)) for each in advice]


def _some(things: Sequence[Thing], show: Callable[[Thing], str]) -> list[str]:
    parts = list(map(show, things[:MAX_SHOWN]))
    if len(things) > MAX_SHOWN:
        parts.append(_line(_("And {count:,} more.").format(count=len(things) - MAX_SHOWN), "muted"))
    return parts


def _item(text: str, small_print: str) -> str:
    """`small_print` is HTML."""
    return (
        f'<p style="margin: 7px 0 1px 0">{escape(text)}</p><p class="muted"><small>{small_print}</small></p>'
    )


def _heading(text: str) -> str:
    return f"<h4>{escape(text)}</h4>"


def _line(text: str, style: str = "") -> str:
    return f'<p class="{style}">{escape(text)}</p>'


def _placement(placement: Placement, row: Row, background: str) -> str:
    if row.places[placement] is None:
        background, note = colours().warning_paper, _line(_("Not in the translation"), "warning")
    else:
        note = _line(_how(placement) if row.edit is None else _("In your edit"), "muted")
    source = f'<span style="background: {background}">{escape(placement.source)}</span>'
    return (
        f'<p style="margin: 5px 0 1px 0">{source} &nbsp;{escape(placement.target)}</p><small>{note}</small>'
    )


def _how(placement: Placement) -> str:
    return {
        How.MODEL: _("The model said it unprompted"),
        How.REPLACED: _("Replaced the model's own wording"),
        How.SYNONYM: _("Through the synonym {word}"),
        How.PLACEHOLDER: _("Through the placeholder {word}"),
        How.INLINE: _("Written into the source in English"),
        How.RULE: _("Put in without the model"),
        How.FORCED: _("Forced in"),
        How.MISSING: _("Not in the translation"),
        How.OFF: _("Not applied"),
    }[placement.how].format(word=placement.stand_in)


def _attempt(number: int, attempt: Attempt) -> str:
    title = _("Try {number}, chosen") if attempt.chosen else _("Try {number}")
    if attempt.round_trip_bleu is not None:
        verdict = _("round-trip BLEU {score:.1f}").format(score=attempt.round_trip_bleu)
    else:
        verdict = "" if attempt.text else _("rejected")
    cells = [_pair(title.format(number=number), verdict, "good" if attempt.chosen else "")]
    cells += map(_stand_in, attempt.stand_ins)
    if attempt.text:
        cells.append(f'<tr><td colspan="2">{escape(attempt.text)}</td></tr>')
    elif sought := ", ".join(each.english for each in attempt.stand_ins if each.english):
        cells.append(_aside(_("Looked for: {words}").format(words=sought)))
    if attempt.back_translation:
        cells.append(_aside(_("Back: {text}").format(text=attempt.back_translation)))
    paper = colours().selected if attempt.chosen else colours().window
    inner = f'<table width="100%" cellspacing="0" cellpadding="2">{"".join(cells)}</table>'
    return (
        f'<table width="100%" bgcolor="{paper}" cellspacing="0" cellpadding="7" style="margin-top: 8px">'
        f"<tr><td>{inner}</td></tr></table>"
    )


def _stand_in(stand_in: StandIn) -> str:
    cosine = stand_in.similarity
    similarity = "" if cosine is None else _("similarity {cosine:.2f}").format(cosine=cosine)
    return _pair(f"{stand_in.term} → {stand_in.word}", similarity)


def _pair(text: str, figure: str, style: str = "") -> str:
    return (
        f'<tr><td class="{style}">{escape(text)}</td><td align="right" valign="middle" class="muted">'
        f"<small><nobr>{escape(figure)}</nobr></small></td></tr>"
    )


def _aside(text: str) -> str:
    return f'<tr><td colspan="2" class="muted"><small>{escape(text)}</small></td></tr>'
