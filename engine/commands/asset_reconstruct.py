"""``simgen asset reconstruct``: a few views of a real object become a complete one that works in physics."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveFloat

from simgen.commands.asset_keys import MODEL_LIBRARIES, Mass, Name, Size
from simgen.commands.asset_text import asset_text
from simgen.commands.definition import DEFAULT, Summary, command
from simgen.core.extras import require
from simgen.core.stopwatch import Stopwatch


@command(text=asset_text)
def asset_reconstruct(
    folder: Path,
    *,
    name: Name = DEFAULT,
    prompt: Annotated[str, Field(max_length=1000)] | None = DEFAULT,
    size: Size = DEFAULT,
    mass: Mass = DEFAULT,
    fov: Annotated[float, Field(ge=1, le=150)] | None = DEFAULT,
    depth_scale: PositiveFloat | None = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    model: Path | None = DEFAULT,
    depth_model: str | Path | None = DEFAULT,
    device: str = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Build a whole object from 1 to 8 views with unknown poses. What no view saw comes from the shape model.

    Stand the object on a table, and take each view from above one side. A view is a depth image (16-bit PNG in
    millimetres, or .npy in metres), perhaps with a photograph and a mask: 0_depth.png, 0_color.jpg and 0_mask.png.
    camera.json gives fx, fy, cx and cy.

    The summary is that of `asset import`. The asset also has `views: [{name, pose, miss, worst_miss}]`: each camera's
    pose in the asset's frame, and the mean and 95th percentile of its points' distance from the surface.

    Args:
        folder: The views of one object.
        name: What sentences call it. The default is the folder's name.
        prompt: What it is, such as "a mug", which guides the unseen parts.
        size: Its longest side in metres, or [x,y,z]. Photographs need it, unless the depth model is metric.
        mass: In kilograms. The default follows from its volume.
        fov: The horizontal field of view in degrees, in place of a camera file.
        depth_scale: The metres in one unit of a depth image.
        seed: Decides the unseen parts and the trials.
        model: A shape model from `asset train`.
        depth_model: For photographs with no depth: a transformers depth model, as a folder or a name on the hub.
        out: The folder. The default is named after the views', under runs/assets.

    Example:
        simgen asset reconstruct captures/mustard mass=0.6 out=my_assets/mustard
        simgen asset reconstruct photos/mug depth_model=depth-anything/Depth-Anything-V2-Small-hf size=0.12
    """
    stopwatch = Stopwatch()
    require("assets", "Reconstructing an asset", "open3d", *MODEL_LIBRARIES)
    from simgen.commands.asset_reconstruct_job import Keys, run

    keys = Keys(
        prompt,
        size,
        mass,
        fov,
        depth_scale,
        seed,
        None if model is None else str(model),
        None if depth_model is None else str(depth_model),
        device,
    )
    return run(folder, name, keys, out, stopwatch)
