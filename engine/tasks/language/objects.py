"""From the things of a sentence to a scene's objects, each with an id that a reader would guess."""

import re
import unicodedata
from collections import Counter
from typing import Any

from simgen.assets import FAMILIES
from simgen.scenes.spec import RESERVED_IDS, SceneObject
from simgen.tasks.language import sizes
from simgen.tasks.language.lookalikes import color_of
from simgen.tasks.language.materials import LIQUID_WORDS
from simgen.tasks.language.things import Thing

HEAVIER = 2.0  # how many times the typical mass a heavy one has, and a light one lacks
_LONGEST_NAME = 48  # characters, which leaves room in an id for a number


def scene_objects(things: list[Thing], notes: list[str]) -> dict[Thing, SceneObject]:
    names = _ids(things)
    objects = {}
    for thing in things:
        if thing.item:
            objects[thing] = thing.item
            continue
        fields = {"id": names[thing], "category": thing.family, **_appearance(thing, things)}
        fields |= {"liquid": thing.liquid} if thing.liquid else {}
        fields |= {"fits": names[thing.fits]} if thing.fits else {}
        objects[thing] = SceneObject.parse(fields, str(thing))
        if thing.double_of:
            notes.append(f"{names[thing]} is a look-alike that the instruction rules out.")
        else:
            notes += _assumptions(thing)
    return objects


def _labels(thing: Thing) -> list[str]:
    """Those that only name it: "the cup of water" may really hold some."""
    return [label for label in thing.labels if not (thing.liquid and label in LIQUID_WORDS)]


def _assumptions(thing: Thing) -> list[str]:
    notes = []
    if thing.noun.stands_in and not thing.is_lid:
        article = "an" if thing.family[0] in "aeiou" else "a"
        notes.append(f"{thing.noun.name!r} is modelled as {article} {thing.family}.")
    if labels := _labels(thing):
        notes.append(f"{' '.join(labels)!r} is kept in the {thing.noun.name}'s name, and changes nothing else.")
    return notes


def _appearance(thing: Thing, things: list[Thing]) -> dict[str, Any]:
    """Only what was said is set, since refinement may not change it."""
    look, family = thing.look, FAMILIES[thing.family]
    fields: dict[str, Any] = {"color": color_of(thing), "accent": look.accent, "material": look.material}
    if thing.is_lid:
        pass  # its size follows its vessel's
    elif look.length:
        along = sizes.axes(look.size, thing.family) if look.size in ("tall", "long", "wide", "thick") else None
        fields["size"] = sizes.measured(family.size, look.length, thing.family, along)
    elif look.size:
        of_three = any(other.family == thing.family and other.look.size == "medium" for other in things)
        fields["size"] = sizes.sized(look.size, thing.family, of_three)
    elif thing.noun.scale != 1:
        fields["size_hint"] = sizes.scaled(family.size, thing.noun.scale, thing.family)
    if look.weight:
        fields["mass"] = round(max(0.001, family.mass * (HEAVIER if look.weight == "heavy" else 1 / HEAVIER)), 4)
    fields |= {"mass": look.mass} if look.mass is not None else {}
    return {key: value for key, value in fields.items() if value is not None}


def slug(*words: str | None) -> str:
    plain = unicodedata.normalize("NFKD", " ".join(filter(None, words))).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", plain.replace("'", "")))


def _ids(things: list[Thing]) -> dict[Thing, str]:
    named = [thing for thing in things if not thing.item and not thing.double_of]
    cans = [thing for thing in named if thing.said.split()[-1:] in (["can"], ["tin"]) and thing.family == "can"]
    bases = {thing: "can" if cans == [thing] else slug(*_labels(thing), thing.noun.name) for thing in named}
    wanted = {}
    for thing, base in bases.items():
        group = [other for other in named if bases[other] == base]
        telling = [words for words in _QUALIFIERS if len({words(other) for other in group}) > 1]
        vessel = thing.fits.noun.name if thing.is_lid and thing.fits and group[1:] else None
        wanted[thing] = slug(*(words(thing) for words in telling), vessel, base)[-_LONGEST_NAME:].strip("_")
        if not wanted[thing][:1].isalpha() or wanted[thing] in RESERVED_IDS:
            wanted[thing] = slug(thing.family, wanted[thing])[:_LONGEST_NAME]
    for thing in things:
        if thing.double_of:
            wanted[thing] = "other_" + (bases.get(thing.double_of) or thing.family)[:_LONGEST_NAME]
    names = {thing: thing.item.id for thing in things if thing.item}
    counts = Counter(wanted.values())
    for thing, name in wanted.items():
        options = (
            name if number == 0 else f"{name}_{number}" for number in range(counts[name] > 1, 2 * len(things) + 2)
        )
        skipped = f"{name}_1" if name in names.values() and counts[name] == 1 else None  # after `mug` comes `mug_2`
        names[thing] = next(option for option in options if option not in names.values() and option != skipped)
    return names


_QUALIFIERS = (
    lambda thing: thing.position,
    lambda thing: thing.look.size or thing.look.weight,
    lambda thing: slug(thing.look.color, thing.look.accent),
    lambda thing: thing.look.material,
)
