"""An eight-sided coffee pot for the stove, with its handle along +x."""

from simgen.assets.affordances import Affordances
from simgen.assets.boxes import centered_slab
from simgen.assets.colors import CHARCOAL, shade
from simgen.assets.cylinders import end_grasps, post, side_grasps
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import drum, join, lathe, tube
from simgen.physics.solids import Rgba, Vector

SIDES = 8
KNOB = 0.009  # m over the lid


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    top, far = h - KNOB, 1.9 * r
    boiler = lathe([(0, 0), (r, 0), (0.74 * r, 0.38 * h), (0, 0.38 * h)], SIDES)
    jug = lathe([(0, 0.46 * h), (0.74 * r, 0.46 * h), (r, top - 0.006), (0, top + 0.002)], SIDES)
    handle = tube(
        [(0.85 * r, 0, 0.8 * h), (1.55 * r, 0, 0.8 * h), (far - 0.005, 0, 0.7 * h), (far - 0.006, 0, 0.48 * h)],
        0.005,
        6,
    )
    grasps = [
        grasp
        for grasp in (*end_grasps(r, top, top), *side_grasps(r, top / 2))
        if abs(grasp.across[1]) > 0.8 and grasp.approach[0] >= 0
    ]
    return Piece(
        solids=[post(r, (0, top)), centered_slab((r, far), 0.005, (0.48 * h, 0.83 * h))],
        looks=[
            (join([boiler, jug]), color),
            (drum(0.76 * r, (0.38 * h, 0.46 * h)), shade(color, 0.7)),
            (join([handle, drum(0.006, (top, h), 6)]), CHARCOAL),
        ],
        affordances=Affordances(low=(-r, -r, 0), high=(far, r, h), round=True, grasps=tuple(grasps)),
    )


FAMILY = Family(
    build=build,
    size=(0.06, 0.06, 0.125),
    mass=0.25,
    smallest=(0.05, 0.05, 0.1),
    largest=(0.1, 0.1, 0.2),
    colors=("silver", "red", "black"),
    round=True,
    materials=("metal",),
    settings=("kitchen",),
)
