"""Drag what is in the hand across the table, without lifting it."""

from itertools import islice

from simgen.tasks.motion.waypoints import SHUT, Pose, Waypoint
from simgen.tasks.skills.grasping import CLEARANCE, PRECISE, ROUGH, STAND_OFF, way_out
from simgen.tasks.skills.place import RELEASE
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.tracks import Point, tracks
from simgen.world.entities import TABLE_ROW, middle

MAX_TRACKS = 12
SLIDE_SPEED = 0.6


def plan(situation: Situation) -> list[Waypoint]:
    subject = situation.subject
    if not situation.entities[subject].gripped:
        return way_out(situation) if situation.entities[subject].handled else []
    options = list(islice(tracks(situation, situation.milestones[0].condition), MAX_TRACKS))
    return rehearse(situation, subject, situation.tool, situation.opening, options)


def rehearse(
    situation: Situation, subject: int, tool: Pose, width: float, options: list[list[Point]]
) -> list[Waypoint]:
    """Find a track along which the hand can go too, holding the subject from `tool`."""
    rehearsal, (x, y, _) = situation.rehearsal, middle(situation.entities[subject])
    released = min(situation.arm.gripper.max_opening, width + RELEASE)
    rehearsal.ignore([TABLE_ROW, *situation.riders(subject)])
    rehearsal.carry(subject, tool.inverted().then(situation.pose(subject)))

    def attempt(track: list[Point]) -> list[Waypoint]:
        *corners, end = (tool.shifted((u - x, v - y, 0.0)) for u, v in track)
        for pose in (*corners, end):
            rehearsal.creep(pose, 2 * CLEARANCE, leaving=True)
        return [
            *(Waypoint(pose, SHUT, ROUGH / 2, SLIDE_SPEED, holding=subject) for pose in corners),
            Waypoint(end, SHUT, 2 * PRECISE, SLIDE_SPEED, holding=subject),
            Waypoint(end, released, ROUGH, settle=True),
            Waypoint(end.backed_off(STAND_OFF), released, ROUGH),
        ]

    return situation.first_that_works(options, attempt, subject)
