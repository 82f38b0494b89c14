"""Cut a solid into convex parts that keep its cavity.

A vessel is first cut as a potter would see it, into a floor and a ring of staves. That is many times faster than a
search, and gives one flat foot and walls of their true thickness. Other things are cut into slices.
Whatever is still not convex goes to CoACD.
"""

import coacd
import numpy as np
import trimesh
from manifold3d import CrossSection

from simgen.assets.affordances import Area
from simgen.assets.importing.repair import Solid, as_mesh, as_solid, decimated

GAP = 0.012  # of the diagonal: the mean gap between a part and its hull that is let pass
LEAST_GAP, MOST_GAP = 0.001, 0.004  # m
UNEVEN_FLOOR = 0.001  # m over a cavity's floor at which it is cut off, so that no stave keeps a toe of it
STAVES = 12
MAX_SLICES, CUTS = 10, 15  # of a solid thing, and the places that are tried for each cut
MAX_PARTS = 16  # that CoACD may make of one piece
MAX_FACES = 124  # of a part, which gives it up to 64 corners
FOOT = 0.0015  # m: corners this near the ground are put on it, so that a scan's uneven base does not rock
KEPT_SOLE, SOLE_CORNERS = 0.7, 8  # of a foot's area, under which it is given this many corners more
THINNEST = 2e-4  # m
_SEARCH = {"mcts_nodes": 8, "mcts_iterations": 24, "mcts_max_depth": 2, "resolution": 1000}


def convex_parts(mesh: trimesh.Trimesh, cavity: Area | None, standing: bool = True) -> list[np.ndarray]:
    """The corners of each. The mesh is closed, and if it is `standing`, its lowest point is at z = 0."""
    gap = float(np.clip(GAP * mesh.scale, LEAST_GAP, MOST_GAP))
    solids = _staves(as_solid(mesh), cavity) if cavity else [as_solid(mesh)]
    pieces = [piece for solid in solids for piece in solid.decompose() if _thickness(piece) > THINNEST]
    parts: list[np.ndarray] = []
    for hull in (hull for piece in pieces for hull in _hulls(piece, gap, halvings=2 if cavity else 0)):
        corners = _footed(hull) if standing else decimated(as_mesh(hull), MAX_FACES).vertices
        if len(corners) > 3 and _thickness(final := Solid.hull_points(corners)) > THINNEST:
            parts.append(as_mesh(final).vertices)
    return parts or [as_mesh(as_solid(mesh).hull()).vertices]


def _footed(hull: Solid) -> np.ndarray:
    """Its corners, decimated, with a flat foot. Where decimation takes most of that, its outline is put back."""

    def flat(corners: np.ndarray) -> np.ndarray:
        return np.where(corners[:, 2:] < min(FOOT, corners[:, 2].max() / 3), corners * (1, 1, 0), corners)

    fine, light = flat(as_mesh(hull).vertices), flat(decimated(as_mesh(hull), MAX_FACES).vertices)
    if _sole(light) >= KEPT_SOLE * _sole(fine):
        return light
    sole = fine[fine[:, 2] == 0]
    angles = np.linspace(0, 2 * np.pi, SOLE_CORNERS, endpoint=False)
    return np.concatenate([light, sole[(sole[:, :2] @ [np.cos(angles), np.sin(angles)]).argmax(axis=0)]])


def _sole(corners: np.ndarray) -> float:
    """The area that it stands on."""
    return float(CrossSection.hull_points(np.array(corners[corners[:, 2] == 0, :2], order="C")).area())


def _thickness(solid: Solid) -> float:
    return 2 * solid.volume() / max(solid.surface_area(), 1e-12)


def _is_convex(solid: Solid, gap: float) -> bool:
    hull = solid.hull()
    return 2 * (hull.volume() - solid.volume()) <= gap * hull.surface_area()


def _misfit(solid: Solid, gap: float) -> float:
    """The area by which its hull's outlines, from three sides, lie more than `gap` outside its own."""
    sides = [solid.rotate(angles) for angles in ([0, 0, 0], [90, 0, 0], [0, 90, 0])]
    return sum((side.hull().project() - side.project().offset(gap)).area() for side in sides)


def _sliced(solid: Solid, gap: float) -> list[Solid] | None:
    """Cut across its length until every slice has its hull's outline, as a bottle's neck and body do.

    Shallow dents are filled, since they show in no outline and no finger meets them. Deeper hollows give None.
    """
    normal = np.eye(3)[np.ptp(np.reshape(solid.bounding_box(), (2, 3)), axis=0).argmax()]
    slices = [(_misfit(solid, gap), solid)]
    while max(misfit for misfit, _ in slices) > gap**2:
        if len(slices) >= MAX_SLICES:
            return None
        _, worst = slices.pop(int(np.argmax([misfit for misfit, _ in slices])))
        low, high = np.reshape(worst.bounding_box(), (2, 3)) @ normal
        levels = np.linspace(low, high, CUTS + 2)[1:-1]
        options = (worst.split_by_plane(normal.tolist(), level) for level in levels)
        halves = min(options, key=lambda pair: sum(half.hull().volume() for half in pair))
        slices += [(_misfit(piece, gap), piece) for half in halves for piece in half.decompose()]
    hulls = [piece.hull() for _, piece in slices]
    return hulls if sum(hull.volume() for hull in hulls) - solid.volume() < gap * solid.surface_area() else None


def _staves(solid: Solid, cavity: Area) -> list[Solid]:
    x, y, floor = cavity.center
    walls, base = solid.split_by_plane([0, 0, 1], floor + UNEVEN_FLOOR)
    if cavity.round:
        angles = 2 * np.pi * (np.arange(STAVES) + 0.5) / STAVES
    else:
        corner = np.arctan2(cavity.half[1], cavity.half[0])
        angles = np.array([corner, np.pi - corner, np.pi + corner, -corner])
    normals = np.column_stack([-np.sin(angles), np.cos(angles), np.zeros(len(angles))])
    cuts = [(normal.tolist(), float(normal @ (x, y, 0))) for normal in (*normals, *-np.roll(normals, -1, axis=0))]
    return [base, *(walls.trim_by_plane(*cuts[n]).trim_by_plane(*cuts[n + len(angles)]) for n in range(len(angles)))]


def _hulls(solid: Solid, gap: float, halvings: int) -> list[Solid]:
    if bands := _halved(solid, gap, halvings) if halvings else _sliced(solid, gap):
        return bands
    mesh = decimated(as_mesh(solid), 1200)
    coacd.set_log_level("off")
    found = coacd.run_coacd(
        coacd.Mesh(mesh.vertices, mesh.faces),
        threshold=max(2 * gap, 0.035 * float(mesh.scale)),
        real_metric=True,
        max_convex_hull=MAX_PARTS,
        preprocess_mode="off",  # which would swell the mesh by millimetres
        **_SEARCH,
    )
    return [Solid.hull_points(np.array(vertices, order="C")) for vertices, _ in found]


def _halved(solid: Solid, gap: float, halvings: int) -> list[Solid] | None:
    """The hulls of a curved stave's level bands, if a few such cuts are enough."""
    if _is_convex(solid, gap):
        return [solid.hull()]
    bounds = solid.bounding_box()
    halves = solid.split_by_plane([0, 0, 1], (bounds[2] + bounds[5]) / 2) if halvings else ()
    found = [_halved(piece, gap, halvings - 1) for half in halves for piece in half.decompose()]
    return [hull for hulls in found for hull in hulls or ()] if found and all(found) else None
