"""The things that a proposal may use, what each affords, and what to call it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from math import prod
from typing import NamedTuple, TypeVar

import numpy as np

from simgen.assets import FAMILIES
from simgen.assets.affordances import Affordances, Area
from simgen.scenes.naming import lid_of, owner_of, parts_of, shape_of
from simgen.scenes.spec import Scene, SceneObject, Setting
from simgen.tasks.language.recall import recalled, thing_named
from simgen.tasks.language.wording import called
from simgen.tasks.proposers import sense

Option = TypeVar("Option")

PORTABLE = 0.21  # m: a longer thing is something that others are put in
MAX_FURNITURE = 2  # pieces in one task. A third stands at the edge of the arm's reach.
MOST_GUESTS = 4
FILL = 0.28  # of a floor that its guests may cover, which leaves the fingers room between them
MOST_SHUT = 2  # guests in a drawer, where each must lie flat on the floor
WELL_FILL = 0.65  # of a deep container's length that a guest may span, since the hand goes down into it too
WELL_DEPTH = 0.075  # m, past which the fingers alone do not reach the floor
DRAWER_OPEN = 0.55  # of a drawer's floor that is uncovered when it is pulled out
HAND_HEIGHT = 0.09  # m that the hand needs over what it carries under a roof
PILE_COLORS = {"box": 4}  # how many of a family that piles a stock holds, if not two


class Place(NamedTuple):
    """Where things can be put. `gate` must be open to get at it, and `control` switches its owner."""

    name: str
    area: Area | None  # None for a hook
    gate: str | None
    control: str | None


class Stock:
    """A scene's things, with what does not change from one proposal to the next.

    Args:
        spares: Those that are told from their kin by colour. Naming one brings a look-alike into a new scene.
    """

    def __init__(self, scene: Scene, usable: Iterable[str], spares: Iterable[str] = ()) -> None:
        self.scene, self.spares, self._known = scene, set(spares), recalled(scene)
        self.items = [scene.object(name) for name in usable if not scene.object(name).fits or not self._is_lid(name)]
        self.places = {item.id: self._places(item.id) for item in self.items}

    def shape(self, name: str) -> Affordances:
        return shape_of(self.scene, name)

    def called(self, name: str) -> str:
        return called(thing_named(self._known, name), self._known)

    def joints(self, name: str, opens: bool) -> list[str]:
        """Its parts that open, or those that switch."""
        return [part for part, s in parts_of(self.scene, name).items() if s.joint and s.joint.opens == opens]

    def swings(self, item: SceneObject) -> bool:
        """Whether it has a door, drawers or a hinged lid. Two of those would sweep most of the table between them."""
        return bool(self.joints(item.id, opens=True))

    def needs_room(self, item: SceneObject) -> bool:
        """Whether it is worked from over the table and from its side, so that other furniture would be in the way."""
        return any(place.area and place.area.door and not place.area.roofed for place in self.places[item.id])

    def is_portable(self, item: SceneObject) -> bool:
        small = max(item.nominal_size[:2]) <= PORTABLE and not FAMILIES[item.category].lidded
        shape = self.shape(item.id)
        # A board or a coaster has only the one grasp of last resort, and is there to have things put on it.
        return item.movable and small and len(shape.grasps) > (1 if shape.area else 0)

    def takes(self, place: Place, guests: Sequence[SceneObject]) -> bool:
        """Whether they belong there, and would fit together at about their nominal sizes."""
        host, area = self.scene.object(place.name), place.area
        if not all(sense.belongs(each.category, host.category, 2 * min(area.half) if area else 0) for each in guests):
            return False
        if area is None or area.snug or area.cradle or place.control:
            return len(guests) == 1 and (area is not None or self.shape(guests[0].id).eye is not None)
        # Under a roof the hand has one way in, and the first guest blocks it.
        most = (
            1 if area.roofed or area.door or lid_of(self.scene, host.id) else MOST_SHUT if place.gate else MOST_GUESTS
        )
        if len(guests) > most:
            return False
        floor = [2 * half + area.flare for half in area.half]
        floor[0] *= DRAWER_OPEN if self.shape(place.name).is_drawer else 1.0
        room = area.height - HAND_HEIGHT if area.roofed else area.height if place.gate else np.inf
        longest = WELL_FILL * max(floor) if area.height > WELL_DEPTH and host.movable else np.inf
        for guest in guests:
            if max(guest.nominal_size[:2]) > longest:
                return False
            if guest.nominal_size[2] > room:
                return False
            if area.height and any(np.greater(sorted(guest.nominal_size[:2]), sorted(floor))):
                return False
        return len(guests) == 1 or sum(prod(each.nominal_size[:2]) for each in guests) <= FILL * prod(floor)

    def _is_lid(self, name: str) -> bool:
        return lid_of(self.scene, self.scene.object(name).fits or name) == name

    def _places(self, name: str) -> list[Place]:
        own, control = self.shape(name), next(iter(self.joints(name, opens=False)), None)
        if own.hook:
            return [Place(name, None, None, None)]
        parts = {part: s for part, s in parts_of(self.scene, name).items() if s.area and not s.area.cradle}
        places = []
        for part, shape in (parts or {name: own}).items():
            if area := (self.shape(f"{name}.{shape.rooms[0]}") if shape.rooms else shape).area:
                gate = part if shape.is_drawer else name if area.door or FAMILIES[self._family(name)].lidded else None
                places.append(Place(part, area, gate, control and name))
        return places

    def _family(self, name: str) -> str:
        return self.scene.object(name).category


@cache
def stock_of(setting: Setting) -> Stock:
    """One of every family that is found in a room, and a few of those that pile, in different colours."""
    objects = []
    for name, family in FAMILIES.items():
        if setting not in family.settings:
            continue
        colors = family.colors[: PILE_COLORS.get(name, 2)] if name in sense.PILED else ()
        objects += [SceneObject(id=f"{color}_{name}", category=name, color=color) for color in colors]
        objects.append(SceneObject(id=name, category=name))
        objects += [SceneObject(id=f"{name}_lid", category=family.lid, fits=name)] if family.lid else []
    return Stock(Scene(objects=tuple(objects)), [item.id for item in objects], [i.id for i in objects if i.color])


class Stage:
    """One proposal's draws from a stock. No thing is drawn twice, and families that have been used less come sooner.

    Args:
        brief: Whether the task is short, and so has room on its table for look-alikes.
    """

    def __init__(self, stock: Stock, random: np.random.Generator, used: Counter[str], brief: bool) -> None:
        self.stock, self.random, self._used, self._brief = stock, random, used, brief
        self.cast: list[SceneObject] = []
        self.skills_left = 0  # before the plan is as long as it is meant to be

    def choice(self, options: Sequence[Option]) -> Option:
        """Raises `NothingSuits` if there is none."""
        if not options:
            raise NothingSuits
        return options[int(self.random.integers(len(options)))]

    def chance(self, probability: float) -> bool:
        return bool(self.random.random() < probability)

    def several(self) -> int:
        """How many things to move. A long task is better for one errand with many than for many with one."""
        most = min(max(self.skills_left // 2, 1), MOST_GUESTS)  # Each is a pick and a place.
        return int(self.random.integers((most + 1) // 2, most + 1))

    def draw(self, suits: Callable[[SceneObject], object], piling: bool = False) -> SceneObject:
        """A thing that suits, which joins the cast. Raises `NothingSuits` if there is none."""
        options = [item for item in self.stock.items if self._is_free(item, piling) and suits(item)]
        if not options:
            raise NothingSuits
        kin = Counter(item.category for item in options)
        weights = np.array([1 / (kin[item.category] * (1 + self._used[item.category])) for item in options])
        self.cast.append(options[self.random.choice(len(options), p=weights / weights.sum())])
        return self.cast[-1]

    def _is_free(self, item: SceneObject, piling: bool) -> bool:
        spares, kin = self.stock.spares, [each for each in self.cast if each.category == item.category]
        if item in kin:
            return False
        if not item.movable:
            furniture = [each for each in self.cast if not each.movable]
            most = 1 if any(map(self.stock.needs_room, (item, *furniture))) else MAX_FURNITURE
            return len(furniture) < most and sum(map(self.stock.swings, (item, *furniture))) < 2
        if item.id in spares:
            return (piling or self._brief) and all(each.id in spares for each in kin)
        return not (spares and (piling or kin))

    def portable(self, suits: Callable[[SceneObject], object] = bool, piling: bool = False) -> SceneObject:
        return self.draw(lambda item: self.stock.is_portable(item) and suits(item), piling)

    def place(self, suits: Callable[[Place], object]) -> Place:
        owner = self.draw(lambda item: any(map(suits, self.stock.places[item.id])))
        return self.choice([place for place in self.stock.places[owner.id] if suits(place)])

    def guests(self, place: Place, most: int, also: Place | None = None) -> list[SceneObject]:
        """From one to `most` things that suit a place, and another if one is given."""
        found: list[SceneObject] = []
        places = [each for each in (place, also) if each]
        while len(found) < most:
            try:
                found.append(self.portable(lambda item: all(self.stock.takes(p, [*found, item]) for p in places)))
            except NothingSuits:
                if not found:
                    raise
                break
        return found

    def owner(self, place: Place) -> SceneObject:
        return self.stock.scene.object(owner_of(place.name))


class NothingSuits(Exception):
    """The stock lacks what an errand needs."""
