"""Add a robot's bodies, motors and wrist camera to an `MjSpec`."""

import mujoco
import trimesh

from simgen.core.errors import InputError, unknown
from simgen.physics.contact import TIMESTEP
from simgen.physics.solids import VISUAL_GROUP, Layer, Rgba, add_solid
from simgen.physics.visuals import add_visual
from simgen.robots.gripper import SIDES, Gripper
from simgen.robots.links import Coupling, Joint, Link
from simgen.robots.looks import LOOKS
from simgen.robots.spec import Robot

# An object's id cannot hold a slash, so no name under this prefix can clash with one.
PREFIX = "robot/"
TOOL_SITE = f"{PREFIX}tool"  # the first arm's
WHEELS = tuple(f"{PREFIX}base/{axis}" for axis in ("x", "y", "yaw"))
WRIST_CAMERA = "wrist"
WRIST_FIELD_OF_VIEW = 75.0  # degrees
PAD_RADIUS = 0.005  # m: the lever with which a pad resists twisting
HELD_GIVE = {"hinge": 0.03, "slide": 0.003}  # rad and m by which a held joint yields to its whole effort
HELD_LAG = 0.08  # s: its damping over its stiffness
_SIZES = {"box": 3, "cylinder": 2, "capsule": 2, "sphere": 1}  # how many numbers each takes


def add_robot(spec: mujoco.MjSpec, robot: Robot) -> None:
    """Stand the robot at the origin. A driven joint gets a motor of its name, whose control is its torque or force."""
    bodies: dict[str | None, mujoco.MjsBody] = {None: spec.worldbody}
    for link in robot.links:
        bodies[link.name] = _add_link(spec, bodies[link.parent], link, robot)
    _add_base(spec, bodies[robot.links[0].name], robot)
    if len(robot.arms) > 1:
        for arm, bits in zip(robot.arms, ("contype", "conaffinity"), strict=True):
            for geom in (geom for link in robot.links_of(arm) for geom in bodies[link.name].geoms if geom.contype):
                setattr(geom, bits, getattr(geom, bits) | int(Layer.OTHER_ARM))
    for name, meshes in visible_meshes(robot).items():
        for index, (color, mesh) in enumerate(meshes):
            add_visual(spec, bodies[name], f"{PREFIX}{name}/{index}", mesh, color)
    for index, (arm, camera) in enumerate(zip(robot.arms, wrist_cameras(robot), strict=True)):
        _couple_fingers(spec, arm.gripper)
        site = TOOL_SITE + "2" * index
        bodies[arm.tool.link].add_site(name=site, pos=arm.tool.pos, quat=arm.tool.quat, group=4)
        bodies[arm.camera.link].add_camera(
            name=camera, pos=arm.camera.pos, quat=arm.camera.quat, fovy=WRIST_FIELD_OF_VIEW
        )


def check_robot(robot: Robot) -> None:
    """Raise an `InputError` if MuJoCo would refuse the robot by itself."""
    for link in robot.links:
        for solid in link.solids:
            needed = _SIZES[solid.shape]
            if len(solid.size) < needed or min(solid.size[:needed]) <= 0:
                raise InputError(
                    f"The robot {robot.name}: the {solid.shape} of link {link.name!r} has the size {list(solid.size)}. "
                    f"It takes {needed} above 0."
                )
    add_robot(spec := mujoco.MjSpec(), robot)
    try:
        spec.compile()
    except ValueError as error:
        fault = " ".join(str(error).removeprefix("Error:").split())
        raise InputError(f"MuJoCo refuses the robot {robot.name}: {fault}. Mend that in its file.") from None


def wrist_cameras(robot: Robot) -> list[str]:
    """`wrist` is the first arm's on every robot, so that one list of cameras serves them all."""
    return [WRIST_CAMERA, *(prefix + WRIST_CAMERA for prefix in robot.prefixes[1:])]


def visible_meshes(robot: Robot) -> dict[str, list[tuple[Rgba, trimesh.Trimesh]]]:
    """By link: its covers, or else its share of the robot's look."""
    if robot.look is not None and robot.look not in LOOKS:
        raise unknown("look", robot.look, LOOKS)
    meshes = {name: list(own.items()) for name, own in LOOKS[robot.look]().items()} if robot.look else {}
    for name in meshes:
        if all(link.name != name for link in robot.links):
            raise InputError(f"The look {robot.look!r} needs a link named {name!r}. Add it, or leave `look` out.")
    return meshes | {link.name: [(c.color, c.mesh) for c in link.covers] for link in robot.links if link.covers}


def _add_base(spec: mujoco.MjSpec, root: mujoco.MjsBody, robot: Robot) -> None:
    if robot.base.kind != "bolted":
        root.pos[2] -= robot.base.table_height
    if robot.base.kind == "standing":
        root.add_freejoint(name=f"{PREFIX}base/free")
    elif robot.wheeled:
        for name, axis in zip(WHEELS, ((1, 0, 0), (0, 1, 0), (0, 0, 1)), strict=True):
            root.add_joint(name=name, type=_kind("hinge" if axis[2] else "slide"), axis=axis)
            spec.add_actuator(name=name, target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)


def _couple_fingers(spec: mujoco.MjSpec, gripper: Gripper) -> None:
    """Two fingers with a motor each are geared together, which keeps what they hold in the middle."""
    if len(gripper.joints) == SIDES and not gripper.independent:
        shut, wide = gripper.stroke[0].joints, gripper.stroke[-1].joints
        if wide[1] != shut[1]:
            ratio = (wide[0] - shut[0]) / (wide[1] - shut[1])
            gear = Coupling(joint=gripper.joints[1], polynomial=(shut[0] - ratio * shut[1], ratio))
            _couple(spec, gripper.joints[0], gear)


def _couple(spec: mujoco.MjSpec, joint: str, coupling: Coupling) -> None:
    spec.add_equality(
        type=mujoco.mjtEq.mjEQ_JOINT,
        name1=PREFIX + joint,
        name2=PREFIX + coupling.joint,
        data=[*coupling.polynomial, *[0] * 12][:12],
        solref=[0.01, 1],
    )


def _kind(name: str) -> mujoco.mjtJoint:
    return getattr(mujoco.mjtJoint, f"mjJNT_{name.upper()}")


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
        # Only a bolted arm's foot is sure never to run into the table.
        layer = "body" if link.layer == "arm" and robot.base.kind != "bolted" else link.layer
        geom = add_solid(body, solid, Layer[layer.upper()])
        if robot.look is None and not any(each.covers for each in robot.links):
            geom.group = VISUAL_GROUP
        for gripper in (arm.gripper for arm in robot.arms):
            if any(link.name in side for side in gripper.fingers):
                geom.priority = 1
                geom.condim = 4
                geom.friction = [gripper.friction, gripper.friction * PAD_RADIUS, 0]
    if link.joint:
        _add_joint(spec, body, link.joint, robot)
    return body


def _add_joint(spec: mujoco.MjSpec, body: mujoco.MjsBody, joint: Joint, robot: Robot) -> None:
    name, limits = PREFIX + joint.name, [-joint.max_effort, joint.max_effort]
    added = body.add_joint(
        name=name,
        type=_kind(joint.type),
        axis=joint.axis,
        range=joint.range,
        solref_limit=[0.01, 1],
        solimp_limit=[0.99, 0.999, 0.001, 0.5, 2],  # a hard stop, which a full squeeze does not sink into
        armature=joint.armature,
        damping=[joint.damping, 0, 0],
    )
    if joint.follows:
        _couple(spec, joint.name, joint.follows)
        return
    motor = spec.add_actuator(name=name, target=name, trntype=mujoco.mjtTrn.mjTRN_JOINT)
    if joint in robot.arm_joints or any(joint.name in arm.gripper.joints for arm in robot.arms):
        motor.ctrlrange = limits
    else:
        stiffness = joint.max_effort / HELD_GIVE[joint.type]
        motor.biastype, motor.forcerange = mujoco.mjtBias.mjBIAS_AFFINE, limits
        motor.biasprm[:3] = stiffness * (joint.rest or 0.0), -stiffness, -stiffness * HELD_LAG
        # Contacts are solved without that damping, so a link much lighter than it is over one step would chatter.
        added.armature = max(joint.armature, stiffness * HELD_LAG * TIMESTEP)
