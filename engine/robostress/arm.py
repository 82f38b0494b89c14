"""A worn arm inside the step kernel: what its controller believes, and what its links get.

In each physics step the kernel calls `believe`, runs the controller, and calls `to_links`, `transmit`, MuJoCo's step
and `settle`. `borrow` and `give_back` go round a whole control step, so a world's model is never seen changed.
Those that take one `arm` take its `hand` too, which says where its joints are in `wear` and `gears`.
"""

import math
from typing import Any

from simgen.physics.jit import kernel
from simgen.physics.native import (
    Record,
    data_at,
    mj_comPos,
    mj_comVel,
    mj_kinematics,
    mj_makeM,
    mj_rne,
    model_at,
    numbers,
)
from simgen.physics.spatial import cross, dot, store, sub, times, vector
from simgen.robostress.joint import follow, friction_limit, mesh, on_link, present, seat
from simgen.robots.actions import EE_POSE
from simgen.robots.arm import tool_pose

# MuJoCo's friction is soft by default, and creeps. This is as hard as it allows.
HARD_IMPEDANCE = (0.9999, 0.9999, 0.001, 0.5, 2.0)
SERVO_MARGIN = 0.75  # An explicit damper is stable from 0.5 on, and does not ring from 1 on.


@kernel
def borrow(m: int, arm: Record, hand: int, gears: Any) -> None:
    model = model_at(m)
    solref, solimp = numbers(model.dof_solref, (arm.nv, 2)), numbers(model.dof_solimp, (arm.nv, 5))
    for j in range(arm.n):
        dof, kept = arm.joints[j].dof, gears[hand * arm.n + j]
        kept.dof_armature = numbers(model.dof_armature, arm.nv)[dof]
        kept.dof_frictionloss = numbers(model.dof_frictionloss, arm.nv)[dof]
        store(kept.dof_solref, 0, solref[dof])
        store(kept.dof_solimp, 0, solimp[dof])
        store(solref[dof], 0, (2 * model.opt.timestep, 1.0))
        store(solimp[dof], 0, HARD_IMPEDANCE)


@kernel
def give_back(m: int, arm: Record, hand: int, gears: Any) -> None:
    model = model_at(m)
    for j in range(arm.n):
        dof, kept = arm.joints[j].dof, gears[hand * arm.n + j]
        numbers(model.dof_armature, arm.nv)[dof] = kept.dof_armature
        numbers(model.dof_frictionloss, arm.nv)[dof] = kept.dof_frictionloss
        store(numbers(model.dof_solref, (arm.nv, 2))[dof], 0, kept.dof_solref)
        store(numbers(model.dof_solimp, (arm.nv, 5))[dof], 0, kept.dof_solimp)


@kernel
def to_encoders(arms: Any, data: Record, wear: Record, gears: Any) -> None:
    """Put what the motors' encoders read in place of the links' angles and speeds, until `to_links`."""
    qpos, qvel, n = numbers(data.qpos, arms[0].nq), numbers(data.qvel, arms[0].nv), arms[0].n
    for hand in range(len(arms)):
        for j in range(n):
            joint, worn, own = arms[hand].joints[j], wear.joints[hand * n + j], gears[hand * n + j]
            own.angle, own.speed = qpos[joint.qpos], qvel[joint.dof]
            qpos[joint.qpos] += worn.twist
            qvel[joint.dof] += worn.twist_rate


@kernel
def to_links(arms: Any, data: Record, gears: Any) -> None:
    qpos, qvel, n = numbers(data.qpos, arms[0].nq), numbers(data.qvel, arms[0].nv), arms[0].n
    for hand in range(len(arms)):
        for j in range(n):
            joint, own = arms[hand].joints[j], gears[hand * n + j]
            qpos[joint.qpos], qvel[joint.dof] = own.angle, own.speed


@kernel
def believe(nominal: int, d: int, arms: Any, wear: Record, gears: Any) -> None:
    """Fill `d` with all that the controller reads, as a healthy arm would have it at the encoders' angles."""
    data = data_at(d)
    to_encoders(arms, data, wear, gears)
    mj_kinematics(nominal, d)
    mj_comPos(nominal, d)
    mj_makeM(nominal, d)
    mj_comVel(nominal, d)
    mj_rne(nominal, d, 0, data.qfrc_bias)


@kernel
def _payload_torque(model: Record, arm: Record, data: Record, j: int, mass: float) -> float:
    """What a mass at the tool's point does to a joint."""
    joint = arm.joints[j].joint
    lever = sub(tool_pose(arm, data)[0], vector(numbers(data.xanchor, (arm.njnt, 3))[joint]))
    moment = cross(lever, times(vector(model.opt.gravity), mass))
    return dot(moment, vector(numbers(data.xaxis, (arm.njnt, 3))[joint]))


@kernel
def take_up_weight(nominal: int, d: int, arms: Any, wear: Record, gears: Any) -> None:
    data = data_at(d)
    believe(nominal, d, arms, wear, gears)
    to_links(arms, data, gears)
    for hand in range(len(arms)):
        arm = arms[hand]
        for j in range(arm.n):
            worn = wear.joints[hand * arm.n + j]
            if worn.flexible:
                weight = numbers(data.qfrc_bias, arm.nv)[arm.joints[j].dof]
                weight -= _payload_torque(model_at(nominal), arm, data, j, wear.payload)
                seat(worn, weight, arm.joints[j].max_effort)
    wear.seated = True


@kernel
def _servo_damping(arm: Record, data: Record, mode: int, j: int) -> float:
    """A bound on the controller's damping of a motor, in N m s/rad.

    Its gains suit a whole link, and a motor that is loose in its play is many times lighter. A real drive copes by
    closing that loop far faster than this timestep. Here such a motor is stepped as if just heavy enough for it.
    """
    packed, inertia = numbers(data.M, arm.nM), 0.0
    for i in range(arm.n):
        inertia += abs(packed[arm.inertia_index[max(i, j), min(i, j)]])
    return float(2 * math.sqrt(arm.tool_stiffness if mode <= EE_POSE else arm.joint_stiffness) * inertia)


@kernel
def transmit(m: int, arm: Record, hand: int, data: Record, wear: Record, gears: Any, mode: int, held: float) -> None:
    """Between `to_links` and `mj_step1`: put each joint's faults on its link. The arm bears `held` of an object."""
    model = model_at(m)
    ctrl, bias = numbers(data.ctrl, arm.nu), numbers(data.qfrc_bias, arm.nv)
    applied, payload = numbers(data.qfrc_applied, arm.nv), wear.payload + wear.held_payload * held
    for j in range(arm.n):
        joint, worn, own = arm.joints[j], wear.joints[hand * arm.n + j], gears[hand * arm.n + j]
        sag = _payload_torque(model, arm, data, j, payload) if payload else 0.0
        own.torque = ctrl[joint.motor]
        own.applied = applied[joint.dof]
        sag -= wear.mass_error * bias[joint.dof]
        # The gears are pressed between the motor on one side and the weight on the other.
        load = (own.torque + bias[joint.dof] - sag) / 2
        own.friction = friction_limit(worn, own.speed + worn.twist_rate, load)
        applied[joint.dof] += sag
        if worn.flexible:
            own.servo = SERVO_MARGIN * _servo_damping(arm, data, mode, j)
            inertia = max(numbers(data.M, arm.nM)[arm.inertia_index[j, j]] - own.dof_armature, 1e-9)
            mesh(worn, own, joint.max_effort, model.opt.timestep)
            torque, armature = on_link(worn, own, inertia, model.opt.timestep)
            applied[joint.dof] += torque - own.torque
            numbers(model.dof_armature, arm.nv)[joint.dof] = armature
        on_the_link = present(worn.bearing, worn) + (0.0 if worn.flexible else own.friction)
        numbers(model.dof_frictionloss, arm.nv)[joint.dof] = own.dof_frictionloss + on_the_link


@kernel
def settle(m: int, arm: Record, hand: int, data: Record, wear: Record, gears: Any) -> None:
    """After MuJoCo's step: bring the motors and their heat along."""
    for j in range(arm.n):
        dof, worn, own = arm.joints[j].dof, wear.joints[hand * arm.n + j], gears[hand * arm.n + j]
        numbers(data.qfrc_applied, arm.nv)[dof] = own.applied
        follow(worn, own, numbers(data.qvel, arm.nv)[dof], model_at(m).opt.timestep)
