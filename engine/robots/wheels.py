"""A base that rolls in any direction: its table, its frame, and the servo that follows a commanded velocity."""

import math
from typing import Any

import mujoco
import numpy as np

from simgen.physics.jit import kernel
from simgen.physics.native import Record, numbers
from simgen.physics.solids import Quaternion, Vector
from simgen.physics.spatial import add, capped, clip, compose, inverse, rotate, store, sub, times, turn, vector
from simgen.robots.build import WHEELS
from simgen.robots.spec import Robot

AXES = 3  # x, y and yaw
RAMP_TIME = 0.4  # s from rest to full speed, which leaves a thing in the hand undisturbed
SERVO_RATE = 20.0  # 1/s
LEASH = 0.03  # m or rad by which the set point may lead a base that is held back
LEVER = 0.25  # m from its middle at which the wheels push

BASE = np.dtype(
    [
        ("rolls", np.bool_),
        *((name, np.int64) for name in ("qpos", "dof", "motor", "action")),  # where the first of its three is
        ("inertia_index", np.int64, (AXES,)),
        *((name, np.float64) for name in ("speed", "turn_speed", "max_force", "timestep")),
    ],
    align=True,
)
BASE_SET_POINT = np.dtype([("pose", np.float64, (AXES,)), ("velocity", np.float64, (AXES,))], align=True)


def base_row(robot: Robot, model: mujoco.MjModel, action: int) -> tuple:
    first, base = model.joint(WHEELS[0]), robot.base
    dofs = first.dofadr[0] + np.arange(AXES)
    diagonal = model.M_rowadr[dofs] + model.M_rownnz[dofs] - 1
    indices = (first.qposadr[0], dofs[0], model.actuator(WHEELS[0]).id, action)
    return (True, *indices, diagonal, base.speed, base.turn_speed, base.max_force, model.opt.timestep)


@kernel
def base_pose(arm: Record, data: Record) -> Vector:
    """Its x, y and yaw."""
    qpos, first = numbers(data.qpos, arm.nq), arm.base.qpos
    return (qpos[first], qpos[first + 1], qpos[first + 2])


@kernel
def from_base(arm: Record, data: Record, pos: Vector, quat: Quaternion) -> tuple[Vector, Quaternion]:
    """A pose in the world's frame, from one in the robot's: that is the world's, carried along by the wheels."""
    if not arm.base.rolls:
        return pos, quat
    x, y, yaw = base_pose(arm, data)
    heading = turn((0.0, 0.0, yaw))
    return add((x, y, 0.0), rotate(heading, pos)), compose(heading, quat)


@kernel
def to_base(arm: Record, data: Record, pos: Vector, quat: Quaternion) -> tuple[Vector, Quaternion]:
    if not arm.base.rolls:
        return pos, quat
    x, y, yaw = base_pose(arm, data)
    back = inverse(turn((0.0, 0.0, yaw)))
    return rotate(back, sub(pos, (x, y, 0.0))), compose(back, quat)


@kernel
def roll(arm: Record, data: Record, action: Any, target: Record) -> None:
    """Move the set point on by one physics step, and set the wheels' efforts. `mj_step1` has run."""
    base, here = arm.base, base_pose(arm, data)
    qvel, ctrl, bias = numbers(data.qvel, arm.nv), numbers(data.ctrl, arm.nu), numbers(data.qfrc_bias, arm.nv)
    asked = rotate(turn((0.0, 0.0, here[2])), capped((action[base.action], action[base.action + 1], 0.0), 1.0))
    old, ramp = vector(target.velocity), base.timestep / RAMP_TIME
    x, y, _ = capped(sub(times(asked, base.speed), (old[0], old[1], 0.0)), ramp * base.speed)
    spin = clip(action[base.action + 2] * base.turn_speed - old[2], -ramp * base.turn_speed, ramp * base.turn_speed)
    store(target.velocity, 0, add(old, (x, y, spin)))
    for k in range(AXES):
        lead = clip(target.pose[k] + target.velocity[k] * base.timestep - here[k], -LEASH, LEASH)
        target.pose[k] = here[k] + lead
        accel = math.pow(SERVO_RATE, 2) * lead + 2 * SERVO_RATE * (target.velocity[k] - qvel[base.dof + k])
        effort = numbers(data.M, arm.nM)[base.inertia_index[k]] * accel + bias[base.dof + k]
        most = base.max_force * (LEVER if k == 2 else 1.0)
        ctrl[base.motor + k] = clip(effort, -most, most)
