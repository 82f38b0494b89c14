"""Something becomes slippery or sticky."""

from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from simgen.robots.build import PAD_RADIUS
from simgen.scenes.room import TABLE
from simgen.studies.fork.robot.interventions.base import GRIPPER, RobotIntervention, row_of
from simgen.world.records import FIRST_FINGER
from simgen.world.worlds import Worlds


class Friction(RobotIntervention):
    """Every contact of an object, a part, the `table` or the `gripper` gets this coefficient of sliding friction."""

    EDITS_MODEL: ClassVar[bool] = True

    kind: Literal["friction"] = "friction"
    object: str  # its id
    coefficient: float = Field(ge=0, le=10)  # the grip's too

    def check(self, worlds: Worlds) -> None:
        self._geoms(worlds)

    def begin(self, worlds: Worlds) -> None:
        model, geoms = worlds.batch.models[0], self._geoms(worlds)
        # MuJoCo takes the higher friction of two geoms unless one has priority, and then takes everything from that
        # one. So these must also bring the twisting and rolling friction that a pad or a round thing would have.
        rolls = model.geom_condim == 6
        model.geom_priority[geoms] = model.geom_priority.max() + 1
        model.geom_condim[geoms] = model.geom_condim.max()
        rolling = model.geom_friction[rolls, 2].max(initial=0.0)
        model.geom_friction[geoms] = self.coefficient, self.coefficient * PAD_RADIUS, rolling

    def _geoms(self, worlds: Worlds) -> np.ndarray:
        row, owners = row_of(worlds, self.object, also=(TABLE, GRIPPER)), worlds.geom_owner
        if row is None:
            return np.flatnonzero(owners <= FIRST_FINGER)
        rows = [row, *np.flatnonzero(worlds.entities["owner"][0] == row)]
        return np.flatnonzero(np.isin(owners, rows))
