"""Write a LeRobot v2.1 dataset, which openpi and older releases of LeRobot read. Each episode has files of its own."""

import json
import math
from collections.abc import Mapping
from typing import IO, Any

import pyarrow as pa

from simgen.datasets.columns import CAMERA_PREFIX, video_key
from simgen.datasets.lerobot import layout
from simgen.datasets.lerobot.base_writer import BaseWriter
from simgen.datasets.lerobot.series import open_parquet
from simgen.datasets.lerobot.statistics import Statistics
from simgen.datasets.linking import link_or_copy
from simgen.datasets.video import EncodedVideo

_STATISTICS = ("min", "max", "mean", "std", "count")


class OldLeRobotWriter(BaseWriter):
    """Takes the keywords of `BaseWriter`."""

    def __init__(self, *arguments: Any, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._lines: dict[str, IO[str]] = {}

    def _store(
        self, table: pa.Table, videos: Mapping[str, EncodedVideo], row: dict[str, Any], stats: dict[str, Statistics]
    ) -> None:
        place = layout.old_place(self.episodes)
        with open_parquet(self.root / layout.OLD_DATA.format(**place), table.schema) as file:
            file.write_table(table)
        for camera, video in videos.items():
            link_or_copy(video.path, self.root / layout.OLD_VIDEO.format(video_key=video_key(camera), **place))
        # That reader takes any feature with "image" in its name for RGB, and refuses statistics of another shape.
        names = [name for name in stats if name.startswith(CAMERA_PREFIX) or "image" not in name]
        known = {name: {key: stats[name][key] for key in _STATISTICS} for name in names}
        self._add_line(layout.OLD_EPISODES, row)
        self._add_line(layout.OLD_STATS, {"episode_index": self.episodes, "stats": known})

    def _finish(self) -> dict[str, Any]:
        for task, index in self._tasks.items():
            self._add_line(layout.OLD_TASKS, {"task_index": index, "task": task})
        return {
            "codebase_version": layout.OLD_VERSION,
            "total_videos": self.episodes * len(self.cameras),
            "total_chunks": math.ceil(self.episodes / layout.FILES_A_CHUNK),
            "data_path": layout.OLD_DATA,
            "video_path": layout.OLD_VIDEO if self.cameras else None,
        }

    def _add_line(self, name: str, value: Mapping[str, Any]) -> None:
        if name not in self._lines:
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            self._lines[name] = self._files.enter_context((self.root / name).open("w", encoding="utf-8", newline="\n"))
        self._lines[name].write(json.dumps(value) + "\n")
