"""The same rules, judge and ranking as `auto` has for any model, around a search of its own."""

from collections.abc import Sequence
from dataclasses import replace

from meisho.checks.source import Source
from meisho.core.progress import Progress
from meisho.drafting.auto import Tree
from meisho.drafting.draft import Draft
from meisho.drafting.method import DraftingMethod
from meisho.drafting.prompted.briefing import brief_for
from meisho.drafting.prompted.search import PromptedSearch
from meisho.drafting.ranking import Choosing
from meisho.drafting.rule_drafts import needs_model
from meisho.drafting.search import Search
from meisho.drafting.substitutions import as_typed, write_source
from meisho.models.translator import Brief, LanguageModel
from meisho.synonyms.choices import Choices


class PromptedMethod(DraftingMethod):
    def __init__(self, model: LanguageModel, synonyms: Choices, choosing: Choosing, lexicon: bool) -> None:
        self._model = model
        self._synonyms = synonyms
        # A round trip that is only for show would double the wait.
        self._choosing = choosing._replace(shows_round_trip=False)
        self._lexicon = lexicon

    def search(self, progress: Progress) -> Search:
        return PromptedSearch(self._model, self._synonyms, self._lexicon, progress)

    def draft(self, sentences: Sequence[Source], progress: Progress) -> list[Draft]:
        """With no term in a sentence, the glossary changes nothing, so its draft is also its `before`."""
        drafts = Tree(self.search(progress), sentences).drafts(self._choosing, progress)
        read = [number for number, sentence in enumerate(sentences) if needs_model(sentence)]
        before = {number: drafts[number].after for number in read}
        with_terms = [number for number in read if sentences[number].terms]
        answers = self._model.answer([self._without_glossary(sentences[n]) for n in with_terms], progress)
        before.update(zip(with_terms, (answer.text for answer in answers), strict=True))
        return [replace(draft, before=before.get(number, "")) for number, draft in enumerate(drafts)]

    def _without_glossary(self, sentence: Source) -> Brief:
        bare = replace(sentence, slots=tuple(slot for slot in sentence.slots if slot.fact))
        plan = tuple(as_typed(bare, slot) for slot in bare.slots)
        return brief_for(bare, plan, write_source(bare, plan), self._lexicon)
