"""The last resort: making the decoder say a term, at the places where the model minds it least."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from meisho.drafting.carriers import Plan
from meisho.drafting.draft import How
from meisho.drafting.locating import locate
from meisho.drafting.slots import Piece
from meisho.drafting.verifying import Candidate
from meisho.models.translator import Request, Translator
from meisho.progress import Progress

_PLACES_TRIED = 3
# Scoring a place costs a pass through the model, so only those where a noun phrase can start are scored.
_OPENING = re.compile(
    r"(?:[,:;]|\b(?:the|an?|and|or|of|in|at|on|to|by|for|from|with|as|is|was|are|were|called|that))(?= )"
    r"|(?<=[a-z])(?= [A-Z'\"])"
)


class Forced(NamedTuple):
    plan: Plan
    request: Request


def force(
    translator: Translator, drafts: Sequence[tuple[Piece, Candidate]], progress: Progress
) -> list[list[Forced]]:
    """For each draft, prefixes that end in the English of its first missing slot."""
    prefixes = [_prefixes(piece, draft) for piece, draft in drafts]
    pairs = [
        (draft.given, prefix) for (_p, draft), own in zip(drafts, prefixes, strict=True) for prefix in own
    ]
    scores = iter(translator.score(pairs, progress))
    forced = []
    for (_piece, draft), own in zip(drafts, prefixes, strict=True):
        number = draft.missing[0]
        length = len(draft.plan[number].english.split())
        # The last score is that of stopping, which a prefix doesn't do.
        likelihood = {prefix: sum(next(scores)[-1 - length : -1]) for prefix in own}
        plan = (*draft.plan[:number], replace(draft.plan[number], how=How.FORCED), *draft.plan[number + 1 :])
        best = sorted(likelihood, key=likelihood.__getitem__, reverse=True)[:_PLACES_TRIED]
        forced.append([Forced(plan, Request(draft.given, prefix)) for prefix in best])
    return forced


def _prefixes(piece: Piece, draft: Candidate) -> list[str]:
    """The draft up to each gap between words, then the term. Slots stay whole, and forced ones stay."""
    spots = [spot for spot in locate(piece, draft.plan, draft.said, {}) if spot]
    earliest = max((found.span.end for found, how in spots if how is How.FORCED), default=0)
    said = draft.said.rstrip(".")
    gaps = [0, *(gap.end() for gap in _OPENING.finditer(said)), len(said)]
    english = draft.plan[draft.missing[0]].english
    return [
        f"{said[:gap]} {english}".strip()
        for gap in dict.fromkeys(gaps)
        if (gap >= earliest or gap == len(said))
        and not any(f.span.start < gap < f.span.end for f, _how in spots)
    ]
