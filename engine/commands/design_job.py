"""The steps of ``simgen design``, in order: read or invent the tasks, design each, keep the lessons, report."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.commands.design_briefs import member_brief, only_brief
from simgen.commands.design_shard import OUTPUT, Brief, Designer, Result
from simgen.commands.design_totals import totals
from simgen.commands.folders import default_out
from simgen.commands.lessons_file import add_lessons, read_lessons
from simgen.commands.stopwatch import Stopwatch
from simgen.commands.verification import announce_compilation
from simgen.core import atomic
from simgen.core.errors import CheckFailed, InputError
from simgen.core.jobs import Job
from simgen.datasets.filming import why_no_gl
from simgen.reports.design import design_report
from simgen.robots import load_robot
from simgen.tasks.library import TaskSource, members
from simgen.tasks.proposers.identity import duplicates
from simgen.tasks.refinement import Lessons
from simgen.tasks.spec import Task

LESSONS_READ = "lessons_read.yaml"  # the lessons as the job found them, with which it can be repeated


@dataclass(frozen=True)
class Order:
    """The command's keys, but for the task and the folder."""

    seed: int
    robot: str | None
    count: int | None
    edit: str | None
    refine: bool
    lessons: Path | None
    trials: int
    resets: int
    workers: int


def run(source: TaskSource | None, order: Order, out: Path | None, stopwatch: Stopwatch) -> Summary:
    """Do the job, or find it done. Raises `CheckFailed` if a task that was asked for is refused."""
    if order.robot:
        load_robot(order.robot)
    assert source is not None
    if (many := members(source)) is None:
        briefs = [only_brief(source, order.robot, order.edit, order.seed, False)]
        title = briefs[0].instruction
    else:
        briefs = [member_brief(name, each, order.robot, order.edit, order.seed) for name, each in many.items()]
        title = Path(os.path.abspath(str(source))).stem
    out = out or default_out("design", title)
    if order.lessons and order.lessons.resolve().is_relative_to(out.resolve()):
        raise InputError(f"lessons={order.lessons} outlasts this job, so keep it outside {out}.")
    lessons = read_lessons(order.lessons) if order.lessons else Lessons()
    job = Job(out, "design", _settings(briefs, order))
    summary = job.finished() or _design(job, briefs, order, lessons, title, many is None, stopwatch)
    summary["out"] = str(job.out)  # The folder may have moved since.
    refused = [entry for entry in summary["tasks"] if not entry["accepted"]]
    if refused and many is None:
        raise CheckFailed(refused[0]["verdict"], summary)
    if refused:
        first = f"{refused[0]['name']}: {refused[0]['verdict']}"
        raise CheckFailed(f"{len(refused)} of {summary['proposed']} tasks were refused. The first is {first}", summary)
    return summary


def _settings(briefs: Sequence[Brief], order: Order) -> Summary:
    """The lessons count by their path, since the job changes what they hold. It keeps a copy of what it found."""
    robots = {brief.task.robot for brief in briefs if brief.task}
    return {
        "tasks": {brief.name: {"instruction": brief.instruction, "digest": _digest(brief.task)} for brief in briefs},
        "robots": {name: load_robot(name).model_dump(mode="json") for name in sorted(robots)},
        "lessons": order.lessons and str(order.lessons.resolve()),
        **{key: getattr(order, key) for key in ("seed", "count", "refine", "trials", "resets")},
    }


def _digest(task: Task | None) -> str | None:
    return task and hashlib.sha256(task.model_dump_json(exclude_unset=True).encode()).hexdigest()[:16]


def _design(
    job: Job, briefs: list[Brief], order: Order, lessons: Lessons, title: str, alone: bool, stopwatch: Stopwatch
) -> Summary:
    with job:
        announce_compilation()
        if order.lessons:
            if not (job.out / LESSONS_READ).exists():
                lessons.save(job.out / LESSONS_READ)
            lessons = Lessons.load(job.out / LESSONS_READ)
        no_gl = why_no_gl()
        designer = Designer(order.seed, order.refine, lessons, order.trials, order.resets, alone, draw=not no_gl)
        folders = job.run(designer, briefs, workers=order.workers, label="Designing")
        results = [Result.load(folder) for folder in folders]
        learned = [lesson for result in results for lesson in result.learned]
        if path := order.lessons:  # As a shard, so that a job which is stopped after this does not count them twice.
            job.run(lambda new, _: add_lessons(path, new), [learned], label="Keeping the lessons", stage="lessons")
        entries = [result.entry for result in results]
        summary = {
            "tasks": entries,
            **totals(entries),
            "duplicates": duplicates(brief.task for brief in briefs if brief.task),
            "lessons": path and {"file": str(path), "read": len(lessons.lessons), "learned": len(learned)},
            "out": str(job.out),
            "seconds": round(stopwatch.seconds, 2),
            "cpu_seconds": round(stopwatch.cpu_seconds, 2),
        }
        with job.publishing() as root:
            for folder in folders:
                if (folder / OUTPUT).is_dir():
                    shutil.copytree(folder / OUTPUT, root, dirs_exist_ok=True)
            page = design_report(summary, [result.pictures for result in results], root, title, alone, no_gl)
            atomic.write_text(root / "report.html", page)
        return job.finish(summary)
