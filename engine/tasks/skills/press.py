"""Press a button, a lever or one end of a rocker switch, with shut fingertips."""

from simgen.physics.spatial import add, rotate, times, turn
from simgen.scenes.relations import ENGAGED
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import Pose, Waypoint
from simgen.tasks.skills.grasping import CLEARANCE, PRECISE, ROUGH, facing, way_out
from simgen.tasks.skills.handle import carried_by
from simgen.tasks.skills.situation import Situation

STAND_OFF = 0.03  # m before the point, from which the press is straight
OVERSHOOT = 0.003  # m past the part's stop, to take up its friction
FINGERS = 0.001  # m between them: together, but not squeezing
PRESS_SPEED = 0.4


def plan(situation: Situation) -> list[Waypoint]:
    part, rehearsal = situation.subject, situation.rehearsal
    entity, shape = situation.entities[part], situation.shape(part)
    assert shape.joint is not None
    if situation.holds_now():
        return way_out(situation) if entity.handled else []
    engaging = situation.milestones[0].condition.predicate in ENGAGED
    target, frame = shape.grasps[0 if engaging else 1], situation.pose(part)
    travel = shape.travel * (1.0 if shape.joint.turns else float(entity.scale))
    point = add(frame.pos, rotate(frame.quat, times(target.point, float(entity.scale))))
    pressed = carried_by(situation, part, Pose(point, frame.quat), (engaging - float(entity.opening)) * travel).pos
    square_on, across = (rotate(situation.pose(int(entity.owner)).quat, v) for v in (target.approach, target.across))

    def attempt(quat_at: Pose) -> list[Waypoint]:
        tip = times(rotate(quat_at.quat, (0.0, 0.0, 1.0)), -situation.arm.gripper.fingertip)
        before = Pose(add(add(point, tip), times(square_on, -STAND_OFF)), quat_at.quat)
        end = Pose(add(add(pressed, tip), times(square_on, OVERSHOOT)), quat_at.quat)
        rehearsal.set_opening(situation.opening)
        *corners, _ = find_route(rehearsal, situation.tool, before, situation.home)
        rehearsal.set_opening(FINGERS)
        rehearsal.ignore([part])
        rehearsal.creep(Pose(add(add(pressed, tip), times(square_on, -PRECISE)), quat_at.quat), CLEARANCE / 2)
        return [
            *(Waypoint(corner, FINGERS, ROUGH) for corner in corners),
            Waypoint(before, FINGERS, PRECISE, settle=True),
            Waypoint(end, FINGERS, OVERSHOOT, PRESS_SPEED),
            Waypoint(before, FINGERS, ROUGH / 2),
        ]

    options = []
    for rank, tilt in enumerate(target.tilts):
        approach = rotate(turn(times(across, tilt)), square_on)
        sideways = [across, times(across, -1.0)]
        if tilt == 0:  # straight down, the hand may face any way
            sideways += [rotate(turn(times(approach, 1.5708)), each) for each in sideways]
        poses = [facing(point, approach, each) for each in sideways]
        options += [(rank + situation.strain(pose) + situation.noise(), pose) for pose in poses]
    return situation.first_that_works([pose for _, pose in sorted(options)], attempt, part)
