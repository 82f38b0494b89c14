"""How the expert does on seeds that refinement never saw, and how widely their starts differ."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from simgen.core.stats import wilson
from simgen.datasets.recording import SUCCEEDED, record_attempt
from simgen.datasets.tally import spread_of
from simgen.scenes.naming import owner_of
from simgen.studies.variants import episodes
from simgen.tasks.spec import Task


def try_unseen(task: Task, trials: int, seed: int) -> dict[str, Any]:
    """The record of a completed task. Its `spread` is over every start that was drawn, solved or not."""
    attempts = [record_attempt(actor, each)[0] for actor, each in episodes(task, "expert", trials, seed, "unseen")]
    failures = Counter(attempt.outcome for attempt in attempts if attempt.outcome != SUCCEEDED)
    starts = np.array([attempt.starts for attempt in attempts if attempt.starts])
    named = {owner_of(name) for condition in (*task.goal, *task.order, *task.keep) for name in condition.args}
    objects = [(n, item) for n, item in enumerate(task.scene.objects) if item.id in named and len(starts)]
    spread = {item.id: spread_of(starts[:, n]) | {"loose": item.movable} for n, item in objects}
    return _record(trials, failures) | {"typical_spread": _typical(spread.values()), "spread": spread}


def pooled(records: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Several tasks' records as one. The interval is for these very tasks, and says nothing of others."""
    records = list(records)
    failures = sum((Counter(record["failures"]) for record in records), Counter[str]())
    spreads = [each for record in records for each in record["spread"].values()]
    trials = sum(record["trials"] for record in records)
    return {"tasks": len(records), **_record(trials, failures), "typical_spread": _typical(spreads)}


def _record(trials: int, failures: Counter[str]) -> dict[str, Any]:
    successes = trials - failures.total()
    low, high = wilson(successes, trials)
    rate = {"success_rate": successes / trials if trials else None, "low": low, "high": high}
    return {"trials": trials, "successes": successes, **rate, "failures": dict(failures.most_common())}


def _typical(spreads: Iterable[Mapping[str, Any]]) -> dict[str, float] | None:
    """The median extent of x, y, yaw and scale over the loose objects, or over the furniture if none is loose."""
    spreads = list(spreads)
    chosen = [each for each in spreads if each["loose"]] or spreads
    if not chosen:
        return None
    extents = {name: [np.ptp(each[name]) for each in chosen] for name in ("x", "y", "scale")}
    extents["yaw_arc"] = [each["yaw_arc"] for each in chosen]
    return {name: round(float(np.median(values)), 4) for name, values in extents.items()}
