import copy
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import simgen

NAME = "simgen/MiniCorp-v0"
SMALL = {"base": "marketplace", "warm_up_weeks": 4, "shoppers": {"count": 5000}, "search": {"queries": 40}}


def make(weeks=5):
    return gym.make(NAME, market=SMALL, weeks=weeks)


def test_it_passes_gymnasiums_checker():
    check_env(make().unwrapped, skip_render_check=True)


def test_rewards_add_up_to_the_closed_profit_and_the_expert_beats_doing_nothing():
    env, profits = make(30), []
    for policy in (simgen.expert(env), lambda observation: np.zeros(env.action_space.shape)):
        (observation, _), rewards, ended = env.reset(seed=2), [], False
        while not ended:
            assert policy(observation).astype(np.float32) in env.action_space
            observation, reward, ended, _, info = env.step(policy(observation))
            rewards.append(reward)
        assert sum(rewards) * env.unwrapped.market.view().opening_sales / 100 == pytest.approx(info["profit"])
        profits.append((info["is_success"], info["profit"]))
    assert profits[0][0] and profits[0][1] > profits[1][1]
    with pytest.raises(ResetNeeded):
        env.step(policy(observation))


def test_a_world_is_the_same_alone_and_in_a_batch_across_episodes():
    batch, alone = gym.make_vec(NAME, num_envs=3, market=SMALL, weeks=3), make(3)
    np.testing.assert_array_equal(batch.reset(seed=10)[0][2], alone.reset(seed=12)[0])
    batch.action_space.seed(0)
    ended = False
    for _ in range(9):
        actions = batch.action_space.sample()
        expected = (alone.reset()[0], 0, False) if ended else alone.step(actions[2])[:3]
        np.testing.assert_equal([each[2] for each in batch.step(actions)[:3]], list(expected))
        ended = expected[2]


@pytest.mark.parametrize("vector", [False, True])
def test_restoring_resuming_and_copying_equal_running_on(vector, tmp_path):
    env = (gym.make_vec(NAME, num_envs=2, market=SMALL, weeks=5) if vector else make()).unwrapped

    def go_on(env):
        steps = [env.step(simgen.expert(env)())[:4] for _ in range(3)]
        return [steps, env.reset()[0]]

    env.reset(seed=1)
    env.step(simgen.expert(env)())
    env.checkpoint().save(tmp_path / "moment.simgen")
    twin, observation, expected = copy.deepcopy(env), env.observe(), go_on(env)
    np.testing.assert_array_equal(env.restore(tmp_path / "moment.simgen"), observation)
    for other in (env, twin, simgen.resume(tmp_path / "moment.simgen")):
        np.testing.assert_equal(go_on(other), expected)
    with pytest.raises(simgen.InputError, match="other settings"):
        make(6).unwrapped.restore(tmp_path / "moment.simgen")


def test_bad_input_is_refused_and_takes_no_step():
    env = make()
    with pytest.raises(ResetNeeded):
        env.step(env.action_space.sample())
    env.reset(seed=0)
    for action, message in (([0, 1], r"shape \(40,\)"), (np.full(40, np.nan), "steel-kettle.price")):
        with pytest.raises(simgen.InputError, match=message):
            env.step(action)
    assert env.unwrapped.market.week == 0
    with pytest.raises(simgen.InputError, match="Did you mean 'weeks'"):
        gym.make(NAME, week=3)


def test_importing_simgen_and_its_help_load_no_numba():
    code = "import sys, simgen.cli; simgen.cli.main(['company', 'run', '--help']); sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
