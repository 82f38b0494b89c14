"""Run a course until its budget is spent, checking, logging and saving as it goes."""

import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from simgen.core.checkpoint import Checkpoint
from simgen.core.errors import CheckFailed
from simgen.core.progress import note
from simgen.studies.training.courses import Course
from simgen.studies.training.logs import Log

SAVE_EVERY = 30.0  # seconds, which is the most that a kill costs
MOST_POINTS = 400  # of a curve, after which neighbours are merged


class Budget(NamedTuple):
    """A run ends at the first of these. `until` is the success rate of a check, and `check_every` is in steps."""

    steps: int | None
    minutes: float | None
    until: float | None
    check_every: int


class Training:
    """A course and its history. Checks do not touch the learner, so when they happen changes no weight.

    Attributes:
        seconds, cpu_seconds: Spent on learning and checks, over every sitting.
        check_cpu_seconds: The checks' part of that.
        curve: The learner's own figures, by `steps`.
    """

    def __init__(self, course: Course) -> None:
        self.course, self.learner = course, course.learner
        self.seconds = self.cpu_seconds = self.check_cpu_seconds = 0.0
        self.curve: list[dict[str, float]] = []
        self.checks: list[dict[str, Any]] = []

    def run(self, budget: Budget, saved: Path, logs: Path) -> str:
        """Returns which of the budget's limits ended it. `saved` is kept up to date, and is what `restore` takes."""
        last_saved = self.seconds
        with closing(Log(logs, self.learner.steps + 1)) as log:
            while not (reason := self._spent(budget)):
                started, cpu_started, before = time.monotonic(), time.process_time(), self.learner.steps
                self._record(self.learner.advance(), log)
                if self.learner.steps // budget.check_every > before // budget.check_every:
                    self._check(log, self.seconds + time.monotonic() - started, time.process_time() - cpu_started)
                self.seconds += time.monotonic() - started
                self.cpu_seconds += time.process_time() - cpu_started
                if self.seconds - last_saved > SAVE_EVERY:
                    self.save(saved)
                    last_saved = self.seconds
            if not self.checks or self.checks[-1]["steps"] < self.learner.steps:
                self.save(saved)  # so that a check which fails costs no learning
                self._check(log, self.seconds, 0.0)
            self.save(saved)
        return reason

    def _spent(self, budget: Budget) -> str | None:
        if budget.until is not None and self.checks and self.checks[-1]["success_rate"] >= budget.until:
            return "until"
        if budget.steps is not None and self.learner.steps >= budget.steps:
            return "steps"
        return "minutes" if budget.minutes is not None and self.seconds >= 60 * budget.minutes else None

    def _record(self, figures: dict[str, float], log: Log) -> None:
        if not all(weights.isfinite().all() for weights in self.learner.policy.network.parameters()):
            raise CheckFailed(f"Training diverged at step {self.learner.steps:,}. Lower learning_rate in settings.")
        log.add("train", figures, self.learner.steps)
        if figures.get("unstable") and not any(point.get("unstable") for point in self.curve):
            note("Some episodes were cut short as unstable, and teach nothing. The report counts them.")
        self.curve.append({"steps": self.learner.steps, **figures})
        if len(self.curve) > 2 * MOST_POINTS:
            self.curve = thinned(self.curve)

    def _check(self, log: Log, seconds: float, cpu_seconds: float) -> None:
        started, steps = time.process_time(), self.learner.steps
        result = self.course.check(self.learner.policy)
        learning = self.cpu_seconds + cpu_seconds - self.check_cpu_seconds
        self.check_cpu_seconds += time.process_time() - started
        self.checks.append({"steps": steps, "seconds": round(seconds, 1), "cpu_seconds": round(learning, 1)} | result)
        log.add("check", {name: result[name] for name in ("success_rate", "return", "profit") if name in result}, steps)
        note(f"Step {steps:,}, {seconds:.0f} s: {described(result)}")

    def save(self, path: Path) -> None:
        saved, names = self.learner.checkpoint(), ("seconds", "cpu_seconds", "check_cpu_seconds", "curve", "checks")
        history = {name: getattr(self, name) for name in names}
        Checkpoint(saved.kind, saved.meta | {"history": history}, saved.arrays).save(path)

    def restore(self, path: Path) -> None:
        self.learner.restore(saved := Checkpoint.load(path))
        vars(self).update(saved.meta["history"])


def described(check: dict[str, Any]) -> str:
    if "profit" in check:
        return f"a mean profit of {check['profit']:,.0f} over {check['episodes']} worlds"
    return "solved {successes} of {episodes} ({low:.0%} to {high:.0%})".format(**check)


def thinned(curve: list[dict[str, float]]) -> list[dict[str, float]]:
    """The means over `MOST_POINTS` equal spans of steps."""
    spans = defaultdict(list)
    for point in curve:
        spans[MOST_POINTS * (point["steps"] - 1) // curve[-1]["steps"]].append(point)
    return [
        {name: fmean(each[name] for each in own if name in each) for name in own[-1]} | {"steps": own[-1]["steps"]}
        for own in spans.values()
    ]
