"""A trained folder: ``policy.yaml`` (see `Card`) and the weights in ``policy.safetensors``. Loading runs no code."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
import safetensors
import safetensors.torch
import torch
from torch import Tensor

from simgen.core import atomic
from simgen.core.errors import InputError
from simgen.envs.padding import ZERO, gathered
from simgen.policies import words
from simgen.policies.card import CARD, WEIGHTS, Card
from simgen.policies.networks import Network, build_network
from simgen.world.blueprint import Blueprint

Observation = np.ndarray | Mapping[str, np.ndarray]

_DIGEST = "sha256"  # in the weights' metadata: of their bytes, in the order of their names


class TrainedPolicy:
    """A network and its card. It pickles as their two files would."""

    def __init__(self, card: Card, network: Network) -> None:
        self.card, self.network = card, network

    @classmethod
    def load(cls, folder: str | os.PathLike[str], device: torch.device | str = "cpu") -> Self:
        """A folder that is no policy, is damaged or is too new raises an `InputError`."""
        root = Path(os.path.expanduser(folder))
        if not (root / CARD).is_file():
            why = f"it has no {CARD}" if root.is_dir() else "there is no such folder"
            raise InputError(f"{root} is not a trained policy: {why}. Give the out= of `simgen train`.")
        card = Card.load(root / CARD)
        try:
            with safetensors.safe_open(root / WEIGHTS, "pt") as file:
                weights = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 - it is no mapping
                stated = (file.metadata() or {}).get(_DIGEST)
            if stated not in (None, _digest(weights)):  # Weights that a user saved have none.
                raise ValueError("they do not match their checksum")
            policy = cls._assemble(card, weights)
        except (OSError, ValueError, safetensors.SafetensorError) as error:
            raise InputError(f"{root / WEIGHTS} is missing or damaged ({error}). Copy or train it again.") from None
        policy.network.to(device)
        return policy

    @classmethod
    def _assemble(cls, card: Card, weights: dict[str, Tensor]) -> Self:
        # With no storage, so that a card which claims a vast network allocates nothing.
        shapes = {name: each.shape for name, each in build_network(card, device="meta").state_dict().items()}
        if shapes != {name: each.shape for name, each in weights.items()}:
            raise ValueError(f"they are not of the network that {CARD} describes")
        if not all(each.isfinite().all() for each in weights.values()):
            raise ValueError("some are NaN or infinite")
        network = build_network(card)
        network.load_state_dict(weights)
        return cls(card, network.requires_grad_(False))

    def save(self, folder: Path) -> None:
        weights = self._weights()
        atomic.write_bytes(folder / WEIGHTS, safetensors.torch.save(weights, {_DIGEST: _digest(weights)}))
        self.card.save(folder / CARD)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.card, safetensors.torch.save(self._weights()))

    def _weights(self) -> dict[str, Tensor]:
        return {name: each.cpu().contiguous() for name, each in self.network.state_dict().items()}

    @property
    def fingerprint(self) -> str:
        """It changes with any weight, and with the card."""
        return hashlib.sha256((self.card.to_yaml() + _digest(self._weights())).encode()).hexdigest()[:16]

    @property
    def device(self) -> torch.device:
        return self.network.normaliser.mean.device

    def driving(self, blueprint: Blueprint) -> "Pilot":
        """Ready to act in that scene. Raises an `InputError` if it was trained for another body."""
        return Pilot(self, blueprint)

    def managing(self, observation: np.ndarray) -> np.ndarray:
        """The action for an observation of MiniCorp, or for a batch of them."""
        if self.card.body is not None:
            raise InputError(f"This policy drives a robot ({self.card.trained_on}), and cannot manage a company.")
        with torch.no_grad():
            rows = torch.as_tensor(np.atleast_2d(observation), dtype=torch.float32, device=self.device)
            actions = self.network(rows, rows[:, :0])[:, 0].clamp(-1, 1)
        return actions.cpu().numpy().reshape(*np.shape(observation)[:-1], -1)


class Pilot:
    """Maps an environment's observation to a chunk of actions, or a batch of them to a batch. It has no memory.

    Attributes:
        viewing: The cameras that the observation must have.
        chunk: How many of a chunk's actions are meant to be taken before it is asked again.
        sources: Where the observation holds each number of the policy's own layout.
    """

    def __init__(self, policy: TrainedPolicy, blueprint: Blueprint) -> None:
        body, robot, mode = policy.card.body, blueprint.scene.robot.name, blueprint.settings.action_mode
        if body is None:
            raise InputError("This policy manages a company, and cannot drive a robot. Evaluate it on minicorp.")
        if body.action_mode != mode:
            raise InputError(f"This policy was trained with action_mode={body.action_mode}, not {mode}. Say so.")
        if body.robot != robot:
            raise InputError(f"This policy was trained on the robot {body.robot}, and cannot drive {robot}.")
        self.policy, self.viewing, self.chunk = policy, body.viewing, policy.card.chunk
        self.sources, self._vocabulary = body.layout.sources(blueprint), body.vocabulary
        if self.viewing.cameras:  # It is shown no state, not even the task's progress.
            self.sources[self.sources >= len(body.layout.proprio)] = ZERO
        self.instruct(blueprint.instruction)

    def instruct(self, text: str | list[str]) -> None:
        """One instruction for every observation, or one for each of a batch."""
        self._words = np.array([words.flags(each, self._vocabulary) for each in np.atleast_1d(text)])

    def inputs(self, observation: Observation) -> tuple[Tensor, Tensor, list[Tensor]]:
        """The arguments of the policy's network, as a batch."""

        def tensor(array: np.ndarray) -> Tensor:
            return torch.as_tensor(np.ascontiguousarray(array), device=self.policy.device)

        parts = observation if isinstance(observation, Mapping) else {"proprio": observation}
        if missing := [name for name in self.viewing.cameras if name not in parts]:
            cameras, size = list(self.viewing.cameras), self.viewing.resolution
            raise InputError(f"This policy needs the {missing[0]} image. Use cameras={cameras}, resolution={size}.")
        images = [np.asarray(parts[name]) for name in self.viewing.cameras]
        if sizes := {each.shape[-3:-1] for each in images} - {self.viewing.resolution}:
            raise InputError(f"This policy needs resolution={self.viewing.resolution}, not {sizes.pop()}.")
        numbers = np.concatenate([parts[half] for half in ("proprio", "state") if half in parts], -1, dtype=np.float32)
        rows = gathered(np.atleast_2d(numbers), self.sources)
        flags = np.broadcast_to(self._words, (len(rows), len(self._vocabulary))).copy()
        return tensor(rows), tensor(flags), [tensor(each.reshape(-1, *each.shape[-3:])) for each in images]

    def __call__(self, observation: Observation) -> np.ndarray:
        with torch.no_grad():
            chunks: np.ndarray = self.policy.network(*self.inputs(observation)).cpu().numpy()
        batched = np.ndim(observation["proprio"] if isinstance(observation, Mapping) else observation) > 1
        return chunks if batched else chunks[0]


def _digest(weights: Mapping[str, Tensor]) -> str:
    digest = hashlib.sha256()
    for name in sorted(weights):
        digest.update(weights[name].reshape(-1).view(torch.uint8).numpy().data)
    return digest.hexdigest()


def _unpickled(card: Card, weights: bytes) -> TrainedPolicy:
    return TrainedPolicy._assemble(card, safetensors.torch.load(weights))
