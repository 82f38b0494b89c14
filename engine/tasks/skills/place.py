"""Carry what is in the hand to a spot, set it down and let go. Stacking is the same, onto a small top."""

from collections.abc import Iterator

from simgen.physics.spatial import UP
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import SHUT, Pose, Setback, Waypoint
from simgen.tasks.skills.grasping import PRECISE, ROUGH, STAND_OFF, way_out
from simgen.tasks.skills.lift import take_up
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots import HOVER, Spot, spots_for
from simgen.world.entities import beyond_area, bottom, extent, middle, to_world

OVER_RIM = 0.02  # m
CLEARANCE = 0.0035  # m on the way down
FORESEEN_CLEARANCE = 0.006  # m when choosing a grasp, since the real one will differ a little
TOUCH_DOWN = 0.001  # m over the floor at which the fingers open
MAX_DROP = 0.11  # m that it may fall into a container, where the hand cannot follow it in
RELEASE = 0.022  # m by which the fingers open
MAX_SPOTS = 24
DESCENT_SPEED = 0.7


def plan(situation: Situation) -> list[Waypoint]:
    subject = situation.subject
    if not situation.entities[subject].gripped:
        return way_out(situation) if situation.entities[subject].handled else []
    spots = spots_for(situation, situation.milestones[0].condition)
    return rehearse(situation, subject, situation.tool, situation.opening, spots, whole_way=True)


def rehearse(
    situation: Situation, subject: int, tool: Pose, width: float, spots: list[Spot], whole_way: bool
) -> list[Waypoint]:
    """Find a spot that the hand can get to, holding the subject from `tool`.

    Without `whole_way` the route there is skipped, which is enough to choose a grasp by.
    """
    rehearsal = situation.rehearsal
    to_tool = situation.pose(subject).inverted().then(tool)
    released = min(situation.robot.max_opening, width + RELEASE)
    above = take_up(situation, subject, tool, _way_up(situation, subject))
    lifted = rehearsal.mark()
    drops: list[tuple[float, Spot]] = []

    def options() -> Iterator[tuple[Spot, float]]:
        """Every spot where it can be set down comes before any where it must be dropped."""
        ranked = sorted(spots, key=lambda spot: spot.rank + situation.strain(spot.pose.then(to_tool)))
        yield from ((spot, 0.0) for spot in ranked[:MAX_SPOTS])
        yield from ((spot, MAX_DROP) for drop, spot in sorted(drops) if drop <= min(MAX_DROP, spot.entry + HOVER))

    def attempt(option: tuple[Spot, float]) -> list[Waypoint]:
        spot, max_drop = option
        end = spot.pose.then(to_tool)
        height = max(STAND_OFF, spot.entry + OVER_RIM)
        rehearsal.jump(end.raised(height))
        rehearsal.set_opening(released)
        drop = TOUCH_DOWN
        try:
            rehearsal.creep(end.raised(HOVER), CLEARANCE if whole_way else FORESEEN_CLEARANCE)
        except Setback as setback:
            drop = HOVER + (1 - rehearsal.progress) * (height - HOVER)
            if setback.cause != "blocked" or not rehearsal.progress:
                raise
            if drop > max_drop:
                drops.append((drop, spot))
                raise
        if not whole_way:
            return []
        rehearsal.rewind(lifted)
        *corners, over = find_route(rehearsal, above, end.raised(height), situation.home)
        return [
            *(Waypoint(pose, SHUT, ROUGH, holding=subject) for pose in (above, *corners)),
            Waypoint(over, SHUT, 1.5 * PRECISE, holding=subject),
            Waypoint(end.raised(drop), SHUT, 0.6 * PRECISE, DESCENT_SPEED, holding=subject),
            Waypoint(end.raised(drop), released, ROUGH, settle=True),
            Waypoint(end.raised(max(height, drop + STAND_OFF)), released, ROUGH),
        ]

    return situation.first_that_works(options(), attempt, subject)


def _way_up(situation: Situation, subject: int) -> float:
    """How far to raise the subject before it moves sideways: off the ground, and over the rim of whatever it is in."""
    entity = situation.entities[subject]
    rims = [
        to_world(host, tuple(host.area_center))[2] + host.area_height * host.scale - bottom(entity)
        for row, host in enumerate(situation.entities)
        if row != subject and host.area_height and beyond_area(host, middle(entity)) < 0
    ]
    inside = [rim for rim in rims if 0 < rim < 2 * extent(entity, UP) + 0.16]
    return float(max(STAND_OFF, min(inside, default=0.0) + 2 * OVER_RIM))
