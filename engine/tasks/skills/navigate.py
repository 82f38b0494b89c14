"""Choose where a wheeled robot stands, and drive there round the furniture.

No milestone asks for it. Any skill that cannot be done from where the base is, is rehearsed from other places.
"""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from math import atan2, cos, dist, hypot, pi, remainder, sin

import numpy as np

from simgen.physics.solids import Vector
from simgen.physics.spatial import UP, add, clip, compose, times, turn
from simgen.scenes.floor_plan import ROAMING, table_outline
from simgen.scenes.outlines import Outline
from simgen.scenes.places import PLACES, is_table, workable_part
from simgen.scenes.relations import SUPPORTS
from simgen.tasks.motion.floor import CLEARANCE, Floor, Point
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import SHUT, Pose, Setback, Waypoint
from simgen.tasks.skills.grasping import ROUGH, STAND_OFF, way_out
from simgen.tasks.skills.lift import take_out
from simgen.tasks.skills.place import way_up
from simgen.tasks.skills.situation import Situation
from simgen.world.entities import middle
from simgen.world.predicates.hand import reach_point

BEARINGS = 24  # from which a place to stand is tried
DISTANCES = (0.5, 0.3, 0.7, 0.88, 0.12)  # from the nearest reach to the furthest, best first
MAX_STANCES = 10  # that are rehearsed
STRETCH_COST, ASKEW_COST = 3.0, 3.0  # m of driving that all of the reach is worth, and a radian off a front
IN_VIEW = 1.0  # rad to each side of straight ahead, within which it works without moving
TUCKED = 0.06  # m from the carrying pose
CARRYING = (
    (0.0, 0.0),
    (0.08, 0.0),
    (0.16, 0.0),
    (0.08, -0.08),
    (0.0, -0.16),
)  # m forward and up from home, to try in turn
OVER_FOCUS = 0.18  # m
STRIDE = 0.12  # m between checks of the arm and its load on the way
SAME_PLACE = 0.08  # m and rad

Plan = Callable[[Situation], list[Waypoint]]


def from_a_good_stance(situation: Situation, plan: Plan) -> list[Waypoint]:
    """The skill's own motion if it can be done from here. Else the arm is drawn in, and then the base drives."""
    entity, (focus, front) = situation.entities[situation.subject], _focus(situation)
    x, y, _ = situation.base.inverted().then(Pose(focus, situation.base.quat)).pos
    near, far = situation.reach
    mark, setback = situation.rehearsal.mark(), Setback("out_of_reach")
    working = entity.handled and not (entity.gripped and entity.loose)
    if working or (near < hypot(x, y) < far and abs(atan2(y, x)) < IN_VIEW):
        try:
            return plan(situation)
        except Setback as found:
            setback = found
            situation.rehearsal.rewind(mark)
    if setback.cause in ("no_grasp", "does_not_fit"):
        raise setback
    if working:
        return way_out(situation)
    return _draw_in(situation, focus) or _drive(situation, plan, focus, front)


def _focus(situation: Situation) -> tuple[Vector, float | None]:
    """Where the hand will work, and the bearing from there of the side from which it must come, if there is one."""
    subject, condition = situation.subject, situation.milestones[0].condition
    entity, name = situation.entities[subject], condition.args[-1]
    if not entity.loose:
        joint, x_axis = situation.shape(subject).joint, situation.yaw(int(entity.owner))
        return reach_point(entity), x_axis if joint and joint.kind != "lid" else None
    if entity.gripped and is_table(name):
        spans = workable_part(name if name in PLACES else PLACES[0], situation.robot.reach[1])
        return (sum(spans[0]) / 2, sum(spans[1]) / 2, 0.0), None
    point = middle(situation.entities[situation.row(name)] if entity.gripped else entity)
    shelter = situation.shelter_at(point) if condition.predicate in (*SUPPORTS, "grasped") else None
    return point, atan2(shelter.way[1], shelter.way[0]) if shelter else None


def _carrying_points(situation: Situation, focus: Vector) -> list[Vector]:
    """Over the chassis, and high enough for a load to clear where it is going."""
    rise = clip(focus[2] + OVER_FOCUS - situation.home.pos[2], 0.0, OVER_FOCUS)
    heading = Pose(situation.home.pos, situation.base.quat).raised(rise * bool(situation.entities.gripped.any()))
    return [heading.then(Pose((forward, 0.0, up), heading.quat)).pos for forward, up in CARRYING]


def _draw_in(situation: Situation, focus: Vector) -> list[Waypoint]:
    """Bring the tool over the chassis, with what it holds kept level. Empty if it is there."""
    subject, tool, points = situation.subject, situation.tool, _carrying_points(situation, focus)
    held = subject if situation.entities[subject].gripped else 0
    if min(dist(tool.pos, point) for point in points) < TUCKED:
        return []
    if held:
        first = take_out(situation, subject, tool, way_up(situation, subject))
        quats = [compose(turn(times(UP, yaw)), tool.quat) for yaw in (0.0, 0.8, -0.8)]
    else:
        first, quats = [], [situation.home.quat]
        with suppress(Setback):
            situation.rehearsal.creep(tool.raised(STAND_OFF), 0.0)
            first = [tool.raised(STAND_OFF)]
    route = situation.first_that_works(
        (Pose(point, quat) for quat in quats for point in points),
        lambda end: find_route(situation.rehearsal, (tool, *first)[-1], end, situation.home),
        subject,
    )
    return [Waypoint(pose, SHUT if held else situation.opening, ROUGH, holding=held) for pose in (*first, *route)]


def _drive(situation: Situation, plan: Plan, focus: Vector, front: float | None) -> list[Waypoint]:
    subject, rehearsal, scene = situation.subject, situation.rehearsal, situation.worlds.blueprint.scene
    held = subject if situation.entities[subject].gripped else 0
    furniture = [row for row in situation.objects() if scene.objects[row - 1].on_floor]
    mark, setback = rehearsal.mark(), Setback("out_of_reach", subject)
    if not (stances := _stances(situation, furniture, focus, front)):
        for row in sorted(furniture, key=lambda row: situation.outline(row).gap(Outline(*focus[:2])), reverse=True):
            if _stances(situation, [other for other in furniture if other != row], focus, front):
                raise Setback("no_way", subject, row)
        raise Setback("no_way", subject)
    for stance, corners in stances[:MAX_STANCES]:
        route = _with_headings(situation.stance, corners, stance[2])
        try:
            rehearsal.rewind(mark)
            rehearsal.afresh()
            plan(situation.standing_at(stance, held))
            rehearsal.rewind(mark)
            if held:
                rehearsal.ignore(situation.riders(held))
                rehearsal.carry(held, situation.tool.inverted().then(situation.pose(held)))
            for start, end in pairwise([situation.stance, *route]):
                for pose in np.linspace(start, end, 2 + int(dist(start, end) / STRIDE))[1:].tolist():
                    situation.standing_at(pose, held)
                    rehearsal.check(ROUGH)
        except Setback as found:
            setback = found
        else:
            opening = SHUT if held else situation.opening
            return [Waypoint(situation.tool, opening, ROUGH, holding=held, stance=pose) for pose in route]
    raise setback


def _stances(
    situation: Situation, furniture: list[int], focus: Vector, front: float | None
) -> list[tuple[Vector, list[Point]]]:
    """Places that face the focus and can be got to, each with its way there, best first."""
    (near, far), first = situation.reach, situation.random.uniform(0, 2 * pi)
    obstacles, ranked = [table_outline(situation.robot), *map(situation.outline, furniture)], []
    floor = Floor(obstacles, ROAMING, situation.robot.base.radius, situation.stance[:2])
    for bearing in (first + 2 * pi * k / BEARINGS for k in range(BEARINGS)):
        places = [add(focus, times((cos(bearing), sin(bearing), 0.0), near + s * (far - near)))[:2] for s in DISTANCES]
        free = np.flatnonzero(floor.room(np.array(places)) > 1.5 * CLEARANCE)[:2].tolist()
        for index in free:
            stance, share = (*places[index], bearing + pi), DISTANCES[index]
            turning = remainder(stance[2] - situation.stance[2], 2 * pi)
            if max(dist(stance[:2], situation.stance[:2]), abs(turning)) < SAME_PLACE:
                continue
            if way := floor.way_to(places[index]):
                askew = 0.0 if front is None else abs(remainder(bearing - front, 2 * pi))
                cost = way[0] + STRETCH_COST * abs(share - DISTANCES[0]) + ASKEW_COST * askew + situation.noise()
                ranked.append((cost, (stance[0], stance[1], situation.stance[2] + turning), way[1]))
    return [(stance, corners) for _, stance, corners in sorted(ranked)]


def _with_headings(start: Vector, corners: list[Point], yaw: float) -> list[Vector]:
    """It turns evenly over the whole way."""
    covered = np.cumsum([dist(a, b) + 1e-6 for a, b in pairwise([start[:2], *corners])])
    shares = (covered / covered[-1]).tolist()
    return [(*corner, start[2] + share * (yaw - start[2])) for corner, share in zip(corners, shares, strict=True)]
