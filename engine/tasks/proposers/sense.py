"""Which things a person would put where. Geometry allows a hammer in the toaster, and this does not.

A family that is not named here can still be carried, and stored in anything roomy that is found in the same room.
"""

from simgen.assets import FAMILIES

_KINDS = {
    "fruit": "apple banana lemon orange pear",
    "groceries": "can carton cereal_box packet squeeze_bottle jar",
    "chilled": "bottle can carton packet squeeze_bottle jar",
    "drinkware": "cup glass mug",
    "crockery": "bowl plate ramekin",
    "cookware": "kettle moka_pot pan pot",
    "cutlery": "fork knife spatula spoon",
    "stationery": "book computer_mouse pen phone stapler tape_roll",
    "tools": "battery hammer screwdriver tape_roll wrench",
    "toys": "ball box",
    "ornaments": "candle plant vase",
}
# The hosts that are for something in particular, with the kinds and the families that each is for.
_TAKES = {
    "bin": "battery bottle can carton packet sponge banana",
    "bowl": "fruit toys packet sponge battery",
    "caddy": "stationery battery screwdriver",
    "coaster": "drinkware bottle can candle",
    "coffee_machine": "cup mug",
    "cupboard": "groceries drinkware bowl ramekin bottle candle battery paint_can tape_roll box",
    "cutting_board": "fruit bread knife packet",
    "dish_rack": "drinkware crockery cutlery sponge",
    "fridge": "fruit chilled",
    "jar": "battery",
    "microwave": "cup mug bowl ramekin",
    "mug_tree": "mug",
    "paint_can": "",
    "pan": "bread packet apple pear",
    "peg_block": "peg",
    "pen_holder": "pen screwdriver",
    "plate": "fruit bread packet drinkware fork spoon ramekin",
    "pot": "apple lemon pear orange",
    "ramekin": "battery lemon",
    "stove": "cookware",
    "toaster": "bread",
    "toolbox": "tools",
    "wine_rack": "wine_bottle bottle",
}
_ROOMY = 0.12  # m that a floor measures each way, for it to hold things in general

PILED = ("box", "bowl", "can", "plate")
"""What is put on another of its kind."""
KEPT_UPRIGHT = ("kettle", "moka_pot", "plant", "vase", "candle", "jar", "paint_can", "phone", "bread", "pen_holder")
"""What nobody lays down or turns over."""
FRAGILE = ("glass", "vase", "candle", "wine_bottle", "plant")
"""What one is told to mind."""


def belongs(guest: str, host: str, floor: float) -> bool:
    """Whether one family is put in or on another, whose floor is this wide in metres."""
    if host in _TAKES:
        return any(guest in _KINDS.get(word, word).split() for word in _TAKES[host].split())
    return floor >= _ROOMY and guest != host and not set(FAMILIES[guest].settings).isdisjoint(FAMILIES[host].settings)


def akin(one: str, other: str) -> bool:
    """Whether two families are found side by side: they are of a kind, or one holds the other, or nothing is known."""
    known = [set(families.split()) for families in _KINDS.values()]
    if any({one, other} <= kind for kind in known) or belongs(one, other, 0.0) or belongs(other, one, 0.0):
        return True
    return not any(one in kind for kind in known)
