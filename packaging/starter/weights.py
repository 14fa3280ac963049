"""Carry a network's weights to and from CTranslate2's model files."""

import functools
import json
import struct
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy
import torch
from ctranslate2.specs import TransformerSpec
from network import HEAD_WIDTH, DecoderLayer, Network, Shape
from torch import Tensor, nn

# In the order of CTranslate2's type numbers.
NUMBER_TYPES = ("float32", "int8", "int16", "int32", "float16")
# A processor without VNNI adds 8-bit products in pairs, in 16 bits, which weights up to 127 would overflow.
LARGEST_WEIGHT = 63


def variables(network: Network) -> Iterator[tuple[str, list[Tensor]]]:
    """CTranslate2's name for each of its variables, and the tensors that are stacked in it."""

    def norm(name: str, layer: nn.LayerNorm) -> list[tuple[str, list[Tensor]]]:
        return [(f"{name}/layer_norm/gamma", [layer.weight]), (f"{name}/layer_norm/beta", [layer.bias])]

    def linear(name: str, *layers: nn.Linear) -> Iterator[tuple[str, list[Tensor]]]:
        yield f"{name}/weight", [layer.weight for layer in layers]
        if layers[0].bias is not None:
            yield f"{name}/bias", [layer.bias for layer in layers]

    yield "encoder/embeddings_0/weight", [network.source_embeddings]
    yield "decoder/embeddings/weight", [network.target_embeddings]
    yield from linear("decoder/projection", network.output)
    for side in ("encoder", "decoder"):
        yield f"{side}/position_encodings/encodings", [network.positions]
        yield from norm(side, getattr(network, f"{side}_norm"))
        for number, layer in enumerate(getattr(network, side)):
            name, own = f"{side}/layer_{number}", layer.own
            yield from norm(f"{name}/self_attention", own.norm)
            yield from linear(f"{name}/self_attention/linear_0", own.query, own.key, own.value)
            yield from linear(f"{name}/self_attention/linear_1", own.out)
            yield from norm(f"{name}/ffn", layer.feed_forward.norm)
            yield from linear(f"{name}/ffn/linear_0", layer.feed_forward.up)
            yield from linear(f"{name}/ffn/linear_1", layer.feed_forward.down)
            if isinstance(layer, DecoderLayer):
                yield from norm(f"{name}/attention", layer.cross.norm)
                yield from linear(f"{name}/attention/linear_0", layer.cross.query)
                yield from linear(f"{name}/attention/linear_1", layer.cross.key, layer.cross.value)
                yield from linear(f"{name}/attention/linear_2", layer.cross.out)


def to_spec(network: Network) -> TransformerSpec:
    """In 8 bits."""

    def child(spec: object, name: str) -> object:
        list_name, _, index = name.rpartition("_")
        return getattr(spec, name) if hasattr(spec, name) else getattr(spec, list_name)[int(index)]

    shape = network.shape
    spec = TransformerSpec.from_config(
        (shape.encoder_layers, shape.decoder_layers), shape.width // HEAD_WIDTH
    )
    for name, tensors in variables(network):
        *path, attribute = name.split("/")
        layer, value = functools.reduce(child, path, spec), torch.cat(tensors).detach()
        if attribute == "weight":
            scale = (127 if "embeddings" in name else LARGEST_WEIGHT) / value.abs().amax(1).clamp(min=1e-9)
            layer.weight_scale, value = scale.numpy(), (value * scale[:, None]).round().to(torch.int8)
        setattr(layer, attribute, value.numpy())
    return spec


def read_variables(file: IO[bytes]) -> dict[str, numpy.ndarray]:
    """The contents of a model.bin, for which CTranslate2 has no reader in Python."""

    def number(code: str) -> int:
        return struct.unpack(code, file.read(struct.calcsize(code)))[0]

    def text() -> str:
        return file.read(number("H"))[:-1].decode()

    _version, _spec_name, _revision = number("I"), text(), number("I")
    found = {}
    for _ in range(number("I")):
        name, shape = text(), [number("I") for _ in range(number("B"))]
        number_type = NUMBER_TYPES[number("B")]
        found[name] = numpy.frombuffer(file.read(number("I")), number_type).reshape(shape)
    for _ in range(number("I")):
        alias, name = text(), text()
        found[alias] = found[name]
    return found


@torch.no_grad()
def from_package(package: Path, source_pieces: list[str], target_pieces: list[str]) -> Network:
    """The network in a starter's package. A piece that it lacks gets random weights."""
    (root,) = zipfile.Path(package).iterdir()
    with (root / "model/model.bin").open("rb") as file:
        stored = read_variables(file)
    hidden, width = stored["encoder/layer_0/ffn/linear_0/weight"].shape
    sides = [name.split("/")[0] for name in stored if name.endswith("ffn/linear_0/weight")]
    shape = Shape(width, hidden, sides.count("encoder"), sides.count("decoder"))
    network = Network(shape, len(source_pieces), len(target_pieces))
    for name, tensors in variables(network):
        value = torch.tensor(stored[name]).float()
        if f"{name}_scale" in stored:
            value /= torch.tensor(stored[f"{name}_scale"])[:, None]
        if "/embeddings" in name or "/projection" in name:
            side, pieces = ("source", source_pieces) if "encoder" in name else ("target", target_pieces)
            known = json.loads((root / f"model/{side}_vocabulary.json").read_bytes())
            rows = dict(zip(known, value, strict=True))
            value = torch.stack([rows.get(*pair) for pair in zip(pieces, tensors[0], strict=True)])
        for tensor, part in zip(tensors, value.chunk(len(tensors)), strict=True):
            tensor.copy_(part)
    return network
