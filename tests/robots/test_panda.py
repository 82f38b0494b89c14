import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import mujoco
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from simgen.robots.build import PREFIX, TOOL_SITE, add_robot
from simgen.robots.spec import load_robot

# The maker's modified Denavit-Hartenberg table (a, d, alpha), whose last row is the flange.
QUARTER = np.pi / 2
DH = [
    (0, 0.333, 0),
    (0, 0, -QUARTER),
    (0, 0.316, QUARTER),
    (0.0825, 0, QUARTER),
    (-0.0825, 0.384, -QUARTER),
    (0, 0, QUARTER),
    (0.088, 0, QUARTER),
    (0, 0.107, 0),
]
LOW = [-2.8973, -1.7628, -2.8973, -3.0718, -2.8973, -0.0175, -2.8973]
HIGH = [2.8973, 1.7628, 2.8973, -0.0698, 2.8973, 3.7525, 2.8973]

# Joint angles, and the hand's position and quaternion at them in MuJoCo Menagerie's franka_emika_panda.
MENAGERIE = [
    (
        [0.79, -0.81, -2.66, -3.02, 1.82, 3.42, 0.62],
        [-0.044188, -0.032212, 0.078057],
        [-0.089028, -0.145701, -0.933351, -0.315754],
    ),
    (
        [1.33, 0.15, 2.52, -0.62, -2.88, 3.21, -2.7],
        [-0.240348, -0.154789, 1.077458],
        [0.90805, 0.077004, -0.269006, 0.311692],
    ),
    (
        [1.33, -1.14, 2.1, -1.45, -1.16, 1.58, -2.73],
        [-0.615043, -0.31785, 0.330726],
        [0.849876, -0.3892, -0.290975, -0.203883],
    ),
    (
        [-2.18, 0.6, 0.85, -1.22, -0.67, 3.74, 2.79],
        [-0.00524, -0.648168, 0.738692],
        [-0.210857, 0.03937, -0.502264, 0.837687],
    ),
]


def panda_spec():
    spec = mujoco.MjSpec()
    spec.compiler.degree = False
    add_robot(spec, load_robot("panda"))
    return spec


@pytest.fixture(scope="module")
def model():
    return mujoco.MjModel.from_xml_string(panda_spec().to_xml())


def posed(model, angles):
    data = mujoco.MjData(model)
    data.qpos[: len(angles)] = angles
    mujoco.mj_kinematics(model, data)
    return data


def random_angles(count):
    return np.random.default_rng(0).uniform(LOW, HIGH, (count, 7))


def test_the_tool_is_where_the_makers_parameters_put_it(model):
    for angles in random_angles(50):
        pos, turn = np.zeros(3), Rotation.identity()
        for (a, d, alpha), theta in zip(DH, [*angles, -np.pi / 4], strict=True):
            turn = turn * Rotation.from_euler("x", alpha)
            pos = pos + turn.apply([a, 0, d])
            turn = turn * Rotation.from_euler("z", theta)
        tool = posed(model, angles).site(TOOL_SITE)
        np.testing.assert_allclose(tool.xpos, pos + turn.apply([0, 0, 0.1034]), atol=1e-5)
        np.testing.assert_allclose(tool.xmat.reshape(3, 3), turn.as_matrix(), atol=1e-5)


@pytest.mark.parametrize(("angles", "pos", "quat"), MENAGERIE)
def test_the_hand_is_where_menageries_is(model, angles, pos, quat):
    hand = posed(model, angles).body(PREFIX + "hand")
    np.testing.assert_allclose(hand.xpos, pos, atol=1e-5)
    np.testing.assert_allclose(hand.xquat * np.sign(hand.xquat @ quat), quat, atol=1e-5)


@pytest.mark.slow
def test_every_link_is_where_robosuites_is(model, tmp_path):
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:", "-d", str(tmp_path)]
    if subprocess.run([*pip, "robosuite==1.5.2"], capture_output=True, check=False).returncode:
        pytest.skip("robosuite's wheel could not be downloaded")
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        root = ElementTree.fromstring(wheel.read("robosuite/models/assets/robots/panda/robot.xml"))
    for parent in list(root.iter()):
        parent[:] = [child for child in parent if child.tag not in ("asset", "geom")]
    theirs = mujoco.MjModel.from_xml_string(ElementTree.tostring(root, encoding="unicode"))
    for angles in random_angles(50):
        ours, other = posed(model, angles), posed(theirs, angles)
        for link in (f"link{number}" for number in range(1, 8)):
            np.testing.assert_allclose(ours.body(PREFIX + link).xpos, other.body(link).xpos, atol=1e-5)
            np.testing.assert_allclose(ours.body(PREFIX + link).xmat, other.body(link).xmat, atol=1e-5)
        # robosuite's flange is at 0.1065 m, and the maker's at 0.107.
        gap = np.linalg.norm(ours.body(PREFIX + "hand").xpos - other.body("right_hand").xpos)
        assert gap == pytest.approx(0.0005, abs=1e-5)


def test_joints_and_motors_have_the_makers_limits(model):
    assert model.jnt_limited.all()
    np.testing.assert_allclose(model.jnt_range, [*zip(LOW, HIGH, strict=True), (0, 0.04), (0, 0.04)])
    data = posed(model, load_robot("panda").arms[0].home)
    data.ctrl[:] = 1000
    mujoco.mj_forward(model, data)
    np.testing.assert_allclose(data.qfrc_actuator[:7], [87] * 4 + [12] * 3)


def test_the_robot_does_not_touch_itself_at_home(model):
    data = posed(model, [*load_robot("panda").arms[0].home, 0.04, 0.04])
    mujoco.mj_forward(model, data)
    assert data.ncon == 0


def test_the_look_changes_nothing_in_the_physics():
    bare = panda_spec()
    bare.discard_visual()
    ends = []
    for model in (panda_spec().compile(), bare.compile()):
        data = posed(model, load_robot("panda").arms[0].home)
        mujoco.mj_step(model, data, 200)
        ends.append((model.nmesh, data.qpos.tolist()))
    assert ends[0][0] > ends[1][0] == 0
    assert ends[0][1] == ends[1][1]
