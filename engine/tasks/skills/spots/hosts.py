"""Spots on or in another object: on its top, in its cavity or one of its compartments, or under its roof."""

from collections.abc import Iterator
from math import pi

from simgen.assets.affordances import Affordances, Area
from simgen.physics.spatial import add, rotate, times
from simgen.scenes.outlines import slack
from simgen.scenes.postures import lies_down, lies_flat
from simgen.scenes.spec import Condition
from simgen.tasks.motion.waypoints import Pose
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots.spot import HOVER, ROUNDS, YAWS, Spot, Stance, stances
from simgen.world.entities import to_world

WALL_GAP, SNUG_GAP = 0.007, 0.0012  # m to the host's own walls, and to those of a slot
HEADROOM = 0.004  # m under whatever shuts it
SETTLE_STEP = 0.004  # m by which a thing that is wider than a bowl's floor is raised until it is free
PERCH_COST = 30.0  # of rank, a metre off the floor
EXPOSED_MARGIN = 0.025  # m of a drawer's travel that its front panel and the cabinet's edge take up
BEHIND_MOUTH, DEEPER = 0.008, 0.04  # m further in than it must be, at least and at most
OUTSIDE = 0.03  # m from the mouth at which the way in starts


def upon(situation: Situation, condition: Condition) -> Iterator[Spot]:
    subject, host = map(situation.row, condition.args)
    shape = situation.shape(subject)
    rooms = [situation.row(f"{condition.args[1]}.{room}") for room in situation.shape(host).rooms] or [host]
    for posture in postures_for(shape, situation.shape(rooms[0])):
        found = [
            spot
            for stance in stances(situation, subject, posture)
            for room in rooms
            for spot in _spots(situation, condition, stance, room, few=len(rooms) > 1)
        ]
        if found:
            yield from found
            return


def postures_for(guest: Affordances, host: Affordances) -> list[str]:
    """How to try a guest in a place, in turn. No posture is the one that it has."""
    area = host.area
    assert area is not None
    if area.cradle and lies_down(guest):
        return ["lying"]
    if (host.is_drawer or area.door) and not area.roofed and lies_down(guest):
        return ["", "lying"]
    stands = area.height > max(guest.size[:2]) / 3 and not area.roofed and lies_flat(guest)
    return ["", "on_end"] if stands or area.snug else [""]


def exposed(area: Area, pulled: float) -> Area:
    """The part of a drawer's floor that is open to the sky when it is pulled out this far."""
    half = min(2 * area.half[0], pulled - EXPOSED_MARGIN) / 2
    return area.replace(center=add(area.center, (area.half[0] - half, 0, 0)), half=(half, area.half[1]))


def _spots(situation: Situation, condition: Condition, stance: Stance, host: int, few: bool) -> Iterator[Spot]:
    subject, entity, shape = situation.row(condition.args[0]), situation.entities[host], situation.shape(host)
    area, planned = shape.area, situation.worlds.blueprint.scene.planned
    assert area is not None
    scale, depth = float(entity.scale), area.height * float(entity.scale)
    lidded = any(c.predicate == "covering" and c.args[1] == condition.args[1] for c in planned)
    enclosed = bool(shape.is_drawer or area.roofed or area.door or lidded)
    if enclosed and stance.height > depth - HEADROOM:
        return
    if shape.is_drawer:
        area = exposed(area, float(entity.opening * entity.travel))
    guests = {c.args[0] for c in planned if c.args[1:] == condition.args[1:] and c.predicate in ("on", "inside")}
    shared, host_yaw = len(guests) > 1 and not few, situation.yaw(host)
    to_come = any(
        step.condition.args[1:] == condition.args[1:] and step.condition != condition for step in situation.milestones
    )
    way = rotate(situation.pose(host).quat, (1.0, 0.0, 0.0))
    # The hand has few ways in under a roof, so there it needs a wider choice.
    rounds = 1 if area.snug and not area.round else 3 if few else 4 * ROUNDS if area.roofed else ROUNDS
    for index in range(YAWS * rounds):
        yaw, spread = 2 * pi * index / YAWS, index // YAWS / (max(rounds, ROUNDS) - 1)
        if area.roofed:
            yaw += 2 * pi / YAWS * (index // YAWS * 0.382 % 1)
        outline = stance.outline(yaw)
        room = [side - (SNUG_GAP if area.snug else WALL_GAP) for side in slack(area, scale, outline)]
        tight = min(room) < 0
        if tight and (enclosed or area.snug or few or index >= YAWS):
            continue
        x, y = (
            0.0 if tight or (area.snug and side < WALL_GAP) else _offset(situation, spread, shared) * side
            for side in room
        )
        if area.roofed:
            # What goes in first goes further back, since the hand cannot reach past it.
            front = max(0.0, room[0] - BEHIND_MOUTH)
            inward = (
                situation.random.uniform(1 - spread, 1.0) * (front + room[0])
                if to_come
                else spread * situation.random.uniform(0, DEEPER)
            )
            x, y = max(-room[0], front - inward), y * (0.6 if shared else 0.5)
            spread = 4 * (1 - inward / (front + room[0] + 1e-6)) if to_come else spread
        center = to_world(entity, add(area.center, (x / scale, y / scale, 0.0)))
        spot = stance.at(*center, host_yaw + yaw, spread)
        if area.roofed:
            entry = area.half[0] * scale - x + outline.extent(1, 0) + OUTSIDE
            yield spot._replace(entry=entry, way=way, roofed=True, aside=y)
            continue
        raised = 0.0
        if tight:  # its weight and not its handle belongs over the middle
            shift = rotate(spot.pose.quat, times((*situation.shape(subject).center[:2], 0.0), stance.scale))
            spot = spot._replace(pose=spot.pose.shifted(shift), middle=add(spot.middle, shift))
        if tight and depth:
            # It may still nest in a flared vessel, or for `on`, rest on the rim.
            limit = 0.6 * depth if condition.predicate == "inside" else depth + HOVER
            if (raised := _resting_height(situation, subject, host, spot.pose, limit)) > limit:
                continue
        heap = (
            0.0
            if condition.predicate == "on" or area.snug
            else min(0.6 * depth, depth - stance.height - HEADROOM if enclosed else depth)
        )
        rank, entry = spread + PERCH_COST * raised, max(0.0, depth - raised)
        yield spot._replace(
            pose=spot.pose.raised(raised), entry=entry, rank=rank, heap=heap, snug=area.snug and min(room) < WALL_GAP
        )


def _offset(situation: Situation, spread: float, shared: bool) -> float:
    """From the middle (0) towards a wall (±1). With company to come, the best spots leave the middle free."""
    size = (0.8 - 0.8 * spread, 1 - 0.3 * spread) if shared else (0.5 * spread, 0.15 + 0.85 * spread)
    return (1 if situation.random.random() < 0.5 else -1) * situation.random.uniform(*size)


def _resting_height(situation: Situation, subject: int, host: int, pose: Pose, limit: float) -> float:
    """How far over `pose` the subject is first clear of the host's walls, or more than `limit`."""
    others = [row for row in range(len(situation.entities)) if row not in (subject, situation.entities[host].solid)]
    raised = 0.0
    while raised <= limit and situation.rehearsal.in_the_way(subject, pose.raised(raised + HOVER), WALL_GAP, others):
        raised += SETTLE_STEP
    return raised
