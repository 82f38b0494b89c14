"""Another policy takes over."""

import math
from typing import ClassVar, Literal

from pydantic import Field

from simgen.studies.fork.intervention import MAX_TIME
from simgen.studies.fork.robot.interventions.base import RobotIntervention


class Policy(RobotIntervention):
    """It starts with no memory, and so does the first policy when it takes over again, after `steps`."""

    CHOICE: ClassVar[bool] = True

    kind: Literal["policy"] = "policy"
    policy: str = Field(min_length=1)  # expert, random, idle, a trained folder or module:callable
    steps: int | None = Field(None, ge=1, le=MAX_TIME)

    def lasts(self) -> float:
        return self.steps or math.inf

    def driver(self) -> str:
        return self.policy
