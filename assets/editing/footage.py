"""Edit a video so that the change stays on what it was made to.

Optical flow carries each frame's change to the next. That is the sampler's source, at strength 0, and only what has
come into view is drawn anew, to agree with it.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import ndimage
from skimage.registration import optical_flow_ilk

from simgen.assets.editing.pictures import resized
from simgen.assets.editing.retouching import Retoucher, merged
from simgen.core.seeding import rng

MISMATCH = 0.16  # of a range of 2: where the frame before, moved by the flow, is off by more, something is new
STILL = 0.02  # and where the two frames are this alike as they stand, nothing has moved
LEAST_NEW = 0.003  # of the frame: less that is new waits for a later one


def edit_frames(
    retoucher: Retoucher, frames: Iterable[np.ndarray], strength: np.ndarray, seed: int
) -> Iterator[np.ndarray]:
    """Frames are uint8 RGB. `strength` is the same for each."""
    earlier = change = done = None
    for index, frame in enumerate(frames):
        small = retoucher.shrunk(frame)
        wanted = resized(strength, small.shape, smooth=False)
        if earlier is None or change is None or done is None:
            change, done = np.zeros_like(small), np.zeros_like(wanted)
        else:
            change, done = _carried(earlier, small, change, done)
        new = done < wanted / 2
        if new.mean() > LEAST_NEW * bool(index):
            source = (small + change * ~new[..., None]).clip(-1, 1)
            before, after = retoucher.redraw(source, wanted * new, rng(seed, "frame", index))
            change = np.where(new[..., None], source + after - before - small, change)
            done = np.where(new, wanted, done)
        earlier = small
        yield merged(frame, small, small + change, strength)


def _carried(
    earlier: np.ndarray, now: np.ndarray, change: np.ndarray, done: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The change, and the strength at which it was made, on the present frame. That is 0 where it cannot follow."""
    flow = optical_flow_ilk(now.mean(axis=2), earlier.mean(axis=2), radius=6, num_warp=4)
    flow *= ndimage.maximum_filter(np.abs(now - earlier).mean(axis=2), 9) > STILL
    origins = np.indices(done.shape) + flow

    def moved(image: np.ndarray) -> np.ndarray:  # Cubic, since a linear one would blur a little more every frame.
        return np.stack(
            [ndimage.map_coordinates(c, origins, order=3, mode="nearest") for c in np.moveaxis(image, 2, 0)], 2
        )

    follows = ndimage.gaussian_filter(np.abs(moved(earlier) - now).mean(axis=2), 1) < MISMATCH
    return moved(change), follows * ndimage.map_coordinates(done, origins, order=1, mode="grid-constant")
