"""Translate files."""

import argparse
import sys
from pathlib import Path

from meisho.cli.glossary import read_entries
from meisho.drafting.draft import Method
from meisho.errors import MeishoError
from meisho.facts.style import Clock, HouseStyle, Yen
from meisho.files import decode_text, read_bytes, write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", type=Path, metavar="INPUT")
    parser.add_argument(
        "-g", "--glossary", action="append", default=[], type=Path, help="may be repeated; the first wins"
    )
    parser.add_argument("-o", "--output", type=Path, help="default: standard output")
    parser.add_argument("--method", type=Method, choices=list(Method), default=Method.AUTO)
    parser.add_argument("--model", metavar="NAME", help="see `meisho models list`")
    parser.add_argument(
        "--yen", type=Yen, choices=list(Yen), default=Yen.WORD, help="500 yen, ¥500 or JPY 500"
    )
    parser.add_argument("--clock", type=Clock, choices=list(Clock), default=Clock.AS_WRITTEN)
    parser.add_argument("--report", type=Path, metavar="FILE.json", help="write each segment's story")


def run(arguments: argparse.Namespace) -> int:
    from meisho.drafting.drafter import Drafter, Options
    from meisho.drafting.report import report_json
    from meisho.formats.plain_text import PlainText
    from meisho.glossary.matching import Glossary
    from meisho.models.store import load_model

    _refuse_overwriting([*arguments.inputs, *arguments.glossary], [arguments.output, arguments.report])
    documents = [PlainText(decode_text(read_bytes(path), str(path))) for path in arguments.inputs]
    model = load_model(arguments.model)
    options = Options(arguments.method, style=HouseStyle(arguments.yen, arguments.clock))
    drafter = Drafter(model, Glossary(read_entries(arguments.glossary)), options)
    segments = [segment for document in documents for segment in document.segments]
    drafter.prepare(segments)
    drafts = drafter.draft(segments)
    translations = iter(drafts)
    text = "".join(d.render([next(translations).after for _segment in d.segments]) for d in documents)
    if arguments.output:
        write_atomically(arguments.output, text.encode())
    else:
        sys.stdout.buffer.write(text.encode())
    if arguments.report:
        write_atomically(arguments.report, report_json(drafts, model.name, arguments.method).encode())
    print(f"{len(drafts)} segments, {sum(bool(d.flags) for d in drafts)} to review.", file=sys.stderr)
    return 0


def _refuse_overwriting(inputs: list[Path], outputs: list[Path | None]) -> None:
    for output in filter(None, outputs):
        if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
            raise MeishoError(f"{output}: this is an input, so it won't be overwritten. Name another file.")
