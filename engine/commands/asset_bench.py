"""``simgen asset bench``: measure generation and reconstruction with the built-in model."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from simgen.commands.asset_keys import MODEL_LIBRARIES
from simgen.commands.definition import DEFAULT, Summary, command
from simgen.core.extras import require
from simgen.core.stopwatch import Stopwatch


@command()
def asset_bench(
    part: Literal["generate", "reconstruct"],
    *,
    count: Annotated[int, Field(ge=1, le=8)] = DEFAULT,
    views: Annotated[int, Field(ge=1, le=8)] = DEFAULT,
    families: list[str] = DEFAULT,
    assets: Path | None = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Run `asset generate` or `asset reconstruct` on many objects, and measure what comes out.

    generate takes the first draw for each prompt. Its summary has `rates: [{name, successes, trials, low, high}]`, and
    `distances_mm` to the nearest training shape. reconstruct has `objects: [{name, miss, worst_miss, reconstruction,
    fusion, posed_fusion, retrieval}]`, in millimetres: the miss of what was seen, and each Chamfer distance.

    Args:
        part: generate or reconstruct.
        count: For generate, the prompts for each of the model's kinds.
        views: For reconstruct, the views of each object.
        families: The library's objects to reconstruct. Those of the default are not in the training set.
        assets: A folder of assets to reconstruct too, such as real scans.
        seed: Decides the prompts, the shapes, the cameras and their noise.
        out: The folder, which keeps all that was made. The default is under runs/asset_bench.

    Example:
        simgen asset bench generate out=runs/generation
        simgen asset bench reconstruct assets=my_assets/scans out=runs/reconstruction
    """
    stopwatch = Stopwatch()
    require("assets", "Measuring the asset models", "open3d", *MODEL_LIBRARIES)
    from simgen.commands.asset_bench_job import run

    return run(
        part,
        count if part == "generate" else views,
        families,
        assets,
        seed,
        out or Path("runs", "asset_bench", part),
        stopwatch,
    )
