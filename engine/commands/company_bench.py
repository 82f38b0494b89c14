"""``simgen company bench``: grade agents on the situations."""

from pathlib import Path
from typing import Any

from pydantic import NonNegativeInt

from simgen.commands.company_job import run_worlds
from simgen.commands.company_staff import Agents, Memo, staffing
from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line
from simgen.commands.keys import ModelName, SpecSource, Timeout, Tokens, Workers, Worlds
from simgen.core.errors import unknown
from simgen.core.runners import Runner


def _text(summary: Summary) -> str:
    lines = [
        "{name:<20} answered {answered} of {trials}. The right script won {right_wins}.".format(**each)
        for each in summary["situations"]
    ]
    total = "Score: {answered} of {trials}, or {score:.0%} (95% interval {low:.0%} to {high:.0%}).".format(**summary)
    return "\n".join(
        [
            *lines,
            total,
            "An idle firm answers {idle_answered}. Lost turns: {lost_turns}.".format(**summary),
            report_line(summary),
        ]
    )


@command(text=_text)
def company_bench(
    *,
    situations: list[str] = DEFAULT,
    worlds: Worlds = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    market: SpecSource = DEFAULT,
    agents: Agents = DEFAULT,
    organisation: SpecSource = DEFAULT,
    memo: Memo = DEFAULT,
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
    """Put agents in each of ten situations, and grade them by their profit against paired branches.

    The default agents run the first 12 weeks. An answer counts if it earns at least halfway from the best of the wrong
    scripted responses to the right one.

    Args:
        situations: Some of those that `simgen list situations` names. By default all.
        worlds: In how many each is tried.
        seed: Decides the worlds.
        out: The folder. By default one under runs/company, named by the settings.

    Example:
        simgen company bench worlds=20
        simgen company bench situations=[claims_backlog] 'agents={support: my_agents:Clerk}'
    """
    from simgen.minicorp.firm.situations import SITUATIONS
    from simgen.minicorp.market.market import Market
    from simgen.reports.company import bench_report
    from simgen.studies.firm import grading
    from simgen.studies.firm.setup import Setup

    for name in situations:
        if name not in SITUATIONS:
            raise unknown("situation", name, SITUATIONS)
    names, setup = list(dict.fromkeys(situations or SITUATIONS)), Setup.of(agents, organisation, memo, turn_timeout)
    keys = {"situations": names, "worlds": worlds, "seed": seed} | setup.settings()
    job = staffing(
        "bench", market, keys, [setup], llm=(llm_url, llm_model, llm_timeout, llm_budget), runner=runner, out=out
    )

    def work(spec: Any, world: int, own: int, folder: Path) -> Any:
        return grading.run_trials(setup.open(Market(spec, own), "rules"), names, lambda: setup.hired(job.model))

    return run_worlds(
        "bench",
        market,
        job.keys,
        work,
        lambda spec, results, folders, root: grading.score(results) | setup.save(root) | job.spending(),
        bench_report,
        workers=workers,
        out=job.out,
        runner=runner,
        address=address,
    )
