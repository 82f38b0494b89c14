"""Other actions than the policy's."""

from typing import ClassVar, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from simgen.core.errors import InputError, unknown
from simgen.robots.action_space import action_bounds
from simgen.studies.fork.intervention import MAX_TIME
from simgen.studies.fork.robot.interventions.base import RobotIntervention
from simgen.world.worlds import Worlds


class Actions(RobotIntervention):
    """Either whole actions, or some of their numbers. The policy goes on from wherever they lead.

    Attributes:
        values: An action for each step. The last is repeated if `steps` is more.
        set: Numbers by name, such as ``{gripper: -1}``. The others stay the policy's.
        steps: For how long. The default is once through `values`, or for `set` to the end.
    """

    CHOICE: ClassVar[bool] = True

    kind: Literal["actions"] = "actions"
    values: tuple[tuple[float, ...], ...] = ()
    set: dict[str, float] = Field(default_factory=dict)
    steps: int | None = Field(None, ge=1, le=MAX_TIME)

    @model_validator(mode="after")
    def _has_one_form(self) -> Self:
        if bool(self.values) == bool(self.set):
            raise ValueError("Give either `values`, a list of whole actions, or `set`, such as {gripper: -1}.")
        return self

    def lasts(self) -> float:
        return self.steps or len(self.values) or np.inf

    def check(self, worlds: Worlds) -> None:
        names = _names(worlds)
        for row in self.values:
            if len(row) != len(names):
                raise InputError(f"An action has {len(names)} numbers ({', '.join(names)}), not {len(row)}.")
        for name in self.set:
            if name not in names:
                raise unknown("number of an action", name, names)

    def action(self, worlds: Worlds, proposed: np.ndarray, elapsed: int) -> np.ndarray:
        if self.values:
            return np.array(self.values[min(elapsed, len(self.values) - 1)])
        return np.array([self.set.get(name, value) for name, value in zip(_names(worlds), proposed, strict=True)])


def _names(worlds: Worlds) -> list[str]:
    return list(action_bounds(worlds.blueprint.scene.robot, worlds.blueprint.settings.action_mode))
