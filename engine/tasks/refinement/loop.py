"""The loop: trials, a diagnosis, the smallest edit that mends the failed trials, and trials again on fresh seeds."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np

from simgen.core.errors import SimgenError
from simgen.core.seeding import derive
from simgen.core.specs import Spec
from simgen.core.stats import wilson
from simgen.scenes.naming import owner_of
from simgen.tasks.build import build_blueprint, complete
from simgen.tasks.embodiment import out_of_scale, too_wide
from simgen.tasks.expert import Expert
from simgen.tasks.refinement.cards import Card
from simgen.tasks.refinement.editor import Draft, describe
from simgen.tasks.refinement.evidence import fingerprint, left_open
from simgen.tasks.refinement.lessons import Lesson, Lessons, learn
from simgen.tasks.refinement.mends import mends_for
from simgen.tasks.refinement.trials import Failure, trial
from simgen.tasks.spec import Evidence, Task
from simgen.world.worlds import Worlds

# A round ends at the first of these counts of trials at which it has no more than these failures.
CLEAN = {20: 0, 30: 1, 40: 2}
MOST_TRIALS, MOST_FAILURES = max(CLEAN), 5  # with which it can still pass. One more failure ends it
PATTERN = 3  # like failures, which call for an edit even in a round that passes
MAX_ROUNDS, PATIENCE = 7, 2  # rounds in all, and in a row that do no better than an earlier one
MAX_SKILLS_TRIED = 600  # over all rounds, which bounds the time that a long task takes to be refused
DIAGNOSES_TRIED, EDITS_TRIED, CARDS_TRIED = 2, 5, 3  # in a round, for each diagnosis, and for each edit
_SIZE_CAUSES = ("does_not_fit", "no_grasp")

Tick = Callable[[], object]
Witness = Callable[[Card, Worlds], object]


class Round(Spec):
    """The task as it was tried, how that went, and what was changed for the next round.

    Attributes:
        failures: The trials' failures, counted by cause.
        diagnosis: It may also come from the trial at the worst sizes, which is no random draw and so is not counted.
        cards: Every failure, that one included. Those that led to `changes` say whether these mended them.
    """

    task: Task
    trials: int
    successes: int
    failures: dict[str, int]
    diagnosis: str | None = None
    changes: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()

    @property
    def rate(self) -> float:
        return self.successes / self.trials

    @property
    def passed(self) -> bool:
        """Other failures may be bad luck, but a size that is wrong twice will be wrong all through a dataset."""
        misfits = sum(self.failures.get(cause, 0) for cause in _SIZE_CAUSES)
        return self.trials in CLEAN and self.trials - self.successes <= MOST_FAILURES and misfits < 2


class Refinement(Spec):
    """`task` is that of the round `chosen`, on which the verdict rests. If it was accepted, it carries its evidence.

    Attributes:
        recalled: What earlier lessons changed before the first round.
        learned: What this refinement has to teach.
    """

    task: Task
    accepted: bool
    chosen: int
    rounds: tuple[Round, ...]
    recalled: tuple[str, ...] = ()
    learned: tuple[Lesson, ...] = ()

    @property
    def verdict(self) -> str:
        best = self.rounds[self.chosen]
        record = f"The expert solved {best.successes} of {best.trials} trials"
        if self.accepted:
            return f"{record}."
        edits = sum(bool(each.changes) for each in self.rounds)
        tried = f" {edits} scene edit{'s' * (edits > 1)} did not mend it." if edits else ""
        scale = "".join(f" {note}." for note in out_of_scale(best.task))
        return (
            f"{record}: {best.diagnosis}.{tried}{scale} Try other objects, or other sizes and regions in a task file."
        )


class _Mend(NamedTuple):
    draft: Draft
    failures: list[Failure]
    mended: list[bool]


def refine(
    task: Task,
    seed: int = 0,
    edit: bool = True,
    on_trial: Tick = lambda: None,
    lessons: Lessons | None = None,
    on_failure: Witness = lambda card, worlds: None,
) -> Refinement:
    """Verify a task, and unless `edit` is off, change its scene or its plan until the expert solves it.

    Args:
        on_failure: Called with each card that has a world, while that is still at the end of the trial.
    """
    first = complete(task).replace(evidence=None)
    draft = Draft(first, task)
    if lessons and edit:
        draft = lessons.applied(draft)
    recalled = describe(first, draft.task)
    rounds: list[Round] = []
    while True:
        may_edit = edit and len(rounds) + 1 < MAX_ROUNDS
        tried, serious = _try(draft.task, derive(seed, "design", len(rounds)), on_trial, on_failure, hasty=may_edit)
        may_edit = may_edit and not _stuck([*rounds, tried])
        mend = (
            next(filter(None, (_mend(draft, group, on_trial) for group in serious[:DIAGNOSES_TRIED])), None)
            if may_edit
            else None
        )
        if mend is None:
            if (
                tried.trials not in CLEAN and tried.trials - tried.successes <= MOST_FAILURES
            ):  # it was cut short in vain
                tried, _ = _try(draft.task, derive(seed, "design", len(rounds)), on_trial, on_failure)
            rounds.append(tried)
            break
        changes, outcomes = (
            describe(draft.task, mend.draft.task),
            dict(zip((f.seed for f in mend.failures), mend.mended, strict=False)),
        )
        cards = [c.replace(edit=changes, mended=outcomes[c.seed]) if c.seed in outcomes else c for c in tried.cards]
        rounds.append(tried.replace(diagnosis=str(mend.failures[0]), changes=changes, cards=cards))
        draft = Draft(complete(mend.draft.task), task)
    chosen = (
        max(range(len(rounds)), key=lambda k: (rounds[k].passed, rounds[k].rate, k)) if serious else len(rounds) - 1
    )
    if serious and len(rounds) > 1 and rounds[chosen].passed:
        # The best of several rounds is partly luck, so it must pass again on seeds that did not choose it.
        rounds.append(_try(rounds[chosen].task, derive(seed, "design", len(rounds)), on_trial, on_failure)[0])
        chosen = len(rounds) - 1
    best = rounds[chosen]
    result = Refinement(task=best.task, accepted=False, chosen=chosen, rounds=tuple(rounds), recalled=tuple(recalled))
    if not best.passed:
        return result
    low, high = (round(end, 3) for end in wilson(best.successes, best.trials))
    record = {"trials": best.trials, "successes": best.successes, "low": low, "high": high, "rounds": len(rounds)}
    evidence = Evidence.parse(record | {"seed": seed, "fingerprint": fingerprint(best.task), "chosen": left_open(task)})
    causes = [(card.milestone, card.diagnosis) for each in rounds for card in each.cards if card.edit]
    learned = learn(first, best.task, causes)
    return result.replace(task=best.task.replace(evidence=evidence), accepted=True, learned=learned)


def _stuck(rounds: list[Round]) -> bool:
    if sum(each.trials * len(each.task.plan) for each in rounds) > MAX_SKILLS_TRIED:
        return True
    rates = [each.rate for each in rounds if each.trials > CARDS_TRIED]
    return len(rates) > PATIENCE and max(rates[-PATIENCE:]) < max(rates[:-PATIENCE])


def _try(
    task: Task, seed: int, on_trial: Tick, on_failure: Witness, hasty: bool = False
) -> tuple[Round, list[list[Failure]]]:
    """One round of trials, and the groups of like failures that call for an edit, most urgent first.

    Args:
        hasty: Stop after a few trials if a size is wrong, since the scene is about to change.
    """
    blueprint = build_blueprint(task)
    expert, scene = Expert(Worlds(blueprint)), blueprint.scene

    def attempt(key: int | str, scales: np.ndarray | None = None) -> Failure | None:
        failure = trial(expert, derive(seed, key), scales)
        if failure and failure.starts:
            on_failure(Card.of(failure, task), expert.worlds)
        return failure

    # Random draws seldom pair the largest guest with the smallest host, and a long job would.
    guests = {
        owner_of(c.args[0]) for c in (*scene.relations, *scene.planned) if len(c.args) > 1 or c.predicate == "grasped"
    }
    signs = np.array([1 if item.id in guests else -1 for item in scene.objects])
    worst = attempt("worst", 1 + signs * scene.size_spread)
    misfits = [worst] if worst and worst.cause in _SIZE_CAUSES else []
    failures: list[Failure] = []
    for trials in range(1, (CARDS_TRIED if misfits and hasty else MOST_TRIALS) + 1):
        if failure := attempt(trials):
            failures.append(failure)
        on_trial()
        if len(failures) > MOST_FAILURES or len(failures) <= CLEAN.get(trials, -1):
            break
    groups = _by_urgency([*misfits, *failures])
    tried = Round(
        task=task,
        trials=trials,
        successes=trials - len(failures),
        failures=dict(Counter(failure.cause for failure in failures)),
        diagnosis=_diagnosis(task, groups[0][0]) if groups else None,
        cards=tuple(Card.of(failure, task) for failure in (*misfits, *failures)),
    )
    # Failures that have nothing in common are the expert's own, and no edit of the scene would mend them.
    clean = tried.passed and (len(failures) <= CLEAN[trials] or max(map(len, groups)) < PATTERN)
    return tried, groups if misfits or not clean else []


def _diagnosis(task: Task, failure: Failure) -> str:
    width = too_wide(task, failure.subject) if failure.cause == "no_grasp" else None
    return f"{failure}, since {width}" if width else str(failure)


def _by_urgency(failures: list[Failure]) -> list[list[Failure]]:
    groups = defaultdict(list)
    for failure in failures:
        groups[failure.cause, failure.subject, owner_of(failure.other)].append(failure)
    # A wrong size comes first, however rare: it is certain, and it is often what the other failures come from.
    return sorted(groups.values(), key=lambda group: (group[0].cause in _SIZE_CAUSES, len(group)), reverse=True)


def _mend(draft: Draft, failures: list[Failure], on_trial: Tick) -> _Mend | None:
    """The smallest edit after which these very trials get past their fault, or else the one that does most."""
    cards, best, best_score = failures[:CARDS_TRIED], None, 0.0
    for option in islice(mends_for(draft, failures), EDITS_TRIED):
        replanned, again = option.task.detours != draft.task.detours, []
        try:
            expert = Expert(Worlds(build_blueprint(option.task)))
            for card in cards:
                again.append(trial(expert, card.seed, None if card.scales is None else np.array(card.scales)))
                if len(again) == 2 and not any(map(_progress, cards, again, repeat(replanned))):
                    break  # a trial that fails is the dearest kind
        except SimgenError:  # the edit would leave nothing to do
            continue
        on_trial()
        scores = list(map(_progress, cards, again, repeat(replanned)))
        if sum(scores) > best_score:
            best, best_score = _Mend(option, cards, [new is None for new in again]), sum(scores)
        if min(scores) > 0:
            break
    return best


def _progress(old: Failure, new: Failure | None, replanned: bool) -> float:
    """1 for a success. Failing later counts for something, as does another fault in place of one that was certain."""
    if new is None:
        return 1.0
    later = new.milestone > old.milestone + 2 * replanned
    return 0.6 * (later or ((replanned or old.cause in (*_SIZE_CAUSES, "no_room")) and new[:3] != old[:3]))
