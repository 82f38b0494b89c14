"""Datasets as the real Minari reads them."""

import re
import runpy
import shutil
from pathlib import Path

import minari
import numpy as np
import pytest

import simgen
from simgen.physics import gl


def repeat(env, episode, seed):
    """Step an environment through an episode, and return its observations."""
    seen = [env.reset(seed=seed)[0]]
    for t, action in enumerate(episode.actions):
        observation, reward, terminated, truncated, info = env.step(action)
        stored = episode.rewards[t], episode.terminations[t], episode.truncations[t], episode.infos["is_success"][t + 1]
        assert (np.float32(reward), terminated, truncated, info["is_success"]) == stored
        seen.append(observation)
    return seen


def test_its_recovered_environments_repeat_every_episode_wherever_the_dataset_is(tmp_path, monkeypatch):
    keys = {"hold_out": ["assets", "layout"], "test_episodes": 1, "cameras": [], "format": "minari", "workers": 1}
    summary = simgen.generate("lift", episodes=2, out=tmp_path / "made", **keys)
    shutil.move(tmp_path / "made", tmp_path / "store/simgen/lift-the-red-box-v0")
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "store"))
    (name,) = minari.list_local_datasets()
    dataset = minari.load_dataset(name)
    assert (dataset.total_episodes, dataset.total_steps) == (3, summary["frames"])
    assert dataset.storage.metadata["splits"] == {"train": [0, 2], "test": [2, 3]}
    for episode, own in zip(dataset, dataset.storage.get_episode_metadata(range(3)), strict=True):
        env = dataset.recover_environment(eval_env=own["split"] == "test", variant=own["variant"])
        assert (env.observation_space, env.action_space) == (dataset.observation_space, dataset.action_space)
        assert np.array_equal(repeat(env, episode, own["seed"]), episode.observations)
        assert list(dict.fromkeys(episode.infos["skill"])) == ["pick", "lift", "finish"]

    monkeypatch.chdir(tmp_path / "store" / name)
    (snippet,) = re.findall("```python\n(.*?)```", Path("README.md").read_text(), re.DOTALL)
    (tmp_path / "load.py").write_text(snippet)
    assert [episode.id for episode in runpy.run_path(str(tmp_path / "load.py"))["dataset"]] == [0, 1]


def test_a_kept_failure_is_truncated_and_not_terminated(tmp_path):
    keys = {"policy": "random", "keep_failures": True, "cameras": [], "format": "minari", "workers": 1}
    simgen.generate("lift", episodes=1, out=tmp_path, **keys)
    dataset = minari.MinariDataset(tmp_path / "data")
    ((own,), episode) = dataset.storage.get_episode_metadata([0]), dataset[0]
    repeat(dataset.recover_environment(), episode, own["seed"])
    assert (own["success"], own["outcome"], episode.truncations[-1]) == (False, "timeout", True)


@pytest.mark.skipif(gl.backend() is None, reason="needs OpenGL")
def test_its_images_are_the_environments_to_the_last_bit_and_frame(tmp_path):
    keys = {"resolution": (32, 48), "depth": True, "calibration": True, "format": "minari", "workers": 1}
    simgen.generate("reach", episodes=1, out=tmp_path, **keys)
    dataset = minari.MinariDataset(tmp_path / "data")
    ((own,), episode), env = (dataset.storage.get_episode_metadata([0]), dataset[0]), dataset.recover_environment()
    seen = repeat(env, episode, own["seed"])
    env.close()
    assert env.observation_space == dataset.observation_space
    for name, stored in episode.observations.items():
        assert np.array_equal([each[name] for each in seen], stored), name
    depth, pose = episode.infos["observation.depth.wrist"], episode.infos["calibration.wrist.pose"]
    assert (depth.shape, depth.dtype, pose.shape) == ((len(seen), 32, 48), np.uint16, (len(seen), 7))
    assert np.median(depth[-1]) < np.median(depth[0]) - 50
    assert simgen.replay(tmp_path)["identical"] == 1
