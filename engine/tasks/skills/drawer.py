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

OPEN_TO = 0.98  # of its travel
PRESS = 0.006  # m past shut at which the tool aims, to take up the drawer's friction
SLIDE_SPEED = 0.8


def plan_open(situation: Situation) -> list[Waypoint]:
    drawer = situation.entities[situation.subject]
    return _slide(situation, OPEN_TO * float(drawer.travel * drawer.scale))


def plan_close(situation: Situation) -> list[Waypoint]:
    return _slide(situation, -PRESS)


def _slide(situation: Situation, position: float) -> list[Waypoint]:
    part, rehearsal = situation.subject, situation.rehearsal
    drawer = situation.entities[part]
    there, _ = PREDICATES[situation.milestones[0].condition.predicate].test(drawer, drawer, False, situation.tool.pos)
    if there and not drawer.gripped:
        return way_out(situation) if drawer.handled else []
    shift = rotate(situation.pose(part).quat, (position - float(drawer.opening * drawer.travel * drawer.scale), 0, 0))
    now = rehearsal.mark()

    def pull(hold: Hold) -> list[Waypoint]:
        end = Pose(add(hold.pose.pos, shift), hold.pose.quat)
        rehearsal.ignore([part, *situation.riders(part)])
        rehearsal.creep(end, CLEARANCE, leaving=True)
        rehearsal.creep(end.backed_off(STAND_OFF), CLEARANCE)
        return [
            Waypoint(end, SHUT, PRESS + PRECISE / 2, SLIDE_SPEED, holding=part),
            Waypoint(end, hold.opening, ROUGH, settle=True),
            Waypoint(end.backed_off(STAND_OFF), hold.opening, ROUGH / 2),
        ]

    def grasp_and_pull(hold: Hold) -> list[Waypoint]:
        rehearse_grasp(situation, part, hold)
        ending = pull(hold)
        rehearsal.rewind(now)
        return [*way_in(situation, part, hold), *ending]

    if drawer.gripped:
        held = Hold(situation.tool, situation.opening, situation.opening + SPARE_OPENING)
        return situation.first_that_works([held], pull, part)
    return situation.first_that_works(holds(situation, part), grasp_and_pull, part)
