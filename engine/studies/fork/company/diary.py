"""What a fork keeps of each week: enough to run it again with no agent, and to find its decisions and messages."""

import json
from typing import Any, NamedTuple, Self

from simgen.minicorp.firm import sql
from simgen.minicorp.firm.agents.recorded import Recorded
from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.firm import Week

_TURN = ("occurred_at", "round", "role", "agent", "calls", "memory", "lost")
_MESSAGE = ("id", "role", "to", "occurred_at", "known_at")


class Page(NamedTuple):
    """One week.

    Attributes:
        turns, overran: What `Recorded` needs: the turns, and the ids of the queries that ran out of time.
        decisions: Each that reached the market, as its ``id``, ``role``, ``occurred_at``, ``round`` and the ``action``
            that was taken. One that an intervention made has no id and no role.
        direct: The actions that went to the market through no role's turn.
        messages: Each message and work item that was sent, with its ``subject``.
    """

    turns: list[Entry]
    overran: list[str]
    decisions: list[Entry]
    direct: list[dict[str, Any]]
    messages: list[Entry]

    @classmethod
    def of(cls, week: Week, decisions: list[Entry], direct: list[dict[str, Any]]) -> Self:
        turns = [{key: turn[key] for key in _TURN} for turn in week.rows("turns")]
        overran = [query["id"] for query in week.rows("queries") if query["error"] == sql.OVERRAN]
        sent = [entry for entry in week.entries if "withheld" in entry and entry["to"]]
        messages = [{key: entry[key] for key in _MESSAGE} | {"subject": subject_of(entry)} for entry in sent]
        return cls(turns, overran, decisions, direct, messages)

    def to_json(self) -> str:
        return json.dumps(self._asdict(), separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        return cls(**json.loads(text))

    def agent(self) -> Recorded:
        return Recorded(self.turns, ({"id": name, "error": sql.OVERRAN} for name in self.overran))


def subject_of(entry: Entry) -> str:
    return str(entry["subject"] if entry["kind"] == "message" else entry["title"])
