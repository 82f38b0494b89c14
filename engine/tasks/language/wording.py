"""A task's conditions in words, for when its own instruction cannot be read or is no longer true."""

from simgen.scenes.relations import BESIDE, POURINGS
from simgen.tasks.language.recall import facts_of, recalled, steps_of
from simgen.tasks.language.references import Discourse
from simgen.tasks.language.syntax import Look
from simgen.tasks.language.things import Fact, Thing
from simgen.tasks.spec import Task

_PREPOSITIONS = {
    "inside": "in",
    "left_of": "to the left of",
    "right_of": "to the right of",
    "covering": "on",
    "stowed": "in",
    "poured": "into",
    "emptied": "into",
    "hanging": "on",
    "clear_of": "out of the way of",
}
_COMMANDS = {
    "open": "open {}",
    "closed": "close {}",
    "turned_on": "turn on {}",
    "turned_off": "turn off {}",
    "pressed": "press {}",
    "upright": "stand {} upright",
    "lying": "lay {} on its side",
    "upside_down": "turn {} upside down",
    "reached": "reach {}",
    "grasped": "grasp {}",
    "lifted": "lift {}",
    "in_left_hand": "lift {} with the left hand",
    "in_right_hand": "lift {} with the right hand",
    "in_both_hands": "lift {} with both hands",
    "still": "leave {} where it is",
    "folded": "fold {} in half",
    "straight": "straighten {}",
}
_VERBS = {"hanging": "hang", "along": "lay", "around": "lay", "poured": "pour", "emptied": "pour"}
_CONSTRAINTS = {
    "still": "without moving {}",
    "untouched": "without touching {}",
    "grounded": "without lifting {}",
    "ungrasped": "without grasping {}",
    "turned_on": "keeping {} turned on",
    "turned_off": "keeping {} turned off",
    "lying": "keeping {} on its side",
}
_MATERIALS = {"wood": "wooden"}
_SIZES = ("small", "large", "medium", "tall", "short", "wide", "narrow")


def in_words(task: Task) -> str:
    known = recalled(task.scene)
    steps, keep = facts_of(known, steps_of(task.order, task.goal)), facts_of(known, task.keep)
    commands, spoken_for = [], list[Fact]()
    for fact in steps:
        manner = [Fact(name, (fact.subject,)) for name in ("grounded", "ungrasped")]
        on_table = fact.predicate in BESIDE or fact.things[-1].is_table
        manner = [kept for kept in manner if kept in keep] if on_table and manner[0] in keep else []
        spoken_for += manner
        commands.append(_command(fact, ("put", "slide", "push")[len(manner)], known))
    constraints = [_constraint(kept, known) for kept in keep if kept not in spoken_for]
    if task.order:
        return ", ".join([", then ".join(commands), *constraints])
    return ", ".join([" and ".join(filter(None, [", ".join(commands[:-1]), commands[-1]])), *constraints])


def _command(fact: Fact, verb: str, known: Discourse) -> str:
    name = called(fact.subject, known)
    if fact.predicate == "turned_on" and fact.subject.family == "button":
        return f"press {name}"
    if fact.predicate in _COMMANDS:
        return _COMMANDS[fact.predicate].format(name)
    if not fact.things[1:]:
        return f"leave {name} {fact}"
    if fact.predicate in POURINGS:
        name = f"the {fact.subject.liquid} from {name}"
    if fact.predicate == "off":
        return f"take the lid off {called(fact.things[1], known)}"
    verb = {**_VERBS, "clear_of": "move" if verb == "put" else verb}.get(fact.predicate, verb)
    return f"{verb} {name} {_place(fact, known, directed=bool(' that ' in name or verb != 'put'))}"


def _constraint(fact: Fact, known: Discourse) -> str:
    name = called(fact.subject, known)
    if fact.predicate == "unspilled":
        return f"without spilling the {fact.subject.liquid}"
    if fact.things[1:]:
        return f"keeping {name} {_place(fact, known)}"
    return _CONSTRAINTS.get(fact.predicate, f"keeping {{}} {fact}").format(name)


def _place(fact: Fact, known: Discourse, directed: bool = False, brief: bool = False) -> str:
    hosts = " and ".join(called(thing, known, brief) for thing in fact.things[1:])
    preposition = _PREPOSITIONS.get(fact.predicate, fact.predicate.replace("_", " "))
    host = fact.things[1]
    if host.is_table and host.part:
        preposition = "to" if directed else "at"
    elif fact.predicate == "on" and host.family in ("shelf", "cabinet") and not host.part:
        preposition = "on top of"
    elif host.family == "shelf" and fact.predicate == "inside":
        preposition = "on"
    elif directed and preposition in ("in", "on") and fact.predicate != "hanging":
        preposition += "to"
    return f"{preposition} {hosts}"


def called(thing: Thing, known: Discourse, brief: bool = False) -> str:
    """A phrase that picks a thing out, as far as anything does. A `brief` one does not go by its place."""
    if thing.is_table:
        return str(thing)
    kin = [other for other in known.objects if other.noun.name == thing.noun.name and other is not thing.whole]
    if thing.owner:
        whole = called(thing.owner, known, brief)
        if thing.family not in ("cabinet", "shelf", "caddy"):
            return whole
        return str(thing) if not kin and not thing.owner.look.stated else f"{thing} of {whole}"
    if thing.is_lid and thing.fits and kin:
        return f"the lid of {called(thing.fits, known, brief=True)}"
    look = thing.look
    alike = [
        other for other in kin if look.stated.items() <= other.look.stated.items() and other.labels == thing.labels
    ]
    size = next((word for word in _SIZES if word in thing.size_words), None) if alike and not thing.position else None
    shown = Look(None if look.color == thing.noun.color else look.color, look.accent, look.material, size)
    name = "the " + nominal(shown, thing.noun.name, thing.labels, thing.position if alike else None)
    places = known.places.get(thing, [])
    if alike and not (size or thing.position or brief) and places:
        return f"{name} that is {_place(places[0], known, brief=True)}"
    return name


def nominal(look: Look, noun: str, labels: tuple[str, ...] = (), position: str | None = None) -> str:
    colors = " and ".join(filter(None, (look.color, look.accent)))
    material = _MATERIALS.get(look.material or "", look.material)
    return " ".join(filter(None, (position and position.replace("_", " "), look.size, colors, material, *labels, noun)))
