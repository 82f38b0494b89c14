"""The rigid bodies and joints that a robot is made of."""

from typing import Literal, Self

import numpy as np
import trimesh
from pydantic import Field, PositiveFloat, model_validator

from simgen.core.packing import pack, unpack
from simgen.core.specs import Spec
from simgen.physics.solids import IDENTITY, ORIGIN, Quaternion, Rgba, Solid, Vector

COVER_STEP = 1e-4  # m to which a cover's vertices are rounded


class Coupling(Spec):
    """A joint's position as a polynomial in another's, constant term first. It stands for a linkage or a gear."""

    joint: str  # the one that it follows
    polynomial: tuple[float, ...] = Field((0.0, 1.0), min_length=2, max_length=5)  # two to five coefficients


class Joint(Spec):
    """A joint at its link's origin. Radians and N m for a hinge, metres and newtons for a slide.

    One that is neither an arm's nor a gripper's, and follows no other, is held by a servo of its own, at `rest` or
    else at 0. One that an arm stands on, such as a waist, must state its `rest`.
    """

    name: str  # what observations and faults call it
    type: Literal["hinge", "slide"] = "hinge"  # it turns about its axis, or moves along it
    axis: Vector = (0.0, 0.0, 1.0)  # in its link's frame
    range: tuple[float, float]  # from low to high
    max_effort: PositiveFloat  # of its motor
    max_speed: PositiveFloat  # likewise
    armature: float = Field(ge=0)  # the motor's inertia, as the joint feels it
    damping: float = Field(ge=0)  # viscous, as in MuJoCo
    homing: float = Field(1.0, ge=0, description="How strongly it leans towards home, when the tool leaves it free.")
    easy_range: tuple[float, float] | None = Field(None, description="The posture keeps it in here if it can.")
    rest: float | None = None
    follows: Coupling | None = None  # with it, the joint has no motor

    @model_validator(mode="after")
    def _can_move(self) -> Self:
        if not self.range[0] < self.range[1] or not any(self.axis):
            raise ValueError(f"joint {self.name!r} needs an axis, and a range from low to high")
        return self


class Cover(Spec):
    """A mesh of one colour that is seen and never touched, as `simgen.core.packing` writes it."""

    color: Rgba
    vertices: str = Field(repr=False)
    faces: str = Field(repr=False)

    @classmethod
    def of(cls, mesh: trimesh.Trimesh, color: Rgba) -> Self:
        return cls(color=color, vertices=pack(mesh.vertices, COVER_STEP), faces=pack(mesh.faces))

    @property
    def mesh(self) -> trimesh.Trimesh:
        return trimesh.Trimesh(unpack(self.vertices, 3, COVER_STEP), unpack(self.faces, 3), process=False)

    @model_validator(mode="after")
    def _is_a_mesh(self) -> Self:
        count, faces = len(unpack(self.vertices, 3)), unpack(self.faces, 3)
        if count < 4 or not len(faces) or not np.all((faces >= 0) & (faces < count)):
            raise ValueError("a cover needs four vertices or more, and faces that use only those")
        return self


class Link(Spec):
    """A rigid body, posed in its parent's frame. `inertia` is xx, yy, zz, xy, xz, yz about `center`.

    Attributes:
        layer: What it can touch besides objects. An `arm` link is by the base, and meets only the `tip`. An `elbow`
            meets the table, and the `tip` both. A `body` is a chassis or a trunk. A `foot` meets the floor.
        covers: What is seen of it, in place of its share of the robot's `look`.
    """

    name: str  # what mounts and grippers call it
    parent: str | None = None  # A link that is listed before it. The first has none
    pos: Vector = ORIGIN  # on its parent
    quat: Quaternion = IDENTITY  # Likewise, as wxyz. It need not be normalised
    mass: PositiveFloat  # in kilograms
    center: Vector = ORIGIN
    inertia: tuple[float, float, float, float, float, float]
    joint: Joint | None = None  # At its origin. Without one it is fixed to its parent
    layer: Literal["arm", "elbow", "tip", "body", "foot"] = "tip"
    solids: tuple[Solid, ...] = ()  # what collides
    covers: tuple[Cover, ...] = ()


class Mount(Spec):
    """A frame fixed to a link."""

    link: str  # its name
    pos: Vector = ORIGIN  # in that link's frame
    quat: Quaternion = IDENTITY  # likewise, as wxyz
