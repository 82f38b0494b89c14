"""Somebody is not told something, or is told something more."""

import math
from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from simgen.core.errors import InputError, quoted
from simgen.core.specs import ONE_OR_MORE
from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.firm import Firm
from simgen.minicorp.firm.organisation import OUTSIDE
from simgen.studies.fork.company.diary import Page, subject_of
from simgen.studies.fork.company.interventions.base import CompanyIntervention, check_roles
from simgen.studies.fork.intervention import MAX_TIME

Roles = Annotated[tuple[str, ...], ONE_OR_MORE]

_NOBODY_READS = "With mode=hold nobody reads any mail, so a {} has no effect. Use mode=react."


class Withhold(CompanyIntervention):
    """A recorded `message`, or else every message and work item that fits. Its sender is not told.

    An id stands for what the same sender writes in the same week under the same subject.

    Attributes:
        role: The sender. Mail from a supplier or the owners is from ``outside``.
        to: Who is not to get it. The default is all to whom it was sent.
        about: Words of its subject, in any case.
        weeks: For how long. The default is the week of the `message`, or else to the end.
        made, read: The weeks in which the `message` was written and could be read. They are filled in.
    """

    kind: Literal["withhold"] = "withhold"
    message: str | None = None
    role: str | None = None
    to: Roles = ()
    about: str = ""
    weeks: int | None = Field(None, ge=1, le=MAX_TIME)
    made: int | None = None
    read: int | None = None

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not (self.message or self.role or self.to or self.about):
            raise ValueError("Say which messages: `message` with an id, or any of `role`, `to` and `about`.")
        return self

    def resolved(self, firm: Firm, pages: Sequence[Page]) -> Self:
        check_roles([self.role], firm.organisation, OUTSIDE)
        check_roles(self.to, firm.organisation)
        if self.message is None:
            return self
        for found in (each for page in pages for each in page.messages if each["id"] == self.message):
            read = found["known_at"]
            return self.replace(role=found["role"], about=found["subject"], made=found["occurred_at"], read=read)
        raise InputError(f"This run has no message {quoted(self.message)}. Its tables/messages.parquet has the ids.")

    def check(self, firm: Firm, held: bool, strict: bool) -> None:
        if held:
            raise InputError(_NOBODY_READS.format("withheld message"))
        if strict and self.read is not None and self.read < firm.week + self.after:
            raise InputError(f"{self.message} was read in week {self.read}. Fork at that week or before it.")

    def withheld_from(self, message: Entry, elapsed: int) -> Iterable[str]:
        age = elapsed if self.made is None else message["occurred_at"] - self.made
        in_time = 0 <= age < (self.weeks or (math.inf if self.made is None else 1))
        fits = self.role in (None, message["role"]) and self.about.casefold() in subject_of(message).casefold()
        return (self.to or message["to"]) if in_time and fits else ()


class Mail(CompanyIntervention):
    """An email from outside the company."""

    kind: Literal["mail"] = "mail"
    to: Roles = Field(min_length=1)  # a role, or several
    subject: str = Field(max_length=200)  # one line
    body: str = Field(max_length=20_000)  # its text

    def resolved(self, firm: Firm, pages: Sequence[Page]) -> Self:
        check_roles(self.to, firm.organisation)
        return self

    def check(self, firm: Firm, held: bool, strict: bool) -> None:
        if held:
            raise InputError(_NOBODY_READS.format("mail"))

    def begin(self, firm: Firm) -> None:
        firm.post(self.to, self.subject, self.body)
