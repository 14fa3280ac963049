"""What a paraphrase dictionary holds."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

THRESHOLD = 20
"""A word is rare if the pairs hold it at most this often."""
EPOCHS = 50


class Form(StrEnum):
    CAREFUL = "careful"
    """Dictionary forms of ordinary words, conjugated to fit, on the evidence of several sentences."""
    PAPER = "paper"
    """As published: any token for any other, on the evidence of one sentence."""


class Example(NamedTuple):
    source: str = ""
    reworded: str = ""
    before: str = ""
    """What the model makes of `source`."""
    after: str = ""
    """What it makes of `reworded`."""
    reference: str = ""
    """The human translation."""


@dataclass(frozen=True, slots=True)
class Paraphrase:
    word: str
    paraphrase: str
    accepted: bool | None = None
    """None until it is reviewed. Only an accepted entry applies."""
    form: Form = Form.CAREFUL
    gain: float | None = None
    """The mean rise in the score, which runs from 0 to 100, over the sentences tried."""
    sentences: int | None = None
    cosine: float | None = None
    example: Example = field(default_factory=Example)
    note: str = ""
