"""A robot as data: one arm or two, each with a gripper or a hand, on a base that is bolted down, rolls or stands."""

import contextlib
import math
import os
from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, PositiveFloat, ValidationInfo, field_validator, model_validator

from simgen import configs
from simgen.core.errors import unknown
from simgen.core.specs import Document, Spec
from simgen.physics.solids import FLOOR_Z
from simgen.robots.gripper import SIDES, Grip, Gripper
from simgen.robots.links import Joint, Link, Mount

ROBOT_FILE = "robot.yaml"  # in a folder that a command wrote
MAX_ARM_JOINTS, MAX_LINKS = 8, 200
ARM_NAMES = ("left", "right")  # of two arms, in the order in which they are listed
MAX_ARMS = len(ARM_NAMES)


class Control(Spec):
    """Gains are in 1/s², for unit mass, and every loop is critically damped."""

    tool_stiffness: PositiveFloat = 150.0  # of the tool's pose, in the `ee_` modes
    posture_stiffness: PositiveFloat = 10.0  # of the lean towards home, in those modes
    joint_stiffness: PositiveFloat = 400.0  # of each joint, in the `joint_` modes
    position_step: PositiveFloat = Field(0.05, description="Metres that a full `ee_delta` action asks for.")
    rotation_step: PositiveFloat = Field(0.3, description="Radians that a full `ee_delta` action asks for.")
    joint_step: PositiveFloat = Field(0.2, description="Radians that a full `joint_delta` action asks for.")


class Arm(Spec):
    """The last `len(home)` joints on the way from the base to the tool, and what they carry."""

    # Its angles at the start of an episode. The tool should point down over the table, well inside every range
    home: tuple[float, ...] = Field(min_length=1, max_length=MAX_ARM_JOINTS)
    tool: Mount  # Between the shut pads. Its z points out of the gripper, and the fingers part along its y
    camera: Mount = Field(description="The wrist camera, which looks along its -z axis with y up.")
    gripper: Gripper  # or a hand
    reach: tuple[float, float] | None = Field(None, description="From its own first joint, if not the robot's.")


class Base(Spec):
    """How a robot meets the world. The first link's pose counts from the table's top if `bolted`, else from the floor.

    Attributes:
        kind: `wheeled` moves in any direction and turns on the spot. `standing` is free, and its held legs bear it.
        footprints: The x, y and radius of circles that cover its feet or its chassis.
        speed, turn_speed, max_force: For wheels, in m/s, rad/s and N.
        table_height: Over the floor. A robot with a low arm gets a room with low furniture.
    """

    kind: Literal["bolted", "wheeled", "standing"] = "bolted"
    footprints: tuple[tuple[float, float, PositiveFloat], ...] = Field(((-0.03, 0.0, 0.15),), min_length=1)
    speed: PositiveFloat = 0.6
    turn_speed: PositiveFloat = 1.2
    max_force: PositiveFloat = 300.0
    table_height: float = Field(-FLOOR_Z, ge=0.15, le=-FLOOR_Z)

    @property
    def radius(self) -> float:
        """Of the circle that it sweeps when it turns."""
        return max(math.hypot(x, y) + radius for x, y, radius in self.footprints)


class Robot(Document):
    """It stands at the world's origin and faces along x. With one arm, that arm's keys may stand at the top level.

    Attributes:
        reach: The distances from the origin between which it works on a table. Scenes are laid out by them.
        object_scale: A factor on the sizes that objects have unless a task says otherwise, down to the smallest of
            each family.
    """

    format: Literal["simgen.robot/1"] = "simgen.robot/1"
    name: str  # what messages and reports call it
    links: tuple[Link, ...] = Field(min_length=1, max_length=MAX_LINKS)  # its bodies, each after its parent
    # one, or the left and then the right, with the same number of joints
    arms: tuple[Arm, ...] = Field(min_length=1, max_length=MAX_ARMS)
    base: Base = Base()  # how it meets the world
    reach: tuple[float, float]
    object_scale: float = Field(1.0, ge=0.2, le=2)
    control: Control = Control()  # its controllers' gains, and the size of a full action
    look: str | None = Field(
        None, description="A built-in robot's meshes, for links of the same names. With no covers either, solids show."
    )

    @property
    def joints(self) -> dict[str, Joint]:
        return {link.joint.name: link.joint for link in self.links if link.joint}

    @property
    def arm_joints(self) -> list[Joint]:
        """Those of every arm."""
        return [joint for arm in self.arms for joint in self.joints_of(arm)]

    @property
    def max_opening(self) -> float:
        return max(arm.gripper.max_opening for arm in self.arms)

    @property
    def prefixes(self) -> list[str]:
        """What the names of each arm's things begin with, which is nothing if there is only one arm."""
        return [f"{name}_" for name in ARM_NAMES] if len(self.arms) > 1 else [""]

    @property
    def wheeled(self) -> bool:
        return self.base.kind == "wheeled"

    @property
    def like_the_panda(self) -> bool:
        """Whether it is one bolted arm of six joints or more, with two fingers that slide apart from 0."""
        gripper = self.arms[0].gripper
        halves = [((grip.opening / SIDES,) * SIDES, (0, 0, 0)) for grip in gripper.stroke]
        plain = [(grip.joints, grip.shift) for grip in gripper.stroke] == halves and not gripper.independent
        return plain and len(self.arms) == 1 and self.base.kind == "bolted" and len(self.arms[0].home) >= 6

    def joints_of(self, arm: Arm) -> list[Joint]:
        return [link.joint for link in self.chain(arm.tool.link) if link.joint][-len(arm.home) :]

    def chain(self, name: str) -> list[Link]:
        """The links from the base to this one."""
        links = {link.name: link for link in self.links}
        chain = [links[name]]
        while chain[-1].parent is not None:
            chain.append(links[chain[-1].parent])
        return chain[::-1]

    def links_of(self, arm: Arm) -> list[Link]:
        """Those that its first joint moves."""
        first, found = self.joints_of(arm)[0].name, dict[str | None, Link]()
        for link in self.links:
            if link.parent in found or (link.joint and link.joint.name == first):
                found[link.name] = link
        return list(found.values())

    @model_validator(mode="before")
    @classmethod
    def _one_arm_at_the_top(cls, data: Any) -> Any:
        keys = [key for key in Arm.model_fields if key != "reach"]
        if not isinstance(data, Mapping) or "arms" in data or not any(key in data for key in keys):
            return data
        rest = {key: value for key, value in data.items() if key not in keys}
        return rest | {"arms": [{key: data[key] for key in keys if key in data}]}

    @field_validator("links")
    @classmethod
    def _is_a_tree(cls, links: tuple[Link, ...]) -> tuple[Link, ...]:
        seen: set[str] = set()
        for link in links:
            if link.name in seen:
                raise ValueError(f"two links are named {link.name!r}")
            if link.parent not in seen and (seen or link.parent):
                raise ValueError(f"link {link.name!r} needs a parent that is listed before it, and the first has none")
            seen.add(link.name)
        joints = [link.joint for link in links if link.joint]
        names = [joint.name for joint in joints]
        for joint in joints:
            if names.count(joint.name) > 1:
                raise ValueError(f"two joints are named {joint.name!r}")
            if joint.follows and (joint.follows.joint not in names or joint.follows.joint == joint.name):
                raise ValueError(f"joint {joint.name!r} follows {joint.follows.joint!r}, which is no other joint")
        return links

    @field_validator("arms")
    @classmethod
    def _with_strokes(cls, arms: tuple[Arm, ...], info: ValidationInfo) -> tuple[Arm, ...]:
        if "links" not in info.data:
            return arms
        links = {link.name: link for link in info.data["links"]}
        for arm in arms:
            for name in (arm.tool.link, arm.camera.link, *arm.gripper.fingers[0], *arm.gripper.fingers[1]):
                if name not in links:
                    raise ValueError(f"there is no link named {name!r}")
        return tuple(arm if arm.gripper.stroke else arm.replace(gripper=_sliding(arm.gripper, links)) for arm in arms)

    @model_validator(mode="after")
    def _drives_each_joint_once(self) -> Self:
        if len(self.arms[0].home) != len(self.arms[-1].home):
            raise ValueError("two arms need the same number of joints")
        for arm in self.arms:
            joints = [link.joint for link in self.chain(arm.tool.link) if link.joint]
            while len(joints) > len(arm.home) and (joints[0].rest is not None or joints[0].follows):
                del joints[0]
            if len(joints) != len(arm.home):
                raise ValueError(f"home has {len(arm.home)} angles for {len(joints)} joints")
            if any(joint.type != "hinge" for joint in joints):
                raise ValueError(f"an arm has 1 to {MAX_ARM_JOINTS} joints, all of them hinges")
        driven: Sequence[str] = [j.name for j in self.arm_joints] + [j for a in self.arms for j in a.gripper.joints]
        for name in driven:
            if name not in self.joints:
                raise ValueError(f"there is no joint named {name!r}")
            if driven.count(name) > 1 or self.joints[name].follows:
                raise ValueError(f"joint {name!r} is driven twice")
        if self.base.kind != "bolted" and self.links[0].joint:
            raise ValueError(f"the first link of a {self.base.kind} robot has no joint of its own")
        return self


def _sliding(gripper: Gripper, links: Mapping[str, Link]) -> Gripper:
    joints = [joint for side in gripper.fingers if (joint := links[side[0]].joint) and joint.type == "slide"]
    if len(joints) != SIDES:
        raise ValueError("each finger needs a slide joint, or else the gripper needs its `joints` and `stroke`")
    ends = tuple(joint.range[1] for joint in joints)
    stroke = (Grip(opening=0, joints=(0, 0)), Grip(opening=sum(ends), joints=ends))
    return gripper.replace(joints=[joint.name for joint in joints], stroke=stroke)


_carried: ContextVar[Mapping[str, Robot] | None] = ContextVar("carried robots", default=None)


def built_in_robots() -> list[str]:
    return configs.names("robot")


def load_robot(robot: str | os.PathLike[str]) -> Robot:
    """A built-in robot by its name, or the one in a robot file or in the folder that an import wrote."""
    if carried := (_carried.get() or {}).get(str(robot)):
        return carried
    name = str(robot).lower()
    if name in built_in_robots():
        return _built_in(name)
    path = robot_file(robot)
    if path.suffix.lower() in (".yaml", ".yml"):
        return Robot.load(path)
    raise unknown("robot", str(robot), built_in_robots())


def robot_file(robot: str | os.PathLike[str]) -> Path:
    path = Path(os.path.expanduser(robot))
    return path / ROBOT_FILE if os.path.isfile(path / ROBOT_FILE) else path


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
    return Robot.load(configs.file("robot", name))
