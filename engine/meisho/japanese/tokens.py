"""Words and parts of speech, from fugashi and unidic-lite."""

import re
import shlex
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

_lock = threading.Lock()
# MeCab stops at NUL, can't encode a lone surrogate, and fails on very long input.
_RUN = re.compile(r"[^\s\x00\ud800-\udfff]{1,2000}")
_LONGEST_REMEMBERED = 200


class Token(NamedTuple):
    surface: str
    start: int
    end: int
    pos: tuple[str, ...]
    """UniDic's four levels, such as ("名詞", "固有名詞", "地名", "一般")."""
    base: str
    """The dictionary form, spelt as in the text."""
    reading: str
    """Katakana, or empty for a word that the dictionary lacks."""
    form: str = ""
    """The conjugated form, such as "連体形", or empty for a word that doesn't conjugate."""
    lemma: str = ""
    """The dictionary form in its standard spelling: 蜂蜜 for はちみつ. That of a name is in katakana."""


def tokenise(text: str) -> list[Token]:
    """The words of `text`, with offsets into it. White space belongs to no word."""
    return list(_remembered(text) if len(text) <= _LONGEST_REMEMBERED else _tokens(text))


def _tokens(text: str) -> list[Token]:
    tokens = []
    for run in _RUN.finditer(text):
        with tagger() as tag:
            nodes = [(node.surface, node.feature_raw) for node in tag(run[0])]
        end = run.start()
        for surface, features in nodes:
            start, end = end, end + len(surface)
            pos, base, reading, form, lemma = _features(features)
            tokens.append(Token(surface, start, end, pos, base or surface, reading, form, lemma))
    return tokens


# The glossary, the facts, the lexicon and the checks each ask for the words of the same sentence.
_remembered = lru_cache(maxsize=2048)(_tokens)


def spelling(tokens: Sequence[Token]) -> str:
    return "".join(token.surface for token in tokens)


def words(text: str) -> list[str]:
    return [token.surface for token in tokenise(text)]


@lru_cache(maxsize=50_000)
def _features(raw: str) -> tuple[tuple[str, ...], str, str, str, str]:
    fields = raw.split(",")
    known = len(fields) > 17
    form = fields[5].strip("*").partition("-")[0]
    # A lemma may have a note after it, as パーク-park has.
    base, reading, lemma = (
        (fields[10], fields[17].strip("*"), fields[7].partition("-")[0]) if known else ("",) * 3
    )
    return tuple(fields[:4]), base, reading, form, lemma


@contextmanager
def tagger() -> Iterator[Any]:
    """Its nodes change at its next call, so copy what is wanted before leaving the block.

    Threads share one, since each would map the whole dictionary again.
    """
    with _lock:
        yield _load_tagger()


@cache
def _load_tagger() -> Any:
    import fugashi
    import unidic_lite

    folder = Path(unidic_lite.DICDIR)
    return fugashi.GenericTagger(shlex.join(["-r", str(folder / "mecabrc"), "-d", str(folder)]))
