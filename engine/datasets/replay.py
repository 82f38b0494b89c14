"""Simulate a stored episode again, and find the first step at which anything differs.

A replay takes the stored blueprint and start, and the actions in the format's own table. It draws no layout and builds
no object, so it works after either has changed. Pictures are not drawn again to compare them, since their pixels depend
on the graphics driver: the checksums vouch for those.
"""

from typing import NamedTuple

import numpy as np

from simgen.core.errors import InputError
from simgen.datasets.columns import StoredEpisode
from simgen.datasets.episodes import Dataset
from simgen.datasets.recording import SUCCEEDED, Recording, Tape, digests
from simgen.datasets.replay_files import Key, Trace
from simgen.world.blueprint import Blueprint
from simgen.world.worlds import Worlds

_NOT_SIMULATED = ("clean_action", "noisy")  # Only the policy could give these again.


class Difference(NamedTuple):
    """`what` lists all that differs at that step: features by name, ``physical state``, ``length``, ``task``."""

    episode: int
    step: int
    what: list[str]


class Replayed(NamedTuple):
    """`recording` is what the stored actions do now, as a dataset has it, or None if not even one can be taken."""

    trace: Trace
    blueprint: Blueprint
    recording: Recording | None
    difference: Difference | None

    @property
    def ends_alike(self) -> bool:
        """Whether the recorded actions still make a whole episode, which succeeds or fails as it did."""
        if self.recording is None:
            return False
        columns = self.recording.columns
        same_actions = np.array_equal(digests(columns["action"]), self.trace.action_digests)
        same_end = columns["next.success"][-1] == (self.trace.outcome == SUCCEEDED)
        return bool(same_actions and same_end and not columns["next.done"][:-1].any())


class Replayer:
    """Holds the worlds of one task and split at a time."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self._worlds: dict[Key, Worlds] = {}

    def world_of(self, key: Key) -> Worlds:
        """A world of a stored blueprint."""
        if key not in self._worlds:
            self._worlds = {other: worlds for other, worlds in self._worlds.items() if other[:2] == key[:2]}
            blueprint = self.dataset.ours.blueprint(key)
            try:
                self._worlds[key] = Worlds(blueprint)
            except (LookupError, ValueError) as error:
                cause, root = str(error).partition("\n")[0], self.dataset.root
                raise InputError(f"{root} holds a scene that does not load ({cause}). Copy it again.") from None
        return self._worlds[key]

    def replay(self, episode: int) -> Replayed:
        stored, trace = self.dataset.read(episode)
        worlds = self.world_of(trace.key)
        self._check_shapes(stored, trace, worlds)
        actions = stored.columns["action"]
        finite = np.isfinite(actions).all(axis=1)
        steps = len(actions) if finite.all() else int(finite.argmin())
        worlds.begin(0, trace.start, (trace.seed, 0))
        tape, recording = Tape(worlds, trace.start), None
        for action in actions[:steps]:
            tape.step(action)

        firsts = {"action": _first_unequal(digests(actions), trace.action_digests)}
        if steps:
            recording = self.dataset.manifest.contents.dressed(trace.key.task, worlds.blueprint, tape.recording())
            firsts["physical state"] = _first_unequal(digests(recording.states[1:]), trace.state_digests)
            # A recording that stops short marks its own last step as the end.
            skipped = {"action"} if steps == len(actions) else {"action", "next.done", "next.truncated"}
            for name in recording.columns.keys() - skipped:
                firsts[name] = _first_unequal(recording.columns[name], stored.columns[name])
            recording.columns.update({k: stored.columns[k][:steps] for k in _NOT_SIMULATED if k in stored.columns})
        if len(actions) != len(trace.state_digests):
            firsts["length"] = min(len(actions), len(trace.state_digests))
        if stored.task != worlds.blueprint.instruction_of(trace.seed, 0):
            firsts["task"] = 0
        step = min((first for first in firsts.values() if first is not None), default=None)
        what = sorted(name for name, first in firsts.items() if first == step)
        return Replayed(trace, worlds.blueprint, recording, None if step is None else Difference(episode, step, what))

    def _check_shapes(self, stored: StoredEpisode, trace: Trace, worlds: Worlds) -> None:
        root, manifest = self.dataset.root, self.dataset.manifest
        for name, feature in manifest.contents.features(worlds.blueprint).items():
            if feature.dtype == "image":
                continue
            column, dtype = stored.columns.get(name), feature.dtype if feature.is_numeric else "object"
            shape = (stored.length,) if feature.size == 1 else (stored.length, feature.size)
            if column is None or column.shape != shape or column.dtype != dtype:
                found = "missing" if column is None else f"{column.dtype} {column.shape}"
                raise InputError(
                    f"{root} was altered: episode {stored.index}'s {name} is {found}, "
                    f"and was recorded as {feature.dtype} {shape}. Replay the dataset as it was generated."
                )
        if (trace.start.scales.shape, trace.start.state.shape) != (worlds.scales[0].shape, worlds.batch.state[0].shape):
            raise InputError(
                f"{root}: episode {stored.index}'s start does not fit its scene. The dataset was altered, or "
                f"needs the MuJoCo that recorded it ({manifest.versions.get('mujoco')})."
            )


def _first_unequal(ours: np.ndarray, theirs: np.ndarray) -> int | None:
    """Floats are compared by their bits."""
    shared = min(len(ours), len(theirs))
    a, b = (
        rows[:shared].view(f"u{rows.itemsize}") if rows.dtype.kind == "f" else rows[:shared] for rows in (ours, theirs)
    )
    unequal = np.argwhere(a != b)
    return int(unequal[0, 0]) if len(unequal) else None
