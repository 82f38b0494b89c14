"""The work of a round, as shards. Each depends on what it is given alone, so it runs anywhere and is done once."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from simgen.core import atomic
from simgen.core.checkpoint import Checkpoint
from simgen.core.devices import cpu_threads
from simgen.core.errors import CheckFailed
from simgen.core.seeding import derive
from simgen.core.stopwatch import Stopwatch
from simgen.flywheel.domain import Domain
from simgen.flywheel.records import Challenge, Proposal, Verdict, as_fault
from simgen.policies.trained import TrainedPolicy

RESULT, KNOWLEDGE = "result.json", "solver.simgen"


class Practice(NamedTuple):
    """Train until the solver has had `steps` in all."""

    domain: Domain
    challenges: Sequence[Challenge]
    knowledge: Checkpoint | None
    steps: int
    seed: int


class Exam(NamedTuple):
    """Try the solver on a challenge. With `revisions`, it is a proposal, which must first be valid.

    One that is `held_out` gets all its time in every episode, and is never changed.
    """

    domain: Domain
    policy: TrainedPolicy
    challenge: Challenge
    seed: int
    episodes: int
    revisions: int | None = None
    held_out: bool = False


def timed(folder: Path, work: Callable[[], dict[str, Any]]) -> None:
    watch = Stopwatch()
    with cpu_threads(1):
        result = work()
    costs = {"seconds": watch.seconds, "cpu_seconds": watch.cpu_seconds}
    atomic.write_json(folder / RESULT, result | costs)


def result_in(folder: Path) -> dict[str, Any]:
    return dict(json.loads((folder / RESULT).read_bytes()))


def practise(shard: Practice, folder: Path) -> None:
    def work() -> dict[str, Any]:
        learner = shard.domain.learner(shard.challenges, shard.seed)
        if shard.knowledge:
            learner.inherit(shard.knowledge)
        while learner.steps < shard.steps:
            learner.advance()
        if not all(weights.isfinite().all() for weights in learner.policy.network.parameters()):
            raise CheckFailed(f"The solver diverged by step {learner.steps:,}.")
        learner.knowledge().save(folder / KNOWLEDGE)
        learner.policy.save(folder)
        return {"steps": learner.steps}

    timed(folder, work)


def examine(shard: Exam, folder: Path) -> None:
    timed(folder, lambda: {"verdict": _verdict(shard).model_dump(mode="json", exclude_unset=True)})


def _verdict(exam: Exam) -> Verdict:
    domain, challenge, revisions = exam.domain, exam.challenge, list[str]()
    seeds = [derive(exam.seed, "solver", n) for n in range(exam.episodes)]
    try:
        while exam.revisions is not None:
            # Each version meets new seeds, so none is passed by the very trials that it was mended for.
            fault, revised = domain.vet(challenge, derive(exam.seed, "reference", len(revisions)))
            if not fault:
                break
            if revised is None or len(revisions) == exam.revisions:
                return Verdict(fault=fault, revisions=tuple(revisions))
            challenge = revised
            revisions.append(fault)
        rollouts, closed = domain.attempt(exam.policy, challenge, seeds, exam.held_out), list[str]()
        if not exam.held_out and (found := sorted({each for rollout in rollouts for each in rollout.shortcuts})):
            strict = domain.without_shortcuts(challenge, found)
            if not domain.vet(strict, derive(exam.seed, "reference", "strict"))[0]:
                challenge, closed, rollouts = strict, found, domain.attempt(exam.policy, strict, seeds, False)
    except Exception as error:  # A proposal is anyone's data, so no fault that it brings out may stop the run.
        if exam.revisions is None or isinstance(error, OSError):
            raise
        return Verdict(fault=as_fault(error), revisions=tuple(revisions))
    return Verdict(challenge=challenge, revisions=tuple(revisions), closed=tuple(closed), rollouts=tuple(rollouts))


def propose(make: Callable[[Path], tuple[list[Proposal], str]], folder: Path) -> None:
    """`make` writes its workspace into the folder, and gives its proposals and what went wrong with it."""

    def work() -> dict[str, Any]:
        proposals, trouble = make(folder)
        return {
            "proposals": [each.model_dump(mode="json", exclude_unset=True) for each in proposals],
            "trouble": trouble,
        }

    timed(folder, work)
