"""The steps of a fit: estimate demand, calibrate a market to it, hold it to the data, and write what was found."""

import csv
from pathlib import Path
from typing import Any

from simgen.core.progress import progress
from simgen.core.spreadsheet import inert
from simgen.minicorp.market.presets import FILE_NAME
from simgen.minicorp.sales_file.lines import Lines
from simgen.minicorp.sales_file.panel import Panel
from simgen.studies.market import calibration, findings, validation
from simgen.studies.market.demand import estimate

SET_ASIDE = "set_aside.csv"


def fit(lines: Lines, past: Panel, future: Panel | None, name: str, seed: int, folder: Path) -> dict[str, Any]:
    """Write the market and the rows that were set aside into `folder`, and return the findings."""
    demand = estimate(past)
    with progress("Calibrating", calibration.ROUNDS) as advance:
        spec = calibration.calibrate(past, demand, name, seed, advance)
    held_out = None
    if future is not None:
        with progress("Forecasting stores", len(validation.stores_to_forecast(future))) as advance:
            held_out = validation.forecast(spec, past, future, demand, seed, advance)
    spec.save(folder / FILE_NAME)
    _write_set_aside(lines, folder / SET_ASIDE)
    products = findings.products(past, demand, lines.titles())
    return {
        "market": FILE_NAME,
        "columns": lines.headings,
        "rows": len(lines.numbers),
        "stores": past.units.shape[1],
        "weeks": past.weeks,
        "first_week": past.label(0),
        "products": products,
        "set_aside": [{"reason": reason, "rows": count} for reason, count in lines.tally().items()],
        "unidentified": findings.unidentified(past, demand, products),
        "match": validation.compare(spec, past, demand, seed),
        "held_out": held_out,
    }


def _write_set_aside(lines: Lines, path: Path) -> None:
    aside = ~lines.kept
    names = [inert(name) for name in lines.values["product"][aside]]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        rows = zip(lines.numbers[aside].tolist(), lines.reasons[aside], names, strict=True)
        csv.writer(file).writerows([("line", "reason", "product"), *rows])
