"""Mesh files as people really save them, and the files that they name."""

import codecs
import io
import json
import logging
import warnings
import zipfile
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

import numpy as np
import trimesh
from charset_normalizer import from_bytes
from trimesh.resolvers import FilePathResolver

from simgen.core.errors import InputError
from simgen.physics.mesh_instances import Expanded, collada_expanded, gltf_expanded

MAX_BYTES, MAX_FACES, MAX_PARTS = 256 * 2**20, 2_000_000, 50_000
_STL_HEADER, _STL_FACE, _GLB_HEADER = 84, 50, 20  # bytes
_MAX_ACCESSED = 3 * 8 * MAX_FACES  # entries: eight for each corner

logging.getLogger("trimesh").addHandler(logging.NullHandler())  # What it would log is told in the notes.


class _Neighbours(FilePathResolver):
    """Finds the files that a mesh names as they are really saved: in another letter case, or by a Windows path."""

    def __init__(self, file: Path) -> None:
        super().__init__(str(file))
        self.folder, self.missing = file.parent, list[str]()

    def get(self, name: str) -> bytes:
        found = neighbour(self.folder, name)
        if found is None or found.stat().st_size > MAX_BYTES:
            self.missing.append(name)
            raise FileNotFoundError(name)
        return _as_utf8(found.read_bytes()) if found.suffix.lower() == ".mtl" else found.read_bytes()


def neighbour(folder: Path, name: str) -> Path | None:
    """The file at that path from `folder`, or else one of that name in it or in a folder just under or beside it."""
    path = PureWindowsPath(unquote(name.strip().strip('"')))
    if (stated := folder / path.as_posix()).is_file():
        return stated
    nearby = (file for pattern in ("*", "*/*", "../meshes/*", "../textures/*") for file in sorted(folder.glob(pattern)))
    return next((file for file in nearby if file.name.casefold() == path.name.casefold() and file.is_file()), None)


def read_bytes(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise InputError(f"There is no file {file}.")
        if (size := file.stat().st_size) > MAX_BYTES:
            raise InputError(f"{file} has {size / 2**20:,.0f} MB, and the limit is {MAX_BYTES // 2**20}. Decimate it.")
        data = file.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}.") from None
    if not data.strip():
        raise InputError(f"{file} is empty. Export it again.")
    if data.startswith(b"version https://git-lfs"):
        raise InputError(f"{file} is a Git LFS pointer, and not the file itself. Run `git lfs pull`.")
    return data


def read_surfaces(file: Path) -> tuple[list[tuple[trimesh.Trimesh, np.ndarray]], list[str], bytes]:
    """Each mesh with its pose, the names of the files that it needs and lacks, and its bytes as they were parsed."""
    kind = file.suffix.lower()
    data, neighbours = _checked(read_bytes(file), file), _Neighbours(file)
    try:
        with warnings.catch_warnings(action="ignore"):
            scene = trimesh.load_scene(io.BytesIO(data), kind[1:], resolver=neighbours, process=False)
            placed = [(scene.geometry[name], pose) for pose, name in map(scene.graph.get, scene.graph.nodes_geometry)]
    except Exception as error:  # noqa: BLE001  The parsers fail on a damaged file in every way that there is.
        if kind == ".gltf" and (lacking := [name for name in neighbours.missing if name.endswith(".bin")]):
            raise InputError(f"{file} keeps its geometry in {lacking[0]}, which is missing.") from None
        raise _damaged(file, error) from None
    placed = [(mesh, pose) for mesh, pose in placed if isinstance(mesh, trimesh.Trimesh) and len(mesh.faces)]
    if not placed:
        raise InputError(f"{file} has no faces: it is empty, cut short, or only points. Export it again as a mesh.")
    _check_count(sum(len(mesh.faces) for mesh, _ in placed), file)
    for mesh, pose in placed:
        if mesh.faces.ndim != 2 or mesh.faces.min() < 0 or mesh.faces.max() >= len(mesh.vertices):
            raise InputError(f"{file} has faces whose vertices are missing, so it is damaged or cut short.")
        if not (np.isfinite(mesh.triangles).all() and np.isfinite(pose).all()):
            raise InputError(f"{file} has coordinates that are NaN or infinite. Export it again.")
    return placed, neighbours.missing, data


def _as_utf8(data: bytes) -> bytes:
    """With no mark of byte order, and with the line ends and spaces that trimesh's parsers expect."""
    if not data.isascii():
        data = str(from_bytes(data).best() or data.decode("latin-1")).removeprefix("\ufeff").encode()
    return b"\n".join(b" ".join(line.split()) for line in data.splitlines()) + b"\n"


def _checked(data: bytes, file: Path) -> bytes:
    """What can be told without parsing, which for a large file is slow."""
    kind = file.suffix.lower()
    if kind == ".stl":
        faces = int.from_bytes(data[_STL_HEADER - 4 : _STL_HEADER], "little")
        spare = len(data) - _STL_HEADER - faces * _STL_FACE
        if faces and 0 <= spare < _STL_FACE:
            _check_count(faces, file)
            return data[: len(data) - spare]
        if b"endsolid" not in data[-1000:].replace(b"\0", b"").lower():
            raise InputError(f"{file} is cut short, or is no STL file. Export it again.")
        _check_count(data.count(b"endfacet"), file)
        return _as_utf8(data)
    if kind in (".glb", ".gltf"):
        _check_gltf(data, file)
    if kind == ".dae":
        _check_collada(data, file)
    if kind == ".obj":
        _check_count(data.count(b"\nf "), file)
    if kind == ".ply":
        data = data.removeprefix(codecs.BOM_UTF8)
        header, _, body = data.partition(b"end_header")
        rows = [line.split() for line in header.splitlines()]
        counts = {row[1]: int(row[2]) for row in rows if len(row) == 3 and row[0] == b"element" and row[2].isdigit()}
        _check_count(counts.get(b"face", 0), file)
        if b"format ascii" not in header:
            return data
        if len(body.strip().splitlines()) < sum(counts.values()):
            raise InputError(f"{file} is cut short: it has fewer lines than its header says. Export it again.")
        return b"".join(line for line in _as_utf8(data).splitlines(keepends=True) if line.strip())
    return data if kind == ".glb" else _as_utf8(data) if kind == ".obj" else data.removeprefix(codecs.BOM_UTF8)


def _check_gltf(data: bytes, file: Path) -> None:
    if data.startswith(b"glTF"):
        data = data[_GLB_HEADER : _GLB_HEADER + int.from_bytes(data[_GLB_HEADER - 8 : _GLB_HEADER - 4], "little")]
    try:
        header = json.loads(data.rstrip(b"\0") if data.startswith(b"{") else data)
        packed = [name for name in header.get("extensionsRequired", ()) if name.endswith("_compression")]
        # An accessor needs no data, so a few bytes can ask for any amount of memory.
        numbers = [int(each["count"]) for each in header.get("accessors", ())]
        expanded = gltf_expanded(header)
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError) as error:
        raise InputError(f"{file} is damaged or cut short (in its JSON: {error}). Export it again.") from None
    if packed:
        raise InputError(f"{file} is compressed with {packed[0]}. Export it again without compression.")
    if sum(map(abs, numbers)) > _MAX_ACCESSED:
        raise InputError(f"{file} lists more data than {MAX_FACES:,} faces take, which is the limit. Decimate it.")
    _check_expanded(expanded, file)


def _check_collada(data: bytes, file: Path) -> None:
    # pycollada would unpack the one and expand the other, whatever their size.
    if zipfile.is_zipfile(io.BytesIO(data)):
        raise InputError(f"{file} is a zip archive. Unpack it.")
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise InputError(f"{file} declares XML entities, which are not read. Export it again.")
    try:
        with warnings.catch_warnings(action="ignore"):
            expanded = collada_expanded(data)
    except Exception as error:  # noqa: BLE001  As in `read_surfaces`.
        raise _damaged(file, error) from None
    _check_expanded(expanded, file)


def _damaged(file: Path, error: Exception) -> InputError:
    return InputError(f"{file} is damaged or cut short ({type(error).__name__}: {error}). Export it again.")


def _check_expanded(expanded: Expanded, file: Path) -> None:
    _check_count(expanded.faces, file)
    if expanded.parts > MAX_PARTS:
        raise InputError(f"{file} has more than {MAX_PARTS:,} nodes and meshes, counting each instance. Join them.")


def _check_count(faces: int, file: Path) -> None:
    if faces > MAX_FACES:
        raise InputError(f"{file} has {faces:,} faces, and the limit is {MAX_FACES:,}. Decimate it first.")
