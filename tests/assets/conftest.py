from pathlib import Path

import numpy as np
import pytest
import torch
import trimesh

from simgen.commands import asset_import

CABINET = """<robot name="c">
  <link name="case">{case}</link>
  <link name="tray">{tray}</link>
  <link name="flap">{flap}</link>
  <joint name="slide" type="prismatic"><parent link="case"/><child link="tray"/><origin xyz="0 0 0.22"/>
    <axis xyz="0 1 0"/><limit lower="-0.22" upper="0" effort="1" velocity="1"/></joint>
  <joint name="swing" type="revolute"><parent link="case"/><child link="flap"/><origin xyz="0.16 -0.15 0.01"/>
    <axis xyz="0 0 1"/><limit lower="0" upper="1.6" effort="1" velocity="1"/></joint>
</robot>"""


def _boxes(*boxes):
    shapes = ['<origin xyz="{} {} {}"/><geometry><box size="{} {} {}"/></geometry>'.format(*box) for box in boxes]
    return "".join(f"<{tag}>{shape}</{tag}>" for shape in shapes for tag in ("visual", "collision"))


@pytest.fixture(scope="session", autouse=True)
def _one_thread():
    torch.set_num_threads(1)


def cabinet():
    """A drawer over a door, which open towards -y. The drawer's limits run backwards."""
    sides = [(x, 0, 0.175, 0.01, 0.3, 0.35) for x in (-0.155, 0.155)]
    case = _boxes(
        *sides, (0, 0.145, 0.175, 0.32, 0.01, 0.35), *((0, 0, z, 0.32, 0.3, 0.01) for z in (0.005, 0.21, 0.345))
    )
    walls = [(x, 0, 0.025, 0.006, 0.28, 0.05) for x in (-0.14, 0.14)]
    front = [(0, -0.145, 0.055, 0.29, 0.012, 0.11), (0, -0.17, 0.06, 0.014, 0.05, 0.05)]
    tray = _boxes((0, 0, 0.003, 0.28, 0.28, 0.006), *walls, (0, 0.135, 0.025, 0.28, 0.006, 0.05), *front)
    flap = _boxes((-0.16, -0.006, 0.1, 0.32, 0.01, 0.19), (-0.28, -0.03, 0.14, 0.014, 0.045, 0.06))
    return CABINET.format(case=case, tray=tray, flap=flap)


@pytest.fixture(scope="session")
def cabinet_urdf(tmp_path_factory):
    file = tmp_path_factory.mktemp("urdf") / "side_board.urdf"
    file.write_text(cabinet())
    return file


@pytest.fixture(scope="session")
def mug():
    """9 cm wide and tall, with walls of 4 mm and a floor of 6, and a handle that is a shell of its own."""
    cup = trimesh.creation.revolve(
        [(0, 0), (0.045, 0), (0.045, 0.09), (0.041, 0.09), (0.041, 0.006), (0, 0.006)], sections=32
    )
    handle = trimesh.creation.torus(0.024, 0.005, 20, 8).apply_transform(
        trimesh.transformations.rotation_matrix(np.pi / 2, [1, 0, 0])
    )
    handle = trimesh.boolean.difference(
        [handle.apply_translation([0.05, 0, 0.045]), trimesh.creation.cylinder(0.043, 1)]
    )
    return trimesh.util.concatenate([cup, handle])


@pytest.fixture(scope="session")
def shelf(tmp_path_factory, mug, cabinet_urdf):
    """The summary of a folder's import: a y-up mug in millimetres, a box with a texture, a cabinet and a bad file."""
    from PIL import Image

    folder = tmp_path_factory.mktemp("downloads")
    lying = trimesh.transformations.rotation_matrix(-np.pi / 2, [1, 0, 0])
    mug.copy().apply_transform(lying).apply_scale(1000).apply_translation([7, 30, -2]).export(
        folder / "Camp Mug_v2.STL", "stl"
    )
    box = trimesh.creation.box((0.05, 0.12, 0.08))
    picture = Image.fromarray(
        np.repeat([[[220, 20, 20]], [[20, 20, 220]]], 32, axis=0).repeat(8, axis=1).astype(np.uint8)
    )
    uv = np.column_stack([np.full(8, 0.5), 0.5 + 0.45 * np.sign(box.vertices[:, 1])])
    box.visual = trimesh.visual.TextureVisuals(uv, trimesh.visual.material.PBRMaterial(baseColorTexture=picture))
    box.export(folder / "012_tea_box.glb")
    (folder / cabinet_urdf.name).write_bytes(cabinet_urdf.read_bytes())
    (folder / "broken.obj").write_text("v 0 0 0\n")
    summary = asset_import(folder, workers=1, out=tmp_path_factory.mktemp("shelf"))
    return summary | {"by_name": {each["name"]: each for each in summary["assets"]}, "root": Path(summary["out"])}
