"""Raise what is in the hand, and hold it there."""

from simgen.tasks.motion.waypoints import SHUT, Pose, Waypoint
from simgen.tasks.skills.grasping import CLEARANCE, PRECISE
from simgen.tasks.skills.situation import Situation
from simgen.world.entities import bottom
from simgen.world.predicates.hand import LIFT_HEIGHT

SPARE_HEIGHT = 0.04  # m, since a wide thing droops


def take_up(situation: Situation, subject: int, tool: Pose, height: float) -> Pose:
    """Rehearse raising the subject straight up, held from `tool`. Returns where the tool ends."""
    rehearsal = situation.rehearsal
    rehearsal.ignore(situation.riders(subject))
    rehearsal.carry(subject, tool.inverted().then(situation.pose(subject)))
    rehearsal.creep(tool.raised(height), CLEARANCE / 2, leaving=True)
    return tool.raised(height)


def rehearse(situation: Situation, subject: int, tool: Pose) -> Pose:
    entity = situation.entities[subject]
    missing = entity.start_pos[2] + LIFT_HEIGHT + SPARE_HEIGHT - bottom(entity)
    return take_up(situation, subject, tool, max(float(missing), PRECISE))


def plan(situation: Situation) -> list[Waypoint]:
    subject = situation.subject
    end = situation.first_that_works([situation.tool], lambda tool: rehearse(situation, subject, tool), subject)
    return [Waypoint(end, SHUT, 2 * PRECISE, holding=subject)]
