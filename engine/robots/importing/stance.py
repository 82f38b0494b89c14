"""Stand a robot where scenes expect it: at the origin, facing along x, with its shoulder at a height to work from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from simgen.core.errors import InputError
from simgen.physics.solids import FLOOR_Z
from simgen.robots.importing.limbs import Anatomy
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.poses import moved, pose, tidy, turning
from simgen.robots.importing.posture import DOWN, HOME_OUT, MAX_LENGTH, Chain, Home, find_home

# In units of the arm's length: the best heights of a shoulder over the table, for an arm that stands upright and for
# one that hangs from a trunk, and the most that a bolted one is left at.
SHOULDERS, HANGING_SHOULDERS, HIGHEST = (0.25,), (0.5, 0.75, 0.95), 0.5
USABLE, NEAREST = 0.93, 0.4  # of the farthest that the tool points down, and of that
MAX_REACH, LOWEST_TABLE = 0.85, 0.15  # m
CLEAR_OF_BASE = 0.12  # of the arm's length
AS_DRAWN = 0.1  # of a home's cost, for which it faces the way that its file has it
FARTHER = 6.0  # of a home's cost, that reaching an arm's length further is worth
CELL = 0.2  # m of a standing robot's outline that one circle covers
WORK_MIDDLE = 0.65  # of the robot's reach, where scenes put things
FACING_OUT = 0.27  # `HOME_OUT` for two arms that face each other


class Stance(NamedTuple):
    """`frame` takes the file's world to the robot's. `order` has the left arm's index first."""

    frame: np.ndarray
    base: dict[str, Any]
    reach: tuple[float, float]
    homes: list[Home]
    reaches: list[tuple[float, float]]
    order: list[int]


def stand(anatomy: Anatomy, chains: list[Chain], body: np.ndarray, notes: Notes) -> Stance:
    """`body` has the points of all that the arms do not move."""
    rest = [chain.forward(np.zeros((1, len(chain.bodies)))) for chain in chains]
    feet, bolted = np.array([each.anchors[0, 0] for each in rest]), anatomy.base == "bolted"
    length, upright = min(chains[0].length, MAX_LENGTH), abs(rest[0].axes[0, 0, 2]) > 0.9
    ground = body[:, 2].min() if len(body) else min(0.0, feet[:, 2].min())
    if not bolted and 0 < ground < 0.1:  # Its wheels are not drawn.
        ground = 0.0
    middle, shoulder = (
        anatomy.middle if anatomy.base == "wheeled" else feet.mean(axis=0),
        rest[0].anchors[0, 1, 2] - ground,
    )
    frame = pose((-middle[0], -middle[1], -ground))
    if bolted and len(chains) > 1:
        ahead, hands = np.cross(feet[0] - feet[1], -DOWN), np.mean([each.pos[0] for each in rest], axis=0) - middle
        frame = _turned(ahead * (np.sign(ahead @ hands + 1e-3 * ahead[0]) or 1)) @ frame
    facing = len(chains) > 1 and bolted and bool(np.linalg.norm(feet[0] - feet[1]) > 0.85 * length)
    tables = [round(shoulder - length * each, 2) for each in (SHOULDERS if upright else HANGING_SHOULDERS)]
    if not bolted:
        tables = np.clip(tables, LOWEST_TABLE, -FLOOR_Z).tolist()
    elif upright and shoulder <= HIGHEST * length:
        tables = [0.0]
    options = [
        (homes, turn, table)
        for table in dict.fromkeys(tables)
        for homes, turn in _homes([chain.on(pose((0, 0, -table)) @ frame) for chain in chains], bolted, facing)
    ]
    if not options:
        raise InputError(
            "Its tool cannot point down over a table in front of it. Check that z is up, that the joints' ranges are "
            "in radians, and with tool= that the right link is taken for the arm's end."
        )
    homes, turn, table = min(
        options, key=lambda each: each[0][0].cost - FARTHER * each[0][0].far / length + AS_DRAWN * bool(each[1])
    )
    frame = _turned(np.array([np.cos(turn), np.sin(turn)])) @ pose((0, 0, -table * bolted)) @ frame
    base: dict[str, Any] = {"kind": anatomy.base} | ({} if bolted else {"table_height": table})
    if bolted and table:
        notes.assume(f"It is mounted with its shoulder {shoulder - table:.2f} m above the table")
    elif not bolted and table < -FLOOR_Z:
        notes.assume(f"Its arm is too low for a table of {-FLOOR_Z} m, so its scenes have one of {table:.2f} m")
    fars = [min(USABLE * home.far, MAX_REACH) for home in homes]
    reaches = [(max(home.near + 0.03 * length, NEAREST * far), far) for home, far in zip(homes, fars, strict=True)]
    near, far = reaches[0]
    if facing:
        frame, near = pose((WORK_MIDDLE * far, 0, 0)) @ frame, NEAREST * far
    feet, body = moved(frame, feet), moved(frame, body)
    circles = _footprints(body, feet, anatomy.base, length)
    if not facing:
        ahead_by = float(feet[:, 0].mean())
        far = min(far + ahead_by, MAX_REACH + 0.05 * (not bolted))
        edge = max(x + radius for x, _, radius in circles) + CLEAR_OF_BASE * length
        near = min(max(near + ahead_by, edge), 0.8 * far)
    order = np.argsort(-feet[:, 1], kind="stable").tolist()
    return Stance(frame, base | {"footprints": circles}, tidy((near, far), 2), homes, tidy(reaches, 2), order)


def _homes(chains: list[Chain], bolted: bool, facing: bool) -> Iterator[tuple[list[Home], float]]:
    """A home for every arm, and the bearing that is then ahead. Only one bolted arm may be turned to face any way."""
    for turn in (0, np.pi / 2, -np.pi / 2, np.pi) if bolted and len(chains) == 1 else (0,):
        bearings = [turn - facing * np.sign((c.base @ c.bodies[0].pose)[1, 3]) * np.pi / 2 for c in chains]
        found = [find_home(c, b, FACING_OUT if facing else HOME_OUT) for c, b in zip(chains, bearings, strict=True)]
        if len(homes := [home for home in found if home]) == len(chains):
            yield homes, turn


def _turned(ahead: np.ndarray) -> np.ndarray:
    """What turns this level direction onto x."""
    return pose(turn=turning(DOWN, np.arctan2(ahead[1], ahead[0])))


def _footprints(body: np.ndarray, feet: np.ndarray, base: str, length: float) -> list[list[float]]:
    """A circle round the box round a chassis, several over a body that stands, or one round each foot on the table."""
    if base == "standing":
        least, most = body[:, :2].min(axis=0), body[:, :2].max(axis=0)
        cell = (most - least) / (counts := np.ceil((most - least) / CELL).astype(int))
        return [tidy([*(least + cell * np.add(at, 0.5)), np.linalg.norm(cell) / 2], 3) for at in np.ndindex(*counts)]
    if base == "wheeled":
        return [[0, 0, tidy(np.linalg.norm(np.abs(body[:, :2]).max(axis=0, initial=0.1 * length)), 3)]]
    low = body[(body[:, 2] > -0.01) & (body[:, 2] < 0.15 * length), :2]
    nearest = np.linalg.norm(low[:, None] - feet[:, :2], axis=2).argmin(axis=1)
    circles = []
    for index, foot in enumerate(feet[:, :2]):
        own = np.vstack([low[nearest == index], foot + 0.05 * length, foot - 0.05 * length])
        middle = (own.min(axis=0) + own.max(axis=0)) / 2
        circles.append(tidy([*middle, np.linalg.norm(own - middle, axis=1).max()], 3))
    return circles
