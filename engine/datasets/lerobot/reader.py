"""Read episodes back from a LeRobot v3.0 or v2.1 dataset."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.json
import pyarrow.parquet as pq

from simgen.core.errors import InputError, quoted
from simgen.core.json_file import read_json
from simgen.datasets.columns import CAMERA_PREFIX, StoredEpisode, VideoSpan, check_episode, from_arrow
from simgen.datasets.damage import open_table, read_footer, reading
from simgen.datasets.lerobot import layout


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
            self.info: dict[str, Any] = read_json(path)
            _check_version(self.info["codebase_version"], self.root)
            self._old = self.info["codebase_version"] == layout.OLD_VERSION
            self.fps: int = int(self.info["fps"])
            self._count = int(self.info["total_episodes"])
            features = dict(self.info["features"])
            self._video_keys = [key for key, feature in features.items() if feature["dtype"] == "video"]
            self._columns = [key for key in features if key not in self._video_keys]
        self.cameras = [key.removeprefix(CAMERA_PREFIX) for key in self._video_keys]
        self._index = self.root / (layout.OLD_EPISODES if self._old else "meta/episodes")
        with reading(self._index):
            self._episodes = pyarrow.json.read_json(self._index) if self._old else self._read_episodes_table()
            if not np.array_equal(self._episodes["episode_index"].to_numpy(), np.arange(self._count)):
                raise ValueError(f"it should list the {self._count} episodes of {layout.INFO} in order")
        self._footer: tuple[Path, pq.FileMetaData, np.ndarray] | None = None
        self._groups: tuple[tuple[Path, list[int]], pa.Table] | None = None

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[StoredEpisode]:
        return map(self.episode, range(self._count))

    def episode(self, index: int) -> StoredEpisode:
        """Read one episode's columns, and find its place in the video files."""
        check_episode(index, self._count, self.root)
        with reading(self._index):
            (row,) = self._episodes.slice(index, 1).to_pylist()
            task, length = row["tasks"][0], row["length"]
            # The paths come from the layout, not from info.json, so that a dataset cannot point outside itself.
            data = self._data_file(row)
            videos = {name: self._span(row, key) for name, key in zip(self.cameras, self._video_keys, strict=True)}
        with reading(data):
            table = self._read_rows(data, index)
            if not np.array_equal(table["frame_index"].to_numpy(), np.arange(length)):
                raise ValueError(f"episode {index} should have frames 0 to {length - 1} in order")
            columns = {name: from_arrow(table[name]) for name in self._columns}
        extra = {key: value for key, value in row.items() if not _is_format_column(key)}
        files = (*(span.path for span in videos.values()), *([data] if self._old else []))
        return StoredEpisode(index, task, length, columns, videos, extra, files)

    def _data_file(self, row: dict[str, Any]) -> Path:
        if self._old:
            return self.root / layout.OLD_DATA.format(**layout.old_place(row["episode_index"]))
        return self.root / layout.DATA.format(**_place(row, "data"))

    def _span(self, row: dict[str, Any], key: str) -> VideoSpan:
        if self._old:
            file, first = layout.OLD_VIDEO.format(video_key=key, **layout.old_place(row["episode_index"])), 0
        else:
            file = layout.VIDEO.format(video_key=key, **_place(row, f"videos/{key}"))
            first = round(row[f"videos/{key}/from_timestamp"] * self.fps)
        return VideoSpan(self.root / file, first, row["length"], self.fps)

    def _read_episodes_table(self) -> pa.Table:
        tables: list[pa.Table] = []
        while sum(map(len, tables)) < max(self._count, 1):
            chunk_index, file_index = divmod(len(tables), layout.FILES_A_CHUNK)
            path = self.root / layout.EPISODES.format(chunk_index=chunk_index, file_index=file_index)
            with reading(path), open_table(path) as file:
                tables.append(file.read([name for name in file.schema_arrow.names if not name.startswith("stats/")]))
        return pa.concat_tables(tables)

    def _read_rows(self, path: Path, index: int) -> pa.Table:
        """Read only the row groups that may hold the episode. They and their file's footer are kept for the next."""
        if self._footer is None or self._footer[0] != path:
            metadata = read_footer(path)
            column = [leaf.path for leaf in metadata.schema].index("episode_index")
            groups = (metadata.row_group(n).column(column).statistics for n in range(metadata.num_row_groups))
            ranges = [(group.min, group.max) if group and group.has_min_max else (0, self._count) for group in groups]
            self._footer = path, metadata, np.reshape(ranges, (-1, 2))
        _, metadata, bounds = self._footer
        wanted = path, np.flatnonzero((bounds[:, 0] <= index) & (index <= bounds[:, 1])).tolist()
        if self._groups is None or self._groups[0] != wanted:
            with open_table(path, metadata) as file:
                self._groups = wanted, file.read_row_groups(wanted[1], use_threads=False)
        table = self._groups[1]
        return table.filter(table["episode_index"].to_numpy() == index)


def _check_version(version: str, root: Path) -> None:
    match = re.fullmatch(r"v(\d{1,9})\.\d+", version)
    if version != layout.OLD_VERSION and (match is None or match[1] != "3"):
        mend = "Upgrade simgen." if match and int(match[1]) > 3 else "Convert it with LeRobot's own script."
        known = f"{layout.VERSION} and {layout.OLD_VERSION}"
        raise InputError(f"{root} is in LeRobot format {quoted(version)}, and this reads {known}. {mend}")


def _is_format_column(name: str) -> bool:
    return "/" in name or name in layout.EPISODE_COLUMNS


def _place(row: dict[str, Any], prefix: str) -> dict[str, int]:
    return {key: row[f"{prefix}/{key}"] for key in ("chunk_index", "file_index")}
