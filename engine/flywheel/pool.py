"""Every valid environment so far, how hard the solver finds each, and which to train on next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import pstdev
from typing import Literal

import numpy as np

from simgen.flywheel.records import Challenge, Rollout, causes, mean_score
from simgen.flywheel.settings import FlywheelSettings

Status = Literal["edge", "mastered", "hard"]
STATUSES: tuple[Status, ...] = ("hard", "edge", "mastered")


@dataclass
class Entry:
    """An environment and its history.

    Attributes:
        kind: Equal for those that ask the same of the same things.
        born, measured: The rounds in which it came, which is 0 at the start, and in which it was last tried.
        scores: Its mean score in each round in which it was tried.
        trained: How many rounds have trained on it.
    """

    name: str
    challenge: Challenge
    kind: object
    parent: str = ""
    move: str = "start"
    born: int = 0
    status: Status = "edge"
    rollouts: Sequence[Rollout] = ()
    measured: int = 0
    scores: dict[int, float] = field(default_factory=dict)
    trained: int = 0
    changes: list[str] = field(default_factory=list)

    @property
    def cause(self) -> str:
        """Its commonest cause of failure."""
        return next((cause for cause, _ in causes(self.rollouts).most_common(1)), "")


def status_of(rollouts: Sequence[Rollout], settings: FlywheelSettings) -> Status:
    mean, (low, high) = mean_score(rollouts), settings.band
    if mean > high:
        return "mastered"
    return "edge" if mean >= low and pstdev(each.score for each in rollouts) >= settings.least_spread else "hard"


class Pool:
    def __init__(self, start: Iterable[Entry], settings: FlywheelSettings) -> None:
        self.entries, self._settings = {entry.name: entry for entry in start}, settings

    def having(self, status: Status) -> list[Entry]:
        return [entry for entry in self.in_use() if entry.status == status]

    def in_use(self) -> list[Entry]:
        """Past the pool's size, the oldest of the hard ones drop out, and then of the mastered."""
        ranked = sorted(self.entries.values(), key=lambda e: (e.status == "edge", e.status == "mastered", e.born))
        dropped = {entry.name for entry in ranked[: -self._settings.pool]}
        return [entry for entry in self.entries.values() if entry.name not in dropped]

    def measure(self, entry: Entry, rollouts: Sequence[Rollout], round_: int) -> None:
        entry.rollouts, entry.measured, entry.status = rollouts, round_, status_of(rollouts, self._settings)
        entry.scores[round_] = round(mean_score(rollouts), 3)

    def to_train(self, random: np.random.Generator) -> list[Entry]:
        """Those at the edge, some that are too hard as yet, and some mastered ones.

        Reward teaches nothing in a hard one, and the teacher does. Without them, a family of things that the solver
        cannot grasp at all would never come within the band.
        """
        settings = self._settings

        edge = _kinds_in_turn(sorted(self.having("edge"), key=lambda entry: entry.trained + random.random()))
        hard = _kinds_in_turn(sorted(self.having("hard"), key=lambda entry: entry.trained - mean_score(entry.rollouts)))
        mastered = _kinds_in_turn(sorted(self.having("mastered"), key=lambda entry: entry.measured + random.random()))
        stretched, rehearsed = (round(share * settings.trained) for share in (settings.stretched, settings.rehearsed))
        first = [*hard[:stretched], *mastered[:rehearsed], *edge]
        rest = [*hard[stretched:], *([] if edge or hard else mastered[rehearsed:])]
        return [*first, *rest][: settings.trained]

    def to_retry(self, trained: Sequence[Entry]) -> list[Entry]:
        """Hard ones that the solver may have grown into: those that were nearest, unless tried lately."""
        hard = [entry for entry in self.having("hard") if entry not in trained]
        return sorted(hard, key=lambda entry: entry.measured / 10 - mean_score(entry.rollouts))[
            : self._settings.retried
        ]


def _kinds_in_turn(entries: Sequence[Entry]) -> list[Entry]:
    """In the same order, but with every kind once before any comes twice."""
    turns = [sum(other.kind == entry.kind for other in entries[:index]) for index, entry in enumerate(entries)]
    return [entries[index] for index in np.argsort(turns, kind="stable")]
