"""The grammar of soft things and liquids.

fold = "fold" items ["in half"]
lay  = (PUT | "wrap") items (("along" | "around") phrase | "in a straight line")
pour = ("pour" | EMPTY) ([DETERMINER] LIQUID [source] | items) place  |  "fill" phrase "with" LIQUID [source]
"""

from collections.abc import Sequence
from dataclasses import replace

from simgen.assets.liquids import LIQUIDS
from simgen.core.errors import quoted
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.phrases import phrase, starts_phrase
from simgen.tasks.language.places import attached, item, nested
from simgen.tasks.language.syntax import Clause, Description, Phrase, Place, Pronoun
from simgen.tasks.language.tokens import Cursor, misread
from simgen.tasks.language.verbs import described, items

LIQUID_WORDS = {name: name for name in LIQUIDS} | lex.table(
    {
        "water": "liquid, drink, contents, fluid, full",
        "juice": "orange juice, apple juice, lemonade",
        "wine": "red wine",
    }
)
_AMOUNTS = lex.phrases("the, some, all the, all of the, any, any of the, its")
_NOT_A_DROP = lex.phrases("any, any of it, anything, a drop, a single drop")
_GUIDES = lex.table({"along": "along, alongside, straight along, out along", "around": "around, round, about"})
_LAYING = ("put", "lay", "pull", "slide")
_UNNAMED = Pronoun("")
_WHERE_TO = "where it is poured, such as 'into the bowl'"


def material_clauses(words: Cursor, said: str) -> list[Clause]:
    """The clauses of the verb `said`, just read. Empty, with nothing read, if it is about rigid things."""
    verb, start, ahead = lex.VERBS[said], words.position, set(words.words[words.position :])
    if verb == "fold":
        return [_folding(words, ahead)]
    if verb == "pour":
        words.accept(["out"])
        return [_pouring(words, liquid_named(words))]
    # Each of these readers is tried only if a word that it needs is still to come.
    readers = (
        (_laying, verb == "wrap" or (verb in _LAYING and not ahead.isdisjoint((*_GUIDES, "straight")))),
        (_straightening, said == "straighten"),
        (_carrying, said == "carry" and "spilling" in ahead),
        (_filling, verb == "fill" and not ahead.isdisjoint(LIQUID_WORDS)),
        (_emptying, said in ("empty", "tip") and not ahead.isdisjoint(LIQUID_WORDS)),
    )
    for read in (read for read, may_fit in readers if may_fit):
        words.accept(["out", "down"])
        if starts_phrase(words) and (clause := read(words)):
            return [clause]
        if verb == "wrap":
            raise words.unexpected("a rope, 'around' and a peg")
        words.position = start
    return []


def _folding(words: Cursor, ahead: set[str]) -> Clause:
    if not ahead.isdisjoint(("quarters", "thirds", "diagonally")):
        raise misread("A cloth is folded once, in half, end to end.")
    words.accept(["up"])
    things = _ends_with(words, lex.IN_HALF) or described(items(words))
    words.accept(lex.IN_HALF)
    return Clause("fold", things)


def _straightening(words: Cursor) -> Clause | None:
    things = tuple(phrase(words))
    words.accept(["out"])
    return Clause("lay", things) if _are_ropes(things) and not isinstance(things[0], Pronoun) else None


def liquid_named(words: Cursor) -> str | None:
    """Step over "the water", unless that is only the start of a name, as in "the water glass"."""
    start = words.position
    words.accept(_AMOUNTS)
    liquid = words.meaning(LIQUID_WORDS)
    if liquid is None or words.peek(lex.NAMES):
        words.position = start
        return None
    return liquid


def unspilled(words: Cursor) -> Clause | None:
    """What follows "without spilling", if that names no vessel."""
    liquid = liquid_named(words)
    if liquid or (not words.peek(lex.NAMES, 1) and words.accept(_NOT_A_DROP)):
        return Clause("keep", (Pronoun("it"),), states=("unspilled",), liquid=liquid)
    return None


def _ends_with(words: Cursor, endings: tuple[str, ...]) -> tuple[Phrase, ...]:
    """A noun phrase and an ending that could be taken for a place. Empty, with nothing read, if none follows."""
    start, things = words.position, tuple(phrase(words))
    if words.accept(endings) and not (words.peek(lex.PREPOSITIONS) or words.peek(lex.NAMES)):
        return things
    words.position = start
    return ()


def _are_ropes(things: Sequence[Phrase]) -> bool:
    return all(isinstance(each, Pronoun) or (each.noun and each.noun.family == "rope") for each in things)


def _carrying(words: Cursor) -> Clause | None:
    """ "Carry the cup of water without spilling" says how, and not where to."""
    things = _ends_with(words, ("across the table",)) or tuple(phrase(words))
    if not (words.words[words.position - 1] == "table" or words.peek(["without spilling"])):
        return None
    words.notes.append(f"{things[0].text!r} is carried to the left of the table.")
    return Clause("place", things, places=(Place("to the left of the table", "zone", zone="left", of_table=True),))


def _laying(words: Cursor) -> Clause | None:
    if things := _ends_with(words, lex.STRAIGHT):
        return Clause("lay", things) if _are_ropes(things) else None
    found = item(words)
    start = words.position
    if not _are_ropes(found.things) or words.peek(["along with"]) or not (relation := words.meaning(_GUIDES)):
        return None
    things = tuple(attached(found.things, found.chain))
    guide = item(words)
    landmarks = tuple(attached(guide.things, guide.chain))
    return Clause("lay", things, places=(Place(words.since(start), relation, landmarks),))


def _pouring(words: Cursor, liquid: str | None) -> Clause:
    of_vessel = liquid and words.accept(["of"])
    found = item(words, _UNNAMED if liquid and not of_vessel else None)
    goals = [
        index for index, each in enumerate(found.chain) if each.relation in ("inside", "at") and each.role != "source"
    ]
    if not goals:
        if found.chain and found.chain[-1].role != "source":
            raise misread(f"A liquid is poured into a vessel, and not {quoted(found.chain[-1].text)}.")
        raise words.unexpected(_WHERE_TO)
    at = next((index for index in goals if found.chain[index].role == "goal"), goals[-1])
    late = next(
        (index for index, each in enumerate(found.chain) if index > at and each.role == "source"), len(found.chain)
    )
    before, goal = [*found.chain[:at], *found.chain[late:]], nested(found.chain[at:late])
    vessels: tuple[Phrase, ...]
    if found.things == [_UNNAMED] or (before and before[0].role == "source"):
        if found.things != [_UNNAMED] and isinstance(found.things[0], Description):
            raise misread(f"{quoted(found.things[0].text)} is no liquid. These are: {', '.join(LIQUIDS)}.")
        vessels = nested(before)[0].landmarks if before else (_UNNAMED,)
    else:
        vessels = tuple(attached(found.things, before))
    return Clause("pour", vessels, places=tuple(replace(each, relation="inside") for each in goal), liquid=liquid)


def _emptying(words: Cursor) -> Clause | None:
    """ "Empty the glass of water into the bowl", or "tip the water into it"."""
    start = words.position
    if liquid := liquid_named(words):
        return _pouring(words, liquid) if words.words[words.position - 1] != "contents" else None
    vessel = phrase(words)[0]
    words.position = start
    is_filled = isinstance(vessel, Description) and not set(vessel.labels).isdisjoint(LIQUID_WORDS)
    return _pouring(words, None) if is_filled else None


def _filling(words: Cursor) -> Clause | None:
    target = tuple(phrase(words))
    if not (words.accept(["with"]) and (liquid := liquid_named(words))):
        return None
    sources = nested(item(words, _UNNAMED).chain)
    goal = Place(f"into {target[0].text}", "inside", target)
    return Clause("pour", sources[0].landmarks if sources else (_UNNAMED,), places=(goal,), liquid=liquid)
