import pytest

from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.playbooks.words import money
from simgen.minicorp.firm.situations import SITUATIONS
from simgen.minicorp.firm.situations.situation import START
from simgen.minicorp.market import ledger
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.presets import changed, load_market


def run(firm, weeks):
    return [entry for _ in range(weeks) for entry in firm.step().entries]


def decided(entries, kind):
    return [entry for entry in entries if entry["kind"] == "decision" and entry["action"]["kind"] == kind]


def test_they_work_without_refusals_and_with_their_evidence(market):
    entries = run(Firm(market), 30)
    decisions = [entry for entry in entries if entry["kind"] == "decision"]
    assert {"edit_listing", "set_price", "set_campaign", "place_order", "set_inspection"} <= {
        each["action"]["kind"] for each in decisions
    }
    assert not [each for each in decisions if each["missing"]] and not [e for e in entries if e["kind"] == "refusal"]
    assert {entry["channel"] for entry in entries if entry["kind"] == "message"} == {"email", "chat", "meeting"}
    assert {entry["role"] for entry in entries if entry["kind"] == "approval"} >= {"finance"}


def test_a_message_carries_the_real_figure(firm):
    while firm.week % 4:
        firm.step()
    cash = ledger.balance(firm.market.state, "cash")
    assert any(f"Cash is {money(cash)}." in message["body"] for message in firm.step().rows("messages"))


@pytest.mark.parametrize("communication", [True, False])
def test_complaints_lead_to_a_recall_only_if_they_reach_quality(small, communication):
    market = Market(changed(small, {"shoppers": {"count": 40_000}, "hazards": []}), 1)
    firm = Firm(market, situation="ratings_collapse", organisation={"communication": communication})
    entries = run(firm, START + 6)
    recalls = [each for each in decided(entries, "dispose_stock") if each["occurred_at"] >= START]
    assert bool(recalls) == communication
    assert any(each["missing"] == ["cash"] for each in decided(entries, "place_order")) != communication
    if communication:
        by_id = {entry["id"]: entry for entry in entries}
        recall = by_id[by_id[recalls[0]["item"]]["origin"]]
        assert recall["role"] == "quality" and by_id[recall["cites"][0]]["role"] == "support"


def test_a_tariff_is_passed_on_in_prices(firm):
    twin = firm.branch()
    twin.market.add_shock({"kind": "tariff", "size": 0.3, "weeks": 10})
    run(firm, 2), run(twin, 2)
    rise = twin.market.view().list_price / firm.market.view().list_price
    assert 1.04 < rise.mean() < 1.2


def test_finance_and_the_chief_executive_say_no(firm, as_role):
    def overreach(desk):
        desk.decide({"kind": "set_price", "product": "desk-lamp", "price_cents": 1000})
        desk.decide({"kind": "promote", "product": "clip-fan", "discount": 0.6})

    answers = as_role(firm, "listing", overreach)[1].rows("approvals")
    assert [each["approved"] for each in answers if each["to"] == ["listing"]] == [False, False]
    splurge = {"kind": "set_campaign", "product": "desk-lamp", "bid_cents": 500, "budget_cents": 10**6}
    answers = as_role(firm, "advertising", lambda desk: desk.decide(splurge))[1].rows("approvals")
    assert [(each["role"], each["approved"]) for each in answers if each["to"] == ["advertising"]] == [
        ("finance", False)
    ]


def test_a_longer_horizon_bids_more_and_tests_more(market):
    def advertising(weeks):
        entries = run(firm := Firm(market.branch(), memo={"horizon_weeks": weeks}), 16)
        tests = [e for e in entries if e["kind"] == "item" and e["role"] == "advertising" and e["event"] == "opened"]
        return firm.market.view().bid.sum(), len(tests)

    short, long = advertising(4), advertising(104)
    assert long[0] > 1.2 * short[0] and long[1] > short[1]


def test_they_answer_plain_mail_with_their_figures_and_shrug_off_bad_notices(firm, as_role):
    def write(desk):
        others = [role for role in desk.handbook["roles"] if role != "ceo"]
        asked = desk.email("finance", "Cash?", "How much have we?")["id"]
        for data in [
            {"about": "margins", "kept": {"desk-lamp": 0}, "cost_cents": {}},
            {"about": "margins", "kept": {"desk-lamp": 0.01, "x": 1}, "cost_cents": {"desk-lamp": 1e15}},
            {"about": "shortages", "served": {"nothing": 0.5, "clip-fan": 0}},
            {"about": "complaints", "shipped": {"desk-lamp": 1e-300}, "faulty": {"desk-lamp": 1e15, "x": 1}},
            {"about": "defect_rates", "rates": {"standard": 1, "x": 0}},
            {"about": "recall", "product": "x", "rate": 1},
            {"about": "ad_challenge", "spend_cents": 1e15, "earned_cents": 1e15},
            {"about": ["allowance"]},
        ]:
            desk.email(others, "Figures", "", data=data)
        return asked

    asked, week = as_role(firm, "ceo", write)
    assert [each["body"][:7] for each in week.rows("messages") if each["reply_to"] == asked] == ["Cash is"]
    assert not [turn for turn in run(firm, 5) if turn.get("lost")]


@pytest.mark.parametrize("name", SITUATIONS)
def test_the_books_add_up_through_each_situation(market, name):
    firm, balances, stock = Firm(market, agents="random", situation=name), dict.fromkeys(ledger.ACCOUNTS, 0), 0
    while firm.week < START + 2:
        week = firm.step()
        stock += sum(row["units"] for row in week.rows("stock_moves"))
        for row in week.rows("journal"):
            balances[row["debit"]] += row["amount_cents"]
            balances[row["credit"]] -= row["amount_cents"]
        assert balances == {row["account"]: row["balance_cents"] for row in week.rows("accounts")}
    assert stock == firm.market.view().stock.sum()


def test_they_run_a_grocer_and_a_shop_of_one_product(small):
    alone = {
        "categories": [{"name": "tea", "price": 5}],
        "products": [{"name": "o'tea", "category": "tea", "price": 5, "cost": 2}],
    }
    lone = changed(small, alone | {"suppliers": [{"name": "only", "defect_rate": 0.3}], "hazards": []})
    for spec in (load_market({"base": "grocer", "warm_up_weeks": 6, "shoppers": {"count": 2000}}), lone):
        entries = run(firm := Firm(spec), 26)
        assert not firm.insolvent and decided(entries, "place_order")
        assert not [entry for entry in entries if entry["kind"] == "query" and entry["error"]]
