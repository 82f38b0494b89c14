"""The steps of ``simgen design``, in order: read or invent the tasks, design each, keep the lessons, report."""

import hashlib
import os
import shutil
from dataclasses import dataclass
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.commands.design_briefs import member_brief, only_brief, stated
from simgen.commands.design_proposals import ModelProposer, edited, invented
from simgen.commands.design_shard import OUTPUT, Brief, Designer, Result
from simgen.commands.design_totals import totals
from simgen.commands.folders import default_out
from simgen.commands.lessons_file import add_lessons, read_lessons
from simgen.commands.verification import announce_compilation
from simgen.core import atomic
from simgen.core.errors import CheckFailed, InputError
from simgen.core.jobs import Job
from simgen.core.llm import Endpoint
from simgen.core.runners import Runner
from simgen.core.stopwatch import Stopwatch
from simgen.datasets.filming import why_no_gl
from simgen.reports.design import design_report
from simgen.robots import load_robot
from simgen.tasks.library import TaskSource, members, robot_name
from simgen.tasks.proposers.identity import duplicates
from simgen.tasks.refinement import Lessons, refine
from simgen.tasks.spec import Task

LESSONS_READ = "lessons_read.yaml"  # the lessons as the job found them, with which it can be repeated


@dataclass(frozen=True, kw_only=True)
class Keys:
    """The command's, but for the task and the folder. There is an `endpoint` if a language model proposes."""

    seed: int
    robot: str | None
    count: int | None
    edit: str | None
    refine: bool
    lessons: Path | None
    trials: int
    resets: int
    workers: int | None
    runner: Runner
    address: str | None
    endpoint: Endpoint | None


@dataclass(frozen=True)
class _Request:
    """The tasks that were given, and how many to invent, for which robot and in which task's scene."""

    title: str
    alone: bool
    robot: str
    briefs: tuple[Brief, ...] = ()
    count: int = 0
    within: Task | None = None


def run(source: TaskSource | None, keys: Keys, out: Path | None, stopwatch: Stopwatch) -> Summary:
    """Do the job, or find it done. Raises `CheckFailed` if a given task is refused, or no invented one is valid."""
    request = _request(source, keys)
    out = out or default_out("design", request.title)
    if keys.lessons and keys.lessons.resolve().is_relative_to(out.resolve()):
        raise InputError(f"lessons={keys.lessons} outlasts this job, so keep it outside {out}.")
    lessons = read_lessons(keys.lessons) if keys.lessons else Lessons()
    job = Job(out, "design", _settings(request, keys))
    summary = job.finished() or _design(job, request, keys, lessons, stopwatch)
    summary["out"] = str(job.out)  # The folder may have moved since.
    refused = [entry for entry in summary["tasks"] if not entry["accepted"]]
    if refused and request.alone:
        raise CheckFailed(refused[0]["verdict"], summary)
    if refused and not (request.count and summary["valid"]):
        first = f"{refused[0]['name']}: {refused[0]['verdict']}"
        raise CheckFailed(f"{len(refused)} of {summary['proposed']} tasks were refused. The first is {first}", summary)
    return summary


def _request(source: TaskSource | None, keys: Keys) -> _Request:
    robot, reading = robot_name(keys.robot or Task.model_fields["robot"].default), (keys.robot, keys.edit, keys.seed)
    if source is None:
        title = f"{keys.count or 1} invented task{'s' * ((keys.count or 1) > 1)} from seed {keys.seed}"
        return _Request(title, keys.count is None, robot, count=keys.count or 1)
    if keys.count and keys.endpoint:
        raise InputError("A language model invents scenes of its own. Leave out the task, or use proposer=rules.")
    if keys.count:
        within = stated(source, *reading)
        title = f"{keys.count} task{'s' * (keys.count > 1)} in the scene of: {within.instruction}"
        return _Request(title, False, within.robot, count=keys.count, within=within)
    if (many := members(source)) is None:
        brief = only_brief(source, *reading, has_model=keys.endpoint is not None)
        return _Request(brief.instruction, True, robot, (brief,))
    briefs = tuple(member_brief(name, each, *reading) for name, each in many.items())
    return _Request(Path(os.path.abspath(str(source))).stem, False, robot, briefs)


def _settings(request: _Request, keys: Keys) -> Summary:
    """The lessons count by their path, since the job changes what they hold, and a model by its name."""
    robots = {request.robot, *(brief.task.robot for brief in request.briefs if brief.task)}
    tasks = {brief.name: {"instruction": brief.instruction, "digest": _digest(brief.task)} for brief in request.briefs}
    return {
        **{key: getattr(keys, key) for key in ("seed", "count", "edit", "refine", "trials", "resets")},
        "tasks": tasks,
        "scene": _digest(request.within),
        "robots": {name: load_robot(name).model_dump(mode="json") for name in sorted(robots)},
        "lessons": keys.lessons and str(keys.lessons.resolve()),
        "llm_model": keys.endpoint and keys.endpoint.model,
    }


def _digest(task: Task | None) -> str | None:
    return hashlib.sha256(task.model_dump_json(exclude_unset=True).encode()).hexdigest()[:16] if task else None


def _briefs(request: _Request, keys: Keys, proposer: ModelProposer | None) -> list[Brief]:
    if not request.count:
        return [
            edited(proposer.read(brief), keys.edit, keys.seed) if proposer and brief.unread else brief
            for brief in request.briefs
        ]
    if request.within:  # whose scene has had the edit
        return invented(request.count, keys.seed, request.robot, request.within)
    if proposer:
        return [edited(brief, keys.edit, keys.seed) for brief in proposer.invented(request.count)]
    briefs = [edited(brief, keys.edit, keys.seed) for brief in invented(request.count, keys.seed, request.robot, None)]
    if not any(brief.task for brief in briefs):
        raise InputError(f"The edit suits none of the invented tasks. {briefs[0].fault}")
    return briefs


def _design(job: Job, request: _Request, keys: Keys, lessons: Lessons, stopwatch: Stopwatch) -> Summary:
    with job:
        announce_compilation()
        if (job.out / LESSONS_READ).exists():
            lessons = Lessons.load(job.out / LESSONS_READ)
        elif keys.lessons and keys.endpoint:  # What the model is told depends on them, and its replies are kept.
            lessons.save(job.out / LESSONS_READ)
        proposer = keys.endpoint and ModelProposer(
            keys.endpoint,
            job.out,
            keys.seed,
            request.robot,
            lambda task: refine(task, keys.seed, keys.refine, lessons=lessons),
        )
        briefs = _briefs(request, keys, proposer)
        if keys.lessons:
            lessons.save(job.out / LESSONS_READ)
        no_gl = why_no_gl()
        robots = {brief.task.robot: load_robot(brief.task.robot) for brief in briefs if brief.task}
        designer = Designer(keys.seed, keys.refine, lessons, keys.trials, keys.resets, request.alone, not no_gl, robots)
        folders = job.run(
            designer, briefs, workers=keys.workers, runner=keys.runner, address=keys.address, label="Designing"
        )
        results = [Result.load(folder) for folder in folders]
        learned = [lesson for result in results for lesson in result.learned]
        if path := keys.lessons:  # As a shard, so that a job which is stopped after this does not count them twice.
            job.run(lambda new, _: add_lessons(path, new), [learned], label="Keeping the lessons", stage="lessons")
        entries = [result.entry for result in results]
        summary = {
            "tasks": entries,
            **totals(entries),
            "duplicates": duplicates(brief.task for brief in briefs if brief.task),
            "lessons": path and {"file": str(path), "read": len(lessons.lessons), "learned": len(learned)},
            "llm": proposer and proposer.usage(),
            "out": str(job.out),
            **stopwatch.cost(job.cluster_cpu_seconds),
        }
        with job.publishing() as root:
            for folder in folders:
                if (folder / OUTPUT).is_dir():
                    shutil.copytree(folder / OUTPUT, root, dirs_exist_ok=True)
            pictures = [result.pictures for result in results]
            page = design_report(summary, pictures, root, request.title, request.alone, no_gl)
            atomic.write_text(root / "report.html", page)
        return job.finish(summary)
