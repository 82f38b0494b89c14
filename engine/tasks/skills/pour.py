"""Pour: hold a vessel at a slant, bring its lip over another, and tip it about that lip until it is empty."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from math import acos, atan2, cos, hypot, inf, pi, sin, tan
from typing import NamedTuple

from simgen.physics.solids import Quaternion, Vector
from simgen.physics.spatial import UP, add, compose, cross, quaternion, rotate, sub, times, turn, vector
from simgen.scenes.liquid import COUNT, HELD_VOLUME
from simgen.scenes.room import TABLE
from simgen.tasks.motion.routes import find_route
from simgen.tasks.motion.waypoints import SHUT, Pose, Setback, Waypoint
from simgen.tasks.skills import place
from simgen.tasks.skills.grasping import PRECISE, ROUGH, STAND_OFF, Hold, holds, rehearse_grasp, way_in
from simgen.tasks.skills.lift import take_out
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots import HOVER
from simgen.world.entities import beyond_area, to_world
from simgen.world.predicates.pouring import DREGS

TILTS = (0.0, 0.5, 0.85, 1.15, 1.4, 1.6, 1.8)  # rad
TIPPED, AT_HAND = 0.3, 0.04  # rad, and m from the other's rim, at which a vessel is being poured from
LIP_GAP = 0.018  # m over the other's rim
LEAD = 0.012  # m before the other's middle, since the stream leaves forwards
CLEARANCE, OUTSIDE_RIM = 0.005, 0.015  # m, and m beyond the other's rim or handle at which a foot may dip below it
HEADINGS, HEADINGS_TRIED, MAX_HOLDS = 12, 4, 24
BRIMFUL = 0.85  # of a vessel, past which a liquid does not fit in it
# Shares of full speed. At the first, a glass that is 0.7 full does not slop over.
CARRYING, TIPPING = 0.4, 0.3


class _Pour(NamedTuple):
    """A vessel that tips towards `way` about its `lip`, which has another's rim `back` metres behind it."""

    upright: Quaternion
    way: Vector
    lip: Vector
    back: float


def _tipped(situation: Situation, pour: _Pour, tilt: float) -> Pose:
    """The vessel's pose. Until it is level, its lip is raised so that its side or its foot clears the rim."""
    vessel = situation.entities[situation.subject]
    radius, height = float(vessel.half[1] * vessel.scale), float(2 * vessel.half[2] * vessel.scale)
    rise = min(height * cos(tilt), pour.back / tan(tilt) if tilt else inf) if tilt < pi / 2 else 0.0
    tipping = turn(times(cross(UP, pour.way), tilt))
    to_lip = rotate(tipping, add(times(pour.way, radius), times(UP, height)))
    return Pose(sub(add(pour.lip, times(UP, rise)), to_lip), compose(tipping, pour.upright))


def _tilt(situation: Situation) -> tuple[float, Vector, Quaternion]:
    """How far the vessel is tipped, towards which way, and its turn without that."""
    quat = situation.pose(situation.subject).quat
    x, y, z = rotate(quat, UP)
    tilt, way = acos(max(-1.0, min(z, 1.0))), (cos(atan2(y, x)), sin(atan2(y, x)), 0.0)
    return tilt, way, compose(turn(times(cross(UP, way), -tilt)), quat)


def _into(situation: Situation, host: int, upright: Quaternion, way: Vector) -> _Pour:
    other = situation.entities[host]
    rim = to_world(other, add(vector(other.area_center), times(UP, float(other.area_height))))
    lip = add(rim, sub(times(UP, LIP_GAP), times(way, LEAD)))
    return _Pour(upright, way, lip, float(other.half[:2].max() * other.scale) + OUTSIDE_RIM)


def _paths(situation: Situation, host: int, tool: Pose) -> Iterator[list[Pose]]:
    """The tool's poses through each pour that tips the vessel away from the hand, easiest first."""
    in_hand, upright = situation.pose(situation.subject).inverted().then(tool), _tilt(situation)[2]
    x, y, _ = rotate(tool.quat, UP)
    ranked = []
    for step in range(HEADINGS):
        yaw = turn(times(UP, 2 * pi * step / HEADINGS))
        pour = _into(situation, host, compose(yaw, upright), rotate(yaw, times((x, y, 0.0), 1 / (hypot(x, y) or 1.0))))
        path = [_tipped(situation, pour, tilt).then(in_hand) for tilt in TILTS]
        ranked.append((situation.strain(path[0]) + situation.strain(path[-1]) + situation.noise(), path))
    return (path for _, path in sorted(ranked))


def _rehearse(situation: Situation, path: Sequence[Pose]) -> None:
    for pose in path:
        situation.rehearsal.travel(pose, CLEARANCE, CLEARANCE, CLEARANCE)


def _check_room(situation: Situation, host: int) -> None:
    other = situation.entities[host]
    foot, rim = other.area_half[0], other.area_half[0] + other.area_flare
    room = pi / 3 * other.area_height * (foot**2 + foot * rim + rim**2) * other.scale**3
    if situation.worlds.batch.userdata[situation.world, COUNT] * HELD_VOLUME > BRIMFUL * room:
        raise Setback("does_not_fit", situation.subject, host)


def pick(situation: Situation) -> list[Waypoint]:
    """Take a hold from which the pour that follows can be done."""
    subject, rehearsal = situation.subject, situation.rehearsal
    host = situation.row(situation.milestones[1].condition.args[1])
    if situation.entities[subject].liquid <= DREGS:
        raise Setback("spilled", subject, host)
    _check_room(situation, host)
    now = rehearsal.mark()

    def tip(path: list[Pose]) -> None:
        rehearsal.jump(path[0])
        _rehearse(situation, path)

    def attempt(hold: Hold) -> list[Waypoint]:
        rehearse_grasp(situation, subject, hold)
        take_out(situation, subject, hold.pose, place.way_up(situation, subject))
        paths = islice(_paths(situation, host, hold.pose), HEADINGS if situation.retries else HEADINGS_TRIED)
        situation.first_that_works(paths, tip, subject)
        rehearsal.rewind(now)
        return way_in(situation, subject, hold)

    return situation.first_that_works(holds(situation, subject, slanted=True)[:MAX_HOLDS], attempt, subject)


def plan(situation: Situation) -> list[Waypoint]:
    subject, host = map(situation.row, situation.milestones[0].condition.args)
    vessel, (tilt, way, upright) = situation.entities[subject], _tilt(situation)
    if tilt > TIPPED and beyond_area(situation.entities[host], situation.tool.pos) < AT_HAND:
        if vessel.spilled > 3 * DREGS:
            raise Setback("spilled", subject, host)
        in_hand, pour = situation.pose(subject).inverted().then(situation.tool), _into(situation, host, upright, way)
        rest = [_tipped(situation, pour, each).then(in_hand) for each in TILTS if each > tilt + TIPPED / 3]
        return [Waypoint(pose, SHUT, 2 * PRECISE, TIPPING, holding=subject) for pose in rest]
    departure = take_out(situation, subject, situation.tool, place.way_up(situation, subject))

    def attempt(path: list[Pose]) -> list[Waypoint]:
        route = find_route(situation.rehearsal, departure[-1], path[0], _held_level(situation))
        _rehearse(situation, path)
        return [
            *(Waypoint(pose, SHUT, ROUGH, CARRYING, holding=subject) for pose in (*departure, *route)),
            *(Waypoint(pose, SHUT, 2 * PRECISE, TIPPING, holding=subject) for pose in path[1:]),
        ]

    return situation.first_that_works(_paths(situation, host, situation.tool), attempt, subject)


def _held_level(situation: Situation) -> Pose:
    """The arm's home, but with the hand as it is, so that no route by way of it tips the vessel."""
    return Pose(situation.home.pos, situation.tool.quat)


def carry(situation: Situation) -> list[Waypoint]:
    """`place`, for a vessel that may hold a liquid: upright and slowly. One that was poured from is first righted."""
    subject, (tilt, way, upright) = situation.subject, _tilt(situation)
    vessel = situation.entities[subject]
    if vessel.gripped and tilt > 2 * TIPPED:
        radius, height = float(vessel.half[1] * vessel.scale), float(2 * vessel.half[2] * vessel.scale)
        lip = add(
            rotate(turn(times(cross(UP, way), tilt)), add(times(way, radius), times(UP, height))), vector(vessel.pos)
        )
        pour = _Pour(upright, way, sub(lip, times(UP, max(0.0, height * cos(tilt)))), inf)
        in_hand = situation.pose(subject).inverted().then(situation.tool)
        back = [_tipped(situation, pour, each).then(in_hand) for each in TILTS[4::-2] if each < tilt]
        return [Waypoint(pose, SHUT, ROUGH, holding=subject) for pose in back]
    if vessel.liquid <= DREGS:
        if vessel.gripped and situation.milestones[0].condition.args[1:] == (TABLE,):
            now = situation.rehearsal.mark()
            with suppress(Setback):
                return _put_back(situation)
            situation.rehearsal.rewind(now)
        return place.plan(situation)
    situation.home = _held_level(situation)
    return [each._replace(speed=min(each.speed, CARRYING)) if each.holding else each for each in place.plan(situation)]


def _put_back(situation: Situation) -> list[Waypoint]:
    """Set it down as it stood at the start, which the wrist can do again however the pour has wound it."""
    subject, rehearsal = situation.subject, situation.rehearsal
    vessel = situation.entities[subject]
    if abs(vessel.start_bottom) > PRECISE:  # it did not stand on the table
        raise Setback("no_room", subject)
    in_hand = situation.pose(subject).inverted().then(situation.tool)
    end = Pose(vector(vessel.start_pos), quaternion(vessel.start_quat)).then(in_hand).raised(place.TOUCH_DOWN)
    take_out(situation, subject, situation.tool, 0.0)
    route = find_route(rehearsal, situation.tool, end.raised(STAND_OFF), situation.home)
    rehearsal.creep(end.raised(HOVER), CLEARANCE)
    released = min(situation.arm.gripper.max_opening, situation.opening + place.RELEASE)
    return [
        *(Waypoint(pose, SHUT, ROUGH / 2, holding=subject) for pose in route),
        Waypoint(end, SHUT, PRECISE / 2, place.DESCENT_SPEED, holding=subject),
        Waypoint(end, released, ROUGH, settle=True),
        Waypoint(end.raised(STAND_OFF), released, ROUGH),
    ]
