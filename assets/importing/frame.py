"""Work out which way up a mesh is and what its units are, and say so."""

from typing import Literal, NamedTuple

import numpy as np
import trimesh
from scipy.spatial import ConvexHull, QhullError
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
TOO_SMALL = 0.8  # of the smallest of its family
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
SLENDER = 5  # widths of height, past which a thing that could stand on its end is more often laid down
STEADY = 0.06  # rad to which a thing must tip before it falls, to count as standing
LEAN, MOST_LEAN = np.radians(3), np.radians(20)  # within which its base is made level, and below if need be
SOLE = 0.01  # of its longest side: what lies this near its lowest point carries it
_DOWN = np.array([0.0, 0.0, -1.0])
_AROUND = np.array([way(np.linspace(0, 2 * np.pi, 24, endpoint=False)) for way in (np.cos, np.sin)])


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
        signs[up] = {
            "it is the usual axis": _USUAL.get(up, 0.0),
            "it stands that way": _STANDS * stands / (2 if height > SLENDER * turned.extents[:2].max() else 1),
            "it rests on that axis's zero": _ON_ITS_FLOOR * (abs(floor) < 0.02 * height),
            "its cavity opens that way": _HOLDS * (stands and _holds_water(turned)),
        }
        if isinstance(size, tuple):
            signs[up]["that fits the size"] = _FITS_SIZE * (
                abs(np.log(height / mesh.extents.max() * max(size) / size[2])) < 0.1
            )
    best = max(signs, key=lambda up: sum(signs[up].values()))
    reasons = ", and ".join(reason for reason, weight in signs[best].items() if weight)
    notes.append(f"{best} is taken to be up, since {reasons}. Correct it with up=.")
    return best


def checked_up(mesh: trimesh.Trimesh, stated: Up, notes: list[str]) -> Up:
    """For a format that says. Many tools write z-up glTF, which shows when that leaves a vessel on its round side."""
    if base_of(mesh.copy().apply_transform(turn(stated))) is None:
        for up in (each for each in _USUAL if each != stated):
            turned = mesh.copy().apply_transform(turn(up))
            if base_of(turned) is not None and _holds_water(turned):
                notes.append(
                    f"{up} is taken to be up, though its format says {stated}, since only so does it stand and its "
                    "cavity open upwards. Correct it with up=."
                )
                return up
    notes.append(f"{stated} is taken to be up, as its format says. Correct it with up=.")
    return stated


def _holds_water(mesh: trimesh.Trimesh) -> bool:
    held = Plan.of(mesh.copy().apply_scale(TYPICAL / mesh.scale)).capacity * (mesh.scale / TYPICAL) ** 3
    return bool(held > 0.15 * mesh.convex_hull.volume)


def base_of(mesh: trimesh.Trimesh) -> np.ndarray | None:
    """The downward normal of the sole that is nearest to level, if it can stand on one."""
    hull, slack = mesh.convex_hull, SOLE * mesh.extents.max() / 2
    facing = np.flatnonzero(-hull.face_normals[:, 2] > np.cos(MOST_LEAN))
    facing = facing[np.argsort(-hull.area_faces[facing])[:24]]
    for normal in [_DOWN, *hull.face_normals[facing]]:
        margin, height, width = _footing(mesh, normal, slack)
        # A round side has a narrow strip as low as that too, and rolls.
        if margin > max(STEADY * height, 0.11 * width, 1.1 * np.sqrt(slack * width)):
            return normal
    return None


def _footing(mesh: trimesh.Trimesh, down: np.ndarray, slack: float) -> tuple[float, float, float]:
    """How far inside what is within `slack` of the ground its centre of mass is, how high that is, and its width."""
    points = (mesh.convex_hull.vertices - mesh.center_mass) @ _least_turn(down).T
    height = -points[:, 2].min()
    try:
        margin = -ConvexHull(points[points[:, 2] < slack - height, :2]).equations[:, 2].max()
    except QhullError:  # a point or a line
        margin = 0.0
    return margin, height, np.ptp(points[:, :2] @ _AROUND, axis=0).min()


def _least_turn(down: np.ndarray) -> np.ndarray:
    """The rotation that makes this direction point down, with no twist."""
    return np.asarray(Rotation.align_vectors(_DOWN, np.array(down))[0].as_matrix())


def levelled(mesh: trimesh.Trimesh, foot: float, most: float, notes: list[str]) -> np.ndarray:
    """The transform that puts a leaning mesh on its base, or one with no base the nearest way that it rests.

    Args:
        foot: How near the ground a corner must be to carry it, in the mesh's units.
        most: The radians by which one with no base may be turned.
    """

    def rests(down: np.ndarray) -> bool:
        margin, height, _ = _footing(mesh, down, foot)
        return margin > STEADY * height

    base, matrix = base_of(mesh), np.eye(4)
    if (base is None or -base[2] > np.cos(LEAN)) and rests(_DOWN):
        return matrix
    faces = mesh.convex_hull.face_normals
    near = (each for each in faces[np.argsort(faces[:, 2])] if -each[2] >= np.cos(most))
    if (down := next(filter(rests, near), None) if base is None else base) is None:
        return matrix
    if degrees := round(np.degrees(np.arccos(-down[2].clip(-1, 1)))):
        notes.append(
            f"It has no base, and was turned by {degrees} degrees to where it rests."
            if base is None
            else f"It leant by {degrees} degrees, and was set on its base."
        )
    matrix[:3, :3] = _least_turn(down)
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
    # Inches are too near centimetres to be told from them, unless it is known how small such a thing can be.
    if kind and unit == "cm" and longest * METRES[unit] < TOO_SMALL * max(kind.smallest):
        unit = "in"
    doubt = " It may have been fitted to a unit cube." if fitted else ""
    reason = "as its format says" if metric and unit == "m" else f"which makes it {longest * METRES[unit]:.3g} m long"
    notes.append(f"Its units are taken to be {unit}, {reason}.{doubt} Correct it with units= or size=.")
    return METRES[unit]
