"""The way in to drafting: any texts in, one draft for each out."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from typing import TYPE_CHECKING

from meisho.checks.checker import Checker, judge
from meisho.checks.context import Context
from meisho.checks.finding import Finding, FindingKind
from meisho.checks.placement import How
from meisho.checks.source import Source
from meisho.core.progress import Progress, unwatched
from meisho.core.spans import Span, trimmed
from meisho.drafting.doubting import doubt_draft
from meisho.drafting.draft import Draft, Method
from meisho.drafting.joining import join_drafts
from meisho.drafting.mending import mended
from meisho.drafting.method import DraftingMethod, PlainMethod
from meisho.drafting.paraphrased import ParaphrasedMethod
from meisho.drafting.tags import TaggedMethod
from meisho.drafting.threads import in_threads
from meisho.facts.style import HouseStyle
from meisho.glossary.matching import Glossary
from meisho.japanese.script import needs_translation
from meisho.japanese.sentences import split_sentences, split_to_fit
from meisho.lexicon.given_readings import by_name, readings_within
from meisho.models.translator import LanguageModel, Model
from meisho.paraphrase.applying import Paraphraser
from meisho.paraphrase.entries import Paraphrase
from meisho.synonyms.choices import Choices

if TYPE_CHECKING:
    from meisho.drafting.auto import AutoMethod
    from meisho.drafting.prompted.method import PromptedMethod

LONGEST_SENTENCE = 160
"""Characters. Models learn from shorter sentences, and drop or repeat clauses in longer ones."""
# Few enough for progress to be seen, and enough to fill a decoder's batches or a language model's slots.
_SENTENCES_A_SHARE = 40
# With fewer, they would too often all be in Python at once, and leave the decoder idle.
_THREADS = 5


@dataclass(frozen=True)
class Options:
    method: Method = Method.AUTO
    corpus_generation: bool = True
    round_trip: bool = True
    explain: bool = True
    """Off, `auto` lists only the tries that could win, and makes only the round trips that decide."""
    lexicon: bool = True
    """Off, `auto` leaves rare words and unlisted names to the model."""
    every_round_trip: bool = True
    """Off, `auto` makes only the round trips that decide, even when it explains."""


class Drafter:
    def __init__(
        self,
        model: Model,
        glossary: Glossary,
        options: Options | None = None,
        paraphrases: Iterable[Paraphrase] = (),
        style: HouseStyle | None = None,
        synonyms: Choices | None = None,
    ) -> None:
        """Of `paraphrases`, only the accepted apply."""
        options = options or Options()
        self._checker = Checker(glossary, style or HouseStyle())
        self._is_bare = options.method is Method.PLAIN
        # A language model keeps the cores busy by itself, and the published methods learn as they go.
        self._threads = _THREADS if options.method in (Method.AUTO, Method.PLAIN) and not model.is_slow else 1
        self._listed = by_name((entry.source, entry.reading) for entry in glossary.entries if entry.reading)
        self._readings = self._listed
        self._model, self._options, self._synonyms = model, options, synonyms or Choices()
        self._paraphraser = Paraphraser(paraphrases)
        self._method = self._wrapped(_method(model, options, self._synonyms))

    def prepare(self, texts: Iterable[str], progress: Progress = unwatched) -> None:
        """Learn what the method needs from the whole text, before it is drafted in any batches."""
        sentences = (sentence for text in texts for _span, sentence in _sentences(self._checker.read(text)))
        self._method.prepare(sentences, progress)

    def read_names_as(self, readings: Iterable[tuple[str, str]]) -> None:
        """Each name with the kana that the document gives for it, which comes before the glossary's."""
        self._readings = self._listed | own if (own := by_name(readings)) else self._listed

    def draft(
        self,
        texts: Sequence[str],
        progress: Progress = unwatched,
        switched: Sequence[Collection[Span]] = (),
        max_lengths: Sequence[int | None] = (),
        contexts: Sequence[Context] = (),
    ) -> list[Draft]:
        """A draft of each text. Text with no Japanese comes back unchanged.

        `switched` has, for each text, the spans of the matches that the translator switched off or on.
        """
        spans = map(frozenset, switched or [()] * len(texts))
        requests = list(zip(texts, spans, max_lengths or [None] * len(texts), strict=True))
        sources = {}
        for request, context in zip(requests, contexts or [Context()] * len(texts), strict=True):
            progress(0, len(texts))
            if request not in sources:
                sources[request] = self._read(*request, context)
        cuts = {request: list(_sentences(source)) for request, source in sources.items()}
        sentences = list(dict.fromkeys(sentence for cut in cuts.values() for _span, sentence in cut))
        drafts: dict[Source, Draft] = {}
        judged = {}

        def report(*_of_a_share: int) -> None:
            progress(len(drafts), len(sentences))

        shares = [
            sentences[at : at + _SENTENCES_A_SHARE] for at in range(0, len(sentences), _SENTENCES_A_SHARE)
        ]
        with in_threads(self._method.draft, shares, self._threads, report) as results:
            in_order = zip(sentences, chain.from_iterable(results), strict=True)
            # A text is judged as soon as its sentences are drafted, while the decoder goes on with others.
            for request, source in sources.items():
                while any(sentence not in drafts for _span, sentence in cuts[request]):
                    drafts.update([next(in_order)])
                report()
                draft = join_drafts(source.text, [(at, drafts[s]) for at, s in cuts[request]])
                is_as_given = self._is_bare or not cuts[request]
                judged[request] = _judged(source, draft if is_as_given else mended(source, draft))
        return [judged[request] for request in requests]

    def other_wordings(
        self,
        text: str,
        switched: Collection[Span],
        max_length: int | None,
        context: Context,
        progress: Progress,
    ) -> list[Draft]:
        """Different drafts of one text by `auto`, best first. With a limit, only those that keep to it."""
        from meisho.drafting.wordings import MOST_WORDINGS, OtherWordings

        source = self._read(text, switched, max_length, context)
        cut = list(_sentences(source))
        wordings = OtherWordings(_auto(self._model, self._options, self._synonyms).search)
        method = self._wrapped(wordings)
        drafts: dict[str, Draft] = {}
        for shortest_first, number in product([False, True][: 1 + bool(max_length)], range(MOST_WORDINGS)):
            wordings.shortest_first, wordings.number = shortest_first, number
            parts = method.draft([sentence for _span, sentence in cut], progress)
            draft = join_drafts(text, [(span, part) for (span, _s), part in zip(cut, parts, strict=True)])
            if draft.after not in drafts:
                drafts[draft.after] = _judged(source, draft)
        return [
            d for d in drafts.values() if all(flag.kind is not FindingKind.OVER_LIMIT for flag in d.flags)
        ]

    def _read(
        self, text: str, switched: Collection[Span], max_length: int | None, context: Context
    ) -> Source:
        source = self._checker.read(text, switched, max_length)
        if self._model.is_slow:
            source = replace(source, context=context._replace(segment=text, max_length=max_length))
        readings = readings_within(text, self._readings) if self._readings else ()
        return replace(source, readings=readings) if readings else source

    def _wrapped(self, method: DraftingMethod) -> DraftingMethod:
        if not isinstance(method, PlainMethod):
            method = TaggedMethod(method, self._model.forward)
        if self._paraphraser:
            method = ParaphrasedMethod(method, self._paraphraser, self._model.forward)
        return method


def _sentences(source: Source) -> Iterator[tuple[Span, Source]]:
    """The Japanese sentences of a segment, with any that is too long for a model cut at its commas."""
    for whole in split_sentences(source.text):
        sentence = source.part(whole)
        for piece in split_to_fit(sentence.text, LONGEST_SENTENCE, [slot.span for slot in sentence.slots]):
            span = trimmed(piece, sentence.text)
            if needs_translation(span.of(sentence.text)):
                yield span.moved(whole.start), sentence.part(span)


def _judged(source: Source, draft: Draft) -> Draft:
    """The draft with the findings that anyone's translation would get, and then those of its making."""
    checked = judge(source, draft.after)
    forced = (
        Finding(FindingKind.FORCED, placed.target, placed.source_span, placed.target_span)
        for placed in (*draft.terms, *draft.facts)
        if placed.how is How.FORCED
    )
    own = {finding.key: finding for finding in (*forced, *draft.flags)}
    doubts = doubt_draft(source, draft.after, checked, draft.attempts)
    return replace(draft, flags=(*checked.findings, *own.values(), *doubts), passed_over=checked.passed_over)


def _auto(model: Model, options: Options, synonyms: Choices) -> "AutoMethod | PromptedMethod":
    from meisho.drafting.auto import AutoMethod
    from meisho.drafting.ranking import Choosing

    way_back = model.backward if options.round_trip else None
    choosing = Choosing(way_back, options.explain, options.explain and options.every_round_trip)
    if isinstance(model.forward, LanguageModel):
        from meisho.drafting.prompted.method import PromptedMethod

        return PromptedMethod(model.forward, synonyms, choosing, options.lexicon)
    return AutoMethod(model.forward, synonyms, choosing, options.lexicon)


def _method(model: Model, options: Options, synonyms: Choices) -> DraftingMethod:
    if options.method is Method.PLAIN:
        return PlainMethod(model.forward)
    if options.method is Method.AUTO:
        return _auto(model, options, synonyms)
    from meisho.drafting.published.methods import PlaceholderMethod, SynonymMethod

    if options.method is Method.PLACEHOLDER:
        return PlaceholderMethod(model)
    return SynonymMethod(model, synonyms, options.corpus_generation, options.round_trip)
