"""Termbases as XML: TBX 2, TBX 3 and MultiTerm's in, and TBX 2 out, which more tools read."""

from collections.abc import Iterable
from functools import lru_cache
from gettext import gettext as _
from pathlib import Path

from lxml import etree

from meisho.core.errors import MeishoError
from meisho.core.language_tags import language_of, primary_language, wrong_languages
from meisho.core.xml import XML_LANG, add, parse_xml, xml_bytes
from meisho.glossary.concepts import NOTES, Concept, Term, concept_table
from meisho.glossary.entries import Entry
from meisho.glossary.headings import read_heading
from meisho.glossary.table import Table

# Each level's name in TBX 2, in TBX 3 and in MultiTerm.
_ROOTS = ("martif", "tbx", "mtf")
_CONCEPTS = ("{*}termEntry", "{*}conceptEntry", "{*}conceptGrp")
_SECTIONS = ("langSet", "langSec", "languageGrp")
_TERMS = ("tig", "ntig", "termSec", "termGrp")


def read_termbase(data: bytes, path: Path) -> Table:
    root = parse_xml(data, str(path))
    if _local(str(root.tag)).lower() not in _ROOTS:
        raise MeishoError(_("{file}: this is XML, but not a TBX or MultiTerm termbase.").format(file=path))
    languages: dict[str, None] = {}
    table = concept_table(_concept(element, languages) for element in root.iter(*_CONCEPTS))
    if languages and not {"ja", "en"} <= languages.keys():
        raise wrong_languages(path, languages)
    return table


def tbx_bytes(entries: Iterable[Entry]) -> bytes:
    root = etree.Element("martif", {"type": "TBX", XML_LANG: "en"})
    add(add(add(add(root, "martifHeader"), "fileDesc"), "sourceDesc"), "p", "Meisho")
    body = add(add(root, "text"), "body")
    for number, entry in enumerate(entries, 1):
        concept = add(body, "termEntry", id=f"c{number}")
        if entry.note:
            add(concept, "note", entry.note)
        _add_term(add(concept, "langSet", lang="ja"), entry.source, pronunciation=entry.reading)
        english = add(concept, "langSet", lang="en")
        typography = {"x-italic": "yes" * entry.italic, "x-gloss": entry.gloss}
        if entry.target:
            _add_term(english, entry.target, administrativeStatus="preferredTerm-admn-sts", **typography)
        if entry.plural:
            _add_term(english, entry.plural, grammaticalNumber="plural")
        for phrase in entry.forbidden:
            _add_term(english, phrase, administrativeStatus="deprecatedTerm-admn-sts")
    return xml_bytes(root)


def _add_term(section: etree._Element, text: str, **facts: str) -> None:
    group = add(section, "tig")
    add(group, "term", text)
    for kind, value in facts.items():
        if value:
            add(group, "termNote", value, type=kind)


def _concept(concept: etree._Element, languages: dict[str, None]) -> Concept:
    """Its languages are added to `languages`."""
    terms: dict[str, list[Term]] = {"ja": [], "en": []}
    facts: list[tuple[str, str]] = []
    for section in concept:
        if _local(str(section.tag)) not in _SECTIONS:
            facts += _facts(section)
            continue
        language = language_of(section) or _multiterm_language(section)
        languages[language] = None
        for group in section if language in terms else ():
            if _local(str(group.tag)) not in _TERMS:
                facts += _facts(group)
                continue
            own = _facts_of_a_term(group)
            if text := own.pop("term", ""):
                terms[language].append(Term(text, own))
    # Weblate forbids a translation by a flag on its whole entry.
    if "forbidden" in concept.get("weblate-flags", "") or (facts and Term("", dict(facts)).is_deprecated):
        terms["en"] = [Term(term.text, {"status": "forbidden"}) for term in terms["en"]]
    notes = [text for kind, text in facts if kind in NOTES]
    return concept.sourceline or 1, terms["ja"], terms["en"], notes


def _multiterm_language(section: etree._Element) -> str:
    """From <language type="Japanese" lang="JA"/>. The type is a name that the termbase's owner chose."""
    for index in section.iterchildren("{*}language"):
        name = index.get("type", "")
        return (
            language_of(index) or read_heading(name).language.replace("other", "") or primary_language(name)
        )
    return ""


def _facts_of_a_term(group: etree._Element) -> dict[str, str]:
    # Most have only their text, and this spares a large termbase a sixth of its time.
    if len(group) == 1 and (only := group[0]).tag == "term" and not len(only):
        return {"term": " ".join((only.text or "").split())}
    return dict(reversed(_facts(group)))  # The first of a kind wins.


def _facts(parent: etree._Element) -> list[tuple[str, str]]:
    """Each data category and its text. TBX 3 names one either by an attribute or by the element itself."""
    facts = []
    for element in parent.iter():
        if (name := _local(str(element.tag))) and name not in _TERMS:
            kind = element.get("type", name) if name in ("termNote", "descrip", "admin") else name
            text = "".join(map(str, element.itertext())) if len(element) else element.text or ""
            facts.append((kind.lower(), " ".join(text.split())))
    return facts


@lru_cache(maxsize=256)
def _local(tag: object) -> str:
    """An element's name without its namespace. A comment has none."""
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""
