"""Carry what is in the hand to a spot, set it down and let go.

Stacking, inserting, hanging, reorienting, clearing and handling a lid are this motion with spots of their own.
"""

from collections.abc import Callable, Iterator

from simgen.physics.spatial import UP, cross, norm, sub, times, turn_between
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import SHUT, Pose, Setback, Waypoint
from simgen.tasks.skills.grasping import CLEARANCE as GRASP_CLEARANCE
from simgen.tasks.skills.grasping import PRECISE, ROUGH, STAND_OFF, loosened, way_out
from simgen.tasks.skills.lift import take_out
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots import HOVER, Spot, spots_for
from simgen.world.entities import beyond_area, bottom, extent, middle, to_world

OVER_RIM = 0.02  # m
CLEARANCE = 0.0035  # m on the way down
FORESEEN_CLEARANCE = 0.006  # m when choosing a grasp, since the real one will differ a little
SNUG_CLEARANCE = 0.0008  # m in a slot, or on a hook
TOUCH_DOWN = 0.001  # m over the floor at which the fingers open
MAX_DROP = 0.11  # m that it may fall into a container, where the hand cannot follow it in
RELEASE = 0.022  # m by which the fingers open
STAY_COST = 100.0  # of rank, a metre from the line that it is on already
LINED_UP = 0.02  # m, and ten times as many radians
MAX_SPOTS = 24
DESCENT_SPEED, SNUG_SPEED = 0.7, 0.3

Arrive = Callable[[Pose], None]


def plan(situation: Situation) -> list[Waypoint]:
    subject = situation.subject
    if not situation.entities[subject].gripped:
        return way_out(situation) if situation.entities[subject].handled else []
    if situation.holds_now() and situation.worlds.touching[situation.world, subject].any() and situation.retries:
        return way_out(situation)  # it got there by another way than was planned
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
    released = loosened(situation, width + RELEASE)
    height = way_up(situation, subject)
    aloft = (
        whole_way
        and height == STAND_OFF
        and not situation.worlds.touching[situation.world, subject].any()
        and bottom(situation.entities[subject]) > HOVER
    )
    departure = take_out(situation, subject, tool, 0.0 if aloft else height)
    lifted = rehearsal.mark()
    drops: list[tuple[float, Spot]] = []

    def cost(spot: Spot) -> float:
        end = spot.pose.then(to_tool)
        return (
            spot.rank
            + spot.awkwardness(end)
            + situation.strain(end)
            + aloft * STAY_COST * norm(cross(sub(end.pos, tool.pos), spot.way))
        )

    def options() -> Iterator[tuple[Spot, float]]:
        """Every spot where it can be set down comes before any where it must be dropped."""
        suited = [spot for spot in spots if spot.suits(to_tool, lenient=whole_way)]
        if not suited:
            raise Setback("out_of_reach", subject)
        ranked = sorted(suited, key=cost)
        yield from ((spot, 0.0) for spot in ranked[:MAX_SPOTS])
        yield from ((spot, MAX_DROP) for drop, spot in sorted(drops) if drop <= min(MAX_DROP, spot.entry + HOVER))

    def from_above(
        spot: Spot, end: Pose, clearance: float, max_drop: float, arrive: Arrive
    ) -> tuple[list[Pose], list[Pose]]:
        height = max(STAND_OFF, spot.entry + OVER_RIM)
        arrive(end.raised(height))
        rehearsal.set_opening(released)
        drop = TOUCH_DOWN
        try:
            rehearsal.creep(end.raised(HOVER), clearance)
        except Setback as setback:
            drop = HOVER + (1 - rehearsal.progress) * (height - HOVER)
            if setback.cause != "blocked" or not rehearsal.progress:
                raise
            if drop > max_drop:
                drops.append((drop, spot))
                raise
        return [end.raised(height), end.raised(drop)], [end.raised(max(height, drop + STAND_OFF))]

    def from_the_side(
        spot: Spot, end: Pose, clearance: float, _max_drop: float, arrive: Arrive
    ) -> tuple[list[Pose], list[Pose]]:
        last = end if spot.snug else end.raised(HOVER)
        outside = last.shifted(times(spot.way, spot.entry))
        arrive(outside)
        rehearsal.creep(last, clearance)
        rehearsal.set_opening(released)
        rehearsal.ignore([subject])
        retreat = [end.backed_off(STAND_OFF)]
        if spot.roofed:
            retreat.append(retreat[0].shifted(times(spot.way, max(spot.entry - STAND_OFF, OVER_RIM))))
        for pose in retreat:
            rehearsal.creep(pose, GRASP_CLEARANCE, leaving=True)
        return [outside, last, *([] if spot.snug else [end.raised(TOUCH_DOWN)])], retreat

    def attempt(option: tuple[Spot, float]) -> list[Waypoint]:
        spot, max_drop = option
        end = spot.pose.then(to_tool)
        clearance = SNUG_CLEARANCE if spot.snug else CLEARANCE if whole_way else FORESEEN_CLEARANCE
        enter = from_above if spot.way == UP else from_the_side
        (first, *_), _ = enter(spot, end, clearance, max_drop, rehearsal.jump)
        if not whole_way:
            return []
        rehearsal.rewind(lifted)
        *corners, _ = find_route(rehearsal, departure[-1], first, situation.home)
        # Again, with the elbow where the route left it.
        (first, *inside, last), retreat = enter(spot, end, clearance, max_drop, rehearsal.shift)
        speed, exact = (SNUG_SPEED, PRECISE / 4) if spot.snug else (DESCENT_SPEED, 1.5 * PRECISE)
        way = [
            *(Waypoint(pose, SHUT, PRECISE, holding=subject) for pose in departure[:-1]),
            *(Waypoint(pose, SHUT, ROUGH, holding=subject) for pose in (departure[-1], *corners)),
            Waypoint(first, SHUT, exact, holding=subject),
        ]
        lined_up = max(norm(sub(first.pos, tool.pos)), norm(turn_between(first.quat, tool.quat)) / 10) < LINED_UP
        if spot.roofed and not lined_up:  # there is so little room that the last stretch is planned from the mouth
            return way
        return [
            *way,
            *(Waypoint(pose, SHUT, PRECISE, speed, holding=subject) for pose in inside),
            Waypoint(last, SHUT, 0.6 * PRECISE, speed, holding=subject),
            Waypoint(last, released, ROUGH, settle=True),
            *(Waypoint(pose, released, 2 * PRECISE) for pose in retreat[:-1]),
            Waypoint(retreat[-1], released, ROUGH),
        ]

    return situation.first_that_works(options(), attempt, subject)


def way_up(situation: Situation, subject: int) -> float:
    """How far to raise the subject before it moves sideways: off the ground, and over the rim of whatever it is in."""
    entity = situation.entities[subject]
    rims = [
        to_world(host, tuple(host.area_center))[2] + host.area_height * host.scale - bottom(entity)
        for row, host in enumerate(situation.entities)
        if row != subject and host.area_height and beyond_area(host, middle(entity)) < 0
    ]
    inside = [rim for rim in rims if 0 < rim < 2 * extent(entity, UP) + 0.16]
    return float(max(STAND_OFF, min(inside, default=0.0) + 2 * OVER_RIM))
