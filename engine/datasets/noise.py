"""A noisy start: the arm wanders off for a moment, so that the rest of the episode shows how to recover."""

import numpy as np

from simgen.core.seeding import rng
from simgen.physics.spatial import aligned, compose, quaternion, times, turn, vector
from simgen.world.worlds import Worlds

STEPS = (10, 20)  # the fewest and the most: half a second to a second
JITTER = 0.3  # of a full action: the deviation of each step about the drift, which holds for the whole start
JOINT_SHARE = 0.3  # of a full joint action, since joint control is stiffer and its step longer


def noisy_steps(seed: int) -> int:
    return int(rng(seed, "noisy start", "steps").integers(*STEPS, endpoint=True))


class Wanderer:
    """Drives the first of `worlds` one random way, with jitter, in any action mode."""

    def __init__(self, worlds: Worlds, seed: int) -> None:
        self._worlds, self._random = worlds, rng(seed, "noisy start", "actions")
        self._mode, robot = worlds.blueprint.settings.action_mode, worlds.blueprint.scene.robot
        self._control = robot.control
        self._drift = self._random.uniform(-1, 1, 1 + (len(robot.arm_joints) if "joint" in self._mode else 6))

    def act(self) -> np.ndarray:
        worlds, control = self._worlds, self._control
        noise = np.clip(self._drift + self._random.normal(0, JITTER, len(self._drift)), -1, 1)
        move, seen = noise[:-1], worlds.observations[0].astype(np.float64)
        if self._mode == "ee_pose":
            held = quaternion(seen[worlds.layout["tool_quat"]])
            quat = aligned(compose(turn(times(vector(move[3:]), control.rotation_step)), held), held)
            move = np.append(seen[worlds.layout["tool_pos"]] + control.position_step * move[:3], quat)
        elif self._mode == "joint_pos":
            move = seen[worlds.layout["joint_pos"]] + control.joint_step * JOINT_SHARE * move
        elif self._mode == "joint_delta":
            move = JOINT_SHARE * move
        return np.clip(np.append(move, noise[-1]), *worlds.action_bounds.T)
