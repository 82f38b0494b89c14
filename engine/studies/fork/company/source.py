"""A company's run as something to fork."""

import hashlib
import json
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, ClassVar, Self, cast

import numpy as np
import pyarrow as pa

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import InputError, unknown
from simgen.core.seeding import derive
from simgen.minicorp.firm import prompts
from simgen.minicorp.firm.agents import staff
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.turn import Turn
from simgen.minicorp.firm.wording import described
from simgen.minicorp.market import ledger
from simgen.studies.fork.company.diary import Page
from simgen.studies.fork.company.interventions import INTERVENTIONS
from simgen.studies.fork.company.interventions.agent import OtherAgent
from simgen.studies.fork.company.interventions.base import CompanyIntervention, Event
from simgen.studies.fork.company.interventions.decisions import Veto
from simgen.studies.fork.company.stage import HELD, Script, Stage
from simgen.studies.fork.intervention import Intervention, parse_intervention
from simgen.studies.fork.source import Arm, Branch, Conditions, Fork, Metric, Source, Sweep, digest_array

SWEEP_WEEKS = 13  # for which each decision is followed, so that early and late ones are judged alike
_MONEY = ("profit", "revenue", "cash")
_PAGES = "pages"  # the array of the stored form that holds the diary's JSON lines


class CompanySource(Source):
    """From `origin`, a firm's checkpoint, the run went by `script`, and `pages` say what happened in each week.

    Args:
        agents: By role, who reacts in a fork of it. They are the script's, unless that was held to recorded actions.
        until: The week before which a branch stops if it is given no horizon.
    """

    KIND: ClassVar[str] = "company_run"
    WORLD: ClassVar[str] = "company"
    UNIT: ClassVar[str] = "week"
    METRICS: ClassVar[dict[str, Metric]] = {
        metric.name: metric
        for metric in (
            Metric("profit", "the run's profit, after closing costs"),
            Metric("revenue", "the run's sales"),
            Metric("cash", "the cash at the end"),
            Metric("solvent", "the chance of staying solvent", binary=True),
        )
    }

    def __init__(
        self,
        origin: Checkpoint,
        script: Script,
        pages: Sequence[Page],
        *,
        agents: dict[str, str],
        until: int,
        outcome: str,
        lineage: Sequence[dict[str, Any]] = (),
    ) -> None:
        self.origin, self.script, self.pages = origin, script, list(pages)
        self.agents, self.until, self.outcome, self.lineage = agents, until, outcome, list(lineage)
        self.title, self.failed = origin.meta["market"]["name"], outcome == "insolvent"
        self.present = origin.meta["week"]
        self.span = range(self.present, self.present + max(len(pages), 1))
        self._latest: Firm | None = None
        self._turns: tuple[int, list[Turn]] = -1, []

    @cached_property
    def _first(self) -> Firm:
        return Firm.from_checkpoint(self.origin, agents="idle")

    def stored(self) -> Checkpoint:
        meta = {
            "firm": self.origin.meta,
            "script": {"agents": self.script.agents, "events": [[at, what.plain()] for at, what in self.script.events]},
            **{name: getattr(self, name) for name in ("agents", "until", "outcome", "lineage")},
        }
        diary = np.frombuffer("\n".join(page.to_json() for page in self.pages).encode(), np.uint8)
        return Checkpoint(self.KIND, meta, self.origin.arrays | {_PAGES: diary})

    @classmethod
    def from_stored(cls, saved: Checkpoint) -> Self:
        meta, arrays = saved.meta, dict(saved.arrays)
        pages = list(map(Page.from_json, arrays.pop(_PAGES).tobytes().decode().splitlines()))
        events = meta["script"]["events"]
        events = (Event(at, parse_intervention(what, INTERVENTIONS, "The stored run")) for at, what in events)
        script = Script(meta["script"]["agents"], tuple(events))
        rest = {name: meta[name] for name in ("agents", "until", "outcome", "lineage")}
        return cls(Checkpoint(Firm.KIND, meta["firm"], arrays), script, pages, **rest)

    def end(self, at: int, conditions: Conditions) -> int:
        """Agents who react can go on past the recording, which held ones cannot."""
        end = at + conditions.horizon if conditions.horizon else self.until
        return min(end, self.until) if conditions.mode == "hold" else end

    def metric(self, name: str) -> Metric:
        if name not in self.METRICS:
            raise unknown("metric", name, self.METRICS)
        return self.METRICS[name]

    def parse(self, data: Any, source: str) -> Intervention:
        intervention = parse_intervention(data, INTERVENTIONS, source)
        try:
            return intervention.resolved(self._first, self.pages)
        except InputError as error:
            raise InputError(f"{source}: {error}") from None

    def code_named(self, fork: Fork) -> Collection[str]:
        return {name for _, name in self._staff(fork)} - {*staff.BUILT_IN}

    def _staff(self, fork: Fork) -> set[tuple[str, str]]:
        """Each role with each agent that would take it."""
        script, weeks = self._script(fork), range(fork.at, self.end(fork.at, fork.conditions))
        taken = {pair for week in weeks for pair in script.agents_in(week, self._first.organisation).items()}
        return {(role, name) for role, name in taken if name != HELD}

    def check(self, fork: Fork, strict: bool) -> None:
        conditions, firm = fork.conditions, self.moment(fork.at)
        if conditions.policy is not None or conditions.noise is not None:
            raise InputError("policy and noise are for a robot, and this is a company. Perhaps you want agents=.")
        if (held := conditions.mode == "hold") and conditions.agents:
            raise InputError("agents is of no use to mode=hold, in which no agent is asked. Leave one of them out.")
        if held and not self.pages:
            raise InputError("Nothing was recorded after that checkpoint, so there is nothing to hold to.")
        for role, name in sorted(self._staff(fork)):
            if name != staff.LLM:
                staff.hire(name, role, firm.organisation)
        for each in fork.interventions:
            cast(CompanyIntervention, each).check(firm, held, strict)

    def _script(self, fork: Fork) -> Script:
        held, organisation = fork.conditions.mode == "hold", self._first.organisation
        # The recorded decisions already bear whatever an earlier fork did to them.
        events = [event for event in self.script.events if not (held and event.what.CHOICE)]
        for role, name in staff.by_role(fork.conditions.agents or {}, organisation, rest=None).items():
            events.append(Event(fork.at, OtherAgent(role=role, agent=name)))
        events += [Event(fork.at + each.after, cast(CompanyIntervention, each)) for each in fork.interventions]
        return Script(dict.fromkeys(self.agents, HELD) if held else self.agents, tuple(events))

    def moment(self, at: int) -> Firm:
        """The firm before a week, not to be changed. It goes on from the last one asked for, if it can."""
        if self._latest is None or self._latest.week > at:
            self._latest = self._first.branch()
        stage = Stage(self._latest, self.script)
        while self._latest.week < at:
            stage.repeat(self.pages[self._latest.week - self.span.start])
        return self._latest

    def _begin(self, fork: Fork) -> Stage:
        future = None if fork.replicate is None else derive(fork.conditions.seed, "fork", fork.replicate)
        return Stage(self.moment(fork.at).branch(future), self._script(fork), self.luggage)

    def run(self, fork: Fork, metric: Metric) -> Branch:
        stage, digest, rows = self._begin(fork), hashlib.blake2b(digest_size=8), []
        firm, market, end = stage.firm, stage.firm.market, self.end(fork.at, fork.conditions)
        held = self.pages[fork.at - self.span.start :] if fork.conditions.mode == "hold" else []
        refused: list[str] = []
        while (week := firm.week) < end and not firm.insolvent:
            ran, page = stage.play(held[week - fork.at].decisions if week - fork.at < len(held) else ())
            money = {"profit": market.profit(closed=True), "revenue": market.revenue()}
            money |= {account: ledger.balance(market.state, account) for account in ("cash", "stock")}
            sent = ran.rows("actions")
            actions = json.dumps([json.loads(each["action"]) for each in sent if each["accepted"]])
            refused += (reasons := [each["reason"] for each in sent if not each["accepted"]])
            cents = {f"{name}_cents": amount for name, amount in money.items()}
            rows.append(
                {"week": week, **cents, "actions": actions, "refusals": json.dumps(reasons), "record": page.to_json()}
            )
            digest.update(market.state.balances.tobytes())
        for _, array in sorted(market.state.arrays().items()):
            digest_array(digest, array)
        values = {name: money[name] / 100 for name in _MONEY} | {"solvent": float(not firm.insolvent)}
        table = pa.Table.from_pylist(rows)
        return Branch(
            outcome_of(firm),
            values,
            digest.hexdigest(),
            fork.replicate is not None,
            table,
            len(refused),
            "".join(refused[:1]),
        )

    def continued(self, fork: Fork, trajectory: pa.Table) -> Self:
        stage, script = self._begin(fork), self._script(fork)
        stage.firm.assign("idle")  # A checkpoint names its agents, and here the script does that.
        origin, pages = stage.firm.checkpoint(), list(map(Page.from_json, trajectory["record"].to_pylist()))
        for page in pages:
            stage.repeat(page)
        until = self.end(fork.at, fork.conditions)
        return type(self)(origin, script, pages, agents=self.agents, until=until, outcome=outcome_of(stage.firm))

    def sweep(self, moments: int) -> Sweep:
        """Pairing leaves little noise, so few replicates pick out the large effects, and those are measured again."""
        return Sweep("solvent", 1, 4, None) if self.failed else Sweep("profit", 1, 2, SWEEP_WEEKS)

    def probes(self, at: int) -> list[Arm]:
        decisions = self.pages[at - self.span.start].decisions if self.pages else []
        arms: dict[str, Arm] = {}
        for decision in (each for each in decisions if each["id"]):
            veto = Veto(decision=decision["id"]).resolved(self._first, self.pages)
            name = f"veto {decision['id']} ({described(decision['action'])})"
            arms.setdefault(json.dumps([veto.role, veto.action, veto.made]), Arm(name, (veto,)))
        if self.failed and any(
            name != "rules" for name in self.script.agents_in(at, self._first.organisation).values()
        ):
            return [*arms.values(), Arm("the default agents take over", (OtherAgent(agent="rules"),))]
        return list(arms.values())

    def _chooser(self, fork: Fork) -> str | None:
        roles = {cast(CompanyIntervention, each).chooser(self._first.organisation) for each in fork.interventions}
        return roles.pop() if len(roles) == 1 else None

    def situation(self, fork: Fork) -> str:
        """What the role was told in that week's turns, up to its last decision."""
        if self._turns[0] != fork.at:
            page = self.pages[fork.at - self.span.start] if self.pages else Page([], [], [], [], [])
            self._turns = fork.at, Stage(self.moment(fork.at).branch(), self.script).repeat(page)[0].turns
        role, firm = self._chooser(fork), self.moment(fork.at)
        turns = [turn for turn in self._turns[1] if turn.role == role]
        decided = [n for n, turn in enumerate(turns) if any(entry["kind"] == "decision" for entry in turn.entries)]
        briefings = [prompts.briefing_text(turn.briefing) for turn in turns[: max(decided, default=0) + 1]]
        return "\n\n".join([prompts.system_text(firm.handbook, role or ""), *briefings])

    def response(self, fork: Fork, trajectory: pa.Table) -> str | None:
        """The role's decisions of that week, as a model would give them. A change to several roles has none.

        Nor has a week in which the market refused something, since what was asked is then not what had the effect.
        """
        if (role := self._chooser(fork)) is None or json.loads(trajectory["refusals"][0].as_py()):
            return None
        kinds = self._first.organisation.roles[role].actions
        actions = [action for action in json.loads(trajectory["actions"][0].as_py()) if action["kind"] in kinds]
        return json.dumps({"calls": [*({"tool": "decide", "action": each} for each in actions), {"tool": "done"}]})

    def curves(self, trajectory: pa.Table) -> dict[str, np.ndarray]:
        profit, revenue, cash = (trajectory[f"{name}_cents"].to_numpy() / 100 for name in _MONEY)
        sales = np.diff(revenue, prepend=self.moment(trajectory["week"][0].as_py()).market.revenue() / 100)
        return {"Profit so far": profit, "Sales a week": sales, "Cash": cash}


def outcome_of(firm: Firm) -> str:
    return "insolvent" if firm.insolvent else "solvent"
