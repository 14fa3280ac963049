"""Train one direction for a given time, going on from the folder's checkpoint if there is one.

The schedule follows the clock, so a run ends on time with finished weights on any hardware.
"""

import argparse
import copy
import functools
import time
from collections.abc import Callable
from pathlib import Path

import numpy
import torch
from batches import IGNORED, Batches, lay_out, load_vocabulary, target_pieces
from cleaning import clean_english, normalise
from network import SHAPES, Network
from optimiser import Optimiser
from pairs import read_table
from torch import Tensor

WARM_UP_STEPS = 300
DECAY_SHARE = 0.7
LABEL_SMOOTHING = 0.1
AVERAGED_STEPS = 1000
SECONDS_BETWEEN_CHECKPOINTS = 60


def rate_share(step: int, progress: float) -> float:
    return min((step + 1) / WARM_UP_STEPS, 1.0, max((1 - progress) / DECAY_SHARE, 0.02))


def dev_batch(path: Path, batches: Batches, direction: str, limit: int) -> Tensor:
    rows = []
    for _, *texts in read_table(path):
        japanese, english = map(normalise, texts)
        english = clean_english(japanese, english)
        source, target = (japanese, english) if direction == "ja_en" else (english, japanese)
        if english and (example := batches.example(source, target)):
            rows.append(lay_out([example]))
    return torch.from_numpy(numpy.stack(rows[:: max(1, len(rows) // limit)], axis=1)).long()


def as_cuda_graph(step: Callable[[], Tensor]) -> Callable[[], Tensor]:
    """A model this small would leave the GPU waiting for Python to launch its kernels."""
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):
            step()
    torch.cuda.current_stream().wait_stream(stream)
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, stream=stream):
        loss = step()

    def replay() -> Tensor:
        graph.replay()
        return loss

    return replay


class Training:
    def __init__(self, network: Network, folder: Path) -> None:
        self.network, self.optimiser, self.folder = network, Optimiser(network), folder
        self.average = copy.deepcopy(network).eval().requires_grad_(False)
        self.steps, self.pieces, self.progress = 0, 0, 0.0
        if (checkpoint := folder / "checkpoint.pt").exists():
            state = torch.load(checkpoint, map_location=network.embeddings.device)
            for name in ("network", "average", "optimiser"):
                getattr(self, name).load_state_dict(state[name])
            self.steps, self.pieces, self.progress = state["counters"]

    def learn(self, batch: Tensor) -> Tensor:
        self.network.zero_grad()
        with torch.autocast("cuda", torch.bfloat16, batch.is_cuda, cache_enabled=False):
            loss = self.network.loss(self.network(batch), batch[6], LABEL_SMOOTHING)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
        self.optimiser.step()
        return loss.detach()

    @torch.no_grad()
    def count_step(self, batch: Tensor) -> None:
        self.steps += 1
        self.pieces += int(numpy.count_nonzero(batch[6].numpy() != IGNORED))
        weight = 1 / min(1 + self.steps / 20, AVERAGED_STEPS)
        torch._foreach_lerp_(list(self.average.parameters()), list(self.network.parameters()), weight)

    @torch.no_grad()
    def dev_loss(self, batch: Tensor) -> float:
        with torch.autocast("cuda", torch.bfloat16, batch.is_cuda):
            return float(self.average.loss(self.average(batch), batch[6], 0.0))

    def save(self) -> None:
        parts = {n: getattr(self, n).state_dict() for n in ("network", "average", "optimiser")}
        halves = {name: value.half().cpu() for name, value in parts["average"].items()}
        files = {
            "checkpoint.pt": {**parts, "counters": (self.steps, self.pieces, self.progress)},
            "weights.pt": {"shape": tuple(self.network.shape), "weights": halves},
        }
        self.folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            torch.save(content, self.folder / "partial")
            (self.folder / "partial").replace(self.folder / name)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path, help="the folder that prepare.py wrote")
    add("direction", choices=("ja_en", "en_ja"))
    add("output", type=Path, help="folder for checkpoint.pt and weights.pt")
    add("--dev", type=Path, required=True, help="held-out pairs, for the loss in the log")
    add("--seconds", type=float, required=True, help="length of this run, start-up included")
    add("--until", type=float, default=1.0, help="share of the schedule to have done by then")
    add("--shape", choices=SHAPES, help="default: the direction's")
    add("--dropout", type=float, default=0.15)
    add("--rows", type=int, default=256, help="rows of 128 pieces in a batch")
    add("--workers", type=int, default=12, help="processes that make batches")
    add("--eager", action="store_true", help="do without torch.compile and the CUDA graph")
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    began, direction = time.monotonic(), arguments.direction
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(0)
    vocabulary = load_vocabulary(arguments.data)
    shape, pieces = SHAPES[arguments.shape or direction], target_pieces(vocabulary, direction)
    network = Network(shape, len(vocabulary), pieces, arguments.dropout).to(device)
    training = Training(network, arguments.output)
    if training.progress >= arguments.until:
        return
    torch.manual_seed(training.steps)
    batches = Batches(arguments.data, direction, arguments.rows, seed=training.steps)
    dev = dev_batch(arguments.dev, batches, direction, limit=4 * arguments.rows).to(device)
    # Arrays come through a pipe, whereas each tensor would need a handshake with its busy worker.
    loader = torch.utils.data.DataLoader(
        batches, None, num_workers=arguments.workers, collate_fn=numpy.asarray
    )
    stream = map(torch.from_numpy, loader)
    current = next(stream).to(device).long()
    step = functools.partial(training.learn, current)
    if device.type == "cuda" and not arguments.eager:
        network.compile_parts()
        training.optimiser.set_rate(0.0)
        step = as_cuda_graph(step)

    started = saved = time.monotonic()
    start_progress, end = training.progress, began + arguments.seconds
    print(f"{sum(p.numel() for p in network.parameters()):,} parameters, from step {training.steps}")
    if end <= started:
        raise SystemExit(f"start-up alone took {started - began:.0f} seconds")
    for batch in stream:
        current.copy_(batch)
        training.optimiser.set_rate(rate_share(training.steps, training.progress))
        loss = step()
        training.count_step(batch)
        now = time.monotonic()
        done = min((now - started) / (end - started), 1.0)
        training.progress = arguments.until - (1 - done) * (arguments.until - start_progress)
        if now >= end or now - saved > SECONDS_BETWEEN_CHECKPOINTS:
            if not loss.isfinite():
                raise SystemExit("the loss diverged; the last checkpoint is kept")
            training.save()
            saved = now
            print(
                f"{now - began:.0f} s ({now - started:.0f} learning), step {training.steps},",
                f"{training.pieces:,} pieces, {training.progress:.0%} done,",
                f"loss {loss:.3f}, dev loss {training.dev_loss(dev):.3f}",
                flush=True,
            )
        if now >= end:
            break


if __name__ == "__main__":
    main()
