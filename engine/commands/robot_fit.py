"""``simgen robot fit``: a stress scenario identified from the logs of a real joint."""

from operator import itemgetter
from pathlib import Path
from statistics import median
from typing import Annotated, Literal

from pydantic import Field

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import marked_out, report_line
from simgen.core.errors import CheckFailed, InputError
from simgen.core.stopwatch import Stopwatch

MAX_ERROR = 0.5  # of the logs' own mean distance from their median angle, past which a fit explains too little
MIN_MOTION = 0.01  # rad
_NOTES_SHOWN = 8
_ODD = 5  # times the median log's error

Positive = Annotated[float, Field(gt=0)]


def _text(summary: Summary) -> str:
    friction = (
        "Friction: {coulomb:.3g} N m, {stiction:.3g} N m more at rest, {viscous:.3g} N m s/rad, and {load:.0%} of the "
        "load. The servo stalls at {stall_torque:.3g} N m."
    )
    held_out, notes = summary["held_out_error"], summary["notes"]
    worst, usual = max(summary["logs"], key=itemgetter("error")), median(log["error"] for log in summary["logs"])
    odd = "{} fits far worse than the rest, at {:.0f} mrad. Check its load and its units, or leave it out."
    lines = [
        *notes[:_NOTES_SHOWN],
        *([f"The report has {len(notes) - _NOTES_SHOWN} more such notes."] if notes[_NOTES_SHOWN:] else []),
        friction.format(**summary["parameters"]),
        f"Mean error of a replay: {1000 * summary['fit_error']:.0f} mrad on what it was fitted to"
        + (f", and {1000 * held_out:.0f} mrad on logs left out." if held_out else ". One log leaves none to test on."),
        *([odd.format(worst["log"], 1000 * worst["error"])] if worst["error"] > max(usual, MIN_MOTION) * _ODD else []),
        "The logs cannot identify:",
        *(f"  {note}" for note in summary["unidentified"]),
    ]
    if summary["file"]:
        lines += [f"Use it with stress={Path(summary['out'], summary['file'])}"]
        lines += [report_line(summary)]
    return "\n".join(lines)


@command(text=_text)
def robot_fit(
    folder: Path,
    *,
    columns: dict[str, str] = DEFAULT,
    angles: Literal["auto", "radians", "degrees"] = DEFAULT,
    decimal: Literal["auto", "point", "comma"] = DEFAULT,
    mass: Positive | None = DEFAULT,
    length: Positive | None = DEFAULT,
    joints: Annotated[list[int | str], Field(min_length=1)] = DEFAULT,
    rated_effort: Annotated[float, Field(ge=1e-4)] | None = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Identify a joint's friction from logs of it swinging a known weight, as a stress scenario.

    The summary has `file`, which `stress=` takes, `parameters`, `fit_error` and `held_out_error` in radians,
    `logs: [{log, error}]`, `notes` on how the logs were read, and `unidentified`. If no servo explains the logs, the
    exit status is 1 and nothing is written.

    Args:
        folder: A table for each run, with its time, goal and position, and the angle at zero where the weight hangs
            down. One more table may list each run's file, mass, length, gain and volts.
        columns: Columns that it does not recognise, by role: time, goal, position, enabled, volts, file, mass, length
            and gain. An empty name leaves a role out.
        angles: Their unit, where a column's name does not give it. With auto, those that pass 6.28 are degrees.
        mass: The weight in kilograms, for runs that do not state it.
        length: Its distance from the joint in metres, likewise.
        joints: Which of a simulated arm's joints get the friction: names, numbers from 1, shoulder, elbow or wrist.
        rated_effort: The logged joint's greatest torque in N m, by which its friction scales to other joints. By
            default, the fitted stall torque.
        out: The folder. By default one under runs/robot, named by the logs and the settings.

    Example:
        simgen robot fit servo-logs out=runs/my_servo
        simgen robot fit bench_runs mass=0.5 length=0.1 angles=degrees 'columns={goal: Soll, position: Ist}'
    """
    stopwatch = Stopwatch()

    from simgen.core import atomic
    from simgen.core.jobs import Job
    from simgen.studies.servo.logs import Folder, Reading

    reading, name = Reading(columns, angles, decimal, mass, length), folder.resolve().name[:60] or "fitted"
    logs = Folder(folder, reading)
    if max(each.position.std() for log in logs.logs for each in log.stretches) < MIN_MOTION:
        raise InputError(
            f"The joint hardly moves in {folder}, so its friction does not show. Check the position column."
        )
    settings = reading._asdict() | {"joints": joints, "rated_effort": rated_effort, "sha256": logs.digest}
    job = Job(out or marked_out("robot", f"fit {name}", settings), "robot fit", settings)
    if earlier := job.finished():
        return earlier

    from simgen.reports.robot_fit import fit_report
    from simgen.robostress.scenarios import FITTED
    from simgen.studies.servo.fitting import findings, fit, scenario

    with job:
        found = fit(logs.logs)
        summary: Summary = {"file": None, "name": name} | findings(found) | {"notes": logs.notes}
        if summary["fit_error"] > MAX_ERROR * summary["motion"]:
            raise CheckFailed(
                "No servo explains these logs, so nothing was written. Check the units of time and angle, that zero is "
                "where the weight hangs down, the weight itself, and which column is the goal.",
                summary,
            )
        with job.publishing() as root:
            scenario(found.servo, name, joints, rated_effort).save(root / FITTED)
            summary |= {"file": FITTED, **stopwatch.cost(), "out": str(job.out)}
            atomic.write_text(root / "report.html", fit_report(summary, found))
        return job.finish(summary)
