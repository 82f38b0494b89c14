"""Import an articulated object: drawers, doors, lids, knobs and buttons on one body."""

from typing import Literal

import numpy as np
import trimesh

from simgen.assets.affordances import Affordances, Area, Joint
from simgen.assets.asset import MAX_PARTS, Asset, Part
from simgen.assets.geometry.painted import Painted, paint_of
from simgen.assets.importing.assembly import DENSITY, MASSES, bounding, color_name, light_mesh, rigid_of
from simgen.assets.importing.convex import convex_parts
from simgen.assets.importing.frame import Corrections, scaling, turn
from simgen.assets.importing.handles import drawer_room, grips, room_behind
from simgen.assets.importing.linkage import Link
from simgen.assets.importing.names import distinct, kind_of
from simgen.assets.importing.plan import Plan
from simgen.assets.importing.repair import repaired
from simgen.assets.meshes import join
from simgen.assets.rigid import Rigid
from simgen.core.errors import InputError

Kind = Literal["drawer", "door", "lid", "knob", "button"]

BUTTON_TRAVEL, KNOB_SIZE = 0.03, 0.09  # m, up to which a slide is a button, and a thing on a hinge a knob
PART_FACES, PART_TEXTURE = 1200, 256
# Friction and damping, as in the library's furniture. Those of files are seldom measured, and often 0.
_FEEL = {"drawer": (1.5, 4.0), "door": (0.15, 0.15), "lid": (0.25, 0.03), "knob": (0.01, 0.005), "button": (1.0, 2.0)}
_UP = np.array([0.0, 0.0, 1.0])


def import_furniture(name: str, links: list[Link], said: Corrections, notes: list[str]) -> Asset:
    if len(links) > MAX_PARTS // 2:
        raise InputError(f"It has {len(links) - 1} moving parts, and the limit is {MAX_PARTS // 2 - 1}.")
    root, *moving = links = _placed(name, links, said, notes)
    meshes = [light_mesh(_closed(link.seen), PART_FACES) for link in links]
    masses = np.array([max(MASSES[0], DENSITY * mesh.volume) for mesh in meshes])
    if all(link.mass > MASSES[0] for link in links) and not (said.size or said.units):
        masses = np.array([link.mass for link in links])
    elif not said.mass:
        notes.append(f"Its mass is taken to be {masses.sum():.3g} kg, at {DENSITY:g} kg/m³. Correct it with mass=.")
    masses = np.minimum(masses * (said.mass or masses.sum()) / masses.sum(), MASSES[1])
    kinds = [_kind(link, mesh) for link, mesh in zip(moving, meshes[1:], strict=True)]
    names, parts, rooms = _names(kinds, meshes[1:]), [], list[Area]()
    for part, kind, link, mesh, mass in zip(names, kinds, moving, meshes[1:], masses[1:], strict=True):
        notes.append(f"The link {link.name!r} is the {part}.")
        if kind == "door" and (room := room_behind(meshes[0], mesh, part)):
            rooms.append(room)
        if kind == "lid" and (room := Plan.of(meshes[0]).cavity()):
            rooms.append(room.replace(door=part))
        parts.append(_part(part, kind, link, mesh, mass, notes))
    for part, room in zip(distinct(["interior"] * len(rooms)), rooms, strict=True):
        low, high = np.subtract(room.center, (*room.half, 0)), np.add(room.center, (*room.half, room.height))
        parts.append(Part(name=part, affordances=Affordances(low=tuple(low), high=tuple(high), area=room)))
    shape = bounding(meshes[0]).replace(area=None if "lid" in kinds else Plan.of(meshes[0]).flat_top())
    body, order = _rigid(root, meshes[0], masses[0]), ("top", "middle", "left")
    parts.sort(key=lambda part: next((n for n, word in enumerate(order) if part.name.startswith(word)), len(order)))
    return Asset(
        name=name, notes=tuple(notes), color=color_name(body.color), affordances=shape, body=body, parts=tuple(parts)
    )


def _closed(surfaces: list[Painted]) -> trimesh.Trimesh:
    """Each is closed by itself first, since boxes that touch would otherwise be welded into a knot."""
    return repaired(join(repaired(each.mesh, (), []) for each in surfaces), (), [])


def _placed(name: str, links: list[Link], said: Corrections, notes: list[str]) -> list[Link]:
    """Upright, in metres, with its drawers and doors opening towards +x and the origin under the root's middle."""
    links = [link.moved(turn(said.up or "z")) for link in links]
    way = np.zeros(3)
    for link in links[1:]:
        mesh = join(each.mesh for each in link.seen)
        arm = mesh.bounds.mean(axis=0) - link.anchor
        opening = np.cross(link.axis, arm) if link.turns else link.axis * np.sign(link.travel / mesh.scale - 0.2)
        way += mesh.area * trimesh.unitize(arm if link.turns and trimesh.unitize(opening)[2] > 0.7 else opening)
    quarters = round(np.arctan2(way[1], way[0]) / (np.pi / 2)) if np.hypot(*way[:2]) > 1e-9 else 0
    if quarters:
        notes.append(f"It was turned by {-90 * quarters} degrees, so that it opens towards +x.")
    links = [link.moved(trimesh.transformations.rotation_matrix(-quarters * np.pi / 2, _UP).round()) for link in links]
    whole = join(each.mesh for link in links for each in link.seen)
    matrix = scaling(whole.extents, said, True, kind_of(name), notes, turning=False)
    if np.ptp(np.diag(matrix)[:3]) > 0.05 * matrix[0, 0] and any(link.turns for link in links):
        notes.append("Hinged parts were stretched with it, and may not fit when they are open.")
    matrix[:3, 3] = -matrix[:3, :3] @ (
        *join(each.mesh for each in links[0].seen).bounds.mean(axis=0)[:2],
        whole.bounds[0, 2],
    )
    return [link.moved(matrix) for link in links]


def _kind(link: Link, mesh: trimesh.Trimesh) -> Kind:
    if not link.turns:
        return "drawer" if link.travel > BUTTON_TRAVEL else "button"
    return "knob" if mesh.extents.max() < KNOB_SIZE else "door" if abs(link.axis[2]) > 0.7 else "lid"


def _names(kinds: list[Kind], meshes: list[trimesh.Trimesh]) -> list[str]:
    """By kind and place, as a sentence says them. Left is that of a robot which faces it."""
    names: list[str] = list(kinds)
    for kind in set(kinds):
        own = [n for n, each in enumerate(kinds) if each == kind]
        _, y, z = np.array([meshes[n].bounds.mean(axis=0) for n in own]).T
        first, last, order = ("top", "bottom", -z) if np.ptp(z) >= np.ptp(y) else ("left", "right", y)
        for rank, n in enumerate(np.take(own, np.argsort(order)) if own[1:] else ()):
            names[n] = f"{first if rank == 0 else last if rank == len(own) - 1 else 'middle'}_{kind}"
    return distinct(names)


def _rigid(link: Link, mesh: trimesh.Trimesh, mass: float) -> Rigid:
    solids = [repaired(each.mesh, (), []) for each in link.solid]
    cavities = [None if solid.is_convex else Plan.of(solid).cavity() for solid in solids]
    hulls = [hull for pair in zip(solids, cavities, strict=True) for hull in convex_parts(*pair, standing=False)]
    return rigid_of(mesh, hulls, paint_of(link.seen), mass, PART_TEXTURE)


def _part(name: str, kind: Kind, link: Link, mesh: trimesh.Trimesh, mass: float, notes: list[str]) -> Part:
    if link.turns:
        origin = link.anchor.round(5)
    else:  # under the middle of a drawer's floor
        room = drawer_room(mesh) if kind == "drawer" else None
        origin = np.array([*(room.center if room else mesh.bounds.mean(axis=0))[:2], mesh.bounds[0, 2]]).round(5)
    mesh = mesh.copy().apply_translation(-origin)
    friction, damping = _FEEL[kind]
    if kind == "lid":  # Friction alone holds it up.
        friction = max(friction, 1.5 * 9.81 * mass * float(np.linalg.norm(np.cross(link.axis, mesh.center_mass))))
    axis = tuple(link.axis.round(6) + 0.0)
    joint = Joint(kind=kind, axis=axis, travel=round(link.travel, 4), friction=round(friction, 3), damping=damping)
    if not (grasps := grips(mesh, joint)):
        notes.append(f"No handle was found on the {name}, so the expert cannot work it.")
    area = drawer_room(mesh) if kind == "drawer" else None
    shape = bounding(mesh).replace(round=False, grasps=grasps, area=area, origin=tuple(origin), joint=joint)
    link = link.moved(trimesh.transformations.translation_matrix(-origin))
    return Part(name=name, affordances=shape, body=_rigid(link, mesh, mass))
