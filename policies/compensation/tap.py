"""Read what goes into a torch network's last linear layer, without changing the network."""

import sys
from typing import Any, Self

import numpy as np

from simgen.core.errors import InputError


def network_in(policy: Any) -> Any:
    """The policy if it is a torch module with a linear layer, or else the first such attribute of it, or None."""
    if (torch := sys.modules.get("torch")) is None:
        return None
    held = [policy, getattr(policy, "network", None), *getattr(policy, "__dict__", {}).values()]
    modules = (each for each in held if isinstance(each, torch.nn.Module))
    return next((each for each in modules if any(isinstance(m, torch.nn.Linear) for m in each.modules())), None)


class Tap:
    """``tap()`` is the input of the `nn.Linear` that ran last, averaged over any batch or tokens. Close it."""

    def __init__(self, network: Any) -> None:
        from torch import nn

        self._seen: Any = None
        self._features: np.ndarray | None = None
        self._hooks = [m.register_forward_pre_hook(self._see) for m in network.modules() if isinstance(m, nn.Linear)]

    def _see(self, _layer: Any, inputs: tuple[Any, ...]) -> None:
        self._seen = inputs[0]

    def __call__(self) -> np.ndarray:
        if self._seen is not None:
            rows, self._seen = self._seen.detach().reshape(-1, self._seen.shape[-1]), None
            self._features = rows.cpu().double().numpy().mean(axis=0)
        if self._features is None:
            raise InputError("The policy acted without running a linear layer of its network, so lora has no input.")
        return self._features

    def close(self) -> None:
        for hook in self._hooks:
            hook.remove()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
