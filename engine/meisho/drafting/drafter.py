"""The way in to drafting: any texts in, one draft for each out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from meisho.drafting.draft import Draft, Method
from meisho.drafting.joining import join_drafts
from meisho.drafting.plain import DraftingMethod, PlainMethod, Sentence
from meisho.glossary.matching import Glossary
from meisho.japanese.script import has_japanese
from meisho.japanese.sentences import split_sentences, split_to_fit
from meisho.models.translator import Model
from meisho.progress import Progress, unwatched
from meisho.spans import Span, trimmed

LONGEST_SENTENCE = 160
"""Characters. Models learn from shorter sentences, and drop or repeat clauses in longer ones."""
_SENTENCES_A_ROUND = 600


@dataclass(frozen=True)
class Options:
    method: Method = Method.AUTO
    corpus_generation: bool = True
    round_trip: bool = True


class Drafter:
    def __init__(self, model: Model, glossary: Glossary, options: Options | None = None) -> None:
        self._glossary = glossary
        self._method = _method(model, options or Options())

    def prepare(self, texts: Sequence[str], progress: Progress = unwatched) -> None:
        """Learn what the method needs from the whole text, before it is drafted in any batches."""
        sentences: list[Sentence] = []
        for done, text in enumerate(texts):
            progress(done, len(texts))
            sentences += (sentence for _span, sentence in self._sentences(text))
        self._method.prepare(list(dict.fromkeys(sentences)), progress)

    def draft(self, texts: Sequence[str], progress: Progress = unwatched) -> list[Draft]:
        """A draft of each text. Text with no Japanese comes back unchanged."""
        pieces = {text: self._sentences(text) for text in dict.fromkeys(texts)}
        sentences = list(dict.fromkeys(sentence for text in pieces.values() for _span, sentence in text))
        drafts: dict[Sentence, Draft] = {}
        for done in range(0, len(sentences), _SENTENCES_A_ROUND):
            batch = sentences[done : done + _SENTENCES_A_ROUND]
            drafted = self._method.draft(batch, lambda _done, _total: progress(len(drafts), len(sentences)))
            drafts.update(zip(batch, drafted, strict=True))
            progress(len(drafts), len(sentences))
        return [join_drafts(text, [(span, drafts[piece]) for span, piece in pieces[text]]) for text in texts]

    def _sentences(self, text: str) -> list[tuple[Span, Sentence]]:
        found = []
        for whole in split_sentences(text):
            sentence = whole.of(text)
            if not has_japanese(sentence):
                continue
            matches = self._glossary.find(sentence)
            for piece in split_to_fit(sentence, LONGEST_SENTENCE, [match.span for match in matches]):
                span = trimmed(piece, sentence)
                inside = (
                    replace(m, span=m.span.moved(-span.start)) for m in matches if m.span.overlaps(span)
                )
                if span.start < span.end:
                    found.append((span.moved(whole.start), Sentence(span.of(sentence), tuple(inside))))
        return found


def _method(model: Model, options: Options) -> DraftingMethod:
    if options.method is Method.PLAIN:
        return PlainMethod(model)
    from meisho.drafting.published import PlaceholderMethod, SynonymMethod

    if options.method is Method.PLACEHOLDER:
        return PlaceholderMethod(model)
    return SynonymMethod(model, options.corpus_generation, options.round_trip)
