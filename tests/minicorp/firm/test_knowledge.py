"""Nothing that an agent is shown was unknown to it at the time."""

import json

import pytest

from simgen.minicorp.firm import tables
from simgen.minicorp.firm.agents.rules import Rules
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.subjects import SUBJECTS

SECRET = "the secret word"


class Spy:
    """The default agent, which also writes down all that it is shown and all that it can query."""

    def __init__(self):
        self.seen = []

    def act(self, desk):
        Rules().act(desk)
        names = [name for subject in desk.handbook["roles"][desk.role]["sees"] for name in SUBJECTS[subject].tables]
        names += [name for name in tables.OWN if name != "queries"]
        found = {name: desk.query(f"SELECT * FROM {name} WHERE occurred_at >= {desk.week - 1}") for name in names}
        assert not any("refused" in each or each["truncated"] for each in found.values()), found
        self.seen.append({"briefing": desk.briefing, "handbook": desk.handbook, "tables": found})


def spied(firm, weeks):
    firm.assign(spy := Spy())
    entries = [entry for _ in range(weeks) for entry in firm.step().entries]
    assert not [entry for entry in entries if entry.get("lost")]
    return spy.seen, entries


def test_all_that_is_shown_had_reached_that_role_by_then(firm):
    record = dict(firm.office.record)
    seen, entries = spied(firm, 4)
    record |= {entry["id"]: entry for entry in entries}
    from_others = 0
    for turn in seen:
        briefing = turn["briefing"]
        role, now = briefing["role"], (briefing["week"], briefing["round"])
        rows = [dict(zip(t["columns"], row, strict=True)) for t in turn["tables"].values() for row in t["rows"]]
        rows += [*briefing["reports"].values(), *briefing["inbox"], *briefing["queue"], *briefing["approvals"]]
        for row in rows:
            if "id" not in row:
                assert row["occurred_at"] < row["known_at"] <= now[0]
            elif (entry := record[row["id"]])["role"] != role:
                assert role in entry["to"] and entry["known_at"] <= now[0]
                assert (entry["occurred_at"], entry["round"]) < now
                from_others += 1
    assert from_others > 200


def test_firms_that_differ_only_in_the_future_and_the_hidden_are_shown_the_same(firm):
    twin = firm.branch(replicate=1)
    state = twin.market.state
    twin.market.add_shock({"kind": "demand", "size": -0.5})
    twin.market.add_shock({"kind": "tariff", "size": 0.5, "week": twin.week + 1})
    for field in ("appeal", "quality", "price_weight", "defect_share", "drift"):
        state.listings[field] += 0.25
    state.supplier_defects += 0.1
    state.claims["true"] = 1 - state.claims["true"]
    state.returning["units"] += 1
    state.queries["intent"] *= 2
    state.theirs["cost"] *= 2
    assert json.dumps(spied(firm, 1)[0]) == json.dumps(spied(twin, 1)[0])
    assert json.dumps(spied(firm, 1)[0]) != json.dumps(spied(twin, 1)[0])


def test_private_mail_leaves_no_trace_in_what_others_are_shown(market):
    def shown_to_others(talk):
        spy = Spy()

        def write(desk):
            if talk and desk.round == 0:
                desk.email("ceo", SECRET, SECRET)
                desk.remember(SECRET)

        firm = Firm(market.branch(), agents={"ceo": "idle", "finance": write, "others": spy})
        entries = [entry for _ in range(2) for entry in firm.step().entries]
        assert (SECRET in json.dumps(entries)) == talk and len(spy.seen) >= 10
        return json.dumps(spy.seen)

    assert shown_to_others(True) == shown_to_others(False)


@pytest.mark.parametrize("how", ["hook", "organisation"])
def test_a_withheld_message_is_on_record_and_known_to_nobody_else(market, as_role, how):
    firm = Firm(market, agents="idle", organisation={"communication": how == "hook"})
    firm.on_message = (lambda message: message["to"]) if how == "hook" else None
    _, week = as_role(firm, "support", lambda d: (d.email("quality", SECRET, ""), d.open_item(SECRET, owner="quality")))
    assert week.rows("messages")[0]["withheld"] == ["quality"]
    assert SECRET not in json.dumps([turn for turn in spied(firm, 1)[0] if turn["briefing"]["role"] != "support"])


def test_information_is_really_divided(firm, as_role):
    for role, table, other in [("quality", "returns", "support"), ("supply_chain", "accounts", "finance")]:
        assert "Unknown table" in as_role(firm, role, lambda d, t=table: d.query(f"FROM {t}"))[0]["refused"]
        assert as_role(firm, other, lambda d, t=table: d.query(f"FROM {t}"))[0]["rows"]
    assert "refused" in as_role(firm, "listing", lambda desk: desk.query("SELECT cost_cents FROM sales"))[0]


def test_a_refused_order_names_no_balance(firm, as_role):
    richer, order = firm.branch(), {"kind": "place_order", "product": "desk-lamp", "supplier": "local", "units": 10**9}
    richer.market.state.firm["credit_limit"] += 1000
    first, second = (as_role(each, "supply_chain", lambda desk: desk.decide(order))[0] for each in (firm, richer))
    assert first == second and "credit" in first["refused"]
