"""Write a LeRobot v3.0 dataset, one finished episode at a time."""

import json
import os
from collections.abc import Mapping
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from simgen.datasets.columns import video_key
from simgen.datasets.lerobot import layout
from simgen.datasets.lerobot.base_writer import BaseWriter
from simgen.datasets.lerobot.series import TableSeries, VideoSeries
from simgen.datasets.lerobot.statistics import Statistics
from simgen.datasets.video import EncodedVideo

_EPISODES_A_BATCH = 128


class LeRobotWriter(BaseWriter):
    """Takes the keywords of `BaseWriter`, and two more.

    Args:
        data_file_mb: The size in MiB, before compression, at which a table moves on to its next file.
        video_file_mb: The largest video file, in MiB.
    """

    def __init__(
        self, root: str | os.PathLike[str], *, data_file_mb: float = 100, video_file_mb: float = 200, **keywords: Any
    ) -> None:
        super().__init__(root, **keywords)
        self._file_mb = {"data_files_size_in_mb": data_file_mb, "video_files_size_in_mb": video_file_mb}
        self._rows: list[dict[str, Any]] = []
        self._row_schema: pa.Schema | None = None
        self._data = TableSeries(self.root, layout.DATA, data_file_mb * 2**20)
        self._index = TableSeries(self.root, layout.EPISODES, data_file_mb * 2**20)
        self._videos = {
            camera: VideoSeries(self.root, video_key(camera), self.fps, video_file_mb * 2**20)
            for camera in self.cameras
        }
        for close in (self._data.close, self._index.close, *(series.close for series in self._videos.values())):
            self._files.callback(close)

    def _store(
        self, table: pa.Table, videos: Mapping[str, EncodedVideo], row: dict[str, Any], stats: dict[str, Statistics]
    ) -> None:
        row |= _prefixed("data", self._data.place)
        row |= {"dataset_from_index": self.frames, "dataset_to_index": self.frames + len(table)}
        self._data.append(table)
        for camera, series in self._videos.items():
            row |= _prefixed(f"videos/{video_key(camera)}", series.append(videos[camera].path))
        for name, statistics in stats.items():
            row |= _prefixed(f"stats/{name}", statistics)
        self._rows.append(row | _prefixed("meta/episodes", self._index.place))
        if len(self._rows) == _EPISODES_A_BATCH:
            self._flush_rows()

    def _finish(self) -> dict[str, Any]:
        self._flush_rows()
        (self.root / layout.TASKS).parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(_tasks_table(list(self._tasks)), self.root / layout.TASKS, write_page_checksum=True)
        paths = {"data_path": layout.DATA, "video_path": layout.VIDEO if self.cameras else None}
        return {"codebase_version": layout.VERSION, **self._file_mb, **paths}

    def _flush_rows(self) -> None:
        if self._rows:
            table = pa.Table.from_pylist(self._rows, self._row_schema)
            self._rows, self._row_schema = [], table.schema
            self._index.append(table)


def _prefixed(prefix: str, values: Mapping[str, Any]) -> dict[str, Any]:
    return {f"{prefix}/{key}": value for key, value in values.items()}


def _tasks_table(tasks: list[str]) -> pa.Table:
    """LeRobot reads this table with pandas and takes each task's text from the index, which pandas' metadata names."""
    types = {"task_index": ("int64", "int64"), "task": ("unicode", "object")}
    columns = [
        {"name": name, "field_name": name, "pandas_type": pandas_type, "numpy_type": numpy_type, "metadata": None}
        for name, (pandas_type, numpy_type) in types.items()
    ]
    pandas = {"index_columns": ["task"], "column_indexes": [], "columns": columns}
    return pa.table({"task_index": list(range(len(tasks))), "task": tasks}, metadata={"pandas": json.dumps(pandas)})
