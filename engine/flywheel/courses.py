"""Set a run up: its world, the environments that it starts from, and those by which it is judged."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import simgen.configs
from simgen.core.errors import InputError
from simgen.core.yaml_text import read_yaml
from simgen.flywheel.company import CompanyDomain
from simgen.flywheel.loop import Course
from simgen.flywheel.records import Challenge
from simgen.flywheel.robot.domain import RobotDomain
from simgen.flywheel.settings import FlywheelSettings
from simgen.minicorp.market.presets import changed, load_market
from simgen.robostress import load_stress
from simgen.tasks.library import TaskSource, designed_members, load_task
from simgen.tasks.refinement import as_stated
from simgen.tasks.spec import Task


def _defaults(world: str) -> dict[str, Any]:
    return dict(read_yaml(Path(simgen.configs.__file__).with_name("flywheel") / f"{world}.yaml"))


def _settings(company: bool, changes: Mapping[str, Any]) -> FlywheelSettings:
    return FlywheelSettings.parse(FlywheelSettings.default(company).model_dump() | dict(changes), "settings")


def _tasks(source: TaskSource, robot: str | None) -> list[Task]:
    return [load_task(each, robot) for each in (designed_members(source) or {"": source}).values()]


def robot_course(
    start: TaskSource | None, held_out: TaskSource | None, robot: str | None, settings: Mapping[str, Any], seed: int
) -> Course:
    usual = _defaults("robot")
    first = _tasks(start, robot) if start else [load_task(name, robot) for name in usual["start"]]
    if len({task.robot for task in first}) > 1:
        raise InputError("These tasks are for different robots. Name one for them all with robot=.")
    domain = RobotDomain.starting_from(first)
    if held_out:
        last = [Challenge(task=task) for task in _tasks(held_out, domain.robot)]
    else:
        rows = usual["held_out"]
        last = [Challenge(task=load_task(r["task"], domain.robot), stress=load_stress(r.get("stress"))) for r in rows]
    begun, judged = [Challenge(task=as_stated(task)) for task in first], [domain.kind(each) for each in last]
    if shared := next((each for each in begun if domain.kind(each) in judged), None):
        raise InputError(f"{domain.title(shared)!r} is among the held-out tasks, so the run cannot start from it.")
    return Course(domain, begun, last, _settings(False, settings), seed)


def company_course(market: Any, settings: Mapping[str, Any], seed: int) -> Course:
    usual = _defaults("company")
    base = load_market(market or usual["start"])
    held_out = [Challenge(market=changed(base, changes)) for changes in usual["held_out"]]
    return Course(CompanyDomain(base), [Challenge(market=base)], held_out, _settings(True, settings), seed)
