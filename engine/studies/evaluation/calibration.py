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


def arm_columns(worlds: Worlds) -> np.ndarray:
    """Where an action has the numbers that `Motion` takes: the move and the gripper, with no wheels or fingers."""
    slots = action_slots(worlds.blueprint.scene.robot, worlds.blueprint.settings.action_mode)[0]
    return np.asarray(np.r_[slots.move, slots.gripper])


def pose_slice(worlds: Worlds) -> slice:
    """Where the observation has the pose that `Motion` takes."""
    layout = worlds.layout
    return (
        layout["joint_pos"]
        if motion_of(worlds).in_joints
        else slice(layout["tool_pos"].start, layout["tool_quat"].stop)
    )


def healthy_response(worlds: Worlds) -> Response:
    """The first of `worlds` is healthy, and has just been reset."""
    motion, part, random = motion_of(worlds), pose_slice(worlds), rng(0, "calibration")
    start, poses, actions = worlds.observations[0, part].astype(float), [], []
    whole, columns = np.zeros(len(worlds.action_bounds)), arm_columns(worlds)
    for _ in range(STEPS):
        pose = worlds.observations[0, part].astype(float)
        back = motion.between(pose, start)
        still = np.append(np.zeros(len(back)) if motion.mode.endswith("delta") else pose, -1.0)
        poses.append(pose)
        actions.append(motion.shifted(still, PULL * back + random.uniform(-SHAKE, SHAKE, len(back))))
        whole[columns] = actions[-1]
        worlds.step(whole)
    return Response.fit([(poses, actions)], motion)
