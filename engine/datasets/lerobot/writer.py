"""Write a LeRobot v3.0 dataset, one finished episode at a time."""

import contextlib
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import ArrayLike

from simgen.core import atomic
from simgen.core.errors import InputError, quoted
from simgen.datasets.lerobot import layout
from simgen.datasets.lerobot.layout import Feature, video_key
from simgen.datasets.lerobot.series import TableSeries, VideoSeries
from simgen.datasets.lerobot.statistics import RunningStatistics, column_statistics, image_statistics
from simgen.datasets.video import KEYFRAME_INTERVAL, PIXEL_FORMAT, EncodedVideo

_NAME = re.compile(r"\w[\w.-]*")  # A name becomes a folder, and LeRobot splits keys at "/".
_EPISODES_A_ROW_GROUP = 128
_EXTRA_TYPES = (bool, int, float, str)


class LeRobotWriter:
    """Streams episodes to disk. Memory does not grow with their number, and the same episodes give the same bytes.

    ``meta/info.json`` is written last, by `close`, so an unfinished folder never opens as a dataset.

    Args:
        root: The folder. It may hold other files, but no dataset.
        fps: Frames a second.
        features: The columns, such as ``action`` and ``observation.state``.
        cameras: Each camera's ``(height, width)``. Its frames become ``observation.images.<camera>``.
        robot_type: A label for ``info.json``.
        data_file_mb: The size in MiB, before compression, at which a table moves on to its next file.
        video_file_mb: The largest video file, in MiB.
    """

    def __init__(
        self,
        root: str | os.PathLike[str],
        *,
        fps: int,
        features: Mapping[str, Feature],
        cameras: Mapping[str, tuple[int, int]] | None = None,
        robot_type: str | None = None,
        data_file_mb: float = 100,
        video_file_mb: float = 200,
    ) -> None:
        self.root, self.fps, self.robot_type = Path(root), fps, robot_type
        self.features, self.cameras = dict(features), dict(cameras or {})
        self.episodes = self.frames = 0
        if fps < 1:
            raise InputError(f"fps must be 1 or more, not {fps}.")
        for name in (*self.features, *self.cameras):
            if not _NAME.fullmatch(name):
                raise InputError(f"{quoted(name)} cannot name a feature or camera. Use letters, digits, _, - and dots.")
        if taken := self.features.keys() & {*layout.BOOKKEEPING, *map(video_key, self.cameras), "task"}:
            raise InputError(f"The writer fills in {', '.join(sorted(taken))} itself. Choose another feature name.")
        if any((self.root / folder).exists() for folder in ("meta", "data", "videos")):
            raise InputError(f"{self.root} already holds a dataset. Choose another folder.")

        self._file_mb = {"data_files_size_in_mb": data_file_mb, "video_files_size_in_mb": video_file_mb}
        self._columns = self.features | layout.BOOKKEEPING
        self._tasks: dict[str, int] = {}
        self._extra_types: dict[str, type] | None = None
        self._rows: list[dict[str, Any]] = []
        self._statistics = {name: RunningStatistics(feature.size) for name, feature in self._columns.items()}
        self._histograms = {camera: np.zeros((3, 256), dtype=np.int64) for camera in self.cameras}
        self._data = TableSeries(self.root, layout.DATA, data_file_mb * 2**20)
        self._index = TableSeries(self.root, layout.EPISODES, data_file_mb * 2**20)
        self._videos = {
            camera: VideoSeries(self.root, video_key(camera), size, fps, video_file_mb * 2**20)
            for camera, size in self.cameras.items()
        }
        self._closed = False
        self._files = contextlib.ExitStack()
        for close in (self._data.close, self._index.close, *(series.close for series in self._videos.values())):
            self._files.callback(close)

    def add_episode(
        self,
        task: str,
        columns: Mapping[str, ArrayLike],
        videos: Mapping[str, EncodedVideo] | None = None,
        extra: Mapping[str, bool | int | float | str] | None = None,
    ) -> int:
        """Append an episode and return its index. One that is refused leaves the dataset as it was.

        Args:
            task: The instruction.
            columns: For each feature, finite ``(frames, size)`` values, or ``(frames,)`` if the size is 1.
            videos: For each camera, a video with one frame a row.
            extra: More columns for the episodes table, such as a seed. Every episode has the same keys and types.
        """
        if self._closed:
            raise RuntimeError("This writer is closed.")
        videos = videos or {}
        values = self._checked_columns(columns)
        length = len(next(iter(values.values())))
        _check_names("cameras", videos, self.cameras)
        for camera, series in self._videos.items():
            series.check(videos[camera].path, length)
        extra = self._checked_extra(extra or {})

        steps = np.arange(length, dtype=np.int64)[:, None]
        values |= {
            "timestamp": (steps / self.fps).astype(np.float32),
            "frame_index": steps,
            "episode_index": np.full_like(steps, self.episodes),
            "index": self.frames + steps,
            "task_index": np.full_like(steps, self._tasks.setdefault(task, len(self._tasks))),
        }
        row = {"episode_index": self.episodes, "tasks": [task], "length": length}
        row |= _prefixed("data", self._data.place)
        row |= {"dataset_from_index": self.frames, "dataset_to_index": self.frames + length}
        self._data.append(pa.table({name: feature.to_arrow(values[name]) for name, feature in self._columns.items()}))
        for camera, series in self._videos.items():
            row |= _prefixed(f"videos/{video_key(camera)}", series.append(videos[camera].path))
            row |= _prefixed(f"stats/{video_key(camera)}", image_statistics(videos[camera].histogram, length))
            self._histograms[camera] += videos[camera].histogram
        for name, running in self._statistics.items():
            row |= _prefixed(f"stats/{name}", column_statistics(values[name]))
            running.add(values[name])
        self._rows.append(row | _prefixed("meta/episodes", self._index.place) | extra)
        if len(self._rows) == _EPISODES_A_ROW_GROUP:
            self._flush_rows()
        self.episodes, self.frames = self.episodes + 1, self.frames + length
        return self.episodes - 1

    def close(self) -> None:
        """Finish every file and write the metadata."""
        if self._closed:
            return
        self._closed = True
        with self._files:
            if self.episodes == 0:
                raise InputError(f"{self.root} would have no episodes. Add at least one.")
            self._flush_rows()
        statistics = {name: running.result() for name, running in self._statistics.items()}
        for camera, histogram in self._histograms.items():
            statistics[video_key(camera)] = image_statistics(histogram, self.frames)
        pq.write_table(_tasks_table(list(self._tasks)), self.root / layout.TASKS, write_page_checksum=True)
        atomic.write_json(self.root / layout.STATS, statistics)
        atomic.write_json(self.root / layout.INFO, self._info())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None) -> None:
        if error is None:
            self.close()
        else:
            self._closed = True
            self._files.close()

    def _checked_columns(self, columns: Mapping[str, ArrayLike]) -> dict[str, np.ndarray]:
        _check_names("features", columns, self.features)
        values = {}
        for name, feature in self.features.items():
            array = np.asarray(columns[name])
            if not np.can_cast(array.dtype, feature.dtype, "same_kind"):
                raise InputError(f"{name} holds {array.dtype} values, but was declared as {feature.dtype}.")
            array = (array[:, None] if array.ndim == 1 else array).astype(feature.dtype)
            if array.shape[1:] != (feature.size,):
                raise InputError(f"{name} must have shape (frames, {feature.size}), not {np.shape(columns[name])}.")
            if not np.isfinite(array).all():
                raise InputError(f"{name} holds NaN or infinity, which would spoil the dataset's statistics.")
            values[name] = array
        lengths = {name: len(array) for name, array in values.items()}
        if len(set(lengths.values())) != 1 or 0 in lengths.values():
            raise InputError(f"An episode's features must have the same number of frames, 1 or more, not {lengths}.")
        return values

    def _checked_extra(self, extra: Mapping[str, Any]) -> dict[str, Any]:
        plain = {key: value.item() if isinstance(value, np.generic) else value for key, value in sorted(extra.items())}
        for key, value in plain.items():
            if key in layout.EPISODE_COLUMNS or not _NAME.fullmatch(key):
                raise InputError(f"{quoted(key)} cannot name an extra column. Choose another name.")
            if not isinstance(value, _EXTRA_TYPES) or (isinstance(value, int) and not -(2**63) <= value < 2**63):
                raise InputError(f"{key} must be a bool, a 64-bit integer, a float or text, not {quoted(value)}.")
        types = {key: type(value) for key, value in plain.items()}
        if self._extra_types is not None and types != self._extra_types:
            raise InputError(f"Every episode needs the first one's extra columns, {self._extra_types}, not {types}.")
        self._extra_types = types
        return plain

    def _flush_rows(self) -> None:
        if self._rows:
            self._index.append(pa.Table.from_pylist(self._rows))
            self._rows.clear()

    def _info(self) -> dict[str, Any]:
        features = {video_key(camera): _video_feature(*size, self.fps) for camera, size in self.cameras.items()}
        return {
            "codebase_version": layout.VERSION,
            "robot_type": self.robot_type,
            "total_episodes": self.episodes,
            "total_frames": self.frames,
            "total_tasks": len(self._tasks),
            "chunks_size": layout.FILES_A_CHUNK,
            **self._file_mb,
            "fps": self.fps,
            "splits": {"train": f"0:{self.episodes}"},
            "data_path": layout.DATA,
            "video_path": layout.VIDEO if self.cameras else None,
            "features": features | {name: feature.describe() for name, feature in self._columns.items()},
        }


def _check_names(kind: str, given: Mapping[str, Any], declared: Mapping[str, Any]) -> None:
    if given.keys() != declared.keys():
        raise InputError(f"An episode must have the {kind} {sorted(declared)}, not {sorted(given)}.")


def _prefixed(prefix: str, values: Mapping[str, Any]) -> dict[str, Any]:
    return {f"{prefix}/{key}": value for key, value in values.items()}


def _video_feature(height: int, width: int, fps: int) -> dict[str, Any]:
    video = {"height": height, "width": width, "codec": "h264", "pix_fmt": PIXEL_FORMAT, "fps": fps, "channels": 3}
    info = {f"video.{key}": value for key, value in (video | {"g": KEYFRAME_INTERVAL}).items()}
    return {
        "dtype": "video",
        "shape": [height, width, 3],
        "names": ["height", "width", "channels"],
        "info": info | {"is_depth_map": False, "has_audio": False},
    }


def _tasks_table(tasks: list[str]) -> pa.Table:
    """LeRobot reads this table with pandas and takes each task's text from the index, which pandas' metadata names."""
    types = {"task_index": ("int64", "int64"), "task": ("unicode", "object")}
    columns = [
        {"name": name, "field_name": name, "pandas_type": pandas_type, "numpy_type": numpy_type, "metadata": None}
        for name, (pandas_type, numpy_type) in types.items()
    ]
    pandas = {"index_columns": ["task"], "column_indexes": [], "columns": columns}
    return pa.table({"task_index": list(range(len(tasks))), "task": tasks}, metadata={"pandas": json.dumps(pandas)})
