"""A gripper inside the kernel: how far open it is, and the efforts that take it to another opening."""

from typing import Any

from simgen.physics.jit import kernel
from simgen.physics.native import Record, numbers
from simgen.physics.solids import Vector
from simgen.physics.spatial import clip

OFFSET_SHARE = 0.5  # of a joint's range, that a full action adds to where the grip would have it


@kernel
def along(knots: Any, values: Any, count: int, at: float) -> float:
    """Straight lines through the first `count` points, which run on past both ends."""
    k = 0
    while k < count - 2 and at > knots[k + 1]:
        k += 1
    return float(values[k] + (at - knots[k]) * ((values[k + 1] - values[k]) / (knots[k + 1] - knots[k])))


@kernel
def half_opening(arm: Record, data: Record) -> float:
    qpos, reading = numbers(data.qpos, arm.nq), 0.0
    for k in range(arm.n_fingers):
        reading += arm.fingers[k].gauge * qpos[arm.fingers[k].qpos]
    return along(arm.readings, arm.halves, arm.n_grips, reading)


@kernel
def gap_shift(arm: Record, data: Record) -> Vector:
    """Where the middle of the gap between the pads is, in the frame of the tool's mount."""
    half, count = half_opening(arm, data), arm.n_grips
    return (
        along(arm.halves, arm.shifts[0], count, half),
        along(arm.halves, arm.shifts[1], count, half),
        along(arm.halves, arm.shifts[2], count, half),
    )


@kernel
def drive_fingers(arm: Record, data: Record, half: float, action: Any) -> None:
    """Each joint is a spring towards its place in the grip, so a hand's fingers settle on any shape.

    A hand's grip runs no further than `squeeze` ahead of its fingers. Or else its motors would all be at their limits,
    and the fingers would buckle and push the thumb aside.
    """
    if arm.independent:
        half = max(half, half_opening(arm, data) - arm.squeeze)
    qpos, ctrl, bias = numbers(data.qpos, arm.nq), numbers(data.ctrl, arm.nu), numbers(data.qfrc_bias, arm.nv)
    for k in range(arm.n_fingers):
        finger = arm.fingers[k]
        wanted, weight = along(arm.halves, finger.stroke, arm.n_grips, half), 0.0
        if arm.independent:
            offset = action[arm.gripper_at - arm.n_fingers + k] * OFFSET_SHARE * (finger.high - finger.low)
            wanted, weight = clip(wanted + offset, finger.low, finger.high), bias[finger.dof]
        effort = arm.finger_stiffness * (wanted - qpos[finger.qpos]) + weight
        ctrl[finger.motor] = clip(effort, -finger.max_effort, finger.max_effort)


@kernel
def closing_effort(arm: Record, data: Record) -> float:
    """The share of its most with which the hardest-working joint is closing."""
    ctrl, most = numbers(data.ctrl, arm.nu), 0.0
    for k in range(arm.n_fingers):
        finger = arm.fingers[k]
        if finger.gauge:
            most = max(most, ctrl[finger.motor] / finger.max_effort * (-1.0 if finger.gauge > 0 else 1.0))
    return most
