import numpy as np
import trimesh
from PIL import Image
from scipy.spatial import cKDTree

from simgen.assets.geometry.camera import Pinhole
from simgen.assets.geometry.painted import Painted
from simgen.assets.reconstruction.captures import read_captures
from simgen.assets.reconstruction.reconstruct import _best_view_paint
from simgen.assets.reconstruction.views import view_of
from simgen.studies.assets.photographing import photograph


def test_the_background_that_a_jpeg_smears_over_an_outline_does_not_colour_the_unseen_side(tmp_path):
    can = trimesh.creation.cylinder(0.035, 0.1).apply_translation([0, 0, 0.05])
    random = np.random.default_rng(0)
    (camera,) = photograph([Painted(can, (0.9, 0.05, 0.05, 1))], tmp_path, 1, random, pinhole=Pinhole.of(320, 240, 45))
    Image.open(tmp_path / "0_color.png").save(tmp_path / "0_color.jpg")
    (tmp_path / "0_color.png").unlink()
    view = view_of(*read_captures(tmp_path, None, None, []))
    points, faces = trimesh.sample.sample_surface(can, 2000, seed=0)
    posed = view.moved(camera.pose @ np.linalg.inv(view.pose))
    colors = _best_view_paint([posed], cKDTree(points), can.face_normals[faces])(points)
    assert np.quantile(colors[:, 1] / colors[:, 0], 0.9) < 0.12
