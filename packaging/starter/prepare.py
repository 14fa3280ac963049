"""Turn the corpora into the pairs and the vocabulary that training reads.

A step whose file is already in the output folder is skipped.
"""

import argparse
import csv
import io
import json
import lzma
import random
import re
import string
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

import sentencepiece
from alignment import Aligner
from cleaning import clean_english, normalise
from dictionary import Entry, common_word_pairs, noun_glosses, noun_pairs, read_edict
from morphology import Analyser, polite_ending
from notices import notice_pairs
from pairs import Pair, read_pairs, read_table, write_pairs
from sentencepiece.sentencepiece_model_pb2 import ModelProto

PAMPHLET_PAIRS = Path(__file__).with_name("pamphlet_pairs.tsv")
VOCABULARY_SIZE = 12_000
VOCABULARY_SAMPLE_PAIRS = 130_000
RAREST_CHARACTER_COUNT = 4
SCORE_OF_AN_ADDED_LETTER = -15
ALWAYS_COVERED = string.printable[:94] + "āīūēōĀĪŪĒŌâîûêôéèàçüöä¥€£°×·–—‘’“”〜～※〒→"

# The topic, the Japanese and the English.
Row = tuple[str, str, str]


def held_out_sources(paths: list[Path]) -> set[str]:
    """The Japanese of .tsv pairs, of .jsonl cases, and of plain text by line and by sentence."""
    found = []
    for path in paths:
        text = path.read_text("utf-8-sig")
        if path.suffix == ".tsv":
            found += [row[1] for row in read_table(path)]
        elif path.suffix == ".jsonl":
            found += [json.loads(line)["source"] for line in text.split("\n") if line]
        else:
            found += text.split("\n") + re.findall(r"[^。\n]+。", text)
    return set(map(normalise, found))


def read_glossary(path: Path) -> dict[str, str]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {normalise(row[0]): normalise(row[1]).lower() for row in csv.reader(file) if row}


def corpus_rows(corpora: list[Path]) -> Iterator[Row]:
    for corpus in corpora:
        with lzma.open(corpus, "rt", encoding="utf-8", newline="\n") as lines:
            for line in lines:
                article, japanese, english = map(normalise, line.split("\t"))
                yield article[:3], japanese, english


def pamphlet_rows() -> Iterator[Row]:
    for _subject, japanese, english in read_table(PAMPHLET_PAIRS):
        yield "PAMPHLET", normalise(japanese), normalise(english)


def aligned_pairs(
    rows: Iterable[Row], lexicon: dict[str, str], edict: list[Entry], held_out: set[str]
) -> Iterator[Pair]:
    translations = noun_glosses(edict)
    for japanese, english in lexicon.items():
        if re.fullmatch(r"[a-z][a-z' .-]{2,60}", english):
            translations.setdefault(japanese, []).append(english.removeprefix("the "))
    analyser, aligner, seen = Analyser(), Aligner(translations), set()
    for topic, japanese, english in rows:
        if japanese in held_out or lexicon.get(japanese) == english.lower():
            continue
        words = analyser.words(japanese)
        english = clean_english(japanese, aligner.prefer_english(words, english))
        is_entry = lexicon.get(japanese) == english.lower()
        if not english or is_entry or (japanese, english) in seen:
            continue
        seen.add((japanese, english))
        spans = aligner.spans(japanese, words, english)
        yield Pair(topic, japanese, english, spans, polite_ending(japanese, words))


def vocabulary_of(package: Path) -> bytes:
    """The package's own, with any letter that it lacks and a glossary may hold."""
    (root,) = zipfile.Path(package).iterdir()
    model = ModelProto.FromString((root / "sentencepiece.model").read_bytes())
    known = {piece.piece for piece in model.pieces}
    for character in ALWAYS_COVERED:
        if character not in known:
            model.pieces.add(piece=character, score=SCORE_OF_AN_ADDED_LETTER)
    return model.SerializeToString()


def train_vocabulary(pairs: list[Pair]) -> bytes:
    counts = Counter("".join(pair.japanese for pair in pairs).replace(" ", ""))
    frequent = {c for c, n in counts.items() if n >= RAREST_CHARACTER_COUNT and c.isprintable()}
    characters = sorted(frequent.union(ALWAYS_COVERED))
    sample = random.Random(0).sample(pairs, min(len(pairs), VOCABULARY_SAMPLE_PAIRS))
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(
            [*characters, *(text for pair in sample for text in (pair.japanese, pair.english))]
        ),
        model_writer=model,
        vocab_size=VOCABULARY_SIZE,
        required_chars="".join(characters),
        character_coverage=0.999,
        split_digits=True,
        seed_sentencepiece_size=200_000,
        shrinking_factor=0.65,
        num_threads=1,
        minloglevel=2,
    )
    return model.getvalue()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("output", type=Path, help="folder for the prepared data")
    add("--corpus", type=Path, nargs="+", required=True, help=".tsv.xz: id, Japanese, English")
    add("--edict", type=Path, required=True, help="EDICT in EUC-JP")
    add("--lexicon", type=Path, required=True, help="CSV that locates terms, and is never taught")
    add("--held-out", type=Path, nargs="+", required=True, help=".tsv, .jsonl or .txt")
    add("--held-out-glossary", type=Path, nargs="*", default=[], help="CSV, never taught")
    add("--start", type=Path, help="the .argosmodel that training will begin from, for its vocabulary")
    arguments = parser.parse_args()

    arguments.output.mkdir(parents=True, exist_ok=True)
    lexicon, edict = read_glossary(arguments.lexicon), list(read_edict(arguments.edict))
    held_out = held_out_sources(arguments.held_out)
    barred = held_out.union(lexicon, *map(read_glossary, arguments.held_out_glossary))
    short = chain(common_word_pairs(edict), notice_pairs(random.Random(0)))
    parts = {
        "corpus": aligned_pairs(corpus_rows(arguments.corpus), lexicon, edict, held_out),
        "pamphlets": aligned_pairs(pamphlet_rows(), lexicon, edict, barred),
        "short": (pair for pair in short if normalise(pair.japanese) not in barred),
        "nouns": (pair for pair in noun_pairs(edict) if pair.japanese not in barred),
    }
    pairs = []
    for name, part in parts.items():
        if not (path := arguments.output / f"{name}.jsonl.bz2").exists():
            write_pairs(path, part)
        pairs += read_pairs(path)
    if not (path := arguments.output / "sentencepiece.model").exists():
        path.write_bytes(vocabulary_of(arguments.start) if arguments.start else train_vocabulary(pairs))
    print(len(pairs), "pairs:", dict(Counter(pair.topic for pair in pairs)))


if __name__ == "__main__":
    main()
