"""What a clause acts on, and where it finds it."""

from dataclasses import replace

from simgen.assets import FAMILIES
from simgen.core.errors import InputError, quoted
from simgen.scenes.relations import BESIDE
from simgen.tasks.language.nouns import CLASSES
from simgen.tasks.language.parts import adapt
from simgen.tasks.language.pronouns import Fits
from simgen.tasks.language.story import Story
from simgen.tasks.language.syntax import Clause, Description, Phrase, Place, Pronoun
from simgen.tasks.language.things import Fact, Thing, sentence_case
from simgen.tasks.language.tokens import misread


def acted_on(story: Story, clause: Clause) -> list[Thing]:
    known = story.known
    prefer, carried = preferences(clause)
    if clause.action == "empty":
        prefer = [lambda host: any(story.is_held_by(thing, host) for thing in known.objects), *prefer]
    if negated := next((place for place in (clause.source, *clause.places) if place and place.negated), None):
        raise misread(f"{quoted(negated.text)} says where it should not go. Say where it should.")
    avoid = _excepted(story, clause)
    source, phrases = clause.source, clause.things
    hosts = known.landmarks(source, []) if source and not _by_pronoun(source) else []
    if clause.places and any(map(_is_class, phrases)) and not _by_pronoun(clause.places[0]):
        # "everything" does not take in what it all goes into.
        avoid += known.landmarks(clause.places[0], []) if _is_definite(clause.places[0]) else []
    if source and hosts and not hosts[0].is_table and any(_is_several(phrase) for phrase in phrases):
        avoid += [thing for thing in known.objects if not story.is_held_by(thing, hosts[0])]
    things = known.things(phrases, prefer, [*avoid, *hosts], host=not carried and clause.action != "reach")
    if source and source.relation != "between" and len(hosts) > len(things):
        raise misread(f"{quoted(source.text)} is more places than there are things to take from them.")
    for thing in things:
        handle = any(isinstance(phrase, Description) and phrase.part == "handle" for phrase in phrases)
        lid = thing.family == "toolbox" and any(isinstance(p, Description) and p.part == "lid" for p in phrases)
        if thing.is_table and clause.action != "empty":
            raise misread("The table is only a place to put things on. Name an object.")
        if carried and not thing.movable and not ((handle or lid) and clause.action in ("lift", "grasp")):
            raise InputError(f"{sentence_case(thing)} cannot be picked up or carried: it is fixed in place.")
        if source and source.text.endswith(("the stack", "the pile")) and thing not in known.places:
            thing.position = thing.position or "top"
        elif source:
            for host in hosts:
                check_lid(clause, thing, host)
            _found(story, thing, source, hosts or _last_host(story, thing, source, things))
        elif clause.action in ("lift", "grasp") and thing not in (*known.places, *known.handled):
            _found_on_arrival(story, thing)
    return things


def _found_on_arrival(story: Story, thing: Thing) -> None:
    """In "go to the cart and pick up the can", the can is on the cart."""
    if story.steps and (last := story.steps[-1].fact).predicate == "reached" and thing.movable and not thing.item:
        host = last.subject
        if not host.is_table and FAMILIES[host.family].on_floor and host.is_surface:
            story.known.starts(Fact("on", (thing, host)))


def check_lid(clause: Clause, lid: Thing, host: Thing) -> None:
    """A bare "the lid", said at a second vessel, could be that one's own or the first one's."""
    bare = any(isinstance(said, Description) and said.part == "lid" and not said.owner for said in clause.things)
    if bare and lid.is_lid and lid.fits not in (None, host) and host.takes_lid:
        own = f"the lid of {host}"
        raise misread(f"'the lid' could be that of {lid.fits} or of {host}. Say whose: {own!r}.")


def _excepted(story: Story, clause: Clause) -> list[Thing]:
    known, found = story.known, list[Thing]()
    for phrase in clause.excepted:
        model = clause.things[0]
        if isinstance(phrase, Description) and isinstance(model, Description) and phrase.head == "one":
            phrase = replace(phrase, head=model.head, noun=model.noun, part=model.part)
        found += known.things([phrase])
    story.keep += [Fact("still", (thing,)) for thing in found]
    if clause.source and not _by_pronoun(clause.source):
        for thing in found:
            _found(story, thing, clause.source, known.landmarks(clause.source, []))
    return found


def _last_host(story: Story, thing: Thing, source: Place, things: list[Thing]) -> list[Thing]:
    """What "take it out" takes it out of."""
    if places := story.known.places.get(thing):
        return [places[0].things[1]]
    if thing.is_lid:
        return [story.known.opening(thing)]
    return story.known.landmarks(source, things)


def _found(story: Story, thing: Thing, source: Place, hosts: list[Thing]) -> None:
    known = story.known
    if thing.is_lid and thing.fits in (None, hosts[0]):
        adapt(hosts[0], "lid")
        if hosts[0].takes_lid:
            known.fit(thing, hosts[0])
            return
    if hosts[1:] and source.relation != "between":
        hosts = [hosts[sum(story.is_held_by(other, host) for other in known.objects for host in hosts) % len(hosts)]]
    for fact in known.facts(thing, source, hosts):
        now = known.places.get(thing)
        if now and thing in known.handled and not any(place.things[1].whole is hosts[0].whole for place in now):
            raise misread(f"{sentence_case(thing)} is {now[0]} by then, not {fact}.")
        if not (now and any(place.things[1].whole is hosts[0].whole for place in now)):
            known.starts(fact)
            # "the bowl from the table's centre" tells it from another, and "from the drawer" only finds it.
            if source.zone or fact.predicate in BESIDE:
                thing.marks.append(fact)


def preferences(clause: Clause) -> tuple[list[Fits], bool]:
    """What "it" may be as the clause's object, and whether that has to be carried."""
    states = set(clause.states)
    if clause.action in ("reach", "touch", "declare") and not states:
        return [lambda thing: True], False
    if clause.action == "empty":
        return [lambda thing: thing.depth > 0 or thing.is_surface], False
    if clause.action == "press" or states & {"turned_on", "turned_off"}:
        return [lambda thing: thing.switches], False
    if clause.action in ("push", "pull") or states & {"open", "closed"}:
        return [lambda thing: thing.opens or thing.is_lid, lambda thing: thing.switches or thing.is_plain_box], False
    return [lambda thing: thing.movable], clause.action != "set"


def _by_pronoun(place: Place) -> bool:
    return any(isinstance(landmark, Pronoun) for landmark in place.landmarks)


def _is_definite(place: Place) -> bool:
    return all(isinstance(landmark, Description) and landmark.determiner == "the" for landmark in place.landmarks)


def _is_class(phrase: Phrase) -> bool:
    return isinstance(phrase, Description) and phrase.head in CLASSES


def _is_several(phrase: Phrase) -> bool:
    return isinstance(phrase, Description) and phrase.count != 1
