"""simgen's tasks as LeRobot's EnvHub wants them. A policy sees what it would in a dataset of the same tasks."""

import functools
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AsyncVectorEnv, AutoresetMode, SyncVectorEnv, VectorEnv

from simgen.core import splits
from simgen.envs.multi_task_env import tasks_in
from simgen.envs.options import Viewing, prepare
from simgen.envs.padding import Padding, Slots
from simgen.envs.seeds import checked_count
from simgen.envs.task_env import TaskEnv
from simgen.robots.action_space import action_bounds
from simgen.tasks.build import build_blueprint
from simgen.world.blueprint import CONTROL_HZ, VARIANTS, Blueprint
from simgen.world.observation import component_names, proprio_fields

__all__ = ["make_env", "sim_settings"]

SUITE = "simgen"
_AS_GENERATED = {"cameras": ("front", "wrist"), "render_mode": "rgb_array"}


def make_env(
    n_envs: int = 1, use_async_envs: bool = False, cfg: Any = None, *, tasks: Any = "pick_place", **keywords: Any
) -> dict[str, dict[int, VectorEnv]]:
    """A vector environment for each of `tasks`, whose worlds go through its variants. `cfg` is LeRobot's, and unused.

    Args:
        tasks: Anything that names a task, a suite or a folder, or a list of those.
        keywords: Those of ``simgen/Task-v0``. The cameras default to those of `simgen generate`.
    """
    prepared = [prepare(source, _AS_GENERATED | keywords) for _, source in sorted(tasks_in(tasks).items())]
    padding = Padding.fitting(Slots.of(first) for _, first, _ in prepared) if len(prepared) > 1 else None
    kind = functools.partial(AsyncVectorEnv, context="spawn") if use_async_envs else SyncVectorEnv
    envs, count = dict[int, VectorEnv](), checked_count("n_envs", n_envs)
    for number, (task, first, viewing) in enumerate(prepared):
        settings, variants = first.settings, [first.variant]
        if settings.varies("assets") and keywords.get("variant") is None:
            variants = splits.numbers(min(count, VARIANTS), settings.split_of("assets"))
        blueprints = [build_blueprint(task, settings, variant) for variant in variants]
        world = functools.partial(LeRobotEnv, task.model_dump(mode="json"), viewing=viewing, padding=padding)
        makers = [functools.partial(world, blueprints[n % len(variants)]) for n in range(count)]
        envs[number] = kind(makers, autoreset_mode=AutoresetMode.SAME_STEP)
    return {SUITE: envs}


def sim_settings(task: str = "", *, tasks: Any = "pick_place", **keywords: Any) -> dict[str, Any]:
    """What LeRobot asks of an environment before it builds one. Its `task` names a suite, and there is only `SUITE`."""
    _, blueprint, _ = prepare(next(iter(tasks_in(tasks).values())), keywords)
    robot, mode = blueprint.scene.robot, blueprint.settings.action_mode
    return {
        "fps": CONTROL_HZ,
        "control_mode": "delta" if mode.endswith("delta") else "position",
        "semantics": f"simgen-{mode.replace('_', '-')}-v1",
        "robot_type": robot.name,
        "state_names": component_names(proprio_fields(blueprint.scene)),
        "action_names": list(action_bounds(robot, mode)),
    }


class LeRobotEnv(gymnasium.ObservationWrapper[dict[str, Any], np.ndarray, Any]):
    """The observation has ``agent_pos`` (which is `proprio`), ``environment_state`` and ``pixels``."""

    def __init__(self, task: dict[str, Any], blueprint: Blueprint, viewing: Viewing, padding: Padding | None) -> None:
        self._inner, self._padding = TaskEnv.from_blueprint(task, blueprint, viewing), padding
        super().__init__(self._inner)
        self._max_episode_steps, self.task = blueprint.max_steps, blueprint.instruction
        layout, seen = self._inner.observation_layout, self._inner.observation_space
        widths = {
            "agent_pos": layout["proprio"].stop,
            "environment_state": layout["state"].stop - layout["state"].start,
        }
        widths |= {"environment_state": len(padding.names)} if padding else {}
        parts: dict[str, spaces.Space[Any]] = {name: spaces.Box(-np.inf, np.inf, (n,)) for name, n in widths.items()}
        if isinstance(seen, spaces.Dict):
            parts["pixels"] = spaces.Dict({name: seen[name] for name in viewing.cameras})
        self.observation_space = spaces.Dict(parts)

    @property
    def task_description(self) -> str:
        """This episode's wording."""
        seed, episode = self._inner.worlds.keys[0]
        return self._inner.blueprint.instruction_of(seed, max(episode, 0))

    def observation(self, observation: Any) -> dict[str, Any]:
        inner = self._inner
        proprio, state = (
            inner.worlds.observations[0, inner.worlds.layout[half]].copy() for half in ("proprio", "state")
        )
        seen = {
            "agent_pos": proprio,
            "environment_state": self._padding.pad(inner.blueprint, state) if self._padding else state,
        }
        return seen | (
            {"pixels": {name: observation[name] for name in inner.viewing.cameras}} if inner.viewing.cameras else {}
        )
