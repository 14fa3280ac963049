"""What a stage of training reads: pairs drawn from each source by its share, and varied afresh."""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from random import Random

from eras import with_years_restyled
from inlining import Inliner
from pairs import Pair, read_pairs
from swapping import Swapper
from written import WrittenPairs

# Of the pairs drawn. A word has a tenth as many pieces as a sentence.
SHARES = {
    "CORPUS": 0.44,
    "WRITTEN": 0.34,
    "PUBLIC": 0.03,
    "SIGN": 0.025,
    "WORD": 0.03,
    "NOUN": 0.06,
    "PLACE": 0.045,
    "LIST": 0.03,
}
# Within the corpus, sights count for more than biographies.
TOPIC_WEIGHTS = {"SAT": 3.5, "BLD": 3.5, "SNT": 2.5, "GNM": 2.5, "ROD": 1.5, "CLT": 1.3, "BDS": 1, "RLW": 0.6}
OTHER_TOPICS_WEIGHT = 0.25
# A written pair is drawn in inverse proportion to this plus the times that it has been drawn. So late
# arrivals catch up, and no pair is drilled.
HEAD_START = 3
INLINED_SHARE, SWAPPED_SHARE = 0.27, 0.33
POLITE_SHARE = 0.35
RESTYLED_YEARS_SHARE = 0.5
SENTENCES_TO_TAKE_TERMS_FROM = 100_000


class Mixture:
    def __init__(self, data: Path, written: Path, direction: str) -> None:
        self._direction, self._written = direction, WrittenPairs(data, written)
        self._pools: dict[str, list[Pair]] = defaultdict(list)
        # The collector would walk these millions of objects again and again, in every process.
        gc.disable()
        for path in sorted(data.glob("*.jsonl.bz2")):
            for pair in read_pairs(path):
                self._pools[pair.topic if pair.topic in SHARES else "CORPUS"].append(pair)
        gc.freeze()
        gc.enable()
        corpus, nouns, places = (self._pools[name] for name in ("CORPUS", "NOUN", "PLACE"))
        self._corpus_odds = list(accumulate(TOPIC_WEIGHTS.get(p.topic, OTHER_TOPICS_WEIGHT) for p in corpus))
        self._swapper = Swapper(nouns, places, corpus)
        sample = Random(0).sample(corpus, min(len(corpus), SENTENCES_TO_TAKE_TERMS_FROM))
        self._inliner = Inliner(sample + self._written.read(), [noun.english for noun in nouns])

    def refresh(self, times_drawn: Counter[str]) -> list[Pair]:
        """Read the written pairs again, and return them. `times_drawn` goes by their Japanese."""
        written = self._pools["WRITTEN"] = self._written.read()
        self._written_odds = list(accumulate(1 / (HEAD_START + times_drawn[p.japanese]) for p in written))
        self._swapper.take_nouns_of(written)
        return written

    def pairs(self, random: Random) -> Iterator[Pair]:
        names = [name for name in SHARES if self._pools[name] or name == "LIST"]
        odds = {"CORPUS": self._corpus_odds, "WRITTEN": self._written_odds}
        while True:
            (name,) = random.choices(names, [SHARES[name] for name in names])
            if name == "LIST":
                yield self._swapper.list_pair(random)
            else:
                yield random.choices(self._pools[name], cum_weights=odds.get(name))[0]

    def vary(self, pair: Pair, random: Random) -> tuple[str, str]:
        """The source and the target."""
        japanese, english = pair.japanese, pair.english
        if pair.polite_ending and random.random() < POLITE_SHARE:
            cut, ending = pair.polite_ending
            if not pair.spans or pair.spans[-1].japanese_end <= cut:
                japanese = japanese[:cut] + ending
        lot = random.random()
        if pair.spans and lot < INLINED_SHARE and self._direction == "ja_en":
            japanese, english = self._inliner.inline(pair, japanese, random)
        elif pair.spans and lot > 1 - SWAPPED_SHARE and pair.topic != "LIST":
            japanese, english = self._swapper.swap(pair, japanese, random)
        elif pair.topic == "NOUN":
            english = english[0].upper() + english[1:]
        # Our NFKC folds the full-width tilde, and SentencePiece's leaves it alone.
        japanese = japanese.replace("~", random.choice("~〜～"))
        if self._direction == "en_ja":
            return english, japanese
        if "年" in japanese and random.random() < RESTYLED_YEARS_SHARE:
            japanese = with_years_restyled(japanese, english, random)
        return japanese, english
