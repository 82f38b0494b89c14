"""What the grammar makes of a sentence: clauses about phrases that do not yet refer to any object."""

from dataclasses import dataclass
from typing import Literal

Action = Literal["place", "lift", "remove", "reach", "open", "close", "keep_still"]
Determiner = Literal["the", "a", "other", "another"]


@dataclass(frozen=True)
class Description:
    """A noun phrase. `text` is its words, for messages. For a drawer, the colour and size are its cabinet's."""

    text: str
    category: str
    determiner: Determiner = "the"
    color: str | None = None
    size: str | None = None
    drawer: bool = False
    level: str | None = None


@dataclass(frozen=True)
class Pronoun:
    """`it`, `them`, or the unspoken object of "put the mug in"."""

    text: str
    plural: bool = False


Phrase = Description | Pronoun


@dataclass(frozen=True)
class Place:
    """A relation to a landmark. `relation` is a predicate, or `at` where the landmark decides between in and on."""

    relation: str
    landmark: Phrase


@dataclass(frozen=True)
class Clause:
    """One action on some things. A `place` with no destination puts them back. `then` ties it to the clause before."""

    action: Action
    things: tuple[Phrase, ...]
    source: Place | None = None
    destination: Place | None = None
    then: bool = False
