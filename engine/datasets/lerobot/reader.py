"""Read episodes back from a LeRobot v3.0 dataset."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simgen.core.errors import InputError, quoted
from simgen.datasets.damage import reading
from simgen.datasets.lerobot import layout
from simgen.datasets.video import read_frames


@dataclass(frozen=True)
class VideoSpan:
    """Where an episode is in a video file: `length` frames from frame number `first`."""

    path: Path
    first: int
    length: int
    fps: int

    @property
    def seconds(self) -> tuple[float, float]:
        """The start and the end, as a player counts them."""
        return self.first / self.fps, (self.first + self.length) / self.fps

    def frames(self) -> Iterator[np.ndarray]:
        """Yield the episode's ``(height, width, 3)`` uint8 RGB frames."""
        return read_frames(self.path, self.first, self.length)


@dataclass(frozen=True, eq=False)
class StoredEpisode:
    """One episode.

    Attributes:
        columns: By feature: ``(length, size)`` values, or ``(length,)`` if the size is 1.
        videos: By camera. The files are not opened until their frames are asked for.
        extra: The writer's extra columns.
    """

    index: int
    task: str
    length: int
    columns: dict[str, np.ndarray] = field(repr=False)
    videos: dict[str, VideoSpan]
    extra: dict[str, Any]


class LeRobotReader:
    """Opens a dataset's metadata, and reads episodes on request. Anything missing or damaged raises `InputError`.

    Attributes:
        info: The contents of ``meta/info.json``.
        fps: Frames a second.
        cameras: The cameras' names.
    """

    def __init__(self, root: str | os.PathLike[str]) -> None:
        self.root = Path(os.path.expanduser(root))
        if not self.root.exists():
            raise InputError(f"{self.root} does not exist. Give the folder of a dataset.")
        if not (self.root / layout.INFO).is_file():
            raise InputError(f"{self.root} is not a finished LeRobot dataset: it has no {layout.INFO}.")
        with reading(self.root / layout.INFO) as path:
            self.info: dict[str, Any] = json.loads(path.read_bytes())
            _check_version(self.info["codebase_version"], self.root)
            self.fps: int = int(self.info["fps"])
            self._count = int(self.info["total_episodes"])
            features = dict(self.info["features"])
            self._video_keys = [key for key, feature in features.items() if feature["dtype"] == "video"]
            self._sizes = {key: int(features[key]["shape"][0]) for key in features if key not in self._video_keys}
        self.cameras = [key.removeprefix(layout.CAMERA_PREFIX) for key in self._video_keys]
        self._episodes = self._read_episodes_table()
        self._footer: tuple[Path, pq.FileMetaData, np.ndarray] | None = None

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[StoredEpisode]:
        return map(self.episode, range(self._count))

    def episode(self, index: int) -> StoredEpisode:
        """Read one episode's columns, and find its place in the video files."""
        if not 0 <= index < self._count:
            raise InputError(f"{self.root} has episodes 0 to {self._count - 1}, and no episode {index}.")
        (row,) = self._episodes.slice(index, 1).to_pylist()
        with reading(self.root / "meta/episodes"):
            task, length = row["tasks"][0], row["length"]
            # The paths come from the layout, not from info.json, so that a dataset cannot point outside itself.
            data = self.root / layout.DATA.format(**_place(row, "data"))
            videos = {}
            for camera, key in zip(self.cameras, self._video_keys, strict=True):
                file = self.root / layout.VIDEO.format(video_key=key, **_place(row, f"videos/{key}"))
                first = round(row[f"videos/{key}/from_timestamp"] * self.fps)
                videos[camera] = VideoSpan(file, first, length, self.fps)
        with reading(data):
            table = self._read_rows(data, index)
            if not np.array_equal(table["frame_index"].to_numpy(), np.arange(length)):
                raise ValueError(f"episode {index} should have frames 0 to {length - 1} in order")
            columns = {name: _to_numpy(table[name], size) for name, size in self._sizes.items()}
        extra = {key: value for key, value in row.items() if not _is_format_column(key)}
        return StoredEpisode(index, task, length, columns, videos, extra)

    def _read_episodes_table(self) -> pa.Table:
        tables: list[pa.Table] = []
        while sum(map(len, tables)) < max(self._count, 1):
            chunk_index, file_index = divmod(len(tables), layout.FILES_A_CHUNK)
            path = self.root / layout.EPISODES.format(chunk_index=chunk_index, file_index=file_index)
            with reading(path), pq.ParquetFile(path, page_checksum_verification=True) as file:
                tables.append(file.read([name for name in file.schema_arrow.names if not name.startswith("stats/")]))
        with reading(self.root / "meta/episodes"):
            table = pa.concat_tables(tables)
            if not np.array_equal(table["episode_index"].to_numpy(), np.arange(self._count)):
                raise ValueError(f"it should list the {self._count} episodes of {layout.INFO} in order")
        return table

    def _read_rows(self, path: Path, index: int) -> pa.Table:
        """Read only the row groups that may hold the episode. The last file's footer is kept for the next call."""
        if self._footer is None or self._footer[0] != path:
            metadata = pq.read_metadata(path)
            column = metadata.schema.names.index("episode_index")
            groups = (metadata.row_group(n).column(column).statistics for n in range(metadata.num_row_groups))
            ranges = [(group.min, group.max) if group and group.has_min_max else (0, self._count) for group in groups]
            self._footer = path, metadata, np.reshape(ranges, (-1, 2))
        _, metadata, bounds = self._footer
        with pq.ParquetFile(path, metadata=metadata, page_checksum_verification=True) as file:
            table = file.read_row_groups(np.flatnonzero((bounds[:, 0] <= index) & (index <= bounds[:, 1])).tolist())
        return table.filter(table["episode_index"].to_numpy() == index)


def _check_version(version: str, root: Path) -> None:
    match = re.fullmatch(r"v(\d{1,9})\.\d+", version)
    if match is None or match[1] != "3":
        mend = "Upgrade simgen." if match and int(match[1]) > 3 else "Convert it with LeRobot's own script."
        raise InputError(f"{root} is in LeRobot format {quoted(version)}, and this reads {layout.VERSION}. {mend}")


def _is_format_column(name: str) -> bool:
    return "/" in name or name in layout.EPISODE_COLUMNS


def _place(row: dict[str, Any], prefix: str) -> dict[str, int]:
    return {key: row[f"{prefix}/{key}"] for key in ("chunk_index", "file_index")}


def _to_numpy(column: pa.ChunkedArray, size: int) -> np.ndarray:
    if size == 1:
        return np.array(column.to_numpy())
    return np.array(column.combine_chunks().flatten().to_numpy(zero_copy_only=False)).reshape(len(column), size)
