"""A strength for each pixel or each point, from what a user gives as a mask."""

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import ndimage

from simgen.assets.editing.pictures import as_rgb, open_picture, resized
from simgen.core.errors import InputError, unknown

USUAL_STRENGTH = 0.7  # where the mask is no file, whose own values say how strong it is
RAMP = 0.2  # of the whole, over which a named half comes to its full strength
# Each half's axis of an object and the sign along it. Left is that of someone who stands in front, on +x.
HALVES = {"top": (2, 1), "bottom": (2, -1), "left": (1, -1), "right": (1, 1), "front": (0, 1), "back": (0, -1)}
_MAX_ARRAY_BYTES = 2**28


@dataclass(frozen=True)
class Mask:
    """Everywhere, a named `half`, or `values` from 0 to 1: a picture or a volume. All are multiplied by `strength`."""

    strength: float
    half: str | None = None
    values: np.ndarray | None = None

    @classmethod
    def read(cls, mask: str | Path | float | None, strength: float | None) -> "Mask":
        if isinstance(mask, int | float):
            return cls(mask * (1.0 if strength is None else strength))
        if mask is None or (word := str(mask).lower()) == "all" or word in HALVES:
            return cls(USUAL_STRENGTH if strength is None else strength, word if mask and word in HALVES else None)
        if not (file := Path(os.path.expanduser(mask))).suffix and not os.path.exists(file):
            raise InputError(f"{unknown('mask', str(mask), ['all', *HALVES])} Or give a picture or a .npy file.")
        return cls(1.0 if strength is None else strength, values=_values(file))

    def on_picture(self, shape: tuple[int, ...]) -> np.ndarray:
        if self.values is None:
            if self.half in ("front", "back"):
                raise InputError(f"A picture has no {self.half}. Choose top, bottom, left or right.")
            rows, columns = np.indices(shape[:2]) + 0.5
            return self.at(np.stack([0 * rows, columns / shape[1], 1 - rows / shape[0]], axis=-1))
        own = self.values.shape
        if len(own) != 2 or abs(own[0] * shape[1] / (own[1] * shape[0]) - 1) > 0.02:
            sizes = [" x ".join(map(str, each[::-1])) for each in (own, shape[:2])]
            raise InputError(f"The mask is {sizes[0]}, and the picture {sizes[1]}. Give them the same proportions.")
        return self.strength * (self.values if own == shape[:2] else resized(self.values, shape, smooth=False))

    def at(self, shares: np.ndarray) -> np.ndarray:
        """At points of an object, from 0 to 1 across its bounds. A picture is its view from -y, with x rightwards."""
        if self.values is not None:
            volume = self.values if self.values.ndim == 3 else self.values[::-1].T[:, None]
            cells = np.moveaxis(shares * volume.shape - 0.5, -1, 0)
            return self.strength * ndimage.map_coordinates(volume, cells, order=1, mode="nearest")
        if self.half is None:
            return np.full(shares.shape[:-1], self.strength)
        axis, sign = HALVES[self.half]
        return self.strength * (sign * (shares[..., axis] - 0.5) / RAMP).clip(0, 1)


def _values(file: Path) -> np.ndarray:
    if file.suffix.lower() != ".npy":
        image = open_picture(file)
        grey = as_rgb(image).max(axis=2) / 255
        alpha = np.asarray(image.convert("RGBA"))[..., 3] / 255 if image.has_transparency_data else np.ones(grey.shape)
        # A mask that was painted on a clear layer is its paint, of whatever colour.
        return alpha if alpha.min() < 1 and np.ptp(grey[alpha > 0] if alpha.any() else grey) < 0.1 else grey * alpha
    try:
        values: np.ndarray = np.lib.format.open_memmap(file, "r")
        if values.nbytes > _MAX_ARRAY_BYTES:
            raise ValueError(f"it has over {_MAX_ARRAY_BYTES // 2**20} MB")
        values = values / 255 if values.dtype == np.uint8 and values.max() > 1 else np.array(values, float)
    except (OSError, ValueError, EOFError, TypeError) as error:
        raise InputError(f"The mask {file} cannot be read: {error}") from None
    if values.ndim not in (2, 3) or not values.size or not ((values >= 0) & (values <= 1)).all():
        raise InputError(f"The mask {file} must have 2 or 3 axes, and values from 0 to 1.")
    return values
