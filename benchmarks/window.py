"""How soon the window is up, how long it ever stops answering, and its memory, at a size and at a tenth.

Each size runs in three fresh processes, with the real model drafting by `auto`. The first opens the sample
from an empty home. The second opens the document and works in it while a 2 ms timer notes the longest gap in
each phase. The third starts on that project.

Run: xvfb-run -s "-screen 0 1920x1080x24" python benchmarks/window.py [--segments N] [--seconds S]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from pathlib import Path

Figures = dict[str, float]


def write_text(path: Path, segments: int) -> None:
    """The sample's sentences, each made unique by a name and a number, so that no cache helps."""
    from meisho.glossary.files import read_glossary
    from meisho.japanese.sentences import split_sentences
    from meisho_gui.sample import SAMPLE_GLOSSARY, SAMPLE_TEXT

    lines = SAMPLE_TEXT.with_suffix(".txt").read_text("utf-8").splitlines()
    sentences = [span.of(line) for line in lines for span in split_sentences(line) if line.endswith("。")]
    names = [entry.source for entry in read_glossary(SAMPLE_GLOSSARY).entries[:17]]
    made = map("{}から{}メートル先では、{}".format, cycle(names), count(10), cycle(sentences))
    path.write_text("\n".join(islice(made, segments)), "utf-8")


def start(launched: float, sample: bool) -> Figures:
    """Through the real entry point, to the last project or to the first draft of the sample."""
    from meisho.cli import main
    from meisho_gui import app
    from meisho_gui.sample import SAMPLE_TEXT

    figures: Figures = {}
    begin = app.begin

    def watched(window: "app.Window", path: Path | None) -> None:
        from PySide6.QtCore import QTimer

        def look() -> None:
            if window.windowHandle().isExposed():
                figures.setdefault("window up (s)", time.time() - launched)
            if window.row and (window.row.drafted or not sample):
                window.repaint()
                name = "the sample's first draft (s)" if sample else "back at yesterday's row (s)"
                figures[name] = time.time() - launched
                timer.stop()
                window.close()

        begin(window, path)
        timer = QTimer(window, interval=5)
        timer.timeout.connect(look)
        timer.start()

    app.begin = watched
    main([str(SAMPLE_TEXT)] if sample else [])
    return figures


def work(text: Path, seconds: float) -> Figures:
    import resource

    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    from meisho.glossary.entries import Entry
    from meisho.glossary.files import read_glossary
    from meisho.settings import Settings
    from meisho_gui.app import begin, build_window
    from meisho_gui.qt_startup import start_qt
    from meisho_gui.sample import SAMPLE_GLOSSARY

    application = start_qt()
    window = build_window(Settings())
    window.setGeometry(window.screen().geometry())
    window.show()
    window.activateWindow()
    session, commands, table = window.session, window.commands, window.table
    bar = table.verticalScrollBar()
    figures: Figures = {}

    def until(phase: str, is_over: Callable[[], object]) -> Iterator[str]:
        yield phase
        while not is_over():
            yield phase

    def repeat(phase: str, act: Callable[[int], object], every: float, share: float = 1) -> Iterator[str]:
        end, due = time.monotonic() + seconds * share, 0.0
        for turn in count():
            yield from until(phase, lambda due=due: time.monotonic() > due)  # type: ignore[misc]
            if due > end:
                return
            act(turn)
            due = time.monotonic() + every

    def type_or_confirm(turn: int) -> None:
        commands["confirm"].trigger() if turn % 12 == 11 else QTest.keyClick(table.editor, "a")

    def script() -> Iterator[str]:
        yield from until("", window.windowHandle().isExposed)
        yield from repeat("", lambda _turn: None, 0.1, 0.2 / seconds)
        begin(window, text)
        yield from until("opening", lambda: session.has_rows)
        glossary = read_glossary(SAMPLE_GLOSSARY)
        session.change("", lambda project, progress: project.glossaries.add(glossary, progress))
        yield from until("opening", lambda: not session.jobs.busy and window.row and window.row.drafted)
        yield from repeat("scrolling", lambda _turn: bar.setValue(bar.value() + 72), 0.016)
        yield from repeat(
            "dragging the scroll bar", lambda turn: bar.setValue(turn * 7919 * 60 % bar.maximum()), 0.03
        )
        yield from repeat("typing and confirming", type_or_confirm, 0.08)
        filters = cycle(("show_open", "show_flagged", "show_all"))
        yield from repeat("filtering", lambda _turn: commands[next(filters)].trigger(), 0.3, 0.3)
        commands["show_all"].trigger()
        commands["check"].trigger()
        entry = Entry("仁和寺", "Ninna-ji")
        session.change("", lambda project, progress: project.glossaries.add_entry(entry, None, progress))
        yield from repeat("changing a term, with the checks open", lambda _turn: None, 0.1, 0.5)
        assert session.project is not None
        figures["rows drafted by then"] = len(session.project.rows) - session.project.drafts.waiting
        figures["still drafting (1 is yes)"] = session.translating
        closing = time.perf_counter()
        window.close()
        figures["closing (ms)"] = (time.perf_counter() - closing) * 1000

    phases, phase, last = script(), "", time.perf_counter()

    def tick() -> None:
        nonlocal phase, last
        gap, last = time.perf_counter() - last, time.perf_counter()
        if phase:
            name = f"longest pause, {phase} (ms)"
            figures[name] = max(figures.get(name, 0), gap * 1000)
        phase = next(phases, "")

    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    application.exec()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return figures | {"peak memory (MB)": peak / (1e6 if sys.platform == "darwin" else 1e3)}


def measure(segments: int, seconds: float) -> Figures:
    with tempfile.TemporaryDirectory() as home:

        def child(*words: object) -> Figures:
            command = [sys.executable, __file__, *map(str, words)]
            return dict(json.loads(subprocess.check_output(command, env=os.environ | {"MEISHO_HOME": home})))

        first = child("--launched", time.time(), "--sample")
        write_text(text := Path(home, "text.txt"), segments)
        worked = child("--work", text, "--seconds", seconds)
        return first | child("--launched", time.time()) | worked | {"load average": os.getloadavg()[0]}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--segments", type=int, default=20_000)
    parser.add_argument("--seconds", type=float, default=6, help="the length of a phase")
    parser.add_argument("--work", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--launched", type=float, help=argparse.SUPPRESS)
    parser.add_argument("--sample", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.work:
        print(json.dumps(work(arguments.work, arguments.seconds)))
    elif arguments.launched:
        print(json.dumps(start(arguments.launched, arguments.sample)))
    else:
        sizes = arguments.segments // 10, arguments.segments
        small, large = (measure(size, arguments.seconds) for size in sizes)
        print(f"{'segments':<60}{sizes[0]:>9,}{sizes[1]:>9,}")
        for name in large:
            digits = 2 if name.endswith(("(s)", "average")) else 0
            print(f"{name:<60}{small[name]:>9,.{digits}f}{large[name]:>9,.{digits}f}")
