"""The lexicon: EDICT's words and ENAMDICT's names, and our own senses where tourism needs another.

`packaging/lexicon/` has the recipe and the files' formats.
"""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from threading import Lock
from typing import NamedTuple

from meisho.core.progress import blocks_of_lines
from meisho.japanese.folding import normalise
from meisho.japanese.script import TO_KATAKANA, to_katakana
from meisho.japanese.variants import OLD_FORMS
from meisho.lexicon.packed import PackedTable
from meisho_resources import ROOT

FOLDER = ROOT / "lexicon"
NAME_MARK, GIVEN_NAME_MARK = "@", "%"
"""They start the key of a name, and of a person's given name."""

_NO_SENSE = "-"
_AS_KEYS: dict[int, int | str | None] = {**OLD_FORMS, **TO_KATAKANA, **str.maketrans("ヶゖ", "ケケ")}


class Tag(StrEnum):
    NOUN = "n"
    VERB = "v"
    ADJECTIVE = "a"
    """Or an adverb."""
    COMMON = "P"
    FOOD = "f"
    SPECIES = "z"
    """A plant or an animal."""
    OURS = "o"
    """From `senses.tsv`."""


class WordEntry(NamedTuple):
    reading: str
    """Katakana."""
    tags: str
    """Test with `Tag.NOUN in entry.tags`."""
    senses: tuple[tuple[str, ...], ...]
    """Each sense has one or more wordings. Verbs have no "to"."""


class NameTag(StrEnum):
    PLACE = "p"
    SURNAME = "s"
    PERSON = "h"
    """A whole name, of someone known."""
    OTHER = "u"


class NameEntry(NamedTuple):
    reading: str
    """Katakana."""
    tags: str
    english: str
    """Only where it is more than the reading in Latin letters, such as "London"."""


class OurName(NamedTuple):
    """From `names.tsv`: the one reading of a name that the dictionaries misread, or read in many ways."""

    words: tuple[tuple[str, str], ...]
    """Each with its katakana. A generic word is one, and so is each of a person's two names."""
    is_a_person: bool


def key_of(japanese: str) -> str:
    """The same for けやき and ケヤキ, and for 霞ヶ関 and 霞ケ関. The dictionary is built with these keys."""
    return _folded(normalise(japanese).text)


def _folded(normalised: str) -> str:
    return normalised.translate(_AS_KEYS)


class Lexicon:
    def __init__(self) -> None:
        self._table = PackedTable(FOLDER / "dictionary.sqlite")
        self._our_senses: dict[str, str] = {}
        for spellings, senses in _columns("senses.tsv", 2):
            self._our_senses.update(zip(_folded("\t".join(spellings)).split("\t"), senses, strict=True))
        self._our_names = {
            row[0].replace(" ", ""): row
            for block in _columns("names.tsv", 3)
            for row in zip(*block, strict=True)
        }
        self.words = lru_cache(maxsize=50_000)(self._words)
        self.names = lru_cache(maxsize=20_000)(self._names)

    def _words(self, japanese: str) -> tuple[WordEntry, ...]:
        """Ours first, then the common readings. A word that is usually in kana is found by that too."""
        key = key_of(japanese)
        entries = [
            WordEntry(kana or key, tags, _senses(senses)) for kana, tags, senses in self._table.rows(key)
        ]
        if (ours := self._our_senses.get(key, _NO_SENSE)) != _NO_SENSE:
            reading = entries[0].reading if entries else ""
            entries.insert(0, WordEntry(reading, Tag.NOUN + Tag.OURS, _senses(ours)))
        return tuple(entries)

    def _names(self, japanese: str) -> tuple[NameEntry, ...]:
        """Places first. A name may have many readings, and nothing here says which is the commonest."""
        key = key_of(japanese)
        return tuple(NameEntry(kana or key, *rest) for kana, *rest in self._table.rows(NAME_MARK + key))

    def is_our_word(self, japanese: str) -> bool:
        """In text that is already normalised."""
        return self._our_senses.get(_folded(japanese), _NO_SENSE) != _NO_SENSE

    def has_no_usual_sense(self, key: str) -> bool:
        """As 甲 may be a shell, armour or "Party A", or only a scrap of another word."""
        return self._our_senses.get(key) == _NO_SENSE

    def our_name(self, japanese: str) -> OurName | None:
        """Spelt just so, in text that is already normalised."""
        if japanese not in self._our_names:
            return None
        words, kana, tag = self._our_names[japanese]
        read = zip(words.split(), to_katakana(kana).split(), strict=True)
        return OurName(tuple(read), tag == NameTag.PERSON)

    def given_names(self, japanese: str) -> list[str]:
        """Its readings as a person's given name."""
        return [kana for (kana,) in self._table.rows(GIVEN_NAME_MARK + key_of(japanese))]


def shipped_lexicon() -> Lexicon:
    with _loading:
        return _load()


_load, _loading = cache(Lexicon), Lock()


def _columns(name: str, count: int) -> Iterator[list[list[str]]]:
    """Those of each block of rows, since a loop over the rows would take twice as long at every start."""
    with (FOLDER / name).open(encoding="utf-8") as file:
        _headings = file.readline()
        for block in blocks_of_lines(file):
            cells = block.rstrip("\n").replace("\n", "\t").split("\t")
            yield [cells[column::count] for column in range(count)]


def _senses(cell: str) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(sense.split("/")) for sense in cell.split("|"))
