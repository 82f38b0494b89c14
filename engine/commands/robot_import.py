"""``simgen robot import``: a user's URDF or MJCF file becomes a robot."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import marked_out
from simgen.commands.robot_output import Faces, closing_lines, digest
from simgen.core.errors import CheckFailed, InputError
from simgen.core.stopwatch import Stopwatch


def _text(summary: Summary) -> str:
    trial, arms = summary["trial"], summary["arms"]
    lines = [
        f"{summary['name']}: {'one arm' if len(arms) == 1 else 'two arms'} of {len(arms[0]['joints'])} joints, "
        f"{summary['base']}, with {summary['gripper']}. It opens to {1000 * summary['max_opening']:.0f} mm.",
        "It works from {:.2f} to {:.2f} m, ".format(*summary["reach"])
        + f"on objects of {summary['object_scale']:.0%} of the usual size.",
        f"Trial: {trial['successes']} of {trial['episodes']} episodes of {trial['task']!r} succeeded.",
        *(f"  {count} failed because {cause}." for cause, count in trial["failures"].items()),
    ]
    return "\n".join([*lines, *closing_lines(summary)])


@command(text=_text)
def robot_import(
    file: Path,
    *,
    tool: str | None = DEFAULT,
    gripper: Literal["auto", "parallel"] = DEFAULT,
    name: Annotated[str, Field(min_length=1, max_length=60)] | None = DEFAULT,
    faces: Faces = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Import a robot: find its arms, grippers and base, give it motors, and have it pick something up.

    The summary has `file`, which `robot=` takes and which needs no other, `arms: [{joints, fingers, tool}]`, `gripper`,
    `base`, `reach`, `trial: {successes, episodes, failures}`, `notes` on what was assumed, and `unknown` for what could
    not be worked out. A robot that fails most of its trial is still written, and the exit status is 1.

    Args:
        file: A URDF or MJCF file, of the robot alone or of a scene with it.
        tool: A link, body or site at the end of the arm to use. A gripper that is added is mounted there.
        gripper: With parallel, simgen's replaces the file's. With auto, only if it has none that works.
        name: The default is the model's own.
        faces: How many triangles its visible meshes are thinned to.
        seed: Decides the trial.
        out: The folder. By default one under runs/robot, named by the model and the settings.

    Example:
        simgen robot import so101/so101_new_calib.urdf out=my_robots/so101
        simgen robot import ur_description/urdf/ur10.urdf tool=tool0
    """
    stopwatch = Stopwatch()

    from simgen.core import atomic
    from simgen.core.jobs import Job
    from simgen.robots.importing.conversion import convert, name_for
    from simgen.robots.importing.notes import Notes
    from simgen.robots.importing.reading import read_source
    from simgen.robots.spec import ROBOT_FILE

    model = read_source(file, notes := Notes())
    name = name or name_for(model, file)
    settings = {
        "sha256": digest(model.files),
        "tool": tool,
        "gripper": gripper,
        "name": name,
        "faces": faces,
        "seed": seed,
    }
    job = Job(out or marked_out("robot", name, settings), "robot import", settings)
    if earlier := job.finished():
        return _judged(earlier)

    from simgen.core.stats import wilson
    from simgen.reports.robot import robot_report
    from simgen.studies.robot_trial import EPISODES, import_and_try

    with job:
        try:
            (robot, kind), notes, trial = import_and_try(
                lambda told, choice: convert(model, told, name, tool, choice, faces), notes, gripper, seed
            )
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        low, high = wilson(trial.successes, EPISODES)
        summary: Summary = {
            "file": ROBOT_FILE,
            "name": name,
            "arms": [
                {
                    "joints": [joint.name for joint in robot.joints_of(arm)],
                    "fingers": [link for side in arm.gripper.fingers for link in side],
                    "tool": arm.tool.model_dump(mode="json"),
                }
                for arm in robot.arms
            ],
            "gripper": kind,
            "max_opening": robot.max_opening,
            "base": robot.base.kind,
            "reach": robot.reach,
            "object_scale": robot.object_scale,
            "trial": {
                "task": trial.task,
                "successes": trial.successes,
                "episodes": EPISODES,
                "low": low,
                "high": high,
                "failures": trial.failures,
            },
            "works": trial.works,
            "notes": notes.assumed,
            "unknown": notes.unknown,
            "out": str(job.out),
        }
        with job.publishing() as root:
            robot.save(root / ROBOT_FILE)
            atomic.write_text(root / "report.html", robot_report(summary, robot, trial.shown))
        return _judged(job.finish(summary | stopwatch.cost()))


def _judged(summary: Summary) -> Summary:
    if not summary["works"]:
        raise CheckFailed(
            "The robot was written, but it failed most of its trial. Check its pictures in the report, and then try "
            "tool=, or edit its home and reach.",
            summary,
        )
    return summary
