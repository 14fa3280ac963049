"""Which files of a folder are documents to translate."""

import re
from pathlib import Path

from meisho.formats.opening import OLD_OFFICE_SUFFIXES, SUFFIXES

_EXPORT = re.compile(r"\.en(?:\.\d+)?$", re.I)


def documents_in(folder: Path) -> list[Path]:
    """At any depth, less hidden files, Office's lock files and earlier exports.

    Old Office files are among them, so that each is refused by name and not passed over in silence.
    """
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in (*SUFFIXES, *OLD_OFFICE_SUFFIXES)
        and not any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        and not _EXPORT.search(path.stem)
        and path.is_file()
    )
