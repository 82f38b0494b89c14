"""A banana that lies on its side along x, bowed towards +y."""

from simgen.assets.boxes import box_grasps, boxed
from simgen.assets.colors import BARK
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import ellipsoid, join, tube
from simgen.physics.solids import Rgba, Solid, Vector


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    r = h / 2
    girth = [(-0.98, 0.25), (-0.84, 0.7), (-0.5, 0.97), (0, 1), (0.5, 0.97), (0.78, 0.7), (0.9, 0.3), (0.98, 0.25)]
    crest, bow = y - r, 2 * y - 1.15 * r
    path = [(a * x, crest - bow * a * a, r) for a, _ in girth]
    middle = Solid(shape="box", size=(0.42 * x, r, r), pos=(0, crest, r))
    ends = [
        Solid(
            shape="box",
            size=(0.22 * x, 0.9 * r, 0.9 * r),
            pos=(side * 0.64 * x, max(crest - 0.45 * bow, 0.9 * r - y), 0.9 * r),
        )
        for side in (1, -1)
    ]
    tips = [ellipsoid((0.3 * r,) * 3, end, 3, 5) for end in (path[0], path[-1])]
    looks = [(tube(path, [r * radius for _, radius in girth]), color), (join(tips), BARK)]
    return boxed(
        size,
        [middle, *ends],
        looks,
        [grasp for grasp in box_grasps(middle) if not (grasp.across[0] or grasp.approach[0])],
    )


FAMILY = Family(
    build=build,
    size=(0.15, 0.052, 0.03),
    mass=0.11,
    smallest=(0.1, 0.038, 0.022),
    largest=(0.22, 0.08, 0.04),
    colors=("yellow", "green"),
    materials=("organic",),
    settings=("kitchen",),
)
