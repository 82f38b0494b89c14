"""What a skill is given: one world as it is now, the milestone to reach, and a rehearsal to try motions in."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from math import atan2, dist, hypot
from typing import NamedTuple, TypeVar

import numpy as np

from simgen.assets.affordances import Affordances
from simgen.physics.native import Record
from simgen.physics.solids import IDENTITY, ORIGIN, Vector
from simgen.physics.spatial import (
    UP,
    add,
    angle_between,
    compose,
    dot,
    quaternion,
    rotate,
    sub,
    times,
    turn,
    vector,
)
from simgen.robots import Robot
from simgen.scenes.outlines import Outline, outline_of
from simgen.scenes.postures import turned
from simgen.scenes.spec import Condition
from simgen.tasks.motion.rehearsal import Rehearsal
from simgen.tasks.motion.waypoints import Pose, Setback
from simgen.world.blueprint import Milestone
from simgen.world.entities import TABLE_ROW, beyond_area, bottom, middle, to_world
from simgen.world.predicates import PREDICATES
from simgen.world.records import TOOL_FIELDS
from simgen.world.worlds import Worlds

Option = TypeVar("Option")
Result = TypeVar("Result")


def tools_of(worlds: Worlds, world: int) -> list[Pose]:
    episode, fields = worlds.episodes[world], TOOL_FIELDS[: len(worlds.arm)]
    return [Pose(tuple(episode[pos].tolist()), tuple(episode[quat].tolist())) for pos, quat in fields]


def stance_of(worlds: Worlds, world: int) -> Vector:
    """The x, y and yaw of the base, which are 0 unless it has wheels."""
    if "base_pose" not in worlds.layout:
        return ORIGIN
    return vector(worlds.batch.qpos[world, worlds.arm["base"]["qpos"][0] :])


def frame_at(stance: Vector) -> Pose:
    return Pose((stance[0], stance[1], 0.0), turn(times(UP, stance[2])))


class Shelter(NamedTuple):
    """A covered cavity: the way out of it, and a point in its mouth."""

    way: Vector
    mouth: Vector

    def depth(self, point: Vector) -> float:
        """How far inside a point is."""
        return dot(sub(self.mouth, point), self.way)


@dataclass
class Situation:
    """It speaks for one arm, which `arm`, `tool`, `home`, `opening` and `reach` describe.

    `retries` counts the setbacks so far. With `random`, it makes a second try differ from the first.
    """

    worlds: Worlds
    world: int
    rehearsal: Rehearsal
    random: np.random.Generator
    retries: int

    def __post_init__(self) -> None:
        episode = self.worlds.episodes[self.world]
        self.entities: Record = self.worlds.entities[self.world].view(np.recarray)
        self.milestones: tuple[Milestone, ...] = self.worlds.blueprint.milestones[episode["milestone"] :]
        self.robot: Robot = self.worlds.blueprint.scene.robot
        self.stance = stance_of(self.worlds, self.world)
        self._tools = tools_of(self.worlds, self.world)
        self._speak_for(0)

    def _speak_for(self, hand: int) -> None:
        self.hand, self.arm, self.tool, row = hand, self.robot.arms[hand], self._tools[hand], self.worlds.arm[hand]
        self.base, self.reach = frame_at(self.stance), self.arm.reach or self.robot.reach
        self.home = self.base.then(Pose(vector(row["home_pos"]), quaternion(row["home_quat"])))
        self._shoulder = self.base.then(Pose(vector(row["shoulder"]), IDENTITY)).pos
        self.opening = float(self.worlds.observations[self.world, self.worlds.layout["gripper"].start + hand])

    def tool_of(self, hand: int) -> Pose:
        return self._tools[hand]

    def using(self, hand: int) -> "Situation":
        """The same for another arm, which the rehearsal then moves."""
        other = copy(self)
        other._speak_for(hand)
        self.rehearsal.use(hand)
        return other

    def supposing(self, entity: int, pose: Pose) -> "Situation":
        """As it would be with a loose object somewhere else. The rehearsal has it there too."""
        other = copy(self)
        other.entities = self.entities.copy()
        other.entities.pos[entity], other.entities.quat[entity] = pose
        self.rehearsal.put(entity, pose)
        return other

    def standing_at(self, stance: Vector, held: int) -> "Situation":
        """As it would be with the base driven there, and the object `held` (or 0) along. So is the rehearsal."""
        move = frame_at(stance).then(self.base.inverted())
        other = self.supposing(held, move.then(self.pose(held))) if held else copy(self)
        other.stance, other._tools = stance, [move.then(tool) for tool in self._tools]
        other._speak_for(self.hand)
        self.rehearsal.stand_at(stance)
        return other

    def distance(self, point: Vector) -> float:
        """From where this arm's reach counts."""
        return dist(point, self._shoulder)

    def sideways(self, point: Vector) -> Vector:
        """The level direction to the left of the line from the shoulder to a point."""
        x, y, _ = sub(point, self._shoulder)
        return times((-y, x, 0.0), 1 / (hypot(x, y) or 1.0))

    def bearing(self, point: Vector) -> float:
        """The turn about the shoulder that takes the arm from home to face a point."""
        (x, y, _), (home_x, home_y, _) = sub(point, self._shoulder), sub(self.home.pos, self._shoulder)
        return atan2(y, x) - atan2(home_y, home_x)

    @property
    def subject(self) -> int:
        return self.row(self.milestones[0].condition.args[0])

    def row(self, name: str) -> int:
        return self.worlds.names.index(name)

    def shape(self, entity: int) -> Affordances:
        return self.worlds.shapes[self.worlds.names[entity]]

    def pose(self, entity: int) -> Pose:
        return Pose(vector(self.entities[entity].pos), quaternion(self.entities[entity].quat))

    def objects(self) -> range:
        return range(1, len(self.worlds.blueprint.scene.objects) + 1)

    def yaw(self, entity: int) -> float:
        x, y, _ = rotate(self.pose(entity).quat, (1.0, 0.0, 0.0))
        return atan2(y, x)

    def outline(self, entity: int, swept: bool = False) -> Outline:
        """An object seen from above. With `swept`, that takes in the table that its doors and drawers need."""
        (x, y, _), quat = self.pose(entity)
        yaw, shape = self.yaw(entity), self.shape(entity)
        if swept and (sweep := self.worlds.blueprint.scene.objects[entity - 1].sweep):
            shape = sweep
        elif rotate(quat, UP)[2] < 0.99:
            shape = turned(shape, compose(turn(times(UP, -yaw)), quat))
        return outline_of(shape, float(self.entities[entity].scale), x, y, yaw)

    def nearest(self, entity: int) -> int:
        own = self.outline(entity)
        return min(
            (row for row in self.objects() if row != entity), key=lambda row: own.gap(self.outline(row)), default=0
        )

    def shelter(self, entity: int) -> Shelter | None:
        """The covered cavity that an object is in, if any."""
        return self.shelter_at(middle(self.entities[entity]))

    def shelter_at(self, point: Vector) -> Shelter | None:
        for row, shape in enumerate(self.worlds.shapes.values()):
            if (area := shape.area) and area.roofed and beyond_area(host := self.entities[row], point) < 0.05:
                mouth = to_world(host, add(area.center, (area.half[0], 0.0, 0.0)))
                if (
                    0 < point[2] - mouth[2] < area.height * host.scale
                    and abs(dot(sub(point, mouth), rotate(self.pose(row).quat, (0.0, 1.0, 0.0))))
                    < area.half[1] * host.scale
                ):
                    return Shelter(rotate(self.pose(row).quat, (1.0, 0.0, 0.0)), mouth)
        return None

    def grounded(self, entity: int) -> bool:
        """Whether the task says that it must stay on the table, or may not be grasped."""
        name = self.worlds.names[entity]
        return any(c.predicate in ("grounded", "ungrasped") and c.args[0] == name for c in self.worlds.blueprint.keep)

    def holds_now(self) -> bool:
        """Whether the present milestone's condition is true, though the hand may not have let go yet."""
        return self.would_hold(self.milestones[0].condition)

    def would_hold(self, condition: Condition, pose: Pose | None = None) -> bool:
        """Whether a condition is true now, or would be with its subject resting at `pose`."""
        subject, host, other = (*map(self.row, condition.args), TABLE_ROW, TABLE_ROW)[:3]
        rows = self.entities[[subject, host, other]]
        if pose:
            rows.pos[0], rows.quat[0] = pose
        touching = bool(pose or self.worlds.touching[self.world, subject, rows[1].solid])
        return bool(PREDICATES[condition.predicate].test(rows[0], rows[1], rows[2], touching, self.tool.pos)[0])

    def noise(self) -> float:
        """A little cost to add to an option, and more after each setback, so that a retry goes another way."""
        return self.random.uniform(0, 0.2 + min(self.retries, 3))

    def riders(self, entity: int) -> list[int]:
        """The loose objects that rest on this one, or on those, and so move with it."""
        found = [entity]
        for base in found:
            for other in np.flatnonzero(self.worlds.touching[self.world, base]).tolist():
                if (
                    self.entities[other].loose
                    and other not in found
                    and bottom(self.entities[other]) > bottom(self.entities[base]) + 0.002
                ):
                    found.append(other)
        return found[1:]

    def strain(self, pose: Pose) -> float:
        """How awkward a tool pose is, in radians: the turn from here, and from the wrist's easiest at that bearing."""
        easiest = compose(turn(times(UP, self.bearing(pose.pos))), self.home.quat)
        return angle_between(easiest, pose.quat) + 0.3 * angle_between(self.tool.quat, pose.quat)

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
                # And an option that only another object stood in the way of came nearer to working than the rest.
                weight = (1000 if setback.subject else 1) * (4 if setback.other not in (TABLE_ROW, subject) else 1)
                reasons[setback.cause, setback.subject or subject, setback.other] += weight
                self.rehearsal.rewind(mark)
        raise Setback(*reasons.most_common(1)[0][0]) if reasons else Setback("no_grasp", subject)
