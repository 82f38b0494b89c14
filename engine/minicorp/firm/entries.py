"""The record's entries, and the tables that they are stored as.

An entry is plain data, and is never changed once a turn has ended. Every one has:

===============  ==========================================================================================
``id``           ``WEEK-ROLE-N``, the role's N-th of that week. It says nothing of what the others have done
``kind``         Which gives its table
``occurred_at``  The week, and ``round`` the round of turns in it
``known_at``     The first week for which its readers can take it into account
``role``         Whose it is. That role knows it at once
``to``           Who else gets it, in the next round
===============  ==========================================================================================
"""

import json
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from simgen.minicorp.market.records import FORMAT

if TYPE_CHECKING:
    import pyarrow as pa

Entry = dict[str, Any]

_COMMON = "id occurred_at:int known_at:int round:int role to:list"
KINDS = {
    "observation": "subject rows:json establishes:json",
    "message": "channel subject body thread reply_to data:json cites:list establishes:json withheld:list",
    "item": "item event title detail origin establishes:json withheld:list",
    "query": "sql columns:list rows:json truncated:bool error establishes:json",
    "decision": "action:json why item size:float evidence:list missing:list",
    "approval": "decision approved:bool why",
    "refusal": "tool call:json reason decision",
    "outcome": "decision status result:json",
    "turn": "agent shown:list calls:json memory:json lost",
}
"""Each kind's own fields. One with no type is text, and ``json`` is stored as text."""

TABLES = {"queries" if kind == "query" else f"{kind}s": kind for kind in KINDS}

_COLUMN_OF = {"to": "recipients"}  # which SQL would need quotes for


def fields_of(kind: str) -> dict[str, str]:
    parts = (field.partition(":") for field in f"{_COMMON} {KINDS[kind]}".split())
    return {name: type_ or "text" for name, _, type_ in parts}


def is_known(entry: Entry, role: str, week: int, round_: int) -> bool:
    """Whether a role that is taking its turn may know of an entry."""
    if entry["role"] == role:
        return True
    sent = (entry["occurred_at"], entry["round"]) < (week, round_)
    return sent and role in entry["to"] and role not in entry.get("withheld", ())


def shown(entry: Entry) -> Entry:
    """As an agent sees it, who is not told that a message went astray."""
    return {key: value for key, value in entry.items() if key != "withheld"}


def to_arrow(entries: Sequence[Entry], kind: str, world: int | None = None) -> "pa.Table":
    """The entries of one kind. With no `world`, it is for an agent's eyes."""
    import pyarrow as pa

    types = {"int": pa.int64(), "float": pa.float64(), "bool": pa.bool_(), "list": pa.list_(pa.string())}
    rows = [entry for entry in entries if entry["kind"] == kind]
    columns = {} if world is None else {"world": pa.array([world] * len(rows), pa.int64())}
    for name, type_ in fields_of(kind).items():
        if world is not None or name != "withheld":
            values = [json.dumps(row[name]) if type_ == "json" else row[name] for row in rows]
            columns[_COLUMN_OF.get(name, name)] = pa.array(values, types.get(type_, pa.string()))
    return pa.table(columns, metadata={"format": FORMAT})


def from_rows(rows: Iterable[dict[str, Any]], kind: str) -> list[Entry]:
    """Undo `to_arrow`."""
    fields = [(name, _COLUMN_OF.get(name, name), type_ == "json") for name, type_ in fields_of(kind).items()]
    return [
        {"kind": kind} | {name: json.loads(row[column]) if packed else row[column] for name, column, packed in fields}
        for row in rows
    ]
