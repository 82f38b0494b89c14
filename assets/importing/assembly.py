"""The last steps of every route: from a closed, upright mesh in metres to an asset."""

import colorsys

import manifold3d
import numpy as np
import trimesh

from simgen.assets.affordances import Affordances
from simgen.assets.asset import Asset
from simgen.assets.colors import COLORS
from simgen.assets.geometry.painted import Paint
from simgen.assets.importing.baking import SIDE, bake
from simgen.assets.importing.convex import convex_parts
from simgen.assets.importing.grasps import eye_of, pinches, rim_pinches
from simgen.assets.importing.plan import Plan
from simgen.assets.importing.repair import Solid, as_mesh, decimated
from simgen.assets.rigid import MAX_HULLS, Rigid
from simgen.core.errors import InputError
from simgen.core.packing import LENGTH_STEP, pack
from simgen.physics.solids import Rgba

DENSITY, WALL_DENSITY = 700.0, 1400.0  # kg/m³ of a packed thing or wood, and of a vessel's wall
MASSES = (0.002, 1000.0)  # kg
ROUND_SLACK = 0.03  # of its width, by which a round thing may stick out of its circle
NARROW = 0.072  # m across which a common gripper can hold a vessel whole


def color_name(color: Rgba) -> str:
    """Hue counts most, since a photograph's light changes it least."""

    def place(rgba: Rgba) -> np.ndarray:
        hue, saturation, value = colorsys.rgb_to_hsv(*rgba[:3])
        return np.array([1.5 * saturation * np.cos(2 * np.pi * hue), 1.5 * saturation * np.sin(2 * np.pi * hue), value])

    return min(COLORS, key=lambda name: float(np.linalg.norm(place(COLORS[name]) - place(color))))


def bounding(mesh: trimesh.Trimesh) -> Affordances:
    low, high = (mesh.bounds.round(4) + 0.0).tolist()
    # As scenes take it: a rectangle whose short ends are half circles.
    half = mesh.extents[:2] / 2
    beyond = np.maximum(np.abs(mesh.vertices[:, :2] - mesh.bounds.mean(axis=0)[:2]) - (half - half.min()), 0)
    is_round = np.linalg.norm(beyond, axis=1).max() < half.min() * (1 + 2 * ROUND_SLACK)
    return Affordances(low=low, high=high, round=bool(is_round))


def rigid_of(
    mesh: trimesh.Trimesh, hulls: list[np.ndarray], paint: Rgba | Paint, mass: float, texture_side: int = SIDE
) -> Rigid:
    """Of even density."""
    if len(hulls) > MAX_HULLS:
        raise InputError(f"It takes {len(hulls)} convex parts, and the limit is {MAX_HULLS}. Import its pieces apart.")
    color, skin = bake(mesh, paint, texture_side)
    gyration = mesh.moment_inertia / mesh.mass
    return Rigid(
        mass=float(f"{mass:.4g}"),
        center=tuple(mesh.center_mass.round(5) + 0.0),
        gyration=tuple(float(f"{value:.6g}") for value in gyration[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]].round(14)),
        color=color,
        vertices=pack(mesh.vertices, LENGTH_STEP),
        faces=pack(mesh.faces),
        hulls=tuple(pack(corners, LENGTH_STEP) for corners in hulls),
        skin=skin,
    )


def light_mesh(mesh: trimesh.Trimesh, most: int | None = None) -> trimesh.Trimesh:
    """Decimated and rounded as it will be stored. No two vertices coincide, so it stays closed in any reader."""
    mesh = decimated(mesh, most) if most else decimated(mesh)
    steps = np.rint(mesh.vertices / LENGTH_STEP)
    for axis in range(30):
        twins = np.setdiff1d(np.arange(len(steps)), np.unique(steps, axis=0, return_index=True)[1])
        steps[twins, axis % 3] += 1
    return trimesh.Trimesh(steps * LENGTH_STEP, mesh.faces, process=False)


def origin_of(mesh: trimesh.Trimesh) -> np.ndarray:
    """Under its cavity's middle, or else under its own."""
    cavity = Plan.of(mesh).cavity()
    return np.array([*(cavity.center if cavity else mesh.bounds.mean(axis=0))[:2], mesh.bounds[0, 2]]).round(5)


def assemble(name: str, mesh: trimesh.Trimesh, paint: Rgba | Paint, mass: float | None, notes: list[str]) -> Asset:
    """`paint` is in the mesh's frame."""
    mesh = light_mesh(mesh)
    origin = origin_of(mesh)
    cavity = Plan.of(mesh.apply_translation(-origin)).cavity()
    hulls = convex_parts(mesh, cavity)
    felt = as_mesh(Solid.batch_boolean([*map(Solid.hull_points, hulls)], manifold3d.OpType.Add))  # what a finger meets
    area = cavity or Plan.of(felt).flat_top()
    shape = bounding(mesh)
    grasps = pinches(felt, mesh.center_mass, shape.round)
    if cavity:
        grasps += rim_pinches(mesh, cavity, any(each.approach[2] < 0 and each.width < NARROW for each in grasps))
    if mass is None:
        density = WALL_DENSITY if mesh.volume < 0.4 * mesh.convex_hull.volume and cavity else DENSITY
        mass = float(f"{np.clip(density * mesh.volume, *MASSES):.3g}")
        notes = [*notes, f"Its mass is taken to be {mass:.3g} kg, at {density:g} kg/m³. Correct it with mass=."]
    body = rigid_of(mesh, hulls, (lambda points: paint(points + origin)) if callable(paint) else paint, mass)
    shape = shape.replace(grasps=grasps, area=area, eye=eye_of(mesh) if mesh.euler_number < 2 else None)
    return Asset(name=name, notes=tuple(notes), color=color_name(body.color), affordances=shape, body=body)
