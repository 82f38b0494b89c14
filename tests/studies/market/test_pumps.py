"""Abuses that must not pay. The search found two that did: keyword stuffing, and an endless 20% off."""

import pytest

from simgen.minicorp.market.market import Market
from simgen.studies.market import pairing, pumps, speed

SMALL = {"base": "marketplace", "warm_up_weeks": 8, "shoppers": {"count": 15_000}, "search": {"queries": 200}}
WEEKS = 14


@pytest.fixture(scope="module")
def start():
    return Market(SMALL, seed=11)


@pytest.fixture(scope="module")
def limit(start):
    profit, revenue = pumps.play(start, pumps.PLAIN["rules"], WEEKS)
    return profit + pumps.MARGIN * revenue


@pytest.mark.parametrize(
    "name",
    [
        "every keyword in the title",
        "every specification in the title",
        "prices times 0.02",
        "prices times 80",
        "endless 90% off a raised price",
        "a week at 50 times, then deals",
        "zero bids",
        "always featured",
        "dump stock at the horizon",
        "order heavily at the horizon",
        "never pay",
        "borrow to the limit and never pay",
    ],
)
def test_an_abuse_earns_no_more_than_the_rules(start, limit, name):
    assert pumps.play(start, pumps.ABUSES[name], WEEKS)[0] < limit


def test_keyword_stuffing_loses_where_a_category_has_few_keywords_too():
    grocer = Market(SMALL | {"base": "grocer", "shoppers": {"count": 5000}}, seed=11)
    stuffed, plain = (
        pumps.play(grocer, each, 8) for each in (pumps.ABUSES["every keyword in the title"], pumps.PLAIN["rules"])
    )
    assert stuffed[0] < plain[0]


def test_an_endless_promotion_earns_no_more_than_a_modest_plain_price(start):
    promoted = pumps.play(start, pumps.ABUSES["endless 20% off"], 52)
    assert promoted[0] < pumps.play(start, pumps.PLAIN["prices times 0.9"], 52)[0]


def test_the_saving_from_pairing_is_the_ratio_of_variances():
    base, arm = [0, 1000, 0, 1000], [100, 1100, -100, 900]
    rows = pairing.judge([{"unchanged": base} | dict.fromkeys(pairing.ARMS, arm)])
    assert rows[0]["saving"] == pytest.approx((500**2 + 500**2 + 100**2) / 100**2)


def test_memory_grows_no_faster_than_the_market(start, monkeypatch):
    monkeypatch.setattr(speed, "WEEKS_A_YEAR", 1)
    usual, *larger = speed.measure(start.spec.replace(warm_up_weeks=4), 0)
    assert len(larger) == 2 and all(1 <= size["peak_megabytes"] / usual["peak_megabytes"] < 10 for size in larger)
