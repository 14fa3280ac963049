"""Train one direction on the CPU for a given time, going on from the folder's checkpoint if there is one.

The schedule follows the clock, so a run ends on time with finished weights on any hardware.
"""

import argparse
import copy
import itertools
import multiprocessing
import os
import time
from collections.abc import Iterator
from pathlib import Path

import numpy
import torch
from batches import IGNORED, Batches, load_vocabulary, pack, piece_names
from cleaning import clean_english, normalise
from network import Network, Shape
from optimiser import Optimiser
from pairs import read_table
from torch import Tensor
from weights import from_package

# A batch is small enough for the processor's cache, and a step adds up several.
ROWS_A_BATCH, BATCHES_A_STEP = 8, 6
DEV_BATCHES = 12
WARM_UP_STEPS = 30
DECAY_SHARE = 0.85
AVERAGED_STEPS = 60
SECONDS_BETWEEN_CHECKPOINTS = 300


def dev_batches(path: Path, batches: Batches, direction: str) -> list[Tensor]:
    examples = []
    for _, *texts in read_table(path)[::4]:
        japanese, english = map(normalise, texts)
        english = clean_english(japanese, english)
        source, target = (japanese, english) if direction == "ja_en" else (english, japanese)
        if english and (example := batches.example(source, target)):
            examples.append(example)
    rows = list(itertools.islice(pack(itertools.cycle(examples)), DEV_BATCHES * ROWS_A_BATCH))
    return list(torch.from_numpy(numpy.stack(rows, axis=1)).long().split(ROWS_A_BATCH, dim=1))


def loss_of(network: Network, batch: Tensor) -> Tensor:
    with torch.autocast("cpu", torch.bfloat16):
        return network.loss(network(batch), batch[6])


class Training:
    """One process a core, each stepping the same weights in shared memory without waiting.

    Threads would wait for each other at every operation, and crawl beside any other work.
    """

    def __init__(self, network: Network, folder: Path, seconds: float, until: float) -> None:
        self.network, self.optimiser, self.folder = network.share_memory(), Optimiser(network), folder
        self.average = copy.deepcopy(network).requires_grad_(False)
        self.pieces, self.start_progress = multiprocessing.Value("q"), 0.0
        if (checkpoint := folder / "checkpoint.pt").exists():
            state = torch.load(checkpoint)
            for name in ("network", "average", "optimiser"):
                getattr(self, name).load_state_dict(state[name])
            self.pieces.value, self.start_progress = state["pieces"], state["progress"]
        self.began, self.seconds, self.until = time.monotonic(), seconds, until

    def progress(self) -> float:
        left = max(1 - (time.monotonic() - self.began) / self.seconds, 0.0)
        return self.until - left * (self.until - self.start_progress)

    def steps(self, batches: Iterator[numpy.ndarray]) -> Iterator[int]:
        for step in itertools.count(1):
            if self.progress() >= self.until:
                return
            self.network.zero_grad()
            for batch in itertools.islice(batches, BATCHES_A_STEP):
                (loss_of(self.network, torch.from_numpy(batch).long()) / BATCHES_A_STEP).backward()
                with self.pieces.get_lock():
                    self.pieces.value += int(numpy.count_nonzero(batch[6] != IGNORED))
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, error_if_nonfinite=True)
            self.optimiser.step(min(step / WARM_UP_STEPS, 1.0, (1 - self.progress()) / DECAY_SHARE))
            yield step

    def follow(self, batches: Iterator[numpy.ndarray], leader: int) -> None:
        for _ in self.steps(batches):
            if os.getppid() != leader:
                return

    def lead(self, batches: Iterator[numpy.ndarray], dev: list[Tensor]) -> None:
        """Train as the others do, and keep the running average and the checkpoints."""
        self.save(dev)
        saved = time.monotonic()
        for _ in self.steps(batches):
            for average, latest in zip(self.average.parameters(), self.network.parameters(), strict=True):
                average.lerp_(latest.detach(), 1 / AVERAGED_STEPS)
            if time.monotonic() - saved > SECONDS_BETWEEN_CHECKPOINTS:
                self.save(dev)
                saved = time.monotonic()
        self.save(dev)

    def save(self, dev: list[Tensor]) -> None:
        parts = {name: getattr(self, name).state_dict() for name in ("network", "average", "optimiser")}
        counters = {"pieces": self.pieces.value, "progress": self.progress()}
        self.folder.mkdir(parents=True, exist_ok=True)
        torch.save({"shape": tuple(self.network.shape), **parts, **counters}, self.folder / "partial")
        (self.folder / "partial").replace(self.folder / "checkpoint.pt")
        loss = numpy.mean([float(loss_of(self.average, batch)) for batch in dev])
        print(f"{self.progress():.1%} done, {self.pieces.value:,} pieces, dev loss {loss:.3f}", flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder that prepare.py wrote")
    add("direction", choices=("ja_en", "en_ja"))
    add("output", type=Path, help="folder for checkpoint.pt")
    add("--dev", type=Path, required=True, help="held-out pairs, for the loss in the log")
    add("--minutes", type=float, required=True, help="length of this run")
    add("--until", type=float, default=1.0, help="share of the schedule to have done by then")
    add("--start", type=Path, help="a starter's .argosmodel to begin from, instead of random weights")
    add("--cores", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    sources, targets = piece_names(load_vocabulary(arguments.data), arguments.direction)
    if arguments.start:
        network = from_package(arguments.start, sources, targets)
    else:
        network = Network(Shape(), len(sources), len(targets))
    batches = Batches(arguments.data, arguments.direction)
    training = Training(network, arguments.output, 60 * arguments.minutes, arguments.until)
    if training.start_progress >= arguments.until:
        raise SystemExit("the checkpoint is already that far")
    network.compile_parts()
    first, *others = (
        batches.stream(ROWS_A_BATCH, share, arguments.cores, seed=training.pieces.value)
        for share in range(arguments.cores)
    )
    for stream in others:
        multiprocessing.get_context("fork").Process(
            target=training.follow, args=(stream, os.getpid())
        ).start()
    training.lead(first, dev_batches(arguments.dev, batches, arguments.direction))


if __name__ == "__main__":
    main()
