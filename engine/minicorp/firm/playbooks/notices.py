"""The figures that default agents put in a message's ``data``, and act on when anyone sends them.

On the wire, a notice is its fields and ``about``, its name: ``{"about": "allowance", "cents": 500000}``.
"""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, ValidationError

from simgen.core.specs import Share, Spec

MOST = 1e18

Amount = Annotated[float, Field(ge=0, le=MOST)]


class Notice(Spec):
    about: str


class Allowance(Notice):
    """From finance: how much supply chain may still order."""

    about: Literal["allowance"] = "allowance"
    cents: Amount


class Margins(Notice):
    """From finance to listing and advertising, by product: a sale earns its price times kept, less cost_cents."""

    about: Literal["margins"] = "margins"
    kept: dict[str, Annotated[float, Field(ge=0.01, le=1)]]
    cost_cents: dict[str, Amount]


class Shortages(Notice):
    """From supply chain to listing and advertising: by product, the share of demand that can be met, if not all."""

    about: Literal["shortages"] = "shortages"
    served: dict[str, Share]


class Complaints(Notice):
    """From support to quality: by product, the units shipped lately, and how many customers found faulty."""

    about: Literal["complaints"] = "complaints"
    shipped: dict[str, Amount]
    faulty: dict[str, Amount]


class DefectRates(Notice):
    """From quality to supply chain: by supplier, the share that is defective."""

    about: Literal["defect_rates"] = "defect_rates"
    rates: dict[str, Share]


class Recall(Notice):
    """From quality to supply chain: a product's stock is too faulty to sell."""

    about: Literal["recall"] = "recall"
    product: str
    rate: Share


class Trial(Notice):
    """From supply chain to quality: it would like to try a supplier."""

    about: Literal["trial"] = "trial"
    supplier: str


class AdChallenge(Notice):
    """From finance: advertising has cost more than its sales earned."""

    about: Literal["ad_challenge"] = "ad_challenge"
    spend_cents: Amount
    earned_cents: Amount


class AdDefence(Notice):
    """From advertising: what it thinks that those sales are worth, with the later ones that they bring."""

    about: Literal["ad_defence"] = "ad_defence"
    spend_cents: Amount
    worth_cents: Amount


class AdCut(Notice):
    """From the chief executive: lower all bids by a share."""

    about: Literal["ad_cut"] = "ad_cut"
    share: Annotated[float, Field(ge=0, le=0.9)]


Kind = TypeVar("Kind", bound=Notice)

NOTICES: dict[str, type[Notice]] = {
    notice.model_fields["about"].default: notice
    for notice in (Allowance, Margins, Shortages, Complaints, DefectRates, Recall, Trial, AdChallenge, AdDefence, AdCut)
}


def read(data: dict[str, Any]) -> Notice | None:
    """None for anything else, so that a colleague's nonsense harms nobody."""
    try:
        return NOTICES[data["about"]].model_validate(data)
    except (KeyError, TypeError, ValidationError):
        return None
