"""Measure a reconstruction against the true object, beside plain fusion and the nearest training shape.

`fusion` has the poses that the reconstruction found. `posed_fusion` and `retrieval` are given the true ones.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import open3d as o3d
import trimesh

from simgen.assets.asset import Asset
from simgen.assets.reconstruction.captures import read_captures
from simgen.assets.reconstruction.completion import Seen, frames
from simgen.assets.reconstruction.registration import slide
from simgen.assets.reconstruction.views import View, view_of
from simgen.studies.assets.distances import TrainingSet, chamfer, distances
from simgen.studies.assets.photographing import Truth

VOXEL, TRUNCATION = 0.002, 0.008  # m, of the fusion


def measure(
    truth: trimesh.Trimesh,
    cameras: Sequence[Truth],
    folder: Path,
    asset: Asset,
    poses: np.ndarray,
    training: TrainingSet,
) -> tuple[dict[str, Any], dict[str, trimesh.Trimesh]]:
    """Figures in metres, and each method's mesh in the true frame, to which the first camera's pose ties the asset."""
    made = asset.body.painted().mesh
    misses = np.concatenate(
        [distances(trimesh.transform_points(c.points, pose), made) for c, pose in zip(cameras, poses, strict=True)]
    )
    found = map(view_of, read_captures(folder, None, None, []))
    views = [view.moved(camera.pose @ np.linalg.inv(view.pose)) for view, camera in zip(found, cameras, strict=True)]
    seen = Seen.of(views)
    boxes = [(slide(angle, np.zeros(2))[:3, :3], bounds) for angle, bounds in frames(seen, views)]
    to_truth = cameras[0].pose @ np.linalg.inv(poses[0])
    registered = [
        view.moved(to_truth @ pose @ np.linalg.inv(view.pose)) for view, pose in zip(views, poses, strict=True)
    ]
    meshes = {
        "reconstruction": made.copy().apply_transform(to_truth),
        "fusion": fused(registered),
        "posed_fusion": fused(views),
        "retrieval": training.retrieve(seen.points, boxes),
    }
    figures = {"miss": float(misses.mean()), "worst_miss": float(np.quantile(misses, 0.95))}
    return figures | {name: chamfer(truth, mesh) for name, mesh in meshes.items()}, meshes


def fused(views: Sequence[View]) -> trimesh.Trimesh:
    """Open3D's truncated signed distances, of the object's pixels alone."""
    points, kinds = np.concatenate([view.points for view in views]), o3d.pipelines.integration
    cells = int(np.ptp(points, axis=0).max() / VOXEL) + 12
    low = points.min(axis=0) - 6 * VOXEL
    volume = kinds.UniformTSDFVolume(cells * VOXEL, cells, TRUNCATION, kinds.TSDFVolumeColorType.NoColor, low)
    for view in views:
        depth, blank = (view.depth * view.seen).astype(np.float32), np.zeros((*view.depth.shape, 3), np.uint8)
        image = o3d.geometry.RGBDImage.create_from_color_and_depth(
            o3d.geometry.Image(blank), o3d.geometry.Image(depth), 1.0
        )
        volume.integrate(image, o3d.camera.PinholeCameraIntrinsic(*view.pinhole), np.linalg.inv(view.pose))
    mesh = volume.extract_triangle_mesh()
    return trimesh.Trimesh(np.array(mesh.vertices), np.array(mesh.triangles), process=False)
