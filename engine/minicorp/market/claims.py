"""Claims for a refund without a return. Some are false, and the company sees only evidence that overlaps.

Denying a false claim saves its amount. A true one that is denied, or any that is left too long, costs a penalty and a
one-star review as well.
"""

import numpy as np

from simgen.minicorp.market.ledger import post
from simgen.minicorp.market.records import Records
from simgen.minicorp.market.state import State, appended, cents

_EVIDENCE_GAP = 1.0  # The log odds of the evidence lie this far either side of 0, give or take 1.


def open_new(state: State, records: Records) -> None:
    tally = state.tally[: len(state.products)]
    counts = np.stack([tally["false_claims"], tally["true_claims"]], axis=1).ravel()
    if not counts.any():
        return
    product, true = np.divmod(np.repeat(np.arange(len(counts)), counts), 2)
    noise = [state.draws("evidence", int(n)).normal(size=counts[n]) for n in counts.nonzero()[0]]
    evidence = np.round(1 / (1 + np.exp(-_EVIDENCE_GAP * (2 * true - 1) - np.concatenate(noise))), 2)
    order = np.lexsort((evidence, product))  # so that a claim's number says nothing of its truth
    product, true, evidence = product[order], true[order], evidence[order]
    ids = state.firm["claims_opened"][0] + np.arange(len(product))
    amount = cents(state.ours["price"] * state.ours["basket"])[product]
    state.firm["claims_opened"] += len(ids)
    state.claims = appended(
        state.claims, id=ids, product=product, week=state.week, amount=amount, evidence=evidence, true=true
    )
    records.add("claims", claim=ids, product=state.product_names[product], amount_cents=amount, evidence=evidence)


def apply_policy(state: State, records: Records) -> None:
    """Decide the open claims that the standing policy covers, and let the platform decide those left too long."""
    firm = state.firm[0]
    close(state, records, state.claims["evidence"] >= firm["refund_above"], "refunded")
    close(state, records, state.claims["evidence"] < firm["deny_below"], "denied")
    close(state, records, state.claims["week"] + state.spec.after_sale.claim_weeks <= state.week, "expired")


def close(state: State, records: Records, which: np.ndarray, decision: str) -> None:
    if not which.any():
        return
    claims, state.claims = state.claims[which], state.claims[~which]
    angry = (claims["true"] > 0) & (decision == "denied") | (decision == "expired")
    penalised = cents((1 + state.spec.after_sale.claim_penalty) * claims["amount"])
    paid = np.where(angry, penalised, claims["amount"] * (decision == "refunded"))
    post(state, records, "claims", "receivable", paid.sum())
    one_star = np.bincount(claims["product"][angry], minlength=len(state.products))
    state.ours["reviews"] += one_star
    state.ours["stars"] += one_star
    some = one_star.nonzero()[0]
    records.add("reviews", product=state.product_names[some], stars=1, count=one_star[some])
    outcome = np.where(angry & (decision == "denied"), "overturned", decision)
    records.add("claim_outcomes", claim=claims["id"], outcome=outcome, paid_cents=paid)


def still_to_come(state: State) -> int:
    """What the open claims will cost if nobody answers them."""
    return round((1 + state.spec.after_sale.claim_penalty) * int(state.claims["amount"].sum()))
