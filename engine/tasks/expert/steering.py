"""Express a wanted tool pose and finger opening as an action, in any of the four modes."""

import numpy as np

from simgen.physics.spatial import add, aligned, compose, sub, times, turn, turn_between, vector
from simgen.tasks.expert.allowance import as_encoded, fault_response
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
    """`load` is the row of the object in the hand, or 0. The action makes up for its weight, and for faults."""
    robot, mode = worlds.blueprint.scene.robot, worlds.blueprint.settings.action_mode
    control, stroke = robot.control, robot.max_opening / 2 + robot.gripper.squeeze
    gripper = min(1.0, 1 - (opening + 2 * robot.gripper.squeeze) / stroke)
    worn = worlds.wear.in_use and worlds.wear.table["active"][world]
    if load or worn or mode.startswith("joint"):
        rehearsal.load_state(world)
    tool_sag, joint_sag = rehearsal.load_response(load) if load else (np.zeros(6), np.zeros(()))
    if worn:
        tool_drag, joint_drag = fault_response(worlds, world, rehearsal, tool, wanted)
        tool_sag, joint_sag = tool_sag + tool_drag, joint_sag + joint_drag

    if mode.startswith("joint"):
        present = rehearsal.joints
        angles = rehearsal.solve(wanted) - joint_sag / control.joint_stiffness
        if worn and mode == "joint_pos":
            angles += worlds.wear.table["joints"]["twist"][world, : len(angles)]
        return [*(angles if mode == "joint_pos" else _within_one((angles - present) / control.joint_step)), gripper]
    pos = add(wanted.pos, times(vector(tool_sag), -1 / control.tool_stiffness))
    quat = compose(turn(times(vector(tool_sag[3:]), -1 / control.tool_stiffness)), wanted.quat)
    if mode == "ee_pose":
        pos, quat = as_encoded(worlds, world, tool, Pose(pos, quat)) if worn else (pos, quat)
        return [*pos, *aligned(quat, tool.quat), gripper]
    shift = times(sub(pos, tool.pos), 1 / control.position_step)
    twist = times(turn_between(tool.quat, quat), 1 / control.rotation_step)
    return [*_within_one(np.array(shift + twist)), gripper]


def _within_one(values: np.ndarray) -> np.ndarray:
    """Scaled and not clipped, which would change their direction."""
    return np.asarray(values / max(1.0, np.abs(values).max()))
