"""Views of a known object as a depth camera would save them, to measure reconstruction against."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image

from simgen.assets.geometry.camera import Pinhole, orbit, shoot
from simgen.assets.geometry.painted import Painted
from simgen.assets.meshes import join
from simgen.core import atomic

PINHOLE = Pinhole.of(640, 480, 60)
NOISE, DROPPED = 0.0015, 0.02  # m of spread on each depth, and the share of pixels that have none
DISTANCE, ELEVATION, JITTER = (0.4, 0.55), (0.4, 0.8), 0.35  # m, rad, and rad off an even spacing round it
TABLE_RADIUS, TABLE_COLOR = 0.45, (0.7, 0.6, 0.5)


class Truth(NamedTuple):
    """A camera's pose, and the object's points that it saw with no noise, in its own frame."""

    pose: np.ndarray
    points: np.ndarray


def photograph(
    surfaces: Sequence[Painted],
    folder: Path,
    count: int,
    random: np.random.Generator,
    table: bool = True,
    pinhole: Pinhole = PINHOLE,
) -> list[Truth]:
    """The object stands on z = 0. No pose is written."""
    folder.mkdir(parents=True, exist_ok=True)
    atomic.write_json(folder / "camera.json", pinhole._asdict())
    middle, first, truths = join(each.mesh for each in surfaces).bounds.mean(axis=0), random.uniform(0, 2 * np.pi), []
    for index in range(count):
        azimuth = first + 2 * np.pi * index / count + random.uniform(-JITTER, JITTER)
        pose = orbit(
            middle + random.normal(0, 0.015, 3), random.uniform(*DISTANCE), azimuth, random.uniform(*ELEVATION)
        )
        depth, color, _ = shoot(surfaces, pinhole, pose)
        truths.append(Truth(pose, pinhole.unproject(depth)[depth > 0]))
        rays = pinhole.unproject(np.ones_like(depth)) @ pose[:3, :3].T
        ground = pose[2, 3] / np.maximum(-rays[..., 2], 1e-6)
        shows = (
            table
            & (depth == 0)
            & (np.linalg.norm(pose[:2, 3] + ground[..., None] * rays[..., :2], axis=2) < TABLE_RADIUS)
        )
        depth[shows], color[shows] = ground[shows], TABLE_COLOR
        noisy = (depth + random.normal(0, NOISE, depth.shape)) * (depth > 0) * (random.random(depth.shape) > DROPPED)
        Image.fromarray(np.rint(1000 * noisy).astype(np.uint16)).save(folder / f"{index}_depth.png")
        Image.fromarray((255 * color).astype(np.uint8)).save(folder / f"{index}_color.png")
    return truths
