import os
from pathlib import Path

import gymnasium as gym
import pytest

import simgen
from simgen import CheckFailed, InputError
from simgen.commands import robot_dress, robot_import
from simgen.robots.spec import load_robot

REAL = Path(os.environ.get("SIMGEN_ROBOTS", Path(__file__).parents[4] / "shared/data/robots"))
real = pytest.mark.skipif(not REAL.is_dir(), reason="It needs the makers' files, in SIMGEN_ROBOTS.")
FIVE = (0, 1, 2, 4, 5)


def test_an_imported_robot_stands_alone_and_its_name_stays_text(tmp_path, urdf):
    (model := tmp_path / "arm.urdf").write_text(urdf(keep=FIVE).replace('"j1"', '"&lt;i>j1"'))
    summary = robot_import(model, out=tmp_path / "out")
    assert (summary["name"], summary["works"], summary["arms"][0]["joints"][0]) == ("test_arm", True, "<i>j1")
    assert "<i>j1" not in (tmp_path / "out/report.html").read_text()
    assert robot_import(model, out=tmp_path / "out") == summary
    model.write_text(urdf(None, FIVE))
    with pytest.raises(InputError, match="other settings"):
        robot_import(model, out=tmp_path / "out")
    model.unlink()
    env = gym.make("simgen/Lift-v0", robot=tmp_path / "out", refine=False)
    assert env.task.robot == str((tmp_path / "out" / summary["file"]).resolve())
    observation, expert, done = env.reset(seed=0)[0], simgen.expert(env), False
    while not done:
        observation, _, ended, cut, info = env.step(expert(observation))
        done = ended or cut
    assert info["is_success"]


@pytest.mark.slow
def test_a_gripper_that_fails_its_trial_is_replaced(tmp_path, urdf):
    (model := tmp_path / "arm.urdf").write_text(urdf(keep=FIVE).replace('0.035"', '0.01"'))
    summary = robot_import(model, out=tmp_path / "out")
    assert summary["works"] and "passed 0 of 10" in summary["unknown"][-1]


@pytest.mark.slow
def test_a_robot_that_fails_its_trial_is_still_written(tmp_path, urdf):
    (model := tmp_path / "arm.urdf").write_text(
        urdf(None, FIVE).replace('lower="-3.0" upper="3.0"', 'lower="-0.05" upper="0.05"')
    )
    with pytest.raises(CheckFailed, match="failed most of its trial") as failure:
        robot_import(model, out=tmp_path / "out")
    assert failure.value.summary["trial"]["failures"] and load_robot(tmp_path / "out/robot.yaml").name == "test_arm"


@real
@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "gripper"),
    [
        ("so101/so101_new_calib.xml", "one swinging jaw"),
        ("so101/so101_new_calib.urdf", "one swinging jaw"),
        ("tidybot/stanford_tidybot/tidybot.xml", "2 linked fingers"),
        ("aloha/scene.xml", "2 sliding fingers"),
    ],
)
def test_real_robots_pick_and_place_with_their_own_grippers(tmp_path, file, gripper):
    summary = robot_import(REAL / file, out=tmp_path / "out")
    assert summary["gripper"] == gripper and summary["trial"]["successes"] >= 8


@real
@pytest.mark.slow
@pytest.mark.parametrize(
    ("robot", "folder", "last"),
    [
        ("so101", "so101/assets", "moving_jaw"),
        ("aloha", "aloha", "right_finger_b"),
        ("mobile", "tidybot", "bracelet_link"),
        ("dexterous", "wonik_allegro", "th_distal"),
        ("humanoid", "unitree_g1", "right_six_link"),
    ],
)
def test_built_in_robots_wear_their_makers_meshes(tmp_path, robot, folder, last):
    summary = robot_dress(robot, meshes=REAL / folder, out=tmp_path / "out")
    assert last in summary["dressed"]
    links = load_robot(tmp_path / "out" / summary["file"]).links
    assert [link.replace(covers=()) for link in links] == list(load_robot(robot).links)
