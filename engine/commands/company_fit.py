"""``simgen company fit``: a market calibrated to a seller's sales."""

from pathlib import Path
from typing import Literal

from pydantic import NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import marked_out, report_line
from simgen.commands.tables import table
from simgen.core.stopwatch import Stopwatch

_SHOWN = 15  # products


def _cells(row: Summary) -> list[str]:
    known = "" if row["elasticity"] is None else "{elasticity:.2f} ({low:.2f} to {high:.2f})".format(**row)
    start = [row["product"][:50], (row["title"] or "")[:30], f"{row['price']:,.2f}", known]
    if not (cut := row["price_cut"]):
        return [*start, "", f"not identified: {row['why_not']}"]
    units, cost = "{:+z.0%} ({:+z.0%} to {:+z.0%})", "{:,.2f} ({:,.2f} to {:,.2f})"
    return [*start, units.format(*cut["units"]), cost.format(*cut["pays_below_cost"])]


def _text(summary: Summary) -> str:
    from simgen.studies.market import price_cut

    header = ["Product", "", "Price", "Elasticity", f"Units at {price_cut.CUT:.0%} off", "which pays below a cost of"]
    lines = [
        f"Fitted to {summary['weeks']} weeks, from {summary['first_week']}. Products: {len(summary['products']):,}.",
        table([header, *map(_cells, summary["products"][:_SHOWN])]),
        "Intervals are 95%. A cut's figures leave out the sales that it takes from your other products.",
        *(f"Set aside, {row['reason']}: {row['rows']:,} of {summary['rows']:,} rows." for row in summary["set_aside"]),
        "The data cannot identify:",
        *(f"  {note}" for note in summary["unidentified"]),
    ]
    if (test := summary["held_out"]) and test["rows"]:
        lines.append(
            "On {weeks} later weeks ({rows:,} rows) the market's RMSE of log units is {rmse:.3f}. The regression's is "
            "{regression_rmse:.3f}, and the past mean's {mean_rmse:.3f}.".format(**test)
        )
    lines += [
        "To simulate a cut in the whole shop:",
        *(f"  {line}" for line in price_cut.commands(summary, summary["out"])),
    ]
    return "\n".join([*lines, f"Market: {Path(summary['out'], summary['market'])}", report_line(summary)])


@command(text=_text)
def company_fit(
    file: Path,
    *,
    columns: dict[str, str] = DEFAULT,
    dates: Literal["auto", "day_first", "month_first", "year_first"] = DEFAULT,
    decimal: Literal["auto", "point", "comma"] = DEFAULT,
    last_week: str | int | None = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Calibrate a market to a seller's sales, and say what the data cannot identify.

    The summary has `market`, a file that `market=` takes, `products: [{product, title, elasticity, low, high,
    identified, why_not, market_elasticity, price_cut}]`, `set_aside: [{reason, rows}]`, `unidentified`, `match` and
    `held_out`. set_aside.csv lists each row that was not used.

    Args:
        file: A weekly table, order lines, or a Shopify or Amazon export of orders, as CSV, TSV, gzip, xlsx or Parquet.
        columns: Columns that it does not recognise, by role: date, product, units, and price (of a unit) or revenue (of
            the row). Optional are store, category, deal, feature, in_stock, cost, margin, order, customer, title,
            status, cancelled and currency. An empty name leaves a role out.
        dates: The order of a date such as 01/02/2024, where the file does not show it.
        last_week: Fit only the weeks up to this week number or date, and test the market on the rest.
        seed: Decides the simulations that calibrate and test it. The elasticities do not depend on it.
        out: The folder. By default one under runs/company, named by the file and the settings.

    Example:
        simgen company fit orders_export.csv
        simgen company fit sales.xlsx 'columns={date: Tag, units: Absatz}' dates=day_first last_week=2024-06-30
    """
    stopwatch = Stopwatch()
    import hashlib

    from simgen.core import atomic
    from simgen.core.jobs import Job
    from simgen.core.table_file import read_bytes
    from simgen.minicorp.sales_file.lines import read_lines
    from simgen.minicorp.sales_file.panel import weekly

    data, name = read_bytes(file), file.name.partition(".")[0][:60] or "fitted"
    keys = {
        "columns": columns,
        "dates": dates,
        "decimal": decimal,
        "last_week": last_week and str(last_week),
        "seed": seed,
    }
    settings = keys | {"sha256": hashlib.sha256(data).hexdigest()}
    job = Job(out or marked_out("company", f"fit {name}", settings), "company fit", settings)
    if earlier := job.finished():
        return earlier
    lines = read_lines(data, file, columns, dates, decimal)
    past, future = (weekly(lines), None) if last_week is None else weekly(lines).split(str(last_week), dates)

    from simgen.reports.company import fit_report
    from simgen.studies.market.fitting import fit

    with job:
        with job.publishing() as root:
            summary = {"source": file.name} | fit(lines, past, future, name, seed, root)
            summary |= {**stopwatch.cost(), "out": str(job.out)}
            atomic.write_text(root / "report.html", fit_report(summary))
        return job.finish(summary)
