"""All that an agent can do in its turn. A call is plain data, such as ``{"tool": "query", "sql": "..."}``.

`simgen.minicorp.firm.desk.Desk` has a method for each, under its name.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from simgen.core.errors import InputError, quoted, unknown
from simgen.core.llm_json import json_value
from simgen.core.specs import ONE_OR_MORE, Spec

Line = Annotated[str, Field(min_length=1, max_length=200)]
Text = Annotated[str, Field(max_length=20_000)]
Roles = Annotated[tuple[Line, ...], ONE_OR_MORE, Field(min_length=1, max_length=64)]
Ids = Annotated[tuple[Line, ...], ONE_OR_MORE, Field(max_length=100)]


class Call(Spec):
    tool: str


class Query(Call):
    """Run one read-only SELECT, in DuckDB's SQL, over your tables."""

    tool: Literal["query"] = "query"
    sql: Text


class Message(Call):
    body: Text
    cites: Ids = ()
    data: dict[str, Any] = {}  # noqa: RUF012 - figures for a program to read


class Email(Message):
    """Write to some roles."""

    tool: Literal["email"] = "email"
    to: Roles
    subject: Line


class Chat(Message):
    """Post to a channel that you are in."""

    tool: Literal["chat"] = "chat"
    channel: Line


class Meeting(Message):
    """Call a meeting, with the body as its agenda. All who are asked hear each reply, until the week ends."""

    tool: Literal["meeting"] = "meeting"
    to: Roles
    subject: Line


class Reply(Message):
    """Answer a message, to all who were on it."""

    tool: Literal["reply"] = "reply"
    message: Line


class Decide(Call):
    """Take an action, which takes effect this week once any approvers agree. Cite the ids that it rests on."""

    tool: Literal["decide"] = "decide"
    action: dict[str, Any]
    why: Text = ""
    cites: Ids = ()
    item: Line | None = None


class Review(Call):
    """Approve or reject a decision that waits for you."""

    tool: Literal["review"] = "review"
    decision: Line
    approve: StrictBool
    why: Text = ""


class OpenItem(Call):
    """Put work in a role's queue, by default your own. It stays until it is closed. The origin is what led to it."""

    tool: Literal["open_item"] = "open_item"
    title: Line
    detail: Text = ""
    owner: Line | None = None
    origin: Line | None = None


class CloseItem(Call):
    """Close an item in your queue."""

    tool: Literal["close_item"] = "close_item"
    item: Line
    detail: Text = ""


class Remember(Call):
    """Replace your notes, which you are shown in every turn."""

    tool: Literal["remember"] = "remember"
    notes: Text


class Done(Call):
    """End your turn."""

    tool: Literal["done"] = "done"


TOOLS: dict[str, type[Call]] = {
    call.model_fields["tool"].default: call
    for call in (Query, Email, Chat, Meeting, Reply, Decide, Review, OpenItem, CloseItem, Remember, Done)
}


def parse_call(data: Any) -> Call:
    if not isinstance(data, Mapping) or not isinstance(tool := data.get("tool"), str):
        raise InputError(f"A call has a tool, one of {', '.join(TOOLS)}, but this is {quoted(data)}.")
    if tool not in TOOLS:
        raise unknown("tool", tool, TOOLS)
    return TOOLS[tool].parse(data, tool)


class NotCalls(InputError):
    pass


def calls_in(reply: Any) -> list[Any]:
    """A call, a list of them or ``{"calls": [...]}``, as data or in a text. Each must name a tool."""
    data = json_value(reply, "{[") if isinstance(reply, str) else reply
    calls = ([data] if "tool" in data else data.get("calls")) if isinstance(data, Mapping) else data
    if not isinstance(calls, list | tuple):
        raise NotCalls(f'A reply is {{"calls": [...]}}, in full, but this is {quoted(reply)}.')
    for call in calls:
        if not (isinstance(call, Mapping) and isinstance(call.get("tool"), str) and call["tool"] in TOOLS):
            raise NotCalls(f"A call has a tool, one of {', '.join(TOOLS)}, but this is {quoted(call)}.")
    return list(calls)
