"""A term base's concepts, each with several terms in a language, as the rows of a glossary.

TBX, MultiTerm and memoQ all hold these, and differ only in how they write them down.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from gettext import gettext as _

from meisho.glossary.cells import YES, Row
from meisho.glossary.columns import HEADINGS, ROLES, Columns, cell_at
from meisho.glossary.headings import read_heading
from meisho.glossary.rows import join_list, split_list, typography_in
from meisho.glossary.table import Problem, Table, cut_rows

NOTES = ("note", "definition", "usagenote", "comment", "備考", "定義")
_STATUS = re.compile("status|authori[sz]ation|usage$|^termtype$|flags|term.?info|ステータス|状態")
_DEPRECATED = re.compile(
    "deprecated|superseded|not ?(?:recommended|allowed)|obsolete|forbidden|prohibited|rejected|do not use"
    "|non-?term|禁止|非推奨|使用不可"
)
_LESSER = re.compile("admitted|synonym|variant|abbreviation|acronym|shortform")


class Term:
    __slots__ = ("facts", "is_deprecated", "is_plural", "rank", "text")

    def __init__(self, text: str, facts: Mapping[str, str]) -> None:
        """`facts` are its data categories, by their names in lower case."""
        self.text, self.facts = text, facts
        self.is_deprecated, self.is_plural, self.rank = _standing(tuple(facts.items()))


@lru_cache(maxsize=1024)
def _standing(facts: tuple[tuple[str, str], ...]) -> tuple[bool, bool, tuple[bool, ...]]:
    """Whether a term is deprecated, whether it is plural, and its rank. Most terms have the same facts."""
    # Some tools write <termNote type="forbidden">true</termNote>.
    status = " ".join(k if v.lower() in YES else v for k, v in facts if _says_status(k, v)).lower()
    is_plural = ("grammaticalnumber", "plural") in facts
    rank = "preferred" not in status, is_plural, bool(_LESSER.search(status))
    return bool(_DEPRECATED.search(status)), is_plural, rank


Concept = tuple[int, Sequence[Term], Sequence[Term], Sequence[str]]
"""Its line, its Japanese terms, its English terms and its notes."""
_NO_TERM = Term("", {})


def concept_table(concepts: Iterable[Concept], sheet: str = "") -> Table:
    """A row for each Japanese term, with its concept's best English."""
    rows: list[Row] = []
    problems: list[Problem] = []
    for line, japanese, english, notes in concepts:
        allowed = [term for term in english if not term.is_deprecated]
        best = min(allowed, key=lambda term: term.rank, default=_NO_TERM)
        plural = forbidden = ""
        if english and (len(english) > 1 or not allowed):
            plural = next((term.text for term in allowed if term.is_plural and not best.is_plural), "")
            forbidden = join_list([term.text for term in english if term.is_deprecated])
        for term in japanese or [_NO_TERM]:
            if term.is_deprecated:
                problems.append(Problem(line, _("“{term}” is deprecated.").format(term=term.text), sheet))
                continue
            own = [text for each in (term, best) for kind, text in each.facts.items() if kind in NOTES]
            note = " ".join(dict.fromkeys(filter(None, [*notes, *own])))
            reading = term.facts.get("pronunciation") or term.facts.get("reading", "")
            typography = best.facts.get("x-italic", ""), best.facts.get("x-gloss", "")
            rows.append((line, [term.text, best.text, reading, note, plural, forbidden, *typography]))
    return Table(rows, Columns(*range(len(ROLES))), HEADINGS, sheet, tuple(problems))


def with_synonyms_and_statuses(table: Table) -> Table:
    """A table that repeats a language's heading for synonyms, or marks terms as forbidden, as plain rows.

    memoQ's is: Japanese, Term_Info, Japanese, Term_Info, English, Term_Info, English, Term_Info.
    """
    columns, header = table.columns, table.header[: table.within.stop]
    if columns is None or max(columns.source, columns.target) >= len(header):
        return table
    japanese, english = (_term_columns(table, columns, first) for first in (columns.source, columns.target))
    if len(japanese) == len(english) == 1 and not any([*japanese.values(), *english.values()]):
        return table
    cut = cut_rows(table)

    def terms(cells: Sequence[str], places: Mapping[int, Sequence[int]]) -> Iterator[Term]:
        for column, statuses in places.items():
            if text := cell_at(cells, column).strip():
                facts = {header[n].lower(): cell_at(cells, n).strip() for n in statuses}
                if column == columns.source and columns.reading is not None:
                    facts["reading"] = cell_at(cells, columns.reading)
                yield Term(text, facts)

    def concept(line: int, cells: Sequence[str]) -> Concept:
        note, plural, forbidden = ("" if n is None else cell_at(cells, n) for n in columns.by_role[3:6])
        [italic], [gloss] = typography_in([(line, list(cells))], columns)
        typography = {"x-italic": "yes" * italic, "x-gloss": gloss}
        translations = [
            *(Term(term.text, {**term.facts, **typography}) for term in terms(cells, english)),
            *(Term(t, {"status": "forbidden"}) for t in split_list(forbidden)),
        ]
        if plural.strip():
            translations.append(Term(plural, {"grammaticalnumber": "plural"}))
        return line, [*terms(cells, japanese)], translations, [note]

    plain = concept_table((concept(*row) for row in table.body if row[0] not in cut), table.sheet)
    return replace(plain, problems=(*table.problems, *cut.values(), *plain.problems))


def _term_columns(table: Table, columns: Columns, first: int) -> dict[int, list[int]]:
    """The columns with the heading of `first`, each with the columns after it that give its status."""
    header, found = table.header, {}
    statuses: list[int] = []
    for number in range(table.within.start, min(table.within.stop, len(header))):
        heading = read_heading(header[number])
        is_status = heading.role in ("status", "forbidden") or header[number].lower() == "preferred"
        if number == first or (heading.language and header[number] == header[first]):
            found[number] = statuses = []
        elif is_status and number != columns.forbidden:
            statuses.append(number)
        elif (heading.language and not heading.role) or number in (columns.source, columns.target):
            statuses = []
    return found


def _says_status(kind: str, value: str) -> bool:
    return value.lower() in YES or _STATUS.search(kind) is not None
