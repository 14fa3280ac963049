"""The `Document` of all three Office formats, which differ only in how their text is walked."""

import re
from collections.abc import Sequence
from gettext import gettext as _
from pathlib import PurePath
from pkgutil import resolve_name

from meisho.core.errors import MeishoError
from meisho.formats.document import Leftover, Segment, Translation
from meisho.formats.office.cleaning import linked_files, remove_local_paths, remove_previews
from meisho.formats.office.elements import ENGLISH, descendants
from meisho.formats.office.package import Package, without_macros
from meisho.formats.office.walk import Walk
from meisho.formats.sheet_columns import BY_HEADINGS, SheetPlan

_FORMATS = {
    ".docx": "word:translate_document",
    ".pptx": "slides:translate_deck",
    ".xlsx": "workbook:translate_workbook",
}
"""Each passes every text to the walk, and writes what it returns. Only the one in use is imported."""
_TEXT = re.compile(rb"<(?:\w+:)?t(?: [^<>]*)?>([^<]+)")
_QUOTED_LENGTH = 200


class OfficeDocument:
    def __init__(self, name: str, data: bytes, plan: SheetPlan = BY_HEADINGS) -> None:
        self._name, self._data, self._plan = name, data, plan
        self.suffix = PurePath(name).suffix.lower()
        walk = Walk(name=name, plan=plan)
        package = self._walked(walk)
        package.verify()
        _list_embedded_files(package, walk)
        self.sheets = walk.sheets
        self.segments: Sequence[Segment] = walk.segments
        self.left_alone: Sequence[Leftover] = list(walk.left_alone)

    def export(self, translations: Sequence[Translation | None]) -> bytes:
        return self.export_with_notes(translations)[0]

    def export_with_notes(self, translations: Sequence[Translation | None]) -> tuple[bytes, list[str]]:
        if len(translations) != len(self.segments):
            raise ValueError("one translation is needed for each segment")
        walk = Walk(translations, plan=self._plan)
        package = self._walked(walk)
        if not walk.changes:
            return self._data, list(walk.notes) if walk.sheets.are_filled else []
        if not walk.leaves_the_rest and remove_previews(package):
            walk.note(_("The thumbnail, which showed the Japanese, was removed."))
        if remove_local_paths(package, package.main_part(self.suffix)):
            walk.note_local_paths()
        for path in linked_files(package):
            walk.note(_("A link shows the path of a local file: {path}").format(path=path))
        _list_embedded_files(package, walk)
        return package.saved(), list(walk.notes)

    def _walked(self, walk: Walk) -> Package:
        package = Package(self._name, self._data)
        translate = resolve_name(f"{__package__}.{_FORMATS[without_macros(self.suffix)]}")
        translate(package, package.main_part(self.suffix), walk)
        for part in () if walk.leaves_the_rest else package.related("", "core-properties"):
            root = package.xml(part)
            for field in descendants(root, "title", "subject", "description", "keywords", "category"):
                if field.text:
                    field.text = walk.text(field.text, _("File properties"))
            if walk.changes:
                for language in descendants(root, "language"):
                    language.text = ENGLISH
        return package


def _list_embedded_files(package: Package, walk: Walk) -> None:
    """An embedded file is shown as a picture that only Office can draw again, so it stays."""
    kinds = ("package", "aFChunk", "oleObject", "control", "glossaryDocument", "vbaProject")
    for link in (link for part in package.parts for link in package.relationships(part)):
        if link.kind not in kinds or not walk.first_visit(link.part):
            continue
        name = link.part.rpartition("/")[2]
        if link.kind == "vbaProject":
            walk.note(_("The macros were copied unread. Any that look for Japanese text need changing."))
        elif (texts := _texts_in(package, link.part, link.kind)) is None:
            walk.note(_("The embedded object {name} was copied unread.").format(name=name))
        else:
            is_blocks = link.kind == "glossaryDocument"
            place = _("Building blocks") if is_blocks else _("Embedded file {name}").format(name=name)
            quoted = (text.decode(errors="replace") for text in texts if not text.isascii())
            walk.leave(" ".join(quoted)[:_QUOTED_LENGTH], place)


def _texts_in(package: Package, part: str, kind: str) -> list[bytes] | None:
    if kind == "glossaryDocument":
        return _TEXT.findall(package.read(part))
    try:
        inner = Package(part, package.read(part))
        return [t for name in inner.parts if name.endswith(".xml") for t in _TEXT.findall(inner.read(name))]
    except MeishoError:
        return None
