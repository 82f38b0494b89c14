"""The colours that a sentence or a task file may name."""

from simgen.physics.solids import Rgba

COLORS: dict[str, Rgba] = {
    "red": (0.80, 0.13, 0.12, 1.0),
    "orange": (0.95, 0.50, 0.10, 1.0),
    "yellow": (0.95, 0.80, 0.15, 1.0),
    "green": (0.18, 0.60, 0.25, 1.0),
    "blue": (0.14, 0.35, 0.80, 1.0),
    "purple": (0.50, 0.25, 0.68, 1.0),
    "pink": (0.95, 0.55, 0.68, 1.0),
    "brown": (0.45, 0.28, 0.15, 1.0),
    "beige": (0.84, 0.75, 0.58, 1.0),
    "white": (0.93, 0.93, 0.91, 1.0),
    "gray": (0.50, 0.52, 0.54, 1.0),
    "black": (0.12, 0.12, 0.13, 1.0),
    "silver": (0.70, 0.72, 0.75, 1.0),
    "gold": (0.83, 0.65, 0.22, 1.0),
}

# Colours that a camera could take for each other, under the lights that a room may have.
_CONFUSABLE = ({"gray", "silver"}, {"silver", "white"}, {"white", "beige"}, {"gold", "yellow"}, {"gold", "orange"})

STEEL: Rgba = (0.74, 0.75, 0.77, 1.0)
CHARCOAL: Rgba = (0.16, 0.16, 0.18, 1.0)
CREAM: Rgba = (0.96, 0.94, 0.87, 1.0)
LEAF: Rgba = (0.25, 0.52, 0.24, 1.0)
BARK: Rgba = (0.3, 0.2, 0.11, 1.0)


def confusable(first: str, second: str) -> bool:
    return first == second or {first, second} in _CONFUSABLE


def shade(color: Rgba, factor: float) -> Rgba:
    """The same hue, darker below 1 and lighter above."""
    return (min(1.0, color[0] * factor), min(1.0, color[1] * factor), min(1.0, color[2] * factor), color[3])
