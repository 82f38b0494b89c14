import re

import mujoco
import numpy as np
import pytest
import trimesh

from simgen.core.errors import InputError
from simgen.robots.build import PREFIX, add_robot
from simgen.robots.importing.conversion import FITTED, convert
from simgen.robots.importing.covers import covers
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.reading import read_source
from simgen.robots.importing.source import Shape
from simgen.robots.posing import Poser
from simgen.studies.robot_trial import try_robot

FIVE = (0, 1, 2, 4, 5)  # which are quicker to find a home for than six


def imported(folder, text, **keys):
    (folder / "model.xml").write_text(text)
    return *convert(read_source(folder / "model.xml", notes := Notes()), notes, "it", **keys), notes


def at_home(robot):
    spec = mujoco.MjSpec()
    spec.compiler.degree = False
    add_robot(spec, robot)
    data = mujoco.MjData(model := spec.compile())
    Poser(robot, model).rest(data.qpos)
    mujoco.mj_forward(model, data)
    return model, data


@pytest.mark.parametrize(
    ("gripper", "kind", "opening"),
    [
        ("sliding", "2 sliding fingers", 0.07),
        ("linked", "2 linked fingers", 2 * 0.06 * np.sin(0.7)),
        ("swinging", "one swinging jaw", None),
        (None, FITTED, 0.085),
    ],
)
def test_each_kind_of_gripper_is_found_and_picks_and_places(tmp_path, urdf, gripper, kind, opening):
    robot, found, notes = imported(tmp_path, urdf(gripper, FIVE))
    assert found == kind
    assert any("no gripper" in each for each in notes.unknown) == (gripper is None)
    assert opening is None or robot.max_opening == pytest.approx(opening, abs=0.001)
    model, data = at_home(robot)
    assert data.ncon == 0 and data.site_xmat[0, 8] < -0.99 and abs(data.site_xpos[0, 1]) < 0.01
    # The stroke is true of the pads that are simulated, and the tool's point lies between them.
    grip = robot.arms[0].gripper.stroke[len(robot.arms[0].gripper.stroke) // 2]
    Poser(robot, model).open(data.qpos, 0, grip.opening)
    mujoco.mj_forward(model, data)
    point = data.site_xpos[0] + data.site_xmat[0].reshape(3, 3) @ grip.shift
    for (finger,), side in zip(robot.arms[0].gripper.fingers, (1, -1), strict=True):
        pad = model.body(PREFIX + finger).geomadr[0]
        pad_pose, across = (data.geom_xpos[pad], data.geom_xmat[pad], model.geom_size[pad]), data.site_xmat[0, 1::3]
        away = mujoco.mju_rayGeom(*pad_pose, point, side * across, mujoco.mjtGeom.mjGEOM_BOX)
        assert away == pytest.approx(grip.opening / 2, abs=0.002)
    assert try_robot(robot, 0).successes >= 8


def test_a_file_of_joints_alone_gets_shapes_masses_and_motors(tmp_path, urdf):
    text = re.sub(r"<(visual|collision|inertial)>.*?</\1>|<limit [^>]*>", "", urdf(keep=FIVE))
    robot, kind, notes = imported(tmp_path, text.replace("revolute", "continuous"))
    assert kind == FITTED
    for words in ("given rods", "Masses", "Efforts", "Top speeds", "its fingers have no shapes"):
        assert words in " ".join(notes.unknown)
    model, data = at_home(robot)
    data.joint(PREFIX + "j2").qpos, data.joint(PREFIX + "j3").qpos = np.pi / 2, 0
    mujoco.mj_forward(model, data)
    assert 2 < robot.joints["j2"].max_effort / abs(data.joint(PREFIX + "j2").qfrc_bias[0]) < 6


def test_a_rover_is_taken_from_its_scene_and_given_a_table_that_it_reaches(tmp_path, mjcf):
    robot, _, notes = imported(tmp_path, mjcf)
    assert robot.wheeled and robot.base.table_height < 0.35
    assert robot.base.radius == pytest.approx(0.2 * 2**0.5, abs=0.002) and robot.reach[0] > robot.base.radius
    assert [joint.name for joint in robot.arm_joints] == ["j1", "j2", "j3", "j4", "j5"]
    assert robot.links[0].mass == pytest.approx(40) and robot.links[1].pos == pytest.approx((0.05, 0, 0.32))
    assert "toy" in notes.assumed[0]
    assert try_robot(robot, 0).successes >= 8


def test_two_arms_are_ordered_and_tool_picks_one(tmp_path, urdf):
    one = urdf(keep=FIVE).partition('"Test Arm">')[2].removesuffix("</robot>\n")
    text = '<robot name="pair"><link name="rig"/>'
    for side, x in (("p", -0.25), ("q", 0.25)):
        text += re.sub(r'\b(name|link|joint)="', rf'\1="{side}', one)
        text += f'<joint name="{side}" type="fixed"><parent link="rig"/><child link="{side}l0"/>'
        text += f'<origin xyz="{x} 0 0"/></joint>'
    robot = imported(tmp_path, text + "</robot>")[0]
    assert at_home(robot)[1].site_xpos[:, 1] == pytest.approx((0.25, -0.25), abs=0.01)
    assert [arm.tool.link for arm in imported(tmp_path, text + "</robot>", tool="qflange")[0].arms] == ["ql6"]


@pytest.mark.parametrize(
    ("keep", "keys", "message"),
    [((0, 1, 2), {}, "longest row has 3"), (FIVE, {"tool": "flang"}, "Did you mean 'flange'")],
)
def test_what_is_no_arm_is_refused_with_the_reason(tmp_path, urdf, keep, keys, message):
    with pytest.raises(InputError, match=message):
        imported(tmp_path, urdf(keep=keep), **keys)


def test_covers_keep_their_shape_within_the_budget():
    ball = trimesh.creation.icosphere(5, 0.1)
    (cover,) = covers({"ball": [Shape(ball, (1, 0, 0, 1))]}, 1000)["ball"]
    assert 300 < len(cover.mesh.faces) <= 1000
    assert np.linalg.norm(cover.mesh.vertices, axis=1) == pytest.approx(0.1, abs=0.003)
