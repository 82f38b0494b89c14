"""From a goal to the skills that reach it, with the steps that nobody asked for: opening, clearing, putting down."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from simgen.core.errors import InputError
from simgen.scenes.instances import typical
from simgen.scenes.relations import BESIDE, PLACINGS
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Condition
from simgen.tasks.spec import Task
from simgen.world.blueprint import Milestone

# Things are put away before drawers are set, and the hand's own pose comes last.
_PHASES = (PLACINGS, ("closed",), ("open",), ("reached", "grasped", "lifted"))


def plan(task: Task) -> tuple[Milestone, ...]:
    """The milestones, in order. Raises `InputError` if there is nothing to do."""
    planner = _Planner(task)
    for stage, condition in enumerate(task.order):
        planner.achieve(condition, stage)
    for condition in planner.in_working_order(task.goal):
        planner.achieve(condition)
    if not planner.steps:
        wanted = " and ".join(map(str, task.goal))
        raise InputError(
            f"There is nothing to do: {wanted} holds from the start. Change the goal or the scene's relations."
        )
    return tuple(planner.steps)


def _condition(predicate: str, *args: str) -> Condition:
    return Condition(predicate=predicate, args=args)


class _Planner:
    """Keeps track of what the steps so far have made true."""

    def __init__(self, task: Task) -> None:
        self.scene = task.scene
        self.steps: list[Milestone] = []
        self.open = {r.args[0] for r in task.scene.relations if r.predicate == "open"}
        self.where = {item.id: _condition("on", item.id, TABLE) for item in task.scene.objects}
        self.where |= {r.args[0]: r for r in task.scene.relations if r.predicate in PLACINGS}
        self.held: str | None = None
        self.last: Condition | None = None
        self.placed_by: dict[str, int] = {}  # the step that last put each object somewhere
        self.opened_by: dict[str, int] = {}  # the step that opened each drawer on the way to something else

    def in_working_order(self, goal: Sequence[Condition]) -> list[Condition]:
        """Bases before what goes on or by them, and lower drawers before those that would cover them."""
        hosts: dict[str, list[str]] = {c.args[0]: [] for c in goal}
        for condition in goal:
            hosts[condition.args[0]] += condition.args[1:]
        try:
            rank = {name: i for i, name in enumerate(TopologicalSorter(hosts).static_order())}
        except CycleError:  # two things that are each beside the other
            rank = dict.fromkeys(hosts, 0)

        def key(condition: Condition) -> tuple[float, float]:
            subject = condition.args[0]
            return (rank[subject], 0) if condition.predicate in PLACINGS else (0, self._height(subject))

        phases = [sorted((c for c in dict.fromkeys(goal) if c.predicate in phase), key=key) for phase in _PHASES]
        phases[1].reverse()  # an open drawer covers the handles under it
        return [condition for phase in phases for condition in phase]

    def achieve(self, condition: Condition, stage: int | None = None) -> None:
        predicate, subject = condition.predicate, condition.args[0]
        if self._holds(condition):
            if not stage:  # the first entry of `order` may hold from the start
                return
            if predicate not in PLACINGS:
                raise InputError(f"{condition} holds already when its turn in `order` comes, so it cannot come true.")
        if predicate in ("open", "closed"):
            self._slide(subject, predicate, stage=stage)
        elif predicate == "reached":
            self._put_down()
            self._add("reach", condition, stage=stage)
        elif predicate == "grasped":
            self._fetch(subject, None)
            self._change(-1, stage=stage)
        elif predicate == "lifted":
            first = self._fetch(subject, None)
            self._serve(first, self._add("lift", condition, stage=stage))
        elif predicate in PLACINGS:
            self._move(condition, stage)
        self.last = condition

    def _holds(self, condition: Condition) -> bool:
        predicate, subject = condition.predicate, condition.args[0]
        if predicate in ("open", "closed"):
            return (subject in self.open) == (predicate == "open")
        if predicate in PLACINGS:
            here = self.where[subject]
            on_table = condition.args[1] == TABLE and here.predicate in BESIDE
            return self.held != subject and (here == condition or on_table)
        if predicate == "grasped":
            return self.held == subject
        return predicate in ("upright", "still") or condition == self.last

    def _add(self, skill: str, condition: Condition, stage: int | None = None) -> int:
        self.steps.append(Milestone(skill=skill, condition=condition, stage=stage))
        return len(self.steps) - 1

    def _change(self, index: int, **changes: object) -> None:
        self.steps[index] = self.steps[index].replace(**changes)

    def _serve(self, first: int, last: int) -> None:
        """Mark the steps from `first` up to `last` as there only for the sake of `last`."""
        for index in range(first, last):
            if not self.steps[index].latch and self.steps[index].stage is None:
                self._change(index, until=last)

    def _height(self, name: str) -> float:
        part = name.partition(".")[2]
        return typical(self.scene.object(name).category).parts[part].affordances.origin[2] if part else 0.0

    def _covering(self, drawer: str) -> list[str]:
        """The open drawers over this one, highest first."""
        owner = drawer.partition(".")[0]
        above = [d for d in self.open if d.partition(".")[0] == owner and self._height(d) > self._height(drawer)]
        return sorted(above, key=self._height, reverse=True)

    def _slide(self, drawer: str, predicate: str, stage: int | None = None) -> None:
        self._put_down()
        first = len(self.steps)
        for other in self._covering(drawer):
            self._slide(other, "closed")
        skill = "open_drawer" if predicate == "open" else "close_drawer"
        self._serve(first, self._add(skill, _condition(predicate, drawer), stage))
        (self.open.add if predicate == "open" else self.open.discard)(drawer)
        self.opened_by.pop(drawer, None)

    def _expose(self, name: str | None) -> None:
        """If `name` is a drawer, see that it is open with nothing over it."""
        if name is None or "." not in name:
            return
        if name not in self.open:
            self._slide(name, "open")
            self.opened_by[name] = len(self.steps) - 1
        for other in self._covering(name):
            self._slide(other, "closed")

    def _put_down(self) -> None:
        if self.held:
            self._move(_condition("on", self.held, TABLE), latch=True)

    def _fetch(self, subject: str, destination: str | None) -> int:
        """Get the subject in hand with the way to its destination open. Returns the first step that this took."""
        if self.held != subject:
            self._put_down()
        if not self._is_hollow(subject):
            for guest, relation in list(self.where.items()):
                if relation.predicate == "on" and relation.args[1] == subject:
                    self._move(_condition("on", guest, TABLE), latch=True)
        source = self.where[subject].args[1]
        if destination and "." in source and "." in destination and source != destination:
            # Of two open drawers the upper covers the lower, so the thing waits on the table in between.
            self._move(_condition("on", subject, TABLE), latch=True)
            source = TABLE
        if destination and "." in destination and (destination not in self.open or self._covering(destination)):
            self._put_down()
        if subject in self.placed_by:
            self._change(self.placed_by[subject], latch=True)
        first = len(self.steps)
        self._expose(destination)
        if self.held != subject:
            self._expose(source)
            self._add("pick", _condition("grasped", subject))
            self.held = subject
        return first

    def _move(self, condition: Condition, stage: int | None = None, latch: bool = False) -> None:
        subject, host = condition.args
        first = self._fetch(subject, host)
        stacks = condition.predicate == "on" and host != TABLE and "." not in host and not self._is_hollow(host)
        index = self._add("stack" if stacks else "place", condition, stage)
        self._change(index, latch=latch)
        self._serve(first, index)
        if host in self.opened_by:
            self._change(self.opened_by[host], until=index)
        self.where[subject], self.placed_by[subject], self.held = condition, index, None

    def _is_hollow(self, name: str) -> bool:
        area = typical(self.scene.object(name).category).affordances.area
        return bool(area and area.height)
