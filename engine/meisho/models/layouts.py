"""The ways in which makers lay out a CTranslate2 model and its tokenisers."""

from dataclasses import dataclass
from importlib.resources.abc import Traversable

WEIGHTS = "model.bin"
METADATA = "metadata.json"
# Old models have their vocabularies as text, and no config.json.
ENGINE_FILES = (
    WEIGHTS,
    "config.json",
    *(f"{side}_vocabulary.{kind}" for side in ("shared", "source", "target") for kind in ("json", "txt")),
)
_CREDITS = ("README.md", "LICENSE", "LICENSE.txt", "LICENSE.md")


@dataclass(frozen=True)
class Layout:
    source_pieces: str
    target_pieces: str
    argos: bool = False
    """Argos packages name their languages, and never expect their client to end the source with </s>."""

    def engine_file(self, name: str) -> str:
        return f"model/{name}" if self.argos else name

    @property
    def needed(self) -> set[str]:
        return {self.source_pieces, self.target_pieces, self.engine_file(WEIGHTS)} | (
            {METADATA} if self.argos else set()
        )

    @property
    def kept(self) -> set[str]:
        """Leaves out what Meisho never runs, such as sentence splitters and training checkpoints."""
        return self.needed | {*map(self.engine_file, ENGINE_FILES), *_CREDITS}


ARGOS_BPE = Layout("bpe.model", "bpe.model", argos=True)
# Where a package has two kinds of tokeniser, the first here is the one that its maker's client takes.
LAYOUTS = (
    Layout("sentencepiece.model", "sentencepiece.model", argos=True),
    ARGOS_BPE,
    Layout("joint.spm.model", "joint.spm.model"),  # quickmt
    Layout("src.spm.model", "tgt.spm.model"),  # quickmt
    Layout("source.spm", "target.spm"),  # Marian
)


def layout_of(root: Traversable) -> Layout | None:
    return next((each for each in LAYOUTS if all((root / name).is_file() for name in each.needed)), None)
