"""Work out which way up a mesh is and what its units are, and say so."""

from typing import Literal, NamedTuple

import numpy as np
import trimesh
from scipy.spatial.transform import Rotation

from simgen.assets.family import Family
from simgen.assets.importing.plan import Plan
from simgen.core.errors import InputError

Units = Literal["m", "cm", "mm", "in"]
Up = Literal["z", "y", "x", "-z", "-y", "-x"]
Size = float | tuple[float, float, float]

METRES: dict[Units, float] = {"m": 1.0, "cm": 0.01, "mm": 0.001, "in": 0.0254}
SMALLEST, LARGEST, THINNEST = 0.005, 3.0, 0.0005  # m: of the longest side, and of the shortest
TYPICAL = 0.14  # m: the longest side of a thing on a table
# How much less likely each unit is than metres, on the scale of the log of a size's ratio to the typical one.
_UNLIKELY: dict[Units, float] = {"m": 0.0, "mm": 0.4, "cm": 1.1}
_TURNS: dict[Up, tuple[str, int]] = {
    "z": ("x", 0),
    "y": ("x", 90),
    "x": ("y", -90),
    "-z": ("x", 180),
    "-y": ("x", -90),
    "-x": ("y", 90),
}
# What each sign that a way is up counts for.
_USUAL: dict[Up, float] = {"z": 1.6, "y": 1.5}
_STANDS, _ON_ITS_FLOOR, _HOLDS, _FITS_SIZE = 2.0, 1.2, 3.0, 8.0
STEADY = 0.06  # rad to which a thing must tip before it falls, to count as standing
LEAN, MOST_LEAN = np.radians(3), np.radians(20)  # within which its base is made level
SOLE = 0.01  # of its longest side: what lies this near its lowest point carries it


class Corrections(NamedTuple):
    """What the user says of a file. `size` is the longest side or all three, in metres."""

    units: Units | None = None
    up: Up | None = None
    size: Size | None = None
    mass: float | None = None


def turn(up: Up) -> np.ndarray:
    """The transform that makes this axis z."""
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.from_euler(*_TURNS[up], degrees=True).as_matrix().round()
    return matrix


def guess_up(mesh: trimesh.Trimesh, size: Size | None, notes: list[str]) -> Up:
    """For a format that does not say. The mesh is closed."""
    signs: dict[Up, dict[str, float]] = {}
    for up in _TURNS:
        turned = mesh.copy().apply_transform(turn(up))
        floor, height = turned.bounds[0, 2], turned.extents[2]
        stands = base_of(turned) is not None
        held = Plan.of(turned.copy().apply_scale(TYPICAL / mesh.scale)).capacity * (mesh.scale / TYPICAL) ** 3
        signs[up] = {
            "it is the usual axis": _USUAL.get(up, 0.0),
            "it stands that way": _STANDS * stands,
            "it rests on that axis's zero": _ON_ITS_FLOOR * (abs(floor) < 0.02 * height),
            "its cavity opens that way": _HOLDS * (stands and held > 0.15 * mesh.convex_hull.volume),
        }
        if isinstance(size, tuple):
            signs[up]["that fits the size"] = _FITS_SIZE * (
                abs(np.log(height / mesh.extents.max() * max(size) / size[2])) < 0.1
            )
    best = max(signs, key=lambda up: sum(signs[up].values()))
    reasons = ", and ".join(reason for reason, weight in signs[best].items() if weight)
    notes.append(f"{best} is taken to be up, since {reasons}. Correct it with up=.")
    return best


def base_of(mesh: trimesh.Trimesh) -> np.ndarray | None:
    """The downward normal of the sole that is nearest to level, if it can stand on one."""
    hull, center = mesh.convex_hull, mesh.center_mass
    facing = np.flatnonzero(-hull.face_normals[:, 2] > np.cos(MOST_LEAN))
    facing = facing[np.argsort(-hull.area_faces[facing])[:24]]
    for normal in [np.array([0.0, 0.0, -1.0]), *hull.face_normals[facing]]:
        points = (hull.vertices - center) @ trimesh.geometry.align_vectors(normal, [0, 0, -1])[:3, :3].T
        sole = points[points[:, 2] < points[:, 2].min() + SOLE * mesh.extents.max() / 2, :2]
        angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
        margin = (sole @ [np.cos(angles), np.sin(angles)]).max(axis=0).min()
        # A round side has a narrow strip as low as that too, and rolls.
        if margin > max(STEADY * -points[:, 2].min(), 0.22 * np.ptp(points[:, :2], axis=0).min() / 2):
            return normal
    return None


def levelled(mesh: trimesh.Trimesh, notes: list[str]) -> np.ndarray:
    """The transform that puts a leaning mesh on its base."""
    base = base_of(mesh)
    if base is None or (lean := float(np.arccos(-base[2].clip(-1, 1)))) < LEAN:
        return np.eye(4)
    notes.append(f"It leant by {np.degrees(lean):.0f} degrees, and was set on its base.")
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.align_vectors([0, 0, -1], base)[0].as_matrix()  # the least turn, with no twist
    return matrix


def scaling(
    extents: np.ndarray, said: Corrections, metric: bool, kind: Family | None, notes: list[str], turning: bool = True
) -> np.ndarray:
    """The transform into metres, for an upright mesh. `metric` formats are in metres by definition."""
    matrix, longest = np.eye(4), float(extents.max())
    if isinstance(said.size, tuple):
        if turning and np.ptp(np.log(said.size / extents[[1, 0, 2]])) < np.ptp(np.log(said.size / extents)) - 0.05:
            matrix[:2, :2], extents = [[0, -1], [1, 0]], extents[[1, 0, 2]]
            notes.append("It was given a quarter turn, to fit the size.")
        factors = said.size / extents
        if (stretch := factors.max() / factors.min() - 1) > 0.05:
            notes.append(f"The size has other proportions than the mesh, which was stretched by {stretch:.0%}.")
    elif said.size or said.units:
        factors = np.full(3, said.size / longest if said.size else METRES[said.units or "m"])
    else:
        factors = np.full(3, _guess_scale(longest, metric, kind, notes))
    size = extents * factors
    if not (SMALLEST <= size.max() <= LARGEST and size.min() >= THINNEST):
        raise InputError(
            f"It would measure {' x '.join(f'{side:.3g}' for side in size)} m. "
            f"An object is {SMALLEST} to {LARGEST:g} m long, and at least {THINNEST} m thick. "
            "Give size= in metres, or units=."
        )
    return np.diag([*factors, 1]) @ matrix


def _guess_scale(longest: float, metric: bool, kind: Family | None, notes: list[str]) -> float:
    typical = max(kind.size) if kind else TYPICAL
    misfits = {unit: abs(np.log(longest * METRES[unit] / typical)) + cost for unit, cost in _UNLIKELY.items()}
    # Modelling tools and generators often fit a mesh to a cube of side 1 or 2.
    fitted = min(abs(longest - side) for side in (1, 2)) < 0.02
    if fitted and kind and longest > 2 * max(kind.largest):
        notes.append(f"It has no real size, so it was made {typical:g} m long, as is usual. Correct it with size=.")
        return typical / longest
    unit = "m" if (metric or not kind) and longest <= LARGEST else min(misfits, key=misfits.__getitem__)
    doubt = " It may have been fitted to a unit cube." if fitted else ""
    reason = "as its format says" if metric and unit == "m" else f"which makes it {longest * METRES[unit]:.3g} m long"
    notes.append(f"Its units are taken to be {unit}, {reason}.{doubt} Correct it with units= or size=.")
    return METRES[unit]
