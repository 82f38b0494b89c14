"""Numbers as people write them: ``1.234,50 €``, ``$1,234.50``, ``(3)``, ``12%``."""

import math
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Literal

from simgen.core.errors import InputError, quoted

DecimalMark = Literal["auto", "point", "comma"]

_MARKS = {"point": ".", "comma": ","}
_CURRENCY = r"(?:[A-Z]{3}|[A-Z]{0,2}\$|kr\.?|zł|Kč|Fr\.?|Rs\.?|[€£¥₹₩₽₺₪฿¤])?"
_NUMBER = re.compile(rf"([-+(]?){_CURRENCY}(-?)([\d.,]*\d[.,]?)([eE][-+]?\d+)?(%?){_CURRENCY}([-)]?)")
_FORMS = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}([{group}]\d{{2,3}})*[{group}]\d{{3}})([{mark}]\d*)?")
    for mark, group in (".,", ",.")
}
_WORDS = dict.fromkeys(("true", "yes", "y", "t", "x", "ja", "oui", "wahr", "vrai"), 1.0)
_WORDS |= dict.fromkeys(("false", "no", "n", "f", "nein", "non", "falsch", "faux"), 0.0)


def decimal_marks(cells: Iterable[Any]) -> set[str]:
    """The decimal marks that some cell proves, by having no other reading."""
    proven = set()
    for cell in cells:
        if isinstance(cell, str) and (match := _match(cell)):
            possible = [mark for mark, form in _FORMS.items() if form.fullmatch(match[3])]
            if len(possible) == 1:
                proven.add(possible[0])
    return proven


def choose_mark(cells: Iterable[Any], elsewhere: set[str], setting: DecimalMark) -> str | None:
    """A column's decimal mark: as set, as its own cells prove, or as the file's other columns do."""
    if setting != "auto":
        return _MARKS[setting]
    proven = decimal_marks(cells) or elsewhere
    return next(iter(proven)) if len(proven) == 1 else None


def to_number(cell: Any, mark: str | None) -> float:
    """NaN if it is no number. With no `mark`, one that could be read either way raises an `InputError`."""
    if isinstance(cell, int | float | Decimal):
        value = float(cell)
    elif not isinstance(cell, str) or not (match := _match(cell)):
        return math.nan
    else:
        before, minus, digits, exponent, _, after = match.groups("")
        readings = {
            float(digits.replace(",.".replace(each, ""), "").replace(each, ".") + exponent)
            for each in (mark or ".,")
            if _FORMS[each].fullmatch(digits)
        }
        if len(readings) > 1:
            low, high = sorted(readings)
            raise InputError(f"{quoted(cell)} may mean {low:g} or {high:g}. Add decimal=point or decimal=comma.")
        value = readings.pop() * (-1 if before in ("-", "(") or minus or after == "-" else 1) if readings else math.nan
    return value if math.isfinite(value) else math.nan


def to_share(cell: Any, mark: str | None) -> float:
    """A yes or no, or a share, from 0 to 1. NaN if it is neither."""
    if isinstance(cell, str) and (word := cell.strip().casefold()) in _WORDS:
        return _WORDS[word]
    value = to_number(cell, mark) / (100 if isinstance(cell, str) and "%" in cell else 1)
    return value if math.isnan(value) else min(max(value, 0.0), 1.0)


def _match(text: str) -> re.Match[str] | None:
    text = unicodedata.normalize("NFKC", text[:100]).replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")
    return _NUMBER.fullmatch(re.sub("[\\s'\N{RIGHT SINGLE QUOTATION MARK}]", "", text))
