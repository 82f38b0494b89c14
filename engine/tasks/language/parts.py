"""Which part of which object a word such as "drawer", "door" or "lid" means."""

from simgen.assets import FAMILIES
from simgen.assets.asset import ADOPTED
from simgen.core.errors import quoted
from simgen.tasks.language.nouns import Noun
from simgen.tasks.language.syntax import Description
from simgen.tasks.language.things import Thing, sentence_case
from simgen.tasks.language.tokens import misread

# The families that have each part. The first is made if the sentence names none.
OWNERS = {
    "drawer": ("cabinet",),
    "level": ("cabinet", "shelf", "fridge", "cupboard"),
    "shelf": ("shelf", "fridge", "cupboard"),
    "compartment": ("caddy",),
    "door": ("cupboard", "microwave", "fridge"),
    "lid": ("pot", "toolbox", *(name for name, family in FAMILIES.items() if family.lid)),
    "knob": ("stove",),
    "burner": ("stove",),
    "lever": ("toaster",),
    "slot": ("toaster", "caddy", "peg_block", "dish_rack", "wine_rack"),
    "switch": ("lamp", "stove", "toaster", "coffee_machine", "microwave"),
    "button": ("button", "microwave", "coffee_machine", "toaster", "lamp", "stove"),
    "dispenser": ("coffee_machine",),
    "interior": ("cupboard", "microwave", "fridge", "toolbox"),
    "handle": ("cabinet", "cupboard", "microwave", "fridge", "toolbox"),
}
# The parts of which an object has several, in the order in which they are counted.
_SEVERAL = {
    "cabinet": ("top_drawer", "middle_drawer", "bottom_drawer"),
    "shelf": ("top_shelf", "bottom_shelf"),
    "caddy": ("left_compartment", "right_compartment", "front_compartment", "back_compartment"),
}
_ORDINALS = {"first": 0, "second": 1, "third": 2, "last": -1}


def has(family: str, part: str) -> bool:
    """An asset has the parts that it names, and a handle on whichever of them move."""
    if family not in ADOPTED:
        return family in OWNERS[part]
    return any(part in (*each.name.split("_"), "handle") for each in ADOPTED[family].parts)


def _several(family: str, part: str = "drawer") -> tuple[str, ...] | None:
    if family not in ADOPTED:
        return _SEVERAL.get(family)
    names = tuple(each.name for each in ADOPTED[family].parts if part in each.name.split("_"))
    return names if names and (len(ADOPTED[family].parts) > 1 or part == "drawer") else None


def adapt(owner: Thing, part: str) -> None:
    """Let a word with two senses take the one that has the part: a cabinet with a door, a box with a lid."""
    if owner.item or owner.parts or owner.family in ADOPTED:
        return
    if owner.noun.name == "cabinet" and part in ("door", "shelf"):
        owner.noun = Noun("cabinet", "cupboard" if part == "door" else "shelf")
    elif part == "lid" and (owner.is_plain_box or owner.noun.name == "container"):
        owner.noun = Noun(owner.noun.name, "lidded_box")


def check_owner(owner: Thing, part: str) -> None:
    if not has(owner.family, part) and not (part == "handle" and owner.movable):
        have = ", ".join(name.replace("_", " ") for name in dict.fromkeys(OWNERS[part]))
        raise misread(f"{sentence_case(owner)} has no {part}. These do: {have}.")


def usual_part(owner: Thing, recent: list[Thing]) -> Thing:
    """The drawer or level that was spoken of last, or else the top one."""
    names = _several(owner.family) or owner.part_names
    return next((thing for thing in recent if thing.owner is owner), None) or owner.piece(names[0])


def select(owner: Thing, said: Description, recent: list[Thing], notes: list[str]) -> list[Thing]:
    """The parts that a description picks out. An object stands for a part of which it has only one."""
    names = _several(owner.family, said.part or "")
    if names is None or said.part == "handle":
        if said.position:
            notes.append(f"{sentence_case(owner)} has one {said.head}, which stands for {said.text!r}.")
        return [owner]
    if said.position and said.count != 1:
        raise misread(f"{sentence_case(owner)} has one of each, so {quoted(said.text)} is too many.")
    mentioned = [thing for thing in recent if thing.owner is owner]
    if said.position in _ORDINALS and _ORDINALS[said.position] < len(names):
        return [owner.piece(names[_ORDINALS[said.position]])]
    if named := [name for name in names if name.startswith(f"{said.position}_")]:
        return [owner.piece(named[0])]
    choices = ", ".join(name.replace("_", " ") for name in names)
    if said.position in ("left", "right"):
        notes.append(f"The {said.head}s are one above another, so {said.text!r} is the {names[0].replace('_', ' ')}.")
        return [owner.piece(names[0])]
    if said.position == "middle" and owner.family == "shelf":  # under its very top, and over its floor
        return [owner.piece(names[0])]
    if said.position or (said.count or 0) > len(names):
        raise misread(f"{sentence_case(owner)} does not have {quoted(said.text)}. It has: {choices}.")
    if said.determiner in ("other", "another"):
        rest = [owner.piece(name) for name in names if owner.piece(name) not in mentioned[:1]]
        known = [thing for thing in rest if thing in mentioned]
        if said.count == 1 and said.determiner == "other" and len(known or rest) > 1:
            raise misread(f"{quoted(said.text)} does not say which is meant. Choose from: {choices}.")
        return (known or rest)[: said.count] if said.count else rest
    if said.count == 1 and owner.family in ADOPTED:
        return [next((thing for thing in mentioned if thing.part in names), None) or owner.piece(names[0])]
    if said.count == 1:
        return [owner] if owner.family != "cabinet" and not mentioned else [usual_part(owner, recent)]
    if len(mentioned) > 1 and said.count in (None, len(mentioned)) and said.quantifier not in ("all", "each"):
        return [owner.piece(name) for name in names if owner.piece(name) in mentioned]
    if (said.count or len(names)) < len(names):
        notes.append(f"{said.text!r} is taken to be the {' and the '.join(names[: said.count])}.".replace("_", " "))
    return [owner.piece(name) for name in names[: said.count]]
