"""H.264 video in mp4 files that browsers play and that training code can seek in.

Frames are upright ``(height, width, 3)`` uint8 RGB arrays. They are stored as yuv420p with the BT.601 matrix in
limited range, and tagged as such: a decoder that ignores the tags assumes the same, so every reader gets the same
colours. There are no B-frames, so frame n is the n-th packet and is shown at exactly ``n / fps``.
"""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from types import TracebackType
from typing import Any, Final, Self

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

from simgen.core import atomic
from simgen.core.errors import InputError

CODEC: Final = "libx264"
PIXEL_FORMAT = "yuv420p"
MAX_SIDE = 4096
KEYFRAME_INTERVAL = 10
"""Training reads frames at random, and each read decodes from the keyframe before. Shorter is quicker but larger."""

_ENCODER_OPTIONS = {
    # Half the time of "superfast" at the same PSNR, for files a sixth larger. It would not deblock unless told to.
    "preset": "ultrafast",
    "x264-params": "deblock=0,0",
    "crf": "20",
    "g": str(KEYFRAME_INTERVAL),
    "bf": "0",
    "threads": "1",  # x264's output depends on its thread count.
    "colorspace": "smpte170m",
    "color_range": "tv",
    "color_primaries": "bt709",
    "color_trc": "iec61966-2-1",
}
_SAMPLES_A_SIDE = 64  # The colour histogram takes a grid of about this many pixels each way.
_CHANNEL_OFFSETS = np.array([0, 256, 512], dtype=np.uint16)

# PyAV converts colours on several threads from version 17, unless it is told not to.
_ONE_THREAD: dict[str, Any] = {"threads": 1} if int(av.__version__.partition(".")[0]) >= 17 else {}


@dataclass(frozen=True, eq=False)
class EncodedVideo:
    """A finished file, with what its frames looked like before compression.

    Attributes:
        path: The mp4 file.
        histogram: ``(3, 256)`` int64 counts of each level of red, green and blue, over a grid of each frame's pixels.
    """

    path: Path
    histogram: np.ndarray = field(repr=False)


class VideoEncoder:
    """Encodes frames as they come, holding none. The file appears at `close`, and not at all after an error.

    The same frames give the same bytes, with the same FFmpeg on the same kind of processor.
    """

    def __init__(self, path: str | os.PathLike[str], *, width: int, height: int, fps: int) -> None:
        check_size(width, height)
        self.path = Path(path)
        self.frames = 0
        self._shape = (height, width, 3)
        self._stride = max(1, min(width, height) // _SAMPLES_A_SIDE)
        self._histogram = np.zeros(3 * 256, dtype=np.int64)
        self._reformatter = VideoReformatter()  # Kept, since making a converter costs more than using it.
        self._closed = False
        with contextlib.ExitStack() as stack:
            self._container = stack.enter_context(open_mp4(stack.enter_context(atomic.replacing(path)), fps))
            self._stream = self._container.add_stream(CODEC, rate=fps, options=dict(_ENCODER_OPTIONS))
            codec = self._stream.codec_context
            codec.width, codec.height, codec.pix_fmt = width, height, PIXEL_FORMAT
            self._open = stack.pop_all()

    def add(self, image: np.ndarray) -> None:
        """Append one frame. The caller may reuse `image` straight away."""
        if image.shape != self._shape or image.dtype != np.uint8:
            raise InputError(f"A frame must be uint8 with shape {self._shape}, not {image.dtype} {image.shape}.")
        # The grid shifts from frame to frame, so that a fine pattern cannot hide between its points.
        start = self.frames % self._stride
        levels = image[start :: self._stride, start :: self._stride] + _CHANNEL_OFFSETS
        self._histogram += np.bincount(levels.ravel(), minlength=self._histogram.size)

        rgb = av.VideoFrame.from_numpy_buffer(np.ascontiguousarray(image), format="rgb24")
        frame = self._reformatter.reformat(
            rgb, format=PIXEL_FORMAT, dst_colorspace=Colorspace.ITU601, dst_color_range=ColorRange.MPEG, **_ONE_THREAD
        )
        frame.pts = self.frames
        self._container.mux(self._stream.encode(frame))
        self.frames += 1

    def close(self) -> EncodedVideo:
        """Finish the file. It is safe to call again, as after a ``with`` block, to get the result."""
        if not self._closed:
            with self._open:
                if self.frames == 0:
                    raise InputError(f"{self.path} would have no frames. Add at least one.")
                self._container.mux(self._stream.encode(None))
            self._closed = True
        return EncodedVideo(self.path, self._histogram.reshape(3, 256))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, at: TracebackType | None) -> None:
        if error is None:
            self.close()
        else:
            self._open.__exit__(kind, error, at)


def check_size(width: int, height: int) -> None:
    """Raise an `InputError` unless frames of this size can be encoded. yuv420p stores colour by 2 x 2 block."""
    if not all(2 <= side <= MAX_SIDE and side % 2 == 0 for side in (width, height)):
        raise InputError(f"A video's width and height must be even, from 2 to {MAX_SIDE}, not {width} x {height}.")


def open_mp4(path: Path, fps: int) -> av.container.OutputContainer:
    """Open an mp4 file for writing, with no date or version in it, and its index first so that it streams."""
    options = {"movflags": "+faststart", "fflags": "+bitexact", "video_track_timescale": str(fps * 512)}
    # An absolute path, because FFmpeg takes whatever comes before a colon for a protocol.
    return av.open(str(path.absolute()), "w", format="mp4", container_options=options)


@contextlib.contextmanager
def open_video(path: Path) -> Iterator[av.VideoStream]:
    """Yield the video stream of an mp4 file. A missing or damaged file raises `InputError`."""
    if not path.is_file():
        raise InputError(f"The video {path} is missing. Copy or generate it again.")
    try:
        with av.open(str(path.absolute()), format="mp4") as container:
            if not container.streams.video:
                raise InputError(f"{path} is damaged: it holds no video. Copy or generate it again.")
            yield container.streams.video[0]
    except (av.error.InvalidDataError, av.error.EOFError) as error:
        raise InputError(f"The video {path} is damaged ({error.strerror}). Copy or generate it again.") from None


def read_frames(path: str | os.PathLike[str], start: int = 0, count: int | None = None) -> Iterator[np.ndarray]:
    """Yield `count` RGB frames from frame number `start` on, or all the rest. A file that ends too soon is an error."""
    with open_video(Path(path)) as stream:
        assert stream.time_base and stream.guessed_rate and isinstance(stream.container, av.container.InputContainer)
        ticks = 1 / (Fraction(stream.guessed_rate) * stream.time_base)
        expected, stop = start, stream.frames if count is None else start + count
        stream.container.seek(int(start * ticks), stream=stream)
        for frame in stream.container.decode(stream):
            if expected >= stop:
                break
            if frame.pts is not None and round(frame.pts / ticks) == expected:
                yield frame.to_ndarray(format="rgb24")
                expected += 1
        if expected < stop:
            raise InputError(f"The video {path} is truncated: it has no frame {expected}. Copy or generate it again.")
