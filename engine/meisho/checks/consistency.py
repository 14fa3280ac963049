"""The rule that looks across segments: the same Japanese should have the same English."""

from collections.abc import Iterable, Sequence

from meisho.checks.finding import Finding, FindingKind
from meisho.core.progress import Progress, unwatched
from meisho.japanese.folding import exact_key


def inconsistencies(
    pairs: Sequence[tuple[str, str]], progress: Progress = unwatched
) -> list[tuple[Finding, ...]]:
    """The findings of each (Japanese, English) pair: 入口 as "Entrance" here and "Way in" there gives two."""
    keys: list[str] = []
    for source, _english in pairs:
        progress(len(keys), len(pairs))
        keys.append(exact_key(source))
    # Dictionaries serve as ordered sets, so that a thousand repeats of one label cost no more than two.
    wordings: dict[str, dict[str, None]] = {key: {} for key in keys}
    for key, (_source, english) in zip(keys, pairs, strict=True):
        progress(len(pairs), len(pairs))
        if key and english.strip():
            wordings[key][english.strip()] = None
    found = []
    for key, (_source, english) in zip(keys, pairs, strict=True):
        progress(len(pairs), len(pairs))
        found.append(inconsistent(english, wordings[key]))
    return found


def inconsistent(english: str, translations: Iterable[str]) -> tuple[Finding, ...]:
    """A finding that quotes the first of the same Japanese's `translations` to differ from `english`."""
    own = english.strip()
    other = next((each for each in map(str.strip, translations) if each and each != own), None)
    return (Finding(FindingKind.INCONSISTENT, other),) if own and other else ()
