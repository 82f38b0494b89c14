"""Express a wanted tool pose and finger opening as an action, in any of the four modes."""

import numpy as np

from simgen.physics.spatial import add, aligned, compose, sub, times, turn, turn_between, vector
from simgen.robots.arm import TWIST
from simgen.robots.gripper import Gripper
from simgen.tasks.expert.allowance import as_encoded, fault_response, joints_of
from simgen.tasks.motion.rehearsal import Rehearsal
from simgen.tasks.motion.waypoints import Pose
from simgen.tasks.skills.situation import frame_at, stance_of
from simgen.world.entities import TABLE_ROW, holders
from simgen.world.worlds import Worlds


def pace(worlds: Worlds) -> float:
    """The share of a full stride at which every mode moves equally fast, since joint control is stiffer."""
    control = worlds.blueprint.scene.robot.control
    in_joints = worlds.blueprint.settings.action_mode.startswith("joint")
    return float((control.tool_stiffness / control.joint_stiffness) ** 0.5) if in_joints else 1.0


def steer(
    worlds: Worlds, world: int, rehearsal: Rehearsal, hand: int, tool: Pose, wanted: Pose, knows_faults: bool
) -> list[float]:
    """One arm's move. It makes up for the weight of what is in the hand, and for the faults that it knows."""
    robot, mode = worlds.blueprint.scene.robot, worlds.blueprint.settings.action_mode
    control, short = robot.control, len(robot.arms[hand].home) < TWIST
    load, share = _load(worlds, world, hand)
    worn = knows_faults and worlds.wear.in_use and worlds.wear.table["active"][world]
    if load or worn or short or mode.startswith("joint"):
        rehearsal.load_state(world, hand)
    tool_sag, joint_sag = (
        (share * sag for sag in rehearsal.load_response(load)) if load else (np.zeros(6), np.zeros(()))
    )
    if worn:
        tool_drag, joint_drag = fault_response(worlds, world, rehearsal, tool, wanted)
        tool_sag, joint_sag = tool_sag + tool_drag, joint_sag + joint_drag

    if mode.startswith("joint"):
        present = rehearsal.joints
        angles = rehearsal.solve(wanted) - joint_sag / control.joint_stiffness
        if worn and mode == "joint_pos":
            angles += worlds.wear.table["joints"]["twist"][world, joints_of(worlds, hand)]
        return [*(angles if mode == "joint_pos" else _within_one((angles - present) / control.joint_step))]
    wanted = rehearsal.nearest(wanted) if short else wanted
    pos = add(wanted.pos, times(vector(tool_sag), -1 / control.tool_stiffness))
    quat = compose(turn(times(vector(tool_sag[3:]), -1 / control.tool_stiffness)), wanted.quat)
    if robot.wheeled:
        own = frame_at(stance_of(worlds, world)).inverted()
        (pos, quat), tool = own.then(Pose(pos, quat)), own.then(tool)
    if mode == "ee_pose":
        pos, quat = as_encoded(worlds, world, hand, tool, Pose(pos, quat)) if worn else (pos, quat)
        return [*pos, *aligned(quat, tool.quat)]
    shift = times(sub(pos, tool.pos), 1 / control.position_step)
    twist = times(turn_between(tool.quat, quat), 1 / control.rotation_step)
    return [*_within_one(np.array(shift + twist))]


def gripper_action(gripper: Gripper, opening: float) -> float:
    return min(1.0, 1 - (opening + 2 * gripper.squeeze) / (gripper.max_opening / 2 + gripper.squeeze))


def _load(worlds: Worlds, world: int, hand: int) -> tuple[int, float]:
    """The row of the object that a hand holds off the table, or 0, and the share of its weight that this arm bears."""
    entities = worlds.entities[world]
    for row in np.flatnonzero(entities["gripped"] & entities["loose"]).tolist():
        hands = holders(entities.view(np.recarray)[row]) if len(worlds.arm) > 1 else 1
        if hands >> hand & 1 and not worlds.touching[world, row, TABLE_ROW]:
            return row, 1 / hands.bit_count()
    return 0, 0.0


def _within_one(values: np.ndarray) -> np.ndarray:
    """Scaled and not clipped, which would change their direction."""
    return np.asarray(values / max(1.0, np.abs(values).max()))
