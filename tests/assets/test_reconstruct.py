import json
import shutil

import numpy as np
import pytest
import trimesh
from PIL import Image

from simgen.assets.asset import Asset
from simgen.assets.geometry.camera import Pinhole
from simgen.assets.geometry.painted import Painted
from simgen.assets.meshes import join, span
from simgen.assets.reconstruction.captures import read_captures
from simgen.assets.reconstruction.views import view_of
from simgen.commands import asset_bench, asset_reconstruct
from simgen.core.errors import InputError
from simgen.studies.assets.distances import chamfer, distances, outer
from simgen.studies.assets.photographing import photograph
from simgen.studies.assets.reconstruction import fused

PINHOLE = Pinhole.of(320, 240, 45)
# Nothing like it was trained on, and no turn of it looks like another.
STEP = [
    Painted(span((-0.05, 0.05), (-0.03, 0.03), (0, 0.04)), (0.8, 0.1, 0.1, 1)),
    Painted(span((0.0, 0.049), (-0.029, 0.01), (0.03, 0.08)), (0.1, 0.1, 0.8, 1)),
]


@pytest.fixture(scope="module")
def views(tmp_path_factory):
    folder = tmp_path_factory.mktemp("step")
    return folder, photograph(STEP, folder, 3, np.random.default_rng(0), pinhole=PINHOLE)


def test_three_noisy_views_give_the_poses_the_whole_shape_and_its_colours(views, tmp_path):
    (folder, cameras), truth = views, outer(join(each.mesh for each in STEP))
    (entry,) = asset_reconstruct(folder, out=tmp_path)["assets"]
    made, poses = (
        Asset.load(tmp_path / entry["file"]).body.painted(),
        np.array([view["pose"] for view in entry["views"]]),
    )
    assert entry["watertight"] and entry["stable"] and poses[0, 0, 3] > 0.2 > 10 * abs(poses[0, 1, 3])
    to_truth = cameras[0].pose @ np.linalg.inv(poses[0])
    for camera, pose in zip(cameras, poses, strict=True):
        found, true = (trimesh.transform_points(camera.points, each) for each in (to_truth @ pose, camera.pose))
        assert np.linalg.norm(found - true, axis=1).mean() < 0.003
        assert np.quantile(distances(trimesh.transform_points(camera.points, pose), made.mesh), 0.95) < 0.002
    own = map(view_of, read_captures(folder, None, None, []))
    posed = [view.moved(camera.pose @ np.linalg.inv(view.pose)) for view, camera in zip(own, cameras, strict=True)]
    assert chamfer(truth, made.moved(to_truth).mesh) < chamfer(truth, fused(posed))
    heights = made.mesh.triangles_center[:, 2]
    colors = made.at(np.arange(len(heights)), np.full((len(heights), 3), 1 / 3))
    assert (colors[heights > 0.05, 2] > 0.6).mean() > 0.95 and (colors[heights < 0.03, 0] > 0.6).mean() > 0.95


@pytest.mark.slow
def test_one_view_with_no_table_gives_an_upright_mug_that_holds(mug, tmp_path):
    photograph([Painted(mug)], tmp_path / "mug", 1, np.random.default_rng(1), table=False, pinhole=PINHOLE)
    (tmp_path / "mug/0_color.png").unlink()
    (entry,) = asset_reconstruct(tmp_path / "mug", out=tmp_path / "out")["assets"]
    assert entry["trials"]["holds"] and entry["size"][2] == pytest.approx(0.09, abs=0.005)


def test_files_as_other_tools_save_them_read_the_same(views, tmp_path):
    expected = read_captures(views[0], None, None, [])
    (tmp_path / "Depth").mkdir(), (tmp_path / "rgb").mkdir()
    for index, capture in enumerate(expected):
        np.save(tmp_path / f"Depth/frame{8 + index}.npy", np.where(capture.depth > 0, capture.depth, np.nan))
        shutil.copy(views[0] / f"{index}_color.png", tmp_path / f"rgb/frame{8 + index}.PNG")
    _, _, fx, fy, cx, cy = PINHOLE
    for camera in (
        {"intrinsic_matrix": [fx, 0, 0, 0, fy, 0, cx, cy, 1]},
        {"camera_matrix": {"data": [fx, 0, cx, 0, fy, cy, 0, 0, 1]}},
        {"fx": 2 * fx, "fy": 2 * fy, "ppx": 2 * cx + 0.5, "ppy": 2 * cy + 0.5, "width": 640},
    ):
        (tmp_path / "intrinsics.json").write_text(json.dumps(camera), "utf-8-sig")
        for found, wanted in zip(read_captures(tmp_path, None, None, []), expected, strict=True):
            assert found.pinhole == pytest.approx(PINHOLE)
            assert np.array_equal(found.depth, wanted.depth) and np.array_equal(found.color, wanted.color)


def flat(value, kind=np.uint16):
    return Image.fromarray(np.full((48, 64), value, kind))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "holds 0 views"),
        ({f"{n}_depth.png": flat(500) for n in range(9)}, "holds 9 views"),
        ({"0_depth.png": flat(0)}, "holds no depth"),
        ({"0_depth.png": flat(50, np.uint8)}, "only a picture of depth"),
        ({"0_depth.png": flat(60000)}, "Give depth_scale="),
        ({"0_depth.png": flat(500)}, "No object stands out"),
        ({"0_depth.png": "text"}, "is no picture"),
        ({"0_depth.png": flat(500), "1_color.png": flat(9, np.uint8)}, "has no depth image"),
        ({"0_depth.png": flat(500), "camera.json": '{"fx": 60}'}, "should give fx, fy, cx and cy"),
        ({"a.jpg": flat(9, np.uint8)}, "name a depth_model="),
    ],
)
def test_views_that_cannot_be_used_are_named(tmp_path, files, cause):
    (folder := tmp_path / "views").mkdir()
    for name, content in files.items():
        _ = (folder / name).write_text(content) if isinstance(content, str) else content.save(folder / name)
    with pytest.raises(InputError, match=cause):
        asset_reconstruct(folder, out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.slow
def test_the_benchmarks_run_and_the_model_meets_their_marks(tmp_path):
    (row,) = asset_bench("reconstruct", families=["moka_pot"], out=tmp_path / "reconstruct")["objects"]
    assert row["worst_miss"] < 2 and row["reconstruction"] < min(row["fusion"], row["retrieval"]) and row["stable"]
    sound = asset_bench("generate", count=1, out=tmp_path / "generate")["rates"][0]
    assert sound["trials"] == 24 and sound["successes"] >= 22
