"""Draw the pose of an object whose start a relation decides."""

from math import cos, pi, sin

from simgen.scenes.bearings import gap_between
from simgen.scenes.compile import CompiledObject, CompiledScene
from simgen.scenes.layout.attempt import Attempt, Pose
from simgen.scenes.naming import owner_of
from simgen.scenes.outlines import outline_of, slack
from simgen.scenes.relations import SIDES
from simgen.scenes.spec import Condition

WALL_GAP = 0.004  # m between contents and the walls round them
OFF_CENTER = 0.75  # of the way to a wall that they may start, which leaves room for a finger
BESIDE_GAP = (0.04, 0.07)  # m between the outlines of two objects that start side by side
CROWDING_GAP = (0.012, 0.025)  # and when one is in the other's way
ASKEW = 0.025  # m by which they may be out of line
NEAR_MOUTH = (0.015, 0.035)  # m behind a covered cavity's mouth at which its contents start, where a hand can get them
HAND_HALF_WIDTH = 0.14  # m from its side walls: half a hand, and half of what that holds by the rim
BEFORE_DOOR = (0.09, 0.17)  # m from a front, past its handles, at which something blocks it

Draw = tuple[float, float, float]  # two numbers from 0 to 1, and a yaw


def beside(scene: CompiledScene, item: CompiledObject, anchor: Condition, attempt: Attempt, draw: Draw) -> Pose:
    """A pose on the table: at a host's side, between two, or in one's way."""
    name, (u, v, yaw) = owner_of(anchor.args[1]), draw
    host, at = attempt.outlines[name], attempt.layout.poses[name]
    if item.fixed:  # it must still face the arm
        yaw = pi + yaw / 8
    own = outline_of(attempt.bounds[item.id], attempt.scales[item.id], 0.0, 0.0, yaw)
    if anchor.predicate == "between":
        x, y, _ = gap_between(host, attempt.outlines[owner_of(anchor.args[2])])
        return Pose(x + (u - 0.5) * ASKEW - own.x, y + (v - 0.5) * ASKEW - own.y, 0.0, yaw)
    gaps, aside = BESIDE_GAP, (2 * v - 1) * ASKEW
    if anchor.predicate in SIDES:
        x, y, _ = SIDES[anchor.predicate]
    elif anchor.predicate == "blocking" and any(each.id == name and each.parts for each in scene.objects):
        x, y, gaps, aside = cos(at.yaw), sin(at.yaw), BEFORE_DOOR, (v - 0.5) * host.half_y
    else:
        x, y, aside = cos(2 * pi * v), sin(2 * pi * v), 0.0
        gaps = CROWDING_GAP if anchor.predicate == "blocking" else gaps
    distance = host.extent(x, y) + own.extent(x, y) + gaps[0] + u * (gaps[1] - gaps[0])
    return Pose(host.x + distance * x - aside * y - own.x, host.y + distance * y + aside * x - own.y, 0.0, yaw)


def upon(
    scene: CompiledScene, item: CompiledObject, anchor: Condition, attempt: Attempt, draw: Draw
) -> tuple[Pose | None, bool]:
    """A pose on or in the host, and whether that is only over its rim."""
    name, (u, v, yaw), shapes = anchor.args[1], draw, scene.affordances()
    lidded = any(r.predicate == "covering" and r.args[1] == name for r in scene.relations)
    shape, scale, at = shapes[name], attempt.scales[owner_of(name)], attempt.layout.poses[owner_of(name)]
    if shape.rooms:
        shape = shapes[f"{name}.{shape.rooms[int(1000 * u) % len(shape.rooms)]}"]
    area, bounds = shape.area, attempt.bounds[item.id]
    assert area is not None
    x, y, z = (scale * (a + b) for a, b in zip(shape.origin, area.center, strict=True))
    height, depth, perched = bounds.size[2] * attempt.scales[item.id], area.height * scale, False
    covering = anchor.predicate == "covering"
    if area.snug or (covering and not area.round):
        step = pi if covering else pi / 2
        yaw = round(yaw / step) * step
    own = outline_of(bounds, attempt.scales[item.id], 0.0, 0.0, yaw)
    room = [OFF_CENTER * (side - (0.0 if area.snug else WALL_GAP)) for side in slack(area, scale, own)]
    if covering:
        z += depth
    elif (shape.is_drawer or area.roofed or area.door or lidded) and height > depth - WALL_GAP:
        return None, False
    elif min(room) >= 0:
        # In a drawer it starts between the tall front panel and the part that stays under the cabinet.
        along = 0.15 + 0.4 * u if shape.is_drawer else 2 * u - 1
        if area.roofed:
            behind_mouth = NEAR_MOUTH[0] + u * (NEAR_MOUTH[1] - NEAR_MOUTH[0])
            along, room[0] = 1.0, max(0.0, room[0] / OFF_CENTER - behind_mouth)
            room[1] = min(room[1], max(0.0, area.half[1] * scale - HAND_HALF_WIDTH))
        x += along * room[0] - own.x + attempt.layout.openings.get(name, 0.0)
        y += (2 * v - 1) * room[1] - own.y
    elif depth:
        # Too wide for the floor, it may nest in a flared vessel, or for `on`, rest on the rim.
        mouth = area.model_copy(update={"half": tuple(half + area.flare for half in area.half)})
        nests = item.affordances.area is not None and item.affordances.area.flare > 0 and area.flare > 0
        if "." in name or (anchor.predicate == "inside" and not nests and min(slack(mouth, scale, own)) < WALL_GAP):
            return None, False
        z, perched = z + depth + 0.002, True
        yaw = round(yaw / (pi / 6)) * (pi / 6) if item.affordances.round else yaw  # so that facets meet facets
    c, s = cos(at.yaw), sin(at.yaw)
    return Pose(at.x + c * x - s * y, at.y + s * x + c * y, at.z + z, at.yaw + yaw), perched
