"""``simgen company compare``: several firms in the same worlds."""

from pathlib import Path
from typing import Any

from pydantic import NonNegativeInt

from simgen.commands.company_job import run_worlds
from simgen.commands.company_staff import staffing
from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line
from simgen.commands.keys import ModelName, SpecSource, Timeout, Tokens, Weeks, Workers, Worlds
from simgen.core.runners import Runner


def _text(summary: Summary) -> str:
    (first, *others), lines = summary["arms"], []
    for arm in others:
        interval = "" if arm["low"] is None else " (95% interval {low:+,.0f} to {high:+,.0f})".format(**arm)
        lines.append(
            f"{arm['name']}: {arm['effect']:+,.0f}{interval}, "
            f"and ahead in {arm['ahead']} of {summary['worlds']} worlds."
        )
    lines += [f"{arm['name']} lost {arm['lost_turns']:,} turns." for arm in summary["arms"] if arm["lost_turns"]]
    return "\n".join(
        [f"{first['name']}: a profit of {first['means']['profit']:,.0f} a world.", *lines, report_line(summary)]
    )


@command(text=_text)
def company_compare(
    arms: str | dict[str, Any] | Path = DEFAULT,
    *,
    weeks: Weeks = DEFAULT,
    worlds: Worlds = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    market: SpecSource = DEFAULT,
    turn_timeout: Timeout = DEFAULT,
    llm_url: str | None = DEFAULT,
    llm_model: ModelName = DEFAULT,
    llm_timeout: Timeout = DEFAULT,
    llm_budget: Tokens = DEFAULT,
    workers: Workers = DEFAULT,
    runner: Runner = DEFAULT,
    address: str | None = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Run several firms in the same worlds, and give each one's difference from the first, with its interval.

    Args:
        arms: baselines, guidance, a file, or the arms by name. Each may set agents, organisation and memo, as for
            company run.
        weeks: How long each runs.
        worlds: How many.
        seed: Decides the worlds.
        out: The folder. By default one under runs/company, named by the settings.

    Example:
        simgen company compare guidance worlds=20
        simgen company compare 'arms={default: {}, mine: {agents: {listing: my_agents:Pricer}}}'
    """
    from simgen.minicorp.market.market import Market
    from simgen.reports.company import compare_report
    from simgen.studies.firm import comparing
    from simgen.studies.firm.setup import Setup

    setups = {
        name: Setup.of(arm.agents, arm.organisation, arm.memo, turn_timeout)
        for name, arm in comparing.load_arms(arms).items()
    }
    described = [{"name": name} | setup.settings() for name, setup in setups.items()]
    keys = {"weeks": weeks, "worlds": worlds, "seed": seed, "arms": described}
    job = staffing(
        "compare",
        market,
        keys,
        setups.values(),
        llm=(llm_url, llm_model, llm_timeout, llm_budget),
        runner=runner,
        out=out,
    )
    return run_worlds(
        "compare",
        market,
        job.keys,
        lambda spec, world, own, folder: comparing.run_arms(Market(spec, own), setups, job.model, weeks),
        lambda spec, results, folders, root: comparing.compare(setups, results) | job.spending(),
        compare_report,
        workers=workers,
        out=job.out,
        runner=runner,
        address=address,
    )
