"""The end of a week: decisions go to the market, and what became of each is put on record."""

from collections.abc import Callable, Sequence
from typing import Any

from simgen.minicorp.firm import outcomes
from simgen.minicorp.firm.authority import ADDITIVE
from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.organisation import OUTSIDE
from simgen.minicorp.firm.turn import Moment
from simgen.minicorp.market.actions import EditListing, parse_action
from simgen.minicorp.market.market import Proposal

Chosen = Sequence[tuple[Entry, Proposal | None]]


def chosen(moment: Moment, intercept: Callable[[Entry], Proposal | None] | None) -> Chosen:
    """Each approved decision, with the action that goes to the market for it, if any.

    Of two that set the same thing, the one that was made later stands, however long the other waited for approval.
    """
    office, latest = moment.office, dict[object, Entry]()
    office.round = moment.organisation.rounds  # so that all which follows is known only next week
    for decision in sorted(map(office.record.__getitem__, office.approved), key=_made):
        latest[_setting(decision)] = decision
    decisions = []
    for decision in [office.record[name] for name in (*office.approved, *office.pending)]:
        if _made(latest.get(_setting(decision), decision)) > _made(decision):
            office.pending.pop(decision["id"], None)
            office.file(moment.entry("outcome", OUTSIDE, decision=decision["id"], status="superseded", result=None))
        elif decision["id"] not in office.pending:
            decisions.append(decision)
    return [(each, intercept(each) if intercept else each["action"]) for each in decisions]


def _made(decision: Entry) -> tuple[int, int, int]:
    return decision["occurred_at"], decision["round"], int(decision["id"].rpartition("-")[2])


def _setting(decision: Entry) -> object:
    action = decision["action"]
    return (
        decision["id"] if action["kind"] in ADDITIVE else (action["kind"], action.get("product"), action.get("claim"))
    )


def conclude(moment: Moment, chosen: Chosen, added: int) -> None:
    """Once the week is in the archive. `added` actions, which were nobody's decisions, came after the chosen."""
    office, rules = moment.office, moment.organisation
    sent = [(decision, action) for decision, action in chosen if action is not None]

    def note(name: str, status: str, reason: str = "", result: Any = None) -> None:
        office.file(moment.entry("outcome", OUTSIDE, decision=name, status=status, result=result))
        if reason:
            decision = office.record[name]
            fields = {"tool": "decide", "call": decision["action"], "reason": reason, "decision": name}
            office.file(moment.entry("refusal", decision["role"], [decision["role"]], **fields))

    rows = moment.books.archive.rows("actions")
    for row in rows:
        if row["accepted"] and row["kind"] == "edit_listing":
            edit = EditListing.model_validate_json(row["action"])
            office.titles[edit.product] = edit.title
    # Actions that were submitted to the market itself come first.
    for (decision, action), row in zip(sent, rows[len(rows) - len(sent) - added :], strict=False):
        if not row["accepted"]:
            note(decision["id"], "refused", row["reason"])
        elif action is decision["action"] or parse_action(action) == parse_action(decision["action"]):
            note(decision["id"], "applied")
            office.applied[decision["id"]] = moment.week
        else:
            note(decision["id"], "replaced", result=parse_action(action).model_dump(mode="json"))
    for decision in (decision for decision, action in chosen if action is None):
        note(decision["id"], "vetoed", "The owners vetoed it.")
    for entry in [office.record[name] for name in office.this_week]:
        if entry["kind"] == "approval" and not entry["approved"]:
            note(entry["decision"], "rejected")
    for name, approvers in list(office.pending.items()):
        if moment.week + 1 - office.record[name]["occurred_at"] >= rules.approval_weeks:
            del office.pending[name]
            note(name, "lapsed", f"It lapsed without an answer from {' or '.join(approvers)}.")

    if due := [name for name, week in office.applied.items() if week + outcomes.WEEKS == moment.week + 1]:
        results = outcomes.Results(moment.books.archive, moment.week + 1 - outcomes.WEEKS)
        for name in due:
            del office.applied[name]
            note(name, "measured", result=results.of(office.record[name]["action"]))
