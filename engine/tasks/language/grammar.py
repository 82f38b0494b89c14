"""A recursive-descent parser from words to clauses. It consumes every word, or raises an error that names one.

sentence    = clause {joiner clause}
clause      = PUT things [source] destination | TAKE things [source] [destination] | REACH things
            | (OPEN | CLOSE) things | SLIDE (open | shut) things | SLIDE things (open | shut)
            | "without moving" things
            | things [destination]                   after a clause that places: "... and the can in the bowl"
things      = ["both"] phrase {("and" | ",") phrase}
phrase      = PRONOUN | [DETERMINER] modifiers (NOUN | "one") [("of" | "in") cabinet]
            | [DETERMINER] modifiers "cabinet's" modifiers "drawer"
            | [DETERMINER] modifiers {("and" | ",") modifiers} PLURAL     "the top and bottom drawers"
source      = ("from" | "out of" | "off") phrase
destination = ["on the table"] PREPOSITION [phrase]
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
_JOINERS = (PAUSE, lex.FIRST, *lex.AND, *lex.THEN)
_LIST_JOINERS = ("and", PAUSE, f"{PAUSE} and")
_OWNERS = [f"{noun}'s" for noun, name in lex.NOUNS.items() if name == lex.CABINET]
_OBJECTS = sorted(set(lex.NOUNS.values()))
_TABLE = Description("the table", TABLE)


def parse_clauses(text: str) -> list[Clause]:
    words = Cursor(tokenize(text))
    clauses: list[Clause] = []
    first_said = False
    while True:
        joiners = []
        while not words.peek(lex.BESIDE) and (joiner := words.accept(_JOINERS)):
            joiners.append(joiner)
        then = any(joiner in lex.THEN for joiner in joiners)
        steps = sum(clause.action != "keep_still" for clause in clauses)
        if lex.FIRST in joiners:
            # Straight after a clause it speaks of that clause, and otherwise of the next.
            if steps > (joiners[0] == lex.FIRST):
                raise misread("'first' can only mark the first step. Give the steps in their order, joined by 'then'.")
            first_said = True
        if words.done and clauses and "and" not in joiners:
            if not then:
                return clauses
            if steps > 1 and joiners[0] in lex.THEN:  # "... and close it afterwards"
                return [*clauses[:-1], replace(clauses[-1], then=True)]
        then = then or (first_said and steps == 1)
        if clauses and not joiners and not words.peek(lex.WITHOUT_MOVING) and clauses[-1].action != "keep_still":
            raise words.unexpected("'and', 'then' or the end of the sentence")
        clauses.append(replace(_clause(words, clauses[-1] if clauses else None, then), then=then))


def _clause(words: Cursor, previous: Clause | None, in_turn: bool) -> Clause:
    if words.accept(lex.WITHOUT_MOVING):
        return Clause("keep_still", _things(words, (*_LIST_JOINERS, "or")))
    match words.meaning(lex.VERBS):
        case "put":
            return _put(words)
        case "stack":
            return _stack(words)
        case "take":
            return _take(words, "lift")
        case "lift":
            return _take(words, "lift", stays_in_hand=True)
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
            # After a bare "and", as in "on the plate and the bowl", the words may as well name a second place.
            return _put(words, previous.destination if in_turn else None)
        if previous.action in ("open", "close", "reach"):
            return Clause(previous.action, _things(words))
    raise words.unexpected("a verb", ("put", "stack", "pick up", "take", "reach", "open", "close"))


def _again(words: Cursor, clause: Clause) -> Clause:
    words.accept(["again", "up", "up again"])
    return clause


def _put(words: Cursor, earlier: Place | None = None) -> Clause:
    """`earlier` is the place of the clause before, which "... and then the mug" leaves unspoken."""
    particle = words.accept(["down", "back", "away"])
    things = _things(words)
    particle = particle or words.accept(["down", "back", "away"])
    source = _place(words, lex.SOURCES)
    destination = _place(words, lex.DESTINATIONS)
    if destination == Place("on", _TABLE) and words.peek(lex.BESIDE):
        destination = _place(words, lex.BESIDE)
    if destination is None and particle is None and earlier and _is_repeatable(earlier):
        destination = earlier
    if destination is None and particle in (None, "away"):
        raise words.unexpected("a place", ("in", "on", "next to", "left of", "right of", "in front of", "behind"))
    if destination is None and particle == "down":
        destination = Place("on", _TABLE)
    return Clause("place", things, source, destination)


def _is_repeatable(place: Place) -> bool:
    """Whether the same words would mean the same landmark, which "it" and "a bowl" may not."""
    return isinstance(place.landmark, Description) and place.landmark.determiner == "the"


def _stack(words: Cursor) -> Clause:
    things = _things(words)
    if len(things) > 1:
        raise misread("A stack needs its order: 'stack the red box on the blue box and the can on the red box'.")
    if destination := _place(words, lex.RESTING | lex.DIRECTED):
        return Clause("place", things, destination=destination)
    raise words.unexpected("what to stack it on", ["on the blue box"])


def _take(words: Cursor, action: Action, stays_in_hand: bool = False) -> Clause:
    verb = words.words[words.position - 1]
    particle = words.accept(["up", "out"])
    things = _things(words)
    particle = particle or words.accept(["up"])
    if words.peek(lex.BESIDE):
        raise misread(
            f"{quoted(words.peek(lex.BESIDE))} cannot pick out an object. Tell it from others by its colour or size."
        )
    if verb == "get" and words.peek(lex.RESTING) and not words.peek(lex.DIRECTED):
        raise misread("After 'get', 'in' and 'on' may say where a thing is or where it goes. Use 'put' or 'pick up'.")
    leaving = particle != "up" and words.peek(lex.LEAVING)
    # After these verbs, "on the plate" says where the thing is, and "onto the plate" where it goes.
    source = _place(words, lex.SOURCES) or (None if words.peek(lex.DIRECTED) else _place(words, lex.RESTING))
    if source is None and (particle == "out" or words.accept(["out"])):
        source, particle = Place("inside", Pronoun("out")), "out"
    if destination := _place(words, lex.DIRECTED):
        return Clause("place", things, source, destination)
    if action == "remove" and source is None:
        raise words.unexpected("where it is taken from", ["from the bowl"])
    # What is taken out or off is set down on the table, unless the table is what it leaves.
    set_down = (leaving or particle == "out" or action == "remove") and not stays_in_hand
    return Clause("remove" if set_down and source and source.landmark != _TABLE else "lift", things, source)


def _slide(words: Cursor) -> Clause:
    verb = words.words[words.position - 1]
    state = words.meaning(lex.SLID)
    things = _things(words)
    if verb == "pull" and state is None and (source := _place(words, {"out of": "inside"})):
        return Clause("remove", things, source)
    state = state or words.meaning(lex.SLID)
    if state is None or words.peek(_PHRASE_STARTS):
        raise misread(f"{quoted(verb)} is only for drawers: 'pull the drawer open', 'push it shut'. Else use 'move'.")
    return _again(words, Clause("open" if state == "open" else "close", things))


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
    if words.peek(["both the"]):
        words.advance()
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
    if len(variants) == 1 and words.accept(_OWNERS):
        cabinet = _describe(words.since(start), determiner, lex.CABINET, variants[0], None)
        modifiers = _modifiers(words)
        if not words.accept([lex.DRAWER]):
            raise words.unexpected("a drawer")
        return [_describe(words.since(start), "the", lex.DRAWER, modifiers, cabinet)]
    noun = words.meaning(lex.NOUNS | lex.PLURALS if len(variants) > 1 else lex.NOUNS)
    if noun is None and len(variants) == 1 and words.position > start and words.accept([lex.ONE]):
        noun = lex.DRAWER if "level" in variants[0] else lex.ONE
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
    if noun == TABLE:
        return _TABLE
    if noun != lex.DRAWER:
        return Description(text, noun, determiner, color, size)
    if size or (color and owner and owner.color) or determiner in ("other", "another"):
        raise misread(f"{quoted(text)} does not say which drawer is meant. Use top, middle or bottom.")
    cabinet = owner or Description(text, lex.CABINET)
    return replace(cabinet, text=text, color=color or cabinet.color, drawer=True, level=level)
