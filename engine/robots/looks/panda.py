"""The covers of a Franka Panda and its hand, as low-poly shells.

The numbers are a drawing, in metres and in each link's frame. They are fitted by eye to the robot's proportions, and
exactly to the collision solids at the fingers, where a gap between a pad and what it holds would show.
"""

from functools import cache
from typing import Literal

import trimesh

from simgen.physics.solids import Rgba
from simgen.physics.visuals import joined
from simgen.robots.looks.loft import Look, circle, loft, rectangle
from simgen.robots.looks.loft import Section as S

WHITE: Rgba = (0.95, 0.95, 0.95, 1.0)
GREY: Rgba = (0.72, 0.74, 0.76, 1.0)
DARK: Rgba = (0.16, 0.16, 0.18, 1.0)

ROUND = circle(14)  # the fewest sides whose silhouette looks round in a 256 pixel image
SMALL = circle(10)
SQUARE = rectangle()
ARM_RADIUS = 0.056
SEAM = 0.002  # half the width of the dark line at a joint

Parts = dict[Rgba, list[trimesh.Trimesh]]


@cache
def look() -> Look:
    links = {
        "link0": _base(),
        "link1": _shoulder("z", -0.192),
        "link2": _shoulder("y", -0.194),
        "link3": _upper_elbow(),
        "link4": _lower_elbow(),
        "link5": _forearm(),
        "link6": _wrist(),
        "link7": _flange(),
        "hand": _hand(),
        "left_finger": _finger(),
        "right_finger": _finger(),
    }
    return {link: {color: joined(meshes) for color, meshes in parts.items()} for link, parts in links.items()}


def _seam(axis: Literal["y", "z"], at: float, radius: float, center: tuple[float, float] = (0, 0)) -> trimesh.Trimesh:
    proud = radius + 0.0005
    return loft(axis, ROUND, [S(at - SEAM, proud, center), S(at + SEAM, proud, center)])


def _base() -> Parts:
    column = [S(0, (0.076, 0.078)), S(0.03, (0.071, 0.072)), S(0.1, 0.061), S(0.141, ARM_RADIUS)]
    tail = [S(0.012, (0.065, 0.066), (-0.08, 0)), S(0.06, (0.06, 0.06), (-0.075, 0)), S(0.12, (0.03, 0.04), (-0.04, 0))]
    plate = [S(z, (0.1, 0.085), (-0.055, 0)) for z in (0, 0.012)]
    bevelled = rectangle((0.3, 0.3))
    return {
        WHITE: [loft("z", ROUND, column), loft("z", bevelled, tail), loft("z", bevelled, plate)],
        DARK: [_seam("z", 0.141, ARM_RADIUS)],
    }


def _shoulder(along: Literal["y", "z"], end: float) -> Parts:
    """Links 1 and 2 are one casting turned over: a column that leans out to a drum on one side of the joint."""
    across: Literal["y", "z"] = "y" if along == "z" else "z"
    side = -1 if along == "z" else 1
    column = [
        S(end, ARM_RADIUS),
        S(-0.135, ARM_RADIUS, (0, side * 0.002)),
        S(-0.1, (0.055, 0.053), (0, side * 0.018)),
        S(-0.062, (0.054, 0.047), (0, side * 0.048)),
        S(-0.025, (0.053, 0.05), (0, side * 0.066)),
        S(0, (0.054, 0.05), (0, side * 0.068)),
    ]
    profile = ((0, 0.058), (0.08, 0.058), (0.108, 0.051), (0.124, 0.035), (0.13, 0.014))
    drum = [S(side * at, radius) for at, radius in profile]
    seam = _seam("y", 0, 0.058) if along == "z" else _seam("y", end, ARM_RADIUS)
    return {WHITE: [loft(along, ROUND, column), loft(across, ROUND, drum)], DARK: [seam]}


def _elbow_drum(axis: Literal["y", "z"], center: tuple[float, float]) -> Parts:
    """Half of the elbow: a white drum, a dark ring and a white hub."""
    return {
        WHITE: [
            loft(axis, ROUND, [S(0, 0.054, center), S(0.066, 0.054, center)]),
            loft(axis, ROUND, [S(0.104, 0.033, center), S(0.111, 0.024, center)]),
        ],
        DARK: [loft(axis, ROUND, [S(0.066, 0.056, center), S(0.09, 0.052, center), S(0.105, 0.038, center)])],
    }


def _upper_elbow() -> Parts:
    parts = _elbow_drum("y", (0.0825, 0))
    neck = [
        S(-0.122, ARM_RADIUS),
        S(-0.085, 0.055, (0.003, 0.002)),
        S(-0.055, (0.056, 0.046), (0.022, 0.016)),
        S(-0.025, (0.054, 0.033), (0.052, 0.032)),
        S(0.01, (0.04, 0.028), (0.075, 0.035)),
    ]
    parts[WHITE].append(loft("z", ROUND, neck))
    return parts


def _lower_elbow() -> Parts:
    parts = _elbow_drum("z", (0, 0))
    neck = [
        S(-0.01, (0.04, 0.028), (-0.0075, 0.035)),
        S(0.025, (0.054, 0.033), (-0.0305, 0.032)),
        S(0.055, (0.056, 0.046), (-0.0605, 0.016)),
        S(0.085, 0.055, (-0.0795, 0.002)),
        S(0.125, ARM_RADIUS, (-0.0825, 0)),
    ]
    parts[WHITE].append(loft("y", ROUND, neck))
    parts[DARK].append(_seam("y", 0.125, ARM_RADIUS, (-0.0825, 0)))
    return parts


def _forearm() -> Parts:
    bar = [
        S(-0.259, ARM_RADIUS),
        S(-0.215, 0.055, (0, 0.002)),
        S(-0.18, (0.046, 0.047), (0, 0.022)),
        S(-0.145, (0.034, 0.028), (0, 0.056)),
        S(-0.09, (0.031, 0.02), (0, 0.076)),
        S(-0.045, (0.036, 0.023), (0, 0.08)),
        S(0, (0.042, 0.026), (0, 0.076)),
    ]
    strip = [
        S(-0.185, (0.012, 0.006), (0, 0.066)),
        S(-0.145, (0.026, 0.014), (0, 0.077)),
        S(-0.09, (0.027, 0.014), (0, 0.092)),
        S(-0.02, (0.036, 0.018), (0, 0.103)),
    ]
    return {
        WHITE: [
            loft("z", ROUND, bar),
            loft("y", ROUND, [S(0.012, 0.046), S(0.095, 0.046)]),
            loft("y", SMALL, [S(0.122, 0.026), S(0.128, 0.018)]),
        ],
        DARK: [loft("z", SMALL, strip), loft("y", ROUND, [S(0.095, 0.048), S(0.113, 0.044), S(0.123, 0.031)])],
    }


def _wrist() -> Parts:
    axis = (0.088, 0.0)  # of the last joint
    housing = [S(-0.052, 0.044, axis), S(0.02, 0.045, axis), S(0.06, 0.041, axis), S(0.078, 0.034, axis)]
    bridge = [S(0, (0.044, 0.019), (0, 0.006)), S(0.045, (0.044, 0.023), (0.006, 0.002)), S(0.088, 0.04, (0.012, 0))]
    return {
        WHITE: [
            loft("y", ROUND, housing),
            loft("x", SMALL, bridge),
            loft("z", ROUND, [S(-0.012, 0.046), S(0.026, 0.046)]),
            loft("z", SMALL, [S(0.05, 0.026), S(0.055, 0.018)]),
        ],
        DARK: [
            loft("z", ROUND, [S(0.026, 0.048), S(0.042, 0.043), S(0.051, 0.031)]),
            loft("y", ROUND, [S(0.078, 0.033, axis), S(0.084, 0.026, axis)]),
            _seam("y", -0.052, 0.044, axis),
        ],
    }


def _flange() -> Parts:
    # The grip by which a person guides the arm lies over the hand, which is mounted an eighth of a turn round.
    turn = trimesh.transformations.rotation_matrix(-0.7854, (0, 0, 1))
    grip = [S(0.02, (0.034, 0.015), (0, 0.08)), S(0.098, (0.02, 0.012), (0, 0.082))]
    button = [S(y, (0.022, 0.007), (0, 0.082)) for y in (0.066, 0.1)]
    return {
        WHITE: [
            loft("z", ROUND, [S(0.052, 0.043), S(0.096, 0.043)]),
            loft("y", rectangle((0.3, 0.4)), grip).apply_transform(turn),
        ],
        DARK: [
            loft("z", SMALL, [S(0.096, 0.032), S(0.11, 0.032)]),
            loft("y", SQUARE, button).apply_transform(turn),
        ],
    }


def _hand() -> Parts:
    shell = [
        S(0.002, (0.022, 0.088)),
        S(0.01, (0.028, 0.097)),
        S(0.034, (0.028, 0.1)),
        S(0.058, (0.024, 0.1)),
        S(0.066, (0.018, 0.094)),
    ]
    return {
        WHITE: [loft("z", rectangle((0.35, 0.1)), shell)],
        GREY: [loft("z", SQUARE, [S(z, (0.0286, 0.074)) for z in (0.014, 0.026)])],
        DARK: [loft("z", SQUARE, [S(z, (0.011, 0.07)) for z in (0.06, 0.0665)])],
    }


def _finger() -> Parts:
    shank = [
        S(0.004, (0.01, 0.009), (0, 0.014)),
        S(0.028, (0.01, 0.009), (0, 0.014)),
        S(0.036, (0.008, 0.004), (0, 0.008)),
        S(0.053, (0.008, 0.003), (0, 0.007)),
    ]
    pad = [S(z, (0.009, 0.004), (0, 0.004)) for z in (0.033, 0.054)]
    return {GREY: [loft("z", SQUARE, shank)], DARK: [loft("z", SQUARE, pad)]}
