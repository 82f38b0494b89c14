"""The steps of ``simgen asset reconstruct``."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from simgen.assets.importing.frame import Corrections, Size
from simgen.assets.importing.names import name_of
from simgen.assets.reconstruction.captures import capture_files, read_captures
from simgen.assets.reconstruction.monocular import with_depth
from simgen.assets.shapes.model import load_shape_model
from simgen.commands import asset_job
from simgen.commands.asset_shard import Made, Order
from simgen.commands.definition import Summary
from simgen.commands.folders import default_out
from simgen.core.errors import InputError
from simgen.core.jobs import Job
from simgen.core.stopwatch import Stopwatch
from simgen.tasks.language.shape_words import describe

try:
    from simgen.assets.reconstruction.reconstruct import MOST_MISS, reconstruct, to_one_height
    from simgen.assets.reconstruction.views import view_of
except (ImportError, OSError) as error:
    raise InputError(
        f"Open3D does not load ({error}). On Debian: apt-get install libusb-1.0-0 libgomp1 libgl1"
    ) from None


class Keys(NamedTuple):
    prompt: str | None
    size: Size | None
    mass: float | None
    fov: float | None
    depth_scale: float | None
    seed: int
    model: str | None
    depth_model: str | None
    device: str


def run(folder: Path, name: str | None, keys: Keys, out: Path | None, stopwatch: Stopwatch) -> Summary:
    files, own = capture_files(folder), name_of(name or folder.resolve().name) or "asset"
    models = {key: asset_job.model_digests(getattr(keys, key)) for key in ("model", "depth_model")}
    settings = keys._asdict() | models | {"name": own, "files": asset_job.digests(files, folder), "device": None}
    job = Job(out or default_out("assets", own), "asset reconstruct", settings)
    order = Order(own, str(folder), partial(_made, folder, own, keys), keys.seed, large_model=bool(keys.depth_model))
    return asset_job.run(job, own.replace("_", " "), [order], 1, stopwatch)


def _made(folder: Path, name: str, keys: Keys) -> Iterator[Made]:
    notes, model = list[str](), load_shape_model(keys.model)
    kind = describe(keys.prompt, model.card.names, model.card.words).kind if keys.prompt else None
    captures = read_captures(folder, keys.fov, keys.depth_scale, notes)
    if photographs := captures[0].depth is None:
        if not keys.depth_model:
            raise InputError(f"{folder} holds photographs and no depth. Add depth images, or name a depth_model=.")
        captures, metric = with_depth(captures, keys.depth_model, keys.device)
        if not (metric or keys.size):
            raise InputError(f"{keys.depth_model} gives depth with no scale. Add size=, the longest side in metres.")
        notes.append("Its depth was guessed from photographs, so its proportions are rough.")
    elif keys.depth_model:
        raise InputError(f"{folder} holds depth images, so depth_model is of no use. Leave it out.")
    views = [view_of(capture) for capture in captures]
    said = Corrections(size=keys.size, mass=keys.mass)
    made = reconstruct(name, to_one_height(views) if photographs else views, model, kind, said, keys.seed, notes)
    entries = [
        {
            "name": view.name,
            "pose": view.pose.round(6).tolist(),
            "miss": round(float(misses.mean()), 5),
            "worst_miss": round(float(np.quantile(misses, 0.95)), 5),
        }
        for view, misses in zip(made.views, made.misses, strict=True)
    ]
    worst = max(zip(made.misses, made.views, strict=True), key=lambda pair: pair[0].mean())
    poor = worst[0].mean() > MOST_MISS and not photographs
    yield Made(
        made.asset,
        {"views": entries},
        f"it misses {worst[1].name} by {1000 * worst[0].mean():.1f} mm" if poor else None,
    )
