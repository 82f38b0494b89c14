"""What a skill is given: one world as it is now, the milestone to reach, and a rehearsal to try motions in."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import atan2
from typing import TypeVar

import numpy as np

from simgen.assets.affordances import Affordances
from simgen.physics.native import Record
from simgen.physics.spatial import UP, compose, norm, quaternion, times, turn, turn_between, vector
from simgen.robots import Robot
from simgen.tasks.motion.rehearsal import Rehearsal
from simgen.tasks.motion.waypoints import Pose, Setback
from simgen.world.blueprint import Milestone
from simgen.world.entities import bottom
from simgen.world.worlds import Worlds

Option = TypeVar("Option")
Result = TypeVar("Result")


@dataclass
class Situation:
    """`retries` counts the setbacks so far. With `random`, it makes a second try differ from the first."""

    worlds: Worlds
    world: int
    rehearsal: Rehearsal
    home: Pose
    random: np.random.Generator
    retries: int

    def __post_init__(self) -> None:
        episode = self.worlds.episodes[self.world]
        self.entities: Record = self.worlds.entities[self.world].view(np.recarray)
        self.tool = Pose(vector(episode["tool_pos"]), quaternion(episode["tool_quat"]))
        self.milestones: tuple[Milestone, ...] = self.worlds.blueprint.milestones[episode["milestone"] :]
        self.robot: Robot = self.worlds.blueprint.scene.robot
        self.opening = float(self.worlds.observations[self.world, self.worlds.layout["gripper"].start])

    @property
    def subject(self) -> int:
        return self.row(self.milestones[0].condition.args[0])

    def row(self, name: str) -> int:
        return self.worlds.names.index(name)

    def shape(self, entity: int) -> Affordances:
        return self.worlds.shapes[self.worlds.names[entity]]

    def pose(self, entity: int) -> Pose:
        return Pose(vector(self.entities[entity].pos), quaternion(self.entities[entity].quat))

    def riders(self, entity: int) -> list[int]:
        """The loose objects that rest on this one, or on those, and so move with it."""
        found = [entity]
        for base in found:
            for other in np.flatnonzero(self.worlds.touching[self.world, base]).tolist():
                loose = self.entities[other].dof >= 0 and not self.entities[other].travel
                if loose and other not in found and bottom(self.entities[other]) > bottom(self.entities[base]) + 0.002:
                    found.append(other)
        return found[1:]

    def strain(self, pose: Pose) -> float:
        """How awkward a tool pose is, in radians: the turn from here, and from the wrist's easiest at that bearing."""
        easiest = compose(turn(times(UP, atan2(pose.pos[1], pose.pos[0]))), self.home.quat)
        return norm(turn_between(easiest, pose.quat)) + 0.3 * norm(turn_between(self.tool.quat, pose.quat))

    def first_that_works(self, options: Iterable[Option], attempt: Callable[[Option], Result], subject: int) -> Result:
        """Rehearse the options in turn, each from the same start.

        Raises:
            Setback: With the commonest reason, if none works.
        """
        mark = self.rehearsal.mark()
        reasons: Counter[tuple] = Counter()
        for option in options:
            if reasons and self.rehearsal.exhausted:
                break
            try:
                return attempt(option)
            except Setback as setback:
                # One that names its subject came from further on, and so says more than many that failed early.
                reasons[setback.cause, setback.subject or subject, setback.other] += 1000 if setback.subject else 1
                self.rehearsal.rewind(mark)
        raise Setback(*reasons.most_common(1)[0][0]) if reasons else Setback("no_grasp", subject)
