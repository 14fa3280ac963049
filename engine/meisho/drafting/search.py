"""The search for candidates: rounds of tries from quick to slow, batched across all the pieces."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from meisho.checks.placement import How
from meisho.checks.source import Source
from meisho.core.progress import Progress, pausably
from meisho.drafting import substitutions
from meisho.drafting.candidates import Candidate, verify
from meisho.drafting.forcing import force
from meisho.drafting.hints import Hint, hints_for
from meisho.drafting.model_probes import ModelProbes
from meisho.drafting.name_spelling import NameSpeller
from meisho.drafting.ranking import Ranked, Scoreboard, least_faulty, promise, shortlist
from meisho.drafting.retry_order import RetryOrder, may_be_read
from meisho.drafting.substitutions import Plan, Substitution, write_source
from meisho.english.names import plain_english
from meisho.facts.dates import era_year
from meisho.japanese.folding import fold
from meisho.models.translator import TRIAL_BEAM, Hypothesis, Request, Translator

NARROW_BEAM = 2
_ROUNDS = 4
_MOST_FORCED = 8
_MUCH_DRIFT = 4
_LITTLE_DRIFT_A_WORD = 0.1
_WIDE_BEAM = 8
# Looking at a draft takes longer than decoding it, so the others of its search wait until these are wrong.
_MOST_PROMISING = 4
# So do drafts this far below the likeliest. They are mostly padding, which would sway the vote.
_FAR_BEHIND = 0.5


@dataclass
class Tries:
    """What has been tried on one piece."""

    piece: Source
    lexicon: bool
    candidates: list[Candidate] = field(default_factory=list)
    plans: list[Plan] = field(default_factory=list)
    hints: set[Hint] = field(default_factory=set)
    """They go into every later try."""
    _ranked: tuple[int, list[Ranked], Ranked] | None = None

    def __post_init__(self) -> None:
        self._scoreboard = Scoreboard(self.piece, self.lexicon)

    def _ranking(self) -> tuple[list[Ranked], Ranked]:
        """The order of merit, and the first of the best standing in it."""
        if self._ranked is None or self._ranked[0] != len(self.candidates):
            in_order = self._scoreboard.in_order(self.candidates)
            self._ranked = len(self.candidates), in_order, shortlist(in_order, 1, 0)[0]
        return self._ranked[1:]

    @property
    def in_order(self) -> list[Ranked]:
        return self._ranking()[0]

    @property
    def best(self) -> Candidate:
        return self._ranking()[1].candidate

    @property
    def drift(self) -> float:
        """How much even the best loses or invents."""
        return self._ranking()[1].drift

    @property
    def has_drifted(self) -> bool:
        return self.drift > _MUCH_DRIFT

    @property
    def is_faithful(self) -> bool:
        """Another search would seldom do better. Only the lexicon can tell."""
        is_unaided = self.lexicon and How.REPLACED not in self.best.hows
        return is_unaided and self.drift <= _LITTLE_DRIFT_A_WORD * len(self.piece.meaning.words)

    @property
    def unforced(self) -> Candidate:
        """The best that the model said of its own accord."""
        free = (c for c in self.candidates if all(each.how is not How.FORCED for each in c.plan))
        return next(least_faulty(free))

    @cached_property
    def names(self) -> NameSpeller | None:
        return NameSpeller(self.piece) if self.lexicon else None

    @property
    def closest(self) -> Candidate:
        return min(self.candidates, key=_distance)

    @property
    def latest(self) -> Candidate:
        """The try with the fewest slots missing, of those with the latest plan."""
        own = (candidate for candidate in self.candidates if candidate.plan is self.plans[-1])
        return min(own, key=_distance)

    @property
    def bare(self) -> str:
        """All that the model said of the piece before any term was changed."""
        return " ".join(candidate.said for candidate in self.candidates if candidate.plan is self.plans[0])

    def substitutions_tried(self, number: int) -> list[Substitution]:
        return [plan[number] for plan in self.plans]


class Search:
    tries_clauses = True
    """Whether a piece that fails whole is worth trying in halves."""

    def __init__(
        self, translator: Translator, probes: ModelProbes, lexicon: bool, progress: Progress
    ) -> None:
        self._lexicon = lexicon
        self._translator = translator
        self._order = RetryOrder(probes, progress)
        self._progress = progress
        self._renderings: dict[str, str] = {}

    def propose(self, pieces: Sequence[Source], beam: int) -> list[Tries]:
        """Candidates for each piece in the model's own words. At least one of them leaks nothing."""
        everything = [Tries(piece, self._lexicon) for piece in pieces]
        self._learn_renderings(pieces)
        self._try(self._first_plans(everything), beam)
        self._add_hints(everything)
        for round_number in range(_ROUNDS):
            wanted = [(t, self._to_change(t, round_number)) for t in self._open(everything, round_number)]
            # A later round is less likely to pass, so it gets less.
            self._try(self._next_plans(wanted, round_number), TRIAL_BEAM if round_number else beam)
        # With one word given, a model may lose another.
        self._try([(tries, tries.best.plan) for tries in self._add_hints(everything)], NARROW_BEAM)
        self._drop_failed_stand_ins(everything)
        # A fault of the decoder's, such as a loop, may not come again in a narrower search.
        faulty = [t for t in everything if t.best.faults and not t.best.missing and len(t.plans) == 1]
        self._decode([(t, t.plans[0], Request(t.best.given)) for t in faulty], TRIAL_BEAM)
        return everything

    def force_missing(self, everything: Sequence[Tries]) -> None:
        """Add candidates in which the decoder is made to say what is missing, one slot a round."""
        for _round in range(_MOST_FORCED):
            lacking = [tries for tries in everything if tries.best.missing]
            before = [len(tries.best.missing) for tries in lacking]
            forced = force(self._translator, [(tries.piece, tries.best) for tries in lacking], self._progress)
            self._decode(
                [(t, f.plan, f.request) for t, own in zip(lacking, forced, strict=True) for f in own],
                TRIAL_BEAM,
            )
            for tries, count, own in zip(lacking, before, forced, strict=True):
                for plan, request, inserted in own:
                    if len(tries.best.missing) == count:
                        self._verify(tries, plan, request, [Hypothesis(inserted, tries.best.model_score)])
            everything = [t for t, count in zip(lacking, before, strict=True) if len(t.best.missing) < count]

    def vary(self, everything: Sequence[Tries]) -> None:
        """Add more candidates than a draft needs, for the translator to choose from."""
        self._decode([(t, t.unforced.plan, Request(t.unforced.given)) for t in everything], _WIDE_BEAM)

    def _drop_failed_stand_ins(self, everything: Sequence[Tries]) -> None:
        """A try with a failed stand-in can't be shown. Keep just what worked, to leave less to force."""
        spoilt = [t for t in everything if len(t.closest.missing) < len(t.best.missing) or t.best.leaks]
        self._try([(tries, _without_failed_stand_ins(tries)) for tries in spoilt], TRIAL_BEAM)
        self._try([(t, _without_stand_ins(t.piece)) for t in everything if t.best.leaks], TRIAL_BEAM)

    def _add_hints(self, everything: Sequence[Tries]) -> list[Tries]:
        """Returns those that got more. What a model lacks is what its own best draft so far has lost."""
        grown = []
        for tries in everything if self._lexicon and self._order.copies else ():
            if new := set(hints_for(tries.piece, tries.best.coverage)) - tries.hints:
                tries.hints |= new
                grown.append(tries)
        return grown

    def _learn_renderings(self, pieces: Sequence[Source]) -> None:
        terms = dict.fromkeys(slot.entry.source for piece in pieces for slot in piece.slots if not slot.fact)
        new = [term for term in terms if term not in self._renderings]
        answers = self._translator.translate([Request(term) for term in new], TRIAL_BEAM, self._progress)
        for term, (best, *_rest) in zip(new, answers, strict=True):
            english = plain_english(best.text)
            self._renderings[term] = english if len(english) > 3 and len(english.split()) <= 5 else ""

    def _first_plans(self, everything: Sequence[Tries]) -> list[tuple[Tries, Plan]]:
        """The source as it is, but for what the model must not see."""
        hidden = [[n for n, slot in enumerate(t.piece.slots) if not may_be_read(slot)] for t in everything]
        wanted = list(zip(everything, hidden, strict=True))
        self._order.vet_synonyms([(t.piece, t.piece.slots[n]) for t, numbers in wanted for n in numbers], 0)
        return [
            (t, self._order.next_plan(t.piece, _without_stand_ins(t.piece), {n: [] for n in numbers}, ""))
            for t, numbers in wanted
        ]

    def _open(self, everything: Sequence[Tries], round_number: int) -> list[Tries]:
        """A model that copies gets even a passing piece with the English written in, for more choice."""
        is_for_choice = not round_number and self._order.copies
        return [t for t in everything if not t.best.passes or (is_for_choice and not t.is_faithful)]

    def _to_change(self, tries: Tries, round_number: int) -> list[int]:
        latest, slots = tries.latest, tries.piece.slots
        failed = latest.to_retry or [
            n for n, substitution in enumerate(latest.plan) if substitution.is_stand_in and latest.leaks
        ]
        if not round_number and (self._order.copies or not failed):
            # What the model got right once it may get wrong in a new sentence, and copying is free.
            # It also makes up names for the eras that it doesn't know.
            fragile = (
                n for n, slot in enumerate(slots) if not slot.fact or era_year(fold(slot.entry.source))
            )
            return sorted({*failed, *fragile})
        return failed

    def _next_plans(
        self, wanted: Sequence[tuple[Tries, list[int]]], round_number: int
    ) -> list[tuple[Tries, Plan]]:
        self._order.vet_synonyms(
            [(t.piece, t.piece.slots[n]) for t, numbers in wanted for n in numbers], round_number
        )
        plans = []
        for tries, numbers in wanted:
            tried = {number: tries.substitutions_tried(number) for number in numbers}
            plans.append((tries, self._order.next_plan(tries.piece, tries.plans[-1], tried, tries.bare)))
        return plans

    def _try(self, plans: Sequence[tuple[Tries, Plan]], beam: int) -> None:
        wanted = [(t, plan, Request(write_source(t.piece, plan, t.hints))) for t, plan in plans]
        new = [
            (tries, plan, request)
            for tries, plan, request in wanted
            if not any(c.given == request.source and c.plan == plan for c in tries.candidates)
        ]
        for tries, plan, _request in new:
            tries.plans.append(plan)
        self._decode(new, beam)

    def _decode(self, work: Sequence[tuple[Tries, Plan, Request]], beam: int) -> None:
        answers = self._translator.translate(
            [request for _tries, _plan, request in work], beam, self._progress
        )
        for (tries, plan, request), hypotheses in zip(work, answers, strict=True):
            self._progress(0, 1)
            least = max(each.score for each in hypotheses) - _FAR_BEHIND
            in_order = sorted(hypotheses, key=lambda each: (each.score < least, -promise(tries.piece, each)))
            most = None if beam == _WIDE_BEAM else _MOST_PROMISING
            first = [each for each in in_order[:most] if each.score >= least]
            self._verify(tries, plan, request, first)
            if len(first) < len(in_order) and tries.best.is_wrong:
                self._verify(tries, plan, request, in_order[len(first) :])

    def _verify(self, tries: Tries, plan: Plan, request: Request, hypotheses: Sequence[Hypothesis]) -> None:
        bare = tries.bare
        tries.candidates += (
            verify(tries.piece, plan, request.source, h, self._renderings, bare, tries.names)
            for h in pausably(hypotheses)
        )


def _distance(candidate: Candidate) -> tuple[int, bool]:
    return len(candidate.missing), candidate.leaks


def _without_stand_ins(piece: Source) -> Plan:
    return tuple(
        substitutions.as_typed(piece, slot) if may_be_read(slot) else substitutions.at_the_end()
        for slot in piece.slots
    )


def _without_failed_stand_ins(tries: Tries) -> Plan:
    """The substitutions that worked, and the rest as typed, ready for forcing."""
    closest = tries.closest
    typed = _without_stand_ins(tries.piece)
    return tuple(
        typed[number] if closest.hows[number] is How.MISSING and substitution.is_stand_in else substitution
        for number, substitution in enumerate(closest.plan)
    )
