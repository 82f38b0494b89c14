"""A closed box or block, about as dense as softwood."""

from itertools import permutations

import numpy as np

from simgen.assets.affordances import Affordances, Area, Grasp
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import block
from simgen.physics.solids import Rgba, Solid, Vector


def build(size: Vector, color: Rgba) -> Piece:
    half, axes = np.array(size) / 2, np.eye(3)
    center = (0.0, 0.0, size[2] / 2)
    grasps = [
        Grasp(
            point=tuple(center + side * half * axes[face]),
            approach=tuple(-side * axes[face]),
            across=tuple(axes[across]),
            width=size[across],
            depth=size[face],
            span=half[3 - face - across],
        )
        for face, across in permutations(range(3), 2)
        for side in (1, -1)
    ]
    return Piece(
        solids=[Solid(shape="box", size=tuple(half), pos=center)],
        looks=[(block(tuple(half), center, bevel=0.002), color)],
        affordances=Affordances(
            low=(-half[0], -half[1], 0),
            high=(half[0], half[1], size[2]),
            grasps=tuple(grasps),
            area=Area(center=(0, 0, size[2]), half=(half[0], half[1])),
        ),
    )


FAMILY = Family(
    build=build,
    size=(0.05, 0.05, 0.05),
    mass=0.065,
    smallest=(0.025, 0.025, 0.025),
    largest=(0.16, 0.16, 0.16),
    colors=("red", "blue", "green", "yellow", "orange", "purple"),
)
