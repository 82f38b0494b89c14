"""Which object stands for each entry of a scene: its size, colour and mass in one variant."""

from dataclasses import dataclass
from functools import cache

from simgen.assets import COLORS, FAMILIES
from simgen.assets.family import Piece
from simgen.core.seeding import rng
from simgen.physics.solids import Vector
from simgen.scenes.spec import Scene, SceneObject

# A variant other than 0 makes each object up to this much flatter. Nothing grows, so what fits in variant 0 fits in
# all. Furniture keeps its proportions, since things must still fit in it.
MAX_SQUASH = 0.12


@dataclass(frozen=True)
class Instance:
    item: SceneObject
    size: Vector
    color: str
    mass: float
    piece: Piece


@cache
def typical(category: str) -> Piece:
    """An ordinary member of a family, for questions that any member would answer alike."""
    family = FAMILIES[category]
    return family.build(family.size, COLORS[family.colors[0]])


def instances(scene: Scene, variant: int) -> list[Instance]:
    """The scene's objects in a variant. A colour that was stated is kept, and no other object is given it."""
    taken = {item.color for item in scene.objects}
    result = []
    for item in scene.objects:
        family, draw = FAMILIES[item.category], rng(variant, "instance", item.id)
        palette = [name for name in family.colors if name not in taken] or [n for n in COLORS if n not in taken]
        palette = palette or list(family.colors)
        color = item.color or palette[int(draw.integers(len(palette))) if variant else 0]
        taken.add(color)
        size = item.nominal_size
        if variant and not family.fixed:
            size = (size[0], size[1], max(family.smallest[2], round(size[2] * (1 - draw.uniform(0, MAX_SQUASH)), 4)))
        result.append(Instance(item, size, color, item.mass or family.mass_of(size), family.build(size, COLORS[color])))
    return result
