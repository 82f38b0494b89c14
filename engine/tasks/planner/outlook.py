"""What will be true of a scene after the steps that have been planned so far."""

from collections.abc import Iterator
from math import inf

from simgen.assets.affordances import Affordances
from simgen.scenes.naming import owner_of, resolved, shape_of
from simgen.scenes.places import is_table
from simgen.scenes.relations import ENGAGED, PLACINGS, POSTURES, POURINGS, SHAPINGS, STATES, SUPPORTS
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Condition
from simgen.tasks.spec import Task
from simgen.world.predicates.hand import HANDS


class Outlook:
    """It begins as the start of an episode.

    Attributes:
        engaged: The parts that are open, or on.
        fetching: The objects for whose sake the way is being cleared.
        worked: The folds, lays and pours that have been made.
        last: The condition that was last brought about.
    """

    def __init__(self, task: Task) -> None:
        self.scene = scene = task.scene
        self.goal, self.keep, start = (resolved(scene, each) for each in (task.goal, task.keep, scene.relations))
        self.engaged = {r.args[0] for r in start if r.predicate in ENGAGED}
        self.posture = {r.args[0]: r.predicate for r in start if r.predicate in POSTURES}
        self.where: dict[str, list[Condition]] = {item.id: [] for item in scene.objects}  # none: somewhere on the table
        for relation in start:
            if relation.predicate in PLACINGS:
                self.where[relation.args[0]].append(relation)
        self.held: str | None = None
        self.fetching: list[str] = []
        self.worked: set[Condition] = set()
        self.last: Condition | None = None

    def holds(self, condition: Condition) -> bool:
        predicate, subject = condition.predicate, condition.args[0]
        if predicate in STATES:
            return (subject in self.engaged) == (predicate in ENGAGED)
        if predicate in POSTURES:
            return self.posture.get(subject, "upright") == predicate
        if predicate in PLACINGS:
            here, host = self.where[subject], condition.args[1]
            loosely = (host == TABLE and self.support(subject) is None) or (
                predicate == "off" and self.support(subject) != host
            )
            return self.held != subject and (condition in here or loosely)
        if predicate in (*SHAPINGS, *POURINGS):
            return condition in self.worked
        if predicate == "grasped":
            return self.held == subject
        return predicate not in ("reached", "lifted", *HANDS) or condition == self.last

    def shape(self, name: str) -> Affordances:
        return shape_of(self.scene, name)

    def support(self, name: str) -> str | None:
        """What an object is on or in, unless that is the table."""
        found = (c.args[1] for c in self.where.get(name, ()) if c.predicate in SUPPORTS and not is_table(c.args[1]))
        return next(found, None)

    def around(self, name: str | None) -> Iterator[str]:
        """`name`, what that is on or in, and so on down to the table."""
        for _ in self.where:
            if name is None or is_table(name):
                return
            yield name
            name = self.support(name)

    def guests(self, host: str, *predicates: str) -> list[str]:
        """What stands in one of these relations to a host, and may be moved."""
        pinned = {c.args[0] for c in self.keep if c.predicate in ("still", "untouched", *PLACINGS)}
        return [
            name
            for name, here in self.where.items()
            if name not in (*pinned, *self.fetching, self.held)
            and any(c.predicate in predicates and c.args[1] == host for c in here)
        ]

    def covering(self, drawer: str) -> list[str]:
        """The open drawers over this one, highest first."""
        heights = {name: self.shape(name).origin[2] for name in (*self.engaged, drawer) if self.shape(name).is_drawer}
        above = [d for d in heights if owner_of(d) == owner_of(drawer) and heights[d] > heights.get(drawer, inf)]
        return sorted(above, key=heights.__getitem__, reverse=True)

    def gate(self, name: str) -> str | None:
        """The part that must be open to get into `name`."""
        shape = self.shape(name)
        if shape.area and shape.area.door:
            return f"{owner_of(name)}.{shape.area.door}"
        return name if shape.is_drawer else None

    def is_hollow(self, name: str) -> bool:
        area = self.shape(name).area
        return bool(area and area.height)
