"""Getting drafts into a project: `batch` asks, `draft_batch` works on any thread, and `take` accepts.

With a slow model, a row goes through twice: in a `QUICK` round on the starter, and then in a `BETTER` one.
"""

import logging
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from meisho.checks.context import Context
from meisho.core.database import storable
from meisho.core.errors import Cancelled, MeishoError, ModelFailure
from meisho.core.progress import Progress, unwatched
from meisho.drafting.aligning import ask_for_cues
from meisho.drafting.draft import Draft
from meisho.drafting.drafter import Options
from meisho.drafting.span_projection import Cue
from meisho.formats.document import Segment
from meisho.models.translator import Model
from meisho.paraphrase.applying import Paraphraser
from meisho.paraphrase.entries import Paraphrase
from meisho.profile import Profile
from meisho.project.encoding import decode, encode
from meisho.project.ledger import Ledger
from meisho.project.restyling import restyled
from meisho.project.rows import Change, Row
from meisho.project.store import put
from meisho.service import Service
from meisho.synonyms.choices import load_choices
from meisho.synonyms.corpus import as_word

_QUESTION = attrgetter("source", "switched", "max_length")
# The window translates back when it is asked to, and then the English as it has been edited.
_OPTIONS = Options(every_round_trip=False)


class Round(Enum):
    ONLY = auto()
    QUICK = auto()
    """Its drafts are provisional."""
    BETTER = auto()
    """Its drafts replace provisional ones."""


class Batch(NamedTuple):
    profile: Profile
    rows: tuple[Row, ...]
    round: Round = Round.ONLY


class Drafted(NamedTuple):
    batch: Batch
    results: tuple[Draft | str | None, ...]
    """For each row, its draft or why there is none. None if it had one, and only needed cues."""
    cues: tuple[tuple[int, Cue], ...] = ()
    """Each with its row's id."""


class Drafts:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._service: Service | None = None
        self.held: int | None = None
        """The id of a row that the translator is at work in. Its provisional draft stays meanwhile."""

    def of(self, id: int) -> Draft | None:
        """The whole draft of a row, read when it is asked for."""
        row = self._ledger.get(id)
        if row is None or row.drafted is None:
            return None
        for (text,) in self._ledger.store.read("SELECT draft FROM drafts WHERE id = ?", id):
            with suppress(ValueError):  # It names a method that this Meisho lacks. The row has its English.
                draft: Draft = decode(text, Draft)
                if draft.after == row.drafted:  # On a full disk, the row is newer than the file.
                    return replace(draft, flags=row.draft_findings)
        return None

    @property
    def waiting(self) -> int:
        """How many rows the model has still to see."""
        return self._ledger.waiting

    @property
    def improvable(self) -> int:
        """How many provisional drafts may be replaced now."""
        id = self.held
        held = None if id is None else self._ledger.get(id)
        return self._ledger.provisional - bool(held and held.needs_better_draft)

    def batch(self, size: int, first: Iterable[int] = (), round: Round = Round.ONLY) -> Batch:
        """Rows to draft: those with the ids in `first`, then those with no English, then the rest.

        Until the quick round is over, the better one takes only `first`, and leaves it the processor.
        """
        profile, rows = self._ledger.profile, self._ledger.rows
        if round is Round.BETTER and self.waiting:
            rows = ()
        in_turn = chain(filter(None, map(self._ledger.get, first)), (r for r in rows if r.edit is None), rows)
        waiting = filter(self._may_improve if round is Round.BETTER else attrgetter("needs_model"), in_turn)
        chosen = {row.id: row for row in islice(waiting, 3 * size)}
        return Batch(profile, tuple(chosen.values())[:size], round)

    def draft_batch(self, model: Service | Model, batch: Batch, progress: Progress = unwatched) -> Drafted:
        """Job, for one thread at a time. A row that the engine fails on gets an error, and the rest go on."""
        if isinstance(model, Model):
            if self._service is None or self._service.model is not model:
                self._service = Service(model)
            model = self._service
        # Preparing comes first, so that a failure there stops the job and isn't blamed on each row.
        whole_text = (row.source for row in self._ledger.rows)
        model.translate([], batch.profile, _OPTIONS, progress=progress, whole_text=whole_text)
        rows = {row.id: row for row in batch.rows if row.needs_draft or batch.round is Round.BETTER}
        drafts = dict(
            zip(rows, self._draft_rows(model, batch.profile, [*rows.values()], progress), strict=True)
        )
        results = tuple(drafts.get(row.id) for row in batch.rows)
        return Drafted(batch, results, _cues(model, batch.rows, progress))

    def context_of(self, row: Row) -> Context:
        """Its headings, and its neighbours in its file, whichever rows it is drafted with."""
        rows, number = self._ledger.rows, self._ledger.number(row.id)
        if number is None:
            return Context()
        sides = rows[max(number - 1, 0) : number], rows[number + 1 : number + 2]
        before, after = ("".join(each.source for each in side if each.file == row.file) for side in sides)
        return Context(before, after, row.headings)

    def other_wordings(
        self, service: Service, row: Row, max_length: int | None = None, progress: Progress = unwatched
    ) -> list[Draft]:
        """Job. Other English than the row has. Nothing is stored. The row's own limit is not applied."""
        memory = self._ledger.memory
        return service.other_wordings(
            Segment(row.source, row.place),
            self._ledger.profile,
            _OPTIONS,
            unlike=[row.translation or ""],
            max_length=max_length,
            switched=row.switched,
            context=self.context_of(row)._replace(
                match=None if memory is None else memory.nearest(row.source)
            ),
            progress=progress,
        )

    def take(self, drafted: Drafted) -> Change:
        """Store drafts, on any thread. One that is out of date is dropped, and its row stays waiting."""
        with self._ledger.lock:
            if drafted.batch.profile is not self._ledger.profile:
                return Change()
            rows, drafts, round = [], [], drafted.batch.round
            for asked, result in zip(drafted.batch.rows, drafted.results, strict=True):
                row = self._ledger.get(asked.id)
                if row is None or _QUESTION(row) != _QUESTION(asked):
                    continue
                if round is Round.BETTER and not self._may_improve(row):
                    continue
                said = {cue.source: cue for id, cue in drafted.cues if id == row.id}
                row = row._replace(
                    cues=tuple(said.get(span, Cue(span)) for span, _formats in asked.formatted)
                )
                if result is None:
                    rows.append(row)
                    continue
                if isinstance(result, str):
                    kept = row if round is Round.BETTER else row.without_draft()
                    rows.append(kept._replace(error=storable(result)))
                    continue
                row = row._replace(provisional=round is Round.QUICK)
                row = row._replace(
                    before=result.before, drafted=result.after, error="", draft_findings=result.flags
                )
                # The draft knows where its terms and facts are, so it need not be checked under the lock.
                rows.append(
                    restyled(row, partial(chain, result.terms, result.facts)) if row.edit is None else row
                )
                drafts.append({"id": row.id, "draft": encode(replace(result, flags=()))})
            return self._ledger.commit(rows, writes=[put("drafts", drafts)])

    def clear(self, errors_only: bool = False) -> Change:
        """Job. Have every row drafted again, as for another model, or only the rows that failed."""
        with self._ledger.lock:
            rows = (r for r in self._ledger.rows if r.error or (r.drafted is not None and not errors_only))
            commit = self._ledger.commit if errors_only else self._ledger.commit_profile
            return commit([row.without_draft() for row in rows])

    def clear_provisional(self) -> Change:
        """Job. Have the provisional rows drafted again, when no slow model is in use to replace them."""
        with self._ledger.lock:
            return self._ledger.commit([r.without_draft() for r in self._ledger.rows if self._may_improve(r)])

    def set_paraphrases(self, entries: Iterable[Paraphrase], progress: Progress = unwatched) -> Change:
        """Job. Follow the accepted `entries`. Rows that they reword differently are drafted again."""
        accepted = tuple(Paraphrase(e.word, e.paraphrase, True, e.form) for e in entries if e.accepted)
        if accepted == self._ledger.profile.paraphrases:
            return Change()
        old, new = Paraphraser(self._ledger.profile.paraphrases), Paraphraser(accepted)
        return self._redraft(lambda text: old.find(text) != new.find(text), progress, paraphrases=accepted)

    def follow_synonyms(self, new_vectors: bool = False, progress: Progress = unwatched) -> Change:
        """Job. Copy the user's pinned and banned synonyms, and draft the rows of changed terms again."""
        old, new = self._ledger.profile.synonyms, load_choices()
        if old == new and not new_vectors:
            return Change()

        def holds_changed_term(source: str) -> bool:
            terms = (as_word(match.entry.source) for match in self._ledger.profile.glossary.survey(source))
            return any(new_vectors or old.by_term.get(term) != new.by_term.get(term) for term in terms)

        return self._redraft(holds_changed_term, progress, synonyms=new)

    def _may_improve(self, row: Row) -> bool:
        return row.needs_better_draft and row.id != self.held

    def _redraft(self, is_affected: Callable[[str], bool], progress: Progress, **changes: object) -> Change:
        def outdated(row: Row) -> Row:
            return row.without_draft() if row.drafted is not None and is_affected(row.source) else row

        with self._ledger.transformed(outdated, progress) as rows:
            return self._ledger.commit_profile(rows, (), **changes)

    def _draft_rows(
        self, service: Service, profile: Profile, rows: Sequence[Row], progress: Progress
    ) -> list[Draft | str]:
        """A batch that fails is halved until the row at fault stands alone."""
        try:
            segments = [Segment(row.source, row.place, max_length=row.max_length) for row in rows]
            switched = [row.switched for row in rows]
            around, memory = list(map(self.context_of, rows)), self._ledger.memory
            return list(
                service.translate(
                    segments,
                    profile,
                    _OPTIONS,
                    progress=progress,
                    switched=switched,
                    contexts=around,
                    nearest=None if memory is None else memory.nearest,
                )
            )
        except (Cancelled, ModelFailure):
            raise
        except Exception as error:
            if len(rows) <= 1:
                if isinstance(error, MeishoError):
                    return [str(error)]
                logging.getLogger(__name__).error("Unexpected error", exc_info=error)
                return [f"{type(error).__name__}: {error}"]
        halves = rows[: len(rows) // 2], rows[len(rows) // 2 :]
        return [result for half in halves for result in self._draft_rows(service, profile, half, progress)]


def _cues(service: Service, rows: Sequence[Row], progress: Progress) -> tuple[tuple[int, Cue], ...]:
    """If the model fails, formatting is placed by the terms alone, or else flagged."""
    spans = [(row, span) for row in rows for span, _formats in row.formatted]
    try:
        cues = ask_for_cues([(row.source, span) for row, span in spans], service.model.forward, progress)
    except (Cancelled, ModelFailure):
        raise
    except Exception as error:
        logging.getLogger(__name__).error("Unexpected error", exc_info=error)
        return ()
    return tuple((row.id, cue) for (row, _span), cue in zip(spans, cues, strict=True))
