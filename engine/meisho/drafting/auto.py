"""The default method: propose drafts from quick to slow, judge each, and choose among those that pass."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from meisho.checks.finding import OF_DRAFTING
from meisho.checks.placement import How, Placement
from meisho.checks.source import Source
from meisho.core.progress import Progress
from meisho.core.spans import Span
from meisho.drafting.candidates import Candidate
from meisho.drafting.clauses import halves, has_two_verbs, join_halves
from meisho.drafting.draft import Attempt, Draft, StandIn
from meisho.drafting.joining import join_drafts
from meisho.drafting.method import DraftingMethod, translate_bare
from meisho.drafting.model_probes import ModelProbes
from meisho.drafting.ranking import Choosing, Ranked, rank
from meisho.drafting.rule_drafts import is_symbol, lay_out, needs_model
from meisho.drafting.search import NARROW_BEAM, Search, Tries
from meisho.models.translator import FULL_BEAM, Translator
from meisho.synonyms.choices import Choices

# How much of the translator's time each takes, for weighing a split draft against a whole one.
_COST_OF_A_SPLIT, _COST_OF_FORCING, _COST_OF_A_FAULT = 2, 3, 4


class AutoMethod(DraftingMethod):
    def __init__(self, translator: Translator, synonyms: Choices, choosing: Choosing, lexicon: bool) -> None:
        self._lexicon = lexicon
        self._translator = translator
        self._choosing = choosing
        self._probes = ModelProbes(translator, synonyms)
        self._start = threading.Lock()

    def search(self, progress: Progress) -> Search:
        return Search(self._translator, self._probes, self._lexicon, progress)

    def draft(self, sentences: Sequence[Source], progress: Progress) -> list[Draft]:
        read = [sentence.text for sentence in sentences if needs_model(sentence)]
        # The threads start one after the other, so that they don't all reach Python at the same moment.
        with self._start:
            progress(0, len(sentences))
            before = dict(zip(read, translate_bare(self._translator, read, progress), strict=True))
        tree = Tree(self.search(progress), sentences)
        return [replace(d, before=before.get(d.source, "")) for d in tree.drafts(self._choosing, progress)]


class Tree:
    """The pieces that the model reads, and the halves of those that fail, level by level."""

    def __init__(self, search: Search, sentences: Sequence[Source]) -> None:
        self._sentences = sentences
        self._layouts: dict[Source, list[tuple[Span, Source | Draft]]] = {}
        self._tries: dict[Source, Tries] = {}
        self._halves: dict[Source, list[Span]] = {}
        level, beam = self._parts(sentences), FULL_BEAM
        while level:
            self._tries.update(zip(level, search.propose(level, beam), strict=True))
            self._halves.update(
                (p, cut)
                for p in level
                if search.tries_clauses and _wants_splitting(self._tries[p]) and (cut := halves(p))
            )
            parts = [part for piece in level for part in self._parts_of_halves(piece)]
            level, beam = [part for part in dict.fromkeys(parts) if part not in self._tries], NARROW_BEAM
        # Forcing is slow, so first decide whether each piece is better whole or in halves. That depends on
        # how its halves are best made, so go from the smallest pieces to the largest.
        for piece in reversed(list(self._halves)):
            if self._cost(piece) >= _cost_of(self._tries[piece]):
                del self._halves[piece]
        self.leaves = [self._tries[leaf] for leaf in dict.fromkeys(self._leaves_of(self._parts(sentences)))]
        search.force_missing(self.leaves)

    def drafts(self, choosing: Choosing, progress: Progress) -> list[Draft]:
        return self.assemble(
            rank(choosing, [t.in_order for t in self.leaves], progress), choosing.shows_tries
        )

    def assemble(self, rankings: Sequence[Sequence[Ranked]], shows_tries: bool = True) -> list[Draft]:
        """A draft of each sentence, from the first in each leaf's ranking."""
        drafts = {
            tries.piece: _as_draft(tries, own, shows_tries)
            for tries, own in zip(self.leaves, rankings, strict=True)
        }
        return [self._joined(sentence, drafts) for sentence in self._sentences]

    def _joined(self, piece: Source, leaves: dict[Source, Draft]) -> Draft:
        layout = self._layouts[piece]
        parts = [(at, self._draft_of(p, leaves) if isinstance(p, Source) else p) for at, p in layout]
        return join_drafts(piece.text, parts)

    def _draft_of(self, piece: Source, leaves: dict[Source, Draft]) -> Draft:
        parts = [(span, self._joined(piece.part(span), leaves)) for span in self._halves.get(piece, [])]
        return join_halves(piece.text, parts) if parts else leaves[piece]

    def _parts(self, pieces: Sequence[Source]) -> list[Source]:
        """What the model must read of these pieces."""
        self._layouts.update((piece, lay_out(piece)) for piece in pieces if piece not in self._layouts)
        parts = (part for piece in pieces for _span, part in self._layouts[piece])
        return list(dict.fromkeys(part for part in parts if isinstance(part, Source)))

    def _parts_of_halves(self, piece: Source) -> list[Source]:
        return self._parts([piece.part(span) for span in self._halves.get(piece, [])])

    def _leaves_of(self, pieces: Sequence[Source]) -> Iterator[Source]:
        for piece in pieces:
            yield from self._leaves_of(self._parts_of_halves(piece)) if piece in self._halves else [piece]

    def _cost(self, piece: Source) -> float:
        if piece not in self._halves:
            return _cost_of(self._tries[piece])
        return _COST_OF_A_SPLIT + sum(map(self._cost, self._parts_of_halves(piece)))


def _cost_of(tries: Tries) -> float:
    faults = _COST_OF_FORCING * len(tries.best.missing) + _COST_OF_A_FAULT * len(tries.best.faults)
    return faults + tries.drift


def _wants_splitting(tries: Tries) -> bool:
    """Two sentences read better than a forced term, and a forced term better than a clause cut in two."""
    has_lost_much = bool(tries.best.missing) or tries.has_drifted
    return bool(tries.best.faults) or (has_lost_much and has_two_verbs(tries.piece))


def _as_draft(tries: Tries, ranking: Sequence[Ranked], shows_tries: bool) -> Draft:
    piece, chosen = tries.piece, ranking[0].candidate
    terms: list[Placement] = []
    facts: list[Placement] = []
    for slot, substitution, place, how in zip(
        piece.slots, chosen.plan, chosen.places, chosen.hows, strict=True
    ):
        # An address that the model would not carry was put at the end, which may not be its place.
        how = How.FORCED if how is How.RULE and not is_symbol(slot) else how
        placed = slot.placed(
            piece.text, place, how, substitution.given.strip() if substitution.is_stand_in else ""
        )
        if how is not How.OFF:
            (facts if slot.fact else terms).append(placed)
    attempts = [
        replace(
            _attempt(piece, candidate),
            text=candidate.text,
            back_translation=trip.back_translation if trip else "",
            round_trip_bleu=trip.bleu if trip else None,
            score=round(score, 2),
            chosen=candidate is chosen,
            confidence=round(candidate.confidence, 2),
        )
        for candidate, score, _drift, trip in ranking
    ]
    attempts += _failed_attempts(tries, {attempt.given for attempt in attempts}) if shows_tries else ()
    flags = tuple(fault for fault in chosen.faults if fault.kind in OF_DRAFTING)
    return Draft(piece.text, "", chosen.text, tuple(terms), tuple(facts), tuple(attempts), flags)


def _failed_attempts(tries: Tries, passed: set[str]) -> Iterable[Attempt]:
    """One for each Japanese that gave no good candidate."""
    for candidate in tries.candidates:
        if candidate.given not in passed and candidate.passes:
            passed.add(candidate.given)
    return {c.given: _attempt(tries.piece, c) for c in tries.candidates if c.given not in passed}.values()


def _attempt(piece: Source, candidate: Candidate) -> Attempt:
    stand_ins = tuple(
        StandIn(slot.entry.source, substitution.given.strip(), substitution.english, substitution.similarity)
        for slot, substitution in zip(piece.slots, candidate.plan, strict=True)
        if substitution.given.strip() not in ("", slot.span.of(piece.text))
    )
    return Attempt(candidate.given, "", stand_ins)
