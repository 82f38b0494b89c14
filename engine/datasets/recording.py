"""Simulate attempts at an episode, and keep what happened in the last. Nothing is drawn here."""

import hashlib
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from simgen.datasets.actors import Actor
from simgen.datasets.noise import Wanderer, noisy_steps
from simgen.datasets.recipe import MAX_ATTEMPTS, Recipe
from simgen.envs.base import TERMINATES
from simgen.scenes.layout import LayoutError
from simgen.tasks.refinement.trials import failure_of
from simgen.world.records import RUNNING, SUCCESS
from simgen.world.start import Start
from simgen.world.worlds import Worlds

SUCCEEDED = "success"
START_FIELDS = ("x", "y", "yaw", "scale")


@dataclass(frozen=True, eq=False)
class Recording:
    """One episode. Row t of a column has the observation before action t, that action, and what came of it.

    Attributes:
        columns: By feature. See `simgen.datasets.contents.Contents.features`.
        states: The physical state before each action, and then the last one: a row more than there are frames.
        last: The two halves of the observation after the last action, by feature.
    """

    start: Start
    columns: dict[str, np.ndarray]
    states: np.ndarray
    last: dict[str, np.ndarray] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.states) - 1


class Attempt(NamedTuple):
    """One try, kept or not.

    Attributes:
        episode: Which of the episodes asked for it was a try at.
        outcome: `SUCCEEDED`, or one of `simgen.tasks.refinement.trials.CAUSES`.
        subject, other: What was being handled, and what was in the way or too small. Empty if that is not known.
        starts: `START_FIELDS` for each object, in metres and radians. Empty if no layout was found.
        task, split: Which of a dataset's it belongs to. `episode` counts within those.
        kept: Whether it is an episode of the dataset.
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
    task: str = ""
    split: str = ""
    kept: bool = False


class Tape:
    """Steps the first of `worlds` from the `start` that it has just been given, and keeps each step."""

    def __init__(self, worlds: Worlds, start: Start) -> None:
        self._worlds, self._start = worlds, start
        self._states = [worlds.batch.state[0].copy()]
        self._rows: list[tuple[np.ndarray, int, np.ndarray, float, int]] = []

    def step(self, action: np.ndarray) -> None:
        """Take the action as float32, which is how it is stored, so that the stored one replays exactly."""
        worlds, action = self._worlds, action.astype(np.float32)
        before = worlds.observations[0].copy(), worlds.episodes["milestone"][0]
        worlds.step(action)
        self._rows.append((*before, action, worlds.episodes["reward"][0], worlds.episodes["outcome"][0]))
        self._states.append(worlds.batch.state[0].copy())

    def recording(self) -> Recording:
        """What has happened so far. If the episode has not ended, its last step counts as truncated."""
        observations, milestones, actions, rewards, outcomes = map(np.array, zip(*self._rows, strict=True))
        halves = {"observation.state": "proprio", "observation.environment_state": "state"}
        layout, done = self._worlds.layout, outcomes != RUNNING
        done[-1] = True
        columns = {name: observations[:, layout[half]] for name, half in halves.items()} | {
            "action": actions,
            "next.reward": rewards.astype(np.float32),
            "next.done": done,
            "next.truncated": done & ~TERMINATES[outcomes],
            "next.success": outcomes == SUCCESS,
            "plan_step": milestones,
        }
        last = {name: self._worlds.observations[0, layout[half]].copy() for name, half in halves.items()}
        return Recording(self._start, columns, np.array(self._states), last)


def record_episode(actor: Actor, recipe: Recipe, episode: int) -> tuple[list[Attempt], Recording | None]:
    """Try an episode until there is one to keep, at most `MAX_ATTEMPTS` times. `actor` is in a world of its variant."""
    attempts, noisy = [], recipe.starts_noisy(episode)
    for number in range(MAX_ATTEMPTS):
        attempt, recording = record_attempt(actor, recipe.seed_of(episode, number), noisy, recipe.keep_failures)
        attempts.append(attempt._replace(episode=episode, attempt=number, kept=recording is not None))
        if recording is not None:
            return attempts, recording
    return attempts, None


def record_attempt(
    actor: Actor, seed: int, noisy: bool = False, keep_failure: bool = False
) -> tuple[Attempt, Recording | None]:
    """Run the episode that ``reset(seed=seed)`` starts. One that fails has a recording only with `keep_failure`.

    The actor is asked at every step, and its answer is the column `clean_action`. In a `noisy` start, noise is stepped
    in its place.
    """
    worlds, expert = actor.worlds, actor.expert
    attempt = Attempt(0, 0, worlds.blueprint.variant, seed, SUCCEEDED, "", "", 0, [])
    try:
        start = worlds.reset(0, seed)
    except LayoutError as error:
        return attempt._replace(outcome=error.cause, subject=error.subject, other=error.host), None
    starts, tape, answers = _measured_starts(worlds), Tape(worlds, start), list[np.ndarray]()
    actor.begin(seed)
    if noisy:
        wanderer, steps = Wanderer(worlds, seed), noisy_steps(seed)
        while worlds.episodes["outcome"][0] == RUNNING and len(answers) < steps:
            answers.append(actor.act())
            tape.step(wanderer.act())
    wandered, excused = len(answers), expert.setbacks(0) if expert else 0
    while worlds.episodes["outcome"][0] == RUNNING and not (expert and expert.gave_up(0, excused)):
        answers.append(actor.act())
        tape.step(answers[-1])
    attempt = attempt._replace(steps=int(worlds.episodes["steps"][0]), starts=starts)
    if failure := failure_of(worlds, 0, expert):
        attempt = attempt._replace(outcome=failure.cause, subject=failure.subject, other=failure.other)
        if not keep_failure:
            return attempt, None
    recording = tape.recording()
    recording.columns.update(clean_action=np.array(answers, np.float32), noisy=np.arange(len(answers)) < wandered)
    return attempt, recording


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
