"""An SO-101: printed brackets round black servos. The numbers are a drawing, in metres and in each link's frame."""

from functools import cache

import trimesh

from simgen.physics.solids import Rgba, Span
from simgen.robots.looks.loft import Look
from simgen.robots.looks.parts import BLACK, METAL, bar, block, drawn, turned

PRINT: Rgba = (0.98, 0.76, 0.14, 1.0)
CHEEKS = ((-0.011, -0.002), (0.039, 0.05))  # the z of the two plates between which a servo turns


@cache
def look() -> Look:
    base = {
        PRINT: [
            bar("x", (-0.022, (-0.055, 0.055), (0, 0.016)), (0.064, (-0.036, 0.036), (0, 0.012))),
            block((-0.028, 0.016), (-0.025, 0.025), (0.012, 0.068), 0.006),
        ],
        BLACK: [block((0.004, 0.049), (-0.0124, 0.0124), (0.026, 0.062), 0.004)],
    }
    shoulder = {
        PRINT: [
            block((-0.047, -0.016), (-0.023, 0.023), (-0.036, 0.044), 0.006),
            *(block((-0.02, 0.012), (-0.014, 0.014), z, 0.007) for z in ((-0.01, -0.001), (0.038, 0.046))),
        ],
        BLACK: [block((-0.043, -0.018), (-0.018, 0.018), (-0.0644, -0.02), 0.004, "y")],
    }
    upper_arm = {
        PRINT: [*_fork((-0.06, 0.012)), block((-0.128, -0.045), (-0.012, 0.012), (-0.008, 0.046), 0.005, "x")],
        BLACK: [block((-0.125, -0.1), (-0.038, 0.006), (0, 0.037), 0.004)],
        METAL: [_horn()],
    }
    lower_arm = {
        PRINT: [
            *_fork((-0.055, 0.012)),
            block((-0.095, -0.04), (-0.012, 0.012), (-0.006, 0.044), 0.005, "x"),
            block((-0.118, -0.091), (-0.014, 0.021), (-0.008, 0.046), 0.004, "x"),
        ],
        BLACK: [block((-0.145, -0.1), (-0.007, 0.0176), (0, 0.037), 0.004)],
        METAL: [_horn()],
    }
    wrist = {
        PRINT: [
            *(block((-0.012, 0.012), (-0.03, 0.012), z, 0.006) for z in CHEEKS),
            block((-0.017, 0.016), (-0.046, -0.022), (-0.009, 0.052), 0.004, "y"),
        ],
        BLACK: [block((-0.0124, 0.0124), (-0.06, -0.03), (0.007, 0.051), 0.004, "y")],
        METAL: [_horn()],
    }
    gripper = {
        PRINT: [
            block((-0.034, 0.03), (-0.024, 0.024), (-0.011, 0), 0.01),
            block((-0.034, -0.008), (-0.022, 0.022), (-0.037, -0.011), 0.004),
        ],
        BLACK: [block((-0.012, 0.03), (-0.018, 0.018), (-0.036, -0.011), 0.004, "y")],
    }
    fixed = [(-0.037, (-0.034, -0.013), (-0.016, 0.016)), (-0.05, (-0.03, -0.013), (-0.01, 0.01))]
    fixed += [(-0.076, (-0.022, -0.012), (-0.008, 0.008)), (-0.104, (-0.014, -0.01), (-0.005, 0.005))]
    moving = [(-0.012, (-0.009, 0.009), (-0.005, 0.043)), (-0.022, (-0.007, 0.008), (-0.002, 0.04))]
    moving += [(-0.03, (-0.007, 0.007), (0.009, 0.029)), (-0.066, (-0.009, 0), (0.011, 0.026))]
    moving += [(-0.082, (-0.011, -0.006), (0.014, 0.024))]
    links = {
        "base": base,
        "shoulder": shoulder,
        "upper_arm": upper_arm,
        "lower_arm": lower_arm,
        "wrist": wrist,
        "gripper": gripper,
        "fixed_jaw": {PRINT: [bar("z", *fixed)], BLACK: [block((-0.012, -0.0079), (-0.006, 0.006), (-0.104, -0.076))]},
        "moving_jaw": {
            PRINT: [
                bar("y", *moving),
                *(block((-0.01, 0.01), (-0.014, 0.01), z, 0.005) for z in ((-0.005, 0), (0.038, 0.043))),
            ],
            BLACK: [block((-0.0123, -0.009), (-0.082, -0.066), (0.0128, 0.0248))],
        },
    }
    return drawn(links)


def _fork(x: Span) -> list[trimesh.Trimesh]:
    return [block(x, (-0.012, 0.012), z, 0.006) for z in CHEEKS]


def _horn() -> trimesh.Trimesh:
    return turned("z", (-0.0115, 0.006), (0.0505, 0.006))
