"""The things that a sentence speaks of, and the scene objects that they become."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from simgen.assets import FAMILIES
from simgen.physics.solids import Vector
from simgen.scenes.instances import typical
from simgen.scenes.room import TABLE
from simgen.scenes.spec import SceneObject

# Times the family's typical size. Small stays smaller than large when each episode scales both by 1 ± 0.15, and a
# large can still fits in an 80 mm gripper.
SIZE_FACTORS = {"small": 0.8, "large": 1.2}


@dataclass(eq=False)
class Thing:
    """The table, an object, or the `part` of an `owner`. Colour and size are what the sentence said, if anything."""

    category: str
    color: str | None = None
    size: str | None = None
    owner: "Thing | None" = None
    part: str = ""

    def __str__(self) -> str:
        return "the " + " ".join(filter(None, (self.size, self.color, self.part or self.category))).replace("_", " ")

    @property
    def movable(self) -> bool:
        return self.category != TABLE and not FAMILIES[self.category].fixed

    @property
    def parts(self) -> list[str]:
        return [] if self.category == TABLE or self.owner else list(typical(self.category).parts)

    @property
    def height(self) -> float:
        """How far up its owner a part is, in metres."""
        return typical(self.category).parts[self.part].affordances.origin[2]

    @property
    def depth(self) -> float | None:
        """How deep its cavity is, in metres: 0 for a surface, and None if nothing can rest on it."""
        if self.category == TABLE:
            return 0.0
        piece = typical(self.category)
        area = (piece.parts[self.part] if self.part else piece).affordances.area
        return area.height if area else None


def scene_objects(things: Sequence[Thing]) -> dict[Thing, SceneObject]:
    """Give each object an id. Beside "the small box", a box of unstated size is made large, to rule it out."""
    objects = {}
    for thing in things:
        kind = [other for other in things if other.category == thing.category]
        size = thing.size or _other_size(kind)
        objects[thing] = SceneObject(
            id=_id(thing, kind),
            category=thing.category,
            color=thing.color,
            size=_metres(thing.category, size) if size else None,
        )
    return objects


def _id(thing: Thing, kind: list[Thing]) -> str:
    if len(kind) == 1:
        return thing.category
    alike = [other for other in kind if (other.size, other.color) == (thing.size, thing.color)]
    number = str(alike.index(thing) + 1) if len(alike) > 1 else None
    return "_".join(filter(None, (thing.size, thing.color, thing.category, number)))


def _other_size(kind: list[Thing]) -> str | None:
    taken = {thing.size for thing in kind if thing.size}
    return next((size for size in SIZE_FACTORS if size not in taken), None) if taken else None


def _metres(category: str, size: str) -> Vector:
    family = FAMILIES[category]
    x, y, z = np.clip(np.round(np.multiply(family.size, SIZE_FACTORS[size]), 4), family.smallest, family.largest)
    return float(x), float(y), float(z)
