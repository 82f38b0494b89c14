"""Read and resize pictures."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from simgen.core.errors import InputError

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff")
MAX_PIXELS = 50_000_000


def open_picture(file: Path) -> Image.Image:
    """Turned as its camera's tag says."""
    try:
        with Image.open(file) as image:
            if image.width * image.height > MAX_PIXELS:
                raise InputError(f"{file} has {image.width} x {image.height} pixels, and the limit is {MAX_PIXELS:,}.")
            return ImageOps.exif_transpose(image) or image
    except InputError:
        raise
    except FileNotFoundError:
        raise InputError(f"There is no file {file}.") from None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise InputError(f"{file} is damaged, or is no picture: {error}") from None


def as_rgb(image: Image.Image) -> np.ndarray:
    """uint8. Pillow would clip 16 bits of grey, and not scale them."""
    if image.mode.startswith("I"):
        image = Image.fromarray((np.asarray(image) / 257).round().clip(0, 255).astype(np.uint8))
    return np.asarray(image.convert("RGB"))


def resized(values: np.ndarray, shape: Sequence[int], smooth: bool = True) -> np.ndarray:
    """Of shape (height, width) or (height, width, channels), as float32. Unless `smooth`, nothing overshoots."""
    if values.ndim == 3:
        return np.stack([resized(layer, shape, smooth) for layer in np.moveaxis(values, 2, 0)], axis=2)
    way = Image.Resampling.BICUBIC if smooth else Image.Resampling.BILINEAR
    return np.asarray(Image.fromarray(values.astype(np.float32)).resize((shape[1], shape[0]), way))
