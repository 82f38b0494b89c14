"""The environment that Minari's ``recover_environment`` makes. Stored datasets name `make`, so it must not move."""

from pathlib import Path
from typing import Any

from gymnasium.envs.registration import EnvSpec

from simgen.datasets.sensors import Sensors
from simgen.envs.task_env import TaskEnv
from simgen.robots.spec import Robot, carrying
from simgen.tasks.spec import Task
from simgen.world.blueprint import Settings


def env_spec(task_yaml: str, robot: Robot, settings: Settings, sensors: Sensors) -> str:
    """Gymnasium's JSON. It holds the task and the robot themselves, so it works wherever the dataset is copied."""
    keywords = {"task_yaml": task_yaml, "robot_yaml": robot.to_yaml()} | settings.model_dump(mode="json")
    if cameras := [name for name in sensors.cameras if name not in sensors.extra_cameras]:
        keywords |= {"cameras": cameras, "resolution": sensors.resolution, "quality": sensors.quality}
    spec = EnvSpec("simgen/Task-v0", f"{__name__}:make", order_enforce=False, disable_env_checker=True, kwargs=keywords)
    return spec.to_json()


def make(task_yaml: str, robot_yaml: str, **keywords: Any) -> TaskEnv:
    """The task as it was recorded. `keywords` are those of ``gym.make``, such as an episode's `variant`."""
    task, robot = Task.from_yaml(task_yaml, "The dataset's task"), Robot.from_yaml(robot_yaml, "The dataset's robot")
    with carrying(dict.fromkeys((task.robot, str(Path(task.robot).resolve())), robot)):
        return TaskEnv(task, **{"refine": False} | keywords)
