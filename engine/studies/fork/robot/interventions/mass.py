"""An object weighs more or less."""

from typing import ClassVar, Literal, Self

import mujoco
import numpy as np
from pydantic import Field, model_validator

from simgen.core.errors import InputError
from simgen.studies.fork.robot.interventions.base import RobotIntervention, row_of
from simgen.world.worlds import Worlds


class Mass(RobotIntervention):
    """Its mass becomes `kg`, or `times` what it was. Its inertia changes in proportion, and so do its parts."""

    EDITS_MODEL: ClassVar[bool] = True

    kind: Literal["mass"] = "mass"
    object: str  # its id
    times: float | None = Field(None, ge=1e-3, le=1e4)
    kg: float | None = Field(None, ge=1e-4, le=1e4)

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if (self.times is None) == (self.kg is None):
            raise ValueError("Give either `times` or `kg`.")
        return self

    def check(self, worlds: Worlds) -> None:
        if not worlds.nominal.body_dofnum[self._bodies(worlds)].any():
            raise InputError(f"{self.object} cannot move, so its mass has no effect.")

    def begin(self, worlds: Worlds) -> None:
        model, bodies = worlds.batch.models[0], self._bodies(worlds)
        factor = self.times or self.kg / model.body_mass[bodies].sum()
        model.body_mass[bodies] *= factor
        model.body_inertia[bodies] *= factor
        mujoco.mj_setConst(model, mujoco.MjData(model))

    def _bodies(self, worlds: Worlds) -> np.ndarray:
        body, model = worlds.entities["body"][0, row_of(worlds, self.object)], worlds.nominal
        return np.flatnonzero((model.body_rootid == body) | (np.arange(model.nbody) == body))
