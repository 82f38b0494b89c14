"""Get one task ready to record: verify it, and try the policy on it. For a job of many tasks this is a shard."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from simgen.commands.definition import Summary
from simgen.commands.verification import describe, verify
from simgen.core import atomic
from simgen.core.progress import note
from simgen.core.specs import Spec
from simgen.core.stopwatch import Stopwatch
from simgen.datasets.actors import CarriedPolicy
from simgen.datasets.contents import TaskNotes
from simgen.datasets.recipe import Recipe
from simgen.datasets.recorder import hopeless_attempts
from simgen.datasets.recording import Attempt
from simgen.robots.spec import Robot, carrying
from simgen.tasks.build import build_blueprint, complete
from simgen.tasks.refinement import has_evidence, refine
from simgen.tasks.spec import Task

PREPARED = ".prepared.json"


class Prepared(Spec):
    """The task to record.

    Attributes:
        verification: None if it was taken as it stood.
        cpu_seconds: What that cost.
        hopeless: The attempts after which the policy was given up, if it was.
        notes: None if the task is infeasible.
    """

    task: Task
    verification: Summary | None = None
    cpu_seconds: float = 0.0
    hopeless: tuple[Attempt, ...] = ()
    notes: TaskNotes | None = None

    @property
    def usable(self) -> bool:
        return self.notes is not None and not self.hopeless

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls.parse(json.loads((folder / PREPARED).read_bytes()), str(folder / PREPARED))

    def save(self, folder: Path) -> None:
        atomic.write_text(folder / PREPARED, self.model_dump_json())


@dataclass(frozen=True)
class Preparer:
    """``preparer((name, task, robot), folder)`` fills a shard. `many` is as in the request."""

    recipe: Recipe
    policy: CarriedPolicy
    refine: bool
    many: bool

    def __call__(self, shard: tuple[str, Task, Robot], folder: Path) -> None:
        self.prepare(*shard).save(folder)

    def prepare(self, name: str, task: Task, robot: Robot, watched: bool = False) -> Prepared:
        """With `watched`, it tells the user how the verification goes."""
        with carrying({task.robot: robot}):
            prepared = self._verified(task, watched)
            if prepared.verification and not prepared.verification["accepted"]:
                return prepared
            task = prepared.task
            split, recipe = next(iter(self.recipe.by_split(task, name if self.many else None).items()))
            blueprint = build_blueprint(task, recipe.settings, recipe.variant_of(0))
            hopeless = [each._replace(task=name, split=split) for each in hopeless_attempts(task, recipe)]
            return prepared.replace(hopeless=hopeless, notes=TaskNotes.of(task, blueprint))

    def _verified(self, task: Task, watched: bool) -> Prepared:
        if not self.refine or has_evidence(task):
            return Prepared(task=complete(task))
        stopwatch = Stopwatch()
        # At the default seed, so that this is the task that `gym.make` gives.
        refinement = verify(task) if watched else refine(task)
        verification = describe(refinement)
        if watched and refinement.accepted:
            note("".join([refinement.verdict, *(f"\n  Refinement {change}." for change in verification["changes"])]))
        return Prepared(task=refinement.task, verification=verification, cpu_seconds=stopwatch.cpu_seconds)
