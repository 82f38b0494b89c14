"""A force from outside."""

from typing import Annotated, Literal

import numpy as np
from pydantic import Field

from simgen.core.errors import InputError
from simgen.robots.build import TOOL_SITE
from simgen.studies.fork.intervention import MAX_TIME
from simgen.studies.fork.robot.interventions.base import GRIPPER, RobotIntervention, row_of
from simgen.world.worlds import Worlds

Component = Annotated[float, Field(ge=-1e4, le=1e4)]


class Push(RobotIntervention):
    """On the centre of mass of an object, a part or the `gripper`, in newtons and N m on the world's axes."""

    kind: Literal["push"] = "push"
    object: str  # its id
    force: tuple[Component, Component, Component]  # in newtons
    torque: tuple[Component, Component, Component] = (0.0, 0.0, 0.0)  # in N m
    steps: int = Field(4, ge=1, le=MAX_TIME)  # for how long

    def lasts(self) -> float:
        return self.steps

    def check(self, worlds: Worlds) -> None:
        row = row_of(worlds, self.object, also=(GRIPPER,))
        if row is not None and worlds.entities["dof"][0, row] < 0:
            raise InputError(f"{self.object} is fixed, so a push has no effect. Use `move`, or push one of its parts.")

    def begin(self, worlds: Worlds) -> None:
        self._applied(worlds)[:] += (*self.force, *self.torque)

    def end(self, worlds: Worlds) -> None:
        self._applied(worlds)[:] -= (*self.force, *self.torque)

    def _applied(self, worlds: Worlds) -> np.ndarray:
        row = row_of(worlds, self.object, also=(GRIPPER,))
        body = worlds.nominal.site(TOOL_SITE).bodyid[0] if row is None else worlds.entities["body"][0, row]
        applied: np.ndarray = worlds.batch.xfrc_applied[0, body]
        return applied
