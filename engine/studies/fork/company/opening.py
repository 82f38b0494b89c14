"""Make a `CompanySource` of a stored run, or of a checkpoint of a firm, a market or one of their environments."""

from collections.abc import Mapping
from pathlib import Path

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError
from simgen.core.progress import note
from simgen.envs.company_env import MiniCorpEnv
from simgen.envs.company_vector_env import MiniCorpVectorEnv
from simgen.envs.resume import resume
from simgen.minicorp.firm.agents import staff
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.situations.situation import START
from simgen.minicorp.market.market import Market
from simgen.studies.firm.stored import StoredRun
from simgen.studies.fork.company.diary import Page
from simgen.studies.fork.company.interventions.agent import OtherAgent
from simgen.studies.fork.company.interventions.base import Event
from simgen.studies.fork.company.source import CompanySource, outcome_of
from simgen.studies.fork.company.stage import Script, Stage

WEEKS_AFTER = 26  # a checkpoint that has no end of its own, or has reached it

_FIRMS = (Firm.KIND, "firm_env")  # The second one's class needs an extra, and a fork does not.
KINDS = (*_FIRMS, Market.KIND, MiniCorpEnv.KIND, MiniCorpVectorEnv.KIND)


def from_run(path: Path, world: int) -> CompanySource:
    run = StoredRun(path)
    weeks, firm, script = run.weeks(world), run.opening(world), Script(run.agents)
    recorded = firm.agents[next(iter(firm.agents))]
    firm.assign("idle")  # A checkpoint names its agents, and here the script does that.
    if firm.situation:  # The default agents lead up to it.
        events = (Event(START, OtherAgent(role=role, agent=name)) for role, name in run.agents.items())
        script = Script(dict.fromkeys(run.agents, "rules"), tuple(events))
    origin, stage, pages = firm.checkpoint(), Stage(firm, script), list[Page]()
    while firm.week < weeks and not firm.insolvent:
        pages.append(stage.repeat_with(recorded)[1])
    if (now := firm.profit(closed=True) / 100) != (then := run.summary["results"][world]["profit"]):
        note(f"Here the run ends with a profit of {now:,.2f}, not the recorded {then:,.2f}. It is forked as it runs.")
    until = run.summary["weeks"]
    return CompanySource(origin, script, pages, agents=script.agents, until=until, outcome=outcome_of(firm))


def from_checkpoint(saved: Checkpoint, world: int, agents: str | Mapping[str, str] | None) -> CompanySource:
    """A checkpoint has no future, so what counts as recorded is what its agents do from there, if they are built in.

    A bare market is given to the default agents.
    """
    if saved.kind in _FIRMS:
        firms = [Firm.from_checkpoint(Checkpoint(Firm.KIND, saved.meta, saved.arrays), agents="idle")]
        names, until = saved.meta["agents"], saved.meta.get("env", {}).get("weeks", 0)
    else:
        found = resume(saved)
        firms = [Firm(market, agents="idle") for market in ([found] if isinstance(found, Market) else found.markets)]
        names, until = dict.fromkeys(firms[0].organisation.roles, "rules"), saved.meta.get("weeks", 0)
    if world >= len(firms):
        raise InputError(f"That checkpoint has worlds 0 to {len(firms) - 1}, and no episode={world}.")
    firm = firms[world]
    if firm.insolvent:
        raise InputError("That checkpoint's company is insolvent already. Fork its run, or an earlier checkpoint.")
    script = Script(names | staff.by_role(agents or {}, firm.organisation, rest=None))
    until = until if until > firm.week else firm.week + WEEKS_AFTER
    origin, stage, pages = firm.checkpoint(), Stage(firm, script), list[Page]()
    while set(script.agents.values()) <= set(staff.BUILT_IN) and firm.week < until and not firm.insolvent:
        pages.append(stage.play()[1])
    return CompanySource(origin, script, pages, agents=script.agents, until=until, outcome=outcome_of(firm))
