"""Round-trip BLEU: how much of the Japanese comes back when its translation is translated back."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from meisho.core.progress import Progress, unwatched
from meisho.japanese.folding import normalise
from meisho.japanese.tokens import words
from meisho.models.translator import TRIAL_BEAM, Request, Translator


class RoundTrip(NamedTuple):
    back_translation: str
    bleu: float


def round_trips(
    backward: Translator, pairs: Sequence[tuple[str, str]], progress: Progress = unwatched
) -> list[RoundTrip]:
    """For each (Japanese, its English), the way back and its BLEU against that Japanese."""
    returned = backward.translate([Request(english) for _japanese, english in pairs], TRIAL_BEAM, progress)
    return [
        scored_trip(japanese, back.text)
        for (japanese, _english), (back, *_rest) in zip(pairs, returned, strict=True)
    ]


def scored_trip(japanese: str, back_translation: str) -> RoundTrip:
    bleu = _bleu().sentence_score(_spaced(back_translation), [_spaced(japanese)])
    return RoundTrip(back_translation, bleu.score)


def _spaced(japanese: str) -> str:
    return " ".join(words(normalise(japanese).text))


@cache
def _bleu() -> Any:
    from sacrebleu.metrics.bleu import BLEU

    # sacrebleu's own Japanese tokeniser would need a second MeCab.
    return BLEU(tokenize="none", effective_order=True)
