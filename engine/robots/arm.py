"""A robot as the table that kernels read, and its kinematics."""

from typing import Any

import mujoco
import numpy as np

from simgen.physics.jit import kernel
from simgen.physics.native import Record, numbers
from simgen.physics.solids import Quaternion, Vector
from simgen.physics.spatial import add, compose, cross, quaternion, rotate, sub, vector
from simgen.robots.build import PREFIX
from simgen.robots.spec import FINGERS, MAX_ARM_JOINTS, Robot

TWIST = 6  # three linear components, then three angular
LIMIT_ZONE = 0.35  # rad from a joint's limit, within which the posture leans away from it
LIMIT_PUSH = 4.0

_INDICES = [("joint", np.int64), ("qpos", np.int64), ("dof", np.int64), ("motor", np.int64)]
_LIMITS = [("low", np.float64), ("high", np.float64), ("max_effort", np.float64), ("max_speed", np.float64)]
_EASY = [("easy_low", np.float64), ("easy_high", np.float64)]
JOINT = np.dtype(
    [*_INDICES, *_LIMITS, ("home", np.float64), ("homing", np.float64), ("damping", np.float64), *_EASY], align=True
)

ARM = np.dtype(
    [
        ("n", np.int64),
        ("joints", JOINT, (MAX_ARM_JOINTS,)),
        ("fingers", JOINT, (FINGERS,)),
        ("inertia_index", np.int64, (MAX_ARM_JOINTS, MAX_ARM_JOINTS)),  # into mjData.M, lower triangle
        ("nq", np.int64),
        ("nv", np.int64),
        ("nu", np.int64),
        ("njnt", np.int64),
        ("nbody", np.int64),
        ("nM", np.int64),
        ("tool_body", np.int64),
        ("tool_pos", np.float64, (3,)),
        ("tool_quat", np.float64, (4,)),
        ("home_quat", np.float64, (4,)),
        ("tool_stiffness", np.float64),
        ("posture_stiffness", np.float64),
        ("joint_stiffness", np.float64),
        ("position_step", np.float64),
        ("rotation_step", np.float64),
        ("joint_step", np.float64),
        ("finger_stiffness", np.float64),
        ("squeeze", np.float64),
    ],
    align=True,
)

# Working memory for one world, since a kernel cannot allocate.
SCRATCH = np.dtype(
    [
        ("jacobian", np.float64, (TWIST, MAX_ARM_JOINTS)),
        ("weighted", np.float64, (TWIST, MAX_ARM_JOINTS)),
        ("inertia", np.float64, (MAX_ARM_JOINTS, MAX_ARM_JOINTS)),
        ("mobility", np.float64, (TWIST, TWIST)),
        ("twist", np.float64, (TWIST,)),
        ("lost", np.float64, (TWIST,)),
        ("per_joint", np.float64, (MAX_ARM_JOINTS,)),
        ("torque", np.float64, (MAX_ARM_JOINTS,)),
    ],
    align=True,
)


def arm_table(robot: Robot, model: mujoco.MjModel) -> np.ndarray:
    """One `ARM` record for `robot` as it stands in `model`."""
    table = np.zeros(1, ARM)
    arm = table[0]
    arm["n"] = len(robot.arm_joints)
    open_wide = [joint.range[1] for joint in robot.finger_joints]
    for field, joints, home in (("joints", robot.arm_joints, robot.home), ("fingers", robot.finger_joints, open_wide)):
        for i, joint in enumerate(joints):
            found, motor = model.joint(PREFIX + joint.name), model.actuator(PREFIX + joint.name)
            indices = (found.id, found.qposadr[0], found.dofadr[0], motor.id)
            arm[field][i] = (
                *indices,
                *joint.range,
                joint.max_effort,
                joint.max_speed,
                home[i],
                joint.homing,
                joint.damping,
                *(joint.easy_range or joint.range),
            )
    joints = arm["joints"][: arm["n"]]
    for i, dof in enumerate(joints["dof"]):
        start = model.M_rowadr[dof]
        columns = list(model.M_colind[start : start + model.M_rownnz[dof]])
        arm["inertia_index"][i, : i + 1] = [start + columns.index(other) for other in joints["dof"][: i + 1]]
    for size in ("nq", "nv", "nu", "njnt", "nbody"):
        arm[size] = getattr(model, size)
    arm["nM"] = len(model.M_colind)
    arm["tool_body"] = model.body(PREFIX + robot.tool.link).id
    arm["tool_pos"] = robot.tool.pos
    arm["tool_quat"] = np.array(robot.tool.quat) / np.linalg.norm(robot.tool.quat)
    for gain, value in robot.control:
        arm[gain] = value
    arm["finger_stiffness"], arm["squeeze"] = robot.gripper.stiffness, robot.gripper.squeeze
    data = mujoco.MjData(model)
    data.qpos[joints["qpos"]] = robot.home
    mujoco.mj_kinematics(model, data)
    arm["home_quat"] = compose(data.xquat[arm["tool_body"]], arm["tool_quat"])
    return table


@kernel
def tool_pose(arm: Record, data: Record) -> tuple[Vector, Quaternion]:
    pos = vector(numbers(data.xpos, (arm.nbody, 3))[arm.tool_body])
    quat = quaternion(numbers(data.xquat, (arm.nbody, 4))[arm.tool_body])
    return add(pos, rotate(quat, vector(arm.tool_pos))), compose(quat, quaternion(arm.tool_quat))


@kernel
def fill_jacobian(arm: Record, data: Record, tool: Vector, jacobian: Any) -> None:
    """The tool's twist for a unit speed of each joint. It needs only `mj_kinematics`."""
    anchors, axes = numbers(data.xanchor, (arm.njnt, 3)), numbers(data.xaxis, (arm.njnt, 3))
    for j in range(arm.n):
        axis = vector(axes[arm.joints[j].joint])
        sweep = cross(axis, sub(tool, vector(anchors[arm.joints[j].joint])))
        for k in range(3):
            jacobian[k, j] = sweep[k]
            jacobian[3 + k, j] = axis[k]


@kernel
def fill_gram(rows: Any, n: int, damping: float, gram: Any) -> None:
    """The lower triangle of `rows @ rows.T + damping * I`, over the first `n` columns."""
    for a in range(TWIST):
        for b in range(a + 1):
            total = damping if a == b else 0.0
            for j in range(n):
                total += rows[a, j] * rows[b, j]
            gram[a, b] = total


@kernel
def posture_pull(joint: Record, angle: float) -> float:
    """Which way a joint would go if the tool did not mind: towards home, and away from a limit.

    The controller and the inverse kinematics share it, so that a planned motion has the elbow where it will be.
    """
    below, above = max(0.0, joint.easy_low + LIMIT_ZONE - angle), max(0.0, angle - joint.easy_high + LIMIT_ZONE)
    return float(joint.homing * (joint.home - angle) + LIMIT_PUSH * (below - above))
