"""Running several methods over the same sentences."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from meisho.drafting.drafter import Drafter, Options
from meisho.evaluation.pairs import Pair
from meisho.evaluation.scores import Scores, score
from meisho.glossary.matching import Glossary
from meisho.models.store import load_model
from meisho.progress import Progress, unwatched


@dataclass(frozen=True)
class Run:
    options: Options
    translations: list[str]
    scores: Scores
    seconds: float
    """By the clock, with loading the weights and learning what isn't cached."""


def run_method(
    pairs: Sequence[Pair],
    glossary: Glossary,
    options: Options,
    model_name: str | None = None,
    progress: Progress = unwatched,
) -> Run:
    sources = [pair.source for pair in pairs]
    terms = [[match.entry.target for match in glossary.find(source)] for source in sources]
    # A model remembers its decodes, so a shared one would favour whichever method ran last.
    model = load_model(model_name)
    start = time.perf_counter()
    drafter = Drafter(model, glossary, options)
    drafter.prepare(sources, progress)
    drafts = drafter.draft(sources, progress)
    seconds = time.perf_counter() - start
    translations = [" ".join(draft.after.split()) for draft in drafts]
    return Run(options, translations, score(translations, [pair.reference for pair in pairs], terms), seconds)
