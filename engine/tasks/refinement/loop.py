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
from simgen.tasks.refinement.edits import Edit, edit_for
from simgen.tasks.refinement.trials import Failure, trial
from simgen.tasks.spec import Evidence, Task
from simgen.world.worlds import Worlds

TRIALS = 20  # in a round. One failure among them earns as many again, to tell bad luck from a fault
HOPELESS = 5  # trials after which a round with no success stops
MAX_ROUNDS = 7
ACCEPTED_FROM = 0.8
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


class Refinement(Spec):
    """`task` is that of the round `chosen`, which did best. If it was accepted, it carries its evidence."""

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
        edits = len(self.rounds) - 1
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
        trials, failures, at_worst = _try(task, derive(seed, "design", len(rounds)), on_trial)
        serious = [*at_worst, *failures] if at_worst or len(failures) > 1 else []
        groups = _by_frequency(serious)
        change: Edit | None = None
        diagnosed = groups[0] if groups else failures
        for group in groups if edit and len(rounds) + 1 < MAX_ROUNDS else ():
            if change := edit_for(task, stated, group):
                diagnosed = group
                break
        rounds.append(
            Round(
                task=task,
                trials=trials,
                successes=trials - len(failures),
                failures=dict(Counter(failure.cause for failure in failures)),
                diagnosis=str(diagnosed[0]) if diagnosed else None,
                changes=tuple(change.changes) if change else (),
            )
        )
        if change is None:
            return _conclude(rounds, seed, settled=not serious)
        task = task.replace(scene=change.scene)


def _try(task: Task, seed: int, on_trial: Callable[[], object]) -> tuple[int, list[Failure], list[Failure]]:
    """The number of trials, their failures, and a failure of size at the worst sizes if there was one."""
    blueprint = build_blueprint(task)
    expert = Expert(Worlds(blueprint))
    failures: list[Failure] = []
    trials = 0
    while trials < (2 * TRIALS if len(failures) == 1 else TRIALS) and (trials < HOPELESS or len(failures) < trials):
        if failure := trial(expert, derive(seed, trials)):
            failures.append(failure)
        trials += 1
        on_trial()
    # Random draws seldom pair the largest guest with the smallest host, and a long job would.
    conditions = (*blueprint.scene.relations, *(step.condition for step in blueprint.milestones))
    guests = {condition.args[0] for condition in conditions}
    signs = np.array([1 if item.id in guests else -1 for item in blueprint.scene.objects])
    worst = trial(expert, derive(seed, "worst"), 1 + signs * blueprint.scene.size_spread)
    return trials, failures, [worst] if worst and worst.cause in _SIZE_CAUSES else []


def _by_frequency(failures: list[Failure]) -> list[list[Failure]]:
    groups = defaultdict(list)
    for failure in failures:
        groups[failure.cause, failure.subject, failure.other].append(failure)
    return sorted(groups.values(), key=len, reverse=True)


def _conclude(rounds: list[Round], seed: int, settled: bool) -> Refinement:
    last = len(rounds) - 1
    chosen = last if settled else max(range(len(rounds)), key=lambda index: (rounds[index].rate, index))
    best = rounds[chosen]
    task, accepted = best.task, best.rate >= ACCEPTED_FROM
    if accepted:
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
    return Refinement(task=task, accepted=accepted, chosen=chosen, rounds=tuple(rounds))
