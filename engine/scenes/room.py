"""The room that every scene stands in: floor, table, lights and the fixed cameras.

Only the table's top is solid. The rest is for the cameras, and is cheap for a software renderer: a few large faces,
one textured surface, and directional lights, which need no fine mesh to look even.
"""

import itertools

import mujoco
import numpy as np
import trimesh

from simgen.physics.solids import VISUAL_GROUP, Layer, Rgba, Solid, Vector, add_solid
from simgen.physics.visuals import add_visual, joined

TABLE = "table"
# The table's top is the plane z = 0, and the robot stands on it at the origin.
TABLE_X = (-0.25, 1.05)
TABLE_Y = (-0.8, 0.8)
TABLE_THICKNESS = 0.04
FLOOR_Z = -0.75

# In a square image this just holds the arm, the work area and a cabinet on the +y side, so that objects
# are as large as they can be. It stands towards -y and looks down, so that it sees into that cabinet's drawers.
FRONT_CAMERA = "front"
FRONT_POSITION = (1.92, -0.78, 1.31)
FRONT_TARGET = (0.45, 0.12, 0.29)
FRONT_FIELD_OF_VIEW = 37.0  # degrees

_ROOM_X = (-0.9, 3.0)
_ROOM_Y = (-2.0, 2.0)
_WALL_TOP = 2.0
_LEG_WIDTH = 0.06
_LEG_INSET = 0.05
_SKIRTING = (0.015, 0.1)  # thickness and height

_STEEL: Rgba = (0.25, 0.26, 0.28, 1.0)
_FLOOR: Rgba = (0.45, 0.47, 0.5, 1.0)
_WALL: Rgba = (0.7, 0.78, 0.85, 1.0)  # darker and cooler than the robot, so that its outline shows
_TRIM: Rgba = (0.95, 0.95, 0.95, 1.0)

Span = tuple[float, float]


def add_room(spec: mujoco.MjSpec, setting: str = "table", mirrored: bool = False) -> None:
    """With `mirrored`, the front camera stands towards +y, for furniture that is on the -y side."""
    position, target = ((x, -y if mirrored else y, z) for x, y, z in (FRONT_POSITION, FRONT_TARGET))
    earlier = len(spec.worldbody.geoms)
    _add_table(spec)
    _add_walls(spec)
    for geom in spec.worldbody.geoms[earlier:]:
        geom.castshadow = False  # faces this large speckle themselves in a shadow map
    _add_lights(spec)
    spec.worldbody.add_camera(name=FRONT_CAMERA, pos=position, xyaxes=_aim(position, target), fovy=FRONT_FIELD_OF_VIEW)
    # Clipping planes, the shadow map and the viewer's first view scale with the extent, which would else be the room's.
    spec.stat.extent = 1.2
    spec.stat.center = target
    spec.visual.map.znear = 0.01
    spec.visual.map.zfar = 20
    spec.visual.quality.numquads = 1  # boxes are split up only to be lit by point lights
    spec.visual.global_.azimuth = 155
    spec.visual.global_.elevation = -30


def _add_table(spec: mujoco.MjSpec) -> None:
    half = ((TABLE_X[1] - TABLE_X[0]) / 2, (TABLE_Y[1] - TABLE_Y[0]) / 2, TABLE_THICKNESS / 2)
    center = (sum(TABLE_X) / 2, sum(TABLE_Y) / 2, -half[2])
    add_solid(spec.worldbody, Solid(shape="box", size=half, pos=center), Layer.SCENERY, name=TABLE)

    # Random specks, stretched along the table, read as wood grain and show the wrist camera that it is moving.
    spec.add_texture(
        name="room/grain",
        type=mujoco.mjtTexture.mjTEXTURE_2D,
        builtin=mujoco.mjtBuiltin.mjBUILTIN_FLAT,
        mark=mujoco.mjtMark.mjMARK_RANDOM,
        random=0.4,
        rgb1=[0.82, 0.70, 0.55],
        rgb2=[0.82, 0.70, 0.55],
        markrgb=[0.77, 0.64, 0.485],
        width=256,
        height=8,
    )
    wood = spec.add_material(name="room/wood", specular=0)
    wood.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = "room/grain"
    spec.worldbody.add_geom(
        name="room/table_top",
        type=mujoco.mjtGeom.mjGEOM_BOX,
        size=half,
        pos=center,
        material=wood.name,
        contype=0,
        conaffinity=0,
        group=VISUAL_GROUP,
    )

    x, y = ((low + _LEG_INSET, high - _LEG_INSET) for low, high in (TABLE_X, TABLE_Y))
    legs = [
        (along_x, along_y, (FLOOR_Z, -TABLE_THICKNESS))
        for along_x, along_y in itertools.product(_ends(x, _LEG_WIDTH), _ends(y, _LEG_WIDTH))
    ]
    rails = [(x, end, (-TABLE_THICKNESS - _LEG_WIDTH, -TABLE_THICKNESS)) for end in _ends(y, _LEG_WIDTH)]
    rails += [(end, y, rails[0][2]) for end in _ends(x, _LEG_WIDTH)]
    add_visual(spec, spec.worldbody, "room/table_frame", _blocks(*legs, *rails), _STEEL)


def _add_walls(spec: mujoco.MjSpec) -> None:
    """Walls face inwards only, so that a viewer outside the room looks through them."""
    shell = _blocks((_ROOM_X, _ROOM_Y, (FLOOR_Z, _WALL_TOP)))
    shell.invert()
    upward = shell.face_normals[:, 2]
    walls = trimesh.Trimesh(shell.vertices, shell.faces[np.abs(upward) < 0.5])
    thickness, height = _SKIRTING[0], (FLOOR_Z, FLOOR_Z + _SKIRTING[1])
    skirting = _blocks(
        *((end, _ROOM_Y, height) for end in _ends(_ROOM_X, thickness)),
        *((_ROOM_X, end, height) for end in _ends(_ROOM_Y, thickness)),
    )
    add_visual(spec, spec.worldbody, "room/skirting", skirting, _TRIM)
    spec.worldbody.add_geom(
        name="room/floor",
        type=mujoco.mjtGeom.mjGEOM_PLANE,
        size=[np.ptp(_ROOM_X) / 2, np.ptp(_ROOM_Y) / 2, 1],
        pos=[np.mean(_ROOM_X), np.mean(_ROOM_Y), FLOOR_Z],
        rgba=_FLOOR,
        contype=0,
        conaffinity=0,
        group=VISUAL_GROUP,
    )
    add_visual(spec, spec.worldbody, "room/walls", walls, _WALL)


def _add_lights(spec: mujoco.MjSpec) -> None:
    """A steep key light keeps a shadow near its object. The headlight reaches into drawers and under the hand."""
    headlight = spec.visual.headlight
    headlight.ambient, headlight.diffuse, headlight.specular = [0.4] * 3, [0.2] * 3, [0.0] * 3
    directional = mujoco.mjtLightType.mjLIGHT_DIRECTIONAL
    spec.worldbody.add_light(
        name="key", type=directional, pos=[0.6, 0.3, 1.5], dir=[-0.15, -0.2, -1], diffuse=[0.35] * 3, specular=[0.1] * 3
    )
    spec.worldbody.add_light(
        name="fill", type=directional, dir=[-0.8, 0.5, -0.3], diffuse=[0.27] * 3, specular=[0.1] * 3, castshadow=False
    )


def _ends(span: Span, width: float) -> tuple[Span, Span]:
    return (span[0], span[0] + width), (span[1] - width, span[1])


def _blocks(*extents: tuple[Span, Span, Span]) -> trimesh.Trimesh:
    return joined([trimesh.creation.box(bounds=np.transpose(spans)) for spans in extents])


def _aim(position: Vector, target: Vector) -> list[float]:
    forward = np.subtract(target, position)
    right = np.cross(forward, (0, 0, 1))
    return [*right, *np.cross(right, forward)]
