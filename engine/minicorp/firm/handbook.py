"""What every employee knows and what does not change: the products, the suppliers, the terms and the colleagues."""

from typing import Any

from simgen.minicorp.firm.memo import Memo
from simgen.minicorp.firm.organisation import Organisation
from simgen.minicorp.market.market import Market

TOP_SEARCHES = 40  # of each category, in the platform's keyword tool

_TERMS = {"commission", "fulfilment", "storage", "overhead", "salvage", "inspection", "inspection_catch", "aged_weeks"}


def handbook_of(market: Market, organisation: Organisation, memo: Memo) -> dict[str, Any]:
    """Plain data. Shares in `terms` are as `simgen.minicorp.market.spec.Terms` defines them."""
    spec, view = market.spec, market.view()
    stocked = {product.category for product in spec.products}
    return {
        "memo": memo.text,
        "horizon_weeks": memo.horizon,
        "opening_sales_cents": view.opening_sales,
        "products": {
            product.name: {
                "category": product.category,
                "usual_price_cents": price,
                "opening_units": round(rate, 2),
                "specifications": dict(product.specifications),
                "components": list(product.components),
            }
            for product, price, rate in zip(
                spec.products, view.usual_price.tolist(), view.opening_rate.tolist(), strict=True
            )
        },
        "categories": {
            each.name: {"keywords": list(each.keywords), "searches": market.queries(each.name)[:TOP_SEARCHES]}
            for each in spec.categories
            if each.name in stocked
        },
        "suppliers": {each.name: {"lead_weeks": each.lead_weeks} for each in spec.suppliers},
        "terms": spec.terms.model_dump(include=_TERMS)
        | spec.after_sale.model_dump(include={"claim_weeks", "claim_penalty"})
        | spec.ads.model_dump(include={"feature_cost", "reserve"}),
        **organisation.model_dump(mode="json", include={"roles", "channels", "approvals", "needs", "fresh_weeks"}),
    }
