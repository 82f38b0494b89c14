"""What the algorithms have in common, so that one loop can run, save and resume any of them."""

from collections.abc import Mapping
from typing import Any, Protocol

import numpy as np
import torch

from simgen import configs
from simgen.core.checkpoint import Checkpoint
from simgen.core.seeding import derive
from simgen.core.yaml_text import read_yaml
from simgen.policies.networks import Network
from simgen.policies.trained import TrainedPolicy


class Learner(Protocol):
    """Nothing in it depends on the clock or on how long it will run, so a run is the start of every longer one.

    Attributes:
        steps: Of the environments, or for imitation of the optimiser.
        policy: As it stands.
    """

    steps: int
    policy: TrainedPolicy

    def advance(self) -> dict[str, float]:
        """Learn for a moment, and return figures to log."""

    def checkpoint(self) -> Checkpoint: ...

    def restore(self, saved: Checkpoint) -> None: ...


def defaults(algo: str) -> dict[str, Any]:
    """``configs/algo/<algo>.yaml``."""
    return dict(read_yaml(configs.file("algo", algo)))


def generator(device: torch.device, seed: int, *keys: int | str) -> torch.Generator:
    """Keyed by purpose and iteration, so that there is no random state to save."""
    return torch.Generator(device).manual_seed(derive(seed, *keys))


@torch.no_grad()
def average(mean: Network, latest: Network, share: float) -> None:
    """Move the weights of `mean` that share of the way to those of `latest`, and its normaliser too."""
    ours, theirs = ([*each.parameters(), each.normaliser.mean, each.normaliser.variance] for each in (mean, latest))
    torch._foreach_lerp_(ours, theirs, share)


def as_arrays(prefix: str, tensors: Mapping[str, torch.Tensor]) -> dict[str, np.ndarray]:
    return {f"{prefix}/{name}": each.detach().cpu().numpy().copy() for name, each in tensors.items()}


def as_tensors(prefix: str, arrays: Mapping[str, np.ndarray]) -> dict[str, torch.Tensor]:
    own = (name for name in arrays if name.startswith(f"{prefix}/"))
    return {name.removeprefix(f"{prefix}/"): torch.from_numpy(arrays[name].copy()) for name in own}


def optimiser_arrays(optimiser: torch.optim.Optimizer) -> dict[str, np.ndarray]:
    state = optimiser.state_dict()["state"]
    return as_arrays("optimiser", {f"{n}/{name}": each for n, own in state.items() for name, each in own.items()})


def restore_optimiser(optimiser: torch.optim.Optimizer, arrays: Mapping[str, np.ndarray]) -> None:
    state: dict[int, dict[str, torch.Tensor]] = {}
    for path, each in as_tensors("optimiser", arrays).items():
        n, name = path.split("/")
        state.setdefault(int(n), {})[name] = each
    optimiser.load_state_dict(optimiser.state_dict() | {"state": state})
