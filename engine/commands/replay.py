"""``simgen replay``: check a dataset or evidence cards by simulating them again."""

from pathlib import Path

from pydantic import NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.stopwatch import Stopwatch
from simgen.core.errors import InputError


def _text(summary: Summary) -> str:
    counts = f"{summary['identical']} of {summary['checked']}"
    if "cards" in summary:
        lines = [f"{card['file']}: {card['difference'] or card['diagnosis']}" for card in summary["cards"]]
        lines.append(f"{counts} cards fail identically." if lines else "No trial failed, so there are no cards.")
    else:
        lines = [f"{counts} episodes are identical, over {summary['frames']} steps."]
    if summary["out"] and summary.get("cameras"):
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

    Evidence cards are run again too, and each must fail as it did. The summary then has `checked`, `identical` and
    `cards: [{file, diagnosis, difference}]`.

    Args:
        path: A folder that `simgen generate` or `simgen design` wrote, or an evidence card.
        episode: Check only this one, counted from 0.
        cameras: Draw the replayed episodes from these, as videos/episode_NNNNNN/CAMERA.mp4 in out.
        resolution: The videos' side in pixels, or [height,width]. Each must be even.
        quality: fast, balanced (smooth edges) or high (cast shadows too).
        out: A folder for summary.json, report.html and the videos. Without it, nothing is written.

    Example:
        simgen replay runs/demo
        simgen replay runs/demo episode=3 cameras=[front] resolution=720 quality=high out=runs/closer
        simgen replay runs/bottle/cards/round1_1.yaml
    """
    stopwatch = Stopwatch()
    from simgen.commands import replay_cards, replay_job
    from simgen.envs.options import Viewing

    viewing = Viewing.parse({"cameras": cameras, "resolution": resolution, "quality": quality}, "simgen replay")
    if (cards := replay_cards.card_files(path)) is None:
        return replay_job.run(path, episode, viewing, out, stopwatch)
    if episode is not None or viewing.cameras:
        raise InputError("episode and cameras are for datasets. Name one card, or see its checkpoint in simgen view.")
    return replay_cards.run(path, cards, out, stopwatch)
