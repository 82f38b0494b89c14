"""What can and cannot be asked of soft things and of liquids."""

from collections.abc import Sequence

from simgen.assets import FAMILIES
from simgen.core.errors import InputError
from simgen.scenes.liquid import why_no_vessel
from simgen.scenes.naming import shape_of
from simgen.scenes.places import is_table
from simgen.scenes.relations import BESIDE, POSTURES, POURINGS, SHAPINGS, SUPPORTS
from simgen.scenes.spec import Condition, Scene, SceneObject

ROLES = ("sheet", "strand", "soft", "line", "post", "filled", "vessel")
_LEFT_ALONE = ("reached", "still", "untouched")
_CAN_BE = {
    "sheet": (("folded", "inside", *_LEFT_ALONE), "A cloth can be folded, or put into an open container"),
    "strand": (
        (*SHAPINGS, "inside", *_LEFT_ALONE),
        "A rope can be straightened, laid along a line or around a post, or put into an open container",
    ),
}
_WANTED = {"sheet": "a cloth", "strand": "a rope", "soft": "soft", "line": "a line", "post": "a post"}


def unfit_material(scene: Scene, name: str, role: str) -> str | None:
    """Why an object cannot play one of `ROLES`, if it cannot."""
    item = scene.object(name)
    if role == "filled":
        return (
            None if item.liquid and "." not in name else f"{name} holds no liquid. Give it one, as in `liquid: water`"
        )
    if role == "vessel":
        fault = _leaks(scene, item) if "." not in name else "it is a part of something"
        return fault and f"{name} cannot take a liquid, since {fault}"
    soft = FAMILIES[item.category].soft
    return None if role in (soft, item.category, soft and "soft") else f"{name} is not {_WANTED[role]}"


def _leaks(scene: Scene, item: SceneObject) -> str | None:
    if FAMILIES[item.category].smallest == FAMILIES[item.category].largest:
        return "it is an asset, and a liquid meets only its parts' bounding boxes"
    return why_no_vessel(shape_of(scene, item.id))


def check_materials(
    scene: Scene, start: Sequence[Condition], steps: Sequence[Condition], keep: Sequence[Condition]
) -> None:
    """Raise `InputError` with the reason. The conditions are resolved, and their arguments suit their roles."""
    _check_liquid(scene, start, steps)
    for item in scene.objects:
        if not (kind := FAMILIES[item.category].soft):
            continue
        if item.fixed:
            raise InputError(f"{item.id} is soft, and so cannot be fixed in place.")
        for relation in (each for each in start if each.args[0] == item.id):
            supported = kind == "lump" and relation.predicate in SUPPORTS
            if not (supported or relation.predicate in BESIDE or is_table(relation.args[-1])):
                raise InputError(f"A scene cannot start with {relation}: {item.id} starts flat on the table.")
        own = [each for each in (*steps, *keep) if each.args[0] == item.id]
        for condition in own:
            if fault := _unsuited(scene, condition, kind):
                raise InputError(f"{condition}: {fault}.")
        if kind == "sheet" and {"folded", "inside"} <= {each.predicate for each in own}:
            raise InputError(f"{item.id} can be folded or put into something, but one gripper cannot carry it folded.")


def _unsuited(scene: Scene, condition: Condition, kind: str) -> str | None:
    if kind not in _CAN_BE:
        is_rigid_only = condition.predicate in (*POSTURES, "ungrasped", "in_both_hands")
        return "a soft thing is picked up in one hand and put down as it is" if is_rigid_only else None
    allowed, words = _CAN_BE[kind]
    area = shape_of(scene, condition.args[-1]).area if condition.predicate == "inside" else None
    closed_in = area and ("." in condition.args[-1] or area.roofed or area.snug or area.door)
    return words if condition.predicate not in allowed or closed_in else None


def _check_liquid(scene: Scene, start: Sequence[Condition], steps: Sequence[Condition]) -> None:
    filled = [item for item in scene.objects if item.liquid]
    if len(filled) > 1:
        raise InputError(
            f"One vessel of a scene can start with a liquid, and {filled[0].id} and {filled[1].id} both do."
        )
    for item in filled:
        if fault := _leaks(scene, item):
            raise InputError(f"{item.id} cannot hold {item.liquid}, since {fault}.")
        for relation in start:
            tipped = relation.predicate in ("lying", "upside_down") and relation.args[0] == item.id
            if tipped or (relation.predicate in SUPPORTS and relation.args[1] == item.id):
                raise InputError(f"A scene cannot start with {relation}, since {item.id} holds {item.liquid}.")
        targets = list(dict.fromkeys(step.args[1] for step in steps if step.predicate in POURINGS))
        if len(targets) > 1:
            raise InputError(
                f"All of the {item.liquid} is poured at once, so not into both {' and '.join(targets[:2])}."
            )
        if targets and not item.movable:
            raise InputError(f"{item.id} is fixed in place, so it cannot be poured from.")
