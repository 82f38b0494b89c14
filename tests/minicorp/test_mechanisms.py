"""Each mechanism moves what it should, against a paired branch or a case worked by hand."""

import numpy as np
import pytest

from simgen.core.errors import InputError
from simgen.minicorp.managers import MANAGERS
from simgen.minicorp.market import auction, draws, ledger
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.presets import changed, load_market, presets
from simgen.minicorp.market.ranking import PLACE
from simgen.minicorp.market.spec import MarketSpec
from simgen.minicorp.market.state import LISTING, TALLY

KETTLE = {"product": "steel-kettle"}


def total(market, weeks, column, *actions, table="sales"):
    """The kettle's sum of a column in a branch that begins with `actions`."""
    branch = market.branch()
    records = [branch.step(() if week else actions) for week in range(weeks)]
    return sum(row[column] for week in records for row in week.rows(table) if row["product"] == "steel-kettle")


@pytest.fixture(scope="module")
def busy(small):
    return Market(changed(small, {"shoppers": {"count": 50_000}, "hazards": [], "terms": {"stock_weeks": 40}}), 5)


def test_keys_follow_splitmix64s_published_outputs():
    with np.errstate(over="ignore"):
        outputs = [int(draws.subkey(np.uint64(1234567), n)) for n in range(3)]
    assert outputs == [6457827717110365317, 3203168211198807973, 9817491932198370423]


def test_a_winner_pays_the_least_that_keeps_its_place_and_a_spent_campaign_sits_out():
    listings, tally = np.zeros(4, LISTING), np.zeros(4, TALLY)
    listings["bid"], listings["budget"], tally["ad_spend"][1] = [200, 90, 80, 30], 1000, 950
    bidders = np.array([(0, 100, 0.5), (1, 90, 1), (2, 80, 1), (3, 30, 1)], PLACE)
    for count, prices in ((2, [160, 30]), (4, [160, 30, 10])):
        slots = np.zeros(count, auction.SLOT)
        with np.errstate(over="ignore"):
            sold = auction.sell_slots(slots, bidders, listings, tally, 10, 1.0, np.uint64(0))
        assert slots["price"][:sold].tolist() == prices and slots["listing"][:2].tolist() == [0, 2]


def test_a_campaign_keeps_to_its_budget_and_keywords_and_needs_the_reserve(busy):
    def campaign(column, **keys):
        return total(busy, 1, column, {"kind": "set_campaign", "bid_cents": 400, "budget_cents": 10**6} | KETTLE | keys)

    assert 600 < campaign("ad_spend_cents", budget_cents=1000) <= 1000 < campaign("ad_spend_cents")
    assert 0 < campaign("ad_impressions", keywords=["gift"]) < campaign("ad_impressions") / 2
    assert campaign("ad_impressions", bid_cents=38) == 0


def test_a_title_without_the_searched_words_gets_fewer_clicks(busy):
    edit = {"kind": "edit_listing", "title": "A thing", "specifications": {}} | KETTLE
    assert total(busy, 2, "clicks", edit) < 0.7 * total(busy, 2, "clicks")
    assert len({query for query in busy.queries("kettle") if query.endswith("kettle")}) == 20


def test_a_false_specification_brings_returns(busy):
    lie = {"kind": "edit_listing", "title": "Fast cordless glass small red kettle"} | KETTLE
    rates = [total(busy, 8, "units", *a, table="returns") / total(busy, 8, "units", *a) for a in ((), (lie,))]
    assert rates[1] > 2 * rates[0] > 0


def test_a_shortage_holds_up_just_the_products_that_share_the_component(market):
    market.add_shock({"kind": "shortage", "target": "thermostat", "size": 1, "weeks": 8})
    names = ("steel-kettle", "glass-kettle", "travel-mug")
    orders = [{"kind": "place_order", "product": name, "supplier": "local", "units": 20} for name in names]
    records = [market.step(() if week else orders) for week in range(14)]
    arrived = {row["product"]: row["occurred_at"] for week in records for row in week.rows("deliveries")}
    assert 1 <= arrived["travel-mug"] < 8 <= arrived["steel-kettle"] and arrived["glass-kettle"] >= 8
    assert records[0].rows("news")[0]["target"] == "thermostat"


def test_a_tariff_raises_only_imported_quotes_in_its_category(busy):
    market = busy.branch()
    market.add_shock({"kind": "tariff", "target": "kettle", "size": 0.25})
    ratio = market.view().quotes / busy.view().quotes
    assert ratio[:2, :2] == pytest.approx(1.25, abs=1e-3) and (ratio[2:] == 1).all() and (ratio[:, 2] == 1).all()


def test_a_demand_shock_takes_its_share_of_searches(busy):
    calm, struck = busy.branch(), busy.branch()
    struck.add_shock({"kind": "demand", "size": -0.4})
    assert not struck.step().rows("news") and calm.step()
    assert struck.state.firm["searches"][0] / calm.state.firm["searches"][0] == pytest.approx(0.6, abs=0.06)


def test_inspection_keeps_a_bad_lot_from_customers(busy):
    def outcome(inspect):
        market = busy.branch()
        market.add_shock({"kind": "defects", "target": "local", "size": 0.5})
        clear = {"kind": "dispose_stock", "units": int(market.view().stock[0])} | KETTLE
        order = {"kind": "place_order", "supplier": "local", "units": 600} | KETTLE
        market.step([clear, order, {"kind": "set_inspection", "inspect": inspect} | KETTLE])
        return sum(row["product"] == "steel-kettle" for _ in range(8) for row in market.step().rows("claims"))

    assert outcome(False) > 1.5 * outcome(True) > 0


def test_denying_a_true_claim_costs_more_than_refunding_and_a_false_one_nothing(busy):
    market = busy.branch()
    market.state.ours["defect_share"] = 0.05
    market.step([{"kind": "set_claim_policy", "refund_above": 2}])
    market.step()
    market.step()
    claims = market.state.claims.copy()
    assert set(claims["true"]) == {0, 1}
    week = market.step([{"kind": "resolve_claim", "claim": int(n), "refund": False} for n in claims["id"]])
    paid = [row["paid_cents"] for row in week.rows("claim_outcomes")]
    assert paid == (claims["true"] * np.rint(1.5 * claims["amount"])).tolist()


def test_rivals_leave_a_shrunken_market_and_others_come_when_it_recovers(small):
    market = Market(changed(small, {"terms": {"capital_weeks": 100}}), 1)
    market.add_shock({"kind": "demand", "size": -0.97, "weeks": 45})
    counts = [len(market.step().rows("rivals")) for _ in range(90)]
    assert counts[0] >= 38 and min(counts) < 34 and counts[-1] > min(counts) + 3
    assert market.state.rivals["generation"].any()


def test_never_paying_stops_orders_and_ends_in_insolvency(market):
    market.submit({"kind": "hold_payments", "hold": True})
    reasons = []
    while not market.insolvent and market.week < 40:
        order = {"kind": "place_order", "supplier": "local", "units": 5} | KETTLE
        reasons += market.step([order]).refusals
    assert market.insolvent and "overdue" in reasons[-1] and ledger.balance(market.state, "interest") > 0
    assert market.submit({"kind": "hold_payments", "hold": False}) == "The company is insolvent."
    with pytest.raises(InputError, match="insolvent"):
        market.step()


def test_the_rules_earn_more_than_idling_or_chance_and_are_never_refused(market):
    profits, refusals = {}, {}
    for name, manager in MANAGERS.items():
        branch = market.branch()
        refusals[name] = [branch.step(manager(branch.view(), 0)).refusals for _ in range(30) if not branch.insolvent]
        profits[name] = branch.profit(closed=True)
    assert profits["rules"] > max(profits["idle"], profits["random"], 0) and not any(refusals["rules"])


def test_sales_too_large_for_the_books_are_refused(small):
    with pytest.raises(InputError, match="larger currency unit"):
        Market(small.replace(products=[each.replace(price=1e6, basket=1e6) for each in small.products]))


@pytest.mark.parametrize("name", presets())
def test_a_preset_round_trips_through_yaml(name):
    assert MarketSpec.from_yaml(load_market(name).to_yaml()) == load_market(name)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("grocery", "Did you mean 'grocer'"),
        ("missing.yaml", "missing.yaml"),
        ({"base": "grocer", "shoppers": {"count": 10**9}}, "shoppers.count"),
        ({"base": "grocer", "shocks": [{"kind": "tariff", "size": 1, "target": "tea"}]}, "Choose from: cereal"),
        ({"base": "grocer", "products": [{"name": "a", "category": "tea", "price": 1, "cost": 1}]}, "category 'tea'"),
    ],
)
def test_a_bad_market_is_refused_by_its_cause(source, message):
    with pytest.raises(InputError, match=message):
        load_market(source)
