"""One firm in which a script plays, a week at a time."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from simgen.core.llm import LanguageModel
from simgen.minicorp.firm.agents import staff
from simgen.minicorp.firm.agents.base import Agent
from simgen.minicorp.firm.agents.llm import ModelAgent
from simgen.minicorp.firm.desk import Desk
from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.firm import Firm, Week
from simgen.minicorp.firm.organisation import Organisation
from simgen.studies.fork.company.diary import Page
from simgen.studies.fork.company.interventions.base import ActionData, CompanyIntervention, Event

HELD = ""  # in place of an agent's name: the role's recorded decisions


class _Held(Agent):
    """Its recorded decisions go straight to the market. It stands in the way of no agent that is brought in."""

    name = "held"

    def act(self, desk: Desk) -> None:
        for decision in desk.approvals:
            desk.review(decision["id"], True)


class Script(NamedTuple):
    """`agents` has each role's, or `HELD`, for where no event says otherwise. A later event overrides an earlier."""

    agents: dict[str, str]
    events: tuple[Event, ...] = ()

    def begun(self, week: int) -> Iterator[tuple[CompanyIntervention, int]]:
        """Each intervention that has begun by that week, with the weeks since."""
        return (
            (what, week - start) for start, what in sorted(self.events, key=lambda each: each.start) if start <= week
        )

    def agents_in(self, week: int, organisation: Organisation) -> dict[str, str]:
        agents = dict(self.agents)
        for what, elapsed in self.begun(week):
            agents |= what.agents(organisation, elapsed)
        return agents


class Stage:
    """It runs `firm` itself, so give it a branch. `model` is for the roles whose agent is ``llm``."""

    def __init__(self, firm: Firm, script: Script, model: LanguageModel | None = None) -> None:
        self.firm, self._script, self._model = firm, script, model
        self._agents: dict[str, str] = {}
        self._decisions: list[Entry] = []
        firm.on_decision, firm.on_message = self._approved, self._withheld_from

    def repeat(self, page: Page) -> tuple[Week, Page]:
        """Run a week as it was recorded. No agent is asked."""
        return self.repeat_with(page.agent(), page.direct)

    def repeat_with(self, recorded: Agent, direct: Sequence[ActionData] = ()) -> tuple[Week, Page]:
        self.firm.assign(recorded)
        self._agents = {}
        self._begin()
        return self._end(list(direct))

    def play(self, recorded: Sequence[Entry] = ()) -> tuple[Week, Page]:
        """Run a week. Of the decisions `recorded` for it, those of the roles that are held are taken again."""
        week, agents = self.firm.week, self._script.agents_in(self.firm.week, self.firm.organisation)
        if changed := {role: self._hired(name) for role, name in agents.items() if self._agents.get(role) != name}:
            self.firm.assign(changed)
        self._agents = agents
        self._begin()
        direct = [self._decide(decision) for decision in recorded if self._script_holds(decision["role"])]
        for action in (action for what, elapsed in self._script.begun(week) for action in what.actions(elapsed)):
            direct.append(action)
            self._decisions.append({"id": None, "role": None, "occurred_at": week, "round": None, "action": action})
        # The agents' own decisions are noted after these, and reach the market before them.
        return self._end([action for action in direct if action is not None], len(self._decisions))

    def _begin(self) -> None:
        office, self._decisions = self.firm.office, []
        for name in office.outbox:  # Mail that is still on its way. Other branches share the entry, so it is replaced.
            entry = office.record[name]
            if entry["kind"] == "message" and (kept_from := self._withheld_from(entry)):
                office.record[name] = entry | {"withheld": list(dict.fromkeys([*entry["withheld"], *kept_from]))}
        for what, elapsed in self._script.begun(self.firm.week):
            if not elapsed:
                what.begin(self.firm)

    def _end(self, direct: list[ActionData], noted: int = 0) -> tuple[Week, Page]:
        week = self.firm.step(direct)
        return week, Page.of(week, self._decisions[noted:] + self._decisions[:noted], direct)

    def _approved(self, decision: Entry) -> ActionData | None:
        """What a held role had asked for before the fork is among its recorded decisions, if it came about."""
        return None if self._script_holds(decision["role"]) else self._decide(decision)

    def _script_holds(self, role: str | None) -> bool:
        return self._script.agents_in(self.firm.week, self.firm.organisation).get(role or "", HELD) == HELD

    def _decide(self, decision: Entry) -> ActionData | None:
        action: ActionData | None = decision["action"]
        for what, elapsed in self._script.begun(self.firm.week):
            action = action and what.decide(decision, action, elapsed)
        if action is not None:
            self._decisions.append(
                {key: decision[key] for key in ("id", "role", "occurred_at", "round")} | {"action": action}
            )
        return action

    def _withheld_from(self, message: Entry) -> list[str]:
        begun = self._script.begun(self.firm.week)
        kept_from = {role for what, elapsed in begun for role in what.withheld_from(message, elapsed)}
        return [role for role in message["to"] if role in kept_from]

    def _hired(self, name: str) -> Any:
        if name == staff.LLM and self._model is not None:
            return ModelAgent(self._model)
        return _Held() if name == HELD else name
