"""How a command sets up its firms: the agents, the organisation and the memo, checked before anything is written."""

import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from simgen.core.errors import InputError
from simgen.core.llm import LanguageModel
from simgen.core.user_code import fingerprint
from simgen.minicorp.firm.agents import staff
from simgen.minicorp.firm.agents.base import UsersAgent
from simgen.minicorp.firm.agents.llm import ModelAgent
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.memo import Memo, MemoSource, load_memo
from simgen.minicorp.firm.organisation import FILE_NAME, Organisation, load_organisation
from simgen.minicorp.market.market import Market


@dataclass(frozen=True)
class Setup:
    """`agents` is by role, as the user gave them."""

    agents: dict[str, Any]
    organisation: Organisation
    memo: Memo
    turn_timeout: float
    fingerprints: dict[str, str]

    @classmethod
    def of(cls, agents: Any, organisation: Any, memo: MemoSource, turn_timeout: float) -> Self:
        chart = load_organisation(organisation)
        chosen, fingerprints = staff.by_role(agents, chart), {}
        for role, given in chosen.items():
            if staff.name_of(given) != staff.LLM and isinstance(staff.hire(given, role, chart), UsersAgent):
                fingerprints[role] = fingerprint(given)
                try:
                    copy.deepcopy(given)
                except Exception as error:
                    raise InputError(
                        f"Each world gets a copy of the agent {staff.name_of(given)}, "
                        f"which cannot be copied ({error}). "
                        "Give its class instead, and open clients and files in __init__."
                    ) from error
        return cls(chosen, chart, load_memo(memo), turn_timeout, fingerprints)

    @property
    def names(self) -> dict[str, str]:
        return {role: staff.name_of(given) for role, given in self.agents.items()}

    @property
    def label(self) -> str | dict[str, str]:
        """The one name of all its agents, or else each role's."""
        names = set(self.names.values())
        return names.pop() if len(names) == 1 else self.names

    @property
    def needs_model(self) -> bool:
        return any(isinstance(given, str) and given == staff.LLM for given in self.agents.values())

    def settings(self) -> dict[str, Any]:
        """All of it that decides a result, as JSON data."""
        organisation = self.organisation.model_dump(mode="json")
        return {
            "agents": self.label,
            "agents_code": self.fingerprints,
            "organisation": organisation,
            "memo": self.memo.text,
            "horizon_weeks": self.memo.horizon,
        }

    def save(self, root: Path) -> dict[str, str]:
        """Write the organisation's file, and return what a summary has in its place."""
        self.organisation.save(root / FILE_NAME)
        return {"organisation": FILE_NAME}

    def hired(self, model: LanguageModel | None) -> dict[str, Any]:
        """As `Firm.assign` takes them. Each world gets its own copy of an object, so that none depends on another."""

        def agent(given: Any) -> Any:
            if not (isinstance(given, str) and given == staff.LLM):
                return given if isinstance(given, ModelAgent) else copy.deepcopy(given)
            if model is None:
                raise InputError("agents=llm needs a server. Add llm_url.")
            return ModelAgent(model)

        return {role: agent(given) for role, given in self.agents.items()}

    def open(self, market: Market, agents: Any, situation: str | None = None) -> Firm:
        keywords: dict[str, Any] = {"organisation": self.organisation, "memo": self.memo, "situation": situation}
        return Firm(market, agents=agents, turn_timeout=self.turn_timeout, **keywords)
