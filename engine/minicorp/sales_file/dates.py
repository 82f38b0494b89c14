"""Dates as people write them, or plain week numbers. The day is the one written, whatever the time zone."""

import contextlib
import datetime
import re
import unicodedata
from collections.abc import Iterable
from typing import Any, Literal

from simgen.core.errors import InputError, quoted

DateOrder = Literal["auto", "day_first", "month_first", "year_first"]

_MONTHS = (
    "jan ene", "feb fev", "mar mrz", "apr avr abr", "may mai", "jun juin",
    "jul juil", "aug aou ago", "sep", "oct okt", "nov", "dec dez dic",
)  # fmt: skip
_SPREADSHEET_EPOCH = datetime.date(1899, 12, 30)
_SERIALS = (20_000, 80_000)  # a spreadsheet's days, from 1954 to 2119
_TIME = re.compile(r"(?:t|\b)\d{1,2}:\d\d.*")
_CENTURY_TURN = 70  # A two-digit year below this is in this century.


def to_week_number(cell: Any) -> int | None:
    """From ``12``, ``12.0``, ``W12`` or ``Week 12``."""
    match = re.fullmatch(r"(?:w|wk|week|kw)?\s*(\d{1,4})(?:[.,]0+)?", str(cell).strip().casefold())
    return int(match[1]) if match else None


def readings(cell: Any) -> dict[str, datetime.date]:
    """The date under each order of its parts that makes one. A date that needs no order is under ``any``."""
    if isinstance(cell, datetime.date):
        return {"any": datetime.date(cell.year, cell.month, cell.day)}
    text = unicodedata.normalize("NFKD", str(cell)[:100]).encode("ascii", "ignore").decode().casefold().strip(" '")
    if match := re.fullmatch(r"(\d{4})[- ]?w(\d\d?)|((?:19|20)\d\d)([0-5]\d)", text):
        year, week = (int(part) for part in match.groups() if part)
        with contextlib.suppress(ValueError):
            return {"any": datetime.date.fromisocalendar(year, week, 1)}
        return {}
    match = re.fullmatch(r"(\d{4})(\d\d)(\d\d)(?:t?\d{4,6}z?)?", text)
    if match and (found := _valid(any=tuple(map(int, match.groups())))):
        return found
    if match := re.fullmatch(r"(\d+)(?:[.,]\d+)?", text):
        return _counted(int(match[1]))
    text = _TIME.sub("", text)
    numbers = re.findall(r"\d+", text)
    words = re.findall("[a-z]{3,}", text)
    months = [n for word in words for n, starts in enumerate(_MONTHS, 1) if word.startswith(tuple(starts.split()))]
    if months and len(numbers) == 2:
        day, year = map(int, numbers[::-1] if len(numbers[0]) == 4 else numbers)
        return _valid(any=(year, months[-1], day))
    if len(numbers) != 3:
        return {}
    first, second, third = map(int, numbers)
    if len(numbers[0]) == 4:
        return _valid(any=(first, second, third))
    orders = {"day_first": (third, second, first), "month_first": (third, first, second)}
    return _valid(**orders, **({"year_first": (first, second, third)} if len(numbers[2]) <= 2 else {}))


def read_dates(cells: Iterable[Any], order: DateOrder) -> dict[Any, datetime.date]:
    """The date of each cell that is one. An order is taken only if it is the one that reads the whole column."""
    found = {cell: each for cell in cells if (each := readings(cell))}
    ordered = {cell: each for cell, each in found.items() if "any" not in each}
    chosen: str = order
    if ordered and order == "auto":
        possible = [
            name
            for name in ("day_first", "month_first", "year_first")
            if all(name in each for each in ordered.values())
        ]
        if "year_first" in possible and len(possible) > 1:
            possible = _without_far_fetched(possible, list(ordered.values()))
        if not possible:
            day, month = (
                next((cell for cell, each in ordered.items() if name not in each), "")
                for name in ("month_first", "day_first")
            )
            raise InputError(f"The dates are in more than one order, as in {quoted(day)} and {quoted(month)}. Use one.")
        for cell, each in ordered.items():
            if len(meanings := sorted({each[name] for name in possible})) > 1:
                options = " or ".join(f"dates={name}" for name in possible)
                spelled = " or ".join(f"{date.day} {date:%B %Y}" for date in meanings)
                raise InputError(f"The date {quoted(cell)} is ambiguous: it may be {spelled}. Add {options}.")
        chosen = possible[0]
    elif wrong := [cell for cell, each in ordered.items() if order not in each]:
        raise InputError(f"The date {quoted(wrong[0])} cannot be read with dates={order}.")
    return {cell: each.get("any") or each[chosen] for cell, each in found.items()}


def _without_far_fetched(possible: list[str], found: list[dict[str, datetime.date]]) -> list[str]:
    """With two-digit years, taking days for years scatters a few years of sales over decades."""
    spans = {name: max(each[name].year for each in found) - min(each[name].year for each in found) for name in possible}
    return [name for name in possible if spans[name] < min(spans.values()) + 15]


def _counted(number: int) -> dict[str, datetime.date]:
    """A spreadsheet's days, or Unix time in seconds or milliseconds."""
    if _SERIALS[0] <= number < _SERIALS[1]:
        return {"any": _SPREADSHEET_EPOCH + datetime.timedelta(number)}
    seconds = number // 1000 if number > 10**11 else number
    if 6 * 10**8 <= seconds < 4 * 10**9:
        return {"any": datetime.datetime.fromtimestamp(seconds, datetime.UTC).date()}
    return {}


def _valid(**orders: tuple[int, ...]) -> dict[str, datetime.date]:
    found = {}
    for name, (year, month, day) in orders.items():
        full = year if year >= 100 else year + (2000 if year < _CENTURY_TURN else 1900)
        if 1900 <= full < 2200:
            with contextlib.suppress(ValueError, OverflowError):
                found[name] = datetime.date(full, month, day)
    return found
