"""What a condition's names stand for. People say "open the microwave", and the kernel tests its door."""

from collections.abc import Callable, Iterable

from simgen.assets import FAMILIES
from simgen.assets.affordances import Affordances
from simgen.core.errors import unknown
from simgen.scenes.instances import typical
from simgen.scenes.places import PLACES, is_table, place_shape
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Condition, Scene


def owner_of(name: str) -> str:
    return name.partition(".")[0]


def parts_of(scene: Scene, name: str) -> dict[str, Affordances]:
    """The parts of an ordinary member of an object's family, by their full names."""
    item = scene.object(name)
    return {f"{item.id}.{part}": piece.affordances for part, piece in typical(item.category).parts.items()}


def shape_of(scene: Scene, name: str) -> Affordances:
    """What an object, a part or a place affords, whatever its size. Raises `InputError` if there is no such thing."""
    if is_table(name):
        if name != TABLE and name not in PLACES:
            raise unknown("place", name, PLACES)
        return place_shape(name, 1.0)
    if "." not in name:
        return typical(scene.object(name).category).affordances
    parts = parts_of(scene, name)
    if name not in parts:
        raise unknown("part", name, parts)
    return parts[name]


def lid_of(scene: Scene, name: str) -> str | None:
    """The loose lid that fits an object, if the scene has one."""
    if "." in name or is_table(name) or not (kind := FAMILIES[scene.object(name).category].lid):
        return None
    return next((item.id for item in scene.objects if item.category == kind and item.fits == name), None)


def resolved(scene: Scene, conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """The same conditions as the kernel tests them. One that cannot be made sense of is left for the checks to name."""
    return tuple(_resolved(scene, condition) for condition in conditions)


def judged(scene: Scene, conditions: Iterable[Condition]) -> tuple[Condition, ...]:
    """`resolved`, but a soft thing is inside something only if all of it is. The plan need not tell the two apart."""
    return tuple(
        each.replace(predicate="stowed")
        if each.predicate == "inside" and FAMILIES[scene.object(each.args[0]).category].soft
        else each
        for each in resolved(scene, conditions)
    )


def _resolved(scene: Scene, condition: Condition) -> Condition:
    if condition.predicate == "stowed":
        condition = condition.replace(predicate="inside")
    predicate, (subject, *rest) = condition.predicate, condition.args

    if predicate in ("open", "closed") and not rest:
        if lid := lid_of(scene, subject):
            return Condition.of("off" if predicate == "open" else "covering", lid, subject)
        return Condition.of(predicate, _only(scene, subject, lambda part: bool(part.joint and part.joint.opens)))
    if predicate in ("turned_on", "turned_off", "pressed") and not rest:
        control = _only(scene, subject, lambda part: bool(part.joint and not part.joint.opens))
        return Condition.of("turned_on" if predicate == "pressed" else predicate, control)
    if predicate in ("blocking", "clear_of") and len(rest) == 1 and shape_of(scene, rest[0]):
        return Condition.of(predicate, subject, owner_of(rest[0]))
    if predicate not in ("on", "inside", "under") or len(rest) != 1 or is_table(host := rest[0]):
        return condition
    shape = shape_of(scene, host)
    if predicate == "under":
        if shape.below:
            return Condition.of("inside", subject, f"{host}.{shape.below}")
        return Condition.of("on", host, subject) if "." not in host and scene.object(host).movable else condition
    if predicate == "on":
        if lid_of(scene, host) == subject:
            return Condition.of("covering", subject, host)
        if shape.hook:
            return Condition.of("hanging", subject, host)
    if shape.area and (predicate == "on" or shape.area.height):
        return condition
    cavities = [name for name, part in parts_of(scene, host).items() if part.area and not part.is_drawer]
    return Condition.of(predicate, subject, cavities[0]) if cavities and "." not in host else condition


def _only(scene: Scene, name: str, fits: Callable[[Affordances], bool]) -> str:
    if "." in name or is_table(name):
        return name
    found = [part for part, shape in parts_of(scene, name).items() if fits(shape)]
    return found[0] if len(found) == 1 else name
