"""Two ViperX arms with ALOHA's fingers. The numbers are a drawing, in metres and in each link's frame."""

from functools import cache

import trimesh

from simgen.physics.solids import Rgba
from simgen.robots.looks.loft import Look
from simgen.robots.looks.parts import BLACK, CHARCOAL, METAL, Parts, bar, block, drawn, turned

ORANGE: Rgba = (0.93, 0.47, 0.13, 1.0)


@cache
def look() -> Look:
    arm = drawn(_arm())
    return {f"{side}_{link}": meshes for side in ("left", "right") for link, meshes in arm.items()}


def _arm() -> dict[str, Parts]:
    base = {
        BLACK: [block((-0.195, 0.095), (-0.095, 0.095), (0, 0.008), 0.04), turned("z", (0.066, 0.072), (0.077, 0.072))],
        CHARCOAL: [
            turned("z", (0.008, 0.066), (0.066, 0.066)),
            block((-0.18, -0.04), (-0.05, 0.05), (0.008, 0.055), 0.012),
        ],
    }
    upper_arm = {
        BLACK: [
            *_cheeks((-0.014, 0.014), (-0.012, 0.05), 0.047),
            block((-0.016, 0.016), (-0.051, 0.051), (0.04, 0.048)),
            block((-0.016, 0.03), (-0.03, 0.03), (0.275, 0.318), 0.006, "y"),
        ],
        METAL: [block((-0.011, 0.011), (-0.02, 0.02), (0.048, 0.278), 0.003)],
        CHARCOAL: [block((0.018, 0.073), (-0.045, 0.045), (0.283, 0.317), 0.005, "y")],
    }
    upper_forearm = {
        BLACK: [
            *_cheeks((-0.012, 0.04), (-0.014, 0.014), 0.046),
            block((0.034, 0.042), (-0.05, 0.05), (-0.016, 0.016)),
            block((0.17, 0.2), (-0.024, 0.024), (-0.019, 0.019), 0.005, "x"),
        ],
        METAL: [block((0.042, 0.17), (-0.02, 0.02), (-0.011, 0.011), 0.003, "x")],
    }
    lower_forearm = {
        BLACK: [block((0.044, 0.058), (-0.028, 0.03), (-0.022, 0.022))],
        CHARCOAL: [
            block((0.001, 0.044), (-0.014, 0.044), (-0.017, 0.017), 0.005, "x"),
            block((0.058, 0.113), (-0.022, 0.022), (-0.017, 0.017), 0.005, "y"),
        ],
    }
    wrist = {
        BLACK: [
            *_cheeks((-0.012, 0.034), (-0.013, 0.013), 0.023),
            block((0.028, 0.034), (-0.027, 0.027), (-0.016, 0.03)),
        ],
        CHARCOAL: [block((0.034, 0.068), (-0.014, 0.014), (-0.012, 0.035), 0.004, "x")],
    }
    camera = block((-0.012, 0.012), (-0.021, 0.021), (-0.021, 0.021), 0.005, "x")
    camera.apply_transform(trimesh.transformations.rotation_matrix(0.436, (0, 1, 0))).apply_translation(
        (0.016, 0, 0.09)
    )
    gripper = {
        BLACK: [
            block((0.031, 0.05), (-0.075, 0.075), (-0.022, 0.022), 0.005, "x"),
            block((0.004, 0.016), (-0.016, 0.016), (0.035, 0.075)),
        ],
        CHARCOAL: [block((0, 0.031), (-0.016, 0.016), (-0.012, 0.036), 0.004, "x")],
        METAL: [block((0.05, 0.056), (-0.062, 0.062), (-0.005, 0.005)), camera],
    }
    blade = [(0, (0.005, 0.021), (-0.015, 0.015)), (0.025, (0.005, 0.021), (-0.015, 0.015))]
    blade += [(0.058, (0.002, 0.012), (-0.009, 0.009)), (0.09, (0.002, 0.007), (-0.006, 0.006))]
    finger = {ORANGE: [bar("x", *blade)], BLACK: [block((0.058, 0.09), (0, 0.003), (-0.008, 0.008))]}
    return {
        "base": base,
        "shoulder": {
            BLACK: [turned("z", (-0.002, 0.061), (0.006, 0.061))],
            CHARCOAL: [block((-0.018, 0.018), (-0.046, 0.046), (0.006, 0.062), 0.005, "y")],
        },
        "upper_arm": upper_arm,
        "upper_forearm": upper_forearm,
        "lower_forearm": lower_forearm,
        "wrist": wrist,
        "gripper": gripper,
        "finger_a": finger,
        "finger_b": finger,
    }


def _cheeks(x: tuple[float, float], z: tuple[float, float], inside: float) -> list[trimesh.Trimesh]:
    """The two plates of a bracket, on either side of a servo."""
    return [block(x, (side * inside, side * (inside + 0.004)), z, 0.006, "y") for side in (-1, 1)]
