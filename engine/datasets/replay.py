"""Simulate a stored episode again, and find the first step at which anything differs.

A replay takes the stored blueprint and start, and the actions in LeRobot's own table. It draws no layout and builds no
object, so it works after either has changed. Videos are checked for being whole, but their pixels are not compared:
those depend on the graphics driver.
"""

import hashlib
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simgen.core.errors import InputError
from simgen.datasets import replay_files
from simgen.datasets.lerobot import LeRobotReader, StoredEpisode
from simgen.datasets.recording import Recording, Tape, digests, features
from simgen.datasets.replay_files import ReplayReader, Trace
from simgen.datasets.video import read_frames
from simgen.world.worlds import Worlds


class Difference(NamedTuple):
    """`what` lists all that differs at that step: features by name, ``physical state``, ``length``, ``task``."""

    episode: int
    step: int
    what: list[str]


class Replayed(NamedTuple):
    """`recording` is what the stored actions do now, or None if not even the first can be taken."""

    worlds: Worlds
    recording: Recording | None
    difference: Difference | None
    video_faults: list[str]


class Replayer:
    """Opens a dataset, and only ever reads it.

    Raises:
        InputError: If the folder is no dataset, is foreign or of a newer format, or is damaged.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        if (root / ".job").is_dir() and not (root / "summary.json").exists() and not (root / "meta").exists():
            raise InputError(f"{root} holds a job that has not finished. Run its command again to resume it.")
        self._lerobot = LeRobotReader(root)
        self.stored = ReplayReader(root)
        self._worlds: dict[int, Worlds] = {}
        if len(self._lerobot) != self.stored.episodes:
            raise InputError(
                f"{root} was altered: LeRobot's files list {len(self._lerobot)} episodes, "
                f"and {self.stored.episodes} were recorded. Replay the dataset as it was generated."
            )

    def __len__(self) -> int:
        return self.stored.episodes

    def fingerprint(self) -> str:
        """A hash of the tables that a replay reads, and of the videos' sizes."""
        digest = hashlib.sha256()
        for folder in ("meta", "data", replay_files.FOLDER):
            for path in sorted(path for path in (self.root / folder).rglob("*") if path.is_file()):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        digest.update(repr([path.stat().st_size for path in sorted(self.root.glob("videos/*/*/*.mp4"))]).encode())
        return digest.hexdigest()[:16]

    def world_of(self, episode: int) -> Worlds:
        """A world of that episode's stored blueprint."""
        variant = self.stored.trace(episode).variant
        if variant not in self._worlds:
            blueprint = self.stored.blueprint(variant)
            try:
                self._worlds[variant] = Worlds(blueprint)
            except (LookupError, ValueError) as error:
                cause = str(error).partition("\n")[0]
                raise InputError(f"{self.root} holds a scene that does not load ({cause}). Copy it again.") from None
        return self._worlds[variant]

    def replay(self, episode: int) -> Replayed:
        stored, trace, worlds = self._lerobot.episode(episode), self.stored.trace(episode), self.world_of(episode)
        self._check_shapes(stored, trace, worlds)
        actions = stored.columns["action"]
        finite = np.isfinite(actions).all(axis=1)
        steps = len(actions) if finite.all() else int(finite.argmin())
        worlds.begin(0, trace.start)
        tape = Tape(worlds, trace.start)
        for action in actions[:steps]:
            tape.step(action)
        recording = tape.recording() if steps else None

        firsts = {"action": _first_unequal(digests(actions), trace.action_digests)}
        if recording is not None:
            firsts["physical state"] = _first_unequal(digests(recording.states[1:]), trace.state_digests)
            for name in recording.columns.keys() - {"action"}:
                firsts[name] = _first_unequal(digests(recording.columns[name]), digests(stored.columns[name]))
        if len(actions) != len(trace.state_digests):
            firsts["length"] = min(len(actions), len(trace.state_digests))
        if stored.task != worlds.blueprint.instruction_of(trace.seed, 0):
            firsts["task"] = 0
        step = min((first for first in firsts.values() if first is not None), default=None)
        what = sorted(name for name, first in firsts.items() if first == step)
        difference = None if step is None else Difference(episode, step, what)
        return Replayed(worlds, recording, difference, _video_faults(stored))

    def _check_shapes(self, stored: StoredEpisode, trace: Trace, worlds: Worlds) -> None:
        for name, feature in features(worlds.blueprint).items():
            column = stored.columns.get(name)
            shape = (stored.length,) if feature.size == 1 else (stored.length, feature.size)
            if column is None or column.shape != shape or column.dtype != feature.dtype:
                found = "missing" if column is None else f"{column.dtype} {column.shape}"
                raise InputError(
                    f"{self.root} was altered: episode {stored.index}'s {name} is {found}, "
                    f"and was recorded as {feature.dtype} {shape}. Replay the dataset as it was generated."
                )
        if (trace.start.scales.shape, trace.start.state.shape) != (worlds.scales[0].shape, worlds.batch.state[0].shape):
            raise InputError(
                f"{self.root}: episode {stored.index}'s start does not fit its scene. The dataset was altered, or "
                f"needs the MuJoCo that recorded it ({self.stored.versions.get('mujoco')})."
            )


def _first_unequal(ours: np.ndarray, theirs: np.ndarray) -> int | None:
    shared = min(len(ours), len(theirs))
    unequal = np.flatnonzero(ours[:shared] != theirs[:shared])
    return int(unequal[0]) if len(unequal) else None


def _video_faults(stored: StoredEpisode) -> list[str]:
    """A file that is missing or cut short cannot give the episode's last frame."""
    faults = []
    for span in stored.videos.values():
        try:
            list(read_frames(span.path, span.first + span.length - 1, 1))
        except InputError as error:
            faults.append(str(error))
    return faults
