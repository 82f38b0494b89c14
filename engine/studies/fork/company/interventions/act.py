"""Any action of the market, taken over the heads of the agents."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from pydantic import Field

from simgen.core.errors import InputError, unknown
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.organisation import Organisation
from simgen.minicorp.market.actions import ACTIONS
from simgen.studies.fork.company.diary import Page
from simgen.studies.fork.company.interventions.base import ActionData, CompanyIntervention, holder_of
from simgen.studies.fork.intervention import MAX_TIME

_TIMING = ("after", "repeat")


class Act(CompanyIntervention):
    """It is written as the action itself, of any `kind`, with perhaps `after` and `repeat` beside its own keys.

    Attributes:
        repeat: In how many weeks running it is taken. Agents who react may undo it in any other.
    """

    CHOICE: ClassVar[bool] = True

    action: ActionData  # it is filled in from the action's own keys
    repeat: int = Field(1, ge=1, le=MAX_TIME)

    @classmethod
    def parse(cls, mapping: Any, source: str = "the input") -> Self:
        action = ACTIONS[mapping["kind"]].parse({k: v for k, v in mapping.items() if k not in _TIMING}, source)
        timing = {key: mapping[key] for key in _TIMING if key in mapping}
        return super().parse({"kind": action.kind, "action": action.model_dump(mode="json")} | timing, source)

    def plain(self) -> dict[str, Any]:
        return self.action | self.model_dump(include=set(_TIMING), exclude_defaults=True)

    def resolved(self, firm: Firm, pages: Sequence[Page]) -> Self:
        check_names(self.action, firm)
        return self

    def check(self, firm: Firm, held: bool, strict: bool) -> None:
        if strict and not self.after and (reason := firm.market.branch().submit(self.action)):
            raise InputError(f"The market would refuse that {self.kind} in week {firm.week}. {reason}")

    def actions(self, elapsed: int) -> list[ActionData]:
        return [self.action] if elapsed < self.repeat else []

    def chooser(self, organisation: Organisation) -> str | None:
        return holder_of(self.kind, organisation)


def check_names(action: Mapping[str, Any], firm: Firm) -> None:
    """Of the whole or a part of an action. Suppliers are not checked, since a new one may yet appear."""
    if "kind" in action and not (isinstance(action["kind"], str) and action["kind"] in ACTIONS):
        raise unknown("action", str(action["kind"]), ACTIONS)
    products = [product.name for product in firm.market.spec.products]
    if "product" in action and action["product"] not in products:
        raise unknown("product", str(action["product"]), products)
