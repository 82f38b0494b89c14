"""The plain shapes that several looks are drawn with, and the gripper that two of them share."""

from collections.abc import Mapping, Sequence
from typing import Literal

import trimesh

from simgen.physics.solids import Rgba, Span
from simgen.physics.visuals import joined
from simgen.robots.looks.loft import Look, Section, circle, loft, rectangle

BLACK: Rgba = (0.13, 0.13, 0.14, 1.0)
CHARCOAL: Rgba = (0.27, 0.28, 0.3, 1.0)
METAL: Rgba = (0.72, 0.74, 0.76, 1.0)

Axis = Literal["x", "y", "z"]
Parts = Mapping[Rgba, Sequence[trimesh.Trimesh]]

_ROUND, _SMALL = circle(14), circle(9)


def drawn(links: Mapping[str, Parts]) -> Look:
    return {link: {color: joined(meshes) for color, meshes in parts.items()} for link, parts in links.items()}


def turned(axis: Axis, *profile: Span, at: Span = (0, 0)) -> trimesh.Trimesh:
    """As from a lathe. Each of `profile` is a place along the axis and a radius, and `at` is on the other two axes."""
    return loft(axis, _ROUND, [Section(place, radius, at) for place, radius in profile])


def rounded(axis: Axis, start: float, end: float, radius: float, at: Span = (0, 0)) -> trimesh.Trimesh:
    """A capsule, whose ends' middles are at `start` and `end`."""
    cap = ((0.98, 0.2), (0.7, 0.72), (0.0, 1.0))
    profile = [(start - out * radius, wide * radius) for out, wide in cap]
    profile += [(end + out * radius, wide * radius) for out, wide in cap[::-1]]
    return loft(axis, _SMALL, [Section(place, wide, at) for place, wide in profile])


def block(x: Span, y: Span, z: Span, bevel: float = 0.0, along: Axis = "z") -> trimesh.Trimesh:
    """A box, with `bevel` metres cut from its four edges that run `along`."""
    spans = [x, y, z]
    ends = spans.pop("xyz".index(along))
    return bar(along, *((end, spans[0], spans[1]) for end in ends), bevel=bevel)


def bar(axis: Axis, *sections: tuple[float, Span, Span], bevel: float = 0.0) -> trimesh.Trimesh:
    """Through rectangles, each a place along the axis and its spans on the other two."""
    cuts = [
        Section(at, (abs(u[1] - u[0]) / 2, abs(v[1] - v[0]) / 2), (sum(u) / 2, sum(v) / 2)) for at, u, v in sections
    ]
    _, u, v = sections[0]
    return loft(axis, rectangle((2 * bevel / abs(u[1] - u[0]), 2 * bevel / abs(v[1] - v[0])) if bevel else None), cuts)


def parallel_gripper() -> dict[str, Parts]:
    shell = [(0.03, (-0.032, 0.032), (-0.034, 0.034)), (0.054, (-0.022, 0.022), (-0.06, 0.06))]
    shank = [(0, (-0.012, 0.012), (0.005, 0.021)), (0.024, (-0.012, 0.012), (0.005, 0.021))]
    shank += [(0.034, (-0.01, 0.01), (0.004, 0.011)), (0.059, (-0.01, 0.01), (0.004, 0.01))]
    finger = {METAL: [bar("z", *shank)], BLACK: [block((-0.011, 0.011), (0, 0.005), (0.024, 0.06))]}
    hand = {
        BLACK: [
            turned("z", (0.008, 0.0375), (0.04, 0.0375), (0.05, 0.026)),
            bar("z", *shell, (0.088, (-0.02, 0.02), (-0.062, 0.062)), bevel=0.012),
        ],
        METAL: [turned("z", (0, 0.036), (0.008, 0.036)), block((-0.008, 0.008), (-0.058, 0.058), (0.086, 0.09))],
    }
    return {"hand": hand, "left_finger": finger, "right_finger": finger}
