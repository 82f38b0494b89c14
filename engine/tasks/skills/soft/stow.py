"""Put a cloth or a rope into a container: lift it by its middle, and lower it in until it is heaped there."""

from itertools import product
from math import pi, remainder

import numpy as np

from simgen.physics.spatial import UP, compose, cross, rotate, times, turn, vector
from simgen.tasks.motion.waypoints import Pose, Waypoint
from simgen.tasks.skills.grasping import facing, way_out
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.soft.pinching import DOWN, PLEAT, SETTLING, level, marks_of, on_cloth, on_rope, pinch_and_lead
from simgen.world.entities import to_world

OVER_RIM = 0.03  # m under what hangs from the hand
HEAPS = (0.05, 0.08, 0.12)  # m over the floor at which it lets go, as deep in as the hand can follow
SPEED = 0.6


def plan(situation: Situation) -> list[Waypoint]:
    subject, host = map(situation.row, situation.milestones[0].condition.args)
    entity, container, marks = situation.entities[subject], situation.entities[host], marks_of(situation)
    if entity.handled:
        return way_out(situation)
    if entity.speed > SETTLING:
        return []
    floor = to_world(container, vector(container.area_center))
    lift = container.area_height * container.scale + float(np.hypot(*entity.rest_size[:2])) / 2 + OVER_RIM
    # Its two halves spread out to either side of the pinch, so they are given the container's longer way.
    roomy = situation.yaw(host) + (pi / 2 if container.area_half[1] > container.area_half[0] else 0.0)
    twist = remainder(roomy - situation.yaw(subject), pi)
    options = []
    for heap, side in product(HEAPS, (1.0, -1.0)):
        if situation.worlds.blueprint.scene.objects[subject - 1].is_a("sheet"):
            lengthwise = rotate(situation.pose(subject).quat, (side, 0.0, 0.0))
            hold, opening = facing(on_cloth(situation, marks.mean(axis=0)), DOWN, lengthwise), PLEAT
        else:
            link = marks[len(marks) // 2 - 1 :][:2]
            hold, opening = on_rope(situation, link.mean(axis=0), times(cross(UP, level(link[1] - link[0])), side))
        over = Pose(floor, compose(turn(times(UP, twist)), hold.quat))
        path = [hold.raised(floor[2] + lift), over.raised(lift), over.raised(lift - OVER_RIM), over.raised(heap)]
        options.append((heap, situation.strain(hold) + situation.strain(over) + situation.noise(), hold, opening, path))
    return situation.first_that_works(
        sorted(options), lambda option: pinch_and_lead(situation, *option[2:], SPEED), subject
    )
