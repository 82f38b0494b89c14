"""The four action modes: their bounds, and the set point that an action stands for.

The last number of every action works the gripper: -1 is wide open, 1 is shut and squeezing, and between is in between.
"""

import math
from typing import Any, Literal, get_args

import numpy as np

from simgen.physics.jit import kernel
from simgen.physics.native import Record, numbers
from simgen.physics.spatial import add, clip, compose, store, times, turn, vector
from simgen.robots.arm import tool_pose
from simgen.robots.spec import MAX_ARM_JOINTS, Robot

ActionMode = Literal["ee_delta", "ee_pose", "joint_pos", "joint_delta"]
ACTION_MODES: tuple[ActionMode, ...] = get_args(ActionMode)
EE_DELTA, EE_POSE, JOINT_POS, JOINT_DELTA = range(4)

SET_POINT = np.dtype(
    [
        ("pos", np.float64, (3,)),
        ("quat", np.float64, (4,)),
        ("joints", np.float64, (MAX_ARM_JOINTS,)),
        ("finger", np.float64),
    ],
    align=True,
)


def action_bounds(robot: Robot, mode: ActionMode) -> dict[str, tuple[float, float]]:
    """Each number of an action, by name and in order, with the range to which it is clipped."""
    unit = (-1.0, 1.0)
    span = sum(math.hypot(*link.pos) for link in robot.links)
    arm = {
        "ee_delta": dict.fromkeys(("dx", "dy", "dz", "drx", "dry", "drz"), unit),
        "ee_pose": dict.fromkeys("xyz", (-span, span)) | dict.fromkeys(("qw", "qx", "qy", "qz"), unit),
        "joint_pos": {joint.name: joint.range for joint in robot.arm_joints},
        "joint_delta": {f"d_{joint.name}": unit for joint in robot.arm_joints},
    }
    return arm[mode] | {"gripper": unit}


@kernel
def aim(arm: Record, data: Record, mode: int, action: Any, target: Record) -> None:
    """Turn a clipped action into the set point that holds for one control step.

    Deltas count from where the arm is now, along and about the world's axes.
    """
    pos, quat = tool_pose(arm, data)
    if mode == EE_DELTA:
        pos = add(pos, times(vector(action), arm.position_step))
        quat = compose(turn(times((action[3], action[4], action[5]), arm.rotation_step)), quat)
    elif mode == EE_POSE:
        pos = vector(action)
        length = math.sqrt(action[3] ** 2 + action[4] ** 2 + action[5] ** 2 + action[6] ** 2)
        if length > 1e-6:  # a zero quaternion names no rotation, so the tool keeps the one that it has
            quat = (action[3] / length, action[4] / length, action[5] / length, action[6] / length)
    else:
        qpos = numbers(data.qpos, arm.nq)
        for j in range(arm.n):
            joint = arm.joints[j]
            angle = action[j] if mode == JOINT_POS else qpos[joint.qpos] + action[j] * arm.joint_step
            target.joints[j] = clip(angle, joint.low, joint.high)
    store(target.pos, 0, pos)
    store(target.quat, 0, quat)
    target.finger = (1 - action[len(action) - 1]) / 2 * (arm.fingers[0].high + arm.squeeze) - arm.squeeze
