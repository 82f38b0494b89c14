"""The rooms that a scene's `setting` may name. A new one is a file here, a line in this table and a `Setting`."""

from simgen.scenes.interiors import bare, kitchen, office, workshop
from simgen.scenes.interiors.interior import Interior

INTERIORS: dict[str, Interior] = {
    "table": bare.INTERIOR,
    "kitchen": kitchen.INTERIOR,
    "office": office.INTERIOR,
    "workshop": workshop.INTERIOR,
}
