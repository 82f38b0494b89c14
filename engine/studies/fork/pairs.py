"""Each changed branch beside its unchanged twin, as JSON lines to learn from."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from simgen.studies.fork.effects import is_clear
from simgen.studies.fork.findings import Finding
from simgen.studies.fork.folder import Entry, entries, lineage_entry
from simgen.studies.fork.study import Study

COUNTERFACTUALS, PREFERENCES = "counterfactuals.jsonl", "preferences.jsonl"


def write_pairs(study: Study, findings: Sequence[Finding], root: Path) -> dict[str, int]:
    """Returns how many lines each file has."""
    counts = {"counterfactuals": 0, "preferences": 0}
    with (root / COUNTERFACTUALS).open("w", newline="\n") as one, (root / PREFERENCES).open("w", newline="\n") as other:
        for entry in entries(findings):
            if entry.arm is None:
                twin = entry
                continue
            pair = _counterfactual(study, twin, entry)
            one.write(json.dumps(pair) + "\n")
            counts["counterfactuals"] += 1
            if preference := _preference(study, twin, entry, pair):
                other.write(json.dumps(preference) + "\n")
                counts["preferences"] += 1
    return counts


def _counterfactual(study: Study, twin: Entry, entry: Entry) -> dict[str, Any]:
    assert entry.arm is not None
    result, name = entry.result, study.metric.name
    own = lineage_entry(study.fork(result.at, entry.arm, result.replicate), entry.arm.name, entry.number)

    def side(each: Entry) -> dict[str, Any]:
        return {"branch": each.number, "outcome": each.result.outcome, "value": each.result.values[name]}

    return {
        "arm": entry.arm.name,
        "at": result.at,
        "replicate": result.replicate,
        # As text, since their keys differ from line to line, and readers that infer a schema would stumble.
        "interventions": json.dumps(own["interventions"]),
        "metric": name,
        "factual": side(twin),
        "counterfactual": side(entry),
        "difference": result.values[name] - twin.result.values[name],
        "lineage": json.dumps([*study.source.lineage, own]),
    }


def _preference(study: Study, twin: Entry, entry: Entry, pair: dict[str, Any]) -> dict[str, Any] | None:
    """Only where the two sides had the same world and chose differently in it, and one did better."""
    assert entry.arm is not None and entry.row is not None
    gain = study.metric.sign * pair["difference"]
    if not gain or not entry.arm.interventions or not all(each.CHOICE for each in entry.arm.interventions):
        return None
    fork = study.fork(entry.result.at, entry.arm, entry.result.replicate)
    better, worse = (entry, twin) if gain > 0 else (twin, entry)
    chosen, rejected = (study.source.response(fork, each.trajectory) for each in (better, worse))
    if chosen is None or rejected is None or chosen == rejected:
        return None
    return {
        "prompt": study.source.situation(fork),
        "chosen": chosen,
        "rejected": rejected,
        "margin": abs(gain),
        "supported": is_clear(entry.row) and entry.row["effect"] * pair["difference"] > 0,
        "chosen_branch": better.number,
        "rejected_branch": worse.number,
        **{key: pair[key] for key in ("arm", "at", "replicate", "metric", "lineage")},
    }
