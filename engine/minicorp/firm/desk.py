"""What an agent works at. It has the same briefing and tools as a language model, as attributes and methods."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.turn import Turn

Result = dict[str, Any]


class Desk:
    """Good for one turn. Each tool returns the new entry's ``id`` and more, or why it was ``refused``.

    `simgen.minicorp.firm.calls` says what each tool does, and gives the keywords.

    Attributes:
        role, week, round: Whose turn it is, and when. Everyone has round 0, and a later one only on getting mail.
        reports: This week's, by subject. Each has an ``id`` and ``rows``.
        inbox: New messages, work items, answers from approvers and refusals.
        queue: Its open work items.
        approvals: The decisions that wait for it.
        briefing: All of those, as one piece of plain data.
        handbook: The memo, the products, the suppliers, the terms and the organisation.
        memory: Plain data that is the role's to keep. Unlike an agent's attributes, it is saved and branched.
        seed: Its own for this turn, for an agent that draws random numbers.
    """

    def __init__(self, turn: Turn, handbook: dict[str, Any], seed: int, *, copies: bool = True) -> None:
        self._turn, self._copies = turn, copies
        self.briefing: dict[str, Any] = self._own(turn.briefing)
        self.handbook: dict[str, Any] = self._own(handbook)
        self.role: str = turn.role
        self.week: int = self.briefing["week"]
        self.round: int = self.briefing["round"]
        self.reports: dict[str, Entry] = self.briefing["reports"]
        self.inbox: list[Entry] = self.briefing["inbox"]
        self.queue: list[Entry] = self.briefing["queue"]
        self.approvals: list[Entry] = self.briefing["approvals"]
        self.seed = seed

    @property
    def memory(self) -> dict[str, Any]:
        return self._turn.memory

    def call(self, call: Any) -> Result:
        return dict(self._own(self._turn.call(call)))

    def query(self, sql: str) -> Result:
        return self.call({"tool": "query", "sql": sql})

    def email(self, to: str | Sequence[str], subject: str, body: str, **keywords: Any) -> Result:
        return self.call({"tool": "email", "to": to, "subject": subject, "body": body} | keywords)

    def chat(self, channel: str, body: str, **keywords: Any) -> Result:
        return self.call({"tool": "chat", "channel": channel, "body": body} | keywords)

    def meeting(self, to: str | Sequence[str], subject: str, body: str, **keywords: Any) -> Result:
        return self.call({"tool": "meeting", "to": to, "subject": subject, "body": body} | keywords)

    def reply(self, message: str, body: str, **keywords: Any) -> Result:
        return self.call({"tool": "reply", "message": message, "body": body} | keywords)

    def decide(self, action: Mapping[str, Any] | Any, why: str = "", **keywords: Any) -> Result:
        data = action.model_dump(mode="json") if hasattr(action, "model_dump") else action
        return self.call({"tool": "decide", "action": data, "why": why} | keywords)

    def review(self, decision: str, approve: bool, why: str = "") -> Result:
        return self.call({"tool": "review", "decision": decision, "approve": approve, "why": why})

    def open_item(self, title: str, detail: str = "", **keywords: Any) -> Result:
        return self.call({"tool": "open_item", "title": title, "detail": detail} | keywords)

    def close_item(self, item: str, detail: str = "") -> Result:
        return self.call({"tool": "close_item", "item": item, "detail": detail})

    def remember(self, notes: str) -> Result:
        return self.call({"tool": "remember", "notes": notes})

    def _own(self, data: Any) -> Any:
        """A copy, so that an agent which sorts or edits what it is shown does not rewrite the record."""
        return json.loads(json.dumps(data)) if self._copies else data
