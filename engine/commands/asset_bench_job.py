"""The steps of ``simgen asset bench``. Each object goes through the real command, in a folder of its own."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np

from simgen.assets import COLORS, FAMILIES
from simgen.assets.asset import Asset
from simgen.assets.geometry.camera import portrait
from simgen.assets.geometry.painted import Painted
from simgen.assets.meshes import join
from simgen.assets.shapes.model import load_shape_model
from simgen.assets.shelf import load_assets
from simgen.commands.asset_generate import asset_generate
from simgen.commands.asset_reconstruct import asset_reconstruct
from simgen.commands.definition import Summary
from simgen.core import atomic
from simgen.core.errors import CheckFailed, InputError, unknown
from simgen.core.jobs import Job
from simgen.core.seeding import rng
from simgen.core.stats import wilson
from simgen.core.stopwatch import Stopwatch
from simgen.reports.assets import bench_report
from simgen.studies.assets import generation, reconstruction
from simgen.studies.assets.distances import TrainingSet, outer
from simgen.studies.assets.photographing import photograph

RATES = ("sound", "handled", "kind", "size", "style", "color")
Pictures = list[tuple[str, np.ndarray]]


def run(
    part: str, count: int, families: Sequence[str], assets: Path | None, seed: int, out: Path, stopwatch: Stopwatch
) -> Summary:
    objects = _objects(families, assets) if part == "reconstruct" else {}
    job = Job(out, "asset bench", {"part": part, "count": count, "objects": [*objects], "seed": seed})
    if (summary := job.finished()) is not None:
        return summary
    with job:
        summary, pictures = _reconstruct(objects, count, seed, job.out) if objects else _generate(count, seed, job.out)
        summary |= stopwatch.cost() | {"out": str(job.out)}
        atomic.write_text(job.out / "report.html", bench_report(summary, pictures))
        return job.finish(summary)


def _objects(families: Sequence[str], assets: Path | None) -> dict[str, list[Painted]]:
    objects = {asset.name: asset.surfaces() for asset in load_assets(assets)} if assets else {}
    for name in families:
        if name not in FAMILIES:
            raise unknown("object family", name, FAMILIES)
        family = FAMILIES[name]
        objects.setdefault(name, [Painted(*look) for look in family.build(family.size, COLORS[family.colors[0]]).looks])
    if not objects:
        raise InputError("There is nothing to reconstruct. Give families= or assets=.")
    return objects


def _whatever_the_verdict(call: Callable[[], Summary]) -> Summary:
    try:
        return call()
    except CheckFailed as failure:
        if failure.summary is None:
            raise
        return failure.summary


def _generate(count: int, seed: int, out: Path) -> tuple[Summary, Pictures]:
    model, folder = load_shape_model(), out / "assets"
    texts = generation.prompts(model, count, seed)
    made = _whatever_the_verdict(lambda: asset_generate(texts, seed=seed, draws=1, workers=1, out=folder))
    training, rows, pictures = TrainingSet(model.card), [], []
    for entry in made["assets"]:
        asset = Asset.load(folder / entry["file"])
        rows.append(generation.judge(entry, asset.body.painted().mesh, training))
        missed = [key for key in RATES if rows[-1].get(key) is False]
        pictures.append(
            (entry["source"] + f" (not: {', '.join(missed)})" * bool(missed), portrait(asset.surfaces(), 160))
        )
    rows += [{"sound": False}] * len(made["skipped"])
    distances = {
        "generated": [row["distance"] for row in rows if "distance" in row],
        **generation.controls(model, training, seed),
    }
    costs = [entry["cpu_seconds"] for entry in made["assets"]]
    return {
        "rates": [
            _rate(key, [row[key] for row in rows if key in row]) for key in RATES if any(key in row for row in rows)
        ],
        "distances_mm": [{"name": name, **_spread(1000 * np.array(each))} for name, each in distances.items()],
        "asset_cpu_seconds": _spread(np.array(costs)),
    }, pictures


def _rate(name: str, outcomes: Sequence[bool]) -> Summary:
    low, high = wilson(sum(outcomes), len(outcomes))
    return {
        "name": name,
        "successes": sum(outcomes),
        "trials": len(outcomes),
        "low": round(low, 3),
        "high": round(high, 3),
    }


def _spread(values: np.ndarray) -> dict[str, float]:
    return dict(
        zip(("least", "tenth", "median", "most"), np.quantile(values, [0, 0.1, 0.5, 1]).round(2).tolist(), strict=True)
    )


def _reconstruct(objects: Mapping[str, list[Painted]], count: int, seed: int, out: Path) -> tuple[Summary, Pictures]:
    training, rows, pictures = TrainingSet(load_shape_model().card), [], []
    for name, surfaces in objects.items():
        views, folder, truth = out / "views" / name, out / "assets" / name, outer(join(each.mesh for each in surfaces))
        cameras = photograph(surfaces, views, count, rng(seed, "views", name))
        (entry,) = _whatever_the_verdict(lambda: asset_reconstruct(views, seed=seed, out=folder))["assets"]  # noqa: B023
        asset, poses = Asset.load(folder / entry["file"]), np.array([view["pose"] for view in entry["views"]])
        figures, meshes = reconstruction.measure(truth, cameras, views, asset, poses, training)
        row = {"name": name, **{key: round(1000 * value, 2) for key, value in figures.items()}}
        rows.append(row | {"stable": entry["stable"], "cpu_seconds": entry["cpu_seconds"]})
        shown = {name: truth} | {key: meshes[key] for key in ("reconstruction", "fusion", "retrieval")}
        pictures += [(caption, portrait([Painted(mesh)], 200, elevation=0.3)) for caption, mesh in shown.items()]
    means = {key: round(float(np.mean([row[key] for row in rows])), 2) for key in figures}
    return {"objects": rows, "mean": means}, pictures
