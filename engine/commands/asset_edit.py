"""``simgen asset edit``: change part of a picture, a video, an asset or a dataset, with a strength for each place."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from simgen.commands.asset_keys import MODEL_LIBRARIES
from simgen.commands.asset_text import asset_text
from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.keys import Workers
from simgen.core.cpus import usable_cpus
from simgen.core.extras import require
from simgen.core.stopwatch import Stopwatch

Strength = Annotated[float, Field(ge=0, le=1)]


@command(text=asset_text)
def asset_edit(
    file: Path,
    *,
    mask: Strength | str | Path | None = DEFAULT,
    strength: Strength | None = DEFAULT,
    prompt: Annotated[str, Field(max_length=1000)] | None = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    model: str | Path | None = DEFAULT,
    target: Literal["shape", "texture"] | None = DEFAULT,
    steps: Annotated[int, Field(ge=2, le=1000)] = DEFAULT,
    resolution: Annotated[int, Field(ge=8, le=4096)] | None = DEFAULT,
    device: str = DEFAULT,
    workers: Workers = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Edit by soft-mask diffusion. Strength 0 keeps a place exactly, and 1 draws it anew. The file is only read.

    A picture comes back as PNG, and a video without loss as FFV1. An asset is tried in physics again. A dataset is
    drawn again with new backgrounds, and its robot and objects are kept by their segmentation.

    The summary has `file`. For a picture or a video it has `change`: the mean difference, out of 255, in each band of
    strength. For an asset it is that of `asset import`, and for a dataset that of `replay`.

    Args:
        file: A picture, a video, a mesh, an asset's folder or file, or a dataset's folder.
        mask: A picture in which white is redrawn and black is kept, a .npy array from 0 to 1, one number, or one of
            top, bottom, left, right, front and back. By default everything, or of a dataset the background.
        strength: What the mask is multiplied by. The default is 1 for a file or a number, and 0.7 otherwise.
        prompt: What to draw, for a shape or with a text-to-image model.
        seed: Decides the edit.
        model: A folder from `asset train`, or a diffusers pixel or latent pipeline: a folder or a name on the hub. The
            built-in picture model draws surfaces with a weave, a grain or a mottle.
        target: Of an asset, its shape (the default) or its texture. For a picture, texture makes its edges meet.
        steps: How many noise levels the sampler passes. The default runs the model 72 times. 48 runs it 432 times,
            and is nearly exact.
        resolution: The longest side at which the model sees a picture. The default suits the model.
        out: The folder. The default is named after the file, under runs/edits.

    Example:
        simgen asset edit kitchen.jpg mask=worktop.png out=runs/worktop
        simgen asset edit my_assets/mug/tall_blue_mug mask=top strength=0.9 prompt="a tapered mug" out=my_assets/tapered
        simgen asset edit runs/demo strength=0.9 out=runs/demo_backgrounds
    """
    stopwatch = Stopwatch()
    require("assets", "Editing", *MODEL_LIBRARIES)
    from simgen.commands.asset_edit_job import Keys, run

    keys = Keys(mask, strength, prompt, seed, None if model is None else str(model), target, steps, resolution, device)
    return run(file, keys, workers or usable_cpus(), out, stopwatch)
