"""Pose a robot in a model's `qpos`, outside the kernel."""

from bisect import bisect_left

import mujoco
import numpy as np

from simgen.robots.build import PREFIX
from simgen.robots.gripper import Gripper
from simgen.robots.spec import Robot


class Poser:
    def __init__(self, robot: Robot, model: mujoco.MjModel) -> None:
        self._robot = robot
        self._at = {name: int(model.joint(PREFIX + name).qposadr[0]) for name in robot.joints}
        self._followers = [(name, joint.follows) for name, joint in robot.joints.items() if joint.follows]
        self._strokes = [self._stroke(arm.gripper) for arm in robot.arms]

    def _stroke(self, gripper: Gripper) -> tuple[np.ndarray, list[float], np.ndarray, np.ndarray]:
        openings, places = [grip.opening for grip in gripper.stroke], np.array([g.joints for g in gripper.stroke])
        slopes = np.diff(places, axis=0) / np.diff(openings)[:, None]
        return np.array([self._at[name] for name in gripper.joints]), openings, places, slopes

    def rest(self, qpos: np.ndarray) -> None:
        """Each arm at home with its gripper wide open, and every other joint where it is held."""
        for name, joint in self._robot.joints.items():
            qpos[self._at[name]] = joint.rest or 0.0
        for hand, arm in enumerate(self._robot.arms):
            qpos[[self._at[joint.name] for joint in self._robot.joints_of(arm)]] = arm.home
            self.open(qpos, hand, arm.gripper.max_opening)

    def open(self, qpos: np.ndarray, hand: int, opening: float) -> None:
        at, openings, places, slopes = self._strokes[hand]
        k = bisect_left(openings, opening, 1, len(openings) - 1) - 1
        qpos[at] = places[k] + (opening - openings[k]) * slopes[k]
        for name, coupling in self._followers:
            qpos[self._at[name]] = np.polyval(coupling.polynomial[::-1], qpos[self._at[coupling.joint]])
