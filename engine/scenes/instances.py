"""Which object stands for each entry of a scene: its size, colour, material and mass in one variant."""

from dataclasses import dataclass
from functools import cache, lru_cache

from simgen.assets import COLORS, FAMILIES
from simgen.assets.colors import confusable
from simgen.assets.family import Piece
from simgen.assets.liquids import LOOKS_LIKE
from simgen.assets.materials import MATERIALS
from simgen.core.seeding import rng
from simgen.physics.solids import Vector
from simgen.scenes.spec import Scene, SceneObject

# A variant other than 0 makes each object up to this much flatter. Nothing grows, so what fits in variant 0 fits in
# all. Furniture keeps its proportions, since things must still fit in it.
MAX_SQUASH = 0.12
OTHER_MATERIAL = 0.4  # the chance that such a variant makes a thing of one of its family's less usual materials


@dataclass(frozen=True)
class Instance:
    item: SceneObject
    size: Vector
    color: str
    material: str
    mass: float
    piece: Piece


@dataclass(frozen=True)
class _Kind:
    """What a variant chooses for all the objects that are described alike."""

    color: str
    material: str
    squash: float


@cache
def typical(category: str) -> Piece:
    """An ordinary member of a family, for questions that any member would answer alike."""
    family = FAMILIES[category]
    return _build(category, family.size, family.colors[0])


def instances(scene: Scene, variant: int) -> list[Instance]:
    """The scene's objects in a variant.

    What was stated is shown. Objects whose descriptions differ in nothing but size are made alike in all else, so that
    only size or place tells them apart. Two others of one family share no colour or material that was left open.
    """
    kinds: dict[tuple[str | None, ...], _Kind] = {}
    for item in scene.objects:
        if _description(item) not in kinds:
            kinds[_description(item)] = _choose(item, scene, kinds, variant)
    hosts = {item.fits for item in scene.objects}
    result = []
    for item in scene.objects:
        family, kind, size = FAMILIES[item.category], kinds[_description(item)], _fitted_size(item, scene)
        if kind.squash and item.movable and not (item.fits or item.id in hosts):
            size = (size[0], size[1], max(family.smallest[2], round(size[2] * (1 - kind.squash), 4)))
        if kind.squash and family.soft and not family.round:  # which has one size in all of a variant's episodes
            size = (max(family.smallest[0], round(size[0] * (1 - kind.squash), 4)), size[1], size[2])
        heft = MATERIALS[kind.material].heft / MATERIALS[family.materials[0]].heft
        mass = item.mass or heft * family.mass_of(size)
        result.append(Instance(item, size, kind.color, kind.material, mass, _build(item.category, size, kind.color)))
    return result


@lru_cache(maxsize=512)
def _build(category: str, size: Vector, color: str) -> Piece:
    # Refinement compiles much the same scene in every round.
    return FAMILIES[category].build(size, COLORS[color])


def _description(item: SceneObject) -> tuple[str | None, ...]:
    """Scenery has no twins, since a row of equal jars would look staged."""
    return item.category, item.color, item.accent, item.material, item.id if item.fixed else None


def _fitted_size(item: SceneObject, scene: Scene) -> Vector:
    if item.fits and FAMILIES[(host := scene.object(item.fits)).category].lid == item.category:
        return (*host.nominal_size[:2], item.nominal_size[2])
    return item.nominal_size


def _choose(item: SceneObject, scene: Scene, earlier: dict[tuple[str | None, ...], _Kind], variant: int) -> _Kind:
    family, draw = FAMILIES[item.category], rng(variant, "instance", item.id)
    which_color, which_material, unusual, squash = (
        draw.random(4).tolist() if variant or item.fixed else (0.0, 0.0, 1.0, 0.0)
    )
    kin = [other for other in scene.objects if other.category == item.category]

    # "The wooden bowl" must be the only bowl of wood.
    named = {other.material for other in kin}
    materials = [name for name in family.materials if name not in named] or [n for n in MATERIALS if n not in named]
    materials = materials or list(family.materials)
    if len(materials) > 1 and unusual < OTHER_MATERIAL:
        materials = [materials[1 + int(which_material * (len(materials) - 1))]]
    material = item.material or materials[0]

    stated = {color for other in scene.objects for color in (other.color, other.accent) if color}
    stated |= {LOOKS_LIKE[other.liquid] for other in scene.objects if other.liquid}  # so that a liquid shows
    chosen = {kind.color for kind in earlier.values()}
    of_kin = {color for other in kin for color in (other.color, other.accent) if color}
    if not item.fixed:
        of_kin |= {kind.color for description, kind in earlier.items() if description[0] == item.category}
    usual = (item.material and MATERIALS[item.material].colors) or family.colors
    # A colour of its own if one is left, and in a full room at least one that none of its family has.
    options = ((usual, stated | chosen), (usual, stated), (usual, of_kin), (COLORS, stated), (COLORS, of_kin))
    palettes = (
        [name for name in names if name not in taken and not any(confusable(name, other) for other in of_kin)]
        for names, taken in options
    )
    palette = next(filter(None, palettes), list(usual))
    return _Kind(item.color or palette[int(which_color * len(palette))], material, MAX_SQUASH * squash)
