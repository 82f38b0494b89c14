import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

import simgen
from simgen.envs.vector_env import TaskVectorEnv
from simgen.physics import gl


def test_it_equals_gymnasiums_own_vector_of_single_environments_through_autoresets():
    native = gym.make_vec("simgen/Lift-v0", num_envs=3, threads=2, max_steps=85)
    looped = gym.make_vec("simgen/Lift-v0", num_envs=3, vectorization_mode="sync", max_steps=85)
    assert isinstance(native, TaskVectorEnv) and native.observation_space == looped.observation_space
    assert data_equivalence(native.reset(seed=11), looped.reset(seed=11), exact=True)
    experts, endings = (simgen.expert(native), simgen.expert(looped)), []
    for _ in range(270):
        actions = experts[0]()
        assert np.array_equal(actions, experts[1]())
        actions[0] = 0  # so that one world runs out of time
        result = native.step(actions)
        assert data_equivalence(result, looped.step(actions), exact=True)
        endings += result[4]["outcome"][result[2] | result[3]].tolist()
    assert len(endings) >= 9 and set(endings) == {"success", "timeout"}


def test_a_mask_resets_only_its_worlds_and_seeds_may_be_listed():
    envs = gym.make_vec("simgen/Lift-v0", num_envs=3)
    first, _ = envs.reset(seed=[9, 4, 9])
    assert np.array_equal(first[0], first[2]) and not np.array_equal(first[0], first[1])
    second, _ = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert (second != first).any(axis=1).tolist() == [False, True, False]


def test_one_bad_action_names_its_world_and_steps_none():
    envs = gym.make_vec("simgen/Lift-v0", num_envs=3)
    before, _ = envs.reset(seed=0)
    actions = np.ones((3, 7))
    actions[2, 1] = np.nan
    with pytest.raises(simgen.InputError, match="dy of world 2"):
        envs.step(actions)
    with pytest.raises(simgen.InputError, match="shape"):
        envs.step(np.zeros(7))
    assert np.array_equal(envs.observe(), before)


def test_an_unstable_world_is_flagged_and_then_reset():
    envs = gym.make_vec("simgen/Lift-v0", num_envs=2)
    envs.reset(seed=0)
    envs.worlds.batch.qvel[1] = np.inf
    *_, truncated, info = envs.step(np.zeros((2, 7)))
    assert truncated.tolist() == info["unstable"].tolist() == [False, True]
    envs.step(np.zeros((2, 7)))
    assert envs.step(np.zeros((2, 7)))[4]["outcome"].tolist() == ["running", "running"]


@pytest.mark.skipif(gl.backend() is None, reason="there is no working OpenGL")
def test_each_world_is_drawn_as_its_single_environment_is():
    keywords = {"cameras": ["front", "wrist"], "resolution": 64}
    observations, _ = gym.make_vec("simgen/PickPlace-v0", num_envs=3, **keywords).reset(seed=0)
    single = gym.make("simgen/PickPlace-v0", **keywords)
    for world in range(3):
        for name, value in single.reset(seed=world)[0].items():
            assert np.array_equal(observations[name][world], value), name


@pytest.mark.parametrize("keywords", [{"num_envs": 10**9}, {"threads": 0}, {"threads": 1.5}])
def test_a_bad_count_is_refused(keywords):
    with pytest.raises(simgen.InputError, match="whole number from 1"):
        gym.make_vec("simgen/Lift-v0", **keywords)
