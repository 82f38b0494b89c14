"""Numbered files that take whole episodes until they reach a size: one kind for tables, and one for video."""

from fractions import Fraction
from pathlib import Path

import av
import pyarrow as pa
import pyarrow.parquet as pq

from simgen.core.errors import InputError
from simgen.datasets.lerobot.layout import FILES_A_CHUNK, VIDEO
from simgen.datasets.video import open_mp4, open_video

# A writer holds every row group's description until it closes the file, so a group an episode would fill the memory.
ROW_GROUP_BYTES = 2**20


def _place(number: int) -> dict[str, int]:
    return {"chunk_index": number // FILES_A_CHUNK, "file_index": number % FILES_A_CHUNK}


class TableSeries:
    """Parquet files. No `append` is split between row groups, and a file is closed once it has `max_bytes` of data."""

    def __init__(self, root: Path, pattern: str, max_bytes: float) -> None:
        self._root, self._pattern, self._max_bytes = root, pattern, max_bytes
        self._number = self._bytes = self._written = 0
        self._waiting: list[pa.Table] = []
        self._writer: pq.ParquetWriter | None = None

    @property
    def place(self) -> dict[str, int]:
        """The ``chunk_index`` and ``file_index`` of the file that the next rows will go to."""
        return _place(self._number)

    def append(self, table: pa.Table) -> None:
        self._waiting.append(table)
        self._bytes += table.get_total_buffer_size()
        if self._bytes >= self._max_bytes:
            self.close()
        elif self._bytes - self._written >= ROW_GROUP_BYTES:
            self._flush()

    def close(self) -> None:
        self._flush()
        if self._writer is not None:
            writer, self._writer = self._writer, None
            self._number, self._bytes, self._written = self._number + 1, 0, 0
            writer.close()

    def _flush(self) -> None:
        if not self._waiting:
            return
        table, self._waiting, self._written = pa.concat_tables(self._waiting), [], self._bytes
        if self._writer is None:
            self._writer = open_parquet(self._root / self._pattern.format(**self.place), table.schema)
        self._writer.write_table(table)


def open_parquet(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    path.parent.mkdir(parents=True, exist_ok=True)
    texts = [field.name for field in schema if field.type == pa.string()]
    return pq.ParquetWriter(path, schema, use_dictionary=texts, write_page_checksum=True)


def check_video(path: Path, key: str, frames: int, size: tuple[int, int], fps: int) -> None:
    """Raise an `InputError` unless `path` is a whole video of this length, size and rate."""
    with open_video(path) as stream:
        assert isinstance(stream.container, av.container.InputContainer)
        if stream.codec_context.name != "h264" or stream.codec_context.has_b_frames:
            raise InputError(f"{path} is not H.264 without B-frames. Encode it with VideoEncoder.")
        whole = sum(1 for packet in stream.container.demux(stream) if packet.size and not packet.is_corrupt)
        found = (whole, stream.codec_context.height, stream.codec_context.width, stream.average_rate)
    expected = (frames, *size, Fraction(fps))
    if found != expected:
        shape = "{} frames, {} high and {} wide, at {} a second"
        raise InputError(f"{path} has {shape.format(*found)}, but {key} needs {shape.format(*expected)}.")


class VideoSeries:
    """One camera's mp4 files. Episodes are joined by copying their packets, which is quick and loses nothing.

    A file passes `max_bytes` only if a single episode does.
    """

    def __init__(self, root: Path, key: str, fps: int, max_bytes: float) -> None:
        self._root, self._key, self._fps, self._max_bytes = root, key, fps, max_bytes
        self._number = self._bytes = self._frames = 0
        self._parameters: bytes | None = None
        self._output: av.container.OutputContainer | None = None

    def append(self, path: Path) -> dict[str, int | float]:
        """Add an episode's video, and return its file's indices, its ``from_timestamp`` and its ``to_timestamp``."""
        size = path.stat().st_size
        with open_video(path) as source:
            assert isinstance(source.container, av.container.InputContainer)
            # An mp4 track has one set of decoder parameters, so other ones need another file.
            if self._bytes + size > self._max_bytes or source.codec_context.extradata != self._parameters:
                self.close()
            if self._output is None:
                target = self._root / VIDEO.format(video_key=self._key, **_place(self._number))
                target.parent.mkdir(parents=True, exist_ok=True)
                self._output = open_mp4(target, self._fps)
                self._output.add_stream_from_template(source)
                self._parameters = source.codec_context.extradata
            first = self._frames
            for packet in source.container.demux(source):
                if packet.size:
                    packet.stream = self._output.streams.video[0]
                    packet.time_base = Fraction(1, self._fps)
                    packet.pts, packet.dts, packet.duration = self._frames, self._frames, 1
                    self._output.mux(packet)
                    self._frames += 1
        self._bytes += size
        return {**_place(self._number), "from_timestamp": first / self._fps, "to_timestamp": self._frames / self._fps}

    def close(self) -> None:
        if self._output is not None:
            output, self._output = self._output, None
            self._number, self._bytes, self._frames = self._number + 1, 0, 0
            output.close()
