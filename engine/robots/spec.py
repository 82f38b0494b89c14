"""A robot as data: a serial arm, a parallel gripper and the gains that drive them."""

import contextlib
from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from functools import cache
from importlib.resources import as_file, files
from os import PathLike
from pathlib import Path
from typing import Literal, Self

from pydantic import Field, PositiveFloat, model_validator

from simgen.core.errors import unknown
from simgen.core.specs import Document, Spec
from simgen.physics.solids import IDENTITY, ORIGIN, Quaternion, Solid, Vector

MAX_ARM_JOINTS = 8
FINGERS = 2


class Joint(Spec):
    """A driven joint at its link's origin. Radians and N m for a hinge, metres and newtons for a slide."""

    name: str
    type: Literal["hinge", "slide"] = "hinge"
    axis: Vector = (0.0, 0.0, 1.0)
    range: tuple[float, float]
    max_effort: PositiveFloat
    max_speed: PositiveFloat
    armature: float = Field(ge=0)
    damping: float = Field(ge=0)
    homing: float = Field(1.0, ge=0, description="How strongly it leans towards home, when the tool leaves it free.")
    easy_range: tuple[float, float] | None = Field(None, description="The posture keeps it in here if it can.")


class Link(Spec):
    """A rigid body, posed in its parent's frame. `inertia` is xx, yy, zz, xy, xz, yz about `center`."""

    name: str
    parent: str | None = None
    pos: Vector = ORIGIN
    quat: Quaternion = IDENTITY
    mass: PositiveFloat
    center: Vector = ORIGIN
    inertia: tuple[float, float, float, float, float, float]
    joint: Joint | None = None
    layer: Literal["arm", "elbow", "tip"] = "tip"
    solids: tuple[Solid, ...] = ()


class Mount(Spec):
    """A frame fixed to a link."""

    link: str
    pos: Vector = ORIGIN
    quat: Quaternion = IDENTITY


class Gripper(Spec):
    """Two sliding fingers that move as one. They close along the tool's y axis, and its z axis points out of them."""

    fingers: tuple[str, str]
    stiffness: PositiveFloat
    squeeze: float = Field(ge=0, description="How far past shut a closing finger aims, so that thin walls are held.")
    friction: PositiveFloat
    fingertip: PositiveFloat = Field(description="How far the fingers reach past the tool frame.")
    depth: PositiveFloat = Field(description="How far the palm is behind the tool frame.")


class Control(Spec):
    """Gains are in 1/s², for unit mass, and every loop is critically damped."""

    tool_stiffness: PositiveFloat = 150.0
    posture_stiffness: PositiveFloat = 10.0
    joint_stiffness: PositiveFloat = 400.0
    position_step: PositiveFloat = Field(0.05, description="Metres that a full `ee_delta` action asks for.")
    rotation_step: PositiveFloat = Field(0.3, description="Radians that a full `ee_delta` action asks for.")
    joint_step: PositiveFloat = Field(0.2, description="Radians that a full `joint_delta` action asks for.")


class Robot(Document):
    """An arm with a gripper, standing at the world's origin and facing along x."""

    format: Literal["simgen.robot/1"] = "simgen.robot/1"
    name: str
    links: tuple[Link, ...]
    home: tuple[float, ...]
    reach: tuple[float, float] = Field(description="Distances from the base between which it works on a table.")
    tool: Mount
    camera: Mount = Field(description="The wrist camera, which looks along its -z axis with y up.")
    gripper: Gripper
    control: Control = Control()
    look: str | None = Field(None, description="A built-in set of visual meshes. Without one, the solids are shown.")

    @property
    def arm_joints(self) -> list[Joint]:
        return [link.joint for link in self.links if link.joint and link.name not in self.gripper.fingers]

    @property
    def finger_joints(self) -> list[Joint]:
        return [link.joint for link in self.links if link.joint and link.name in self.gripper.fingers]

    @property
    def max_opening(self) -> float:
        return sum(joint.range[1] for joint in self.finger_joints)

    @model_validator(mode="after")
    def _is_one_chain(self) -> Self:
        seen: set[str] = set()
        for link in self.links:
            if link.name in seen:
                raise ValueError(f"two links are named {link.name!r}")
            if link.parent not in seen and (seen or link.parent):
                raise ValueError(f"link {link.name!r} needs a parent that is listed before it, and the first has none")
            seen.add(link.name)
        for name in (self.tool.link, self.camera.link, *self.gripper.fingers):
            if name not in seen:
                raise ValueError(f"there is no link named {name!r}")
        if [joint.type for joint in self.finger_joints] != ["slide"] * FINGERS:
            raise ValueError("each finger needs a slide joint")
        if any(joint.type != "hinge" for joint in self.arm_joints) or not 0 < len(self.arm_joints) <= MAX_ARM_JOINTS:
            raise ValueError(f"an arm has 1 to {MAX_ARM_JOINTS} joints, all of them hinges")
        if len(self.home) != len(self.arm_joints):
            raise ValueError(f"home has {len(self.home)} angles for {len(self.arm_joints)} joints")
        return self


_BUILT_IN = files("simgen.configs") / "robot"
_carried: ContextVar[Mapping[str, Robot] | None] = ContextVar("carried robots", default=None)


def built_in_robots() -> list[str]:
    return sorted(entry.name.removesuffix(".yaml") for entry in _BUILT_IN.iterdir() if entry.name.endswith(".yaml"))


def load_robot(robot: str | PathLike[str]) -> Robot:
    """A built-in robot by its name, or the one in a robot file."""
    if carried := (_carried.get() or {}).get(str(robot)):
        return carried
    name = str(robot).lower()
    if name in built_in_robots():
        return _built_in(name)
    path = Path(robot).expanduser()
    if path.suffix.lower() in (".yaml", ".yml"):
        return Robot.load(path)
    raise unknown("robot", str(robot), built_in_robots())


@contextlib.contextmanager
def carrying(robots: Mapping[str, Robot]) -> Iterator[None]:
    """Within the block these names load as these robots, even on a machine that lacks their files."""
    token = _carried.set(robots)
    try:
        yield
    finally:
        _carried.reset(token)


@cache
def _built_in(name: str) -> Robot:
    with as_file(_BUILT_IN / f"{name}.yaml") as path:
        return Robot.load(path)
