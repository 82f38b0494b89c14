"""A scene as a person writes it: which objects there are, and how they start."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PositiveFloat, model_validator

from simgen.assets import COLORS, FAMILIES
from simgen.core.errors import unknown
from simgen.core.specs import Spec

MAX_OBJECTS = 64
RESERVED_IDS = ("table", "world", "robot", "gripper")


def _folded(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


def _predicate(word: Any) -> Any:
    # A YAML 1.1 tool that reads and rewrites a file turns a bare `on` into `true`.
    return "on" if word is True else _folded(word)


def _ordered(span: tuple[float, float]) -> tuple[float, float]:
    if span[0] > span[1]:
        raise ValueError(f"a range runs from low to high, so write [{span[1]}, {span[0]}]")
    return span


Word = Annotated[str, BeforeValidator(_folded)]
Span = Annotated[tuple[float, float], AfterValidator(_ordered)]


class Condition(Spec):
    """A predicate over objects (`mug`) or their parts (`cabinet.top_drawer`)."""

    predicate: Annotated[str, BeforeValidator(_predicate)]
    args: tuple[Word, ...] = Field(min_length=1, max_length=2)

    def __str__(self) -> str:
        return f"{self.predicate}({', '.join(self.args)})"


class Region(Spec):
    """Where an object's centre starts, in metres, and its yaw in radians. Each is drawn uniformly."""

    x: Span
    y: Span
    yaw: Span = (-3.1416, 3.1416)


class SceneObject(Spec):
    """One object. What is left out is chosen by `design`, and what is stated is never changed by it."""

    id: Word = Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=64)
    category: Word
    color: Word | None = None
    size: tuple[PositiveFloat, PositiveFloat, PositiveFloat] | None = Field(None, description="Along x, y and z.")
    mass: float | None = Field(None, ge=0.001, le=1000, description="In kilograms.")
    region: Region | None = None

    @model_validator(mode="after")
    def _is_known(self) -> Self:
        if self.id in RESERVED_IDS:
            raise ValueError(f"the id {self.id!r} is taken by the room; choose another")
        if self.category not in FAMILIES:
            raise unknown("category", self.category, FAMILIES)
        if self.color is not None and self.color not in COLORS:
            raise unknown("color", self.color, COLORS)
        if self.size is not None:
            FAMILIES[self.category].check_size(self.size)
        return self


class Scene(Spec):
    """The objects on the table. `relations` hold at every reset: `on(can, plate)`, `open(cabinet.top_drawer)`."""

    objects: tuple[SceneObject, ...] = Field(min_length=1, max_length=MAX_OBJECTS)
    relations: tuple[Condition, ...] = Field((), max_length=4 * MAX_OBJECTS)
    clearance: float = Field(0.03, ge=0, le=0.5, description="The least gap between objects on the table, in metres.")
    size_spread: float = Field(0.15, ge=0, le=0.3, description="Each episode scales each object by 1 ± this.")

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        ids = [item.id for item in self.objects]
        for name in ids:
            if ids.count(name) > 1:
                raise ValueError(f"two objects have the id {name!r}")
        return self

    def object(self, name: str) -> SceneObject:
        """The object that an id, or the name of one of its parts, refers to."""
        wanted = name.partition(".")[0]
        for item in self.objects:
            if item.id == wanted:
                return item
        raise unknown("object", wanted, [item.id for item in self.objects])
