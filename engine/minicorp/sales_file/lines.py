"""A file's rows as clean columns. A row that is no sale is set aside with its reason, and never dropped unsaid."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from simgen.core.errors import InputError, quoted
from simgen.core.table_file import read_table
from simgen.core.written_numbers import DecimalMark, choose_mark, decimal_marks, to_number, to_share
from simgen.minicorp.market.spec import MAX_PRICE, MAX_TITLE
from simgen.minicorp.sales_file import columns as roles
from simgen.minicorp.sales_file.dates import DateOrder, read_dates, to_week_number

MAX_UNITS = 10**9  # in a row

_NO_PRODUCT = re.compile(
    r"post|(dotcom )?postage|(postage|shipping) (and|&) (packing|packaging|handling)|carriage|freight|tip|tax|vat|"
    r"(shipping|delivery|handling|service|bank|amazon|cruk)( (fee|charge|cost|commission)s?)?|fees?|discount|manual|"
    r"samples|adjust(ment)?( bad debt)?|(sub|grand )?totals?|(\w+ )?gift (card|voucher)( \W?[\d.,]+)?"
)
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # invisible, and part of some scripts' spelling
_VOID = re.compile(r"cancell?ed|void(ed)?|failed|expired")
_OF_THE_ORDER = ("date", "status", "cancelled", "customer", "currency", "store")  # may be only on its first row
_NUMBERS, _SHARES = ("units", "price", "revenue", "cost", "margin"), ("deal", "feature", "in_stock")
_TEXTS = ("product", "title", "store", "category", "order", "customer", "status", "cancelled", "currency")


@dataclass
class Lines:
    """
    Attributes:
        headings: The name of the column that each role was read from.
        values: By role. ``date`` is a day's ordinal, or seven times a week's number, and ``price`` is always there.
        reasons: Why each row was set aside, or nothing.
        dated: Whether it has real dates.
    """

    headings: dict[str, str]
    numbers: np.ndarray
    values: dict[str, np.ndarray]
    reasons: np.ndarray
    dated: bool

    @property
    def kept(self) -> np.ndarray:
        return self.reasons == ""

    def set_aside(self, which: np.ndarray, reason: str) -> None:
        self.reasons[which & self.kept] = reason

    def titles(self) -> dict[str, str]:
        """The commonest title of each product that has one apart from its code."""
        if "title" not in self.values:
            return {}
        pairs = Counter(zip(self.values["product"][self.kept], self.values["title"][self.kept], strict=True))
        rarest_first = sorted(pairs, key=lambda pair: (pairs[pair], pair))
        return {product: title for product, title in rarest_first if title not in ("", product)}

    def tally(self) -> dict[str, int]:
        """Rows set aside by reason, the commonest first."""
        return dict(Counter(self.reasons[~self.kept].tolist()).most_common())


def read_lines(data: bytes, path: Path, columns: Mapping[str, str], dates: DateOrder, decimal: DecimalMark) -> Lines:
    header, rows = read_table(data, path, lambda row: roles.likeness(row, columns))
    places = roles.assign(header, columns)
    if not rows:
        raise InputError(f"{path} has a header and no rows.")
    numbers = np.array([number for number, _ in rows])
    cells = {role: [row[at] if at < len(row) else None for _, row in rows] for role, at in places.items()}
    headings = {role: str(header[at]).strip() for role, at in places.items()}
    if nested := [role for role, column in cells.items() if {list, dict} & set(map(type, column))]:
        raise InputError(f"The column {quoted(headings[nested[0]])} holds lists or records. Give one value a cell.")
    if "order" in cells:
        _fill_orders(cells)

    values = {role: _each(cells[role], _text, object) for role in _TEXTS if role in cells}
    values |= _read_numbers(cells, headings, numbers, decimal)
    values["date"], dated = _read_days(cells["date"], dates)
    if "title" in values:
        values["product"] = np.where(values.get("product", "") != "", values.get("product", ""), values["title"])
    if "revenue" in values:
        values["price"] = values.pop("revenue") / np.where(values["units"] != 0, values["units"], np.nan)
    lines = Lines(headings, numbers, values, np.full(len(rows), "", object), dated)
    # An unquoted comma in a name or a number moves every cell after it.
    spilt = [any(_text(cell) for cell in row[len(header) :]) for _, row in rows]
    lines.set_aside(np.array(spilt), "more cells than the header")
    _sift(lines)
    return lines


def _each(cells: Any, convert: Callable[[Any], Any], kind: type) -> np.ndarray:
    converted = {cell: convert(cell) for cell in dict.fromkeys(cells)}
    return np.array([converted[cell] for cell in cells], kind)


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        cell = None if math.isnan(cell) else int(cell) if cell.is_integer() else cell
    text = " ".join(unicodedata.normalize("NFC", "" if cell is None else str(cell)).split())
    return "".join(letter for letter in text if letter.isprintable() or letter in _JOINERS)[:MAX_TITLE]


def _fill_orders(cells: dict[str, list[Any]]) -> None:
    for column in (cells[role] for role in _OF_THE_ORDER if role in cells):
        first: dict[Any, Any] = {}
        for n, order in enumerate(cells["order"]):
            if order not in (None, ""):
                column[n] = first.get(order) if column[n] in (None, "") else column[n]
                first.setdefault(order, column[n])


def _read_numbers(
    cells: Mapping[str, list[Any]], headings: Mapping[str, str], lines: np.ndarray, decimal: DecimalMark
) -> dict[str, np.ndarray]:
    distinct = {role: list(dict.fromkeys(cells[role])) for role in (*_NUMBERS, *_SHARES) if role in cells}
    proven = decimal_marks(cell for column in distinct.values() for cell in column)
    values = {}
    for role, column in distinct.items():
        mark, read, converted = choose_mark(column, proven, decimal), to_share if role in _SHARES else to_number, {}
        for cell in column:
            try:
                converted[cell] = read(cell, mark)
            except InputError as error:
                raise InputError(f"Line {lines[cells[role].index(cell)]}, {quoted(headings[role])}: {error}") from None
        scale = 100 if roles.plain(headings[role]).endswith("cents") else 1
        values[role] = np.array([converted[cell] for cell in cells[role]]) / scale
    return values


def _read_days(cells: list[Any], order: DateOrder) -> tuple[np.ndarray, bool]:
    distinct = list(dict.fromkeys(cells))
    weeks = {cell: 7 * week for cell in distinct if (week := to_week_number(cell)) is not None}
    dates = {cell: date.toordinal() for cell, date in read_dates(distinct, order).items()}
    days = dates if len(dates) > len(weeks) else weeks
    return np.array([days.get(cell, -1) for cell in cells]), days is dates


def _sift(lines: Lines) -> None:
    values = lines.values
    units, price = values["units"], values["price"]

    def matches(role: str, pattern: re.Pattern[str]) -> np.ndarray:
        if role not in values:
            return np.zeros(len(units), bool)
        return _each(values[role].tolist(), lambda text: bool(pattern.fullmatch(text.casefold())), bool)

    # A code is a charge if most of its rows are named as one: a stray remark on a product's row does not make it so.
    charge = matches("product", _NO_PRODUCT) | matches("title", _NO_PRODUCT)
    rows, charges = Counter(values["product"].tolist()), Counter(values["product"][charge].tolist())
    codes = {code for code, count in charges.items() if 2 * count > rows[code]}
    lines.set_aside(
        charge | _each(values["product"].tolist(), codes.__contains__, bool), "not a product, such as postage"
    )
    lines.set_aside(values["date"] < 0, "no readable date")
    lines.set_aside(values["product"] == "", "no product")
    lines.set_aside(matches("status", _VOID) | (values.get("cancelled", "") != ""), "a cancelled order")
    lines.set_aside(~(abs(units) <= MAX_UNITS), "no readable quantity")
    lines.set_aside(np.isnan(price) & (units > 0), "no readable price")
    _cancel(lines)
    lines.set_aside((price < 0.005) & (units > 0), "a price of zero or less")
    lines.set_aside(price > MAX_PRICE, f"a price above {MAX_PRICE:,}")
    if "in_stock" in values:
        lines.set_aside(values["in_stock"] == 0, "out of stock, so demand was not seen")
    if "currency" in values and (used := Counter(filter(None, values["currency"][lines.kept].tolist()))):
        main = used.most_common(1)[0][0]
        lines.set_aside((values["currency"] != main) & (values["currency"] != ""), "in another currency than most")


def _cancel(lines: Lines) -> None:
    """Set aside negative quantities, and with each the latest sale before it that it undoes exactly."""
    values, kept = lines.values, lines.kept
    negative = kept & (values["units"] < 0)
    undone = np.zeros(len(kept), bool)
    if "customer" in values and negative.any():
        rows = np.flatnonzero(kept & (values["customer"] != ""))
        rows = rows[np.lexsort((negative[rows], values["date"][rows]))]
        keys = zip(values["customer"][rows], values["product"][rows], abs(values["units"][rows]).tolist(), strict=True)
        sales: dict[Any, list[int]] = {}
        for row, key, cancels in zip(rows.tolist(), keys, negative[rows].tolist(), strict=True):
            if not cancels:
                sales.setdefault(key, []).append(row)
            elif sales.get(key):
                undone[sales[key].pop()] = True
    lines.set_aside(negative, "a return or cancellation")
    lines.set_aside(undone, "a sale that was later cancelled")
