"""The controllers that run at every physics step: operational space for the tool, computed torque for joints."""

import math
from typing import Any

from simgen.physics.cholesky import factor, solve, solve_lower
from simgen.physics.jit import kernel
from simgen.physics.native import Record, numbers
from simgen.physics.spatial import capped, clip, quaternion, sub, times, turn_between, vector
from simgen.robots.actions import EE_POSE
from simgen.robots.arm import SHORT_ARM_LEVER, TWIST, fill_gram, fill_jacobian, posture_pull, tool_pose, weigh_turns
from simgen.robots.fingers import drive_fingers
from simgen.robots.wheels import from_base

MAX_TOOL_SPEED = 0.8  # m/s and rad/s that a far set point asks for
MAX_TOOL_SPIN = 2.0
POSTURE_DAMPING = 8.0  # 1/s
# In 1/kg, where the tool's own inverse inertia is 0.05 to 0.3. It bounds the force asked for near a singularity.
SINGULARITY_DAMPING = 0.005
OVERSPEED_BRAKE = 100.0  # 1/s, on what a joint's speed exceeds its limit by


@kernel
def drive(arm: Record, data: Record, mode: int, target: Record, action: Any, scratch: Record) -> None:
    """Set each of an arm's motors' effort for the coming physics step. `mj_step1` has run."""
    qpos, qvel, ctrl = numbers(data.qpos, arm.nq), numbers(data.qvel, arm.nv), numbers(data.ctrl, arm.nu)
    bias, packed = numbers(data.qfrc_bias, arm.nv), numbers(data.M, arm.nM)
    inertia, torque = scratch.inertia, scratch.torque
    for i in range(arm.n):
        for j in range(i + 1):
            inertia[i, j] = inertia[j, i] = packed[arm.inertia_index[i, j]]
    if mode <= EE_POSE:
        _track_tool(arm, data, qpos, qvel, target, scratch)
    else:
        _track_joints(arm, qpos, qvel, target, scratch)
    for j in range(arm.n):
        joint = arm.joints[j]
        excess = qvel[joint.dof] - clip(qvel[joint.dof], -joint.max_speed, joint.max_speed)
        brake = OVERSPEED_BRAKE * packed[arm.inertia_index[j, j]] * excess
        known = bias[joint.dof] + joint.damping * qvel[joint.dof]  # gravity, Coriolis and the joint's own drag
        ctrl[joint.motor] = clip(torque[j] + known - brake, -joint.max_effort, joint.max_effort)
    drive_fingers(arm, data, target.finger, action)


@kernel
def _inertial_torque(n: int, scratch: Record) -> None:
    """`torque = inertia @ per_joint`."""
    inertia, accel = scratch.inertia, scratch.per_joint
    for i in range(n):
        total = 0.0
        for j in range(n):
            total += inertia[i, j] * accel[j]
        scratch.torque[i] = total


@kernel
def _track_joints(arm: Record, qpos: Any, qvel: Any, target: Record, scratch: Record) -> None:
    rate = math.sqrt(arm.joint_stiffness)
    for j in range(arm.n):
        joint = arm.joints[j]
        speed = clip(rate / 2 * (target.joints[j] - qpos[joint.qpos]), -joint.max_speed, joint.max_speed)
        scratch.per_joint[j] = 2 * rate * (speed - qvel[joint.dof])
    _inertial_torque(arm.n, scratch)


@kernel
def _track_tool(arm: Record, data: Record, qpos: Any, qvel: Any, target: Record, scratch: Record) -> None:
    """τ = τ₀ + JᵀΛ(a - JM⁻¹τ₀), where τ₀ holds the posture, a is the tool's wanted acceleration and Λ = (JM⁻¹Jᵀ)⁻¹."""
    n, rate = arm.n, math.sqrt(arm.tool_stiffness)
    jacobian, weighted, wrench, torque = scratch.jacobian, scratch.weighted, scratch.twist, scratch.torque
    pos, quat = tool_pose(arm, data)
    fill_jacobian(arm, data, pos, jacobian)
    wanted_pos, wanted_quat = from_base(arm, data, vector(target.pos), quaternion(target.quat))
    speed = capped(times(sub(wanted_pos, pos), rate / 2), MAX_TOOL_SPEED)
    spin = capped(times(turn_between(quat, wanted_quat), rate / 2), MAX_TOOL_SPIN)
    if n < TWIST:
        spin = times(spin, SHORT_ARM_LEVER)
        weigh_turns(jacobian, n, SHORT_ARM_LEVER)

    posture = scratch.per_joint
    for j in range(n):
        posture[j] = -POSTURE_DAMPING * qvel[arm.joints[j].dof]
    _inertial_torque(n, scratch)
    for j in range(n):
        torque[j] += arm.posture_stiffness * posture_pull(arm.joints[j], qpos[arm.joints[j].qpos])
        posture[j] = torque[j]

    # With M = LLᵀ and W = JL⁻ᵀ, JM⁻¹Jᵀ is WWᵀ and JM⁻¹τ₀ is W(L⁻¹τ₀).
    factor(scratch.inertia, n)
    solve_lower(scratch.inertia, posture, n)
    for k in range(TWIST):
        row = weighted[k]
        lag = speed[k] if k < 3 else spin[k - 3]
        for j in range(n):
            row[j] = jacobian[k, j]
            lag -= row[j] * qvel[arm.joints[j].dof]
        solve_lower(scratch.inertia, row, n)
        accel = 2 * rate * lag
        for j in range(n):
            accel -= row[j] * posture[j]
        wrench[k] = accel
    fill_gram(weighted, n, SINGULARITY_DAMPING, scratch.mobility)
    factor(scratch.mobility, TWIST)
    solve(scratch.mobility, wrench, TWIST)
    # Solving again for what the damping took away squares its error, or the posture would drag the tool by millimetres.
    for k in range(TWIST):
        scratch.lost[k] = SINGULARITY_DAMPING * wrench[k]
    solve(scratch.mobility, scratch.lost, TWIST)
    for k in range(TWIST):
        for j in range(n):
            torque[j] += jacobian[k, j] * (wrench[k] + scratch.lost[k])
