"""The parametric object families. A new one is a file here and a line in this table."""

from simgen.assets.families import basket, bottle, bowl, box, cabinet, can, mug, plate, tray
from simgen.assets.family import Family

FAMILIES: dict[str, Family] = {
    "basket": basket.FAMILY,
    "bottle": bottle.FAMILY,
    "bowl": bowl.FAMILY,
    "box": box.FAMILY,
    "cabinet": cabinet.FAMILY,
    "can": can.FAMILY,
    "mug": mug.FAMILY,
    "plate": plate.FAMILY,
    "tray": tray.FAMILY,
}
