"""Many tasks, several robots and held-out splits in one job."""

import json
import pickle
import sys

import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen import CheckFailed, InputError
from simgen.commands.generate_request import read_request
from simgen.core import splits
from simgen.core.jobs import Job
from simgen.datasets import actors
from simgen.datasets.episodes import Dataset, open_episode
from simgen.datasets.lerobot import LeRobotReader
from simgen.datasets.recipe import Recipe
from simgen.envs.padding import Padding
from simgen.robots import load_robot
from simgen.tasks.library import load_task
from simgen.tasks.refinement import has_evidence
from simgen.world.start import CELL

STATES = {"cameras": [], "workers": 1}
STATE = "observation.environment_state"


def write_suite(folder, *names):
    (folder / "suite.yaml").write_text(json.dumps({"tasks": {name: name for name in names}}))
    return folder / "suite.yaml"


def write_robot(folder):
    """A Panda with a longer stride, under the same name."""
    panda = load_robot("panda")
    panda.replace(control=panda.control.replace(position_step=0.06)).save(folder / "brisk.yaml")
    return folder / "brisk.yaml"


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    keys = {"hold_out": ["assets", "layout"], "test_episodes": 1, "hold_out_objects": ["basket"], **STATES}
    source = write_suite(folder, "pick_place", "open_drawer", "lift")
    return folder / "data", simgen.generate(source, episodes=2, out=folder / "data", **keys)


@pytest.fixture(scope="module")
def robots(tmp_path_factory):
    folder = tmp_path_factory.mktemp("robots")
    keys = {"robot": ["panda", write_robot(folder)], "refine": False, "action_mode": "ee_delta", **STATES}
    summary = simgen.generate("reach", episodes=2, out=folder / "data", **keys)
    (folder / "brisk.yaml").unlink()
    return folder / "data", summary


def test_splits_are_ranges_that_share_no_variant_square_or_held_out_family(suite):
    root, summary = suite
    reader = LeRobotReader(root)
    assert reader.info["splits"] == {"train": "0:4", "test": "4:6", "test_objects": "6:8"}
    assert [(task["name"], task["episodes"]) for task in summary["tasks"]] == [
        ("lift", 3),
        ("open_drawer", 3),
        ("pick_place", 2),
    ]
    assert len({episode.extra["seed"] for episode in reader}) == summary["episodes"] == 8
    for episode in reader:
        name, (x, y) = episode.extra["split"], episode.columns[STATE][0, 1:3]
        assert (episode.extra["task_name"] == "pick_place") == (name == "test_objects")
        assert splits.belongs(episode.extra["variant"], "test") == (name == "test")
        assert splits.belongs(splits.cell(x, y, CELL), "test") == (name == "test")
    assert simgen.replay(root)["identical"] == 8


def test_the_padded_state_is_the_environments_by_name_with_zeros_in_empty_slots(suite):
    dataset = Dataset(suite[0])
    contents = dataset.manifest.contents
    names = LeRobotReader(suite[0]).info["features"][STATE]["names"]
    assert contents.tasks["pick_place"].slots.objects == ("can", "basket")
    for number in (0, 2, 6):
        episode, trace = dataset.read(number)
        slots, keys = contents.tasks[trace.key.task].slots, {"hold_out": ["assets", "layout"]}
        env = gym.make("simgen/Task-v0", task=trace.key.task, variant=trace.key.variant, **keys).unwrapped
        observation, _ = env.reset(seed=trace.seed)
        expected = {"progress": observation[env.observation_layout["progress"]]}
        for kind, filled in (("object", slots.objects), ("part", slots.parts)):
            for slot, name in enumerate(filled):
                own = [part for key, part in env.observation_layout.items() if key.rpartition(".")[0] == name]
                expected[f"{kind}{slot}"] = np.concatenate([[1], *(observation[part] for part in own)])
        stored, owners = episode.columns[STATE][0], np.array([name.partition(".")[0] for name in names])
        for slot in set(owners):
            assert (stored[owners == slot] == expected.get(slot, 0)).all(), slot
        state = observation[env.observation_layout["state"]]
        assert np.array_equal(contents.padding.pad(env.blueprint, state), stored)
    with pytest.raises(InputError, match="has room for 1 and 0"):
        Padding(objects=1, parts=0).pad(env.blueprint, state)


def test_slots_go_by_the_plan_and_not_by_the_scene(make_worlds):
    task = load_task("pick_place")
    worlds = make_worlds(task.replace(scene=task.scene.replace(objects=task.scene.objects[::-1])))
    worlds.reset(0, 0)
    padded = Padding(objects=3, parts=1).pad(worlds.blueprint, worlds.observations[0, worlds.layout["state"]])
    assert np.array_equal(padded[1:4], worlds.observations[0, worlds.layout["can.pos"]])


def test_labels_follow_what_the_hand_does(suite):
    columns = Dataset(suite[0]).read(6)[0].columns
    labels = list(dict.fromkeys(zip(columns["plan_step"], columns["skill"], columns["subtask"], strict=True)))
    assert labels == [
        (0, "pick", "grasp the can"),
        (1, "place", "put the can in the basket"),
        (2, "finish", "hold still"),
    ]
    height, gripped = columns[STATE][:, 3], columns[STATE][:, 14]
    assert np.argmax(columns["skill"] == "place") == np.argmax(gripped) > 10
    assert height[columns["skill"] == "pick"].max() < 0.005 < 0.03 < height[columns["skill"] == "place"].max()


def test_the_cards_command_makes_a_suite_again(suite, run_card, checksums):
    assert checksums(run_card(suite[0])) == checksums(suite[0])


def test_a_task_that_cannot_be_done_is_left_out_and_the_others_are_as_without_it(suite, tmp_path):
    task = load_task("lift")
    task.save(tmp_path / "tasks/lift.yaml")
    wide = task.scene.replace(objects=[task.scene.objects[0].replace(size=(0.12, 0.12, 0.12))])
    task.replace(scene=wide, instruction="lift <b>it</b>").save(tmp_path / "tasks/a crate.yaml")
    with pytest.raises(CheckFailed, match=r"1 of 2 tasks .* a crate on panda.* no way to hold it"):
        simgen.generate(tmp_path / "tasks", episodes=1, hold_out=["assets", "layout"], out=tmp_path / "out", **STATES)
    (ours,), theirs = LeRobotReader(tmp_path / "out"), LeRobotReader(suite[0]).episode(0)
    assert np.array_equal(ours.columns["action"], theirs.columns["action"])
    assert [path.name for path in (tmp_path / "out/tasks").iterdir()] == ["lift.yaml"]
    assert "lift &lt;b&gt;it" in (tmp_path / "out/report.html").read_text()


def test_a_faulty_file_in_a_folder_is_named_before_anything_is_written(tmp_path):
    load_task("lift").save(tmp_path / "tasks/good.yaml")
    (tmp_path / "tasks/bad.yaml").write_text("instruction: 3")
    with pytest.raises(InputError, match="In the task bad"):
        simgen.generate(tmp_path / "tasks", out=tmp_path / "out", **STATES)
    assert not (tmp_path / "out").exists()


def test_a_built_in_suite_is_recorded_as_it_was_designed():
    (order,) = read_request("tabletop", [None], Recipe(episodes=1)).orders
    assert len(order.tasks) == 50 and has_evidence(order.tasks["heat_pan"])


def test_each_robot_has_a_dataset_of_its_own_that_outlives_its_file(robots, run_card, checksums, tmp_path):
    root, summary = robots
    assert [(each["folder"], each["episodes"]) for each in summary["datasets"]] == [("panda", 2), ("brisk", 2)]
    steps = [open_episode(root / name, 0).blueprint.scene.robot.control.position_step for name in ("panda", "brisk")]
    assert steps == [0.05, 0.06]
    assert simgen.replay(root, format="minari", out=tmp_path / "both")["identical"] == 4
    assert simgen.replay(tmp_path / "both/brisk")["identical"] == 2
    with pytest.raises(InputError, match="for each robot"):
        open_episode(root, 0)
    assert checksums(run_card(root / "brisk")) == checksums(root / "brisk")


def test_shards_need_no_file_of_the_machine_that_sends_them(tmp_path, monkeypatch, checksums):
    """No cluster is joined. The work is pickled, and runs here once the robot's and the policy's files are gone."""
    source = "def act(seen): return [*(30 * (seen[29:32] + [0, 0, seen[34] + 0.01])), 0, 0, 0, -1]"
    (policy := tmp_path / "far_policy.py").write_text(source)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(actors, "_carried", {})
    monkeypatch.syspath_prepend(tmp_path)
    keys = {"robot": write_robot(tmp_path), "policy": "far_policy:act", "episodes": 1, "refine": False, **STATES}
    simgen.generate(write_suite(tmp_path, "reach"), out="local", **keys)
    run = Job.run

    def afar(job, work, shards, runner, address, **rest):
        for file in (policy, keys["robot"]):
            file.unlink(missing_ok=True)
        sys.modules.pop("far_policy", None)
        return run(job, *pickle.loads(pickle.dumps((work, shards))), **rest)

    monkeypatch.setattr(Job, "run", afar)
    simgen.generate("suite.yaml", out="far", runner="ray", address="127.0.0.1:1", **keys)
    assert checksums(tmp_path / "far") == checksums(tmp_path / "local")


def test_a_suite_of_which_nothing_can_be_done_leaves_a_report_and_no_dataset(tmp_path):
    task = load_task("lift")
    wide = task.scene.replace(objects=[task.scene.objects[0].replace(size=(0.12, 0.12, 0.12))])
    task.replace(scene=wide).save(tmp_path / "tasks/crate.yaml")
    with pytest.raises(CheckFailed, match=r"no way to hold it.* There is no dataset"):
        simgen.generate(tmp_path / "tasks", out=tmp_path / "out", **STATES)
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == [".job", "report.html", "summary.json"]
    assert "left out" in (tmp_path / "out/report.html").read_text()
