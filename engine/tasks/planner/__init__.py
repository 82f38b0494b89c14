"""From a goal to the skills that reach it, with the steps that nobody asked for: opening, clearing, putting down."""

from simgen.core.errors import InputError
from simgen.scenes.naming import resolved
from simgen.scenes.places import is_table
from simgen.scenes.relations import BESIDE, SUPPORTS
from simgen.tasks.planner.ordering import in_working_order
from simgen.tasks.planner.steps import Planner
from simgen.tasks.spec import Task
from simgen.world.blueprint import Milestone


def plan(task: Task) -> tuple[Milestone, ...]:
    """The milestones, in order. Raises `InputError` if there is nothing to do."""
    planner = Planner(task)
    for condition in resolved(task.scene, task.detours):
        planner.achieve(condition, latch=True)
    detours = len(planner.steps)
    for stage, condition in enumerate(resolved(task.scene, task.order)):
        planner.achieve(condition, stage)
    placed: set[str] = set()
    for condition in in_working_order(planner):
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
