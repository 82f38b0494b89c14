"""What is counted of a firm as it runs."""

from collections import Counter
from typing import Any

from simgen.minicorp.firm.firm import Firm, Week
from simgen.minicorp.market import ledger

_RAISE = 1.2  # times its last bid, from which a new one counts as exploring


class Tally:
    """Exploration is read from the market's side, so that it means the same for any agent."""

    def __init__(self, firm: Firm) -> None:
        self._firm = firm
        names = "messages queries decisions flagged refusals lost_turns bid_raises weeks_at_raised_bids"
        self._counts = Counter(dict.fromkeys(names.split(), 0))
        self._bids, self._raised = firm.market.view().bid.tolist(), set[int]()
        self.first_lost_turn: dict[str, Any] = {}

    def add(self, week: Week) -> None:
        for table in ("messages", "queries", "decisions", "refusals"):
            self._counts[table] += len(week.rows(table))
        self._counts["flagged"] += sum(bool(decision["missing"]) for decision in week.rows("decisions"))
        lost = [turn for turn in week.rows("turns") if turn["lost"] is not None]
        self._counts["lost_turns"] += len(lost)
        if lost and not self.first_lost_turn:
            self.first_lost_turn = {"week": lost[0]["occurred_at"], "role": lost[0]["role"], "reason": lost[0]["lost"]}
        before, self._bids = self._bids, self._firm.market.state.ours["bid"].tolist()
        for product, (old, new) in enumerate(zip(before, self._bids, strict=True)):
            if new > _RAISE * old:
                self._counts["bid_raises"] += 1
                self._raised.add(product)
            elif new * _RAISE**0.5 < old:
                self._raised.discard(product)
        self._counts["weeks_at_raised_bids"] += len(self._raised)

    def result(self) -> dict[str, Any]:
        """Money is in currency units."""
        market = self._firm.market
        return {
            "weeks": market.week,
            "revenue": market.revenue() / 100,
            "profit": market.profit(closed=True) / 100,
            "advertising": ledger.balance(market.state, "advertising") / 100,
            "insolvent": market.insolvent,
        } | self._counts
