"""A square chassis, a column and a Kinova Gen3. The numbers are a drawing, in metres and in each link's frame."""

from functools import cache

from simgen.physics.solids import Rgba, Span
from simgen.robots.looks.loft import Look, Section, circle, loft
from simgen.robots.looks.parts import BLACK, CHARCOAL, METAL, Axis, Parts, block, drawn, parallel_gripper, turned

WHITE: Rgba = (0.93, 0.94, 0.95, 1.0)
LARGE, SMALL = 0.046, 0.035  # the joints' radii


@cache
def look() -> Look:
    def square(half: float, low: float, high: float) -> tuple[Span, Span, Span]:
        return (-half, half), (-half, half), (low, high)

    corners = [(x, y) for x in (-0.17, 0.17) for y in (-0.17, 0.17)]
    chassis = {
        METAL: [block(*square(0.23, 0.085, 0.318), 0.04)],
        CHARCOAL: [block(*square(0.233, 0.318, 0.326), 0.04), block((0.229, 0.232), (-0.07, 0.07), (0.24, 0.28))],
        BLACK: [
            block(*square(0.24, 0.03, 0.085), 0.04),
            *(turned("y", (y - 0.02, 0.05), (y + 0.02, 0.05), at=(x, 0.05)) for x, y in corners),
        ],
    }
    column = {
        METAL: [block(*square(0.055, 0.012, 0.363), 0.012)],
        CHARCOAL: [block(*square(0.075, 0, 0.012), 0.015), block(*square(0.06, 0.363, 0.375), 0.012)],
    }
    links = {
        "chassis": chassis,
        "column": column,
        "base_link": {
            WHITE: [turned("z", (0, LARGE), (0.15, LARGE))],
            BLACK: [turned("z", (0.15, LARGE), (0.16, LARGE))],
        },
        "shoulder_link": _cheek("z", -0.003, -0.128, LARGE, LARGE, 0.0054),
        "half_arm_1_link": _cheek("y", -0.207, 0, LARGE, LARGE),
        "half_arm_2_link": _cheek("z", -0.003, -0.21, LARGE, LARGE, 0.0064),
        "forearm_link": _cheek("y", -0.205, 0, SMALL, LARGE),
        "spherical_wrist_1_link": _cheek("z", -0.003, -0.106, SMALL, SMALL),
        "spherical_wrist_2_link": _cheek("y", -0.103, 0, SMALL, SMALL),
        "bracelet_link": {
            WHITE: [turned("z", (-0.003, SMALL), (-0.0615, 0.0375))],
            BLACK: [block((-0.04, 0.04), (-0.068, -0.03), (-0.06, -0.036), 0.008)],
        },
    }
    return drawn(links | parallel_gripper())


def _cheek(along: Axis, end: float, hub: float, tube: float, radius: float, seam: float = 0.0) -> Parts:
    """Every link is a tube from a rolling joint at `end`, which narrows to one side of a bending joint at `hub`."""
    across: Axis = "y" if along == "z" else "z"
    way, offset = (1 if hub > end else -1), 0.0 if along == "z" else -0.006
    neck = [
        Section(end, tube, (0, offset)),
        Section(hub - way * 1.9 * radius, (tube + radius) / 2, (0, offset)),
        Section(hub - way * 1.1 * radius, (0.95 * radius, 0.55 * radius), (0, -0.5 * radius)),
        Section(hub, (0.95 * radius, 0.45 * radius), (0, -0.55 * radius)),
    ]
    drum = turned(across, (seam - 0.002, radius), (-0.9 * radius, radius), (-1.1 * radius, 0.75 * radius), at=(0, hub))
    rings = [
        turned(across, (seam - 0.002, radius), (seam, radius), at=(0, hub)),
        turned(along, (end, tube), (end - way * 0.003, tube), at=(0, offset)),
    ]
    return {WHITE: [loft(along, circle(14), neck), drum], BLACK: rings}
