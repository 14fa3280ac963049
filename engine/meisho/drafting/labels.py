"""The stock words of signs and tables. With no sentence around them, a model guesses or romanises."""

from functools import cache

import meisho_resources
from meisho.japanese.folding import fold


def stock_label(japanese: str) -> str | None:
    """The usual English, if the whole text is such a label."""
    return _labels().get(fold(japanese))


@cache
def _labels() -> dict[str, str]:
    rows = (
        line.split("\t") for line in (meisho_resources.ROOT / "labels.tsv").read_text("utf-8").splitlines()
    )
    return {fold(spelling): english for spellings, english in rows for spelling in spellings.split("|")}
