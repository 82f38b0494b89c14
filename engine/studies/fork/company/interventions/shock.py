"""Something befalls the market."""

from collections.abc import Sequence
from typing import Literal, Self

from pydantic import Field

from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.market.spec import Shock, ShockKind
from simgen.studies.fork.company.diary import Page
from simgen.studies.fork.company.interventions.base import CompanyIntervention
from simgen.studies.fork.intervention import MAX_TIME


class AddShock(CompanyIntervention):
    """`of` is the `kind` of a market's `Shock`, which explains the other keys."""

    kind: Literal["shock"] = "shock"
    of: ShockKind
    size: float  # as a shock's
    weeks: int = Field(8, ge=1, le=MAX_TIME)  # how long it lasts
    target: str | None = None  # What it strikes. The default is all

    def resolved(self, firm: Firm, pages: Sequence[Page]) -> Self:
        firm.market.spec.target_of(self._shock())
        return self

    def begin(self, firm: Firm) -> None:
        firm.market.add_shock(self._shock())

    def _shock(self) -> Shock:
        return Shock.parse({"kind": self.of, "size": self.size, "weeks": self.weeks, "target": self.target}, "shock")
