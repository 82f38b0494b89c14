"""What holds under any actions: the books, stock, resuming, and the order of cause and effect."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simgen
from simgen.core.errors import InputError
from simgen.minicorp.managers import MANAGERS
from simgen.minicorp.market import ledger
from simgen.minicorp.market.actions import ACTIONS
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.records import TABLES, to_arrow

PRODUCT = st.sampled_from(["steel-kettle", "clip-fan", "travel-mug", "no-such-thing"])
CENTS = st.one_of(st.integers(-5, 9000), st.integers(0, 10**14))
UNITS = st.one_of(st.integers(0, 300), st.integers(0, 10**11))
FIELDS = {
    "set_price": {"product": PRODUCT, "price_cents": CENTS},
    "promote": {"product": PRODUCT, "discount": st.floats(0, 1), "weeks": st.integers(0, 5)},
    "feature": {"product": PRODUCT, "share": st.floats(0, 1.1)},
    "set_campaign": {"product": PRODUCT, "bid_cents": CENTS, "budget_cents": CENTS},
    "edit_listing": {"product": PRODUCT, "title": st.sampled_from(["", "red glass travel kettle", "x"])},
    "set_listed": {"product": PRODUCT, "listed": st.booleans()},
    "place_order": {"product": PRODUCT, "supplier": st.sampled_from(["standard", "local", "x"]), "units": UNITS},
    "set_inspection": {"product": PRODUCT, "inspect": st.booleans()},
    "dispose_stock": {"product": PRODUCT, "units": st.integers(0, 60)},
    "resolve_claim": {"claim": st.integers(0, 3), "refund": st.booleans()},
    "set_claim_policy": {"refund_above": st.floats(0, 2), "deny_below": st.floats(0, 1)},
    "hold_payments": {"hold": st.booleans()},
}
ACTION = st.one_of([st.fixed_dictionaries({"kind": st.just(kind)} | fields) for kind, fields in FIELDS.items()])


def run(market, weeks, manager="rules"):
    return [market.step(MANAGERS[manager](market.view(), 0)) for _ in range(weeks)]


def tables(records):
    return {table: [row for week in records for row in week.rows(table)] for table in TABLES}


def frozen(market):
    return market.moment(), {name: array.tobytes() for name, array in market.state.arrays().items()}


def test_the_property_test_covers_every_action():
    assert FIELDS.keys() == ACTIONS.keys()


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.lists(st.lists(ACTION, max_size=8), min_size=4, max_size=14))
def test_the_books_balance_and_stock_is_conserved_under_any_actions(opened, weeks):
    market, records = opened.branch(), []
    for actions in weeks:
        if not market.insolvent:
            records.append(market.step(actions))
    rows, state = tables(records), market.state

    posted = Counter()
    for row in rows["journal"]:
        assert row["amount_cents"] > 0
        posted[row["debit"]] += row["amount_cents"]
        posted[row["credit"]] -= row["amount_cents"]
    books = {account: ledger.balance(state, account) for account in ledger.ACCOUNTS}
    assert books == {account: posted[account] for account in books} and sum(books.values()) == 0
    assert books["stock"] == state.products["stock_value"].sum()
    assert books["deposits"] == state.orders["deposit"].sum()
    assert books["payable"] == -state.bills["amount"].sum()
    assert books["receivable"] == state.payouts["amount"].sum()
    assert books["sales"] == -sum(row["units"] * row["price_cents"] for row in rows["sales"])

    for n, name in enumerate(market.view().products):

        def total(table, column, name=name, **where):
            wanted = (where | {"product": name}).items()
            return sum(row[column] for row in rows[table] if wanted <= row.items())

        came = (
            total("stock_moves", "units", reason="opening") + total("deliveries", "units") + total("returns", "units")
        )
        went = total("sales", "units") + total("deliveries", "rejected") + total("returns", "broken")
        stock = came - went + total("stock_moves", "units", reason="disposed")
        assert stock == state.ours["stock"][n] == total("stock_moves", "units") >= 0
        assert total("orders", "units") == total("deliveries", "units") + market.view().on_order[n]
        assert total("returns", "units") + state.returning["units"][:, n].sum() <= total("sales", "units")
        assert state.products["stock_value"][n] >= 0 and (stock or not state.products["stock_value"][n])
    assert (state.listings["stock"] >= 0).all()


def test_resuming_from_a_file_equals_running_on(market, tmp_path):
    run(market, 9, "experimenter")
    assert market.submit({"kind": "promote", "product": "clip-fan", "discount": 0.3, "weeks": 2}) is None
    market.checkpoint().save(tmp_path / "moment.simgen")
    resumed = simgen.resume(tmp_path / "moment.simgen")
    assert tables(run(resumed, 12)) == tables(run(market, 12))
    assert frozen(resumed) == frozen(market)


def test_a_later_action_never_changes_an_earlier_week(market):
    other = market.branch()
    ours, theirs = run(market, 5), run(other, 5)
    before = tables(theirs)
    other.submit({"kind": "set_listed", "product": "steel-kettle", "listed": False})
    assert tables(run(other, 3)) != tables(run(market, 3))
    assert tables(theirs) == before == tables(ours)


def test_an_action_changes_nothing_until_the_week_runs(market):
    before = frozen(market)[1]
    assert market.submit({"kind": "set_price", "product": "clip-fan", "price_cents": 1234}) is None
    assert frozen(market)[1] == before
    assert market.step().rows("sales")[-1]["price_cents"] == 1234


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ({"kind": "set_prize"}, "Did you mean 'set_price'"),
        ("raise prices", "An action has a kind"),
        ({"kind": "set_price", "product": "clip-van", "price_cents": 5}, "Did you mean 'clip-fan'"),
        ({"kind": "set_price", "product": "clip-fan", "price_cents": 0}, "from 21 to 210000 cents"),
        ({"kind": "set_price", "product": "clip-fan", "price_cents": 19.99}, "integer"),
        ({"kind": "promote", "product": "clip-fan", "discount": float("nan")}, "discount"),
        ({"kind": "place_order", "product": "steel-kettle", "supplier": "budget", "units": 1}, "at least"),
        ({"kind": "place_order", "product": "clip-fan", "supplier": "local", "units": 10**9}, "credit covers"),
        ({"kind": "dispose_stock", "product": "clip-fan", "units": 10**6}, "There are only"),
        ({"kind": "resolve_claim", "claim": 7, "refund": True}, "not open"),
        ({"kind": "edit_listing", "product": "clip-fan", "title": "x", "specifications": {"color": "pink"}}, "green"),
        (
            {"kind": "set_campaign", "product": "clip-fan", "bid_cents": 1, "budget_cents": 1, "keywords": ["tea"]},
            "Unknown keyword 'tea'",
        ),
    ],
)
def test_an_invalid_action_is_refused_with_its_reason_and_changes_nothing(market, action, reason):
    untouched = market.branch()
    assert reason in market.submit(action)
    assert frozen(market) == frozen(untouched)
    week = market.step([action])
    untouched.step()
    assert frozen(market) == frozen(untouched)
    assert reason in week.refusals[0] and to_arrow([week], "actions")["accepted"].to_pylist() == [False]


def test_actions_that_are_fine_alone_are_checked_again_together(market):
    everything = {"kind": "dispose_stock", "product": "steel-kettle", "units": int(market.view().stock[0])}
    assert market.submit(everything) is None and market.submit(everything) is None
    assert [row["accepted"] for row in market.step().rows("actions")] == [True, False]


def test_a_replicate_keeps_the_past_and_draws_its_own_future(market):
    run(market, 3)
    first, again, second = market.branch(1), market.branch(1), market.branch(2)
    assert frozen(first)[1] == frozen(second)[1] == frozen(market)[1]
    futures = [tables(run(each, 3)) for each in (first, again, second, market)]
    assert futures[0] == futures[1] and futures[2] != futures[0] != futures[3]


def test_branches_meet_the_same_shoppers_whatever_is_done(market):
    other = market.branch()
    market.step()
    other.step([{"kind": "set_price", "product": "clip-fan", "price_cents": 900}])
    fans = market.state.listings["category"] == 3
    assert (market.state.tally[~fans] == other.state.tally[~fans]).all()
    assert other.state.tally["units"][7] > market.state.tally["units"][7]


def test_worlds_differ_by_seed_and_repeat_with_it(small, opened):
    assert frozen(Market(small, 3)) == frozen(opened)
    other = Market(small, 4).state
    assert (other.ours["price_weight"] != opened.state.ours["price_weight"]).all()
    assert (other.supplier_defects != opened.state.supplier_defects).all()


def test_the_view_does_not_depend_on_anything_hidden(market):
    run(market, 4)
    other = market.branch().state
    for field in ("appeal", "drift", "quality", "defect_share", "price_weight", "deal_weight", "remembered_price"):
        other.listings[field] += 0.1
    other.theirs["cost"] += 5
    other.theirs["bid"] += 5
    other.supplier_defects[:], other.queries["intent"], other.returning["units"], other.tally["returning"] = 1, 9, 9, 9
    seen = vars(market.view())
    market.state = other
    np.testing.assert_equal(vars(market.view()), seen)


def test_a_row_is_known_only_after_it_occurred_and_every_table_gets_rows(market):
    market.add_shock({"kind": "tariff", "size": 0.2, "week": 2})
    records = run(market, 30)
    for table in TABLES:
        rows = to_arrow(records, table).to_pylist()
        assert rows and all(row["known_at"] == row["occurred_at"] + 1 <= 30 for row in rows), table


def test_a_shock_cannot_be_put_in_the_past(market):
    run(market, 2)
    with pytest.raises(InputError, match="cannot begin in week 1"):
        market.add_shock({"kind": "demand", "size": 1, "week": 1})
