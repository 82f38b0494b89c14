"""A model as its file has it, whatever the format: a tree of bodies, each with one joint at most, at its origin."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
import trimesh

from simgen.physics.solids import Rgba
from simgen.robots.importing.poses import moved, pose, turning
from simgen.robots.links import Coupling

WORLD = ""  # the first body's name, which no body of a file has
MAX_BODIES = 1000
_SAMPLES = 1500  # points on each surface


class Shape(NamedTuple):
    """A surface in its body's frame. `color` is None where the file gives none."""

    mesh: trimesh.Trimesh
    color: Rgba | None = None

    def moved(self, matrix: np.ndarray) -> "Shape":
        faces = self.mesh.faces if np.linalg.det(matrix) > 0 else self.mesh.faces[:, ::-1]
        return Shape(trimesh.Trimesh(moved(matrix, self.mesh.vertices), faces, process=False), self.color)


@dataclass(frozen=True)
class Axle:
    """A joint. What the file does not state is None."""

    name: str
    type: Literal["hinge", "slide"]
    axis: np.ndarray
    range: tuple[float, float] | None = None
    effort: float | None = None
    speed: float | None = None
    armature: float = 0.0
    damping: float = 0.0
    follows: Coupling | None = None

    @property
    def rest(self) -> float:
        return float(np.clip(0, *self.range)) if self.range else 0.0

    @property
    def span(self) -> float:
        return self.range[1] - self.range[0] if self.range else np.inf

    def motion(self, position: float) -> np.ndarray:
        return pose(position * self.axis) if self.type == "slide" else pose(turn=turning(self.axis, position))


@dataclass
class Body:
    """`inertia` is about `center`. `frames` are the named ones that are fixed to it, and `pins` the ends of loops."""

    name: str
    parent: str | None
    pose: np.ndarray
    joint: Axle | None = None
    mass: float = 0.0
    center: np.ndarray = field(default_factory=lambda: np.zeros(3))
    inertia: np.ndarray = field(default_factory=lambda: np.zeros((3, 3)))
    seen: list[Shape] = field(default_factory=list)
    solid: list[Shape] = field(default_factory=list)
    frames: dict[str, np.ndarray] = field(default_factory=dict)
    pins: list[tuple[int, np.ndarray]] = field(default_factory=list)

    @property
    def axle(self) -> Axle:
        assert self.joint is not None
        return self.joint

    def points(self, visible: bool = False) -> np.ndarray:
        """Points all over its visible shapes, or its collision shapes unless those leave much of it out."""
        seen, solid = (surface_points(shapes) for shapes in (self.seen, self.solid))
        if not len(seen) or not len(solid):
            return seen if len(seen) else solid
        return seen if visible or np.ptp(solid, axis=0).prod() < np.ptp(seen, axis=0).prod() / 2 else solid

    def absorb(self, other: "Body", at: np.ndarray) -> None:
        """Take in a body that is fixed to this one."""
        parts = [(self.mass, self.center, self.inertia)]
        parts.append((other.mass, moved(at, other.center), at[:3, :3] @ other.inertia @ at[:3, :3].T))
        if (mass := self.mass + other.mass) > 0:
            self.mass, self.center = mass, np.sum([m * center for m, center, _ in parts], axis=0) / mass
            offsets = [(m, center - self.center, own) for m, center, own in parts]
            self.inertia = np.sum([own + m * (d @ d * np.eye(3) - np.outer(d, d)) for m, d, own in offsets], axis=0)
        self.seen = [*self.seen, *(shape.moved(at) for shape in other.seen or other.solid)]
        self.solid = [*self.solid, *(shape.moved(at) for shape in other.solid or other.seen)]
        self.frames = self.frames | {name: at @ frame for name, frame in other.frames.items()}
        self.pins = [*self.pins, *((loop, moved(at, point)) for loop, point in other.pins)]


@dataclass
class Source:
    """`bodies` has parents before their children, and `files` is all that was read."""

    name: str
    bodies: dict[str, Body]
    files: list[Path]

    def children(self, name: str) -> list[Body]:
        return [body for body in self.bodies.values() if body.parent == name]

    def chain(self, name: str) -> list[Body]:
        """From a child of the world to this body."""
        chain = []
        while (body := self.bodies[name]).parent is not None:
            chain.append(body)
            name = body.parent
        return chain[::-1]

    def under(self, name: str) -> list[Body]:
        """This body and all that it carries."""
        found = {name: self.bodies[name]}
        for body in self.bodies.values():
            if body.parent in found:
                found[body.name] = body
        return list(found.values())

    def poses(self, positions: Mapping[str, float] | None = None) -> dict[str, np.ndarray]:
        return poses_of(list(self.bodies.values()), positions or {})

    def without(self, names: Iterable[str]) -> "Source":
        """With these bodies cut off, and all that they carry."""
        gone = {body.name for name in names for body in self.under(name)}
        return replace(self, bodies={name: body for name, body in self.bodies.items() if name not in gone})

    def fused(self, moving: Collection[str], positions: Mapping[str, float] | None = None) -> "Source":
        """With every body but those named made part of its parent, as it is at `positions` or at rest."""
        world, bodies, hosts = self.poses(positions), dict[str, Body](), dict[str, str]()
        for body in self.bodies.values():
            host = hosts[body.parent] if body.parent is not None else None
            if host is None:
                kept = replace(body)
            elif body.name in moving:
                origin = np.linalg.inv(world[host]) @ world[body.parent or WORLD] @ body.pose
                kept = replace(body, parent=host, pose=origin)
            else:
                hosts[body.name] = host
                bodies[host].absorb(body, np.linalg.inv(world[host]) @ world[body.name])
                continue
            kept.seen, kept.solid = kept.seen or kept.solid, kept.solid or kept.seen
            hosts[body.name], bodies[body.name] = body.name, kept
        return replace(self, bodies=bodies)


def poses_of(bodies: list[Body], positions: Mapping[str, float]) -> dict[str, np.ndarray]:
    """In the first body's frame. `positions` is by joint. One that it lacks goes with its leader, or is at rest."""
    joints = {body.joint.name: body.joint for body in bodies if body.joint}
    poses = {bodies[0].name: np.eye(4)}
    for body in bodies[1:]:
        poses[body.name] = poses[body.parent or WORLD] @ body.pose
        if body.joint:
            poses[body.name] = poses[body.name] @ body.joint.motion(position_of(body.joint, joints, positions))
    return poses


def position_of(joint: Axle, joints: Mapping[str, Axle], positions: Mapping[str, float]) -> float:
    if joint.name in positions:
        return positions[joint.name]
    if not joint.follows or joint.follows.joint not in joints:
        return joint.rest
    others = {name: each for name, each in joints.items() if name != joint.name}  # so that a ring of them ends
    lead = position_of(others[joint.follows.joint], others, positions) if joint.follows.joint in others else 0.0
    return sum(factor * lead**power for power, factor in enumerate(joint.follows.polynomial))


def surface_points(shapes: list[Shape]) -> np.ndarray:
    return np.concatenate([np.empty((0, 3)), *(_spread(shape.mesh) for shape in shapes)])


def _spread(mesh: trimesh.Trimesh) -> np.ndarray:
    if "points" not in mesh.metadata:
        mesh.metadata["points"] = trimesh.sample.sample_surface(mesh, _SAMPLES, seed=0)[0]
    return np.asarray(mesh.metadata["points"])
