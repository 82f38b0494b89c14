"""Work a part by its handle: pull a drawer, swing a door or a hinged lid, turn a knob."""

from math import ceil

from simgen.physics.spatial import add, compose, rotate, sub, times, turn
from simgen.scenes.relations import ENGAGED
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

# The share of its travel to which it is opened, and how far from its handle the hand stands off. The second is for a
# part that comes so near the robot's base that the elbow can fold no further.
OPENINGS = ((0.98, STAND_OFF), (0.87, STAND_OFF / 2))
PRESS, PRESS_ANGLE = 0.006, 0.02  # m or rad past shut at which the tool aims, to take up the part's friction
ARC_STEP = 0.22  # rad between waypoints: on a wide door, the chord is then within 3 mm of the arc
SLIDE_SPEED, SWING_SPEED = 0.8, 0.7


def plan(situation: Situation) -> list[Waypoint]:
    part, rehearsal = situation.subject, situation.rehearsal
    entity, joint = situation.entities[part], situation.shape(part).joint
    assert joint is not None
    if situation.holds_now() and not entity.gripped:
        return way_out(situation) if entity.handled else []
    travel = joint.travel * (1.0 if joint.turns else float(entity.scale))
    present, engaging = float(entity.opening) * travel, situation.milestones[0].condition.predicate in ENGAGED
    shut = -(PRESS_ANGLE if joint.turns else PRESS)
    now = rehearsal.mark()

    def work(option: tuple[Hold, float]) -> list[Waypoint]:
        hold, position = option
        legs = max(1, ceil(abs(position - present) / ARC_STEP)) if joint.turns else 1
        rehearsal.ignore(situation.riders(part))
        path = []
        for leg in range(1, legs + 1):
            moved = (position - present) * leg / legs
            path.append(carried_by(situation, part, hold.pose, moved))
            rehearsal.ignore([part])
            rehearsal.creep(path[-1], CLEARANCE, leaving=True)
            rehearsal.move_part(part, max(0.0, present + moved), hold.opening)
        end = path[-1]
        rehearsal.creep(end.backed_off(hold.stand_off), CLEARANCE, leaving=True)
        speed = SWING_SPEED if joint.turns else SLIDE_SPEED
        return [
            *(Waypoint(pose, SHUT, ROUGH, speed, holding=part) for pose in path[:-1]),
            Waypoint(end, SHUT, PRESS + PRECISE / 2, speed, holding=part),
            Waypoint(end, hold.opening, ROUGH, settle=True),
            Waypoint(end.backed_off(hold.stand_off), hold.opening, ROUGH / 2),
        ]

    def grasp_and_work(option: tuple[Hold, float]) -> list[Waypoint]:
        rehearse_grasp(situation, part, option[0])
        work(option)
        rehearsal.rewind(now)
        return [*way_in(situation, part, option[0]), *work(option)]  # again, with the elbow where the route left it

    in_hand = [Hold(situation.tool, situation.opening, situation.opening + SPARE_OPENING)]
    grips = in_hand if entity.gripped else holds(situation, part)
    options = [
        (hold._replace(stand_off=stand_off), share * travel if engaging else shut)
        for share, stand_off in OPENINGS
        for hold in grips
    ]
    return situation.first_that_works(options, work if entity.gripped else grasp_and_work, part)


def carried_by(situation: Situation, part: int, pose: Pose, moved: float) -> Pose:
    """Where a pose that is fixed to the part goes, when its joint moves on by this much."""
    joint, frame = situation.shape(part).joint, situation.pose(part)
    assert joint is not None
    motion = times(rotate(frame.quat, joint.axis), moved)
    if not joint.turns:
        return pose.shifted(motion)
    return Pose(add(frame.pos, rotate(turn(motion), sub(pose.pos, frame.pos))), compose(turn(motion), pose.quat))
