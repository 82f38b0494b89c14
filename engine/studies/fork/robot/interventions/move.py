"""An object is suddenly somewhere else."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from simgen.core.errors import InputError
from simgen.physics.spatial import compose, quaternion, turn
from simgen.studies.fork.robot.interventions.base import RobotIntervention, row_of
from simgen.world.worlds import Worlds

MAX_SUNK = 0.005  # m. Deeper than this, the contact flings the two apart.

Point = Annotated[tuple[Annotated[float, Field(ge=-100, le=100)], ...], Field(min_length=2, max_length=3)]


class Move(RobotIntervention):
    """It is put there at rest. What stood on it or in it stays behind.

    Attributes:
        by, to: x and y, or x, y and z, in metres on the world's axes. `to` is a value of the observation's ``ID.pos``.
        turn: Radians about the vertical.
        opening: For a drawer, door or knob, in place of the others: from 0 for shut to 1.
    """

    kind: Literal["move"] = "move"
    object: str  # its id, or a part such as `cabinet.top_drawer`
    by: Point | None = None
    to: Point | None = None
    turn: float = Field(0.0, ge=-100, le=100)
    opening: float | None = Field(None, ge=0, le=1)

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if (self.by and self.to) or bool(self.by or self.to or self.turn) == (self.opening is not None):
            raise ValueError("Give `by` or `to` and perhaps `turn`, or `turn` alone, or for a part `opening`.")
        return self

    def check(self, worlds: Worlds) -> None:
        is_part = worlds.entities["travel"][0, row_of(worlds, self.object)] != 0
        if self.object in worlds.blueprint.scene.vessels:
            raise InputError(
                f"{self.object} would jump and leave its liquid behind. Use `push`, or move something else."
            )
        if is_part != (self.opening is not None):
            mend = "moves on a joint, so give its `opening`" if is_part else "has no `opening`. Name one of its parts"
            raise InputError(f"{self.object} {mend}.")

    def begin(self, worlds: Worlds) -> None:
        entity, batch = worlds.entities[0, row_of(worlds, self.object)], worlds.batch
        at, dof = entity["qpos"], entity["dof"]
        if self.opening is not None:
            batch.qpos[0, at] = self.opening * entity["travel"] * (1.0 if entity["turns"] else entity["scale"])
            batch.qvel[0, dof] = 0
        elif entity["loose"]:
            self._place(batch.qpos[0, at : at + 3], batch.qpos[0, at + 3 : at + 7])
            batch.qvel[0, dof : dof + 6] = 0
        else:
            mocap = worlds.nominal.body_mocapid[entity["body"]]
            self._place(batch.mocap_pos[0, mocap], batch.mocap_quat[0, mocap])
        worlds.look(0)

    def check_result(self, worlds: Worlds) -> None:
        row = worlds.names.index(self.object)
        # A contact's depth is noted for the later of its two entities.
        involved = np.flatnonzero(worlds.touching[0, row]).clip(min=row)
        if (depth := worlds.entities["sunk"][0, involved].max(initial=0.0)) > MAX_SUNK:
            others = " or ".join(worlds.names[other] for other in np.flatnonzero(worlds.touching[0, row]))
            raise InputError(f"{self.object} would be {100 * depth:.1f} cm deep in {others}. Move it somewhere free.")

    def _place(self, pos: np.ndarray, quat: np.ndarray) -> None:
        if self.to:
            pos[: len(self.to)] = self.to
        if self.by:
            pos[: len(self.by)] += self.by
        if self.turn:
            quat[:] = compose(turn((0.0, 0.0, self.turn)), quaternion(quat))
