"""Find the arms, their fingers and the kind of base in a tree of bodies, by its shape. Names only break ties."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np
from scipy.spatial import KDTree

from simgen.core.errors import InputError, unknown
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.poses import moved
from simgen.robots.importing.source import WORLD, Body, Source
from simgen.robots.spec import MAX_ARM_JOINTS, MAX_ARMS

MIN_JOINTS, MIN_LENGTH = 4, 0.15  # of an arm, and its metres from the first joint to the last
MAX_PLAY = {"hinge": 0.06, "slide": 0.002}  # rad and m: a joint with less range stands for backlash, or is locked
MAX_FINGER = 0.25  # m from a finger's first joint to any of its others
MAX_JAW_SWING = 2.8  # rad
SHOULDER_HEIGHT = 1.0  # m over the floor, from which an arm serves a table well
WHEEL_HEIGHT = 0.25  # m from the ground, below which an endless, level joint is a wheel's
_JAW_NAMES = re.compile("grip|jaw|finger|claw", re.IGNORECASE)


class Limb(NamedTuple):
    """The names of an arm's bodies, the last of which is its palm, and of the first body of each finger."""

    arm: tuple[str, ...]
    fingers: tuple[str, ...]

    @property
    def palm(self) -> str:
        return self.arm[-1]


class Anatomy(NamedTuple):
    """`source` has a body for each joint that moves. `middle` is where a base that rolls has its origin."""

    source: Source
    limbs: list[Limb]
    base: Literal["bolted", "wheeled", "standing"]
    middle: np.ndarray


def dissect(model: Source, notes: Notes, tool: str | None = None) -> Anatomy:
    """What is no part of the robot is left out: a scene's table and objects, and arms that were not chosen."""
    moving = [b.name for b in model.bodies.values() if b.joint and b.joint.span > MAX_PLAY[b.joint.type]]
    whole = model.fused(moving)
    planar = _planar(whole)
    found = _limbs(whole, planar)
    limbs = _chosen(whole, found, tool, notes)
    own = {model.chain(limb.palm)[0].name for limb in limbs}
    spare = [limb.arm[0] for limb in found if limb not in limbs and not _is_leg(whole, limb, limbs)]
    if scenery := [body.name for body in model.children(WORLD) if body.name not in own]:
        notes.assume("These were left out, as no part of the robot", *scenery)
    source = model.without([*scenery, *spare]).fused(moving)
    poses, wheels = source.poses(), _wheels(source, limbs)
    legs = [limb.palm for limb in _ends(source, planar, 3) if _is_leg(source, limb, limbs)]
    if planar and planar[-1] in source.bodies:
        still = source.fused([name for name in moving if name not in planar])
        return Anatomy(_lifted(still, limbs, notes), limbs, "wheeled", poses[planar[-1]][:3, 3])
    if len(legs) > 1:
        notes.assume("Its legs were locked, so it stands and does not walk")
        return Anatomy(source, limbs, "standing", np.zeros(3))
    if len(wheels) > 1:
        notes.assume("Its wheels were replaced by a base that moves in any direction and turns on the spot")
        middle = np.mean([poses[name][:3, 3] for name in wheels], axis=0)
        return Anatomy(_lifted(source, limbs, notes), limbs, "wheeled", middle)
    return Anatomy(source, limbs, "bolted", np.zeros(3))


def _lifted(source: Source, limbs: list[Limb], notes: Notes) -> Source:
    """With a lift that the arms stand on fixed at the height that suits a table."""
    poses = source.poses()
    for body in source.chain(limbs[0].arm[0]):
        joint, rise = body.axle, poses[body.name][2, :3] @ body.axle.axis
        if joint.type == "slide" and joint.range and abs(rise) > 0.9:
            wanted = joint.rest + (SHOULDER_HEIGHT - poses[limbs[0].arm[1]][2, 3]) / rise
            height = float(np.clip(wanted, *joint.range))
            notes.assume(f"Its lift was fixed at {height:.2f} m", joint.name)
            return source.fused(source.bodies.keys() - {body.name}, {joint.name: height})
    return source


def _planar(source: Source) -> list[str]:
    """The bodies of two level slides and an upright hinge in a row, in any order, which is how wheels are modelled."""
    poses = source.poses()
    for body in source.bodies.values():
        if len(chain := source.chain(body.name)) == 3:
            rise = sorted((each.axle.type, abs(poses[each.name][2, :3] @ each.axle.axis).round(2)) for each in chain)
            if rise == [("hinge", 1), ("slide", 0), ("slide", 0)] and all(each.axle.span > 1.5 for each in chain):
                return [each.name for each in chain]
    return []


def _limbs(source: Source, planar: list[str]) -> list[Limb]:
    poses = source.poses()

    def length(limb: Limb) -> float:
        return float(sum(np.linalg.norm(poses[a][:3, 3] - poses[b][:3, 3]) for a, b in pairwise(limb.arm)))

    limbs = [limb for limb in _ends(source, planar, MIN_JOINTS) if length(limb) >= MIN_LENGTH]
    if not limbs:
        most = max((len(_run(source, name, planar)) for name in source.bodies), default=0)
        fault = f"has {most}" if most < MIN_JOINTS else f"is under {MIN_LENGTH} m long"
        raise InputError(
            f"It has no arm: that is {MIN_JOINTS} hinges or more in a row, and its longest row {fault}. "
            "A hand or gripper alone, a SCARA and an arm that telescopes cannot be imported."
        )
    return limbs


def _ends(source: Source, planar: list[str], least: int) -> list[Limb]:
    """Each row of hinges that ends in fingers, in a jaw, or in nothing."""
    limbs, inside = [], set[str]()
    for body in source.bodies.values():
        run, children = _run(source, body.name, planar), source.children(body.name)
        if body.name in inside or len(run) < least:
            continue
        several = len(children) > 1 and all(_is_finger(source, child) for child in children)
        if several or not children or (len(children) == 1 and _is_jaw(source, children[0])):
            limbs.append(Limb(run, tuple(child.name for child in children)))
            inside |= {each.name for each in source.under(body.name)}
    return limbs


def _run(source: Source, name: str, planar: list[str]) -> tuple[str, ...]:
    """The hinges in a row that end at this body, from after the last fork or slide."""
    run: list[str] = []
    for body in reversed(source.chain(name)):
        others = [each for each in source.children(body.name) if run and each.name != run[-1]]
        if body.axle.type != "hinge" or body.name in planar or any(len(source.under(o.name)) > 1 for o in others):
            break
        run.append(body.name)
    return tuple(run[: MAX_ARM_JOINTS if len(run) <= MAX_ARM_JOINTS else MAX_ARM_JOINTS - 1][::-1])


def _is_finger(source: Source, first: Body) -> bool:
    poses = source.poses()
    origins = np.array([poses[body.name][:3, 3] for body in source.under(first.name)])
    forks = any(len(source.children(body.name)) > 1 for body in source.under(first.name)[1:])  # as a wrist does
    return bool(np.linalg.norm(origins - origins[0], axis=1).max() < MAX_FINGER) and not forks


def _is_jaw(source: Source, jaw: Body) -> bool:
    """Whether it is a last body whose tip swings or slides up to its parent, and away again."""
    joint = jaw.axle
    if (
        source.children(jaw.name)
        or joint.range is None
        or joint.span > (MAX_JAW_SWING if joint.type == "hinge" else 0.2)
    ):
        return False
    own, fixed = jaw.points(), source.bodies[jaw.parent or WORLD].points()
    if joint.type == "slide" or not len(own) or not len(fixed):
        return joint.type == "slide" or bool(_JAW_NAMES.search(joint.name + jaw.name))
    levers = np.linalg.norm(np.cross(own, joint.axis), axis=1)
    tips = [moved(jaw.pose @ joint.motion(angle), own[levers.argmax()]) for angle in np.linspace(*joint.range, 12)]
    gaps = KDTree(fixed).query(tips)[0] / levers.max()
    return bool(gaps.min() < 0.35 and gaps.max() > gaps.min() + 0.25)


def _chosen(source: Source, limbs: list[Limb], tool: str | None, notes: Notes) -> list[Limb]:
    if tool is not None:
        return [_ending_at(source, limbs, tool)]
    poses = source.poses()
    arms = [limb for limb in limbs if limb.fingers] or limbs
    arms = [limb for limb in arms if not _is_leg(source, limb, arms)]
    arms.sort(key=lambda limb: -len(limb.arm))
    kept = [limb for limb in arms[:MAX_ARMS] if len(limb.arm) == len(arms[0].arm)]
    if len(kept) > 1 and np.ptp([poses[limb.arm[1]][:3, 3] for limb in kept], axis=0).max() < 0.05:
        kept = kept[:1]
    if rest := [limb.palm for limb in arms if limb not in kept]:
        notes.assume("A robot has one arm, or two alike. Choose with tool=. Those that end here were left out", *rest)
    return kept


def _ending_at(source: Source, limbs: list[Limb], tool: str) -> Limb:
    owners = {frame: body.name for body in source.bodies.values() for frame in body.frames}
    within = {body.name: limb for limb in limbs for body in source.under(limb.arm[MIN_JOINTS - 1])}
    if owners.get(tool) not in within:
        raise unknown("link or site at an arm's end", tool, [name for name, body in owners.items() if body in within])
    limb = within[owners[tool]]
    if owners[tool] not in limb.arm[:-1]:
        return limb
    return Limb(limb.arm[: limb.arm.index(owners[tool]) + 1], tuple(b.name for b in source.children(owners[tool])))


def _is_leg(source: Source, limb: Limb, arms: list[Limb]) -> bool:
    """Whether it starts below some arm, and hangs down from there."""
    poses = source.poses()
    hip, foot = poses[limb.arm[0]][2, 3], poses[limb.palm][2, 3]
    return bool(foot < hip - MIN_LENGTH and hip < max(poses[arm.arm[0]][2, 3] for arm in arms) - 0.04)


def _wheels(source: Source, limbs: list[Limb]) -> list[str]:
    poses, arms = source.poses(), {body.name for limb in limbs for body in source.under(limb.arm[0])}
    others = [body for body in source.bodies.values() if body.joint and body.name not in arms]
    ground = min(poses[name][2, 3] for name in source.bodies)
    return [
        body.name
        for body in others
        if body.axle.type == "hinge" and body.axle.span > 4 * np.pi and not source.children(body.name)
        if abs(poses[body.name][2, :3] @ body.axle.axis) < 0.1 and poses[body.name][2, 3] < ground + WHEEL_HEIGHT
    ]
