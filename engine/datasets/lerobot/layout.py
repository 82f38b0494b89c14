"""Where things are in a LeRobot v3.0 dataset, and how a column is described.

Many episodes share each data and video file. A row of the episodes table says which files hold an episode, and where.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from simgen.core.errors import InputError, unknown

VERSION = "v3.0"
FILES_A_CHUNK = 1000

INFO = "meta/info.json"
STATS = "meta/stats.json"
TASKS = "meta/tasks.parquet"
EPISODES = "meta/episodes/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
DATA = "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
VIDEO = "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4"

CAMERA_PREFIX = "observation.images."
EPISODE_COLUMNS = {"episode_index", "tasks", "length", "dataset_from_index", "dataset_to_index"}
"""The format's own columns in the episodes table, besides those with a "/" in their names."""

_DTYPES = ("bool", "float32", "float64", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32")


def video_key(camera: str) -> str:
    """Return the feature name of a camera's frames."""
    return CAMERA_PREFIX + camera


@dataclass(frozen=True)
class Feature:
    """A column with one number or one vector a frame.

    Attributes:
        dtype: A NumPy name, such as ``float32``, ``int64`` or ``bool``.
        names: One for each dimension of a vector. None for a single number.
    """

    dtype: str
    names: tuple[str, ...] | None = None

    def __post_init__(self) -> None:
        if self.dtype not in _DTYPES:
            raise unknown("dtype", self.dtype, _DTYPES)
        if self.names is not None and len(self.names) == 0:
            raise InputError("A feature needs a name for each dimension, or None if it is a single number.")

    @property
    def size(self) -> int:
        return 1 if self.names is None else len(self.names)

    def describe(self) -> dict[str, Any]:
        """Return this feature's entry in ``info.json``."""
        return {"dtype": self.dtype, "shape": [self.size], "names": None if self.names is None else list(self.names)}

    def to_arrow(self, values: np.ndarray) -> pa.Array:
        """Return ``(frames, size)`` values as a column. LeRobot stores shape ``(1,)`` as plain numbers, not lists."""
        flat = pa.array(values.ravel())
        return flat if self.size == 1 else pa.FixedSizeListArray.from_arrays(flat, self.size)


BOOKKEEPING = {
    "timestamp": Feature("float32"),
    "frame_index": Feature("int64"),
    "episode_index": Feature("int64"),
    "index": Feature("int64"),
    "task_index": Feature("int64"),
}
"""The columns that every dataset has, and that the writer fills in."""
