"""The liquids that a vessel may hold. They flow alike, and differ in colour."""

from simgen.physics.solids import Rgba

LIQUIDS: dict[str, Rgba] = {
    "coffee": (0.24, 0.13, 0.06, 1.0),
    "juice": (1.0, 0.6, 0.05, 1.0),
    "milk": (0.98, 0.97, 0.92, 1.0),
    "tea": (0.66, 0.33, 0.08, 1.0),
    "water": (0.2, 0.62, 1.0, 1.0),
    "wine": (0.45, 0.04, 0.14, 1.0),
}
# The colour of vessel that each would be lost against.
LOOKS_LIKE = {"coffee": "brown", "juice": "orange", "milk": "white", "tea": "brown", "water": "blue", "wine": "red"}
