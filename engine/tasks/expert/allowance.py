"""What the expert adds to an action on a worn arm. It knows the faults as it knows the state, which no learner does."""

import math

import numpy as np

from simgen.physics.spatial import add, compose, inverse, quaternion, sub, turn_between, vector
from simgen.robostress.joint import friction_limit, present
from simgen.tasks.motion.rehearsal import Rehearsal
from simgen.tasks.motion.waypoints import Pose
from simgen.world.entities import held_share
from simgen.world.worlds import Worlds

CREEP = 0.02  # rad/s of wanted speed, below which the push against friction fades so that the joint does not hunt
DAMPING = 1e-3  # 1/kg, of the inverse that shares the tool's motion among the joints


def fault_response(
    worlds: Worlds, world: int, rehearsal: Rehearsal, tool: Pose, wanted: Pose
) -> tuple[np.ndarray, np.ndarray]:
    """The accelerations of the tool and of the joints that the faults will cause on the way to `wanted`."""
    wear, entities = worlds.wear.table[world], worlds.entities[world]
    jacobian, mobility, weight = rehearsal.arm_dynamics()
    hand, own = rehearsal.hand, joints_of(worlds, rehearsal.hand)
    held = held_share(entities.view(np.recarray), hand, len(worlds.arm)) if wear["held_payload"] else 0.0
    payload = wear["payload"] + wear["held_payload"] * held
    torque = payload * worlds.nominal.opt.gravity @ jacobian[:3] - wear["mass_error"] * weight

    response, error = jacobian @ mobility, (*sub(wanted.pos, tool.pos), *turn_between(tool.quat, wanted.quat))
    turns = np.linalg.solve(response @ jacobian.T + DAMPING * np.eye(len(error)), error) @ response
    speeds = turns * math.sqrt(worlds.blueprint.scene.robot.control.tool_stiffness) / 2
    joints = wear["joints"][own].view(np.recarray)
    limits = [
        friction_limit(joints[j], speed, weight[j] - torque[j]) + present(joints[j].bearing, joints[j])
        for j, speed in enumerate(worlds.observations[world, worlds.layout["joint_vel"]][own].tolist())
    ]
    torque -= np.tanh(speeds / CREEP) * limits
    return response @ torque, mobility @ torque


def joints_of(worlds: Worlds, hand: int) -> slice:
    """One arm's, among those of the robot."""
    count = int(worlds.arm["n"][0])
    return slice(hand * count, (hand + 1) * count)


def as_encoded(worlds: Worlds, world: int, hand: int, tool: Pose, wanted: Pose) -> Pose:
    """The pose that the encoders will report when the tool is truly at `wanted`."""
    seen = worlds.observations[world].astype(float)
    pos = vector(seen[worlds.layout["tool_pos"]][3 * hand :])
    quat = quaternion(seen[worlds.layout["tool_quat"]][4 * hand :])
    return Pose(add(wanted.pos, sub(pos, tool.pos)), compose(compose(quat, inverse(tool.quat)), wanted.quat))
