"""Another agent takes a role."""

import math
from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from pydantic import Field

from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.organisation import Organisation
from simgen.studies.fork.company.diary import Page
from simgen.studies.fork.company.interventions.base import CompanyIntervention, check_roles
from simgen.studies.fork.intervention import MAX_TIME


class OtherAgent(CompanyIntervention):
    """It inherits the role's mail, queue and memory. With no `role` it takes them all, and with no `weeks` for good."""

    CHOICE: ClassVar[bool] = True

    kind: Literal["agent"] = "agent"
    agent: str = Field(min_length=1)  # a name that `agents=` takes
    role: str | None = None
    weeks: int | None = Field(None, ge=1, le=MAX_TIME)

    def resolved(self, firm: Firm, pages: Sequence[Page]) -> Self:
        check_roles([self.role], firm.organisation)
        return self

    def agents(self, organisation: Organisation, elapsed: int) -> dict[str, str]:
        roles = [self.role] if self.role else organisation.roles
        return dict.fromkeys(roles, self.agent) if elapsed < (self.weeks or math.inf) else {}

    def chooser(self, organisation: Organisation) -> str | None:
        return self.role
