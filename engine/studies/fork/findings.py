"""The trials that a job has run, and the effects that they show."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from simgen.studies.fork.effects import Result, compare, level
from simgen.studies.fork.study import Study, Trial, results_in

Row = dict[str, Any]


class Finding(NamedTuple):
    """One trial's results, as the summary has them. `shards` holds each one's part of the trial, and its folder."""

    trial: Trial
    unchanged: Row
    arms: list[Row]
    shards: list[tuple[Trial, Path]]


def findings_of(
    study: Study, trials: Sequence[Trial], shards: Sequence[Trial], folders: Sequence[Path]
) -> list[Finding]:
    """No two of `trials` are at the same moment."""
    by_moment = defaultdict(list)
    for shard, folder in zip(shards, folders, strict=True):
        by_moment[shard.at].append((shard, folder))
    return [_finding(study, trial, by_moment[trial.at]) for trial in trials]


def _finding(study: Study, trial: Trial, shards: list[tuple[Trial, Path]]) -> Finding:
    by_arm: dict[int | None, list[Result]] = defaultdict(list)
    for _, folder in shards:
        for result in results_in(folder):
            by_arm[result.arm].append(result)

    def means(results: list[Result]) -> dict[str, float]:
        return {metric.name: level(results, metric)["mean"] for metric in study.metrics}

    rows = []
    for index, arm in enumerate(trial.arms):
        own = level(by_arm[index], study.metric)
        row = {"name": arm.name, "at": trial.at}
        row |= compare(by_arm[index], by_arm[None], study.metrics, empty=not arm.interventions)
        row |= {"mean": own["mean"], "means": means(by_arm[index]), "outcomes": own["outcomes"]}
        rows.append(row | {"interventions": [each.plain() for each in arm.interventions]})
    unchanged = {"at": trial.at} | level(by_arm[None], study.metric) | {"means": means(by_arm[None])}
    return Finding(trial, unchanged, rows, shards)
