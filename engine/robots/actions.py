"""The set point that an action stands for, in each of the four modes."""

import math
from typing import Any

import numpy as np

from simgen.physics.jit import kernel
from simgen.physics.native import Record, numbers
from simgen.physics.spatial import add, clip, compose, store, times, turn, vector
from simgen.robots.arm import own_tool_pose
from simgen.robots.spec import MAX_ARM_JOINTS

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


@kernel
def aim(arm: Record, data: Record, mode: int, whole: Any, target: Record) -> None:
    """Turn a clipped action into the set point that holds for one control step.

    Deltas count from where the arm is now, along and about the robot's own axes.
    """
    pos, quat = own_tool_pose(arm, data)
    action = whole[arm.move_at :]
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
    target.finger = (1 - whole[arm.gripper_at]) / 2 * (arm.half_open + arm.squeeze) - arm.squeeze
