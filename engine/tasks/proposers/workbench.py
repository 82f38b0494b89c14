"""The tools through which a language model designs a task. It hands them data, which is checked like anyone's."""

from collections.abc import Callable, Collection
from typing import Any

from simgen.assets import FAMILIES
from simgen.core.errors import InputError, SimgenError, quoted, unknown
from simgen.scenes.instances import typical
from simgen.scenes.naming import resolved
from simgen.tasks.build import build_blueprint, complete
from simgen.tasks.language import edit_task, parse_sentence
from simgen.tasks.language.recall import instruction_holds
from simgen.tasks.language.wording import in_words
from simgen.tasks.proposers.identity import identity
from simgen.tasks.refinement import Refinement
from simgen.tasks.spec import Task

TOOLS = ("inspect", "build", "run", "revise", "finish")
MAX_RUNS = 3  # A task gets at most two revisions, since each run is seconds of simulation.
_SPEC_KEYS = ("instruction", "scene", "goal", "order", "keep")  # No robot, which may be a path, and no evidence.


class Workbench:
    """One task in the making.

    Args:
        verify: Tries a task with the expert.
        taken: The identities of tasks that it must not repeat.

    Attributes:
        finished: The task, once the model has finished one that the expert solved.
        verdict: How the last run went, if there was one.
    """

    def __init__(self, robot: str, verify: Callable[[Task], Refinement], taken: Collection[object] = ()) -> None:
        self._robot, self._verify, self._taken = robot, verify, taken
        self._task: Task | None = None
        self._solved: bool | None = None  # None until the task as it now stands has been run
        self._locked: object = None
        self._runs = 0
        self.finished: Task | None = None
        self.verdict = ""

    @property
    def open_tools(self) -> list[str]:
        """Those that make sense now. Offering only these keeps a small model on the path."""
        if self._task is None:
            return ["build", "inspect"]
        if self._solved is None:
            return ["run", "revise", "inspect"]
        return ["finish", "revise"] if self._solved else ["revise", "inspect"]

    @property
    def spent(self) -> bool:
        """Whether nothing that is left to do could end in a solved task."""
        return self._runs >= MAX_RUNS and not self._solved

    def use(self, tool: Any, given: Any) -> str:
        """What the model is told. Its mistakes are answers too, for it to mend."""
        try:
            if tool not in TOOLS:
                raise unknown("tool", str(tool), TOOLS)
            if not isinstance(given, str | dict):
                raise InputError(f"The input is text or a task spec, not {quoted(given)}.")
            return str(getattr(self, f"_{tool}")(given))
        except SimgenError as error:
            return f"Error: {error}"

    def _inspect(self, given: str | dict[str, Any]) -> str:
        if not given:
            return f"Families: {', '.join(FAMILIES)}." if self._task is None else _described(self._task)
        name = str(given).strip().lower().replace(" ", "_")
        if name not in FAMILIES:
            raise unknown("family", name, FAMILIES)
        family, piece = FAMILIES[name], typical(name)
        facts = [f"{name}: {'fixed' if family.fixed else 'loose'}, size {list(family.size)} m"]
        facts.append(f"from {list(family.smallest)} to {list(family.largest)}")
        if area := piece.affordances.area:
            facts.append("things go inside it" if area.height else "things go on it")
        facts += [f"parts: {', '.join(piece.parts)}"] if piece.parts else []
        return "; ".join([*facts, *([f"its lid is a {family.lid}"] if family.lid else [])]) + "."

    def _build(self, given: str | dict[str, Any]) -> str:
        return self._adopt(parse_sentence(given) if isinstance(given, str) else _from_spec(given))

    def _revise(self, given: str | dict[str, Any]) -> str:
        task = self._current()
        return self._adopt(edit_task(task, given) if isinstance(given, str) else _from_spec(given))

    def _adopt(self, task: Task) -> str:
        task = task.replace(robot=self._robot)
        if self._locked is not None and _goal(task) != self._locked:
            raise InputError("The goal is locked, since it has been run. Change only the scene.")
        if identity(task) in self._taken:
            raise InputError("An earlier task has this goal over these families. Build another.")
        if self._runs >= MAX_RUNS:
            raise InputError(f"All {MAX_RUNS} runs are used, so the task can change no more.")
        build_blueprint(task)
        self._task, self._solved = task, None
        return f"Built. {_described(task)}"

    def _run(self, _: object) -> str:
        task = self._current()
        if self._solved is None:
            self._locked, self._solved, self._runs = _goal(task), False, self._runs + 1
            refinement = self._verify(task)
            self._solved, self.verdict = refinement.accepted, refinement.verdict
        return f"{'Solved' if self._solved else 'Not solved'}. {self.verdict}"

    def _finish(self, _: object) -> str:
        task = self._current()
        if not self._solved:
            raise InputError("Only a task that the expert has solved can be finished. Run it, or revise it first.")
        self.finished = task
        return "Finished."

    def _current(self) -> Task:
        if self._task is None:
            raise InputError("There is no task yet. Build one first.")
        return self._task


def _from_spec(spec: dict[str, Any]) -> Task:
    if extra := [key for key in spec if key not in _SPEC_KEYS]:
        raise unknown("key", extra[0], _SPEC_KEYS)
    task = Task.parse({"instruction": "?"} | spec, "The task")
    if "size_spread" in task.scene.model_fields_set or any(item.region for item in task.scene.objects):
        raise InputError("Leave out regions and size_spread: success may not be bought with less randomisation.")
    return task if instruction_holds(task) else task.replace(instruction=in_words(task))


def _goal(task: Task) -> object:
    goal, order, keep = (resolved(task.scene, each) for each in (task.goal, task.order, task.keep))
    return set(goal), order, set(keep), identity(task)


def _described(task: Task) -> str:
    objects = ", ".join(o.id if o.id == o.category else f"{o.id} ({o.category})" for o in task.scene.objects)
    plan = ", ".join(step.skill for step in complete(task).plan)
    return f"Objects: {objects}. Goal: {', '.join(map(str, task.goal))}. Plan: {plan}."
