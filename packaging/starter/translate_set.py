"""Translate a terminology set with the bare model, to tune decoding and to measure copying."""

import argparse
import json
import re
import tempfile
import time
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

import ctranslate2
import sentencepiece


def with_terms_inlined(case: dict[str, Any]) -> str:
    terms = dict(case["terms"])
    pattern = "|".join(map(re.escape, sorted(terms, key=len, reverse=True)))
    return re.sub(pattern, lambda match: " " + terms[match[0]], case["source"])


def copied_terms(case: dict[str, Any], translation: str) -> int:
    """Occurrences that stand in the translation letter for letter, as whole words."""
    wanted, found = Counter(english for _, english in case["terms"]), 0
    for english in sorted(wanted, key=len, reverse=True):
        pattern = rf"(?<![A-Za-z]){re.escape(english)}(?![A-Za-z])"
        translation, count = re.subn(pattern, " ", translation, count=wanted[english])
        found += count
    return found


class Package:
    def __init__(self, path: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(path) as archive:
            archive.extractall(scratch)
            (root,) = Path(scratch).iterdir()
            self._translator = ctranslate2.Translator(str(root / "model"), intra_threads=1)
            self._vocabulary = sentencepiece.SentencePieceProcessor(
                model_proto=(root / "sentencepiece.model").read_bytes()
            )

    def translate(self, sentences: list[str], **options: float) -> list[str]:
        pieces = self._vocabulary.encode(sentences, out_type=str)
        results = self._translator.translate_batch(pieces, max_batch_size=32, **options)
        return [self._vocabulary.decode(result.hypotheses[0]) for result in results]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("package", type=Path, help="an .argosmodel that export.py wrote")
    add("cases", type=Path, help=".jsonl with source and terms")
    add("output", type=Path, help="text file for one translation a line")
    add("--inline", action="store_true", help="write each term's English into the source")
    add("--options", type=json.loads, default={"beam_size": 4}, help="for CTranslate2, as JSON")
    arguments = parser.parse_args()

    cases = [json.loads(line) for line in arguments.cases.read_bytes().splitlines()]
    sources = [with_terms_inlined(case) if arguments.inline else case["source"] for case in cases]
    package = Package(arguments.package)
    began = time.process_time()
    translations = package.translate(sources, **arguments.options)
    print(f"{len(sources)} sentences in {time.process_time() - began:.1f} s of CPU time")
    arguments.output.write_text("\n".join(translations) + "\n", "utf-8")
    if arguments.inline:
        copied = sum(map(copied_terms, cases, translations))
        print(f"{copied} of {sum(len(case['terms']) for case in cases)} terms copied exactly")


if __name__ == "__main__":
    main()
