"""``simgen company bench``: grade agents on the situations."""

from pathlib import Path
from typing import Any

from pydantic import NonNegativeInt

from simgen.commands.company_job import Market, Workers, Worlds, report_line, run_worlds
from simgen.commands.company_staff import Agents, Chart, Memo, ModelName, Seconds, Tokens, staffing
from simgen.commands.definition import DEFAULT, Summary, command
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
    market: Market = DEFAULT,
    agents: Agents = DEFAULT,
    organisation: Chart = DEFAULT,
    memo: Memo = DEFAULT,
    turn_seconds: Seconds = DEFAULT,
    llm_url: str | None = DEFAULT,
    llm_model: ModelName = DEFAULT,
    llm_timeout: Seconds = DEFAULT,
    llm_budget: Tokens = DEFAULT,
    workers: Workers | None = DEFAULT,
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
        market: As for company run.
        agents: rules, idle, random, experimenter, llm or module:Class, for all roles. Or by role, as in
            {finance: llm, others: rules}.
        organisation: standard, a file, or changes to the standard one, as in {communication: false}.
        memo: The owners' standing strategy, which every role gets. The default agents take only a horizon from it,
            which can also be given outright: {text: Grow, horizon_weeks: 52}.
        turn_seconds: How long an agent of your own may take over a turn.
        llm_url: A model's OpenAI-compatible server. The default is OPENAI_BASE_URL, and there is no other.
        llm_model: Its name on that server.
        llm_timeout: The seconds that one reply may take.
        llm_budget: The most tokens to spend. The job stops before it would pass them, and resumes with more.
        workers: Processes. The default is one for each usable CPU. The count changes no result.
        runner: local, or ray for a cluster.
        address: The cluster's, for runner=ray.
        out: The folder. By default one under runs/company, named by the settings.

    Example:
        simgen company bench worlds=20
        simgen company bench situations=[claims_backlog] 'agents={support: my_agents:Clerk}'
    """
    from simgen.minicorp.firm.situations import SITUATIONS
    from simgen.minicorp.market.market import Market as World
    from simgen.reports.company import bench_report
    from simgen.studies.firm import grading
    from simgen.studies.firm.setup import Setup

    for name in situations:
        if name not in SITUATIONS:
            raise unknown("situation", name, SITUATIONS)
    names, setup = list(dict.fromkeys(situations or SITUATIONS)), Setup.of(agents, organisation, memo, turn_seconds)
    keys = {"situations": names, "worlds": worlds, "seed": seed} | setup.settings()
    job = staffing(
        "bench", market, keys, [setup], llm=(llm_url, llm_model, llm_timeout, llm_budget), runner=runner, out=out
    )

    def work(spec: Any, world: int, own: int, folder: Path) -> Any:
        return grading.run_trials(setup.open(World(spec, own), "rules"), names, lambda: setup.hired(job.model))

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
