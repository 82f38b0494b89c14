"""Work out how a gripper's fingers move, by opening and shutting them under the file's own couplings and loops.

Where those leave a finger more than one way to move, as in an underactuated linkage or a hand, its tip stays parallel.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.optimize import approx_fprime, lsq_linear
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from simgen.robots.gripper import MAX_FINGER_JOINTS
from simgen.robots.importing.limbs import Limb
from simgen.robots.importing.poses import moved, pose, unit
from simgen.robots.importing.source import Body, Source, poses_of, position_of

STEPS, MAX_STEPS, NEWTON_STEPS = 20, 60, 3  # to a finger's length, each way, and within one
MAX_SWING = 0.85  # rad from shut, past which a finger leans too far to hold anything
PARALLEL = 0.05  # rad
MAX_OPENING, MIN_OPENING = 0.16, 0.015  # m
TIP = 0.012  # m of a finger that count as its tip
AS_LONG = 0.75  # of the longest finger, under which a part is taken for a link of a linkage
LOOP_WEIGHT, LEVEL_WEIGHT, STAY_WEIGHT = 30.0, 0.02, 1e-3  # against a metre of the tip's error
SNAP = np.cos(0.3)  # a direction this near to one of the palm's axes is taken to be it


class NoGrip(Exception):
    """Why these fingers cannot be worked as a gripper."""


class Finger(NamedTuple):
    """The bodies from the palm to a pad, the tool's side that it is on, and its points in the last body's frame."""

    chain: list[Body]
    side: float
    points: np.ndarray
    tip: np.ndarray


@dataclass
class Stroke:
    """A gripper in motion.

    Attributes:
        frame: In the palm's: z points out, and the fingers part along y.
        fingers: Those that move. If they are all on one side, `fixed` has the points of the palm's own jaw, in `frame`.
        path: Every joint's position, from shut to wide open.
    """

    bodies: list[Body]
    frame: np.ndarray
    fingers: list[Finger]
    fixed: np.ndarray
    path: list[dict[str, float]]

    def poses(self, positions: dict[str, float]) -> dict[str, np.ndarray]:
        """In `frame`."""
        inverse = np.linalg.inv(self.frame)
        return {name: inverse @ each for name, each in poses_of(self.bodies, positions).items()}


def outwards(source: Source, limb: Limb, points: np.ndarray) -> np.ndarray:
    """The way that a palm points to these points of its frame: along its joint's axis, if that is a roll."""
    palm, middle = source.bodies[limb.palm], (points.min(axis=0) + points.max(axis=0)) / 2
    axis, behind = palm.axle.axis, np.linalg.inv(palm.pose @ palm.axle.motion(palm.axle.rest))[:3, 3]
    aside = middle - (middle @ axis) * axis
    if np.linalg.norm(aside) > max(0.025, abs(middle @ axis)):
        return _snapped(unit(aside))
    return np.asarray(axis * np.sign((middle - behind / 2) @ axis or 1))


def stroke_of(source: Source, limb: Limb) -> Stroke:
    """Raises `NoGrip` if they are no fingers that close on each other."""
    palm = source.bodies[limb.palm]
    bodies = [palm, *(body for first in limb.fingers for body in source.under(first))]
    if len(bodies) - 1 > MAX_FINGER_JOINTS:
        raise NoGrip(f"it has {len(bodies) - 1} joints, and the limit is {MAX_FINGER_JOINTS}")
    # Collision shapes are often too crude to show where a pad is.
    points = {body.name: body.points(visible=True) for body in bodies}
    if not any(len(points[body.name]) for body in bodies[1:]):
        raise NoGrip("its fingers have no shapes")
    start = _start(bodies, points)
    poses = poses_of(bodies, start)
    cloud = {name: moved(poses[name], own) for name, own in points.items() if len(own)}
    out = outwards(source, limb, np.concatenate([each for name, each in cloud.items() if name != palm.name]))
    knuckles = float(np.mean([poses[first][:3, 3] @ out for first in limb.fingers]))
    reaches = {name: float((each @ out).max()) for name, each in cloud.items()}
    ends = [max((b.name for b in source.under(first)), key=lambda n: reaches.get(n, -9)) for first in limb.fingers]
    farthest = max(reaches.get(name, -9) for name in ends)
    length = max(farthest - knuckles, *(np.ptp(cloud[name] @ out) for name in ends if name in cloud))
    ends = [name for name in ends if reaches.get(name, -9) > farthest - (1 - AS_LONG) * length]
    tips = {name: points[name][cloud[name] @ out > reaches[name] - TIP] for name in ends}
    chains = [source.chain(name)[len(source.chain(palm.name)) :] for name in ends]
    middles = np.array([moved(poses[name], tips[name]).mean(axis=0) for name in ends])
    across = _across(chains, poses, middles, out)
    if len(ends) > 1:
        offsets = np.array([poses[chain[0].name][:3, 3] for chain in chains]) @ across + middles @ across
        sides, fixed = np.sign(offsets - (offsets.max() + offsets.min()) / 2), np.empty((0, 3))
    else:
        fixed = cloud.get(palm.name, np.empty((0, 3)))
        if not len(fixed) or reaches[palm.name] < farthest - length / 2:
            raise NoGrip("its one finger has nothing to close on")
        across *= np.sign((middles[0] - fixed[fixed @ out > reaches[palm.name] - TIP].mean(axis=0)) @ across) or 1
        sides = np.ones(1)
    if len(set(sides)) != min(2, len(ends)) or not sides.all():
        raise NoGrip("its fingers do not oppose each other")
    frame = pose(turn=np.column_stack([np.cross(across, out), across, out]))
    fingers = [Finger(c, side, points[c[-1].name], tips[c[-1].name]) for c, side in zip(chains, sides, strict=True)]
    stroke = Stroke(bodies, frame, fingers, fixed @ frame[:3, :3], [])
    stroke.path = _path(stroke, start, length / STEPS)
    return stroke


def _start(bodies: list[Body], points: dict[str, np.ndarray]) -> dict[str, float]:
    """At rest, but a lone jaw is near shut, since it may rest pointing anywhere."""
    names = {body.axle.name for body in bodies[1:]}
    free = [b.axle for b in bodies[1:] if not b.axle.follows or b.axle.follows.joint not in names]
    if len(bodies) > 2 or not (joint := bodies[1].axle).range or not len(points[bodies[0].name]):
        return {joint.name: joint.rest for joint in free}
    if joint.type == "slide":
        return {joint.name: float(np.mean(joint.range))}
    own, angles = points[bodies[1].name], np.linspace(*joint.range, 16)
    tip = own[np.linalg.norm(np.cross(own, joint.axis), axis=1).argmax()]
    gaps = KDTree(points[bodies[0].name]).query([moved(bodies[1].pose @ joint.motion(a), tip) for a in angles])[0]
    shut = int(gaps.argmin())
    return {joint.name: float(angles[shut + (1 if shut < len(angles) / 2 else -1)])}


def _across(chains: list[list[Body]], poses: dict[str, np.ndarray], tips: np.ndarray, out: np.ndarray) -> np.ndarray:
    """The direction, square to `out`, in which the joints move the tips most."""
    ways = []
    for chain, tip in zip(chains, tips, strict=True):
        for body in chain:
            axis = poses[body.name][:3, :3] @ body.axle.axis
            way = axis if body.axle.type == "slide" else np.cross(axis, tip - poses[body.name][:3, 3]) / 0.05
            ways.append(way - (way @ out) * out)
    across = _snapped(np.linalg.svd(np.array(ways))[2][0])
    return unit(across - (across @ out) * out)


def _snapped(direction: np.ndarray) -> np.ndarray:
    return np.round(direction) if np.abs(direction).max() > SNAP else direction


def _path(stroke: Stroke, start: dict[str, float], step: float) -> list[dict[str, float]]:
    joints = {body.axle.name: body.axle for body in stroke.bodies[1:]}
    loops = _loops(stroke, start)
    shutting, opening = (_sweep(stroke, start, way * step, loops) for way in (-1, 1))
    unlimited = any(not b.axle.range for finger in stroke.fingers for b in finger.chain if b.axle.name in start)
    if unlimited and gap(stroke, start) > 3 * MIN_OPENING:  # Nothing says that it opens wider than it is drawn.
        opening = []
    path = [*shutting[::-1], start, *opening]
    gaps = np.array([gap(stroke, each) for each in path])
    path = path[max(0, int(np.argmax(gaps > 0)) - 1) :]
    shut = stroke.poses(path[0])

    def swing(positions: dict[str, float]) -> float:
        poses, ends = stroke.poses(positions), [finger.chain[-1].name for finger in stroke.fingers]
        return max(Rotation.from_matrix(poses[name][:3, :3].T @ shut[name][:3, :3]).magnitude() for name in ends)

    # Pads that start out parallel are opened no further than they stay so.
    most = 3 * PARALLEL if swing(path[len(path) // 2]) < PARALLEL else MAX_SWING
    path = [each for each in path if swing(each) <= most and gap(stroke, each) <= MAX_OPENING]
    if len(path) < 3 or gap(stroke, path[-1]) < MIN_OPENING:
        raise NoGrip("its fingers do not open")
    if (left := gap(stroke, path[0])) > gap(stroke, path[-1]) / 2:
        raise NoGrip(f"its fingers stop {1000 * left:.0f} mm apart")
    return [{name: position_of(joint, joints, each) for name, joint in joints.items()} for each in path]


def gap(stroke: Stroke, positions: dict[str, float]) -> float:
    """Between the tips of the two sides."""
    poses, fixed = stroke.poses(positions), stroke.fixed
    inner = {-1.0: -fixed[fixed[:, 2] > fixed[:, 2].max() - TIP, 1].max()} if len(fixed) else {}
    for finger in stroke.fingers:
        nearest = (finger.side * moved(poses[finger.chain[-1].name], finger.tip)[:, 1]).min()
        inner[finger.side] = min(nearest, inner.get(finger.side, np.inf))
    return float(sum(inner.values()))


_Loop = list[tuple[str, np.ndarray]]


def _loops(stroke: Stroke, start: dict[str, float]) -> list[tuple[float, _Loop]]:
    """The file's, and weak ones that take along each link that nothing else would move."""
    stated: dict[int, _Loop] = {}
    for body in stroke.bodies:
        for number, point in body.pins:
            stated.setdefault(number, []).append((body.name, point))
    loops = [(LOOP_WEIGHT, ends) for ends in stated.values() if len(ends) == 2]
    poses, driven = stroke.poses(start), {body.name for finger in stroke.fingers for body in finger.chain}
    pads = {f.chain[-1].name: KDTree(moved(poses[f.chain[-1].name], f.points)) for f in stroke.fingers}
    for body in stroke.bodies[1:]:
        if body.name in driven or body.pins or body.axle.follows or not len(own := body.points(visible=True)):
            continue
        end = own[np.linalg.norm(own, axis=1) > 0.85 * np.linalg.norm(own, axis=1).max()].mean(axis=0)
        there = moved(poses[body.name], end)
        distance, pad = min((tree.query(there)[0], name) for name, tree in pads.items())
        if distance < TIP and body.axle.type == "hinge":
            loops.append((0.1, [(body.name, end), (pad, moved(np.linalg.inv(poses[pad]), there))]))
    return loops


def _sweep(
    stroke: Stroke, start: dict[str, float], step: float, loops: list[tuple[float, _Loop]]
) -> list[dict[str, float]]:
    """Move every tip outwards by `step` again and again, until they stop or have crossed."""
    joints = {body.axle.name: body.axle for body in stroke.bodies[1:]}
    unlimited = {"hinge": (-np.pi / 2, np.pi / 2), "slide": (-0.05, 0.05)}
    low, high = np.array([joints[name].range or unlimited[joints[name].type] for name in start]).T
    tips = [(f.chain[-1].name, f.side, f.tip.mean(axis=0)) for f in stroke.fingers]

    def state(values: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
        poses = stroke.poses(dict(zip(start, values, strict=True)))
        spread = np.array([side * moved(poses[name], tip)[1] for name, side, tip in tips])
        apart = [weight * np.subtract(*(moved(poses[n], point) for n, point in ends)) for weight, ends in loops]
        return spread, np.concatenate([poses[name][:3, :3].ravel() for name, _, _ in tips]), apart

    def errors(values: np.ndarray, before: np.ndarray, goal: np.ndarray, level: np.ndarray) -> np.ndarray:
        spread, turned, apart = state(values)
        return np.concatenate([spread - goal, LEVEL_WEIGHT * (turned - level), STAY_WEIGHT * (values - before), *apart])

    values, path = np.array(list(start.values())), []
    for _ in range(MAX_STEPS):
        spread, level, _ = state(values)
        wanted = partial(errors, before=values, goal=spread + step, level=level)
        for _ in range(NEWTON_STEPS):
            slopes = approx_fprime(values, wanted, 1e-7).reshape(-1, len(values))
            values = values + lsq_linear(slopes, -wanted(values), (low - 1e-9 - values, high + 1e-9 - values), "bvls").x
        if ((state(values)[0] - spread) / step).min() < 0.02:
            break
        path.append(dict(zip(start, values.clip(low, high).tolist(), strict=True)))
        if gap(stroke, path[-1]) > MAX_OPENING if step > 0 else gap(stroke, path[-1]) < 0:
            break
    return path
