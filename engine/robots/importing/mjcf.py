"""Read an MJCF file through MuJoCo's compiler, which settles its defaults, units and inertias."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath
from xml.etree.ElementTree import Element, tostring

import mujoco
import numpy as np
import trimesh
from PIL import Image

from simgen.core.errors import InputError
from simgen.physics.model_files import Model
from simgen.physics.solids import Rgba
from simgen.physics.visuals import joined
from simgen.robots.importing.files import Meshes, primitive, rgba
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.poses import moved, pose
from simgen.robots.importing.source import MAX_BODIES, WORLD, Axle, Body, Shape, Source
from simgen.robots.links import Coupling

SHOWN_GROUPS = 3  # MuJoCo draws the groups below this one
_Joint, _Equality = mujoco.mjtJoint, mujoco.mjtEq


def read_mjcf(given: Model, notes: Notes) -> Source:
    root, files, origins = given
    meshes = Meshes(file := files[0], notes)
    surfaces = _take_files(root, file, origins, meshes)
    try:
        spec = mujoco.MjSpec.from_string(tostring(root, "unicode"))
        spec.compiler.balanceinertia, spec.compiler.boundmass, spec.compiler.boundinertia = True, 1e-9, 1e-12
        spec.compiler.discardvisual = spec.compiler.fusestatic = False
        spec.compiler.autolimits = True
        if len(spec.bodies) > MAX_BODIES:
            raise ValueError(f"it has {len(spec.bodies):,} bodies, and the limit is {MAX_BODIES:,}")
        _fill_meshes(spec, surfaces)
        with warnings.catch_warnings(action="ignore"):  # of dynamics that are never run
            model = spec.compile()
    except (ValueError, mujoco.FatalError) as error:
        fault = re.sub(r",? line \d+", "", " ".join(str(error).split()))  # Its lines are not the file's own.
        raise InputError(f"{file} is no model that MuJoCo can read: {fault}") from None
    return Source(root.get("model", ""), _bodies(model, notes), [*files, *meshes.files])


def _take_files(root: Element, file: Path, origins: dict[Element, Path], meshes: Meshes) -> dict[str, list[Shape]]:
    """Leave MuJoCo no mesh or texture to open: it reads fewer formats, and stops at the first that is missing."""
    settings = {key: value for each in root.iter("compiler") for key, value in each.attrib.items()}

    def names(element: Element) -> list[str]:
        name, folder = element.get("file", ""), settings.get(f"{element.tag}dir", settings.get("assetdir", ""))
        element.set("name", element.get("name") or PureWindowsPath(name).stem)
        beside = origins[element].absolute().parent
        return [str(Path(folder, name)), str(beside / folder / name), str(beside / name)]

    surfaces, tints = {}, {}
    for assets in root.findall("asset"):
        for element in list(assets):
            if element.tag == "texture":
                tints[element.get("name")] = _mean_color(meshes.find(*names(element)) if element.get("file") else None)
                assets.remove(element)
            elif element.get("file"):
                path = meshes.find(*(stated := names(element)))
                if element.tag == "mesh" and not (path and path.suffix == ".msh"):
                    surfaces[element.attrib["name"]] = meshes.shapes(*stated)
                    element.attrib = {k: v for k, v in element.attrib.items() if k not in ("file", "content_type")}
                else:
                    element.set("file", str(path or file.absolute().parent / stated[0]))
    for material in root.iter("material"):
        layers = [layer.get("texture") for layer in material if layer.get("role") == "rgb"]
        if tint := tints.get(material.attrib.pop("texture", next(iter(layers), ""))):
            material.set("rgba", " ".join(map(str, tint)))
        material[:] = []
    return surfaces


def _mean_color(file: Path | None) -> Rgba | None:
    try:
        with Image.open(file or "") as image:
            return rgba(np.asarray(image.convert("RGB").resize((1, 1), Image.Resampling.BOX))[0, 0] / 255)
    except (OSError, Image.DecompressionBombError):
        return None


def _fill_meshes(spec: mujoco.MjSpec, surfaces: dict[str, list[Shape]]) -> None:
    for geom in [geom for geom in spec.geoms if surfaces.get(geom.meshname) == []]:
        spec.delete(geom)
    for mesh in [mesh for mesh in spec.meshes if mesh.name in surfaces]:
        if not surfaces[mesh.name]:
            spec.delete(mesh)
            continue
        whole = joined(shape.mesh for shape in surfaces[mesh.name])
        whole.merge_vertices()
        mesh.uservert, mesh.userface = whole.vertices.ravel().tolist(), whole.faces.ravel().tolist()
        if np.linalg.matrix_rank(np.cov(whole.vertices.T), 1e-12) < 3:  # a decal, which has no volume
            mesh.inertia = mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL


def _bodies(model: mujoco.MjModel, notes: Notes) -> dict[str, Body]:
    """A body with several joints becomes a chain, and each one's origin moves to its joint."""
    bodies = {WORLD: Body(WORLD, None, np.eye(4))}
    carriers, insets = {0: WORLD}, {0: np.eye(4)}  # by MuJoCo's body: ours, and the pose of MuJoCo's in it
    for found in map(model.body, range(1, model.nbody)):
        name, parent = found.name or f"body{found.id}", int(found.parentid[0])
        host, at = carriers[parent], insets[parent] @ pose(found.pos, found.quat)
        joints = [found.jntadr[0] + n for n in range(found.jntnum[0])]
        if any(model.jnt_type[joint] == int(_Joint.mjJNT_BALL) for joint in joints):
            notes.assume("Joints that are neither hinges nor slides were fixed", name)
        joints = [joint for joint in joints if model.jnt_type[joint] >= int(_Joint.mjJNT_SLIDE)]
        for joint in joints or [None]:
            axle, anchor = (None, np.zeros(3)) if joint is None else (_axle(model, joint), model.jnt_pos[joint])
            at = at @ pose(anchor) @ (axle.motion(-model.qpos0[model.jnt_qposadr[joint]]) if axle else np.eye(4))
            own = name if not axle or joint == joints[-1] else f"{name}_{axle.name}"
            while own in bodies:
                own += "_"
            bodies[own] = Body(own, host, at, axle)
            host, at = own, pose(-anchor)
        carriers[found.id], insets[found.id], body = host, at, bodies[host]
        turn = pose(turn=found.iquat)[:3, :3]
        body.mass, body.center = float(found.mass[0]), moved(at, found.ipos)
        body.inertia, body.frames[name] = turn @ np.diag(found.inertia) @ turn.T, at
        for geom in map(model.geom, np.flatnonzero(model.geom_bodyid == found.id)):
            shapes = [shape.moved(at @ pose(geom.pos, geom.quat)) for shape in _shapes(model, geom.id)]
            if geom.contype[0] or geom.conaffinity[0]:
                body.solid += shapes
            elif geom.group[0] < SHOWN_GROUPS and geom.rgba[3] > 0.5:
                body.seen += shapes
    for site in map(model.site, range(model.nsite)):
        if site.name:
            bodies[carriers[site.bodyid[0]]].frames[site.name] = insets[site.bodyid[0]] @ pose(site.pos, site.quat)
    for loop, owner, point in _pins(model):
        bodies[carriers[owner]].pins.append((loop, moved(insets[owner], point)))
    return bodies


def _axle(model: mujoco.MjModel, index: int) -> Axle:
    joint, dof = model.joint(index), model.jnt_dofadr[index]
    follows = None
    for each in np.flatnonzero((model.eq_type == int(_Equality.mjEQ_JOINT)) & (model.eq_obj1id == index)):
        if (leader := model.eq_obj2id[each]) >= 0 and model.eq_active0[each]:
            offset = np.polynomial.Polynomial([-model.qpos0[model.jnt_qposadr[leader]], 1])
            line = np.polynomial.Polynomial(model.eq_data[each, :5])(offset) + joint.qpos0[0]
            follows = Coupling(joint=_joint_name(model, leader), polynomial=tuple([*line.coef, 0][:5]))
    return Axle(
        _joint_name(model, index),
        "hinge" if joint.type[0] == int(_Joint.mjJNT_HINGE) else "slide",
        joint.axis.copy(),
        (float(joint.range[0]), float(joint.range[1])) if joint.limited[0] else None,
        _effort(model, index),
        armature=float(model.dof_armature[dof]),
        damping=float(np.ravel(model.dof_damping[dof])[0]),
        follows=follows,
    )


def _joint_name(model: mujoco.MjModel, index: int) -> str:
    return str(model.joint(index).name or f"joint#{index}")


def _effort(model: mujoco.MjModel, joint: int) -> float | None:
    """The tightest of the limits on the joint and on a motor that drives it, directly or by a tendon."""
    limits = [np.abs(model.jnt_actfrcrange[joint]).max()] if model.jnt_actfrclimited[joint] else []
    for motor in map(model.actuator, range(len(model.actuator_trntype))):
        target, share = motor.trnid[0], 0.0
        if motor.trntype[0] == int(mujoco.mjtTrn.mjTRN_JOINT):
            share = float(target == joint)
        elif motor.trntype[0] == int(mujoco.mjtTrn.mjTRN_TENDON):
            wraps = slice(model.tendon_adr[target], model.tendon_adr[target] + model.tendon_num[target])
            own = (model.wrap_type[wraps] == int(mujoco.mjtWrap.mjWRAP_JOINT)) & (model.wrap_objid[wraps] == joint)
            share = model.wrap_prm[wraps][own].sum()
        if gear := abs(share * motor.gear[0]):
            limits += [gear * np.abs(motor.forcerange).max()] if motor.forcelimited[0] else []
            if motor.ctrllimited[0] and motor.biastype[0] == int(mujoco.mjtBias.mjBIAS_NONE):
                limits.append(gear * np.abs(motor.ctrlrange * motor.gainprm[0]).max())
    return float(min(limits, default=0)) or None


def _pins(model: mujoco.MjModel) -> Iterator[tuple[int, int, np.ndarray]]:
    """Each closed loop's number, with the body and the point at each of its ends."""
    for loop in np.flatnonzero((model.eq_type == int(_Equality.mjEQ_CONNECT)) & model.eq_active0.astype(bool)):
        for end, owner in enumerate((model.eq_obj1id[loop], model.eq_obj2id[loop])):
            if model.eq_objtype[loop] == int(mujoco.mjtObj.mjOBJ_SITE):
                yield int(loop), model.site_bodyid[owner], model.site_pos[owner]
            else:
                yield int(loop), owner, model.eq_data[loop, 3 * end : 3 * end + 3]


def _shapes(model: mujoco.MjModel, geom: int) -> list[Shape]:
    material, own = model.geom_matid[geom], model.geom_rgba[geom]
    stated = not np.allclose(own, (0.5, 0.5, 0.5, 1))
    color = rgba(own) if stated else rgba(model.mat_rgba[material]) if material >= 0 else None
    kind = mujoco.mjtGeom(int(model.geom_type[geom])).name.removeprefix("mjGEOM_").lower()
    if kind != "mesh":
        return [Shape(shape.mesh, color) for shape in primitive(kind, model.geom_size[geom])]
    mesh = model.mesh(model.geom_dataid[geom])
    vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
    return [
        Shape(trimesh.Trimesh(vertices, model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]], process=False), color)
    ]
