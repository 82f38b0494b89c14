import html
import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pyarrow.parquet as pq
import pytest

import simgen
from simgen import CheckFailed, InputError
from simgen.cli import main
from simgen.commands import generate_preparation
from simgen.core.seeding import derive
from simgen.core.stats import wilson
from simgen.datasets.lerobot import LeRobotReader
from simgen.datasets.recipe import MAX_ATTEMPTS
from simgen.datasets.recorder import PILOT_EPISODES
from simgen.physics import gl
from simgen.scenes.layout import LayoutError
from simgen.tasks.library import load_task
from simgen.world.worlds import Worlds

needs_gl = pytest.mark.skipif(gl.backend() is None, reason="needs OpenGL")

POLICIES = """
import numpy as np
number = 3
def short(observation): return np.zeros(3)
def words(observation): return "left"
def broken(observation): return 1 / 0
class Later:
    def reset(self, mask): self.steps = 0
    def __call__(self, observation):
        self.steps += 1
        return np.full(7, np.nan if self.steps > 5 else 0.0)
later = Later()
def reach(observation):
    offset, size = observation[29:32], observation[32:35]
    return [*(30 * (offset + [0, 0, size[2] + 0.01])), 0, 0, 0, -1]
"""


def data_of(root):
    """Every file that must not depend on how the job ran."""
    files = (path for path in root.rglob("*") if path.is_file() and ".job" not in path.parts)
    return {str(f.relative_to(root)): f.read_bytes() for f in files if f.name not in ("summary.json", "report.html")}


def simgen_process(*words, **environment):
    command = [sys.executable, "-m", "simgen.cli", *map(str, words)]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=os.environ | environment, stdout=pipe, stderr=pipe, text=True)


def fail_layouts(monkeypatch, seeds):
    reset = Worlds.reset

    def unlucky(worlds, world, seed=None, scales=None):
        if seed in seeds:
            raise LayoutError("no room", "box")
        return reset(worlds, world, seed, scales)

    monkeypatch.setattr(Worlds, "reset", unlucky)


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    root = tmp_path_factory.mktemp("filmed") / "data"
    return root, simgen.generate("lift", episodes=2, resolution=(48, 64), workers=1, out=root)


@pytest.fixture(scope="module")
def states(tmp_path_factory):
    root = tmp_path_factory.mktemp("states") / "data"
    return root, simgen.generate("lift", episodes=9, seed=5, cameras=[], workers=1, out=root)


def test_the_summary_agrees_with_the_stored_episodes(states):
    root, summary = states
    episodes = list(LeRobotReader(root))
    assert summary == json.loads((root / "summary.json").read_text())
    assert (summary["episodes"], summary["frames"]) == (9, sum(episode.length for episode in episodes))
    assert summary["attempts"] == pq.read_metadata(root / "replay/attempts.parquet").num_rows
    assert (summary["low"], summary["high"]) == wilson(9, summary["attempts"])
    assert [episode.extra["variant"] for episode in episodes] == [0, 1, 2, 3, 4, 5, 6, 7, 0]
    x = [episode.columns["observation.environment_state"][0, 0] for episode in episodes]
    assert summary["spread"]["box"]["x"] == pytest.approx([min(x), max(x)], abs=1e-4)
    for episode in episodes:
        last = [episode.length - 1]
        assert np.flatnonzero(episode.columns["next.success"]).tolist() == last
        assert np.flatnonzero(episode.columns["next.done"]).tolist() == last


@needs_gl
def test_an_environment_repeats_an_episode_from_its_seed_with_each_frame_before_its_action(filmed):
    root, _ = filmed
    episode = LeRobotReader(root).episode(1)
    keywords = {"variant": episode.extra["variant"], "cameras": ["front", "wrist"], "resolution": (48, 64)}
    env = gym.make("simgen/Task-v0", task=root / "task.yaml", **keywords)
    observation, _ = env.reset(seed=episode.extra["seed"])
    drawn = []
    for t, action in enumerate(episode.columns["action"]):
        assert np.array_equal(observation["proprio"], episode.columns["observation.state"][t])
        assert np.array_equal(observation["state"], episode.columns["observation.environment_state"][t])
        drawn.append(observation["wrist"])
        observation, reward, _, _, info = env.step(action)
        assert np.float32(reward) == episode.columns["next.reward"][t]
    env.close()
    assert info["is_success"]
    drawn, stored = np.array(drawn, float), np.array(list(episode.videos["wrist"].frames()), float)
    aligned = np.abs(stored - drawn).mean()
    assert aligned < min(6, np.abs(stored[1:] - drawn[:-1]).mean(), np.abs(stored[:-1] - drawn[1:]).mean())


def test_two_workers_write_the_bytes_that_one_does(filmed, tmp_path):
    simgen.generate("lift", episodes=2, resolution=(48, 64), workers=2, out=tmp_path)
    assert data_of(tmp_path) == data_of(filmed[0])


def test_the_reports_command_makes_the_same_data_again(states):
    root, _ = states
    (line,) = re.findall("<pre>(simgen generate .*)</pre>", (root / "report.html").read_text())
    assert main([*shlex.split(html.unescape(line))[1:], "workers=1"]) == 0
    assert data_of(root.with_name("data-again")) == data_of(root)


def test_a_killed_job_resumes_without_verifying_again(tmp_path, monkeypatch, halting):
    sentence, keys = "lift the can", {"episodes": 12, "cameras": [], "workers": 1}
    words = ["generate", sentence, "episodes=12", "cameras=[]", "workers=1", f"out={tmp_path / 'killed'}"]
    job = subprocess.run([*halting(signal.SIGKILL, shards=3), *words])
    assert job.returncode == -signal.SIGKILL and not (tmp_path / "killed/summary.json").exists()
    with pytest.raises(InputError, match="has not finished"):
        simgen.replay(tmp_path / "killed")

    whole = simgen.generate(sentence, out=tmp_path / "whole", **keys)
    monkeypatch.setattr(generate_preparation, "verify", lambda task: pytest.fail("verified again"))
    resumed = simgen.generate(sentence, out=tmp_path / "killed", **keys)
    assert data_of(tmp_path / "killed") == data_of(tmp_path / "whole")
    assert resumed["verification"] == whole["verification"] and resumed["verification"]["accepted"]
    assert resumed["cpu_seconds"] > resumed["verification_cpu_seconds"] > 0


def test_a_finished_job_is_left_alone_and_other_settings_are_refused(states):
    root, summary = states
    before = data_of(root)
    assert simgen.generate("lift", episodes=9, seed=5, cameras=[], out=root) == summary
    with pytest.raises(InputError, match="seed was 5, now 6"):
        simgen.generate("lift", episodes=9, seed=6, cameras=[], out=root)
    assert data_of(root) == before


def test_a_finished_job_with_one_flipped_byte_is_not_taken_for_done(states, tmp_path):
    root = shutil.copytree(states[0], tmp_path / "data")
    table = root / "data/chunk-000/file-000.parquet"
    table.write_bytes(table.read_bytes().replace(b"PAR1", b"PAR2", 1))
    with pytest.raises(InputError, match=r"file-000\.parquet was altered"):
        simgen.generate("lift", episodes=9, seed=5, cameras=[], out=root)


def test_a_failed_layout_counts_as_an_attempt_and_is_tried_again(tmp_path, monkeypatch):
    fail_layouts(monkeypatch, {derive(0, "generate", 1, 0)})
    summary = simgen.generate("lift", episodes=2, cameras=[], workers=1, out=tmp_path)
    assert (summary["episodes"], summary["attempts"], summary["failures"]) == (2, 3, {"no_room": 1})
    assert LeRobotReader(tmp_path).episode(1).extra["seed"] == derive(0, "generate", 1, 1)


def test_an_episode_that_never_succeeds_leaves_a_short_dataset_that_still_replays(tmp_path, monkeypatch):
    fail_layouts(monkeypatch, {derive(0, "generate", 0, attempt) for attempt in range(MAX_ATTEMPTS)})
    for _ in ("made", "found done"):
        with pytest.raises(CheckFailed, match="1 of 2 episodes") as failure:
            simgen.generate("lift", episodes=2, cameras=[], workers=1, out=tmp_path)
        assert failure.value.summary["attempts"] == MAX_ATTEMPTS + 1
    assert "This dataset is short" in (tmp_path / "report.html").read_text()
    assert simgen.replay(tmp_path)["identical"] == 1


def test_doing_nothing_never_succeeds_and_is_given_up_early(tmp_path, capsys):
    assert main(["generate", "lift", "policy=idle", "episodes=100000", f"out={tmp_path}", "--json"]) == 1
    summary = json.loads(capsys.readouterr().out)
    assert (summary["successes"], summary["episodes"]) == (0, 0)
    assert summary["failures"] == {"timeout": PILOT_EPISODES * MAX_ATTEMPTS}
    assert "never succeeded" in (tmp_path / "report.html").read_text()
    assert not (tmp_path / "meta").exists()


def test_a_users_policy_is_found_by_workers_and_its_actions_are_stored_as_they_were_clipped(tmp_path, monkeypatch):
    (tmp_path / "own_policies.py").write_text(POLICIES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    simgen.generate("reach", episodes=2, cameras=[], policy="own_policies:reach", workers=2, out="data")
    assert np.abs(LeRobotReader("data").episode(1).columns["action"][:, :3]).max() == 1
    assert simgen.replay("data")["identical"] == 2


def test_without_varied_assets_every_episode_has_variant_0_at_its_nominal_size(tmp_path):
    summary = simgen.generate("lift", episodes=2, cameras=[], randomize=["layout"], workers=1, out=tmp_path)
    assert [episode.extra["variant"] for episode in LeRobotReader(tmp_path)] == [0, 0]
    assert summary["spread"]["box"]["scale"] == [1, 1]


def test_without_gl_it_records_states_and_is_not_taken_for_done_once_gl_works(tmp_path):
    words = ["generate", "lift", "episodes=1", f"out={tmp_path}", "--json"]
    job = simgen_process(*words, MUJOCO_GL="disable")
    output, notes = job.communicate()
    assert job.returncode == 0 and gl.HOW_TO_GET_GL in notes
    summary = json.loads(output)
    assert (summary["episodes"], summary["cameras"]) == (1, []) and gl.HOW_TO_GET_GL in summary["no_video_because"]
    assert "This dataset has no video" in (tmp_path / "report.html").read_text()
    assert LeRobotReader(tmp_path).cameras == []
    if gl.backend():
        with pytest.raises(InputError, match="lack of OpenGL"):
            simgen.generate("lift", episodes=1, out=tmp_path)


def test_an_infeasible_task_gives_the_verdict_and_writes_nothing(tmp_path):
    task = load_task("lift")
    wide = task.scene.objects[0].replace(size=(0.12, 0.12, 0.12))
    with pytest.raises(CheckFailed, match="no way to hold it") as failure:
        simgen.generate(task.replace(scene=task.scene.replace(objects=[wide])), out=tmp_path / "out")
    assert not failure.value.summary["verification"]["accepted"]
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["juggle the moon"], "juggle"),
        (["broken.yaml"], "broken.yaml"),
        (["lift", "epsiodes=2"], "Did you mean 'episodes'"),
        (["lift", "episodes=0"], "episodes"),
        (["lift", "episodes=100000000000"], "episodes"),
        (["lift", "seed=-1"], "seed"),
        (["lift", "workers=0"], "workers"),
        (["lift", "robot=wall-e"], "wall-e"),
        (["lift", "action_mode=torque"], "ee_delta"),
        (["lift", "randomize=[weather]"], "layout"),
        (["lift", "cameras=[frnt]"], "Did you mean 'front'"),
        (["lift", "cameras=[front,front]"], "twice"),
        (["lift", "resolution=65"], "even"),
        (["lift", "resolution=[64,8192]"], "4096"),
        (["lift", "quality=best"], "balanced"),
        (["lift", "format=rlds"], "lerobot-v2.1"),
        (["lift", "robot=[]"], "no robot"),
        (["lift", "robot=[panda,Panda]"], "named twice"),
        (["lift", "test_episodes=2"], "hold_out=["),
        (["lift", "hold_out=[layout]", "split=test", "test_episodes=2"], "Leave out split=test"),
        (["lift", "hold_out_objects=[bxo]"], "Did you mean 'box'"),
        (["lift", "hold_out_objects=[mug]"], "No task has a mug"),
        (["lift", "hold_out_objects=[box]"], "no task to train on"),
        (["tabletop", "episodes=1000000"], "50,000,000 episodes in all"),
        (["lift", "noisy_starts=1.5"], "noisy_starts"),
        (["lift", "cameras=[]", "depth=true"], "depth needs a camera"),
        (["lift", "format=minari", "resolution=4096"], "lower resolution"),
        (["lift", "extra_cameras={top: {position: [0,0,1]}}"], "look_at"),
        (["lift", "extra_cameras={top: {position: [0,0,1], look_at: [0,0,1]}}"], "must differ"),
        (["lift", "extra_cameras={front: {position: [0,0,1], look_at: [1,0,0]}}"], "named front already"),
        (["lift", "extra_cameras={../up: {position: [0,0,1], look_at: [1,0,0]}}"], "pattern"),
        (["lift", "address=127.0.0.1:1"], "runner=ray"),
        (["lift", "policy=exprt"], "Did you mean 'expert'"),
        (["lift", "policy=no_such_module:act"], "No module named"),
        (["lift", "policy=my_policies:missing"], "missing"),
        (["lift", "policy=my_policies:number"], "Name a function"),
        (["lift", "policy=my_policies:short"], "shape (3,)"),
        (["lift", "policy=my_policies:words"], "'left'"),
        (["lift", "policy=my_policies:broken"], "ZeroDivisionError"),
        (["lift", "policy=my_policies:later"], "NaN or infinity at step 5"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(words, message, tmp_path, monkeypatch, capsys):
    (tmp_path / "my_policies.py").write_text(POLICIES)
    (tmp_path / "broken.yaml").write_text("goal: [")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    assert main(["generate", *words]) == 2
    assert message in capsys.readouterr().err
    assert sorted(os.listdir()) == ["broken.yaml", "my_policies.py"]
