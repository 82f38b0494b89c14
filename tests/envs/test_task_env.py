import gc
import subprocess
import sys
import tracemalloc

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import simgen
from simgen.envs.registry import ENVIRONMENTS
from simgen.physics import gl

needs_gl = pytest.mark.skipif(gl.backend() is None, reason="there is no working OpenGL")


@pytest.fixture(autouse=True)
def _no_display(monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)


def check(env):
    check_env(env.unwrapped, skip_render_check=gl.backend() is None)


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")  # An earlier test's garbage may be collected here.
@pytest.mark.parametrize("name", [name for name, task in ENVIRONMENTS.items() if task])
def test_gymnasiums_checker_passes_without_a_warning(name):
    check(gym.make(name))


@pytest.mark.filterwarnings("ignore:.*symmetric and normalized")
@pytest.mark.parametrize("mode", ["ee_pose", "joint_pos", "joint_delta"])
def test_gymnasiums_checker_passes_in_every_action_mode(mode):
    check(gym.make("simgen/Task-v0", task="lift", action_mode=mode))


@needs_gl
def test_cameras_give_a_dict_of_upright_images_that_show_this_episodes_object():
    env = gym.make("simgen/Lift-v0", cameras=["front", "wrist"], resolution=(96, 128), render_mode="rgb_array")
    check(env)
    observation, _ = env.reset(seed=0)
    assert set(observation) == {"proprio", "state", "front", "wrist"}
    assert observation["front"].shape == (96, 128, 3) and np.array_equal(env.render(), observation["front"])
    red, green, _ = observation["front"].astype(int).transpose(2, 0, 1)
    rows, _ = np.nonzero(red > 2.5 * green + 20)
    assert len(rows) > 4 and rows.mean() > 48  # the red box is on the table, in the lower half


def test_importing_simgen_loads_nothing_heavy():
    code = "import simgen, sys; print([m for m in ('numba', 'mujoco', 'torch', 'OpenGL', 'scipy') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_a_sentence_becomes_an_environment_that_its_expert_solves():
    env = gym.make("simgen/Task-v0", task="Put the can in the mug.", robot="panda")
    assert env.unwrapped.task.evidence.successes >= 16
    observation, info = env.reset(seed=0)
    expert, terminated, truncated = simgen.expert(env), False, False
    while not (terminated or truncated):
        assert not info["is_success"]
        observation, reward, terminated, truncated, info = env.step(expert(observation))
        assert sum(info["reward_terms"].values()) == pytest.approx(reward)
    assert terminated and info["is_success"] and info["instruction"] == "Put the can in the mug."
    data = env.unwrapped.data
    assert np.linalg.norm(data.body("can").xpos - data.body("mug").xpos) < 0.04


def test_a_task_that_the_expert_cannot_solve_comes_with_a_warning():
    with pytest.warns(UserWarning, match="not verified.*does not fit"):
        gym.make("simgen/Task-v0", task="put the basket in the mug")


def test_an_episode_is_decided_by_the_seed_and_the_resets_since():
    def starts(seed, steps):
        env = gym.make("simgen/Lift-v0")
        first, _ = env.reset(seed=seed)
        for _ in range(steps):
            env.step(env.action_space.sample())
        return first.tobytes(), env.reset()[0].tobytes()

    assert starts(5, steps=0) == starts(5, steps=9)
    assert len({*starts(5, 0), *starts(6, 0), *starts(2**70, 0), *starts(None, 0), *starts(None, 0)}) == 10


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ([0, 0, np.nan, 0, 0, 0, 0], "dz is nan"),
        ([0, 0, 0, 0, 0, 0, np.inf], "gripper is inf"),
        (np.zeros(6), r"shape \(7,\).*shape \(6,\)"),
        (np.zeros((1, 7)), r"shape \(1, 7\)"),
        (None, "array of numbers"),
        (["0"] * 7, "array of numbers"),
        ([[0], [0, 0]], "array of numbers"),
    ],
)
def test_a_bad_action_is_refused_and_changes_nothing(action, message, tmp_path):
    env = gym.make("simgen/Lift-v0")
    env.reset(seed=0)
    env.unwrapped.checkpoint().save(tmp_path / "before")
    with pytest.raises(simgen.InputError, match=message):
        env.step(action)
    env.unwrapped.checkpoint().save(tmp_path / "after")
    assert (tmp_path / "before").read_bytes() == (tmp_path / "after").read_bytes()


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "Say which task"),
        ({"task": "lift", "camera": "front"}, "Did you mean 'cameras'"),
        ({"task": "lift", "cameras": ["side"]}, "Unknown camera"),
        ({"task": "lift", "action_mode": "torque"}, "ee_delta"),
        ({"task": "juggle the can"}, "juggle"),
    ],
)
def test_a_bad_keyword_is_named(keywords, message):
    with pytest.raises(simgen.InputError, match=message):
        gym.make("simgen/Task-v0", **keywords)


def test_stepping_before_a_reset_is_refused():
    with pytest.raises(gym.error.ResetNeeded):
        gym.make("simgen/Lift-v0").step(np.zeros(7))


def test_model_and_data_are_live_and_looking_at_them_changes_nothing():
    watched, plain = gym.make("simgen/PickPlace-v0"), gym.make("simgen/PickPlace-v0")
    data, layout = watched.unwrapped.data, watched.unwrapped.observation_layout
    watched.reset(seed=1), plain.reset(seed=1)
    expert = simgen.expert(plain)
    for _ in range(70):
        action = expert()
        observation = watched.step(action)[0]
        assert np.array_equal(observation, plain.step(action)[0])
        assert data.body("can").xpos == pytest.approx(observation[layout["can.pos"]], abs=1e-6)
    data.joint("basket").qpos[:3] = (0.8, 0.5, 0)
    assert watched.step(action)[0][layout["basket.pos"]] == pytest.approx([0.8, 0.5, 0], abs=1e-3)
    data.qvel[:] = np.nan
    observation, _, terminated, truncated, info = watched.step(action)
    assert truncated and not terminated and info["unstable"] and np.isfinite(observation).all()


def test_resets_hold_on_to_no_memory():
    env = gym.make("simgen/PickPlace-v0")
    env.reset(seed=0)
    tracemalloc.start()
    sizes = []
    for _ in range(3):
        for _ in range(200):
            env.reset()
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert min(np.diff(sizes)) < 200 * 16  # A leak shows in each stretch. One of Python's own tables may grow in one.
