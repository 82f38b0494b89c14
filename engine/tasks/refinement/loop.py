"""The loop: trials, a diagnosis, an edit, and trials again on fresh seeds."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Callable

import numpy as np

from simgen.core.seeding import derive
from simgen.core.specs import Spec
from simgen.core.stats import wilson
from simgen.tasks.build import build_blueprint, complete
from simgen.tasks.expert import Expert
from simgen.tasks.refinement.edits import edit_for
from simgen.tasks.refinement.trials import Failure, trial
from simgen.tasks.spec import Evidence, Task
from simgen.world.worlds import Worlds

TRIALS = 20  # in a round. One failure among them earns as many again, to tell bad luck from a fault
ENOUGH_FAILURES = 5  # to diagnose from. A round stops there and has not passed, so passing takes 16 of 20 or better
MAX_ROUNDS = 7
_SIZE_CAUSES = ("does_not_fit", "no_grasp")


class Round(Spec):
    """The task as it was tried, how that went, and what was changed for the next round.

    `failures` counts the trials' failures by cause. `diagnosis` may also come from the trial at the worst sizes, which
    is no random draw and so is not counted.
    """

    task: Task
    trials: int
    successes: int
    failures: dict[str, int]
    diagnosis: str | None = None
    changes: tuple[str, ...] = ()

    @property
    def rate(self) -> float:
        return self.successes / self.trials

    @property
    def passed(self) -> bool:
        """Other failures may be bad luck, but a size that is wrong twice will be wrong all through a dataset."""
        misfits = sum(self.failures.get(cause, 0) for cause in _SIZE_CAUSES)
        return self.trials - self.successes < ENOUGH_FAILURES and misfits < 2


class Refinement(Spec):
    """`task` is that of the round `chosen`, on which the verdict rests. If it was accepted, it carries its evidence."""

    task: Task
    accepted: bool
    chosen: int
    rounds: tuple[Round, ...]

    @property
    def verdict(self) -> str:
        best = self.rounds[self.chosen]
        record = f"The expert solved {best.successes} of {best.trials} trials"
        if self.accepted:
            return f"{record}."
        edits = sum(bool(each.changes) for each in self.rounds)
        tried = f" {edits} scene edit{'s' * (edits > 1)} did not mend it." if edits else ""
        return f"{record}: {best.diagnosis}.{tried} Try other objects, or other sizes and regions in a task file."


def fingerprint(task: Task) -> str:
    """A hash of all in a task that bears on whether it can be solved."""
    return hashlib.sha256(task.model_dump_json(exclude={"instruction", "plan", "evidence"}).encode()).hexdigest()[:16]


def has_evidence(task: Task) -> bool:
    """Whether this very task was accepted, and not edited since."""
    return task.evidence is not None and task.evidence.fingerprint == fingerprint(task)


def refine(task: Task, seed: int = 0, edit: bool = True, on_trial: Callable[[], object] = lambda: None) -> Refinement:
    """Verify a task, and unless `edit` is off, change its scene until the expert solves it."""
    stated, task = task.scene, complete(task).replace(evidence=None)
    rounds: list[Round] = []
    while True:
        tried, serious = _try(task, derive(seed, "design", len(rounds)), on_trial)
        may_edit = edit and len(rounds) + 1 < MAX_ROUNDS
        mends = ((group, edit_for(task, stated, group)) for group in (serious if may_edit else ()))
        group, change = next(((group, change) for group, change in mends if change), ([], None))
        if change is None:
            rounds.append(tried)
            break
        rounds.append(tried.replace(diagnosis=str(group[0]), changes=change.changes))
        task = task.replace(scene=change.scene)
    best = max(reversed(rounds), key=lambda each: each.rate) if serious else tried
    if serious and len(rounds) > 1 and best.passed:
        # The best of several rounds is partly luck, so it must pass again on seeds that did not choose it.
        best, _ = _try(best.task, derive(seed, "design", len(rounds)), on_trial)
        rounds.append(best)
    return _conclude(rounds, rounds.index(best), seed)


def _try(task: Task, seed: int, on_trial: Callable[[], object]) -> tuple[Round, list[list[Failure]]]:
    """One round of trials, and the groups of like failures that call for an edit, most urgent first."""
    blueprint = build_blueprint(task)
    expert = Expert(Worlds(blueprint))
    failures: list[Failure] = []
    trials, wanted = 0, TRIALS
    while trials < wanted and len(failures) < ENOUGH_FAILURES:
        if failure := trial(expert, derive(seed, trials)):
            failures.append(failure)
        trials += 1
        if trials == TRIALS and len(failures) == 1:
            wanted += TRIALS
        on_trial()
    # Random draws seldom pair the largest guest with the smallest host, and a long job would.
    conditions = (*blueprint.scene.relations, *(step.condition for step in blueprint.milestones))
    guests = {condition.args[0] for condition in conditions}
    signs = np.array([1 if item.id in guests else -1 for item in blueprint.scene.objects])
    worst = trial(expert, derive(seed, "worst"), 1 + signs * blueprint.scene.size_spread)
    misfits = [worst] if worst and worst.cause in _SIZE_CAUSES else []
    groups = _by_urgency([*misfits, *failures])
    tried = Round(
        task=task,
        trials=trials,
        successes=trials - len(failures),
        failures=dict(Counter(failure.cause for failure in failures)),
        diagnosis=str(groups[0][0]) if groups else None,
    )
    return tried, groups if misfits or len(failures) > 1 else []


def _by_urgency(failures: list[Failure]) -> list[list[Failure]]:
    groups = defaultdict(list)
    for failure in failures:
        groups[failure.cause, failure.subject, failure.other].append(failure)
    # A wrong size comes first, however rare: it is certain, and it is often what the other failures come from.
    return sorted(groups.values(), key=lambda group: (group[0].cause in _SIZE_CAUSES, len(group)), reverse=True)


def _conclude(rounds: list[Round], chosen: int, seed: int) -> Refinement:
    best = rounds[chosen]
    task = best.task
    if best.passed:
        low, high = wilson(best.successes, best.trials)
        evidence = Evidence(
            trials=best.trials,
            successes=best.successes,
            low=round(low, 3),
            high=round(high, 3),
            rounds=len(rounds),
            seed=seed,
            fingerprint=fingerprint(task),
        )
        task = task.replace(evidence=evidence)
    return Refinement(task=task, accepted=best.passed, chosen=chosen, rounds=tuple(rounds))
