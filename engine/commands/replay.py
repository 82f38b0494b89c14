"""``simgen replay``: check a dataset by simulating it again."""

from pathlib import Path

from pydantic import NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.stopwatch import Stopwatch


def _text(summary: Summary) -> str:
    lines = [f"{summary['identical']} of {summary['checked']} episodes are identical, over {summary['frames']} steps."]
    if summary["out"] and summary["cameras"]:
        lines.append(f"Videos: {Path(summary['out'], 'videos')}")
    if summary["out"]:
        lines.append(f"Report: {Path(summary['out'], 'report.html')}")
    return "\n".join(lines)


@command(text=_text)
def replay(
    path: Path,
    *,
    episode: NonNegativeInt | None = DEFAULT,
    cameras: list[str] = DEFAULT,
    resolution: int | tuple[int, int] = DEFAULT,
    quality: str = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Simulate a dataset's episodes again from their stored actions, and compare every step bit for bit.

    The dataset is only read. If anything differs, or one of its videos is missing or cut short, the exit status is 1.
    Identical results need the platform and library versions that recorded it.

    The summary has the counts `checked`, `identical` and `frames`, `differences: [{episode, step, what}]` and
    `video_faults` (the first 100 of each), and `drift`, which lists the versions that have changed.

    Args:
        path: A folder that `simgen generate` wrote.
        episode: Check only this one, counted from 0.
        cameras: Draw the replayed episodes from these, as videos/episode_NNNNNN/CAMERA.mp4 in out.
        resolution: The videos' side in pixels, or [height,width]. Each must be even.
        quality: fast, balanced (smooth edges) or high (cast shadows too).
        out: A folder for summary.json, report.html and the videos. Without it, nothing is written.

    Example:
        simgen replay runs/demo
        simgen replay runs/demo episode=3 cameras=[front] resolution=720 quality=high out=runs/closer
    """
    stopwatch = Stopwatch()
    from simgen.commands.replay_job import run
    from simgen.envs.options import Viewing

    viewing = Viewing.parse({"cameras": cameras, "resolution": resolution, "quality": quality}, "simgen replay")
    return run(path, episode, viewing, out, stopwatch)
