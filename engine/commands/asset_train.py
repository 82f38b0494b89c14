"""``simgen asset train``: fit the diffusion models that generate, edit and complete assets."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from simgen.commands.asset_keys import MODEL_LIBRARIES
from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.keys import Workers
from simgen.core.extras import require
from simgen.core.stopwatch import Stopwatch

MAX_STEPS, MAX_EXAMPLES = 10_000_000, 200_000


@command()
def asset_train(
    folder: Path | None = DEFAULT,
    *,
    kind: Literal["shapes", "pictures"] = DEFAULT,
    steps: Annotated[int, Field(ge=1, le=MAX_STEPS)] | None = DEFAULT,
    examples: Annotated[int, Field(ge=16, le=MAX_EXAMPLES)] = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    device: str = DEFAULT,
    workers: Workers = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Train a diffusion model of shapes or of pictures. The folder that it writes is then a model=.

    With no folder and the other defaults, this makes the built-in models. The same command again resumes.

    The summary has `file`, `kind`, `steps`, `examples`, `loss`, `names` and `skipped: [{source, reason}]`.

    Args:
        folder: Your own meshes, imported assets or pictures. A mesh's caption is its path, as in mug/tall_01.obj or
            tall_mug_01.obj. Without it, shapes come from simgen's families, and pictures are procedural surfaces.
        kind: shapes, for generate, reconstruct and edits of assets. Or pictures, for edits of images and videos.
        steps: Of the optimiser. The default is 12,000 for shapes and 5,000 for pictures.
        examples: How many bent copies of the meshes, or crops of the pictures, it learns from.
        seed: Decides the examples, the first weights and the batches.
        out: The folder for the model, summary.json and report.html. The default is under runs/models.

    Example:
        simgen asset train my_meshes out=runs/models/mine
        simgen asset train my_photos kind=pictures steps=5000 out=runs/models/photos
    """
    stopwatch = Stopwatch()
    require("assets", "Training an asset model", *MODEL_LIBRARIES)
    from simgen.commands.asset_train_job import Keys, run

    return run(Keys(folder, kind, steps, examples, seed, device, workers), out, stopwatch)
