"""The steps of ``simgen asset edit``, for each kind of thing that it takes."""

import contextlib
import hashlib
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from simgen.assets.asset import Asset
from simgen.assets.editing import videos
from simgen.assets.editing.adapters import load_adapter
from simgen.assets.editing.footage import edit_frames
from simgen.assets.editing.masks import USUAL_STRENGTH, Mask
from simgen.assets.editing.pictures import PICTURE_SUFFIXES, as_rgb, open_picture
from simgen.assets.editing.reshaping import reshape, retexture
from simgen.assets.editing.retouching import Retoucher
from simgen.assets.importing.files import import_file
from simgen.assets.importing.frame import Corrections
from simgen.assets.importing.names import name_of_file
from simgen.assets.pipelines import located
from simgen.assets.shapes.model import ModelCard, is_shape_model, load_shape_model
from simgen.assets.shelf import load_assets
from simgen.commands import asset_job, replay_job
from simgen.commands.asset_shard import Made, Order
from simgen.commands.definition import Summary
from simgen.commands.folders import default_out
from simgen.core import atomic
from simgen.core.errors import InputError
from simgen.core.jobs import Job
from simgen.core.progress import progress
from simgen.core.seeding import rng
from simgen.core.stopwatch import Stopwatch
from simgen.datasets.backdrops import Backdrop
from simgen.datasets.episodes import Dataset, dataset_folders, is_dataset
from simgen.datasets.filming import why_no_gl
from simgen.reports.assets import edit_report
from simgen.tasks.language.shape_words import describe

BANDS = (0.0, 0.25, 0.5, 0.75, 1.0)  # the upper ends of the bands of strength that a summary has
SHOWN_FRAMES, DRAWS = 4, 3


class Keys(NamedTuple):
    mask: float | str | Path | None
    strength: float | None
    prompt: str | None
    seed: int
    model: str | None
    target: str | None
    steps: int
    resolution: int | None
    device: str

    def retoucher(self, seamless: bool = False) -> Retoucher:
        if self.model and is_shape_model(self.model):
            raise InputError(f"{self.model} is a model of shapes, and this edit needs one of pictures.")
        return Retoucher(load_adapter(self.model, self.prompt, self.device), self.steps, self.resolution, seamless)


def run(file: Path, keys: Keys, workers: int, out: Path | None, stopwatch: Stopwatch) -> Summary:
    if not file.exists():
        raise InputError(f"There is no file or folder {file}.")
    keys = keys._replace(model=None if keys.model is None else located(keys.model))
    out = out or default_out("edits", file.resolve().stem)
    if file.is_dir() and is_dataset(file):
        return _dataset(file, keys, workers, out, stopwatch)
    mask, suffix = Mask.read(keys.mask, keys.strength), file.suffix.lower()
    values = None if mask.values is None else hashlib.sha256(mask.values.tobytes()).hexdigest()[:12]
    settings = keys._asdict() | {"mask": values or mask.half, "strength": mask.strength, "device": None}
    settings |= {"model": asset_job.model_digests(keys.model)}
    if suffix not in (*PICTURE_SUFFIXES, *videos.VIDEO_SUFFIXES):
        asset = _asset(file)
        job = Job(out, "asset edit", settings | {"file": asset.category})
        order = Order(
            asset.name, str(file), partial(_edited, asset, mask, keys), keys.seed, large_model=keys.target == "texture"
        )
        return asset_job.run(job, f"{asset.name.replace('_', ' ')}, edited", [order], 1, stopwatch)
    if keys.target == "shape":
        raise InputError(f"{file} has no shape to edit. Leave out target=.")
    job = Job(out, "asset edit", settings | {"file": asset_job.digests([file], file.parent)})
    return job.finished() or _frames(job, file, mask, keys, stopwatch)


def _asset(file: Path) -> Asset:
    if file.is_dir() or file.suffix.lower() in (".yaml", ".yml"):
        asset, *others = load_assets(file)
        if others:
            raise InputError(f"{file} holds {len(others) + 1} assets. Name one, such as {file / asset.name}.")
    else:
        asset = import_file(file, name_of_file(file), Corrections())
    if asset.parts:
        raise InputError(f"{asset.name} has moving parts, and only rigid assets can be edited.")
    return asset


def _edited(asset: Asset, mask: Mask, keys: Keys) -> Iterator[Made]:
    if keys.target == "texture":
        yield Made(retexture(asset, keys.retoucher(), mask, rng(keys.seed, "edit")))
        return
    model = load_shape_model(keys.model)
    kind, words, notes = _wanted(asset, keys.prompt, model.card)
    for draw in range(DRAWS):
        edited = reshape(asset, model, mask, kind, words, rng(keys.seed, "edit", draw), keys.steps)
        yield Made(edited.replace(notes=notes))


def _wanted(asset: Asset, prompt: str | None, card: ModelCard) -> tuple[str | None, tuple[str, ...], tuple[str, ...]]:
    """The kind, the words and the notes. A prompt that names no kind, such as "tapered", is of the asset's own."""
    kind = None
    with contextlib.suppress(InputError):
        kind = describe(asset.name, card.names, card.words).kind
    if not prompt:
        return kind, (), ()
    try:
        said = describe(prompt, card.names, card.words)
    except InputError:
        said = describe(f"{prompt} {kind or ''}".strip(), card.names, card.words)
    colored = ("A shape's edit leaves its colours. To change those, use target=texture.",) if said.colors else ()
    return said.kind, said.words, said.notes + colored


def _frames(job: Job, file: Path, mask: Mask, keys: Keys, stopwatch: Stopwatch) -> Summary:
    """A picture is a video of one frame."""
    image = open_picture(file) if file.suffix.lower() in PICTURE_SUFFIXES else None
    count, rate = (1, Fraction(1)) if image else videos.probe(file)
    strength = mask.on_picture((as_rgb(image) if image else next(videos.frames_of(file))).shape)
    retoucher, bands = keys.retoucher(keys.target == "texture"), np.searchsorted(BANDS, strength)
    differences, shown = np.zeros(len(BANDS)), []

    def watched(pairs: Iterator[tuple[np.ndarray, np.ndarray]]) -> Iterator[np.ndarray]:
        with progress("Editing, frames", count) as advance:
            for index, (before, after) in enumerate(pairs):
                differences[:] += np.bincount(
                    bands.ravel(), np.abs(after - before.astype(int)).mean(axis=2).ravel(), len(BANDS)
                )
                shown.extend([(index, before, after)] * (index in np.linspace(0, count - 1, SHOWN_FRAMES).astype(int)))
                advance()
                yield after

    with job:
        with job.publishing() as root:
            if image:
                source, name = as_rgb(image), f"{file.stem.lstrip('.')}.png"
                (edited,) = watched((each, retoucher.edit(each, strength, rng(keys.seed, "edit"))) for each in [source])
                result = Image.fromarray(edited)
                if image.has_transparency_data:
                    result.putalpha(image.convert("RGBA").getchannel("A"))
                result.save(root / name, icc_profile=image.info.get("icc_profile"))
            else:
                frames, name = edit_frames(retoucher, videos.frames_of(file), strength, keys.seed), f"{file.stem}.mkv"
                videos.write_lossless(watched(zip(videos.frames_of(file), frames, strict=True)), rate, root / name)
            pixels = count * np.bincount(bands.ravel(), minlength=len(BANDS))
            change = [
                {"up_to": end, "pixels": int(n), "mean": round(float(total / n), 3)}
                for end, n, total in zip(BANDS, pixels, differences, strict=True)
                if n
            ]
            summary = {"file": name, "source": str(file), "frames": count, "change": change, "out": str(job.out)}
            summary |= stopwatch.cost()
            atomic.write_text(root / "report.html", edit_report(summary, strength, shown))
        return job.finish(summary)


def _dataset(folder: Path, keys: Keys, workers: int, out: Path, stopwatch: Stopwatch) -> Summary:
    if keys.mask not in (None, "background") or keys.target or keys.resolution:
        raise InputError(
            "A dataset's mask is its background. Leave out mask, target and resolution, and give strength=."
        )
    sensors = Dataset(dataset_folders(folder)[0]).manifest.contents.recipe.sensors
    if not sensors.cameras:
        raise InputError(
            f"{folder} has no pictures. Draw some first: simgen replay {folder} cameras=[front] out=FOLDER"
        )
    if fault := why_no_gl():
        raise InputError(fault)
    keys.retoucher()  # A model that cannot be used is named before any episode is drawn.
    strength = USUAL_STRENGTH if keys.strength is None else keys.strength
    backdrop = Backdrop(
        strength=strength, seed=keys.seed, steps=keys.steps, model=keys.model, prompt=keys.prompt, device=keys.device
    )
    return replay_job.run(
        folder, None, sensors.replace(backdrop=backdrop), None, workers, out, stopwatch, {"file": "."}
    )
