"""A robot task's vector environment on MuJoCo Warp. It takes and gives torch tensors, on the device."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from simgen.core.checkpoint import Checkpoint
from simgen.core.devices import choose_device
from simgen.core.errors import InputError
from simgen.envs.base import TERMINATES, TRUNCATES
from simgen.envs.options import Viewing
from simgen.envs.seeds import worlds_to_reset
from simgen.envs.vector_env import TaskVectorEnv
from simgen.world.blueprint import Blueprint
from simgen.world.records import REWARD_TERMS, SUCCESS, UNSTABLE
from simgen.world.warp.worlds import DeviceWorlds
from simgen.world.worlds import Worlds


class WarpVectorEnv(TaskVectorEnv):
    """A seed gives the starts that `TaskVectorEnv` gives. The physics is in float32, so episodes then drift apart.

    All that a step brings back to the host is each world's outcome. `worlds` is the host's copy: see `synced`.

    Args:
        device: auto, cpu, cuda or cuda:N.
    """

    KIND = "warp_vector_env"

    @staticmethod
    def placed(threads: int | None, device: str | None) -> dict[str, Any]:
        return {"device": str(choose_device(device or "auto"))}

    def _build(self, task: dict[str, Any], blueprint: Blueprint, viewing: Viewing, **batch: Any) -> None:
        if viewing.cameras:
            raise InputError("backend=warp gives states only. Leave out cameras, or use backend=mujoco.")
        super()._build(task, blueprint, viewing, count=batch["count"], threads=1)
        self.device = choose_device(batch.get("device", "auto"))
        self._device_worlds, self._stale = DeviceWorlds(self.worlds, self.device), False
        self._ends = torch.tensor(np.array([TERMINATES, TRUNCATES]), device=self.device)

    def _placement(self) -> dict[str, Any]:
        return {"device": str(self.device)}

    def synced(self) -> Worlds:
        if self._stale:
            self._device_worlds.download()
            self._stale = False
        return self.worlds

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        chosen = worlds_to_reset(self, seed, options, started=self._started)
        for world, own_seed in chosen:
            self._reset_world(world, own_seed)
        self._device_worlds.upload([world for world, _ in chosen])
        self._started = True
        return self.observe(), self._infos()

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, dict[str, Any]]:
        actions, worlds = self._checked(actions, (self.num_envs, len(self.action_names))), self._device_worlds
        outcomes = self.worlds.episodes["outcome"]
        # A world that blew up is not stepped again as it is, since its NaNs would flood the shared list of contacts.
        worlds.calm(np.flatnonzero(outcomes == UNSTABLE).tolist())
        ended, self._stale = np.flatnonzero(outcomes).tolist(), True
        worlds.step(actions)
        for world in ended:
            self._next_episode(world)
        worlds.upload(ended)
        outcomes[:] = worlds.outcomes.cpu().numpy()
        terminated, truncated = self._ends[:, worlds.outcomes]
        return self.observe(), worlds.rewards.clone(), terminated, truncated, self._infos()

    def _checked(self, action: Any, shape: tuple[int, ...]) -> Any:
        if torch.is_tensor(action) and self._started and action.shape == shape and action.isfinite().all():
            return action.detach().to(self.device, torch.float32)
        checked = super()._checked(action.detach().cpu().numpy() if torch.is_tensor(action) else action, shape)
        return torch.tensor(checked, device=self.device)

    def observe(self) -> Any:
        return self._device_worlds.observations.clone()

    def observe_as(self, sources: np.ndarray) -> Any:
        seen = self._device_worlds.observations
        constants = torch.arange(2, device=self.device).expand(self.num_envs, 2)
        return torch.cat([seen, constants], 1)[:, torch.as_tensor(sources, device=self.device)]

    @staticmethod
    def joined(parts: Sequence[Any]) -> Any:
        return torch.cat(list(parts))

    def _infos(self) -> dict[str, Any]:
        infos, worlds = super()._infos(), self._device_worlds
        infos["reward_terms"] |= dict(zip(REWARD_TERMS, worlds.terms.T.clone(), strict=True))
        return infos | {"is_success": worlds.outcomes == SUCCESS, "unstable": worlds.outcomes == UNSTABLE}

    def _load(self, saved: Checkpoint) -> None:
        super()._load(saved)
        self._device_worlds.upload(list(range(self.num_envs)))
        self._stale = False
