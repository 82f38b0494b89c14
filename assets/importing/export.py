"""Write an asset's folder: its own file, and MJCF, URDF, GLB and OBJ for other programs."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree as Xml

import mujoco
import numpy as np
import trimesh
from PIL import Image

from simgen.assets.asset import ASSET_FILE, Asset
from simgen.assets.geometry.painted import Painted
from simgen.assets.importing.frame import turn
from simgen.assets.meshes import join
from simgen.assets.modelling import add_joint, add_rigid
from simgen.assets.rigid import Rigid
from simgen.physics.contact import set_contact_model
from simgen.physics.solids import VISUAL_GROUP

MESHES = "meshes"


def export(asset: Asset, folder: Path) -> dict[str, str]:
    """Fill a new folder, and return each file's name by its key in a summary."""
    (folder / MESHES).mkdir(parents=True)
    asset.save(folder / ASSET_FILE)
    for name, rigid in _bodies(asset).items():
        _write_meshes(rigid, folder / MESHES, f"{asset.name}_{name}")
    names = {
        key: f"{asset.name}.{end}" for key, end in {"mjcf": "xml", "urdf": "urdf", "glb": "glb", "mesh": "obj"}.items()
    }
    (folder / names["mjcf"]).write_text(_mjcf(asset, folder), "utf-8")
    (folder / names["urdf"]).write_text(_urdf(asset), "utf-8")
    shown = [_shown(each.moved(turn("-y"))) for each in asset.surfaces()]
    (folder / names["glb"]).write_bytes(trimesh.exchange.gltf.export_glb(trimesh.Scene(shown), include_normals=True))
    whole = join(each.mesh for each in asset.surfaces())
    whole.visual = trimesh.visual.ColorVisuals(
        whole, vertex_colors=np.concatenate([*map(_vertex_colors, asset.surfaces())])
    )
    (folder / names["mesh"]).write_text(trimesh.exchange.obj.export_obj(whole, include_normals=False, header=None))
    return {"file": ASSET_FILE, **names}


def _bodies(asset: Asset) -> dict[str, Rigid]:
    return {"body": asset.body} | {part.name: part.body for part in asset.parts if part.body}


def _vertex_colors(surface: Painted) -> np.ndarray:
    faces, corners = np.divmod(np.unique(surface.mesh.faces, return_index=True)[1], 3)
    return (255 * surface.at(faces, np.eye(3)[corners])).round().astype(np.uint8)


def _shown(surface: Painted) -> trimesh.Trimesh:
    """With a material, and with vertices split where the texture has a seam."""
    mesh = surface.mesh.copy()
    material = trimesh.visual.material.PBRMaterial(baseColorFactor=surface.color, metallicFactor=0, roughnessFactor=0.6)
    if surface.uv is None or surface.texture is None:
        mesh.visual = trimesh.visual.TextureVisuals(material=material)
        return mesh
    rows, faces = np.unique(
        np.column_stack([mesh.faces.ravel(), surface.uv.reshape(-1, 2)]), axis=0, return_inverse=True
    )
    material.baseColorTexture, own = Image.fromarray(surface.texture), rows[:, 0].astype(int)
    visual = trimesh.visual.TextureVisuals(rows[:, 1:], material)
    return trimesh.Trimesh(
        mesh.vertices[own], faces.reshape(-1, 3), None, mesh.vertex_normals[own], visual=visual, process=False
    )


def _write_meshes(rigid: Rigid, folder: Path, name: str) -> None:
    def write(stem: str, mesh: trimesh.Trimesh, header: str = "") -> None:
        lines = trimesh.exchange.obj.export_obj(mesh, False, False, bool(header), header=None, digits=5).splitlines()
        (folder / f"{stem}.obj").write_text(
            header + "\n".join(line for line in lines if line[:3] not in ("mtl", "use")) + "\n"
        )

    if rigid.skin:
        Image.fromarray(np.asarray(rigid.painted().texture)).save(folder / f"{name}.png")
        (folder / f"{name}.mtl").write_text(f"newmtl {name}\nKd 1 1 1\nmap_Kd {name}.png\n")
    write(name, _shown(rigid.painted()), f"mtllib {name}.mtl\nusemtl {name}\n" if rigid.skin else "")
    for index, corners in enumerate(rigid.hull_corners()):
        write(f"{name}_hull{index}", trimesh.convex.convex_hull(corners))


def _mjcf(asset: Asset, folder: Path) -> str:
    spec = mujoco.MjSpec()
    spec.modelname, spec.modelfiledir = asset.name, str(folder.absolute())
    set_contact_model(spec)
    bodies = {"body": spec.worldbody.add_body(name=asset.name if asset.name != "world" else "object")}
    if not asset.parts:
        bodies["body"].add_freejoint(name=asset.name)
    for part in (each for each in asset.parts if each.affordances.joint):
        body = bodies["body"].add_body(name=f"{asset.name}.{part.name}", pos=part.affordances.origin)
        add_joint(spec, body, part.affordances, bodies.values())
        bodies[part.name] = body
    for name, rigid in _bodies(asset).items():
        add_rigid(spec, bodies[name], rigid, rigid.mass)
        for geom in bodies[name].geoms:  # MuJoCo's usual filter, so that it meets whatever it is put with
            geom.contype = geom.conaffinity = 1
        own = f"{asset.name}_{name}"  # so that several assets fit in one model
        spec.add_mesh(name=own, file=f"{MESHES}/{own}.obj", inertia=mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL)
        seen = bodies[name].add_geom(type=mujoco.mjtGeom.mjGEOM_MESH, meshname=own, rgba=rigid.painted().color)
        seen.contype, seen.conaffinity, seen.density, seen.group = 0, 0, 0, VISUAL_GROUP
        if rigid.skin:
            spec.add_texture(name=own, type=mujoco.mjtTexture.mjTEXTURE_2D, file=f"{MESHES}/{own}.png")
            spec.add_material(name=own).textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = seen.material = own
    return str(spec.to_xml())


def _urdf(asset: Asset) -> str:
    def add(parent: Xml.Element, tag: str, **values: Any) -> Xml.Element:
        words = {
            key: v if isinstance(v, str) else " ".join(f"{n:.6g}" for n in np.ravel(v)) for key, v in values.items()
        }
        return Xml.SubElement(parent, tag, words)

    robot = Xml.Element("robot", name=asset.name)
    for name, rigid in _bodies(asset).items():
        link = add(robot, "link", name=name)
        inertial, visual = add(link, "inertial"), add(link, "visual")
        add(inertial, "origin", xyz=rigid.center)
        add(inertial, "mass", value=rigid.mass)
        moments = zip(("ixx", "iyy", "izz", "ixy", "ixz", "iyz"), rigid.gyration, strict=True)
        add(inertial, "inertia", **{key: rigid.mass * value for key, value in moments})
        add(add(visual, "geometry"), "mesh", filename=f"{MESHES}/{asset.name}_{name}.obj")
        add(add(visual, "material", name=name), "color", rgba=rigid.painted().color)
        for index in range(len(rigid.hulls)):
            add(
                add(add(link, "collision"), "geometry"),
                "mesh",
                filename=f"{MESHES}/{asset.name}_{name}_hull{index}.obj",
            )
    for part in asset.parts:
        if own := part.affordances.joint:
            joint = add(robot, "joint", name=part.name, type="revolute" if own.turns else "prismatic")
            add(joint, "parent", link="body")
            add(joint, "child", link=part.name)
            add(joint, "origin", xyz=part.affordances.origin)
            add(joint, "axis", xyz=own.axis)
            add(joint, "limit", lower=0, upper=own.travel, effort=100, velocity=10)
            add(joint, "dynamics", damping=own.damping, friction=own.friction)
    Xml.indent(robot)
    return Xml.tostring(robot, "unicode") + "\n"
