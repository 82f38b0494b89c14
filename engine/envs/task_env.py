"""One robot task as a Gymnasium environment."""

import time
from typing import Any

import gymnasium
import mujoco
import numpy as np

from simgen.core.checkpoint import Checkpoint
from simgen.envs.base import TERMINATES, TRUNCATES, RobotEnv
from simgen.envs.cameras import Cameras
from simgen.envs.mirror import Mirror
from simgen.envs.options import Viewing, prepare
from simgen.envs.seeds import checked_seed
from simgen.physics.window import Window, has_display
from simgen.scenes.room import FRONT_CAMERA
from simgen.tasks.library import TaskSource
from simgen.world.blueprint import CONTROL_HZ, Blueprint
from simgen.world.model_edits import has_model_edits, load_model_edits, model_edits
from simgen.world.records import OUTCOMES, REWARD_TERMS, SUCCESS, UNSTABLE
from simgen.world.worlds import Worlds


class TaskEnv(RobotEnv, gymnasium.Env[Any, np.ndarray]):
    """`simgen/Task-v0`. An episode is decided by the seed and the number of resets since.

    `info` has `is_success`, `instruction`, `outcome`, `unstable`, and `reward_terms`, which add up to the reward.
    """

    KIND = "task_env"
    metadata = {"render_modes": ["rgb_array", "human"], "render_fps": CONTROL_HZ}  # noqa: RUF012

    def __init__(self, task: TaskSource | None = None, **keywords: Any) -> None:
        spec, blueprint, viewing = prepare(task, keywords)
        self._build(spec.model_dump(mode="json"), blueprint, viewing)

    def _build(self, task: dict[str, Any], blueprint: Blueprint, viewing: Viewing, **batch: int) -> None:
        self._open(task, blueprint, viewing, Worlds(blueprint, visuals=True))
        self.observation_space, self.action_space = self._spaces()
        if viewing.render_mode != "human" and not has_display():  # Gymnasium's checker tries every mode on offer
            self.metadata = self.metadata | {"render_modes": ["rgb_array"]}
        self._shape = (len(self.action_names),)
        self._outcome, self._terms, self._reward = (self.worlds.episodes[k] for k in ("outcome", "terms", "reward"))
        self._mirror: Mirror | None = None
        self.window: Window | None = None
        self._shown_at = 0.0

    @property
    def model(self) -> mujoco.MjModel:
        """The model that is stepped. Edits take effect and are saved. A reset sets objects' sizes and masses anew."""
        return self._mirrored().model

    @property
    def data(self) -> mujoco.MjData:
        """The present state, with all derived fields. It follows each step, and edits to its state take effect."""
        return self._mirrored().data

    def _mirrored(self) -> Mirror:
        self._mirror = self._mirror or Mirror(self.worlds)
        return self._mirror

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Any, dict[str, Any]]:
        seed = checked_seed(seed)
        super().reset(seed=seed)
        self._reset_world(0, self.np_random_seed % 2**128 if seed is None and not self._started else seed)
        self._started = True
        self._changed(resized=True)
        return self.observe(), self._info()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        action = self._checked(action, self._shape)
        if self._mirror:
            self._mirror.take_edits()
        self.worlds.step(action)
        if self._mirror or self.render_mode == "human":
            self._changed()
        outcome = self._outcome.item(0)
        return self.observe(), self._reward.item(0), TERMINATES.item(outcome), TRUNCATES.item(outcome), self._info()

    def observe(self) -> Any:
        numbers = self.worlds.observations[0].copy()
        if not self.viewing.cameras:
            return numbers
        halves = {half: numbers[self.worlds.layout[half]] for half in ("proprio", "state")}
        return halves | self._pictures(0, self.viewing.cameras)

    def _info(self) -> dict[str, Any]:
        outcome = self._outcome.item(0)
        return {
            "is_success": outcome == SUCCESS,
            "instruction": self._instructions.item(0),
            "outcome": OUTCOMES[outcome],
            "unstable": outcome == UNSTABLE,
            "reward_terms": dict(zip(REWARD_TERMS, self._terms.tolist()[0], strict=True)),
        }

    def _changed(self, resized: bool = False) -> None:
        if self._mirror:
            self._mirror.refresh()
        if resized and self.window:
            self.window.upload_meshes(self.worlds.resizer.meshes)
        if self.render_mode == "human":
            self.render()

    def _open_cameras(self) -> Cameras:
        return Cameras(self.blueprint.scene, self.viewing.resolution, self.viewing.quality, self.worlds.batch.models[0])

    def render(self) -> Any:
        if self._mirror:
            self._mirror.take_edits()
        if self.render_mode == "rgb_array":
            return self._pictures(0, [FRONT_CAMERA])[FRONT_CAMERA]
        if self.render_mode == "human":
            self.window = self.window or Window(self.model, self.data)
            self.window.sync()
            time.sleep(max(0.0, self._shown_at + 1 / CONTROL_HZ - time.monotonic()))
            self._shown_at = time.monotonic()
        return None

    def checkpoint(self) -> Checkpoint:
        if self._mirror is None:
            return super().checkpoint()
        self._mirror.take_edits()
        saved = super().checkpoint()
        return Checkpoint(saved.kind, saved.meta, dict(saved.arrays) | model_edits(self.worlds))

    def _load(self, saved: Checkpoint) -> None:
        super()._load(saved)
        if self._mirror or has_model_edits(saved.arrays):
            self._mirrored()  # so that later checkpoints look for edits too
            load_model_edits(self.worlds, saved.arrays)
        self._changed(resized=True)

    def close(self) -> None:
        self._close_cameras()
        if self.window:
            self.window.close()
            self.window = None
