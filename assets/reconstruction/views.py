"""Find the object in one view, and stand that view upright."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import open3d as o3d
from scipy import ndimage
from scipy.spatial import cKDTree

from simgen.assets.geometry.camera import Pinhole
from simgen.assets.reconstruction.captures import Capture
from simgen.core.errors import InputError

ON_TABLE = 0.004  # m, within which a point may be the table's
SPACING, MOST_POINTS, LEAST_POINTS = 0.0015, 15_000, 60  # m between the points that are kept
SKETCH = 1200  # points
NEIGHBOURS = 24  # that a point is smoothed with
FLAT = 0.001  # m of spread about a plane
GRAZING = 0.17  # the cosine below which a surface is seen too obliquely to trust
JUMP = 0.03  # of the depth: a step between pixels that parts two things
LARGEST, MOST_BORDER = 1.5, 0.3  # m across, and the share of the picture's edge that an object may touch


@dataclass(frozen=True)
class View:
    """`pose` takes the camera's frame to the object's, in which z is up.

    Attributes:
        depth: As captured and lightly smoothed, in which the object is `seen`.
        emptiness: How far each pixel's ray is surely empty.
        own: Its smoothed points and their outward normals in the camera's frame, and their colours: shape (3, n, 3).
        tabled: Whether the table was seen. Then z = 0 is the table, and only a turn and a slide on it are unknown.
    """

    name: str
    pinhole: Pinhole
    depth: np.ndarray
    seen: np.ndarray
    emptiness: np.ndarray
    color: np.ndarray | None
    own: np.ndarray
    pose: np.ndarray
    tabled: bool

    @cached_property
    def points(self) -> np.ndarray:
        return self.own[0] @ self.pose[:3, :3].T + self.pose[:3, 3]

    @cached_property
    def normals(self) -> np.ndarray:
        return self.own[1] @ self.pose[:3, :3].T

    @cached_property
    def sketch(self) -> tuple[np.ndarray, ...]:
        """A few of the points, normals and colours, by which to judge a pose quickly."""
        points, normals, colors = self.own[:, :: max(1, self.own.shape[1] // SKETCH)]
        return points @ self.pose[:3, :3].T + self.pose[:3, 3], normals @ self.pose[:3, :3].T, colors

    def moved(self, matrix: np.ndarray) -> "View":
        return replace(self, pose=matrix @ self.pose)

    def scaled(self, factor: float) -> "View":
        pose = self.pose.copy()
        pose[:3, 3] *= factor
        return replace(
            self,
            depth=factor * self.depth,
            emptiness=factor * self.emptiness,
            own=self.own * np.reshape([factor, 1, 1], (3, 1, 1)),
            pose=pose,
        )

    def look_up(self, points: np.ndarray) -> tuple[tuple[np.ndarray, np.ndarray], np.ndarray, np.ndarray]:
        """Each point's pixel, its depth, and whether it is in the picture at all."""
        ahead = (points - self.pose[:3, 3]) @ self.pose[:3, :3]
        ahead[..., 2] = np.maximum(ahead[..., 2], 1e-6)
        pixels = np.rint(self.pinhole.project(ahead)).astype(int)
        within = pixels.clip(0, np.array(self.depth.shape) - 1)
        return (within[..., 0], within[..., 1]), ahead[..., 2], (pixels == within).all(axis=-1)

    def facing(self, points: np.ndarray, normals: np.ndarray) -> np.ndarray:
        rays = self.pose[:3, 3] - points
        return np.vecdot(rays, normals) / np.linalg.norm(rays, axis=-1)

    def clearance(self, points: np.ndarray) -> np.ndarray:
        """Where it is positive, the camera saw past the point by that many metres, so nothing is there."""
        pixels, depth, within = self.look_up(points)
        return np.where(within, self.emptiness[pixels] - depth, -np.inf)


def cloud_of(points: np.ndarray, normals: np.ndarray | None = None) -> o3d.geometry.PointCloud:
    o3d.utility.set_max_threads(1)  # Its sums, and its draws, would depend on the threads.
    o3d.utility.set_verbosity_level(o3d.utility.VerbosityLevel.Error)
    cloud = o3d.geometry.PointCloud(o3d.utility.Vector3dVector(np.array(points, float, order="C")))
    if normals is not None:
        cloud.normals = o3d.utility.Vector3dVector(np.array(normals, float, order="C"))
    return cloud


def view_of(capture: Capture) -> View:
    assert capture.depth is not None
    depth = _smoothed(capture.depth)
    points, valid = capture.pinhole.unproject(depth), depth > 0
    table = _table(points, valid, capture.mask)
    seen = valid if table is None else valid & (points @ table[:3] + table[3] > ON_TABLE)
    seen = seen & capture.mask if capture.mask is not None else _central_thing(seen, depth)
    border = np.concatenate([seen[0], seen[-1], seen[:, 0], seen[:, -1]]).mean()
    if seen.sum() < LEAST_POINTS or border > MOST_BORDER or np.ptp(points[seen], axis=0).max() > LARGEST:
        raise InputError(
            f"No object stands out in {capture.name}. Have it alone on a table in the middle, or add a mask."
        )
    own = _surface(points[seen], capture.color[seen] if capture.color is not None else np.zeros((seen.sum(), 3)))
    if own.shape[1] < LEAST_POINTS:
        raise InputError(f"Too little of the object is seen in {capture.name}. Take it from nearer.")
    if np.linalg.eigvalsh(np.cov(own[0].T))[0] < FLAT**2 and table is None:
        raise InputError(f"{capture.name} shows only a flat face. Take it from above one corner.")
    up = _guess_up(own[1]) if table is None else table[:3]
    # The camera is on +x of the object, as if in front of it.
    back = -own[0].mean(axis=0) + 1e-3 * np.array([0, 1, 0])
    forward = (back - (back @ up) * up) / np.linalg.norm(back - (back @ up) * up)
    pose = np.eye(4)
    pose[:3, :3] = [forward, np.cross(up, forward), up]
    turned = own[0] @ pose[:3, :3].T
    pose[:3, 3] = *-turned[:, :2].mean(axis=0), -turned[:, 2].min() if table is None else table[3]
    # A pixel with no reading says nothing, unless the whole background was cut away.
    cut_away = table is None and (valid & ~seen).sum() < seen.sum()
    void = cut_away & ~valid & ~ndimage.binary_closing(seen, iterations=2)
    emptiness = ndimage.minimum_filter(np.where(void, np.inf, depth), 3)
    return View(capture.name, capture.pinhole, depth, seen, emptiness, capture.color, own, pose, table is not None)


def _smoothed(depth: np.ndarray) -> np.ndarray:
    """The mean of those of a pixel's neighbours that lie on its own surface. It fills a lone gap too."""
    middle = np.where(depth > 0, depth, ndimage.median_filter(depth, 3))
    padded, (height, width) = np.pad(depth, 1), depth.shape
    near = np.stack([padded[row : row + height, column : column + width] for row, column in np.ndindex(3, 3)])
    alike = (np.abs(near - middle) < JUMP / 2 * middle) & (near > 0)
    return (near * alike).sum(axis=0) / np.maximum(alike.sum(axis=0), 1)


def _table(points: np.ndarray, valid: np.ndarray, mask: np.ndarray | None) -> np.ndarray | None:
    """The plane that something stands in the middle of, with its normal towards the camera."""
    rest = points[valid if mask is None else valid & ~mask]
    rest = rest[:: max(1, len(rest) // 20_000)]
    for _ in range(3):
        if len(rest) < 10 * LEAST_POINTS:
            return None
        cloud = cloud_of(rest)
        o3d.utility.random.seed(0)
        plane = np.array(cloud.segment_plane(ON_TABLE, 3, 300)[0])
        for _ in range(3):
            on = np.abs(rest @ plane[:3] + plane[3]) < ON_TABLE
            if on.sum() < LEAST_POINTS:
                return None
            normal = np.linalg.eigh(np.cov(rest[on].T))[1][:, 0]
            plane = np.append(normal, -normal @ rest[on].mean(axis=0))
        plane *= np.sign(plane[3])
        above = valid & (points @ plane[:3] + plane[3] > 2 * ON_TABLE)
        thing = points[above & mask if mask is not None else _central_thing(above, points[..., 2])]
        # Neither a wall, which leans away from a camera that looks down, nor the floor of a tray.
        if plane[1] < 0.1 and len(thing) > LEAST_POINTS:
            flat = np.linalg.svd(plane[None, :3])[2][1:].T
            if np.ptp(rest[on] @ flat, axis=0).max() > 1.2 * np.ptp(thing @ flat, axis=0).max():
                return plane
        rest = rest[~on]
    return None


def _central_thing(candidates: np.ndarray, depth: np.ndarray) -> np.ndarray:
    """The connected pixels that most fill the picture's middle, with the patches that lie close by in space."""
    filled = np.where(candidates, depth, 0)
    labels, count = ndimage.label(candidates & (ndimage.maximum_filter(filled, 3) - depth < JUMP * depth))
    if not count:
        return np.zeros_like(candidates)
    rows, columns = (np.linspace(-3, 3, side) ** 2 for side in depth.shape)
    index, central = np.arange(1, count + 1), np.exp(-rows[:, None] - columns)
    main = labels == 1 + ndimage.sum_labels(central, labels, index).argmax()
    # A vessel's inside is parted from its front by a jump, and is no farther off than the thing is large.
    span = np.ptp(depth[main]) + np.median(depth[main]) * np.sqrt(main.sum()) / max(depth.shape)
    blobs, _ = ndimage.label(candidates & (np.abs(depth - np.median(depth[main])) < 1.5 * span), np.ones((3, 3)))
    return np.isin(blobs, np.unique(blobs[main & (blobs > 0)]))


def _surface(points: np.ndarray, colors: np.ndarray) -> np.ndarray:
    cloud = cloud_of(points)
    cloud.colors = o3d.utility.Vector3dVector(colors.astype(float))
    spacing = SPACING
    while len((thinned := cloud.voxel_down_sample(spacing)).points) > MOST_POINTS:
        spacing *= 1.25
    thinned, _ = thinned.remove_statistical_outlier(NEIGHBOURS, 3.0)
    thinned.estimate_normals(o3d.geometry.KDTreeSearchParamKNN(NEIGHBOURS))
    thinned.orient_normals_towards_camera_location()
    own = np.array([thinned.points, thinned.normals, thinned.colors]).reshape(3, -1, 3)
    if own.shape[1] < LEAST_POINTS:
        return own
    own = own[:, np.lexsort(own[0].T)]
    near = own[0][cKDTree(own[0]).query(own[0], NEIGHBOURS // 2)[1]].mean(axis=1)
    own[0] += np.vecdot(near - own[0], own[1])[:, None] * own[1]
    return own[:, -np.vecdot(own[0], own[1]) > GRAZING * np.linalg.norm(own[0], axis=1)]


def _guess_up(normals: np.ndarray) -> np.ndarray:
    """With no table, the camera is taken to be about level, and the object's faces to be mostly upright or flat."""
    pitch, roll = np.meshgrid(np.radians(np.arange(-5, 80, 0.5)), np.radians(np.arange(-6, 6.5, 1.0)))
    ups = np.stack([np.sin(roll), -np.cos(pitch) * np.cos(roll), -np.sin(pitch) * np.cos(roll)], axis=-1).reshape(-1, 3)
    slopes = np.arcsin((normals[:: max(1, len(normals) // 1500)] @ ups.T).clip(-1, 1))
    fit = np.exp(-((slopes / 0.15) ** 2)) + np.exp(-(((slopes - np.pi / 2) / 0.2) ** 2))
    return ups[(fit.mean(axis=0) - 2 * roll.ravel() ** 2).argmax()]
