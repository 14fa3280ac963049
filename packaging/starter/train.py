"""Train one direction on the CPU, in stages, going on from the folder's checkpoint if there is one.

Each stage takes in the latest written pairs, and ends with a checkpoint, a package and a line of scores.
"""

import argparse
import copy
import itertools
import multiprocessing
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from random import Random

import numpy
import torch
from batches import IGNORED, Encoder, Example, batches_of, load_vocabulary, piece_names
from cleaning import normalise
from export import write_package
from growing import grow
from mixture import Mixture
from network import Network, Shape
from optimiser import Optimiser
from pairs import read_table
from schedule import Schedule
from scoring import DevSet
from translate_set import Package
from weights import from_package
from written import FOLDER

BATCHES_A_STEP = 6
WARM_UP_STEPS = 60
AVERAGED_STEPS = 60
STAGE_PIECES, STAGE_SECONDS = 3_000_000, 600
TIMES_A_FAMILIAR_PAIR_WAS_DRAWN = 12


def processor_seconds() -> float:
    """Of this process and the children that have ended."""
    return sum(os.times()[:4])


class Training:
    """One process a core, each stepping the same weights in shared memory without waiting.

    Threads would wait for each other at every operation, and crawl beside any other work.
    """

    def __init__(self, network: Network, saved: dict, schedule: Schedule, rate: float) -> None:
        self.network, self.optimiser = network.share_memory(), Optimiser(network)
        self.average = copy.deepcopy(network).requires_grad_(False).share_memory()
        self.schedule, self.rate = schedule, rate
        self.pieces = multiprocessing.Value("q", saved.get("pieces", 0))
        self.times_drawn = Counter(saved.get("times_drawn", {}))
        self.earlier_seconds, self.steps = saved.get("seconds", 0.0), 0
        if saved.get("shape") == network.shape:
            self.average.load_state_dict(saved["average"])
            self.optimiser.load_state_dict(saved["optimiser"])
            self.steps = saved["steps"]

    def decayed(self) -> float:
        return self.schedule.decayed(self.pieces.value)

    def step(self, batches: Iterator[numpy.ndarray]) -> None:
        self.network.zero_grad()
        for batch in itertools.islice(batches, BATCHES_A_STEP):
            (self.network.loss_of(torch.from_numpy(batch).long()) / BATCHES_A_STEP).backward()
            with self.pieces.get_lock():
                self.pieces.value += int(numpy.count_nonzero(batch[6] != IGNORED))
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0, error_if_nonfinite=True)
        self.steps += 1
        self.optimiser.step(self.rate * min(self.steps / WARM_UP_STEPS, 1 - self.decayed()))
        for average, latest in zip(self.average.parameters(), self.network.parameters(), strict=True):
            average.lerp_(latest.detach(), 1 / AVERAGED_STEPS)

    def stage(self, mixture: Mixture, encoder: Encoder, cores: int) -> None:
        """A stage also ends where the decay begins, so that its checkpoint can be trained further."""
        first, began, was_level = self.pieces.value, time.monotonic(), not self.decayed()

        def is_over() -> bool:
            is_due = self.pieces.value - first >= STAGE_PIECES or time.monotonic() - began > STAGE_SECONDS
            return is_due or self.decayed() == 1 or (was_level and self.decayed() > 0)

        def examples(core: int) -> Iterator[Example]:
            random = Random(first * cores + core)
            for pair in mixture.pairs(random):
                is_written = pair.topic == "WRITTEN"
                if is_written:  # Only the first core's draws are kept, so they stand for the others'.
                    self.times_drawn[pair.japanese] += cores
                if example := encoder.example(*mixture.vary(pair, random), random if is_written else None):
                    yield example

        def follow(batches: Iterator[numpy.ndarray], is_orphan: Callable[[], bool]) -> None:
            while not (is_over() or is_orphan()):
                self.step(batches)

        own, leader = batches_of(examples(0)), os.getpid()
        self.step(own)  # Compiles the network once for all.
        followers = [
            multiprocessing.get_context("fork").Process(
                target=follow, args=(batches_of(examples(core)), lambda: os.getppid() != leader), daemon=True
            )
            for core in range(1, cores)
        ]
        for follower in followers:
            follower.start()
        follow(own, lambda: False)
        for follower in followers:
            follower.join()

    def seconds(self) -> float:
        return self.earlier_seconds + processor_seconds()

    def save(self, path: Path) -> None:
        state = {name: getattr(self, name).state_dict() for name in ("network", "average", "optimiser")}
        state |= {"shape": tuple(self.network.shape), "pieces": self.pieces.value, "steps": self.steps}
        state |= {"seconds": self.seconds(), "times_drawn": dict(self.times_drawn)}
        torch.save(state, partial := path.with_suffix(".partial"))
        partial.replace(path)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder that prepare.py wrote")
    add("direction", choices=("ja_en", "en_ja"))
    add("output", type=Path, help="folder for the checkpoints and the package")
    add("--dev", type=Path, nargs="+", required=True, help="held-out pairs to score: .tsv or .jsonl")
    add("--written", type=Path, default=FOLDER, help="folder of .tsv: tag, Japanese, English")
    add("--start", type=Path, help="a starter's .argosmodel to begin from, instead of random weights")
    add("--familiar", type=Path, nargs="*", default=[], help="written files that --start was trained on")
    add("--pieces", type=float, required=True, help="millions of target pieces to have seen at the end")
    add("--decay-share", type=float, default=0.3, help="of those, the last share has a falling rate")
    add("--deadline", type=datetime.fromisoformat, help="end by then, such as 2030-01-31T18:00+09:00")
    add("--decay-minutes", type=float, default=45, help="the rate falls from this long before --deadline")
    add("--rate", type=float, default=1.0, help="share of the optimiser's peak rate")
    for name in Shape._fields[1:]:
        add(f"--{name.replace('_', '-')}", type=int, help="grow the network to this")
    add("--cores", type=int, default=1)
    return parser.parse_args()


def starting_network(arguments: argparse.Namespace, saved: dict) -> Network:
    sources, targets = piece_names(load_vocabulary(arguments.data), arguments.direction)
    wanted = {name: size for name in Shape._fields[1:] if (size := getattr(arguments, name))}
    if saved:
        network = Network(Shape(*saved["shape"]), len(sources), len(targets))
        network.load_state_dict(saved["network"])
    elif arguments.start:
        network = from_package(arguments.start, sources, targets)
    else:
        network = Network(Shape(**wanted), len(sources), len(targets))
    return grow(network, network.shape._replace(**wanted))


def main() -> None:
    arguments = parse_arguments()
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    data, direction, output = arguments.data, arguments.direction, arguments.output
    output.mkdir(parents=True, exist_ok=True)
    checkpoint = output / "checkpoint.pt"
    saved = torch.load(checkpoint) if checkpoint.exists() else {}
    pieces, deadline = int(1e6 * arguments.pieces), arguments.deadline and arguments.deadline.timestamp()
    schedule = Schedule(pieces, int(pieces * arguments.decay_share), deadline, 60 * arguments.decay_minutes)
    training = Training(starting_network(arguments, saved), saved, schedule, arguments.rate)
    if not saved:
        for row in itertools.chain.from_iterable(map(read_table, arguments.familiar)):
            training.times_drawn[normalise(row[1])] = TIMES_A_FAMILIAR_PAIR_WAS_DRAWN
    mixture, encoder = Mixture(data, arguments.written, direction), Encoder(data, direction)
    dev_sets = [DevSet(path, encoder, direction) for path in arguments.dev]
    training.network.compile_parts()

    def report(written: int) -> None:
        package = Package(write_package(training.average, data, direction, output))
        print(
            f"{datetime.now():%H:%M} {training.seconds() / 60:.1f} processor minutes, "
            f"{training.pieces.value:,} pieces, {written:,} written pairs, {training.decayed():.0%} decayed",
            *(dev.scores(training.average, package) for dev in dev_sets),
            sep=" | ",
            flush=True,
        )

    if not saved or training.decayed() == 1:
        report(len(mixture.refresh(training.times_drawn)))
    while training.decayed() < 1:
        written, was_level = mixture.refresh(training.times_drawn), not training.decayed()
        training.stage(mixture, encoder, arguments.cores)
        training.save(checkpoint)
        if was_level:
            training.save(output / "before-decay.pt")
        report(len(written))


if __name__ == "__main__":
    main()
