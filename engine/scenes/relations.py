"""The relations that say where an object is. Sides are the robot's: left is +y, and the front is nearer to it."""

from simgen.physics.solids import Vector

SIDES: dict[str, Vector] = {
    "left_of": (0.0, 1.0, 0.0),
    "right_of": (0.0, -1.0, 0.0),
    "in_front_of": (-1.0, 0.0, 0.0),
    "behind": (1.0, 0.0, 0.0),
}
BESIDE = (*SIDES, "next_to", "between")
SUPPORTS = ("on", "inside", "covering", "hanging")
OUT_OF_THE_WAY = ("clear_of", "off")
PLACINGS = (*SUPPORTS, *BESIDE, *OUT_OF_THE_WAY, "under", "blocking")
POSTURES = ("upright", "lying", "upside_down")
SHAPINGS = ("folded", "straight", "along", "around")
POURINGS = ("poured", "emptied")
# Each state of a moving part, and its opposite. Unless a scene says otherwise, parts start closed or off.
STATES = {"open": "closed", "closed": "open", "turned_on": "turned_off", "turned_off": "turned_on"}
ENGAGED = ("open", "turned_on")
