"""The format ``simgen.dataset/1``: what replay needs, in a folder beside LeRobot's files that LeRobot never opens.

===============================  ================================================================================
``replay/dataset.json``          ``format``, the count of ``episodes``, library ``versions``, and the ``recipe``
``replay/blueprints.parquet``    A row a ``variant``: its ``blueprint`` (``simgen.blueprint/1``) as JSON
``replay/episodes.parquet``      A row an ``episode_index``: ``variant``, ``seed``, the start (``scales`` and
                                 ``state``), and for each step ``action_digests`` and ``state_digests``
``replay/attempts.parquet``      A row an attempt, failed ones too. See `simgen.datasets.recording.Attempt`
===============================  ================================================================================

A state digest is of the whole `mj_getState` integration state after the step. Actions have digests of their own
because a changed action may move nothing: one past its bound is clipped, and a saturated gripper squeezes no harder.
See `simgen.datasets.recording.digests`. Digests and page checksums catch damage and edits. They are no signature.
"""

import contextlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simgen.core import atomic
from simgen.core.errors import InputError
from simgen.core.formats import check_format
from simgen.core.versions import versions
from simgen.datasets.damage import reading
from simgen.datasets.recipe import Recipe
from simgen.datasets.recording import Attempt
from simgen.world.blueprint import Blueprint
from simgen.world.start import Start

FORMAT = "simgen.dataset/1"
FOLDER = "replay"
MANIFEST, BLUEPRINTS = f"{FOLDER}/dataset.json", f"{FOLDER}/blueprints.parquet"
EPISODES, ATTEMPTS = f"{FOLDER}/episodes.parquet", f"{FOLDER}/attempts.parquet"

_ROWS_A_GROUP = 256  # About 2 MB of episodes: all that a writer or a reader holds at once.
_INTEGER, _TEXT, _NUMBERS, _DIGESTS = pa.int64(), pa.string(), pa.list_(pa.float64()), pa.list_(pa.uint64())
_COLUMNS = {
    BLUEPRINTS: {"variant": _INTEGER, "blueprint": pa.large_string()},
    EPISODES: dict.fromkeys(("episode_index", "variant", "seed"), _INTEGER)
    | {"scales": _NUMBERS, "state": _NUMBERS, "action_digests": _DIGESTS, "state_digests": _DIGESTS},
    ATTEMPTS: dict.fromkeys(("episode", "attempt", "variant", "seed"), _INTEGER)
    | dict.fromkeys(("outcome", "subject", "other"), _TEXT)
    | {"steps": _INTEGER, "starts": pa.list_(_NUMBERS)},
}


class Trace(NamedTuple):
    """How an episode started, and the digests by which a replay knows that it went the same way."""

    variant: int
    seed: int
    start: Start
    action_digests: np.ndarray
    state_digests: np.ndarray


class _Table:
    def __init__(self, root: Path, name: str) -> None:
        self._schema = pa.schema(_COLUMNS[name])
        self._rows: list[Mapping[str, Any]] = []
        self._writer = pq.ParquetWriter(
            root / name, self._schema, compression="zstd", use_dictionary=False, write_page_checksum=True
        )

    def add(self, row: Mapping[str, Any]) -> None:
        self._rows.append(row)
        if len(self._rows) == _ROWS_A_GROUP:
            self._flush()

    def close(self) -> None:
        self._flush()
        self._writer.close()

    def _flush(self) -> None:
        if self._rows:
            self._writer.write_table(pa.Table.from_pylist(self._rows, self._schema))
            self._rows.clear()


class ReplayWriter:
    """Streams the folder to disk. `close` finishes it."""

    def __init__(self, root: Path, blueprints: Mapping[int, Blueprint], recipe: Recipe) -> None:
        (root / FOLDER).mkdir(parents=True)
        self._root, self._recipe, self._count = root, recipe, 0
        with contextlib.closing(_Table(root, BLUEPRINTS)) as table:
            for variant, blueprint in blueprints.items():
                table.add({"variant": variant, "blueprint": blueprint.model_dump_json()})
        self._episodes, self._attempts = _Table(root, EPISODES), _Table(root, ATTEMPTS)

    def add_attempts(self, attempts: Iterable[Attempt]) -> None:
        for attempt in attempts:
            self._attempts.add(attempt._asdict())

    def add_episode(self, trace: Trace) -> None:
        self._episodes.add({"episode_index": self._count} | trace._asdict() | trace.start._asdict())
        self._count += 1

    def close(self) -> None:
        self._episodes.close()
        self._attempts.close()
        recipe = self._recipe.model_dump(mode="json", exclude={"viewing": {"render_mode"}})
        manifest = {"format": FORMAT, "episodes": self._count, "versions": versions(), "recipe": recipe}
        atomic.write_json(self._root / MANIFEST, manifest)


class ReplayReader:
    """Opens the folder. Anything foreign, newer, missing or damaged raises an `InputError` that says which.

    Attributes:
        episodes: How many there are.
        versions: The libraries that recorded them.
    """

    def __init__(self, root: Path) -> None:
        self.root = root
        if not (root / FOLDER).exists():
            raise InputError(
                f"{root} is a LeRobot dataset, but it has no {FOLDER}/ folder with the scenes and starts to simulate. "
                "Replay needs all of a folder that `simgen generate` wrote."
            )
        with reading(root / MANIFEST) as path:
            manifest = json.loads(path.read_bytes())
            check_format(manifest["format"], FORMAT, str(root))
            self.episodes, self.versions = int(manifest["episodes"]), dict(manifest["versions"])
        with reading(root / BLUEPRINTS) as path, pq.ParquetFile(path, page_checksum_verification=True) as file:
            self._blueprints = {row["variant"]: row["blueprint"] for row in file.read().to_pylist()}
        with reading(root / EPISODES) as path:
            self._footer = pq.read_metadata(path)
            if self._footer.num_rows != self.episodes:
                raise ValueError(f"it has {self._footer.num_rows} episodes, not {self.episodes}")
        sizes = [self._footer.row_group(n).num_rows for n in range(self._footer.num_row_groups)]
        self._firsts = np.cumsum([0, *sizes])
        self._group: tuple[int, pa.Table] | None = None

    def blueprint(self, variant: int) -> Blueprint:
        with reading(self.root / BLUEPRINTS) as path:
            if variant not in self._blueprints:
                raise ValueError(f"it lacks variant {variant}")
            return Blueprint.parse(json.loads(self._blueprints[variant]), str(path))

    def trace(self, episode: int) -> Trace:
        group = int(np.searchsorted(self._firsts, episode, "right")) - 1
        with reading(self.root / EPISODES) as path:
            if self._group is None or self._group[0] != group:
                with pq.ParquetFile(path, metadata=self._footer, page_checksum_verification=True) as file:
                    self._group = group, file.read_row_group(group)
            (row,) = self._group[1].slice(episode - self._firsts[group], 1).to_pylist()
            if row["episode_index"] != episode:
                raise ValueError(f"row {episode} holds episode {row['episode_index']}")
            start = Start(np.array(row["scales"], np.float64), np.array(row["state"], np.float64))
            if not all(np.isfinite(numbers).all() for numbers in start) or (start.scales <= 0).any():
                raise ValueError(f"episode {episode} has an impossible start")
            actions, states = (np.array(row[name], np.uint64) for name in ("action_digests", "state_digests"))
            if len(actions) != len(states):
                raise ValueError(f"episode {episode} has digests of {len(actions)} actions and {len(states)} states")
            return Trace(row["variant"], row["seed"], start, actions, states)
