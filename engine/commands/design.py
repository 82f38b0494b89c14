"""``simgen design``: a sentence becomes a task file with evidence that it can be done."""

from pathlib import Path
from typing import Any

from pydantic import NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import default_out
from simgen.commands.stopwatch import Stopwatch
from simgen.core import atomic
from simgen.core.errors import CheckFailed
from simgen.core.jobs import Job

TASK_FILE = "task.yaml"


def _text(summary: Summary) -> str:
    lines = []
    for entry in summary["tasks"]:
        lines.append(f"{'Accepted' if entry['accepted'] else 'Refused'}: {entry['instruction']}")
        for number, each in enumerate(entry["history"], start=1):
            diagnosis = f", {each['diagnosis']}" if each["diagnosis"] else ""
            lines.append(f"  Round {number}: {each['successes']} of {each['trials']} trials solved{diagnosis}")
            lines += [f"    {change}" for change in each["changes"]]
        lines.append(f"Task:   {Path(summary['out'], entry['file'])}")
    return "\n".join([*lines, f"Report: {Path(summary['out'], 'report.html')}"])


@command(text=_text)
def design(
    task: Any,
    *,
    seed: NonNegativeInt = DEFAULT,
    robot: str | Path | None = DEFAULT,
    refine: bool = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Turn a sentence into a task file, and verify with the expert that it can be done.

    Sizes, regions and the plan are filled in. Where trials fail, the scene is edited and tried again. A task that is
    not accepted still gets its report and its file, which carries no evidence, and the exit status is 1.

    The summary has `tasks: [{file, instruction, accepted, success_rate, rounds, trials, successes, low, high, verdict,
    changes, chosen, history}]`. `rounds` is a count, `history` lists them, and the rate is that of the round `chosen`.

    Args:
        task: A sentence, a task file, or the name of a built-in task. What a file states is never changed.
        seed: Decides the trials.
        robot: A built-in robot or a robot file, in place of the task's own.
        refine: Edit the scene where trials fail. With false, it is only tried as it stands.
        out: The folder for task.yaml, summary.json and report.html. The default is named after the instruction, under
            runs/design.

    Example:
        simgen design "put the bottle in the drawer" out=runs/bottle
    """
    stopwatch = Stopwatch()
    from simgen.commands.verification import announce_compilation, describe, verify
    from simgen.reports.design import design_report
    from simgen.robots import load_robot
    from simgen.tasks.build import build_blueprint
    from simgen.tasks.library import load_task

    spec = load_task(task, None if robot is None else str(robot))
    build_blueprint(spec)  # Some faults show only in a plan or a compiled scene.
    settings = {"task": spec.model_dump(mode="json"), "robot": load_robot(spec.robot).model_dump(mode="json")}
    job = Job(out or default_out("design", spec.instruction), "design", settings | {"seed": seed, "refine": refine})
    if (summary := job.finished()) is None:
        with job:
            announce_compilation()
            refinement = verify(spec, seed, edit=refine)
            summary = {
                "tasks": [{"file": TASK_FILE, "instruction": spec.instruction, **describe(refinement)}],
                "out": str(job.out),
                "seconds": round(stopwatch.seconds, 2),
                "cpu_seconds": round(stopwatch.cpu_seconds, 2),
            }
            with job.publishing() as folder:
                refinement.task.save(folder / TASK_FILE)
                atomic.write_text(folder / "report.html", design_report(summary, refinement))
            summary = job.finish(summary)
    summary["out"] = str(job.out)  # The folder may have moved since.
    if refused := [entry["verdict"] for entry in summary["tasks"] if not entry["accepted"]]:
        raise CheckFailed(refused[0], summary)
    return summary
