"""What a task asks of a body, and fitting a task to another one."""

from collections.abc import Iterable

import numpy as np

from simgen.assets import COLORS, FAMILIES
from simgen.assets.asset import ADOPTED
from simgen.core.errors import InputError
from simgen.robots import Robot, built_in_robots, load_robot
from simgen.scenes.naming import owner_of
from simgen.scenes.spec import SceneObject, Size
from simgen.tasks.skills.grasping import LEAST_SPARE
from simgen.tasks.skills.soft.pinching import PLEAT
from simgen.tasks.spec import Task
from simgen.world.predicates.hand import HANDS


def check_body(task: Task, robot: Robot) -> None:
    """Raise an `InputError` if the robot lacks an arm or the wheels for it."""
    conditions = (*task.order, *task.goal)
    if len(robot.arms) < 2 and (asked := next((c for c in conditions if c.predicate in HANDS), None)):
        able = _listed(name for name in built_in_robots() if len(load_robot(name).arms) > 1)
        raise InputError(f"{asked} takes a robot with two arms, and the {robot.name} has one. Use {able}.")
    _check_pinch(task, robot)
    on_floor = [item.id for item in task.scene.objects if FAMILIES[item.category].on_floor]
    if not robot.wheeled and (on_floor or task.scene.base):
        able = _listed(name for name in built_in_robots() if load_robot(name).wheeled)
        what = f"{on_floor[0]} stands across the room" if on_floor else "The scene says where the base starts"
        raise InputError(f"{what}, and the {robot.name} has no wheels. Use {able}.")
    if robot.wheeled and (item := next((o for o in task.scene.objects if o.region and o.region.z > 0), None)):
        raise InputError(
            f"{item.id} stands on a fitted worktop, and a wheeled robot's room has none. "
            "Ask for a bare room, as in 'in a bare kitchen', and name a sideboard or a cart instead."
        )


def _check_pinch(task: Task, robot: Robot) -> None:
    """A flat cloth is taken by pressing two fingertips on it and closing them."""
    handled = {c.args[0] for c in (*task.order, *task.goal) if c.predicate != "reached"}
    cloth = next((o.id for o in task.scene.objects if o.id in handled and FAMILIES[o.category].soft == "sheet"), None)
    if cloth and robot.arms[0].gripper.independent:
        raise InputError(f"The expert pinches {cloth} off the table with two jaws, and the {robot.name} has a hand.")
    if cloth and robot.max_opening < PLEAT:
        raise InputError(
            f"Pinching {cloth} off the table takes jaws that open {100 * PLEAT:.0f} cm, "
            f"and those of the {robot.name} open {100 * robot.max_opening:.1f}."
        )


def _listed(names: Iterable[str]) -> str:
    return " or ".join(f"robot={name}" for name in names)


def scaled_size(item: SceneObject, factor: float) -> Size:
    """Its size, by a factor as near to this as its family allows. Furniture on the floor keeps its own."""
    family = FAMILIES[item.category]
    if factor == 1 or family.on_floor:
        return item.nominal_size
    x, y, z = np.clip(np.round(np.multiply(item.nominal_size, factor), 4), family.smallest, family.largest).tolist()
    return x, y, z


def too_wide(task: Task, name: str) -> str | None:
    """Why the gripper cannot hold an object, if that is its width."""
    robot, item = load_robot(task.robot), task.scene.object(owner_of(name))
    grasps = FAMILIES[item.category].build(item.nominal_size, COLORS["white"]).affordances.grasps
    widest = min((grasp.width for grasp in grasps), default=0.0) * (1 + task.scene.size_spread)
    if name != item.id or widest + LEAST_SPARE <= robot.max_opening:
        return None
    return (
        f"{name} is up to {100 * widest:.1f} cm wide where it is narrowest, "
        f"and the {robot.name} holds {100 * (robot.max_opening - LEAST_SPARE):.1f} cm at most"
    )


def out_of_scale(task: Task) -> list[str]:
    """A remark on each asset that kept its size among objects that were shrunk for a small robot."""
    robot = load_robot(task.robot)
    lengths = {item.id: max(item.nominal_size) for item in task.scene.objects if item.category in ADOPTED}
    return [
        f"The asset {name} stays {100 * length:.1f} cm long, while the {robot.name} works on objects of "
        f"{robot.object_scale:.0%} of the usual size. Importing it with size={length * robot.object_scale:.2g} "
        "shrinks it alike"
        for name, length in lengths.items()
        if robot.object_scale < 1
    ]
