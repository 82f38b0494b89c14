"""How large a decision is, and so who must approve it.

========================================  ====================================================================
``place_order``, ``dispose_stock``        Its cost, in weeks of the company's opening sales. A role's
                                          decisions about one product in one week add up
``set_campaign``, ``feature``             Its most for a week, likewise
``set_price``                             The share by which it differs from the usual price
``promote``                               The discount. It and a change of price add up
``hold_payments``, ``set_listed``         1 to hold or to pause, and 0 to undo that
Any other                                 1
========================================  ====================================================================
"""

from collections.abc import Mapping

from simgen.minicorp.firm.organisation import Organisation
from simgen.minicorp.market import actions
from simgen.minicorp.market.view import View

ADDITIVE = ("place_order", "dispose_stock")  # or a large one could be slipped through in parts


def size_of(action: actions.Action, view: View, feature_cost: float) -> float:
    n = view.products.index(action.product) if isinstance(action, actions.ProductAction) else 0
    match action:
        case actions.PlaceOrder():
            cents = action.units * float(view.quotes[n, view.suppliers.index(action.supplier)])
        case actions.DisposeStock():
            cents = action.units * float(view.usual_cost[n])
        case actions.SetCampaign():
            cents = action.budget_cents
        case actions.Feature():
            cents = action.share * feature_cost * float(view.opening_rate[n] * view.usual_price[n])
        case actions.SetPrice():
            return abs(action.price_cents / float(view.usual_price[n]) - 1)
        case actions.Promote():
            return action.discount
        case actions.HoldPayments():
            return float(action.hold)
        case actions.SetListed():
            return float(not action.listed)
        case _:
            return 1.0
    return cents / view.opening_sales


def whole_size(action: actions.Action, size: float, week: Mapping[tuple[str, str | None], float], view: View) -> float:
    """With what it adds to. `week` has the sizes of the role's decisions so far, this one too, by kind and product."""
    if isinstance(action, actions.SetPrice | actions.Promote) and size:
        n, promoting = view.products.index(action.product), isinstance(action, actions.Promote)
        standing = 1 - (view.list_price[n] / view.usual_price[n] if promoting else view.price[n] / view.list_price[n])
        return size + max(week.get(("set_price" if promoting else "promote", action.product), 0), float(standing), 0)
    return week[action.kind, getattr(action, "product", None)] if action.kind in ADDITIVE else size


def approvers(organisation: Organisation, author: str, kind: str, size: float) -> list[str]:
    rules = (rule for rule in organisation.approvals if rule.action == kind and size > rule.above)
    return list(dict.fromkeys(rule.approver for rule in rules if rule.approver != author))
