"""A decision is vetoed, or another action is taken in its place."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from simgen.core.errors import InputError, quoted, unknown
from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.organisation import Organisation
from simgen.minicorp.market.actions import ACTIONS, parse_action
from simgen.studies.fork.company.diary import Page
from simgen.studies.fork.company.interventions.act import check_names
from simgen.studies.fork.company.interventions.base import ActionData, CompanyIntervention, check_roles, holder_of
from simgen.studies.fork.intervention import MAX_TIME

_SUBJECT = ("kind", "product", "supplier", "claim")  # what a decision is about, whatever its amounts


class _OnDecisions(CompanyIntervention):
    """It applies to a recorded `decision`, or else to every one that fits `role` and `action`.

    An id names another decision as soon as a branch goes its own way. So it stands for the decisions that the same role
    makes in the same turn about the same thing.

    Attributes:
        action: A kind, or some keys of an action with the values that they must have.
        weeks: For how long. The default is that one turn, or with no `decision` to the end.
        made, taken: The week and round of the `decision`, and the week in which it took effect. They are filled in.
    """

    CHOICE: ClassVar[bool] = True

    decision: str | None = None  # an id from the run's table of decisions
    role: str | None = None  # whose decisions
    action: Annotated[ActionData, BeforeValidator(lambda v: {"kind": v} if isinstance(v, str) else v)] = {}  # noqa: RUF012
    weeks: int | None = Field(None, ge=1, le=MAX_TIME)
    made: tuple[int, int] | None = None
    taken: int | None = None

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not (self.decision or self.role or self.action):
            raise ValueError("Say which decisions: `decision` with an id, or a `role`, or an `action`.")
        return self

    def resolved(self, firm: Firm, pages: Sequence[Page]) -> Self:
        check_roles([self.role], firm.organisation)
        check_names(self.action, firm)
        _check_keys(self.action, self.action.get("kind"))
        if self.decision is None:
            return self
        for week, page in enumerate(pages, firm.week):
            for found in page.decisions:
                if found["id"] == self.decision:
                    about = {key: found["action"][key] for key in _SUBJECT if key in found["action"]}
                    made = found["occurred_at"], found["round"]
                    return self.replace(role=found["role"], action=about, made=made, taken=week)
        raise InputError(
            f"No decision {quoted(self.decision)} reached the market in this run. "
            "A run's tables/decisions.parquet has the ids, and a sweep lists them."
        )

    def check(self, firm: Firm, held: bool, strict: bool) -> None:
        if strict and self.taken is not None and self.taken < firm.week + self.after:
            raise InputError(f"{self.decision} took effect in week {self.taken}. Fork at that week or before it.")

    def applies(self, decision: Entry, action: ActionData, elapsed: int) -> bool:
        when = decision["occurred_at"], decision["round"] or 0
        if self.made is None:
            in_time = elapsed < (self.weeks or math.inf)
        else:
            in_time = self.made <= when < (self.made[0] + self.weeks, 0) if self.weeks else when == self.made
        fits = all(action.get(key) == value for key, value in self.action.items())
        return in_time and fits and self.role in (None, decision["role"])

    def chooser(self, organisation: Organisation) -> str | None:
        return self.role or holder_of(self.action.get("kind"), organisation)


class Veto(_OnDecisions):
    """Its author is told, and may ask again."""

    kind: Literal["veto"] = "veto"

    def decide(self, decision: Entry, action: ActionData, elapsed: int) -> ActionData | None:
        return None if self.applies(decision, action, elapsed) else action


class Replace(_OnDecisions):
    """
    Attributes:
        by: Keys of the action with new values, or with its own `kind` a whole other action.
        times: Keys of the action with the factors by which they are multiplied.
    """

    kind: Literal["replace"] = "replace"
    by: ActionData = {}  # noqa: RUF012
    times: dict[str, Annotated[float, Field(ge=0, le=1e6)]] = {}  # noqa: RUF012

    def resolved(self, firm: Firm, pages: Sequence[Page]) -> Self:
        own = super().resolved(firm, pages)
        if not (own.by or own.times):
            raise InputError("Say what changes: `by`, such as {units: 500}, or `times`, such as {units: 2}.")
        if (kind := own.by.get("kind", own.action.get("kind"))) is None:
            raise InputError("Say which kind of `action` is changed.")
        check_names(own.by, firm)
        _check_keys(own.by | own.times, kind)
        if "kind" in own.by:
            parse_action(own.by)
        examples = (d["action"] for page in pages for d in page.decisions if d["action"]["kind"] == kind)
        if example := next(examples, None):  # So that a value of the wrong type is met now.
            parse_action(example | own.by)
        if words := [key for key in own.times if ACTIONS[kind].model_fields[key].annotation not in (int, float)]:
            raise InputError(f"{words[0]} is no number, so it cannot be multiplied.")
        return own

    def decide(self, decision: Entry, action: ActionData, elapsed: int) -> ActionData | None:
        if not self.applies(decision, action, elapsed):
            return action
        changed = parse_action(self.by).model_dump(mode="json") if "kind" in self.by else action | self.by
        return changed | {key: _multiplied(changed[key], factor) for key, factor in self.times.items()}


def _multiplied(value: Any, factor: float) -> Any:
    return round(value * factor) if isinstance(value, int) else value * factor


def _check_keys(keys: ActionData, kind: str | None) -> None:
    valid = {name for each in ([kind] if kind else ACTIONS) for name in ACTIONS[each].model_fields}
    for key in keys:
        if key not in valid:
            raise unknown(f"key of {kind or 'an action'}", key, valid)
