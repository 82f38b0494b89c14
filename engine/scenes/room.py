"""The room that every scene stands in: floor, table, fittings, lights and the fixed cameras.

Only the table's top, worktops and shelves are solid. The rest is for the cameras, and is cheap for a software renderer:
large faces, one mesh for each colour, and directional lights, which need no fine mesh to look even.
"""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import mujoco
import numpy as np
import trimesh

from simgen.physics.solids import FLOOR_Z, VISUAL_GROUP, Layer, Rgba, Solid, Span, Vector, add_solid
from simgen.physics.spatial import times
from simgen.physics.visuals import add_visual, joined
from simgen.robots import Robot
from simgen.scenes.finishes import Finish, add_patterns, material_name
from simgen.scenes.floor_plan import ROAMING, TABLE_Y, table_x
from simgen.scenes.interiors import INTERIORS
from simgen.scenes.interiors.interior import Box, Interior, View

TABLE = "table"
TABLE_THICKNESS = 0.04

FRONT_CAMERA = "front"
SIDE_VIEW = View((0.62, -1.42, 1.0), (0.44, 0.12, 0.25), 49.0)
ROAMING_VIEW = View((2.15, -0.1, 1.95), (-0.35, 0.0, -0.45), 68.0)
VIEWED_REACH = 0.62  # m: for a shorter arm, the camera comes nearer
STANDING_VIEW = View((1.35, -0.5, 0.85), (0.16, 0.0, 0.18), 42.0)
MAX_FIELD_OF_VIEW = 70.0  # degrees
KEY_LIGHT, FILL_LIGHT = "key", "fill"
# The geoms of each of the surfaces that an `Interior` gives a finish.
SURFACES = {"table": ("room/table_top",), "floor": ("room/floor",), "walls": tuple(f"room/wall_{k}" for k in range(4))}

_WALL_TOP = 2.0
_GROUND = 0.1  # m: how thick the floor is under a robot's feet
_LEG_WIDTH = 0.06
_LEG_INSET = 0.05
_SKIRTING = (0.015, 0.1)  # thickness and height
_PANEL_OUT = 0.008  # m from its wall: enough to win the depth test from across the room

_STEEL: Rgba = (0.25, 0.26, 0.28, 1.0)
_TRIM: Rgba = (0.95, 0.95, 0.95, 1.0)


def add_room(
    spec: mujoco.MjSpec,
    robot: Robot,
    setting: str = "table",
    mirrored: bool = False,
    sideways: bool = False,
    in_view: Sequence[Vector] = (),
) -> None:
    """With `mirrored`, the front camera stands towards +y, for furniture that is on the -y side.

    With `sideways`, it stands further round towards the robot's side, to see into furniture that faces the robot.
    Its field of view is widened, if need be, to take in the points `in_view`.
    """
    interior = INTERIORS[setting]
    view = SIDE_VIEW if sideways else interior.view
    if robot.wheeled:
        interior = replace(interior, x=ROAMING[0], y=ROAMING[1], fittings=(), panels=())
        view, mirrored, in_view = ROAMING_VIEW, False, ()
    elif robot.base.kind == "standing":
        view = STANDING_VIEW
    elif len(robot.arms) == 1:
        view = view._replace(position=_nearer(view.position, robot), target=_nearer(view.target, robot))
    position, target = ((x, -y if mirrored else y, z) for x, y, z in (view.position, view.target))
    earlier = len(spec.worldbody.geoms)
    add_patterns(spec)
    # From near to far, since a pixel that fails the depth test is not shaded.
    _add_table(spec, interior.table, robot)
    _add_fittings(spec, interior)
    _add_shell(spec, interior, -robot.base.table_height)
    for geom in spec.worldbody.geoms[earlier:]:
        geom.castshadow = False  # faces this large speckle themselves in a shadow map
    _add_lights(spec, interior.light)
    spec.worldbody.add_camera(
        name=FRONT_CAMERA,
        pos=position,
        xyaxes=aim(position, target),
        fovy=max(view.field_of_view, _field_for(position, target, in_view)),
    )
    # Clipping planes, the shadow map and the viewer's first view scale with the extent, which would else be the room's.
    spec.stat.extent = 1.2
    spec.stat.center = target
    spec.visual.map.znear = 0.01
    spec.visual.map.zfar = 20
    spec.visual.quality.numquads = 1  # boxes are split up only to be lit by point lights
    spec.visual.global_.azimuth = 155
    spec.visual.global_.elevation = -30


def _nearer(point: Vector, robot: Robot) -> Vector:
    return times(point, min(1.0, robot.reach[1] / VIEWED_REACH))


def _field_for(position: Vector, target: Vector, points: Sequence[Vector]) -> float:
    """The degrees across that a square image needs to show these points."""
    right, up = np.reshape(aim(position, target), (2, 3))
    axes = np.array([right, up, np.subtract(target, position)])
    seen = (np.reshape(points, (-1, 3)) - position) @ (axes / np.linalg.norm(axes, axis=1, keepdims=True)).T
    return min(
        MAX_FIELD_OF_VIEW, float(np.ceil(2 * np.degrees(np.arctan2(np.abs(seen[:, :2]), seen[:, 2:]).max(initial=0))))
    )


def aim(position: Vector, target: Vector) -> list[float]:
    """The `xyaxes` of an upright camera."""
    forward = np.subtract(target, position)
    right = np.cross(forward, (0, 0, 1))
    return [*right, *np.cross(right, forward)]


def _add_table(spec: mujoco.MjSpec, finish: Finish, robot: Robot) -> None:
    top = _solid((table_x(robot), TABLE_Y, (-TABLE_THICKNESS, 0.0)))
    add_solid(spec.worldbody, top, Layer.SCENERY, name=TABLE)
    _add_surface(spec, SURFACES["table"][0], finish, type=mujoco.mjtGeom.mjGEOM_BOX, size=top.size, pos=top.pos)
    x, y = ((low + _LEG_INSET, high - _LEG_INSET) for low, high in (table_x(robot), TABLE_Y))
    legs = [
        (along_x, along_y, (FLOOR_Z, -TABLE_THICKNESS))
        for along_x, along_y in itertools.product(_ends(x, _LEG_WIDTH), _ends(y, _LEG_WIDTH))
    ]
    rails = [(x, end, (-TABLE_THICKNESS - _LEG_WIDTH, -TABLE_THICKNESS)) for end in _ends(y, _LEG_WIDTH)]
    rails += [(end, y, rails[0][2]) for end in _ends(x, _LEG_WIDTH)]
    add_visual(spec, spec.worldbody, "room/table_frame", _blocks(*legs, *rails), _STEEL)
    if robot.wheeled:
        for leg in legs:
            add_solid(spec.worldbody, _solid(leg), Layer.SCENERY)
    if robot.base.kind == "standing":
        ground = (-robot.base.table_height - _GROUND, -robot.base.table_height)
        add_solid(spec.worldbody, _solid(((-1.0, 1.0), (-1.0, 1.0), ground)), Layer.FLOOR)


def _add_fittings(spec: mujoco.MjSpec, interior: Interior) -> None:
    by_color = defaultdict(list)
    for fitting in interior.fittings:
        by_color[fitting.color].append(fitting.box)
        if fitting.solid:
            add_solid(spec.worldbody, _solid(fitting.box), Layer.SCENERY)
    for index, (color, boxes) in enumerate(by_color.items()):
        add_visual(spec, spec.worldbody, f"room/fittings_{index}", _blocks(*boxes), color)
    for index, panel in enumerate(interior.panels):
        sheet = panel.wall.box(panel.along, (_PANEL_OUT, _PANEL_OUT), panel.z)
        _add_sheet(spec, f"room/panel_{index}", panel.finish, sheet)


def _add_shell(spec: mujoco.MjSpec, interior: Interior, floor: float) -> None:
    x, y, upright = interior.x, interior.y, (FLOOR_Z, _WALL_TOP)
    thickness, height = _SKIRTING[0], (floor, floor + _SKIRTING[1])
    skirting = _blocks(
        *((end, y, height) for end in _ends(x, thickness)), *((x, end, height) for end in _ends(y, thickness))
    )
    add_visual(spec, spec.worldbody, "room/skirting", skirting, _TRIM)
    _add_sheet(spec, SURFACES["floor"][0], interior.floor, (x, y, (floor, floor)))
    walls = [*((end, y, upright) for end in _ends(x, 0)), *((x, end, upright) for end in _ends(y, 0))]
    for name, wall in zip(SURFACES["walls"], walls, strict=True):
        _add_sheet(spec, name, interior.walls, wall)


def _add_sheet(spec: mujoco.MjSpec, name: str, finish: Finish, flat: Box) -> None:
    """A rectangle that faces the table, and that a viewer outside the room looks through."""
    box = _solid(flat)
    axis = int(np.argmin(box.size))
    normal, up = -np.sign(box.pos[axis]) * np.eye(3)[axis], np.eye(3)[1 if axis == 2 else 2]
    right = np.cross(up, normal)
    size = [np.abs(right) @ box.size, up @ box.size, 10]  # the last keeps it in one piece
    _add_surface(spec, name, finish, type=mujoco.mjtGeom.mjGEOM_PLANE, size=size, pos=box.pos, xyaxes=[*right, *up])


def _add_surface(spec: mujoco.MjSpec, name: str, finish: Finish, **shape: object) -> None:
    material = material_name(finish.pattern)
    spec.worldbody.add_geom(
        name=name, material=material, rgba=finish.color, contype=0, conaffinity=0, group=VISUAL_GROUP, **shape
    )


def _add_lights(spec: mujoco.MjSpec, tint: Vector) -> None:
    """A steep key light keeps a shadow near its object. The headlight reaches into drawers and under the hand."""
    headlight = spec.visual.headlight
    headlight.ambient, headlight.diffuse, headlight.specular = [0.4] * 3, [0.2] * 3, [0.0] * 3
    common = {"type": mujoco.mjtLightType.mjLIGHT_DIRECTIONAL, "specular": [0.1] * 3}
    key = np.multiply(0.35, tint)
    spec.worldbody.add_light(name=KEY_LIGHT, pos=[0.6, 0.3, 1.5], dir=[-0.15, -0.2, -1], diffuse=key, **common)
    spec.worldbody.add_light(name=FILL_LIGHT, dir=[-0.8, 0.5, -0.3], diffuse=[0.27] * 3, castshadow=False, **common)


def _ends(span: Span, width: float) -> tuple[Span, Span]:
    return (span[0], span[0] + width), (span[1] - width, span[1])


def _solid(box: Box) -> Solid:
    low, high = np.transpose(box)
    return Solid(shape="box", size=tuple((high - low) / 2), pos=tuple((high + low) / 2))


def _blocks(*boxes: Box) -> trimesh.Trimesh:
    return joined([trimesh.creation.box(bounds=np.transpose(box)) for box in boxes])
