"""Lay a rope along a curve: lift it by one end until it hangs, and pay it out from above, tail first."""

from collections.abc import Callable, Iterator
from itertools import product
from math import atan2, pi, remainder

import numpy as np

from simgen.physics.spatial import UP, compose, cross, rotate, times, turn, vector
from simgen.tasks.motion.waypoints import Pose, Setback, Waypoint
from simgen.tasks.skills.grasping import way_out
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.soft.pinching import SETTLING, level, marks_of, on_rope, pinch_and_lead

INSET = 0.5  # links from the end. A pinch on a joint lets both links swivel
TRAILING = 0.012  # m of it that stay on the table, so that it does not swing
RUN_UP = 0.07  # m along which that tail is dragged into line
POINTS, SPEED = 12, 0.55
LOOP, LOOP_TURN = 0.03, 3.55  # m from a post's side, and the radians for which it follows that circle
HEADINGS = 8
CLEAR = 0.015  # m between the curve and any other object

Curve = np.ndarray  # `POINTS` + 1 evenly spaced points on the table, from the tail to the head


def _line(center: np.ndarray, way: np.ndarray, length: float) -> Curve:
    return np.asarray(center[:2] + np.linspace(-length / 2, length / 2, POINTS + 1)[:, None] * way[:2])


def _along(situation: Situation, host: int, length: float) -> Iterator[Curve]:
    pos, quat = situation.pose(host)
    for side in (1.0, -1.0):
        yield _line(np.array(pos), np.array(rotate(quat, (0.0, side, 0.0))), length)


def _straight(situation: Situation, _host: int, length: float) -> Iterator[Curve]:
    for angle in situation.yaw(situation.subject) + np.arange(HEADINGS) * 2 * pi / HEADINGS:
        yield _line(marks_of(situation).mean(axis=0), np.array([np.cos(angle), np.sin(angle)]), length)


def _around(situation: Situation, host: int, length: float) -> Iterator[Curve]:
    """A hairpin, whose legs draw together."""
    post = situation.entities[host]
    radius = float(post.half[0] * post.scale) + LOOP
    along = np.linspace(-length / 2, length / 2, POINTS + 1)
    arc = np.clip(along / radius, -LOOP_TURN / 2, LOOP_TURN / 2)
    points = np.exp(1j * arc) * (radius + 1j * (along - arc * radius))
    for heading, hand in product(np.arange(HEADINGS) * 2 * pi / HEADINGS, (1, -1)):
        turned = points[::hand] * np.exp(1j * heading)
        yield post.pos[:2] + np.column_stack([turned.real, turned.imag])


_CURVES: dict[str, Callable[[Situation, int, float], Iterator[Curve]]] = {
    "along": _along,
    "straight": _straight,
    "around": _around,
}


def plan(situation: Situation) -> list[Waypoint]:
    subject, condition = situation.subject, situation.milestones[0].condition
    entity, marks, host = situation.entities[subject], marks_of(situation), situation.row(condition.args[-1])
    if entity.handled:
        return way_out(situation)
    if entity.speed > SETTLING:
        return []
    length = float(entity.rest_size[0] - entity.rest_size[2])
    curves = list(_CURVES[condition.predicate](situation, host, length))
    blockers = [_in_the_way(situation, curve, (subject, host)) for curve in curves]
    if all(blockers):
        raise Setback("blocked", subject, blockers[0])
    options = []
    for curve, rope, side in product(
        (curve for curve, blocker in zip(curves, blockers, strict=True) if not blocker), (marks, marks[::-1]), (1, -1)
    ):
        outwards = level(rope[0] - rope[1])
        hold, opening = on_rope(situation, rope[0] + INSET * (rope[1] - rope[0]), times(cross(UP, outwards), side))
        path = _path(hold, atan2(outwards[1], outwards[0]), rope, curve, length)
        detour = np.linalg.norm(curve[0] - rope[:, :2].mean(axis=0))
        cost = situation.strain(hold) + situation.strain(path[-1]) + 4 * detour + situation.noise()
        options.append((cost, hold, opening, path))
    return situation.first_that_works(
        sorted(options), lambda option: pinch_and_lead(situation, *option[1:], SPEED), subject
    )


def _path(hold: Pose, heading: float, rope: np.ndarray, curve: Curve, length: float) -> list[Pose]:
    """The wrist turns while the rope hangs, so that the end in the fingers lies along the curve too."""
    inset = INSET * length / (len(rope) - 1)
    first, last = (np.array(level(way))[:2] for way in (curve[1] - curve[0], curve[-1] - curve[-2]))
    twist, hanging = remainder(atan2(last[1], last[0]) - heading, 2 * pi), length - inset

    def pose(point: np.ndarray, height: float, turned: float = 1.0) -> Pose:
        return Pose(vector((*point, hold.pos[2] + height)), compose(turn(times(UP, turned * twist)), hold.quat))

    top, entry = hanging - TRAILING, curve[0] + (TRAILING - RUN_UP) * first
    lifted = (rope[:, :2].mean(axis=0) + entry) / 2
    paying_out = [
        pose(point, hanging - along)
        for point, along in zip(curve, np.linspace(0, length, len(curve)), strict=True)
        if TRAILING < along < hanging - inset
    ]
    return [
        hold.raised(2 * inset),
        pose(lifted, top, 0.5),
        pose(entry, top),
        *paying_out,
        pose(curve[-1] - inset * last, 0.002),
    ]


def _in_the_way(situation: Situation, curve: Curve, but: tuple[int, ...]) -> int:
    """The row of an object that stands on the curve, or 0."""
    own = situation.outline(situation.subject)._replace(half_x=0.0, half_y=0.0, radius=CLEAR)
    for row in situation.objects():
        other = situation.outline(row)
        if row not in but and any(own._replace(x=x, y=y).gap(other) < 0 for x, y in curve.tolist()):
            return row
    return 0
