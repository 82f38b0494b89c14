"""What refinement has learned, kept by kind of step, so that a later task starts from the mend."""

from collections.abc import Iterable
from typing import Literal, Self

from pydantic import Field, PositiveInt

from simgen.core.specs import Document, Spec
from simgen.scenes.naming import owner_of
from simgen.scenes.places import is_table
from simgen.scenes.spec import Condition, Size
from simgen.tasks.planner import plan
from simgen.tasks.refinement.editor import Draft
from simgen.tasks.spec import Task

MAX_LESSONS = 2000


class Change(Spec):
    """What was done to one of a step's objects. `shift` is along x, y and yaw, for one on the robot's left."""

    argument: int = Field(ge=0, le=2)
    size: Size | None = None
    shift: tuple[float, float, float] | None = None


class Lesson(Spec):
    """`step` names families and not objects, as in `inside(bowl, microwave.interior)`."""

    robot: str
    step: str
    because: str
    changes: tuple[Change, ...] = Field(max_length=3)
    times: PositiveInt = 1


class Lessons(Document):
    format: Literal["simgen.lessons/1"] = "simgen.lessons/1"
    lessons: tuple[Lesson, ...] = Field((), max_length=MAX_LESSONS)

    def merged(self, learned: Iterable[Lesson]) -> Self:
        """With these too. A newer lesson about the same step replaces the older, and the rarest go if it is full."""
        known = {(each.robot, each.step): each for each in self.lessons}
        for lesson in learned:
            earlier = known.get((lesson.robot, lesson.step))
            known[lesson.robot, lesson.step] = lesson.replace(times=lesson.times + (earlier.times if earlier else 0))
        return self.replace(lessons=sorted(known.values(), key=lambda each: -each.times)[:MAX_LESSONS])

    def applied(self, draft: Draft) -> Draft:
        """The draft as the lessons about its steps would have it. What the user stated still stands."""
        known = {each.step: each for each in self.lessons if each.robot.lower() == draft.task.robot.lower()}
        start, shifted = draft.task, set()
        for condition in _steps(start):
            lesson = known.get(_kind(start, condition))
            for change in (c for c in lesson.changes if c.argument < len(condition.args)) if lesson else ():
                name = owner_of(condition.args[change.argument])
                if change.size and not is_table(name):
                    # A guest only shrinks and a host only grows, so that lessons about several steps all hold.
                    first, now = start.scene.object(name).nominal_size, draft.item(name).nominal_size
                    sizes = zip(change.size, first, now, strict=True)
                    draft = draft.sized(name, [min(a, c) if a < b else max(a, c) if a > b else c for a, b, c in sizes])
                if change.shift and name not in shifted and not is_table(name):
                    x, y, yaw = change.shift
                    draft = draft.shifted(name, x, _side(start, name) * y, _side(start, name) * yaw)
                    shifted.add(name)
        return draft


def learn(first: Task, accepted: Task, causes: Iterable[tuple[int, str]]) -> list[Lesson]:
    """The lessons in how a task changed. `causes` has the milestone and the diagnosis that led to each edit."""
    steps = [step.condition for step in plan(first)]
    lessons: dict[str, Lesson] = {}
    for milestone, diagnosis in causes:
        at = min(milestone, len(steps) - 1)
        # A grasp is chosen for the step that follows it, so that is the step which failed.
        condition = steps[at + 1] if steps[at].predicate == "grasped" and at + 1 < len(steps) else steps[at]
        for each in (condition, *(c for c in _steps(first) if c.predicate == "inside")):
            changes = [c for k, name in enumerate(each.args) if (c := _change(first, accepted, k, name))]
            if changes:
                kind = _kind(first, each)
                lessons.setdefault(
                    kind, Lesson(robot=first.robot, step=kind, because=diagnosis, changes=tuple(changes))
                )
    return list(lessons.values())


def _steps(task: Task) -> list[Condition]:
    return list(dict.fromkeys(step.condition for step in plan(task)))


def _kind(task: Task, condition: Condition) -> str:
    names = [
        n if is_table(n) else task.scene.object(n).category + "".join(n.partition(".")[1:]) for n in condition.args
    ]
    return f"{condition.predicate}({', '.join(names)})"


def _side(task: Task, name: str) -> int:
    region = task.scene.object(name).region
    return -1 if region and sum(region.y) < 0 else 1


def _change(first: Task, accepted: Task, argument: int, name: str) -> Change | None:
    if is_table(name):
        return None
    old, new, shift = first.scene.object(name), accepted.scene.object(name), None
    # Where a loose thing starts depends on the rest of its scene, so only the moves of furniture carry over.
    if old.region and new.region and old.region != new.region and not old.movable:
        x, y, yaw = (round(getattr(new.region, a)[0] - getattr(old.region, a)[0], 3) for a in ("x", "y", "yaw"))
        shift = (x, _side(first, name) * y, _side(first, name) * yaw)
    size = new.size if new.size != old.size else None
    return Change(argument=argument, size=size, shift=shift) if size or shift else None
