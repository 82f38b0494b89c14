"""A pinhole camera that draws meshes with no OpenGL. Its axes are OpenCV's: x right, y down and z ahead."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import trimesh

from simgen.assets.geometry.painted import Painted
from simgen.assets.geometry.raster import rasterize

PAPER = (0.95, 0.95, 0.94)
_LIGHT = np.array([-0.45, -0.6, -0.66])  # towards it, in the camera's frame
_SUPERSAMPLING = 2


class Pinhole(NamedTuple):
    """In pixels, whose centres are at whole numbers."""

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float

    @classmethod
    def of(cls, width: int, height: int, fov: float) -> "Pinhole":
        """With a horizontal field of view in degrees."""
        focal = width / 2 / float(np.tan(np.radians(fov) / 2))
        return cls(width, height, focal, focal, (width - 1) / 2, (height - 1) / 2)

    def project(self, points: np.ndarray) -> np.ndarray:
        """Row and column."""
        return points[..., 1::-1] / points[..., 2:] * (self.fy, self.fx) + (self.cy, self.cx)

    def unproject(self, depth: np.ndarray) -> np.ndarray:
        """Shape (height, width, 3)."""
        rows, columns = np.indices(depth.shape)
        return np.stack([(columns - self.cx) / self.fx * depth, (rows - self.cy) / self.fy * depth, depth], axis=-1)


class Shot(NamedTuple):
    """Depth along the camera's axis, unlit colour and the face's normal. All are 0 where nothing is."""

    depth: np.ndarray
    color: np.ndarray
    normal: np.ndarray


def orbit(target: np.ndarray, distance: float, azimuth: float, elevation: float) -> np.ndarray:
    """The pose of a level camera that looks at `target`. Angles are in radians, and at azimuth 0 it is on +x."""
    back = np.array([np.cos(elevation) * np.cos(azimuth), np.cos(elevation) * np.sin(azimuth), np.sin(elevation)])
    right = np.array([-np.sin(azimuth), np.cos(azimuth), 0])
    pose = np.eye(4)
    pose[:3] = np.column_stack([right, np.cross(-back, right), -back, target + distance * back])
    return pose


def shoot(surfaces: Sequence[Painted], pinhole: Pinhole, pose: np.ndarray) -> Shot:
    """Everything must lie ahead of the camera."""
    shape = (pinhole.height, pinhole.width)
    nearness, color, normal = np.zeros(shape), np.zeros((*shape, 3)), np.zeros((*shape, 3))
    for surface in surfaces:
        corners = (surface.mesh.triangles - pose[:3, 3]) @ pose[:3, :3]
        for found in rasterize(pinhole.project(corners), shape):
            weights = found.weights / corners[found.face, :, 2]
            inverse = weights.sum(axis=1)
            np.maximum.at(nearness, (found.i, found.j), inverse)
            front = inverse >= nearness[found.i, found.j]
            pixels, faces = (found.i[front], found.j[front]), found.face[front]
            color[pixels] = surface.at(faces, weights[front] / inverse[front, None])
            normal[pixels] = surface.mesh.face_normals[faces] @ pose[:3, :3]
    return Shot(np.divide(1, nearness, out=np.zeros(shape), where=nearness > 0), color, normal)


def portrait(surfaces: Sequence[Painted], side: int = 240, azimuth: float = -1.0, elevation: float = 0.5) -> np.ndarray:
    """A lit, square uint8 picture that they just fill."""
    whole = trimesh.PointCloud(np.concatenate([each.mesh.bounds for each in surfaces]))
    pose = orbit(whole.bounds.mean(axis=0), 2.4 * whole.scale, azimuth, elevation)
    shot = shoot(surfaces, Pinhole.of(_SUPERSAMPLING * side, _SUPERSAMPLING * side, 25), pose)
    lit = shot.color * (0.45 + 0.65 * np.clip(shot.normal @ _LIGHT, 0, 1))[..., None]
    image = np.where(shot.depth[..., None] > 0, lit.clip(0, 1), PAPER)
    return (255 * image.reshape(side, _SUPERSAMPLING, side, _SUPERSAMPLING, 3).mean(axis=(1, 3))).astype(np.uint8)
