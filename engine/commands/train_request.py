"""What ``simgen train`` was asked for. It is checked here, before anything slow is done."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from simgen.core.cpus import usable_cpus
from simgen.core.devices import choose_device
from simgen.core.errors import InputError
from simgen.datasets.checksums import CHECKSUMS, digest_of
from simgen.datasets.damage import MEND
from simgen.datasets.episodes import Dataset, is_dataset
from simgen.envs.backends import vector_env_class
from simgen.envs.company_env import MiniCorpEnv
from simgen.envs.multi_task_env import tasks_in
from simgen.envs.options import Options, prepare
from simgen.policies.demonstrations import viewing_of
from simgen.policies.imitation import ImitationSettings
from simgen.policies.learner import defaults
from simgen.policies.ppo import PPOSettings, default_settings
from simgen.studies.evaluation.company import MINICORP, names_minicorp
from simgen.studies.training import courses
from simgen.studies.training.courses import Classroom, Course
from simgen.studies.training.loop import Budget

DEFAULT_MINUTES = 5.0
# By kind of course: the steps between checks and the episodes of one, so that they take about a tenth of the time.
_CHECKS = {"robot": (50_000, 48), "company": (4000, 8), "imitation": (5000, 48)}


class Asked(NamedTuple):
    task: Any
    algo: str | None
    seed: int
    device: str
    backend: str
    taught: bool
    settings: dict[str, Any]
    env: dict[str, Any]
    cameras: list[str]
    threads: int | None


class Request(NamedTuple):
    """`stated` is JSON data, and goes into the summary. With `material`, it decides the weights after any step."""

    kind: str
    room: Classroom
    stated: dict[str, Any]
    material: Any
    open_course: Callable[[Classroom], Course]

    def budget(self, steps: int | None, minutes: float | None, until: float | None, every: int | None) -> Budget:
        if until is not None and self.kind == "company":
            raise InputError("until is a robot's success rate. Give MiniCorp minutes or steps.")
        return Budget(steps, minutes or (None if steps else DEFAULT_MINUTES), until, every or _CHECKS[self.kind][0])


def read_request(asked: Asked, check_episodes: int | None) -> Request:
    stored = isinstance(asked.task, str | os.PathLike) and _holds_data(Path(os.path.expanduser(asked.task)))
    if asked.algo == "bc" and not stored:
        raise InputError("algo=bc learns from a dataset. Make one with `simgen generate`, and give its folder.")
    if asked.algo == "ppo" and stored:
        raise InputError(f"{asked.task} is a dataset, and algo=ppo needs a task. Use algo=bc, or name the task.")
    if asked.cameras and not stored:
        raise InputError("algo=ppo learns from states. For a policy that sees images, use algo=bc on a dataset.")
    kind = "imitation" if stored else "company" if names_minicorp(asked.task) else "robot"
    device = choose_device(asked.device)
    title, stated, material, course = {"imitation": _imitation, "company": _company, "robot": _robot}[kind](asked)
    room = Classroom(asked.seed, device, asked.threads or usable_cpus(), check_episodes or _CHECKS[kind][1], title)
    common = {"algo": "bc" if stored else "ppo", "trained_on": title, "seed": asked.seed, "device": device.type}
    return Request(kind, room, common | stated, material, course)


_Reading = tuple[str, dict[str, Any], Any, Callable[[Classroom], Course]]


def _holds_data(path: Path) -> bool:
    return os.path.isdir(path) and (is_dataset(path) or (path / "meta").is_dir() or (path / "data").is_dir())


def _imitation(asked: Asked) -> _Reading:
    unused = {"teacher": asked.taught, "backend": asked.backend != "mujoco"} | dict.fromkeys(asked.env, True)
    if given := [key for key, value in unused.items() if value]:
        raise InputError(f"{given[0]} is for algo=ppo. A dataset brings its own episodes and environment.")
    settings = ImitationSettings.parse(defaults("bc") | asked.settings, "settings")
    dataset = Dataset(asked.task)
    if damage := dataset.damage():
        raise InputError(f"{damage[0]} {MEND}")
    viewing = viewing_of(dataset, asked.cameras)
    stated = {"cameras": list(viewing.cameras), "settings": settings.model_dump()}
    course = functools.partial(courses.imitation_course, dataset=dataset, viewing=viewing, settings=settings)
    return dataset.manifest.contents.title, stated, digest_of(dataset.root / CHECKSUMS), course


def _company(asked: Asked) -> _Reading:
    if asked.backend != "mujoco":
        raise InputError("backend is for robots, and MiniCorp has no physics. Leave it out.")
    settings, env = _ppo_settings(asked, company=True), MiniCorpEnv(**asked.env)
    material = {"market": env.market_spec.model_dump(mode="json"), "weeks": env.weeks}
    course = functools.partial(courses.company_course, keywords=material, settings=settings, taught=asked.taught)
    return MINICORP, _ppo_stated(asked, settings), material, course


def _robot(asked: Asked) -> _Reading:
    settings, keywords = _ppo_settings(asked, company=False), dict(asked.env)
    vector_env_class(asked.backend)
    variants = {"variants": keywords.pop("variants")} if "variants" in keywords else {}
    options = Options.parse(keywords, "env").model_dump(mode="json", exclude={"assets"})
    prepared = [prepare(source, keywords) for source in tasks_in(asked.task).values()]
    tasks = [task for task, _, _ in prepared]
    keywords |= variants | {"backend": asked.backend, "refine": False}
    course = functools.partial(
        courses.robot_course, tasks=tasks, keywords=keywords, settings=settings, taught=asked.taught
    )
    material = {"tasks": [task.model_dump(mode="json") for task in tasks], "env": options | variants}
    material["robot"] = prepared[0][1].scene.robot.model_dump(mode="json")
    title = tasks[0].instruction if len(tasks) == 1 else f"{len(tasks)} tasks"
    return title, _ppo_stated(asked, settings) | {"backend": asked.backend}, material, course


def _ppo_settings(asked: Asked, company: bool) -> PPOSettings:
    usual = default_settings(taught=asked.taught, company=company, warp=asked.backend == "warp")
    settings = PPOSettings.parse(dict(usual) | asked.settings, "settings")
    if settings.modes > 1 and not asked.taught:
        raise InputError("Only a teacher tells modes apart. Add teacher=expert, or leave modes out of settings.")
    return settings


def _ppo_stated(asked: Asked, settings: PPOSettings) -> dict[str, Any]:
    """A setting that is switched off goes unsaid, so that a run stored without it is still the same job."""
    return {"teacher": "expert" if asked.taught else "none", "settings": settings.model_dump(exclude_defaults=True)}
