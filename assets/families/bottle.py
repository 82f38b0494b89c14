"""A capped bottle, from a pill bottle to a litre of water. It is carried by the neck."""

from simgen.assets.affordances import Affordances
from simgen.assets.colors import COLORS
from simgen.assets.cylinders import end_grasps, side_grasps
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import join, lathe
from simgen.physics.solids import Rgba, Solid, Vector


def build(size: Vector, color: Rgba) -> Piece:
    r, h = size[0] / 2, size[2]
    neck_radius, neck = max(0.012, 0.48 * r), min(0.035, 0.3 * h)
    shoulder = h - neck - min(0.6 * r, 0.15 * h)
    waist = (r + neck_radius) / 2
    body = [(0, 0), (r - 0.003, 0), (r, 0.004), (r, shoulder), (0.85 * r, (shoulder + h - neck) / 2)]
    body += [(neck_radius - 0.001, h - 0.9 * neck), (neck_radius - 0.001, h - neck / 2), (0, h - neck / 2)]
    cap = [(0, h - neck / 2), (neck_radius, h - neck / 2), (neck_radius, h), (0, h)]
    label = [(0, 0.3 * shoulder), (r + 0.0004, 0.3 * shoulder), (r + 0.0004, 0.7 * shoulder), (0, 0.7 * shoulder)]
    return Piece(
        solids=[
            Solid(shape="cylinder", size=(r, shoulder / 2), pos=(0, 0, shoulder / 2)),
            Solid(shape="cylinder", size=(waist, (h - neck - shoulder) / 2), pos=(0, 0, (h - neck + shoulder) / 2)),
            Solid(shape="cylinder", size=(neck_radius, neck / 2), pos=(0, 0, h - neck / 2)),
        ],
        looks=[(lathe(body), color), (join([lathe(cap), lathe(label)]), COLORS["white"])],
        affordances=Affordances(
            low=(-r, -r, 0),
            high=(r, r, h),
            round=True,
            grasps=(*end_grasps(neck_radius, h, neck), *side_grasps(r, shoulder / 2)),
        ),
    )


FAMILY = Family(
    build=build,
    size=(0.056, 0.056, 0.16),
    mass=0.3,
    smallest=(0.035, 0.035, 0.08),
    largest=(0.09, 0.09, 0.28),
    colors=("green", "blue", "brown", "orange", "red"),
    round=True,
    materials=("plastic", "glass", "metal"),
)
