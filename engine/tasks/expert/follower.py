"""Follow a planned motion in closed loop: lead the tool along it, and notice when it no longer makes sense."""

from typing import NamedTuple

import numpy as np

from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.physics.spatial import add, angle_between, clip, compose, dot, norm, sub, times, turn, turn_between
from simgen.robots.spec import Control
from simgen.tasks.motion.waypoints import Pose, Setback, Waypoint

ARM_LENGTH = 0.14  # m: an error in angle counts as the distance by which it moves a point this far away
OFF_PATH = 0.05  # m from the leg, past which the plan is for some other state
MOVED = 0.012  # m by which the thing being approached may move
GRIP_PATIENCE = 2  # steps for which a contact may flicker
LEG_PATIENCE, PATIENCE_PER_STRIDE = 25, 8  # steps
STOPPED = 0.0004  # m a step
FINGERS_STOPPED = 0.01  # m/s


class Percept(NamedTuple):
    step: int
    tool: Pose
    finger_speed: float
    entities: Record
    stance: Vector
    base_speed: float


def begin(memory: Record, waypoints: list[Waypoint], now: Percept) -> None:
    for slot, point in enumerate([Waypoint(now.tool, waypoints[0].opening, 0.0), *waypoints]):
        memory["path"][slot] = (*point.pose, *point[1:-1], point.stance or now.stance)
    memory["length"], memory["leg"] = len(waypoints) + 1, 1
    memory["leg_began"], memory["grip_lost"] = now.step, 0
    watched = now.entities[max(point.watching for point in waypoints)]
    memory["watched_pos"], memory["watched_quat"] = watched["pos"], watched["quat"]


def waypoint(memory: Record, slot: int) -> Waypoint:
    pos, quat, *rest, _ = memory["path"][slot].item()
    return Waypoint(Pose(tuple(pos.tolist()), tuple(quat.tolist())), *rest)


def advance(memory: Record, now: Percept, control: Control) -> bool:
    """Pass the waypoints that have been reached, and say whether any are left.

    Raises:
        Setback: If the grip is lost, the target has moved, or the tool is stuck or far from the path.
    """
    while memory["leg"] < memory["length"]:
        start, end = waypoint(memory, memory["leg"] - 1), waypoint(memory, memory["leg"])
        waited = now.step - int(memory["leg_began"])
        if not _arrived(memory, end, now, waited):
            _check(memory, start.pose, end, now, waited, control)
            return True
        memory["leg"] += 1
        memory["leg_began"] = now.step
    return False


def lead(memory: Record, tool: Pose, control: Control, pace: float) -> tuple[Pose, float]:
    """The pose one stride further along the leg than the tool is, and the fingers' opening."""
    leg = min(int(memory["leg"]), int(memory["length"]) - 1)
    start, end = waypoint(memory, leg - 1).pose, waypoint(memory, leg)
    share, strides = _progress(start, end.pose, tool, control)
    return _along(start, end.pose, min(1.0, share + pace * end.speed / strides)), end.opening


def _apart(a: Pose, b: Pose) -> float:
    return max(norm(sub(a.pos, b.pos)), ARM_LENGTH * angle_between(a.quat, b.quat))


def _along(start: Pose, end: Pose, share: float) -> Pose:
    twist = times(turn_between(start.quat, end.quat), share)
    return Pose(add(start.pos, times(sub(end.pos, start.pos), share)), compose(turn(twist), start.quat))


def _progress(start: Pose, end: Pose, tool: Pose, control: Control) -> tuple[float, float]:
    """The share of the leg that is behind the tool, and the leg's length in full actions."""
    shift = times(sub(end.pos, start.pos), 1 / control.position_step)
    twist = times(turn_between(start.quat, end.quat), 1 / control.rotation_step)
    done = dot(sub(tool.pos, start.pos), shift) / control.position_step
    done += dot(turn_between(start.quat, tool.quat), twist) / control.rotation_step
    share = clip(done / (dot(shift, shift) + dot(twist, twist) + 1e-12), 0.0, 1.0)
    return share, max(norm(shift), norm(twist), 1e-6)


def _arrived(memory: Record, end: Waypoint, now: Percept, waited: int) -> bool:
    if end.settle and (waited < 2 or now.finger_speed > FINGERS_STOPPED):
        return False
    # Stopped a little short, it has met what it was setting the object on.
    stopped = waited > 3 and norm(sub(now.tool.pos, tuple(memory["last_pos"].tolist()))) < STOPPED
    return _apart(now.tool, end.pose) < end.tolerance + (0.01 if stopped else 0.0)


def check_grip(memory: Record, holding: int, now: Percept) -> None:
    memory["grip_lost"] = memory["grip_lost"] + 1 if holding and not now.entities["gripped"][holding] else 0
    if memory["grip_lost"] > GRIP_PATIENCE:
        raise Setback("slipped", holding)


def _check(memory: Record, start: Pose, end: Waypoint, now: Percept, waited: int, control: Control) -> None:
    subject = end.holding or end.watching
    check_grip(memory, end.holding, now)
    if end.watching:
        was, watched = Pose(memory["watched_pos"].tolist(), memory["watched_quat"].tolist()), now.entities[subject]
        moved = np.abs(watched["pos"] - was.pos).max() > MOVED
        if moved or norm(turn_between(was.quat, watched["quat"].tolist())) * ARM_LENGTH > 2 * MOVED:
            raise Setback("disturbed", subject)
    share, strides = _progress(start, end.pose, now.tool, control)
    if _apart(now.tool, _along(start, end.pose, share)) > OFF_PATH:
        raise Setback("disturbed", subject)
    if waited > LEG_PATIENCE + PATIENCE_PER_STRIDE * strides / end.speed:
        raise Setback("stalled", subject)
