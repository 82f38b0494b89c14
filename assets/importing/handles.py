"""Where to take hold of a part that moves, and what room there is in and behind it. The furniture faces +x."""

import numpy as np
import trimesh

from simgen.assets.affordances import Area, Grasp, Joint
from simgen.assets.importing.grasps import crossings, pinches
from simgen.assets.importing.plan import Plan

PROUD, BAR = 0.012, 0.016  # m that a handle stands off its panel at least, and of it that is pinched
WIDEST_BAR, LEAST_ROOM = 0.06, 0.04  # m
# Those of the library's own furniture: a drawer is pulled at a slant, and a door nearly from above.
_TILTS = {
    "drawer": (-0.85, -0.65, -1.05, -0.45, -1.2),
    "door": (-1.15, -0.95, -1.35, -0.7),
    "lid": (-0.55, -0.42, -0.7, -0.9),
}
_BAR_SLANTS = (0.0, 0.8, 1.1)  # rad from above
_X, _Y, _Z = np.eye(3)


def grips(mesh: trimesh.Trimesh, joint: Joint) -> list[Grasp]:
    """None, if a drawer, a door or a lid has nothing that stands out in front."""
    axis, middle = np.array(joint.axis), mesh.bounds.mean(axis=0)
    if joint.kind == "button":
        point = middle - axis * (np.abs(axis) @ mesh.extents) / 2
        tilts: tuple[float, ...] = (0.0, 0.5, -0.5, 0.9) if axis[2] < -0.7 else (-0.7, -0.9, -0.5)
        return [
            Grasp(point=tuple(point.round(4)), approach=joint.axis, across=(0, 1, 0), width=0, depth=0, tilts=tilts)
        ]
    if joint.kind == "knob":
        return [
            each for each in pinches(mesh, middle, False) if abs(axis @ each.approach) > 0.9 and each.approach[0] < 0.1
        ]
    points = trimesh.sample.sample_surface(mesh, 20_000, seed=0)[0]
    outermost = points[points[:, 0] > points[:, 0].max() - PROUD]
    low, high = outermost.min(axis=0), outermost.max(axis=0)
    width, height = (high - low)[1:]
    point = (float(high[0] - BAR / 2), *((low + high)[1:] / 2).tolist())
    if width <= min(WIDEST_BAR, 0.5 * mesh.extents[1]):
        tilts = _TILTS[joint.kind]
        return [Grasp(point=point, approach=(-1, 0, 0), across=(0, 1, 0), width=width, depth=0, tilts=tilts)]
    # A level bar is pinched with one finger behind it: from above, or at a slant where the front is in the hand's way.
    met, _ = crossings(mesh, np.array([high[0] + 1, *point[1:]]), -_X)
    if height <= WIDEST_BAR and len(met) > 2 and met[2] - met[1] > PROUD:
        point = (float(high[0] + 1 - met[:2].mean()), *point[1:])
        slants = [(slant, round(float(np.sin(slant)), 6), round(float(np.cos(slant)), 6)) for slant in _BAR_SLANTS]
        return [
            Grasp(
                point=point,
                approach=(0 - sine, 0, -cosine),
                across=(cosine, 0, 0 - sine),
                width=round(float(cosine * (met[1] - met[0]) + sine * height), 4),
                depth=0,
                tilts=(0.0,),
                rank=slant,
            )
            for slant, sine, cosine in slants
        ]
    return []


def drawer_room(mesh: trimesh.Trimesh) -> Area | None:
    """Things may be as tall as its front, however low its sides are."""
    cavity = Plan.of(mesh).cavity()
    return cavity and cavity.replace(height=round(mesh.bounds[1, 2] - cavity.center[2], 4))


def room_behind(case: trimesh.Trimesh, door: trimesh.Trimesh, name: str) -> Area | None:
    """The compartment that a look through the middle of the door ends in."""
    front = np.array([door.bounds[0, 0] - 0.002, *door.bounds.mean(axis=0)[1:]])
    if not len(back := crossings(case, front, -_X)[0]):
        return None
    middle = front - _X * back[0] / 2
    walls = [crossings(case, middle, way)[0][:1] for way in (-_Y, _Y, -_Z, _Z)]
    if not all(map(len, walls)):
        return None
    right, left, floor, roof = np.concatenate(walls).tolist()
    if min(back[0], left + right, floor + roof) < LEAST_ROOM:
        return None
    center = (middle + np.array([0, (left - right) / 2, -floor])).round(4)
    half = (round(back[0] / 2, 4), round((left + right) / 2, 4))
    return Area(center=tuple(center), half=half, height=round(floor + roof, 4), roofed=True, door=name)
