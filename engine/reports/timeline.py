"""A world's record by week, with each decision joined to its thread, its evidence and its result."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from simgen.minicorp.firm.entries import Entry

MOST_DECISIONS = 1500  # in a page, which is about two years of the default firm's
_MOST_ROWS = 8  # of a report or a query that is shown as evidence


class Decision(NamedTuple):
    entry: Entry
    status: str
    evidence: list[Entry]
    thread: list[Entry]
    reason: str
    result: Mapping[str, Any] | None


class WeekOfWork(NamedTuple):
    number: int
    decisions: list[Decision]
    threads: list[list[Entry]]
    refusals: list[Entry]


def timeline(tables: Mapping[str, Sequence[Entry]]) -> list[WeekOfWork]:
    by_id = {entry["id"]: entry for entries in tables.values() for entry in entries}
    threads, answers = _grouped(tables["messages"], "thread"), _grouped(tables["approvals"], "decision")
    outcomes, refusals = _grouped(tables["outcomes"], "decision"), _grouped(tables["refusals"], "decision")
    events = _grouped(tables["items"], "item")

    def described(entry: Entry) -> Decision:
        name, cited = entry["id"], [by_id[each] for each in entry["evidence"] if each in by_id]
        origins = [by_id[each["origin"]] for each in cited if each.get("origin") in by_id]
        talk = [reply for each in (*cited, *origins) if each["kind"] == "message" for reply in threads[each["thread"]]]
        # What it cites is under its evidence already.
        thread = {each["id"]: each for each in (*talk, *events[entry["item"]], *answers[name]) if each not in cited}
        return Decision(
            entry,
            status=outcomes[name][0]["status"] if outcomes[name] else "waiting",
            evidence=[_narrowed(each, entry["action"]) for each in cited],
            thread=sorted(thread.values(), key=lambda each: (each["occurred_at"], each["round"])),
            reason=" ".join(each["reason"] for each in refusals[name]),
            result=next((each["result"] for each in outcomes[name] if each["status"] == "measured"), None),
        )

    decisions = _grouped(tables["decisions"], "occurred_at")
    begun, refused = (
        _grouped([each[0] for each in threads.values()], "occurred_at"),
        _grouped(refusals[None], "occurred_at"),
    )
    weeks, room = [], MOST_DECISIONS
    for number in sorted({*decisions, *begun, *refused}):
        if room <= 0:
            break
        talk = [threads[first["thread"]] for first in begun[number][:MOST_DECISIONS]]
        weeks.append(
            WeekOfWork(number, [described(each) for each in decisions[number][:room]], talk, refused[number][:100])
        )
        room -= max(len(decisions[number]), len(talk), len(refused[number]))
    return weeks


def _grouped(entries: Sequence[Entry], key: str) -> defaultdict[Any, list[Entry]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[entry[key]].append(entry)
    return groups


def _narrowed(entry: Entry, action: Mapping[str, Any]) -> Entry:
    """A report or a query with only the rows that bear on an action, as lists."""
    if entry["kind"] == "query":
        return entry | {"rows": entry["rows"][:_MOST_ROWS]}
    if entry["kind"] != "observation":
        return entry
    keys = [key for key in ("product", "claim") if key in action]
    rows = [row for row in entry["rows"] if all(row.get(key, action[key]) == action[key] for key in keys)][:_MOST_ROWS]
    return entry | {"columns": list(rows[0]) if rows else [], "rows": [list(row.values()) for row in rows]}
