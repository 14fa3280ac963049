"""What the table holds for one sentence. A draft and an edit are kept apart: neither replaces the other."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from gettext import gettext as _

from meisho.drafting.draft import Draft, Flag, FlagKind, Placement
from meisho.drafting.english import find_phrase
from meisho.exchange.rows import BilingualRow
from meisho.spans import Span


class State(Enum):
    UNTRANSLATED = auto()
    DRAFTED = auto()
    EDITED = auto()
    FLAGGED = auto()

    @property
    def label(self) -> str:
        return {
            State.UNTRANSLATED: _("Not translated"),
            State.DRAFTED: _("Draft"),
            State.EDITED: _("Edited"),
            State.FLAGGED: _("To review"),
        }[self]


@dataclass(frozen=True)
class Row:
    source: str
    draft: Draft | None = None
    edit: str | None = None
    error: str = ""
    """Why the engine gave no draft."""
    place: str = ""
    """Where it stands in its document."""

    @property
    def is_sign(self) -> bool:
        """Whether it is only terms and numbers, which never reach the model."""
        return self.draft is not None and not self.draft.before

    def bilingual(self) -> BilingualRow:
        before = self.draft.before if self.draft else ""
        edited = self.edit is not None
        return BilingualRow(self.source, before, self.translation or "", self.warnings, self.place, edited)

    @property
    def translation(self) -> str | None:
        if self.edit is not None:
            return self.edit
        return self.draft.after if self.draft else None

    @property
    def state(self) -> State:
        if self.translation is None:
            return State.UNTRANSLATED
        if self.warnings:
            return State.FLAGGED
        return State.DRAFTED if self.edit is None else State.EDITED

    @cached_property
    def places(self) -> dict[Placement, Span | None]:
        """Where each of the draft's terms and facts stands in the translation as it is now."""
        placements = self.draft.terms + self.draft.facts if self.draft else ()
        if self.edit is None:
            return {placement: placement.target_span for placement in placements}
        places: dict[Placement, Span | None] = {}
        # Longest first, so that "Kyoto Station" doesn't also count as "Kyoto".
        for placement in sorted(placements, key=lambda each: -len(each.target)):
            taken = [span for span in places.values() if span]
            found = self._find(placement, self.edit)
            places[placement] = next((span for span in found if not any(map(span.overlaps, taken))), None)
        return places

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """The reasons to review this row. An edit is held to the terms and facts of the newest draft."""
        if self.edit is not None and not self.edit.strip():
            return (_("The translation is empty."),)
        if self.error:
            return (self.error,)
        if self.draft is None:
            return () if self.edit is None else (_("Not yet checked against the glossary."),)
        if self.edit is None:
            return tuple(flag.message for flag in self.draft.flags)
        return tuple(
            Flag(
                FlagKind.MISSING_TERM if each in self.draft.terms else FlagKind.MISSING_FACT, each.target
            ).message
            for each, span in self.places.items()
            if span is None
        )

    def _find(self, placement: Placement, text: str) -> list[Span]:
        # The draft may hold the entry's own plural.
        drafted = placement.target_span.of(self.draft.after) if self.draft and placement.target_span else ""
        return [found.span for phrase in (placement.target, drafted) for found in find_phrase(text, phrase)]
