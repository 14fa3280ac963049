"""What the user is told after an import and after an export."""

from collections.abc import Sequence
from gettext import gettext as _
from gettext import ngettext
from pathlib import Path

from meisho.glossary.files import GlossaryFile
from meisho_gui.rows import Row, State

_MAX_PROBLEMS = 3
_MAX_ROWS = 12


def import_report(glossary: GlossaryFile) -> str:
    count, bad = len(glossary.entries), len(glossary.problems)
    came_in = ngettext("{file}: {count:,} entry came in.", "{file}: {count:,} entries came in.", count)
    summary = came_in.format(file=glossary.path.name, count=count)
    if bad:
        left_out = ngettext("{count:,} row did not:", "{count:,} rows did not:", bad)
        summary += " " + left_out.format(count=bad)
    lines = [summary, *map(str, glossary.problems[:_MAX_PROBLEMS])]
    if bad > _MAX_PROBLEMS:
        lines.append(_("The Glossaries tab lists more."))
    return "\n".join(lines)


def export_report(path: Path, rows: Sequence[Row]) -> tuple[str, bool]:
    """The report, and whether anything in the export is still open."""
    lines = [_("Exported to {file}.").format(file=path)]
    for state, message in (
        (State.FLAGGED, _("Still to review: {rows}.")),
        (State.UNTRANSLATED, _("Not translated, and left in Japanese: {rows}.")),
    ):
        if numbers := [str(number) for number, row in enumerate(rows, 1) if row.state is state]:
            lines.append(message.format(rows=_list_rows(numbers)))
    return "\n".join(lines), len(lines) > 1


def _list_rows(numbers: list[str]) -> str:
    listed, more = ", ".join(numbers[:_MAX_ROWS]), len(numbers) - _MAX_ROWS
    if more > 0:
        return _("rows {numbers} and {count:,} more").format(numbers=listed, count=more)
    return ngettext("row {numbers}", "rows {numbers}", len(numbers)).format(numbers=listed)
