import itertools

import mujoco
import numpy as np
import pytest

from simgen.core.seeding import rng
from simgen.physics import flat_shadows
from simgen.robots import load_robot
from simgen.robots.build import PREFIX, TOOL_SITE, WRIST_CAMERA, add_robot
from simgen.scenes.appearance import Appearance
from simgen.scenes.interiors import INTERIORS
from simgen.scenes.room import FRONT_CAMERA, TABLE, add_room


@pytest.fixture(scope="module")
def room():
    return build_room("table")


def build_room(setting):
    spec = mujoco.MjSpec()
    spec.compiler.degree = False
    add_room(spec, load_robot("panda"), setting)
    add_robot(spec, load_robot("panda"))
    model = mujoco.MjModel.from_xml_string(spec.to_xml())
    data = mujoco.MjData(model)
    data.qpos[:] = [*load_robot("panda").arms[0].home, 0.04, 0.04]
    mujoco.mj_forward(model, data)
    return model, data


def in_image(room, camera, point):
    """Where a point falls in a square image, from -1 to 1, with y up."""
    model, data = room
    local = (point - data.camera(camera).xpos) @ data.camera(camera).xmat.reshape(3, 3)
    assert local[2] < 0
    return local[:2] / -local[2] / np.tan(np.radians(model.camera(camera).fovy[0] / 2))


def test_the_table_top_is_the_rooms_only_solid_and_takes_the_shadows(room):
    model, _ = room
    solid = np.flatnonzero((model.geom_bodyid == 0) & (model.geom_contype | model.geom_conaffinity > 0))
    assert [model.geom(index).name for index in solid] == [TABLE] == [flat_shadows.RECEIVER]
    assert model.geom(TABLE).pos[2] + model.geom(TABLE).size[2] == 0


def test_the_front_camera_sees_the_arm_the_work_area_and_a_cabinets_front(room):
    _, data = room
    work_area = itertools.product((0.27, 0.68), (-0.48, 0.33), (0, 0.3))
    cabinet_front = itertools.product((0.2, 0.73), (0.27, 0.47), (0, 0.45))
    hand_over_top_drawer = (0.45, 0.3, 0.65)
    for point in [*data.xpos[1:], *work_area, *cabinet_front, hand_over_top_drawer]:
        assert np.abs(in_image(room, FRONT_CAMERA, np.array(point))).max() < 1, point


@pytest.mark.parametrize("setting", INTERIORS)
def test_in_any_room_and_appearance_the_front_camera_sees_the_hand_and_where_objects_start(setting):
    model, data = room = build_room(setting)
    points = [data.site(TOOL_SITE).xpos, *itertools.product((0.36, 0.73), (-0.31, 0.31), (0, 0.2))]
    for seed in range(200):
        with Appearance.draw(rng(seed), None).worn_by(model):
            mujoco.mj_camlight(model, data)
            assert max(np.abs(in_image(room, FRONT_CAMERA, np.array(point))).max() for point in points) < 1


def test_the_wrist_camera_sees_the_fingertips_at_the_bottom_and_what_lies_beyond_them_in_the_middle(room):
    _, data = room
    for finger in (data.body(PREFIX + name) for name in ("left_finger", "right_finger")):
        x, y = in_image(room, WRIST_CAMERA, finger.xpos + finger.xmat.reshape(3, 3) @ [0, 0, 0.054])
        assert abs(x) < 0.9
        assert -0.9 < y < -0.4
    tool = data.site(TOOL_SITE)
    assert np.abs(in_image(room, WRIST_CAMERA, tool.xpos + tool.xmat.reshape(3, 3) @ [0, 0, 0.15])).max() < 0.2


@pytest.mark.parametrize("side", ["left", "right"])
def test_the_cabinet_does_not_hide_what_is_put_beside_it(make_worlds, solve, forwarded, side):
    worlds = make_worlds(f"put the can {side} of the cabinet")
    for seed in range(4):
        worlds.reset(0, seed)
        assert solve(worlds) == "success"
        model, data = forwarded(worlds)
        eye, hit = data.camera(FRONT_CAMERA).xpos, np.zeros(1, np.int32)
        mujoco.mj_ray(model, data, eye, data.body("can").xipos - eye, None, 1, -1, hit)
        assert not model.body(model.geom_bodyid[hit[0]]).name.startswith("cabinet")
