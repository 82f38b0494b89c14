"""A squeeze bottle of ketchup, mustard, dressing or glue, with a short nozzle."""

from simgen.assets.colors import CREAM
from simgen.assets.cylinders import end_grasps, post, side_grasps, turned
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import band
from simgen.assets.meshes import join, lathe
from simgen.physics.solids import Rgba, Vector

CAP = 0.66  # of the body's radius
NOZZLE = 0.011


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    cap, shoulder, top = CAP * r, 0.72 * h, h - NOZZLE
    body = lathe(
        [(0, 0), (0.9 * r, 0), (r, 0.05 * h), (r, 0.55 * h), (0.9 * r, 0.66 * h), (cap, shoulder), (0, shoulder)]
    )
    closure = lathe([(0, shoulder), (cap, shoulder), (cap, top - 0.004), (0.005, top), (0.002, h), (0, h)], 12)
    looks = [(body, color), (join([closure, band(r, (0.2 * h, 0.42 * h))]), CREAM)]
    grasps = [*end_grasps(cap, top, top - shoulder), *side_grasps(r, shoulder / 2)]
    return turned(size, [post(r, (0, shoulder)), post(cap, (shoulder, top))], looks, grasps)


FAMILY = Family(
    build=build,
    size=(0.052, 0.052, 0.14),
    mass=0.22,
    smallest=(0.038, 0.038, 0.09),
    largest=(0.08, 0.08, 0.22),
    colors=("red", "yellow", "brown", "white", "green"),
    round=True,
    materials=("plastic",),
    settings=("kitchen", "workshop"),
)
