"""From a model's file to a `Robot` that stands alone."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import trimesh

from simgen.core.errors import InputError
from simgen.robots.importing.covers import FACES, covers
from simgen.robots.importing.files import primitive
from simgen.robots.importing.fingers import NoGrip, stroke_of
from simgen.robots.importing.hands import Hand, link_keys, own_hand
from simgen.robots.importing.limbs import Anatomy, Limb, dissect
from simgen.robots.importing.motors import arm_joints
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.poses import moved, placed, pose, tidy
from simgen.robots.importing.posture import UPRIGHT, Chain
from simgen.robots.importing.reading import weighed
from simgen.robots.importing.solids import box, fitted
from simgen.robots.importing.source import WORLD, Body, Shape, Source
from simgen.robots.importing.spare_hand import spare_hand
from simgen.robots.importing.stance import stand
from simgen.robots.spec import Control, Robot

USUAL_LENGTH, USUAL_OPENING, USUAL_REACH = 0.85, 0.078, 0.6  # m: of an arm that takes objects at their full size
BONE = 0.035  # of the arm's length: the radius of a link that has no shapes
CHASSIS = np.array([0.18, 0.18, 0.12])  # m: half of the box that stands in for a base that moves
LEAST_CHASSIS = 15.0  # kg, under which an arm throws its base about
SOLE = 0.04  # m of a standing robot's height that are its feet

FITTED = "simgen's parallel gripper"

GripperChoice = Literal["auto", "parallel"]


class Imported(NamedTuple):
    """`gripper` says what kind it has, in words."""

    robot: Robot
    gripper: str


def convert(
    model: Source, notes: Notes, name: str, tool: str | None = None, gripper: GripperChoice = "auto", faces: int = FACES
) -> Imported:
    anatomy = dissect(model, notes, tool)
    source, limbs = anatomy.source, anatomy.limbs
    size = _chain(source, limbs[0], np.eye(4)).length / USUAL_LENGTH + 0.15
    hands, kinds = zip(*(_hand(source, limb, size, tool, gripper, notes) for limb in limbs), strict=True)
    source = _arms_alone(anatomy, size, notes)
    chains = [_chain(source, limb, hand.tool) for limb, hand in zip(limbs, hands, strict=True)]
    size = chains[0].length / USUAL_LENGTH
    stance = stand(anatomy, chains, source.bodies[WORLD].points(), notes)
    root = Body(_unused("base", source), None, np.eye(4))
    root.absorb(source.bodies[WORLD], stance.frame)
    links, seen, arms = _root_links(root, anatomy, notes), {root.name: root.seen}, []
    for index in stance.order:
        chain, hand, home = chains[index], hands[index], stance.homes[index]
        bodies = [
            replace(chain.bodies[0], parent=root.name, pose=stance.frame @ chain.bodies[0].pose),
            *chain.bodies[1:],
        ]
        links += _arm_links(chain.on(stance.frame), bodies, hand, home.angles, size, notes)
        seen |= {body.name: body.seen for body in bodies} | hand.seen
        mounts = _mounts(chain.on(stance.frame), hand, home.angles)
        own_reach = {"reach": stance.reaches[index]} if len(limbs) > 1 else {}
        arms.append({"home": tidy(home.angles, 4), **mounts, "gripper": hand.gripper, **own_reach})
        if home.tilt > UPRIGHT:
            notes.assume("Its wrist cannot point the tool straight down at the height of its home, so that is tilted")
    worn = covers(seen, faces)
    scale = min(1, min(hand.opening for hand in hands) / USUAL_OPENING, stance.reaches[0][1] / USUAL_REACH)
    small, usual = min(size, 1), Control()
    control = {"position_step": usual.position_step * small, "posture_stiffness": usual.posture_stiffness * small**2}
    keys = {
        "name": name,
        "reach": stance.reach,
        "object_scale": max(0.2, np.floor(20 * scale + 0.3) / 20),
        "base": stance.base,
        "control": {key: tidy(value, 3) for key, value in control.items()},
        "arms": arms,
        "links": [link | {"covers": worn.get(link["name"], [])} for link in links],
    }
    return Imported(Robot.parse(keys, "The imported robot"), " and ".join(dict.fromkeys(kinds)))


def _mounts(chain: Chain, hand: Hand, home: np.ndarray) -> dict[str, Any]:
    """The camera goes on whichever side of the hand is away from the base at home."""
    at = chain.forward(home[None])
    inwards = at.turn[0, :2, 0] @ (at.pos - at.anchors[:, 0])[0, :2] < -0.05
    camera = hand.tool @ pose(turn=(0, 0, 0, 1)) @ np.linalg.inv(hand.tool) @ hand.camera if inwards else hand.camera
    return {
        key: {"link": chain.bodies[-1].name, **placed(each)} for key, each in (("tool", hand.tool), ("camera", camera))
    }


def name_for(model: Source, file: Path) -> str:
    return "_".join(re.findall(r"[^\W_]+", (model.name or file.stem).lower()))[:60] or "robot"


def _hand(
    source: Source, limb: Limb, size: float, tool: str | None, choice: GripperChoice, notes: Notes
) -> tuple[Hand, str]:
    if limb.fingers and choice == "auto":
        try:
            stroke = stroke_of(source, limb)
            hand = own_hand(stroke, size, notes)
        except NoGrip as reason:
            notes.lack(f"Its gripper could not be worked out, since {reason}. A parallel one of simgen's replaces it")
        else:
            slides = all(body.axle.type == "slide" for finger in stroke.fingers for body in finger.chain)
            kind = "sliding" if slides else "swinging" if len(stroke.fingers[0].chain) == 1 else "linked"
            return hand, f"one {kind} jaw" if len(stroke.fixed) else f"{len(stroke.fingers)} {kind} fingers"
    elif choice == "auto":
        notes.lack("It has no gripper, so a parallel one of simgen's was fitted")
    flange = tool if tool in source.bodies[limb.palm].frames and tool != limb.palm else None
    return spare_hand(source, limb, size, flange), FITTED


def _arms_alone(anatomy: Anatomy, size: float, notes: Notes) -> Source:
    """Without the fingers, with every other joint fixed, and with a rod for each link that has no shapes."""
    arms = [name for limb in anatomy.limbs for name in limb.arm]
    source = anatomy.source.without(first for limb in anatomy.limbs for first in limb.fingers)
    if coupled := [b.axle.name for name in arms if (b := source.bodies[name]).axle.follows]:
        raise InputError(f"Its arm's joint {coupled[0]!r} is coupled to another, but each needs a motor of its own.")
    if looped := [name for name in arms[:-1] if source.bodies[name].pins]:
        notes.lack("Closed loops in an arm cannot be kept, so these links have motors of their own", *looped)
    held = [body.axle.name for body in source.bodies.values() if body.joint and body.name not in arms]
    if held:
        notes.assume("These joints are no part of an arm or a gripper, and were fixed at rest", *held)
    source = source.fused(arms)
    world = source.bodies[WORLD]
    if anatomy.base == "bolted":  # It may be modelled as part of its table.
        wide = 1.2 * size * USUAL_LENGTH
        world.seen, world.solid = (
            [s for s in each if s.mesh.extents[:2].max() < wide] for each in (world.seen, world.solid)
        )
    elif not len(own := world.points()) or np.ptp(own[:, :2], axis=0).min() < CHASSIS[0]:
        notes.lack("Its base has no shapes to speak of, so a box stands in for it")
        chassis = [
            shape.moved(pose(anatomy.middle * (1, 1, 0) + (0, 0, CHASSIS[2] + 0.02)))
            for shape in primitive("box", CHASSIS)
        ]
        world.seen, world.solid = [*world.seen, *chassis], [*world.solid, *chassis]
    radius = BONE * size * USUAL_LENGTH
    for body in (each for each in source.bodies.values() if not each.solid):
        ends = [child.pose[:3, 3] for child in source.children(body.name)]
        body.seen = body.solid = [
            shape for end in ends for shape in _rod(end * (1, 1, 0) if body is world else np.zeros(3), end, radius)
        ]
        if body.solid:
            notes.lack("Links that have no shapes were given rods", body.name or "the base")
    return source


def _rod(start: np.ndarray, end: np.ndarray, radius: float) -> list[Shape]:
    if (length := float(np.linalg.norm(end - start))) < radius:
        return []
    along = trimesh.geometry.align_vectors((0, 0, 1), end - start)[:3, :3]
    rod = primitive("cylinder", np.array([radius, length / 2, 0]))[0]
    return [rod.moved(pose((start + end) / 2, along))]


def _chain(source: Source, limb: Limb, tool: np.ndarray) -> Chain:
    bodies = [source.bodies[name] for name in limb.arm]
    return Chain(source.poses()[bodies[0].parent or WORLD], bodies, tool)


def _root_links(root: Body, anatomy: Anatomy, notes: Notes) -> list[dict[str, Any]]:
    """Only a base that moves needs a true mass."""
    points, bolted = root.points(), anatomy.base == "bolted"
    if anatomy.base == "wheeled" and root.mass < LEAST_CHASSIS:
        notes.assume(f"Its chassis was made heavier, from {root.mass:.1f} kg to {LEAST_CHASSIS:.0f}")
        root = replace(root, mass=LEAST_CHASSIS, inertia=root.inertia * LEAST_CHASSIS / max(root.mass, 1))
    keys = link_keys(root, points, Notes() if bolted else notes) | {"layer": "arm" if bolted else "body"}
    links = [keys | {"solids": fitted(points, 2 * len(anatomy.limbs) + (not bolted), np.eye(3))}]
    if anatomy.base == "standing":
        soles = points[points[:, 2] < SOLE]
        feet = {"layer": "foot", "solids": [box(soles.min(axis=0) * (1, 1, 0), soles.max(axis=0), np.eye(4))]}
        links.append(
            {"name": f"{root.name}_feet", "parent": root.name, "mass": 0.01, "inertia": [1e-5] * 3 + [0] * 3} | feet
        )
    return links


def _arm_links(
    chain: Chain, bodies: list[Body], hand: Hand, home: np.ndarray, size: float, notes: Notes
) -> list[dict[str, Any]]:
    bodies = [weighed(body, body.points(), notes) for body in bodies]
    masses = [(body.mass, body.center) for body in bodies]
    carried = sum(link["mass"] for link in hand.links)
    masses[-1] = (
        (total := masses[-1][0] + carried),
        (masses[-1][0] * masses[-1][1] + carried * 0.7 * hand.tool[:3, 3]) / total,
    )
    frames, links = chain.frames(home[None]), []
    for index, (body, joint) in enumerate(zip(bodies, arm_joints(chain, masses, home, size, notes), strict=True)):
        points = body.points()
        low = len(points) and moved(frames[index][0], points)[:, 2].min() < 0.02 * size
        layer = "tip" if index >= len(bodies) - 2 else "arm" if index == 0 or low else "elbow"
        solids = hand.solids if body is bodies[-1] else fitted(points, 2)
        links.append(link_keys(body, points, Notes()) | {"joint": joint, "layer": layer, "solids": solids})
    return [*links, *hand.links]


def _unused(name: str, source: Source) -> str:
    return _unused(f"{name}_", source) if name in source.bodies else name
