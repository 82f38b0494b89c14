import pytest

from simgen.minicorp.firm.firm import Firm


@pytest.fixture(scope="session")
def running(opened):
    """The default firm after nine weeks. Shared, so take a branch of it."""
    firm = Firm(opened.branch())
    for _ in range(9):
        firm.step()
    return firm


@pytest.fixture
def firm(running):
    return running.branch()


@pytest.fixture
def quiet(market):
    """A firm at week 0 in which nobody does anything."""
    return Firm(market, agents="idle")


@pytest.fixture
def as_role():
    """Run a week in which a role does something in its first turn. Gives what that returned, and the week."""

    def run(firm, role, work):
        found, before = [], firm.agents[role]
        firm.assign({role: lambda desk: found.append(work(desk)) if desk.round == 0 else None})
        week = firm.step()
        firm.assign({role: before})
        assert found, [turn["lost"] for turn in week.rows("turns") if turn["lost"]]
        return found[0], week

    return run
