"""What the clauses about soft things and liquids ask for. Only these make a towel soft or a cup full."""

from simgen.assets import FAMILIES
from simgen.tasks.language.materials import LIQUID_WORDS
from simgen.tasks.language.nouns import Noun, noun_of
from simgen.tasks.language.story import Story
from simgen.tasks.language.syntax import Clause, Pronoun
from simgen.tasks.language.things import Fact, Thing, sentence_case
from simgen.tasks.language.tokens import misread

ACTIONS = ("fold", "lay", "pour")
_CLOTHS = ("cloth", "towel", "napkin", "mat", "placemat")
_HAMPERS = ("basket", "bin")


def play_material(story: Story, clause: Clause) -> None:
    known = story.known
    if clause.action == "pour":
        things = [_pour(story, clause)]
    elif clause.action == "fold":
        things = known.things(clause.things, [lambda thing: thing.noun.name in _CLOTHS])
        for thing in things:
            if not soften(thing):
                raise misread(f"{sentence_case(thing)} cannot be folded. A cloth, a towel or a napkin can.")
            story.add(Fact("folded", (thing,)))
    else:
        things = known.things(clause.things, [lambda thing: thing.family == "rope"])
        for thing in things:
            story.add(_laid(story, clause, thing))
    known.themes = things
    known.handled += things
    known.mention(things)


def soften(thing: Thing) -> bool:
    """Make a cloth of a thing that is called one, and say whether it now is."""
    if thing.noun.name in _CLOTHS and not thing.item:
        thing.noun = Noun(thing.noun.name, "cloth", thing.noun.color)
    return thing.family == "cloth"


def as_soft(fact: Fact) -> Fact:
    """What a fact that was read as if of a rigid thing means for a cloth or a rope."""
    thing, host = fact.subject, fact.things[-1]
    if fact.predicate == "inside" and host.family in _HAMPERS and thing.noun.name in _CLOTHS[:2]:
        soften(thing)
    if thing.family == "rope" and host.family == "line" and fact.predicate in ("on", "next_to"):
        return Fact("along", fact.things)
    return fact


def _laid(story: Story, clause: Clause, rope: Thing) -> Fact:
    if not clause.places:
        return Fact("straight", (rope,))
    (place,) = clause.places
    guide, *others = story.known.landmarks(place, [rope])
    if others:
        raise misread(f"A rope is laid {place.relation} one thing, and {place.text!r} names {len(others) + 1}.")
    if place.relation == "around" and guide.family == "peg" and not guide.item:
        guide.noun = Noun(guide.noun.name, "post")  # a loose peg would be pulled over
    if guide.is_table or guide.family != ("post" if place.relation == "around" else "line"):
        raise misread(f"A rope is laid along a line or around a peg, and not {place.text!r}.")
    return Fact(place.relation, (rope, guide))


def _liquid_in(thing: Thing) -> str | None:
    """What it holds, or what its name says that it does: "the cup of tea"."""
    named = (LIQUID_WORDS[label] for label in thing.labels if label in LIQUID_WORDS)
    return thing.liquid or (next(named, None) if thing.depth else None)


def _pour(story: Story, clause: Clause) -> Thing:
    known, (said, *others) = story.known, clause.things
    if isinstance(said, Pronoun) and not said.text:
        held = [thing for thing in known.themes if thing.depth and thing.movable]
        vessels = [thing for thing in known.objects if _liquid_in(thing)] or held
        if not vessels:
            vessels = [known.new(noun_of("glass"))]
            known.notes.append(f"The {clause.liquid} starts in a glass.")
    else:
        vessels = known.things(clause.things, [lambda thing: bool(_liquid_in(thing)), lambda thing: thing.depth > 0])
    targets = [target for place in clause.places for target in known.landmarks(place, vessels)]
    if others or len(vessels) > 1 or len(targets) > 1:
        raise misread("A liquid is poured from one vessel into one other.")
    if vessels[0].is_table or targets[0].is_table:
        raise misread("A liquid is poured from one vessel into another, and the table is none.")
    vessel = vessels[0].whole
    if not (clause.liquid or _liquid_in(vessel)):
        known.notes.append(f"{sentence_case(vessel)} is taken to hold water.")
    vessel.liquid = vessel.liquid or clause.liquid or _liquid_in(vessel) or "water"
    story.add(Fact("poured", (vessel, targets[0])))
    known.host = targets[0]
    return vessel


def keep_unspilled(story: Story, clause: Clause) -> bool:
    """Take in "without spilling", if the sentence has a liquid. Otherwise that only means keeping it upright."""
    known = story.known
    meant = [] if isinstance(clause.things[0], Pronoun) else known.things(clause.things)
    vessels = [thing for thing in meant or known.objects if _liquid_in(thing)]
    if clause.liquid and not vessels:
        vessels = [thing for thing in known.themes if thing.depth and FAMILIES[thing.family].round]
    for vessel in vessels:
        vessel.liquid = vessel.liquid or clause.liquid or _liquid_in(vessel)
        story.keep.append(Fact("unspilled", (vessel,)))
    if not vessels:
        known.notes.append("No liquid is named, as it is in 'the cup of water', so not spilling is staying upright.")
    return bool(vessels)
