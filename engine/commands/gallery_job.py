"""The job of ``simgen gallery``."""

from collections.abc import Sequence
from pathlib import Path

from simgen.commands.definition import Summary
from simgen.commands.folders import marked_out
from simgen.commands.gallery import MAX_TASKS, PICTURE
from simgen.core import atomic
from simgen.core.errors import InputError
from simgen.core.extras import MissingExtra
from simgen.core.jobs import Job
from simgen.core.stopwatch import Stopwatch
from simgen.physics import gl
from simgen.reports.gallery import contact_sheet, gallery_report
from simgen.robots import built_in_robots, load_robot
from simgen.studies.gallery import film
from simgen.tasks.library import designed_members, load_task
from simgen.tasks.refinement.evidence import fingerprint
from simgen.tasks.spec import Task


def run(entries: Sequence[str], per_row: int, side: int, seed: int, out: Path | None) -> Summary:
    stopwatch = Stopwatch()
    tasks = [pair for entry in entries for pair in _tasks(entry)]
    if len(tasks) > MAX_TASKS:
        raise InputError(f"These are {len(tasks)} tasks, and a gallery shows up to {MAX_TASKS}.")
    if gl.backend() is None:
        raise InputError("A gallery needs OpenGL, and none works here. `simgen doctor` says how to get it.")
    named = [[name, fingerprint(task)] for name, task in tasks]
    settings = {"tasks": named, "per_row": per_row, "resolution": side, "seed": seed}
    job = Job(out or marked_out("gallery", "stills", settings), "gallery", settings)
    if earlier := job.finished():
        return earlier
    summary: Summary = {"file": PICTURE, "tasks": [], "skipped": [], "out": str(job.out)}
    with job:
        with job.publishing() as root:
            (root / "videos").mkdir(exist_ok=True)
            stills = []
            for index, (name, task) in enumerate(tasks):
                video = f"videos/{index:02}.mp4"
                try:
                    shown = film(task, seed, side, root / video)
                except MissingExtra as error:
                    summary["skipped"].append({"task": name, "reason": str(error)})
                    continue
                stills.append(shown.still)
                row = {"task": name, "robot": load_robot(task.robot).name, "instruction": shown.instruction}
                summary["tasks"].append(row | {"success": shown.solved, "video": video})
            if not stills:
                raise InputError(summary["skipped"][0]["reason"])
            captions = ["{robot}: {instruction}".format(**each) for each in summary["tasks"]]
            atomic.write_bytes(root / PICTURE, contact_sheet(stills, captions, per_row))
            atomic.write_text(root / "report.html", gallery_report(summary, root))
        return job.finish(summary | stopwatch.cost())


def _tasks(entry: str) -> list[tuple[str, Task]]:
    source, _, robot = entry.rpartition("@")
    if not (source and (robot.lower() in built_in_robots() or Path(robot).suffix.lower() in (".yaml", ".yml"))):
        source, robot = entry, ""
    found = designed_members(source) or {entry: source}
    return [(name, load_task(each, robot or None)) for name, each in found.items()]
