"""The compiled inner loop of planning: carry the tool along a straight line, and see what it comes too near."""

import math
from typing import Any

import numpy as np

from simgen.physics.jit import compile_entry, kernel
from simgen.physics.native import CONTACT, Record, data_at, mj_collision, mj_kinematics, numbers, table
from simgen.physics.spatial import add, compose, norm, quaternion, rotate, store, sub, times, turn, turn_between, vector
from simgen.robots.arm import SCRATCH, TWIST, tool_pose
from simgen.robots.inverse_kinematics import reach_point, reach_pose

# Each geom's part in a motion. A TARGET is what the fingers are closing in on.
IGNORED, OBSTACLE, TARGET, CARRIED, ARM, FINGER = range(6)
CLEAR, UNREACHABLE = -1, -2  # any other result is the geom that was in the way

MAX_CLEARANCE = 0.025  # m: the margin within which the rehearsal's model reports contacts
FINGER_CLEARANCE = 0.001  # m between an open finger and its target
WIDENING = 0.25  # how fast the clearance asked for grows with distance from a line's ends
ANY_TURN = 1.3  # rad by which an arm with too few joints may miss the turn on the way
TURN_STEP = 0.15  # rad between samples

LINE = np.dtype(
    [
        ("pos", np.float64, (3,)),
        ("quat", np.float64, (4,)),
        ("step", np.float64),  # m between samples. With none, only the end is solved for
        ("at_start", np.float64),  # the clearance asked for at each end, and in between
        ("at_end", np.float64),
        ("between", np.float64),
        ("easy", np.bool_),  # whether joints keep well within their ranges
        ("askew", np.float64),  # rad by which an arm with too few joints may miss the turn at the end
        ("hand", np.int64),  # the arm that moves
        ("carried_qpos", np.int64),  # -1 if the hand is empty
        ("carried_pos", np.float64, (3,)),  # in the tool's frame
        ("carried_quat", np.float64, (4,)),
        ("from_pos", np.float64, (3,)),  # written: where the tool was
        ("from_quat", np.float64, (4,)),
        ("progress", np.float64),  # written: the share of the line that is clear
        ("samples", np.int64),  # written: how many were taken
        ("scratch", SCRATCH),
    ],
    align=True,
)


@kernel
def _too_near(m: int, d: int, roles: Any, clearance: float) -> int:
    mj_kinematics(m, d)
    mj_collision(m, d)
    data = data_at(d)
    contacts = table(data.contact, data.ncon, CONTACT)
    for i in range(len(contacts)):
        lesser, greater = contacts[i].geom[0], contacts[i].geom[1]
        if roles[lesser] > roles[greater]:
            lesser, greater = greater, lesser
        if roles[lesser] == IGNORED or roles[greater] <= TARGET or roles[lesser] == CARRIED:
            continue
        pinching = roles[lesser] == TARGET and roles[greater] == FINGER
        if contacts[i].dist < (min(clearance, FINGER_CLEARANCE) if pinching else clearance):
            return int(lesser)
    return CLEAR


@kernel
def _follow(m: int, d: int, arm: Record, line: Record, roles: Any) -> int:
    data = data_at(d)
    qpos = numbers(data.qpos, arm.nq)
    mj_kinematics(m, d)
    start_pos, start_quat = tool_pose(arm, data)
    shift, twist = sub(vector(line.pos), start_pos), turn_between(start_quat, quaternion(line.quat))
    store(line.from_pos, 0, start_pos)
    store(line.from_quat, 0, start_quat)
    length = norm(shift)
    samples = max(1, math.ceil(max(length / line.step, norm(twist) / TURN_STEP))) if line.step else 1
    line.progress = 0.0
    for sample in range(1, samples + 1):
        line.samples, share = sample, sample / samples
        pos, quat = add(start_pos, times(shift, share)), compose(turn(times(twist, share)), start_quat)
        if arm.n >= TWIST:
            if not reach_pose(m, d, arm, pos, quat, line.scratch, line.easy):
                return UNREACHABLE
        elif reach_point(m, d, arm, pos, quat, line.scratch, line.askew if sample == samples else ANY_TURN):
            quat = tool_pose(arm, data)[1]
        else:
            return UNREACHABLE
        if line.carried_qpos >= 0:
            store(qpos, line.carried_qpos, add(pos, rotate(quat, vector(line.carried_pos))))
            store(qpos, line.carried_qpos + 3, compose(quat, quaternion(line.carried_quat)))
        if line.between > 0:
            from_ends = min(line.at_start + WIDENING * share * length, line.at_end + WIDENING * (1 - share) * length)
            found = _too_near(m, d, roles, min(line.between, from_ends))
            if found != CLEAR:
                return found
        line.progress = share
    return CLEAR


@compile_entry
def sweep(m: int, d: int, arms: Any, lines: Any, roles: Any, in_place: bool) -> int:
    """Move the arm in `d` along the line, or with `in_place` only check the scene as it stands."""
    if in_place:
        return _too_near(m, d, roles, lines[0].between)
    return _follow(m, d, arms[lines[0].hand], lines[0], roles)
