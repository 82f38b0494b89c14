"""The expert of an environment, as a policy."""

from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import SyncVectorEnv, VectorEnv

from simgen.core.errors import InputError, quoted
from simgen.envs.company_base import CompanyEnv
from simgen.envs.multi_task_env import MultiTaskVectorEnv
from simgen.envs.task_env import TaskEnv
from simgen.envs.vector_env import TaskVectorEnv
from simgen.tasks.expert import Expert


class ExpertPolicy:
    """Maps an observation to an action. It reads the environment's own state, so the observation is optional."""

    def __init__(self, env: Any) -> None:
        inner = getattr(env, "unwrapped", env)
        members: list[Any] = [each.unwrapped for each in inner.envs] if isinstance(inner, SyncVectorEnv) else [inner]
        members = inner.batches if isinstance(inner, MultiTaskVectorEnv) else members
        if not all(isinstance(each, TaskEnv | TaskVectorEnv | CompanyEnv) for each in members):
            raise InputError(f"The expert needs a simgen environment in this process, not {quoted(env)}.")
        self._env = inner
        self._single = not isinstance(inner, VectorEnv)
        self._companies = [each for each in members if isinstance(each, CompanyEnv)]
        self._robots = [each for each in members if not isinstance(each, CompanyEnv)]
        self._experts = [Expert(each.worlds) for each in self._robots]

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._env,)

    def __call__(self, observation: Any = None) -> np.ndarray:
        if any(expert.worlds.keys[0][1] < 0 for expert in self._experts):
            raise ResetNeeded("Call reset or restore before asking the expert.")
        for each in self._robots:
            each.synced()
        actions = [expert.act(world) for expert in self._experts for world in range(expert.worlds.count)]
        actions += [action for company in self._companies for action in company.expert_actions()]
        return actions[0] if self._single else np.stack(actions)

    def reset(self, mask: Any = None) -> None:
        """Like any policy's. There is nothing to do, since the expert's memory is cleared with its world."""
