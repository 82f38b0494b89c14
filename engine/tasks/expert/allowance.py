"""What the expert adds to an action on a worn arm. It knows the faults as it knows the state, which no learner does."""

import math

import numpy as np

from simgen.physics.spatial import add, compose, inverse, quaternion, sub, turn_between, vector
from simgen.robostress.joint import friction_limit, present
from simgen.tasks.motion.rehearsal import Rehearsal
from simgen.tasks.motion.waypoints import Pose
from simgen.world.worlds import Worlds

CREEP = 0.02  # rad/s of wanted speed, below which the push against friction fades so that the joint does not hunt
DAMPING = 1e-3  # 1/kg, of the inverse that shares the tool's motion among the joints


def fault_response(
    worlds: Worlds, world: int, rehearsal: Rehearsal, tool: Pose, wanted: Pose
) -> tuple[np.ndarray, np.ndarray]:
    """The accelerations of the tool and of the joints that the faults will cause on the way to `wanted`."""
    wear, entities = worlds.wear.table[world], worlds.entities[world]
    jacobian, mobility, weight = rehearsal.arm_dynamics()
    payload = wear["payload"] + wear["held_payload"] * (entities["gripped"] & entities["loose"]).any()
    torque = payload * worlds.nominal.opt.gravity @ jacobian[:3] - wear["mass_error"] * weight

    response, error = jacobian @ mobility, (*sub(wanted.pos, tool.pos), *turn_between(tool.quat, wanted.quat))
    turns = np.linalg.solve(response @ jacobian.T + DAMPING * np.eye(len(error)), error) @ response
    speeds = turns * math.sqrt(worlds.blueprint.scene.robot.control.tool_stiffness) / 2
    joints = wear["joints"].view(np.recarray)
    limits = [
        friction_limit(joints[j], speed, weight[j] - torque[j]) + present(joints[j].bearing, joints[j])
        for j, speed in enumerate(worlds.observations[world, worlds.layout["joint_vel"]].tolist())
    ]
    torque -= np.tanh(speeds / CREEP) * limits
    return response @ torque, mobility @ torque


def as_encoded(worlds: Worlds, world: int, tool: Pose, wanted: Pose) -> Pose:
    """The pose that the encoders will report when the tool is truly at `wanted`."""
    seen = worlds.observations[world].astype(float)
    pos, quat = vector(seen[worlds.layout["tool_pos"]]), quaternion(seen[worlds.layout["tool_quat"]])
    return Pose(add(wanted.pos, sub(pos, tool.pos)), compose(compose(quat, inverse(tool.quat)), wanted.quat))
