"""A recursive-descent parser from words to clauses. It consumes every word, or raises an error that names one.

sentence    = clause {joiner clause}
clause      = PUT things [source] destination | TAKE things [source] [destination] | REACH things
            | (OPEN | CLOSE) things | SLIDE things (open | shut) | "without moving" things
            | things destination                     after a clause that places: "... and the can in the bowl"
things      = phrase {("and" | ",") phrase}
phrase      = PRONOUN | [DETERMINER] modifiers NOUN [("of" | "in") cabinet]
            | [DETERMINER] modifiers {("and" | ",") modifiers} PLURAL     "the top and bottom drawers"
source      = ("from" | "out of" | "off") phrase
destination = PREPOSITION [phrase]
"""

from collections.abc import Mapping
from dataclasses import replace

from simgen.assets import COLORS
from simgen.core.errors import quoted
from simgen.scenes.room import TABLE
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.syntax import Action, Clause, Description, Determiner, Phrase, Place, Pronoun
from simgen.tasks.language.tokens import PAUSE, Cursor, misread, tokenize

_MODIFIERS = {"color": lex.COLOR_WORDS, "size": lex.SIZES, "level": lex.LEVELS}
_PHRASE_STARTS = (*lex.DETERMINERS, *lex.PRONOUNS, *lex.NOUNS, *lex.COLOR_WORDS, *lex.SIZES, *lex.LEVELS)
_JOINERS = (PAUSE, *lex.AND, *lex.THEN)
_LIST_JOINERS = ("and", PAUSE, f"{PAUSE} and")
_OBJECTS = sorted(set(lex.NOUNS.values()))
_TABLE = Description("the table", TABLE)


def parse_clauses(text: str) -> list[Clause]:
    words = Cursor(tokenize(text))
    clauses: list[Clause] = []
    while True:
        joiners = []
        while not words.peek(lex.BESIDE) and (joiner := words.accept(_JOINERS)):
            joiners.append(joiner)
        then = any(joiner in lex.THEN for joiner in joiners)
        if words.done and clauses and not then and "and" not in joiners:
            return clauses
        if clauses and not joiners and not words.peek(lex.WITHOUT_MOVING) and clauses[-1].action != "keep_still":
            raise words.unexpected("'and', 'then' or the end of the sentence")
        clauses.append(replace(_clause(words, clauses[-1] if clauses else None), then=then))


def _clause(words: Cursor, previous: Clause | None) -> Clause:
    if words.accept(lex.WITHOUT_MOVING):
        return Clause("keep_still", _things(words, (*_LIST_JOINERS, "or")))
    match words.meaning(lex.VERBS):
        case "put":
            return _put(words)
        case "stack":
            return _stack(words)
        case "take":
            return _take(words, "lift")
        case "remove":
            return _take(words, "remove")
        case "reach":
            return Clause("reach", _things(words))
        case "open":
            return _again(words, Clause("open", _things(words)))
        case "close":
            return _again(words, Clause("close", _things(words)))
        case "slide":
            return _slide(words)
    if previous and words.peek(_PHRASE_STARTS):
        if previous.action == "place":
            return _put(words)
        if previous.action in ("open", "close", "reach"):
            return Clause(previous.action, _things(words))
    raise words.unexpected("a verb", ("put", "stack", "pick up", "take", "reach", "open", "close"))


def _again(words: Cursor, clause: Clause) -> Clause:
    words.accept(["again"])
    return clause


def _put(words: Cursor) -> Clause:
    particle = words.accept(["down", "back"])
    things = _things(words)
    particle = particle or words.accept(["down", "back"])
    source = _place(words, lex.SOURCES)
    destination = _place(words, lex.DESTINATIONS)
    if destination is None and particle is None:
        raise words.unexpected("a place", ("in", "on", "next to", "left of", "right of", "in front of", "behind"))
    if destination is None and particle == "down":
        destination = Place("on", _TABLE)
    return Clause("place", things, source, destination)


def _stack(words: Cursor) -> Clause:
    things = _things(words)
    if len(things) > 1:
        raise misread("A stack needs its order: 'stack the red box on the blue box and the can on the red box'.")
    if destination := _place(words, lex.RESTING | lex.DIRECTED):
        return Clause("place", things, destination=destination)
    raise words.unexpected("what to stack it on", ["on the blue box"])


def _take(words: Cursor, action: Action) -> Clause:
    particle = words.accept(["up", "out"])
    things = _things(words)
    particle = particle or words.accept(["up"])
    if words.peek(lex.BESIDE):
        raise misread(
            f"{quoted(words.peek(lex.BESIDE))} cannot pick out an object. Tell it from others by its colour or size."
        )
    leaving = particle != "up" and words.peek(lex.LEAVING)
    # After these verbs, "on the plate" says where the thing is, and "onto the plate" where it goes.
    source = _place(words, lex.SOURCES) or (None if words.peek(lex.DIRECTED) else _place(words, lex.RESTING))
    if source is None and (particle == "out" or words.accept(["out"])):
        source, particle = Place("inside", Pronoun("out")), "out"
    if destination := _place(words, lex.DIRECTED):
        return Clause("place", things, source, destination)
    if action == "remove" and source is None:
        raise words.unexpected("where it is taken from", ["from the bowl"])
    return Clause("remove" if leaving or particle == "out" else action, things, source)


def _slide(words: Cursor) -> Clause:
    verb = words.words[words.position - 1]
    things = _things(words)
    state = words.meaning(lex.SLID)
    if state is None or words.peek(_PHRASE_STARTS):
        raise misread(f"{quoted(verb)} is only for drawers: 'pull the drawer open', 'push it shut'. Else use 'move'.")
    return Clause("open" if state == "open" else "close", things)


def _place(words: Cursor, prepositions: Mapping[str, str]) -> Place | None:
    preposition = words.accept(prepositions)
    if preposition is None:
        return None
    if preposition in lex.NEEDS_NO_OBJECT and (words.done or words.peek((*_JOINERS, *lex.WITHOUT_MOVING))):
        return Place(prepositions[preposition], Pronoun(preposition))
    if preposition == "on top":  # with a noun to come, as in "on top drawer"
        words.position -= 1
    start = words.position
    landmark, *others = _phrase(words)
    if others or (isinstance(landmark, Pronoun) and landmark.plural):
        raise misread(f"{quoted(words.since(start))} is several places, and a thing can be in only one.")
    return Place(prepositions[preposition], landmark)


def _things(words: Cursor, joiners: tuple[str, ...] = _LIST_JOINERS) -> tuple[Phrase, ...]:
    things = _phrase(words)
    while True:
        start = words.position
        if not (words.accept(joiners) and words.peek(_PHRASE_STARTS)):
            words.position = start
            return tuple(things)
        things += _phrase(words)


def _phrase(words: Cursor) -> list[Phrase]:
    if pronoun := words.accept(lex.PRONOUNS):
        return [Pronoun(pronoun, plural=lex.PRONOUNS[pronoun])]
    start = words.position
    determiner: Determiner = words.meaning(lex.DETERMINERS) or "the"
    variants = [_modifiers(words)]
    while variants[-1] and words.accept(_LIST_JOINERS):
        words.accept(["the"])
        variants.append(_modifiers(words))
    if not variants[-1] and len(variants) > 1:
        raise words.unexpected("a colour, a size or a drawer's level")
    if len(variants) > 1 and words.peek(lex.NOUNS) and not words.peek([lex.DRAWER]):
        raise misread(f"In {quoted(words.since(start))}, an object has one colour. For two objects, name each.")
    noun = words.meaning(lex.NOUNS | lex.PLURALS if len(variants) > 1 else lex.NOUNS)
    if noun == lex.CABINET and words.accept([lex.DRAWER]):
        noun = lex.DRAWER
    if noun is None:
        raise words.unexpected(f"an object ({', '.join(_OBJECTS)}), or its size or colour", COLORS)
    owner = _owner(words) if noun == lex.DRAWER else None
    return [_describe(words.since(start), determiner, noun, modifiers, owner) for modifiers in variants]


def _modifiers(words: Cursor) -> dict[str, str]:
    """The colour, size and level that come next. A comma may part two of different kinds: "the small, red box"."""
    found: dict[str, str] = {}
    while True:
        start = words.position
        paused = bool(found) and words.accept([PAUSE])
        kind = next((kind for kind, table in _MODIFIERS.items() if words.peek(table)), None)
        if kind is None or (paused and kind in found):
            words.position = start
            return found
        if kind in found:
            raise misread(f"{quoted(words.advance())} comes after {found[kind]!r}, and an object has only one {kind}.")
        found[kind] = _MODIFIERS[kind][words.advance()]


def _owner(words: Cursor) -> Description | None:
    """The cabinet in "the drawer of the white cabinet"."""
    start = words.position
    if words.accept(lex.PART_OF) and words.peek(_PHRASE_STARTS):
        owner, *others = _phrase(words)
        if isinstance(owner, Description) and owner.category == lex.CABINET and not owner.drawer and not others:
            return owner
    words.position = start
    return None


def _describe(
    text: str, determiner: Determiner, noun: str, modifiers: dict[str, str], owner: Description | None
) -> Description:
    color, size, level = (modifiers.get(kind) for kind in _MODIFIERS)
    if level and noun != lex.DRAWER:
        raise misread(f"In {quoted(text)}, {level!r} can only say which drawer is meant.")
    if noun == TABLE and (modifiers or determiner in ("other", "another")):
        raise misread(f"There is one table and it cannot be changed, so write 'the table' for {quoted(text)}.")
    if noun != lex.DRAWER:
        return Description(text, noun, determiner, color, size)
    if size or (color and owner and owner.color) or determiner in ("other", "another"):
        raise misread(f"{quoted(text)} does not say which drawer is meant. Use top, middle or bottom.")
    cabinet = owner or Description(text, lex.CABINET)
    return replace(cabinet, text=text, color=color or cabinet.color, drawer=True, level=level)
