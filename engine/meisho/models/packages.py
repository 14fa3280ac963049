"""One direction of a model, read where it lies: in a folder, or inside its .argosmodel file."""

import contextlib
import hashlib
import io
import json
import zipfile
from collections.abc import Iterator
from gettext import gettext as _
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, NamedTuple, Protocol, cast

from meisho.core.errors import MeishoError
from meisho.models.layouts import ARGOS_BPE, ENGINE_FILES, METADATA, WEIGHTS, layout_of
from meisho.models.weights import describe_weights

END = "</s>"
# What our own reading and the two native libraries raise on a damaged model.
DAMAGE = (OSError, ValueError, RuntimeError, LookupError, AttributeError, TypeError, zipfile.BadZipFile)


class Direction(NamedTuple):
    source: str
    target: str

    @property
    def back(self) -> "Direction":
        return Direction(self.target, self.source)


class Subwords(Protocol):
    """A model's subword tokeniser."""

    def encode(self, text: str, /) -> list[str]: ...

    def decode(self, pieces: list[str], /) -> str: ...


class Tokenisers(NamedTuple):
    source: Subwords
    target: Subwords
    ending: list[str]
    """What the model expects after the source's pieces."""

    def encode_source(self, text: str) -> list[str]:
        return self.source.encode(text) + self.ending


class Engine(NamedTuple):
    translator: Any
    positions: int
    """The most pieces that it can read or write at once, or 0."""
    disable_unk: bool
    """As the maker's own client has it: quickmt's and Marian's never write <unk>, and Argos's may."""


class ModelPackage:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.direction: Direction | None = None
        """As the package states it. Only Argos's do."""
        self.version = ""
        self.target_prefix: list[str] = []
        with self._opened() as root:
            if (layout := layout_of(root)) is None:
                raise FileNotFoundError(path)
            self._layout = layout
            if layout.argos:
                self._read_metadata(root)

    def fingerprint(self) -> str:
        with self._opened() as root, (root / self._layout.engine_file(WEIGHTS)).open("rb") as weights:
            # Any training changes the first weights, and hashing them all would slow every start.
            return hashlib.sha256(weights.read(4_000_000)).hexdigest()[:24]

    def weights_size(self) -> int:
        with self._opened() as root:
            return size_of(root / self._layout.engine_file(WEIGHTS))

    def load_tokenisers(self) -> Tokenisers:
        layout = self._layout
        with self._opened() as root:
            if layout is ARGOS_BPE and self.direction:
                from argostranslate.tokenizer import BPETokenizer

                both = BPETokenizer(self.path / layout.source_pieces, *self.direction)
                both.lazy_load()
                return Tokenisers(both, both, [])
            names = {layout.source_pieces, layout.target_pieces}
            pieces = {name: _SentencePieces((root / name).read_bytes()) for name in names}
            ending = [] if layout.argos or _ends_source_itself(root / "config.json") else [END]
            return Tokenisers(pieces[layout.source_pieces], pieces[layout.target_pieces], ending)

    def load_engine(self, workers: int) -> Engine:
        import ctranslate2

        with self._opened() as root:
            paths = (root / self._layout.engine_file(name) for name in ENGINE_FILES)
            # CTranslate2 copies whatever it is handed, so only a packed model goes through memory.
            packed = not self.path.is_dir()
            files = {path.name: io.BytesIO(path.read_bytes()) for path in paths if packed and path.is_file()}
            model_bin = self.path / self._layout.engine_file(WEIGHTS)
            with io.BytesIO(files[WEIGHTS].getvalue()) if packed else model_bin.open("rb") as stream:
                weights = describe_weights(stream)
            # A CPU would widen 16-bit floats to 32, at over twice the time and memory of int8. Other
            # models run as they were saved, since converting garbles some.
            narrowed = weights.has_16_bit_floats and "int8" in ctranslate2.get_supported_compute_types("cpu")
            # A batch a core is faster than all cores on one batch.
            translator = ctranslate2.Translator(
                str(model_bin.parent),
                files=files or None,
                compute_type="int8" if narrowed else "default",
                inter_threads=workers,
                intra_threads=1,
            )
            return Engine(translator, weights.positions, disable_unk=not self._layout.argos)

    def _read_metadata(self, root: Traversable) -> None:
        metadata = json.loads((root / METADATA).read_bytes())
        self.direction = Direction(str(metadata.get("from_code")), str(metadata.get("to_code")))
        self.version = str(metadata.get("package_version", ""))
        self.target_prefix = [prefix] if (prefix := metadata.get("target_prefix")) else []

    @contextlib.contextmanager
    def _opened(self) -> Iterator[Traversable]:
        try:
            if self.path.is_dir():
                yield self.path
            else:
                with zipfile.ZipFile(self.path) as archive:
                    [root] = zipfile.Path(archive).iterdir()
                    yield root
        except DAMAGE as error:
            raise damaged(self.path) from error


def damaged(path: Path) -> MeishoError:
    message = _("{file}: the model is damaged or has been removed. Install it again, or choose another.")
    return MeishoError(message.format(file=path))


def size_of(file: Traversable) -> int:
    """A zip's member is never read past the size that it states, so that size can be trusted."""
    if isinstance(file, zipfile.Path):
        return file.root.getinfo(file.at).file_size
    return cast(Path, file).stat().st_size


def _ends_source_itself(config: Traversable) -> bool:
    return config.is_file() and bool(json.loads(config.read_bytes()).get("add_source_eos"))


class _SentencePieces:
    """Argos's own wrapper loads by path and turns "_" into a space."""

    def __init__(self, model: bytes) -> None:
        import sentencepiece

        self._processor = sentencepiece.SentencePieceProcessor(model_proto=model)

    def encode(self, text: str, /) -> list[str]:
        return cast(list[str], self._processor.encode(text, out_type=str))

    def decode(self, pieces: list[str], /) -> str:
        return cast(str, self._processor.decode_pieces(pieces)).replace("▁", " ") if pieces else ""
