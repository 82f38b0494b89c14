"""A scene as a person writes it: which objects there are, and how they start."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveFloat,
    ValidationInfo,
    field_validator,
    model_validator,
)

from simgen.assets import COLORS, FAMILIES
from simgen.assets.asset import ADOPTED, Asset
from simgen.assets.liquids import LIQUIDS
from simgen.assets.materials import MATERIALS
from simgen.assets.shelf import category_of
from simgen.core.errors import unknown
from simgen.core.specs import Spec
from simgen.physics.solids import Span

MAX_OBJECTS = 100
MAX_ASSET_TEXT = 900_000  # characters, so that a task file which carries them stays under its limit
RESERVED_IDS = ("table", "world", "robot", "gripper", "liquid")


def _folded(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


def _predicate(word: Any) -> Any:
    # A YAML 1.1 tool that reads and rewrites a file turns a bare `on` into `true`.
    return "on" if word is True else _folded(word)


def _ordered(span: Span) -> Span:
    if span[0] > span[1]:
        raise ValueError(f"a range runs from low to high, so write [{span[1]}, {span[0]}]")
    return span


Word = Annotated[str, BeforeValidator(_folded)]
Size = tuple[PositiveFloat, PositiveFloat, PositiveFloat]
Setting = Literal["table", "kitchen", "office", "workshop"]
Range = Annotated[Span, AfterValidator(_ordered)]


class Condition(Spec):
    """A predicate over objects (`mug`) or their parts (`cabinet.top_drawer`)."""

    predicate: Annotated[str, BeforeValidator(_predicate)]  # one of `simgen list predicates`
    args: tuple[Word, ...] = Field(min_length=1, max_length=3)  # the objects or parts that it is about

    @classmethod
    def of(cls, predicate: str, *args: str) -> Self:
        return cls(predicate=predicate, args=args)

    def __str__(self) -> str:
        return f"{self.predicate}({', '.join(self.args)})"


class Region(Spec):
    """Where an object's centre starts, in metres, and its yaw in radians. Each is drawn uniformly.

    `z` is the height of what it stands on, if that is one of the room's worktops or the floor, and not the table.
    """

    x: Range  # from low to high, ahead of the robot
    y: Range  # likewise, to its left
    yaw: Range = (-3.1416, 3.1416)  # likewise, about the vertical
    z: float = 0.0


class SceneObject(Spec):
    """One object. What is left out is chosen by `design`, and what is stated is never changed by it.

    Attributes:
        category: A family, or an asset that is on offer. That becomes ``name@hash``, and the scene carries it.
        accent: A second colour, as on "the yellow and white mug".
        size_hint: The size to start from, which unlike `size` may be changed to make the task work.
        fits: The object that this one is made for, as a lid is for its pot. It is sized with it in every episode.
        fixed: Whether it is scenery, which is solid but never moves. Furniture always is.
        liquid, fill: What a vessel holds at the start, and to what share of its depth. By default that is 0.4
            if it is to be poured, and 0.7 if not, or less in a wide vessel.
    """

    id: Word = Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=64)  # what conditions call it, and the name of its body
    category: Annotated[Word, AfterValidator(category_of)]
    color: Word | None = None  # one of `simgen list colors`
    accent: Word | None = None
    material: Word | None = None  # it decides the look, the friction and the usual mass
    size: Size | None = Field(None, description="Along x, y and z.")
    size_hint: Size | None = None
    mass: float | None = Field(None, ge=0.001, le=1000, description="In kilograms.")
    region: Region | None = None  # where it starts
    fits: Word | None = None
    fixed: bool = False
    liquid: Word | None = Field(None, exclude_if=lambda name: name is None)
    fill: float | None = Field(None, ge=0.1, le=0.7, exclude_if=lambda share: share is None)

    @property
    def movable(self) -> bool:
        return not (self.fixed or FAMILIES[self.category].fixed)

    @property
    def nominal_size(self) -> Size:
        return self.size or self.size_hint or FAMILIES[self.category].size

    @model_validator(mode="after")
    def _is_known(self) -> Self:
        if self.id in RESERVED_IDS:
            raise ValueError(f"the id {self.id!r} is taken by the room; choose another")
        for color in (self.color, self.accent):
            if color is not None and color not in COLORS:
                raise unknown("color", color, COLORS)
        if self.material is not None and self.material not in MATERIALS:
            raise unknown("material", self.material, MATERIALS)
        if self.liquid is not None and self.liquid not in LIQUIDS:
            raise unknown("liquid", self.liquid, LIQUIDS)
        if self.fill and not self.liquid:
            raise ValueError("`fill` needs a liquid, as in `liquid: water`")
        FAMILIES[self.category].check_size(self.nominal_size)
        return self


class Scene(Spec):
    """The objects, and the room that they are in.

    Attributes:
        relations: What holds at every reset: `on(can, plate)`, `open(cabinet.top_drawer)`.
        ruled_out: What is plainly false at every reset, so that a look-alike never answers to a description.
        base: Where a wheeled robot starts. By default that is anywhere in the middle of the room.
        assets: Those that the objects name. It is filled in, so that a task needs no other file.
    """

    setting: Annotated[Setting, BeforeValidator(_folded)] = "table"  # the room
    objects: tuple[SceneObject, ...] = Field(min_length=1, max_length=MAX_OBJECTS)  # each with its own id
    relations: tuple[Condition, ...] = Field((), max_length=4 * MAX_OBJECTS)
    ruled_out: tuple[Condition, ...] = Field((), max_length=4 * MAX_OBJECTS)
    clearance: float = Field(0.03, ge=0, le=0.5, description="The least gap between objects on the table, in metres.")
    size_spread: float = Field(0.15, ge=0, le=0.3, description="Each episode scales each object by 1 ± this.")
    base: Region | None = Field(None, exclude_if=lambda region: region is None)
    assets: tuple[Asset, ...] = Field((), validate_default=True, exclude_if=lambda assets: not assets)

    @model_validator(mode="before")
    @classmethod
    def _assets_first(cls, data: Any) -> Any:
        """Loading them makes their categories known to the objects."""
        if not (isinstance(data, Mapping) and isinstance(given := data.get("assets"), list | tuple)):
            return data
        return {**data, "assets": [each if isinstance(each, Asset) else Asset.parse(each, "assets") for each in given]}

    @field_validator("assets")
    @classmethod
    def _those_in_use(cls, _: tuple[Asset, ...], info: ValidationInfo) -> tuple[Asset, ...]:
        categories = dict.fromkeys(item.category for item in info.data.get("objects", ()))
        assets = tuple(ADOPTED[category] for category in categories if category in ADOPTED)
        if (length := sum(len(asset.model_dump_json()) for asset in assets)) > MAX_ASSET_TEXT:
            raise ValueError(f"these {len(assets)} take {length:,} characters, and a scene carries {MAX_ASSET_TEXT:,}")
        return assets

    @field_validator("objects")
    @classmethod
    def _with_lids(cls, objects: tuple[SceneObject, ...]) -> tuple[SceneObject, ...]:
        """A lid that names nothing fits the first vessel that lacks one, and what always has a lid is given one."""
        result = list(objects)
        for vessel in objects:
            family = FAMILIES[vessel.category]
            lids = [item for item in result if item.category == family.lid]
            if family.lid is None or any(lid.fits == vessel.id for lid in lids):
                continue
            if spare := next((lid for lid in lids if lid.fits is None and lid.size is None), None):
                result[result.index(spare)] = spare.replace(fits=vessel.id)
            elif family.lidded:
                result.append(SceneObject(id=f"{vessel.id[:60]}_lid", category=family.lid, fits=vessel.id))
        return tuple(result)

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        ids = [item.id for item in self.objects]
        for name in ids:
            if ids.count(name) > 1:
                raise ValueError(f"two objects have the id {name!r}")
        for item in self.objects:
            if item.fits is not None and self.object(item.fits).fits is not None:
                raise ValueError(f"{item.id} fits {item.fits}, which must then be sized by itself")
        return self

    def object(self, name: str) -> SceneObject:
        """The object that an id, or the name of one of its parts, refers to."""
        wanted = name.partition(".")[0]
        for item in self.objects:
            if item.id == wanted:
                return item
        raise unknown("object", wanted, [item.id for item in self.objects])
