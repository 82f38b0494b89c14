"""New backgrounds for an episode, by soft-mask diffusion. The robot and the objects keep every pixel.

The table, the floor and the walls each get a seamless swatch, edited from their colour. A pixel's depth says where
on its surface it lies, so the new look stays put as a camera moves, and is the same from every camera.
"""

import numpy as np
from pydantic import Field
from scipy import ndimage
from scipy.spatial.transform import Rotation

from simgen.core.seeding import rng
from simgen.core.specs import Spec
from simgen.envs.cameras import Calibration
from simgen.physics.solids import FLOOR_Z

ROOM, TABLE = 0, 1  # in a segmentation
METRES = {"table": 0.6, "floor": 1.5, "walls": 1.5}  # that a swatch covers
SWATCH = 128  # pixels, unless the model's own pictures are larger


class Backdrop(Spec):
    """`model` is a folder or a hub's name, or None for the built-in one."""

    strength: float = Field(ge=0, le=1)
    seed: int = Field(ge=0)
    steps: int = Field(ge=1)
    model: str | None = None
    prompt: str | None = None
    device: str = "cpu"


class Decorator:
    """One episode's."""

    def __init__(self, backdrop: Backdrop, episode_seed: int) -> None:
        self._backdrop, self._seed = backdrop, episode_seed
        self._gains: dict[str, np.ndarray] = {}

    def decorate(self, image: np.ndarray, depth: np.ndarray, segments: np.ndarray, camera: Calibration) -> np.ndarray:
        """The old pixel is multiplied, so shadows and light stay."""
        fx, fy, cx, cy = camera[0]
        rows, columns = np.indices(depth.shape)
        ahead = np.stack([(columns - cx) / fx * depth, (rows - cy) / fy * depth, depth], axis=-1)
        turn = Rotation.from_quat(camera[1][3:], scalar_first=True).as_matrix()
        x, y, z = np.moveaxis(ahead @ turn.T + camera[1][:3], -1, 0)
        room, low = (segments == ROOM) & (depth > 0), z < FLOOR_Z + 0.01
        result = image.copy()
        surfaces = {"table": (segments == TABLE, x, y), "floor": (room & low, x, y), "walls": (room & ~low, z, x + y)}
        for name, (pixels, u, v) in surfaces.items():
            if pixels.any():
                gains = self._gains_of(name, image[pixels])
                cells = np.stack([u[pixels], v[pixels]]) * (len(gains[0]) / METRES[name])
                gain = np.column_stack(
                    [ndimage.map_coordinates(each, cells, order=1, mode="grid-wrap") for each in gains]
                )
                result[pixels] = np.rint(image[pixels] * gain).clip(0, 255)
        return result

    def _gains_of(self, surface: str, pixels: np.ndarray) -> np.ndarray:
        if surface not in self._gains:
            from simgen.assets.editing.adapters import load_adapter
            from simgen.assets.editing.retouching import Retoucher

            own = self._backdrop
            adapter = load_adapter(own.model, own.prompt, own.device)
            tile = adapter.side * adapter.factor
            side = max(tile, min(SWATCH, 2 * tile))
            plain = np.full((side, side, 3), np.median(pixels, axis=0).clip(16, 255), np.uint8)
            random = rng(own.seed, "backdrop", self._seed, surface)
            swatch = Retoucher(adapter, own.steps, side, True).edit(plain, np.full((side, side), own.strength), random)
            self._gains[surface] = np.moveaxis(swatch / plain, 2, 0)
        return self._gains[surface]
