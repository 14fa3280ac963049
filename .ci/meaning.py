"""Holds the installed `meisho` to its bars on meaning: harmful errors, doubt, and real tourism text.

usage: meaning.py SHARED
"""

import subprocess
import sys
from pathlib import Path

shared = Path(sys.argv[1])


def figures(script: str, data: str, *options: str) -> dict[str, float]:
    command = [sys.executable, shared / "checks" / script, shared / data, *options]
    words = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()
    print(data, *options, *words)
    return dict(zip(words[::2], map(float, words[1::2]), strict=True))


harm = figures("meaning.py", "cases/harmful-errors.tsv")
doubt = figures("meaning.py", "cases/judged-drafts.tsv", "--drafts")
with_lexicon = figures("drafts.py", "tourism/dev.tsv")
without = figures("drafts.py", "tourism/dev.tsv", "--no-lexicon")
bars = {
    "90% of harmful errors, with 10% false alarms": harm["caught"] >= 90 and harm["false-alarms"] <= 10,
    "80% of wrong drafts, with 20% false alarms": doubt["caught"] >= 80 and doubt["false-alarms"] <= 20,
    # The more words a starter knows, the less the lexicon can add, so the sum has a bar of its own.
    "2 chrF from the lexicon": with_lexicon["chrF"] >= without["chrF"] + 2,
    "chrF 46.4 with it": with_lexicon["chrF"] >= 46.4,
}
missed = [bar for bar, holds in bars.items() if not holds]
sys.exit(f"Missed: {'; '.join(missed)}" if missed else 0)
