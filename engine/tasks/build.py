"""From a task to the blueprint that runs it."""

from simgen.assets import FAMILIES
from simgen.robots import load_robot
from simgen.scenes.compile import compile_scene
from simgen.scenes.regions import places, with_regions
from simgen.scenes.spec import Condition
from simgen.tasks.planner import plan
from simgen.tasks.skills import SKILLS
from simgen.tasks.spec import PlanStep, Task
from simgen.world.blueprint import Blueprint, Settings

SPARE_STEPS = 60  # on top of the skills' own budgets, for the goal to hold


def complete(task: Task) -> Task:
    """Fill in what a person may leave out: start relations that give the goal a point, sizes, regions and the plan."""
    task = task.replace(scene=task.scene.replace(relations=[*task.scene.relations, *_implied_relations(task)]))
    scene = with_regions(task.scene, load_robot(task.robot), (*task.order, *task.goal))
    objects = [item.replace(size=item.size or FAMILIES[item.category].size) for item in scene.objects]
    steps = [PlanStep(skill=step.skill, args=step.condition.args) for step in plan(task)]
    return task.replace(scene=scene.replace(objects=objects), plan=steps)


def _implied_relations(task: Task) -> list[Condition]:
    """What is to be kept holds at the start. A drawer starts open if it is to be closed and nothing else opens it."""
    placed = {relation.args[0] for relation in task.scene.relations}
    result = [c for c in task.keep if (c.predicate == "open" or places(c)) and c.args[0] not in placed]
    for condition in dict.fromkeys((*task.order, *task.goal)):
        others = (c for c in (*task.scene.relations, *task.order, *task.goal, *task.keep) if c != condition)
        if condition.predicate == "closed" and not any(condition.args[0] in other.args for other in others):
            result.append(Condition(predicate="open", args=condition.args))
    return result


def build_blueprint(task: Task, settings: Settings | None = None, variant: int = 0) -> Blueprint:
    task = complete(task)
    milestones = plan(task)
    return Blueprint(
        instruction=task.instruction,
        scene=compile_scene(task.scene, load_robot(task.robot), variant),
        variant=variant,
        goal=task.goal,
        order=task.order,
        keep=task.keep,
        milestones=milestones,
        max_steps=task.max_steps or SPARE_STEPS + sum(SKILLS[step.skill].steps for step in milestones),
        settings=settings or Settings(),
    )
