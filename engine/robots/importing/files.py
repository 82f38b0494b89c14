"""Find and read the meshes that a model names."""

import re
from pathlib import Path, PureWindowsPath
from typing import Any
from urllib.parse import unquote

import numpy as np
import trimesh

from simgen.core.errors import InputError
from simgen.physics.mesh_files import neighbour, read_surfaces
from simgen.physics.solids import Rgba
from simgen.robots.importing.notes import Notes
from simgen.robots.importing.source import Shape

MESH_SUFFIXES = (".stl", ".obj", ".dae", ".ply", ".glb", ".gltf")
MAX_FACES = 20_000_000  # of a model, counting a mesh each time that it is named
LEVELS_UP = 5  # folders above a model in which its ROS package is looked for


class Meshes:
    """Reads each file once. One that is missing or damaged is noted, and has no shapes."""

    def __init__(self, model: Path, notes: Notes) -> None:
        self._folder, self._notes = model.absolute().parent, notes
        self._read: dict[Path, list[Shape]] = {}
        self._model, self._faces = model, 0

    @property
    def files(self) -> list[Path]:
        return list(self._read)

    def find(self, *names: str) -> Path | None:
        """The first of these that is where it says, or else the nearest file of that name."""
        paths = [path for name in names for path in self._places(name)]
        near = (neighbour(self._folder, name.rpartition("://")[2]) for name in names)
        alike = (neighbour(path.parent, path.name) for path in paths)
        return (
            next(filter(Path.is_file, paths), None) or next(filter(None, alike), None) or next(filter(None, near), None)
        )

    def shapes(self, *names: str) -> list[Shape]:
        if (path := self.find(*names)) is None:
            self._notes.lack("These meshes are missing", PureWindowsPath(names[0]).name)
            return []
        if path not in self._read:
            try:
                self._read[path] = read_shapes(path)
            except InputError as error:
                self._read[path] = []
                self._notes.lack(str(error).removesuffix("."))
        self._faces += sum(len(shape.mesh.faces) for shape in self._read[path])
        if self._faces > MAX_FACES:
            raise InputError(f"The meshes of {self._model} have more than {MAX_FACES:,} faces in all. Decimate them.")
        return self._read[path]

    def _places(self, name: str) -> list[Path]:
        """A package's folder is often renamed or left out, so each tail of the path is tried in each folder above."""
        scheme, _, rest = re.sub(r"\$\(find (\S+)\)", r"package://\1", name.strip()).rpartition("://")
        parts = PureWindowsPath(unquote(rest)).as_posix().split("/")
        stated = [self._folder / "/".join(parts)] if not scheme.endswith(("package", "model")) else []
        tails = ["/".join(parts[skipped:]) for skipped in range(max(1, len(parts) - 1)) if parts[skipped]]
        folders = [self._folder, *self._folder.parents[:LEVELS_UP]]
        return [*stated, *(folder / tail for tail in tails for folder in folders)]


def read_shapes(file: Path) -> list[Shape]:
    if file.suffix.lower() not in MESH_SUFFIXES:
        raise InputError(f"{file} is of no kind that simgen reads. Convert it to one of: {', '.join(MESH_SUFFIXES)}.")
    shapes = []
    for mesh, pose in read_surfaces(file)[0]:
        factor, times, _ = (mesh.units or "").partition(" * ")  # COLLADA states its unit
        shapes.append(Shape(mesh, _color(mesh.visual)).moved(np.diag([*[float(factor) if times else 1] * 3, 1]) @ pose))
    return [shape for shape in shapes if shape.mesh.area > 0]


def primitive(kind: str, size: np.ndarray) -> list[Shape]:
    """`size` is MuJoCo's: half extents, or a radius and a half length."""
    makers = {
        "box": lambda: trimesh.creation.box(2 * size),
        "cylinder": lambda: trimesh.creation.cylinder(size[0], 2 * size[1], 20),
        "capsule": lambda: trimesh.creation.capsule(2 * size[1], size[0], (8, 12)),
        "sphere": lambda: trimesh.creation.icosphere(1, size[0]),
        "ellipsoid": lambda: trimesh.creation.icosphere(1).apply_scale(size),
    }
    used = {"sphere": 1, "cylinder": 2, "capsule": 2}.get(kind, 3)
    return [Shape(makers[kind]())] if kind in makers and (size[:used] > 0).all() else []


def rgba(channels: Any) -> Rgba:
    red, green, blue = np.clip(np.asarray(channels, float)[:3], 0, 1).round(2).tolist()
    return red, green, blue, 1.0


def _color(visual: Any) -> Rgba | None:
    material = getattr(visual, "material", None)
    color = visual.main_color if visual.kind in ("vertex", "face") else getattr(material, "main_color", None)
    return None if color is None or np.array_equal(color, trimesh.visual.color.DEFAULT_COLOR) else rgba(color / 255)
