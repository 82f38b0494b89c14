"""A gripper's links: the file's own with flat pads and servos fitted, or else a parallel gripper of ours."""

from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial import polynomial
from scipy.spatial.transform import Rotation

from simgen.physics.solids import Solid
from simgen.robots.gripper import MAX_GRIPS
from simgen.robots.importing.fingers import NoGrip, Stroke, outwards
from simgen.robots.importing.limbs import Limb
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.poses import moved, placed, pose, tidy, unit
from simgen.robots.importing.reading import weighed
from simgen.robots.importing.solids import LEAST_HALF, box, fitted, shapes_of
from simgen.robots.importing.source import Body, Shape, Source, surface_points
from simgen.robots.looks import LOOKS
from simgen.robots.spec import load_robot

OURS = "ur5e"  # the built-in robot whose gripper an arm without one is given
FORCE = 40.0  # N on each pad, for an arm of the usual size
# For each newton of that: metres that a pad's servo gives, kilograms of geared drive, and its top speed in m/s.
GIVE, DRIVE_MASS, PAD_SPEED = 0.0045, 0.04, 0.18
PAD, SWINGING_PAD, FINGERTIP = 0.03, 0.016, 0.01  # m: the longest pads, and how far they reach past the tool's point
SWINGS = 0.2  # rad over its stroke, past which a pad does not count as parallel
SQUARE_AT = 0.45  # of the stroke, where a swinging pad is made square to the tool
SWINGING_DEPTH = 0.36  # of a swinging finger's length. Any deeper, and it leans over what it holds.
SMALLEST = 0.65  # of its size, at which it still takes the smallest can
FLANGE = 0.025  # m from an arm's last axis, within which its end is looked for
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


class _Pad(NamedTuple):
    """`face` is the middle of its gripping side and `tip` that side's far end, in its body's frame."""

    body: str
    side: float
    face: np.ndarray
    tip: np.ndarray
    solids: list[Solid]
    length: float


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
    pads = [_pad(f.chain[-1].name, f.side, f.points, square[f.chain[-1].name], longest) for f in stroke.fingers]
    hub, links = moved(square[palm.name], shell := palm.points(visible=True)), []
    if len(stroke.fixed):
        root = moved(square[last], stroke.fingers[0].points)[:, 2].min()
        jaw = hub[:, 2] > root + 0.3 * (hub[:, 2].max() - root)
        name, light = f"{palm.name}_jaw", {"mass": 0.001, "inertia": [1e-7] * 3 + [0] * 3}
        pads.append(_pad(name, -1, shell[jaw], square[palm.name], 1.7 * longest)._replace(body=palm.name))
        links.append({"name": name, "parent": palm.name, **light, "solids": pads[-1].solids})
        hub = hub[~jaw]
    pads.sort(key=lambda pad: -pad.side)
    drivers = [next(f for f in stroke.fingers if f.side == s) for s in sorted({f.side for f in stroke.fingers})[::-1]]
    driven = [max(f.chain, key=lambda b: _sway(stroke, b, f.chain[-1].name, f.tip[0])).axle.name for f in drivers]
    path = _Path(stroke, driven, pads)
    fingertip = min(FINGERTIP, min(pad.length for pad in pads) / 2)
    origin = path.middles[0] + (0, 0, path.beyond - fingertip)
    force = _force(stroke, path, size, notes)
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
        "stiffness": _figure(force / GIVE * lever**2),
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


class _Path:
    """The stroke as it will be simulated: each joint a polynomial in a driven one, and those geared to each other."""

    def __init__(self, stroke: Stroke, driven: list[str], pads: list[_Pad]) -> None:
        self._driven = driven
        columns = {name: np.array([each[name] for each in stroke.path]) for name in stroke.path[0]}
        lead = columns[driven[0]]
        self._lines = {name: _line(lead, each, 1 if name in driven else 3) for name, each in columns.items()}
        self._lines[driven[0]] = np.array([0.0, 1.0])

        def measure(leads: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            poses = [stroke.poses(self.at(each)) for each in leads]
            faces = np.array([[moved(each[pad.body], pad.face) for pad in pads] for each in poses])
            upper, lower = (faces[:, [pad.side == side for pad in pads]].mean(axis=1) for side in (1, -1))
            return (upper - lower)[:, 1], (upper + lower) / 2

        fine = np.linspace(lead[0], lead[-1], 40)
        openings = measure(fine)[0]
        if not (np.diff(openings[: (widest := int(openings.argmax())) + 1]) > 0).all() or widest < 10:
            raise NoGrip("its fingers do not open steadily")
        self.leads = np.linspace(np.interp(0, openings[: widest + 1], fine[: widest + 1]), fine[widest], MAX_GRIPS - 2)
        self.openings, self.middles = measure(self.leads)
        tips = [
            moved(stroke.poses(self.at(lead))[pad.body], pad.tip)[2] - middle[2]
            for lead, middle in zip(self.leads, self.middles, strict=True)
            for pad in pads
        ]
        self.beyond = float(max(tips))  # how far the pads ever reach past the middle of their gap
        if np.abs(np.diff(np.column_stack([self.openings, self.middles]), 2, axis=0)).max() < 2e-5:
            self.leads, self.openings, self.middles = (
                each[[0, -1]] for each in (self.leads, self.openings, self.middles)
            )

    def travel(self, name: str) -> np.ndarray:
        return np.asarray(polynomial.polyval(self.leads, self._lines[name]))

    def grips(self) -> list[dict[str, Any]]:
        joints, shifts = np.column_stack([self.travel(name) for name in self._driven]), self.middles - self.middles[0]
        rows = zip(self.openings.clip(0), joints, shifts, strict=True)
        return [{"opening": tidy(a, 5), "joints": tidy(b), "shift": tidy(c, 5)} for a, b, c in rows]

    def joint(self, body: Body, force: float, lever: float) -> dict[str, Any]:
        """A follower has some armature too, since a coupling is only as stiff as what it joins is heavy."""
        name, travel = body.axle.name, self.travel(body.axle.name)
        driven = name in self._driven
        if not driven:
            lever = 1.0 if body.axle.type == "slide" else min(lever, 0.06)
        spare = 0 if driven else 0.2
        keys = {
            "name": name,
            "type": body.axle.type,
            "axis": tidy(body.axle.axis),
            "range": tidy([travel.min() - spare, travel.max() + spare]),
            "max_effort": _figure(force * lever),
            "max_speed": _figure(1.1 * PAD_SPEED / lever),
            "armature": _figure(force * DRIVE_MASS * lever**2 * (1 if driven else 0.5)),
            "damping": _figure(force / PAD_SPEED * lever**2) if driven else 0,
        }
        follows = {"joint": self._driven[0], "polynomial": tidy(self._lines[name])}
        return keys if driven else keys | {"follows": follows}

    def at(self, lead: float) -> dict[str, float]:
        return {name: float(polynomial.polyval(lead, line)) for name, line in self._lines.items()}


def _line(x: np.ndarray, y: np.ndarray, most: int) -> np.ndarray:
    """The polynomial of the lowest degree that fits."""
    for degree in range(1, min(most, len(x) - 1) + 1):
        line = polynomial.polyfit(x, y, degree)
        if np.abs(polynomial.polyval(x, line) - y).max() < 0.003 * max(np.ptp(y), 0.1):
            break
    return np.asarray(line)


def _sway(stroke: Stroke, body: Body, last: str, tip: np.ndarray) -> float:
    """How far this joint alone takes a tip across, over the stroke."""
    alone = stroke.path[0] | {body.axle.name: stroke.path[-1][body.axle.name]}
    return float(abs(moved(stroke.poses(alone)[last], tip)[1] - moved(stroke.poses(stroke.path[0])[last], tip)[1]))


def _pad(body: str, side: float, points: np.ndarray, at: np.ndarray, longest: float) -> _Pad:
    """A box on the inside of the fingertip, and two behind it for the rest, which stand back from its face."""
    own, frame = moved(at, points) * (1, side, 1), np.linalg.inv(at)
    top, bottom = own[:, 2].max(), own[:, 2].min()
    length = min(longest, 0.6 * (top - bottom))
    edges = np.linspace(top - length, top, 6)
    slices = [own[(own[:, 2] >= low) & (own[:, 2] <= high)] for low, high in pairwise(edges)]
    slices = [each for each in slices if len(each)]
    face = float(np.median([each[:, 1].min() for each in slices]))
    low = np.median([each.min(axis=0) for each in slices], axis=0)
    high = np.median([each.max(axis=0) for each in slices], axis=0)
    corners = [((low[0], face, top - length), (high[0], max(high[1], face + 2 * LEAST_HALF), top))]
    for start, end in ((bottom, (bottom + top - length) / 2), ((bottom + top - length) / 2, top - length)):
        if len(part := own[(own[:, 2] >= start) & (own[:, 2] <= end)]) > 3:
            inner = max(part[:, 1].min(), face + (0.001 if start > bottom else -np.inf))
            outer = max(part[:, 1].max(), inner + 2 * LEAST_HALF)
            corners.append(((part[:, 0].min(), inner, start), (part[:, 0].max(), outer, end)))
    solids = [box(a, b, frame) for a, b in np.sort(np.array(corners) * (1, side, 1), axis=1)]
    middle = np.array([(low[0] + high[0]) / 2, side * face, top - length / 2])
    return _Pad(body, side, moved(frame, middle), moved(frame, middle + np.array([0, 0, length / 2])), solids, length)


def _force(stroke: Stroke, path: _Path, size: float, notes: Notes) -> float:
    """On each pad, from the work that the file's motors do over the stroke."""
    joints, usual = [body.axle for body in stroke.bodies[1:]], FORCE * min(size, 1)
    work = sum(joint.effort * np.ptp(path.travel(joint.name)) for joint in joints if joint.effort)
    stated = float(work / np.ptp(path.openings))
    force = float(np.clip(stated, usual / 2, 1.5 * usual)) if stated else usual
    if not stated:
        notes.lack(f"The file gives the gripper no force, so each pad presses with {force:.0f} N")
    elif abs(force - stated) > 1:
        notes.assume(f"Each pad presses with {force:.0f} N, where the file's efforts would give {stated:.3g}")
    return force


def _depth(stroke: Stroke, path: _Path, solids: dict[str, list[Solid]], origin: np.ndarray) -> float:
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


def _figure(number: float) -> float:
    return float(f"{number:.3g}")


def our_hand(source: Source, limb: Limb, points: np.ndarray, size: float, flange: str | None) -> Hand:
    """On the far end of a palm with these points, or at its frame of this name."""
    palm, robot, scale = source.bodies[limb.palm], load_robot(OURS), round(float(np.clip(size, SMALLEST, 1)), 2)
    ends = np.array([frame[:3, 3] for frame in palm.frames.values()])
    own = palm.points() if len(palm.points()) else ends
    out = outwards(source, limb, np.concatenate([own, [palm.frames[flange][:3, 3]]]) if flange else own)
    rolls = abs(out @ palm.axle.axis) > 0.9
    across = np.eye(3)[np.abs(out).argmin()] if rolls else palm.axle.axis
    across = unit(across - (across @ out) * out)
    aside = np.linalg.norm(np.cross(own, out), axis=1)
    at = palm.frames[flange][:3, 3] if flange else out * (own[aside < aside.min() + FLANGE * scale] @ out).max()
    mount, arm = pose(at, np.column_stack([np.cross(across, out), across, out])), robot.arms[0]
    parts = [link for link in robot.links if arm.tool.link in (link.name, link.parent)]
    names, links, seen = {link.name: f"{limb.palm}_{link.name}" for link in parts}, [], {}
    for link in parts:
        keys = link.model_dump(exclude_defaults=True) | {"name": names[link.name]}
        keys |= {"parent": names.get(link.parent or "", limb.palm), "mass": _figure(link.mass * scale**3)}
        keys |= {
            "center": tidy(np.multiply(link.center, scale)),
            "inertia": [_figure(i * scale**5) for i in link.inertia],
        }
        keys["solids"] = [
            s.replace(size=tidy(np.multiply(s.size, scale)), pos=tidy(np.multiply(s.pos, scale))) for s in link.solids
        ]
        if joint := link.joint:
            scaled = {key: _figure(getattr(joint, key) * scale) for key in ("max_effort", "armature", "damping")}
            keys["joint"] = joint.replace(name=names[link.name], range=tidy(np.multiply(joint.range, scale)), **scaled)
        links.append(keys | ({"pos": tidy(np.multiply(link.pos, scale))} if joint else placed(mount)))
        worn = LOOKS[OURS]()[link.name].items()
        seen[names[link.name]] = [Shape(mesh, color).moved(np.diag([scale] * 3 + [1])) for color, mesh in worn]
    gripper = arm.gripper.model_dump(exclude={"joints", "stroke", "independent"})
    gripper |= {key: _figure(gripper[key] * scale) for key in ("stiffness", "fingertip", "depth")}
    gripper["fingers"] = [names[side[0]] for side in arm.gripper.fingers]
    tool, camera = (mount @ pose(np.multiply(each.pos, scale), each.quat) for each in (arm.tool, arm.camera))
    # Fingers that the file has fixed would stand round the new ones.
    seen[palm.name] = [shape for shape in palm.seen if (shape.mesh.centroid - at) @ out < 0]
    return Hand(
        fitted(points[(points - at) @ out < 0.005], 2),
        links,
        seen,
        gripper,
        tool,
        camera,
        scale * arm.gripper.max_opening,
    )
