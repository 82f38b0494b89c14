"""The errands that tasks are made of. Each asks for things by what they afford, and says what it wants done.

A new one is a function here and a line in a table at the end.
"""

import contextlib
from collections.abc import Callable, Sequence
from typing import NamedTuple

from simgen.assets import FAMILIES
from simgen.scenes.naming import lid_of
from simgen.scenes.spec import Condition, SceneObject
from simgen.tasks.proposers import sense
from simgen.tasks.proposers.stage import NothingSuits, Place, Stage

TALL = 1.8  # times its width, from which a thing is stood up or laid down
SQUAT = 1.1  # times its width, up to which a thing that is pushed does not tip
LOWEST_PUSHED = 0.018  # m: fingertips would ride over anything thinner
LARGEST_FLIPPED = 0.09  # m, since it must be pinched across two of its sides in turn

_SIDES = {
    "left_of": "to the left of",
    "right_of": "to the right of",
    "in_front_of": "in front of",
    "behind": "behind",
    "next_to": "next to",
}
_TABLE = {
    "center": "the center",
    "left": "the left side",
    "right": "the right side",
    "front": "the front",
    "back": "the back",
}


class Errand(NamedTuple):
    """Clauses of an instruction, and the conditions that they must be read as."""

    clauses: list[str]
    goal: list[Condition]
    keep: Sequence[Condition] = ()


def listed(phrases: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))


def _names(stage: Stage, items: Sequence[SceneObject]) -> str:
    return listed([stage.stock.called(item.id) for item in items])


def _put(stage: Stage, guests: Sequence[SceneObject], place: Place, subject: str = "") -> Errand:
    host, area, stock = stage.owner(place), place.area, stage.stock
    verb, preposition, predicate = "put", "in", "inside"
    if area is None:
        verb, preposition, predicate = "hang", "on", "on"
    elif place.name == f"{host.id}.{stock.shape(host.id).below}" and len(stock.places[host.id]) == 1:
        preposition = "under"
    elif area.snug and not place.control:
        verb, preposition = "insert", "into"
    elif area.roofed and not area.door:
        preposition = "on"
    elif area.cradle or area.height < min(area.half) / 3:  # too shallow for anything to be called in it
        preposition, predicate = "on", "on"
    clause = f"{verb} {subject or _names(stage, guests)} {preposition} {stock.called(place.name)}"
    return Errand([clause], [Condition.of(predicate, guest.id, place.name) for guest in guests])


def _shut_and_started(stage: Stage, errand: Errand, place: Place) -> Errand:
    """With the door shut and the appliance on, as far as it has them."""
    clauses, goal = list(errand.clauses), list(errand.goal)
    if place.gate:
        clauses.append("close it")
        goal.append(Condition.of("closed", place.gate))
    if place.control and stage.chance(0.7):
        clauses.append("turn it on")
        goal.append(Condition.of("turned_on", place.control))
    return Errand(clauses, goal)


def put_somewhere(stage: Stage) -> Errand:
    place = stage.place(
        lambda place: not place.gate and not place.control and not lid_of(stage.stock.scene, place.name)
    )
    return _put(stage, stage.guests(place, stage.several()), place)


def fit_in(stage: Stage) -> Errand:
    """Onto a hook, or into a hole or a cradle."""
    place = stage.place(lambda place: not place.area or place.area.snug or place.area.cradle)
    return _put(stage, stage.guests(place, 1), place)


def put_away(stage: Stage) -> Errand:
    place = stage.place(lambda place: place.gate and not place.control)
    return _shut_and_started(stage, _put(stage, stage.guests(place, stage.several()), place), place)


def use_appliance(stage: Stage) -> Errand:
    place = stage.place(lambda place: place.control)
    return _shut_and_started(stage, _put(stage, stage.guests(place, 1), place), place)


def fetch(stage: Stage) -> Errand:
    """From a place where it starts to an open one."""
    source = stage.place(lambda place: place.area and place.area.height and _is_cupboard_like(stage, place))
    target = stage.place(lambda place: stage.owner(place).movable and not FAMILIES[stage.owner(place).category].lid)
    guests = stage.guests(source, stage.several(), also=target)
    put, start = _put(stage, guests, target, "them" if guests[1:] else "it"), _put(stage, guests, source)
    away = "out of" if " in " in start.clauses[0] or " into " in start.clauses[0] else "from"
    clauses = [f"take {_names(stage, guests)} {away} {stage.stock.called(source.name)}", *put.clauses]
    if source.gate and stage.chance(0.6):
        return Errand(
            [*clauses, f"close {stage.stock.called(source.gate)}"], [*put.goal, Condition.of("closed", source.gate)]
        )
    return Errand(clauses, put.goal)


def _is_cupboard_like(stage: Stage, place: Place) -> bool:
    """Whether things are kept in it: it is furniture that is reached into from the front or by a drawer."""
    return bool(place.area and place.area.roofed) or stage.stock.shape(place.name).is_drawer


def _set_part(stage: Stage, opens: bool, verbs: dict[str, str]) -> Errand:
    item = stage.draw(lambda item: stage.stock.joints(item.id, opens))
    part, state = stage.choice(stage.stock.joints(item.id, opens)), stage.choice(list(verbs))
    joint, name = stage.stock.shape(part).joint, stage.stock.called(part)
    if joint and joint.kind == "button":  # It stays down, and one that belongs to no appliance is only pressed.
        verb = "turn on" if stage.stock.places[item.id] else "press"
        return Errand([f"{verb} {name}"], [Condition.of("turned_on", part)])
    return Errand([f"{verbs[state]} {name}"], [Condition.of(state, part)])


def open_or_close(stage: Stage) -> Errand:
    return _set_part(stage, True, {"open": "open", "closed": "close"})


def switch(stage: Stage) -> Errand:
    return _set_part(stage, False, {"turned_on": "turn on", "turned_off": "turn off"})


def use_lid(stage: Stage) -> Errand:
    vessel = stage.draw(lambda item: lid_of(stage.stock.scene, item.id))
    name, (place,) = stage.stock.called(vessel.id), stage.stock.places[vessel.id]
    match stage.choice(["off", "on", "fill"]):
        case "off":
            return Errand([f"take the lid off {name}"], [Condition.of("open", vessel.id)])
        case "on":
            return Errand([f"put the lid on {name}"], [Condition.of("closed", vessel.id)])
    put = _put(stage, stage.guests(place, 1), place)
    return Errand([*put.clauses, "close it"], [*put.goal, Condition.of("closed", vessel.id)])


def pile(stage: Stage) -> Errand:
    things = [stage.portable(lambda item: item.category in sense.PILED, piling=True)]
    for _ in range(stage.several()):
        with contextlib.suppress(NothingSuits):
            things.append(stage.portable(lambda item: item.category == things[0].category, piling=True))
    if len(things) < 2:
        raise NothingSuits
    pairs = list(zip(things[1:], things, strict=False))
    clauses = [f"stack {_names(stage, [upper])} on {_names(stage, [lower])}" for upper, lower in pairs]
    return Errand(clauses, [Condition.of("on", upper.id, lower.id) for upper, lower in pairs])


def _on_the_table(stage: Stage, verb: str, item: SceneObject, manner: Sequence[str] = ()) -> Errand:
    name, keep = stage.stock.called(item.id), [Condition.of(each, item.id) for each in manner]
    if stage.chance(0.3):
        place = stage.choice(list(_TABLE))
        clause = f"{'move' if verb == 'put' else verb} {name} to {_TABLE[place]} of the table"
        return Errand([clause], [Condition.of("on", item.id, f"table.{place}")], keep)
    side, landmark = stage.choice(list(_SIDES)), stage.portable(lambda other: sense.akin(item.category, other.category))
    return Errand(
        [f"{verb} {name} {_SIDES[side]} {_names(stage, [landmark])}"], [Condition.of(side, item.id, landmark.id)], keep
    )


def arrange(stage: Stage) -> Errand:
    return _on_the_table(stage, "put", stage.portable())


def slide(stage: Stage) -> Errand:
    return _on_the_table(stage, "slide", stage.portable(lambda item: not _rolls(stage, item)), ["grounded"])


def push(stage: Stage) -> Errand:
    def stays_up(item: SceneObject) -> bool:
        return LOWEST_PUSHED <= item.nominal_size[2] <= SQUAT * min(item.nominal_size[:2]) and not _rolls(stage, item)

    return _on_the_table(stage, "push", stage.portable(stays_up), ["grounded", "ungrasped"])


def _rolls(stage: Stage, item: SceneObject) -> bool:
    """Whether it is about as round from the side as from above, or is grown and so has no flat base."""
    x, _, z = item.nominal_size
    family = FAMILIES[item.category]
    return "organic" in family.materials[:1] or (family.round and x == z and not stage.stock.shape(item.id).area)


def reorient(stage: Stage) -> Errand:
    def turnable(item: SceneObject) -> bool:
        return item.category not in sense.KEPT_UPRIGHT and not _rolls(stage, item)

    if stage.chance(0.25):
        item = stage.portable(lambda each: turnable(each) and _is_block(stage, each))
        return Errand([f"turn {_names(stage, [item])} upside down"], [Condition.of("upside_down", item.id)])
    item = stage.portable(lambda each: turnable(each) and each.nominal_size[2] >= TALL * max(each.nominal_size[:2]))
    if stage.chance(0.6):
        return Errand([f"stand {_names(stage, [item])} upright"], [Condition.of("upright", item.id)])
    return Errand([f"lay {_names(stage, [item])} on its side"], [Condition.of("lying", item.id)])


def _is_block(stage: Stage, item: SceneObject) -> bool:
    area, size = stage.stock.shape(item.id).area, item.nominal_size
    return bool(area and not area.height and not area.round) and max(size) <= min(LARGEST_FLIPPED, TALL * min(size))


def clear_the_way(stage: Stage) -> Errand:
    place = stage.place(lambda place: place.gate and place.area and (place.area.roofed or place.name == place.gate))
    owner = stage.owner(place)
    if owner.movable or place.gate is None:
        raise NothingSuits
    blocker = stage.portable(lambda item: item.nominal_size[2] > max(item.nominal_size[:2]))
    clauses = [f"move {_names(stage, [blocker])} out of the way", f"open {stage.stock.called(place.gate)}"]
    return Errand(clauses, [Condition.of("clear_of", blocker.id, owner.id), Condition.of("open", place.gate)])


def carefully(stage: Stage) -> Errand:
    errand = put_somewhere(stage)
    minded = stage.portable(lambda item: item.category in sense.FRAGILE)
    words, predicate = stage.choice([("moving", "still"), ("touching", "untouched"), ("knocking over", "upright")])
    return Errand(
        [f"{errand.clauses[0]} without {words} {_names(stage, [minded])}"],
        errand.goal,
        [Condition.of(predicate, minded.id)],
    )


def take_hold(stage: Stage) -> Errand:
    item = stage.portable()
    verb, predicate = stage.choice([("reach for", "reached"), ("pick up", "lifted")])
    return Errand([f"{verb} {_names(stage, [item])}"], [Condition.of(predicate, item.id)])


Maker = Callable[[Stage], Errand]

ANYWHERE: tuple[Maker, ...] = (
    *(put_somewhere, put_away) * 2,
    fit_in,
    use_appliance,
    use_lid,
    pile,
    open_or_close,
    switch,
)
"""They take a scene as it is. Those that are listed twice have by far the most variety."""
ABOUT_THE_TABLE: tuple[Maker, ...] = (arrange, reorient)
"""So do these, but they serve no end that a person would see, so a task has at most one."""
SETTING_UP: tuple[Maker, ...] = (fetch, clear_the_way)
"""Their words say how the scene starts, so they are only for a scene that is made from the words."""
ALONE: tuple[Maker, ...] = (take_hold, carefully, push, slide)
"""Nothing can follow them, or in the case of a push or a slide, share the clear table that it needs."""
