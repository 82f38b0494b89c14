"""From paired branches to an effect and its 95% interval."""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from simgen.core.stats import student, tango, wilson
from simgen.studies.fork.source import Metric


class Result(NamedTuple):
    """A branch without its trajectory. `arm` counts among the arms of its moment, and is None for the unchanged."""

    at: int
    arm: int | None
    replicate: int | None
    outcome: str
    length: int
    values: dict[str, float]
    digest: str
    random: bool
    refused: int = 0
    reason: str = ""


def level(results: Sequence[Result], metric: Metric) -> dict[str, Any]:
    """One arm by itself: the metric's `mean`, with `low` and `high`, and how its branches ended."""
    values = [result.values[metric.name] for result in results]
    low: float | None
    high: float | None
    if _is_fixed(results):
        low = high = values[0]
    elif metric.binary:
        low, high = wilson(round(sum(values)), len(values))
    else:
        low, high = student(values) if len(values) > 1 else (None, None)
    outcomes = dict(Counter(result.outcome for result in results).most_common())
    return {"mean": _mean(values), "low": low, "high": high, "outcomes": outcomes}


def compare(
    changed: Sequence[Result], unchanged: Sequence[Result], metrics: Iterable[Metric], *, empty: bool
) -> dict[str, Any]:
    """An arm against the unchanged one, replicate by replicate. The first of `metrics` is the study's.

    It is `exact` if chance has no part in it: neither side drew a random number, or the arm is `empty` and every one
    of its branches was seen to be the unchanged one again. Differences that merely all agree do not make it so.
    """
    pairs = list(zip(changed, unchanged, strict=True))
    identical = sum(ours.digest == theirs.digest for ours, theirs in pairs)
    exact = (_is_fixed(changed) and _is_fixed(unchanged)) or (empty and identical == len(pairs))
    effects = {
        metric.name: _effect([a.values[metric.name] - b.values[metric.name] for a, b in pairs], metric, exact)
        for metric in metrics
    }
    return next(iter(effects.values())) | {
        "exact": exact,
        "replicates": len(pairs),
        "identical": identical,
        "refused": sum(max(ours.refused - theirs.refused, 0) for ours, theirs in pairs),
        "refused_because": next((ours.reason for ours, theirs in pairs if ours.refused > theirs.refused), None),
        "metrics": effects,
    }


def is_clear(row: dict[str, Any]) -> bool:
    """Whether an effect's interval leaves out 0."""
    return row["low"] is not None and (row["low"] > 0 or row["high"] < 0)


def _effect(differences: Sequence[float], metric: Metric, exact: bool) -> dict[str, float | None]:
    effect = _mean(differences)
    low: float | None
    high: float | None
    if exact:
        low = high = effect
    elif metric.binary:
        low, high = tango(differences.count(1), differences.count(-1), len(differences))
    else:
        low, high = student(differences) if len(differences) > 1 else (None, None)
    return {"effect": effect, "low": low, "high": high}


def _mean(values: Sequence[float]) -> float:
    return values[0] if len(set(values)) == 1 else fmean(values)


def _is_fixed(results: Sequence[Result]) -> bool:
    """The digests are compared too, since a user's policy may have a source of chance that cannot be seen."""
    return len({result.digest for result in results}) == 1 and not any(result.random for result in results)
