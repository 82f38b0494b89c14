"""16-bit grey pictures as PNG files, which lose nothing. Depths and segmentations are stored so."""

from fractions import Fraction

import av
import numpy as np

# Differences from the row above suit smooth depths. They are packed lightly, for speed.
_OPTIONS = {"pred": "up", "compression_level": "2", "flags": "+bitexact", "threads": "1"}


def encode_png(image: np.ndarray) -> bytes:
    """The file of a ``(height, width)`` uint16 array."""
    encoder = av.CodecContext.create("png", "w")
    assert isinstance(encoder, av.VideoCodecContext)
    encoder.height, encoder.width = image.shape
    encoder.pix_fmt, encoder.time_base, encoder.options = "gray16be", Fraction(1), dict(_OPTIONS)
    frame = av.VideoFrame.from_ndarray(np.ascontiguousarray(image), format="gray16be")
    return b"".join(map(bytes, [*encoder.encode(frame), *encoder.encode(None)]))


def decode_png(data: bytes) -> np.ndarray:
    """The ``(height, width)`` uint16 array of such a file."""
    decoder = av.CodecContext.create("png", "r")
    assert isinstance(decoder, av.VideoCodecContext)
    decoder.thread_count = 1
    (frame,) = decoder.decode(av.Packet(data))
    return np.asarray(frame.to_ndarray(), np.uint16)
