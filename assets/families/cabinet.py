"""A tabletop chest of three drawers, which slide out along +x."""

from simgen.assets.affordances import Affordances, Area, Grasp, Joint
from simgen.assets.colors import STEEL, shade
from simgen.assets.families.fixtures.joinery import PANEL, weight
from simgen.assets.family import Family, Piece
from simgen.assets.meshes import block, blocks
from simgen.physics.solids import Rgba, Solid, Vector

DRAWERS = ("bottom_drawer", "middle_drawer", "top_drawer")
BOARD = 0.006  # a drawer's floor and sides
GAP = 0.003
SIDE_HEIGHT = 0.045  # low sides, as on a kitchen pull-out, leave room for a hand
TRAVEL = 0.84  # of the cabinet's depth
HANDLE_REACH, HANDLE_BAR, HANDLE_LENGTH = 0.036, 0.014, 0.06
FRICTION, DAMPING = 1.5, 4.0  # N and N s/m: ball-bearing runners
DRAWER_DENSITY = 500.0  # kg/m³: plywood


def _box(half: Vector, pos: Vector) -> Solid:
    return Solid(shape="box", size=half, pos=pos)


def _drawer(size: Vector, z: float, height: float, color: Rgba) -> Piece:
    """One drawer, whose origin is under the middle of its floor."""
    front, x, y = size[0] / 2, size[0] / 2 - PANEL - GAP, size[1] / 2 - PANEL - GAP
    rise, level = (SIDE_HEIGHT - BOARD) / 2, (SIDE_HEIGHT + BOARD) / 2
    tray = [
        _box((x + GAP, y, BOARD / 2), (0, 0, BOARD / 2)),
        _box((BOARD / 2, y - BOARD, rise), (-x + BOARD / 2, 0, level)),
        *(_box((x + GAP, BOARD / 2, rise), (0, side * (y - BOARD / 2), level)) for side in (1, -1)),
    ]
    face = _box((PANEL / 2, y + GAP / 2, height / 2), (front - PANEL / 2, 0, height / 2))
    grip = (front + HANDLE_REACH, 0.0, 0.55 * height)
    posts = [(front + HANDLE_REACH / 2, 0.0, grip[2] + side * 0.38 * HANDLE_LENGTH) for side in (1, -1)]
    handle = [
        _box((HANDLE_BAR / 2, HANDLE_BAR / 2, HANDLE_LENGTH / 2), grip),
        *(_box((HANDLE_REACH / 2, 0.004, 0.004), post) for post in posts),
    ]
    solids = [*tray, face, *handle]
    return Piece(
        solids=solids,
        looks=[
            (blocks(tray), (0.86, 0.78, 0.64, 1.0)),
            (block(face.size, face.pos, bevel=0.002), shade(color, 1.18)),
            (blocks(handle), STEEL),
        ],
        affordances=Affordances(
            low=(-x, -y, 0),
            high=(grip[0] + HANDLE_BAR / 2, y, height),
            # Tilted to look down, the wrist clears the table at the bottom drawer and the cabinet at all of them.
            grasps=(
                Grasp(
                    point=grip,
                    approach=(-1, 0, 0),
                    across=(0, 1, 0),
                    width=HANDLE_BAR,
                    depth=0,
                    tilts=(-0.85, -0.65, -1.05, -0.45, -1.2),
                ),
            ),
            area=Area(center=(0, 0, BOARD), half=(x - BOARD, y - BOARD), height=height - BOARD),
            origin=(0, 0, z),
            joint=Joint(kind="drawer", axis=(1, 0, 0), travel=TRAVEL * size[0], friction=FRICTION, damping=DAMPING),
        ),
        mass=weight(solids, DRAWER_DENSITY),
    )


def build(size: Vector, color: Rgba) -> Piece:
    x, y, h = size[0] / 2, size[1] / 2, size[2]
    inner = h / 2 - PANEL
    solids = [
        *(_box((x, y, PANEL / 2), (0, 0, z)) for z in (PANEL / 2, h - PANEL / 2)),
        *(_box((x, PANEL / 2, inner), (0, side * (y - PANEL / 2), h / 2)) for side in (1, -1)),
        _box((PANEL / 2, y - PANEL, inner), (-x + PANEL / 2, 0, h / 2)),
    ]
    pitch = (2 * inner - GAP) / len(DRAWERS)
    return Piece(
        solids=solids,
        looks=[(blocks(solids), color)],
        affordances=Affordances(low=(-x, -y, 0), high=(x, y, h), area=Area(center=(0, 0, h), half=(x, y))),
        parts={name: _drawer(size, PANEL + GAP + row * pitch, pitch - GAP, color) for row, name in enumerate(DRAWERS)},
    )


FAMILY = Family(
    build=build,
    size=(0.3, 0.34, 0.42),
    mass=5.0,
    smallest=(0.22, 0.24, 0.27),
    largest=(0.38, 0.42, 0.48),
    colors=("brown", "gray", "blue", "green"),
    fixed=True,
    materials=("wood", "metal", "plastic"),
)
