"""From steps in their order to a task's start, its `order` and its goal."""

from dataclasses import dataclass

from simgen.scenes.relations import POSTURES, STATES
from simgen.tasks.language.nouns import noun_of
from simgen.tasks.language.references import Discourse
from simgen.tasks.language.things import Fact, Thing, same_place, sentence_case
from simgen.tasks.language.tokens import misread
from simgen.world.predicates.hand import HANDS

_IN_HAND = ("lifted", "grasped", "reached", *HANDS)


@dataclass(eq=False)
class Step:
    """Something to bring about.

    Attributes:
        clause: The index of the clause that asks for it.
        then: Whether it must wait for the steps before it.
        passing: Whether it is only a way to the next step on the same thing, if there is one.
        carries: What is then in the hand, if that is not the fact's subject.
        given: Whether it comes from a task that is being edited, and so is past question.
        implies_start: Whether it would be idle unless the thing began in the opposite state.
    """

    fact: Fact
    clause: int
    then: bool = False
    passing: bool = False
    carries: Thing | None = None
    one_of_several: bool = False
    given: bool = False
    implies_start: bool = False


def aspect(predicate: str) -> str:
    """Two facts about one aspect of a thing cannot both last: the later one undoes the earlier."""
    if predicate in POSTURES:
        return "posture"
    if predicate in ("folded", "poured"):
        return predicate
    if predicate in STATES:
        return "power" if predicate.startswith("turned") else "opening"
    return "reach" if predicate == "reached" else "place"


def outcome(steps: list[Step], known: Discourse) -> tuple[list[Fact], list[Fact]]:
    """The goal, and the order if it matters. What the steps presuppose is added to `known.start`.

    The goal is what still holds after the last step. If the sentence says "then", or a later step undoes an earlier
    one, every step goes into the order. Picking a thing up to put it somewhere is no step of its own.
    """
    steps = _essential(steps, known)
    if any(step.one_of_several for step in steps):
        raise misread("The gripper holds one thing at a time. Say where to put them, or lift one and then another.")
    _presuppose(steps, known)
    steps = [step for index, step in enumerate(steps) if step.fact not in [s.fact for s in steps[index + 1 :][:1]]]
    goal = [step.fact for index, step in enumerate(steps) if not _undone(step, steps[index + 1 :])]
    ordered = len(goal) < len(steps) or any(step.then for step in steps[1:])
    return list(dict.fromkeys(goal)), [step.fact for step in steps] if ordered and len(steps) > 1 else []


def _origins(known: Discourse, thing: Thing) -> list[Fact]:
    return [f for f in known.start if f.subject is thing and f.things[1:]] or [Fact("on", (thing, known.table))]


def _essential(steps: list[Step], known: Discourse) -> list[Step]:
    kept: list[Step] = []
    places: dict[Thing, list[Fact]] = {}
    for step in steps:
        fact, thing = step.fact, step.fact.subject
        last = next((s for s in reversed(kept) if thing in (s.fact.subject, s.carries) or _lid_of(s, fact)), None)
        taken = last if last and last.passing and last.fact.predicate != "clear_of" else None
        if taken and (taken.fact.predicate == "reached" and (taken is not kept[-1] or fact == taken.fact)):
            taken = None
        if taken and taken.carries and (thing is not taken.carries or aspect(fact.predicate) != "place"):
            taken = None  # "take it out and stand it up" leaves it out
        placing = aspect(fact.predicate) == "place" and fact.predicate not in _IN_HAND
        now = places.get(thing) or _origins(known, thing)
        alone = sum(other.clause == step.clause and other.fact.subject is thing for other in steps) == 1
        on_a_pile = thing.position == "top" and thing not in places  # which is built once the look-alikes are there
        idle = placing and alone and not (step.given or on_a_pile) and any(same_place(was, fact) for was in now)
        if idle and not (thing.is_lid and thing not in places):
            if taken and taken.fact.predicate != "reached":
                taken.one_of_several, taken = False, None  # it goes back where it was, so taking it is the point
            elif thing in places or now[0] in known.start or thing.item:
                raise misread(f"{sentence_case(thing)} is already {fact}. Say where it is taken from.")
            else:
                _start_off_the_table(thing, known)
        if taken:
            step.then = taken.then or (step.then and taken is not kept[-1])
            kept.remove(taken)
        if placing:
            places[thing] = [fact] if not step.passing else now
        kept.append(step)
    return kept


def _lid_of(step: Step, fact: Fact) -> bool:
    """Whether a step takes hold of the lid that `fact` puts on or takes off."""
    return fact.predicate in ("open", "closed") and step.fact.subject.is_lid and step.fact.subject.fits is fact.subject


def _start_off_the_table(thing: Thing, known: Discourse) -> None:
    tray = next((t for t in known.objects if t.said == "start"), None) or known.new(noun_of("tray"), "start")
    known.start.append(Fact("on", (thing, tray)))
    known.notes.append(f"{sentence_case(thing)} starts on a tray, so that putting it on the table is a step.")


def _presuppose(steps: list[Step], known: Discourse) -> None:
    """What is to be closed starts open, unless an earlier step has to open it. The same goes for the other states."""
    for index, step in enumerate(steps):
        predicate, thing = step.fact.predicate, step.fact.subject
        kind, before = aspect(predicate), [s.fact for s in steps[:index]]
        if step.fact.things[1:] or kind not in ("posture", "power", "opening") or thing.item:
            continue
        earlier = [f for f in (*known.start, *before) if f.subject is thing and aspect(f.predicate) == kind]
        filled = [f for f in before if f.predicate == "inside" and f.things[1] is thing]
        moved = {f.subject for f in before}
        filled += [f for f in known.start if f.predicate == "inside" and f.things[1] is thing and f.subject in moved]
        if earlier[-1:] == [step.fact] and step.fact in known.start and step.fact not in before and not filled:
            raise misread(f"{sentence_case(thing)} is {step.fact} from the start, so that is nothing to do.")
        if earlier:
            continue
        if predicate == "turned_off" or (predicate == "closed" and not filled):
            known.start.append(Fact(STATES[predicate], (thing,)))
        elif predicate == "open" and thing.takes_lid:
            known.start.append(Fact("closed", (thing,)))
        elif predicate == "upright" and step.implies_start:
            known.start.append(Fact("lying", (thing,)))


def _undone(step: Step, later: list[Step]) -> bool:
    """The hand leaves a thing for any next step. The rest lasts until another clause changes that very thing."""
    fact = step.fact
    if fact.predicate in _IN_HAND or (fact.predicate == "clear_of" and step.passing):
        return bool(later)
    lids = [other.fact.subject for other in later if aspect(other.fact.predicate) == "place"]
    if fact.predicate == "closed" and any(lid.is_lid and lid.fits is fact.subject for lid in lids):
        return True
    return any(
        other.fact.subject is fact.subject
        and aspect(other.fact.predicate) == aspect(fact.predicate)
        and (other.clause != step.clause or other.fact == fact)
        for other in later
    ) or any(step.carries and step.carries.is_lid and other.fact.subject is step.carries for other in later)
