"""Bring the tool to the top of an object, or to a drawer's handle, without touching it."""

from simgen.physics.spatial import UP, compose, times, turn
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import Pose, Waypoint
from simgen.tasks.skills.grasping import PRECISE, ROUGH, holds
from simgen.tasks.skills.situation import Situation
from simgen.world.predicates.hand import reach_point

HOVER = 0.022  # m short of the point
LEANS = (0.0, 0.5, 0.9)  # rad away from the base, which gains reach


def plan(situation: Situation) -> list[Waypoint]:
    subject, opening = situation.subject, situation.arm.gripper.max_opening
    if situation.entities[subject].travel:
        ends = [hold.pose.backed_off(HOVER) for hold in holds(situation, subject)]
    else:
        point = reach_point(situation.entities[subject])
        bearing = turn(times(UP, situation.bearing(point)))
        axis = situation.sideways(situation.home.pos)
        quats = [compose(bearing, compose(turn(times(axis, -lean)), situation.home.quat)) for lean in LEANS]
        ends = [Pose(point, quat).raised(HOVER) for quat in quats]
    situation.rehearsal.set_opening(opening)
    *corners, end = situation.first_that_works(
        ends, lambda pose: find_route(situation.rehearsal, situation.tool, pose, situation.home), subject
    )
    return [
        *(Waypoint(corner, opening, ROUGH, watching=subject) for corner in corners),
        Waypoint(end, opening, PRECISE, watching=subject),
    ]
