"""The arm's joints develop faults."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator

from simgen.core.errors import InputError
from simgen.core.seeding import rng
from simgen.robostress import Stress, load_stress
from simgen.robostress.faults.base import Severity
from simgen.studies.fork.robot.interventions.base import RobotIntervention
from simgen.world.worlds import Worlds


def _loaded(source: Any) -> Stress:
    if (found := load_stress(source)) is None:
        raise InputError("Name a scenario. To take an arm's faults away, use `kind: repair`.")
    return found


class JointStress(RobotIntervention):
    """The arm gains a scenario's faults, on top of any that it has. A stored fork holds the scenario itself."""

    kind: Literal["stress"] = "stress"
    scenario: Annotated[Stress, BeforeValidator(_loaded)]  # its name, its file or its data
    severity: Severity = 1.0  # a factor on it

    def plain(self) -> dict[str, Any]:
        return super().plain() | {"scenario": self.scenario.plain()}

    def check(self, worlds: Worlds) -> None:
        self.scenario.scaled(self.severity).check(worlds.blueprint.scene.robot)

    def begin(self, worlds: Worlds) -> None:
        # Faults that vary are drawn the same in every replicate, so that an arm is one intervention.
        worlds.wear.add(0, self.scenario.scaled(self.severity), rng(0, "fork stress"))
        worlds.look(0)


class Repair(RobotIntervention):
    """The arm is healthy from here on."""

    kind: Literal["repair"] = "repair"

    def begin(self, worlds: Worlds) -> None:
        worlds.wear.clear(0)
        worlds.look(0)
