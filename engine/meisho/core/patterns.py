"""Regular expressions that cost nothing until they are used."""

import re
from typing import cast


def compile_later(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """For one that is slow to compile, as any with a class of kanji is. Use it only by its own methods."""
    return cast(re.Pattern[str], _Uncompiled(pattern, flags))


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags
        self._compiled: re.Pattern[str] | None = None

    def __getattr__(self, name: str) -> object:
        """Python asks this only for what the object lacks, so each method is looked up just once."""
        self._compiled = self._compiled or re.compile(self.pattern, self._flags)
        setattr(self, name, found := getattr(self._compiled, name))
        return found
