"""An asset: an object that came from a mesh, as data that needs no other file."""

import hashlib
from functools import lru_cache
from typing import Any, Literal, Self

import numpy as np
from pydantic import Field, field_validator, model_validator

from simgen.assets.affordances import Affordances
from simgen.assets.colors import COLORS
from simgen.assets.families import FAMILIES
from simgen.assets.family import Family, Piece
from simgen.assets.geometry.painted import Painted
from simgen.assets.rigid import Rigid
from simgen.core.errors import unknown
from simgen.core.specs import Document, Spec
from simgen.physics.solids import Rgba, Vector

ASSET_FILE = "asset.yaml"
MAX_NAME, MAX_PARTS = 48, 32
NAME = r"^[a-z][a-z0-9_]*$"


class Part(Spec):
    """A piece that moves on an asset, in a frame at its joint, or with no `body`, a named place in it."""

    name: str = Field(pattern=NAME, max_length=MAX_NAME)
    affordances: Affordances
    body: Rigid | None = None

    @model_validator(mode="after")
    def _moves_if_solid(self) -> Self:
        if (self.body is None) != (self.affordances.joint is None):
            raise ValueError("a part has both a body and a joint, or neither")
        return self


class Asset(Document):
    """Lengths are in metres, with z up and the origin under its middle. One with parts is furniture, and faces +x.

    Once one is loaded, `FAMILIES` answers to its `category`. That holds a hash of all but the notes, so two assets of
    one name never stand in for each other.

    Attributes:
        name: What a sentence calls it, with underscores for spaces.
        color: The named colour that is nearest to its own.
        notes: What was assumed in making it.
    """

    format: Literal["simgen.asset/1"] = "simgen.asset/1"
    name: str = Field(pattern=NAME, max_length=MAX_NAME)
    notes: tuple[str, ...] = ()
    color: str
    affordances: Affordances
    body: Rigid
    parts: tuple[Part, ...] = Field((), max_length=MAX_PARTS)

    @property
    def category(self) -> str:
        return _category(self)

    @property
    def size(self) -> Vector:
        """Of its bounding box, with every part shut."""
        corners = np.concatenate([each.mesh.bounds for each in self.surfaces()])
        x, y, z = np.ptp(corners, axis=0).round(5).tolist()
        return x, y, z

    @property
    def mass(self) -> float:
        return self.body.mass + sum(part.body.mass for part in self.parts if part.body)

    def surfaces(self) -> list[Painted]:
        """What is seen of the body and of each moving part, shut."""
        result = [self.body.painted()]
        for part in self.parts:
            shift = np.eye(4)
            shift[:3, 3] = part.affordances.origin
            result += [part.body.painted().moved(shift)] if part.body else []
        return result

    def piece(self, paint: Rgba | None = None) -> Piece:
        """In its own colours, or all in one."""

        def made(body: Rigid | None, affordances: Affordances, parts: dict[str, Piece]) -> Piece:
            if body and paint:
                body = body.model_copy(update={"color": paint, "skin": None})
            looks = [(body.painted().mesh, body.color)] if body and not body.skin else []
            mass = body.mass if body else 0.0
            return Piece(solids=[], looks=looks, affordances=affordances, parts=parts, mass=mass, rigid=body)

        return made(
            self.body, self.affordances, {each.name: made(each.body, each.affordances, {}) for each in self.parts}
        )

    @field_validator("color")
    @classmethod
    def _is_named(cls, color: str) -> str:
        if color not in COLORS:
            raise unknown("color", color, COLORS)
        return color

    @model_validator(mode="after")
    def _is_a_family(self) -> Self:
        ADOPTED[self.category] = self  # over one with other notes, which a scene would otherwise carry in its place
        if self.category not in FAMILIES.adopted:
            size = self.size
            FAMILIES.adopted[self.category] = Family(
                build=lambda _, color: self.piece(None if color == COLORS[self.color] else color),
                size=size,
                mass=self.body.mass,
                smallest=size,
                largest=size,
                colors=(self.color,),
                fixed=any(part.body for part in self.parts),
            )
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """Validated again when it is unpickled, so that a worker's `FAMILIES` has it too."""
        return Asset.parse, (self.model_dump(mode="json"),)


ADOPTED: dict[str, Asset] = {}
"""Every asset that this process has loaded, by its category."""


def plain_name(category: str) -> str:
    """A family's name, or an asset's without its hash."""
    return category.partition("@")[0]


@lru_cache(maxsize=256)
def _category(asset: Asset) -> str:
    text = asset.model_dump_json(exclude={"notes"}, exclude_defaults=True)
    return f"{asset.name}@{hashlib.sha256(text.encode()).hexdigest()[:8]}"
