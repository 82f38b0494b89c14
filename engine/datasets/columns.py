"""How a dataset's columns are described, and what a reader of any format gives back. It knows no robot."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import pyarrow as pa

from simgen.core.errors import InputError, unknown
from simgen.datasets.video import read_frames

CAMERA_PREFIX = "observation.images."

_NUMBERS = ("bool", "float32", "float64", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32")
_DTYPES = (*_NUMBERS, "string", "image")


def video_key(camera: str) -> str:
    """Return the feature name of a camera's frames."""
    return CAMERA_PREFIX + camera


@dataclass(frozen=True)
class Feature:
    """A column with one number, vector, text or picture a frame.

    Attributes:
        dtype: A NumPy name, such as ``float32``, ``int64`` or ``bool``. Or ``string``, or ``image`` for a 16-bit grey
            picture as the bytes of a PNG file. The values of those two are arrays of Python objects.
        names: One for each dimension of a vector. None for a single value.
        resolution: A picture's height and width.
        is_depth: Whether a picture is of depths in millimetres.
    """

    dtype: str
    names: tuple[str, ...] | None = None
    resolution: tuple[int, int] = (0, 0)
    is_depth: bool = False

    def __post_init__(self) -> None:
        if self.dtype not in _DTYPES:
            raise unknown("dtype", self.dtype, _DTYPES)
        if self.names is not None and len(self.names) == 0:
            raise InputError("A feature needs a name for each dimension, or None if it is a single number.")

    @property
    def size(self) -> int:
        return 1 if self.names is None else len(self.names)

    @property
    def is_numeric(self) -> bool:
        return self.dtype in _NUMBERS

    def to_arrow(self, values: np.ndarray) -> pa.Array:
        """Return ``(frames, size)`` values as a column, as LeRobot has it: a size of 1 gives plain values."""
        if self.dtype == "image":
            files = [pa.array(values.ravel(), pa.binary()), pa.nulls(len(values), pa.string())]
            return pa.StructArray.from_arrays(files, ["bytes", "path"])
        flat = pa.array(values.ravel(), pa.string() if self.dtype == "string" else pa.from_numpy_dtype(values.dtype))
        return flat if self.size == 1 else pa.FixedSizeListArray.from_arrays(flat, self.size)


def from_arrow(column: pa.Array | pa.ChunkedArray) -> np.ndarray:
    """The inverse of `Feature.to_arrow`: ``(frames, size)`` values, or ``(frames,)`` if the size is 1."""
    array = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
    if pa.types.is_struct(array.type):
        array = array.field("bytes")
    if isinstance(array, pa.FixedSizeListArray | pa.ListArray):
        return np.array(array.flatten().to_numpy(zero_copy_only=False)).reshape(len(array), -1)
    return np.array(array.to_numpy(zero_copy_only=False))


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
        videos: By camera, in a format that has videos. The files are not opened until their frames are asked for.
        extra: The writer's extra columns.
        files: Its videos, and the tables that hold no other episode.
    """

    index: int
    task: str
    length: int
    columns: dict[str, np.ndarray] = field(repr=False)
    videos: dict[str, VideoSpan]
    extra: dict[str, Any]
    files: tuple[Path, ...]


class Reader(Protocol):
    """Opens a dataset's metadata, and reads episodes on request. Anything missing or damaged raises `InputError`."""

    def __len__(self) -> int: ...

    def episode(self, index: int) -> StoredEpisode: ...


def check_episode(index: int, count: int, root: Path) -> None:
    if not 0 <= index < count:
        raise InputError(f"{root} has episodes 0 to {count - 1}, and no episode {index}.")
