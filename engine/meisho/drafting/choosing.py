"""Which of a piece's candidates to show. The weights were fitted on the dev set."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from meisho.drafting.faults import repeated_phrases, weight
from meisho.drafting.round_trip import RoundTrip, round_trips
from meisho.drafting.slots import Piece
from meisho.drafting.spelling import without_accents
from meisho.drafting.verifying import Candidate
from meisho.japanese.folding import normalise
from meisho.japanese.romanisation import sounds
from meisho.models.translator import Translator
from meisho.progress import Progress
from meisho.spans import splice

SHORTLIST = 2
W = {
    "agreement": 10.0,
    "model": 1.0,
    "strays": -0.3,
    "repeats": -0.1,
    "bleu": 0.005,
    "channel": 0.0,
    "length": 1.0,
}
DUMP = None


class Ranked(NamedTuple):
    candidate: Candidate
    score: float
    round_trip: RoundTrip | None


def standing(candidate: Candidate) -> tuple[bool, int, int]:
    """Lower is better. No score makes up for a worse standing."""
    return candidate.leaks, len(candidate.missing), len(candidate.faults)


def rank(
    backward: Translator | None, pieces: Sequence[tuple[Piece, Sequence[Candidate]]], progress: Progress
) -> list[list[Ranked]]:
    """For each piece, its few best candidates, best first. With no `backward`, there are no round trips."""
    shortlists = [_shortlist(piece, candidates) for piece, candidates in pieces]
    if backward is None:
        return shortlists
    pairs = [
        (normalise(piece.text).text, ranked.candidate.text)
        for (piece, _candidates), shortlist in zip(pieces, shortlists, strict=True)
        for ranked in shortlist
    ]
    trips = iter(round_trips(backward, pairs, progress))
    rescored = [
        [
            Ranked(c, score + W["bleu"] * trip.bleu, trip)
            for (c, score, _none), trip in zip(shortlist, trips, strict=False)
        ]
        for shortlist in shortlists
    ]
    return [sorted(shortlist, key=lambda ranked: -ranked.score) for shortlist in rescored]


def _shortlist(piece: Piece, candidates: Sequence[Candidate]) -> list[Ranked]:
    best = min(map(standing, candidates))
    by_text = {c.text: c for c in sorted(candidates, key=lambda c: c.model_score) if standing(c) == best}
    grams = {candidate.text: _grams(candidate.text) for candidate in candidates}
    ranked = []
    rows = []
    for text, candidate in by_text.items():
        rest = splice(text, [(place, "\ufffc") for place in candidate.places if place])[0]
        f = {
            "agreement": _agreement(grams[text], list(grams.values())),
            "model": candidate.model_score,
            "strays": _unsupported_names(rest, sounds(piece.without_slots())),
            "length": min(len(text) / weight(piece.text), 3),
            "repeats": len(repeated_phrases(text, 2)),
        }
        rows.append((candidate, f))
        ranked.append(Ranked(candidate, sum(W[k] * v for k, v in f.items()), None))
    if DUMP is not None:
        DUMP[piece] = rows
    return sorted(ranked, key=lambda one: -one.score)[:SHORTLIST]


def _grams(text: str) -> set[str]:
    letters = text.lower().replace(" ", "")
    return {letters[start : start + 4] for start in range(max(1, len(letters) - 3))}


def _agreement(own: set[str], everyone: Sequence[set[str]]) -> float:
    """What most tries say is likely true. Leaving it out costs more than adding to it, as in chrF."""
    return sum(5 * len(own & other) / (4 * len(other) + len(own)) for other in everyone) / len(everyone)


def _unsupported_names(english: str, sounds: str) -> int:
    """Capitalised words that sound like nothing in the Japanese."""
    names = re.findall(r"(?<=[^.] )['\"(]?([A-Z][A-Za-z]{2,})", without_accents(english))
    return sum(name.lower() not in sounds for name in names)
