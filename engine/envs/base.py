"""What the single and the vector environment share: spaces, checks on input, pictures and checkpoints."""

import math
import os
import warnings
from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.core.versions import drift
from simgen.envs.cameras import Cameras, check_cameras
from simgen.envs.options import Viewing
from simgen.robots.action_space import action_bounds
from simgen.tasks.spec import Task
from simgen.world.blueprint import Blueprint
from simgen.world.records import BROKE_KEEP, DROPPED, OUTCOMES, SUCCESS, TIMEOUT, UNSTABLE
from simgen.world.step import UNSTABLE_SPEED
from simgen.world.worlds import Worlds

# By outcome. An unstable world is truncated, since what stopped it is no part of the task.
TERMINATES = np.isin(np.arange(len(OUTCOMES)), (SUCCESS, DROPPED, BROKE_KEEP))
TRUNCATES = np.isin(np.arange(len(OUTCOMES)), (TIMEOUT, UNSTABLE))

_GYMNASIUM_STATE = ("spec", "_np_random", "_np_random_seed", "action_space", "observation_space")


class RobotEnv:
    """A batch of worlds behind Gymnasium's interface.

    Attributes:
        worlds: The batch.
        observation_layout: The slice of the observation vector that holds each field.
        action_names: What each number of an action is.
    """

    KIND: ClassVar[str]  # of its checkpoints

    def _open(self, task: dict[str, Any], blueprint: Blueprint, viewing: Viewing, worlds: Worlds) -> None:
        check_cameras(blueprint.scene, viewing.cameras)
        self._task, self.blueprint, self.viewing, self.worlds = task, blueprint, viewing, worlds
        self.render_mode: str | None = viewing.render_mode
        self.observation_layout = dict(worlds.layout)
        self.action_names = list(action_bounds(blueprint.scene.robot, blueprint.settings.action_mode))
        self._started = False
        self._instructions = np.full(worlds.count, blueprint.instruction, dtype=object)
        self._cameras: Cameras | None = self._open_cameras() if viewing.cameras else None

    @classmethod
    def from_blueprint(cls, task: dict[str, Any], blueprint: Blueprint, viewing: Viewing, **batch: Any) -> Self:
        """An environment on a scene that is compiled already. `task` is the spec as plain data."""
        env = cls.__new__(cls)
        env._build(task, blueprint, viewing, **batch)
        return env

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a new environment at this one's checkpoint, and shares nothing with it."""
        batch = {"count": self.worlds.count, **self._placement()}
        saved = self.checkpoint() if self._started else None
        gymnasiums = {name: value for name, value in vars(self).items() if name in _GYMNASIUM_STATE}
        return _rebuilt, (type(self), self._task, self.blueprint, self.viewing, batch, saved), gymnasiums

    def _placement(self) -> dict[str, Any]:
        return {"threads": self.worlds.threads}

    def _build(self, task: dict[str, Any], blueprint: Blueprint, viewing: Viewing, **batch: Any) -> None:
        raise NotImplementedError

    @cached_property
    def task(self) -> Task:
        """The spec, read only when asked for, so that a stored episode runs even if the object library has changed."""
        return Task.parse(self._task)

    @property
    def max_steps(self) -> int:
        return self.blueprint.max_steps

    @property
    def heat(self) -> np.ndarray:
        """Of each world's joints under a thermal fault, from 0 to 1. Writing to it warms or cools them."""
        return self.worlds.wear.heat

    def synced(self) -> Worlds:
        """The `worlds`, up to date. A back end that steps them elsewhere copies them back first."""
        return self.worlds

    def _reset_world(self, world: int, seed: int | None = None) -> None:
        self.worlds.reset(world, seed)
        self._instructions[world] = self.blueprint.instruction_of(*self.worlds.keys[world])

    def _spaces(self) -> tuple[spaces.Space[Any], spaces.Box]:
        def numbers(part: slice) -> spaces.Box:
            return spaces.Box(-UNSTABLE_SPEED, UNSTABLE_SPEED, (part.stop - part.start,), np.float32)

        low, high = self.worlds.action_bounds.T.astype(np.float32)
        layout, actions = self.worlds.layout, spaces.Box(low, high, dtype=np.float32)
        if not self.viewing.cameras:
            return numbers(slice(0, layout["state"].stop)), actions
        parts = {half: numbers(layout[half]) for half in ("proprio", "state")}
        parts |= {name: spaces.Box(0, 255, (*self.viewing.resolution, 3), np.uint8) for name in self.viewing.cameras}
        return spaces.Dict(dict(parts)), actions

    def _checked(self, action: Any, shape: tuple[int, ...]) -> np.ndarray:
        """The action as float32, which is what a dataset stores, so that a stored action replays exactly."""
        if not self._started:
            raise ResetNeeded("Call reset or restore before step.")
        try:
            array = np.asarray(action)
        except (TypeError, ValueError):
            array = np.asarray(None)
        if array.dtype.kind not in "fiub":
            raise InputError(f"An action is an array of numbers with shape {shape}, not {quoted(action)}.")
        if array.shape != shape:
            names = ", ".join(self.action_names)
            raise InputError(f"An action has shape {shape} ({names}), but this one has shape {array.shape}.")
        # For one world, plain Python is several times quicker, and that shows beside a 200 microsecond step.
        if not (all(map(math.isfinite, array.tolist())) if array.ndim == 1 else np.isfinite(array).all()):
            *world, index = np.argwhere(~np.isfinite(array))[0].tolist()
            where = f"{self.action_names[index]}{f' of world {world[0]}' if world else ''}"
            raise InputError(
                f"An action must be finite, but its {where} is {array[(*world, index)]}. No step was taken."
            )
        return array if array.dtype == np.float32 else np.clip(array, -1e30, 1e30).astype(np.float32)

    def _open_cameras(self) -> Cameras:
        return Cameras(self.blueprint.scene, self.viewing.resolution, self.viewing.quality)

    def _pictures(self, world: int, cameras: Iterable[str]) -> dict[str, np.ndarray]:
        if not self._started:
            raise ResetNeeded("Call reset or restore before render.")
        self._cameras = self._cameras or self._open_cameras()
        appearance = self.blueprint.appearance_of(*self.worlds.keys[world])
        self._cameras.show(self.worlds.scales[world], self.synced().batch.state[world], appearance)
        return {name: self._cameras.render(name) for name in cameras}

    def _close_cameras(self) -> None:
        if self._cameras:
            self._cameras.close()
            self._cameras = None

    @cached_property
    def _stored_blueprint(self) -> dict[str, Any]:
        return self.blueprint.model_dump(mode="json")

    def checkpoint(self) -> Checkpoint:
        """This moment, whole: the scene, the physics, the time limit, the seeds to come and the expert's memory."""
        if not self._started:
            raise ResetNeeded("Call reset before checkpoint.")
        meta = {
            "task": self._task,
            "blueprint": self._stored_blueprint,
            "viewing": self.viewing.model_dump(mode="json"),
            "keys": [list(key) for key in self.worlds.keys],
        }
        return Checkpoint(self.KIND, meta, self.synced().snapshot())

    def restore(self, saved: Checkpoint | str | os.PathLike[str]) -> Any:
        """Go back to a checkpoint of this task, or to its file. Returns the observation there."""
        saved = saved if isinstance(saved, Checkpoint) else Checkpoint.load(saved)
        if saved.kind != self.KIND or saved.meta.get("blueprint") != self._stored_blueprint:
            raise InputError("That checkpoint is of another task, or of other settings. Open it with simgen.resume.")
        self._load(saved)
        return self.observe()

    def _load(self, saved: Checkpoint) -> None:
        self.worlds.load(saved.arrays)
        self.worlds.keys = [(seed, episode) for seed, episode in saved.meta["keys"]]
        self._instructions[:] = [self.blueprint.instruction_of(*key) for key in self.worlds.keys]
        self._started = True
        if changed := drift(saved.versions):
            warnings.warn(f"This run may drift from the saved one: {'; '.join(changed)}.", stacklevel=3)

    def observe(self) -> Any:
        """The present observation, as `step` returned it."""
        raise NotImplementedError


def _rebuilt(
    kind: type[RobotEnv],
    task: dict[str, Any],
    blueprint: Blueprint,
    viewing: Viewing,
    batch: dict[str, Any],
    saved: Checkpoint | None,
) -> RobotEnv:
    env = kind.from_blueprint(task, blueprint, viewing, **batch)
    if saved is not None:
        env._load(saved)
    return env
