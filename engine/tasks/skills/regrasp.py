"""Move an object to the middle of the table and turn it, when no hold where it is would serve the next step."""

from math import dist

from simgen.physics.spatial import norm, turn_between
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Condition
from simgen.tasks.motion.waypoints import Waypoint
from simgen.tasks.skills import place
from simgen.tasks.skills.grasping import Hold, holds, rehearse_grasp, way_in
from simgen.tasks.skills.pick import MAX_HOLDS
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots import spots_for

EASY = 0.68  # of the longest reach, straight ahead: where the hand can come from most sides
DISTANCE_COST, TURN_GAIN = 15.0, 1.2  # of rank, a metre from there and a radian from how it lay


def plan(situation: Situation) -> list[Waypoint]:
    """The whole of it in one motion, after which the pick is tried again."""
    subject, rehearsal = situation.subject, situation.rehearsal
    easy, lay = (EASY * situation.robot.reach[1], 0.0), situation.pose(subject).quat
    spots = [
        spot._replace(
            rank=DISTANCE_COST * dist(spot.middle[:2], easy)
            - TURN_GAIN * min(norm(turn_between(lay, spot.pose.quat)), 2.0)
        )
        for spot in spots_for(situation, Condition(predicate="on", args=(situation.worlds.names[subject], TABLE)))
    ]
    now = rehearsal.mark()

    def attempt(hold: Hold) -> list[Waypoint]:
        rehearse_grasp(situation, subject, hold)
        rehearsal.rewind(now)
        there = way_in(situation, subject, hold)
        return there + place.rehearse(situation, subject, hold.pose, hold.width, spots, whole_way=True)

    options = [*holds(situation, subject)[:MAX_HOLDS], *holds(situation, subject, slanted=True)[:MAX_HOLDS]]
    return situation.first_that_works(options, attempt, subject)
