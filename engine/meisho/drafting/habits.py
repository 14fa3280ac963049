"""What one model does with English in its source and with each synonym: measured, then cached."""

import re
from collections.abc import Iterable, Sequence
from math import log

from meisho.cache import fingerprint, read_cache, write_cache
from meisho.drafting import carriers
from meisho.drafting.carriers import Carrier
from meisho.drafting.spelling import find_loosely, without_accents
from meisho.models.translator import TRIAL_BEAM, Request, Translator
from meisho.progress import Progress

_VERSION = 1
_COPY_PROBES = {
    "Okurazan Temple": "{}は山の上にあります。",
    "Mirune Garden": "駅から{}まで歩きました。",
    "Tesuwa Festival": "毎年秋に{}が開かれる。",
    "Harunobe": "この町は昔、{}と呼ばれた。",
    "plum wafer": "店で{}を売っています。",
    "lantern gate": "江戸時代に{}が再建された。",
    "Sennoki-dori Street": "{}には古い店が多い。",
    "kurumaki": "私は{}が好きです。",
}
_CARRIER_SENTENCES = ["{}について説明します。", "私は{}を見た。", "これは{}の歴史である。"]
_NEIGHBOURS = 40
_FEWEST_MENTIONS = 100
_VETTED_AT_ONCE = 4


class Habits:
    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self._key = fingerprint(_VERSION, translator.fingerprint)
        stored = read_cache("habits", self._key)
        self._copying: float | None = stored.get("copying")
        self._renderings: dict[str, str] = stored.get("renderings", {})
        """The English of each word that was vetted, which is empty if it is not stable."""
        self._neighbours: dict[str, list[tuple[str, float]]] = {}

    def copying(self, progress: Progress) -> float:
        """The share of English terms, written into the source, that come out unchanged."""
        if self._copying is None:
            said = self._say([probe.format(f" {term}") for term, probe in _COPY_PROBES.items()], progress)
            self._copying = sum(term in text for term, text in zip(_COPY_PROBES, said, strict=True)) / len(
                said
            )
            self._save()
        return self._copying

    def stand_ins(self, term: str) -> list[Carrier]:
        """The synonyms that `vet` has passed so far, best first."""
        return [
            carriers.synonym(word, self._renderings[word], similarity)
            for word, similarity in self._neighbours.get(term, [])
            if self._renderings.get(word)
        ]

    def vet(self, wanted: dict[str, int], progress: Progress) -> None:
        """Try each term's synonyms in turn, until the wanted number have passed or none is left."""
        self._find_neighbours([term for term in wanted if term not in self._neighbours])
        known = len(self._renderings)
        while words := list(dict.fromkeys(self._next_to_vet(wanted))):
            alone = map(_as_a_phrase, self._say(words, progress))
            hopeful = {word: english for word, english in zip(words, alone, strict=True) if english}
            for sentence in _CARRIER_SENTENCES:
                said = self._say([sentence.format(word) for word in hopeful], progress)
                hopeful = {
                    w: e for (w, e), text in zip(hopeful.items(), said, strict=True) if _stands_in(e, text)
                }
            self._renderings |= dict.fromkeys(words, "") | hopeful
        if len(self._renderings) > known:
            self._save()

    def _next_to_vet(self, wanted: dict[str, int]) -> Iterable[str]:
        for term, count in wanted.items():
            words = [word for word, _similarity in self._neighbours[term]]
            if sum(bool(self._renderings.get(word)) for word in words) < count:
                yield from [word for word in words if word not in self._renderings][:_VETTED_AT_ONCE]

    def _find_neighbours(self, terms: Sequence[str]) -> None:
        if not terms:
            return
        from meisho.synonyms.vectors import nearest_synonyms, term_kind

        for term, synonyms in nearest_synonyms(terms, _NEIGHBOURS, _FEWEST_MENTIONS).items():
            kind = term_kind(term)
            # A model knows frequent words best, and the same last kanji keeps a temple a temple.
            ranked = sorted(
                synonyms,
                key=lambda s: (
                    -(
                        s.similarity
                        + 0.05 * log(s.count)
                        + 0.15 * (s.word[-1] == term[-1])
                        + 0.1 * (s.kind == kind)
                    )
                ),
            )
            self._neighbours[term] = [(synonym.word, synonym.similarity) for synonym in ranked]

    def _say(self, sources: Sequence[str], progress: Progress) -> list[str]:
        answers = self._translator.translate([Request(source) for source in sources], TRIAL_BEAM, progress)
        return [without_accents(best.text) for best, *_rest in answers]

    def _save(self) -> None:
        write_cache("habits", self._key, {"copying": self._copying, "renderings": self._renderings})


def _as_a_phrase(translation: str) -> str:
    phrase = re.sub(r"^(?:an?|the) |\.$", "", translation, flags=re.I)
    return phrase if re.fullmatch(r"[A-Za-z][A-Za-z.-]{2,}(?: [A-Za-z-]+){0,3}", phrase) else ""


def _stands_in(english: str, translation: str) -> bool:
    """Exactly once, and with no gloss or hyphenated tail that would be false of the term."""
    edges = [
        translation[span.start - 1 : span.start] + translation[span.end : span.end + 1]
        for span, _plural in find_loosely(translation, english)
    ]
    return "(" not in translation and len(edges) == 1 and "-" not in edges[0]
