"""``simgen company audit``: can a market be gamed, what does pairing save, and what does it cost to run?"""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line
from simgen.commands.keys import SpecSource, Workers, Worlds
from simgen.commands.tables import table
from simgen.core.errors import CheckFailed


def _text(summary: Summary) -> str:
    from simgen.studies.market.audit import tables

    return "\n\n".join([*(table(rows) for rows in tables(summary).values()), report_line(summary)])


@command(text=_text)
def company_audit(
    *,
    parts: Annotated[list[Literal["pumps", "pairing", "speed"]], Field(min_length=1)] = DEFAULT,
    weeks: Annotated[int, Field(ge=1, le=520)] = DEFAULT,
    worlds: Worlds = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    market: SpecSource = DEFAULT,
    workers: Workers = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Search a market for money pumps, and measure what paired branches save and how fast it runs.

    A pump is an abuse, such as an endless promotion, that beats the best plain strategy by over 1% of revenue. If there
    is one, the exit status is 1. The summary has `strategies: [{name, plain, profit, gain, low, high, pump}]`,
    `pairing: [{name, saving, low, high, met}]` and `speed: [{name, cpu_seconds, searches_per_cpu_second,
    peak_megabytes}]`, as far as `parts` asks for them.

    Args:
        parts: Which to do. The pumps take about 40 runs a world.
        weeks: How long each strategy runs.
        worlds: How many the pumps and the pairing are judged over.
        seed: Decides the worlds.
        workers: Processes. The count changes no result but the timings.
        out: The folder. By default one under runs/company, named by the settings.

    Example:
        simgen company audit
        simgen company audit parts=[pumps] market=grocer weeks=52 worlds=8
    """
    from simgen.commands.company_job import run_worlds
    from simgen.reports.company import audit_report
    from simgen.studies.market import audit

    summary = run_worlds(
        "audit",
        market,
        {"parts": sorted(set(parts)), "weeks": weeks, "worlds": worlds, "seed": seed},
        lambda spec, world, own_seed, folder: audit.audit_world(spec, world, own_seed, parts, weeks),
        lambda spec, results, folders, root: audit.verdicts(results),
        audit_report,
        workers=workers,
        out=out,
    )
    if found := [row["name"] for row in summary.get("strategies", ()) if row["pump"]]:
        raise CheckFailed(f"The market can be gamed: {'; '.join(found)}.", summary)
    return summary
