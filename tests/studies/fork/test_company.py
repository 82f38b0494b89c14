import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import gymnasium as gym
import pytest

import simgen
from simgen.commands import company_run
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.market.market import Market
from simgen.studies.firm.stored import StoredRun

EXAMPLE = Path(__file__).parents[3] / "examples" / "arms" / "company.yaml"
MARKET = {"base": "marketplace", "warm_up_weeks": 4, "shoppers": {"count": 3000}, "search": {"queries": 40}}
NOTHING = {"nothing": []}


def run_company(out, **keys):
    company_run(**{"market": MARKET, "export": [], "workers": 1, "out": out} | keys)
    return StoredRun(out)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return run_company(tmp_path_factory.mktemp("firm"), weeks=7)


def actions_of(result, arm, kind=None):
    weeks = map(json.loads, result.trajectory(arm)["actions"])
    return [[action for action in week if kind in (None, action["kind"])] for week in weeks]


def test_an_empty_arm_is_simulated_and_its_effect_is_exactly_zero_while_replicates_differ(run, fork):
    result = fork(run.root, at=3, arms=NOTHING, replicates=3, agents={"listing": "experimenter"})
    arm = result.arms["nothing"]
    assert (arm["effect"], arm["low"], arm["high"], arm["exact"]) == (0, 0, 0, True)
    profits = [row["profit"] for row in result.branches]
    assert profits[0::2] == profits[1::2] and len(set(profits)) == 3


@pytest.mark.parametrize("mode", ["react", "hold"])
def test_with_no_change_the_recorded_future_is_the_recorded_run_even_through_a_situation(fork, tmp_path, mode):
    stored = run_company(tmp_path / "run", weeks=14, situation="ads_after_sell_out", agents="random")
    result = fork(stored.root, at=10, arms=NOTHING, replicates=0, mode=mode)
    assert result["unchanged"][0]["mean"] == stored.summary["profit"]


def test_an_action_and_a_shock_have_the_effect_that_they_have_on_the_bare_market(run, fork):
    promotion = {"kind": "promote", "product": "desk-lamp", "discount": 0.3, "weeks": 2}
    arms = {"both": [promotion, {"kind": "shock", "of": "demand", "size": -0.5, "after": 1}]}
    arm = fork(run.root, at=4, arms=arms, replicates=0, mode="hold").arms["both"]

    market, rows = run.open(0, 4).market, run.table("actions", 0).to_pylist()
    for week in range(4, 7):
        if week == 5:
            market.add_shock({"kind": "demand", "size": -0.5})
        recorded = [json.loads(row["action"]) for row in rows if row["occurred_at"] == week]
        market.step(recorded + [promotion] * (week == 4))
    assert arm["exact"] and arm["effect"] == pytest.approx(market.profit(closed=True) / 100 - run.summary["profit"])
    assert arm["effect"] < 0


@pytest.mark.parametrize("mode", ["react", "hold"])
def test_one_decision_is_vetoed_or_replaced_and_no_other(run, fork, mode):
    order = next(d for d in run.entries("decisions", 0) if d["action"]["kind"] == "place_order" and not d["to"])
    arms = {
        "veto": {"kind": "veto", "decision": order["id"]},
        "double": {"kind": "replace", "decision": order["id"], "times": {"units": 2}},
    }
    result = fork(run.root, at=order["occurred_at"], arms=arms, replicates=1, horizon=2, mode=mode)
    usual, action = actions_of(result, None)[0], order["action"]
    assert action in usual and actions_of(result, "veto")[0] == [each for each in usual if each != action]
    doubled = action | {"units": 2 * action["units"]}
    assert actions_of(result, "double")[0] == [doubled if each == action else each for each in usual]
    if mode == "hold":
        assert actions_of(result, "veto")[1] == actions_of(result, None)[1]
    assert result.arms["veto"]["low"] is None  # One replicate says nothing of the spread.
    for pair in result.lines("preferences"):
        assert pair["prompt"].startswith("You are supply_chain") and f"Week {order['occurred_at']} " in pair["prompt"]
        better = json.loads(pair["chosen" if pair["chosen_branch"] == 0 else "rejected"])["calls"]
        assert {"tool": "decide", "action": action} in better
    assert result["preferences"]


AGENTS = """
def teller(desk):
    if desk.round == 0:
        desk.email(["listing"], "Raise the lamp", "Now")

def obedient(desk):
    for message in desk.inbox:
        if "lamp" in message["subject"]:
            desk.decide({"kind": "set_price", "product": "desk-lamp", "price_cents": 3000 + desk.week})
"""


def test_a_withheld_message_is_not_acted_on_and_a_run_imports_nothing_by_itself(fork, module, tmp_path):
    name = module(AGENTS)
    agents = {"ceo": f"{name}:teller", "listing": f"{name}:obedient", "others": "idle"}
    chart = {"approvals": []}
    stored = run_company(tmp_path / "run", weeks=3, agents=agents, organisation=chart)
    del sys.modules[name]
    with pytest.raises(simgen.InputError, match="allow="):
        fork(stored.root, arms=NOTHING)
    assert (
        fork(stored.root, arms=NOTHING, mode="hold", replicates=0)["unchanged"][0]["mean"] == stored.summary["profit"]
    )
    assert name not in sys.modules

    mail = {"kind": "mail", "to": "listing", "subject": "A lamp", "body": ""}
    arms = {
        "one": {"kind": "withhold", "message": stored.entries("messages", 0)[1]["id"]},
        "all": {"kind": "withhold", "role": "ceo", "about": "LAMP"},
        "other": {"kind": "withhold", "role": "ceo", "about": "kettle"},
        "mail": [{"kind": "agent", "role": "ceo", "agent": "idle"}, mail | {"after": 2}],
    }
    result = fork(stored.root, arms=arms, replicates=1, allow=[agents["ceo"], agents["listing"]])
    told = {arm: list(map(len, actions_of(result, arm))) for arm in arms}
    assert told == {"one": [1, 0, 1], "all": [0, 0, 0], "other": [1, 1, 1], "mail": [0, 0, 1]}


def test_a_sweep_gives_the_blame_to_the_one_ruinous_decision(fork, module, tmp_path):
    code = """
def careless(desk):
    if desk.round == 0:
        desk.decide({"kind": "set_price", "product": "clip-fan", "price_cents": 1900 + 10 * desk.week})
        if desk.week == 2:
            desk.decide({"kind": "set_price", "product": "steel-kettle", "price_cents": 100})
"""
    agents = {"listing": f"{module(code)}:careless", "others": "idle"}
    stored = run_company(tmp_path / "run", weeks=4, agents=agents, organisation={"approvals": []})
    result = fork(stored.root, horizon=2, replicates=1, mode="hold")
    most = result["credit"]["most"][0]
    assert len(result["arms"]) == 5 and (most["at"], most["replicates"]) == (2, 4)
    assert "steel-kettle, price 1.00" in most["name"] and most["low"] > 0


def test_a_sweep_finds_the_week_in_which_an_insolvent_company_was_lost(fork, module, tmp_path):
    code = """
def defaulter(desk):
    if desk.week == 1 and desk.round == 0:
        desk.decide({"kind": "hold_payments", "hold": True})
"""
    agents = {"finance": f"{module(code)}:defaulter", "supply_chain": "rules", "others": "idle"}
    stored = run_company(tmp_path / "run", weeks=20, agents=agents, organisation={"approvals": []})
    assert stored.summary["insolvent"] == 1
    release = {"kind": "hold_payments", "hold": False}
    credit = fork(stored.root, arms={"pay": release}, sweep=True, sweep_every=4, mode="hold", replicates=0)["credit"]
    assert (credit["lost_at"], credit["saved_by"]) == (stored.weeks(0) - 1, "pay")


def test_a_branch_forked_again_carries_on_with_all_that_was_done_to_it(run, fork):
    changes = [
        {"kind": "veto", "action": "set_price", "weeks": 3},
        {"kind": "agent", "role": "advertising", "agent": "random"},
        {"kind": "shock", "of": "demand", "size": 0.5, "after": 3},
        {"kind": "set_price", "product": "desk-lamp", "price_cents": 2500, "repeat": 4},
    ]
    parent = fork(run.root, at=2, arms={"troubled": changes}, replicates=1)
    whole = parent.trajectory("troubled")
    for mode in ("react", "hold"):
        child = fork(parent.out, episode=1, at=4, arms=NOTHING, replicates=0, mode=mode)
        again = child.trajectory(None)
        assert all(again[name] == whole[name][2:] for name in ("profit_cents", "actions"))
    assert [step.get("arm") for step in child["lineage"]] == [None, "troubled"]


def test_checkpoints_of_a_firm_a_market_and_an_environment_go_on_as_they_would(fork, tmp_path):
    firm, envs = Firm(MARKET, 1), gym.make_vec("simgen/MiniCorp-v0", num_envs=2, market=MARKET, weeks=3)
    firm.step()
    firm.play(firm.next_turn())  # in the middle of a week
    envs.reset(seed=0)
    market = Market(MARKET, 2)
    cases = [(firm, firm, {"horizon": 2}), (market, market, {"horizon": 2, "agents": "idle"})]
    cases.append((envs.unwrapped, envs.unwrapped.markets[1], {"episode": 1, "agents": "idle"}))
    for saver, world, keys in cases:
        saver.checkpoint().save(tmp_path / "moment.simgen")
        result = fork(tmp_path / "moment.simgen", arms=NOTHING, replicates=0, **keys)
        for _ in range(keys.get("horizon", 3)):
            world.step()
        assert result["unchanged"][0]["mean"] == world.profit(closed=True) / 100


class Model(BaseHTTPRequestHandler):
    """It sets another price every time that it is asked."""

    asked = 0

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        Model.asked += 1
        action = {"kind": "set_price", "product": "desk-lamp", "price_cents": 3000 + Model.asked}
        text = json.dumps({"calls": [{"tool": "decide", "action": action}, {"tool": "done"}]})
        body = json.dumps({"choices": [{"message": {"role": "assistant", "content": text}}]}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


def test_a_model_that_never_repeats_itself_is_still_paired_across_arms(run, fork):
    pytest.importorskip("openai")
    with ThreadingHTTPServer(("127.0.0.1", 0), Model) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            keys = {"agents": {"listing": "llm"}, "llm_url": f"http://127.0.0.1:{server.server_port}/v1"}
            result = fork(run.root, at=5, arms=NOTHING, replicates=2, **keys)
        finally:
            server.shutdown()
    turns = [turn for turn in json.loads(result.trajectory(None)["record"][0])["turns"] if turn["role"] == "listing"]
    (taken,) = actions_of(result, None, "set_price")[0]  # Each turn's price supersedes the one before.
    assert result.arms["nothing"]["exact"] and taken["price_cents"] == 3000 + len(turns)


def test_the_example_changes_what_it_says(run, fork):
    result = fork(run.root, at=3, arms=EXAMPLE, replicates=1, horizon=2)
    assert any(actions_of(result, None, "place_order")) and not any(
        actions_of(result, "no orders for a month", "place_order")
    )
    assert not any(actions_of(result, "nobody in advertising", "set_campaign"))
    assert result.arms["slump"]["metrics"]["revenue"]["effect"] < 0


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"arms": {"a": {"kind": "mass"}}}, "Unknown kind 'mass'"),
        ({"arms": {"a": {"kind": "veto"}}}, "Say which decisions"),
        ({"arms": {"a": {"kind": "veto", "decision": "9-ceo-9"}}}, "No decision '9-ceo-9'"),
        ({"arms": {"a": {"kind": "veto", "role": "suply_chain"}}}, "Did you mean 'supply_chain'"),
        ({"arms": {"a": {"kind": "replace", "action": "set_price", "by": {"price": 1}}}}, "Did you mean 'price_cents'"),
        ({"arms": {"a": {"kind": "replace", "action": "set_price", "times": {"product": 2}}}}, "no number"),
        ({"arms": {"a": {"kind": "set_listed", "product": "lamp", "listed": False}}}, "Unknown product 'lamp'"),
        ({"arms": {"a": {"kind": "dispose_stock", "product": "desk-lamp", "units": 10**9}}}, "would refuse"),
        ({"arms": {"a": {"kind": "shock", "of": "demand", "size": 1, "target": "x"}}}, "Unknown target"),
        ({"arms": {"a": {"kind": "withhold", "role": "ceo"}}, "mode": "hold"}, "nobody reads"),
        ({"noise": 0.1}, "for a robot"),
        ({"episode": 1}, "no world 1"),
        ({"at": 7}, "weeks 0 to 6"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(run, fork, tmp_path, keys, message):
    with pytest.raises(simgen.InputError, match=message):
        fork(run.root, **keys)
    assert not list(tmp_path.iterdir())
