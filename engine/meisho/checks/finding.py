"""A reason to look at a row again."""

from enum import StrEnum
from gettext import gettext as _
from typing import NamedTuple

from meisho.drafting.draft import Flag, FlagKind


class Kind(StrEnum):
    """What a finding can be about, besides every `FlagKind`."""

    EMPTY = "empty"
    REPEATED = "repeated"
    INCONSISTENT = "inconsistent"
    ERROR = "error"


class Finding(NamedTuple):
    kind: str
    """The value of a `Kind` or a `FlagKind`."""
    subject: str = ""
    row: int = 0
    """The id of its row."""

    @property
    def key(self) -> str:
        """The same for as long as its row has this fault, in any language of the interface."""
        return f"{self.kind}:{self.subject}"

    @property
    def message(self) -> str:
        own: dict[str, str] = {
            Kind.EMPTY: _("The translation is empty."),
            Kind.REPEATED: _("“{subject}” is repeated."),
            Kind.INCONSISTENT: _("The same Japanese is translated elsewhere as “{subject}”."),
            Kind.ERROR: _("It could not be drafted: {subject}"),
        }
        if self.kind in own:
            return own[self.kind].format(subject=self.subject)
        return Flag(FlagKind(self.kind), self.subject).message
