"""Forks of runs that a user's own code made, and of arms that cannot do what they say."""

import functools
import sys
from pathlib import Path

import pytest

import simgen
from simgen.commands import company_run
from simgen.core.user_code import fingerprint

MARKET = {"base": "marketplace", "warm_up_weeks": 4, "shoppers": {"count": 3000}, "search": {"queries": 40}}
CODE = """
import numpy as np

class Wanderer:
    def instruct(self, text):
        self.size = len(text) / 100

    def __call__(self, observation):
        return self.size * np.random.uniform(-1, 1, 7)

policy = Wanderer()

def agent(desk):
    pass
"""


@pytest.fixture
def code(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (file := tmp_path / "users_own.py").write_text(CODE)
    yield file
    sys.modules.pop("users_own", None)


@pytest.fixture(scope="module")
def firm(tmp_path_factory):
    return company_run(weeks=6, market=MARKET, export=[], workers=1, out=tmp_path_factory.mktemp("firm"))["out"]


def test_a_policy_that_draws_repeats_in_a_fork_and_an_edit_of_it_is_noticed(code, fork, tmp_path):
    keys = {"policy": "users_own:policy", "episodes": 1, "cameras": [], "keep_failures": True, "workers": 1}
    simgen.generate("reach", out=tmp_path / "data", **keys)
    asked = {"at": 3, "horizon": 8, "arms": {"nothing": []}, "replicates": 0, "allow": ["users_own:policy"]}
    reacting, held = (fork(tmp_path / "data", mode=mode, **asked) for mode in ("react", "hold"))
    assert reacting.trajectory(None)["action"] == held.trajectory(None)["action"]
    code.write_text(CODE + "# edited\n")
    with pytest.raises(simgen.InputError, match="other settings"):
        simgen.generate("reach", out=tmp_path / "data", **keys)
    with pytest.raises(simgen.InputError, match="other settings"):
        fork(tmp_path / "data", out=reacting.out, **asked)


def test_a_fingerprint_follows_partials_closures_and_constants():
    def made(gain):
        return lambda observation: gain

    scope = {"GAIN": 1}
    reader = type(made)((lambda: GAIN).__code__, scope)  # noqa: F821
    before, scope["GAIN"] = fingerprint(reader), 2
    assert fingerprint(reader) != before and fingerprint(made(1)) == fingerprint(made(1)) != fingerprint(made(2))
    assert fingerprint(functools.partial(made, 1)) != fingerprint(functools.partial(made, 2))


def test_a_sweep_runs_no_code_that_only_the_middle_of_its_source_names(code, firm, fork):
    arm = {"kind": "agent", "agent": "users_own:agent", "role": "advertising", "after": 3, "weeks": 1}
    first = fork(firm, at=0, replicates=0, arms={"mine": arm})
    with pytest.raises(simgen.InputError, match="only a file names"):
        fork(first.out, episode=1, replicates=0, arms={"nothing": []}, sweep=True, horizon=2)


def test_an_action_that_the_market_refuses_is_counted_and_is_never_preferred(firm, fork):
    arms = {
        "absurd": {"kind": "replace", "action": "place_order", "by": {"units": 10**12}},
        "nobody": {"kind": "place_order", "product": "desk-lamp", "supplier": "nobody", "units": 9, "after": 1},
    }
    result = fork(firm, at=3, replicates=0, arms=arms)
    assert result.arms["absurd"]["refused"] > 0 and "credit" in result.arms["absurd"]["refused_because"]
    assert result.arms["nobody"]["refused"] == 1 and not result.lines("preferences")
    assert "Unknown supplier" in (result.out / "report.html").read_text()
    with pytest.raises(simgen.InputError, match="Unknown action"):
        fork(firm, arms={"both": {"kind": "veto", "action": {"kind": ["set_price", "promote"]}}})


def test_of_two_interventions_the_one_that_began_later_wins(cans, fork):
    idle, expert = {"kind": "policy", "policy": "idle", "after": 10}, {"kind": "policy", "policy": "expert"}
    open_hand = {"kind": "actions", "set": {"gripper": -1}}
    arms = {"a": [idle, expert], "b": [expert, idle], "open": open_hand}
    result = fork(cans, at=5, replicates=0, arms=arms)
    assert [arm["effect"] for arm in result["arms"]] == [-1, -1, -1]
    rescued = fork(result.out, episode=result.branch("open")["branch"], replicates=0, arms={"expert": expert})
    assert rescued.arms["expert"]["effect"] == 1


def test_a_trained_folder_can_go_on_from_a_checkpoint(fork):
    samples = Path(__file__).parents[2] / "samples/0.1"
    keys = {"arms": {"nothing": []}, "replicates": 0, "horizon": 3, "metric": "tool_pos.x"}
    trained, idle = (
        fork(samples / "robot.simgen", policy=name, **keys) for name in (str(samples / "policy-ppo"), "idle")
    )
    assert trained["unchanged"][0]["mean"] != idle["unchanged"][0]["mean"]
