"""Many episodes of one robot task as a Gymnasium vector environment, in one process."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from simgen.core.cpus import usable_cpus
from simgen.core.errors import InputError, quoted
from simgen.envs.base import TERMINATES, TRUNCATES, RobotEnv
from simgen.envs.options import Viewing, prepare
from simgen.envs.padding import gathered
from simgen.envs.seeds import checked_count, worlds_to_reset
from simgen.scenes.layout import LayoutError
from simgen.scenes.room import FRONT_CAMERA
from simgen.tasks.library import TaskSource
from simgen.world.blueprint import CONTROL_HZ, Blueprint
from simgen.world.records import OUTCOMES, REWARD_TERMS, SUCCESS, UNSTABLE
from simgen.world.worlds import Worlds

MAX_PASSED_OVER = 10  # episodes in a row
_OUTCOME_NAMES = np.array(OUTCOMES, dtype=object)


class TaskVectorEnv(RobotEnv, VectorEnv):
    """After `reset(seed=s)`, world `i` has the episodes that a single environment has from seed `s + i`.

    A world whose episode has ended is reset by the next step, which ignores its action and pays it nothing.

    Args:
        threads: By default, as many as there are CPUs. The count changes no result.
    """

    KIND = "task_vector_env"
    metadata = {  # noqa: RUF012
        "render_modes": ["rgb_array"],
        "render_fps": CONTROL_HZ,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        task: TaskSource | None = None,
        threads: int | None = None,
        device: str | None = None,
        **keywords: Any,
    ) -> None:
        batch = {"count": checked_count("num_envs", num_envs), **self.placed(threads, device)}
        if keywords.get("render_mode") == "human":
            raise InputError("A vector environment has no window. Use render_mode='rgb_array', or a single one.")
        if "max_episode_steps" in keywords:  # which is Gymnasium's name for it
            keywords["max_steps"] = keywords.pop("max_episode_steps")
        spec, blueprint, viewing = prepare(task, keywords)
        self._build(spec.model_dump(mode="json"), blueprint, viewing, **batch)

    @staticmethod
    def placed(threads: int | None, device: str | None) -> dict[str, Any]:
        """The keywords of `from_blueprint` that say where the worlds run."""
        if device not in (None, "auto", "cpu"):
            raise InputError(f"MuJoCo runs on the CPU. For device={quoted(device)}, use backend='warp'.")
        return {} if threads is None else {"threads": checked_count("threads", threads)}

    def _build(self, task: dict[str, Any], blueprint: Blueprint, viewing: Viewing, **batch: Any) -> None:
        self.num_envs = batch["count"]
        self._open(task, blueprint, viewing, Worlds(blueprint, self.num_envs, batch.get("threads") or usable_cpus()))
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """`seed` may be a list with one for each world. `options={"reset_mask": mask}` resets only those worlds."""
        for world, own_seed in worlds_to_reset(self, seed, options, started=self._started):
            self._reset_world(world, own_seed)
        self._started = True
        return self.observe(), self._infos()

    def step(self, actions: Any) -> tuple[Any, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        actions = self._checked(actions, (self.num_envs, len(self.action_names)))
        episodes = self.worlds.episodes
        ended = episodes["outcome"].nonzero()[0].tolist()
        self.worlds.step(actions, np.flatnonzero(episodes["outcome"] == 0).astype(np.int32) if ended else None)
        for world in ended:
            self._next_episode(world)
        outcomes = episodes["outcome"]
        return self.observe(), episodes["reward"].copy(), TERMINATES[outcomes], TRUNCATES[outcomes], self._infos()

    def _next_episode(self, world: int) -> None:
        """An episode for which there is no layout is passed over, since nobody is at hand to give another seed."""
        for _ in range(MAX_PASSED_OVER):
            try:
                return self._reset_world(world)
            except LayoutError:
                seed, episode = self.worlds.keys[world]
                self.worlds.keys[world] = seed, episode + 1
        return self._reset_world(world)

    def observe(self) -> Any:
        numbers = self.worlds.observations.copy()
        if not self.viewing.cameras:
            return numbers
        pictures = [self._pictures(world, self.viewing.cameras) for world in range(self.num_envs)]
        halves = {half: numbers[:, self.worlds.layout[half]] for half in ("proprio", "state")}
        return halves | {name: np.stack([each[name] for each in pictures]) for name in self.viewing.cameras}

    def observe_as(self, sources: np.ndarray) -> Any:
        """The present observation in a shared layout."""
        return gathered(self.worlds.observations, sources)

    @staticmethod
    def joined(parts: Sequence[Any]) -> Any:
        """The rows of several such environments' arrays, one after another."""
        return np.concatenate(parts)

    def _infos(self) -> dict[str, Any]:
        outcomes, terms = self.worlds.episodes["outcome"], self.worlds.episodes["terms"].T.copy()
        every = np.ones(self.num_envs, bool)

        def masked(values: dict[str, Any]) -> dict[str, Any]:
            return values | {f"_{name}": every for name in values}

        return masked(
            {
                "is_success": outcomes == SUCCESS,
                "instruction": self._instructions.copy(),
                "outcome": _OUTCOME_NAMES[outcomes],
                "unstable": outcomes == UNSTABLE,
                "reward_terms": masked(dict(zip(REWARD_TERMS, terms, strict=True))),
            }
        )

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        return tuple(self._pictures(world, [FRONT_CAMERA])[FRONT_CAMERA] for world in range(self.num_envs))

    def close_extras(self, **_: Any) -> None:
        self._close_cameras()
