"""Add a robot's bodies, motors and wrist camera to an `MjSpec`."""

import mujoco

from simgen.core.errors import InputError, unknown
from simgen.physics.solids import VISUAL_GROUP, Layer, add_solid
from simgen.physics.visuals import add_visual
from simgen.robots.looks import LOOKS
from simgen.robots.spec import Link, Robot

# An object's id cannot hold a slash, so no name under this prefix can clash with one.
PREFIX = "robot/"
TOOL_SITE = f"{PREFIX}tool"
WRIST_CAMERA = "wrist"
WRIST_FIELD_OF_VIEW = 75.0  # degrees
PAD_RADIUS = 0.005  # m: the lever with which a pad resists twisting


def add_robot(spec: mujoco.MjSpec, robot: Robot) -> None:
    """Stand the robot at the origin. Each joint gets a motor of its own name, whose control is its torque or force."""
    bodies: dict[str | None, mujoco.MjsBody] = {None: spec.worldbody}
    for link in robot.links:
        bodies[link.name] = _add_link(spec, bodies[link.parent], link, robot)
    if robot.look is not None:
        _add_look(spec, bodies, robot.look)
    left, right = (PREFIX + joint.name for joint in robot.finger_joints)
    spec.add_equality(type=mujoco.mjtEq.mjEQ_JOINT, name1=left, name2=right, data=[0, 1] + [0] * 10, solref=[0.01, 1])
    bodies[robot.tool.link].add_site(name=TOOL_SITE, pos=robot.tool.pos, quat=robot.tool.quat, group=4)
    bodies[robot.camera.link].add_camera(
        name=WRIST_CAMERA, pos=robot.camera.pos, quat=robot.camera.quat, fovy=WRIST_FIELD_OF_VIEW
    )


def _add_look(spec: mujoco.MjSpec, bodies: dict[str | None, mujoco.MjsBody], look: str) -> None:
    if look not in LOOKS:
        raise unknown("look", look, LOOKS)
    for link, meshes in LOOKS[look]().items():
        if link not in bodies:
            raise InputError(f"The look {look!r} needs a link named {link!r}. Add it, or leave `look` out.")
        for index, (color, mesh) in enumerate(meshes.items()):
            add_visual(spec, bodies[link], f"{PREFIX}{link}/{index}", mesh, color)


def _add_link(spec: mujoco.MjSpec, parent: mujoco.MjsBody, link: Link, robot: Robot) -> mujoco.MjsBody:
    body = parent.add_body(
        name=PREFIX + link.name,
        pos=link.pos,
        quat=link.quat,
        mass=link.mass,
        ipos=link.center,
        fullinertia=link.inertia,
        explicitinertial=True,
    )
    for solid in link.solids:
        geom = add_solid(body, solid, Layer[link.layer.upper()])
        if robot.look is None:
            geom.group = VISUAL_GROUP
        if link.name in robot.gripper.fingers:
            geom.priority = 1
            geom.condim = 4
            geom.friction = [robot.gripper.friction, robot.gripper.friction * PAD_RADIUS, 0]
    if joint := link.joint:
        name = PREFIX + joint.name
        body.add_joint(
            name=name,
            type=getattr(mujoco.mjtJoint, f"mjJNT_{joint.type.upper()}"),
            axis=joint.axis,
            range=joint.range,
            solref_limit=[0.01, 1],
            solimp_limit=[0.99, 0.999, 0.001, 0.5, 2],  # a hard stop, which a full squeeze does not sink into
            armature=joint.armature,
            damping=[joint.damping, 0, 0],
        )
        spec.add_actuator(
            name=name, target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT, ctrlrange=[-joint.max_effort, joint.max_effort]
        )
    return body
