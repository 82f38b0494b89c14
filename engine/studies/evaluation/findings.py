"""Rates with their intervals, progress through the subgoals, and paired differences."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean, median
from typing import Any

from simgen.core.stats import tango, wilson
from simgen.studies.evaluation.episodes import Row


def findings(rows: Sequence[Row], subgoals: Mapping[str, Sequence[str]], policies: Sequence[str]) -> dict[str, Any]:
    """`subgoals` has each task's, in words. Every policy is compared with the first."""
    cells: dict[tuple[str, str], list[Row]] = {(task, policy): [] for task in subgoals for policy in policies}
    for row in sorted(rows, key=lambda row: row["episode"]):
        cells[row["task"], row["policy"]].append(row)
    pooled = {policy: [row for task in subgoals for row in cells[task, policy]] for policy in policies}
    results = [
        {"task": task, "policy": policy, "stress": "none", "method": "none"}
        | _rate(own)
        | {
            "subgoals": [
                {"subgoal": text, "reached": sum(row["subgoals"] > n for row in own)}
                for n, text in enumerate(subgoals[task])
            ]
        }
        for (task, policy), own in cells.items()
    ]
    first, *others = policies
    comparisons = [
        {"task": task, "policy": policy, "against": first} | _difference(cells[task, policy], cells[task, first])
        for policy in others
        for task in subgoals
    ]
    overall = [
        {"policy": policy} | _rate(own) | {"difference": _difference(own, pooled[first]) if policy != first else None}
        for policy, own in pooled.items()
    ]
    return {"results": results, "comparisons": comparisons, "overall": overall}


def _rate(rows: Sequence[Row]) -> dict[str, Any]:
    won = [row for row in rows if row["success"]]
    low, high = wilson(len(won), len(rows))
    latencies = [row["latency"] for row in rows if row["latency"] is not None]
    return {
        "successes": len(won),
        "episodes": len(rows),
        "success_rate": len(won) / len(rows),
        "low": round(low, 4),
        "high": round(high, 4),
        "steps_to_success": round(fmean(row["steps"] for row in won), 1) if won else None,
        "failures": dict(Counter(row["outcome"] for row in rows if not row["success"]).most_common()),
        "server_faults": sum(row["server_faults"] for row in rows),
        "latency": round(median(latencies), 4) if latencies else None,
    }


def _difference(rows: Sequence[Row], baseline: Sequence[Row]) -> dict[str, Any]:
    """With Tango's interval, and McNemar's exact two-sided test."""
    from scipy.special import bdtr

    signs = Counter(row["success"] - other["success"] for row, other in zip(rows, baseline, strict=True))
    gained, lost = signs[1], signs[-1]
    low, high = tango(gained, lost, len(rows))
    chance = min(2 * float(bdtr(min(gained, lost), gained + lost, 0.5)), 1.0) if gained + lost else 1.0
    return {
        "gained": gained,
        "lost": lost,
        "effect": (gained - lost) / len(rows),
        "low": round(low, 4),
        "high": round(high, 4),
        "p": chance,
    }
