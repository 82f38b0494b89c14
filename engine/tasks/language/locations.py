"""What a preposition means with a given landmark: "on the shelf" is in a cavity, and "on the drawer" on a cabinet."""

from dataclasses import replace

from simgen.core.errors import quoted
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.nouns import Noun, noun_of
from simgen.tasks.language.parts import has, usual_part
from simgen.tasks.language.places import HOLDING, SIDE_OF
from simgen.tasks.language.syntax import Place
from simgen.tasks.language.things import DEEP, Fact, Thing
from simgen.tasks.language.tokens import misread

_ZONES = {side: zone for zone, side in SIDE_OF.items()}
_RACKS = {"mug": "mug_tree", "cup": "mug_tree", "plate": "dish_rack", "bowl": "dish_rack", "glass": "dish_rack"}


def located(thing: Thing, place: Place, hosts: list[Thing], recent: list[Thing], notes: list[str]) -> Fact:
    relation, host = place.relation, hosts[0]
    if relation in HOLDING:
        return located(host, replace(place, relation=HOLDING[relation]), [thing], recent, notes)
    if relation == "flanking":
        raise misread(f"{quoted(place.text)} can only say where two things go.")
    if relation == "between" or hosts[1:]:
        if len(hosts) != 2:
            raise misread(f"{quoted(place.text)} needs two objects, and has {len(hosts)}.")
        return Fact("between", (thing, *(each.whole for each in hosts)))
    if host.is_table:
        if relation == "amid" and not {"middle", "center", "centre"} & set(place.text.split()):
            raise misread(f"{quoted(place.text)} is no place on the table. Name a side, or a corner: 'back left'.")
        if relation in _ZONES or relation == "amid":
            return Fact("on", (thing, host.whole.piece(_ZONES.get(relation, "center"))))
        if relation not in ("zone", "on", "atop", "at", "inside"):
            raise misread(f"{quoted(place.text)} is out of the robot's reach: everything happens on the table.")
        return Fact("on", (thing, host))
    if host.said == "rack" and host.family == "wine_rack" and thing.family in _RACKS and not host.item:
        host.noun = Noun("rack", _RACKS[thing.family])  # what it holds says which rack it is
    side = next((word for word in place.text.partition(" of ")[0].split() if word in lex.POSITIONS), None)
    if relation in _ZONES and place.text.startswith(("at the", "on the", "in the")) and host.has_area:
        if host.part and (relation == "behind" or place.text.startswith("in the")):  # "at the back of the drawer"
            relation = "amid"
        else:
            notes.append(f"{place.text!r} is read as beside {host.whole}, and not as on it or in it.")
    named = [name for name in host.part_names if name.startswith(f"{lex.POSITIONS.get(side or '')}_")]
    if relation == "amid" and named:  # "in the bottom of the cabinet"
        host = host.piece(named[0])
    elif relation == "amid":
        notes.append(f"Anywhere on or in {host} counts as {place.text!r}.")
    if relation in ("at", "amid"):
        roomy = host.depth > DEEP and host.family != "pan"
        bears = host.is_surface or host.depth or host.family == "coaster" or place.role == "source"
        relation = "inside" if roomy else "on" if bears else "next_to"
    if host.shapes[0].hook and relation != "next_to" and thing.family == "cup" and not thing.item:
        thing.noun = Noun(thing.noun.name, "mug")  # only a cup with a handle can hang
    if host.shapes[0].hook and relation in ("inside", "atop"):
        relation = "on"
    if host.family == "coffee_machine" and relation in ("inside", "on"):
        relation = "under"
    if relation == "inside":
        return _inside(thing, host, recent)
    if relation in ("on", "atop"):
        if host.family == "book" and not host.item:
            host.noun = Noun(host.noun.name, "cutting_board")  # a book stands on its edge, and this one must lie flat
        if host.family == "shelf" and (relation == "on" or host.part == "bottom_shelf"):
            return _inside(thing, host, recent)
        return Fact("on", (thing, host if host.family == "caddy" else host.whole))
    if relation == "under" and host.family == "shelf":
        return Fact("under", (thing, host.whole))
    if relation in ("blocking", "clear_of", "far_from"):
        return Fact("blocking" if relation == "blocking" else "clear_of", (thing, host))
    return Fact(relation, (thing, host.whole))


def _inside(thing: Thing, host: Thing, recent: list[Thing]) -> Fact:
    if host.is_plain_box and host.family == "box":
        host.noun = Noun("box", "bin")
    if host.noun.name == "rubbish" and not host.item:  # "in the trash"
        host.noun = noun_of("bin")
    if (host.family == "shelf" or has(host.family, "drawer")) and not host.part:
        host = usual_part(host, recent)
    if host.family == "peg_block" and thing.family == "peg" and not thing.item:
        thing.fits = host
    return Fact("on" if host.is_surface and not host.depth else "inside", (thing, host))
