"""An endless stream of batches of one shape, with fresh variations of the pairs on every pass."""

import gc
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy
import sentencepiece
from inlining import Inliner
from pairs import JAPANESE_SCRIPT, Pair, read_pairs

UNKNOWN, START, END = 0, 1, 2
# Japanese takes about a fifth fewer pieces than its English.
SOURCE_LENGTH, ROW_LENGTH = 104, 128
IGNORED = -100
OPEN_ROWS = 24
INLINED_SHARE = 0.32
POLITE_SHARE = 0.35
SHARE_WITH_ANOTHER_NOUN = 0.3
# How often a pass holds a pair: sights count for more than biographies.
TOPIC_WEIGHTS = {
    "SAT": 1.7,
    "BLD": 1.6,
    "SNT": 1.3,
    "GNM": 1.4,
    "CLT": 1.1,
    "BDS": 1.0,
    "ROD": 1.0,
    "RLW": 0.8,
    "TAT": 0.8,
    "WORD": 3.0,
    "NOUN": 2.0,
    "SIGN": 1.0,
    "PAMPHLET": 4.0,
}
OTHER_TOPICS_WEIGHT = 0.45

Example = tuple[list[int], list[int]]


def load_vocabulary(data: Path) -> sentencepiece.SentencePieceProcessor:
    return sentencepiece.SentencePieceProcessor(model_proto=(data / "sentencepiece.model").read_bytes())


def target_pieces(vocabulary: sentencepiece.SentencePieceProcessor, direction: str) -> list[int]:
    """The pieces that a direction may write. Leaving out the rest halves the output layer."""

    def is_writable(piece: str) -> bool:
        if JAPANESE_SCRIPT.search(piece):
            return direction == "en_ja"
        return direction == "ja_en" or len(piece.lstrip("▁")) <= 2

    ids = range(len(vocabulary))
    return [i for i in ids if i <= END or is_writable(vocabulary.id_to_piece(i))]


def piece_names(
    vocabulary: sentencepiece.SentencePieceProcessor, direction: str
) -> tuple[list[str], list[str]]:
    """What each row of the source's embeddings stands for, and each row of the target's."""
    names = vocabulary.id_to_piece(list(range(len(vocabulary))))
    return names, [names[piece] for piece in target_pieces(vocabulary, direction)]


def pack(examples: Iterator[Example]) -> Iterator[numpy.ndarray]:
    """Put sentences side by side in rows, so that one compiled graph serves every batch.

    A row has seven layers: pieces, positions and sentence numbers of the source, the same of the
    decoder's input, and the pieces to predict. Padding is sentence 0.
    """
    rows: list[tuple[int, int, list[Example]]] = []
    for source, target in examples:
        for index, (source_used, target_used, members) in enumerate(rows):
            used = source_used + len(source), target_used + len(target)
            if used[0] <= SOURCE_LENGTH and used[1] <= ROW_LENGTH:
                rows[index] = *used, [*members, (source, target)]
                break
        else:
            rows.append((len(source), len(target), [(source, target)]))
        if len(rows) > OPEN_ROWS:
            fullest = max(range(len(rows)), key=lambda i: rows[i][0] + rows[i][1])
            yield lay_out(rows.pop(fullest)[2])


def lay_out(members: list[Example]) -> numpy.ndarray:
    row = numpy.zeros((7, ROW_LENGTH), numpy.int16)
    row[6] = IGNORED
    s = t = 0
    for number, (source, target) in enumerate(members, 1):
        s_end, t_end = s + len(source), t + len(target)
        row[0, s:s_end], row[1, s:s_end], row[2, s:s_end] = source, range(len(source)), number
        row[3, t:t_end], row[4, t:t_end] = [START, *target[:-1]], range(len(target))
        row[5, t:t_end], row[6, t:t_end] = number, target
        s, t = s_end, t_end
    return row


class Batches:
    def __init__(self, data: Path, direction: str) -> None:
        # The collector would walk these millions of objects again and again, in every process.
        gc.disable()
        self._pairs = [pair for path in sorted(data.glob("*.jsonl.bz2")) for pair in read_pairs(path)]
        gc.freeze()
        gc.enable()
        self._vocabulary, self._direction = load_vocabulary(data), direction
        self._nouns = [pair for pair in self._pairs if pair.topic == "NOUN"]
        pieces = target_pieces(self._vocabulary, direction)
        self._target_index = {piece: i for i, piece in enumerate(pieces) if piece != UNKNOWN}

    def stream(self, rows: int, share: int, shares: int, seed: int) -> Iterator[numpy.ndarray]:
        """Batches from one of so many equal shares of the pairs."""
        packed = pack(self._examples(self._pairs[share::shares], Random(seed * shares + share)))
        while True:
            yield numpy.stack([next(packed) for _ in range(rows)], axis=1)

    def texts(self, pairs: Sequence[Pair], random: Random) -> Iterator[tuple[str, str]]:
        """Source and target, without end."""
        inliner = Inliner(pairs, random)
        while True:
            drawn = [
                pair
                for pair in pairs
                for _ in range(int(TOPIC_WEIGHTS.get(pair.topic, OTHER_TOPICS_WEIGHT) + random.random()))
            ]
            random.shuffle(drawn)
            for pair in drawn:
                japanese, english = pair.japanese, pair.english
                if pair.polite_ending and random.random() < POLITE_SHARE:
                    cut, ending = pair.polite_ending
                    if not pair.spans or pair.spans[-1].japanese_end <= cut:
                        japanese = japanese[:cut] + ending
                # Our NFKC folds the full-width tilde, and SentencePiece's leaves it alone.
                japanese = japanese.replace("~", random.choice("~〜～"))
                inlined_share = INLINED_SHARE * (1.5 if pair.topic in ("SIGN", "PAMPHLET") else 1)
                if self._direction == "ja_en" and pair.spans and random.random() < inlined_share:
                    japanese, english = inliner.inline(pair, japanese)
                elif pair.spans and random.random() < SHARE_WITH_ANOTHER_NOUN:
                    japanese, english = inliner.with_noun(pair, japanese, random.choice(self._nouns))
                elif pair.topic == "NOUN":
                    english = english[0].upper() + english[1:]
                yield (japanese, english) if self._direction == "ja_en" else (english, japanese)

    def example(self, source: str, target: str) -> Example | None:
        """None for a pair that is too long, or whose target the model could not write."""
        encode = self._vocabulary.encode
        source_ids = [*encode(source), END]
        target_ids = [self._target_index.get(piece, UNKNOWN) for piece in (*encode(target), END)]
        if UNKNOWN in target_ids or len(source_ids) > SOURCE_LENGTH or len(target_ids) > ROW_LENGTH:
            return None
        return source_ids, target_ids

    def _examples(self, pairs: Sequence[Pair], random: Random) -> Iterator[Example]:
        return filter(None, (self.example(*texts) for texts in self.texts(pairs, random)))
