"""The company's `View` as one vector of numbers near 1 in size, whatever the market's scale."""

from collections.abc import Callable
from typing import Any

import numpy as np

from simgen.minicorp.market.reviews import USUAL_RATING
from simgen.minicorp.market.spec import WEEKS_A_YEAR
from simgen.minicorp.market.view import View

LIMIT = 20.0
"""No number is further from 0."""

_WEEKS = 10.0  # Money and stock are in tens of weeks of opening sales.

_OF_COMPANY: dict[str, Callable[[View], Any]] = {
    "season_sin": lambda view: np.sin(2 * np.pi * view.week_of_year / WEEKS_A_YEAR),
    "season_cos": lambda view: np.cos(2 * np.pi * view.week_of_year / WEEKS_A_YEAR),
    "cash": lambda view: view.cash / view.opening_sales / _WEEKS,
    "receivable": lambda view: view.receivable / view.opening_sales / _WEEKS,
    "payable": lambda view: view.payable / view.opening_sales / _WEEKS,
    "headroom": lambda view: view.headroom / view.opening_sales / _WEEKS,
}
_OF_PRODUCTS: dict[str, Callable[[View], np.ndarray]] = {
    "share": lambda view: view.opening_rate * view.usual_price / view.opening_sales * len(view.products),
    "price": lambda view: np.log(view.price / view.usual_price),
    "rival_price": lambda view: np.log(view.rival_prices / view.usual_price),
    "unit_cost": lambda view: view.quotes[:, 0] / view.usual_price,
    "stock": lambda view: view.stock / view.opening_rate / _WEEKS,
    "on_order": lambda view: view.on_order / view.opening_rate / _WEEKS,
    "units": lambda view: view.units / view.opening_rate,
    "sales_rate": lambda view: view.sales_rate / view.opening_rate,
    "returned": lambda view: view.returned / view.opening_rate,
    "ad_units": lambda view: view.ad_units / view.opening_rate,
    "ad_spend": lambda view: view.ad_spend / (view.opening_rate * view.usual_price),
    "rating": lambda view: view.rating - USUAL_RATING,
    "reviews": lambda view: np.log((view.reviews + 1) / (view.opening_rate + 1)),
    "rank": lambda view: 1 / view.category_rank,
}


def layout(products: int) -> dict[str, slice]:
    """Where each field lies. Those from ``share`` on have a number for each product."""
    sizes = {"time_left": 1} | dict.fromkeys(_OF_COMPANY, 1) | dict.fromkeys(_OF_PRODUCTS, products)
    ends = np.cumsum(list(sizes.values())).tolist()
    return {name: slice(end - size, end) for (name, size), end in zip(sizes.items(), ends, strict=True)}


def encode(view: View, weeks: int) -> np.ndarray:
    company = [1 - view.week / weeks, *(field(view) for field in _OF_COMPANY.values())]
    numbers = np.concatenate([company, *(field(view) for field in _OF_PRODUCTS.values())])
    return np.clip(numbers, -LIMIT, LIMIT).astype(np.float32)
