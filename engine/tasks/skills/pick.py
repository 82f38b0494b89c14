"""Grasp an object, by a hold with which the next skill can be done too."""

from simgen.tasks.motion.waypoints import Waypoint
from simgen.tasks.skills import lift, place
from simgen.tasks.skills.grasping import Hold, holds, rehearse_grasp, way_in
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots import spots_for

MAX_HOLDS = 48


def plan(situation: Situation) -> list[Waypoint]:
    subject, rehearsal = situation.subject, situation.rehearsal
    following = situation.milestones[1] if len(situation.milestones) > 1 else None
    if following and situation.row(following.condition.args[0]) != subject:
        following = None
    options = holds(situation, subject)[:MAX_HOLDS]
    spots = spots_for(situation, following.condition) if options and following and following.skill != "lift" else None
    now = rehearsal.mark()

    def attempt(hold: Hold) -> list[Waypoint]:
        rehearse_grasp(situation, subject, hold)
        if spots:
            place.rehearse(situation, subject, hold.pose, hold.width, spots, whole_way=False)
        elif following:
            lift.rehearse(situation, subject, hold.pose)
        rehearsal.rewind(now)
        return way_in(situation, subject, hold)

    return situation.first_that_works(options, attempt, subject)
