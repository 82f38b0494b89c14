"""A fork's folder, ``simgen.fork/1``: every branch, and all that it takes to fork one again.

========================  =========================================================================================
``fork.json``             ``format``, the study's ``conditions``, and the SHA-256 of each of the three files below
``source.simgen``         The run that was forked, with its lineage
``branches.parquet``      A row for each branch: its number, arm, replicate, interventions, outcome and metrics
``trajectories.parquet``  A row for each step or week of each branch
========================  =========================================================================================
"""

import itertools
import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simgen.core import atomic
from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, quoted
from simgen.core.formats import check_format
from simgen.core.json_file import read_json
from simgen.datasets.checksums import digest_of
from simgen.datasets.damage import open_table, read_footer
from simgen.studies.fork.effects import Result
from simgen.studies.fork.findings import Finding, Row
from simgen.studies.fork.source import Arm, Conditions, Fork, Source
from simgen.studies.fork.study import Study, results_in, trajectories_in

FORMAT = "simgen.fork/1"
MANIFEST, SOURCE, BRANCHES, TRAJECTORIES = "fork.json", "source.simgen", "branches.parquet", "trajectories.parquet"

_GROUP_BRANCHES = 64  # in a row group, which is what must be read to get at one of them
_COLUMNS = {
    "branch": pa.int32(),
    "at": pa.int32(),
    "arm": pa.string(),
    "replicate": pa.int32(),
    "interventions": pa.string(),
    "outcome": pa.string(),
    "length": pa.int32(),
    "digest": pa.string(),
}


class Entry(NamedTuple):
    """A branch under the number that it has in the folder. An unchanged one has no `arm`, and no `row` of effects."""

    number: int
    arm: Arm | None
    row: Row | None
    result: Result
    trajectory: pa.Table


def entries(findings: Sequence[Finding], first: int = 0) -> Iterator[Entry]:
    """Every branch, a shard in memory at a time. The unchanged branch of a replicate comes before the others."""
    numbers = itertools.count(first)
    for finding in findings:
        for shard, folder in finding.shards:
            for result, trajectory in zip(results_in(folder), trajectories_in(folder), strict=True):
                arm, row = (None, None) if result.arm is None else (shard.arms[result.arm], finding.arms[result.arm])
                yield Entry(next(numbers), arm, row, result, trajectory)


def write_folder(study: Study, findings: Sequence[Finding], root: Path) -> None:
    study.source.stored().save(root / SOURCE)
    rows: list[dict[str, Any]] = []
    remaining, writer = entries(findings), None
    try:
        while group := list(itertools.islice(remaining, _GROUP_BRANCHES)):
            rows += map(_row, group)
            table = pa.concat_tables(map(_numbered, group)).combine_chunks()
            writer = writer or pq.ParquetWriter(root / TRAJECTORIES, table.schema, compression="zstd")
            writer.write_table(table)
    finally:
        if writer:
            writer.close()
    schema = pa.schema(_COLUMNS | {metric.name: pa.float64() for metric in study.metrics})
    pq.write_table(pa.Table.from_pylist(rows, schema), root / BRANCHES, compression="zstd")
    files = {name: digest_of(root / name) for name in (SOURCE, BRANCHES, TRAJECTORIES)}
    atomic.write_json(root / MANIFEST, {"format": FORMAT, "conditions": study.conditions.model_dump(), "files": files})


def _row(entry: Entry) -> dict[str, Any]:
    interventions = [each.plain() for each in entry.arm.interventions] if entry.arm else []
    named = {"branch": entry.number, "arm": entry.arm and entry.arm.name, "interventions": json.dumps(interventions)}
    return entry.result._asdict() | entry.result.values | named


def _numbered(entry: Entry) -> pa.Table:
    return entry.trajectory.add_column(0, "branch", [np.full(len(entry.trajectory), entry.number, np.int32)])


def lineage_entry(fork: Fork, arm: str | None, branch: int) -> dict[str, Any]:
    """What a fork adds to the lineage of the run that it came from."""
    interventions = [each.plain() for each in fork.interventions]
    own = {"branch": branch, "at": fork.at, "arm": arm, "replicate": fork.replicate, "interventions": interventions}
    return own | fork.conditions.model_dump(exclude_none=True)


def is_fork(path: Path) -> bool:
    return (path / MANIFEST).is_file()


def open_branch(root: Path, number: int, kinds: Mapping[str, type[Source]]) -> Source:
    """One branch as a run of its own. A folder that is damaged or too new raises an `InputError`."""
    try:
        manifest = read_json(root / MANIFEST)
        check_format(manifest["format"], FORMAT, str(root))
        for name in (SOURCE, BRANCHES, TRAJECTORIES):
            if digest_of(root / name) != manifest["files"][name]:
                raise InputError(f"{root / name} is truncated or was altered. Copy the folder again.")
        read_footer(root / TRAJECTORIES)  # which refuses one that is too large
        conditions = Conditions.parse(manifest["conditions"], str(root / MANIFEST))
    except InputError:
        raise
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{root} is a damaged fork ({error}). Copy the folder again.") from None
    branches, saved = open_table(root / BRANCHES).read(), Checkpoint.load(root / SOURCE)
    if number >= len(branches):
        raise InputError(f"{root} has branches 0 to {len(branches) - 1}, which {BRANCHES} lists, and no {number}.")
    if saved.kind not in kinds:
        raise InputError(f"{root} is a fork of a {quoted(saved.kind)}, which this simgen does not know. Upgrade it.")
    parent, (row,) = kinds[saved.kind].from_stored(saved), branches.slice(number, 1).to_pylist()
    interventions = tuple(parent.parse(each, str(root / BRANCHES)) for each in json.loads(row["interventions"]))
    fork = Fork(row["at"], interventions, row["replicate"], conditions)
    branch = parent.continued(fork, read_trajectories(root, [number])[number])
    branch.lineage = [*parent.lineage, lineage_entry(fork, row["arm"], number)]
    return branch


def read_trajectories(root: Path, numbers: Sequence[int]) -> dict[int, pa.Table]:
    with (root / TRAJECTORIES).open("rb") as file:
        table = pq.read_table(file, filters=[("branch", "in", list(numbers))])
    owners, rest = table["branch"].to_numpy(), table.drop_columns("branch")
    return {number: rest.filter(owners == number) for number in numbers}
