"""From a goal to the skills that reach it, with the steps that nobody asked for: opening, clearing, putting down."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from math import prod

from simgen.assets.affordances import Affordances
from simgen.core.errors import InputError
from simgen.scenes.naming import lid_of, owner_of, resolved, shape_of
from simgen.scenes.places import is_table
from simgen.scenes.relations import BESIDE, ENGAGED, OUT_OF_THE_WAY, PLACINGS, POSTURES, STATES, SUPPORTS
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Condition
from simgen.tasks.spec import Task
from simgen.world.blueprint import Milestone

# Things are put away before lids and doors are shut, those before anything is switched, and the hand's pose is last.
_PHASES = (
    OUT_OF_THE_WAY,
    POSTURES,
    ("on", "inside", "hanging", *BESIDE),
    ("covering",),
    ("closed",),
    ("turned_off", "turned_on"),
    ("open",),
    ("reached", "grasped", "lifted"),
)
_SKILL_FOR = {"hanging": "hang", "covering": "put_lid_on", "off": "take_lid_off", "clear_of": "clear"}
_CONTROLS = {"knob": "turn", "button": "press", "switch": "press"}
SHALLOW = 0.04  # m: a place no deeper than this holds one layer of things
CROWDED = 0.55  # of its floor, past which what is there must go before another thing can come


def plan(task: Task) -> tuple[Milestone, ...]:
    """The milestones, in order. Raises `InputError` if there is nothing to do."""
    planner = _Planner(task)
    for condition in resolved(task.scene, task.detours):
        planner.achieve(condition, latch=True)
    detours = len(planner.steps)
    for stage, condition in enumerate(resolved(task.scene, task.order)):
        planner.achieve(condition, stage)
    placed: set[str] = set()
    for condition in planner.in_working_order(planner.goal):
        subject, before = condition.args[0], len(planner.steps)
        # One spot serves all that the goal says of where a thing is.
        if subject not in placed or not (condition.predicate in BESIDE or is_table(condition.args[-1])):
            planner.achieve(condition)
        if len(planner.steps) > before and condition.predicate in (*SUPPORTS, *BESIDE):
            placed.add(subject)
    if len(planner.steps) == detours and not set(task.detours) & set(task.goal):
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
        self.scene = scene = task.scene
        self.goal, self.keep, start = (resolved(scene, each) for each in (task.goal, task.keep, scene.relations))
        self.steps: list[Milestone] = []
        self.engaged = {r.args[0] for r in start if r.predicate in ENGAGED}
        self.posture = {r.args[0]: r.predicate for r in start if r.predicate in POSTURES}
        self.where: dict[str, list[Condition]] = {item.id: [] for item in scene.objects}  # none: somewhere on the table
        for relation in start:
            if relation.predicate in PLACINGS:
                self.where[relation.args[0]].append(relation)
        self.held: str | None = None
        self.fetching: str | None = None
        self.last: Condition | None = None
        self.done_by: dict[str, int] = {}  # the step that last put each object somewhere, or set each part
        self.on_the_way: set[int] = set()  # the steps that opened something only to get at what is in it

    def in_working_order(self, goal: Sequence[Condition]) -> list[Condition]:
        """Bases before what goes on or by them, what leaves a place before what goes there, and low drawers first."""
        hosts: dict[str, list[str]] = {c.args[0]: [] for c in goal}
        areas = {c.args[0]: self._shape(c.args[1]).area for c in goal if c.predicate in SUPPORTS}
        sheltered = {name for name, area in areas.items() if area and area.roofed}
        for condition in goal:
            subject, *others = condition.args
            if condition.predicate in SUPPORTS and others[0] in sheltered and self._is_hollow(others[0]):
                hosts[others[0]].append(subject)  # a bowl is filled before it goes under a roof
            else:
                hosts[subject] += others
        rank = dict.fromkeys((name for c in goal for name in c.args), 0)  # how many others must be in place first
        with suppress(CycleError):  # two things may each be beside the other
            for name in TopologicalSorter(hosts).static_order():
                rank[name] = max((rank[host] + 1 for host in hosts.get(name, ())), default=0)
        twice = {name for name, count in Counter(c.args[0] for c in goal if len(c.args) > 1).items() if count > 1}
        mention = {name: index for index, name in reversed(list(enumerate(c.args[-1] for c in goal)))}
        wanted = {c.args[1] for c in goal if c.predicate in SUPPORTS and not is_table(c.args[1])}

        def key(condition: Condition) -> tuple[float, ...]:
            subject = condition.args[0]
            if condition.predicate not in PLACINGS:
                # An open drawer covers the handles under it.
                return (self._shape(subject).origin[2] * (-1 if condition.predicate == "closed" else 1),)
            settled = not any(host in hosts for host in condition.args[1:])
            uncovers = settled and self._support(subject) in wanted | set(hosts)
            # Under a roof the tall go to the back. In the open the short go first, while the hand can get down to them.
            area = self._shape(condition.args[1]).area if condition.predicate in SUPPORTS else None
            height = self.scene.object(subject).nominal_size[2] * (0 if area is None else -1 if area.roofed else 1)
            source = self._support(subject)
            if source and self._is_hollow(source):  # and the tall come out first, for the same reason
                height = -self.scene.object(subject).nominal_size[2] - 1
            return (
                not uncovers,
                rank[subject],
                condition.args[1] == TABLE,
                condition.predicate not in SUPPORTS and subject in twice,
                mention[condition.args[-1]],
                height,
            )

        return [
            c for phase in _PHASES for c in sorted((c for c in dict.fromkeys(goal) if c.predicate in phase), key=key)
        ]

    def achieve(self, condition: Condition, stage: int | None = None, latch: bool = False) -> None:
        predicate, subject = condition.predicate, condition.args[0]
        if self._holds(condition):
            if not stage:  # the first entry of `order` may hold from the start
                return
            if predicate not in PLACINGS:
                raise InputError(f"{condition} holds already when its turn in `order` comes, so it cannot come true.")
        if predicate in STATES:
            self._set(subject, predicate, stage)
        elif predicate == "reached":
            self._put_down()
            self._add("reach", condition, stage)
        elif predicate == "grasped":
            self._fetch(subject, None)
            self._change(-1, stage=stage)
        elif predicate == "lifted":
            first = self._fetch(subject, None)
            self._serve(first, self._add("lift", condition, stage))
        elif predicate in POSTURES:
            if {predicate, self.posture.get(subject, "upright")} == {"upright", "upside_down"}:
                self._move(_condition("lying", subject), latch=True)  # a wrist over a table turns a quarter at a time
            self._move(condition, stage, latch)
        elif predicate in PLACINGS:
            self._move(condition, stage, latch)
        self.last = condition

    def _holds(self, condition: Condition) -> bool:
        predicate, subject = condition.predicate, condition.args[0]
        if predicate in STATES:
            return (subject in self.engaged) == (predicate in ENGAGED)
        if predicate in POSTURES:
            return self.posture.get(subject, "upright") == predicate
        if predicate in PLACINGS:
            here, host = self.where[subject], condition.args[1]
            loosely = (host == TABLE and self._support(subject) is None) or (
                predicate == "off" and self._support(subject) != host
            )
            return self.held != subject and (condition in here or loosely)
        if predicate == "grasped":
            return self.held == subject
        return predicate not in ("reached", "lifted") or condition == self.last

    def _shape(self, name: str) -> Affordances:
        return shape_of(self.scene, name)

    def _support(self, name: str) -> str | None:
        """What an object is on or in, unless that is the table."""
        found = (c.args[1] for c in self.where.get(name, ()) if c.predicate in SUPPORTS and not is_table(c.args[1]))
        return next(found, None)

    def _around(self, name: str | None) -> Iterator[str]:
        """`name`, what that is on or in, and so on down to the table."""
        for _ in self.where:
            if name is None or is_table(name):
                return
            yield name
            name = self._support(name)

    def _guests(self, host: str, *predicates: str) -> list[str]:
        """What stands in one of these relations to a host, and may be moved."""
        pinned = {c.args[0] for c in self.keep if c.predicate in ("still", "untouched", *PLACINGS)}
        return [
            name
            for name, here in self.where.items()
            if name not in (*pinned, self.held) and any(c.predicate in predicates and c.args[1] == host for c in here)
        ]

    def _add(self, skill: str, condition: Condition, stage: int | None = None) -> int:
        self.steps.append(Milestone(skill=skill, condition=condition, stage=stage))
        return len(self.steps) - 1

    def _change(self, index: int, **changes: object) -> None:
        self.steps[index] = self.steps[index].replace(**changes)

    def _serve(self, first: int, last: int) -> None:
        """Mark the steps from `first` up to `last` as there only for the sake of `last`."""
        for index in range(first, last):
            # One that serves a step which stays met is done with when that is.
            step, until = self.steps[index], self.steps[index].until
            if not any(
                each.latch or each.stage is not None for each in (step, step if until is None else self.steps[until])
            ):
                self._change(index, until=last)

    def _undo(self, name: str) -> None:
        """The step that last dealt with `name` is about to be undone, and must stay met."""
        if name in self.done_by and self.done_by[name] not in self.on_the_way:
            self._change(self.done_by[name], latch=True)

    def _covering(self, drawer: str) -> list[str]:
        """The open drawers over this one, highest first."""
        heights = {name: self._shape(name).origin[2] for name in (*self.engaged, drawer) if self._shape(name).is_drawer}
        above = [d for d in heights if owner_of(d) == owner_of(drawer) and heights[d] > heights.get(drawer, 9.0)]
        return sorted(above, key=heights.__getitem__, reverse=True)

    def _clear_way(self, name: str) -> None:
        for blocker in self._guests(owner_of(name), "blocking"):
            self._move(_condition("clear_of", blocker, owner_of(name)), latch=True)

    def _set(self, part: str, predicate: str, stage: int | None = None) -> None:
        joint = self._shape(part).joint
        assert joint is not None
        self._put_down()
        self._clear_way(part)
        first = len(self.steps)
        for other in self._covering(part):
            self._set(other, "closed")
        self._undo(part)
        skill = _CONTROLS.get(joint.kind) or f"{'open' if predicate == 'open' else 'close'}_{joint.kind}"
        self.done_by[part] = index = self._add(skill, _condition(predicate, part), stage)
        self._serve(first, index)
        (self.engaged.add if predicate in ENGAGED else self.engaged.discard)(part)

    def _gate(self, name: str) -> str | None:
        """The part that must be open to get into `name`."""
        shape = self._shape(name)
        if shape.area and shape.area.door:
            return f"{owner_of(name)}.{shape.area.door}"
        return name if shape.is_drawer else None

    def _expose(self, host: str | None) -> None:
        """See that the hand can get at what is on or in `host`."""
        for name in self._around(host):
            if "." in name:
                self._clear_way(name)
            if (gate := self._gate(name)) and gate not in self.engaged:
                self._set(gate, "open")
                self.on_the_way.add(len(self.steps) - 1)
            for other in self._covering(name):
                self._set(other, "closed")
            if (lid := lid_of(self.scene, name)) and lid != self.fetching and lid in self._guests(name, "covering"):
                self._move(_condition("off", lid, name), latch=True)

    def _make_room(self, subject: str, host: str) -> None:
        """Take off a small surface whatever the goal does not want there."""
        area = self._shape(host).area
        if area is None or is_table(host) or area.height > SHALLOW:
            return
        there = [name for name in self._guests(host, "on", "inside") if name != subject]
        scale = (
            1.0 if "." in host else prod(self.scene.object(host).nominal_size[:2]) / prod(self._shape(host).size[:2])
        )
        covered = sum(prod(self.scene.object(name).nominal_size[:2]) for name in (subject, *there))
        if covered > CROWDED * 4 * prod(area.half) * scale * (0.7 if area.round else 1.0):
            for name in there:
                if not any(c in self.goal for c in self.where[name]):
                    self._move(_condition("on", name, TABLE), latch=True, skill="clear")

    def _put_down(self) -> None:
        if self.held:
            self._move(_condition("on", self.held, TABLE), latch=True)

    def _fetch(self, subject: str, destination: str | None) -> int:
        """Get the subject in hand with the way to its destination open. Returns the first step that this took."""
        if self.held != subject:
            self._put_down()
        if any(c.predicate == "hanging" for c in self.where[subject]):
            raise InputError(f"{subject} is on a hook by then, and the robot can hang a thing up but not take it down.")
        self._clear_way(subject)
        for guest in self._guests(subject, "covering"):
            self._move(_condition("off", guest, subject), latch=True)
        for guest in self._guests(subject, "on"):
            if not self._is_hollow(subject) or self._is_hollow(guest):  # a plate is carried with what is on it
                self._move(_condition("on", guest, TABLE), latch=True, skill="clear")
        drawers = {
            name
            for end in (self._support(subject), destination)
            for name in self._around(end)
            if self._shape(name).is_drawer
        }
        if len(drawers) > len(set(map(owner_of, drawers))):
            # Of two open drawers the upper covers the lower, so the thing waits on the table in between.
            self._move(_condition("on", subject, TABLE), latch=True)
        if destination:
            self._make_room(subject, destination)
        first, outer, self.fetching = len(self.steps), self.fetching, subject
        self._expose(destination)
        if self.held != subject:
            self._expose(self._support(subject))
            self._undo(subject)
            self._add("pick", _condition("grasped", subject))
            self.held = subject
        self.fetching = outer
        return first

    def _move(self, condition: Condition, stage: int | None = None, latch: bool = False, skill: str = "") -> None:
        subject, *hosts = condition.args
        destination = hosts[0] if condition.predicate in SUPPORTS else None
        manner = {kept.predicate for kept in self.keep if kept.args[0] == subject}
        source = self._support(subject)
        if "ungrasped" in manner:
            self._put_down()
            self._undo(subject)
            first, skill = len(self.steps), "push"
        else:
            first = self._fetch(subject, destination)
            skill = "slide" if "grounded" in manner else skill or self._skill_for(condition)
        self.done_by[subject] = index = self._add(skill, condition, stage)
        self._change(index, latch=latch)
        self._serve(first, index)
        for name in (*self._around(source), *self._around(destination)):
            if (gate := self._gate(name)) and self.done_by.get(gate) in self.on_the_way:
                self._change(self.done_by[gate], until=index)
        if condition.predicate in POSTURES:
            self.posture[subject] = condition.predicate
        # What was beside it is so no longer.
        for here in self.where.values():
            here[:] = [c for c in here if c.predicate in (*SUPPORTS, "off") or subject not in c.args[1:]]
        self.where[subject], self.held = [condition] if hosts else [], None

    def _skill_for(self, condition: Condition) -> str:
        if condition.predicate in POSTURES:
            return "reorient"
        if condition.predicate in _SKILL_FOR:
            return _SKILL_FOR[condition.predicate]
        host = condition.args[1]
        if condition.predicate in BESIDE or is_table(host):
            return "place"
        area = self._shape(host).area
        if area and area.snug:
            return "insert"
        alike = self.scene.object(host).category == self.scene.object(condition.args[0]).category
        return "stack" if self.scene.object(host).movable and (alike or not self._is_hollow(host)) else "place"

    def _is_hollow(self, name: str) -> bool:
        area = self._shape(name).area
        return bool(area and area.height)
