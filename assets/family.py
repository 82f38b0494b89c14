"""A family is a kind of object, and a function from a size and a colour to one instance of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import prod
from typing import ClassVar

import trimesh

from simgen.assets.affordances import Affordances
from simgen.assets.flex import Flex, Softness
from simgen.assets.rigid import Rigid
from simgen.physics.solids import Rgba, Solid, Vector

Look = tuple[trimesh.Trimesh, Rgba]


@dataclass(frozen=True, kw_only=True)
class Piece:
    """A rigid body: what collides, what is seen and what it affords. Only a part states its `mass`.

    An asset's piece has no `solids`. Its `rigid` holds its convex parts, its inertia and its texture.
    A soft one has a `flex`, which is what collides and is seen. Its `solids` are only what the expert plans with.
    """

    solids: list[Solid]
    looks: list[Look]
    affordances: Affordances
    parts: Mapping[str, "Piece"] = field(default_factory=dict)
    mass: float = 0.0
    rigid: Rigid | None = None
    flex: Flex | None = None


@dataclass(frozen=True, kw_only=True)
class Family:
    """Sizes are metres along x, y and z, and leave out a handle.

    Attributes:
        size, mass: Those of a typical one.
        smallest, largest: The range in which real ones are made.
        colors: The colours that it comes in when none is asked for.
        round: Whether x and y are one diameter.
        fixed: Whether it is furniture, which stays where it stands.
        materials: What it is made of: the usual one first.
        settings: The rooms in which one is found: kitchen, office, workshop.
        lid: The family of the loose lid that fits it.
        lidded: Whether it always comes with that lid.
        on_floor: Whether it stands on the floor, where only a robot with wheels gets to it.
        soft: How it deforms, if it does.
    """

    build: Callable[[Vector, Rgba], Piece]
    size: Vector
    mass: float
    smallest: Vector
    largest: Vector
    colors: tuple[str, ...]
    round: bool = False
    fixed: bool = False
    materials: tuple[str, ...] = ("plastic",)
    settings: tuple[str, ...] = ("kitchen", "office", "workshop")
    lid: str | None = None
    lidded: bool = False
    on_floor: bool = False
    soft: Softness | None = None

    def mass_of(self, size: Vector) -> float:
        return self.mass * prod(size) / prod(self.size)

    def check_size(self, size: Vector) -> None:
        """Raise `ValueError` unless one can be made in this size."""
        if self.smallest == self.largest != size:
            raise ValueError(f"An asset has one size, {list(self.size)}. For another, import it again with size=.")
        if not all(low <= length <= high for low, length, high in zip(self.smallest, size, self.largest, strict=True)):
            raise ValueError(
                f"The size {list(size)} is out of range: this category is made from {list(self.smallest)} "
                f"to {list(self.largest)}, in metres."
            )
        if self.round and size[0] != size[1]:
            raise ValueError(f"This category is round, so the first two lengths of {list(size)} must be equal.")


class Families(dict[str, Family]):
    """The parametric families by name. It also answers for the assets in `adopted`, which it never lists."""

    adopted: ClassVar[dict[str, Family]] = {}

    def __missing__(self, category: str) -> Family:
        return self.adopted[category]

    def __contains__(self, category: object) -> bool:
        return super().__contains__(category) or category in self.adopted
