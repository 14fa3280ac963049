"""Which of a piece's candidates to show."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf, sqrt
from operator import mul
from typing import NamedTuple

from meisho.checks.doubt import Signs, signs_in, weigh
from meisho.checks.finding import Severity
from meisho.checks.source import Source
from meisho.core.progress import Progress, pausably
from meisho.core.spans import blanked
from meisho.drafting.candidates import Candidate
from meisho.drafting.round_trip import RoundTrip, round_trips
from meisho.english.names import without_accents
from meisho.english.repeats import repeated_phrases
from meisho.japanese.folding import normalise
from meisho.japanese.romanisation import sounds
from meisho.japanese.script import HIRAGANA, KANJI, KATAKANA, LATIN_SYLLABLE
from meisho.models.translator import Hypothesis, Translator

_SHORTLIST = 3
# What a character of each script becomes in the fullest of honest translations.
_LETTERS_FOR = {f"[{KANJI}]": 4.8, f"[{HIRAGANA}]": 2.2, f"[{KATAKANA}ー]": 1.7, "[0-9A-Za-z０-９]": 1.4}
_SHORT_LENGTH, _USUAL_LENGTH = 40, 120
_ARTICLE = re.compile(r"[Tt](?<!\w.)he ")
_NAME = re.compile(r"(?<=[^.] )['\"(]?([A-Z][A-Za-z]{2,})")
_ROMANISED = re.compile(f"(?>(?:{LATIN_SYLLABLE})+)", re.I)
# "Emperor" or "Buddhist" is more often a translation than an invention.
_DOUBT_OF_AN_ENGLISH_NAME = 0.25


class _Signals(NamedTuple):
    """What can be told with no lexicon."""

    confidence: float
    shortfall: float
    """Letters short of a full translation: no lexicon sees a lost "if" or "may"."""
    stray_names: float
    repeated_pairs: float


# Chosen on the dev sets. chrF alone would weigh length more, but a reader sees that as padding.
_WEIGHTS = _Signals(confidence=20, shortfall=-0.1, stray_names=-1, repeated_pairs=-0.3)
_WEIGHT_OF_AGREEMENT = 5
_DRIFT = Signs(
    lost_names=6,
    lost_nouns=1.3,
    lost_others=1.1,
    unsupported=0.7,
    invented_names=1.5,
    non_words=2,
    repeats=2,
    persons=3.4,
    odd_senses=0.5,
)
_WEIGHT_OF_BLEU = 0.008
# A round trip costs a decode, so the runner-up makes one only if it is close enough to overtake.
_CLOSE = 10 * _WEIGHT_OF_BLEU


class Ranked(NamedTuple):
    candidate: Candidate
    score: float
    drift: float
    """How much of the Japanese it loses, and how much it invents."""
    round_trip: RoundTrip | None = None


def least_faulty(candidates: Iterable[Candidate]) -> Iterator[Candidate]:
    """Those of the best standing, in their order. Nearly always, only the first few need judging."""
    nearest = _nearest(candidates)
    if any(not candidate.faults for candidate in nearest):
        return (candidate for candidate in nearest if not candidate.faults)
    best = min(map(_standing, nearest))
    return (candidate for candidate in nearest if _standing(candidate) == best)


def _nearest(candidates: Iterable[Candidate]) -> list[Candidate]:
    gaps = [((candidate.leaks, len(candidate.missing)), candidate) for candidate in candidates]
    least = min(gap for gap, _candidate in gaps)
    return [candidate for gap, candidate in gaps if gap == least]


def _standing(candidate: Candidate) -> tuple[int, int]:
    """Harmful faults, then all faults. Lower is better, and no score makes up for worse."""
    harmful = sum(fault.severity is Severity.HARMFUL for fault in candidate.faults)
    return harmful, len(candidate.faults)


class Choosing(NamedTuple):
    """How the last choice is made, and how much is made only to be shown."""

    way_back: Translator | None
    shows_tries: bool
    shows_round_trip: bool
    """Whether a candidate with no close rival makes a round trip too."""


def rank(choosing: Choosing, pieces: Sequence[Sequence[Ranked]], progress: Progress) -> list[list[Ranked]]:
    """A shortlist from each piece's order of merit, once round trips have settled the close calls."""
    shortlists = [shortlist(own, _SHORTLIST, inf if choosing.shows_tries else _CLOSE) for own in pieces]
    if choosing.way_back is None:
        return shortlists
    finalists = [
        (own, number, (normalise(candidate.piece.text).text, candidate.text))
        for own in shortlists
        for number, (candidate, *_rest) in enumerate(
            own[: 2 if _is_close(own) else choosing.shows_round_trip]
        )
    ]
    trips = round_trips(choosing.way_back, [pair for _own, _number, pair in finalists], progress)
    for (own, number, _pair), trip in zip(finalists, trips, strict=True):
        own[number] = own[number]._replace(
            score=own[number].score + _WEIGHT_OF_BLEU * trip.bleu, round_trip=trip
        )
    return [sorted(own, key=lambda ranked: -ranked.score) for own in shortlists]


def _is_close(own: Sequence[Ranked]) -> bool:
    return len(own) > 1 and own[0].score - own[1].score <= _CLOSE


def shortlist(in_order: Sequence[Ranked], most: int, margin: float = inf) -> list[Ranked]:
    """The first few of the best standing that differ, down to `margin` below the very first."""
    by_candidate = {one.candidate: one for one in in_order}
    first = by_candidate[next(least_faulty(by_candidate))]
    best: dict[str, Ranked] = {}
    for candidate in least_faulty(one.candidate for one in in_order if one.score >= first.score - margin):
        best.setdefault(candidate.text, by_candidate[candidate])
        if len(best) == most:
            break
    return list(best.values())


class Scoreboard:
    """The merit of one piece's candidates. As more of them come, only their agreement changes."""

    def __init__(self, piece: Source, lexicon: bool) -> None:
        self._piece, self._lexicon = piece, lexicon
        self._grams: dict[str, set[int]] = {}
        self._votes: Counter[int] = Counter()
        self._alone: dict[Candidate, Ranked] = {}

    def in_order(self, candidates: Sequence[Candidate]) -> list[Ranked]:
        """Those that lack the fewest slots, best first. None is judged yet, which is the slow part."""
        for text in (candidate.text for candidate in candidates if candidate.text not in self._grams):
            self._grams[text] = _grams(text)
            self._votes.update(self._grams[text])
        voters = len(self._grams)
        usual_size = self._votes.total() / voters
        ranked = []
        for candidate in pausably(_nearest(candidates)):
            if candidate not in self._alone:
                self._alone[candidate] = self._by_itself(candidate)
            alone, grams = self._alone[candidate], self._grams[candidate.text]
            # What most tries say is likely true. Leaving it out costs more than adding to it, as in chrF.
            shared = sum(map(self._votes.__getitem__, grams)) / voters
            agreement = 5 * shared / (4 * usual_size + len(grams))
            ranked.append(Ranked(candidate, alone.score + _WEIGHT_OF_AGREEMENT * agreement, alone.drift))
        return sorted(ranked, key=lambda one: -one.score)

    def _by_itself(self, candidate: Candidate) -> Ranked:
        piece, text = self._piece, candidate.text
        signals = _Signals(
            candidate.confidence,
            _shortfall(piece.text, text),
            _stray_names(blanked(text, filter(None, candidate.places)), piece),
            len(repeated_phrases(text, 2)),
        )
        drift = weigh(signs_in(piece, candidate.coverage), _DRIFT) if self._lexicon else 0
        return Ranked(candidate, sum(map(mul, _WEIGHTS, signals)) - drift, drift)


def promise(piece: Source, hypothesis: Hypothesis) -> float:
    """The part of its merit that can be told at a glance."""
    shortfall = _shortfall(piece.text, hypothesis.text)
    return _WEIGHTS.confidence * hypothesis.score + _WEIGHTS.shortfall * shortfall


def _shortfall(japanese: str, english: str) -> float:
    full_length = _full_length(japanese)
    # A model drops phrases from long sentences, and would only be made to pad short ones.
    if full_length <= _SHORT_LENGTH:
        return 0
    risk_of_omission = sqrt((full_length - _SHORT_LENGTH) / (_USUAL_LENGTH - _SHORT_LENGTH))
    return max(full_length - len(_grams(_ARTICLE.sub("", english))), 0) * risk_of_omission


@lru_cache(maxsize=1024)
def _full_length(japanese: str) -> float:
    return sum(len(re.findall(script, japanese)) * letters for script, letters in _LETTERS_FOR.items())


def _grams(text: str) -> set[int]:
    """Each run of four letters. Read as numbers, they are made and counted several times faster."""
    letters = text.lower().replace(" ", "").encode("ascii", "replace").ljust(4)
    runs: set[int] = set()
    for start in range(4):
        runs.update(memoryview(letters)[start : len(letters) - (len(letters) - start) % 4].cast("I"))
    return runs


def _stray_names(english: str, piece: Source) -> float:
    """Capitalised words that sound like nothing in the Japanese."""
    return sum(
        1 if _ROMANISED.fullmatch(name) else _DOUBT_OF_AN_ENGLISH_NAME
        for name in _NAME.findall(without_accents(english))
        if name.lower() not in sounds(piece.without_slots)
    )
