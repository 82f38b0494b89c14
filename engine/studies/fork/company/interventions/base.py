"""The moments at which an intervention can act on a company's week."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, Self

from simgen.core.errors import unknown
from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.organisation import Organisation
from simgen.studies.fork.company.diary import Page
from simgen.studies.fork.intervention import Intervention

ActionData = dict[str, Any]


class CompanyIntervention(Intervention):
    """Override what applies. `elapsed` counts weeks from its beginning, and no method is called before that."""

    def resolved(self, firm: Firm, pages: Sequence[Page]) -> Self:
        """With what its ids stand for filled in. Raises `InputError` if it names something that this run lacks."""
        return self

    def check(self, firm: Firm, held: bool, strict: bool) -> None:
        """Raise an `InputError` if it is of no use in a fork of `firm`. With `strict`, that is the only fork."""

    def begin(self, firm: Firm) -> None:
        """Change the firm or its market, before the week's first turn."""

    def agents(self, organisation: Organisation, elapsed: int) -> dict[str, str]:
        """By role, who takes its turns instead."""
        return {}

    def decide(self, decision: Entry, action: ActionData, elapsed: int) -> ActionData | None:
        """What goes to the market for an approved decision, in place of `action`. None is nothing."""
        return action

    def withheld_from(self, message: Entry, elapsed: int) -> Iterable[str]:
        """The roles that are not to get a message or a work item."""
        return ()

    def actions(self, elapsed: int) -> list[ActionData]:
        """What goes to the market after the week's decisions."""
        return []

    def chooser(self, organisation: Organisation) -> str | None:
        """The role whose choice it changes, for a preference pair."""
        return None


class Event(NamedTuple):
    """An intervention, and the week before which it begins."""

    start: int
    what: CompanyIntervention


def check_roles(names: Iterable[str | None], organisation: Organisation, *also: str) -> None:
    for name in names:
        if name is not None and name not in (*organisation.roles, *also):
            raise unknown("role", name, [*organisation.roles, *also])


def holder_of(kind: str | None, organisation: Organisation) -> str | None:
    """The first role that may take that kind of action."""
    return next((name for name, role in organisation.roles.items() if kind in role.actions), None)
