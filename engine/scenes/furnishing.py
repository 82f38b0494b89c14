"""Fill a scene with things that its task does not mention."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from math import cos, pi, sin

import numpy as np

from simgen.assets import FAMILIES
from simgen.assets.affordances import Affordances
from simgen.core.errors import InputError
from simgen.core.seeding import rng
from simgen.scenes.instances import typical
from simgen.scenes.interiors import INTERIORS
from simgen.scenes.interiors.interior import Ledge
from simgen.scenes.spec import MAX_OBJECTS, Region, Scene, SceneObject
from simgen.scenes.sweeps import with_parts

LOOSE = 3  # of the things that furnish a room. Each costs a step as much as many pieces of scenery do.
DISTRACTOR_SIDE = 0.16  # m: a longer thing would crowd out the task's own
# Every family comes once before any comes twice. If room runs out, the next try favours small things by this power of
# their length.
THRIFTS = (0, 1, 2, 4)
# Families are made small for a gripper. Out of its reach they may be this much larger, which is nearer life.
SCENERY_GROWTH = 1.3
SHIFT, TURN = 0.008, 0.15  # m and rad to each side, by which a thing varies in its place in a row

# Strips of the table that no ordinary region covers: the corners beside the robot's foot, the far edge, where tall
# things would hide the work, and the sides.
_CORNERS = tuple(
    Ledge((x, x + 0.125), y, 0.0, 0.0, 0.3, spare=x > -0.1)
    for x in (-0.25, -0.125, 0.0)
    for y in ((0.22, 0.8), (-0.8, -0.22))
)
_FAR = (Ledge((0.92, 1.05), (-0.79, 0.79), 0.0, 0.0, 0.1), Ledge((0.81, 0.92), (-0.5, 0.3), 0.0, 0.0, 0.1, spare=True))
_FAR_MIDDLE = (-0.2, 0.2)
_SIDES = tuple(Ledge((0.14, 0.8), y, 0.0, pi / 2, 0.2, spare=True) for y in ((0.66, 0.8), (-0.8, -0.66)))
# One word may mean any of a group: "the cup", "the fruit". The same goes for families whose names share a word.
_NAMESAKES = (
    {"cup", "mug", "glass"},
    {"bowl", "ramekin"},
    {"box", "packet", "carton"},
    {"pan", "pot"},
    {"basket", "bin"},
    {"apple", "banana", "lemon", "orange", "pear"},
    {"fork", "knife", "spatula", "spoon"},
    {"hammer", "screwdriver", "wrench"},
)
# These make sense only as part of a task, or are too large for a worktop.
_NEVER_ADDED = {"lid", "box_lid", "lidded_box", "peg", "peg_block", "button", "cabinet", "cupboard", "fridge", "shelf"}


@dataclass
class _Row:
    """The things on one ledge, each with its yaw and the length that it needs in every episode."""

    ledge: Ledge
    things: list[tuple[SceneObject, float, float]] = field(default_factory=list)

    @property
    def along(self) -> int:
        return int(self.ledge.y[1] - self.ledge.y[0] > self.ledge.x[1] - self.ledge.x[0])

    @property
    def free(self) -> float:
        low, high = (self.ledge.x, self.ledge.y)[self.along]
        return high - low - sum(length for *_, length in self.things)

    def take(self, item: SceneObject, scene: Scene) -> bool:
        """Add the item if there is room. Furniture faces out, and a long thing lies along the row."""
        family, shape = FAMILIES[item.category], _bounds(item.category)
        scale = (1 + scene.size_spread) * item.nominal_size[0] / family.size[0]
        depth, length = (2 * scale * max(-shape.low[k], shape.high[k]) for k in (0, 1))
        yaw = self.ledge.facing
        if depth > length and not family.fixed:
            depth, length, yaw = length, depth, yaw + pi / 2
        if not (shape.round and depth == length):
            depth, length = (a * cos(_turn(item)) + b * sin(_turn(item)) for a, b in ((depth, length), (length, depth)))
        length += scene.clearance + 2 * SHIFT
        near, far = (self.ledge.y, self.ledge.x)[self.along]
        if length > self.free or depth + scene.clearance > far - near or scale * shape.high[2] > self.ledge.headroom:
            return False
        self.things.append((item, yaw, length))
        return True

    def placed(self, random: np.random.Generator) -> Iterator[SceneObject]:
        """Each in a region of its own, so that a layout never has to search."""
        spans = [self.ledge.x, self.ledge.y]
        edge, middle = spans[self.along][0], sum(spans[1 - self.along]) / 2
        gaps = self.free * random.dirichlet(np.full(len(self.things) + 1, 3.0))
        for index, gap in zip(random.permutation(len(self.things)), gaps, strict=False):
            item, yaw, length = self.things[index]
            spans[self.along], spans[1 - self.along] = _about(edge + gap + length / 2, SHIFT), _about(middle, 0)
            edge += gap + length
            yield item.replace(region=Region(x=spans[0], y=spans[1], yaw=_about(yaw, _turn(item)), z=self.ledge.z))


def furnish(scene: Scene, count: int, seed: int = 0) -> Scene:
    """Add things that suit the scene's setting until it has `count` objects.

    A few lie loose round the edge of the table. The rest are scenery on the worktops and shelves, or at a bare table
    on its outer parts. None could be taken for an object that the scene already had.

    Raises:
        InputError: If there is no room for so many.
    """
    _check_count(count)
    wanted = count - len(scene.objects)
    for thrift in THRIFTS:
        added = _fill(scene, wanted, thrift, rng(seed, "furnish"))
        if len(added) >= wanted:
            return scene.replace(objects=[*scene.objects, *added])
    larger = "" if INTERIORS[scene.setting].ledges else ", or for a kitchen, an office or a workshop"
    most = len(scene.objects) + len(added)
    raise InputError(f"There is room for {most} objects here, not {count}. Ask for fewer{larger}.")


def add_distractors(scene: Scene, count: int, seed: int = 0) -> Scene:
    """Add `count` small, loose things in reach. None could be taken for an object that the scene already had."""
    _check_count(len(scene.objects) + count if count >= 0 else count)
    small = [
        name
        for name in _strangers(scene, rng(seed, "distractors"))
        if not FAMILIES[name].fixed and max(typical(name).affordances.size) <= DISTRACTOR_SIDE
    ]
    if count and not small:
        raise InputError(f"The scene already has every small thing that suits a {scene.setting}. Add objects by name.")
    objects = list(scene.objects)
    for index in range(count):
        objects.append(_item(small[index % len(small)], {item.id for item in objects}, loose=True, grown=False))
    return scene.replace(objects=objects)


def _fill(scene: Scene, wanted: int, thrift: int, random: np.random.Generator) -> list[SceneObject]:
    """As many of the `wanted` things as there is room for."""
    table, room = (
        [_Row(ledge) for ledge in ledges if _is_free(ledge, scene)]
        for ledges in (_table_ledges(scene), INTERIORS[scene.setting].ledges)
    )
    categories, ids = _strangers(scene, random), {item.id for item in scene.objects}
    # Appliances go first, and the largest first of all, while there is still room for them.
    categories.sort(key=lambda name: -_length(name) if FAMILIES[name].fixed else 0)
    used: Counter[str] = Counter()
    for index in range(wanted):
        loose = index < LOOSE
        names = sorted(categories, key=lambda name: (used[name] + 1) * _length(name) ** thrift)
        places = (
            (item, row)
            for rows in ((table,) if loose else (room, table))
            for spare in (False, True)
            for name in names
            if not (FAMILIES[name].fixed and (rows is table or used[name]))
            for item in [_item(name, ids, loose, grown=rows is room and not thrift)]
            for row in sorted((row for row in rows if row.ledge.spare == spare), key=lambda row: -row.free)
        )
        item = next((item for item, row in places if row.take(item, scene)), None)
        if item is None:
            break
        used[item.category] += 1
        ids.add(item.id)
    return [item for row in (*table, *room) for item in row.placed(random)]


def _check_count(count: int) -> None:
    if not 0 <= count <= MAX_OBJECTS:
        raise InputError(f"A scene holds up to {MAX_OBJECTS} objects, so it cannot have {count}.")


def _table_ledges(scene: Scene) -> tuple[Ledge, ...]:
    """Furniture stands at the sides, from where it may reach the far edge, and a third piece stands at that edge."""
    pieces = [
        typical(item.category) for item in scene.objects if not item.movable and not (item.region and item.region.z)
    ]
    if not pieces:
        return _CORNERS + _FAR + _SIDES
    corners, far = _CORNERS, _FAR if len(pieces) < 3 and not INTERIORS[scene.setting].ledges else ()
    if any(part.affordances.area and part.affordances.area.roofed for each in pieces for part in each.parts.values()):
        # What is reached into from the front stands further off, and needs room for its door and the wrist.
        return (*(ledge for ledge in corners if not ledge.spare), *(ledge._replace(y=_FAR_MIDDLE) for ledge in far))
    return corners + far


def _is_free(ledge: Ledge, scene: Scene) -> bool:
    """Whether no object of the scene may start on it."""
    return not any(
        region.z == ledge.z
        and all(a[0] <= b[1] and b[0] <= a[1] for a, b in ((region.x, ledge.x), (region.y, ledge.y)))
        for item in scene.objects
        if (region := item.region)
    )


def _strangers(scene: Scene, random: np.random.Generator) -> list[str]:
    """The families that suit the setting and that no object of the scene could be mistaken for, shuffled."""
    words = {word for item in scene.objects for word in item.category.split("_")}
    words |= {word for group in _NAMESAKES if group & words for word in group}
    names = [
        name
        for name, family in sorted(FAMILIES.items())
        if name not in _NEVER_ADDED
        and family.settings
        and words.isdisjoint(name.split("_"))
        and scene.setting in ("table", *family.settings)
    ]
    return [names[index] for index in random.permutation(len(names))]


def _item(category: str, taken: set[str], loose: bool, grown: bool) -> SceneObject:
    family = FAMILIES[category]
    names = (f"{category}_{number}" if number > 1 else category for number in range(1, len(taken) + 2))
    size = None
    if grown and not family.fixed:
        growth = min(SCENERY_GROWTH, *np.divide(family.largest, family.size))
        size = tuple(
            min(most, round(growth * length, 3)) for length, most in zip(family.size, family.largest, strict=True)
        )
    return SceneObject(
        id=next(name for name in names if name not in taken), category=category, size=size, fixed=not loose
    )


@cache
def _bounds(category: str) -> Affordances:
    piece = typical(category)
    return with_parts(piece.affordances, {name: part.affordances for name, part in piece.parts.items()})


def _length(category: str) -> float:
    return max(_bounds(category).size[:2])


def _turn(item: SceneObject) -> float:
    return 0.0 if FAMILIES[item.category].fixed else TURN  # an appliance stands square to the wall


def _about(middle: float, reach: float) -> tuple[float, float]:
    return round(float(middle - reach), 4), round(float(middle + reach), 4)
