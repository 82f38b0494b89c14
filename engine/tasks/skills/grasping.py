"""Fit an object's declared grasps to this gripper, and plan the way in to one."""

from typing import NamedTuple

import mujoco
import numpy as np

from simgen.physics.solids import Vector
from simgen.physics.spatial import add, clip, cross, quaternion, rotate, times, turn
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import SHUT, Pose, Waypoint
from simgen.tasks.skills.situation import Situation

STAND_OFF = 0.05  # m from which the last stretch is straight along the approach
CLEARANCE = 0.0025  # m on that stretch
SPARE_OPENING, LEAST_SPARE = 0.03, 0.006  # m wider than the object that the fingers open, if they can and at least
THIN = 0.01  # m
PALM_GAP, TIP_GAP = 0.013, 0.004  # m left over the object, and under the fingertips
LOOKS_DOWN = -0.4  # the least that an approach may point down, as the z of its direction
TILT_COST = 2.5  # radians of strain that a radian of tilt is worth
SNUG_COST = 2.0  # and that going in with the fingers barely open is
PRECISE, ROUGH = 0.004, 0.02  # m of tolerance


class Hold(NamedTuple):
    pose: Pose
    width: float
    opening: float
    stand_off: float = STAND_OFF


def holds(situation: Situation, entity: int) -> list[Hold]:
    """The tool poses from which the entity could be pinched, easiest first. Only size and direction are checked."""
    gripper, widest = situation.robot.gripper, situation.robot.max_opening
    where, scale = situation.pose(entity), float(situation.entities[entity].scale)
    ranked = []
    for grasp in situation.shape(entity).grasps:
        width, square_on = grasp.width * scale, rotate(where.quat, grasp.approach)
        if width + LEAST_SPARE > widest or (grasp.depth and square_on[2] > 2 * LOOKS_DOWN):
            continue
        sink = clip(
            min(grasp.depth * scale - gripper.fingertip - TIP_GAP, grasp.depth * scale / 2),
            0.0,
            gripper.depth - PALM_GAP,
        )
        pos = add(add(where.pos, rotate(where.quat, times(grasp.point, scale))), times(square_on, sink))
        # One finger of a pinch on a rim goes inside the vessel, where there is little room.
        spare = SPARE_OPENING if width > THIN else 2 * SPARE_OPENING / 3
        across = rotate(where.quat, grasp.across)
        for tilt in grasp.tilts:
            approach = rotate(turn(times(across, tilt)), square_on)
            for side in (1.0, -1.0) if approach[2] <= LOOKS_DOWN else ():
                pose = _facing(pos, approach, times(across, side))
                cost = grasp.rank + situation.strain(pose) + TILT_COST * abs(tilt - grasp.tilts[0])
                cost += situation.random.uniform(0, 0.2 + min(situation.retries, 3))
                ranked.append((cost, Hold(pose, width, min(widest, width + spare))))
                if width > THIN and tilt == grasp.tilts[0]:  # for a thing that stands close to a wall
                    ranked.append((cost + SNUG_COST, Hold(pose, width, min(widest, width + 2 * LEAST_SPARE))))
    return [hold for _, hold in sorted(ranked)]


def _facing(pos: Vector, approach: Vector, across: Vector) -> Pose:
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
    *corners, before = find_route(rehearsal, situation.tool, hold.pose.backed_off(hold.stand_off), situation.home)
    rehearsal.set_opening(hold.opening)
    rehearsal.aim_at(entity)
    rehearsal.creep(hold.pose, CLEARANCE)
    snug = hold.opening - hold.width < SPARE_OPENING / 2
    return [
        *(Waypoint(corner, hold.opening, ROUGH, watching=entity) for corner in corners),
        Waypoint(before, hold.opening, PRECISE if snug else 2 * PRECISE, settle=True, watching=entity),
        Waypoint(hold.pose, hold.opening, PRECISE, watching=entity),
        Waypoint(hold.pose, SHUT, ROUGH, settle=True),
    ]


def way_out(situation: Situation) -> list[Waypoint]:
    """Open the fingers and back away from whatever they are at."""
    opening = min(situation.robot.max_opening, situation.opening + SPARE_OPENING)
    return [
        Waypoint(situation.tool, opening, ROUGH, settle=True),
        Waypoint(situation.tool.backed_off(STAND_OFF), opening, ROUGH / 2),
    ]
