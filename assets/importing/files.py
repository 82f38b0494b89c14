"""Import a file of any kind, and find those that a folder holds."""

import os
import re
from pathlib import Path

from simgen.assets.asset import ASSET_FILE, Asset
from simgen.assets.geometry.painted import Painted
from simgen.assets.importing.frame import Corrections, Up
from simgen.assets.importing.furniture import import_furniture
from simgen.assets.importing.linkage import LINKAGE_SUFFIXES, Link, is_linkage, named_meshes, read_links
from simgen.assets.importing.reading import MESH_SUFFIXES, read_mesh
from simgen.assets.importing.single import import_surfaces
from simgen.core.errors import InputError
from simgen.physics.mesh_files import neighbour, read_bytes

MAX_FILES = 2000
# How each kind of file names others.
_NAMING = {
    ".obj": re.compile(rb"mtllib[ \t]+([^\r\n]+)"),
    ".mtl": re.compile(rb"map_Kd[ \t]+([^\r\n]+)", re.IGNORECASE),
    ".ply": re.compile(rb"TextureFile[ \t]+([^\r\n]+)"),
    ".gltf": re.compile(rb'"uri"\s*:\s*"(?!data:)([^"]+)'),
}
_MOST_NAMED = 200  # by one file
_Y_UP = (".glb", ".gltf")


def object_files(source: Path, leaving_out: Path | None = None) -> list[Path]:
    """The file itself, or each object in a folder and under it. What a URDF or MJCF file names is part of that one."""
    if not source.is_dir():
        return [source]
    files: list[Path] = []
    for parent, folders, names in os.walk(source):
        folder, avoided = Path(parent), leaving_out and leaving_out.resolve()
        folders[:] = sorted(name for name in folders if name[0] != "." and (folder / name).resolve() != avoided)
        if ASSET_FILE in names:  # Its other files are its own exports.
            files.append(folder / ASSET_FILE)
            folders.clear()
            continue
        paths = (folder / name for name in sorted(names) if name[0] != ".")
        files += [
            path for path in paths if path.suffix.lower() in MESH_SUFFIXES or (path.is_file() and is_linkage(path))
        ]
        if len(files) > 50 * MAX_FILES:
            break
    parts = {mesh.resolve() for file in files if file.suffix.lower() in LINKAGE_SUFFIXES for mesh in named_meshes(file)}
    files = [file for file in files if file.resolve() not in parts]
    if not files:
        raise InputError(f"{source} holds no file that ends in: {', '.join((*MESH_SUFFIXES, *LINKAGE_SUFFIXES))}.")
    if len(files) > MAX_FILES:
        raise InputError(
            f"{source} holds over {MAX_FILES:,} objects, which is the limit. Give one subfolder at a time."
        )
    return files


def companions(files: list[Path]) -> list[Path]:
    """What else their import may read: the meshes, buffers, materials and textures that they name."""
    meshes = [mesh for file in files if file.suffix.lower() in LINKAGE_SUFFIXES for mesh in named_meshes(file)]
    named = [found for file in (*files, *meshes) for found in _named_by(file)]
    return [*meshes, *named, *(found for file in named if file.suffix.lower() == ".mtl" for found in _named_by(file))]


def _named_by(file: Path) -> list[Path]:
    pattern = _NAMING.get(file.suffix.lower())
    try:
        names = pattern.findall(read_bytes(file).replace(b"\0", b""))[:_MOST_NAMED] if pattern else []
        return [found for name in names if (found := neighbour(file.parent, name.decode(errors="replace")))]
    except (InputError, OSError):  # which its import will tell of
        return []


def read_object(file: Path, notes: list[str]) -> tuple[list[Link], list[Painted], Up | None]:
    """Its links if it has any, its root's surfaces, and the axis that its format says is up."""
    if file.suffix.lower() in LINKAGE_SUFFIXES:
        links = read_links(file, notes)
        return links, links[0].seen, "z"
    return [], read_mesh(file, notes), "y" if file.suffix.lower() in _Y_UP else None


def import_file(file: Path, name: str, said: Corrections) -> Asset:
    """Raises `InputError`, with the file's name, if it cannot be an object."""
    notes: list[str] = []
    if file.name == ASSET_FILE:
        earlier = Asset.load(file)
        if not (said.size or said.units or said.up or said.mass):
            return earlier.replace(name=name)
        # Its exports keep the name that it was written with.
        return import_file(min(file.parent.glob("*.xml"), default=file.with_name(f"{earlier.name}.xml")), name, said)
    links, surfaces, up = read_object(file, notes)
    try:
        if links[1:]:
            return import_furniture(name, links, said, notes)
        if links and links[0].mass > 1e-3 and not (said.mass or said.size or said.units):
            said = said._replace(mass=min(links[0].mass, 1000.0))
            notes.append(f"Its mass is {said.mass:.3g} kg, as MuJoCo reads the file. Correct it with mass=.")
        return import_surfaces(name, surfaces, said, notes, up, metric=up is not None)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
