"""The links of the file's own gripper, with flat pads and servos fitted."""

from typing import Any, NamedTuple

import numpy as np
from scipy.spatial.transform import Rotation

from simgen.physics.solids import Solid
from simgen.robots.importing.drive import GIVE, Drive, pad_force
from simgen.robots.importing.fingers import Stroke
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.pads import pad_on
from simgen.robots.importing.poses import moved, placed, pose, rounded, tidy, unit
from simgen.robots.importing.reading import weighed
from simgen.robots.importing.solids import fitted, shapes_of
from simgen.robots.importing.source import Body, Shape, surface_points

PAD, SWINGING_PAD, FINGERTIP = 0.03, 0.016, 0.01  # m: the longest pads, and how far they reach past the tool's point
SWINGS = 0.2  # rad over its stroke, past which a pad does not count as parallel
SQUARE_AT = 0.45  # of the stroke, where a swinging pad is made square to the tool
SWINGING_DEPTH = 0.36  # of a swinging finger's length. Any deeper, and it leans over what it holds.
FRICTION, SQUEEZE = 1.2, 0.005


class Hand(NamedTuple):
    """The keys of its links, after those of the palm's solids. `tool` and `camera` are poses on the palm."""

    solids: list[Solid]
    links: list[dict[str, Any]]
    seen: dict[str, list[Shape]]
    gripper: dict[str, Any]
    tool: np.ndarray
    camera: np.ndarray
    opening: float


def link_keys(body: Body, points: np.ndarray, notes: Notes) -> dict[str, Any]:
    body = weighed(body, points, notes)
    inertia = [float(f"{each:.6g}") + 0.0 for each in body.inertia[[0, 1, 2, 0, 0, 1], [0, 1, 2, 1, 2, 2]].round(14)]
    mass = {"mass": tidy(body.mass), "center": tidy(body.center), "inertia": inertia}
    return {"name": body.name, "parent": body.parent, **placed(body.pose), **mass}


def own_hand(stroke: Stroke, size: float, notes: Notes) -> Hand:
    """`size` is the arm's, as a share of the usual."""
    palm, (shut, wide) = stroke.bodies[0], (stroke.poses(stroke.path[k]) for k in (0, -1))
    last = stroke.fingers[0].chain[-1].name
    swings = Rotation.from_matrix(shut[last][:3, :3].T @ wide[last][:3, :3]).magnitude() > SWINGS
    square = stroke.poses(stroke.path[round(SQUARE_AT * (len(stroke.path) - 1))])
    longest = SWINGING_PAD if swings else PAD
    pads = [pad_on(f.chain[-1].name, f.side, f.points, square[f.chain[-1].name], longest) for f in stroke.fingers]
    hub, links = moved(square[palm.name], shell := palm.points(visible=True)), list[dict[str, Any]]()
    if len(stroke.fixed):
        root = moved(square[last], stroke.fingers[0].points)[:, 2].min()
        jaw = hub[:, 2] > root + 0.3 * (hub[:, 2].max() - root)
        name, light = f"{palm.name}_jaw", {"mass": 0.001, "inertia": [1e-7] * 3 + [0] * 3}
        pads.append(pad_on(name, -1, shell[jaw], square[palm.name], 1.7 * longest)._replace(body=palm.name))
        links.append({"name": name, "parent": palm.name, **light, "solids": pads[-1].solids})
        hub = hub[~jaw]
    pads.sort(key=lambda pad: -pad.side)
    drivers = [next(f for f in stroke.fingers if f.side == s) for s in sorted({f.side for f in stroke.fingers})[::-1]]
    driven = [max(f.chain, key=lambda b: _sway(stroke, b, f.chain[-1].name, f.tip[0])).axle.name for f in drivers]
    path = Drive(stroke, driven, pads)
    fingertip = min(FINGERTIP, min(pad.length for pad in pads) / 2)
    origin = path.middles[0] + (0, 0, path.beyond - fingertip)
    force = pad_force(stroke, path, size, notes)
    lever = float((path.openings[-1] - path.openings[0]) / len(driven) / abs(np.ptp(path.leads)))
    solids, knuckles = {pad.body: pad.solids for pad in pads}, {b.name for f in stroke.fingers for b in f.chain}
    for body in stroke.bodies[1:]:
        keys = link_keys(body, points := body.points(visible=True), notes)
        joint = path.joint(body, force, lever)
        links.append(
            keys | {"joint": joint, "solids": solids.get(body.name) or fitted(points, 1 + (body.name in knuckles))}
        )
    palm_solids = fitted(moved(stroke.frame, hub), 3, stroke.frame[:3, :3])
    others = {link["name"]: link["solids"] for link in links if "joint" in link and link["name"] not in solids}
    depth = _depth(stroke, path, others | {palm.name: palm_solids}, origin)
    if swings:
        depth = min(depth, SWINGING_DEPTH * (origin[2] - square[drivers[0].chain[0].name][2, 3]) + 0.003)
    names = [[f"{palm.name}_jaw" if p.body == palm.name else p.body for p in pads if p.side == s] for s in (1, -1)]
    gripper = {
        "fingers": names,
        "joints": driven,
        "stroke": path.grips(),
        "stiffness": rounded(force / GIVE * lever**2),
        "squeeze": SQUEEZE,
        "friction": FRICTION,
        "fingertip": tidy(fingertip, 4),
        "depth": tidy(max(depth, 0.02), 4),
    }
    if len(stroke.bodies) == 1 + len(driven) == 3 and all(body.axle.type == "slide" for body in stroke.bodies[1:]):
        _count_from_shut(links, gripper)
    tool, seen = stroke.frame @ pose(origin), {body.name: body.seen for body in stroke.bodies[1:]}
    return Hand(palm_solids, links, seen, gripper, tool, tool @ _camera(hub - origin, depth), float(path.openings[-1]))


def _count_from_shut(links: list[dict[str, Any]], gripper: dict[str, Any]) -> None:
    """Two plain slides that meet are restated as the Panda's are, from 0 outwards, which every back end can run."""
    shut, wide = gripper["stroke"][0], gripper["stroke"][-1]
    travels = dict(zip(gripper["joints"], zip(shut["joints"], wide["joints"], strict=True), strict=True))
    half = tidy(wide["opening"] / 2, 5)
    if any(abs(abs(end - start) - half) > 0.0005 for start, end in travels.values()):
        return
    for link in links:
        (start, end), axis = travels[link["joint"]["name"]], np.array(link["joint"]["axis"])
        link["pos"] = tidy(moved(pose(link["pos"], link["quat"]), start * axis))
        link["joint"] |= {"axis": tidy(axis * np.sign(end - start)), "range": [0, half]}
    del gripper["joints"], gripper["stroke"]


def _sway(stroke: Stroke, body: Body, last: str, tip: np.ndarray) -> float:
    """How far this joint alone takes a tip across, over the stroke."""
    alone = stroke.path[0] | {body.axle.name: stroke.path[-1][body.axle.name]}
    return float(abs(moved(stroke.poses(alone)[last], tip)[1] - moved(stroke.poses(stroke.path[0])[last], tip)[1]))


def _depth(stroke: Stroke, path: Drive, solids: dict[str, list[Solid]], origin: np.ndarray) -> float:
    """How far behind the tool's point the palm or a knuckle is in the way of what the pads hold."""
    parts, depths = {name: surface_points(shapes_of(own)) for name, own in solids.items()}, []
    for lead, opening, shift in zip(path.leads, path.openings, path.middles - path.middles[0], strict=True):
        poses = stroke.poses(path.at(lead))
        points = np.concatenate([moved(poses[name], own) for name, own in parts.items()]) - origin - shift
        between = points[(np.abs(points[:, 0]) < 0.02) & (np.abs(points[:, 1]) < 0.48 * opening), 2]
        knuckle = (poses[stroke.fingers[0].chain[0].name][:3, 3] - origin - shift)[2]
        depths.append(-(between.max() if len(between) else knuckle))
    return float(min(depths[1:]))


def _camera(hub: np.ndarray, depth: float) -> np.ndarray:
    """In the tool's frame: just outside the palm, looking past the fingertips."""
    near = hub[hub[:, 2] > -depth - 0.05]
    at = np.array([max(near[:, 0].max(initial=0), 0.02) + 0.02, 0, -depth - 0.035])
    back = unit(at - (0, 0, 0.1))
    return pose(at, np.column_stack([(0, 1, 0), np.cross(back, (0, 1, 0)), back]))
