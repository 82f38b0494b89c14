"""Gather episodes' files into a Minari dataset, and describe it."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from simgen.core import atomic
from simgen.datasets.contents import Contents
from simgen.datasets.linking import link_or_copy
from simgen.datasets.minari.environment import env_spec
from simgen.datasets.minari.episode_file import DATA, EPISODE_FILE, HALVES, METADATA
from simgen.robots.action_space import action_bounds
from simgen.tasks.library import TASK_FILE
from simgen.world.blueprint import Blueprint
from simgen.world.step import UNSTABLE_SPEED

VERSION = "0.5.4"  # Minari opens only what a release that it knows has written.


class MinariWriter:
    """``data/metadata.json`` is written last, by `close`, so an unfinished folder never opens as a dataset.

    Args:
        root: The folder. If it holds a task file, Minari can recover that task's environment.
        blueprint: Any of the dataset's.
    """

    def __init__(self, root: Path, contents: Contents, blueprint: Blueprint) -> None:
        self._root, self._contents, self._blueprint = root, contents, blueprint
        self._episodes = self._steps = self._bytes = 0

    def add_episode(self, instruction: str, folder: Path, rewards: np.ndarray, extra: Mapping[str, Any]) -> None:
        """Take the episode that `write_episode_file` put into `folder`."""
        target = self._root / DATA / str(self._episodes)
        link_or_copy(folder / EPISODE_FILE, target / EPISODE_FILE)
        totals = {f"rewards_{name}": float(getattr(rewards, name)()) for name in ("sum", "mean", "std", "min", "max")}
        own = {"id": self._episodes, "total_steps": len(rewards), "instruction": instruction}
        (target / METADATA).write_bytes(json.dumps(own | dict(extra) | totals).encode())
        self._episodes, self._steps = self._episodes + 1, self._steps + len(rewards)
        self._bytes += (target / EPISODE_FILE).stat().st_size

    def close(self, splits: Mapping[str, tuple[int, int]]) -> None:
        contents, recipe, robot = self._contents, self._contents.recipe, self._blueprint.scene.robot
        features = contents.features(self._blueprint)
        low, high = np.transpose(list(action_bounds(robot, recipe.settings.action_mode).values()))
        sizes = {half: features[name].size for half, name in HALVES.items()}
        metadata = {
            "dataset_id": f"simgen/{'-'.join(re.findall('[a-z0-9]+', contents.title.lower()))[:60] or 'task'}-v0",
            "minari_version": VERSION,
            "data_format": "arrow",
            "jpeg_encoding": False,
            "total_episodes": self._episodes,
            "total_steps": self._steps,
            "dataset_size": round(self._bytes / 1e6, 1),
            "algorithm_name": recipe.policy,
            "description": contents.title,
            "observation_space": json.dumps(self._observation_space(sizes)),
            "action_space": json.dumps(_box(low, high, low.shape, "float32")),
            "requirements": ["simgen"],
            "splits": dict(splits),
            "feature_names": {name: feature.names for name, feature in features.items() if feature.names},
        }
        if (task := self._root / TASK_FILE).is_file():
            text = task.read_text(encoding="utf-8")
            metadata["env_spec"] = env_spec(text, robot, recipe.settings, recipe.sensors)
            if recipe.test_episodes:
                metadata["eval_env_spec"] = env_spec(text, robot, recipe.settings.replace(split="test"), recipe.sensors)
        atomic.write_json(self._root / DATA / METADATA, metadata)

    def _observation_space(self, sizes: Mapping[str, int]) -> dict[str, Any]:
        sensors = self._contents.recipe.sensors
        if not sensors.cameras:
            return _box(-UNSTABLE_SPEED, UNSTABLE_SPEED, (sum(sizes.values()),), "float32")
        parts = {half: _box(-UNSTABLE_SPEED, UNSTABLE_SPEED, (size,), "float32") for half, size in sizes.items()}
        images = dict.fromkeys(sensors.cameras, _box(0, 255, (*sensors.resolution, 3), "uint8"))
        return {"type": "Dict", "subspaces": parts | images}


def _box(low: Any, high: Any, shape: tuple[int, ...], dtype: str) -> dict[str, Any]:
    bounds = {name: np.full(shape, value, dtype).tolist() for name, value in (("low", low), ("high", high))}
    return {"type": "Box", "dtype": dtype, "shape": list(shape), **bounds}
