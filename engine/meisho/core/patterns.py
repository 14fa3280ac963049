"""Making regular expressions with kanji in them quick to compile."""

from functools import cache, wraps
from importlib import import_module
from typing import Any

_KANJI = range(0x3400, 0xA000)


@cache
def compile_kanji_quickly() -> None:
    """From now on, `re` keeps a range of kanji as a range.

    It would tick each of them off in a table, at a millisecond for each class, and Meisho's patterns have
    enough such classes to take a tenth of its start. What they match stays the same, as kanji have no case.
    """
    # No public option reaches this step.
    compiler: Any = import_module("re._compiler")
    tabulate = compiler._optimize_charset

    @wraps(tabulate)
    def tabulate_the_rest(members: list[Any], *case_rules: object) -> tuple[list[Any], bool]:
        kanji = [m for m in members if m[0] is compiler.RANGE and m[1][0] in _KANJI and m[1][1] in _KANJI]
        rest, has_case = tabulate([member for member in members if member not in kanji], *case_rules)
        return [*rest, *kanji], has_case

    compiler._optimize_charset = tabulate_the_rest
