"""Open or close a drawer by its handle."""

from simgen.physics.spatial import add, rotate
from simgen.tasks.motion.waypoints import SHUT, Pose, Waypoint
from simgen.tasks.skills.grasping import (
    CLEARANCE,
    PRECISE,
    ROUGH,
    SPARE_OPENING,
    STAND_OFF,
    Hold,
    holds,
    rehearse_grasp,
    way_in,
    way_out,
)
from simgen.tasks.skills.situation import Situation
from simgen.world.predicates import PREDICATES

# The share of its travel to which it is opened, and how far from its handle the hand stands off. The second is for a
# drawer that comes so near the robot's base that the elbow can fold no further.
OPENINGS = ((0.98, STAND_OFF), (0.87, STAND_OFF / 2))
PRESS = 0.006  # m past shut at which the tool aims, to take up the drawer's friction
SLIDE_SPEED = 0.8

Ending = tuple[float, float]  # the drawer's position and the hand's stand-off, in metres


def plan_open(situation: Situation) -> list[Waypoint]:
    drawer = situation.entities[situation.subject]
    return _slide(situation, [(share * float(drawer.travel * drawer.scale), away) for share, away in OPENINGS])


def plan_close(situation: Situation) -> list[Waypoint]:
    return _slide(situation, [(-PRESS, stand_off) for _, stand_off in OPENINGS])


def _slide(situation: Situation, endings: list[Ending]) -> list[Waypoint]:
    part, rehearsal = situation.subject, situation.rehearsal
    drawer = situation.entities[part]
    there, _ = PREDICATES[situation.milestones[0].condition.predicate].test(drawer, drawer, False, situation.tool.pos)
    if there and not drawer.gripped:
        return way_out(situation) if drawer.handled else []
    facing, pulled = situation.pose(part).quat, float(drawer.opening * drawer.travel * drawer.scale)
    now = rehearsal.mark()

    def pull(option: tuple[Hold, float]) -> list[Waypoint]:
        hold, position = option
        end = Pose(add(hold.pose.pos, rotate(facing, (position - pulled, 0, 0))), hold.pose.quat)
        rehearsal.ignore([part, *situation.riders(part)])
        rehearsal.creep(end, CLEARANCE, leaving=True)
        rehearsal.creep(end.backed_off(hold.stand_off), CLEARANCE)
        return [
            Waypoint(end, SHUT, PRESS + PRECISE / 2, SLIDE_SPEED, holding=part),
            Waypoint(end, hold.opening, ROUGH, settle=True),
            Waypoint(end.backed_off(hold.stand_off), hold.opening, ROUGH / 2),
        ]

    def grasp_and_pull(option: tuple[Hold, float]) -> list[Waypoint]:
        rehearse_grasp(situation, part, option[0])
        ending = pull(option)
        rehearsal.rewind(now)
        return [*way_in(situation, part, option[0]), *ending]

    in_hand = [Hold(situation.tool, situation.opening, situation.opening + SPARE_OPENING)]
    grips = in_hand if drawer.gripped else holds(situation, part)
    options = [(hold._replace(stand_off=stand_off), position) for position, stand_off in endings for hold in grips]
    return situation.first_that_works(options, pull if drawer.gripped else grasp_and_pull, part)
