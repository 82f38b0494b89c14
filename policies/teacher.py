"""The expert as a passing teacher inside PPO.

It plays episodes beside the learner's, many of them from where the learner got to. Every update also pulls the
learner towards its actions, most where the learner finds them unlikely. Once the learner matches it on a task, its
lessons on that task are dropped and reward alone is left. The idea is OnePO's. The weights and the test for retiring
are this project's own.
"""

import copy
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from simgen.core.seeding import derive
from simgen.policies.demonstrations import SHUT, next_changes
from simgen.policies.networks import ActorCritic
from simgen.policies.nudges import Nudger
from simgen.policies.scores import WINDOW, Scores

MARGIN = 0.05  # of the teacher's score, within which a learner that is still exploring matches it
KEPT = 100_000  # frames, of the latest lessons
BATCH = 256
LOOK_AHEAD = 3  # steps
JOINT_NOISE = 0.3  # rad. See `Nudger`.
FIRM = 1.5  # a lesson's full gripper command, past the bound so that a near miss still squeezes
SPREAD_WEIGHT = 0.02
TEMPERATURE = 0.1  # the distance by which a worse mode stops learning from a frame
FLOOR = 0.1  # the weight of an action that the learner would have chosen itself


class Lesson(NamedTuple):
    """One episode of the teacher's. A robot's failure is not learned from.

    Attributes:
        fresh: Whether it began at the start. Only those say how good the teacher is.
    """

    observations: np.ndarray
    actions: np.ndarray
    success: bool
    total: float
    fresh: bool = True


Player = Callable[[int], Lesson]
"""Plays the episode of a seed."""


class Teacher:
    """It has a player for each task, and `retired` says for each whether it is done there."""

    def __init__(self, players: Sequence[Player], nudger: Nudger | None, seed: int, device: torch.device) -> None:
        self._players, self._nudger, self._seed, self._device = players, nudger, seed, device
        self.retired = [False] * len(players)
        self._results: list[list[tuple[bool, float]]] = [[] for _ in players]
        self._counts = [0] * len(players)  # of lessons
        self._owed = 0.0  # steps
        self._lessons: dict[str, Tensor] = {}

    def play(self, steps: float, scores: Scores, network: ActorCritic) -> int:
        """Retire where the learner has caught up, and play about that task's share of `steps` in each other one."""
        self._retire(scores)
        active, played = [task for task, retired in enumerate(self.retired) if not retired], 0
        self._owed += steps * len(active) / len(self.retired)
        while active and played < self._owed:
            task = min(active, key=self._counts.__getitem__)
            lesson = self._players[task](derive(self._seed, "teacher", task, self._counts[task]))
            self._counts[task] += 1
            if lesson.fresh:
                self._results[task].append((lesson.success, lesson.total))
            played += len(lesson.actions)
            if lesson.success or not scores.by_success:
                self._keep(task, lesson, network)
        self._owed -= played
        return played

    def _retire(self, scores: Scores) -> None:
        for task, own in enumerate(self._results):
            if not (own and self._lessons and task in self._lessons["task"]):
                continue
            if len(recent := scores.recent(task)) >= WINDOW and scores.of(recent) >= _nearly(scores.of(own)):
                self.retired[task], others = True, self._lessons["task"] != task
                self._lessons = {name: each[others] for name, each in self._lessons.items()} if others.any() else {}

    def _keep(self, task: int, lesson: Lesson, network: ActorCritic) -> None:
        actions = hastened(lesson.actions) if self._nudger else lesson.actions
        frames = np.arange(len(actions))
        lead = next_changes(actions[:, -1] > SHUT) - frames
        new = {"seen": lesson.observations, "actions": actions, "lead": lead, "task": np.full_like(frames, task)}
        for name, array in new.items():
            rows = torch.as_tensor(array, device=self._device)
            self._lessons[name] = torch.cat([self._lessons.get(name, rows[:0]), rows])[-KEPT:]
        network.normaliser.update(network.features(self._lessons["seen"][-len(frames) :]))

    @property
    def teaching(self) -> bool:
        return bool(self._lessons)

    def loss(self, network: ActorCritic, random: torch.Generator) -> Tensor:
        """On a sample of its lessons, while it is `teaching`."""
        rows = torch.randint(len(self._lessons["seen"]), (BATCH,), generator=random, device=self._device)
        with torch.no_grad():
            seen, actions = self._lessons["seen"][rows], self._lessons["actions"][rows, None]
            if self._nudger:
                self._nudger(seen, actions, self._lessons["lead"][rows], random)
            features, wanted = network.normaliser(network.features(seen)), network.senses.outputs_for(seen, actions)
        means, logits, log_std = network.modes(features)
        return shared_guidance(means, logits, log_std, wanted.reshape(log_std.shape)).mean()

    def figures(self) -> dict[str, float]:
        return {"taught_tasks": float(self.retired.count(False))}

    def state(self) -> tuple[dict[str, Any], dict[str, Tensor]]:
        meta = {"retired": self.retired, "results": self._results, "counts": self._counts, "owed": self._owed}
        return copy.deepcopy(meta), self._lessons

    def inherit(self, lessons: dict[str, Tensor]) -> None:
        """Keep another teacher's lessons until newer ones push them out. They belong to no task of this one's."""
        self._lessons = {name: each.to(self._device) for name, each in lessons.items()}
        if lessons:
            self._lessons["task"] = torch.full_like(self._lessons["task"], -1)

    def restore(self, meta: dict[str, Any], lessons: dict[str, Tensor]) -> None:
        self.retired, self._counts, self._owed = list(meta["retired"]), list(meta["counts"]), meta["owed"]
        self._results = [[(success, total) for success, total in each] for each in meta["results"]]
        self._lessons = {name: each.to(self._device) for name, each in lessons.items()}


def _nearly(score: float) -> float:
    return score - MARGIN * abs(score)


def hastened(actions: np.ndarray) -> np.ndarray:
    """Each move averaged with the next few, and the gripper's command brought forward.

    The expert comes to rest before it shuts or opens the gripper. A learner with no memory sees several frames of
    waiting and one of acting that all look alike, and would wait for ever.
    """
    frames = np.arange(len(actions))
    ahead = actions[np.minimum(frames[:, None] + np.arange(LOOK_AHEAD), frames[-1])]
    gripper = ahead[:, -1, -1]
    return np.column_stack([ahead[..., :-1].mean(1), np.where(np.abs(gripper) > SHUT, FIRM * gripper, gripper)])


def guidance(mean: Tensor, log_std: Tensor, wanted: Tensor) -> Tensor:
    """The distance to the teacher's action, weighed by how unlikely that is beside the learner's likeliest one.

    The distance is not squared, so that where the teacher has two ways of doing a thing, the commoner one wins. The
    spread is drawn towards it too, so the learner explores where it is unsure, and is still where the teacher is.
    """
    gap = (wanted - mean).abs()
    scaled = gap.detach() / log_std.exp()
    likelihood = torch.exp(-0.5 * scaled.detach().square().sum(-1))
    return (1 - (1 - FLOOR) * likelihood) * gap.sum(-1) + SPREAD_WEIGHT * (scaled + log_std).sum(-1)


def shared_guidance(means: Tensor, logits: Tensor, log_std: Tensor, wanted: Tensor) -> Tensor:
    """`guidance` for the modes that are nearest to the teacher's action, which are made likelier too.

    A mug's rim can be gripped on either side. A single mean is drawn to both, and stalls between them.
    """
    wanted, log_odds = wanted.unsqueeze(-2), logits.log_softmax(-1)
    shares = (log_odds - (wanted - means).abs().sum(-1) / TEMPERATURE).detach().softmax(-1)
    return (shares * (guidance(means, log_std.unsqueeze(-2), wanted) - TEMPERATURE * log_odds)).sum(-1)
