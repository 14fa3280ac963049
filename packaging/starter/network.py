"""A pre-norm Transformer with one embedding table, in the form that CTranslate2 runs."""

import math
from typing import NamedTuple

import torch
from batches import IGNORED
from torch import Tensor, nn
from torch.nn import functional

HEAD_WIDTH = 64
POSITIONS = 1024


class Shape(NamedTuple):
    width: int
    hidden: int
    encoder_layers: int
    decoder_layers: int


# Beam search spends most of its time in the decoder, so the depth goes to the encoder.
SHAPES = {
    "ja_en": Shape(448, 1536, 8, 2),
    "en_ja": Shape(320, 1280, 6, 2),
    "tiny": Shape(64, 128, 2, 2),
}


class Attention(nn.Module):
    def __init__(self, width: int, dropout: float) -> None:
        super().__init__()
        self.norm, self.dropout = nn.LayerNorm(width), nn.Dropout(dropout)
        self.query, self.key, self.value, self.out = (nn.Linear(width, width, bias=False) for _ in range(4))

    def forward(self, x: Tensor, mask: Tensor, memory: Tensor | None = None) -> Tensor:
        normed = self.norm(x)
        memory = normed if memory is None else memory
        query, key, value = (
            projected.unflatten(-1, (-1, HEAD_WIDTH)).transpose(1, 2)
            for projected in (self.query(normed), self.key(memory), self.value(memory))
        )
        mixed = functional.scaled_dot_product_attention(query, key, value, mask)
        return x + self.dropout(self.out(mixed.transpose(1, 2).flatten(2)))


class FeedForward(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.norm, self.dropout = nn.LayerNorm(shape.width), nn.Dropout(dropout)
        self.up = nn.Linear(shape.width, shape.hidden, bias=False)
        self.down = nn.Linear(shape.hidden, shape.width, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        return x + self.dropout(self.down(self.up(self.norm(x)).relu()))


class EncoderLayer(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.own, self.feed_forward = Attention(shape.width, dropout), FeedForward(shape, dropout)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        return self.feed_forward(self.own(x, mask))


class DecoderLayer(nn.Module):
    def __init__(self, shape: Shape, dropout: float) -> None:
        super().__init__()
        self.own, self.cross = Attention(shape.width, dropout), Attention(shape.width, dropout)
        self.feed_forward = FeedForward(shape, dropout)

    def forward(self, x: Tensor, mask: Tensor, memory: Tensor, memory_mask: Tensor) -> Tensor:
        return self.feed_forward(self.cross(self.own(x, mask), memory_mask, memory))


def attention_mask(allowed: Tensor, dtype: torch.dtype) -> Tensor:
    # Finite, because padding may have nothing to attend to.
    return torch.where(allowed, 0.0, -1e4).to(dtype)[:, None]


class Network(nn.Module):
    positions: Tensor
    target_pieces: Tensor

    def __init__(
        self, shape: Shape, vocabulary_size: int, target_pieces: list[int], dropout: float = 0.0
    ) -> None:
        super().__init__()
        self.shape, width = shape, shape.width
        self.embeddings = nn.Parameter(torch.randn(vocabulary_size, width) / math.sqrt(width))
        self.output_bias = nn.Parameter(torch.zeros(len(target_pieces)))
        self.encoder = nn.ModuleList(EncoderLayer(shape, dropout) for _ in range(shape.encoder_layers))
        self.decoder = nn.ModuleList(DecoderLayer(shape, dropout) for _ in range(shape.decoder_layers))
        self.encoder_norm, self.decoder_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.dropout = nn.Dropout(dropout)
        angles = torch.arange(POSITIONS)[:, None] * 2000.0 ** -torch.linspace(0, 1, width // 2)
        self.register_buffer("positions", torch.cat([angles.sin(), angles.cos()], 1), False)
        self.register_buffer("target_pieces", torch.tensor(target_pieces), False)

    def compile_parts(self) -> None:
        """Layers of a kind share their compiled code, which a whole compiled model would not."""
        for layer in (*self.encoder, *self.decoder):
            layer.compile(dynamic=False)
        self.loss = torch.compile(self.loss, dynamic=False)

    def embed(self, pieces: Tensor, positions: Tensor) -> Tensor:
        scaled = functional.embedding(pieces, self.embeddings) * math.sqrt(self.shape.width)
        return self.dropout(scaled + self.positions[positions])

    def forward(self, batch: Tensor) -> Tensor:
        """The decoder's last states, for a batch as `batches.pack` lays it out."""
        source, source_positions, sources, target, target_positions, targets, _ = batch
        dtype = torch.bfloat16 if batch.is_cuda else torch.float32
        earlier = target_positions[:, :, None] >= target_positions[:, None]
        source_mask = attention_mask(sources[:, :, None] == sources[:, None], dtype)
        target_mask = attention_mask((targets[:, :, None] == targets[:, None]) & earlier, dtype)
        memory_mask = attention_mask(targets[:, :, None] == sources[:, None], dtype)
        x = self.embed(source, source_positions)
        for layer in self.encoder:
            x = layer(x, source_mask)
        memory, y = self.encoder_norm(x), self.embed(self.target_pieces[target], target_positions)
        for layer in self.decoder:
            y = layer(y, target_mask, memory, memory_mask)
        return y

    def logits(self, states: Tensor) -> Tensor:
        # Matrix products are several times slower on a GPU unless their sides are multiples of 8.
        spare = -len(self.target_pieces) % 8
        weight = functional.pad(self.embeddings[self.target_pieces], (0, 0, 0, spare))
        bias = functional.pad(self.output_bias, (0, spare), value=-30.0)
        return functional.linear(self.decoder_norm(states), weight, bias)

    def loss(self, states: Tensor, labels: Tensor, smoothing: float) -> Tensor:
        logits, labels = self.logits(states).flatten(0, 1).float(), labels.flatten()
        real = labels != IGNORED
        right = logits.gather(1, labels.clamp(min=0)[:, None])[:, 0]
        losses = logits.logsumexp(1) - (1 - smoothing) * right - smoothing * logits.mean(1)
        return (losses * real).sum() / real.sum()
