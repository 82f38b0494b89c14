"""Arrays and pictures as short text, so that a YAML file or a scene's MJCF can hold them."""

import base64
import io
import zlib

import numpy as np

LENGTH_STEP, UV_STEP = 1e-5, 1e-4  # to which metres and texture coordinates are rounded
MAX_TEXTURE_SIDE = 2048  # pixels
_MAX_BYTES = 2**23
_JPEG_QUALITY = 88


def pack(rows: np.ndarray, step: float = 1.0) -> str:
    """Base64 of zlib of little-endian int32: each column in turn, as whole `step`s from the number before."""
    changes = np.diff(np.rint(np.asarray(rows).T.ravel() / step).astype(np.int64), prepend=0)
    return base64.b64encode(zlib.compress(changes.astype("<i4").tobytes(), 9)).decode()


def unpack(text: str, columns: int, step: float | None = None) -> np.ndarray:
    """Whole numbers, or with a `step`, real ones. Raises `ValueError` if the text is damaged."""
    try:
        stream = zlib.decompressobj()
        data = stream.decompress(base64.b64decode(text), _MAX_BYTES)
        if not stream.eof:
            raise ValueError("it is cut short, or too long")
        rows = np.cumsum(np.frombuffer(data, "<i4"), dtype=np.int64).reshape(columns, -1).T
    except (zlib.error, ValueError) as error:
        raise ValueError(f"the packed numbers are damaged ({error}). Import it again") from None
    return rows if step is None else rows * step


def pack_picture(image: np.ndarray) -> str:
    """Base64 of a JPEG."""
    from PIL import Image

    Image.fromarray(image).save(buffer := io.BytesIO(), "JPEG", quality=_JPEG_QUALITY, subsampling=0)
    return base64.b64encode(buffer.getvalue()).decode()


def unpack_picture(text: str) -> np.ndarray:
    from PIL import Image

    try:
        with Image.open(io.BytesIO(base64.b64decode(text)), formats=["JPEG"]) as image:
            if max(image.size) > MAX_TEXTURE_SIDE:
                raise ValueError(f"it has over {MAX_TEXTURE_SIDE} pixels a side")
            return np.asarray(image.convert("RGB"))
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise ValueError(f"the texture is damaged ({error}). Import it again") from None
