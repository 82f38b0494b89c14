"""Read a URDF or MJCF object through MuJoCo, as rigid links and the joints between them."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree.ElementTree import SubElement, tostring

import mujoco
import numpy as np
import trimesh

from simgen.assets.geometry.painted import Painted
from simgen.assets.importing.reading import read_mesh
from simgen.core.errors import InputError
from simgen.physics.mesh_files import neighbour
from simgen.physics.model_files import read_model

LINKAGE_SUFFIXES = (".urdf", ".xml", ".mjcf")
FULL_TURN = 1.5 * np.pi  # rad that a hinge with no limits is given
_MAX_GEOMS = 2000
_STAND_IN = trimesh.creation.box((1e-4, 2e-4, 3e-4))  # m: too small to give its link a mass
_Geom, _Joint = mujoco.mjtGeom, mujoco.mjtJoint


@dataclass
class Link:
    """All that moves as one, in the file's frame with every joint shut. The root has no `travel`."""

    name: str
    mass: float = 0.0
    seen: list[Painted] = field(default_factory=list)
    solid: list[Painted] = field(default_factory=list)
    anchor: np.ndarray = field(default_factory=lambda: np.zeros(3))
    axis: np.ndarray = field(default_factory=lambda: np.zeros(3))
    travel: float = 0.0
    turns: bool = False

    def moved(self, matrix: np.ndarray) -> "Link":
        axis = matrix[:3, :3] @ self.axis
        return replace(
            self,
            seen=[each.moved(matrix) for each in self.seen],
            solid=[each.moved(matrix) for each in self.solid],
            anchor=matrix[:3, :3] @ self.anchor + matrix[:3, 3],
            axis=trimesh.unitize(axis),
            travel=self.travel * (1.0 if self.turns else float(np.linalg.norm(axis))),
        )


def is_linkage(file: Path) -> bool:
    """Whether it is a URDF or an MJCF file, since much else ends in .xml."""
    if file.suffix.lower() != ".xml":
        return file.suffix.lower() in LINKAGE_SUFFIXES
    with file.open("rb") as stream:
        return any(tag in head for head in [stream.read(8192).replace(b"\0", b"")] for tag in (b"<mujoco", b"<robot"))


def read_links(file: Path, notes: list[str]) -> list[Link]:
    """The root, and then each link that is jointed to it."""
    try:
        spec, files = _spec(file, notes)
        surfaces = {name: read_mesh(path, notes, flat=True) for name, path in files.items()}
        model = spec.compile()
    except InputError:
        raise
    except ValueError as error:
        raise InputError(f"{file} is no model that MuJoCo can read: {' '.join(str(error).split())}") from None
    roots = {int(model.body_rootid[body]) for body in model.geom_bodyid} - {0}
    if len(roots) > 1 or model.ngeom > _MAX_GEOMS:
        raise InputError(f"{file} holds {len(roots)} objects of {model.ngeom:,} geoms in all. Give a file of one.")
    data, links = mujoco.MjData(model), _links(model, notes)
    for joint in np.flatnonzero(model.jnt_limited & (model.jnt_type >= int(_Joint.mjJNT_SLIDE))):
        data.qpos[model.jnt_qposadr[joint]] = min(model.jnt_range[joint], key=abs)
    mujoco.mj_kinematics(model, data)
    for body, link in enumerate(links):
        link.mass += float(model.body_mass[body])
        if link.travel and link is not links[model.body_parentid[body]]:
            joint = model.body_jntadr[body]
            link.anchor, link.axis = data.xanchor[joint].copy(), data.xaxis[joint] * np.sign(link.travel)
            link.travel = abs(link.travel)
    for geom in (model.geom(n) for n in range(model.ngeom) if model.geom_bodyid[n] or not roots):
        pose = np.eye(4)
        pose[:3] = np.column_stack([data.geom_xmat[geom.id].reshape(3, 3), data.geom_xpos[geom.id]])
        link, collides = links[geom.bodyid[0]], geom.contype[0] or geom.conaffinity[0]
        (link.solid if collides else link.seen).extend(each.moved(pose) for each in _surfaces(model, geom.id, surfaces))
    result = [link for link in {id(link): link for link in links}.values() if link.seen or link.solid]
    if not result or result[0].travel:
        raise InputError(f"{file} has no geometry on its root body, so there is nothing to stand on.")
    return [replace(link, seen=link.seen or link.solid, solid=link.solid or link.seen) for link in result]


def named_meshes(file: Path) -> list[Path]:
    """The mesh files that are parts of this object, and so not objects themselves."""
    try:
        return list(_spec(file, [])[1].values())
    except ValueError:  # which an InputError is too
        return []


def _spec(file: Path, notes: list[str]) -> tuple[mujoco.MjSpec, dict[str, Path]]:
    """With a stand-in for every mesh file, which is read apart: MuJoCo reads fewer formats, and drops their colours."""
    tree, _, origins = read_model(file)
    files: dict[str, str] = {}
    if tree.tag == "robot":
        for index, mesh in enumerate(tree.iter("mesh")):
            files[f"mesh{index}"] = mesh.get("filename", "")
            mesh.set("filename", f"mesh{index}.obj")
        for each in tree.findall("mujoco"):
            tree.remove(each)
        SubElement(SubElement(tree, "mujoco"), "compiler", discardvisual="false", fusestatic="false")
    for element, origin in origins.items():
        if origin != file and (name := element.get("file")) and (beside := origin.parent / name).is_file():
            element.set("file", str(beside.absolute()))  # An included file may count its paths from itself.
    spec = mujoco.MjSpec.from_string(tostring(tree, "unicode"))
    spec.compiler.balanceinertia, spec.compiler.boundmass, spec.compiler.boundinertia = True, 1e-9, 1e-12
    spec.compiler.discardvisual = spec.compiler.fusestatic = False
    found = {}
    for mesh in (each for each in spec.meshes if each.file):
        stated = files.get(Path(mesh.file).stem) or str(Path(spec.compiler.meshdir, mesh.file))
        if (path := _find(file.parent, stated)) is None:
            raise InputError(f"{file} names the mesh {stated}, which is missing.")
        mesh.name = mesh.name or Path(mesh.file).stem
        found[mesh.name], mesh.file, mesh.content_type = path, "", ""
        mesh.uservert = (_STAND_IN.vertices / np.maximum(np.abs(mesh.scale), 1e-9)).ravel().tolist()
        mesh.userface = _STAND_IN.faces.ravel().tolist()
    for texture in (each for each in spec.textures if each.file):
        if path := _find(file.parent, str(Path(spec.compiler.texturedir, texture.file))):
            texture.file = str(path.absolute())
        else:
            notes.append(f"{texture.file} is missing, so a plain colour stands in for it.")
            texture.file, texture.content_type, texture.builtin = "", "", mujoco.mjtBuiltin.mjBUILTIN_FLAT
            texture.width = texture.height = 4
    return spec, found


def _find(folder: Path, name: str) -> Path | None:
    """A ROS package's path counts from a folder above the file."""
    scheme, _, rest = name.rpartition("://")
    within = rest.partition("/")[2]
    above = (
        [each / within for each in (folder.absolute(), *folder.absolute().parents[:2])] if scheme == "package" else []
    )
    return next((each for each in above if each.is_file()), None) or neighbour(folder, rest)


def _links(model: mujoco.MjModel, notes: list[str]) -> list[Link]:
    """Each body's link. Only the root's own joints stay, and the rest are fixed where they are shut."""
    links = [Link("body")]
    for body in map(model.body, range(1, model.nbody)):
        parent = links[body.parentid[0]]
        joints = [model.joint(body.jntadr[0] + n) for n in range(body.jntnum[0])]
        joints = [each for each in joints if each.type[0] != int(_Joint.mjJNT_FREE)]
        turns = bool(joints) and joints[0].type[0] == int(_Joint.mjJNT_HINGE)
        slides = bool(joints) and joints[0].type[0] == int(_Joint.mjJNT_SLIDE) and bool(joints[0].limited[0])
        if parent.travel == 0 and body.parentid[0] and (turns or slides):
            shut, far = sorted(joints[0].range, key=abs) if joints[0].limited[0] else (0, FULL_TURN)
            parent, joints = Link(body.name or joints[0].name, travel=float(far - shut), turns=turns), joints[1:]
        notes += [
            f"The joint {each.name!r} was fixed: a part has one hinge or limited slide, on the root." for each in joints
        ]
        links.append(parent)
    return links


def _surfaces(model: mujoco.MjModel, geom: int, files: dict[str, list[Painted]]) -> list[Painted]:
    """In the geom's frame."""
    (a, b, c), kind, material = model.geom_size[geom], model.geom_type[geom], model.geom_matid[geom]
    stated = not np.allclose(model.geom_rgba[geom], (0.5, 0.5, 0.5, 1))
    red, green, blue, _ = (model.geom_rgba[geom] if stated or material < 0 else model.mat_rgba[material]).tolist()
    color = (round(red, 3), round(green, 3), round(blue, 3), 1.0)
    if kind != int(_Geom.mjGEOM_MESH):
        makers = {
            _Geom.mjGEOM_BOX: lambda: trimesh.creation.box((2 * a, 2 * b, 2 * c)),
            _Geom.mjGEOM_CYLINDER: lambda: trimesh.creation.cylinder(a, 2 * b, 24),
            _Geom.mjGEOM_CAPSULE: lambda: trimesh.creation.capsule(2 * b, a, (12, 12)),
            _Geom.mjGEOM_SPHERE: lambda: trimesh.creation.icosphere(2, a),
            _Geom.mjGEOM_ELLIPSOID: lambda: trimesh.creation.icosphere(2).apply_scale((a, b, c)),
        }
        return [Painted(make(), color) for each, make in makers.items() if int(each) == kind]
    mesh = model.mesh(model.geom_dataid[geom])
    if mesh.name not in files:
        vertices = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
        return [Painted(trimesh.Trimesh(vertices, model.mesh_face[mesh.faceadr[0] :][: mesh.facenum[0]]), color)]
    # MuJoCo moved the stand-in to its own centre and axes, and the geom the other way.
    centred = trimesh.transformations.quaternion_matrix(model.mesh_quat[mesh.id])
    centred[:3, 3] = model.mesh_pos[mesh.id]
    own = [each.moved(np.linalg.inv(centred) @ np.diag([*model.mesh_scale[mesh.id], 1])) for each in files[mesh.name]]
    texture = model.mat_texid[material, int(mujoco.mjtTextureRole.mjTEXROLE_RGB)] if material >= 0 else -1
    if texture >= 0 and model.tex_nchannel[texture] >= 3:
        image = model.texture(texture).data[..., :3].copy()
        red, green, blue = (image.mean(axis=(0, 1)) / 255 * color[:3]).round(3).tolist()
        plain = (red, green, blue, 1.0)
        return [Painted(e.mesh, plain) if e.uv is None else Painted(e.mesh, color, uv=e.uv, texture=image) for e in own]
    return [replace(each, color=color) if each.plain and (stated or material >= 0) else each for each in own]
