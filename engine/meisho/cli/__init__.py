"""The `meisho` command."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from meisho.core.errors import MeishoError
from meisho.core.imports import import_one_at_a_time
from meisho.core.patterns import compile_kanji_quickly

# Each is a module here, with `add_arguments` and `run`. Only the one that is asked for is imported.
_COMMANDS = {
    "translate": "Translate files and folders.",
    "check": "Check a translation against its Japanese and your glossary.",
    "count": "Count a job's characters against the memory, and quote for it.",
    "glossary": "Show how a glossary file is read, convert it, or list the terms that it lacks.",
    "clients": "List, add, export and import clients, each with its glossaries, style and memory.",
    "learn": "Learn from your own texts and translations.",
    "models": "List, install, download, choose and remove translation models.",
    "evaluate": "Compare the methods on sentences that a human has translated.",
    "judge": "Compare two methods or models by eye, without knowing which is which.",
}
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    # numpy's idle threads spin, on the cores that the model needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import_one_at_a_time()
    compile_kanji_quickly()
    # Python would otherwise look through every draft and dictionary for garbage, just before it exits.
    atexit.register(gc.freeze)
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A CP932 pipe has no ō.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        if _asks_for_window(words):
            from meisho_gui.app import main as open_window

            return open_window(Path(words[0]) if words else None)
        # Commands speak English. Otherwise gettext searches the disk for each segment's place.
        os.environ["LANGUAGE"] = "C"
        # Drafting makes many small values and few cycles, so the usual rate of collection is waste.
        gc.set_threshold(50_000)
        arguments = _parser(words[0]).parse_args(words)
        return int(arguments.run(arguments))
    except MeishoError as error:
        print(f"meisho: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        # Files have their own messages. This is standard output, on a full disk or a closed pipe.
        print(f"meisho: {error.filename or 'output'}: {error.strerror or error}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("meisho: interrupted.", file=sys.stderr)
        return _INTERRUPTED


def _asks_for_window(words: Sequence[str]) -> bool:
    if len(words) != 1:
        return not words
    # A bare word that names no file is a mistyped command.
    return words[0] not in _COMMANDS and (Path(words[0]).exists() or bool(Path(words[0]).suffix))


def _parser(asked: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="meisho",
        description="Translate Japanese into English offline, obeying your glossary.",
        epilog="With no command, or with only a file, meisho opens its window.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == asked:
            module = import_module(f"meisho.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser
