"""How often `simgen.fork`'s 95% intervals hold an effect that is known. Run with -s to see the counts."""

import shutil
from statistics import fmean

import gymnasium as gym
import pytest
from scipy.stats import binom

import simgen
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.market.market import Market

STUDIES = 400

GAMBLERS = """
import numpy as np

class Gambler:
    '''Draws one number as it starts, and from then on takes the action that follows from it.'''

    def __init__(self, action):
        self._action = action

    def reset(self, mask):
        self._luck = np.random.standard_normal()

    def __call__(self, observation):
        return self._action(self._luck)
"""


def covered(path, truths, out, **keys):
    """By arm, in how many studies of 16 replicates the interval held the truth."""
    counts = dict.fromkeys(truths, 0)
    for seed in range(STUDIES):
        for arm in simgen.fork(path, seed=seed, cameras=[], workers=1, out=out, **keys)["arms"]:
            counts[arm["name"]] += arm["low"] <= truths[arm["name"]] <= arm["high"]
        shutil.rmtree(out)
    print(f"\nOf {STUDIES} studies, the interval held the true effect in: {counts}")
    return counts


def assert_about_95_percent(count, most=0.95):
    assert binom.ppf(0.0005, STUDIES, 0.95) <= count <= binom.ppf(0.9995, STUDIES, most)


@pytest.mark.slow
def test_intervals_cover_a_robots_known_change_in_success(module, tmp_path):
    """Eight steps before success, a policy either keeps still or leaps away, each with a chance that is known."""
    env = gym.make("simgen/Reach-v0")
    env.reset(seed=0)
    expert, moments = simgen.expert(env), []
    while not moments or not env.step(expert())[2]:
        moments.append(env.unwrapped.checkpoint())
    moments[-8].save(tmp_path / "moment.simgen")
    name = module(
        GAMBLERS
        + """
from scipy.stats import norm

def gambler(chance):
    limit = norm.ppf(chance)
    return Gambler(lambda luck: [0, 0, 0 if luck < limit else 1, 0, 0, 0, -1])

poor, good = gambler(0.4), gambler(0.7)
"""
    )
    arms = {"better": [{"kind": "policy", "policy": f"{name}:good"}]}
    keys = {"arms": arms, "policy": f"{name}:poor", "horizon": 8}
    counts = covered(tmp_path / "moment.simgen", {"better": 0.7 - 0.4}, tmp_path / "out", **keys)
    assert_about_95_percent(counts["better"], most=0.97)  # Counts out of 16 allow no interval of just 95%.


@pytest.mark.slow
def test_intervals_cover_a_robots_known_change_in_position(module, tmp_path):
    """Two policies open the gripper by a random amount, whose means are 8 mm apart."""
    env = gym.make("simgen/Reach-v0")
    env.reset(seed=0)
    env.unwrapped.checkpoint().save(tmp_path / "moment.simgen")
    robot = env.unwrapped.blueprint.scene.robot
    stroke = 2 * (robot.max_opening / 2 + robot.arms[0].gripper.squeeze)  # from an action of 1 to one of -1
    name = module(
        GAMBLERS
        + f"""
def gambler(wider):
    return Gambler(lambda luck: [0] * 6 + [-0.4 + 0.1 * luck - 2 * wider / {stroke}])

narrow, wide = gambler(0), gambler(0.008)
"""
    )
    arms = {"wider": [{"kind": "policy", "policy": f"{name}:wide"}]}
    keys = {"arms": arms, "policy": f"{name}:narrow", "horizon": 8, "metric": "gripper.opening"}
    assert_about_95_percent(covered(tmp_path / "moment.simgen", {"wider": 0.008}, tmp_path / "out", **keys)["wider"])


@pytest.mark.slow
def test_intervals_cover_the_effect_of_a_promotion_that_8000_runs_of_the_bare_market_give(tmp_path):
    """That reference's own error is a twentieth of a study's."""
    spec = {"base": "marketplace", "warm_up_weeks": 4, "shoppers": {"count": 3000}, "search": {"queries": 40}}
    market, promotion = Market(spec), {"kind": "promote", "product": "steel-kettle", "discount": 0.2}
    Firm(market, agents="idle").checkpoint().save(saved := tmp_path / "moment.simgen")

    def profit(replicate, actions):
        branch = market.branch(replicate)
        branch.step(actions)
        return branch.profit(closed=True) / 100

    truth = fmean(profit(n, [promotion]) - profit(n, []) for n in range(8000))
    first = tmp_path / "first"  # Its unchanged branch is a run of one week, which is quick to open.
    simgen.fork(saved, arms={"nothing": []}, replicates=0, horizon=1, workers=1, out=first)
    assert_about_95_percent(covered(first, {"sale": truth}, tmp_path / "out", arms={"sale": promotion})["sale"])
