"""Where an object could stand so that a condition holds. The hand is not considered here."""

from collections import Counter
from collections.abc import Iterator
from math import atan2, cos, pi, sin
from typing import NamedTuple

from simgen.assets.affordances import Area
from simgen.physics.spatial import UP, add, compose, norm, rotate, sub, times, turn, vector
from simgen.scenes.layout import with_sweep
from simgen.scenes.outlines import Outline, outline_of, slack
from simgen.scenes.relations import BESIDE, SIDES
from simgen.scenes.spec import Condition
from simgen.tasks.motion.waypoints import Pose, Setback
from simgen.tasks.skills.situation import Situation
from simgen.world.entities import TABLE_ROW, bottom, extent, middle, to_world
from simgen.world.predicates.beside import MAX_GAP, MIN_LANE, NEXT_TO_GAP

YAWS = 12
ROUNDS = 5  # of positions for each yaw, each further from the middle than the last
HOVER = 0.009  # m over its resting place at which a spot is checked, clear of the floor
WALL_GAP = 0.007  # m to the host's own walls
NEIGHBOUR_GAP = 0.012  # m to anything else
HEADROOM = 0.004  # m under a closed drawer's ceiling
SETTLE_STEP = 0.004  # m by which a thing that is wider than a bowl's floor is raised until it is free
GAP_MARGIN = 0.012  # m inside the range of gaps that counts as beside something
EASY_REACH = 0.85  # of the longest
STRETCH_COST, PERCH_COST = 12.0, 30.0  # of rank, a metre past easy reach and a metre off the floor
FALLEN = 0.8  # the cosine of the tilt past which an object is set down as it lies, and not upright
EXPOSED_MARGIN = 0.025  # m of a drawer's travel that its front panel and the cabinet's edge take up


class Spot(NamedTuple):
    """The object must come straight down from `entry` over `pose`. A lower `rank` is better."""

    pose: Pose
    entry: float
    rank: float


def spots_for(situation: Situation, condition: Condition) -> list[Spot]:
    """Raises `Setback` if there is none."""
    subject, host = (situation.row(name) for name in condition.args)
    if condition.predicate in BESIDE:
        found, ground = _beside(situation, subject, host, SIDES.get(condition.predicate)), TABLE_ROW
    elif host == TABLE_ROW:
        found, ground = _on_table(situation, subject), TABLE_ROW
    else:
        found, ground = _upon(situation, subject, host, condition), host
    own = [ground, int(situation.entities[ground].owner), TABLE_ROW, *situation.riders(subject)]
    spots, blockers = [], Counter[int]()
    for spot in found:
        blocker = situation.rehearsal.in_the_way(subject, spot.pose.raised(HOVER), NEIGHBOUR_GAP, but=own)
        if blocker is None or (ground and situation.entities[blocker].owner == situation.entities[ground].owner):
            stretch = max(0.0, norm(spot.pose.pos) - EASY_REACH * situation.robot.reach[1])
            spots.append(spot._replace(rank=spot.rank + STRETCH_COST * stretch))
        else:
            blockers[blocker] += 1
    if spots:
        return spots
    raise (
        Setback("blocked", subject, blockers.most_common(1)[0][0])
        if blockers
        else Setback("does_not_fit", subject, host)
    )


def exposed(area: Area, pulled: float) -> Area:
    """The part of a drawer's floor that is open to the sky when it is pulled out this far."""
    half = min(2 * area.half[0], pulled - EXPOSED_MARGIN) / 2
    return area.replace(center=add(area.center, (area.half[0] - half, 0, 0)), half=(half, area.half[1]))


def _yaw(pose: Pose) -> float:
    x, y, _ = rotate(pose.quat, (1.0, 0.0, 0.0))
    return atan2(y, x)


def _outline(situation: Situation, subject: int, yaw: float) -> Outline:
    return outline_of(situation.shape(subject), float(situation.entities[subject].scale), 0.0, 0.0, yaw)


def _standing(situation: Situation, subject: int, x: float, y: float, floor: float, yaw: float) -> Pose:
    """The subject's pose with its middle over (x, y) and its bottom on `floor`."""
    entity, now = situation.entities[subject], situation.pose(subject)
    if rotate(now.quat, UP)[2] > FALLEN:
        quat, height = turn(times(UP, yaw)), float(entity.half[2] * entity.scale)
    else:
        quat, height = compose(turn(times(UP, yaw)), now.quat), extent(entity, UP)
    return Pose(add((x, y, floor + height), rotate(quat, times(vector(entity.center), -float(entity.scale)))), quat)


def _beside(situation: Situation, subject: int, host: int, side: tuple[float, ...] | None) -> Iterator[Spot]:
    entity, random = situation.entities[host], situation.random
    # Any side will do for `next_to`, but furniture hides all but the one that faces the arm.
    towards_arm = atan2(*sub(situation.home.pos, middle(entity))[1::-1])
    arc = pi if entity.dof >= 0 else pi / 4
    for index in range(ROUNDS * YAWS):
        yaw, spread = 2 * pi * index / YAWS, index // YAWS / (ROUNDS - 1)
        angle = atan2(side[1], side[0]) if side else towards_arm + random.uniform(-1, 1) * arc
        x, y = cos(angle), sin(angle)
        widest = (MAX_GAP if side else NEXT_TO_GAP) - GAP_MARGIN
        gap = GAP_MARGIN + random.uniform(0.1 + 0.5 * spread, 0.3 + 0.7 * spread) * (widest - GAP_MARGIN)
        distance = extent(entity, (x, y, 0.0)) + _outline(situation, subject, yaw).extent(x, y) + gap
        lane = max(MIN_LANE, extent(entity, (-y, x, 0.0))) - 2 * GAP_MARGIN
        aside = lane * spread * random.uniform(-1, 1) if side else 0.0
        center = add(middle(entity), (distance * x - aside * y, distance * y + aside * x, 0.0))
        yield Spot(_standing(situation, subject, center[0], center[1], bottom(entity), yaw), 0.0, spread)


def _on_table(situation: Situation, subject: int) -> Iterator[Spot]:
    """Anywhere in easy reach that is clear of the rest, and of where drawers slide."""
    near, far = situation.robot.reach
    taken = [
        outline_of(with_sweep(item), float(situation.entities[row].scale), *pose.pos[:2], _yaw(pose))
        for row, item in enumerate(situation.worlds.blueprint.scene.objects, start=1)
        if row != subject and (pose := situation.pose(row))
    ]
    for index in range(2 * ROUNDS * YAWS):
        yaw, bearing = 2 * pi * index / YAWS, situation.random.uniform(-1, 1)
        distance = near + (far - near) * situation.random.uniform(0.25, 0.7)
        x, y = distance * cos(bearing), distance * sin(bearing)
        outline = _outline(situation, subject, yaw)._replace(x=x, y=y)
        if all(outline.gap(other) > situation.worlds.blueprint.scene.clearance for other in taken):
            yield Spot(_standing(situation, subject, x, y, 0.0, yaw), 0.0, abs(bearing))


def _upon(situation: Situation, subject: int, host: int, condition: Condition) -> Iterator[Spot]:
    entity, area = situation.entities[host], situation.shape(host).area
    assert area is not None
    scale, depth = float(entity.scale), area.height * float(entity.scale)
    if entity.travel:
        if situation.shape(subject).size[2] * situation.entities[subject].scale > depth - HEADROOM:
            return
        area = exposed(area, float(entity.opening * entity.travel))
    shared = sum(step.condition.args[1:] == condition.args[1:] for step in situation.worlds.blueprint.milestones) > 1
    host_yaw = _yaw(situation.pose(host))
    for index in range(ROUNDS * YAWS):
        yaw, spread = 2 * pi * index / YAWS, index // YAWS / (ROUNDS - 1)
        room = [side - WALL_GAP for side in slack(area, scale, _outline(situation, subject, yaw))]
        snug = min(room) < 0
        if snug and (entity.travel or spread):
            continue
        x, y = (0.0 if snug else _offset(situation, spread, shared) * side / scale for side in room)
        center = to_world(entity, add(area.center, (x, y, 0.0)))
        pose, raised = _standing(situation, subject, *center, host_yaw + yaw), 0.0
        if snug and depth:
            # It may still nest in a flared vessel, or for `on`, rest on the rim.
            limit = 0.6 * depth if condition.predicate == "inside" else depth + HOVER
            if (raised := _resting_height(situation, subject, host, pose, limit)) > limit:
                continue
        yield Spot(pose.raised(raised), max(0.0, depth - raised), spread + PERCH_COST * raised)


def _offset(situation: Situation, spread: float, shared: bool) -> float:
    """From the middle (0) towards a wall (±1). With company to come, the best spots leave the middle free."""
    size = (0.8 - 0.8 * spread, 1 - 0.3 * spread) if shared else (0.5 * spread, 0.15 + 0.85 * spread)
    return float(situation.random.choice((-1, 1)) * situation.random.uniform(*size))


def _resting_height(situation: Situation, subject: int, host: int, pose: Pose, limit: float) -> float:
    """How far over `pose` the subject is first clear of the host's walls, or more than `limit`."""
    others = [row for row in range(len(situation.entities)) if row not in (subject, host)]
    raised = 0.0
    while raised <= limit and situation.rehearsal.in_the_way(subject, pose.raised(raised + HOVER), WALL_GAP, others):
        raised += SETTLE_STEP
    return raised
