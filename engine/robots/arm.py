"""A robot's arms as the table that kernels read, and their kinematics."""

from typing import Any

import mujoco
import numpy as np

from simgen.physics.jit import kernel
from simgen.physics.native import Record, numbers
from simgen.physics.solids import Quaternion, Vector
from simgen.physics.spatial import add, compose, cross, quaternion, rotate, sub, vector
from simgen.robots.action_space import ActionMode, Slots, action_slots
from simgen.robots.build import PREFIX
from simgen.robots.fingers import gap_shift
from simgen.robots.gripper import MAX_FINGER_JOINTS, MAX_GRIPS, SIDES, Gripper
from simgen.robots.links import Joint
from simgen.robots.posing import Poser
from simgen.robots.spec import MAX_ARM_JOINTS, Arm, Robot
from simgen.robots.wheels import BASE, base_row, to_base

TWIST = 6  # three linear components, then three angular
LIMIT_ZONE = 0.35  # rad from a joint's limit, within which the posture leans away from it
LIMIT_PUSH = 4.0
# An arm with fewer joints than a twist has components cannot have every pose. This many metres count as a radian to it.
SHORT_ARM_LEVER = 0.1

_INDICES = [("joint", np.int64), ("qpos", np.int64), ("dof", np.int64), ("motor", np.int64)]
_LIMITS = [("low", np.float64), ("high", np.float64), ("max_effort", np.float64), ("max_speed", np.float64)]
_EASY = [("easy_low", np.float64), ("easy_high", np.float64)]
_JOINT = [*_INDICES, *_LIMITS, ("home", np.float64), ("homing", np.float64), ("damping", np.float64), *_EASY]
JOINT = np.dtype(_JOINT, align=True)
FINGER = np.dtype([*_JOINT, ("gauge", np.float64), ("stroke", np.float64, (MAX_GRIPS,))], align=True)

ARM = np.dtype(
    [
        ("n", np.int64),
        ("joints", JOINT, (MAX_ARM_JOINTS,)),
        ("n_fingers", np.int64),
        ("fingers", FINGER, (MAX_FINGER_JOINTS,)),
        ("n_grips", np.int64),
        ("halves", np.float64, (MAX_GRIPS,)),  # at each grip of the stroke: half the opening,
        ("readings", np.float64, (MAX_GRIPS,)),  # the joints' positions weighted by their gauges,
        ("shifts", np.float64, (3, MAX_GRIPS)),  # and where the middle of the gap is
        ("half_open", np.float64),
        ("lopsided", np.bool_),  # whether that middle moves
        ("independent", np.bool_),
        ("move_at", np.int64),  # in an action
        ("gripper_at", np.int64),
        ("base", BASE),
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
        ("home_pos", np.float64, (3,)),
        ("home_quat", np.float64, (4,)),
        ("shoulder", np.float64, (3,)),  # where its reach counts from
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


def arm_table(robot: Robot, model: mujoco.MjModel, mode: ActionMode = "ee_delta") -> np.ndarray:
    """An `ARM` record for each arm of `robot`, as it stands in `model`."""
    table, data, slots = np.zeros(len(robot.arms), ARM), mujoco.MjData(model), action_slots(robot, mode)
    Poser(robot, model).rest(data.qpos)
    mujoco.mj_kinematics(model, data)
    for size in ("nq", "nv", "nu", "njnt", "nbody"):
        table[size] = getattr(model, size)
    table["nM"] = len(model.M_colind)
    for gain, value in robot.control:
        table[gain] = value
    if robot.wheeled:
        table["base"] = base_row(robot, model, slots[0].move.stop)
    for row, arm, own in zip(table, robot.arms, slots, strict=True):
        _fill_arm(row, robot, arm, model, own)
        _fill_gripper(row, robot, arm.gripper, model)
        quat = quaternion(data.xquat[row["tool_body"]])
        row["home_pos"] = add(vector(data.xpos[row["tool_body"]]), rotate(quat, arm.tool.pos))
        row["home_quat"] = compose(quat, row["tool_quat"])
        row["shoulder"][:2] = data.xanchor[row["joints"]["joint"][0], :2] if arm.reach else 0
    return table


def _joint_row(joint: Joint, home: float, model: mujoco.MjModel) -> tuple:
    found, motor = model.joint(PREFIX + joint.name), model.actuator(PREFIX + joint.name)
    indices, limits = (found.id, found.qposadr[0], found.dofadr[0], motor.id), (joint.max_effort, joint.max_speed)
    return (*indices, *joint.range, *limits, home, joint.homing, joint.damping, *(joint.easy_range or joint.range))


def _fill_arm(row: Record, robot: Robot, arm: Arm, model: mujoco.MjModel, slots: Slots) -> None:
    row["n"], row["move_at"], row["gripper_at"] = len(arm.home), slots.move.start, slots.gripper
    joints = row["joints"][: row["n"]]
    joints[:] = [_joint_row(joint, home, model) for joint, home in zip(robot.joints_of(arm), arm.home, strict=True)]
    for i, dof in enumerate(joints["dof"]):
        start = model.M_rowadr[dof]
        columns = list(model.M_colind[start : start + model.M_rownnz[dof]])
        row["inertia_index"][i, : i + 1] = [start + columns.index(other) for other in joints["dof"][: i + 1]]
    row["tool_body"], row["tool_pos"] = model.body(PREFIX + arm.tool.link).id, arm.tool.pos
    row["tool_quat"] = np.array(arm.tool.quat) / np.linalg.norm(arm.tool.quat)


def _fill_gripper(row: Record, robot: Robot, gripper: Gripper, model: mujoco.MjModel) -> None:
    places, count = np.array([grip.joints for grip in gripper.stroke]), len(gripper.stroke)
    for k, name in enumerate(gripper.joints):
        stroke = np.pad(places[:, k], (0, MAX_GRIPS - count))
        row["fingers"][k] = (*_joint_row(robot.joints[name], places[-1, k], model), gripper.gauge[k], stroke)
    row["n_fingers"], row["n_grips"], row["half_open"] = len(gripper.joints), count, gripper.max_opening / SIDES
    row["halves"][:count] = [grip.opening / SIDES for grip in gripper.stroke]
    row["readings"][:count] = places @ gripper.gauge
    row["shifts"][:, :count] = np.transpose([grip.shift for grip in gripper.stroke])
    row["lopsided"], row["independent"] = row["shifts"].any(), gripper.independent
    row["finger_stiffness"], row["squeeze"] = gripper.stiffness, gripper.squeeze


@kernel
def tool_pose(arm: Record, data: Record) -> tuple[Vector, Quaternion]:
    pos = vector(numbers(data.xpos, (arm.nbody, 3))[arm.tool_body])
    link = quaternion(numbers(data.xquat, (arm.nbody, 4))[arm.tool_body])
    pos, quat = add(pos, rotate(link, vector(arm.tool_pos))), compose(link, quaternion(arm.tool_quat))
    return add(pos, rotate(quat, gap_shift(arm, data))) if arm.lopsided else pos, quat


@kernel
def own_tool_pose(arm: Record, data: Record) -> tuple[Vector, Quaternion]:
    """In the robot's own frame, which is the world's unless it has wheels."""
    pos, quat = tool_pose(arm, data)
    return to_base(arm, data, pos, quat)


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
def weigh_turns(jacobian: Any, n: int, weight: float) -> None:
    for k in range(3, TWIST):
        for j in range(n):
            jacobian[k, j] *= weight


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
