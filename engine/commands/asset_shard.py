"""Make, export and try one asset: the unit that a worker does, and that a resumed job does not do again."""

import json
import shutil
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from threadpoolctl import threadpool_limits

from simgen.assets.asset import Asset
from simgen.assets.importing.export import export
from simgen.commands.definition import Summary
from simgen.core import atomic
from simgen.core.errors import InputError, SimgenError, is_disk_full
from simgen.reports.assets import asset_pictures
from simgen.studies.assets.trials import try_asset

OUTPUT = "output"  # in a shard: the asset's own folder
_RESULT = "result.json"


class Made(NamedTuple):
    """An asset, and what its summary says of how it was made. `fault` is what is wrong with it, short of any trial."""

    asset: Asset
    facts: Summary | None = None
    fault: str | None = None


class Order(NamedTuple):
    """`make` gives candidates, of which the first sound one is kept, or else the last. With workers it must pickle."""

    name: str
    source: str
    make: Callable[[], Iterable[Made]]
    seed: int = 0
    alone: bool = True
    large_model: bool = False


def fill(order: Order, folder: Path) -> None:
    """On one thread, unless a large model runs: more would mostly wait, and could change the last bits."""
    with threadpool_limits(None if order.large_model else 1):
        _fill(order, folder)


def _fill(order: Order, folder: Path) -> None:
    began, pictures = time.process_time(), None
    try:
        rejected, entry = list[str](), Summary()
        for made in order.make():
            rejected += [entry["fault"]] if entry else []
            shutil.rmtree(folder / OUTPUT, ignore_errors=True)
            if (entry := _tried(made, order, folder / OUTPUT))["fault"] is None:
                break
        pictures = asset_pictures(made.asset)
        entry |= {"rejected": rejected, "cpu_seconds": round(time.process_time() - began, 2)}
    except Exception as error:
        # One file's fault must not cost the others, but a full disk or memory is not that file's fault.
        if order.alone or isinstance(error, OSError | MemoryError) or is_disk_full(error):
            raise
        cause = str(error) if isinstance(error, SimgenError) else f"A fault in simgen: {error!r}"
        entry = {"source": order.source, "reason": cause}
    atomic.write_json(folder / _RESULT, [entry, pictures])


def result_of(folder: Path) -> tuple[Summary, Any]:
    """The entry for the summary, and the pictures for the report."""
    entry, pictures = json.loads((folder / _RESULT).read_bytes())
    return entry, pictures


def _tried(made: Made, order: Order, folder: Path) -> Summary:
    asset = made.asset
    try:
        files = export(asset, folder)
    except ValueError as error:
        raise InputError(f"MuJoCo cannot use {order.source}: {' '.join(str(error).split())}") from None
    trials, area = try_asset(asset, folder / files["mjcf"], order.seed), asset.affordances.area
    bodies = [asset.body, *(part.body for part in asset.parts if part.body)]
    useless = "a ball does not reach its floor" if trials.holds is False else None
    return {
        "name": asset.name,
        "source": order.source,
        **{key: f"{asset.name}/{file}" for key, file in files.items()},
        "size": list(asset.size),
        "mass": round(asset.mass, 6),
        "color": asset.color,
        "watertight": all(body.painted().mesh.is_watertight for body in bodies),
        "stable": trials.fault is None,
        "fault": made.fault or trials.fault or useless,
        "faces": sum(len(body.painted().mesh.faces) for body in bodies),
        "hulls": sum(len(body.hulls) for body in bodies),
        "textured": any(body.skin for body in bodies),
        "grasps": len(asset.affordances.grasps) + sum(len(part.affordances.grasps) for part in asset.parts),
        "area": area and ("cavity" if area.height else "top"),
        "parts": [part.name for part in asset.parts],
        "trials": trials.as_data(),
        "notes": list(asset.notes),
        **(made.facts or {}),
    }
