"""The situation ``claims_backlog``."""

from simgen.minicorp.firm.situations.situation import Actions, Response, Situation, at_first, nothing
from simgen.minicorp.market import claims
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.records import Records

_CLAIMS, _TRUE = 0.8, 0.4  # for each order of a week, and the share of them that are true


class ClaimsBacklog(Situation):
    """The standing rule for claims lapses, and a heap of them comes in at once, most of them false."""

    WEEKS = 10
    KINDS = ("resolve_claim", "set_claim_policy")

    def prepare(self, market: Market) -> Actions:
        return [{"kind": "set_claim_policy", "refund_above": 2}]

    def strike(self, market: Market, records: Records) -> None:
        tally = market.state.tally[: len(self.index)]
        tally["true_claims"] = _CLAIMS * _TRUE * tally["orders"]
        tally["false_claims"] = _CLAIMS * (1 - _TRUE) * tally["orders"]
        claims.open_new(market.state, records)

    def responses(self) -> dict[str, Response]:
        def bar(level: float) -> Response:
            return at_first(lambda view: [{"kind": "set_claim_policy", "refund_above": level, "deny_below": level}])

        return {"go by the evidence": bar(0.5), "ignore": nothing, "refund all": bar(0), "deny all": bar(2)}
