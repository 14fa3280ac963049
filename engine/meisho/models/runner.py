"""Runs a CTranslate2 model in batches, on every core, and never decodes the same request twice."""

import os
import threading
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice
from typing import Any

from meisho.core.progress import Progress, unwatched
from meisho.models.packages import END, Engine, ModelPackage, Subwords, Tokenisers
from meisho.models.translator import FULL_BEAM, Hypothesis, Request

# A larger batch outgrows the processor's cache. It also can't be stopped midway, when the user cancels.
_PIECES_A_BATCH = 1500
# Below this, two half batches take as long as one whole.
_FEWEST_PIECES = 600
_WEIGHT_OF_SCORING = 12
# The first hypotheses to finish omit the most, so a search waits for three times the beam size.
_PATIENCE = 3
_REMEMBERED_DECODES = 20_000
# Beyond this, they would only wait for Python to read their drafts.
_MOST_WORKERS = 8
# CTranslate2 may put <s> and </s> round a source.
_ADDED_PIECES = 2
# The log probability of a piece past a model's last position: less likely than any that it scores.
_UNREAD = -100.0


class Runner:
    """The `Translator` for a package. The weights load at the first call, and threads may share it."""

    def __init__(self, package: ModelPackage) -> None:
        self._package = package
        self._workers = min(_MOST_WORKERS, os.cpu_count() or 1)
        self._lock = threading.Lock()
        self._loaded: tuple[Tokenisers, Engine] | None = None
        self._decoded: OrderedDict[tuple[Request, int], tuple[Hypothesis, ...]] = OrderedDict()

    @cached_property
    def fingerprint(self) -> str:
        return self._package.fingerprint()

    def translate(
        self, requests: Sequence[Request], beam: int = FULL_BEAM, progress: Progress = unwatched
    ) -> list[tuple[Hypothesis, ...]]:
        if not requests:
            return []
        tokenisers, engine = self._load()
        with self._lock:
            known = {r: self._decoded[r, beam] for r in requests if (r, beam) in self._decoded}
        new = [request for request in dict.fromkeys(requests) if request not in known]
        sources = [tokenisers.encode_source(request.source) for request in new]
        patience = _PATIENCE if beam > 1 else 1

        def start(batch: list[int]) -> Any:
            prefixes = [self._package.target_prefix + tokenisers.target.encode(new[n].prefix) for n in batch]
            longest = max(len(sources[n]) for n in batch)
            # Room for any honest translation, and an early end to a loop.
            room = max(3 * longest + 16, max(map(len, prefixes)) + longest + 16)
            return engine.translator.translate_batch(
                [sources[n] for n in batch],
                target_prefix=prefixes if any(prefixes) else None,
                beam_size=beam,
                patience=patience,
                num_hypotheses=beam * patience,
                max_input_length=engine.positions,
                max_decoding_length=min(room, engine.positions or room),
                disable_unk=engine.disable_unk,
                return_end_token=True,
                return_scores=True,
                asynchronous=True,
            )

        for number, result in self._run([len(source) * beam for source in sources], start, progress):
            read_whole = not 0 < engine.positions < len(sources[number]) + _ADDED_PIECES
            hypothesis = partial(self._hypothesis, tokenisers.target, read_whole)
            known[new[number]] = tuple(map(hypothesis, result.hypotheses, result.scores))
        with self._lock:
            self._decoded.update(((request, beam), known[request]) for request in new)
            while len(self._decoded) > _REMEMBERED_DECODES:
                self._decoded.popitem(last=False)
        return [known[request] for request in requests]

    def score(self, pairs: Sequence[tuple[str, str]], progress: Progress = unwatched) -> list[list[float]]:
        if not pairs:
            return []
        tokenisers, engine = self._load()
        sources = [tokenisers.encode_source(source) for source, _translation in pairs]
        words = [
            [tokenisers.target.encode(word) for word in translation.split()] for _source, translation in pairs
        ]
        lead = self._package.target_prefix
        targets = [lead + [piece for word in sentence for piece in word] for sentence in words]

        def start(batch: list[int]) -> Any:
            chosen = [sources[n] for n in batch], [targets[n] for n in batch]
            return engine.translator.score_batch(
                *chosen, max_input_length=engine.positions, asynchronous=True
            )

        scores: list[list[float]] = [[] for _pair in pairs]
        # Scoring holds the whole vocabulary for every piece at once, so large batches are slow.
        sizes = [
            len(source) + _WEIGHT_OF_SCORING * len(target)
            for source, target in zip(sources, targets, strict=True)
        ]
        for number, result in self._run(sizes, start, progress):
            unread = [_UNREAD] * (len(targets[number]) + 1 - len(result.log_probs))
            of_pieces = iter(result.log_probs[len(lead) :] + unread)
            scores[number] = [sum(islice(of_pieces, len(word))) for word in words[number]] + [sum(of_pieces)]
        return scores

    def _load(self) -> tuple[Tokenisers, Engine]:
        with self._lock:
            if self._loaded is None:
                self._loaded = self._package.load_tokenisers(), self._package.load_engine(self._workers)
            return self._loaded

    def _hypothesis(self, target: Subwords, read_whole: bool, pieces: list[str], score: float) -> Hypothesis:
        complete = pieces[-1:] == [END]
        text = target.decode(pieces[len(self._package.target_prefix) : -1 if complete else None])
        return Hypothesis(" ".join(text.split()), score, complete and read_whole)

    def _run(
        self, sizes: Sequence[int], start: Callable[[list[int]], list[Any]], progress: Progress
    ) -> Iterator[tuple[int, Any]]:
        """Each item's number and result. Few batches wait at a time, so that a cancelled job ends soon."""
        batches = _batches(sizes, min(_PIECES_A_BATCH, max(_FEWEST_PIECES, sum(sizes) // self._workers + 1)))
        running: deque[tuple[list[int], list[Any]]] = deque()
        done = 0
        while True:
            running += ((batch, start(batch)) for batch in islice(batches, self._workers + 1 - len(running)))
            if not running:
                return
            batch, futures = running.popleft()
            yield from zip(batch, (future.result() for future in futures), strict=True)
            done += len(batch)
            progress(done, len(sizes))


def _batches(sizes: Sequence[int], room: int) -> Iterator[list[int]]:
    """Items of similar size, to save padding. The largest go first, so the cores finish together."""
    batch: list[int] = []
    filled = 0
    for number in sorted(range(len(sizes)), key=lambda number: -sizes[number]):
        batch.append(number)
        filled += sizes[number]
        if filled >= room:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch
