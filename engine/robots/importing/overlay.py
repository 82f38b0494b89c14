"""Find where a maker's meshes go on a robot, whose frames and names need not be the maker's.

Both are put in one posture, the model is laid over the robot so that their joints' axes agree, and each of its bodies
goes to the link that it then lies on.
"""

import contextlib
import warnings

import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from simgen.core.errors import InputError
from simgen.robots.importing.figure import ON_LINK, Figure, Outfit, plain
from simgen.robots.importing.fingers import NoGrip, gap, stroke_of
from simgen.robots.importing.limbs import Limb, dissect
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.poses import moved, pose
from simgen.robots.importing.source import WORLD, Shape, Source, surface_points

AXIS_LEVER, MISFIT = 0.1, 0.008  # m at which two axes' directions are compared, and by which they may then differ
MOST_FIT = 0.7  # the share of its joints that must agree, for a model to be the robot's


def from_model(figure: Figure, model: Source) -> Outfit:
    robot, limbs = figure.robot, list[Limb]()
    with contextlib.suppress(InputError):  # It may be a hand alone.
        anatomy = dissect(model, Notes())
        limbs = anatomy.limbs
    hinges = {b.name: b.axle for b in model.bodies.values() if b.joint and b.axle.type == "hinge"}
    named = {plain(joint.name): body for body, joint in hinges.items()}
    pairs = {link.name: named[key] for link in robot.links if link.joint and (key := plain(link.joint.name)) in named}
    outfit = dict[str, list[Shape]]()
    for hand, arm in enumerate(robot.arms):
        links = [link.name for link in robot.chain(arm.tool.link) if link.joint][-len(arm.home) :]
        alike = [limb for limb in limbs if len(limb.arm) == len(links)]
        if not alike:
            continue
        limb = next((each for each in alike if pairs.get(links[0]) in each.arm), alike[0])
        own = dict(zip(links, limb.arm, strict=True))
        own |= {
            link: body
            for link, body in pairs.items()
            if link not in own and body in [b.name for b in model.under(limb.palm)]
        }
        pairs = {link: body for link, body in pairs.items() if link not in own}
        positions, fingers = dict[str, float](), dict[str, str]()
        if limb.fingers and all(robot.joints[name].type == "slide" for name in arm.gripper.joints):
            with contextlib.suppress(NoGrip):
                stroke = stroke_of(anatomy.source, limb)
                if all([body.axle.type for body in finger.chain] == ["slide"] for finger in stroke.fingers):
                    positions = stroke.path[len(stroke.path) // 2]
                    figure.open(hand, gap(stroke, positions))
                    fingers = {finger.chain[0].name: links[-1] for finger in stroke.fingers}
        gripper = {
            link.name
            for link in robot.links_of(arm)
            if links[-1] in [each.name for each in robot.chain(link.name)[:-1]]
        }
        dressed = _laid_over(figure, model, own, positions, fingers)
        outfit |= {n: s for n, s in dressed.items() if n not in gripper or fingers or len(own) > len(links)}
    for part in _connected(figure, pairs):
        outfit = _laid_over(figure, model, part, {}, {}) | outfit
    return outfit


def _connected(figure: Figure, pairs: dict[str, str]) -> list[dict[str, str]]:
    """The pairs, in sets whose joints carry one another or share a link."""
    parents, tops = {link.name: link.parent for link in figure.robot.links}, dict[str, str]()
    for link in pairs:
        above = figure.groups[parents[link] or link]
        tops[link] = tops.get(above, above)
    return [{link: body for link, body in pairs.items() if tops[link] == top} for top in dict.fromkeys(tops.values())]


def _laid_over(
    figure: Figure, model: Source, pairs: dict[str, str], positions: dict[str, float], fingers: dict[str, str]
) -> Outfit:
    """`pairs` has the model's body for each link with the same joint, and `fingers` the palm of each that slides."""
    links = {link.name: link for link in figure.robot.links}
    joints = {name: joint for name in pairs if (joint := links[name].joint)}
    poses = model.poses(
        positions | {model.bodies[pairs[n]].axle.name: figure.position(j.name) for n, j in joints.items()}
    )
    ours = np.array([_line(figure.pose(name), np.array(joint.axis)) for name, joint in joints.items()])
    theirs = np.array([_line(poses[body], model.bodies[body].axle.axis) for body in pairs.values()])
    over, misfits = _aligned(theirs, ours)
    if len(pairs) < 3 or (misfits < MISFIT).mean() < MOST_FIT:
        return {}
    hosts = {body: link for (link, body), misfit in zip(pairs.items(), misfits, strict=True) if misfit < MISFIT}
    for name, link in list(hosts.items()):
        hosts.setdefault(_mover(model, model.bodies[name].parent or WORLD), figure.groups[links[link].parent or link])
    outfit, root = dict[str, list[Shape]](), figure.robot.links[0].name
    for body in (each for each in model.bodies.values() if each.seen or each.solid):
        mover, shapes = _mover(model, body.name), body.seen or body.solid
        if mover in fingers:
            options = [
                (name, over)
                for name, link in links.items()
                if link.joint and figure.groups[link.parent or name] == fingers[mover]
            ]
        else:
            options = [(name, over) for name, group in figure.groups.items() if group == hosts.get(mover)]
        if figure.robot.wheeled and hosts.get(mover) == root:  # Its arm may stand elsewhere on the chassis.
            options.append((root, np.eye(4)))
        places = [(name, np.linalg.inv(figure.pose(name)) @ at @ poses[body.name]) for name, at in options]
        points = surface_points(shapes)
        distances = [figure.distance(name, moved(at, points)) for name, at in places]
        if min(distances, default=np.inf) < ON_LINK:
            name, at = places[int(np.argmin(distances))]
            outfit.setdefault(name, []).extend(shape.moved(at) for shape in shapes)
    return outfit


def _mover(model: Source, name: str) -> str:
    """The nearest body with a joint, from this one up, or else the top of its tree."""
    chain = model.chain(name)
    return next((body.name for body in chain[::-1] if body.joint), chain[0].name if chain else WORLD)


def _line(at: np.ndarray, axis: np.ndarray) -> np.ndarray:
    return np.array([at[:3, 3], at[:3, :3] @ axis / np.linalg.norm(axis)])


def _aligned(lines: np.ndarray, onto: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The pose that lays these lines on those, and how far each is left off. Along a line, points may differ."""

    def misses(numbers: np.ndarray) -> np.ndarray:
        turn = Rotation.from_rotvec(numbers[3:])
        apart = turn.apply(lines[:, 0]) + numbers[:3] - onto[:, 0]
        along = (apart * onto[:, 1]).sum(axis=1, keepdims=True)
        return np.hstack(
            [apart - along * onto[:, 1], AXIS_LEVER * (turn.apply(lines[:, 1]) - onto[:, 1]), 0.01 * along]
        )

    a, b = (np.vstack([each[:, 0] - each[:, 0].mean(axis=0), each[:, 1]]) for each in (onto, lines))
    with warnings.catch_warnings(action="ignore"):  # that parallel lines leave it free
        turn = Rotation.align_vectors(a, b)[0]
    start = np.concatenate([onto[:, 0].mean(axis=0) - turn.apply(lines[:, 0].mean(axis=0)), turn.as_rotvec()])
    found = least_squares(lambda numbers: misses(numbers).ravel(), start, loss="soft_l1", f_scale=MISFIT / 8).x
    return pose(found[:3], Rotation.from_rotvec(found[3:]).as_matrix()), np.linalg.norm(misses(found), axis=1)
