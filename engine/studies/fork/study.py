"""Which branches a study runs, and how they are cut into a job's shards."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from simgen.studies.fork.effects import Result
from simgen.studies.fork.source import Arm, Conditions, Fork, Metric, Source

MAX_BRANCHES = 200_000  # Their results are compared in memory. Their trajectories are not.
SHARD_BRANCHES = 32  # or one replicate of every arm, if that is more. A kill then loses seconds.
FEWEST_SHARDS = 32

_RESULTS, _TRAJECTORIES = "results.json", "trajectories.parquet"


class Trial(NamedTuple):
    """Some arms at one moment, and the replicates in which they and the unchanged arm are run."""

    at: int
    arms: tuple[Arm, ...]
    replicates: Sequence[int | None]

    @property
    def branches(self) -> int:
        return (len(self.arms) + 1) * len(self.replicates)


def split(trials: Sequence[Trial]) -> list[Trial]:
    """The shards. The number of workers has no say in them."""
    branches = min(SHARD_BRANCHES, sum(trial.branches for trial in trials) // FEWEST_SHARDS)
    shards = []
    for trial in trials:
        size = max(branches // (len(trial.arms) + 1), 1)
        for first in range(0, len(trial.replicates), size):
            shards.append(trial._replace(replicates=trial.replicates[first : first + size]))
    return shards


@dataclass(frozen=True)
class Study:
    """``study(shard, folder)`` runs a shard's branches: for each replicate the unchanged arm, and then every other.

    Attributes:
        repeatable: The same fork gives the same branch. Only a user's own code can make that false.
    """

    source: Source
    conditions: Conditions
    metric: Metric
    repeatable: bool = True

    @property
    def metrics(self) -> list[Metric]:
        """Its own, and then the others that every branch reports."""
        return list(({self.metric.name: self.metric} | dict(self.source.METRICS)).values())

    def fork(self, at: int, arm: Arm | None, replicate: int | None) -> Fork:
        return Fork(at, arm.interventions if arm else (), replicate, self.conditions)

    def __call__(self, shard: Trial, folder: Path) -> None:
        results, trajectories = [], []
        for replicate in shard.replicates:
            for index, arm in [(None, None), *enumerate(shard.arms)]:
                branch = self.source.run(self.fork(shard.at, arm, replicate), self.metric)
                ending = branch.outcome, len(branch.trajectory), branch.values, branch.digest
                random = branch.random or not self.repeatable
                results.append(Result(shard.at, index, replicate, *ending, random, branch.refused, branch.reason))
                trajectories.append(branch.trajectory)
        (folder / _RESULTS).write_text(json.dumps(results, allow_nan=False))
        pq.write_table(pa.concat_tables(trajectories), folder / _TRAJECTORIES)


def results_in(folder: Path) -> list[Result]:
    return [Result(*row) for row in json.loads((folder / _RESULTS).read_bytes())]


def trajectories_in(folder: Path) -> Iterator[pa.Table]:
    """In the order of `results_in`."""
    table, first = pq.ParquetFile(folder / _TRAJECTORIES).read(), 0
    for result in results_in(folder):
        yield table.slice(first, result.length)
        first += result.length
