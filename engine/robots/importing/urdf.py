"""Read a URDF. MuJoCo's own reader would drop its speeds and colours, and refuse many files that ROS takes."""

from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
from scipy.spatial.transform import Rotation

from simgen.core.errors import InputError, quoted
from simgen.physics.solids import Rgba
from simgen.robots.importing.files import Meshes, primitive, rgba
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.poses import pose, unit
from simgen.robots.importing.source import MAX_BODIES, WORLD, Axle, Body, Shape, Source
from simgen.robots.links import Coupling

_KINDS = ("revolute", "continuous", "prismatic", "fixed", "floating", "planar", "spherical")
_TENSOR = [["ixx", "ixy", "ixz"], ["ixy", "iyy", "iyz"], ["ixz", "iyz", "izz"]]


def read_urdf(root: Element, file: Path, notes: Notes) -> Source:
    if any(each.tag.startswith("xacro__") for each in root) or any("${" in str(e.attrib) for e in root.iter("origin")):
        raise InputError(f"{file} is a xacro template, which is code. Expand it first: xacro {file.name} > robot.urdf")
    links, joints = _by_name(root.findall("link"), file), _by_name(root.findall("joint"), file)
    if not links or len(links) > MAX_BODIES:
        raise InputError(f"{file} has {len(links):,} links. A robot has from 1 to {MAX_BODIES:,}.")
    above: dict[str, tuple[str, Element]] = {}
    for name, joint in joints.items():
        parent, child = (_attribute(joint.find(end), "link") for end in ("parent", "child"))
        if child not in links or (parent not in links and parent != "world"):
            absent = child if child not in links else parent
            raise InputError(f"{file}: joint {quoted(name)} names the link {quoted(absent)}, which is not there.")
        if child in above:
            raise InputError(f"{file}: link {quoted(child)} is the child of two joints, but a URDF is a tree.")
        above[child] = (parent if parent in links else WORLD, joint)
    reader = _Links(root, Meshes(file, notes), notes)
    bodies, queue = {WORLD: Body(WORLD, None, np.eye(4))}, [WORLD]
    for parent in queue:
        for name in (name for name in links if above.get(name, (WORLD,))[0] == parent):
            try:
                bodies[name] = reader.body(links[name], parent, above[name][1] if name in above else None)
            except ValueError as error:
                raise InputError(f"{file}: link {quoted(name)}, or the joint that carries it: {error}.") from None
            queue.append(name)
    if ring := [name for name in links if name not in bodies]:
        raise InputError(f"{file}: the joints round link {quoted(ring[0])} form a ring, but a URDF is a tree.")
    return Source(_attribute(root, "name"), bodies, [file, *reader.meshes.files])


class _Links:
    def __init__(self, root: Element, meshes: Meshes, notes: Notes) -> None:
        self.meshes, self._notes = meshes, notes
        self._colors = {each.get("name"): c for each in root.iter("material") if (c := each.find("color")) is not None}

    def body(self, link: Element, parent: str, joint: Element | None) -> Body:
        name = _attribute(link, "name")
        body = Body(name, parent, _origin(joint), None if joint is None else self._axle(joint), frames={name: pose()})
        if (inertial := link.find("inertial")) is not None:
            at, tensor = _origin(inertial), inertial.find("inertia")
            stated = np.array([[_number(tensor, key, lenient=True) for key in row] for row in _TENSOR])
            body.mass, body.center = _number(inertial.find("mass"), "value", lenient=True), at[:3, 3]
            body.inertia = at[:3, :3] @ stated @ at[:3, :3].T
        body.seen = [shape for each in link.findall("visual") for shape in self._shapes(each)]
        body.solid = [shape for each in link.findall("collision") for shape in self._shapes(each)]
        return body

    def _axle(self, joint: Element) -> Axle | None:
        name, kind, limit = _attribute(joint, "name"), _attribute(joint, "type").lower(), joint.find("limit")
        if kind not in _KINDS:
            raise ValueError(f"the joint's type is {quoted(kind)}, and should be one of {', '.join(_KINDS)}")
        if kind not in _KINDS[:3]:
            if kind != "fixed":
                self._notes.assume("Joints that are neither hinges nor slides were fixed", name)
            return None
        if not (axis := _numbers(joint.find("axis"), "xyz", (1, 0, 0))).any():
            raise ValueError("the joint's axis has no length")
        low, high, effort, speed = (
            _number(limit, key, lenient=True) for key in ("lower", "upper", "effort", "velocity")
        )
        follows = None
        if (mimic := joint.find("mimic")) is not None:
            line = (_number(mimic, "offset"), _number(mimic, "multiplier", 1))
            follows = Coupling(joint=_attribute(mimic, "joint"), polynomial=line)
        return Axle(
            name,
            "slide" if kind == "prismatic" else "hinge",
            unit(axis),
            (min(low, high), max(low, high)) if kind != "continuous" and (low or high) else None,
            effort if effort > 0 else None,
            speed if speed > 0 else None,
            damping=max(0, _number(joint.find("dynamics"), "damping", lenient=True)),
            follows=follows,
        )

    def _shapes(self, element: Element) -> list[Shape]:
        if (form := element.find("geometry/*")) is None:
            return []
        at = _origin(element)
        if form.tag == "mesh":
            scale = _numbers(form, "scale", (1,) if len(form.get("scale", "").split()) == 1 else (1, 1, 1))
            shapes = self.meshes.shapes(_attribute(form, "filename")) if scale.all() else []
            at = at @ np.diag([*np.broadcast_to(scale, 3), 1])
        elif form.tag == "box":
            shapes = primitive("box", _numbers(form, "size", (0, 0, 0)) / 2)
        else:
            shapes = primitive(form.tag, np.array([_number(form, "radius"), _number(form, "length") / 2, 0]))
        color = self._color(element.find("material"))
        own = len({shape.color for shape in shapes}) > 1 or _attribute(form, "filename").lower().endswith(".dae")
        return [Shape(s.mesh, (s.color or color) if own else (color or s.color)).moved(at) for s in shapes]

    def _color(self, material: Element | None) -> Rgba | None:
        color = None if material is None else next(material.iter("color"), self._colors.get(material.get("name")))
        channels = _attribute(color, "rgba").split()
        return rgba(_numbers(color, "rgba", (0,) * len(channels))) if len(channels) >= 3 else None


def _by_name(elements: list[Element], file: Path) -> dict[str, Element]:
    named: dict[str, Element] = {}
    for element in elements:
        name = _attribute(element, "name")
        if not name or name in named:
            fault = f"two {element.tag}s are named {quoted(name)}" if name else f"a {element.tag} has no name"
            raise InputError(f"{file}: {fault}.")
        named[name] = element
    return named


def _attribute(element: Element | None, key: str) -> str:
    return "" if element is None else element.get(key, "").strip()


def _origin(element: Element | None) -> np.ndarray:
    origin = None if element is None else element.find("origin")
    turn = Rotation.from_euler("xyz", _numbers(origin, "rpy", (0, 0, 0)))
    return pose(_numbers(origin, "xyz", (0, 0, 0)), turn.as_matrix())


def _number(element: Element | None, key: str, default: float = 0, lenient: bool = False) -> float:
    """If `lenient`, an infinity or a NaN counts as not stated."""
    unstated = lenient and _attribute(element, key).lower().lstrip("+-") in ("inf", "infinity", "nan")
    return default if unstated else float(_numbers(element, key, (default,))[0])


def _numbers(element: Element | None, key: str, default: tuple[float, ...]) -> np.ndarray:
    if element is None or not (text := _attribute(element, key)):
        return np.array(default, float)
    try:
        numbers = np.array([float(word) for word in text.replace(", ", " ").split()])
    except ValueError:
        numbers = np.empty(0)
    if len(numbers) != len(default) or not np.isfinite(numbers).all():
        wanted = f"{len(default)} numbers" if len(default) > 1 else "a number"
        raise ValueError(f"<{element.tag} {key}={quoted(text)}> should be {wanted}, with a point for decimals")
    return numbers
