"""One role's turn: what it is shown, and what its calls come to. Nothing takes effect until the turn ends well."""

import functools
import json
from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass
from typing import Any

from simgen.core.errors import InputError, quoted, unknown
from simgen.minicorp.firm import authority, calls, evidence, sql, tables
from simgen.minicorp.firm.entries import Entry, is_known, shown
from simgen.minicorp.firm.office import Office
from simgen.minicorp.firm.organisation import OUTSIDE, Organisation
from simgen.minicorp.firm.subjects import Books
from simgen.minicorp.market.actions import parse_action

MAX_CALLS, MAX_CALLS_A_PRODUCT = 1000, 10  # in a turn
MAX_CHARACTERS = 2_000_000  # of a call, or a role's memory, as JSON
NOTES = "notes"  # the key of the memory that `remember` writes
_REPLAY_PATIENCE = 20  # times its limit, that a query which once finished may take again


class TurnLost(Exception):
    """An agent raises this to give up its turn, with the reason."""


@dataclass(frozen=True, eq=False)
class Moment:
    """What all the turns of a round share."""

    organisation: Organisation
    office: Office
    books: Books
    week: int

    def entry(self, kind: str, role: str, to: Iterable[str] = (), *, ahead: int = 0, **fields: Any) -> Entry:
        """A role's next entry, after `ahead` others that are not filed yet."""
        office, readers = self.office, list(to)
        late = office.round >= self.organisation.rounds - (1 if readers else 0)
        return {
            "id": f"{self.week}-{role}-{office.counts.get(role, 0) + ahead}",
            "kind": kind,
            "occurred_at": self.week,
            "known_at": self.week + late,
            "round": office.round,
            "role": role,
            "to": readers,
        } | fields


class Turn:
    """
    Attributes:
        briefing: What the role is shown. It shares its entries with the record, so it must not be changed.
        overran: In a replay, the ids of the queries that ran out of time when they were recorded.
    """

    def __init__(self, moment: Moment, role: str) -> None:
        self.moment, self.role, self._office = moment, role, moment.office
        self.entries: list[Entry] = []
        self.calls: list[Any] = []
        self.results: list[dict[str, Any]] = []
        self.memory: dict[str, Any] = {key: json.loads(text) for key, text in self._office.memories[role].items()}
        self.overran: Container[str] | None = None
        self.over = False
        self.agent = ""
        record, inbox = self._office.record, self._office.inboxes.get(role, ())
        waiting = (record[name] for name, approvers in self._office.pending.items() if role in approvers)
        self.briefing: dict[str, Any] = {
            "role": role,
            "week": moment.week,
            "week_of_year": moment.books.view.week_of_year,
            "round": self._office.round,
            "reports": {record[name]["subject"]: record[name] for name in self._office.reports[role]},
            "inbox": [shown(record[name]) for name in inbox if record[name]["kind"] != "decision"],
            "queue": [shown(item) for item in self._office.items.values() if self._owns(item) and self._knows(item)],
            "approvals": list(filter(self._knows, waiting)),
            NOTES: str(self.memory.get(NOTES, "")),
        }
        self._unanswered = {entry["id"]: entry for entry in self.briefing["approvals"]}
        self._queries: list[Entry] = []

    @property
    def shown(self) -> list[str]:
        """The id of each entry in the briefing."""
        parts = (self.briefing["reports"].values(), *(self.briefing[part] for part in ("inbox", "queue", "approvals")))
        return list(dict.fromkeys(entry["id"] for part in parts for entry in part))

    def call(self, given: Any) -> dict[str, Any]:
        """Do a call, and return its result: the new entry's ``id`` and more, or why it was ``refused``."""
        if self.over:
            raise TurnLost("The turn is over.")
        if len(self.calls) >= (most := MAX_CALLS + MAX_CALLS_A_PRODUCT * len(self.moment.books.view.products)):
            raise TurnLost(f"It made more than {most:,} calls.")
        try:
            given = json.loads(to_json(given))
        except InputError as fault:
            given = str(fault)  # which is no call, and so is refused now and in a replay alike
        try:
            call = calls.parse_call(given)
            result = getattr(self, f"_{call.tool}")(call)
        except InputError as refusal:
            tool = given.get("tool") if isinstance(given, dict) else None
            tool, reason = tool if isinstance(tool, str) and tool in calls.TOOLS else "", readable(str(refusal))
            self._add("refusal", tool=tool, call=given, reason=reason, decision=None)
            result = {"refused": reason}
        self.calls.append(given)
        self.results.append(result)
        return dict(result)

    def _query(self, call: calls.Query) -> dict[str, Any]:
        rules, name = self.moment.organisation, self.moment.entry("query", self.role, ahead=len(self.entries))["id"]
        visible = tables.tables_for(rules.roles[self.role].sees, self.moment.books.archive, self._known)
        try:
            if self.overran is not None and name in self.overran:
                raise InputError(sql.OVERRAN)
            seconds = rules.query_timeout * (1 if self.overran is None else _REPLAY_PATIENCE)
            result, read = sql.run_query(call.sql, visible, seconds, rules.query_rows)
        except InputError as fault:
            error = readable(str(fault))
            self._add("query", sql=call.sql, columns=[], rows=[], truncated=False, error=error, establishes={})
            return {"refused": error}
        subjects = [tables.SUBJECT_OF[table] for table in read if table in tables.SUBJECT_OF and result["rows"]]
        self._add("query", sql=call.sql, **result, error=None, establishes=dict.fromkeys(subjects, self.moment.week))
        self._queries.append(self.entries[-1])
        return {"id": name} | result

    def _email(self, call: calls.Email) -> dict[str, Any]:
        return self._send(call, "email", self._roles(call.to), call.subject)

    def _meeting(self, call: calls.Meeting) -> dict[str, Any]:
        return self._send(call, "meeting", self._roles(call.to), call.subject)

    def _chat(self, call: calls.Chat) -> dict[str, Any]:
        joined = {name: roles for name, roles in self.moment.organisation.channels.items() if self.role in roles}
        if (name := call.channel.removeprefix("#")) not in joined:
            raise unknown("channel", name, joined)
        return self._send(call, "chat", [role for role in joined[name] if role != self.role], f"#{name}")

    def _reply(self, call: calls.Reply) -> dict[str, Any]:
        (parent,) = self._cited([call.message])
        if parent["kind"] != "message":
            raise InputError(f"{call.message} is a {parent['kind']}, and only a message takes a reply.")
        if parent["channel"] == "meeting" and parent["occurred_at"] < self.moment.week:
            raise InputError("That meeting ended with its week. Write an email, or call another.")
        others = [role for role in (parent["role"], *parent["to"]) if role not in (self.role, OUTSIDE)]
        return self._send(call, parent["channel"], others, parent["subject"], parent)

    def _send(
        self, call: calls.Message, channel: str, to: list[str], subject: str, parent: Entry | None = None
    ) -> dict[str, Any]:
        cited, to = self._cited(call.cites), list(dict.fromkeys(to))
        entry = self._add("message", to, channel=channel, subject=subject, body=call.body, data=call.data)
        entry |= {"thread": parent["thread"] if parent else entry["id"], "reply_to": parent and parent["id"]}
        entry |= {"cites": list(call.cites), "establishes": evidence.established(cited), "withheld": self._cut_off(to)}
        return {"id": entry["id"]}

    def _decide(self, call: calls.Decide) -> dict[str, Any]:
        rules, books, action = self.moment.organisation, self.moment.books, parse_action(call.action)
        if action.kind not in rules.roles[self.role].actions:
            holders = [name for name, role in rules.roles.items() if action.kind in role.actions]
            raise InputError(f"{self.role} has no authority to {action.kind}. Ask {' or '.join(holders) or 'nobody'}.")
        action.check(books.state)
        items = [self._own_item(call.item)] if call.item else []
        basis = {entry["id"]: entry for entry in (*self._cited(call.cites), *items, *self._queries)}
        data, size = action.model_dump(mode="json"), authority.size_of(action, books.view, books.feature_cost)
        self._totals[action.kind, data.get("product")] += size
        whole = authority.whole_size(action, size, self._totals, books.view)
        approvers = authority.approvers(rules, self.role, action.kind, whole)
        missing = evidence.missing(rules, action.kind, basis.values(), self.moment.week)
        fields = {"action": data, "why": call.why, "item": call.item, "size": size, "evidence": list(basis)}
        return {"id": self._add("decision", approvers, **fields, missing=missing)["id"], "waits_for": approvers}

    @functools.cached_property
    def _totals(self) -> defaultdict[tuple[str, str | None], float]:
        """The size of its decisions that are waiting or approved, by kind and product."""
        totals = defaultdict[tuple[str, str | None], float](float)
        for entry in map(self._office.record.__getitem__, (*self._office.approved, *self._office.pending)):
            if entry["role"] == self.role:
                totals[entry["action"]["kind"], entry["action"].get("product")] += entry["size"]
        return totals

    def _review(self, call: calls.Review) -> dict[str, Any]:
        if call.decision not in self._unanswered:
            raise unknown("decision that waits for you", call.decision, self._unanswered)
        author = self._unanswered.pop(call.decision)["role"]
        return {
            "id": self._add("approval", [author], decision=call.decision, approved=call.approve, why=call.why)["id"]
        }

    def _open_item(self, call: calls.OpenItem) -> dict[str, Any]:
        to = [role for role in self._roles([call.owner or self.role]) if role != self.role]
        passed_on = evidence.established(self._cited([call.origin] if call.origin else []))
        entry = self._add("item", to, event="opened", title=call.title, detail=call.detail, origin=call.origin)
        entry |= {"item": entry["id"], "establishes": passed_on, "withheld": self._cut_off(to)}
        return {"id": entry["id"]}

    def _close_item(self, call: calls.CloseItem) -> dict[str, Any]:
        item = self._own_item(call.item)
        to = [item["role"]] if item["role"] != self.role else []
        fields = {"item": call.item, "title": item["title"], "detail": call.detail, "origin": item["origin"]}
        return {"id": self._add("item", to, event="closed", **fields, establishes={}, withheld=self._cut_off(to))["id"]}

    def _remember(self, call: calls.Remember) -> dict[str, Any]:
        self.memory[NOTES] = call.notes
        return {}

    def _done(self, call: calls.Done) -> dict[str, Any]:
        self.over = True
        return {}

    def _add(self, kind: str, to: Iterable[str] = (), **fields: Any) -> Entry:
        self.entries.append(self.moment.entry(kind, self.role, to, ahead=len(self.entries), **fields))
        return self.entries[-1]

    def _roles(self, names: Iterable[str]) -> list[str]:
        for name in names:
            if name not in self.moment.organisation.roles:
                raise unknown("role", name, self.moment.organisation.roles)
        return list(names)

    def _cut_off(self, to: list[str]) -> list[str]:
        return [] if self.moment.organisation.communication else [role for role in to if role != self.role]

    def _knows(self, entry: Entry) -> bool:
        return is_known(entry, self.role, self.moment.week, self._office.round)

    def _known(self) -> list[Entry]:
        return [*filter(self._knows, self._office.record.values()), *self.entries]

    def _owns(self, item: Entry) -> bool:
        return bool((item["to"] or [item["role"]]) == [self.role])

    def _own_item(self, name: str) -> Entry:
        own = [entry for entry in self.entries if entry["kind"] == "item"]
        closed = {entry["item"] for entry in own if entry["event"] == "closed"}
        opened = [entry for entry in own if entry["event"] == "opened" and self._owns(entry)]
        queue = {entry["id"]: entry for entry in (*self.briefing["queue"], *opened) if entry["id"] not in closed}
        if name not in queue:
            raise unknown("item in your queue", name, queue)
        return dict(queue[name])

    def _cited(self, names: Iterable[str]) -> list[Entry]:
        found = []
        for name in names:
            filed = self._office.record.get(name) or self._office.items.get(name)
            entry = filed or next((entry for entry in self.entries if entry["id"] == name), None)
            if entry is None or not self._knows(entry):  # in the same words, so that nothing is learned by guessing
                raise InputError(f"You know of nothing with the id {quoted(name)}.")
            found.append(entry)
        return found


def to_json(value: Any) -> str:
    """NumPy's numbers count as plain ones. Raises `InputError`."""
    try:
        text = json.dumps(value, allow_nan=False, default=lambda array: array.tolist())
    except (AttributeError, TypeError, ValueError, RecursionError):
        raise InputError("not plain, finite JSON data") from None
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"longer than {MAX_CHARACTERS:,} characters")
    return text


def readable(text: str) -> str:
    """Without the halves of surrogate pairs, which no file can hold."""
    return text.encode("utf-8", "replace").decode()
