import gc
import os
from pathlib import Path

import mujoco
import numpy as np
import pytest
import trimesh

from simgen.core.errors import InputError, SimgenError
from simgen.physics import gl
from simgen.physics.render import QUALITIES, Renderer
from simgen.physics.visuals import add_visual

pytestmark = pytest.mark.skipif(gl.backend() is None, reason="no working OpenGL")

# From above, x runs right and y up, and a metre is 50 of 100 pixels. The table ends at x = 0.7.
SCENE = """
<mujoco><worldbody>
  <camera name="top" pos="0 0 10" fovy="11.42"/>
  <light type="directional" pos="0 0 2" dir="1 0 -1" diffuse=".3 .3 .3" specular="0 0 0"/>
  <geom name="table" type="box" size="0.85 1 0.02" pos="-0.15 0 -0.02" rgba=".8 .8 .8 1"/>
  <geom type="box" size="2 2 0.02" pos="0 0 -2" rgba=".8 .8 .8 1"/>
</worldbody></mujoco>
"""


def cubes(*positions):
    spec = mujoco.MjSpec.from_string(SCENE)
    for index, pos in enumerate(positions):
        body = spec.worldbody.add_body(pos=pos)
        add_visual(spec, body, f"cube{index}", trimesh.creation.box([0.2] * 3), (1, 0, 0, 1))
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)
    return model, data


def red(image):
    return np.argwhere(image[..., 0] > image[..., 1].astype(int) + 50)


@pytest.mark.parametrize("quality", QUALITIES)
def test_images_are_upright_unmirrored_and_repeatable(quality):
    model, data = cubes((-0.5, 0.5, 0.1))
    with Renderer(model, (100, 151), quality) as renderer:
        image = renderer.render(data, "top")
        assert np.array_equal(image, renderer.render(data, "top"))
    assert (image.shape, image.dtype, image.flags.c_contiguous) == ((100, 151, 3), np.uint8, True)
    np.testing.assert_allclose(red(image).mean(axis=0), (24.5, 50), atol=1.5)


def test_a_frame_does_not_depend_on_the_one_before_it():
    model, data = cubes((0, 0, 0.3))
    with Renderer(model, (100, 100)) as used, Renderer(model, (100, 100)) as fresh:
        first = used.render(data, "top")
        model.body_pos[1, 0] = -0.1
        mujoco.mj_forward(model, data)
        second = used.render(data, "top")
        assert np.array_equal(second, fresh.render(data, "top"))
    assert not np.array_equal(first, second)


def test_a_shadow_falls_along_the_light_once_and_only_on_the_table():
    # The first two cubes' shadows coincide at x = 0, and the third's straddles the table's edge.
    model, data = cubes((-0.4, 0, 0.4), (-0.8, 0, 0.8), (0.3, 0.6, 0.4))
    with Renderer(model, (100, 100)) as renderer:
        grey = renderer.render(data, "top")[..., 1].astype(float)
    assert grey[50, 50] / grey[80, 50] == pytest.approx(0.7, abs=0.02)
    assert grey[20, 82] / grey[80, 82] == pytest.approx(0.7, abs=0.02)
    assert grey[20, 88] / grey[80, 88] == pytest.approx(1, abs=0.02)


def test_a_shadow_is_whole_where_the_frame_before_had_one():
    model, data = cubes((-0.4, 0, 0.4))
    with Renderer(model, (100, 100)) as renderer:
        for _ in range(2):
            grey = renderer.render(data, "top")[..., 1].astype(float)
            assert grey[50, 50] / grey[80, 50] == pytest.approx(0.7, abs=0.02)


def test_large_images_and_presets_leave_the_model_as_it_was():
    model, data = cubes((0, 0, 0.1))
    before = model.vis.global_.offwidth, model.vis.quality.offsamples, model.vis.quality.shadowsize
    with Renderer(model, (600, 900)) as renderer:
        np.testing.assert_allclose(red(renderer.render(data, "top")).mean(axis=0), (299.5, 449.5), atol=1)
    assert (model.vis.global_.offwidth, model.vis.quality.offsamples, model.vis.quality.shadowsize) == before


def test_an_uploaded_mesh_shows_its_new_size():
    model, data = cubes((0, 0, 0.2))
    with Renderer(model, (100, 100)) as renderer:
        area = len(red(renderer.render(data, "top")))
        model.mesh_vert[:] *= 2
        renderer.upload_meshes(np.arange(1))
        image = renderer.render(data, "top")
    assert len(red(image)) == pytest.approx(4 * area, rel=0.2)
    assert image[50, 77, 1] < 0.8 * image[80, 77, 1]  # its shadow now ends at x = 0.6, where it ended at 0.4


def test_renderers_outlive_one_another():
    model, data = cubes((0, 0, 0.1))
    closed, kept, dropped = (Renderer(model, (40, 40)) for _ in range(3))
    image = kept.render(data, "top")
    assert len(red(image))
    closed.close()
    closed.close()
    del dropped
    gc.collect()
    assert np.array_equal(kept.render(data, "top"), image)
    with pytest.raises(SimgenError, match="closed"):
        closed.render(data, "top")


@pytest.mark.skipif(not Path("/proc/self/statm").exists(), reason="reads the resident size from /proc")
def test_memory_stays_flat_over_uploads_and_frames():
    spec = mujoco.MjSpec.from_string(SCENE)
    add_visual(spec, spec.worldbody.add_body(pos=[0, 0, 1]), "ball", trimesh.creation.icosphere(3, 0.2), (1, 0, 0, 1))
    model = spec.compile()
    data = mujoco.MjData(model)
    mujoco.mj_forward(model, data)

    def megabytes_after(resets):
        for _ in range(resets):
            renderer.upload_meshes([0])
            renderer.render(data, "top")
        return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6

    with Renderer(model, (32, 32)) as renderer:
        warm = megabytes_after(300)
        assert megabytes_after(600) - warm < 8  # a mesh kept at each upload would be 20 or more


@pytest.mark.parametrize("resolution", [(0, 8), (8, 10**6), (8.5, 8), (8,), "64"])
def test_a_bad_resolution_is_refused(resolution):
    with pytest.raises(InputError, match="a height and a width"):
        Renderer(cubes()[0], resolution)


def test_a_scene_with_no_mesh_or_table_is_drawn():
    for text in (SCENE, SCENE.replace('name="table"', "")):
        model = mujoco.MjModel.from_xml_string(text)
        data = mujoco.MjData(model)
        mujoco.mj_forward(model, data)
        with Renderer(model, (8, 8)) as renderer:
            assert renderer.render(data, "top").all()


def test_an_unknown_camera_or_quality_lists_the_known_ones():
    model, data = cubes()
    with pytest.raises(InputError, match="balanced, fast, high"):
        Renderer(model, (8, 8), "best")
    with Renderer(model, (8, 8)) as renderer, pytest.raises(InputError, match="Choose from: top"):
        renderer.render(data, "side")
