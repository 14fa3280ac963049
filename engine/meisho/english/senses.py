"""Which of a word's senses to offer."""

from meisho.english.stems import stems_of
from meisho.lexicon.index import Tag, shipped_lexicon
from meisho.lexicon.usage import japanese_usage
from meisho.lexicon.words import Word

_MOST_WORDS = 4


def usual_english(word: Word) -> str:
    """Our own sense if we have one, or else the wording that translators use most, or else the first."""
    if not word.entries or shipped_lexicon().has_no_usual_sense(word.key):
        return ""
    entry, used = word.entries[0], japanese_usage(word.key).stems
    wordings = [own for sense in entry.senses for own in sense if len(own.split()) <= _MOST_WORDS]
    if Tag.OURS in entry.tags or not wordings:
        return "".join(wordings[:1])

    def use_of(wording: str) -> tuple[float, float]:
        shares = [used.get(stem, 0) for stem in stems_of(wording)] or [0]
        return min(shares), sum(shares) / len(shares)

    best = max(wordings, key=use_of)
    # If the first sense is too long to offer, a later one that nobody uses is no substitute.
    return best if any(use_of(best)) or best in entry.senses[0] else ""
