"""A noisy start: the arm wanders off for a moment, so that the rest of the episode shows how to recover."""

import numpy as np

from simgen.core.seeding import rng
from simgen.physics.spatial import aligned, compose, quaternion, times, turn, vector
from simgen.robots.action_space import action_slots, still_action
from simgen.robots.arm import TWIST
from simgen.world.worlds import Worlds

STEPS = (10, 20)  # the fewest and the most: half a second to a second
JITTER = 0.3  # of a full action: the deviation of each step about the drift, which holds for the whole start
JOINT_SHARE = 0.3  # of a full joint action, since joint control is stiffer and its step longer


def noisy_steps(seed: int) -> int:
    return int(rng(seed, "noisy start", "steps").integers(*STEPS, endpoint=True))


class Wanderer:
    """Drives each arm of the first of `worlds` one random way, with jitter, in any action mode."""

    def __init__(self, worlds: Worlds, seed: int) -> None:
        self._worlds, self._random = worlds, rng(seed, "noisy start", "actions")
        self._mode, robot = worlds.blueprint.settings.action_mode, worlds.blueprint.scene.robot
        self._slots, self._robot = action_slots(robot, self._mode), robot
        moves = len(robot.arms[0].home) if "joint" in self._mode else TWIST
        self._drift = self._random.uniform(-1, 1, (len(robot.arms), 1 + moves))

    def act(self) -> np.ndarray:
        worlds = self._worlds
        noise = np.clip(self._drift + self._random.normal(0, JITTER, self._drift.shape), -1, 1)
        action = still_action(self._robot, self._mode, worlds.layout, worlds.observations[0])
        for slots, own in zip(self._slots, noise, strict=True):
            action[slots.move], action[slots.gripper] = self._moved(action[slots.move], own[:-1]), own[-1]
        return np.clip(action, *worlds.action_bounds.T)

    def _moved(self, still: np.ndarray, move: np.ndarray) -> np.ndarray:
        control = self._robot.control
        if self._mode == "ee_pose":
            held = quaternion(still[3:])
            quat = aligned(compose(turn(times(vector(move[3:]), control.rotation_step)), held), held)
            return np.append(still[:3] + control.position_step * move[:3], quat)
        if self._mode == "joint_pos":
            return still + control.joint_step * JOINT_SHARE * move
        return JOINT_SHARE * move if self._mode == "joint_delta" else move
