"""Give each reference something to rule out, and keep it true at every seed.

"The bowl next to the plate" gets a second bowl that looks the same and is never next to the plate. "The red mug" gets a
mug of another colour. Things with different names are made to look different.
"""

from collections import defaultdict
from dataclasses import replace

from simgen.assets import COLORS, FAMILIES
from simgen.assets.colors import confusable
from simgen.assets.materials import MATERIALS
from simgen.scenes.relations import BESIDE
from simgen.tasks.language.nouns import plural
from simgen.tasks.language.places import SIDE_OF
from simgen.tasks.language.references import Discourse
from simgen.tasks.language.sizes import OPPOSITES
from simgen.tasks.language.things import Fact, Thing
from simgen.tasks.language.tokens import misread

ROOMY = 0.21  # m across, from which a second one would crowd the table more than it would teach


_ACROSS = {"left": "right", "right": "left", "front": "back", "back": "front", "top": "bottom", "bottom": "top"}


def add_lookalikes(known: Discourse) -> None:
    named = [thing for thing in known.objects if thing.item is None]
    rows = defaultdict(list)
    for thing in named:
        if thing.position and not _may_be_doubled(thing, by_place=True):
            known.notes.append(f"There is one {thing.noun.name}, which stands for the {thing.position} one.")
        elif thing.position:
            rows[_kind(thing)].append(thing)
    for row in rows.values():
        _arrange(row, known)
    for thing in named:
        _contrast_place(thing, known)
    for thing in named:
        _contrast_look(thing, known)


def _kind(thing: Thing) -> tuple[object, ...]:
    return thing.noun, thing.labels, thing.look


def _may_be_doubled(thing: Thing, by_place: bool = False) -> bool:
    small = max(FAMILIES[thing.family].size[:2]) < ROOMY
    return not thing.is_lid and (thing.family == "button" or (thing.movable and (small or by_place)))


def _double(thing: Thing, known: Discourse) -> Thing:
    twin = known.new(thing.noun, thing.said)
    twin.labels, twin.look, twin.double_of = thing.labels, thing.look, thing
    if any(other.fits is thing and other.is_lid for other in known.objects):
        known.fit(known.new(known.lid(thing).noun), twin).double_of = known.lid(thing)
    return twin


def _rivals(thing: Thing, known: Discourse) -> list[Thing]:
    """The other things that its noun and its look describe too."""
    said = thing.look.stated.items()
    same = [other for other in known.objects if other is not thing and other.noun == thing.noun]
    return [other for other in same if said <= other.look.stated.items() and set(thing.labels) <= set(other.labels)]


def _arrange(row: list[Thing], known: Discourse) -> None:
    """Stand things that look alike so that each is where it was said to be: on the left, in the middle, on top."""
    said = {thing.position for thing in row}
    ordinals = {"first": "left", "second": "middle" if said & {"third", "last"} else "right"}
    ordinals |= {"third": "right", "last": "right"}
    if said & ordinals.keys():
        known.notes.append(f"The {plural(row[0].noun.name)} are counted from the left.")
    piled = row[0].has_area and row[0].movable
    synonyms = ordinals | ({} if piled else {"top": "back", "bottom": "front"})
    at: dict[str, Thing] = {}
    for thing in row:
        position = synonyms.get(thing.position or "", thing.position or "")
        if "_" in position or sum(other.position == thing.position for other in row) > 1:
            # A corner, or several on one side, is a place on the table.
            zone = {"middle": "center", "top": "back", "bottom": "front"}.get(position, position)
            thing.marks.append(Fact("on", (thing, known.table.piece(zone))))
            known.start.append(thing.marks[-1])
        elif at.setdefault(position, thing) is not thing:
            raise misread(f"Two {plural(thing.noun.name)} cannot both be the {position} one.")
    if not at:
        return
    spare = [t for t in known.objects if _kind(t) == _kind(row[0]) and not t.position and not _is_anchored(t, known)]

    def standing(position: str) -> Thing:
        if position not in at:
            at[position] = spare.pop(0) if spare else _double(row[0], known)
        return at[position]

    sides = [position for position in at if position != "middle"]
    paired = all(position in (sides[0], _ACROSS[sides[0]]) for position in sides)
    if "middle" not in at and paired and "third" not in said and len(spare) + len(at) <= 2:
        _beside(at[sides[0]], sides[0], standing(_ACROSS[sides[0]]), known)
    else:
        if "middle" in at or "third" in said:
            sides = list(dict.fromkeys([*sides, *(_ACROSS[side] for side in sides)])) or ["left", "right"]
        elif len(spare) > 1 or (spare and len(at) == 1):
            sides = list(dict.fromkeys([*sides, _ACROSS[sides[0]]]))
        for side in sides:
            _beside(standing(side), side, standing("middle"), known)
    for position, thing in at.items():
        if position in SIDE_OF and thing in row:
            others = [other for other in _rivals(thing, known) if other not in at.values()]
            known.ruled_out += [Fact(SIDE_OF[position], (other, thing)) for other in others]


def _is_anchored(thing: Thing, known: Discourse) -> bool:
    return any(fact.subject is thing and fact.things[1:] for fact in known.start)


def _beside(thing: Thing, side: str, other: Thing, known: Discourse) -> None:
    if side == "bottom" or (side != "top" and _is_anchored(thing, known) and not _is_anchored(other, known)):
        thing, side, other = other, _ACROSS[side], thing
    known.start.append(Fact(SIDE_OF.get(side, "on"), (thing, other)))


def _contrast_place(thing: Thing, known: Discourse) -> None:
    if not thing.marks and not thing.unmarks:
        return
    rivals = [
        other
        for other in _rivals(thing, known)
        if (thing.unmarks and not other.unmarks) or not all(mark.about(other) in known.start for mark in thing.marks)
    ]
    alike = [other for other in rivals if _kind(other) == _kind(thing)]
    if thing.unmarks:
        alike = [other for other in alike if all(fact.about(other) in known.start for fact in thing.unmarks)]
    if not alike and _may_be_doubled(thing, by_place=True):
        rivals.append(_double(thing, known))
        known.start += [fact.about(rivals[-1]) for fact in thing.unmarks]
    known.ruled_out += thing.unmarks
    for other in rivals:
        facts = [mark.about(other) for mark in thing.marks if other not in mark.things]
        known.ruled_out += [fact for fact in facts if fact not in known.start]


def can_be_ruled_out(fact: Fact) -> bool:
    """The rest need no ruling out, since a thing starts on the table unless the scene says otherwise."""
    return fact.predicate in BESIDE or (
        fact.predicate == "on" and fact.things[1].is_table and bool(fact.things[1].part)
    )


def _contrast_look(thing: Thing, known: Discourse) -> None:
    look = thing.look
    kin = [other for other in known.objects if other is not thing and other.noun == thing.noun]
    for other in kin:
        if look.size in OPPOSITES and not (other.look.size or other.look.length or other.item):
            other.look = replace(other.look, size=OPPOSITES[look.size])
    placed = any(other.double_of is thing for other in kin) or thing.position
    if not _may_be_doubled(thing) or placed or any(other.look != look for other in kin):
        return
    if look.size == "medium":
        for size in ("small", "large"):
            _double(thing, known).look = replace(look, size=size)
    elif look.color:
        _double(thing, known).look = replace(look, color=unused_color(thing, known.objects), accent=None)
    elif look.size:
        _double(thing, known).look = replace(look, size=OPPOSITES[look.size])
    elif look.material:
        usual = (*FAMILIES[thing.family].materials, "plastic", *MATERIALS)
        _double(thing, known).look = replace(look, material=next(name for name in usual if name != look.material))


def unused_color(thing: Thing, things: list[Thing]) -> str:
    """A colour that nothing of its family could be taken for, and if possible that nothing else was said to have."""
    said = [(other, color) for other in things for color in (color_of(other), other.look.accent) if color]
    options = [*FAMILIES[thing.family].colors, *COLORS]
    free = [name for name in options if not any(confusable(name, c) for o, c in said if o.family == thing.family)]
    return next((name for name in free if all(name != color for _, color in said)), (free or options)[0])


def color_of(thing: Thing) -> str | None:
    return thing.look.color or thing.noun.color


def tell_names_apart(known: Discourse) -> None:
    """Two products of one family differ in colour, unless the sentence itself says that they are alike."""
    for thing in [thing for thing in known.objects if thing.item is None]:
        name = (thing.noun.name, thing.labels)
        kin = [other for other in known.objects if other.family == thing.family]
        others = [other for other in kin if (other.noun.name, other.labels) != name]
        if thing.look.color or not others or thing.is_lid or not thing.movable:
            continue
        own = thing.noun.color
        firmer = [o for o in others if o.look.color or known.objects.index(o) < known.objects.index(thing)]
        if own is None or any(confusable(own, color_of(other) or "") for other in firmer):
            if own is None and not (thing.noun.stands_in or thing.labels):
                continue  # its colour is drawn from those that none of its family has
            noun = replace(thing.noun, color=unused_color(thing, known.objects))
            for same in [other for other in kin if other not in others]:
                same.noun = noun
