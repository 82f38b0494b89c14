"""Give each joint of an arm a motor: the file's, where what it states could work."""

from typing import Any

import numpy as np

from simgen.robots.importing.notes import Notes
from simgen.robots.importing.poses import tidy
from simgen.robots.importing.posture import Chain

GRAVITY = 9.81
PAYLOAD = 0.5  # kg, for an arm of the usual size
# Times the worst load: the least that keeps an arm up, what an estimated motor gives, and what no real one does.
LEAST_RESERVE, RESERVE, MOST_RESERVE = 1.15, 2.5, 200.0
SPEED, SPEEDS = 2.5, (0.4, 20.0)  # rad/s: the default, and what is believed
ARMATURE = 0.1  # kg m² of a geared motor, for an arm of the usual size
DRAG = 0.4  # the most of its effort that a joint's damping may take at 2 rad/s


def arm_joints(
    chain: Chain, masses: list[tuple[float, np.ndarray]], home: np.ndarray, size: float, notes: Notes
) -> list[dict[str, Any]]:
    """`masses` has each link's mass and its centre, and `size` is the arm's, as a share of the usual."""
    loads, joints = _worst_loads(chain, masses, PAYLOAD * min(size, 1) ** 3), list[dict[str, Any]]()
    for index, joint in enumerate(body.axle for body in chain.bodies):
        effort, speed = joint.effort, joint.speed
        if not effort or not LEAST_RESERVE * loads[index] < effort < MOST_RESERVE * loads.max():
            notes.lack("Efforts that are absent, too weak or absurd were estimated from the arm's weight", joint.name)
            effort = float(f"{RESERVE * max(loads[index:].max(), loads.max() / 8):.2g}")
        if not speed or not SPEEDS[0] <= speed <= SPEEDS[1]:
            notes.lack(f"Top speeds that are absent or absurd were set to {SPEED} rad/s", joint.name)
            speed = SPEED
        if joint.range is None:
            notes.assume("Endless joints may turn once each way from home", joint.name)
        armature = float(np.clip(joint.armature, (least := ARMATURE * min(size, 1) ** 2), 5 * least))
        if (damping := min(joint.damping, DRAG * effort / 2, 30 * armature)) < joint.damping:
            notes.assume("Damping that would take too much of a motor's effort was lowered", joint.name)
        low, high = chain.ranges[:, index] if joint.range else home[index] + np.array([-2, 2]) * np.pi
        keys = {"name": joint.name, "axis": tidy(joint.axis), "range": tidy([low, high]), "max_effort": tidy(effort)}
        joints.append(keys | {"max_speed": speed, "armature": tidy(armature, 4), "damping": tidy(damping, 4)})
    for index, easy in _easy_ranges(chain, home).items():
        low, high = np.array(joints[index]["range"])
        joints[index]["easy_range"] = tidy([max(low, easy[0]), min(high, easy[1])], 3)
    return joints


def _easy_ranges(chain: Chain, home: np.ndarray) -> dict[int, tuple[float, float]]:
    """A joint that rolls a link about its length, between two that bend, stays near home. Or the arm flips over."""
    poses, easy = chain.forward(home[None]), {}
    anchors, axes = poses.anchors[0], poses.axes[0]
    for index in range(2, len(home) - 2):
        along = anchors[index + 1] - anchors[index - 1]
        square = max(abs(axes[index] @ axes[index - 1]), abs(axes[index] @ axes[index + 1])) < 0.2
        if square and abs(axes[index] @ along) > 0.8 * np.linalg.norm(along):
            easy[index] = (home[index] - 1.4, home[index] + 1.4)
    return easy


def _worst_loads(chain: Chain, masses: list[tuple[float, np.ndarray]], payload: float) -> np.ndarray:
    """The most torque that gravity puts on each joint."""
    postures = chain.spread(300)
    poses, frames, loads = chain.forward(postures), chain.frames(postures), np.zeros(postures.shape)
    weights = [
        (mass, frame[:, :3, :3] @ at + frame[:, :3, 3]) for frame, (mass, at) in zip(frames, masses, strict=True)
    ]
    for last, (mass, center) in enumerate([*weights, (payload, poses.pos)]):
        torques = np.cross(center[:, None] - poses.anchors, (0, 0, -GRAVITY * mass))
        loads[:, : last + 1] += (torques * poses.axes).sum(axis=2)[:, : last + 1]
    return np.asarray(np.abs(loads).max(axis=0))
