"""``simgen company run``: run a firm in its market, and write its record."""

from pathlib import Path
from typing import Any, Literal

from pydantic import NonNegativeInt

from simgen.commands.company_job import run_worlds
from simgen.commands.company_staff import Agents, Memo, staffing
from simgen.commands.definition import DEFAULT, Summary, command
from simgen.commands.folders import report_line
from simgen.commands.keys import ModelName, SpecSource, Timeout, Tokens, Weeks, Workers, Worlds
from simgen.core.errors import InputError, unknown
from simgen.core.runners import Runner

_YEAR = 52
_REASON = 300  # characters of a lost turn's reason that are printed


def _agents(agents: str | dict[str, str]) -> str:
    if isinstance(agents, str):
        return agents
    named = [f"{name} as {role}" for role, name in agents.items() if name != "rules"]
    return ", ".join(named + ["rules in the other roles"] * (len(named) < len(agents)))


def _lost(turn: Summary) -> str:
    reason = "".join(letter if letter.isprintable() else " " for letter in turn["reason"][:_REASON])
    return f"The first lost turn was that of {turn['role']} in week {turn['week']}. {reason}"


def _text(summary: Summary) -> str:
    interval = "" if summary["profit_low"] is None else " (95% interval {profit_low:,.0f} to {profit_high:,.0f})"
    lines = [
        "Market: {market_name}. Agents: {agents}. Weeks: {weeks}. Worlds: {worlds}. Insolvent: {insolvent}.",
        f"Revenue {{revenue:,.0f}} and profit {{profit:,.0f}} a world{interval}.",
        "Messages: {messages:,}. Decisions: {decisions:,}, of which {flagged:,} lacked evidence. "
        "Lost turns: {lost_turns:,}.",
        *["The memo's horizon is taken to be {horizon_weeks} weeks."] * bool(summary["memo"]),
        *["{situation}: answered in {grade[answered]} of {grade[trials]} worlds."] * bool(summary["grade"]),
    ]
    lines = [line.format(**summary | {"agents": _agents(summary["agents"])}) for line in lines]
    if summary["first_lost_turn"]:
        lines.append(_lost(summary["first_lost_turn"]))
    return "\n".join([*lines, f"Tables: {Path(summary['out'], 'tables')}", report_line(summary)])


@command(text=_text)
def company_run(
    *,
    weeks: Weeks | None = DEFAULT,
    worlds: Worlds = DEFAULT,
    seed: NonNegativeInt = DEFAULT,
    market: SpecSource = DEFAULT,
    agents: Agents = DEFAULT,
    organisation: SpecSource = DEFAULT,
    memo: Memo = DEFAULT,
    situation: str | None = DEFAULT,
    export: list[Literal["mail", "conversations", "csv", "checkpoints"]] = DEFAULT,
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
    """Run a firm of agents in a simulated market, and write the record of who knew and decided what, with a report.

    The summary has `weeks`, `worlds`, and the mean `revenue` and `profit` of a world, in currency units. Revenue is
    before refunds. Profit is after the costs of closing, such as returns that are still on their way.

    Args:
        weeks: How long each world runs, unless its company becomes insolvent. By default 52, or to a situation's end.
        worlds: How many. Each draws its own hidden parameters.
        seed: Decides the worlds. Runs with one seed meet the same shoppers, so their profits compare in pairs.
        situation: One that `simgen list situations` names. The agents take over in week 12, when it shows, and are
            graded on it.
        export: What to write beside the Parquet tables.
        out: The folder. By default one under runs/company, named by the settings.

    Example:
        simgen company run
        simgen company run weeks=104 worlds=20 memo="Build for the long term" out=runs/firm
        simgen company run situation=defective_supplier 'agents={quality: my_agents:Inspector}'
    """
    from simgen.minicorp.firm.situations import SITUATIONS
    from simgen.minicorp.firm.situations.situation import START
    from simgen.minicorp.market.market import Market
    from simgen.reports.company_run import run_report
    from simgen.studies.firm import grading, running
    from simgen.studies.firm.setup import Setup

    situation = None if situation == "none" else situation
    if situation is not None and situation not in SITUATIONS:
        raise InputError(f"{unknown('situation', situation, SITUATIONS)} For all of them, run simgen company bench.")
    weeks = weeks or (grading.end_of(situation) if situation else _YEAR)
    if situation and weeks <= START:
        raise InputError(f"A situation shows in week {START}, so it needs more weeks than {weeks}. Leave weeks out.")
    setup = Setup.of(agents, organisation, memo, turn_timeout)
    what: dict[str, Any] = {"situation": situation, "export": sorted(set(export))}
    keys = {"weeks": weeks, "worlds": worlds, "seed": seed} | what | setup.settings()
    job = staffing(
        "run", market, keys, [setup], llm=(llm_url, llm_model, llm_timeout, llm_budget), runner=runner, out=out
    )
    return run_worlds(
        "run",
        market,
        job.keys,
        lambda spec, world, own, folder: running.run_world(
            Market(spec, own), world, folder, setup, job.model, weeks=weeks, **what
        ),
        lambda spec, results, folders, root: (
            running.assemble(results, folders, root, spec, setup, **what) | job.spending()
        ),
        run_report,
        workers=workers,
        out=job.out,
        runner=runner,
        address=address,
    )
