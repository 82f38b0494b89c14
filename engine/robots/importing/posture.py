"""Find a home for an arm, and how near and far it works, by inverse kinematics from many starts at once."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from simgen.core.seeding import rng
from simgen.robots.importing.poses import turning
from simgen.robots.importing.source import Body

STARTS, FINALISTS, ITERATIONS = 160, 8, 50
HOME_MARGIN, WORK_MARGIN = 0.35, 0.15  # rad from each joint's limits
# In units of the arm's length from its shoulder: the tool's place at home, a lower one, and its heights at work.
HOME_OUT, HOME_UP, WORK_UP = 0.43, (0.33, 0.26), (0.04, 0.16)
MAX_LENGTH = 1.1  # m of that length that count, since the table has one size
DOWN = np.array([0.0, 0.0, -1.0])
UPRIGHT, SLANTED = 0.12, 0.8  # rad of tilt within which the tool points down, and within which it can pick at all


class Poses(NamedTuple):
    """For a batch of postures: the tool's position and rotation, and each joint's place and axis."""

    pos: np.ndarray
    turn: np.ndarray
    anchors: np.ndarray
    axes: np.ndarray


@dataclass(frozen=True)
class Chain:
    """An arm's bodies, the first of which hangs on `base`, and the tool's pose on the last."""

    base: np.ndarray
    bodies: list[Body]
    tool: np.ndarray

    @property
    def ranges(self) -> np.ndarray:
        """Low and high. An endless joint's are a turn and a half from zero."""
        return (
            np.array([body.axle.range or (-3 * np.pi, 3 * np.pi) for body in self.bodies]).clip(-3 * np.pi, 3 * np.pi).T
        )

    @property
    def endless(self) -> np.ndarray:
        return np.asarray(np.ptp(self.ranges, axis=0) > 2.2 * np.pi)

    @property
    def length(self) -> float:
        """The farthest that the tool gets from the second joint."""
        poses = self.forward(self.spread(1000))
        return float(np.linalg.norm(poses.pos - poses.anchors[:, 1], axis=1).max())

    def spread(self, count: int) -> np.ndarray:
        low, high = np.where(self.endless, [[-np.pi], [np.pi]], self.ranges)
        return np.asarray(rng(0, "postures").uniform(low, high, (count, len(low))))

    def on(self, matrix: np.ndarray) -> "Chain":
        return replace(self, base=matrix @ self.base)

    def frames(self, postures: np.ndarray) -> list[np.ndarray]:
        frames, frame = [], np.tile(self.base, (len(postures), 1, 1))
        for body, angles in zip(self.bodies, postures.T, strict=True):
            frame = frame @ body.pose
            frame[:, :3, :3] = frame[:, :3, :3] @ turning(body.axle.axis, angles)
            frames.append(frame)
        return frames

    def forward(self, postures: np.ndarray) -> Poses:
        frames = self.frames(postures)
        tool, anchors = frames[-1] @ self.tool, np.stack([frame[:, :3, 3] for frame in frames], axis=1)
        axes = np.stack([f[:, :3, :3] @ body.axle.axis for f, body in zip(frames, self.bodies, strict=True)], axis=1)
        return Poses(tool[:, :3, 3], tool[:, :3, :3], anchors, axes)


class Home(NamedTuple):
    """`near` and `far` are level distances from the first joint, and the `tilt` is the tool's, from straight down."""

    angles: np.ndarray
    near: float
    far: float
    tilt: float
    cost: float


def find_home(chain: Chain, bearing: float, out: float = HOME_OUT) -> Home | None:
    """The posture with the tool over the table at this bearing, from which most of the table is in easy reach."""
    home = _home(chain, bearing, out, HOME_UP[0], UPRIGHT)
    if home and home.tilt < UPRIGHT:
        return home
    if (lower := _home(chain, bearing, out, HOME_UP[1], UPRIGHT)) and (not home or lower.tilt < UPRIGHT):
        return lower
    return home or _home(chain, bearing, out, HOME_UP[1], SLANTED)


def _home(chain: Chain, bearing: float, out: float, up: float, lean: float) -> Home | None:
    length, foot = min(chain.length, MAX_LENGTH), (chain.base @ chain.bodies[0].pose)[:3, 3] * (1, 1, 0)
    ahead = np.array([np.cos(bearing), np.sin(bearing), 0])
    target = foot + length * (out * ahead - up * DOWN)
    postures = _solve(chain, chain.spread(STARTS), target, HOME_MARGIN, length, settle=True)
    postures = np.where(chain.endless, (postures + np.pi - 0.2) % (2 * np.pi) - np.pi + 0.2, postures)
    poses, (low, high) = chain.forward(postures), chain.ranges
    miss, tilt = np.linalg.norm(poses.pos - target, axis=1) / length, _tilt(poses)
    off_middle = np.where(chain.endless, 0.1 * postures, (2 * postures - low - high) / (high - low))
    aside = np.abs((poses.anchors - foot) @ np.cross(ahead, DOWN)).mean(axis=1)
    costs = (
        5 * miss + 2 * tilt + (off_middle**2).mean(axis=1) + 4 * (aside - poses.anchors[:, :, 2].mean(axis=1)) / length
    )
    costs[(miss > 0.15) | (tilt > 1 + lean) | (poses.anchors[:, 2:, 2].min(axis=1) < 0.05 * length)] = np.inf
    finalists: list[int] = []
    for index in np.argsort(costs, kind="stable"):
        distinct = all(np.abs(postures[index] - postures[other])[:-1].max() > 0.5 for other in finalists)
        if np.isfinite(costs[index]) and distinct and len(finalists) < FINALISTS:
            finalists.append(int(index))
    homes = []
    for index in finalists:
        radii, reached = _coverage(chain, postures[index], foot, bearing, length, lean)
        if len(straight := radii[reached[0, 1]]) > 1 and straight.max() > out * length:
            cost = costs[index] - 4 * reached.mean() + 4 * lean
            angles = _squared(chain, postures[index], ahead)
            homes.append(Home(angles, float(straight.min()), float(straight.max()), float(tilt[index]), float(cost)))
    return min(homes, key=lambda home: home.cost, default=None)


def _coverage(
    chain: Chain, home: np.ndarray, foot: np.ndarray, bearing: float, length: float, lean: float
) -> tuple[np.ndarray, np.ndarray]:
    """Radii, and for each height, bearing and radius whether the tool gets there from home, pointing down."""
    radii = length * np.arange(0.14, 1.0, 0.03)
    up, angle, radius = np.meshgrid(WORK_UP, bearing + np.array([-0.6, 0, 0.6]), radii, indexing="ij")
    targets = foot + np.stack([radius * np.cos(angle), radius * np.sin(angle), up * length], axis=-1).reshape(-1, 3)
    poses = chain.forward(_solve(chain, np.tile(home, (len(targets), 1)), targets, WORK_MARGIN, length))
    there = (np.linalg.norm(poses.pos - targets, axis=1) < (0.01 + lean / 20) * length) & (_tilt(poses) < lean)
    return radii, (there & (poses.anchors[:, 2:, 2].min(axis=1) > 0.03 * length)).reshape(up.shape)


def _solve(
    chain: Chain, postures: np.ndarray, targets: np.ndarray, margin: float, length: float, settle: bool = False
) -> np.ndarray:
    """Damped least squares on the tool's place and on where it points. To `settle` is to lean towards mid-range."""
    low, high = chain.ranges
    low, high = low + np.minimum(margin, (high - low) / 4), high - np.minimum(margin, (high - low) / 4)
    for iteration in range(ITERATIONS):
        poses = chain.forward(postures)
        pointing = poses.turn[:, :, 2]
        shifts = np.cross(poses.axes, poses.pos[:, None] - poses.anchors) / length
        jacobian = np.concatenate([shifts, 0.15 * np.cross(poses.axes, pointing[:, None])], axis=2)
        error = np.concatenate([(targets - poses.pos) / length, 0.15 * (DOWN - pointing)], axis=1)
        middle = np.where(chain.endless, np.pi * np.round(postures / np.pi), (low + high) / 2)
        pull = (middle - postures) * (0.3 if settle and iteration < ITERATIONS - 8 else 0)
        wanted = np.einsum("njk,nk->nj", jacobian, error)
        jacobian = jacobian * ~(((postures <= low) & (wanted < 0)) | ((postures >= high) & (wanted > 0)))[:, :, None]
        error -= np.einsum("njk,nj->nk", jacobian, pull)
        forces = np.linalg.solve(jacobian.transpose(0, 2, 1) @ jacobian + 3e-4 * np.eye(6), error[:, :, None])
        step = pull + (jacobian @ forces)[:, :, 0]
        postures = (postures + step / np.maximum(1, np.abs(step).max(axis=1, keepdims=True) / 0.4)).clip(low, high)
    return postures


def _squared(chain: Chain, home: np.ndarray, ahead: np.ndarray) -> np.ndarray:
    """With a last joint that rolls turned so that the fingers part sideways, if that leaves it room each way."""
    poses, (low, high) = chain.forward(home[None]), chain.ranges[:, -1]
    along = float(poses.axes[0, -1] @ poses.turn[0, :, 2])
    if abs(along) < 0.9:
        return home
    turn, middle = poses.turn[0], (low + high) / 2
    square = home[-1] + np.sign(along) * np.arctan2(ahead @ turn[:, 1], ahead @ turn[:, 0])
    options = square + np.pi / 2 * np.arange(-8, 9)
    room = np.minimum(options - low, high - options).clip(max=2.2)
    best = (
        room - 0.1 * (np.arange(-8, 9) % 2) - 0.05 * (np.arange(-8, 9) % 4 > 0) - 0.001 * abs(options - middle)
    ).argmax()
    return np.append(home[:-1], options[best])


def _tilt(poses: Poses) -> np.ndarray:
    return np.asarray(np.arccos((poses.turn[:, :, 2] @ DOWN).clip(-1, 1)))
