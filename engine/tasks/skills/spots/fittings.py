"""Spots where one thing mates with another: a lid on its rim, an eye on a hook."""

from collections.abc import Iterator
from itertools import product
from math import pi

from simgen.physics.spatial import UP, add, compose, cross, norm, rotate, sub, times, turn, vector
from simgen.scenes.spec import Condition
from simgen.tasks.motion.waypoints import Pose
from simgen.tasks.skills.grasping import facing
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots.spot import YAWS, Spot, stances
from simgen.world.entities import to_world

THREADED = (0.03, 0.02)  # m from the hook's tip at which the eye is let go
BEFORE_TIP = 0.03  # m
ROLLS = (0.9, 0.6, 0.3, 0.0)  # rad by which it is already turned towards hanging, so that it has less far to swing


def on_rim(situation: Situation, condition: Condition) -> Iterator[Spot]:
    lid, vessel = map(situation.row, condition.args)
    area, (stance,) = situation.shape(vessel).area, stances(situation, lid, "upright")
    assert area is not None
    rim = to_world(situation.entities[vessel], add(area.center, times(UP, area.height)))
    count = YAWS if area.round else 2
    for index in range(count):
        yield stance.at(*rim, situation.yaw(vessel) + 2 * pi * index / count, 0.0)


def on_hook(situation: Situation, condition: Condition) -> Iterator[Spot]:
    subject, host = map(situation.row, condition.args)
    entity, hook = situation.entities[subject], situation.shape(host).hook
    assert hook is not None
    root, tip = (to_world(situation.entities[host], end) for end in (hook.start, hook.end))
    way = times(sub(tip, root), 1 / norm(sub(tip, root)))
    up = cross(way, cross(UP, way))
    for side, roll, depth in product((1.0, -1.0), ROLLS, THREADED):
        # An eye's axis is its owner's y, and turning about -y raises a handle that is along +x.
        quat = compose(facing(tip, times(up, 1 / norm(up)), times(way, side)).quat, turn((0.0, -roll, 0.0)))
        pos = sub(sub(tip, times(way, depth)), rotate(quat, times(vector(entity.eye), float(entity.scale))))
        middle = add(pos, rotate(quat, times(vector(entity.center), float(entity.scale))))
        yield Spot(
            Pose(pos, quat), middle, 2 * (ROLLS[0] - roll) + (depth < THREADED[0]), depth + BEFORE_TIP, way, snug=True
        )
