"""Commanded and executed motion in one unit, whatever the action mode: a full step of a delta mode is 1."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from simgen.core.errors import InputError, unknown

MODES = ("ee_delta", "ee_pose", "joint_pos", "joint_delta")


@dataclass(frozen=True)
class Motion:
    """How an arm's actions stand to its pose. The last number of an action is the gripper's, and is left alone.

    A `pose` is what the arm reports: the tool's position and wxyz quaternion, or in a joint mode the joints' angles.

    Attributes:
        position_step, rotation_step, joint_step: The metres and radians that a full delta asks for.
    """

    mode: str = "ee_delta"
    position_step: float = 0.05
    rotation_step: float = 0.3
    joint_step: float = 0.2

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise unknown("action mode", self.mode, MODES)

    @property
    def in_joints(self) -> bool:
        return self.mode.startswith("joint")

    def checked(self, pose: Any, action: Any) -> tuple[np.ndarray, np.ndarray]:
        """Copies of both. One bad reading would spoil all that has been learned, so it raises an `InputError`."""
        pose, action = np.array(pose, float), np.array(action, float)
        size = pose.size if self.in_joints else 7
        if pose.shape != (size,) or action.shape != (size + (self.mode != "ee_delta"),):
            raise InputError(
                f"A pose of shape {pose.shape} and an action of shape {action.shape} do not fit {self.mode}."
            )
        if not np.isfinite(pose.sum() + action.sum()):
            raise InputError("A pose and an action must be finite.")
        return pose, action

    def between(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """The motion from one pose to another: a shift and a rotation vector on the world's axes, or by joint."""
        if self.in_joints:
            return np.asarray((end - start) / self.joint_step)
        a, b = start.tolist(), end.tolist()
        shift = [(b[k] - a[k]) / self.position_step for k in range(3)]
        w, *axis = _product(b[3:], [a[3], -a[4], -a[5], -a[6]])
        sine = math.hypot(*axis)
        scale = math.copysign(2 * math.atan2(sine, abs(w)), w) / (sine or 1.0) / self.rotation_step
        return np.array(shift + [scale * each for each in axis])

    def commanded(self, pose: np.ndarray, action: np.ndarray) -> np.ndarray:
        if self.mode.endswith("delta"):
            return np.asarray(action[:-1].clip(-1, 1))
        return self.between(pose, action[:-1])

    def shifted(self, action: np.ndarray, by: np.ndarray) -> np.ndarray:
        """The action that commands that much more, as far as a delta's range allows."""
        action = action.copy()
        if self.mode.endswith("delta"):
            action[:-1] = (action[:-1].clip(-1, 1) + by).clip(-1, 1)
        elif self.in_joints:
            action[:-1] += by * self.joint_step
        elif by.any():
            action[:3] += by[:3] * self.position_step
            half = by[3:] * self.rotation_step / 2
            angle = math.hypot(*half)
            action[3:7] = _product([math.cos(angle), *(half * np.sinc(angle / math.pi))], action[3:7].tolist())
        return action


def _product(first: list[float], second: list[float]) -> list[float]:
    """Of two quaternions. The engine's own would bring MuJoCo and numba along, and SciPy's takes longer than a step."""
    (a, b, c, d), (w, x, y, z) = first, second
    return [
        a * w - b * x - c * y - d * z,
        a * x + b * w + c * z - d * y,
        a * y - b * z + c * w + d * x,
        a * z + b * y - c * x + d * w,
    ]
