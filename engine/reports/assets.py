"""The reports of the ``simgen asset`` commands."""

import colorsys
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import trimesh

from simgen.assets.asset import Asset
from simgen.assets.editing.pictures import resized
from simgen.assets.geometry.camera import portrait
from simgen.assets.geometry.painted import Painted
from simgen.reports.charts import line_chart
from simgen.reports.media import MAX_SIDE, picture
from simgen.reports.page import render
from simgen.studies.assets.trials import DROPS

MAX_DETAILED, MAX_SHOWN = 100, 600  # assets with a section of their own, and on the contact sheet
_CURVE_POINTS = 100


def asset_pictures(asset: Asset) -> list[tuple[str, str]]:
    """With their captions."""
    hulls = [*asset.body.hull_corners()]
    hulls += [each + part.affordances.origin for part in asset.parts if part.body for each in part.body.hull_corners()]
    parts = [
        Painted(trimesh.convex.convex_hull(corners), (*colorsys.hsv_to_rgb(0.382 * index % 1, 0.55, 0.9), 1.0))
        for index, corners in enumerate(hulls)
    ]
    views = {"As it is seen": portrait(asset.surfaces()), "From behind": portrait(asset.surfaces(), azimuth=2.1)}
    return [(caption, picture(image)) for caption, image in (views | {"As it collides": portrait(parts)}).items()]


def assets_report(
    summary: Mapping[str, Any], pictures: Sequence[Sequence[tuple[str, str]]], kind: str, title: str
) -> str:
    """Those that failed come first, if not all can be shown in full."""
    pairs = list(zip(summary["assets"], pictures, strict=True))
    sheet = [(entry["name"], own[0][1]) for entry, own in pairs[:MAX_SHOWN]]
    details = sorted(pairs, key=lambda pair: not pair[0]["fault"])[:MAX_DETAILED]
    return render("assets", summary=summary, sheet=sheet, details=details, kind=kind, title=title, drops=DROPS)


def edit_report(
    summary: Mapping[str, Any], strength: np.ndarray, frames: Sequence[tuple[int, np.ndarray, np.ndarray]]
) -> str:
    """`frames` has each shown frame's number, and how it was before and after."""
    rows, mask = [], _small(np.repeat(255 * strength[..., None], 3, axis=2))
    for index, before, after in frames:
        frame = f", frame {index}" if summary["frames"] > 1 else ""
        rows.append([(f"Before{frame}", _small(before)), ("Strength", mask), (f"After{frame}", _small(after))])
    return render("asset_edit", summary=summary, rows=rows)


def _small(image: np.ndarray) -> str:
    scale = min(1, MAX_SIDE / max(image.shape))
    return picture(resized(image, [max(2, round(scale * side)) for side in image.shape]).clip(0, 255).astype(np.uint8))


def bench_report(summary: Mapping[str, Any], pictures: Sequence[tuple[str, np.ndarray]]) -> str:
    return render("asset_bench", summary=summary, pictures=[(caption, picture(each)) for caption, each in pictures])


def training_report(
    summary: Mapping[str, Any], losses: Sequence[float], samples: Sequence[tuple[str, np.ndarray]]
) -> str:
    parts = np.array_split(np.arange(len(losses)), min(_CURVE_POINTS, len(losses)))
    curve = ([part[-1] + 1.0 for part in parts], [float(np.take(losses, part).mean()) for part in parts])
    charts = [line_chart("Loss", "step", {"training": curve}, log=True)]
    return render("asset_train", summary=summary, charts=charts, samples=[(n, picture(each)) for n, each in samples])
