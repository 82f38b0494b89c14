"""The check that a decision rests on evidence. It reads links, never words, so it always gives the same answer.

A report establishes its subject as of its week, and a query that returned rows the subjects of its tables. A message
or work item passes on what its author cited, at the age that it had. So evidence can cross the firm, but only from
someone who had it.
"""

from collections.abc import Iterable

from simgen.minicorp.firm.entries import Entry
from simgen.minicorp.firm.organisation import Organisation


def established(entries: Iterable[Entry]) -> dict[str, int]:
    """Each subject that the entries bear on, with the week of the newest source."""
    found: dict[str, int] = {}
    for entry in entries:
        for subject, week in entry.get("establishes", {}).items():
            found[subject] = max(week, found.get(subject, week))
    return found


def missing(organisation: Organisation, kind: str, evidence: Iterable[Entry], week: int) -> list[str]:
    """The subjects that an action of this kind needs, and that the evidence lacks or has only stale."""
    fresh = {subject for subject, since in established(evidence).items() if week - since <= organisation.fresh_weeks}
    return [subject for subject in organisation.needs.get(kind, ()) if subject not in fresh]
