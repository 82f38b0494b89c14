"""Who holds which post, sees what and may do what: ``simgen.organisation/1``."""

import functools
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from simgen import configs
from simgen.core.errors import InputError, quoted, unknown
from simgen.core.specs import Document, Spec
from simgen.minicorp.firm.subjects import SUBJECTS
from simgen.minicorp.market.actions import ACTIONS

STANDARD = "standard"
FILE_NAME = "organisation.yaml"
OUTSIDE = "outside"  # the author of what no role wrote: mail from a supplier or the owners, and outcomes
OTHERS = "others"  # in a mapping of agents by role, the key for all that it does not name

Word = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]{0,39}$")]


class Role(Spec):
    duty: Annotated[str, Field(max_length=2000)] = ""  # in words, for its agent to read
    sees: tuple[str, ...] = ()  # subjects, each a weekly report and some tables
    actions: tuple[str, ...] = ()  # the kinds that it may decide
    playbooks: tuple[str, ...] = ()  # what the default agent does in this post


class Approval(Spec):
    """An action whose size is above a limit waits for the approver. See `simgen.minicorp.firm.authority`."""

    action: str  # its kind
    above: Annotated[float, Field(ge=0)]  # the limit
    approver: str  # a role


class Organisation(Document):
    format: Literal["simgen.organisation/1"] = "simgen.organisation/1"
    roles: Annotated[dict[Word, Role], Field(min_length=1, max_length=64)]  # by name
    channels: Annotated[dict[Word, tuple[str, ...]], Field(max_length=64)] = {}  # noqa: RUF012 - chats, with members
    approvals: Annotated[tuple[Approval, ...], Field(max_length=256)] = ()  # which decisions wait for another role
    needs: dict[str, tuple[str, ...]] = {}  # noqa: RUF012 - the subjects that each kind of action should rest on
    fresh_weeks: Annotated[int, Field(ge=0, le=520)] = 5  # the age up to which evidence counts
    communication: bool = True  # Without it, no message or work item reaches another role. Approvals still do.
    rounds: Annotated[int, Field(ge=1, le=100)] = 8  # of turns in a week, at most
    approval_weeks: Annotated[int, Field(ge=1, le=8)] = 2  # after which a request lapses
    retention_weeks: Annotated[int, Field(ge=13, le=5200)] = 104  # how far back agents can look and cite
    query_timeout: Annotated[float, Field(gt=0, le=600)] = 5.0  # the seconds that one SQL query may take
    query_rows: Annotated[int, Field(ge=1, le=100_000)] = 500  # the most that one returns

    @model_validator(mode="after")
    def _check(self) -> Self:
        for word in (OUTSIDE, OTHERS):
            if word in self.roles:
                raise InputError(f"No role can be called {word}, which has a meaning of its own. Rename it.")
        members = [name for channel in self.channels.values() for name in channel]
        _check_names("role", members + [rule.approver for rule in self.approvals], self.roles)
        actions = [kind for role in self.roles.values() for kind in role.actions]
        _check_names("action", [*actions, *self.needs, *(rule.action for rule in self.approvals)], ACTIONS)
        lists = [*(role.sees for role in self.roles.values()), *self.needs.values()]
        _check_names("subject", (name for names in lists for name in names), SUBJECTS)
        return self


def _check_names(kind: str, names: Iterable[str], valid: Mapping[str, Any]) -> None:
    for name in names:
        if name not in valid:
            raise unknown(kind, name, valid)


OrganisationSource = Organisation | Mapping[str, Any] | str | os.PathLike[str]


def load_organisation(source: OrganisationSource) -> Organisation:
    """``standard``, a file, a run's folder, a spec, or changes to the standard one: ``{"communication": False}``.

    In changes, ``roles``, ``channels`` and ``needs`` keep the entries that are not named, and lose those set to None.
    """
    if isinstance(source, Organisation):
        return source
    if isinstance(source, Mapping):
        return Organisation.parse(source if "format" in source else _changed(source), "The organisation")
    if source == STANDARD:
        return _standard()
    if not isinstance(source, str | os.PathLike) or not str(source):
        raise InputError(f"An organisation is {STANDARD}, a file or changes to the standard, not {quoted(source)}.")
    path = Path(os.path.expanduser(source))
    return Organisation.load(path / FILE_NAME if os.path.isdir(path) else path)


def _changed(changes: Mapping[str, Any]) -> dict[str, Any]:
    def merged(old: Any, new: Any) -> Any:
        if not (isinstance(old, dict) and isinstance(new, Mapping)):
            return new
        both = old | {key: merged(old.get(key), value) for key, value in new.items()}
        return {key: value for key, value in both.items() if value is not None}

    return dict(merged(_standard().model_dump(mode="json"), changes))


@functools.cache
def _standard() -> Organisation:
    return Organisation.load(configs.file("organisation", STANDARD))
