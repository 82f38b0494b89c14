"""The set point of an action and the controllers, as in `simgen.robots.actions` and `simgen.robots.control`."""

from typing import Any

import warp as wp

from simgen.robots import control as gains
from simgen.robots.actions import EE_DELTA, EE_POSE, JOINT_POS
from simgen.robots.arm import LIMIT_PUSH, LIMIT_ZONE, TWIST
from simgen.robots.gripper import SIDES
from simgen.robots.spec import MAX_ARM_JOINTS
from simgen.world.warp.records import Arm, Episode, Header, Joint, SetPoint
from simgen.world.warp.spatial import capped, compose, rotate, turn, turn_between, wxyz

wp.set_module_options({"enable_backward": False})

# A twist fits in these too. What is past the size in use stays 0.
Vector: Any = wp.types.vector(MAX_ARM_JOINTS, wp.float32)
Matrix: Any = wp.types.matrix((MAX_ARM_JOINTS, MAX_ARM_JOINTS), wp.float32)


@wp.struct
class Rig:
    """The robot's tables, and the arrays of MuJoCo Warp's data that the kernels use."""

    header: wp.array[Header]
    arm: wp.array[Arm]
    joints: wp.array[Joint]
    fingers: wp.array[Joint]
    inertia_index: wp.array2d[int]
    qpos: wp.array2d[float]
    qvel: wp.array2d[float]
    ctrl: wp.array2d[float]
    qfrc_bias: wp.array2d[float]
    M: wp.array2d[float]
    xpos: wp.array2d[wp.vec3]
    xquat: wp.array2d[wp.quat]
    xanchor: wp.array2d[wp.vec3]
    xaxis: wp.array2d[wp.vec3]


@wp.func
def tool_pose(rig: Rig, world: int) -> tuple[wp.vec3, wp.vec4]:
    arm = rig.arm[0]
    quat = wxyz(rig.xquat[world, arm.tool_body])
    return rig.xpos[world, arm.tool_body] + rotate(quat, arm.tool_pos), compose(quat, arm.tool_quat)


@wp.kernel
def aim(rig: Rig, actions: wp.array2d[float], episodes: wp.array[Episode]) -> None:
    world = wp.tid()
    arm, mode, action = rig.arm[0], rig.header[0].mode, actions[world]
    episode = episodes[world]
    target = episode.target
    pos, quat = tool_pose(rig, world)
    if mode == EE_DELTA:
        pos += wp.vec3(action[0], action[1], action[2]) * arm.position_step
        quat = compose(turn(wp.vec3(action[3], action[4], action[5]) * arm.rotation_step), quat)
    elif mode == EE_POSE:
        pos = wp.vec3(action[0], action[1], action[2])
        wanted = wp.vec4(action[3], action[4], action[5], action[6])
        if wp.length(wanted) > 1e-6:
            quat = wp.normalize(wanted)
    else:
        angles = Vector()
        for j in range(arm.n):
            joint = rig.joints[j]
            angle = wp.where(mode == JOINT_POS, action[j], rig.qpos[world, joint.qpos] + action[j] * arm.joint_step)
            angles[j] = wp.clamp(angle, joint.low, joint.high)
        target.joints = angles
    target.pos = pos
    target.quat = quat
    target.finger = (1.0 - action[actions.shape[1] - 1]) / 2.0 * (rig.fingers[0].high + arm.squeeze) - arm.squeeze
    episode.target = target
    episodes[world] = episode


@wp.func
def _factor(matrix: Matrix, n: int) -> Matrix:
    lower = Matrix()
    for i in range(n):
        for j in range(i + 1):
            rest = matrix[i, j] - wp.dot(lower[i], lower[j])
            if j < i:
                lower[i, j] = rest / lower[j, j]
            else:
                lower[i, j] = wp.sqrt(rest)
    return lower


@wp.func
def _solve_lower(lower: Matrix, right: Vector, n: int) -> Vector:
    x = Vector()
    for i in range(n):
        x[i] = (right[i] - wp.dot(lower[i], x)) / lower[i, i]
    return x


@wp.func
def _solve(lower: Matrix, right: Vector, n: int) -> Vector:
    half, upper = _solve_lower(lower, right, n), wp.transpose(lower)
    x = Vector()
    for i in range(n - 1, -1, -1):
        x[i] = (half[i] - wp.dot(upper[i], x)) / upper[i, i]
    return x


@wp.func
def _track_joints(rig: Rig, target: SetPoint, inertia: Matrix, angles: Vector, speeds: Vector) -> Vector:
    rate = wp.sqrt(rig.arm[0].joint_stiffness)
    wanted = Vector()
    for j in range(rig.arm[0].n):
        most = rig.joints[j].max_speed
        wanted[j] = wp.clamp(rate / 2.0 * (target.joints[j] - angles[j]), -most, most)
    return inertia * (2.0 * rate * (wanted - speeds))


@wp.func
def _track_tool(rig: Rig, world: int, target: SetPoint, inertia: Matrix, angles: Vector, speeds: Vector) -> Vector:
    arm = rig.arm[0]
    rate = wp.sqrt(arm.tool_stiffness)
    pos, quat = tool_pose(rig, world)
    speed = capped((target.pos - pos) * rate / 2.0, gains.MAX_TOOL_SPEED)
    spin = capped(turn_between(quat, target.quat) * rate / 2.0, gains.MAX_TOOL_SPIN)
    jacobian = Matrix()
    posture = inertia * (-gains.POSTURE_DAMPING * speeds)
    for j in range(arm.n):
        joint = rig.joints[j]
        axis = rig.xaxis[world, joint.joint]
        sweep = wp.cross(axis, pos - rig.xanchor[world, joint.joint])
        for k in range(3):
            jacobian[k, j] = sweep[k]
            jacobian[3 + k, j] = axis[k]
        below = wp.max(0.0, joint.easy_low + LIMIT_ZONE - angles[j])
        above = wp.max(0.0, angles[j] - joint.easy_high + LIMIT_ZONE)
        posture[j] += arm.posture_stiffness * (joint.homing * (joint.home - angles[j]) + LIMIT_PUSH * (below - above))

    lower = _factor(inertia, arm.n)
    weighted = Matrix()
    twist = Vector()
    for k in range(3):
        twist[k] = speed[k]
        twist[3 + k] = spin[k]
    for k in range(TWIST):
        weighted[k] = _solve_lower(lower, jacobian[k], arm.n)
    accel = 2.0 * rate * (twist - jacobian * speeds) - weighted * _solve_lower(lower, posture, arm.n)
    mobility = _factor(weighted * wp.transpose(weighted) + wp.diag(Vector(gains.SINGULARITY_DAMPING)), TWIST)
    wrench = _solve(mobility, accel, TWIST)
    return posture + wp.transpose(jacobian) * (wrench + _solve(mobility, gains.SINGULARITY_DAMPING * wrench, TWIST))


@wp.kernel
def drive(rig: Rig, episodes: wp.array[Episode]) -> None:
    world = wp.tid()
    arm, target = rig.arm[0], episodes[world].target
    inertia = Matrix()
    angles = Vector()
    speeds = Vector()
    for i in range(arm.n):
        angles[i] = rig.qpos[world, rig.joints[i].qpos]
        speeds[i] = rig.qvel[world, rig.joints[i].dof]
        for j in range(i + 1):
            inertia[i, j] = rig.M[world, rig.inertia_index[i, j]]
            inertia[j, i] = inertia[i, j]
    torque = Vector()
    if rig.header[0].mode <= EE_POSE:
        torque = _track_tool(rig, world, target, inertia, angles, speeds)
    else:
        torque = _track_joints(rig, target, inertia, angles, speeds)
    for j in range(arm.n):
        joint = rig.joints[j]
        excess = speeds[j] - wp.clamp(speeds[j], -joint.max_speed, joint.max_speed)
        known = rig.qfrc_bias[world, joint.dof] + joint.damping * speeds[j]
        effort = torque[j] + known - gains.OVERSPEED_BRAKE * inertia[j, j] * excess
        rig.ctrl[world, joint.motor] = wp.clamp(effort, -joint.max_effort, joint.max_effort)
    for k in range(SIDES):
        finger = rig.fingers[k]
        force = arm.finger_stiffness * (target.finger - rig.qpos[world, finger.qpos])
        rig.ctrl[world, finger.motor] = wp.clamp(force, -finger.max_effort, finger.max_effort)
