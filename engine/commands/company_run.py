"""``simgen company run``: run a company in its market, and write its records."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, NonNegativeInt

from simgen.commands.company_job import Market, Workers, Worlds, report_line
from simgen.commands.definition import DEFAULT, Summary, command


def _text(summary: Summary) -> str:
    interval = "" if summary["profit_low"] is None else " (95% interval {profit_low:,.0f} to {profit_high:,.0f})"
    lines = [
        "Market: {market_name}. Agents: {agents}. Weeks: {weeks}. Worlds: {worlds}. Insolvent: {insolvent}.",
        f"Revenue {{revenue:,.0f}} and profit {{profit:,.0f}} a world{interval}.",
    ]
    tables = f"Tables: {Path(summary['out'], 'tables')}"
    return "\n".join([*(line.format(**summary) for line in lines), tables, report_line(summary)])


@command(text=_text)
def company_run(
    *,
    weeks: Annotated[int, Field(ge=1, le=5200)] = DEFAULT,
    worlds: Worlds = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    market: Market = DEFAULT,
    agents: Literal["rules", "idle", "random", "experimenter"] = DEFAULT,
    workers: Workers = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Run a company in a simulated market, and write its records as Parquet tables, with a report.

    The summary has `weeks`, `worlds`, and the mean `revenue` and `profit` of a world, in currency units. Revenue is
    before refunds. Profit is after the costs of closing, such as returns that are still on their way.

    Args:
        weeks: How long each world runs, unless its company becomes insolvent.
        worlds: How many. Each draws its own hidden parameters.
        seed: Decides the worlds. Runs with one seed meet the same shoppers, so their profits compare in pairs.
        market: marketplace, grocer, a market file, the folder of a fit, or changes to one of those, as in
            {base: grocer, shoppers: {count: 5000}}.
        agents: Who manages it. The experimenter follows the rules but tries a new price each week.
        workers: Processes. The count changes no result.
        out: The folder. By default one under runs/company, named by the settings.

    Example:
        simgen company run
        simgen company run market=grocer weeks=104 worlds=8 agents=experimenter out=runs/grocer
    """
    from simgen.commands.company_job import run_worlds
    from simgen.reports.company import run_report
    from simgen.studies.market import running

    keys: dict[str, Any] = {"weeks": weeks, "agents": agents}
    return run_worlds(
        "run",
        market,
        keys | {"worlds": worlds, "seed": seed},
        lambda spec, world, own_seed, folder: running.run_world(spec, world, own_seed, folder, **keys),
        lambda spec, results, folders, root: running.assemble(results, folders, root),
        run_report,
        workers=workers,
        out=out,
    )
