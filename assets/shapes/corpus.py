"""What a shape model learns from: meshes with captions, each bent in many ways."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import trimesh

from simgen.assets.colors import COLORS
from simgen.assets.families import FAMILIES
from simgen.assets.meshes import join
from simgen.assets.shapes.fields import cube, fields_of, from_unit, to_unit
from simgen.core.seeding import rng

TRAINED_FAMILIES = (
    *("mug", "cup", "glass", "bowl", "plate", "pot", "pan", "jar", "vase", "ramekin", "tray", "bin"),
    *("bottle", "wine_bottle", "squeeze_bottle", "can", "box", "cereal_box", "carton", "book"),
    *("apple", "pear", "banana", "hammer"),
)
SIZES = 8  # of each family, which are built and voxelised
RANGE = 0.75  # of the way from a family's typical size to its smallest or largest
STRETCH = 0.1  # by which a bent copy's width and height may differ
SOURCE_SIDE = 48  # cells of the fields from which bent copies are read
STYLED = 0.4  # the share of bent copies that have a style

# Each style sets one number of a `Bend` within a range.
STYLES = {
    "tapered": ("flare", -0.34, -0.16),
    "flared": ("flare", 0.16, 0.34),
    "bulging": ("belly", 0.12, 0.28),
    "waisted": ("belly", -0.2, -0.1),
    "square": ("corners", 1.0, 3.5),
}
# Words of size: the axes whose product they measure, and whether they mean the greater ones.
MEASURES = {
    "tall": ((2,), True),
    "short": ((2,), False),
    "wide": ((1,), True),
    "narrow": ((1,), False),
    "large": ((0, 1, 2), True),
    "small": ((0, 1, 2), False),
}
NOTABLE = 0.27  # the share of its kind, at either end, that gets a word of size


@dataclass(frozen=True)
class Source:
    """A mesh in metres that stands on z = 0, with its axis through the origin.

    Attributes:
        name: What it is, such as "wine bottle".
        words: What else its caption says.
    """

    name: str
    words: tuple[str, ...]
    mesh: trimesh.Trimesh
    round: bool = False

    @cached_property
    def outline(self) -> np.ndarray:
        """Points that still reach its bounds after a bend."""
        points, _ = trimesh.sample.sample_surface(self.mesh, 1500, seed=0)[:2]
        return np.concatenate([points, self.mesh.convex_hull.vertices])


class Bend(NamedTuple):
    """A smooth change of shape that keeps the ends level.

    Attributes:
        flare, belly: By how much the top is wider than the bottom, and the middle than the ends.
        corners: How far a circle goes towards a square: the exponent of a superellipse, less 2.
        rise: How far the middle moves up, as a share of four times the height.
    """

    flare: float = 0.0
    belly: float = 0.0
    corners: float = 0.0
    rise: float = 0.0
    width: float = 1.0
    height: float = 1.0

    def forward(self, x: np.ndarray, y: np.ndarray, z: np.ndarray, top: float) -> np.ndarray:
        """The coordinates may be any arrays that broadcast. `top` is the height before the bend."""
        level = z / top
        spread, raised = self._spread(x, y, level), level + self.rise * level * (1 - level)
        return np.stack(np.broadcast_arrays(x * spread, y * spread, raised * top * self.height), axis=-1)

    def backward(self, x: np.ndarray, y: np.ndarray, z: np.ndarray, top: float) -> np.ndarray:
        raised = z / (top * self.height)
        level = 2 * raised / (1 + self.rise + np.sqrt((1 + self.rise) ** 2 - 4 * self.rise * raised))
        spread = self._spread(x, y, level)
        return np.stack(np.broadcast_arrays(x / spread, y / spread, level * top), axis=-1)

    def _spread(self, x: np.ndarray, y: np.ndarray, level: np.ndarray) -> np.ndarray:
        spread = self.width * (1 + self.flare * (level - 0.5) + self.belly * (4 * level * (1 - level) - 0.5))
        x, y, power = np.abs(x) + 1e-9, np.abs(y) + 1e-9, 2 + self.corners
        return spread * (np.hypot(x, y) / (x**power + y**power) ** (1 / power))


@dataclass(frozen=True)
class Example:
    """A source, bent. `origin` is the source's index."""

    source: Source
    origin: int
    bend: Bend
    style: str | None

    def bent(self, points: np.ndarray) -> np.ndarray:
        return self.bend.forward(points[:, 0], points[:, 1], points[:, 2], self.source.mesh.bounds[1, 2])

    @cached_property
    def bounds(self) -> np.ndarray:
        points = self.bent(self.source.outline)
        return np.array([points.min(axis=0), points.max(axis=0)])

    def mesh(self) -> trimesh.Trimesh:
        own = self.source.mesh
        vertices, faces = trimesh.remesh.subdivide_to_size(own.vertices, own.faces, own.extents.max() / 12)[:2]
        return trimesh.Trimesh(self.bent(vertices), faces, process=False)

    def fields(self, of_source: np.ndarray) -> np.ndarray:
        own = self.source.mesh.bounds
        x, y, z = np.ix_(*from_unit(cube().axis(0)[:, None], self.bounds).T)
        points = to_unit(self.bend.backward(x, y, z, own[1, 2]), own)
        return np.stack([cube(of_source.shape[-1]).sample(field, points) for field in of_source])


def parametric_sources(seed: int, sizes: int = SIZES, families: Sequence[str] = TRAINED_FAMILIES) -> list[Source]:
    sources = []
    for name in families:
        family, random = FAMILIES[name], rng(seed, "shape sizes", name)
        # A Latin hypercube, so that a few sizes cover every axis.
        shares = (np.column_stack([random.permutation(sizes) for _ in range(3)]) + random.random((sizes, 3))) / sizes
        low, high = (
            np.add(family.size, RANGE * np.subtract(end, family.size)) for end in (family.smallest, family.largest)
        )
        for x, y, z in (low * (high / low) ** shares).tolist():
            piece = family.build((x, x if family.round else y, z), COLORS["white"])
            sources.append(Source(name.replace("_", " "), (), join(mesh for mesh, _ in piece.looks), family.round))
    return sources


def store_fields(source: Source, folder: Path) -> None:
    np.save(folder / "fields.npy", fields_of(source.mesh, SOURCE_SIDE).astype(np.float16))


def stored_fields(folder: Path) -> np.ndarray:
    return np.load(folder / "fields.npy").astype(np.float32)


def examples(sources: Sequence[Source], count: int, seed: int) -> list[Example]:
    """`count` bent copies, of each source in turn."""
    made = []
    for index in range(count):
        origin, random = index % len(sources), rng(seed, "shape bends", index)
        flare, belly, rise, width, height = random.uniform(-1, 1, 5).tolist()
        slight = 0.06 if sources[origin].round else 0.0  # A plain box keeps its flat faces.
        bend = Bend(slight * flare, slight * belly / 2, 0.0, 0.25 * rise, 1 + STRETCH * width, 1 + STRETCH * height)
        styles = [name for name in STYLES if sources[origin].round or name != "square"]
        style = styles[random.integers(len(styles))] if random.random() < STYLED else None
        if style:
            field, low, high = STYLES[style]
            bend = bend._replace(**{field: random.uniform(low, high)})
        made.append(Example(sources[origin], origin, bend, style))
    return made


def adjectives(corpus: Sequence[Example]) -> list[list[str]]:
    """What each example's caption says beside its name. Its size is judged among those of that name."""
    sizes = np.array([np.diff(example.bounds, axis=0)[0] for example in corpus])
    names = np.array([example.source.name for example in corpus])
    said = [[*example.source.words, *filter(None, [example.style])] for example in corpus]
    for name in np.unique(names):
        kin = np.flatnonzero(names == name)
        for word, (axes, greater) in MEASURES.items():
            measure = sizes[kin][:, axes].prod(axis=1) * (1 if greater else -1)
            for index in kin[measure > np.quantile(measure, 1 - NOTABLE)]:
                said[index].append(word)
    return said
