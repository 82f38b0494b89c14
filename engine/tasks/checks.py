"""Whether a task's conditions speak of things that the scene has, and can hold together."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from simgen.assets import FAMILIES
from simgen.core.errors import InputError, unknown
from simgen.scenes.instances import typical
from simgen.scenes.relations import PLACINGS, SUPPORTS
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Condition, Scene
from simgen.world.predicates import PREDICATES
from simgen.world.predicates.predicate import Role

START_RELATIONS = (*PLACINGS, "open", "closed", "upright")
_OPPOSITES = ({"open", "closed"}, {"left_of", "right_of"}, {"in_front_of", "behind"})
_IN_HAND = ("grasped", "lifted")
_MOVES = (*SUPPORTS, "lifted", "open", "closed")
_DEEP = 0.045  # m of straight wall, past which a thing on a vessel's floor is in it and not on it


def check_conditions(
    scene: Scene, goal: Sequence[Condition], order: Sequence[Condition], keep: Sequence[Condition]
) -> None:
    """Raise `InputError`, naming the condition and what is wrong with it."""
    for condition in (*scene.relations, *goal, *order, *keep):
        _check_arguments(scene, condition)
    for relation in scene.relations:
        if relation.predicate not in START_RELATIONS:
            raise InputError(f"A scene cannot start with {relation}. It can with: {', '.join(START_RELATIONS)}.")
    for kept in keep:
        if PREDICATES[kept.predicate].in_hand:
            raise InputError(f"{kept} cannot be kept throughout, since the hand starts empty and away.")
        for step in (*order, *goal) if kept.predicate == "still" else ():
            if step.args[0] == kept.args[0] and step.predicate in _MOVES and step not in scene.relations:
                raise InputError(f"{step} and {kept} cannot hold at once: it would have to be moved.")
    _check_together(scene.relations)
    _check_together([*goal, *keep])


def _check_arguments(scene: Scene, condition: Condition) -> None:
    if condition.predicate not in PREDICATES:
        raise unknown("predicate", condition.predicate, PREDICATES)
    roles = PREDICATES[condition.predicate].roles
    if len(condition.args) != len(roles):
        raise InputError(f"{condition}: {condition.predicate!r} takes {len(roles)} of them, not {len(condition.args)}.")
    if len(set(condition.args)) < len(roles):
        raise InputError(f"{condition} relates a thing to itself.")
    for name, role in zip(condition.args, roles, strict=True):
        if fault := _unfit(scene, name, role):
            raise InputError(f"{condition}: {fault}.")
    if condition.predicate == "on" and _would_fall_in(scene, *condition.args):
        guest, host = condition.args
        raise InputError(
            f"{condition}: {guest} is narrower than {host}'s mouth and would fall in. Say `inside`, or `in`."
        )


def _would_fall_in(scene: Scene, guest: str, host: str) -> bool:
    """People say "on" for a plate, a tray or a bowl's floor, but not for that of a mug, a basket or a drawer."""
    if host == TABLE or "." in host:
        return host != TABLE
    family, area = FAMILIES[scene.object(host).category], typical(scene.object(host).category).affordances.area
    if area is None or area.height < _DEEP or area.flare:
        return False
    width, mouth = (min((item.size or FAMILIES[item.category].size)[:2]) for item in map(scene.object, (guest, host)))
    return width < mouth - (min(family.size[:2]) - 2 * min(area.half))


def _unfit(scene: Scene, name: str, role: Role) -> str | None:
    """Why `name` cannot play `role`, if it cannot."""
    if name == TABLE:
        return None if role == "surface" else "the table is only a surface to put things on"
    item = scene.object(name)
    piece = typical(item.category)
    parts = [f"{item.id}.{part}" for part in piece.parts]
    if name != item.id:
        if name not in parts:
            raise unknown("part", name, parts)
        piece = piece.parts[name.partition(".")[2]]
    area = piece.affordances.area
    hint = f"; name one of its parts: {', '.join(parts)}" if piece.parts else ""
    if role == "movable" and FAMILIES[item.category].fixed:
        return f"{name} cannot be carried"
    if role == "drawer" and not piece.affordances.travel:
        return f"{name} does not open{hint}"
    if role == "surface" and area is None:
        return f"{name} has no surface to put anything on"
    if role == "cavity" and not (area and area.height):
        return f"nothing can go inside {name}{hint}"
    return None


def _check_together(conditions: Sequence[Condition]) -> None:
    for a, b in combinations(dict.fromkeys(conditions), 2):
        kinds, one_subject = {a.predicate, b.predicate}, a.args[0] == b.args[0]
        opposed = a.args == b.args and kinds in _OPPOSITES
        swapped = a.args == b.args[::-1] and len(kinds) == 1 and a.predicate != "next_to"
        two_tops = one_subject and a.predicate == b.predicate == "on"
        held_and_placed = one_subject and bool(kinds & set(_IN_HAND)) and bool(kinds & set(PLACINGS))
        two_in_hand = not one_subject and kinds <= {*_IN_HAND, "reached"}
        if opposed or swapped or two_tops or held_and_placed or two_in_hand:
            raise InputError(
                f"{a} and {b} cannot hold at once. To do one and then the other, list the first in `order`."
            )
    stacking: TopologicalSorter[str] = TopologicalSorter()
    for condition in conditions:
        if condition.predicate in SUPPORTS:
            stacking.add(*condition.args)
    try:
        stacking.prepare()
    except CycleError as error:
        raise InputError(f"These cannot each rest on the next: {', '.join(error.args[1])}.") from None
