"""``simgen asset generate``: a description becomes an object that works in physics."""

from pathlib import Path
from typing import Annotated

from pydantic import Field, NonNegativeInt

from simgen.commands.asset_keys import MODEL_LIBRARIES, Mass, Name, Size, Steps
from simgen.commands.asset_text import asset_text
from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import default_out
from simgen.commands.keys import Workers
from simgen.core.errors import InputError
from simgen.core.extras import require
from simgen.core.stopwatch import Stopwatch

MAX_COUNT = 2000


@command(text=asset_text)
def asset_generate(
    text: str | list[str],
    *,
    count: Annotated[int, Field(ge=1, le=MAX_COUNT)] = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    name: Name = DEFAULT,
    size: Size = DEFAULT,
    mass: Mass = DEFAULT,
    model: str | Path | None = DEFAULT,
    steps: Steps = DEFAULT,
    draws: Annotated[int, Field(ge=1, le=100)] = DEFAULT,
    device: str = DEFAULT,
    workers: Workers = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Make new objects from a description, by 3D diffusion, and try each in physics.

    The built-in model needs no download and no GPU. It knows 24 kinds of tableware, groceries and tools, and the words
    tall, short, wide, narrow, large, small, tapered, flared, bulging, waisted and square. A colour, a material and a
    length such as "12 cm" are followed too. If no draw passes its trials, the last is written and the exit status is 1.

    The summary is that of `asset import`, and each asset also has `kind`, `words` and `rejected`.

    Args:
        text: The description, or several as [a,b]. For an image-to-3D model, a picture's path.
        count: How many of each.
        seed: Decides the shapes and the trials. An asset does not depend on the count.
        name: What sentences call it. The default is the description.
        size: Its longest side in metres, or [x,y,z]. By default the model draws one.
        mass: In kilograms.
        model: A folder from `asset train`, or a diffusers text-to-3D or image-to-3D pipeline: a folder or a hub name.
        steps: Of such a pipeline's sampler.
        draws: How many shapes may be drawn for each asset, until one passes its trials.
        workers: How many processes work. The default is one for each usable CPU, or 1 with such a pipeline.
        out: The folder, with one in it for each asset. The default is named after the text, under runs/assets.

    Example:
        simgen asset generate "a tall blue mug" out=my_assets/mug
        simgen asset generate "[a square bowl,a tapered vase]" count=5 out=my_assets/tableware
        simgen asset generate "a garden gnome" model=openai/shap-e size=0.12 device=cuda
    """
    stopwatch = Stopwatch()
    require("assets", "Generating an asset", *MODEL_LIBRARIES)
    from simgen.assets.importing.frame import Corrections
    from simgen.commands.asset_generate_orders import Maker
    from simgen.commands.asset_job import run
    from simgen.core.jobs import Job

    texts = [text] if isinstance(text, str) else text
    if not 0 < len(texts) * count <= MAX_COUNT:
        raise InputError(f"That is {len(texts) * count:,} assets. Ask for 1 to {MAX_COUNT:,}.")
    maker = Maker.of(
        None if model is None else str(model), Corrections(size=size, mass=mass), seed, steps, draws, device
    )
    orders, title = maker.orders(texts, count, name), ", ".join(texts[:3]) + " and more" * (len(texts) > 3)
    settings = {"text": texts, "count": count, "name": name, **maker.settings(texts)}
    job = Job(out or default_out("assets", name or title), "asset generate", settings)
    return run(job, title, orders, workers or (1 if maker.foreign else None), stopwatch)
