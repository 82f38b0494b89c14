"""Simulate attempts at an episode, and keep what happened in the one that succeeds. Nothing is drawn here."""

import hashlib
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from simgen.datasets.actors import Actor
from simgen.datasets.lerobot import Feature
from simgen.datasets.recipe import MAX_ATTEMPTS, Recipe
from simgen.envs.base import TERMINATES, TRUNCATES
from simgen.robots.actions import action_bounds
from simgen.scenes.layout import LayoutError
from simgen.tasks.refinement.trials import failure_of
from simgen.world.blueprint import Blueprint
from simgen.world.observation import component_names, proprio_fields, state_fields
from simgen.world.records import RUNNING, SUCCESS
from simgen.world.start import Start
from simgen.world.worlds import Worlds

SUCCEEDED = "success"
START_FIELDS = ("x", "y", "yaw", "scale")


@dataclass(frozen=True, eq=False)
class Recording:
    """One episode. Row t of a column has the observation before action t, that action, and what came of it.

    Attributes:
        columns: By LeRobot feature. See `features`.
        states: The physical state before each action, and then the last one: a row more than there are frames.
    """

    start: Start
    columns: dict[str, np.ndarray]
    states: np.ndarray

    def __len__(self) -> int:
        return len(self.states) - 1


class Attempt(NamedTuple):
    """One try, kept or not.

    Attributes:
        episode: Which of the episodes asked for it was a try at.
        outcome: `SUCCEEDED`, or one of `simgen.tasks.refinement.trials.CAUSES`.
        subject, other: What was being handled, and what was in the way or too small. Empty if that is not known.
        starts: `START_FIELDS` for each object, in metres and radians. Empty if no layout was found.
    """

    episode: int
    attempt: int
    variant: int
    seed: int
    outcome: str
    subject: str
    other: str
    steps: int
    starts: list[list[float]]


class Tape:
    """Steps the first of `worlds` from the `start` that it has just been given, and keeps each step."""

    def __init__(self, worlds: Worlds, start: Start) -> None:
        self._worlds, self._start = worlds, start
        self._states = [worlds.batch.state[0].copy()]
        self._rows: list[tuple[np.ndarray, np.ndarray, float, int]] = []

    def step(self, action: np.ndarray) -> None:
        """Take the action as float32, which is how it is stored, so that the stored one replays exactly."""
        worlds, action = self._worlds, action.astype(np.float32)
        observation = worlds.observations[0].copy()
        worlds.step(action)
        self._rows.append((observation, action, worlds.episodes["reward"][0], worlds.episodes["outcome"][0]))
        self._states.append(worlds.batch.state[0].copy())

    def recording(self) -> Recording:
        observations, actions, rewards, outcomes = map(np.array, zip(*self._rows, strict=True))
        columns = {
            "observation.state": observations[:, self._worlds.layout["proprio"]],
            "observation.environment_state": observations[:, self._worlds.layout["state"]],
            "action": actions,
            "next.reward": rewards.astype(np.float32),
            "next.done": (TERMINATES | TRUNCATES)[outcomes],
            "next.success": outcomes == SUCCESS,
        }
        return Recording(self._start, columns, np.array(self._states))


def features(blueprint: Blueprint) -> dict[str, Feature]:
    """The columns of a `Recording`, with the name of each of their numbers."""
    scene = blueprint.scene
    return {
        "observation.state": Feature("float32", tuple(component_names(proprio_fields(scene)))),
        "observation.environment_state": Feature("float32", tuple(component_names(state_fields(scene)))),
        "action": Feature("float32", tuple(action_bounds(scene.robot, blueprint.settings.action_mode))),
        "next.reward": Feature("float32"),
        "next.done": Feature("bool"),
        "next.success": Feature("bool"),
    }


def record_episode(actor: Actor, recipe: Recipe, episode: int) -> tuple[list[Attempt], Recording | None]:
    """Try an episode until it succeeds, at most `MAX_ATTEMPTS` times. `actor` is in a world of its variant."""
    attempts = []
    for number in range(MAX_ATTEMPTS):
        attempt, recording = record_attempt(actor, recipe.seed_of(episode, number))
        attempts.append(attempt._replace(episode=episode, attempt=number))
        if recording is not None:
            return attempts, recording
    return attempts, None


def record_attempt(actor: Actor, seed: int) -> tuple[Attempt, Recording | None]:
    """Run the episode that ``reset(seed=seed)`` starts. There is a recording only if it succeeded."""
    worlds, expert = actor.worlds, actor.expert
    attempt = Attempt(0, 0, worlds.blueprint.variant, seed, SUCCEEDED, "", "", 0, [])
    try:
        start = worlds.reset(0, seed)
    except LayoutError as error:
        return attempt._replace(outcome=error.cause, subject=error.subject, other=error.host), None
    starts, tape = _measured_starts(worlds), Tape(worlds, start)
    actor.begin(seed)
    while worlds.episodes["outcome"][0] == RUNNING and not (expert and expert.gave_up(0)):
        tape.step(actor.act())
    attempt = attempt._replace(steps=int(worlds.episodes["steps"][0]), starts=starts)
    if failure := failure_of(worlds, 0, expert):
        return attempt._replace(outcome=failure.cause, subject=failure.subject, other=failure.other), None
    return attempt, tape.recording()


def digests(rows: np.ndarray) -> np.ndarray:
    """For each row, the 64-bit BLAKE2b of its numbers' little-endian bytes, read as a little-endian integer."""
    data = np.ascontiguousarray(rows, rows.dtype.newbyteorder("<"))
    return np.frombuffer(b"".join(hashlib.blake2b(row.tobytes(), digest_size=8).digest() for row in data), "<u8")


def _measured_starts(worlds: Worlds) -> list[list[float]]:
    objects = worlds.entities[0, 1 : 1 + worlds.scales.shape[1]]
    w, x, y, z = objects["quat"].T
    yaw = np.arctan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
    starts: list[list[float]] = np.column_stack([objects["pos"][:, :2], yaw, worlds.scales[0]]).tolist()
    return starts
