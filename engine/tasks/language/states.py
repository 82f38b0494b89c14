"""The clauses about states: those that bring one about, declare one for the start, or ask that one be kept."""

from dataclasses import replace

from simgen.core.errors import InputError
from simgen.scenes.relations import POSTURES
from simgen.tasks.language.parts import adapt, has
from simgen.tasks.language.story import Story
from simgen.tasks.language.subjects import preferences
from simgen.tasks.language.syntax import Clause, Description
from simgen.tasks.language.things import Fact, Thing, sentence_case
from simgen.tasks.language.timeline import Step
from simgen.tasks.language.tokens import misread

_CONTROLS = ("button", "switch", "lever", "knob")


def states_of(story: Story, clause: Clause, thing: Thing) -> tuple[str, ...]:
    """The states that a clause brings about. "push" and "pull" mean what the thing allows."""
    if clause.action == "set":
        return clause.states
    said = [phrase for phrase in clause.things if isinstance(phrase, Description)]
    control = any(phrase.part in _CONTROLS for phrase in said)
    if thing.switches and (control or not thing.opens or clause.action == "press"):
        return ("turned_off" if any("stop" in phrase.labels for phrase in said) else "turned_on",)
    if thing.movable and clause.action != "press" and not thing.is_lid:
        raise misread(f"Say where to {clause.action} {thing}: '{clause.action} it to the left of the plate'.")
    return ("turned_on" if clause.action == "press" else "open" if clause.action == "pull" else "closed",)


def worked(story: Story, thing: Thing, state: str) -> Thing:
    """What it is that has the state."""
    if state in ("open", "closed"):
        return story.known.opening(thing)
    if state in POSTURES and not thing.movable:
        raise InputError(f"{sentence_case(thing)} cannot be turned over or stood up: it is fixed in place.")
    if state.startswith("turned") and not thing.switches:
        raise misread(
            f"{sentence_case(thing)} has nothing to press or switch. A stove, a microwave, a toaster, a coffee "
            "machine, a lamp and a button do."
        )
    return thing


def bring_about(story: Story, thing: Thing, state: str, clause: Clause) -> Thing:
    known = story.known
    if state in ("still", "untouched"):
        story.keep.append(Fact(state, (thing,)))
        return thing
    for lid in known.things(clause.others):
        adapt(thing, "lid")
        if lid.is_lid and thing.takes_lid:
            known.fit(lid, thing)
    if state == "closed" and has(thing.family, "drawer") and not thing.part:
        # Every drawer that was used, from the top, since an open drawer covers the handles under it.
        used = [thing.parts[name] for name in thing.part_names[::-1] if name in thing.parts]
        for drawer in used[:-1]:
            story.add(Fact(state, (drawer,)))
        thing = used[-1] if used else thing
    if state == "upside_down" and Fact(state, (thing,)) in known.start and thing not in known.handled:
        state = "upright"  # to flip what is upside down
    target = worked(story, thing, state)
    story.steps.append(Step(Fact(state, (target,)), story.clause, implies_start=True))
    known.mention([target])
    known.host = None if known.host and known.host is not target and known.host.opens else known.host
    return thing if thing.is_lid else target


def declare(story: Story, clause: Clause, things: list[Thing] | None = None) -> None:
    """Take in what a clause says of the start: of these things, or else of those that it names."""
    known = story.known
    things = things or known.things(clause.things, preferences(clause)[0])
    for place in clause.places:
        hosts = known.landmarks(place, things)
        if place.role == "source" and place.text.startswith(("out", "off")):  # "the lid is off the pot"
            place = replace(place, negated=not place.negated)
        for thing in things:
            among_like = not thing.item and sum(other.noun == thing.noun for other in known.objects) > 1
            if place.zone and not place.of_table and among_like:
                thing.position = place.zone
                continue
            if thing.is_lid and hosts[0].takes_lid and place.relation in ("on", "atop"):
                known.starts(Fact("open" if place.negated else "closed", (known.fit(thing, hosts[0]).fits or thing,)))
                continue
            for fact in known.facts(thing, place, hosts):
                if place.negated or fact.predicate == "clear_of":
                    known.ruled_out.append(fact if place.negated else Fact("next_to", fact.things))
                else:
                    known.starts(fact)
    for thing in things:
        for state in clause.states:
            if state not in ("still", "untouched"):
                known.declare(worked(story, thing, state), state)
    known.mention(things)
    known.themes = things


def keep_to(story: Story, clause: Clause) -> list[Thing]:
    """Take in a constraint. Returns what is to be left at a place after being moved, which takes a step."""
    known = story.known
    if any(isinstance(phrase, Description) and phrase.text == "anything else" for phrase in clause.things):
        story.rest += clause.states
        return []
    moved = [step.fact.subject for step in (*story.earlier, *story.steps) if step.fact.predicate != "reached"]
    unmoving = any(state in ("still", "untouched") for state in clause.states)
    prefer = [lambda thing: thing not in moved] if unmoving else preferences(clause)[0]
    things = known.things(clause.things, prefer, host=not set(clause.states) <= {*POSTURES, "grounded", "ungrasped"})
    if any(thing.is_table for thing in things):
        raise misread("The table is only a place to put things on. Name an object.")
    for thing in things:
        if clause.places and thing not in moved:
            declare(story, Clause("declare", (), places=clause.places), [thing])
            story.keep.append(Fact("still", (thing,)))
        for state in clause.states:
            _kept(story, Fact(state, (worked(story, thing, state),)), clause.action == "leave")
    known.mention([thing for thing in things if thing not in known.recent])
    return [thing for thing in things if clause.places and thing in moved]


def _kept(story: Story, fact: Fact, at_the_end: bool) -> None:
    """If a step has changed it, "leave it open" can only speak of the end."""
    changed = [step.fact for step in (*story.earlier, *story.steps) if fact.subject in step.fact.things]
    if fact.predicate in ("open", "closed", "turned_on", "turned_off") and changed:
        own = [each for each in changed if each.subject is fact.subject and not each.things[1:]]
        if own or at_the_end or fact.predicate == "closed":
            if fact not in own[-1:]:
                story.add(fact)
            return
    if fact.predicate in POSTURES and at_the_end and changed:
        story.add(fact)
        return
    story.keep.append(fact)
    if fact.predicate in ("open", "turned_on", "lying", "upside_down") or (
        fact.subject.takes_lid and fact.predicate == "closed"
    ):
        story.known.starts(fact)
