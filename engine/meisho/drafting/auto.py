"""The default method: propose drafts from cheap to dear, verify each, and choose among those that pass."""

from collections.abc import Sequence
from dataclasses import replace

from meisho.drafting.choosing import Ranked, rank
from meisho.drafting.clauses import halves, has_two_verbs, join_halves
from meisho.drafting.draft import Attempt, Draft, Flag, FlagKind, How, Placement, StandIn
from meisho.drafting.habits import Habits
from meisho.drafting.joining import join_drafts
from meisho.drafting.lanes import in_two_lanes
from meisho.drafting.layout import is_symbol, lay_out, needs_model
from meisho.drafting.plain import Sentence
from meisho.drafting.search import NARROW_BEAM, Search, Tries
from meisho.drafting.slots import Piece, Slot, find_slots
from meisho.drafting.verifying import Candidate
from meisho.facts.style import HouseStyle
from meisho.japanese.folding import normalise
from meisho.models.translator import FULL_BEAM, Model, Request
from meisho.progress import Progress

# How much of the translator's time each flag stands for, when a split draft is weighed against a whole one.
_COST = {FlagKind.MISSING_TERM: 20, FlagKind.MISSING_FACT: 20, FlagKind.FORCED: 3, FlagKind.SPLIT: 2}
_USUAL_COST = 4


class AutoMethod:
    def __init__(self, model: Model, style: HouseStyle, round_trip: bool) -> None:
        self._model = model
        self._style = style
        self._backward = model.backward if round_trip else None
        self._habits = Habits(model.forward)

    def draft(self, sentences: Sequence[Sentence], progress: Progress) -> list[Draft]:
        return in_two_lanes(self._draft_sentences, sentences, progress)

    def _draft_sentences(self, sentences: Sequence[Sentence], progress: Progress) -> list[Draft]:
        pieces = [find_slots(sentence, self._style) for sentence in sentences]
        read = [piece.text for piece in pieces if needs_model(piece)]
        answers = self._model.forward.translate(
            [Request(normalise(text).text) for text in read], progress=progress
        )
        before = {text: best.text for text, (best, *_rest) in zip(read, answers, strict=True)}
        drafts = self._draft(pieces, Search(self._model.forward, self._habits, progress), FULL_BEAM, progress)
        return [
            replace(draft, before=before.get(piece.text, ""), flags=draft.flags + _doubts(piece))
            for piece, draft in zip(pieces, drafts, strict=True)
        ]

    def _draft(self, pieces: Sequence[Piece], search: Search, beam: int, progress: Progress) -> list[Draft]:
        layouts = [lay_out(piece) for piece in pieces]
        parts = list(
            dict.fromkeys(part for layout in layouts for _span, part in layout if isinstance(part, Piece))
        )
        drafts = (
            dict(zip(parts, self._translate(parts, search, beam, progress), strict=True)) if parts else {}
        )
        return [
            join_drafts(
                piece.text, [(at, drafts[part] if isinstance(part, Piece) else part) for at, part in layout]
            )
            for piece, layout in zip(pieces, layouts, strict=True)
        ]

    def _translate(
        self, pieces: Sequence[Piece], search: Search, beam: int, progress: Progress
    ) -> list[Draft]:
        everything = search.propose(pieces, beam)
        # Two sentences read better than a forced term, and a forced term better than a clause cut in two.
        failed = [tries.piece for tries in everything if not tries.best.passes]
        split = self._in_halves([piece for piece in failed if has_two_verbs(piece)], search, progress)
        search.force_missing([t for t in everything if t.piece not in split or _is_faulty(split[t.piece])])
        failed = [tries.piece for tries in everything if not tries.best.passes and tries.piece not in split]
        split |= self._in_halves(failed, search, progress)
        rankings = rank(
            self._backward if beam == FULL_BEAM else None,
            [(tries.piece, tries.candidates) for tries in everything],
            progress,
        )
        wholes = map(_as_draft, everything, rankings)
        return [_better(w, split[p]) if p in split else w for p, w in zip(pieces, wholes, strict=True)]

    def _in_halves(self, pieces: Sequence[Piece], search: Search, progress: Progress) -> dict[Piece, Draft]:
        cuts = {piece: spans for piece in pieces if (spans := halves(piece))}
        drafts = iter(
            self._draft(
                [piece.part(span) for piece in cuts for span in cuts[piece]], search, NARROW_BEAM, progress
            )
        )
        return {
            piece: join_halves(piece.text, [(span, next(drafts)) for span in cuts[piece]]) for piece in cuts
        }


def _doubts(piece: Piece) -> tuple[Flag, ...]:
    doubted = (slot for slot in piece.slots if slot.fact and slot.fact.doubt)
    return tuple(Flag(FlagKind.DOUBTFUL_FACT, slot.entry.source) for slot in doubted)


def _is_faulty(split: Draft) -> bool:
    return any(flag.kind not in (FlagKind.SPLIT, FlagKind.FORCED) for flag in split.flags)


def _better(whole: Draft, split: Draft) -> Draft:
    def cost(draft: Draft) -> int:
        return sum(_COST.get(flag.kind, _USUAL_COST) for flag in draft.flags)

    if cost(split) >= cost(whole):
        return replace(whole, attempts=(*whole.attempts, Attempt(split.source, split.after)))
    return replace(split, attempts=(*split.attempts, *(replace(a, chosen=False) for a in whole.attempts)))


def _as_draft(tries: Tries, ranking: Sequence[Ranked]) -> Draft:
    piece, chosen = tries.piece, ranking[0].candidate
    terms: list[Placement] = []
    facts: list[Placement] = []
    flags = []
    for slot, carrier, place, how in zip(piece.slots, chosen.plan, chosen.places, chosen.hows, strict=True):
        # An address that the model would not carry was put at the end, which may not be its place.
        how = How.FORCED if how is How.RULE and not is_symbol(slot) else how
        placed = slot.placed(piece.text, place, how, carrier.given.strip() if carrier.is_stand_in else "")
        (facts if slot.fact else terms).append(placed)
        flags += _flags(slot, how)
    attempts = [
        replace(
            _attempt(piece, candidate),
            text=candidate.text,
            back_translation=trip.back_translation if trip else "",
            round_trip_bleu=trip.bleu if trip else None,
            score=round(score, 2),
            chosen=candidate is chosen,
        )
        for candidate, score, trip in ranking
    ]
    passed = {candidate.given for candidate in tries.candidates if candidate.passes} | {
        a.given for a in attempts
    }
    attempts += {c.given: _attempt(piece, c) for c in tries.candidates if c.given not in passed}.values()
    every_flag = tuple(dict.fromkeys([*flags, *chosen.faults]))
    return Draft(piece.text, "", chosen.text, tuple(terms), tuple(facts), tuple(attempts), every_flag)


def _flags(slot: Slot, how: How) -> list[Flag]:
    if how is How.MISSING:
        return [Flag(FlagKind.MISSING_FACT if slot.fact else FlagKind.MISSING_TERM, slot.entry.target)]
    return [Flag(FlagKind.FORCED, slot.entry.target)] if how is How.FORCED else []


def _attempt(piece: Piece, candidate: Candidate) -> Attempt:
    stand_ins = tuple(
        StandIn(slot.entry.source, carrier.given.strip(), carrier.english, carrier.similarity)
        for slot, carrier in zip(piece.slots, candidate.plan, strict=True)
        if carrier.given.strip() not in ("", slot.span.of(piece.text))
    )
    return Attempt(candidate.given, "", stand_ins)
