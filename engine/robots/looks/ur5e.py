"""A UR5e: bright tubes, grey joints and blue caps. The numbers are a drawing, in metres and in each link's frame."""

from functools import cache

import trimesh

from simgen.physics.solids import Rgba, Span
from simgen.robots.looks.loft import Look
from simgen.robots.looks.parts import BLACK, METAL, Axis, drawn, parallel_gripper, turned

GREY: Rgba = (0.42, 0.44, 0.46, 1.0)
BLUE: Rgba = (0.49, 0.68, 0.82, 1.0)
LARGE, SMALL = 0.058, 0.038  # the joints' radii


@cache
def look() -> Look:
    shoulder = {
        GREY: [_drum("z", -0.064, 0.05, LARGE), _drum("y", 0, 0.07, LARGE - 0.001)],
        BLUE: [_cap("z", 0.05, 0.071, LARGE)],
        BLACK: [_drum("y", 0.07, 0.075, LARGE)],
    }
    upper_arm = {
        GREY: [
            *(_drum("y", -0.064, 0.05, LARGE, (0, z)) for z in (0, 0.425)),
            *(_drum("z", low, high, 0.054) for low, high in ((0, 0.073), (0.352, 0.425))),
        ],
        METAL: [_drum("z", 0.073, 0.352, 0.048)],
        BLUE: [_cap("y", 0.05, 0.072, LARGE, (0, z)) for z in (0, 0.425)],
        BLACK: [_drum("y", -0.078, -0.064, LARGE, (0, 0.425))],
    }
    forearm = {
        GREY: [
            turned("y", (-0.046, 0.03), (-0.03, 0.052), (0.054, LARGE)),
            turned("z", (0, 0.046), (0.077, 0.044)),
            _drum("z", 0.338, 0.392, SMALL - 0.001),
            _drum("y", -0.04, 0.048, SMALL, (0, 0.392)),
        ],
        METAL: [_drum("z", 0.077, 0.338, 0.038)],
        BLUE: [_cap("y", -0.04, -0.056, SMALL, (0, 0.392))],
        BLACK: [_drum("y", 0.048, 0.054, SMALL, (0, 0.392))],
    }
    first_wrist = {
        GREY: [_drum("y", 0.054, 0.127, SMALL - 0.001), _drum("z", -0.04, 0.047, SMALL, (0, 0.127))],
        BLUE: [_cap("z", -0.04, -0.056, SMALL, (0, 0.127))],
        BLACK: [_drum("z", 0.047, 0.054, SMALL, (0, 0.127))],
    }
    second_wrist = {
        GREY: [_drum("z", 0.054, 0.1, SMALL - 0.001), _drum("y", -0.04, 0.047, SMALL, (0, 0.1))],
        BLUE: [_cap("y", -0.04, -0.056, SMALL, (0, 0.1))],
        BLACK: [_drum("y", 0.047, 0.054, SMALL, (0, 0.1))],
    }
    links = {
        "base": {
            GREY: [turned("z", (0, 0.0755), (0.018, 0.0755), (0.04, 0.06), (0.09, LARGE))],
            BLACK: [_drum("z", 0.09, 0.099, LARGE)],
        },
        "shoulder_link": shoulder,
        "upper_arm_link": upper_arm,
        "forearm_link": forearm,
        "wrist_1_link": first_wrist,
        "wrist_2_link": second_wrist,
        "wrist_3_link": {METAL: [turned("y", (0.054, SMALL), (0.09, SMALL), (0.1, 0.032))]},
    }
    return drawn(links | parallel_gripper())


def _drum(axis: Axis, start: float, end: float, radius: float, at: Span = (0, 0)) -> trimesh.Trimesh:
    return turned(axis, (start, radius), (end, radius), at=at)


def _cap(axis: Axis, start: float, end: float, radius: float, at: Span = (0, 0)) -> trimesh.Trimesh:
    return turned(axis, (start, radius + 0.001), (0.25 * start + 0.75 * end, radius), (end, 0.8 * radius), at=at)
