"""``simgen replay``: check a dataset, a company run or evidence cards by running it again, or draw a dataset anew."""

from pathlib import Path
from typing import Any

from pydantic import NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line
from simgen.commands.generate import DatasetFormat
from simgen.commands.keys import Workers
from simgen.core.cpus import usable_cpus
from simgen.core.errors import InputError
from simgen.core.stopwatch import Stopwatch


def _text(summary: Summary) -> str:
    counts = f"{summary['identical']} of {summary['checked']}"
    if "cards" in summary:
        lines = [f"{card['file']}: {card['difference'] or card['diagnosis']}" for card in summary["cards"]]
        lines.append(f"{counts} cards fail identically." if lines else "No trial failed, so there are no cards.")
    elif "worlds" in summary:
        lines = [f"{counts} worlds are identical."]
    else:
        lines = [f"{counts} episodes are identical, over {summary['frames']} steps."]
        lines += [f"Dataset: {Path(summary['out'], each['folder'])}" for each in summary["datasets"]]
    if summary["out"]:
        lines.append(report_line(summary))
    return "\n".join(lines)


@command(text=_text)
def replay(
    path: Path,
    *,
    episode: NonNegativeInt | None = DEFAULT,
    cameras: list[str] = DEFAULT,
    extra_cameras: dict[str, Any] = DEFAULT,
    resolution: int | tuple[int, int] = DEFAULT,
    quality: str = DEFAULT,
    lighting: dict[str, Any] | None = DEFAULT,
    appearance_seed: NonNegativeInt | None = DEFAULT,
    depth: bool = DEFAULT,
    segmentation: bool = DEFAULT,
    calibration: bool = DEFAULT,
    format: DatasetFormat | None = DEFAULT,
    workers: Workers = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Simulate a dataset's episodes again from their stored actions, and compare every step bit for bit.

    The dataset is only read. If a step differs, or any of its files is not as it was written, the exit status is 1.
    Identical results need the platform and library versions that recorded it.

    With cameras or a format, out becomes a new dataset of the same episodes, drawn as asked.

    The summary has the counts `checked`, `identical` and `frames`, `differences: [{episode, step, what}]` and `damage`
    (the first 100 of each), `drift`, which lists the versions that have changed, and the `datasets` that it wrote.

    Evidence cards are run again too, and each must fail as it did. The summary then has `checked`, `identical` and
    `cards: [{file, diagnosis, difference}]`. A company run is run again from its record, with no agent, and the summary
    has `worlds: [{world, weeks, difference}]`.

    Args:
        path: A folder that `simgen generate`, `design` or `company run` wrote, or an evidence card.
        episode: Only this episode, or this world of a company run, counted from 0.
        cameras: Draw the episodes again from these.
        lighting: Change the light, as in '{brightness: 0.5, ambient: 0.7, warmth: 0.3, direction: [1,0,-1]}'.
        appearance_seed: Give each episode new textures, light and camera mounts, drawn from this seed.
        format: The new dataset's: lerobot (v3.0), lerobot-v2.1 or minari. The default is the old one's.
        out: A folder for summary.json, report.html and the new dataset. Without it, nothing is written.

    Example:
        simgen replay runs/demo
        simgen replay runs/demo episode=3 cameras=[front] resolution=720 quality=high out=runs/closer
        simgen replay runs/demo cameras=[front,wrist] 'lighting={brightness: 0.4}' depth=true out=runs/dusk
        simgen replay runs/bottle/cards/round1_1.yaml
    """
    stopwatch = Stopwatch()
    from simgen.commands import replay_cards, replay_company, replay_job
    from simgen.datasets.episodes import is_dataset
    from simgen.datasets.sensors import Sensors
    from simgen.studies.firm.stored import is_run

    keys = {"cameras": cameras, "extra_cameras": extra_cameras, "resolution": resolution, "quality": quality}
    keys |= {"depth": depth, "segmentation": segmentation, "calibration": calibration}
    sensors = Sensors.parse(keys | {"lighting": lighting, "appearance_seed": appearance_seed}, "simgen replay")
    if is_run(path):
        if sensors.cameras or format:
            raise InputError("A company has nothing to draw, so leave out cameras and format.")
        return replay_company.run(path, episode, out, stopwatch)
    if is_dataset(path) or (cards := replay_cards.card_files(path)) is None:
        return replay_job.run(path, episode, sensors, format, workers or usable_cpus(), out, stopwatch)
    if episode is not None or sensors.cameras or format:
        raise InputError(
            "episode, cameras and format are for datasets. Name one card, or see its checkpoint in simgen view."
        )
    return replay_cards.run(path, cards, out, stopwatch)
