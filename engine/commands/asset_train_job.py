"""The steps of ``simgen asset train``: gather the examples, fit, save, and show what the model draws."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch

from simgen.assets.editing import patterns
from simgen.assets.editing.training import train_pictures
from simgen.assets.geometry.camera import portrait
from simgen.assets.geometry.painted import Painted
from simgen.assets.shapes import corpus
from simgen.assets.shapes.fields import mesh_of, standing
from simgen.assets.shapes.model import CARD
from simgen.assets.shapes.training import train_shapes
from simgen.commands.definition import Summary
from simgen.commands.folders import default_out
from simgen.commands.stopwatch import Stopwatch
from simgen.core import atomic
from simgen.core.errors import InputError, quoted
from simgen.core.jobs import Job
from simgen.core.seeding import rng
from simgen.reports.assets import training_report

STEPS = {"shapes": 12_000, "pictures": 5_000}
RUN_SO_FAR = "training.safetensors"
SHOWN = 48  # samples in the report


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
    try:
        torch.zeros(1, device=keys.device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        raise InputError(f"device={quoted(keys.device)} cannot be used: {str(error).splitlines()[0]}") from None
    steps, files = keys.steps or STEPS[keys.kind], _files(keys)
    settings = {"kind": keys.kind, "steps": steps, "examples": keys.examples, "seed": keys.seed}
    name = keys.folder.resolve().name if keys.folder else keys.kind
    job = Job(out or default_out("models", name), "asset train", settings | {"files": _digests(files, keys.folder)})
    if (summary := job.finished()) is not None:
        return summary | {"out": str(job.out)}
    with job:
        trained = (_shapes if keys.kind == "shapes" else _pictures)(job, keys, files, steps)
        summary = {"file": trained.file, **settings, "loss": float(np.mean(trained.losses[-100:]))}
        summary |= {"names": trained.names, "skipped": trained.skipped, "out": str(job.out)}
        summary |= {"seconds": round(stopwatch.seconds, 2), "cpu_seconds": round(stopwatch.cpu_seconds, 2)}
        with job.publishing() as root:
            trained.save(root)
            atomic.write_text(root / "report.html", training_report(summary, trained.losses, trained.samples))
        (job.out / RUN_SO_FAR).unlink(missing_ok=True)
        return job.finish(summary)


def _files(keys: Keys) -> list[Path]:
    return []


def _digests(files: list[Path], folder: Path | None) -> dict[str, str]:
    return {}


def _shapes(job: Job, keys: Keys, files: list[Path], steps: int) -> _Trained:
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
    pictures = np.stack([patterns.draw_pattern(rng(keys.seed, "pattern", n)) for n in range(keys.examples)])
    pipeline, losses = train_pictures(pictures, steps, keys.seed, keys.device, job.out / RUN_SO_FAR)
    return _Trained(pipeline.to(torch.float16).save_pretrained, "model_index.json", losses, [], [], [])
