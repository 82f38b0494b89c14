"""The things that a sentence speaks of, what each affords, and the facts that hold of them."""

from dataclasses import dataclass, field
from typing import NamedTuple

from simgen.assets import FAMILIES
from simgen.assets.affordances import Affordances
from simgen.scenes.instances import typical
from simgen.scenes.room import TABLE
from simgen.scenes.spec import SceneObject
from simgen.tasks.language.nouns import Noun
from simgen.tasks.language.syntax import Look

DEEP = 0.03  # m: a thing is "in" a cavity deeper than this, and "on" a plate or a tray
LIDS = {family.lid for family in FAMILIES.values() if family.lid}


@dataclass(eq=False)
class Thing:
    """An object, one of its parts, the table, or a place on the table.

    Attributes:
        said: The noun by which it was first called.
        position: Where it is among its like.
        marks, unmarks: What picks it out by holding of it at the start, and by not holding.
        fits: What it is the lid or the peg of.
        item: The object that it is, if the scene was there before the sentence.
        vague: Whether it is one of several that were named together, and may yet be told from them.
        double_of: The thing that it is there to be mistaken for.
        liquid: What it holds at the start, if that is simulated.
        size_words: The words of size that are true of it, if it has an `item`.
    """

    noun: Noun
    said: str = ""
    labels: tuple[str, ...] = ()
    look: Look = field(default_factory=Look)
    position: str | None = None
    marks: list["Fact"] = field(default_factory=list)
    unmarks: list["Fact"] = field(default_factory=list)
    owner: "Thing | None" = None
    part: str | None = None
    parts: dict[str, "Thing"] = field(default_factory=dict)
    fits: "Thing | None" = None
    item: SceneObject | None = None
    vague: bool = False
    double_of: "Thing | None" = None
    size_words: tuple[str, ...] = ()
    liquid: str | None = None

    def __str__(self) -> str:
        if self.part:
            return f"the {self.part.replace('_', ' ')}" + (" of the table" if self.is_table else "")
        words = (self.position, self.look.size, self.look.color, self.noun.name)
        return " ".join(["the", *filter(None, words)])

    def __repr__(self) -> str:
        return f"<{self}>"

    def piece(self, name: str) -> "Thing":
        return self.parts.setdefault(name, Thing(self.noun, owner=self, part=name))

    @property
    def family(self) -> str:
        return self.noun.family

    @property
    def whole(self) -> "Thing":
        return self.owner or self

    @property
    def is_table(self) -> bool:
        return self.family == TABLE

    @property
    def is_lid(self) -> bool:
        return self.family in LIDS

    @property
    def movable(self) -> bool:
        if self.item:
            return self.item.movable
        return not (self.is_table or self.owner or FAMILIES[self.family].fixed)

    @property
    def shapes(self) -> list[Affordances]:
        """What it affords, and then what its parts do."""
        if self.is_table:
            return []
        piece = typical(self.family)
        if self.part:
            return [piece.parts[self.part].affordances]
        return [piece.affordances, *(part.affordances for part in piece.parts.values())]

    @property
    def part_names(self) -> list[str]:
        return [] if self.is_table or self.part else list(typical(self.family).parts)

    @property
    def takes_lid(self) -> bool:
        return not self.is_table and FAMILIES[self.family].lid is not None

    @property
    def opens(self) -> bool:
        return self.takes_lid or any(shape.joint and shape.joint.opens for shape in self.shapes)

    @property
    def switches(self) -> bool:
        return any(shape.joint and not shape.joint.opens for shape in self.shapes)

    @property
    def depth(self) -> float:
        """That of its deepest cavity."""
        return max((shape.area.height for shape in self.shapes if shape.area), default=0.0)

    @property
    def has_area(self) -> bool:
        return self.is_table or any(shape.area or shape.hook for shape in self.shapes)

    @property
    def is_surface(self) -> bool:
        """Whether it is made to have things stood on it."""
        if self.is_table or not self.movable:
            return self.has_area
        return self.has_area and self.depth <= DEEP and min(FAMILIES[self.family].size[:2]) > 0.1

    @property
    def is_plain_box(self) -> bool:
        """Whether it was called a box, which may be a block or a container: only its use tells."""
        return self.said == "box" and self.noun.name == "box" and self.item is None


class Fact(NamedTuple):
    predicate: str
    things: tuple[Thing, ...]

    @property
    def subject(self) -> Thing:
        return self.things[0]

    def __str__(self) -> str:
        return " ".join([self.predicate.replace("_", " "), " and ".join(map(str, self.things[1:]))]).strip()

    def about(self, other: Thing) -> "Fact":
        return Fact(self.predicate, (other, *self.things[1:]))


def same_place(one: Fact, other: Fact) -> bool:
    """What is in a tray is on it too, so going from one to the other is no move."""
    both = {one.predicate, other.predicate} == {"on", "inside"}
    return one == other or (both and one.things == other.things and one.things[1].movable)


def sentence_case(thing: Thing) -> str:
    return str(thing).capitalize()
