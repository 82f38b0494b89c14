"""The tasks that proposals range over: things that are lifted, or put in, on or by a host."""

from collections.abc import Sequence

import numpy as np

from simgen.flywheel.records import Challenge
from simgen.robostress import BENCHMARK, load_stress
from simgen.robots import load_robot
from simgen.scenes.furnishing import add_distractors
from simgen.scenes.spec import Condition, Region, Scene, SceneObject
from simgen.tasks.language.wording import in_words
from simgen.tasks.spec import Task

SUBJECTS = (
    *("apple", "ball", "banana", "bottle", "bowl", "box", "can", "carton"),
    *("cup", "jar", "lemon", "mug", "orange", "packet", "pear", "sponge"),
)
HOSTS = {
    **dict.fromkeys(("basket", "bin", "bowl", "pot"), "inside"),
    **dict.fromkeys(("box", "cutting_board", "plate", "tray"), "on"),
    "kettle": "next_to",
}
MAX_SUBJECTS, MAX_DISTRACTORS = 2, 4
WORK_X, WORK_Y = (0.42, 0.92), (-0.6, 0.6)  # in units of the robot's longest reach
LEAST_SIDE = 0.16  # of a region, in the same
SEVERITIES = (0.3, 1.0)
LIFTS, FAULTY = 0.2, 0.3  # of uniform draws


def assemble(
    robot: str, subjects: Sequence[SceneObject], host: SceneObject | None, rest: Sequence[SceneObject]
) -> Task:
    """The task of lifting the first subject, or of taking each to the host."""
    if host is None:
        subjects, goal = subjects[:1], [Condition.of("lifted", subjects[0].id)]
    else:
        goal = [Condition.of(HOSTS.get(host.category, "on"), each.id, host.id) for each in subjects]
    scene = Scene.parse({"objects": [*subjects, *filter(None, [host]), *rest]})
    return worded(Task.parse({"instruction": "?", "robot": robot, "scene": scene, "goal": goal}))


def worded(task: Task) -> Task:
    return task.replace(instruction=in_words(task), paraphrases=(), notes=(), plan=(), evidence=None)


def thing(category: str, taken: Sequence[SceneObject], region: Region | None = None) -> SceneObject:
    names = {each.id for each in taken}
    name = next(each for each in (category, *(f"{category}_{n}" for n in range(2, 200))) if each not in names)
    return SceneObject.parse({"id": name, "category": category} | ({"region": region} if region else {}))


def region_about(robot: str, x: float, y: float, half_x: float, half_y: float) -> Region:
    """In metres, and moved or cut to lie in the work area."""
    reach, spans = load_robot(robot).reach[1], []
    for middle, half, (low, high) in ((x, half_x, WORK_X), (y, half_y, WORK_Y)):
        half = min(max(half, LEAST_SIDE * reach / 2), (high - low) * reach / 2)
        middle = min(max(middle, low * reach + half), high * reach - half)
        spans.append((round(middle - half, 3), round(middle + half, 3)))
    return Region(x=spans[0], y=spans[1])


def draw(robot: str, random: np.random.Generator) -> Challenge:
    def anywhere() -> Region:
        reach = load_robot(robot).reach[1]
        middles = [reach * random.uniform(*span) for span in (WORK_X, WORK_Y)]
        halves = [reach * random.uniform(0, (high - low) / 2) for low, high in (WORK_X, WORK_Y)]
        return region_about(robot, middles[0], middles[1], halves[0], halves[1])

    names = random.choice(SUBJECTS, int(random.integers(1, MAX_SUBJECTS + 1)), replace=False).tolist()
    subjects = [thing(name, [], anywhere()) for name in names]
    host = (
        None
        if random.random() < LIFTS
        else thing(str(random.choice([h for h in HOSTS if h not in names])), subjects, anywhere())
    )
    task = assemble(robot, subjects, host, [])
    task = task.replace(
        scene=add_distractors(task.scene, int(random.integers(MAX_DISTRACTORS + 1)), int(random.integers(2**31)))
    )
    severity = round(random.uniform(*SEVERITIES), 1)
    faulty = random.random() < FAULTY
    return Challenge(task=task, stress=load_stress(str(random.choice(BENCHMARK)), severity) if faulty else None)
