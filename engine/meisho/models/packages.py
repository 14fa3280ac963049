"""An Argos package, read where it lies: in a folder, or inside its .argosmodel file."""

import contextlib
import hashlib
import io
import json
import zipfile
from collections.abc import Iterator
from gettext import gettext as _
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, Protocol, cast

from meisho.errors import MeishoError


class Pieces(Protocol):
    """A model's subword tokeniser."""

    def encode(self, text: str, /) -> list[str]: ...

    def decode(self, pieces: list[str], /) -> str: ...


class Package:
    def __init__(self, path: Path) -> None:
        # Late, because importing argostranslate creates its folders.
        from argostranslate.package import IPackage

        self.path = path
        metadata = IPackage()
        with self._opened() as root:
            metadata.load_metadata_from_json(json.loads((root / "metadata.json").read_bytes()))
        self.source_language: str = metadata.from_code
        self.target_language: str = metadata.to_code
        self.version: str = metadata.package_version
        self.target_prefix: list[str] = [metadata.target_prefix] if metadata.target_prefix else []

    def fingerprint(self) -> str:
        with self._opened() as root, (root / "model" / "model.bin").open("rb") as weights:
            # Any training changes the first weights, and hashing them all would slow every start.
            return hashlib.sha256(weights.read(4_000_000)).hexdigest()[:24]

    def load_pieces(self) -> Pieces:
        with self._opened() as root:
            if (root / "bpe.model").is_file():
                from argostranslate.tokenizer import BPETokenizer

                languages = self.source_language, self.target_language
                return cast(Pieces, BPETokenizer(self.path / "bpe.model", *languages))
            return _SentencePieces((root / "sentencepiece.model").read_bytes())

    def load_engine(self, workers: int) -> Any:
        import ctranslate2

        with self._opened() as root:
            # From memory, since native code fails on paths under a Japanese user name on Windows.
            files = {file.name: io.BytesIO(file.read_bytes()) for file in (root / "model").iterdir()}
            # A batch a core is faster than all cores on one batch. "auto" garbles some models.
            return ctranslate2.Translator(
                self.path.name, files=files, compute_type="default", inter_threads=workers, intra_threads=1
            )

    @contextlib.contextmanager
    def _opened(self) -> Iterator[Traversable]:
        try:
            if self.path.is_dir():
                yield self.path
            else:
                with zipfile.ZipFile(self.path) as archive:
                    [root] = zipfile.Path(archive).iterdir()
                    yield root
        except (OSError, ValueError, RuntimeError, AttributeError, zipfile.BadZipFile) as error:
            raise MeishoError(
                _("{file}: the model is damaged or has been removed.").format(file=self.path)
            ) from error


class _SentencePieces:
    """Argos's own wrapper loads by path and turns "_" into a space."""

    def __init__(self, model: bytes) -> None:
        import sentencepiece

        self._processor = sentencepiece.SentencePieceProcessor(model_proto=model)

    def encode(self, text: str, /) -> list[str]:
        return cast(list[str], self._processor.encode(text, out_type=str))

    def decode(self, pieces: list[str], /) -> str:
        return cast(str, self._processor.decode_pieces(pieces)).replace("▁", " ") if pieces else ""
