"""``simgen company fidelity``: does a market behave as real ones do?"""

from pathlib import Path

from pydantic import NonNegativeInt

from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line
from simgen.commands.keys import SpecSource, Workers, Worlds
from simgen.commands.tables import table


def _text(summary: Summary) -> str:
    rows = [
        [
            check["name"],
            "not measured" if check["value"] is None else f"{check['value']:.3g}",
            "{:.3g} to {:.3g}".format(*check["interval"]) if check["interval"] else "",
            f"{check['low']:g} to {check['high']:g}",
            "holds" if check["holds"] else "FAILS",
        ]
        for check in summary["checks"]
    ]
    verdict = "{regularities_held} of {regularities} regularities hold in {market_name}. Worlds: {worlds}."
    header = ["Check", "Value", "95% interval", "Band", ""]
    return "\n".join([table([header, *rows]), "", verdict.format(**summary), report_line(summary)])


@command(text=_text)
def company_fidelity(
    *,
    worlds: Worlds = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    market: SpecSource = DEFAULT,
    workers: Workers = DEFAULT,
    out: Path | None = DEFAULT,
) -> Summary:
    """Measure a market's regularities by experiment, beside the bands that real markets fall in.

    The summary has `checks: [{name, value, low, high, holds, interval, regularity, published, method}]`, where `low`
    and `high` are the band, and the counts `regularities` and `regularities_held`. A check that fails is shown as
    failing, and is no error.

    Args:
        worlds: How many to pool. Each takes about four company-years.
        seed: Decides the worlds. The presets were tuned on seed 1000.
        market: As for `company run`. A grocer is not held to the checks that are only for online shops.
        out: The folder. By default one under runs/company, named by the settings.

    Example:
        simgen company fidelity
        simgen company fidelity market=grocer worlds=32 seed=7 workers=2
    """
    from simgen.commands.company_job import run_worlds
    from simgen.reports.company import fidelity_report
    from simgen.studies.market.experiments import Laboratory
    from simgen.studies.market.regularities import verdicts

    return run_worlds(
        "fidelity",
        market,
        {"worlds": worlds, "seed": seed},
        lambda spec, world, own_seed, folder: Laboratory(spec, own_seed).measure(),
        lambda spec, results, folders, root: verdicts(results, spec.kind),
        fidelity_report,
        workers=workers,
        out=out,
    )
