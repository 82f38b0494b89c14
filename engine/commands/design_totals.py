"""The figures over all the tasks of a design."""

from collections import Counter
from collections.abc import Sequence
from statistics import median

from simgen.commands.definition import Summary
from simgen.core.stats import wilson
from simgen.studies import starts, unseen

LONG = 6  # skills, from which a task counts as long


def totals(entries: Sequence[Summary]) -> Summary:
    """A task that could not be built counts as proposed and not valid, and has no trials or resets to count."""
    valid = [entry for entry in entries if entry["accepted"]]
    tried, reset = ([entry for entry in entries if entry[key]] for key in ("unseen", "starts"))
    low, high = wilson(len(valid), len(entries))
    return {
        "proposed": len(entries),
        "valid": len(valid),
        "valid_rate": len(valid) / len(entries),
        "low": low,
        "high": high,
        "median_cpu_seconds": round(median(entry["cpu_seconds"] for entry in entries), 2),
        "coverage": {
            "skills": dict(Counter(skill for entry in valid for skill in dict.fromkeys(entry["plan"])).most_common()),
            "families": dict(Counter(family for entry in valid for family in entry["families"]).most_common()),
            "horizons": {str(n): count for n, count in sorted(Counter(entry["skills"] for entry in valid).items())},
        },
        "unseen": unseen.pooled(entry["unseen"] for entry in tried) if tried else None,
        "unseen_long": unseen.pooled(entry["unseen"] for entry in tried if entry["skills"] >= LONG) if tried else None,
        "starts": starts.pooled(entry["starts"] for entry in reset) if reset else None,
    }
