"""The training loop that the shape model and the picture model share. A killed run resumes to the same weights."""

import math
from collections.abc import Callable
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file

from simgen.core import atomic
from simgen.core.progress import progress
from simgen.core.seeding import derive

SAVE_EVERY = 250  # steps
WARM_UP = 0.03  # of the steps
MAX_GRADIENT = 1.0
_STATE = ("step", "exp_avg", "exp_avg_sq")


def fit(
    network: torch.nn.Module,
    loss: Callable[[torch.Generator], torch.Tensor],
    steps: int,
    rate: float,
    seed: int,
    saved: Path,
) -> list[float]:
    """Train with Adam on a cosine schedule, and return each step's loss.

    Args:
        loss: Draws a batch with the generator that it is given, and returns its loss.
        saved: A file that holds the run so far. It is read if it exists.
    """
    optimizer = torch.optim.AdamW(network.parameters(), rate, betas=(0.9, 0.99), weight_decay=0.01, fused=True)
    losses = _resume(network, optimizer, saved) if saved.exists() else []
    halved = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # Elsewhere bfloat16 is slower.
    with progress("Training, steps", steps, done=len(losses)) as advance:
        for step in range(len(losses), steps):
            share = (step + 0.5) / steps
            optimizer.param_groups[0]["lr"] = rate * min(share / WARM_UP, (1 + math.cos(math.pi * share)) / 2)
            optimizer.zero_grad()
            with torch.autocast("cpu", enabled=halved):
                value = loss(torch.Generator().manual_seed(derive(seed, "batch", step)))
            value.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), MAX_GRADIENT)
            optimizer.step()
            losses.append(value.item())
            if len(losses) % SAVE_EVERY == 0:
                _save(network, optimizer, losses, saved)
            advance()
    return losses


def _save(network: torch.nn.Module, optimizer: torch.optim.Optimizer, losses: list[float], file: Path) -> None:
    tensors = {"losses": torch.tensor(losses)}
    for name, weight in network.named_parameters():
        tensors |= {name: weight.detach(), **{f"{name}/{key}": optimizer.state[weight][key] for key in _STATE}}
    with atomic.replacing(file) as partial:
        save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, partial)


def _resume(network: torch.nn.Module, optimizer: torch.optim.Optimizer, file: Path) -> list[float]:
    tensors = load_file(file)
    for name, weight in network.named_parameters():
        weight.data.copy_(tensors[name])
        moments = {key: torch.empty_like(weight).copy_(tensors[f"{name}/{key}"]) for key in _STATE[1:]}
        optimizer.state[weight] = moments | {"step": tensors[f"{name}/step"].to(weight.device).clone()}
    return tensors["losses"].tolist()
