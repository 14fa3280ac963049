"""Other ways to say one segment, as good by the judge as its best draft."""

from collections.abc import Callable, Sequence

from meisho.checks.source import Source
from meisho.core.progress import Progress
from meisho.drafting.auto import Tree
from meisho.drafting.draft import Draft
from meisho.drafting.method import DraftingMethod
from meisho.drafting.ranking import Ranked, shortlist
from meisho.drafting.search import Search, Tries

MOST_WORDINGS = 8
_MOST_RANKED = 40
# Less than the loss of one ordinary noun.
_MORE_DRIFT = 1.5


class OtherWordings(DraftingMethod):
    """Searches once, more widely than `auto`. Each later `draft` gives the wording that `number` names.

    It is a method so that tags and paraphrases wrap it as they do any other.
    """

    def __init__(self, search: Callable[[Progress], Search]) -> None:
        self.number = 0
        self.shortest_first = False
        self._search = search
        self._tree: Tree | None = None
        self._ranked: dict[Source, list[Ranked]] = {}

    def draft(self, sentences: Sequence[Source], progress: Progress) -> list[Draft]:
        if self._tree is None:
            search = self._search(progress)
            self._tree = Tree(search, sentences)
            search.vary(self._tree.leaves)
            self._ranked = {tries.piece: _ranked(tries) for tries in self._tree.leaves}
        return self._tree.assemble([[self._chosen(ranked)] for ranked in self._ranked.values()])

    def _chosen(self, ranked: list[Ranked]) -> Ranked:
        if self.shortest_first:
            ranked = sorted(ranked, key=lambda one: len(one.candidate.text))
        return ranked[self.number % len(ranked)]


def _ranked(tries: Tries) -> list[Ranked]:
    """Leaving words out is no way to be short."""
    ranked = shortlist(tries.in_order, _MOST_RANKED)
    return [one for one in ranked if one.drift <= ranked[0].drift + _MORE_DRIFT]
