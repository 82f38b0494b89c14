"""What the grammar makes of a sentence: clauses, the phrases in them, and the room."""

from dataclasses import dataclass, field

from simgen.scenes.spec import Setting
from simgen.tasks.language.nouns import Noun


@dataclass(frozen=True)
class Look:
    """What is said of how a thing looks. `length` is its longest, in metres, and `mass` is in kilograms."""

    color: str | None = None
    accent: str | None = None
    material: str | None = None
    size: str | None = None
    weight: str | None = None
    length: float | None = None
    mass: float | None = None

    @property
    def stated(self) -> dict[str, str | float]:
        return {key: value for key, value in vars(self).items() if value is not None}


@dataclass(frozen=True)
class Pronoun:
    """`kind` is it, them, each other or there, or `id` for an object that is called by its id."""

    text: str
    kind: str = "it"


@dataclass(frozen=True)
class Description:
    """A noun with all that is said about it.

    Attributes:
        text: Its words, without the `places` after them.
        head: The noun as spoken, in the singular.
        noun: What it names, unless the head is a part, a class, the table or "one".
        labels: Words before the noun that only name it, such as a brand.
        count: How many, if that is said or it is singular.
        among: How many of its kind it is chosen from, if that is said: "the smallest of the three cubes".
        position: Where it is among its like, or which part it is.
        matched: Whether it has the colour of what is put there: "the matching bowl".
        span: Where its modifiers and its noun are in the text.
    """

    text: str
    head: str
    noun: Noun | None = None
    determiner: str = "the"
    look: Look = field(default_factory=Look)
    labels: tuple[str, ...] = ()
    count: int | None = 1
    among: int = 0
    quantifier: str | None = None
    position: str | None = None
    states: tuple[str, ...] = ()
    part: str | None = None
    owner: "Phrase | None" = None
    lidded: bool = False
    matched: bool = False
    places: tuple["Place", ...] = ()
    span: tuple[int, int] = (0, 0)


Phrase = Pronoun | Description


@dataclass(frozen=True)
class Place:
    """A prepositional phrase. The relation `zone` has no landmark, and names a side, a corner or the middle.

    Attributes:
        of_table: Whether the zone is said to be the table's, and not only relative to other things.
        role: What its wording allows it to be: `either`, or only a `goal`, a `source` or a `modifier`.
        joined: Whether "and" ties it to the place before.
    """

    text: str
    relation: str
    landmarks: tuple[Phrase, ...] = ()
    zone: str | None = None
    of_table: bool = False
    role: str = "either"
    negated: bool = False
    joined: bool = False


@dataclass(frozen=True)
class Clause:
    """One thing to do, to keep to, or to know about the start.

    Attributes:
        states: The states, such as `open` or `upright`, that it brings about, keeps or declares.
        manner: `push` or `slide`, if the thing may not be carried, or `lay`.
        others: What it is swapped or covered with.
        excepted: What "all" leaves out.
        ranks: Which things are at the `bottom`, in the `middle` and at the `top` of a stack.
        only: Whether nothing else may move.
        liquid: What is poured, or must not be spilt, if that is named.
        hands: Those that hold the thing in turn, if any are named.
    """

    action: str
    things: tuple[Phrase, ...]
    source: Place | None = None
    places: tuple[Place, ...] = ()
    states: tuple[str, ...] = ()
    manner: str | None = None
    others: tuple[Phrase, ...] = ()
    excepted: tuple[Phrase, ...] = ()
    ranks: tuple[tuple[str, Description], ...] = ()
    only: bool = False
    hands: tuple[str, ...] = ()
    liquid: str | None = None


@dataclass
class Room:
    """`objects` counts everything in the scene, and `distractors` only what is added to the table.

    Attributes:
        texts: The phrases that said so.
        spans: Where each is in the text, and the words that are left of it without the room.
    """

    setting: Setting | None = None
    objects: int | None = None
    distractors: int | None = None
    cluttered: bool = False
    bare: bool = False
    texts: list[str] = field(default_factory=list)
    spans: list[tuple[int, int, str]] = field(default_factory=list)


@dataclass
class Sentence:
    """The clauses as spoken. `sequence` lists their indices as they are to happen, and `then` those that must wait."""

    clauses: list[Clause] = field(default_factory=list)
    sequence: list[int] = field(default_factory=list)
    then: set[int] = field(default_factory=set)
    room: Room = field(default_factory=Room)
    notes: list[str] = field(default_factory=list)
