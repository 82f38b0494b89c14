"""A small humanoid: a pale shell, dark joints and dark hands. The numbers are a drawing, in each link's frame."""

from functools import cache

from simgen.physics.solids import Rgba
from simgen.robots.looks.loft import Look
from simgen.robots.looks.parts import BLACK, CHARCOAL, Parts, bar, block, drawn, rounded, turned

SHELL: Rgba = (0.84, 0.85, 0.87, 1.0)
VISOR: Rgba = (0.2, 0.55, 0.8, 1.0)
FINGER = 0.0125  # m: its radius


@cache
def look() -> Look:
    chest = [(0.03, (-0.04, 0.04), (-0.055, 0.055)), (0.13, (-0.055, 0.06), (-0.08, 0.08))]
    chest += [(0.26, (-0.06, 0.065), (-0.1, 0.1)), (0.305, (-0.04, 0.04), (-0.08, 0.08))]
    trunk: dict[str, Parts] = {
        "pelvis": {CHARCOAL: [rounded("y", -0.03, 0.03, 0.065, (0, -0.07)), turned("z", (-0.04, 0.05), (0.04, 0.04))]},
        "torso_link": {
            SHELL: [bar("z", *chest, bevel=0.015)],
            BLACK: [turned("z", (0.3, 0.028), (0.34, 0.024)), rounded("z", 0.38, 0.43, 0.062)],
            VISOR: [block((0.04, 0.064), (-0.04, 0.04), (0.395, 0.42), 0.01)],
        },
    }
    sides = {
        f"{side}_{name}_link": parts for side, y in (("left", 1), ("right", -1)) for name, parts in _side(y).items()
    }
    return drawn(trunk | sides)


def _side(y: float) -> dict[str, Parts]:
    """`y` is 1 for the left, and -1 for the right."""
    thigh = [(-0.19, (-0.115, -0.04), (-0.04, 0.04)), (0, (-0.05, 0.05), (-0.048, 0.048))]
    leg: dict[str, Parts] = {
        "hip_roll": {BLACK: [rounded("z", -0.11, 0, 0.048, (0.01, 0))]},
        "hip_yaw": {SHELL: [bar("z", *thigh, bevel=0.015)]},
        "knee": {
            BLACK: [turned("y", (-0.042, 0.04), (0.042, 0.04))],
            SHELL: [turned("z", (-0.29, 0.024), (-0.1, 0.04), (-0.02, 0.036))],
        },
        "ankle_roll": {BLACK: [block((-0.065, 0.135), (-0.032, 0.032), (-0.031, 0), 0.015)]},
    }
    arm: dict[str, Parts] = {
        "shoulder_pitch": {SHELL: [rounded("y", 0.03 * y - 0.015, 0.03 * y + 0.015, 0.039)]},
        "shoulder_roll": {
            SHELL: [turned("z", (-0.098, 0.03), (0, 0.033))],
            BLACK: [turned("z", (-0.105, 0.028), (0, 0.028))],
        },
        "shoulder_yaw": {SHELL: [turned("z", (-0.075, 0.029), (0, 0.03))]},
        "elbow_pitch": {
            BLACK: [turned("y", (-0.031, 0.031), (0.031, 0.031))],
            SHELL: [turned("x", (0.01, 0.028), (0.095, 0.029))],
        },
        "elbow_roll": {BLACK: [turned("x", (-0.006, 0.025), (0.03, 0.025))]},
        "wrist_pitch": {SHELL: [rounded("x", -0.005, 0.04, 0.027)]},
        "wrist_yaw": {CHARCOAL: [block((0.01, 0.124), (-0.017, 0.017), (-0.04, 0.04), 0.01, "y")]},
    }
    thumb: Parts = {BLACK: [rounded("y", -0.02 * y - 0.02, -0.02 * y + 0.02, FINGER)]}
    finger: Parts = {BLACK: [rounded("x", 0, 0.04, FINGER)]}
    return leg | arm | dict.fromkeys(("one", "two"), thumb) | dict.fromkeys(("three", "four", "five", "six"), finger)
