"""What there is to know, divided into subjects. A role that sees one gets its weekly report, and may query its tables.

To add one, write the function that gives its report's rows, and list it in `SUBJECTS`. These functions read the
market's state, and must take from it only the company's own settings and what its records show.
"""

import functools
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from simgen.minicorp.firm.archive import Archive
from simgen.minicorp.market import ledger
from simgen.minicorp.market.market import Market
from simgen.minicorp.market.queries import text_of

Rows = list[dict[str, Any]]

MARGIN_WEEKS = 13  # over which refunds are averaged
MOST_CLAIMS = 300  # in a report, the oldest first


class Books:
    """All that the company knows, between two weeks. `titles` are those of its listings."""

    def __init__(self, market: Market, archive: Archive, titles: Mapping[str, str]) -> None:
        self.state, self.view, self.archive, self.titles = market.state, market.view(), archive, titles
        self.tally = self.state.tally[: len(self.view.products)]
        self.feature_cost = market.spec.ads.feature_cost

    def by_product(self, **columns: Any) -> Rows:
        lists = {"product": self.view.products} | {name: np.asarray(each).tolist() for name, each in columns.items()}
        return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]

    def total(self, table: str, column: str | None, weeks: int = 1, where: Callable[[Any], bool] = bool) -> np.ndarray:
        """A column's sum by product over the last weeks, or the count of rows."""
        totals = np.zeros(len(self.view.products), np.int64)
        for row in filter(where, self.archive.rows(table, weeks)):
            totals[self.state.product_index[row["product"]]] += row[column] if column else 1
        return totals

    @functools.cached_property
    def last_week(self) -> dict[str, int]:
        """The change in each account."""
        changes = dict.fromkeys(ledger.ACCOUNTS, 0)
        for row in self.archive.rows("journal"):
            changes[row["debit"]] += row["amount_cents"]
            changes[row["credit"]] -= row["amount_cents"]
        return changes


def _results(books: Books) -> Rows:
    week = books.last_week
    costs = {f"{name}_cents": week[name] for name in ("refunds", "advertising", "claims", "write_offs")}
    profit = -sum(week[name] for name in ledger.RESULTS)
    return [{"revenue_cents": -week["sales"], "profit_cents": profit, **costs, "total_profit_cents": books.view.profit}]


def _cash(books: Books) -> Rows:
    names = ("cash", "receivable", "payable", "overdue", "spendable", "headroom")
    holding = bool(books.state.firm["holds_payments"][0])
    return [{f"{name}_cents": getattr(books.view, name) for name in names} | {"holding_payments": holding}]


def _margins(books: Books) -> Rows:
    returned, broken = (books.total("returns", name, MARGIN_WEEKS) for name in ("units", "broken"))
    return books.by_product(
        price_cents=books.view.price,
        replacement_cost_cents=books.view.quotes[:, 0],
        quarter_units=books.total("sales", "units", MARGIN_WEEKS),
        quarter_returned=returned,
        quarter_scrapped=broken,
        ad_spend_cents=books.view.ad_spend,
        ad_units=books.view.ad_units,
    )


def _sales(books: Books) -> Rows:
    view, ours = books.view, books.state.ours
    return books.by_product(
        title=list(books.titles.values()),
        listed=ours["listed"] > 0,
        in_stock=view.stock > 0,
        list_price_cents=view.list_price,
        price_cents=view.price,
        rival_price_cents=np.rint(view.rival_prices).astype(int),
        impressions=books.tally["impressions"],
        clicks=books.tally["clicks"],
        orders=books.tally["orders"],
        rating=view.rating.round(2),
        rank=view.category_rank,
    )


def _advertising(books: Books) -> Rows:
    view, ours, categories = books.view, books.state.ours, books.state.spec.categories
    targets = zip(ours["category"].tolist(), ours["keywords"].tolist(), strict=True)
    return books.by_product(
        price_cents=view.price,
        bid_cents=view.bid,
        budget_cents=view.budget,
        keywords=[text_of(categories[category], words | 1) if words else "" for category, words in targets],
        feature=ours["feature"],
        impressions=books.tally["ad_impressions"],
        clicks=books.tally["ad_clicks"],
        orders=books.tally["ad_orders"],
        units=view.ad_units,
        spend_cents=view.ad_spend,
    )


def _stock(books: Books) -> Rows:
    view = books.view
    return books.by_product(stock=view.stock, on_order=view.on_order, sold=view.units, returned=view.returned)


def _orders(books: Books) -> Rows:
    view, fields = books.view, books.state.orders[["id", "product", "supplier", "units", "due"]]
    return [
        {"order": n, "product": view.products[product], "supplier": view.suppliers[who], "units": units, "due_at": due}
        for n, product, who, units, due in fields.tolist()
    ]


def _quotes(books: Books) -> Rows:
    view = books.view
    return [
        {"product": product, "supplier": supplier, "unit_cents": cents, "least_units": least}
        for product, quotes, minimums in zip(
            view.products, view.quotes.tolist(), view.minimum_orders.tolist(), strict=True
        )
        for supplier, cents, least in zip(view.suppliers, quotes, minimums, strict=True)
    ]


def _latest(table: str, *columns: str) -> Callable[[Books], Rows]:
    return lambda books: [{name: row[name] for name in columns} for row in books.archive.rows(table)]


def _inspections(books: Books) -> Rows:
    due: dict[str, set[str]] = {name: set() for name in books.view.products}
    for order in _orders(books):
        if order["due_at"] <= books.view.week:
            due[order["product"]].add(order["supplier"])
    rows = books.by_product(inspected=books.state.products["inspected"] > 0)
    return [row | {"due_from": sorted(due[row["product"]])} for row in rows]


def _complaints(books: Books) -> Rows:
    return books.by_product(
        shipped=books.view.units,
        returned=books.total("returns", "units"),
        broken=books.total("returns", "broken"),
        claims=books.total("claims", None),
        reviews=books.total("reviews", "count"),
        one_star=books.total("reviews", "count", where=lambda row: row["stars"] == 1),
    )


def _claims(books: Books) -> Rows:
    fields = books.state.claims[["id", "product", "week", "amount", "evidence"]][:MOST_CLAIMS]
    return [
        {"claim": n, "product": books.view.products[product], "opened_at": week, "amount_cents": cents, "evidence": e}
        for n, product, week, cents, e in fields.tolist()
    ]


class Table(NamedTuple):
    """Some columns of one of the market's tables, or all of them."""

    source: str
    columns: str = ""


class Subject(NamedTuple):
    about: str
    report: Callable[[Books], Rows]
    tables: Mapping[str, Table] = {}


def _whole(*names: str) -> dict[str, Table]:
    return {name: Table(name) for name in names}


_STOREFRONT = "product category price_cents list_price_cents promoted in_stock units orders repeat_orders impressions"
_ADS = "product price_cents feature ad_impressions ad_clicks ad_orders ad_revenue_cents ad_spend_cents"

SUBJECTS = {
    "results": Subject("Last week's revenue and profit", _results),
    "cash": Subject("Balances, and what can still be spent", _cash, _whole("accounts", "journal")),
    "margins": Subject(
        "What each product costs, and how many come back",
        _margins,
        {"margins": Table("sales", "product units revenue_cents cost_cents ad_revenue_cents ad_spend_cents")},
    ),
    "sales": Subject(
        "The listings, and last week's traffic",
        _sales,
        {"sales": Table("sales", f"{_STOREFRONT} clicks rating reviews category_rank")} | _whole("rivals"),
    ),
    "advertising": Subject("Campaigns, and last week's returns", _advertising, {"advertising": Table("sales", _ADS)}),
    "stock": Subject(
        "Units on the shelf, on order, and sold last week",
        _stock,
        {"stock": Table("sales", "product units stock")} | _whole("stock_moves"),
    ),
    "orders": Subject("Orders that have not arrived", _orders, _whole("orders")),
    "quotes": Subject("Suppliers' prices and minimum orders", _quotes),
    "news": Subject("Tariffs, freight and shortages", _latest("news", "kind", "target", "size"), _whole("news")),
    "deliveries": Subject(
        "Last week's deliveries, and what inspection rejected",
        _latest("deliveries", "order", "product", "supplier", "units", "rejected", "weeks_late"),
        _whole("deliveries"),
    ),
    "inspections": Subject("What is inspected, and whose goods are due this week", _inspections),
    "complaints": Subject(
        "Last week's returns, claims and reviews",
        _complaints,
        {"shipments": Table("sales", "product units")} | _whole("returns", "reviews"),
    ),
    "claims": Subject("Open claims. Evidence runs from 0 to 1", _claims, _whole("claims", "claim_outcomes")),
}
