"""What can be changed in a robot's episode. To add one, write a `RobotIntervention` and list it here."""

from simgen.studies.fork.intervention import table_of
from simgen.studies.fork.robot.interventions.actions import Actions
from simgen.studies.fork.robot.interventions.base import RobotIntervention
from simgen.studies.fork.robot.interventions.friction import Friction
from simgen.studies.fork.robot.interventions.mass import Mass
from simgen.studies.fork.robot.interventions.move import Move
from simgen.studies.fork.robot.interventions.policy import Policy
from simgen.studies.fork.robot.interventions.push import Push
from simgen.studies.fork.robot.interventions.stress import JointStress, Repair

INTERVENTIONS: dict[str, type[RobotIntervention]] = table_of(
    Actions, Policy, Mass, Friction, Move, Push, JointStress, Repair
)
