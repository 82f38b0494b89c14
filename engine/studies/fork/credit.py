"""A sweep's second pass, and its verdict: where a failed run was lost, or else which change matters most."""

from collections.abc import Callable, Sequence
from typing import Any

from simgen.studies.fork.findings import Finding, Row
from simgen.studies.fork.source import Arm
from simgen.studies.fork.study import Study, Trial

RETESTED = 5  # of the largest effects
RETEST_FACTOR = 4  # times the replicates of the first pass
SAVED_SHARE = 0.5  # of an arm's replicates that must end well for a run to count as not yet lost

Run = Callable[[Sequence[Trial]], list[Finding]]


def give_credit(
    study: Study, first: list[Finding], arms_at: Callable[[int], tuple[Arm, ...]], run: Run
) -> tuple[dict[str, Any], list[Finding]]:
    """Return the verdict, and the findings of the further trials that it took."""
    goal = next((metric.name for metric in study.source.METRICS.values() if metric.binary), None)
    # A horizon could cut short a rescue that was going well.
    if study.source.failed and goal and study.conditions.horizon is None:
        return _where_lost(study, first, goal, arms_at, run)
    return _largest(first, run)


def _where_lost(
    study: Study, first: list[Finding], goal: str, arms_at: Callable[[int], tuple[Arm, ...]], run: Run
) -> tuple[dict[str, Any], list[Finding]]:
    """The last moment from which some arm still ends well. Every moment is tried between it and the next of `first`."""

    def best(finding: Finding) -> Row:
        return max([finding.unchanged, *finding.arms], key=lambda row: row["means"][goal])

    def saved(findings: Sequence[Finding]) -> list[Finding]:
        return [finding for finding in findings if best(finding)["means"][goal] >= SAVED_SHARE]

    if not saved(first):
        return {"question": "lost", "lost_at": None, "saved_by": None, "saved_share": None, "most": []}, []
    last = saved(first)[-1].trial
    stop = min((finding.trial.at for finding in first if finding.trial.at > last.at), default=study.source.span.stop)
    between = run([Trial(at, arms, last.replicates) for at in range(last.at + 1, stop) if (arms := arms_at(at))])
    row = best(saved([*first, *between])[-1])
    verdict = {"question": "lost", "lost_at": row["at"], "saved_by": row.get("name"), "saved_share": row["means"][goal]}
    return verdict | {"most": []}, between


def _largest(first: list[Finding], run: Run) -> tuple[dict[str, Any], list[Finding]]:
    """The largest of many noisy effects is too large, so those that are picked are measured again on new replicates."""
    candidates = [
        (finding.trial, *pair) for finding in first for pair in zip(finding.trial.arms, finding.arms, strict=True)
    ]
    picked = sorted((each for each in candidates if each[2]["effect"]), key=lambda each: -abs(each[2]["effect"]))
    picked = picked[:RETESTED]
    trials: dict[int, Trial] = {}
    for trial, arm, row in picked:
        if not row["exact"] and None not in trial.replicates:
            count = len(trial.replicates)
            again = trials.get(trial.at, Trial(trial.at, (), range(count, (1 + RETEST_FACTOR) * count)))
            trials[trial.at] = again._replace(arms=(*again.arms, arm))
    retests = run([trials[at] for at in sorted(trials)])
    fresh = {(row["at"], row["name"]): row for finding in retests for row in finding.arms}
    most = [fresh.get((row["at"], row["name"]), row) | {"first_effect": row["effect"]} for _, _, row in picked]
    return {"question": "most", "lost_at": None, "saved_by": None, "saved_share": None, "most": most}, retests
