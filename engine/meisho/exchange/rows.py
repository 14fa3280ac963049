"""One line of a bilingual file."""

from dataclasses import dataclass

from meisho.drafting.draft import Draft


@dataclass(frozen=True, slots=True)
class BilingualRow:
    source: str
    before: str
    after: str
    """The draft or the translator's edit. Empty if there is neither."""
    flags: tuple[str, ...] = ()
    """The reasons to review it, as they are shown."""
    place: str = ""
    edited: bool = False

    @classmethod
    def from_draft(cls, draft: Draft, place: str = "") -> "BilingualRow":
        flags = tuple(flag.message for flag in draft.flags)
        return cls(draft.source, draft.before, draft.after, flags, place)
