"""``simgen robot dress``: a robot in its maker's meshes."""

from pathlib import Path

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import marked_out
from simgen.commands.robot_output import Faces, closing_lines, digest
from simgen.core.errors import InputError
from simgen.core.stopwatch import Stopwatch


def _text(summary: Summary) -> str:
    bare = f" These keep their own look: {', '.join(summary['bare'])}." if summary["bare"] else ""
    return "\n".join(
        [f"{summary['name']}: {len(summary['dressed'])} links wear the new meshes.{bare}", *closing_lines(summary)]
    )


@command(text=_text)
def robot_dress(
    robot: str | Path, *, meshes: Path | None = DEFAULT, faces: Faces = DEFAULT, out: Path | None = DEFAULT
) -> Summary:
    """Write a robot file in which a robot wears its maker's meshes. Its physics does not change.

    The summary has `file`, which `robot=` takes, the links that are `dressed`, and those that are left `bare`.

    Args:
        robot: A built-in robot, or a robot file.
        meshes: The maker's URDF or MJCF file, a folder that has one, or a folder of meshes named as the links are.
        faces: How many triangles the meshes are thinned to.
        out: The folder. By default one under runs/robot, named by the robot and the meshes.

    Example:
        simgen robot dress so101 meshes=SO-ARM100/Simulation/SO101 out=my_robots/so101
    """
    stopwatch = Stopwatch()
    import hashlib

    from simgen.core import atomic
    from simgen.core.jobs import Job
    from simgen.reports.robot import robot_report
    from simgen.robots.importing.dressing import dress
    from simgen.robots.importing.notes import Notes
    from simgen.robots.spec import ROBOT_FILE, load_robot

    plain = load_robot(robot)
    if meshes is None:
        raise InputError("Say where the maker's meshes are, with meshes=FOLDER.")
    dressed = dress(plain, meshes, notes := Notes(), faces)
    settings = {"sha256": hashlib.sha256(f"{plain.to_yaml()} {digest(dressed.files)} {faces}".encode()).hexdigest()}
    job = Job(out or marked_out("robot", plain.name, settings), "robot dress", settings)
    if earlier := job.finished():
        return earlier
    summary: Summary = {"file": ROBOT_FILE, "name": plain.name, "dressed": dressed.covered, "bare": dressed.bare}
    summary |= {"notes": notes.assumed, "unknown": notes.unknown, "out": str(job.out)}
    with job:
        with job.publishing() as root:
            dressed.robot.save(root / ROBOT_FILE)
            atomic.write_text(root / "report.html", robot_report(summary, dressed.robot))
        return job.finish(summary | stopwatch.cost())
