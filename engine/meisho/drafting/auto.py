"""The default method: propose drafts from cheap to dear, verify each, and choose among those that pass."""

from collections.abc import Sequence
from dataclasses import replace

from meisho.drafting.choosing import Ranked, WayBack, rank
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
from meisho.spans import Span

# How much of the translator's time each flag stands for, when a split draft is weighed against a whole one.
_COST = {FlagKind.MISSING_TERM: 20, FlagKind.MISSING_FACT: 20, FlagKind.FORCED: 3, FlagKind.SPLIT: 2}
_USUAL_COST = 4


class AutoMethod:
    def __init__(self, model: Model, style: HouseStyle, way_back: WayBack | None) -> None:
        self._model = model
        self._style = style
        self._way_back = way_back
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
        tree = _Tree(Search(self._model.forward, self._habits, progress), pieces)
        drafts = tree.drafts(self._way_back, progress)
        return [
            replace(draft, before=before.get(piece.text, ""), flags=draft.flags + _doubts(piece))
            for piece, draft in zip(pieces, drafts, strict=True)
        ]


class _Tree:
    """The pieces that the model reads, and the halves of those that fail, level by level."""

    def __init__(self, search: Search, sentences: Sequence[Piece]) -> None:
        self._sentences = sentences
        self._layouts: dict[Piece, list[tuple[Span, Piece | Draft]]] = {}
        self._tries: dict[Piece, Tries] = {}
        self._halves: dict[Piece, list[Span]] = {}
        self._wholes = self._parts(sentences)
        level, beam = self._wholes, FULL_BEAM
        while level:
            self._tries.update(zip(level, search.propose(level, beam), strict=True))
            self._halves.update(
                (p, cut) for p in level if _wants_splitting(self._tries[p]) and (cut := halves(p))
            )
            parts = self._parts([piece.part(span) for piece in level for span in self._halves.get(piece, [])])
            level, beam = [part for part in parts if part not in self._tries], NARROW_BEAM
        search.force_missing(
            [tries for piece, tries in self._tries.items() if not self._splits_soundly(piece)]
        )

    def drafts(self, way_back: WayBack | None, progress: Progress) -> list[Draft]:
        rankings: dict[Piece, list[Ranked]] = {}
        for pieces, back in ((self._wholes, way_back), (self._tries.keys() - self._wholes, None)):
            candidates = [(piece, self._tries[piece].candidates) for piece in pieces]
            rankings.update(zip(pieces, rank(back, candidates, progress), strict=True))

        def assemble(piece: Piece) -> Draft:
            parts = [(at, choose(p) if isinstance(p, Piece) else p) for at, p in self._layouts[piece]]
            return join_drafts(piece.text, parts)

        def choose(piece: Piece) -> Draft:
            whole = _as_draft(self._tries[piece], rankings[piece])
            parts = [(span, assemble(piece.part(span))) for span in self._halves.get(piece, [])]
            return _better(whole, join_halves(piece.text, parts)) if parts else whole

        return [assemble(sentence) for sentence in self._sentences]

    def _parts(self, pieces: Sequence[Piece]) -> list[Piece]:
        """What the model must read of these pieces."""
        self._layouts.update((piece, lay_out(piece)) for piece in pieces if piece not in self._layouts)
        parts = (part for piece in pieces for _span, part in self._layouts[piece])
        return list(dict.fromkeys(part for part in parts if isinstance(part, Piece)))

    def _splits_soundly(self, piece: Piece) -> bool:
        """Forcing is dear, and the whole needs none if nothing is wrong with its halves."""
        parts = self._parts([piece.part(span) for span in self._halves.get(piece, [])])
        return bool(parts) and all(
            self._tries[part].best.passes or self._splits_soundly(part) for part in parts
        )


def _wants_splitting(tries: Tries) -> bool:
    """Two sentences read better than a forced term, and a forced term better than a clause cut in two."""
    return bool(tries.best.faults) or (bool(tries.best.missing) and has_two_verbs(tries.piece))


def _doubts(piece: Piece) -> tuple[Flag, ...]:
    doubted = (slot for slot in piece.slots if slot.fact and slot.fact.doubt)
    return tuple(Flag(FlagKind.DOUBTFUL_FACT, slot.entry.source) for slot in doubted)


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
