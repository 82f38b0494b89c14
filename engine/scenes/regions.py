"""Where objects start when the task does not say: in the robot's reach, and clear of the furniture."""

from collections.abc import Sequence
from math import pi, sqrt

from simgen.assets import FAMILIES
from simgen.physics.solids import ORIGIN
from simgen.robots import Robot
from simgen.scenes.relations import PLACINGS, SIDES
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Condition, Region, Scene

# No edit may leave an object less room than this along x or y, in metres.
MIN_SPAN = 0.22

# In units of the robot's longest reach. Furniture stands to one side and faces across, where it hides nothing from
# the front camera and its drawers open along the arm's sweep. It cannot take any yaw, since it must face the arm.
_FURNITURE_X, _FURNITURE_Y, _FURNITURE_TURN = (0.48, 0.78), (0.53, 0.83), 0.3
_OPEN_TABLE = ((0.45, 0.85), (-0.36, 0.36))
_BESIDE_FURNITURE = ((0.42, 0.82), (-0.58, -0.08))
_WIDEST = ((0.05, 0.97), (-0.9, 0.9))
_MAKE_WAY = 0.12
_ROOM_PER_FOOTPRINT = 2.2  # of region, so that random placement seldom jams


def with_regions(scene: Scene, robot: Robot, wanted: Sequence[Condition] = ()) -> Scene:
    """Give a region to every object that has neither one nor a start relation that places it.

    Args:
        wanted: What the task will ask for. An object that is to have something at one side starts towards the other.
    """
    placed = {r.args[0] for r in scene.relations if places(r)}
    sides = {c.args[1]: SIDES[c.predicate] for c in (*scene.relations, *wanted) if c.predicate in SIDES}
    furniture = [item.id for item in scene.objects if FAMILIES[item.category].fixed]
    sizes = [item.size or FAMILIES[item.category].size for item in scene.objects if item.id not in furniture]
    needed = _ROOM_PER_FOOTPRINT * sum((size[0] + scene.clearance) * (size[1] + scene.clearance) for size in sizes)
    reach = robot.reach[1]
    x, y = _BESIDE_FURNITURE if len(furniture) == 1 else _OPEN_TABLE
    growth = max(1.0, sqrt(needed / ((x[1] - x[0]) * (y[1] - y[0]) * reach**2)))
    x, y = _grown(x, growth, _WIDEST[0]), _grown(y, growth, _WIDEST[1])
    # The first piece of furniture stands on the left, unless something must go further left than it.
    left = -1 if furniture and sides.get(furniture[0], ORIGIN)[1] > 0 else 1

    def span(edges: tuple[float, float], factor: float, shift: float) -> tuple[float, float]:
        low, high = sorted(round((factor * edge - shift) * reach, 3) for edge in edges)
        return low, high

    def region(name: str) -> Region:
        side = sides.get(name, ORIGIN)
        if name not in furniture:
            return Region(x=span(x, 1, _MAKE_WAY * side[0]), y=span(y, left, _MAKE_WAY * side[1]))
        hand = -left if furniture.index(name) % 2 else left
        yaw = (round(-hand * pi / 2 - _FURNITURE_TURN, 4), round(-hand * pi / 2 + _FURNITURE_TURN, 4))
        return Region(
            x=span(_FURNITURE_X, 1, (3 if side[0] > 0 else 1.5) * _MAKE_WAY * side[0]),
            y=span(_FURNITURE_Y, hand, 0),
            yaw=yaw,
        )

    return scene.replace(
        objects=[o if o.region or o.id in placed else o.replace(region=region(o.id)) for o in scene.objects]
    )


def places(relation: Condition) -> bool:
    """Whether a start relation decides where its subject is."""
    return relation.predicate in PLACINGS and relation.args[1] != TABLE


def _grown(span: tuple[float, float], growth: float, bounds: tuple[float, float]) -> tuple[float, float]:
    middle, half = (span[0] + span[1]) / 2, growth * (span[1] - span[0]) / 2
    return max(bounds[0], middle - half), min(bounds[1], middle + half)
