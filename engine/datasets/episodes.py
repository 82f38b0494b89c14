"""Open one recorded episode of a dataset, whatever its format, with all that it takes to run it again."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simgen.core.errors import InputError
from simgen.datasets import replay_files
from simgen.datasets.lerobot import LeRobotReader
from simgen.datasets.recording import digests
from simgen.datasets.replay_files import ReplayReader
from simgen.world.blueprint import Blueprint
from simgen.world.start import Start


class RecordedEpisode(NamedTuple):
    """``worlds.begin(0, start)`` in a world of `blueprint`, with the key ``(seed, 0)``, and `actions` repeat it.

    Attributes:
        blueprint: The scene, the robot, the goal, and as `settings` the action mode and what was randomised.
        actions: ``(steps, size)`` float32: exactly what was stepped.
        state_digests: `simgen.datasets.recording.digests` of the physical state after each step.
        policy: Who acted, as it was given to `generate`.
        success: Whether it ended in success.
        versions: The libraries that recorded it.
    """

    blueprint: Blueprint
    start: Start
    seed: int
    actions: np.ndarray
    state_digests: np.ndarray
    instruction: str
    policy: str
    success: bool
    versions: dict[str, str]


def is_dataset(path: str | os.PathLike[str]) -> bool:
    """Whether a folder is meant to be a dataset. It may still be damaged."""
    return Path(os.path.expanduser(path), replay_files.FOLDER).is_dir()


def open_episode(path: str | os.PathLike[str], episode: int) -> RecordedEpisode:
    """Read an episode by its number. A folder that is no dataset, is damaged or is too new raises `InputError`."""
    import json

    root = Path(os.path.expanduser(path))
    stored, ours = LeRobotReader(root).episode(episode), ReplayReader(root)
    trace, actions = ours.trace(episode), stored.columns["action"]
    if not np.array_equal(digests(actions), trace.action_digests):
        raise InputError(f"{root} was altered: episode {episode}'s actions are not those that were recorded.")
    policy = json.loads((root / replay_files.MANIFEST).read_bytes())["recipe"]["policy"]
    blueprint, states = ours.blueprint(trace.variant), trace.state_digests
    return RecordedEpisode(
        blueprint, trace.start, trace.seed, actions, states, stored.task, policy, True, ours.versions
    )
