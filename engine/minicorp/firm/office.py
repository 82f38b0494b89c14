"""The firm's paperwork: the recent record, mailboxes, queues, requests for approval and memories."""

import copy
import dataclasses
from dataclasses import dataclass, field
from typing import Any, Self

from simgen.minicorp.firm.entries import Entry

UNREAD_WEEKS = 2  # for which mail waits in the inbox of a role that keeps losing its turns


@dataclass(eq=False)
class Office:
    """Plain data, so that a checkpoint is its JSON. Lists hold the ids of entries, and most maps are by role.

    Attributes:
        round: Of turns in this week. It is -1 until the reports are out.
        waiting: The roles that have still to take their turn in this round.
        outbox: What will be delivered when the round ends.
        pending: For each decision that waits, who has still to approve it.
        approved: The decisions that go to the market when the week ends.
        applied: Those that went, with their weeks, until their results are measured.
        memories: Each key's value is JSON text.
    """

    round: int = -1
    waiting: list[str] = field(default_factory=list)
    record: dict[str, Entry] = field(default_factory=dict)
    this_week: list[str] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    reports: dict[str, list[str]] = field(default_factory=dict)
    outbox: list[str] = field(default_factory=list)
    inboxes: dict[str, list[str]] = field(default_factory=dict)
    items: dict[str, Entry] = field(default_factory=dict)
    pending: dict[str, list[str]] = field(default_factory=dict)
    approved: list[str] = field(default_factory=list)
    applied: dict[str, int] = field(default_factory=dict)
    memories: dict[str, dict[str, str]] = field(default_factory=dict)
    titles: dict[str, str] = field(default_factory=dict)

    def file(self, entry: Entry) -> None:
        """Put an entry on record, and do what follows from it."""
        name = entry["id"]
        self.record[name] = entry
        self.this_week.append(name)
        self.counts[entry["role"]] = self.counts.get(entry["role"], 0) + 1
        if readers(entry):
            self.outbox.append(name)
        match entry:
            case {"kind": "item", "event": "opened", "withheld": []}:
                self.items[name] = entry
            case {"kind": "item", "event": "closed"}:
                del self.items[entry["item"]]
            case {"kind": "decision", "to": []}:
                self.approved.append(name)
            case {"kind": "decision"}:
                self.pending[name] = list(entry["to"])
            case {"kind": "approval", "approved": False}:
                del self.pending[entry["decision"]]
            case {"kind": "approval", "decision": decision}:
                self.pending[decision].remove(entry["role"])
                if not self.pending[decision]:
                    del self.pending[decision]
                    self.approved.append(decision)

    def deliver(self) -> set[str]:
        """Empty the outbox, and return the roles that have something to answer. A yes needs no answer."""
        woken = set()
        for entry in map(self.record.__getitem__, self.outbox):
            for role in readers(entry):
                self.inboxes.setdefault(role, []).append(entry["id"])
                woken |= set() if entry.get("approved") else {role}
        self.outbox = []
        return woken

    def end_week(self, week: int, kept: int) -> list[Entry]:
        """Return the week's entries, and forget those that are older than `kept` weeks."""
        entries = [self.record[name] for name in self.this_week]
        for role, inbox in self.inboxes.items():
            self.inboxes[role] = [name for name in inbox if self.record[name]["occurred_at"] > week - UNREAD_WEEKS]
        while self.record and (oldest := next(iter(self.record.values())))["occurred_at"] <= week - kept:
            del self.record[oldest["id"]]
        self.round, self.this_week, self.counts, self.approved = -1, [], {}, []
        return entries

    def to_data(self) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in dataclasses.fields(self)}

    def copy(self) -> Self:
        """Entries never change, so the copy shares them."""
        shared = ("record", "items")
        data: dict[str, Any] = {k: dict(v) if k in shared else copy.deepcopy(v) for k, v in self.to_data().items()}
        return type(self)(**data)


def readers(entry: Entry) -> list[str]:
    return [role for role in entry["to"] if role not in entry.get("withheld", ())]
