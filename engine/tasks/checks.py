"""Whether a task's conditions speak of things that the scene has, and can hold together."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from simgen.assets import FAMILIES
from simgen.core.errors import InputError, unknown
from simgen.scenes.naming import owner_of, parts_of, resolved, shape_of
from simgen.scenes.places import PLACES, is_table
from simgen.scenes.postures import lies_flat
from simgen.scenes.relations import (
    BESIDE,
    OUT_OF_THE_WAY,
    PLACINGS,
    POSTURES,
    POURINGS,
    SHAPINGS,
    SIDES,
    STATES,
    SUPPORTS,
)
from simgen.scenes.spec import Condition, Scene
from simgen.tasks import material_checks
from simgen.world.predicates import PREDICATES, SYNONYMS
from simgen.world.predicates.hand import HANDS
from simgen.world.predicates.predicate import Role

START_RELATIONS = (*(name for name in PLACINGS if name not in ("hanging", "clear_of")), *STATES, *POSTURES)
_OPPOSITES = (
    *({state, opposite} for state, opposite in STATES.items()),
    *({*pair} for pair in (*combinations(SIDES, 2), *combinations(POSTURES, 2), *combinations(HANDS, 2))),
    {"covering", "off"},
    {"blocking", "clear_of"},
    {"grasped", "ungrasped"},
    {"lifted", "ungrasped"},
    {"lifted", "grounded"},
)
_IN_HAND = ("grasped", "lifted", *HANDS)
_MOVES = (*SUPPORTS, *OUT_OF_THE_WAY, *STATES, *HANDS, *SHAPINGS, *POURINGS, "lifted", "lying", "upside_down")
_ONLY_KEPT = ("blocking",)


def check_conditions(
    scene: Scene,
    goal: Sequence[Condition],
    order: Sequence[Condition],
    keep: Sequence[Condition],
    detours: Sequence[Condition] = (),
) -> None:
    """Raise `InputError`, naming the condition and what is wrong with it."""
    start, goal, order, keep = (resolved(scene, each) for each in (scene.relations, goal, order, keep))
    steps = (*resolved(scene, detours), *order, *goal)
    for condition in start:
        # Furniture cannot be carried, but it can start beside something.
        _check_arguments(scene, condition, furniture_too=condition.predicate in BESIDE or condition.args[-1] in PLACES)
        if condition.predicate not in START_RELATIONS:
            raise InputError(f"A scene cannot start with {condition}. It can with: {', '.join(START_RELATIONS)}.")
    for condition in scene.ruled_out:
        _check_arguments(scene, condition, furniture_too=True)
        if condition.predicate not in BESIDE and condition.args[-1] not in PLACES:
            raise InputError(f"{condition} cannot be ruled out. A place on the table can, and: {', '.join(BESIDE)}.")
        if condition in start:
            raise InputError(f"{condition} is both among the scene's relations and ruled out.")
    for condition in (*steps, *keep):
        _check_arguments(scene, condition)
    material_checks.check_materials(scene, start, steps, keep)
    for step in steps:
        _check_step(scene, step, start, keep)
    for kept in keep:
        if PREDICATES[kept.predicate].in_hand:
            raise InputError(f"{kept} cannot be kept throughout, since the hand starts empty and away.")
    _check_together(start)
    _check_together([*goal, *keep])


def _check_step(scene: Scene, step: Condition, start: Sequence[Condition], keep: Sequence[Condition]) -> None:
    subject = step.args[0]
    if step.predicate in _ONLY_KEPT:
        raise InputError(f"{step} describes a start, and is no goal. Use `next_to`.")
    shape = shape_of(scene, subject)
    if step.predicate == "turned_off" and shape.joint and shape.joint.kind == "button":
        raise InputError(f"{step}: {subject} stays down once it is pressed, so the robot cannot turn it off.")
    if step.predicate in ("upright", "lying") and lies_flat(shape) and not any(c.args == step.args for c in start):
        raise InputError(f"{step}: {subject} lies flat as it is, and would not stay on end.")
    if step in start:
        return
    for kept in (each for each in keep if each.args[0] == subject):
        on_table = step.predicate in (*BESIDE, "clear_of") or is_table(step.args[-1])
        moves = step.predicate in (*_MOVES, *BESIDE)
        if moves and (kept.predicate in ("still", "untouched") or (kept.predicate == "grounded" and not on_table)):
            how = "lifted" if kept.predicate == "grounded" else "moved"
            raise InputError(f"{step} and {kept} cannot hold at once: it would have to be {how}.")


def _check_arguments(scene: Scene, condition: Condition, furniture_too: bool = False) -> None:
    if condition.predicate == "under" and len(condition.args) == 2:
        raise InputError(f"{condition}: there is no space under {condition.args[1]}, and it cannot be lifted.")
    if condition.predicate not in PREDICATES:
        if condition.predicate in SYNONYMS:
            raise InputError(f"{condition}: {condition.predicate!r} does not take {len(condition.args)} of them.")
        raise unknown("predicate", condition.predicate, (*PREDICATES, *SYNONYMS))
    roles = PREDICATES[condition.predicate].roles
    if len(condition.args) != len(roles):
        raise InputError(f"{condition}: {condition.predicate!r} takes {len(roles)} of them, not {len(condition.args)}.")
    if len(set(condition.args)) < len(roles):
        raise InputError(f"{condition} relates a thing to itself.")
    for name, role in zip(condition.args, roles, strict=True):
        if fault := _unfit(scene, name, "object" if furniture_too and role == "movable" else role):
            raise InputError(f"{condition}: {fault}.")
    subject = condition.args[0]
    if condition.predicate in ("covering", "off"):
        lid, vessel = map(scene.object, condition.args)
        if FAMILIES[vessel.category].lid != lid.category or lid.fits != vessel.id:
            raise InputError(f"{condition}: {subject} is not a lid that `fits` {vessel.id}.")


def _unfit(scene: Scene, name: str, role: Role) -> str | None:
    """Why `name` cannot play `role`, if it cannot."""
    shape = shape_of(scene, name)
    if is_table(name):
        return None if role == "surface" else "the table is only a surface to put things on"
    if role in material_checks.ROLES:
        return material_checks.unfit_material(scene, name, role)
    item, parts = scene.object(name), {} if "." in name else parts_of(scene, name)
    hint = f"; name one of its parts: {', '.join(parts)}" if parts else ""
    if role == "movable" and (not item.movable or "." in name):
        size = " by ".join(f"{100 * length:.0f}" for length in item.nominal_size)
        return f"{name} cannot be carried, since {item.id} is fixed in place and measures {size} cm"
    if role == "opening" and not (shape.joint and shape.joint.opens):
        lid = FAMILIES[item.category].lid
        return f"{name} has no lid; add an object of the category {lid}" if lid else f"{name} does not open{hint}"
    if role == "control" and not (shape.joint and not shape.joint.opens):
        return f"{name} has no knob, switch or button"
    if role == "surface" and shape.area is None:
        return f"{name} has no surface to put anything on"
    if role == "cavity" and not (shape.area and shape.area.height):
        return f"nothing can go inside {name}{hint}"
    if role == "hangable" and shape.eye is None:
        return f"{name} has no handle or eye to hang by"
    if role == "hook" and shape.hook is None:
        return f"{name} has no hook"
    return None


def _check_together(conditions: Sequence[Condition]) -> None:
    for a, b in combinations(dict.fromkeys(conditions), 2):
        kinds, one_subject = {a.predicate, b.predicate}, a.args[0] == b.args[0]
        opposed = a.args == b.args and kinds in _OPPOSITES
        swapped = a.args == b.args[::-1] and len(kinds) == 1 and a.predicate not in ("next_to", "clear_of", "blocking")
        # A thing that is on a place on the table is on the table too.
        two_tops = (
            one_subject and kinds == {"on"} and not any(x.args[1] == owner_of(y.args[1]) for x, y in ((a, b), (b, a)))
        )
        if kinds == {"hanging"} and a.args[1] == b.args[1]:
            raise InputError(f"{a} and {b} cannot hold at once, since {a.args[1]} has one hook.")
        held_and_placed = one_subject and bool(kinds & set(_IN_HAND)) and bool(kinds & {*SUPPORTS, *BESIDE})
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
