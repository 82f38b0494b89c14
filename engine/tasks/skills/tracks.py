"""Ways across the table for an object that stays on it."""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import cos, dist, hypot, pi, sin

from simgen.scenes.floor_plan import off_limits
from simgen.scenes.outlines import Outline
from simgen.scenes.spec import Condition
from simgen.tasks.motion.waypoints import Setback
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots import spots_for
from simgen.world.entities import middle

Point = tuple[float, float]

MARGIN = 0.02  # m by which it passes other things
SAMPLE = 0.02  # m
DETOURS = (0.1, 0.18, 0.27, 0.36)  # m from the object or from its goal, at which a corner is tried
ANGLES = [2 * pi * k / 12 for k in range(12)]
CORNER_COST = 0.08  # m of way
GOALS = 6
GOAL_COST = 0.1  # m of way that a unit of a spot's rank is worth


def tracks(situation: Situation, condition: Condition) -> Iterator[list[Point]]:
    """Clear ways for the subject's middle to where the condition holds, as their corners and end, shortest first."""
    subject = situation.row(condition.args[0])
    start: Point = middle(situation.entities[subject])[:2]
    own = situation.outline(subject)
    radius = hypot(own.half_x, own.half_y) + own.radius
    aboard = (subject, *situation.riders(subject))
    others = [
        *off_limits(situation.robot),
        *(situation.outline(row) for row in situation.objects() if row not in aboard),
    ]
    spots = sorted(spots_for(situation, condition), key=lambda s: GOAL_COST * s.rank + dist(s.middle[:2], start))
    goals = [spot.middle[:2] for spot in spots[:: len(spots) // GOALS + 1]]
    near, far = situation.robot.reach

    def gap(point: Point, other: Outline) -> float:
        return Outline(*point, radius=radius).gap(other)

    @cache
    def clear(a: Point, b: Point, goal: Point) -> bool:
        steps = int(dist(a, b) / SAMPLE) + 1
        points = [(a[0] + (b[0] - a[0]) * k / steps, a[1] + (b[1] - a[1]) * k / steps) for k in range(1, steps + 1)]
        # It may start or end nearer to something than it would pass it, but comes no nearer on the way.
        for other in others:
            least = min(MARGIN, gap(start, other) - 0.002, gap(goal, other) - 0.002)
            if gap(a, other) < dist(a, b) + MARGIN and any(gap(point, other) < least for point in points):
                return False
        return True

    def length(track: list[Point]) -> float:
        return sum(map(dist, [start, *track], track)) + CORNER_COST * len(track)

    def round_about(center: Point) -> list[Point]:
        ring = [(center[0] + d * cos(a), center[1] + d * sin(a)) for d in DETOURS for a in ANGLES]
        return [c for c in ring if near < hypot(*c) < 0.95 * far and dist(c, start) > DETOURS[0] / 2]

    def options() -> Iterator[list[Point]]:
        bent = [[corner, goal] for goal in goals[:3] for corner in (*round_about(start), *round_about(goal))]
        yield from sorted([*([goal] for goal in goals), *bent], key=length)
        firsts = [corner for corner in round_about(start) if clear(start, corner, goals[0])]
        lasts = [corner for corner in round_about(goals[0]) if clear(corner, goals[0], goals[0])]
        yield from sorted(([a, b, goals[0]] for a in firsts for b in lasts), key=length)

    found = False
    for track in options():
        if all(clear(a, b, track[-1]) for a, b in pairwise([start, *track])):
            found = True
            yield track
    if not found:
        raise Setback("blocked", subject, situation.nearest(subject))
