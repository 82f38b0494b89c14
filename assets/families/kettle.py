"""A stovetop kettle with its spout towards +x. It is carried by the handle that arches over it."""

from simgen.assets.affordances import Affordances, Grasp
from simgen.assets.boxes import centered_slab
from simgen.assets.colors import CHARCOAL
from simgen.assets.cylinders import post
from simgen.assets.family import Family, Piece
from simgen.assets.hollow import DOWN
from simgen.assets.meshes import block, blocks, ellipsoid, join, lathe, tube
from simgen.physics.solids import Rgba, Vector

GRIP = 0.018  # m square


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    shoulder, reach = 0.56 * h, 0.55 * r
    body = lathe([(0, 0), (0.94 * r, 0), (r, 0.08 * h), (0.9 * r, 0.35 * h), (0.55 * r, shoulder), (0, 0.6 * h)])
    spout = tube(
        [(0.7 * r, 0, 0.22 * h), (1.05 * r, 0, 0.36 * h), (1.24 * r, 0, 0.52 * h)], [0.24 * r, 0.15 * r, 0.09 * r]
    )
    grip = centered_slab((-reach, reach), GRIP / 2, (h - GRIP, h))
    stays = [
        centered_slab((end - 0.003, end + 0.003), 0.005, (0.5 * h, h - GRIP)) for end in (0.003 - reach, reach - 0.003)
    ]
    knob = ellipsoid((0.14 * r, 0.14 * r, 0.05 * h), (0, 0, 0.63 * h), 4, 8)
    pinch = Grasp(point=(0, 0, h), approach=DOWN, across=(0, 1, 0), width=GRIP, depth=2 * GRIP - 0.004, span=reach)
    return Piece(
        solids=[
            post(r, (0, 0.35 * h)),
            post(0.7 * r, (0.35 * h, shoulder)),
            centered_slab((0.7 * r, 1.28 * r), 0.12 * r, (0.3 * h, 0.52 * h)),
            grip,
            *stays,
        ],
        looks=[
            (join([body, spout]), color),
            (join([block(grip.size, grip.pos, 0.004), blocks(stays), knob]), CHARCOAL),
        ],
        affordances=Affordances(low=(-r, -r, 0), high=(1.31 * r, r, h), round=True, grasps=(pinch,)),
    )


FAMILY = Family(
    build=build,
    size=(0.13, 0.13, 0.15),
    mass=0.4,
    smallest=(0.1, 0.1, 0.12),
    largest=(0.19, 0.19, 0.22),
    colors=("silver", "red", "blue", "white", "black"),
    round=True,
    materials=("metal", "ceramic"),
    settings=("kitchen",),
)
