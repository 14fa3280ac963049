"""Build the sample pamphlet, a deck and a list of signs.

python packaging/sample/build.py FOLDER

The application's sample is a copy of the pamphlet, in resources/meisho_resources/sample/.
"""

import argparse
from pathlib import Path

from deck import build_deck
from pamphlet import build_pamphlet
from signs import build_signs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    for name, build in (
        ("pamphlet.docx", build_pamphlet),
        ("deck.pptx", build_deck),
        ("signs.xlsx", build_signs),
    ):
        (folder / name).write_bytes(build())


if __name__ == "__main__":
    main()
