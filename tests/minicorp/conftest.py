import pytest

from simgen.minicorp.market.market import Market
from simgen.minicorp.market.presets import load_market

SMALL = {"base": "marketplace", "warm_up_weeks": 6, "shoppers": {"count": 6000}, "search": {"queries": 80}}


@pytest.fixture(scope="session")
def small():
    return load_market(SMALL)


@pytest.fixture(scope="session")
def opened(small):
    """Shared, so take a branch of it."""
    return Market(small, seed=3)


@pytest.fixture
def market(opened):
    return opened.branch()
