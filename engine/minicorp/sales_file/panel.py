"""Clean rows summed by store, product and week."""

import dataclasses
import datetime
from dataclasses import dataclass
from typing import Self

import numpy as np

from simgen.core.errors import InputError, quoted
from simgen.core.yaml_text import MAX_BYTES
from simgen.minicorp.market.spec import MAX_PRODUCTS, WEEKS_A_YEAR
from simgen.minicorp.sales_file.dates import DateOrder, read_dates, to_week_number
from simgen.minicorp.sales_file.lines import Lines

MIN_WEEKS, MAX_WEEKS = 4, 20 * WEEKS_A_YEAR
MAX_CELLS = 20_000_000  # stores times products times weeks

_PRODUCT_BYTES, _ROOM_FOR_PRODUCTS = 230, 0.92 * MAX_BYTES  # in the market's file, beside its name; and for all
_MOST_CATEGORIES = 500  # More are no grouping, and would not fit in that file.
_WHOLE_WEEK = 5  # days that the last week of order lines must reach, which allows for a closed weekend
_MONTHLY = 28  # days between dates
_BY_SIZE = 0.6  # of the time that a week's larger orders pay less, at which prices are taken to follow order size
_FEWEST_TO_TELL = 30  # such comparisons


@dataclass(frozen=True, eq=False)
class Panel:
    """The first five arrays are by product, store and week. `units` is NaN where nothing is known.

    Attributes:
        rows: How many of the file's rows each sum has.
        price: That of the middle row, carried through weeks with none.
        cost: By product, or NaN.
        first_day: Of week 0, as `Lines` counts days.
        of_orders: Whether the rows are order lines, so that a week with none sold nothing.
        priced_by_size: Whether larger orders pay less in the same week.
    """

    units: np.ndarray
    rows: np.ndarray
    price: np.ndarray
    deal: np.ndarray
    feature: np.ndarray
    cost: np.ndarray
    products: list[str]
    categories: list[str]
    first_day: int
    dated: bool
    of_orders: bool
    priced_by_size: bool

    @property
    def weeks(self) -> int:
        return self.units.shape[2]

    @property
    def first_week_of_year(self) -> int:
        day = datetime.date.fromordinal(self.first_day).timetuple().tm_yday - 1 if self.dated else self.first_day
        return day // 7 % WEEKS_A_YEAR

    def label(self, week: int) -> str:
        day = self.first_day + 7 * week
        return datetime.date.fromordinal(day).isoformat() if self.dated else str(day // 7)

    def split(self, until: str, order: DateOrder) -> tuple[Self, Self]:
        """The weeks up to a week's number or a date, and those after, for the products that sold in the first."""
        date, week = read_dates([until], order).get(until), to_week_number(until)
        day = (date.toordinal() if date else None) if self.dated else (None if week is None else 7 * week)
        end = None if day is None else (day - self.first_day) // 7 + 1
        if end is None or not MIN_WEEKS <= end < self.weeks:
            span = f"from {self.label(MIN_WEEKS - 1)} to {self.label(self.weeks - 2)}"
            raise InputError(f"last_week is a {'date' if self.dated else 'week'} {span} here, not {quoted(until)}.")
        sold = np.flatnonzero(np.nansum(self.units[:, :, :end], axis=(1, 2)) > 0)
        if not len(sold):
            raise InputError(f"Nothing was sold until {until}. Choose a later one.")
        return self._part(sold, 0, end), self._part(sold, end, self.weeks)

    def _part(self, products: np.ndarray, first: int, end: int) -> Self:
        return dataclasses.replace(
            self,
            cost=self.cost[products],
            products=[self.products[n] for n in products],
            categories=[self.categories[n] for n in products],
            first_day=self.first_day + 7 * first,
            **{
                name: getattr(self, name)[products, :, first:end]
                for name in ("units", "rows", "price", "deal", "feature")
            },
        )


def weekly(lines: Lines) -> Panel:
    """Weeks run from the first date. What cannot go into the panel is set aside in `lines`."""
    _check_some(lines)
    days = lines.values["date"]
    distinct = np.unique(days[lines.kept])
    first, span = int(distinct[0]), int(distinct[-1] - distinct[0]) + 1
    gap = np.median(np.diff(distinct)) if len(distinct) > 1 else 7
    if lines.dated and gap >= _MONTHLY and "order" not in lines.values:
        raise InputError("The dates are a month or more apart. A fit needs sales by week, by day or by order.")
    if gap < 7 and 0 < span % 7 < _WHOLE_WEEK:
        lines.set_aside(days >= first + span - span % 7, "in an unfinished last week")
    _keep_best_sellers(lines)
    _check_some(lines)

    values = {role: column[lines.kept] for role, column in lines.values.items()}
    products, product = _coded(values["product"])
    stores, store = _coded(values.get("store", np.full(len(product), "")))
    week = (values["date"] - first) // 7
    shape = (len(products), len(stores), int(week.max()) + 1)
    if not MIN_WEEKS <= shape[2] <= MAX_WEEKS:
        ends = lines.numbers[lines.kept][[week.argmin(), week.argmax()]]
        raise InputError(
            f"A fit needs from {MIN_WEEKS} to {MAX_WEEKS} weeks of sales, and these span {shape[2]}, "
            f"from line {ends[0]} to line {ends[1]}."
        )
    if np.prod(shape) > MAX_CELLS:
        raise InputError(
            f"{shape[0]} products, {shape[1]} stores and {shape[2]} weeks are more than {MAX_CELLS:,} sums. "
            "Pool the stores with columns='{store: \"\"}'."
        )
    cell = np.ravel_multi_index((product, store, week), shape)

    def summed(weights: np.ndarray | None) -> np.ndarray:
        return np.bincount(cell, weights, int(np.prod(shape))).reshape(shape).astype(float)

    rows, units = summed(None), summed(values["units"])
    of_orders = "order" in values or gap < 7
    if not of_orders:
        units[rows == 0] = np.nan
    priced = values["price"] > 0
    deal, feature = (
        summed(np.nan_to_num(values.get(role, 0 * cell))) / np.maximum(rows, 1) for role in ("deal", "feature")
    )
    cost = values.get("cost", values["price"] * (1 - values.get("margin", np.nan) / 100))
    labels = set(zip(product.tolist(), values.get("category", [""] * len(product)), strict=True))
    categories = list(dict(sorted(labels)).values())  # A product with several takes the last, and so never a blank.
    return Panel(
        units=units,
        rows=rows,
        price=_carried(_middles(cell[priced], values["price"][priced], rows.size).reshape(shape)),
        deal=deal,
        feature=feature,
        cost=_middles(product[cost > 0], cost[cost > 0], len(products)),
        products=products,
        categories=categories if len(set(categories)) <= _MOST_CATEGORIES else [""] * len(products),
        first_day=first,
        dated=lines.dated,
        of_orders=bool(of_orders),
        priced_by_size="order" in values and _priced_by_size(cell, values["date"], values["units"], values["price"]),
    )


def _check_some(lines: Lines) -> None:
    if not (lines.values["units"][lines.kept] > 0).any():
        reasons = "".join(f" {count:,} rows: {reason}." for reason, count in lines.tally().items())
        read = ", ".join(f"{role} from {quoted(name)}" for role, name in lines.headings.items())
        raise InputError(f"No row is a sale.{reasons} It read {read}. If that is wrong, name them with columns=.")


def _coded(names: np.ndarray) -> tuple[list[str], np.ndarray]:
    """In the order of the names, so that the order of the rows changes nothing."""
    index = {name: n for n, name in enumerate(sorted(set(names.tolist())))}
    return list(index), np.array([index[name] for name in names.tolist()], np.int64)


def _keep_best_sellers(lines: Lines) -> None:
    names, product = _coded(lines.values["product"])
    sales = np.bincount(product, np.where(lines.kept, np.nan_to_num(lines.values["units"] * lines.values["price"]), 0))
    lines.set_aside(sales[product] <= 0, "of a product that never sold")
    best = np.argsort(-sales, kind="stable")[:MAX_PRODUCTS]
    best = best[np.cumsum([len(names[n].encode()) + _PRODUCT_BYTES for n in best]) < _ROOM_FOR_PRODUCTS]
    lines.set_aside(~np.isin(product, best), f"beyond the {len(best):,} best-selling products")


def _middles(group: np.ndarray, values: np.ndarray, count: int) -> np.ndarray:
    """Each group's median, or the higher of its middle two. NaN for an empty one."""
    sizes, middles = np.bincount(group, minlength=count), np.full(count, np.nan)
    middles[sizes > 0] = values[np.lexsort((values, group))][(np.cumsum(sizes) - sizes + sizes // 2)[sizes > 0]]
    return np.round(middles, 6)  # A total divided by a quantity is not exact.


def _carried(price: np.ndarray) -> np.ndarray:
    """Each gap filled from the week before, or else the week after, or else the product's other stores."""
    for weeks in (price, price[:, :, ::-1]):
        for week in range(1, weeks.shape[2]):
            weeks[:, :, week] = np.where(np.isnan(weeks[:, :, week]), weeks[:, :, week - 1], weeks[:, :, week])
    return np.where(np.isnan(price), np.nanmean(price, axis=1, keepdims=True), price)


def _priced_by_size(cell: np.ndarray, day: np.ndarray, units: np.ndarray, price: np.ndarray) -> bool:
    order = np.lexsort((price, units, day, cell))
    same_day = (np.diff(cell[order]) == 0) & (np.diff(day[order]) == 0) & (np.diff(units[order]) > 0)
    change = np.diff(price[order])[same_day]
    change = change[abs(change) > 1e-6]
    return bool(len(change) >= _FEWEST_TO_TELL and (change < 0).mean() > _BY_SIZE)
