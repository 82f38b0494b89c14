"""Where objects start when the task does not say: in the robot's reach, and clear of the furniture."""

from collections.abc import Sequence
from math import atan2, copysign, pi, sqrt

from simgen.assets import FAMILIES
from simgen.physics.solids import ORIGIN, Span
from simgen.robots import Robot
from simgen.scenes.floor_plan import floor_regions
from simgen.scenes.naming import owner_of, parts_of, resolved
from simgen.scenes.places import PLACES, is_table, workable_part
from simgen.scenes.relations import PLACINGS, SIDES
from simgen.scenes.spec import Condition, Region, Scene, SceneObject

# In units of the robot's longest reach, for the left side. Furniture cannot take any yaw, since it must face the arm.
# A chest of drawers faces across, where it hides nothing from the front camera and its drawers open along the arm's
# sweep. What is reached into stands further off and faces the base, so that the forearm goes straight in.
_ACROSS = ((0.48, 0.78), (0.53, 0.83))
_FACING = ((0.78, 1.07), (0.54, 0.83))
_FACING_OPEN = ((0.62, 0.91), (0.52, 0.81))  # with no door to swing towards the base
_FACING_YAW = -2.25
_BEHIND = ((1.0, 1.29), (-0.15, 0.15))  # for a third piece
# For low things that are worked from above: the first, second and so on, without and with a tall piece on the left.
_LEFT, _RIGHT, _MIDDLE = ((0.58, 0.87), (0.14, 0.48)), ((0.58, 0.87), (-0.5, -0.16)), ((0.62, 0.91), (-0.17, 0.17))
_FAR_LEFT, _FAR_RIGHT = ((0.08, 0.42), (0.58, 0.87)), ((0.08, 0.42), (-0.87, -0.58))
_NEAR = ((_LEFT, _RIGHT, _FAR_LEFT, _FAR_RIGHT, _MIDDLE), (_RIGHT, _FAR_RIGHT, _MIDDLE), (_MIDDLE,))
_NEAR_DEPTH = 0.1  # m from its middle to its front, past which it stands further back, for the sake of its controls
_ASIDE_TURN, _NEAR_TURN = 0.3, 0.45  # rad to either side
_GUIDES = {"line": ((0.52, 0.76), (-0.02, 0.3)), "post": ((0.5, 0.8), (0.0, 0.4))}  # a rope reaches all round them
_OPEN_TABLE = ((0.45, 0.85), (-0.36, 0.36))
_BESIDE_FURNITURE = ((0.42, 0.82), (-0.58, -0.08))
_AMONG_FURNITURE = ((0.2, 0.9), (-0.72, 0.5))
_WIDEST = ((0.05, 0.97), (-0.9, 0.9))
_MAKE_WAY = 0.12
_ROOM_PER_FOOTPRINT = 2.2  # of region, so that random placement seldom jams


def with_regions(scene: Scene, robot: Robot, wanted: Sequence[Condition] = ()) -> Scene:
    """Give a region to every object that has neither one nor a start relation that places it.

    Args:
        wanted: What the task will ask for. An object that is to have something at one side starts towards the other,
            and the furniture that is used gets the best places.
    """
    relations, wanted, reach = resolved(scene, scene.relations), resolved(scene, wanted), robot.reach[1]
    placed = {r.args[0] for r in relations if places(r)}
    waiting = [item for item in scene.objects if not item.region and item.id not in placed]
    if not waiting:
        return scene
    at_places = {r.args[0]: r.args[1] for r in relations if r.args[-1] in PLACES}
    apart = {c.args[0] for c in scene.ruled_out}
    sides = {owner_of(c.args[1]): SIDES[c.predicate] for c in (*relations, *wanted) if c.predicate in SIDES}
    used = {owner_of(name) for c in (*relations, *wanted) for name in c.args if "." in name}
    across_the_room = floor_regions([item for item in waiting if FAMILIES[item.category].on_floor])
    fixed = (item for item in waiting if not item.movable and item.id not in across_the_room)
    furniture = sorted(fixed, key=lambda item: item.id not in used)
    aside = [item.id for item in furniture if _stands_aside(scene, item)]
    near = [item.id for item in furniture if item.id not in aside]
    sizes = [item.nominal_size for item in scene.objects if item.movable and not item.region and not item.fits]
    needed = _ROOM_PER_FOOTPRINT * sum((size[0] + scene.clearance) * (size[1] + scene.clearance) for size in sizes)
    x, y = (_OPEN_TABLE, _BESIDE_FURNITURE, _AMONG_FURNITURE)[min(2, len(furniture))]
    growth = max(1.0, sqrt(needed / ((x[1] - x[0]) * (y[1] - y[0]) * reach**2)))
    x, y = _grown(x, growth, _WIDEST[0]), _grown(y, growth, _WIDEST[1])
    # The first piece of furniture stands on the left, unless something must go further left than it.
    left = -1 if furniture and sides.get((aside or near)[0], ORIGIN)[1] > 0 else 1

    def span(edges: Span, factor: float, shift: float = 0.0) -> Span:
        low, high = sorted(round((factor * edge - shift) * reach, 3) for edge in edges)
        return low, high

    def turning(yaw: float, by: float) -> Span:
        return round(yaw - by, 4), round(yaw + by, 4)

    def region(name: str) -> Region:
        if name in across_the_room:
            return across_the_room[name]
        side, kinds = sides.get(name, ORIGIN), {p.joint.kind for p in parts_of(scene, name).values() if p.joint}
        if name in at_places:
            spans = workable_part(at_places[name], reach)
            return Region(x=spans[0], y=spans[1], yaw=turning(pi, _NEAR_TURN if name in near + aside else pi))
        if (guide := _GUIDES.get(scene.object(name).category)) and name == near[0]:
            return Region(x=span(guide[0], 1), y=span(guide[1], left), yaw=turning(pi, 2 * _NEAR_TURN))
        if name in near:
            slots = _NEAR[min(2, len(aside))]
            (along, across), hand = slots[near.index(name) % len(slots)], left
            back = max(0.0, scene.object(name).nominal_size[0] / 2 - _NEAR_DEPTH) / reach if "knob" in kinds else 0.0
            back = -_MAKE_WAY / 1.5 if "lid" in kinds else back  # which ends high up
            spans = span(along, 1, 1.5 * _MAKE_WAY * side[0] - back), span(across, hand, _MAKE_WAY * side[1])
            bearing = atan2(sum(spans[1]), sum(spans[0]))
            # A wrist rolls further than it pitches, so a hinged lid opens sideways.
            yaw = (
                bearing - copysign(pi / 2, bearing)
                if "lid" in kinds
                else pi + (0.5 if abs(bearing) < 1 else 0.8) * bearing
            )
            return Region(x=spans[0], y=spans[1], yaw=turning(yaw, _NEAR_TURN))
        if name in apart:  # which needs room to be plainly somewhere else
            return Region(x=span(_AMONG_FURNITURE[0], 1), y=span(_AMONG_FURNITURE[1], left))
        if name not in aside:
            return Region(x=span(x, 1, _MAKE_WAY * side[0]), y=span(y, left, _MAKE_WAY * side[1]))
        if aside.index(name) > 1 or any(abs(y) > radius for _, y, radius in robot.base.footprints):  # a foot is there
            return Region(x=span(_BEHIND[0], 1), y=span(_BEHIND[1], 1), yaw=turning(pi, _ASIDE_TURN))
        hand, slides = -left if aside.index(name) else left, "drawer" in kinds
        along, across = _ACROSS if slides else _FACING if "door" in kinds else _FACING_OPEN
        return Region(
            x=span(along, 1, (3 if side[0] > 0 else 1.5) * _MAKE_WAY * side[0]),
            y=span(across, hand),
            yaw=turning(hand * (-pi / 2 if slides else _FACING_YAW), _ASIDE_TURN),
        )

    return scene.replace(objects=[o.replace(region=region(o.id)) if o in waiting else o for o in scene.objects])


def places(relation: Condition) -> bool:
    """Whether a start relation decides where its subject is."""
    return (
        relation.predicate in PLACINGS
        and relation.predicate not in ("off", "clear_of")
        and not is_table(relation.args[1])
    )


def _stands_aside(scene: Scene, item: SceneObject) -> bool:
    """Whether it is tall, and is worked from its front."""
    return any(part.is_drawer or (part.area and part.area.roofed) for part in parts_of(scene, item.id).values())


def _grown(span: Span, growth: float, bounds: Span) -> Span:
    middle, half = (span[0] + span[1]) / 2, growth * (span[1] - span[0]) / 2
    return max(bounds[0], middle - half), min(bounds[1], middle + half)
