"""Failures that are kept, and noisy starts."""

import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen.datasets.actors import make_actor
from simgen.datasets.episodes import open_episode
from simgen.datasets.lerobot import LeRobotReader
from simgen.datasets.noise import STEPS
from simgen.datasets.recipe import Recipe
from simgen.datasets.recording import record_attempt
from simgen.robots.action_space import ACTION_MODES
from simgen.tasks.expert import Expert
from simgen.tasks.expert.expert import Diagnosis

STATES = {"cameras": [], "workers": 1}


def test_kept_failures_are_labelled_counted_and_replayed(tmp_path):
    summary = simgen.generate("reach", episodes=2, policy="idle", keep_failures=True, out=tmp_path, **STATES)
    assert [summary[key] for key in ("episodes", "attempts", "successes", "failures")] == [2, 2, 0, {"timeout": 2}]
    for episode in LeRobotReader(tmp_path):
        assert (episode.extra["success"], episode.extra["outcome"]) == (False, "timeout")
        assert np.flatnonzero(episode.columns["next.truncated"]).tolist() == [episode.length - 1]
        assert not episode.columns["next.success"].any()
    assert simgen.replay(tmp_path)["identical"] == 2 and not open_episode(tmp_path, 1).success


def test_an_episode_that_the_expert_gives_up_ends_there_as_truncated(tmp_path, monkeypatch):
    monkeypatch.setattr(Expert, "gave_up", lambda self, world, excused: self.worlds.episodes["steps"][world] == 7)
    monkeypatch.setattr(Expert, "diagnosis", lambda self, world: Diagnosis("blocked", "box", "table"))
    simgen.generate("lift", episodes=1, keep_failures=True, out=tmp_path, **STATES)
    (episode,) = LeRobotReader(tmp_path)
    assert episode.columns["next.done"].tolist() == episode.columns["next.truncated"].tolist() == [False] * 6 + [True]
    assert simgen.replay(tmp_path)["identical"] == 1


def test_the_action_is_what_was_stepped_and_the_clean_one_is_what_the_expert_says_there(tmp_path):
    simgen.generate("lift", episodes=1, noisy_starts=1, out=tmp_path, **STATES)
    (episode,) = LeRobotReader(tmp_path)
    actions, clean, noisy = (episode.columns[name] for name in ("action", "clean_action", "noisy"))
    steps = open_episode(tmp_path, 0).noisy_steps
    assert STEPS[0] <= steps <= STEPS[1] and noisy[:steps].all()
    assert np.array_equal((actions != clean).any(axis=1), noisy)
    env = gym.make("simgen/Lift-v0")
    expert, (observation, _) = simgen.expert(env), env.reset(seed=episode.extra["seed"])
    for action, label in zip(actions, clean, strict=True):
        assert np.array_equal(expert(observation), label)
        observation, *_, info = env.step(action)
    assert info["is_success"] and simgen.replay(tmp_path)["identical"] == 1


@pytest.mark.parametrize("mode", ACTION_MODES)
def test_the_tool_strays_and_the_expert_recovers_in_every_action_mode(make_worlds, mode):
    actor, strays = make_actor("expert", make_worlds("lift", action_mode=mode)), []
    for seed in range(3):
        attempt, recording = record_attempt(actor, seed, noisy=True)
        assert attempt.outcome == "success"
        tool = recording.columns["observation.state"][:, 14:17]
        strays.append(np.linalg.norm(tool[recording.columns["noisy"].sum()] - tool[0]))
    assert 0.05 < np.mean(strays) < 0.4


def test_the_share_of_noisy_starts_is_as_asked():
    recipe = Recipe(episodes=2000, noisy_starts=0.3)
    assert np.mean([recipe.starts_noisy(episode) for episode in range(2000)]) == pytest.approx(0.3, abs=0.035)
