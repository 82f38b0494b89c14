"""Find how the healthy arm answers its commands, as a user would on a new one: by shaking it a little."""

import numpy as np

from simgen.core.seeding import rng
from simgen.policies.compensation import Motion, Response
from simgen.robots.action_space import action_slots
from simgen.world.worlds import Worlds

STEPS = 100
SHAKE = 0.2  # of a full step
PULL = 0.5  # of the way back to the start, which keeps the tool within a centimetre or two of it


def motion_of(worlds: Worlds) -> Motion:
    control, mode = worlds.blueprint.scene.robot.control, worlds.blueprint.settings.action_mode
    return Motion(mode, control.position_step, control.rotation_step, control.joint_step)


def arm_columns(worlds: Worlds) -> list[np.ndarray]:
    """Where an action has the numbers that `Motion` takes, by arm: its move and gripper, and no wheels or fingers."""
    arms = action_slots(worlds.blueprint.scene.robot, worlds.blueprint.settings.action_mode)
    return [np.r_[slots.move, slots.gripper] for slots in arms]


def pose_columns(worlds: Worlds) -> np.ndarray:
    """Where the observation has the pose that `Motion` takes, in a row for each arm."""
    fields = ("joint_pos",) if motion_of(worlds).in_joints else ("tool_pos", "tool_quat")
    return np.hstack([np.r_[worlds.layout[field]].reshape(len(worlds.arm), -1) for field in fields])


def healthy_responses(worlds: Worlds) -> list[Response]:
    """Of each arm. The first of `worlds` is healthy, and has just been reset."""
    motion, parts, random = motion_of(worlds), pose_columns(worlds), rng(0, "calibration")
    starts = worlds.observations[0, parts].astype(float)
    whole, arms = np.zeros(len(worlds.action_bounds)), arm_columns(worlds)
    runs: list[tuple[list[np.ndarray], list[np.ndarray]]] = [([], []) for _ in arms]
    for _ in range(STEPS):
        for part, start, columns, (poses, actions) in zip(parts, starts, arms, runs, strict=True):
            pose = worlds.observations[0, part].astype(float)
            back = motion.between(pose, start)
            still = np.append(np.zeros(len(back)) if motion.mode.endswith("delta") else pose, -1.0)
            poses.append(pose)
            actions.append(motion.shifted(still, PULL * back + random.uniform(-SHAKE, SHAKE, len(back))))
            whole[columns] = actions[-1]
        worlds.step(whole)
    return [Response.fit([run], motion) for run in runs]
