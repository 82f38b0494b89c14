"""Depth, segmentation and calibration, held to geometry that is known without the renderer."""

import contextlib
import io

import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

import simgen
from simgen.datasets.episodes import Dataset
from simgen.datasets.png import decode_png, encode_png
from simgen.envs.cameras import Cameras, segment_names
from simgen.physics import gl

pytestmark = pytest.mark.skipif(gl.backend() is None, reason="needs OpenGL")

EXTRA = {
    "top": {"position": [0.5, 0, 0.9], "look_at": [0.5, 0, 0], "fov": 60},
    "thumb": {"position": [0.1, 0, -0.1], "look_at": [0, 0, 0.1], "fov": 90, "mount": "tool"},
}
CAMERAS = ["front", "wrist", *EXTRA]
HEIGHT, WIDTH = 72, 96


def rotation(wxyz):
    return Rotation.from_quat(wxyz, scalar_first=True)


def points(metres, intrinsics, pose):
    """Where each pixel is in the world."""
    (fx, fy, cx, cy), (v, u) = intrinsics, np.indices(metres.shape)
    ahead = np.stack([(u - cx) / fx * metres, (v - cy) / fy * metres, metres], axis=-1)
    return rotation(pose[3:]).apply(ahead.reshape(-1, 3)).reshape(ahead.shape) + pose[:3]


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """With smooth edges and shaken cameras, which the measurements must follow or be spared."""
    root = tmp_path_factory.mktemp("measured")
    keys = {"depth": True, "segmentation": True, "calibration": True, "extra_cameras": EXTRA, "quality": "balanced"}
    levels = ["assets", "layout", "appearance"]
    simgen.generate("lift", episodes=1, randomize=levels, resolution=(HEIGHT, WIDTH), workers=1, out=root, **keys)
    dataset = Dataset(root)
    return dataset.read(0)[0].columns, dataset.manifest.contents.tasks["task"].segments


@pytest.mark.parametrize("camera", CAMERAS)
def test_depth_lands_on_the_table_and_on_the_faces_of_the_box(recorded, camera):
    columns, segments = recorded
    table, box = [], []
    for step in range(0, len(columns["action"]), 6):
        metres = decode_png(columns[f"observation.depth.{camera}"][step]) / 1000
        shown = decode_png(columns[f"observation.segmentation.{camera}"][step])
        world = points(metres, *(columns[f"calibration.{camera}.{name}"][step] for name in ("intrinsics", "pose")))
        table.append(world[shown == segments.index("table")])
        state = columns["observation.environment_state"][step]
        base, quat, size = state[:3], state[3:7], state[10:13]
        local = rotation(quat).inv().apply(world[shown == segments.index("box")] - base) - [0, 0, size[2] / 2]
        box.append((np.abs(local) - size / 2).max(axis=1))
    x, y, z = np.concatenate(table).T
    on_top, outside = (x > -0.24) & (x < 1.04) & (np.abs(y) < 0.79), np.concatenate(box)
    assert on_top.sum() > 5000 and len(outside) > 20
    # Depths are rounded to a millimetre, and the box's edges are bevelled. Half a pixel's error would be 4 mm or more.
    assert np.abs(z[on_top]).max() < 0.0012 and abs(z[on_top].mean()) < 0.0002
    assert outside.min() > -0.002 and outside.max() < 0.0012


def test_a_camera_on_the_tool_keeps_its_place_there(recorded):
    columns, _ = recorded
    tool, pose = columns["observation.state"][:, 14:21], columns["calibration.thumb.pose"]
    assert np.ptp(tool[:, :3], axis=0).max() > 0.1
    offsets = rotation(tool[:, 3:]).inv().apply(pose[:, :3] - tool[:, :3])
    assert np.ptp(offsets, axis=0).max() < 0.002  # The observed pose is one physics step older.
    assert offsets[0] == pytest.approx(EXTRA["thumb"]["position"], abs=0.008)  # It is shaken by 4 mm on each axis.


def test_glass_and_moving_parts_have_their_own_segments_and_depths(make_worlds):
    worlds = make_worlds("open the top drawer without moving the glass")
    start, scene = worlds.reset(0, 0), worlds.blueprint.scene
    with contextlib.closing(Cameras(scene, (200, 200))) as cameras:
        cameras.show(*start)
        before = cameras.render("front")
        metres, shown = cameras.measure("front")
        world = points(metres, *cameras.calibration("front"))
        assert np.array_equal(cameras.render("front"), before)
    names = segment_names(scene)
    assert {"room", "table", "robot", "cabinet", "cabinet.top_drawer", "glass"} <= {names[n] for n in np.unique(shown)}
    glass = worlds.entities[0, worlds.names.index("glass")]
    away = np.linalg.norm(world[shown == names.index("glass"), :2] - glass["pos"][:2], axis=1)
    assert away.max() < glass["half"][0] * glass["scale"] + 0.002


def test_a_png_is_what_another_library_reads():
    image = np.random.default_rng(0).integers(0, 2**16, (9, 14), dtype=np.uint16)
    assert np.array_equal(Image.open(io.BytesIO(encode_png(image))), image)
    assert np.array_equal(decode_png(encode_png(image)), image)
