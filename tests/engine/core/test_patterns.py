import re

import pytest

from meisho.core.patterns import compile_kanji_quickly
from meisho.japanese.script import HIRAGANA, KANJI

EVERY_CHARACTER = "".join(map(chr, range(0x21000)))


@pytest.mark.parametrize("flags", [0, re.I])
@pytest.mark.parametrize("members", [KANJI, "一-鿿", f"{KANJI}{HIRAGANA}a-z\\d", "ぁ-鿿", "一-三ſ"])
@pytest.mark.parametrize("negation", ["", "^"])
def test_a_class_with_kanji_matches_what_it_did(monkeypatch, negation, members, flags):
    def matched():
        re.purge()
        return re.findall(f"[{negation}{members}]+", EVERY_CHARACTER, flags)

    # Python's own, whatever an earlier test has run.
    own = getattr(re._compiler._optimize_charset, "__wrapped__", re._compiler._optimize_charset)
    monkeypatch.setattr(re._compiler, "_optimize_charset", own)
    before = matched()
    compile_kanji_quickly.__wrapped__()
    assert re._compiler._optimize_charset is not own
    assert matched() == before
