"""Where objects start when the task does not say: in the robot's reach, and clear of the furniture."""

from math import pi, sqrt

from simgen.assets import FAMILIES
from simgen.robots import Robot
from simgen.scenes.sides import BESIDE
from simgen.scenes.spec import Region, Scene

# No edit may leave an object less room than this along x or y, in metres.
MIN_SPAN = 0.2

# In units of the robot's longest reach. Furniture stands to one side and faces across, where it hides nothing from
# the front camera and its drawers open along the arm's sweep. It cannot take any yaw, since it must face the arm.
_FURNITURE_X, _FURNITURE_Y, _FURNITURE_TURN = (0.48, 0.75), (0.55, 0.82), 0.3
_OPEN_TABLE = ((0.45, 0.85), (-0.36, 0.36))
_BESIDE_FURNITURE = ((0.42, 0.82), (-0.58, -0.08))
_WIDEST = ((0.05, 0.97), (-0.9, 0.9))
_ROOM_PER_FOOTPRINT = 2.2  # of region, so that random placement seldom jams


def with_regions(scene: Scene, robot: Robot) -> Scene:
    """Give a region to every object that has neither one nor a start relation that places it."""
    placed = {r.args[0] for r in scene.relations if r.predicate in ("on", "inside", *BESIDE) and r.args[1] != "table"}
    furniture = [item.id for item in scene.objects if FAMILIES[item.category].fixed]
    loose = [item for item in scene.objects if item.id not in furniture]
    needed = _ROOM_PER_FOOTPRINT * sum(
        (size[0] + scene.clearance) * (size[1] + scene.clearance)
        for size in (item.size or FAMILIES[item.category].size for item in loose)
    )
    reach = robot.reach[1]
    x, y = _BESIDE_FURNITURE if len(furniture) == 1 else _OPEN_TABLE
    growth = max(1.0, sqrt(needed / ((x[1] - x[0]) * (y[1] - y[0]) * reach**2)))
    shared = Region(x=_span(x, reach, growth, _WIDEST[0]), y=_span(y, reach, growth, _WIDEST[1]))

    def region(name: str) -> Region:
        if name not in furniture:
            return shared
        side = -1 if furniture.index(name) % 2 else 1
        near, far = sorted(side * edge for edge in _FURNITURE_Y)
        yaw = (round(-side * pi / 2 - _FURNITURE_TURN, 4), round(-side * pi / 2 + _FURNITURE_TURN, 4))
        return Region(x=_span(_FURNITURE_X, reach), y=_span((near, far), reach), yaw=yaw)

    objects = [
        item if item.region or item.id in placed else item.replace(region=region(item.id)) for item in scene.objects
    ]
    return scene.replace(objects=objects)


def _span(
    span: tuple[float, float], reach: float, growth: float = 1.0, bounds: tuple[float, float] = (-1.0, 1.0)
) -> tuple[float, float]:
    middle, half = (span[0] + span[1]) / 2, growth * (span[1] - span[0]) / 2
    return (round(max(bounds[0], middle - half) * reach, 3), round(min(bounds[1], middle + half) * reach, 3))
