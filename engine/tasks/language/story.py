"""What a sentence has asked for so far."""

from dataclasses import dataclass, field

from simgen.tasks.language.references import Discourse
from simgen.tasks.language.things import Fact, Thing
from simgen.tasks.language.timeline import Step


@dataclass
class Story:
    """The steps of a sentence, and what is to be kept to.

    Attributes:
        earlier: The steps of the task that the sentence adds to, if there is one.
        rest: What is to be kept of everything that the sentence does not name.
        clause: The index of the clause that is being played.
        in_the_way: What is to be moved out of the way of whatever the next step needs.
    """

    known: Discourse = field(default_factory=Discourse)
    steps: list[Step] = field(default_factory=list)
    keep: list[Fact] = field(default_factory=list)
    earlier: list[Step] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)
    clause: int = 0
    in_the_way: list[Thing] = field(default_factory=list)

    def add(self, fact: Fact, passing: bool = False) -> None:
        self.steps.append(Step(fact, self.clause, passing=passing))

    def is_held_by(self, thing: Thing, host: Thing) -> bool:
        places = self.known.places.get(thing, [])
        return any(f.predicate in ("on", "inside") and host in (f.things[1], f.things[1].whole) for f in places)
