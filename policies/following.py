"""A trained policy in a user's own loop: `simgen.load_policy`."""

import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from simgen.core.errors import InputError, quoted
from simgen.envs.base import RobotEnv
from simgen.envs.company_base import CompanyEnv
from simgen.envs.multi_task_env import MultiTaskVectorEnv
from simgen.envs.padding import ZERO
from simgen.policies.folders import open_folder

if TYPE_CHECKING:
    from simgen.policies.trained import TrainedPolicy


def load_policy(folder: str | os.PathLike[str], env: Any, device: str = "cpu") -> "Follower":
    """The policy that `simgen train` left in `folder`, as a function from `env`'s observation to its next action."""
    return Follower(open_folder(folder, device), env)


class Follower:
    """Takes a policy's chunks one action at a time.

    The chunk in hand is kept in the world, as the expert's plan is. So a reset drops it, autoreset too, and a
    checkpoint of the environment holds it.
    """

    def __init__(self, policy: "TrainedPolicy", env: Any) -> None:
        inner = getattr(env, "unwrapped", env)
        self._act: Callable[[Any], np.ndarray]
        if isinstance(inner, CompanyEnv):
            self._act = policy.managing
        elif isinstance(inner, RobotEnv):
            self._act = _Batch(policy, inner)
        elif isinstance(inner, MultiTaskVectorEnv):
            batches = [_Batch(policy, each, inner.layout.sources(each.blueprint)) for each in inner.batches]
            self._act = lambda seen: np.vstack(
                [each(seen[rows]) for each, rows in zip(batches, inner.rows, strict=True)]
            )
        else:
            raise InputError(f"A trained policy needs a simgen environment in this process, not {quoted(env)}.")

    def __call__(self, observation: Any) -> np.ndarray:
        return self._act(observation.cpu().numpy() if hasattr(observation, "cpu") else observation)

    def reset(self, mask: Any = None) -> None:
        """Like any policy's. There is nothing to do, since its memory is cleared with its world."""


class _Batch:
    """`shown` is where the environment's own numbers went, if its observations come in a shared layout."""

    def __init__(self, policy: "TrainedPolicy", env: RobotEnv, shown: np.ndarray | None = None) -> None:
        self._env, self._pilot = env, policy.driving(env.blueprint)
        if shown is not None:
            places = {source: place for place, source in enumerate(shown.tolist())}
            self._pilot.sources = np.array([n if n < 0 else places.get(n, ZERO) for n in self._pilot.sources.tolist()])
        plan = (self._pilot.chunk, len(env.action_names))
        self._name = f"policy.{policy.fingerprint}"  # so that two policies in one environment keep their own
        self._memory = np.dtype([("plan", np.float32, plan), ("until", np.int64)])

    def __call__(self, observation: Any) -> np.ndarray:
        env, pilot = self._env, self._pilot
        worlds, parts = env.synced(), observation if isinstance(observation, Mapping) else {"proprio": observation}
        single = np.ndim(parts["proprio"]) == 1
        memory, steps = worlds.memory(self._name, self._memory), worlds.episodes["steps"]
        # Asked again on a chunk's first step, it answers the observation that it is given now.
        if (due := np.flatnonzero((steps >= memory["until"]) | (steps == memory["until"] - pilot.chunk))).size:
            pilot.instruct([env.blueprint.instruction_of(*worlds.keys[world]) for world in due])
            chunks = pilot({name: (np.asarray(each)[None] if single else each)[due] for name, each in parts.items()})
            memory["plan"][due], memory["until"][due] = chunks[:, : pilot.chunk], steps[due] + pilot.chunk
        actions = memory["plan"][np.arange(worlds.count), steps - memory["until"]]
        actions = np.clip(actions, *worlds.action_bounds.T).astype(np.float32)
        return np.asarray(actions[0] if single else actions)
