"""The skills that bring a condition about, and those that must come before them."""

from math import prod

from simgen.assets import FAMILIES
from simgen.core.errors import InputError
from simgen.scenes.naming import lid_of, owner_of
from simgen.scenes.places import is_table
from simgen.scenes.relations import BESIDE, ENGAGED, PLACINGS, POSTURES, POURINGS, SHAPINGS, STATES, SUPPORTS
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Condition
from simgen.tasks.planner.outlook import Outlook
from simgen.tasks.spec import Task
from simgen.world.blueprint import Milestone
from simgen.world.predicates.hand import HANDS

_SKILL_FOR = {"hanging": "hang", "covering": "put_lid_on", "off": "take_lid_off", "clear_of": "clear"}
_CONTROLS = {"knob": "turn", "button": "press", "switch": "press"}
SHALLOW = 0.04  # m: a place no deeper than this holds one layer of things
CROWDED = 0.55  # of its floor, past which what is there must go before another thing can come


class Planner(Outlook):
    """An outlook that changes as steps are added."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        self.steps: list[Milestone] = []
        self.done_by: dict[str, int] = {}  # the step that last put each object somewhere, or set each part
        self.on_the_way: set[int] = set()  # the steps that opened something only to get at what is in it

    def achieve(self, condition: Condition, stage: int | None = None, latch: bool = False) -> None:
        predicate, subject = condition.predicate, condition.args[0]
        if self.holds(condition):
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
        elif predicate in HANDS:
            self._hold(condition, stage)
        elif predicate in POURINGS:
            self._pour(condition, stage)
        elif predicate in SHAPINGS or (predicate == "inside" and self._is_limp(subject)):
            self._shape(condition, stage)
        elif predicate in POSTURES:
            if {predicate, self.posture.get(subject, "upright")} == {"upright", "upside_down"}:
                self._move(Condition.of("lying", subject), latch=True)  # a wrist over a table turns a quarter at a time
            self._move(condition, stage, latch)
        elif predicate in PLACINGS:
            self._move(condition, stage, latch)
        self.last = condition

    def _is_limp(self, name: str) -> bool:
        return FAMILIES[self.scene.object(name).category].soft in ("sheet", "strand")

    def _shape(self, condition: Condition, stage: int | None) -> None:
        subject, into = condition.args[0], condition.args[1] if condition.predicate == "inside" else None
        first = self._fetch(subject, into)
        self.steps.pop()  # These skills take hold by themselves.
        skill = {"folded": "fold", "inside": "stow"}.get(condition.predicate, "lay")
        self.done_by[subject] = self._add(skill, condition.replace(predicate="stowed") if into else condition, stage)
        self._serve(first, self.done_by[subject])
        self.worked = {each for each in self.worked if each.args[0] != subject} | {condition}
        self.where[subject], self.held = [condition] if into else [], None

    def _pour(self, condition: Condition, stage: int | None) -> None:
        """The vessel is then set down, unless the goal has a place for it."""
        vessel, target = condition.args
        self._put_down()
        first = self._fetch(vessel, target)
        self._change(-1, skill="pick_to_pour")
        self._serve(first, self._add("pour", Condition.of("emptied", vessel, target)))
        self._change(-1, latch=True)
        self.worked.add(condition)
        if stage is not None or not any(c.args[0] == vessel and c.predicate in PLACINGS for c in self.goal):
            self._move(Condition.of("on", vessel, TABLE), stage, latch=True)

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

    def _hold(self, condition: Condition, stage: int | None) -> None:
        if self.held == condition.args[0]:
            self._add("hand_over", condition, stage)
            return
        first = self._fetch(condition.args[0], None)
        self.steps.pop()  # These skills take hold by themselves.
        skill = "lift_together" if condition.predicate == "in_both_hands" else "take"
        self._serve(first, self._add(skill, condition, stage))

    def _clear_way(self, name: str) -> None:
        for blocker in self.guests(owner_of(name), "blocking"):
            self._move(Condition.of("clear_of", blocker, owner_of(name)), latch=True)

    def _set(self, part: str, predicate: str, stage: int | None = None) -> None:
        joint = self.shape(part).joint
        assert joint is not None
        self._put_down()
        self._clear_way(part)
        first = len(self.steps)
        for other in self.covering(part):
            self._set(other, "closed")
        self._undo(part)
        skill = _CONTROLS.get(joint.kind) or f"{'open' if predicate == 'open' else 'close'}_{joint.kind}"
        self.done_by[part] = index = self._add(skill, Condition.of(predicate, part), stage)
        self._serve(first, index)
        (self.engaged.add if predicate in ENGAGED else self.engaged.discard)(part)

    def _expose(self, host: str | None) -> None:
        """See that the hand can get at what is on or in `host`."""
        for name in self.around(host):
            if "." in name:
                self._clear_way(name)
            if (gate := self.gate(name)) and gate not in self.engaged:
                self._set(gate, "open")
                self.on_the_way.add(len(self.steps) - 1)
            for other in self.covering(name):
                self._set(other, "closed")
            if (lid := lid_of(self.scene, name)) and lid in self.guests(name, "covering"):
                self._move(Condition.of("off", lid, name), latch=True)

    def _make_room(self, subject: str, host: str) -> None:
        """Take off a small surface whatever the goal does not want there."""
        area = self.shape(host).area
        if area is None or is_table(host) or area.height > SHALLOW:
            return
        there = [name for name in self.guests(host, "on", "inside") if name != subject]
        scale = 1.0 if "." in host else prod(self.scene.object(host).nominal_size[:2]) / prod(self.shape(host).size[:2])
        covered = sum(prod(self.scene.object(name).nominal_size[:2]) for name in (subject, *there))
        if covered > CROWDED * 4 * prod(area.half) * scale * (0.7 if area.round else 1.0):
            for name in there:
                if not any(c in self.goal for c in self.where[name]):
                    self._move(Condition.of("on", name, TABLE), latch=True, skill="clear")

    def _put_down(self) -> None:
        if self.held:
            self._move(Condition.of("on", self.held, TABLE), latch=True)

    def _fetch(self, subject: str, destination: str | None) -> int:
        """Get the subject in hand with the way to its destination open. Returns the first step that this took."""
        if self.held != subject:
            self._put_down()
        if any(c.predicate == "hanging" for c in self.where[subject]):
            raise InputError(f"{subject} is on a hook by then, and the robot can hang a thing up but not take it down.")
        self.fetching.append(subject)
        self._clear_way(subject)
        for guest in self.guests(subject, "covering"):
            self._move(Condition.of("off", guest, subject), latch=True)
        for guest in self.guests(subject, "on"):
            if not self.is_hollow(subject) or self.is_hollow(guest):  # a plate is carried with what is on it
                self._move(Condition.of("on", guest, TABLE), latch=True, skill="clear")
        drawers = {
            name
            for end in (self.support(subject), destination)
            for name in self.around(end)
            if self.shape(name).is_drawer
        }
        if len(drawers) > len(set(map(owner_of, drawers))):
            # Of two open drawers the upper covers the lower, so the thing waits on the table in between.
            self._move(Condition.of("on", subject, TABLE), latch=True)
        if destination:
            self._make_room(subject, destination)
        first = len(self.steps)
        self._expose(destination)
        if self.held != subject:
            self._expose(self.support(subject))
            self._undo(subject)
            self._add("pick", Condition.of("grasped", subject))
            self.held = subject
        self.fetching.pop()
        return first

    def _move(self, condition: Condition, stage: int | None = None, latch: bool = False, skill: str = "") -> None:
        subject, *hosts = condition.args
        if self.last and self.last.predicate == "in_both_hands":
            raise InputError(
                f"{self.held} is in both hands by then. It can be passed on, but only one can set it down."
            )
        destination = hosts[0] if condition.predicate in SUPPORTS else None
        manner = {kept.predicate for kept in self.keep if kept.args[0] == subject}
        source = self.support(subject)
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
        for name in (*self.around(source), *self.around(destination)):
            if (gate := self.gate(name)) and self.done_by.get(gate) in self.on_the_way:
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
        if self.scene.object(subject := condition.args[0]).liquid or any(
            each.predicate in POURINGS and each.args[1] == subject for each in self.worked
        ):
            return "carry"
        if condition.predicate in _SKILL_FOR:
            return _SKILL_FOR[condition.predicate]
        host = condition.args[1]
        if condition.predicate in BESIDE or is_table(host):
            return "place"
        area = self.shape(host).area
        if area and area.snug:
            return "insert"
        alike = self.scene.object(host).category == self.scene.object(condition.args[0]).category
        return "stack" if self.scene.object(host).movable and (alike or not self.is_hollow(host)) else "place"
