"""Read a video of any kind, and write one without loss."""

import contextlib
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path

import av
import numpy as np

from simgen.core.errors import InputError

VIDEO_SUFFIXES = (".mp4", ".mov", ".mkv", ".webm", ".avi", ".gif")
MAX_FRAMES, MAX_SIDE = 3000, 4096
_CONTAINERS = "mov,mp4,matroska,webm,avi,gif"  # and no playlist, which could name other files or addresses


@contextlib.contextmanager
def _opened(file: Path) -> Iterator[av.VideoStream]:
    if not file.is_file():
        raise InputError(f"There is no file {file}.")
    try:
        with av.open(str(file.absolute()), options={"format_whitelist": _CONTAINERS}) as container:
            if not container.streams.video:
                raise InputError(f"{file} holds no video.")
            yield container.streams.video[0]
    except av.FFmpegError as error:
        raise InputError(f"{file} is damaged, or is no video: {error.strerror}.") from None


def probe(file: Path) -> tuple[int, Fraction]:
    """How many frames it has, and how many a second."""
    with _opened(file) as stream:
        assert isinstance(stream.container, av.container.InputContainer)
        count = stream.frames or sum(packet.size > 0 for packet in stream.container.demux(stream))
        codec = stream.codec_context
        if not 0 < count <= MAX_FRAMES or max(codec.width, codec.height) > MAX_SIDE:
            raise InputError(
                f"{file} has {count:,} frames of {codec.width} x {codec.height}. "
                f"The limits are 1 to {MAX_FRAMES:,} frames, and {MAX_SIDE} pixels a side."
            )
        return count, Fraction(stream.average_rate or 20)


def frames_of(file: Path) -> Iterator[np.ndarray]:
    """RGB, turned as a phone's tag says."""
    with _opened(file) as stream:
        assert isinstance(stream.container, av.container.InputContainer)
        width, height = stream.codec_context.width, stream.codec_context.height
        for frame in stream.container.decode(stream):
            image = frame.to_ndarray(format="rgb24", width=width, height=height)
            yield np.ascontiguousarray(np.rot90(image, round(frame.rotation / 90)))


def write_lossless(frames: Iterable[np.ndarray], rate: Fraction, file: Path) -> None:
    """FFV1 in Matroska."""
    with av.open(str(file.absolute()), "w", format="matroska", container_options={"fflags": "+bitexact"}) as container:
        stream = container.add_stream("ffv1", rate=rate)
        assert isinstance(stream, av.VideoStream)
        for index, image in enumerate(frames):
            if not index:
                codec = stream.codec_context
                codec.height, codec.width, codec.pix_fmt = *image.shape[:2], "bgr0"
            container.mux(stream.encode(av.VideoFrame.from_ndarray(image, format="rgb24")))
        container.mux(stream.encode(None))
