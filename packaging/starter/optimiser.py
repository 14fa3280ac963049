"""Muon for the layers' matrices and AdamW for the rest, with no step that waits for the host."""

from collections import defaultdict

import torch
from network import Network
from torch import Tensor

MUON_RATE, MUON_MOMENTUM, MUON_DECAY = 0.008, 0.95, 0.06
ADAM_RATE, ADAM_DECAY = 0.0012, 0.08


def orthogonalise(matrices: Tensor) -> Tensor:
    """Newton-Schulz iteration on a stack of matrices."""
    is_tall = matrices.shape[1] > matrices.shape[2]
    x = matrices.mT if is_tall else matrices
    x = (x / (x.norm(dim=(1, 2), keepdim=True) + 1e-12)).bfloat16()
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return (x.mT if is_tall else x).float().contiguous()


class Optimiser:
    def __init__(self, network: Network) -> None:
        device = network.embeddings.device
        by_shape, vectors = defaultdict(list), []
        for parameter in network.parameters():
            if parameter.ndim == 1:
                vectors.append(parameter)
            elif parameter is not network.embeddings:
                by_shape[parameter.shape].append(parameter)
        self._stacks = list(by_shape.values())
        self._momenta = [torch.zeros_like(torch.stack(stack)) for stack in self._stacks]
        # Rates live in tensors, since a captured CUDA graph would freeze a number.
        self._muon_rate = torch.zeros((), device=device)
        self._adam = torch.optim.AdamW(
            [{"params": [network.embeddings]}, {"params": vectors, "weight_decay": 0.0}],
            lr=torch.zeros((), device=device),
            betas=(0.9, 0.98),
            weight_decay=ADAM_DECAY,
            fused=True,
            capturable=device.type == "cuda",
        )

    def set_rate(self, share_of_peak: float) -> None:
        self._muon_rate.fill_(MUON_RATE * share_of_peak)
        for group in self._adam.param_groups:
            group["lr"].fill_(ADAM_RATE * share_of_peak)

    @torch.no_grad()
    def step(self) -> None:
        self._adam.step()
        for stack, momentum in zip(self._stacks, self._momenta, strict=True):
            gradients = torch.stack([parameter.grad for parameter in stack])
            momentum.lerp_(gradients, 1 - MUON_MOMENTUM)
            update = orthogonalise(gradients.lerp(momentum, MUON_MOMENTUM))
            update *= self._muon_rate * max(1, update.shape[1] / update.shape[2]) ** 0.5
            torch._foreach_mul_(stack, 1 - self._muon_rate * MUON_DECAY)
            torch._foreach_sub_(stack, list(update))

    def state_dict(self) -> dict:
        return {"adam": self._adam.state_dict(), "momenta": self._momenta}

    def load_state_dict(self, state: dict) -> None:
        self._adam.load_state_dict(state["adam"])
        self._momenta = state["momenta"]
