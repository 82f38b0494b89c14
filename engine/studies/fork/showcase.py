"""Which branches a report shows. They are the first replicates of one moment, so none is picked for how it ended."""

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from simgen.studies.fork.findings import Finding
from simgen.studies.fork.folder import Entry, entries

MAX_ARMS = 7  # beside the unchanged one, which is as many as a chart has colours for
MAX_REPLICATES = 32


class Shown(NamedTuple):
    label: str
    entries: list[Entry]


def showcase(findings: Sequence[Finding], credit: Mapping[str, Any] | None) -> list[Shown]:
    """The unchanged arm, and then those that differ from it. In a sweep, at the moment that got the credit."""
    at, name = findings[0].trial.at, None
    if credit and credit["most"]:
        at, name = credit["most"][0]["at"], credit["most"][0]["name"]
    elif credit and credit["lost_at"] is not None:
        at, name = credit["lost_at"], credit["saved_by"]
    position = next(n for n, finding in enumerate(findings) if finding.trial.at == at)
    finding, before = findings[position], sum(finding.trial.branches for finding in findings[:position])
    differing = [row for row in finding.arms if row["identical"] < row["replicates"]]
    if credit:
        differing.sort(key=lambda row: (row["name"] != name, -abs(row["effect"])))
    names = [row["name"] for row in differing[:MAX_ARMS]]
    reference = next(label for n in itertools.count() if (label := "unchanged" + "*" * n) not in names)
    shown = {each: Shown(each or reference, []) for each in (None, *names)}
    for entry in itertools.islice(entries([finding], before), MAX_REPLICATES * (len(finding.trial.arms) + 1)):
        if (key := entry.arm.name if entry.arm else None) in shown:
            shown[key].entries.append(entry)
    return list(shown.values())
