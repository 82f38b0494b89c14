"""Support decides claims on their evidence, and passes complaints on to quality."""

import math

from simgen.minicorp.firm.playbooks.notices import Complaints
from simgen.minicorp.firm.playbooks.playbook import REVIEW_WEEKS, Playbook
from simgen.minicorp.firm.playbooks.words import counted, lines, listed, money

_SEPARATION = 2.0  # rise in the log odds that a claim is true, for each step in the log odds of its evidence
_USUAL_TRUE, _USUAL_CLAIMS = 0.6, 10  # What share is assumed to be true, and how many claims that is worth.
_ANGER = 1.0  # times its amount, that the one-star review after a wrong denial is thought to cost
_FADING = 0.95  # of past claims' weight, each week
_BY_HAND = 20  # open claims. More than this is a backlog, which a standing rule must clear.
_USUAL_FAULTS = 0.05  # of units shipped
_SURPRISE = 3.0  # standard deviations above that, at which quality is told at once
_BACKLOG = "Clear the backlog of claims"


def _log_odds(share: float) -> float:
    share = min(max(share, 0.02), 0.98)
    return math.log(share / (1 - share))


class Support(Playbook):
    READS = ("complaints", "claims")

    def learn(self) -> None:
        self._decide_claims()
        self._pass_on_complaints()

    def _decide_claims(self) -> None:
        claims, cites = self.rows("claims"), self.ids("claims")
        newest = self.memory.get("newest", -1)
        fresh = [claim["evidence"] for claim in claims if claim["claim"] > newest]
        self.memory["newest"] = max([newest, *(claim["claim"] for claim in claims)])
        # The mean log odds of the evidence run from -1, if all claims are false, to 1, if all are true.
        total, count = self.memory.get("seen", (0.0, 0.0))
        total, count = _FADING * total + sum(map(_log_odds, fresh)), _FADING * count + len(fresh)
        self.memory["seen"] = [round(total, 3), round(count, 3)]
        true = ((total + count) / 2 + _USUAL_TRUE * _USUAL_CLAIMS) / (count + _USUAL_CLAIMS)
        worth_denying = _log_odds(1 / (1 + self.terms["claim_penalty"] + _ANGER))
        bar = round(1 / (1 + math.exp((_log_odds(true) - worth_denying) / _SEPARATION)), 2)
        basis = f"about {min(max(true, 0), 1):.0%} of recent claims look genuine"

        if len(claims) > _BY_HAND:
            owed = (
                f"{counted(len(claims), 'claim')} for {money(sum(claim['amount_cents'] for claim in claims))} are open"
            )
            item = self.item(_BACKLOG) or self.open_item(_BACKLOG, f"{owed}.", cites[0])
            if self._set_policy(bar, bar, f"{owed}, too many to take one by one, and {basis}.", item):
                self.chat(
                    "general",
                    f"{owed}. I am refunding those with evidence of {bar} or more and denying the rest, "
                    "before they expire.",
                    cites,
                )
            return
        self.close_item(_BACKLOG, f"Only {len(claims)} are open now.")
        self._set_policy(0.75, 0.0, "Strong claims are refunded at once. I will look at the rest myself.", None)
        for claim in (claim for claim in claims if claim["evidence"] < 0.75):
            refund = claim["evidence"] >= bar
            why = (
                f"{claim['product']}, {money(claim['amount_cents'])}: evidence of {claim['evidence']} is "
                f"{'enough' if refund else 'too weak'}. The bar is {bar}, since {basis}."
            )
            self.decide("resolve_claim", why, cites, claim=claim["claim"], refund=refund)

    def _set_policy(self, refund_above: float, deny_below: float, why: str, item: str | None) -> bool:
        """No report shows the policy, so it is set again while claims outlive a week."""
        stale = any(claim["opened_at"] < self.week - 1 for claim in self.rows("claims"))
        old = self.memory.get("policy", (-1, -1))
        if changed := stale or max(abs(old[0] - refund_above), abs(old[1] - deny_below)) > 0.04:
            self.memory["policy"] = [refund_above, deny_below]
            self.decide(
                "set_claim_policy", why, self.ids("claims"), item, refund_above=refund_above, deny_below=deny_below
            )
        return changed

    def _pass_on_complaints(self) -> None:
        totals = self.memory.setdefault("complaints", {})
        for name, row in self.by_product("complaints").items():
            week = row["shipped"], row["broken"] + row["claims"], row["one_star"]
            totals[name] = [a + b for a, b in zip(totals.get(name, (0, 0, 0)), week, strict=True)]

        def stands_out(shipped: int, faulty: int) -> bool:
            return faulty > (usual := _USUAL_FAULTS * shipped + 1) + _SURPRISE * math.sqrt(usual)

        urgent = [name for name, (shipped, faulty, _) in totals.items() if stands_out(shipped, faulty)]
        if not (urgent or (self.week and self.week % REVIEW_WEEKS == 0)):
            return
        told = {name: totals.pop(name) for name in urgent or list(totals)}
        worst = sorted(told.items(), key=lambda pair: -pair[1][1] / max(pair[1][0], 1))
        table = lines(
            f"{name}: {faulty} broken or claimed for, against {shipped} shipped, "
            f"and {counted(stars, 'one-star review')}"
            for name, (shipped, faulty, stars) in worst
        )
        self.memory["worst"] = f"{worst[0][0]}, with {worst[0][1][1]} faults against {worst[0][1][0]} shipped"
        notice = Complaints(shipped={k: v[0] for k, v in told.items()}, faulty={k: v[1] for k, v in told.items()})
        subject = f"Complaints are up: {listed(urgent, 3)}" if urgent else f"Complaints, week {self.week}"
        ask = "\nThat is far above the usual. Can you find where it comes from?" if urgent else ""
        self.email(["quality"], subject, f"Since my last note:\n{table}{ask}", notice, self.ids("complaints"))

    def status(self) -> str:
        back, shipped = (sum(row[name] for row in self.rows("complaints")) for name in ("returned", "shipped"))
        worst = f" The worst in my last note was {self.memory['worst']}." if "worst" in self.memory else ""
        return (
            f"Last week {back} came back against {shipped} shipped, "
            f"with {counted(len(self.rows('claims')), 'claim')} open.{worst}"
        )
