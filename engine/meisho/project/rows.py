"""One segment of a project, and the results that changes to segments return."""

from collections.abc import Iterable
from enum import IntEnum, StrEnum
from gettext import gettext as _
from operator import attrgetter
from typing import NamedTuple

from meisho.checks.finding import Finding, FindingKind, Severity
from meisho.checks.formatting import Formatted, Styling, formatting_findings
from meisho.core.spans import Span
from meisho.drafting.span_projection import Cue

OF_THE_SEGMENT = "file", "place", "existing", "source_note", "is_label", "headings"
"""The fields of a row that only repeat what the document says of its segment."""


class State(StrEnum):
    OPEN = "open"
    DRAFT = "draft"
    EDITED = "edited"
    MEMORY = "memory"
    """Filled from the memory or from a confirmed repeat, and not touched since."""
    REPAIRED = "repaired"
    """Filled from a match that differed only in numbers or terms, with those replaced. Nobody has read it."""
    CONFIRMED = "confirmed"
    EXISTING = "existing"
    """The English that a bilingual sheet came with, not touched since."""

    @property
    def label(self) -> str:
        return {
            State.OPEN: _("Not translated"),
            State.DRAFT: _("Draft"),
            State.EDITED: _("Edited"),
            State.MEMORY: _("From memory"),
            State.REPAIRED: _("Repaired match"),
            State.CONFIRMED: _("Confirmed"),
            State.EXISTING: _("Already in the file"),
        }[self]


class Note(NamedTuple):
    text: str
    by: str = ""
    """The reviewer who wrote it. Empty for the translator's own, which go on the query sheet."""

    def __str__(self) -> str:
        return f"{self.by}: {self.text}" if self.by else self.text


class Trust(IntEnum):
    """How far a translation can be trusted, from the worst up."""

    HARMFUL = 0
    FAULTY = 1
    DOUBTFUL = 2
    UNTIDY = 3
    LIKELY_FINE = 4

    @property
    def label(self) -> str:
        return (_("Could harm a visitor"), _("Faulty"), _("Doubtful"), _("Needs a look"), _("Likely fine"))[
            self
        ]


_TRUST = dict(zip(Severity, Trust, strict=False))


def trust_in(finding: Finding) -> Trust:
    return _TRUST[finding.severity]


class Row(NamedTuple):
    """A frozen value. A draft and an edit are kept apart, so neither can replace the other."""

    id: int
    """Stays the same while rows come and go. A split or a merge makes new ones."""
    file: int
    position: int
    """How many characters of its file's segments come before it, not counting white space."""
    source: str
    place: str
    continues: bool = False
    """Whether it follows the row before it in one paragraph, so that the two can be merged."""
    before: str = ""
    """The model alone."""
    drafted: str | None = None
    """The draft's English. The whole draft is `project.drafts.of(id)`."""
    error: str = ""
    """Why the engine gave no draft, or no better one."""
    edit: str | None = None
    edit_state: State = State.EDITED
    remembered: str = ""
    """The English that confirming this row put into the memory. It stays while the row is being corrected."""
    confirmed_at: float = 0.0
    """When that was, in seconds since 1970. It is 0 if an earlier Meisho didn't note it."""
    glossary_changed: bool = False
    """One of its terms changed after it was edited. Confirming it clears the mark."""
    switched: tuple[Span, ...] = ()
    dismissed: tuple[str, ...] = ()
    """The keys of findings."""
    draft_findings: tuple[Finding, ...] = ()
    edit_findings: tuple[Finding, ...] = ()
    max_length: int | None = None
    """The most characters that the document has room for."""
    existing: str = ""
    """The English that the document itself has for it."""
    source_note: str = ""
    """What the document says about it, as in a sheet's 備考 column."""
    revised: bool = False
    """Whether the latest revision of its file added or changed it."""
    notes: tuple[Note, ...] = ()
    formatted: tuple[Formatted, ...] = ()
    """Its bold words, links and the like."""
    is_label: bool = False
    """Whether it stands outside the running text, as a file's title and a picture's description do."""
    cues: tuple[Cue, ...] = ()
    """The model's words for each of `formatted`, by which it is found in any English."""
    styling: Styling | None = None
    """The formatting of `translation`."""
    headings: str = ""
    """Those of its column and its row, if it is in a table."""
    provisional: bool = False
    """Whether its draft is the starter's, standing in for that of a slow model."""

    @property
    def translation(self) -> str | None:
        return self.drafted if self.edit is None else self.edit

    @property
    def state(self) -> State:
        if self.edit is not None:
            return self.edit_state
        return State.OPEN if self.drafted is None else State.DRAFT

    @property
    def label(self) -> str:
        return _("Provisional draft") if self.needs_better_draft else self.state.label

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What is wrong with the translation as it is now, less what was dismissed."""
        found = self.draft_findings if self.edit is None else self.edit_findings
        if self.error and self.edit is None:
            found = (Finding(FindingKind.ERROR, self.error), *found)
        if self.styling:
            found += tuple(formatting_findings(self.source, self.formatted, self.styling.places))
        return self.undismissed(found)

    def undismissed(self, findings: tuple[Finding, ...]) -> tuple[Finding, ...]:
        return (
            tuple(each for each in findings if each.key not in self.dismissed) if self.dismissed else findings
        )

    @property
    def flagged(self) -> bool:
        return self.glossary_changed or bool(self.findings)

    @property
    def trust(self) -> Trust:
        """By its gravest finding."""
        found = map(trust_in, self.findings)
        return min(found, default=Trust.DOUBTFUL if self.glossary_changed else Trust.LIKELY_FINE)

    @property
    def is_open(self) -> bool:
        """Whether it still needs the translator: all but confirmed rows and clean English from elsewhere."""
        if self.edit is None or self.edit_state in (State.EDITED, State.REPAIRED) or self.glossary_changed:
            return True
        return self.edit_state is not State.CONFIRMED and self.flagged

    @property
    def needs_draft(self) -> bool:
        return self.drafted is None and not self.error

    @property
    def needs_model(self) -> bool:
        """For a draft, or for cues."""
        if self.needs_draft or not self.formatted:
            return self.needs_draft
        return not {each.span for each in self.formatted} <= {cue.source for cue in self.cues}

    @property
    def needs_better_draft(self) -> bool:
        """Never a row with an edit, whose draft nobody sees."""
        return self.provisional and self.edit is None and not self.error

    @property
    def is_unchecked(self) -> bool:
        return bool(self.edit_findings) and self.edit_findings[0].kind is FindingKind.UNCHECKED

    @property
    def earlier_terms(self) -> str:
        """While it is unchecked, what `unchecked` was given."""
        return self.edit_findings[0].subject if self.is_unchecked else ""

    @property
    def is_approved(self) -> bool:
        """Whether an export may say so. Nobody has looked at a match from the memory in this place."""
        return self.state is State.CONFIRMED and not self.glossary_changed

    @property
    def own_note(self) -> str:
        return "\n".join(note.text for note in self.notes if not note.by)

    def with_fields_of(self, other: "Row", *names: str) -> "Row":
        """Itself if they are the same, as for most rows of a revised document."""
        values = attrgetter(*names)
        is_same = values(self) == values(other)
        return self if is_same else self._replace(**{name: getattr(other, name) for name in names})

    def with_notes(self, notes: Iterable[Note]) -> "Row":
        """With these too, unless it has them already."""
        return self._replace(notes=tuple(dict.fromkeys((*self.notes, *notes))))

    def unchecked(self, earlier_terms: str = "") -> "Row":
        """With its findings still to come. If its terms are then not the earlier ones, it is marked."""
        return self._replace(edit_findings=(Finding(FindingKind.UNCHECKED, earlier_terms),))

    def without_draft(self) -> "Row":
        if self.needs_draft and not (self.before or self.draft_findings or self.provisional):
            return self
        return self._replace(before="", drafted=None, error="", draft_findings=(), provisional=False)

    def without_confirmation(self) -> "Row":
        return self._replace(remembered="", confirmed_at=0.0)


class RowFinding(NamedTuple):
    row: int
    """The row's id."""
    finding: Finding


class Filter(StrEnum):
    ALL = "all"
    OPEN = "open"
    FLAGGED = "flagged"
    WORST_FIRST = "worst-first"
    GLOSSARY_CHANGED = "glossary-changed"
    REVISED = "revised"
    NOTED = "noted"


class Change(NamedTuple):
    """Which rows a call changed."""

    ids: tuple[int, ...] = ()
    """The rows that changed or are new."""
    reshaped: bool = False
    """Rows came, went or moved, so `project.rows` must be read again from the top."""
    focus: int | None = None
    """The row to go to, if the action suggests one."""
    problem: str = ""
    """Why it is not on disk yet. It is kept, and written with the next change or by `save_as`."""


class Counts(NamedTuple):
    total: int
    untranslated: int
    drafts: int
    edited: int
    from_memory: int
    repaired: int
    confirmed: int
    existing: int
    flagged: int
    glossary_changed: int
    open: int


class FileCounts(NamedTuple):
    total: int
    done: int


def without_spaces(text: str) -> str:
    return "".join(text.split())
