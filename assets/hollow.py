"""Open containers, round or square: their walls, their cavity and the pinches on their rim."""

from math import atan2, cos, hypot, pi, sin, tan

import trimesh
from scipy.spatial.transform import Rotation

from simgen.assets.affordances import Affordances, Area, Grasp
from simgen.assets.cylinders import end_grasps, side_grasps
from simgen.assets.meshes import lathe
from simgen.physics.solids import Solid, Vector

FACETS = 12
# Walls end this far above the ground, so that only the floor slab rests on it: four contacts, not fifty.
WALL_LIFT = 0.002
LEVER_COST = 15.0  # of a grasp's rank, for twice the shortest lever
RIM_COST = 2.0  # of a grasp's rank: a finger has little room in a narrow vessel
PROUD = 0.0005  # m by which a label stands off its wall, so that it wins the depth test
DOWN: Vector = (0.0, 0.0, -1.0)


def round_vessel(foot: float, rim: float, height: float, wall: float, floor: float) -> tuple[list[Solid], Affordances]:
    """A disc and a ring of slabs. `foot` and `rim` are the outer radii at the bottom and at the top."""
    solids = [Solid(shape="cylinder", size=(foot - wall / 2, floor / 2), pos=(0, 0, floor / 2))]
    grasps = []
    rise = height - WALL_LIFT
    lean, slant = atan2(rim - foot, rise), hypot(rim - foot, rise)
    middle, top = (foot + rim - wall) / 2, rim - wall / 2
    for facet in range(FACETS):
        angle = 2 * pi * facet / FACETS
        c, s = cos(angle), sin(angle)
        solids.append(
            Solid(
                shape="box",
                size=(wall / 2, middle * tan(pi / FACETS), slant / 2),
                pos=(middle * c, middle * s, WALL_LIFT + rise / 2),
                quat=tuple(Rotation.from_euler("yz", [lean, angle]).as_quat(scalar_first=True)),
            )
        )
        grasps.append(
            Grasp(
                point=(top * c, top * s, height),
                approach=(-sin(lean) * c, -sin(lean) * s, -cos(lean)),
                across=(cos(lean) * c, cos(lean) * s, -sin(lean)),
                width=wall,
                depth=slant - floor + WALL_LIFT,
            )
        )
    cavity = Area(center=(0, 0, floor), half=(foot - wall,) * 2, round=True, height=height - floor, flare=rim - foot)
    return solids, Affordances(
        low=(-rim, -rim, 0), high=(rim, rim, height), round=True, grasps=tuple(grasps), area=cavity
    )


def square_vessel(size: Vector, wall: float, floor: float) -> tuple[list[Solid], Affordances]:
    """A floor slab, then four walls. It is best held by the middle of a long wall, where the lever is shortest."""
    x, y, height = size[0] / 2, size[1] / 2, size[2]
    rise, middle = (height - floor) / 2, (height + floor) / 2
    solids = [Solid(shape="box", size=(x, y, floor / 2), pos=(0, 0, floor / 2))]
    grasps = []
    for side in (1, -1):
        solids.append(Solid(shape="box", size=(x, wall / 2, rise), pos=(0, side * (y - wall / 2), middle)))
        solids.append(Solid(shape="box", size=(wall / 2, y - wall, rise), pos=(side * (x - wall / 2), 0, middle)))
        pinches = [((along * x, side * (y - wall / 2)), (0, 1, 0)) for along in (0, 0.45, -0.45)]
        pinches.append(((side * (x - wall / 2), 0), (1, 0, 0)))
        for point, across in pinches:
            rank = LEVER_COST * (hypot(*point) / min(x, y) - 1)
            grasps.append(
                Grasp(point=(*point, height), approach=DOWN, across=across, width=wall, depth=height - floor, rank=rank)
            )
    cavity = Area(center=(0, 0, floor), half=(x - wall, y - wall), height=height - floor)
    return solids, Affordances(low=(-x, -y, 0), high=(x, y, height), grasps=tuple(grasps), area=cavity)


def straight_vessel(size: Vector, wall: float, floor: float) -> tuple[list[Solid], Affordances]:
    """A round vessel with upright walls. One that fits between the fingers is better held across than by the rim."""
    r, h = size[0] / 2, size[2]
    solids, shape = round_vessel(r, r, h, wall, floor)
    by_rim = (grasp.replace(rank=RIM_COST) for grasp in shape.grasps)
    return solids, shape.replace(grasps=(*end_grasps(r, h, h), *by_rim, *side_grasps(r, h / 2)))


def shell(foot: float, rim: float, height: float, wall: float, floor: float) -> trimesh.Trimesh:
    """What is seen of a plain `round_vessel`."""
    return lathe([(0, 0), (foot, 0), (rim, height), (rim - wall, height), (foot - wall, floor), (0, floor)])


def band(radius: float, z: tuple[float, float], upper: float | None = None) -> trimesh.Trimesh:
    """A label or a stripe just outside a round wall, whose radius at the band's top is `upper` if that differs."""
    return lathe([(radius + PROUD, z[0]), ((upper or radius) + PROUD, z[1])])
