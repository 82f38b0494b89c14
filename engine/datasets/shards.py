"""A few episodes at a time, drawn and encoded: the unit that a worker makes and that a resumed job does not do again.

=================  ================================================================================================
``shard.json``     For each episode its attempts and how it started, and the blueprints that this shard first uses
``frames.arrow``   A batch for each episode that was kept: its columns and its digests
``<n>/``           The n-th episode's videos, and for Minari its finished file
=================  ================================================================================================
"""

import contextlib
import json
import time
from collections import defaultdict
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa

from simgen.datasets.columns import from_arrow
from simgen.datasets.contents import Contents
from simgen.datasets.damage import reading
from simgen.datasets.filming import Readings, film
from simgen.datasets.minari import write_episode_file
from simgen.datasets.png import encode_png
from simgen.datasets.recording import Attempt, Recording, digests
from simgen.datasets.replay_files import Key, Trace
from simgen.datasets.video import EncodedVideo
from simgen.world.blueprint import Blueprint
from simgen.world.start import Start

FEWEST_SHARDS = 64  # where there are that many episodes, so that no worker idles for long at the end
# A kill then loses a minute or two of video, or some seconds of states.
MAX_FILMED_EPISODES, MAX_SHARD_EPISODES = 16, 64

_INDEX, _FRAMES = "shard.json", "frames.arrow"
_DIGESTS = ("action_digests", "state_digests")


def split(episodes: int, filmed: bool = False, total: int | None = None) -> list[range]:
    """The episodes of each shard, for some or all of a job's `total`. The number of workers has no say in it."""
    size = min(max((total or episodes) // FEWEST_SHARDS, 1), MAX_FILMED_EPISODES if filmed else MAX_SHARD_EPISODES)
    return [range(first, min(first + size, episodes)) for first in range(0, episodes, size)]


class Episode(NamedTuple):
    """As a shard holds it: its states have become digests and pictures. `folder` has its own files."""

    trace: Trace
    instruction: str
    columns: dict[str, np.ndarray]
    videos: dict[str, EncodedVideo]
    folder: Path


class ShardWriter:
    """Fills a folder, holding one episode at a time. `run` tells the runs of a job apart."""

    def __init__(self, folder: Path, contents: Contents, run: str = "") -> None:
        self._folder, self._contents, self._began = folder, contents, time.process_time()
        self._index: dict[str, Any] = {"run": run, "blueprints": [], "entries": []}
        self._files = contextlib.ExitStack()
        self._frames: pa.RecordBatchStreamWriter | None = None

    def add_blueprint(self, key: Key, blueprint: Blueprint) -> None:
        self._index["blueprints"].append([key, blueprint.model_dump_json()])

    def add_attempts(self, attempts: Sequence[Attempt]) -> None:
        """Begin the next episode, which may never be added."""
        self._index["entries"].append({"attempts": attempts})

    def add_episode(self, key: Key, blueprint: Blueprint, seed: int, outcome: str, recording: Recording) -> None:
        """Draw and store what came of the last `add_attempts`. `recording` is as `Contents.dressed` gives it."""
        recipe, features = self._contents.recipe, self._contents.features(blueprint)
        folder, for_minari = self._folder / str(len(self._index["entries"]) - 1), recipe.format == "minari"
        taken: dict[str, list[Any]] = defaultdict(list)

        def take(readings: Readings) -> None:
            for name, values in readings.items():
                if for_minari:
                    taken[name].append(values)
                elif name in features:
                    taken[name].append(values if features[name].is_numeric else encode_png(values))

        videos = film(blueprint, seed, recording, recipe.sensors, folder, take, take_last=for_minari)
        columns = {name: recording.columns[name] for name in features if name in recording.columns}
        for name in list(taken):
            columns[name] = np.array(taken.pop(name), None if for_minari or features[name].is_numeric else object)
        if for_minari:
            whole = {name: np.vstack([columns[name], last]) for name, last in recording.last.items()}
            write_episode_file(folder, columns | whole, recipe.sensors.cameras)
            columns = {"next.reward": columns["next.reward"]}
        arrays = {name: features[name].to_arrow(values) for name, values in columns.items()}
        arrays |= dict(zip(_DIGESTS, map(digests, (recording.columns["action"], recording.states[1:])), strict=True))
        self._write(pa.record_batch(arrays))
        self._index["entries"][-1] |= {
            "trace": [key, seed, outcome, [numbers.tolist() for numbers in recording.start]],
            "instruction": blueprint.instruction_of(seed, 0),
            "histograms": {name: video.histogram.tolist() for name, video in videos.items()},
        }

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None) -> None:
        self._files.close()
        if error is None:
            cost = {"cpu_seconds": time.process_time() - self._began}
            (self._folder / _INDEX).write_bytes(json.dumps(self._index | cost).encode())

    def _write(self, batch: pa.RecordBatch) -> None:
        if self._frames is None:
            self._frames = self._files.enter_context(pa.ipc.new_stream(str(self._folder / _FRAMES), batch.schema))
        self._frames.write_batch(batch)


class Shard:
    """A finished shard. Iterating gives each episode's attempts, and the episode if one was kept."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with reading(folder / _INDEX) as path:
            index = json.loads(path.read_bytes())
        self._entries: list[dict[str, Any]] = index["entries"]
        self.run: str = index["run"]
        self.cpu_seconds: float = index["cpu_seconds"]
        self.blueprints: list[tuple[Key, str]] = [(Key(*key), text) for key, text in index["blueprints"]]

    def __iter__(self) -> Iterator[tuple[list[Attempt], Episode | None]]:
        with contextlib.closing(self._batches()) as batches:
            for number, entry in enumerate(self._entries):
                attempts = [Attempt(*row) for row in entry["attempts"]]
                yield attempts, self._episode(number, entry, next(batches)) if "trace" in entry else None

    def _batches(self) -> Generator[pa.RecordBatch, None, None]:
        with reading(self._folder / _FRAMES) as path, pa.OSFile(str(path)) as source:
            yield from pa.ipc.open_stream(source)
            raise ValueError("it ends too soon")

    def _episode(self, number: int, entry: dict[str, Any], batch: pa.RecordBatch) -> Episode:
        folder, (key, seed, outcome, start) = self._folder / str(number), entry["trace"]
        columns = dict(zip(batch.schema.names, map(from_arrow, batch.columns), strict=True))
        trace = Trace(Key(*key), seed, outcome, Start(*map(np.array, start)), *map(columns.pop, _DIGESTS))
        videos = {name: EncodedVideo(folder / f"{name}.mp4", np.array(h)) for name, h in entry["histograms"].items()}
        return Episode(trace, entry["instruction"], columns, videos, folder)
