"""The moments at which an intervention can act on a robot's episode."""

from typing import ClassVar, NamedTuple

import numpy as np

from simgen.core.errors import InputError, unknown
from simgen.scenes.room import TABLE
from simgen.studies.fork.intervention import Intervention
from simgen.world.worlds import Worlds

GRIPPER = "gripper"


class RobotIntervention(Intervention):
    """Override what applies. Each method acts on the first of `worlds`.

    It keeps no state: what it changes lies in the world's state or model, so a checkpoint holds that.

    Attributes:
        EDITS_MODEL: `begin` writes to the `MjModel`, which must then be put back before the next branch.
    """

    EDITS_MODEL: ClassVar[bool] = False

    def lasts(self) -> float:
        """For how many steps from its beginning `driver` and `action` are asked, after which `end` is called."""
        return 0

    def check(self, worlds: Worlds) -> None:
        """Raise an `InputError` unless it fits this scene and robot."""

    def begin(self, worlds: Worlds) -> None:
        """Change the world, before the policy looks at it."""

    def check_result(self, worlds: Worlds) -> None:
        """Raise an `InputError` if the world that `begin` has just left is not what the user can have meant."""

    def end(self, worlds: Worlds) -> None:
        """Undo what `begin` did, if it is not meant to last."""

    def driver(self) -> str | None:
        """The policy that acts meanwhile, if it is another."""
        return None

    def action(self, worlds: Worlds, proposed: np.ndarray, elapsed: int) -> np.ndarray:
        """What is done in place of the policy's action."""
        return proposed


class Event(NamedTuple):
    """An intervention, and the step of the episode before which it begins."""

    start: int
    what: RobotIntervention

    def is_under_way(self, step: int) -> bool:
        return self.start <= step < self.start + self.what.lasts()


def row_of(worlds: Worlds, name: str, *, also: tuple[str, ...] = ()) -> int | None:
    """The entity row of an object or a moving part. For one of the names in `also` that is no entity, None."""
    entities = worlds.entities[0]
    things = [each for row, each in enumerate(worlds.names) if entities["solid"][row] == row and each != TABLE]
    if name not in (*things, *also):
        raise unknown("object", name, (*things, *also))
    if any(item.id == name and item.soft for item in worlds.blueprint.scene.objects):
        raise InputError(
            f"{name} is soft, and interventions change only rigid objects. Change the policy or the actions."
        )
    return worlds.names.index(name) if name in worlds.names else None
