"""The clauses that move things: put, stack, hang, take, swap and empty."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from simgen.assets import FAMILIES
from simgen.core.errors import quoted
from simgen.scenes.relations import BESIDE, POSTURES
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.lookalikes import color_of, unused_color
from simgen.tasks.language.nouns import noun_of
from simgen.tasks.language.parts import adapt
from simgen.tasks.language.states import worked
from simgen.tasks.language.story import Story
from simgen.tasks.language.subjects import check_lid
from simgen.tasks.language.syntax import Clause, Description, Phrase, Place, Pronoun
from simgen.tasks.language.things import DEEP, Fact, Thing, sentence_case
from simgen.tasks.language.timeline import Step
from simgen.tasks.language.tokens import misread

_CONTENTS = Description("what is in it", "thing", determiner="a", count=2)
_CLUTTER = Description("what is on the table", "thing", count=None, quantifier="all")
_STANDS = 1.3  # times as tall as it is wide, from which laying a thing somewhere puts it on its side
_MANNERS = {"push": ("grounded", "ungrasped"), "slide": ("grounded",)}


def put(story: Story, clause: Clause, things: list[Thing], others: Sequence[Thing] = ()) -> None:
    known = story.known
    if clause.action == "put_back":
        for thing in things:
            origin = next((fact for fact in known.start if fact.subject is thing and fact.things[1:]), None)
            home = Fact("on", (thing, thing.fits if thing.is_lid and thing.fits else known.table))
            _go(story, thing, [origin or home], clause)
        return
    if not clause.places:
        host = _hook(story) if clause.action == "hang" else _store(story, things)
        for thing in things:
            place = Place("", "on" if clause.action == "hang" else "inside")
            _go(story, thing, known.facts(thing, place, [host]), clause)
        return
    if clause.places[1:] and (odd := next((p for p in clause.places if _is_mutual(p) or _is_aside(p)), None)):
        raise misread(f"{quoted(odd.text)} does not go with a second place. Say one or the other.")
    if _is_mutual(clause.places[0]):
        arrange(story, clause, things)
        return
    if _is_aside(clause.places[0]):
        story.in_the_way += things
        for thing in things:
            story.add(Fact("clear_of", (thing,)))
            _finish(story, thing, clause, clause.manner)
        return
    # What rests on another of them comes along with it.
    things = [thing for thing in things if not any(story.is_held_by(thing, other) for other in things)]
    goals: dict[Thing, list[Fact]] = {}
    for place in clause.places:
        if own := _own_places(story, clause, place, things):
            for thing, each in own.items():
                goals.setdefault(thing, []).extend(known.facts(thing, each, known.landmarks(each, [*others, *own])))
            continue
        hosts = known.landmarks(place, [*others, *things])
        shared = len(hosts) == 1 or place.relation not in ("on", "atop", "inside", "at")
        if not shared and len(things) == 1 and _is_indefinite(clause.things[0]):  # "a can in each bowl"
            things = [*things, *(known.things(clause.things, avoid=things)[0] for _ in hosts[1:])]
        if not shared and len(hosts) != len(things):
            raise misread(
                f"{quoted(place.text)} is {len(hosts)} places for {len(things)} things. Say which goes where."
            )
        for index, thing in enumerate(things):
            if index and _is_each(clause.things[0]) and _is_indefinite(place.landmarks[0] if place.landmarks else None):
                hosts = known.landmarks(place, things)  # "each can on a plate"
            facts = known.facts(thing, place, hosts if shared else [hosts[index]])
            goals.setdefault(thing, []).extend(facts)
            if place.zone and not place.of_table:
                _moved_towards(story, thing, place)
    for thing, facts in goals.items():
        _go(story, thing, facts, clause)


def _own_places(story: Story, clause: Clause, place: Place, things: list[Thing]) -> dict[Thing, Place]:
    """A place for each thing, if the words give each another: "on either side of it", "in the matching bowl"."""
    known, host = story.known, place.landmarks[0] if place.landmarks else None
    if place.relation == "flanking":
        if len(things) == 1 and _is_indefinite(clause.things[0]):  # "a fork on each side of the plate"
            things = [*things, *known.things(clause.things, avoid=things)]
        if len(things) != 2:
            raise misread(f"{quoted(place.text)} is two places, so it needs two things.")
        known.notes.append(f"The first of the two goes on the left, in {place.text!r}.")
        around = (replace(host, determiner="the"),) if isinstance(host, Description) else place.landmarks
        sides = (replace(place, text="", relation=side, landmarks=around) for side in ("left_of", "right_of"))
        return dict(zip(things, sides, strict=True))
    if not (isinstance(host, Description) and host.matched):
        return {}
    if host.look.color or host.part or place.landmarks[1:]:
        raise misread(f"In {quoted(place.text)}, name one kind of object and no colour: 'in the matching bowl'.")
    places = {}
    for thing in things:
        color = color_of(thing) or unused_color(thing, known.objects)
        thing.look = thing.look if color_of(thing) else replace(thing.look, color=color)
        own = replace(host, look=replace(host.look, color=color), determiner="the", count=1, matched=False)
        places[thing] = replace(place, landmarks=(own,))
    known.notes.append(f"{place.text!r} is matched by colour.")
    return places


def _moved_towards(story: Story, thing: Thing, place: Place) -> None:
    """A direction has a point only if the thing does not start at its end."""
    known = story.known
    known.notes.append(f"{place.text!r} is the {place.zone} of the table, as the robot sees it.".replace("_", " "))
    if place.zone != "middle" and not (thing in known.places or thing.position or thing.item or thing.vague):
        crowded = any(fact.things[1:] == (known.table.piece("center"),) for fact in known.start)
        if not crowded:
            known.starts(Fact("on", (thing, known.table.piece("center"))))


def _go(story: Story, thing: Thing, facts: list[Fact], clause: Clause) -> None:
    known, manner = story.known, clause.manner
    for fact in facts:
        host = fact.things[1]
        if manner in ("push", "slide") and fact.predicate == "on" and host.family == "coaster":
            known.notes.append(f"Nothing can be pushed up onto {host}, so next to it counts.")
            fact = Fact("next_to", fact.things)
        if manner in ("push", "slide") and not (host.is_table or fact.predicate in (*BESIDE, "clear_of")):
            known.notes.append(f"Nothing can {manner} along the table and end {fact}, so it may be carried.")
            manner = None
        if fact.predicate == "on":
            check_lid(clause, thing, host)
        if thing.is_lid and fact.predicate == "on" and thing.fits in (None, host):
            adapt(host, "lid")
            fact = Fact("closed", (host,)) if host.takes_lid and known.fit(thing, host) else fact
        if clause.action == "hang" and not (fact.predicate == "on" and host.shapes[:1] and host.shapes[0].hook):
            raise misread(f"{sentence_case(host)} has no hook to hang anything on. A mug tree has.")
        if fact.predicate == "blocking":
            raise misread(f"Being in the way is no goal. Say 'in front of {host}'.")
        if fact.predicate == "clear_of" and thing not in known.places and thing not in known.handled:
            known.starts(Fact("blocking", fact.things))
        story.add(fact)
        known.handled += fact.things[1:]
        known.host = host
    known.places[thing] = facts
    _finish(story, thing, clause, manner)


def _finish(story: Story, thing: Thing, clause: Clause, manner: str | None) -> None:
    """How a thing is to end up, and how it may get there."""
    for state in clause.states:
        story.add(Fact(state, (thing if state in POSTURES else worked(story, thing, state),)))
    *footprint, height = FAMILIES[thing.family].size
    if manner == "lay" and not clause.states and height > _STANDS * max(footprint):
        story.add(Fact("lying", (thing,)))
    story.keep += [Fact(kept, (thing,)) for kept in _MANNERS.get(manner or "", ())]


def _hook(story: Story) -> Thing:
    hook = next((thing for thing in story.known.objects if thing.shapes[0].hook), None)
    return hook or story.known.new(noun_of("mug_tree"))


def _store(story: Story, things: list[Thing]) -> Thing:
    """Where things are put away: the container that was last spoken of, or else a basket."""
    known = story.known
    holders = [t for t in known.recent if t.depth > DEEP and t not in things]
    holders = [host for host in holders if not any(story.is_held_by(thing, host) for thing in things)]
    host = next((t for t in holders if not t.movable or t.family in ("basket", "bin", "lidded_box")), None)
    host = host or next((t for t in known.objects if t.family == "basket" and t not in things), None)
    host = host or known.new(noun_of("basket"))
    known.notes.append(f"Things are put away in {host}.")
    known.mention([host])
    return host


def make_way(story: Story, things: list[Thing], step: Step) -> None:
    """Say whose way "out of the way" was, now that the next step shows it."""
    fact = step.fact
    target = fact.things[1] if fact.things[1:] and not fact.things[1].movable else fact.subject
    target = fact.subject if target.is_table else target
    for earlier in story.steps:
        if earlier.fact.predicate == "clear_of" and earlier.fact.things[1:] == () and earlier.fact.subject in things:
            earlier.fact = Fact("clear_of", (earlier.fact.subject, target))
            if earlier.fact.subject not in story.known.places:
                story.known.starts(Fact("blocking", earlier.fact.things))
            earlier.passing = target.movable  # once that has gone, nothing can be in its way


def arrange(story: Story, clause: Clause, things: list[Thing]) -> None:
    known = story.known
    place = clause.places[0] if clause.places else None
    mutual = place is None or _is_mutual(place)
    if clause.ranks:
        things[:] = _ranked(story, clause, things)
    if len(things) < 2 and mutual and not (clause.action == "unstack" and clause.source):
        raise misread(f"Name two or more things, or where {things[0]} goes: 'stack it on the blue box'.")
    if clause.action == "unstack":
        for lower, upper in pairwise([thing for thing in things if thing not in known.handled]):
            known.starts(Fact("on", (upper, lower)))
        for thing in [thing for thing in things[::-1] if thing in known.places]:
            _go(story, thing, [Fact("on", (thing, known.table))], clause)
        return
    relation = "right_of" if clause.action == "line_up" else place.relation if place and mutual else "on"
    if clause.action == "line_up" and not mutual:
        raise misread(f"Things are lined up on the table, and not {quoted(clause.places[0].text)}.")
    if not mutual:
        put(story, clause, things[:1], others=things)
    unlike = len({(thing.noun, thing.look) for thing in things}) > 1
    if unlike and len(things) > len(clause.ranks) + 1 and relation != "next_to":
        first = "on the left" if relation == "right_of" else "at the bottom"
        which = "The others" if clause.ranks else "They"
        known.notes.append(f"{which} go in the order in which they are named, with {things[0]} {first}.")
    for lower, upper in pairwise(things):
        _go(story, upper, known.facts(upper, Place("each other", relation), [lower]), clause)


def _ranked(story: Story, clause: Clause, things: list[Thing]) -> list[Thing]:
    """The things of a stack, from the bottom up."""
    known, at = story.known, dict[str, Thing]()
    outside = [thing for thing in known.objects if thing not in things]
    for level, said in clause.ranks:
        one = said.head == lex.ONE
        named = replace(said, head=things[0].said, noun=things[0].noun) if one else said
        fitting = [thing for thing in things if one and said.look.stated.items() <= thing.look.stated.items()]
        thing = fitting[0] if fitting else known.things([named], avoid=outside)[0]
        if level in at or thing in at.values() or (one and thing not in things):
            raise misread(f"It is not clear which of the things is {quoted(said.text)}, at the {level} of the stack.")
        at[level] = thing
    rest = [thing for thing in things if thing not in at.values()]
    ends = [[at[level]] if level in at else [] for level in ("bottom", "middle", "top")]
    if ends[1] and len(rest) + len(at) != 3:
        raise misread("A stack with a middle has three things.")
    under = rest[:1] if ends[1] and not ends[0] else []
    return [*ends[0], *under, *ends[1], *rest[len(under) :], *ends[2]]


def take(story: Story, clause: Clause, thing: Thing, several: bool) -> None:
    known = story.known
    if clause.action in ("reach", "touch"):
        if clause.action == "touch":
            known.notes.append(f"Touching {thing} is taken to be reaching it.")
        story.add(Fact("reached", (thing,)), passing=True)
    elif thing.family == "toolbox" and clause.action == "lift":
        story.add(Fact("open", (thing,)))
    elif not thing.movable:  # a handle
        story.add(Fact("reached", (thing,)), passing=True)
    elif clause.action == "remove":
        on_vessel = thing.is_lid and (
            thing not in known.places or bool(thing.fits and story.is_held_by(thing, thing.fits))
        )
        left = [fact.things[1] for fact in known.places.get(thing, []) if fact.predicate in ("on", "inside")]
        known.host = left[0] if left else known.host  # "... and put the can there"
        gone = Fact("open", (known.opening(thing),)) if on_vessel else Fact("on", (thing, known.table))
        if clause.manner:
            known.notes.append(f"{sentence_case(thing)} may be lifted off, since a {clause.manner} would drop it.")
        story.steps.append(Step(gone, story.clause, passing=True, carries=thing))
        known.places[thing] = [Fact("on", (thing, known.table))]
    else:
        held = Fact("grasped" if clause.action == "grasp" else "lifted", (thing,))
        story.steps.append(Step(held, story.clause, passing=True, one_of_several=several))


def swap(story: Story, things: list[Thing]) -> None:
    known = story.known
    if len(things) != 2:
        raise misread(f"A swap takes two things, and this has {len(things)}.")
    for thing, side in zip(things, ("left", "right"), strict=True):
        if thing not in known.places:
            side = thing.position if thing.position in ("left", "right", "front", "back") else side
            known.starts(Fact("on", (thing, known.table.piece(side or "left"))))
            thing.position = None  # its place on the table now says as much
    first, second = (known.places[thing] for thing in things)
    for thing, places in zip(things, (second, first), strict=True):
        _go(story, thing, [fact.about(thing) for fact in places], Clause("place", ()))


def empty(story: Story, clause: Clause, host: Thing) -> list[Thing]:
    known = story.known
    if clause.manner and host.movable and not (host.is_surface or host.depth):  # "clear the cans"
        put(story, Clause("put_away", (), places=clause.places), [host])
        return [host]
    if host.is_table:
        bins = known.landmarks(clause.places[0], []) if clause.places else []
        bins += [thing for thing in known.objects if thing.family in ("basket", "bin")]
        things = known.things([_CLUTTER], avoid=[*bins, *(f.subject for f in story.keep)])
    elif not (things := [thing for thing in known.objects if story.is_held_by(thing, host)]):
        things = known.things([_CONTENTS])
        for thing in things:
            known.starts(known.facts(thing, Place("", "at", role="source"), [host])[0])
    if clause.places or host.is_table:
        put(story, Clause("put_away", (), places=clause.places), things)
    else:
        for thing in things:
            _go(story, thing, [Fact("on", (thing, known.table))], Clause("place", ()))
    known.mention([host])
    return things


def _is_aside(place: Place) -> bool:
    return place.relation == "clear_of" and not place.landmarks


def _is_mutual(place: Place) -> bool:
    return any(isinstance(landmark, Pronoun) and landmark.kind == "each other" for landmark in place.landmarks)


def _is_each(phrase: Phrase) -> bool:
    return isinstance(phrase, Description) and phrase.quantifier == "each"


def _is_indefinite(phrase: Phrase | None) -> bool:
    return isinstance(phrase, Description) and phrase.determiner in ("a", "another") and phrase.count == 1
