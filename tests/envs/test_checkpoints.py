import copy
import dataclasses
import hashlib
import inspect
import pickle
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest

import simgen
from simgen.assets import FAMILIES


def future(env, steps):
    """A hash of all that happens when the expert carries on, through the ends of episodes."""
    expert, digest = simgen.expert(env), hashlib.sha256()
    for _ in range(steps):
        observation, reward, terminated, truncated, _ = env.step(expert())
        digest.update(observation.tobytes() + np.array([reward, terminated, truncated]).tobytes())
        digest.update(env.unwrapped.worlds.batch.state.tobytes())
        if isinstance(env, gym.Env) and (terminated or truncated):
            env.reset()
    return digest.hexdigest()


def mid_grasp():
    env = gym.make("simgen/Task-v0", task="put the mug in the drawer and close it", refine=False)
    observation, _ = env.reset(seed=3)
    expert, layout = simgen.expert(env), env.unwrapped.observation_layout
    while not observation[layout["mug.gripped"]]:
        observation, *_ = env.step(expert(observation))
    return env, observation


def test_a_checkpoint_taken_mid_grasp_resumes_identically_in_another_process(tmp_path):
    env, _ = mid_grasp()
    env.unwrapped.checkpoint().save(tmp_path / "moment.simgen")
    script = f"import hashlib, gymnasium as gym, numpy as np, simgen\n{inspect.getsource(future)}"
    script += "print(future(simgen.resume('moment.simgen'), 400))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip() == future(env, 400)


def test_restore_goes_back_any_number_of_times_and_needs_no_reset():
    env, observation = mid_grasp()
    saved = env.unwrapped.checkpoint()
    expected = future(env, 300)
    fresh = gym.make("simgen/Task-v0", task=env.unwrapped.task, refine=False)
    for each in (env, env, fresh):
        assert np.array_equal(each.unwrapped.restore(saved), observation)
        assert future(each, 300) == expected


def test_a_vector_environment_resumes_on_the_step_before_an_autoreset(tmp_path):
    envs = gym.make_vec("simgen/Reach-v0", num_envs=3)
    envs.reset(seed=0)
    expert = simgen.expert(envs)
    while not envs.step(expert())[2].any():
        pass
    envs.checkpoint().save(tmp_path / "moment.simgen")
    assert future(simgen.resume(tmp_path / "moment.simgen"), 100) == future(envs, 100)


def test_edits_to_the_model_are_saved_and_later_ones_are_undone():
    env = gym.make("simgen/Lift-v0")
    env.reset(seed=0)
    unedited = env.unwrapped.checkpoint()
    plain = future(simgen.resume(unedited), 60)
    env.unwrapped.model.body("box").mass[:] = 1.0
    env.unwrapped.model.opt.gravity[0] = 0.5
    edited = env.unwrapped.checkpoint()
    assert future(simgen.resume(edited), 60) == future(env, 60) != plain
    env.unwrapped.restore(unedited)
    assert future(env, 60) == plain


def test_a_checkpoint_needs_no_object_library(monkeypatch):
    env, _ = mid_grasp()
    saved, expected = env.unwrapped.checkpoint(), future(env, 300)
    for name in list(FAMILIES):
        monkeypatch.delitem(FAMILIES, name)
    assert future(simgen.resume(saved), 300) == expected


def test_another_tasks_checkpoint_is_refused_and_changes_nothing():
    env, other = gym.make("simgen/Lift-v0"), gym.make("simgen/Reach-v0")
    before, _ = env.reset(seed=0)
    other.reset(seed=1)
    with pytest.raises(simgen.InputError, match="another task"):
        env.unwrapped.restore(other.unwrapped.checkpoint())
    assert np.array_equal(env.unwrapped.observe(), before)


def test_a_checkpoint_from_other_versions_opens_and_says_that_it_may_drift():
    env = gym.make("simgen/Lift-v0")
    before, _ = env.reset(seed=0)
    saved = env.unwrapped.checkpoint()
    with pytest.warns(UserWarning, match="may drift.*mujoco 4.1.0"):
        resumed = simgen.resume(dataclasses.replace(saved, versions=saved.versions | {"mujoco": "4.1.0"}))
    assert np.array_equal(resumed.observe(), before)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("make", [gym.make, lambda name: gym.make_vec(name, num_envs=2)])
def test_a_copy_has_the_same_future_and_shares_nothing(make, duplicate):
    env = make("simgen/Lift-v0")
    before, _ = env.reset(seed=0)
    assert np.array_equal(duplicate(make("simgen/Lift-v0")).reset(seed=0)[0], before)
    copied, expert = duplicate((env, simgen.expert(env)))
    assert np.array_equal(expert(), simgen.expert(env)())
    expected = future(copied, 100)
    assert np.array_equal(env.observe(), before)
    assert future(env, 100) == expected
