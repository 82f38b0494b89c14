"""``simgen gallery``: a video and a still of each of some tasks."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from simgen.commands.definition import DEFAULT, Summary, command

MAX_TASKS = 64
PICTURE = "gallery.jpg"


def _text(summary: Summary) -> str:
    lines = [f"{each['task']} is left out. {each['reason']}" for each in summary["skipped"]]
    solved = sum(each["solved"] for each in summary["tasks"])
    lines.append(f"The expert solved {solved} of the {len(summary['tasks'])} episodes that are shown.")
    out = Path(summary["out"])
    return "\n".join([*lines, f"Picture: {out / summary['file']}", f"Report:  {out / 'report.html'}"])


@command(text=_text)
def gallery(
    *,
    tasks: Annotated[list[str], Field(min_length=1, max_length=MAX_TASKS)] = DEFAULT,
    columns: Annotated[int, Field(ge=1)] = DEFAULT,
    resolution: Annotated[int, Field(ge=64, le=1024, multiple_of=2)] = DEFAULT,
    seed: int = DEFAULT,
    out: Path = DEFAULT,
) -> Summary:
    """Film the expert at some tasks, and lay a still of each side by side.

    The summary has `file`, the picture, and for each of `tasks` its `video` and whether it was `solved`.

    Args:
        tasks: Each is a task or a suite, and may end in @ROBOT. One that needs a missing extra is left out.
        columns: Of the picture.
        resolution: The side of a still, in pixels.
        seed: Decides the episodes.
        out: The folder.

    Example:
        simgen gallery tasks=[humanoid,pick_place@so101] out=runs/mine
    """
    from simgen.commands.gallery_job import run

    return run(tasks, columns, resolution, seed, out)
