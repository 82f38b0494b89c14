"""Express a wanted tool pose and finger opening as an action, in any of the four modes."""

import numpy as np

from simgen.physics.spatial import add, aligned, compose, sub, times, turn, turn_between, vector
from simgen.tasks.motion.rehearsal import Rehearsal
from simgen.tasks.motion.waypoints import Pose
from simgen.world.worlds import Worlds


def pace(worlds: Worlds) -> float:
    """The share of a full stride at which every mode moves equally fast, since joint control is stiffer."""
    control = worlds.blueprint.scene.robot.control
    in_joints = worlds.blueprint.settings.action_mode.startswith("joint")
    return float((control.tool_stiffness / control.joint_stiffness) ** 0.5) if in_joints else 1.0


def steer(
    worlds: Worlds, world: int, rehearsal: Rehearsal, tool: Pose, wanted: Pose, opening: float, load: int
) -> list[float]:
    """`load` is the row of the object in the hand, or 0. The action makes up for its weight."""
    robot, mode = worlds.blueprint.scene.robot, worlds.blueprint.settings.action_mode
    control, stroke = robot.control, robot.max_opening / 2 + robot.gripper.squeeze
    gripper = min(1.0, 1 - (opening + 2 * robot.gripper.squeeze) / stroke)
    if load or mode.startswith("joint"):
        rehearsal.load_state(world)
    tool_sag, joint_sag = rehearsal.load_response(load) if load else (np.zeros(6), np.zeros(()))

    if mode.startswith("joint"):
        present = rehearsal.joints
        angles = rehearsal.solve(wanted) - joint_sag / control.joint_stiffness
        return [*(angles if mode == "joint_pos" else _within_one((angles - present) / control.joint_step)), gripper]
    pos = add(wanted.pos, times(vector(tool_sag), -1 / control.tool_stiffness))
    quat = compose(turn(times(vector(tool_sag[3:]), -1 / control.tool_stiffness)), wanted.quat)
    if mode == "ee_pose":
        return [*pos, *aligned(quat, tool.quat), gripper]
    shift = times(sub(pos, tool.pos), 1 / control.position_step)
    twist = times(turn_between(tool.quat, quat), 1 / control.rotation_step)
    return [*_within_one(np.array(shift + twist)), gripper]


def _within_one(values: np.ndarray) -> np.ndarray:
    """Scaled and not clipped, which would change their direction."""
    return np.asarray(values / max(1.0, np.abs(values).max()))
