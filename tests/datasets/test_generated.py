import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen.datasets.lerobot import LeRobotReader
from simgen.datasets.png import decode_png


@pytest.mark.slow
@pytest.mark.parametrize("format", ["lerobot", "lerobot-v2.1"])
def test_the_real_lerobot_loads_a_generated_dataset_with_upright_frames(tmp_path, load_with_lerobot, format):
    extras = {"depth": True, "segmentation": True, "calibration": True, "noisy_starts": 1, "format": format}
    summary = simgen.generate("lift", episodes=2, resolution=(64, 96), workers=1, out=tmp_path, **extras)
    seen, episodes = load_with_lerobot(tmp_path, format), list(LeRobotReader(tmp_path))
    assert (seen["meta/episodes"], seen["meta/frames"], seen["meta/fps"]) == (2, summary["frames"], 20)
    assert set(seen["task"]) == {summary["instruction"]}
    for name in episodes[0].columns:
        stored = np.concatenate([episode.columns[name] for episode in episodes])
        if name.startswith(("observation.depth", "observation.segmentation")):
            stored = np.array([decode_png(file) for file in stored])[:, None]
        assert np.array_equal(seen[name], stored), name

    keywords = {"variant": episodes[1].extra["variant"], "cameras": ["front", "wrist"], "resolution": (64, 96)}
    env = gym.make("simgen/Task-v0", task=tmp_path / "task.yaml", **keywords)
    live, _ = env.reset(seed=episodes[1].extra["seed"])
    for camera in ("front", "wrist"):
        frame = seen[f"observation.images.{camera}"][episodes[0].length].astype(int)
        assert np.abs(frame - live[camera]).mean() < 6 < np.abs(frame[::-1] - live[camera]).mean()
    env.close()
    # The wall is blue and the table is wood, whichever way up the environment draws them.
    front = seen["observation.images.front"][0].astype(int)
    warmth = (front[..., 0] - front[..., 2]).mean(axis=1)
    assert warmth[:8].mean() < 0 < warmth[-24:].mean()
