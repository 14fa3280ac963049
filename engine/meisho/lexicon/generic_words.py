"""The words that end a name and say what it names, such as 寺 (Temple) and 駅 (Station).

They are listed once, in `meisho_resources/generic_words.tsv`, whose columns are the fields of `GenericWord`.
"""

from enum import StrEnum
from typing import NamedTuple

from meisho_resources import ROOT


class Trait(StrEnum):
    PLACE = "place"
    PERSON = "person"
    INSTITUTION = "institution"
    """The name may hold other names, as 京都府立植物園 does."""
    ALWAYS_A_NAME = "always-a-name"
    """It makes a name even of words that the dictionary takes for common nouns."""
    ON_READING = "on-reading"
    """The kanji before it take their Chinese readings."""
    KEEPS_JAPANESE = "keeps-japanese"
    """English may keep the Japanese word too, as in Kamo-gawa River."""
    MAY_DESCRIBE = "may-describe"
    """Though English keeps it in a name, after an ordinary word it is none: ボート池 is a boating pond."""
    NO_ARTICLE = "no-article"
    """A romanised name takes no "the": "Ninnaji Temple", but "the Kamo River"."""


class GenericWord(NamedTuple):
    japanese: str
    readings: tuple[str, ...]
    """The usual one first."""
    english: str
    """What to propose, with {} for the name. Empty if the word is only recognised."""
    model_adds: tuple[str, ...]
    """What a model may put after a name that ends in this kanji, such as "temple" or "ji"."""
    traits: tuple[Trait, ...]


def _parse(line: str) -> GenericWord:
    japanese, readings, english, adds, traits = [*line.split("\t"), "", "", "", ""][:5]
    return GenericWord(
        japanese, tuple(readings.split()), english, tuple(adds.split()), tuple(map(Trait, traits.split()))
    )


_WORDS = list(map(_parse, (ROOT / "generic_words.tsv").read_text(encoding="utf-8").splitlines()[1:]))
GENERICS = {word.japanese: word for word in _WORDS if word.english}
MODEL_ADDS = {word.japanese: word.model_adds for word in _WORDS if word.model_adds}
WORDS_WITH = {trait: tuple(word.japanese for word in _WORDS if trait in word.traits) for trait in Trait}
_LONGEST = max(map(len, GENERICS))


def generic_of(name: str) -> GenericWord | None:
    """The longest of `GENERICS` that `name` ends with, even if it is all of `name`."""
    endings = (name[-length:] for length in range(_LONGEST, 0, -1))
    return next((GENERICS[ending] for ending in endings if ending in GENERICS), None)
