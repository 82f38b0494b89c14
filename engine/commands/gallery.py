"""``simgen gallery``: a video and a still of each of some tasks."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line

MAX_TASKS = 64
PICTURE = "gallery.jpg"


def _text(summary: Summary) -> str:
    lines = [f"{each['task']} is left out. {each['reason']}" for each in summary["skipped"]]
    solved = sum(each["success"] for each in summary["tasks"])
    lines.append(f"The expert solved {solved} of the {len(summary['tasks'])} episodes that are shown.")
    out = Path(summary["out"])
    return "\n".join([*lines, f"Picture: {out / summary['file']}", report_line(summary)])


@command(text=_text)
def gallery(
    *,
    tasks: Annotated[list[str], Field(min_length=1, max_length=MAX_TASKS)] = DEFAULT,
    per_row: Annotated[int, Field(ge=1)] = DEFAULT,
    resolution: Annotated[int, Field(ge=64, le=1024, multiple_of=2)] = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Film the expert at some tasks, and lay a still of each side by side.

    The summary has `file`, the picture, and for each of `tasks` its `video` and whether it was a `success`.

    Args:
        tasks: Each is a task or a suite, and may end in @ROBOT. One that needs a missing extra is left out.
        per_row: How many stills stand side by side.
        resolution: The side of a still, in pixels.
        seed: Decides the episodes.
        out: The folder. By default one under runs/gallery.

    Example:
        simgen gallery tasks=[humanoid,pick_place@so101] out=runs/mine
    """
    from simgen.commands.gallery_job import run

    return run(tasks, per_row, resolution, seed, out)
