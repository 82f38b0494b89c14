"""Grasp an object, by a hold with which the next skill can be done too."""

from itertools import islice

from simgen.tasks.motion.waypoints import Setback, Waypoint
from simgen.tasks.skills import lift, place, slide
from simgen.tasks.skills.grasping import Hold, holds, rehearse_grasp, way_in
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots import spots_for
from simgen.tasks.skills.tracks import tracks

MAX_HOLDS = 48
MOVING, SPINNING = 0.03, 0.5  # m/s and rad/s, over which it is left to settle first


def plan(situation: Situation) -> list[Waypoint]:
    subject, rehearsal = situation.subject, situation.rehearsal
    entity = situation.entities[subject]
    if not entity.handled and (entity.speed > MOVING or entity.spin > SPINNING):
        return []
    following = situation.milestones[1] if len(situation.milestones) > 1 else None
    if following and situation.row(following.condition.args[0]) != subject:
        following = None
    skill = following.skill if following else None
    square, slanted = holds(situation, subject), holds(situation, subject, slanted=True)
    if not square and not slanted:
        raise Setback("no_grasp", subject)
    spots = spots_for(situation, following.condition) if following and skill not in ("lift", "slide") else []
    ways = (
        list(islice(tracks(situation, following.condition), slide.MAX_TRACKS)) if following and skill == "slide" else []
    )
    from_object = situation.pose(subject).inverted()
    now = rehearsal.mark()

    def promising(hold: Hold) -> bool:
        in_hand = from_object.then(hold.pose)
        return not spots or any(spot.suits(in_hand) for spot in spots)

    def attempt(hold: Hold) -> list[Waypoint]:
        rehearse_grasp(situation, subject, hold)
        if spots and not situation.robot.wheeled:  # with wheels, it can stand elsewhere by then
            place.rehearse(situation, subject, hold.pose, hold.width, spots, whole_way=False)
        elif ways:
            slide.rehearse(situation, subject, hold.pose, hold.width, ways)
        elif following:
            lift.rehearse(situation, subject, hold.pose)
        rehearsal.rewind(now)
        return way_in(situation, subject, hold)

    options = (hold for group in (square, slanted) for hold in islice(filter(promising, group), MAX_HOLDS))
    return situation.first_that_works(options, attempt, subject)
