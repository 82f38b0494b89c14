"""Read the description of one object, such as "a tall blue mug", in the words that a shape model knows."""

from collections.abc import Collection
from typing import NamedTuple

from simgen.core.errors import InputError, quoted
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.nouns import NOUNS, Noun, plural
from simgen.tasks.language.tokens import Cursor, suggestions, tokenize

STYLES = lex.table(
    {
        "tapered": "tapering, conical, cone shaped",
        "flared": "flaring, splayed",
        "bulging": "bulbous, rounded, barrel shaped, plump, fat, pot bellied",
        "waisted": "hourglass, concave, pinched",
        "square": "squared, boxy, squarish",
    }
)
_SIZES = lex.SIZES | {"shallow": "short", "thin": "narrow", "slim": "narrow", "thick": "wide", "long": "large"}
_IDLE = (*lex.DETERMINERS, *lex.AND, "of", "made", "with", "in", lex.PAUSE, lex.STOP)
_MEASURES = lex.table(
    {
        "tall": "tall, high, deep, height, in height",
        "wide": "wide, across, width, in width, diameter, in diameter",
        "long": "long, length, in length",
    }
)
_NEGATIVE = ("no", "not", "without")


class Described(NamedTuple):
    """`kind` and `words` are the model's, and `scale` is that of a stand-in.

    Attributes:
        lengths: The metres that it is "tall", "wide" or "long", as far as the text says.
    """

    kind: str
    words: tuple[str, ...]
    colors: tuple[str, ...]
    material: str | None
    scale: float
    lengths: dict[str, float]
    notes: tuple[str, ...]


def describe(text: str, names: Collection[str], vocabulary: Collection[str]) -> Described:
    """Raises `InputError` unless it names a thing that the model has, or one for which such a thing stands in."""
    known = {name: noun for name, noun in NOUNS.items() if noun.family.replace("_", " ") in names}
    known |= {name: Noun(name, name) for name in names}
    known = {plural(name): noun for name, noun in known.items()} | known
    cursor, heads = Cursor(tokenize(text)), list[Noun]()
    words, colors, ignored, material, closed = list[str](), list[str](), list[str](), None, False
    lengths: dict[str, float] = {}
    while not cursor.done:
        closed = closed or (bool(heads) and cursor.word in ("of", "with", "for", "in", "on"))  # "a cup of coffee"
        if cursor.word in _NEGATIVE:  # What is not wanted must not be drawn.
            ignored.append(" ".join(cursor.advance() for _ in range(2 + (cursor.peek(lex.DETERMINERS, 1) is not None))))
        elif not closed and (head := cursor.peek(known)) and head not in (*lex.HUES, *STYLES.values()):
            heads.append(known[cursor.accept(known) or head])
        elif color := cursor.meaning(lex.HUES):
            colors.append(color)
        elif made := cursor.meaning(lex.MATERIAL_WORDS):
            material = made
        elif measured := _length(cursor):
            lengths |= measured
        elif word := cursor.accept(vocabulary) or cursor.meaning(STYLES) or cursor.meaning(_SIZES):
            (words if word in vocabulary and not _in_a_name(word, names) else ignored).append(word)
        else:
            ignored += [] if cursor.accept(_IDLE) else [cursor.advance()]
    if not heads:
        close = "".join(suggestions(word, names) for word in ignored[-1:])
        raise InputError(
            f"The model knows nothing like {quoted(text)}.{close} It can make: {', '.join(names)}. "
            "For other things, train it on your own meshes, or give model= a text-to-3D pipeline."
        )
    *others, noun = heads
    kind = noun.family.replace("_", " ")
    if any(other.name == "glass" for other in others):
        material = "glass"
    ignored += [other.name for other in others if other.name != "glass"]
    notes = [f"{noun.name!r} is drawn as the nearest thing that the model knows: {kind}."] if noun.name != kind else []
    notes += [f"The model has no use for: {', '.join(ignored)}."] if ignored else []
    colors = colors or ([noun.color] if noun.color else [])
    return Described(kind, tuple(dict.fromkeys(words)), tuple(colors[:2]), material, noun.scale, lengths, tuple(notes))


def _length(cursor: Cursor) -> dict[str, float]:
    """Step over "12 cm tall" or "height of 12 cm". Its word says what is measured, and not that there is much of it."""
    start = cursor.position
    named = cursor.meaning(_MEASURES) if cursor.word not in _SIZES else None
    cursor.accept(("of", lex.PAUSE) if named else ())
    if (number := cursor.number()) and (unit := cursor.meaning(lex.UNITS)) and unit[0] == "length":
        return {named or cursor.meaning(_MEASURES) or "long": number * unit[1]}
    cursor.position = start
    return {}


def _in_a_name(word: str, names: Collection[str]) -> bool:
    """Whether it is part of a kind's name, which as a mere description would blend two kinds."""
    return any(word in name.split() for name in names)
