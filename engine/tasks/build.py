"""From a task to the blueprint that runs it."""

from simgen.robots import Robot, load_robot
from simgen.scenes.compile import compile_scene
from simgen.scenes.naming import judged, lid_of, owner_of, resolved, shape_of
from simgen.scenes.places import PLACES
from simgen.scenes.regions import places, with_regions
from simgen.scenes.relations import ENGAGED, POSTURES, STATES
from simgen.scenes.spec import Condition, SceneObject, Size
from simgen.tasks.embodiment import check_body, scaled_size
from simgen.tasks.planner import plan
from simgen.tasks.skills import SKILLS
from simgen.tasks.spec import PlanStep, Task
from simgen.tasks.wordings import paraphrases_for
from simgen.world.blueprint import Blueprint, Settings

SPARE_STEPS = 60  # on top of the skills' own budgets, for the goal to hold
DRIVING_STEPS, PARKING_STEPS = 300, 50  # more for each skill, to get there on wheels and to move a second arm aside


def complete(task: Task) -> Task:
    """Fill in what a person may leave out: start relations that give the goal a point, sizes, regions and the plan."""
    robot = load_robot(task.robot)
    check_body(task, robot)
    if implied := _implied_relations(task):
        task = task.replace(scene=task.scene.replace(relations=[*task.scene.relations, *implied]))
    milestones = plan(task)
    scene = with_regions(task.scene, robot, [step.condition for step in milestones])
    lids = {lid_of(scene, item.id) for item in scene.objects}  # whose size follows their vessel's
    objects = [o if o.id in lids else o.replace(size=_size(o, robot), size_hint=None) for o in scene.objects]
    steps = [PlanStep(skill=step.skill, args=step.condition.args) for step in milestones]
    return task.replace(scene=scene.replace(objects=objects), plan=steps)


def _size(item: SceneObject, robot: Robot) -> Size:
    return item.size or item.size_hint or scaled_size(item, robot.object_scale)


def _implied_relations(task: Task) -> list[Condition]:
    """What is to be kept holds at the start, and what is to be undone does too, unless another step brings it about."""
    scene = task.scene
    start, steps, keep = (resolved(scene, each) for each in (scene.relations, (*task.order, *task.goal), task.keep))
    placed = {relation.args[0] for relation in start if places(relation) or relation.predicate in (*STATES, "off")}
    posed = {relation.args[0] for relation in start if relation.predicate in POSTURES}
    result = [c for c in keep if (c.predicate in ENGAGED or places(c)) and c.args[0] not in placed]
    result += [c for c in keep if c.predicate in ("lying", "upside_down") and c.args[0] not in posed]
    placed |= {c.args[0] for c in result}
    for condition in dict.fromkeys(steps):
        predicate, subject = condition.predicate, condition.args[0]
        others = [c for c in (*start, *steps, *keep) if c != condition]
        if predicate in STATES and predicate not in ENGAGED and not any(_needs(task, c, subject) for c in others):
            result.append(Condition(predicate=STATES[predicate], args=(subject,)))
        if (
            predicate == "upright"
            and subject not in posed
            and not any(c.args[0] == subject for c in others if c not in start)
        ):
            result.append(Condition(predicate="lying", args=(subject,)))
        if predicate == "clear_of" and subject not in placed:
            result.append(Condition(predicate="blocking", args=condition.args))
            placed.add(subject)
    for vessel in scene.objects:
        if (lid := lid_of(scene, vessel.id)) and lid not in placed and not any(c.args[0] == lid for c in start):
            covering = Condition(predicate="covering", args=(lid, vessel.id))
            if next((c for c in steps if c.args[0] == lid), None) != covering:
                result.append(covering)
    return result


def _needs(task: Task, condition: Condition, part: str) -> bool:
    """Whether a condition speaks of a part, or of the cavity behind it."""
    hosts = [name for name in condition.args if owner_of(name) == owner_of(part) and "." in name]
    doors = [area.door for name in hosts if (area := shape_of(task.scene, name).area)]
    return part in hosts or part.partition(".")[2] in doors


def build_blueprint(task: Task, settings: Settings | None = None, variant: int = 0) -> Blueprint:
    task = complete(task)
    robot, milestones = load_robot(task.robot), plan(task)
    if settings and settings.stress:
        settings.stress.check(robot)
    extra = DRIVING_STEPS * robot.wheeled + PARKING_STEPS * (len(robot.arms) - 1)
    goal, order, keep = (judged(task.scene, each) for each in (task.goal, task.order, task.keep))
    planned = [*(step.condition for step in milestones), *(c for c in (*goal, *order, *keep) if c.args[-1] in PLACES)]
    return Blueprint(
        instruction=task.instruction,
        scene=compile_scene(task.scene, robot, variant, list(dict.fromkeys(planned))),
        variant=variant,
        goal=goal,
        order=order,
        keep=keep,
        milestones=milestones,
        max_steps=task.max_steps or SPARE_STEPS + sum(SKILLS[step.skill].steps + extra for step in milestones),
        settings=settings or Settings(),
        paraphrases=paraphrases_for(task, settings),
    )
