"""Pictures and videos as ``data:`` addresses, small enough for a page that is sent by mail."""

import base64
import tempfile
from collections.abc import Iterable, Mapping
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np

from simgen.datasets.video import VideoEncoder, open_video, read_frames

MAX_VIDEO_BYTES = 9 * 2**20  # in one page. As base64 that is 12 MiB, which mail servers still take.
MAX_SIDE = 512  # pixels. A larger video is shrunk, since the page shows it no larger.
POSTER_AT = 0.5  # of an episode, where the robot is at work
_JPEG_QUANTISER = "3"  # FFmpeg's scale runs from 2, the best, to 31.


class Clip(NamedTuple):
    camera: str
    video: str
    poster: str
    width: int
    height: int


def picture(image: np.ndarray) -> str:
    """An RGB image as a JPEG."""
    encoder = av.CodecContext.create("mjpeg", "w")
    assert isinstance(encoder, av.VideoCodecContext)
    encoder.height, encoder.width = image.shape[:2]
    encoder.pix_fmt, encoder.time_base = "yuvj444p", Fraction(1)
    encoder.options = {"qmin": _JPEG_QUANTISER, "qmax": _JPEG_QUANTISER, "flags": "+bitexact"}
    frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(image), format="rgb24").reformat(format="yuvj444p")
    return _address("image/jpeg", b"".join(map(bytes, [*encoder.encode(frame), *encoder.encode(None)])))


def clips(episodes: Iterable[Mapping[str, Path]]) -> list[list[Clip]]:
    """Each episode's videos by camera, for as many of the first episodes as fit in `MAX_VIDEO_BYTES`."""
    result, spent = [], 0
    for videos in episodes:
        made = [_clip(camera, path) for camera, path in videos.items()]
        spent += sum(size for _, size in made)
        if spent > MAX_VIDEO_BYTES:
            break
        result.append([clip for clip, _ in made])
    return result


def _clip(camera: str, path: Path) -> tuple[Clip, int]:
    with open_video(path) as stream:
        width, height, frames = stream.codec_context.width, stream.codec_context.height, stream.frames
        fps = round(float(stream.average_rate or 1))  # From PyAV 19 on, a rate is no Fraction and has no rounding.
    (poster,) = read_frames(path, int(POSTER_AT * frames), 1)
    if (shrink := MAX_SIDE / max(width, height)) >= 1:
        data = path.read_bytes()
    else:
        width, height = (max(2, 2 * round(side * shrink / 2)) for side in (width, height))
        poster = _resized(poster, width, height)
        with tempfile.TemporaryDirectory() as folder:
            with VideoEncoder(Path(folder, "clip.mp4"), width=width, height=height, fps=fps) as encoder:
                for image in read_frames(path):
                    encoder.add(_resized(image, width, height))
            data = encoder.path.read_bytes()
    return Clip(camera, _address("video/mp4", data), picture(poster), width, height), len(data)


def _resized(image: np.ndarray, width: int, height: int) -> np.ndarray:
    frame = av.VideoFrame.from_ndarray(image, format="rgb24")
    return frame.reformat(width, height, interpolation="AREA").to_ndarray()


def _address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"
