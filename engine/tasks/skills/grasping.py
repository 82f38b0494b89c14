"""Fit an object's declared grasps to this gripper, and plan the way in to one."""

from itertools import product
from math import copysign, cos, hypot, sin
from typing import NamedTuple

import mujoco
import numpy as np

from simgen.physics.solids import Vector
from simgen.physics.spatial import add, clip, compose, cross, dot, quaternion, rotate, times, turn
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import SHUT, Pose, Waypoint
from simgen.tasks.skills.situation import Situation
from simgen.world.entities import bottom

STAND_OFF = 0.05  # m from which the last stretch is straight along the approach
CLEARANCE = 0.0025  # m on that stretch
SPARE_OPENING, LEAST_SPARE = 0.03, 0.006  # m wider than the object that the fingers open, if they can and at least
THIN = 0.01  # m
PALM_GAP, TIP_GAP = 0.013, 0.004  # m left over the object, and under the fingertips
LOOKS_DOWN = -0.4  # the least that an approach may point down, as the z of its direction
TILT_COST = 2.5  # radians of strain that a radian of tilt is worth
SNUG_COST = 2.0  # and that going in with the fingers barely open is
SKEWS, SKEW_COST = (0.45, -0.45), 1.5  # rad by which a hand may be off square, since its fingers give, and the cost
SLANTS = (0.85, -0.85, 1.08, -1.08, 0.62, -0.62)  # rad
SLANTED_SINK, EDGE, MAX_SLIDE = 0.013, 0.016, 0.04  # m under the top, in from the near edge, and off the middle
END_EDGE, END_SLIDE = 0.008, 0.1  # m in from the end of the flat faces, and off the middle at most
END_LEANS = (0.5, 0.8, 0.15)  # rad
SIDE_COST = 10.0  # radians of strain that a metre further from the shoulder is worth there
PALM_HALF = 0.028  # m: half the thickness of a hand
SHELTER_GAP = 0.04  # m outside a covered cavity, from which the way in is straight
PRECISE, ROUGH = 0.004, 0.02  # m of tolerance


class Hold(NamedTuple):
    pose: Pose
    width: float
    opening: float
    stand_off: float = STAND_OFF


def holds(situation: Situation, entity: int, slanted: bool = False) -> list[Hold]:
    """The tool poses from which the entity could be pinched, easiest first. Only size and direction are checked.

    Args:
        slanted: Give the holds that come at a slant instead, to reach under a roof or to turn a thing over.
    """
    gripper, widest = situation.arm.gripper, situation.arm.gripper.max_opening
    where, scale = situation.pose(entity), float(situation.entities[entity].scale)
    shelter = situation.shelter(entity) if situation.entities[entity].loose else None
    lowest = float(bottom(situation.entities[entity])) + 1.5 * gripper.fingertip + TIP_GAP  # of a slanted fingertip
    ranked = []
    for grasp in situation.shape(entity).grasps:
        width, square_on = grasp.width * scale, rotate(where.quat, grasp.approach)
        if width + LEAST_SPARE > widest or (grasp.depth and square_on[2] > (0.3 if slanted else 2 * LOOKS_DOWN)):
            continue
        depth, across = grasp.depth * scale, rotate(where.quat, grasp.across)
        sink = clip(min(depth - gripper.fingertip - TIP_GAP, depth / 2), 0.0, gripper.depth - PALM_GAP)
        if slanted and abs(across[2]) > 0.4:
            continue
        if slanted:
            sink = min(sink, SLANTED_SINK, max(0.0, depth - gripper.fingertip - 2 * TIP_GAP))
        point = add(add(where.pos, rotate(where.quat, times(grasp.point, scale))), times(square_on, sink))
        # One finger of a pinch on a rim goes inside the vessel, where there is little room.
        spare = SPARE_OPENING if width > THIN else 2 * SPARE_OPENING / 3
        tilts = SLANTS if slanted else grasp.tilts
        for tilt in tilts:
            approach, pos = rotate(turn(times(across, tilt)), square_on), point
            if approach[2] > LOOKS_DOWN or (shelter and not goes_in(approach, shelter.way)):
                continue
            if slanted and width <= THIN:  # a rim goes on behind the fingers, and must pass under the palm
                under_palm = gripper.depth * cos(tilt) - PALM_HALF * abs(sin(tilt)) - TIP_GAP
                pos = add(point, times(square_on, min(0.0, max(under_palm, TIP_GAP / 2) - sink)))
            elif slanted:  # towards the near edge, which keeps the palm off the object
                slide = clip(grasp.span * scale - EDGE, 0.0, MAX_SLIDE)
                pos = add(point, times(cross(across, square_on), -copysign(slide, tilt)))
            if slanted:
                pos = (pos[0], pos[1], max(pos[2], lowest))
            for side in (1.0, -1.0):
                pose = facing(pos, approach, times(across, side))
                awkward = abs(abs(tilt) - tilts[0]) + abs(square_on[2] + 1) / 4 if slanted else abs(tilt - tilts[0])
                cost = grasp.rank + situation.strain(pose) + TILT_COST * awkward + situation.noise()
                ranked.append((cost, Hold(pose, width, min(widest, width + spare))))
                for skew in SKEWS if gripper.independent and not slanted and situation.entities[entity].loose else ():
                    askew = Pose(pos, compose(turn(times(square_on, skew)), pose.quat))
                    more = SKEW_COST + situation.strain(askew) - situation.strain(pose)
                    ranked.append((cost + more, Hold(askew, width, min(widest, width + 2 * spare))))
                if width > THIN and tilt == grasp.tilts[0]:  # for a thing that stands close to a wall
                    ranked.append((cost + SNUG_COST, Hold(pose, width, min(widest, width + 2 * LEAST_SPARE))))
    return [hold for _, hold in sorted(ranked)]


def end_holds(situation: Situation, entity: int) -> list[Hold]:
    """Holds near each end of a long thing, leaning away from its middle, which leave room for a second hand."""
    where, scale, ranked = situation.pose(entity), float(situation.entities[entity].scale), []
    square = holds(situation, entity)
    for grasp in situation.shape(entity).grasps:
        slide, across = min(grasp.span * scale - END_EDGE, END_SLIDE), rotate(where.quat, grasp.across)
        along = cross(across, rotate(where.quat, grasp.approach))
        own = [hold for hold in square if hold.width == grasp.width * scale and _is_square(hold, along, across)]
        for hold, end, lean in product(own if slide > END_EDGE else (), (1.0, -1.0), END_LEANS):
            quat = compose(turn(times(across, -end * lean)), hold.pose.quat)
            pose = Pose(add(hold.pose.pos, times(along, end * slide)), quat)
            cost = grasp.rank + situation.strain(pose) + SIDE_COST * situation.distance(pose.pos) + situation.noise()
            ranked.append((cost + TILT_COST * abs(lean - END_LEANS[0]), hold._replace(pose=pose)))
    return [hold for _, hold in sorted(ranked)]


def _is_square(hold: Hold, along: Vector, across: Vector) -> bool:
    approach, closing = rotate(hold.pose.quat, (0.0, 0.0, 1.0)), rotate(hold.pose.quat, (0.0, 1.0, 0.0))
    return abs(dot(approach, along)) < 0.01 and abs(dot(closing, across)) > 0.99 and hold.opening - hold.width > EDGE


def goes_in(approach: Vector, way_out: Vector, lenient: bool = False) -> bool:
    """Whether a hand that points this way reaches into a covered cavity from its front."""
    level = hypot(approach[0], approach[1])
    return level > 0.45 and -dot(approach, way_out) > (0.6 if lenient else 0.8) * level


def facing(pos: Vector, approach: Vector, across: Vector) -> Pose:
    """The pose whose z is along `approach` and whose y is along `across`."""
    quat = np.empty(4)
    mujoco.mju_mat2Quat(quat, np.array([cross(across, approach), across, approach]).T.ravel())
    return Pose(pos, quaternion(quat))


def rehearse_grasp(situation: Situation, entity: int, hold: Hold) -> None:
    """Check the last stretch alone, which is cheap and rules out most holds. Leaves the rehearsal at the hold."""
    rehearsal = situation.rehearsal
    rehearsal.set_opening(hold.opening)
    rehearsal.aim_at(entity)
    rehearsal.jump(hold.pose.backed_off(hold.stand_off))
    rehearsal.creep(hold.pose, CLEARANCE)
    rehearsal.set_opening(hold.width)


def way_in(situation: Situation, entity: int, hold: Hold) -> list[Waypoint]:
    """The whole way from where the tool is to the closed grasp. The rehearsal must be at the present state."""
    rehearsal = situation.rehearsal
    rehearsal.set_opening(max(hold.opening, situation.opening))
    before = hold.pose.backed_off(hold.stand_off)
    shelter = situation.shelter(entity) if situation.entities[entity].loose else None
    if shelter and shelter.depth(before.pos) > -SHELTER_GAP:
        outside = before.shifted(times(shelter.way, shelter.depth(before.pos) + SHELTER_GAP))
        corners = find_route(rehearsal, situation.tool, outside, situation.home)
        rehearsal.creep(before, 2 * CLEARANCE)
    else:
        corners = find_route(rehearsal, situation.tool, before, situation.home)[:-1]
    rehearsal.set_opening(hold.opening)
    rehearsal.aim_at(entity)
    rehearsal.creep(hold.pose, CLEARANCE)
    rehearsal.set_opening(hold.width)
    snug = hold.opening - hold.width < SPARE_OPENING / 2
    return [
        *(Waypoint(corner, hold.opening, ROUGH, watching=entity) for corner in corners),
        Waypoint(before, hold.opening, PRECISE if snug else 2 * PRECISE, settle=True, watching=entity),
        Waypoint(hold.pose, hold.opening, PRECISE, watching=entity),
        Waypoint(hold.pose, SHUT, ROUGH, settle=True),
    ]


def loosened(situation: Situation, opening: float) -> float:
    """As near to this as the gripper goes. A hand's fingers curl round a thing, and must open further to clear it."""
    gripper = situation.arm.gripper
    return min(gripper.max_opening, opening + 2 * gripper.squeeze * gripper.independent)


def way_out(situation: Situation) -> list[Waypoint]:
    """Open the fingers and back away from whatever they are at."""
    opening = loosened(situation, situation.opening + SPARE_OPENING)
    return [
        Waypoint(situation.tool, opening, ROUGH, settle=True),
        Waypoint(situation.tool.backed_off(STAND_OFF), opening, ROUGH / 2),
    ]
