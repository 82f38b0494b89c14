import json

import pytest
from pettingzoo.test import api_test

import simgen
from simgen.envs.firm_env import FirmEnv

SMALL = {"base": "marketplace", "warm_up_weeks": 4, "shoppers": {"count": 3000}, "search": {"queries": 40}}
DONE = {"tool": "done"}
CUT = {"tool": "decide", "action": {"kind": "set_price", "product": "desk-lamp", "price_cents": 3400}}


def finish(env):
    seen = []
    for role in env.agent_iter():
        observation, reward, terminated, _, info = env.last()
        seen.append((role, observation, reward, info))
        env.step(None if terminated else DONE)
    return seen


@pytest.mark.filterwarnings("ignore::UserWarning")  # It would rather have arrays than text.
def test_it_passes_pettingzoos_own_checks():
    env = FirmEnv(SMALL, weeks=2)
    for role in env.possible_agents:
        env.action_space(role).max_length = 100
    api_test(env, num_cycles=4)


def test_a_role_keeps_its_turn_until_it_is_done_and_rewards_add_up_to_the_profit():
    env = FirmEnv(SMALL, weeks=3, roles=["listing"])
    env.reset(seed=1)
    env.step('{"tool": "query", "sql": "SELECT 6 * 7"}')
    assert json.loads(env.last()[0])["results"][0]["rows"] == [[42]] and "## Report" in env.render()
    env.step([CUT, DONE])
    seen = finish(env)
    assert env.firm.market.view().list_price[4] == 3400 and env.firm.week == 3
    total = sum(reward for _, _, reward, _ in seen) * env.firm.handbook["opening_sales_cents"] / 100
    assert total == pytest.approx(seen[-1][3]["profit"]) and seen[-1][3]["profit"] == env.firm.profit(True) / 100


def test_nonsense_loses_the_turn():
    env = FirmEnv(SMALL, weeks=1, roles=["listing"], agents="idle")
    env.reset(seed=1)
    env.step(CUT)
    env.step("lower the price")
    assert "A reply is" in env.infos["listing"]["lost"] and env.firm.market.view().list_price[4] == 3600


def test_a_checkpoint_in_the_middle_of_a_turn_resumes_exactly(tmp_path):
    env = FirmEnv(SMALL, weeks=15, roles=["listing", "support"], situation="cheap_specification")
    env.reset(seed=2)
    assert env.firm.week == 12
    env.step(CUT)
    env.checkpoint().save(tmp_path / "turn.simgen")
    assert finish(simgen.resume(tmp_path / "turn.simgen")) == finish(env)
