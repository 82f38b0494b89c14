"""What a sentence asks for: its clauses are played through in order, to find the start, the steps and the end."""

from dataclasses import dataclass, field
from typing import NamedTuple

from simgen.core.errors import quoted
from simgen.scenes.spec import Condition
from simgen.tasks.language.grammar import parse_clauses
from simgen.tasks.language.references import Discourse, Fits
from simgen.tasks.language.syntax import Clause, Description, Place
from simgen.tasks.language.things import Thing, scene_objects
from simgen.tasks.language.tokens import misread
from simgen.tasks.spec import Task

DEEP = 0.04  # m: a thing is "in" a cavity deeper than this, and "on" a plate or a tray
_IN_HAND = ("lifted", "reached")


def parse_sentence(text: str, robot: str = "panda") -> Task:
    """Read an English instruction, and return the task that it describes, with just the objects that it needs.

    The goal is what still holds when the last step is done. If the sentence says "then", or a later step undoes an
    earlier one, every step goes into `order`, as spoken. Picking a thing up to put it somewhere is no step of its own.

    Counts, plurals, materials and references by position ("the bowl on the left") are not read. No word is skipped
    but politeness and "gently". Whether the task can be done is for `design` to find out.

    Raises:
        InputError: If a word is not understood, which it names, or the steps make no sense.
    """
    story = _Story()
    clauses = parse_clauses(text)
    for clause in clauses:
        if clause.action != "keep_still":
            story.play(clause)
    if not story.steps:
        raise misread("The instruction says what to leave alone, but not what to do.")
    keep = [fact for clause in clauses if clause.action == "keep_still" for fact in story.kept_still(clause)]
    goal, order = story.outcome()
    if any(fact.things[0] is story.discourse.table for fact in (*goal, *order, *keep)):
        raise misread("The table is only a place to put things on. Name an object.")

    objects = scene_objects(story.discourse.objects)

    def name(thing: Thing) -> str:
        if thing.owner:
            return f"{objects[thing.owner].id}.{thing.part}"
        return objects[thing].id if thing in objects else thing.category

    def conditions(facts: list[_Fact]) -> list[Condition]:
        return [Condition(predicate=fact.predicate, args=tuple(map(name, fact.things))) for fact in facts]

    task = {
        "instruction": " ".join(text.split()),
        "robot": robot,
        "scene": {"objects": list(objects.values()), "relations": conditions(story.start)},
        "goal": conditions(goal),
        "order": conditions(order),
        "keep": conditions(keep),
    }
    return Task.parse(task, quoted(text))


class _Fact(NamedTuple):
    predicate: str
    things: tuple[Thing, ...]

    def __str__(self) -> str:
        return f"{self.predicate.replace('_', ' ')} {self.things[-1]}"


@dataclass(eq=False)
class _Step:
    fact: _Fact
    then: bool
    only_to_carry: bool = False  # whether it goes if the thing is next put somewhere
    one_of_several: bool = False


@dataclass
class _Story:
    discourse: Discourse = field(default_factory=Discourse)
    start: list[_Fact] = field(default_factory=list)
    steps: list[_Step] = field(default_factory=list)
    places: dict[Thing, _Fact] = field(default_factory=dict)  # where each thing last rested
    used: set[Thing] = field(default_factory=set)  # drawers that an earlier step may have left open

    def play(self, clause: Clause) -> None:
        things = self._acted_on(clause)
        if clause.source:
            self._found_at(things, *self._place(clause.source, things))
        destination = self._place(clause.destination, things) if clause.destination else None
        for index, thing in enumerate(things):
            then = clause.then and index == 0
            match clause.action:
                case "place":
                    fact = _Fact(destination[0], (thing, destination[1])) if destination else self._origin(thing)
                    self._put(fact, then)
                case "lift":
                    self._lift(thing, then, one_of_several=len(things) > 1)
                case "remove":
                    self.steps.append(_Step(self._on_table(thing), then, only_to_carry=True))
                case "reach":
                    self.steps.append(_Step(_Fact("reached", (thing,)), then))
                case _:
                    self._slide(thing, "open" if clause.action == "open" else "closed", then)
        self.discourse.end_clause(things)

    def kept_still(self, clause: Clause) -> list[_Fact]:
        moved = {step.fact.things[0] for step in self.steps if step.fact.predicate != "reached"} | self.used
        things = self.discourse.things(clause.things, lambda thing: thing not in moved)
        for thing in things:
            if thing in moved:
                raise misread(f"The instruction both moves {thing} and says not to.")
        return [_Fact("still", (thing,)) for thing in things]

    def outcome(self) -> tuple[list[_Fact], list[_Fact]]:
        """The goal, and the order if it matters."""
        if any(step.one_of_several for step in self.steps):
            raise misread("The gripper holds one thing at a time. Say where to put them, or lift one and then another.")
        facts = [step.fact for step in self.steps]
        facts = [fact for index, fact in enumerate(facts) if fact not in facts[index + 1 : index + 2]]
        goal = [fact for index, fact in enumerate(facts) if not _undone(fact, facts[index + 1 :])]
        ordered = len(goal) < len(facts) or any(step.then for step in self.steps[1:])
        return goal, facts if ordered and len(facts) > 1 else []

    def _acted_on(self, clause: Clause) -> list[Thing]:
        if clause.action == "reach":
            return self.discourse.things(clause.things, lambda thing: thing is not self.discourse.table)
        slides = clause.action in ("open", "close")
        fits: Fits = _has_drawer if slides else lambda thing: thing.movable
        things = self.discourse.things(clause.things, fits)
        for thing in things:
            if not fits(thing):
                fault = "does not open or close: only drawers do" if slides else "cannot be picked up or carried"
                raise misread(f"{str(thing).capitalize()} {fault}.")
        return [part for thing in things for part in (self._drawers(thing, clause) if thing.parts else [thing])]

    def _drawers(self, cabinet: Thing, clause: Clause) -> list[Thing]:
        """To close a cabinet is to close every drawer that may have been left open."""
        states = {step.fact.things[0]: step.fact.predicate for step in self.steps}
        left_open = [drawer for drawer in self.used if drawer.owner is cabinet and states.get(drawer) != "closed"]
        if clause.action == "close" and len(left_open) > 1:
            # From the top, since an open drawer covers the handles under it.
            return sorted(left_open, key=lambda drawer: drawer.height, reverse=True)
        return [self.discourse.drawer(cabinet)]

    def _place(self, place: Place, things: list[Thing]) -> tuple[str, Thing]:
        """A place's predicate and host. Things go in a cabinet's drawer, but on and beside the cabinet itself."""
        relation = place.relation
        preferences = _LANDMARKS.get(relation, [lambda thing: thing is not self.discourse.table])
        host = self.discourse.one(place.landmark, preferences, things, nearest=relation in ("inside", "at"))
        if relation == "at":
            if host.parts or (host.movable and not host.depth):
                raise misread(f"Say 'in', 'on', 'next to', 'out of' or 'off' {host}: 'to' and 'from' leave it open.")
            relation = "inside" if _is_deep(host) else "on"
        if relation != "inside":
            if relation == "on" and host.owner and isinstance(place.landmark, Description):
                raise misread(f"Nothing can stand on {host}. Say 'in {host}' or 'on top of {host.owner}'.")
            return relation, host.owner or host
        host = self.discourse.drawer(host) if host.parts else host
        if host.owner:
            self.used.add(host)
        return relation, host

    def _found_at(self, things: list[Thing], relation: str, host: Thing) -> None:
        for thing in things:
            fact = _Fact(relation, (thing, host))
            if thing in self.places and self.places[thing].things != fact.things:
                raise misread(f"{str(thing).capitalize()} is {self.places[thing]} by then, not {fact}.")
            if thing not in self.places and host is not self.discourse.table:
                self.start.append(fact)
            self.places.setdefault(thing, fact)

    def _lift(self, thing: Thing, then: bool, one_of_several: bool) -> None:
        if self.steps and self.steps[-1].only_to_carry and self.steps[-1].fact == self._on_table(thing):
            then = self.steps.pop().then  # it was just taken out, so it is in the hand and need not be set down
        self.steps.append(_Step(_Fact("lifted", (thing,)), then, only_to_carry=True, one_of_several=one_of_several))

    def _put(self, fact: _Fact, then: bool) -> None:
        thing = fact.things[0]
        last = next((step for step in reversed(self.steps) if step.fact.things[0] is thing), None)
        taken = last if last and last.only_to_carry else None
        if _same_place(self.places.get(thing, self._on_table(thing)), fact):
            if not taken:
                raise misread(f"{str(thing).capitalize()} is already {fact}. Say where it is taken from.")
            taken.one_of_several = False  # it goes back where it was, so taking it is the point
        elif taken:
            then = taken.then or (then and taken is not self.steps[-1])
            self.steps.remove(taken)
        self.steps.append(_Step(fact, then))
        self.places[thing] = fact

    def _slide(self, drawer: Thing, state: str, then: bool) -> None:
        if state == "closed" and drawer not in self.used:
            self.start.append(_Fact("open", (drawer,)))
        self.used.add(drawer)
        self.steps.append(_Step(_Fact(state, (drawer,)), then))

    def _origin(self, thing: Thing) -> _Fact:
        return next((fact for fact in self.start if fact.things[0] is thing), self._on_table(thing))

    def _on_table(self, thing: Thing) -> _Fact:
        return _Fact("on", (thing, self.discourse.table))


def _undone(fact: _Fact, later: list[_Fact]) -> bool:
    """The hand leaves a thing for any next step. A place or a drawer's state lasts until that thing is moved again."""
    if fact.predicate in _IN_HAND:
        return bool(later)
    return any(other.things[0] is fact.things[0] and other.predicate != "reached" for other in later)


def _same_place(one: _Fact, other: _Fact) -> bool:
    """What is in a tray is on it too, so going from one to the other is no move."""
    return one == other or (one.things == other.things and {one.predicate, other.predicate} == {"on", "inside"})


def _has_drawer(thing: Thing) -> bool:
    return bool(thing.owner or thing.parts)


def _is_deep(thing: Thing) -> bool:
    return (thing.depth or 0) > DEEP


def _is_surface(thing: Thing) -> bool:
    return bool(thing.owner) or (thing.depth is not None and not _is_deep(thing))


# What "it" may be after each preposition, best first.
_CONTAINERS: list[Fits] = [lambda thing: _is_deep(thing) or _has_drawer(thing), lambda thing: bool(thing.depth)]
_LANDMARKS: dict[str, list[Fits]] = {"inside": _CONTAINERS, "at": _CONTAINERS, "on": [_is_surface]}
