"""What a method of drafting is, and the simplest one."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Protocol

from meisho.checks.checker import judge
from meisho.checks.source import Source
from meisho.core.progress import Progress
from meisho.drafting.draft import Draft
from meisho.japanese.folding import normalise
from meisho.models.translator import Request, Translator


class DraftingMethod(Protocol):
    """A sentence comes short enough for a model, with its terms and facts.

    A method flags only what it alone can know, such as a decoder's fault. The checks judge the rest.
    """

    def prepare(self, sentences: Iterable[Source], progress: Progress) -> None:
        """A chance to learn from the whole text first. `draft` must also work on unseen sentences."""
        return

    def draft(self, sentences: Sequence[Source], progress: Progress) -> list[Draft]: ...


class PlainMethod(DraftingMethod):
    """Changes nothing, and says which terms the model got right by itself."""

    def __init__(self, translator: Translator) -> None:
        self._translator = translator

    def draft(self, sentences: Sequence[Source], progress: Progress) -> list[Draft]:
        bare = translate_bare(self._translator, [sentence.text for sentence in sentences], progress)
        drafts = []
        for sentence, english in zip(sentences, bare, strict=True):
            terms = (replace(term, italic=False, gloss="") for term in judge(sentence, english).terms)
            drafts.append(Draft(sentence.text, english, english, tuple(terms)))
        return drafts


def translate_bare(translator: Translator, texts: Sequence[str], progress: Progress) -> list[str]:
    """What the model makes of each text with no glossary."""
    answers = translator.translate([Request(normalise(text).text) for text in texts], progress=progress)
    return [best.text for best, *_rest in answers]
