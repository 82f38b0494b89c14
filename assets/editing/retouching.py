"""Edit a picture of any size, with a strength for each pixel."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from scipy import ndimage

from simgen.assets.editing import sampler
from simgen.assets.editing.adapters import Adapter
from simgen.assets.editing.pictures import resized

HALF_NOISE = 1.0  # the noise at a strength of a half, about twice a picture's own spread
WORKING_SIDE, SMALL_MODEL = 128, 5_000_000  # pixels at which a picture is edited, by a model of up to so many weights
OVERLAP = 4  # a tile shares this part of its side with the next
_BATCH_CELLS = 2**15


@dataclass(frozen=True)
class Retoucher:
    """A model is shown tiles of the size that it was trained on.

    Attributes:
        resolution: The longest side at which the model works. Its change is then enlarged onto the picture.
        seamless: Whether opposite edges are to meet, as a texture's do.
    """

    adapter: Adapter
    steps: int = sampler.STEPS
    resolution: int | None = None
    seamless: bool = False

    def working_shape(self, shape: tuple[int, ...]) -> tuple[int, int]:
        factor, tile = self.adapter.factor, self.adapter.factor * self.adapter.side
        longest = self.resolution or min(max(shape[:2]), WORKING_SIDE if self.adapter.weights <= SMALL_MODEL else 0)
        scale = max(longest / max(shape[:2]), tile / min(shape[:2]) if not self.resolution else 0)
        height, width = (max(tile, factor * round(side * scale / factor)) for side in shape[:2])
        return height, width

    def edit(self, picture: np.ndarray, strength: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """`picture` is uint8 RGB, and `strength` has its height and width. Where that is 0, no byte changes."""
        small = self.shrunk(picture)
        before, after = self.redraw(small, resized(strength, small.shape, smooth=False), random)
        return merged(picture, before, after, strength)

    def shrunk(self, picture: np.ndarray) -> np.ndarray:
        return resized(picture / 127.5 - 1, self.working_shape(picture.shape)).clip(-1, 1)

    def redraw(
        self, small: np.ndarray, strength: np.ndarray, random: np.random.Generator
    ) -> tuple[np.ndarray, np.ndarray]:
        """At the working size: the picture as the model's code renders it, and the edited one."""
        code = self.adapter.encode(small)
        tau = sampler.noise_level(resized(strength, code.shape[1:], False), HALF_NOISE, self.adapter.sigmas[1])

        def denoise(values: np.ndarray, sigma: float) -> np.ndarray:
            # Rolled by a new amount each time, the edges are as often in a tile's middle as any other line.
            shift = random.integers(values.shape[1:]) if self.seamless else np.zeros(2, int)
            wanted = np.roll(tau > 0, shift, (0, 1))
            return np.roll(self._by_tiles(np.roll(values, shift, (1, 2)), sigma, wanted), -shift, (1, 2))

        edited = sampler.edit(denoise, code, tau, self.adapter.sigmas, random, self.steps)
        return self.adapter.decode(code), self.adapter.decode(edited)

    def _by_tiles(self, values: np.ndarray, sigma: float, wanted: np.ndarray) -> np.ndarray:
        side = self.adapter.side
        stride = side if self.seamless else side - side // OVERLAP
        starts = [np.linspace(0, n - side, 1 + -(-(n - side) // stride)).round().astype(int) for n in wanted.shape]
        tiles = [(slice(row, row + side), slice(column, column + side)) for row, column in product(*starts)]
        tiles = [tile for tile in tiles if wanted[tile].any()]
        window = np.minimum(np.arange(1, side + 1), np.arange(side, 0, -1)).clip(0, side // OVERLAP)
        total, weights = 1e-9 * values, np.full(wanted.shape, 1e-9)
        for first in range(0, len(tiles), batch := max(1, _BATCH_CELLS // side**2)):
            some = tiles[first : first + batch]
            for tile, clean in zip(
                some, self.adapter.denoise(np.stack([values[:, *each] for each in some]), sigma), strict=True
            ):
                total[:, *tile] += np.outer(window, window) * clean
                weights[tile] += np.outer(window, window)
        return total / weights


def merged(picture: np.ndarray, before: np.ndarray, after: np.ndarray, strength: np.ndarray) -> np.ndarray:
    """Add the model's change to the picture. Detail that the model never saw fades as the strength rises."""
    unseen = picture / 127.5 - 1 - resized(before, picture.shape)
    changed = resized(after, picture.shape) + (1 - strength[..., None]) * unseen
    # A cell of the code that straddles the mask's edge must not change a weak pixel as it does a strong one.
    reach = 2 * -(-picture.shape[0] // before.shape[0]) + 1
    share = (strength / np.maximum(ndimage.maximum_filter(strength, reach), 1e-6))[..., None]
    return np.rint(picture + share * (127.5 * (changed.clip(-1, 1) + 1) - picture)).astype(np.uint8)
