"""The format ``simgen.dataset/1``: what replay needs, in a folder that LeRobot and Minari never open.

===============================  ================================================================================
``replay/dataset.json``          The `Manifest`
``replay/blueprints.parquet``    A row a ``task``, ``split`` and ``variant``: its ``simgen.blueprint/1`` as JSON
``replay/episodes.parquet``      A row an ``episode_index``: its `Trace`, with the start as ``scales`` and ``state``
``replay/attempts.parquet``      A row an attempt, failed ones too. See `simgen.datasets.recording.Attempt`
``replay/checksums.txt``         See `simgen.datasets.checksums`
===============================  ================================================================================

A state digest is of the whole `mj_getState` integration state after the step. Actions have digests of their own
because a changed action may move nothing: one past its bound is clipped, and a saturated gripper squeezes no harder.
See `simgen.datasets.recording.digests`.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simgen.core.errors import InputError
from simgen.core.formats import check_format
from simgen.core.json_file import read_json
from simgen.core.specs import Document
from simgen.datasets.contents import Contents
from simgen.datasets.damage import open_table, read_footer, reading
from simgen.datasets.recording import Attempt
from simgen.world.blueprint import Blueprint
from simgen.world.start import Start

FORMAT = "simgen.dataset/1"
FOLDER = "replay"
MANIFEST, BLUEPRINTS = f"{FOLDER}/dataset.json", f"{FOLDER}/blueprints.parquet"
EPISODES, ATTEMPTS = f"{FOLDER}/episodes.parquet", f"{FOLDER}/attempts.parquet"

# A few MB each: all that a writer or a reader holds at once.
_ROWS_A_GROUP = {BLUEPRINTS: 16, EPISODES: 512, ATTEMPTS: 1024}
_INTEGER, _TEXT, _NUMBERS, _DIGESTS = pa.int64(), pa.string(), pa.list_(pa.float64()), pa.list_(pa.uint64())
_KEY = {"task": _TEXT, "split": _TEXT, "variant": _INTEGER}
_COLUMNS = {
    BLUEPRINTS: _KEY | {"blueprint": pa.large_string()},
    EPISODES: {"episode_index": _INTEGER, **_KEY, "seed": _INTEGER, "outcome": _TEXT}
    | {"scales": _NUMBERS, "state": _NUMBERS, "action_digests": _DIGESTS, "state_digests": _DIGESTS},
    ATTEMPTS: _KEY
    | dict.fromkeys(("episode", "attempt", "seed"), _INTEGER)
    | dict.fromkeys(("outcome", "subject", "other"), _TEXT)
    | {"steps": _INTEGER, "starts": pa.list_(_NUMBERS), "kept": pa.bool_()},
}


class Manifest(Document):
    """What a dataset holds, and how it was made.

    Attributes:
        splits: Each split's first episode, and the one after its last.
        failures: How many of the episodes did not succeed.
        versions: The libraries that simulated them.
        replayed: Whether `replay` made it from another dataset.
    """

    format: Literal["simgen.dataset/1"] = "simgen.dataset/1"
    episodes: int
    frames: int
    failures: int
    splits: dict[str, tuple[int, int]]
    versions: dict[str, str]
    replayed: bool
    contents: Contents


class Key(NamedTuple):
    """Which of a dataset's blueprints."""

    task: str
    split: str
    variant: int


class Trace(NamedTuple):
    """How an episode started and ended, and the digests by which a replay knows that it went the same way."""

    key: Key
    seed: int
    outcome: str
    start: Start
    action_digests: np.ndarray
    state_digests: np.ndarray


class _Table:
    def __init__(self, root: Path, name: str) -> None:
        self._schema, self._size = pa.schema(_COLUMNS[name]), _ROWS_A_GROUP[name]
        self._rows: list[Mapping[str, Any]] = []
        self._writer = pq.ParquetWriter(
            root / name, self._schema, compression="zstd", use_dictionary=False, write_page_checksum=True
        )

    def add(self, row: Mapping[str, Any]) -> None:
        self._rows.append(row)
        if len(self._rows) == self._size:
            self._flush()

    def close(self) -> None:
        self._flush()
        self._writer.close()

    def _flush(self) -> None:
        if rows := self._rows:
            self._rows = []
            self._writer.write_table(pa.Table.from_pylist(rows, self._schema))


class ReplayWriter:
    """Streams the three tables to disk. `close` finishes them."""

    def __init__(self, root: Path) -> None:
        (root / FOLDER).mkdir(parents=True)
        self._tables, self._count = {name: _Table(root, name) for name in _COLUMNS}, 0

    def add_blueprint(self, key: Key, text: str) -> None:
        self._tables[BLUEPRINTS].add(key._asdict() | {"blueprint": text})

    def add_attempts(self, attempts: Iterable[Attempt]) -> None:
        for attempt in attempts:
            self._tables[ATTEMPTS].add(attempt._asdict())

    def add_episode(self, trace: Trace) -> None:
        row = trace._asdict() | trace.key._asdict() | trace.start._asdict()
        self._tables[EPISODES].add(row | {"episode_index": self._count})
        self._count += 1

    def close(self) -> None:
        for table in self._tables.values():
            table.close()


class _Rows:
    """A table's rows by number. It holds one row group at a time."""

    def __init__(self, path: Path) -> None:
        self._path, self._footer = path, read_footer(path)
        self._firsts = np.cumsum([0, *(self._footer.row_group(n).num_rows for n in range(self._footer.num_row_groups))])
        self._group: tuple[int, pa.Table] | None = None

    def __len__(self) -> int:
        return int(self._firsts[-1])

    def __getitem__(self, number: int) -> dict[str, Any]:
        group = int(np.searchsorted(self._firsts, number, "right")) - 1
        if self._group is None or self._group[0] != group:
            with open_table(self._path, self._footer) as file:
                self._group = group, file.read_row_group(group, use_threads=False)
        (row,) = self._group[1].slice(number - self._firsts[group], 1).to_pylist()
        return dict(row)


def read_manifest(root: Path) -> Manifest:
    with reading(root / MANIFEST) as path:
        data = read_json(path)
        check_format(data["format"], FORMAT, str(root))
        try:
            return Manifest.parse(data, "it")
        except InputError as error:
            raise ValueError(" ".join(str(error).split())[:200]) from None


class ReplayReader:
    """Opens the folder. Anything newer, missing or damaged raises an `InputError` that says which."""

    def __init__(self, root: Path) -> None:
        self.root, self.manifest = root, read_manifest(root)
        with reading(root / BLUEPRINTS) as path, open_table(path) as file:
            self._places = {Key(**row): n for n, row in enumerate(file.read(list(_KEY)).to_pylist())}
            self._blueprints = _Rows(path)
        with reading(root / EPISODES) as path:
            self._episodes = _Rows(path)
            if len(self._episodes) != self.manifest.episodes:
                raise ValueError(f"it has {len(self._episodes)} episodes, not {self.manifest.episodes}")

    @property
    def keys(self) -> list[Key]:
        return list(self._places)

    def blueprint_text(self, key: Key) -> str:
        with reading(self.root / BLUEPRINTS):
            if key not in self._places:
                raise ValueError(f"it lacks variant {key.variant} of {key.task}")
            return str(self._blueprints[self._places[key]]["blueprint"])

    def blueprint(self, key: Key) -> Blueprint:
        with reading(self.root / BLUEPRINTS) as path:
            return Blueprint.parse(json.loads(self.blueprint_text(key)), str(path))

    def attempts(self) -> Iterator[Attempt]:
        with reading(self.root / ATTEMPTS) as path, open_table(path) as file:
            for batch in file.iter_batches(_ROWS_A_GROUP[ATTEMPTS]):
                yield from (Attempt(**row) for row in batch.to_pylist())

    def trace(self, episode: int) -> Trace:
        with reading(self.root / EPISODES):
            row = self._episodes[episode]
            if row["episode_index"] != episode:
                raise ValueError(f"row {episode} holds episode {row['episode_index']}")
            start = Start(np.array(row["scales"], np.float64), np.array(row["state"], np.float64))
            if not all(np.isfinite(numbers).all() for numbers in start) or (start.scales <= 0).any():
                raise ValueError(f"episode {episode} has an impossible start")
            actions, states = (np.array(row[name], np.uint64) for name in ("action_digests", "state_digests"))
            if len(actions) != len(states):
                raise ValueError(f"episode {episode} has digests of {len(actions)} actions and {len(states)} states")
            if row["task"] not in self.manifest.contents.tasks:
                raise ValueError(f"episode {episode} is of a task that {MANIFEST} lacks")
            return Trace(Key(*(row[name] for name in _KEY)), row["seed"], row["outcome"], start, actions, states)
