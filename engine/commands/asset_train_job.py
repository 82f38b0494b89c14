"""The steps of ``simgen asset train``: gather the examples, fit, save, and show what the model draws."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np

from simgen.assets.editing import patterns, sampler
from simgen.assets.editing.adapters import Adapter
from simgen.assets.editing.pictures import PICTURE_SUFFIXES
from simgen.assets.editing.training import crops_of, save_pictures, train_pictures
from simgen.assets.geometry.camera import portrait
from simgen.assets.geometry.painted import Painted
from simgen.assets.importing.files import object_files
from simgen.assets.pipelines import usable_device
from simgen.assets.shapes import corpus
from simgen.assets.shapes.fields import mesh_of, standing
from simgen.assets.shapes.model import CARD
from simgen.assets.shapes.training import train_shapes
from simgen.assets.shapes.user_meshes import source_of
from simgen.commands.asset_job import digests
from simgen.commands.definition import Summary
from simgen.commands.folders import default_out
from simgen.core import atomic
from simgen.core.errors import InputError
from simgen.core.jobs import Job
from simgen.core.progress import progress
from simgen.core.seeding import rng
from simgen.core.stopwatch import Stopwatch
from simgen.reports.assets import training_report

STEPS = {"shapes": 12_000, "pictures": 5_000}
RUN_SO_FAR = "training.safetensors"
SHOWN, SHOWN_PICTURES = 48, 12  # samples in the report


Read = TypeVar("Read")


class Keys(NamedTuple):
    folder: Path | None
    kind: str
    steps: int | None
    examples: int
    seed: int
    device: str
    workers: int | None


class _Trained(NamedTuple):
    save: Callable[[Path], object]
    file: str
    losses: list[float]
    names: list[str]
    samples: list[tuple[str, np.ndarray]]
    skipped: list[Summary]


def run(keys: Keys, out: Path | None, stopwatch: Stopwatch) -> Summary:
    keys = keys._replace(device=usable_device(keys.device))
    steps, files = keys.steps or STEPS[keys.kind], _files(keys)
    settings = {"kind": keys.kind, "steps": steps, "examples": keys.examples, "seed": keys.seed}
    name = keys.folder.resolve().name if keys.folder else keys.kind
    job = Job(
        out or default_out("models", name), "asset train", settings | {"files": digests(files, keys.folder or Path())}
    )
    if (summary := job.finished()) is not None:
        return summary
    with job:
        trained = (_shapes if keys.kind == "shapes" else _pictures)(job, keys, files, steps)
        summary = {"file": trained.file, **settings, "loss": float(np.mean(trained.losses[-100:]))}
        summary |= {"names": trained.names, "skipped": trained.skipped, "out": str(job.out)}
        summary |= stopwatch.cost()
        with job.publishing() as root:
            trained.save(root)
            atomic.write_text(root / "report.html", training_report(summary, trained.losses, trained.samples))
        (job.out / RUN_SO_FAR).unlink(missing_ok=True)
        return job.finish(summary)


def _files(keys: Keys) -> list[Path]:
    if keys.folder is None:
        return []
    if not keys.folder.is_dir():
        raise InputError(f"{keys.folder} is no folder. Give one of meshes or of pictures.")
    if keys.kind == "shapes":
        return object_files(keys.folder)
    files = sorted(file for file in keys.folder.rglob("[!.]*") if file.suffix.lower() in PICTURE_SUFFIXES)
    if not 0 < len(files) <= keys.examples:
        raise InputError(f"{keys.folder} holds {len(files):,} pictures. It needs from 1 to examples={keys.examples}.")
    return files


def _read_all(files: list[Path], read: Callable[[Path], Read]) -> tuple[list[Read], list[Summary]]:
    """A file that cannot be used is left out, and named."""
    found, skipped = [], []
    with progress("Reading", len(files)) as advance:
        for file in files:
            try:
                found.append(read(file))
            except InputError as error:
                skipped.append({"source": str(file), "reason": str(error)})
            advance()
    if not found:
        raise InputError(f"None of the {len(files)} files could be used. The first: {skipped[0]['reason']}")
    return found, skipped


def _shapes(job: Job, keys: Keys, files: list[Path], steps: int) -> _Trained:
    if keys.folder:
        sources, skipped = _read_all(files, partial(source_of, root=keys.folder))
    else:
        sources, skipped = corpus.parametric_sources(keys.seed), []
    folders = job.run(corpus.store_fields, sources, workers=keys.workers, label="Voxelising")
    fields = [corpus.stored_fields(folder) for folder in folders]
    examples = corpus.examples(sources, max(keys.examples, len(sources)), keys.seed)
    model, losses = train_shapes(examples, fields, steps, keys.seed, keys.device, job.out / RUN_SO_FAR, not files)
    samples = []
    for index, name in enumerate((2 * model.card.names)[:SHOWN]):
        drawn, size = model.codec.decode(model.draw(name, (), rng(keys.seed, "shown", index)))
        if not (mesh := mesh_of(drawn, standing(size))).is_empty:
            samples.append((name, portrait([Painted(mesh)], 160)))
    return _Trained(model.save, CARD, losses, list(model.card.names), samples, skipped)


def _pictures(job: Job, keys: Keys, files: list[Path], steps: int) -> _Trained:
    if files:
        crops, skipped = _read_all(
            files, lambda file: crops_of(file, keys.examples // len(files), rng(keys.seed, "crops", file.name))
        )
        pictures = np.concatenate(crops)
    else:
        pictures, skipped = (
            np.stack([patterns.draw_pattern(rng(keys.seed, "pattern", n)) for n in range(keys.examples)]),
            [],
        )
    pipeline, losses = train_pictures(pictures, steps, keys.seed, keys.device, job.out / RUN_SO_FAR)
    adapter = Adapter(pipeline)
    blank = np.stack([adapter.encode(np.zeros(pictures.shape[1:]))] * SHOWN_PICTURES)
    drawn = sampler.edit(adapter.denoise, blank, np.array(adapter.sigmas[1]), adapter.sigmas, rng(keys.seed, "shown"))
    samples = [("", (127.5 * (adapter.decode(code) + 1)).astype(np.uint8)) for code in drawn]
    return _Trained(partial(save_pictures, pipeline), "model_index.json", losses, [], samples, skipped)
