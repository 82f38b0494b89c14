"""What each number of an action means.

For each arm in turn come its move, an offset for each finger joint if it has a hand, and its gripper: -1 is wide open,
1 is shut and squeezing, and between is in between. A wheeled base's velocity follows the first arm's move.
"""

import math
from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

import numpy as np

from simgen.robots.spec import Robot

ActionMode = Literal["ee_delta", "ee_pose", "joint_pos", "joint_delta"]
ACTION_MODES: tuple[ActionMode, ...] = get_args(ActionMode)
BASE_ACTIONS = ("base_forward", "base_left", "base_turn")
_UNIT = (-1.0, 1.0)


class Slots(NamedTuple):
    """Where one arm's numbers are in an action."""

    move: slice
    gripper: int


def action_bounds(robot: Robot, mode: ActionMode) -> dict[str, tuple[float, float]]:
    """Each number of an action, by name and in order, with the range to which it is clipped."""
    bounds: dict[str, tuple[float, float]] = {}
    for hand, (arm, prefix) in enumerate(zip(robot.arms, robot.prefixes, strict=True)):
        bounds |= _move(robot, mode, hand)
        bounds |= dict.fromkeys(BASE_ACTIONS if robot.wheeled and not hand else (), _UNIT)
        bounds |= {f"offset_{name}": _UNIT for name in arm.gripper.joints if arm.gripper.independent}
        bounds[f"{prefix}gripper"] = _UNIT
    return bounds


def _move(robot: Robot, mode: ActionMode, hand: int) -> dict[str, tuple[float, float]]:
    joints, prefix = robot.joints_of(robot.arms[hand]), robot.prefixes[hand]
    if mode == "joint_pos":
        return {joint.name: joint.range for joint in joints}
    if mode == "joint_delta":
        return {f"d_{joint.name}": _UNIT for joint in joints}
    if mode == "ee_delta":
        return {prefix + name: _UNIT for name in ("dx", "dy", "dz", "drx", "dry", "drz")}
    span = sum(math.hypot(*link.pos) for link in robot.links)
    return {prefix + name: (-span, span) for name in "xyz"} | {f"{prefix}q{name}": _UNIT for name in "wxyz"}


def action_slots(robot: Robot, mode: ActionMode) -> list[Slots]:
    names, slots, start = list(action_bounds(robot, mode)), [], 0
    for hand, prefix in enumerate(robot.prefixes):
        slots.append(Slots(slice(start, start + len(_move(robot, mode, hand))), names.index(f"{prefix}gripper")))
        start = slots[-1].gripper + 1
    return slots


def held_columns(robot: Robot, mode: ActionMode, layout: Mapping[str, slice]) -> dict[int, int]:
    """For each absolute number of an action, the number of the observation that it must equal to stay put."""
    fields = {"ee_pose": ("tool_pos", "tool_quat"), "joint_pos": ("joint_pos",)}.get(mode, ())
    columns: dict[int, int] = {}
    for hand, slots in enumerate(action_slots(robot, mode)):
        parts = (np.split(np.r_[layout[field]], len(robot.arms))[hand].tolist() for field in fields)
        columns |= dict(enumerate((column for part in parts for column in part), slots.move.start))
    return columns


def action_strides(robot: Robot, mode: ActionMode) -> np.ndarray:
    """For each number of an action, the change that equals a full step of a delta mode. Fingers have none."""
    control, names = robot.control, action_bounds(robot, mode)
    strides = np.array([float(name in BASE_ACTIONS) for name in names])
    absolute = {"ee_pose": [control.position_step] * 3 + [control.rotation_step / 2] * 4}
    for slots in action_slots(robot, mode):
        strides[slots.move] = absolute.get(mode, control.joint_step if mode == "joint_pos" else 1.0)
    return strides


def still_action(robot: Robot, mode: ActionMode, layout: Mapping[str, slice], observation: np.ndarray) -> np.ndarray:
    """The action that keeps everything where it is, with each gripper open."""
    action, held = np.zeros(len(action_bounds(robot, mode))), held_columns(robot, mode, layout)
    action[list(held)] = observation[list(held.values())]
    action[[slots.gripper for slots in action_slots(robot, mode)]] = -1.0
    return action
