"""What the faults cost each policy, and how much of that each method wins back."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

import numpy as np

from simgen.core.stats import wilson
from simgen.robostress.scenarios import NONE
from simgen.studies.evaluation.episodes import Row
from simgen.studies.evaluation.findings import findings
from simgen.studies.evaluation.trials import Trial, Trials

RESAMPLES = 2000


def stress_findings(
    rows: Sequence[Row], subgoals: Mapping[str, Sequence[str]], policies: Sequence[str], trials: Trials
) -> dict[str, Any]:
    """What `findings` gives, for each arm that was asked for and each method, and the benchmark's own figures."""
    by_trial: dict[Trial, list[Row]] = defaultdict(list)
    for row in rows:
        by_trial[Trial(row["stress"], row["severity"], row["method"])].append(row)
    found: dict[str, list[Any]] = defaultdict(list)
    for trial in (trials.of(stress, method) for stress in trials.arms for method in trials.methods):
        for key, entries in findings(by_trial[trial], subgoals, policies).items():
            found[key] += [entry | trial._asdict() for entry in entries]

    def own(policy: str, stress: str, method: str, multiple: float = 1.0) -> list[Row]:
        return [row for row in by_trial[trials.of(stress, method, multiple)] if row["policy"] == policy]

    entries = [(policy, method) for policy in policies for method in trials.methods]
    healthy = {entry: own(entry[0], NONE, entry[1]) for entry in entries}
    worn = {entry: [row for stress in trials.worn for row in own(entry[0], stress, entry[1])] for entry in entries}
    for entry in entries:
        (policy, method), base = entry, entries[0]
        who = {"policy": policy, "method": method}
        found["benchmark"].append(
            who
            | {"healthy": _rate(healthy[entry]), "stressed": _rate(worn[entry]) if trials.worn else None}
            | {"scenarios": {stress: _rate(own(policy, stress, method)) for stress in trials.worn}}
            | _against(healthy[entry], worn[entry], healthy[base], worn[base], trials.deployment_episodes)
        )
        for stress in trials.worn:
            for multiple in sorted({0.0, 1.0, *trials.severity_curve}):
                first = [
                    row for row in own(policy, stress, method, multiple) if row["episode"] < trials.deployment_episodes
                ]
                found["severity_curves"].append(
                    who | {"stress": stress, "severity": multiple * trials.severity} | _rate(first)
                )
        by_place = defaultdict(list)
        for row in worn[entry] or healthy[entry]:
            by_place[row["episode"] % trials.deployment_episodes].append(row)
        found["adaptation"] += [who | {"episode": place} | _rate(by_place[place]) for place in sorted(by_place)]
    return {"severity_curves": []} | found


def _rate(rows: Sequence[Row]) -> dict[str, Any]:
    successes = sum(row["success"] for row in rows)
    low, high = wilson(successes, len(rows))
    counts = {"successes": successes, "episodes": len(rows), "success_rate": successes / len(rows)}
    error = round(fmean(row["tracking_error"] for row in rows), 5)
    return counts | {"low": round(low, 4), "high": round(high, 4), "tracking_error": error}


def _against(
    healthy: Sequence[Row], worn: Sequence[Row], base_healthy: Sequence[Row], base_worn: Sequence[Row], length: int
) -> dict[str, Any]:
    """Differences from the first policy under the first method, with percentile bootstrap intervals.

    Episodes of one deployment depend on each other, and every arm meets the same ones. So what is drawn again is a
    task's deployment, with all that was run on it. Under five of those there is no interval.
    """
    blocks = sorted({(row["task"], row["episode"] // length) for row in healthy})
    number = {block: n for n, block in enumerate(blocks)}
    draws = np.random.default_rng(0).multinomial(len(blocks), np.full(len(blocks), 1 / len(blocks)), RESAMPLES)
    weights = np.vstack([np.ones(len(blocks)), draws])  # The first row is the sample itself.

    def rates(rows: Sequence[Row]) -> np.ndarray:
        places = [number[row["task"], row["episode"] // length] for row in rows]
        won = np.bincount(places, [row["success"] for row in rows])
        return np.asarray(weights @ won / (weights @ np.bincount(places)))

    def estimate(values: np.ndarray) -> dict[str, float | None]:
        low, high = np.quantile(values[1:], (0.025, 0.975)).round(4).tolist() if len(blocks) >= 5 else (None, None)
        return {"effect": round(float(values[0]), 4), "low": low, "high": high}

    found = {
        "healthy_change": estimate(rates(healthy) - rates(base_healthy)),
        "loss": None,
        "gain": None,
        "won_back": None,
    }
    if worn:
        lost, gain = rates(base_healthy) - rates(base_worn), rates(worn) - rates(base_worn)
        found |= {"loss": estimate(rates(healthy) - rates(worn)), "gain": estimate(gain)}
        if lost.min() > 0:  # or a share of it would mean nothing
            found["won_back"] = estimate(gain / lost)
    return found
