"""A fork's results in words, for both the terminal and the page."""

import math
from collections.abc import Mapping
from typing import Any


def amount(value: float, signed: bool = False) -> str:
    sign = "+" if signed and value else ""
    return f"{value:{sign},.0f}" if abs(value) >= 100 else f"{value + 0.0:{sign}.3g}"


def certainty(row: Mapping[str, Any]) -> str:
    """How well an effect is known."""
    if row["exact"]:
        return "exact"
    if row["low"] is None:
        return "no interval from one replicate"
    if row["low"] == row["high"]:
        return f"the same in all {row['replicates']} replicates"
    return f"95% interval {amount(row['low'], True)} to {amount(row['high'], True)}"


def side_effects(summary: Mapping[str, Any], row: Mapping[str, Any]) -> list[str]:
    """A company's effects on the other of profit and revenue, which often go opposite ways. A sweep shows none."""
    if summary["credit"]:
        return []
    names = [name for name in ("profit", "revenue") if name != summary["metric"] and name in row["metrics"]]
    effects = {name: {**row, **row["metrics"][name]} for name in names}
    return [f"{name} {amount(each['effect'], True)} ({certainty(each)})" for name, each in effects.items()]


def conditions(summary: Mapping[str, Any]) -> str:
    unit, replicates = summary["unit"], summary["replicates"]
    moments = len(summary["unchanged"])
    where = f"Swept {moments} {unit}{'s' * (moments > 1)} from" if summary["credit"] else "Forked at"
    futures = f"{replicates} replicate{'s' * (replicates > 1)}" if replicates else "the recorded future"
    actors = "the policy" if summary["world"] == "robot" else "the agents"
    parts = [futures, f"{actors} reacting" if summary["mode"] == "react" else f"{actors} held to the recorded actions"]
    if summary["noise"]:
        parts.append(f"actuation noise of {summary['noise']:g}")
    if summary["horizon"]:
        parts.append(f"a horizon of {summary['horizon']} {unit}{'s' * (summary['horizon'] > 1)}")
    return f"{where} {unit} {summary['at']}, with {', '.join(parts[:-1])} and {parts[-1]}."


def verdict(summary: Mapping[str, Any]) -> str:
    """What a sweep found."""
    credit, unit = summary["credit"], summary["unit"]
    if credit["question"] == "lost":
        if credit["lost_at"] is None:
            return f"Nothing that was tried saves it, from {unit} {summary['at']} or from any later one."
        how = f"with '{credit['saved_by']}'" if credit["saved_by"] else "with no change"
        count = summary["replicates"]
        share = f" in {round(credit['saved_share'] * count)} of {count} replicates" if count else ""
        return (
            f"It was lost at {unit} {credit['lost_at']}. Forked just before that {unit}, it ends well {how}{share}. "
            f"From no later {unit} that was tried does it end well{' in half of them' if count else ''}."
        )
    if not credit["most"]:
        return f"Nothing that was tried made any difference to {summary['metric']}."
    row, *rest = credit["most"]
    doubt = "" if all(_sizes(other)[1] <= _sizes(row)[0] for other in rest) else " Others may matter as much."
    return (
        f"What mattered most is at {unit} {row['at']}: '{row['name']}' changes {summary['metric']} by "
        f"{amount(row['effect'], True)} ({certainty(row)}).{doubt}"
    )


def _sizes(row: Mapping[str, Any]) -> tuple[float, float]:
    """The least and the most that an effect may be, whichever its sign."""
    if row["low"] is None:
        return 0.0, math.inf
    return max(row["low"], -row["high"], 0.0), max(-row["low"], row["high"])
