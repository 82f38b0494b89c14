"""What writing a LeRobot dataset takes in either version: checks, the bookkeeping columns, statistics and the info."""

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
from numpy.typing import ArrayLike

from simgen.core import atomic
from simgen.core.errors import InputError, quoted
from simgen.datasets.columns import Feature, video_key
from simgen.datasets.lerobot import layout
from simgen.datasets.lerobot.series import check_video
from simgen.datasets.lerobot.statistics import DatasetStatistics, Statistics
from simgen.datasets.video import KEYFRAME_INTERVAL, PIXEL_FORMAT, EncodedVideo

_NAME = re.compile(r"\w[\w.-]*")  # A name becomes a folder, and LeRobot splits keys at "/".
_EXTRA_TYPES = (bool, int, float, str)


class BaseWriter:
    """Streams episodes to disk. Memory does not grow with their number, and the same episodes give the same bytes.

    ``meta/info.json`` is written last, by `close`, so an unfinished folder never opens as a dataset.

    Args:
        root: The folder. It may hold other files, but no dataset.
        fps: Frames a second.
        features: The columns, such as ``action`` and ``observation.state``.
        cameras: Each camera's ``(height, width)``. Its frames become ``observation.images.<camera>``.
        robot_type: A label for ``info.json``.

    Attributes:
        splits: Each split's first episode and the one after its last, to set before `close`. By default all is `train`.
    """

    def __init__(
        self,
        root: str | os.PathLike[str],
        *,
        fps: int,
        features: Mapping[str, Feature],
        cameras: Mapping[str, tuple[int, int]] | None = None,
        robot_type: str | None = None,
    ) -> None:
        self.root, self.fps, self.robot_type = Path(root), fps, robot_type
        self.features, self.cameras = dict(features), dict(cameras or {})
        self.episodes = self.frames = 0
        self.splits: Mapping[str, tuple[int, int]] = {}
        if fps < 1:
            raise InputError(f"fps must be 1 or more, not {fps}.")
        for name in (*self.features, *self.cameras):
            if not _NAME.fullmatch(name):
                raise InputError(f"{quoted(name)} cannot name a feature or camera. Use letters, digits, _, - and dots.")
        if taken := self.features.keys() & {*layout.BOOKKEEPING, *map(video_key, self.cameras), "task"}:
            raise InputError(f"The writer fills in {', '.join(sorted(taken))} itself. Choose another feature name.")
        if any((self.root / folder).exists() for folder in ("meta", "data", "videos")):
            raise InputError(f"{self.root} already holds a dataset. Choose another folder.")

        self._columns = self.features | layout.BOOKKEEPING
        self._tasks: dict[str, int] = {}
        self._extra_types: dict[str, type] | None = None
        self._statistics = DatasetStatistics(self._columns, self.cameras)
        # Hugging Face's loader decodes a column as pictures only where the file itself says so.
        images = {name: {"_type": "Image"} for name, feature in self.features.items() if feature.dtype == "image"}
        self._metadata = {"huggingface": json.dumps({"info": {"features": images}})} if images else None
        self._closed = False
        self._files = contextlib.ExitStack()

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
        for camera, size in self.cameras.items():
            check_video(videos[camera].path, video_key(camera), length, size, self.fps)
        extra = self._checked_extra(extra or {})

        steps = np.arange(length, dtype=np.int64)[:, None]
        values |= {
            "timestamp": (steps / self.fps).astype(np.float32),
            "frame_index": steps,
            "episode_index": np.full_like(steps, self.episodes),
            "index": self.frames + steps,
            "task_index": np.full_like(steps, self._tasks.setdefault(task, len(self._tasks))),
        }
        arrays = {name: feature.to_arrow(values[name]) for name, feature in self._columns.items()}
        row = {"episode_index": self.episodes, "tasks": [task], "length": length} | extra
        self._store(pa.table(arrays, metadata=self._metadata), videos, row, self._statistics.add(values, videos))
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
            own = self._finish()
        atomic.write_json(self.root / layout.STATS, self._statistics.result())
        atomic.write_json(self.root / layout.INFO, own | self._info())

    def _store(
        self, table: pa.Table, videos: Mapping[str, EncodedVideo], row: dict[str, Any], stats: dict[str, Statistics]
    ) -> None:
        """Write one episode. `row` describes it."""
        raise NotImplementedError

    def _finish(self) -> dict[str, Any]:
        """Write what is left, and return this version's own entries of ``info.json``."""
        raise NotImplementedError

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
            if not feature.is_numeric:
                values[name] = np.asarray(columns[name], object)
                continue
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

    def _info(self) -> dict[str, Any]:
        features = {video_key(camera): _video_feature(*size, self.fps) for camera, size in self.cameras.items()}
        splits = self.splits or {"train": (0, self.episodes)}
        return {
            "robot_type": self.robot_type,
            "total_episodes": self.episodes,
            "total_frames": self.frames,
            "total_tasks": len(self._tasks),
            "chunks_size": layout.FILES_A_CHUNK,
            "fps": self.fps,
            "splits": {name: f"{first}:{stop}" for name, (first, stop) in splits.items()},
            "features": features | {name: layout.describe(feature) for name, feature in self._columns.items()},
        }


def _check_names(kind: str, given: Mapping[str, Any], declared: Mapping[str, Any]) -> None:
    if given.keys() != declared.keys():
        raise InputError(f"An episode must have the {kind} {sorted(declared)}, not {sorted(given)}.")


def _video_feature(height: int, width: int, fps: int) -> dict[str, Any]:
    video = {"height": height, "width": width, "codec": "h264", "pix_fmt": PIXEL_FORMAT, "fps": fps, "channels": 3}
    info = {f"video.{key}": value for key, value in (video | {"g": KEYFRAME_INTERVAL}).items()}
    return {
        "dtype": "video",
        "shape": [height, width, 3],
        "names": ["height", "width", "channels"],
        "info": info | {"is_depth_map": False, "has_audio": False},
    }
