"""Episodes on a worn arm, in deployments: runs of episodes through which compensation learns, and heat may persist."""

import contextlib
import copy
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simgen.core.seeding import derive
from simgen.datasets.actors import Actor
from simgen.policies.compensation import Compensator, Response, compensator_for
from simgen.policies.remote import RemotePolicy
from simgen.robostress import Stress
from simgen.robostress.wear import wear_draws
from simgen.studies.evaluation.calibration import arm_columns, healthy_responses, pose_columns
from simgen.studies.evaluation.episodes import ROWS, Examiner, Row
from simgen.studies.evaluation.failures import WEAR
from simgen.studies.evaluation.trials import Trial, Trials
from simgen.world.blueprint import VARIANTS
from simgen.world.worlds import Worlds

TRACE = "trace.npy"
"""Of a task's first deployment: for each step of its last episode, the expected and the executed motion by axis."""


class Deployment(NamedTuple):
    task: str
    policy: str
    trial: Trial
    episodes: list[int]


class Deployer:
    """``deployer(deployment, folder)`` writes what an `Examiner` does for a shard. It pickles.

    Faults are only a table, so every trial of a task runs in the same few worlds.
    """

    def __init__(self, examiner: Examiner, trials: Trials) -> None:
        self._examiner, self._trials, self._recipe = examiner, trials, examiner.recipe
        self._tasks, self._contestants = list(examiner.tasks), examiner.contestants
        settings, seed = self._recipe.settings.replace(split="train"), derive(self._recipe.seed, "adapt first")
        practice = self._recipe.replace(settings=settings, seed=seed, episodes=VARIANTS)
        self._practice = Examiner(examiner.tasks, examiner.contestants, practice)
        self._worlds: dict[tuple[str, str, int], Worlds] = {}
        self._responses: dict[str, list[Response]] = {}

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_worlds": {}}

    @property
    def shards(self) -> list[Deployment]:
        length = self._trials.deployment_episodes
        return [
            Deployment(task, policy, trial, list(range(first, min(first + length, count))))
            for task in self._tasks
            for policy in self._contestants
            for trial, count in self._trials.episodes(self._recipe.episodes).items()
            for first in range(0, count, length)
        ]

    def __call__(self, shard: Deployment, folder: Path) -> None:
        contestant, rows, first = self._contestants[shard.policy], list[Row](), shard.episodes[0]
        policy, responses = contestant.policy, self._healthy(shard.task)
        connection = contextlib.closing(policy) if isinstance(policy, RemotePolicy) else contextlib.nullcontext()
        with connection, contextlib.ExitStack() as stack:
            each_arm = [stack.enter_context(compensator_for(shard.trial.method, own, policy)) for own in responses]
            arm = _Arm(self._trials.scenario(shard.trial), each_arm, derive(self._recipe.seed, "deployment", first))
            for n in range(self._trials.adapt_episodes):
                self._episode(shard, arm, self._practice, first * self._trials.adapt_episodes + n)
            for compensator in arm.compensators:
                compensator.learning = not self._trials.adapt_episodes
            for episode in shard.episodes:
                row, actions, actor = self._episode(shard, arm, self._examiner, episode)
                if not row["success"] and not first and all(each["success"] for each in rows):
                    np.save(file := folder / f"{episode}.npy", actions)
                    np.save(file.with_suffix(WEAR), actor.wear_at_start)
                rows.append(row)
        if not first:
            np.save(folder / TRACE, np.array(actor.motions, np.float32))
        (folder / ROWS).write_text(json.dumps(rows))

    def traces(self, folders: Sequence[Path]) -> list[tuple[Row, np.ndarray]]:
        """Given every shard's folder: the first task's and policy's `TRACE` for each trial that was asked for."""
        first = self._tasks[0], next(iter(self._contestants)), 0
        return [
            (shard.trial._asdict(), np.load(folder / TRACE))
            for shard, folder in zip(self.shards, folders, strict=True)
            if (shard.task, shard.policy, shard.episodes[0]) == first and self._trials.shows(shard.trial._asdict())
        ]

    def _episode(
        self, shard: Deployment, arm: "_Arm", examiner: Examiner, episode: int
    ) -> tuple[Row, np.ndarray, "_Worn"]:
        contestant, variant = self._contestants[shard.policy], examiner.recipe.variant_of(episode)
        with contextlib.closing(_Worn(contestant.actor(self._world(shard.task, examiner, variant)), arm)) as actor:
            if actor.expert:  # Else it and the method would each make up for the whole fault.
                actor.expert.knows_faults = shard.trial.method == "none"
            row, actions = examiner.until_answered(actor, contestant, shard.task, episode)
        arm.heat = actor.worlds.wear.heat[0].copy()
        expected, executed = np.array(actor.motions).transpose(1, 0, 2)
        error = float(np.linalg.norm(executed - expected, axis=1).mean())
        where = {"task": shard.task, "policy": shard.policy, "episode": episode, "variant": variant}
        return where | shard.trial._asdict() | row | {"tracking_error": round(error, 5)}, actions, actor

    def _world(self, task: str, examiner: Examiner, variant: int) -> Worlds:
        if (key := (task, examiner.recipe.settings.split, variant)) not in self._worlds:
            self._worlds = {other: worlds for other, worlds in self._worlds.items() if other[0] == task}
            self._worlds[key] = examiner.worlds(task, variant)
        return self._worlds[key]

    def _healthy(self, task: str) -> list[Response]:
        if task not in self._responses:
            worlds = self._world(task, self._examiner, self._recipe.variant_of(0))
            self._examiner.start(worlds, task, 0)
            self._responses[task] = healthy_responses(worlds)
        return self._responses[task]


class _Arm:
    """What lasts through a deployment. Each of a robot's arms has a compensator."""

    def __init__(self, stress: Stress | None, compensators: list[Compensator], seed: int) -> None:
        self.stress, self.compensators, self.seed = stress, compensators, seed
        self.heat: np.ndarray | None = None


class _Worn(Actor):
    """One episode of another actor on a deployment's arm. The compensator sees the encoders and the actions alone."""

    def __init__(self, inner: Actor, arm: _Arm) -> None:
        super().__init__(inner.worlds)
        self.expert, self._inner, self._arm, self._poses = inner.expert, inner, arm, pose_columns(inner.worlds)
        self._columns = arm_columns(inner.worlds)
        self._before: list[Compensator] | None = None

    def begin(self, seed: int) -> None:
        arm, wear = self._arm, self.worlds.wear
        if self._before:  # A server failed, and nothing may be kept of the attempt.
            arm.compensators = self._before
        self._before = (
            copy.deepcopy(arm.compensators) if isinstance(getattr(self._inner, "policy", None), RemotePolicy) else None
        )
        if arm.stress:
            wear.add(0, arm.stress, wear_draws(arm.seed if arm.stress.persist else seed, 0))
            if arm.stress.persist and arm.heat is not None:
                wear.heat[0] = arm.heat
            self.worlds.look(0)
        self.wear_at_start, self.motions = wear.table.copy(), list[tuple[np.ndarray, np.ndarray]]()
        for compensator in arm.compensators:
            compensator.reset()
        self._inner.begin(seed)

    def act(self) -> np.ndarray:
        action, compensators = np.array(self._inner.act(), float), self._arm.compensators
        for compensator, pose, columns in zip(compensators, self._poses, self._columns, strict=True):
            action[columns] = compensator(self.worlds.observations[0, pose], action[columns])
        expected, executed = np.hstack([(each.expected, each.executed) for each in compensators])
        self.motions.append((expected, executed))
        return action

    def close(self) -> None:
        self._inner.close()
