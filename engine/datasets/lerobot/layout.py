"""Where things are in a LeRobot dataset, and how a column is described there.

In v3.0 many episodes share each data and video file, and a row of the episodes table says which hold an episode, and
where. In v2.1 each episode has files of its own, and the metadata is JSON lines.
"""

from typing import Any

from simgen.datasets.columns import Feature

VERSION, OLD_VERSION = "v3.0", "v2.1"
FILES_A_CHUNK = 1000

INFO = "meta/info.json"
STATS = "meta/stats.json"
TASKS = "meta/tasks.parquet"
EPISODES = "meta/episodes/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
DATA = "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
VIDEO = "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4"

OLD_TASKS, OLD_EPISODES, OLD_STATS = "meta/tasks.jsonl", "meta/episodes.jsonl", "meta/episodes_stats.jsonl"
OLD_DATA = "data/chunk-{episode_chunk:03d}/episode_{episode_index:06d}.parquet"
OLD_VIDEO = "videos/chunk-{episode_chunk:03d}/{video_key}/episode_{episode_index:06d}.mp4"

EPISODE_COLUMNS = {"episode_index", "tasks", "length", "dataset_from_index", "dataset_to_index"}
"""The format's own columns in the episodes table, besides those with a "/" in their names."""

BOOKKEEPING = {
    "timestamp": Feature("float32"),
    "frame_index": Feature("int64"),
    "episode_index": Feature("int64"),
    "index": Feature("int64"),
    "task_index": Feature("int64"),
}
"""The columns that every dataset has, and that the writer fills in."""


def old_place(episode: int) -> dict[str, int]:
    """What fills in `OLD_DATA` and `OLD_VIDEO`."""
    return {"episode_chunk": episode // FILES_A_CHUNK, "episode_index": episode}


def describe(feature: Feature) -> dict[str, Any]:
    """Return a feature's entry in ``info.json``."""
    if feature.dtype != "image":
        return {"dtype": feature.dtype, "shape": [feature.size], "names": feature.names and list(feature.names)}
    info = {"is_depth_map": True, "depth_unit": "mm"} if feature.is_depth else {"is_depth_map": False}
    return {"dtype": "image", "shape": [*feature.resolution, 1], "names": ["height", "width", "channels"], "info": info}
