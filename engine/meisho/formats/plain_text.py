"""Plain text, which comes back line for line."""

from collections.abc import Sequence

from meisho.japanese.script import has_japanese
from meisho.japanese.sentences import split_sentences
from meisho.spans import splice, trimmed


class PlainText:
    def __init__(self, text: str) -> None:
        self._text = text
        sentences = (trimmed(span, text) for span in split_sentences(text))
        self._spans = [span for span in sentences if has_japanese(span.of(text))]
        self.segments = [span.of(text) for span in self._spans]

    def render(self, translations: Sequence[str]) -> str:
        """The text with a translation in each segment's place."""
        edits = []
        for span, translation in zip(self._spans, translations, strict=True):
            # English needs a space between sentences where Japanese has none.
            gap = " " if self._text[span.end : span.end + 1].strip() else ""
            edits.append((span, " ".join(translation.splitlines()) + gap))
        return splice(self._text, edits)[0]
