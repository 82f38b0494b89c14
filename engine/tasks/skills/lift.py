"""Raise what is in the hand, and hold it there."""

from simgen.physics.spatial import times
from simgen.tasks.motion.waypoints import SHUT, Pose, Waypoint
from simgen.tasks.skills.grasping import CLEARANCE, PRECISE
from simgen.tasks.skills.situation import Situation
from simgen.world.entities import bottom, extent, middle
from simgen.world.predicates.hand import LIFT_HEIGHT

SPARE_HEIGHT = 0.04  # m, since a wide thing droops
OFF_THE_FLOOR = 0.015  # m by which a thing is raised before it is drawn out from under a roof
OUTSIDE = 0.03  # m from the mouth


def take_out(situation: Situation, subject: int, tool: Pose, height: float) -> list[Pose]:
    """Rehearse taking the subject into the open, held from `tool`: straight up, or out from under a roof."""
    rehearsal, entity = situation.rehearsal, situation.entities[subject]
    rehearsal.ignore(situation.riders(subject))
    rehearsal.carry(subject, tool.inverted().then(situation.pose(subject)))
    path = [tool.raised(height)]
    if (shelter := situation.shelter(subject)) and shelter.depth(middle(entity)) + extent(entity, shelter.way) > 0:
        path = [tool.raised(OFF_THE_FLOOR)]
        path.append(
            path[0].shifted(times(shelter.way, shelter.depth(middle(entity)) + extent(entity, shelter.way) + OUTSIDE))
        )
    for pose in path:
        rehearsal.creep(pose, CLEARANCE / 2, leaving=True)
    return path


def rehearse(situation: Situation, subject: int, tool: Pose) -> list[Pose]:
    entity = situation.entities[subject]
    missing = max(float(entity.start_bottom + LIFT_HEIGHT + SPARE_HEIGHT - bottom(entity)), PRECISE)
    path = take_out(situation, subject, tool, missing)
    if len(path) > 1:
        path.append(path[-1].raised(missing))
        situation.rehearsal.creep(path[-1], CLEARANCE)
    return path


def plan(situation: Situation) -> list[Waypoint]:
    subject = situation.subject
    path = situation.first_that_works([situation.tool], lambda tool: rehearse(situation, subject, tool), subject)
    return [Waypoint(pose, SHUT, PRECISE if pose is not path[-1] else 2 * PRECISE, holding=subject) for pose in path]
