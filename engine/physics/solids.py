"""Collision primitives as data, and the rules for what may touch what."""

from enum import IntFlag
from typing import Literal

import mujoco
import numpy as np

from simgen.core.specs import Spec

Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]
Rgba = tuple[float, float, float, float]

Span = tuple[float, float]  # from low to high

IDENTITY: Quaternion = (1.0, 0.0, 0.0, 0.0)
ORIGIN: Vector = (0.0, 0.0, 0.0)

# Geom groups. MuJoCo's viewer and renderer show groups 0 to 2 by default.
VISUAL_GROUP = 2
COLLISION_GROUP = 3

FLOOR_Z = -0.75  # the table's top is z = 0


class Layer(IntFlag):
    """Contact filter bits. Pairs that cannot meet are never tested, which is much of the speed."""

    SCENERY = 1
    OBJECT = 2
    ARM = 4  # the links near the base, which the tip can fold back onto
    ELBOW = 8
    TIP = 16
    BODY = 32  # a chassis or a trunk
    FLOOR = 64
    FOOT = 128
    OTHER_ARM = 256  # the left arm, as the right one sees it


_TOUCHES = {
    Layer.SCENERY: Layer.OBJECT | Layer.ELBOW | Layer.TIP,
    Layer.OBJECT: Layer.OBJECT | Layer.ARM | Layer.ELBOW | Layer.TIP,
    Layer.ARM: Layer.TIP,
    Layer.ELBOW: Layer(0),
    Layer.TIP: Layer(0),
    Layer.BODY: Layer.SCENERY | Layer.OBJECT | Layer.TIP,
    Layer.FLOOR: Layer.FOOT,
    Layer.FOOT: Layer(0),
}


class Solid(Spec):
    """A convex primitive in its body's frame. `size` is MuJoCo's: half extents, or a radius and a half length."""

    shape: Literal["box", "cylinder", "capsule", "sphere"]  # as in MuJoCo
    size: tuple[float, ...]
    pos: Vector = ORIGIN  # of its middle
    quat: Quaternion = IDENTITY  # as wxyz


def add_solid(body: mujoco.MjsBody, solid: Solid, layer: Layer, name: str = "") -> mujoco.MjsGeom:
    """Give `body` a hidden, colliding geom."""
    return body.add_geom(
        name=name,
        type=getattr(mujoco.mjtGeom, f"mjGEOM_{solid.shape.upper()}"),
        size=[*solid.size, 0.0, 0.0][:3],
        pos=solid.pos,
        quat=solid.quat,
        contype=int(layer),
        conaffinity=int(_TOUCHES[layer]),
        group=COLLISION_GROUP,
    )


def add_hull(spec: mujoco.MjSpec, body: mujoco.MjsBody, name: str, corners: np.ndarray, layer: Layer) -> None:
    """Give `body` a hidden, colliding geom that is the convex hull of these points."""
    spec.add_mesh(name=name, uservert=corners.ravel().tolist())
    body.add_geom(
        type=mujoco.mjtGeom.mjGEOM_MESH,
        meshname=name,
        contype=int(layer),
        conaffinity=int(_TOUCHES[layer]),
        group=COLLISION_GROUP,
    )
