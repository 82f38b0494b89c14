"""An evidence card: one failed trial, with all that it takes to run it again."""

from typing import Literal

import numpy as np
from pydantic import Field, NonNegativeInt, PositiveFloat

from simgen.core.errors import InputError
from simgen.core.specs import Document
from simgen.tasks.build import build_blueprint
from simgen.tasks.expert import Expert
from simgen.tasks.refinement.trials import Failure, trial
from simgen.tasks.spec import Task
from simgen.world.worlds import Worlds


class Card(Document):
    """The task, the seed and the sizes decide the episode.

    Attributes:
        scales: Each object's size as a factor, for the trial at the worst sizes. By default the seed draws them.
        cause, subject, other: What went wrong, with what, and what was in the way or too small.
        milestone, step: Where in the plan and in the episode it ended.
        edit: The changes that were made because of it, if any.
        mended: Whether the same trial succeeded after those.
    """

    format: Literal["simgen.evidence_card/1"] = "simgen.evidence_card/1"
    diagnosis: str
    cause: str
    subject: str = ""
    other: str = ""
    milestone: NonNegativeInt = 0
    step: NonNegativeInt = 0
    seed: NonNegativeInt
    scales: tuple[PositiveFloat, ...] | None = Field(None, max_length=1000)
    edit: tuple[str, ...] = ()
    mended: bool | None = None
    task: Task

    @classmethod
    def of(cls, failure: Failure, task: Task) -> "Card":
        known = {
            name: getattr(failure, name)
            for name in ("cause", "subject", "other", "milestone", "step", "seed", "scales")
        }
        return cls(diagnosis=str(failure), task=task, **known)

    def replay(self) -> tuple[Failure | None, Worlds]:
        """Run the trial again. The world is left at its end, unless no layout was found."""
        if self.scales is not None and len(self.scales) != len(self.task.scene.objects):
            raise InputError(f"The card has {len(self.scales)} scales for {len(self.task.scene.objects)} objects.")
        expert = Expert(Worlds(build_blueprint(self.task)))
        return trial(expert, self.seed, None if self.scales is None else np.array(self.scales)), expert.worlds

    def matches(self, failure: Failure | None) -> bool:
        """Whether a trial failed just as this one did."""
        return failure is not None and all(
            getattr(failure, name) == getattr(self, name) for name in ("cause", "subject", "other", "milestone", "step")
        )
