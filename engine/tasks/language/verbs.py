"""What each verb makes of the things, places and particles that follow it."""

from dataclasses import replace

from simgen.core.errors import quoted
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.nouns import NOUNS
from simgen.tasks.language.phrases import starts_phrase
from simgen.tasks.language.places import SIDE_OF, Item, attached, goal_index, is_table, item, nested
from simgen.tasks.language.syntax import Clause, Description, Phrase, Place, Pronoun
from simgen.tasks.language.tokens import Cursor, misread

_LIKEWISE = ("as well as", "along with", "together with", "and also")
LIST_JOINERS = (lex.PAUSE, *(lead + joiner for lead in ("", f"{lex.PAUSE} ") for joiner in ("and", *_LIKEWISE)))
# The verbs after which "on the plate" says where a thing goes. After the others it says where the thing is.
_PLACING = ("put", "store", "discard", "stack", "hang", "push", "slide", "pull", "stand", "lay", "line_up")
_PARTICLE_FIRST = (*lex.PARTICLES, "on", "in", "open", "shut", "closed", "aside")
_PREDICATIONS = (*lex.COPULAS, *lex.OUGHT, *lex.STAYING)
_TABLE = Place("on the table", "on", (Description("the table", "table"),))
_SWITCHES = ("knob", "lever", "switch", "button")
_WISHES = ("i want", "i need", "i would like", "i'd like")
_ORDINALS = ("first", "second", "third")
_ROWS = {"left": ("left", "middle", "right"), "right": ("right", "middle", "left")}
_BEFORE_A_PLACE = {
    *lex.PREPOSITIONS,
    *(f"{way} {to}" for way in ("down", "back") for to in lex.PREPOSITIONS),
    "upright",
}
_WHERE = "a place, such as 'in the bowl', 'on the plate' or 'left of the tray'"


def items(words: Cursor, joiners: tuple[str, ...] = LIST_JOINERS) -> list[Item]:
    found = [item(words)]
    while True:
        start = words.position
        joiner = words.accept(joiners)
        if joiner and not words.peek(lex.THEN) and not words.peek(lex.FIRST) and starts_phrase(words):
            following = item(words)
            following.likewise = joiner.endswith(_LIKEWISE) or bool(words.peek(("too", "as well", "also")))
            if not words.peek(_PREDICATIONS):  # or it begins a clause: "... and the drawer is open"
                found.append(following)
                continue
        words.position = start
        return found


def described(found: list[Item]) -> tuple[Phrase, ...]:
    """The things of a list in which every place says where a thing is."""
    return tuple(thing for each in found for thing in attached(each.things, each.chain))


def verb_clauses(words: Cursor, said: str, earlier: Clause | None = None, holding: bool = False) -> list[Clause]:
    """The clauses of the verb `said`, just read. If it is only implied, `earlier` is the clause that had it.

    `holding` says that the clause before took hold of something, which need not be named again.
    """
    if holding and said == "move to":
        said, words.position = "move", words.position - 1
    verb = lex.VERBS[said]
    if holding and verb in _PLACING and words.peek(_BEFORE_A_PLACE) and not words.peek(["on the lid", "on its lid"]):
        return [_clause(words, verb, said, item(words, Pronoun("it")), earlier)]
    particles = []
    while not words.peek(["out of"]) and (particle := words.accept(_PARTICLE_FIRST)):
        particles.append(particle)
    only = verb in (*_PLACING, "take", "lift", "grasp", "remove") and bool(words.accept(["only"]))
    both = bool(words.peek(["both"]))
    if verb == "press" and words.word in ("start", "stop") and not words.peek(lex.NAMES, 1):
        found = [Item([Description("the button", "button", labels=(words.advance(),), part="button")])]
    else:
        found = [Item(list(_TABLE.landmarks))] if verb == "tidy" and not starts_phrase(words) else items(words)
    if words.accept(("respectively", f"{lex.PAUSE} respectively")):
        found = _paired(found)
    excepted = _excepted(words, found)
    for each in excepted:
        found[-1].states += each.states
        found[-1].particles += each.particles
    if excepted and not found[-1].chain:  # "put everything but the mug in the basket"
        found[-1].chain, excepted[-1].chain = _cut(excepted[-1].chain, words, verb)
    if verb in ("swap", "cover", "fill") or (verb == "turn" and said == "switch" and words.peek(["with"])):
        return [_with(words, "swap" if verb == "turn" else verb, found)]
    clauses: list[Clause] = []
    waiting: list[Phrase] = []
    for index, each in enumerate(found):
        later = found[index + 1 :]
        if later and _shares_next(each, later[0], verb, both):
            waiting += attached(each.things, each.chain)
            continue
        each.particles += particles
        before = clauses[-1] if clauses else earlier
        clause = _beside_the_same(_clause(words, verb, said, each, before if each.likewise else earlier), before)
        clauses.append(replace(clause, things=(*waiting, *clause.things), excepted=described(excepted), only=only))
        waiting = []
    return clauses


def with_shared_object(words: Cursor, said: str) -> list[Clause]:
    """The clauses of "open and close the drawer", from its second word. Empty if no second verb comes next."""
    start = words.position
    particle = words.accept(_PARTICLE_FIRST)
    if not (words.accept(("and", "and then", "then")) and (second := words.accept(lex.VERBS))):
        words.position = start
        return []
    last, *others = verb_clauses(words, second)
    if others or last.excepted:
        raise misread(f"Say what to {said}: two verbs can share one object and no more.")
    first = _clause(words, lex.VERBS[said], said, Item(list(last.things), [], [particle] if particle else []), None)
    one = len(last.things) == 1 and (isinstance(last.things[0], Pronoun) or last.things[0].count == 1)
    return [first, replace(last, things=(Pronoun("it") if one else Pronoun("them", "them"),))]


def _paired(found: list[Item]) -> list[Item]:
    """Give each thing its own place in "the can and the mug in the bowl and the bin respectively"."""
    at = next((index for index, each in enumerate(found) if each.chain), len(found))
    things, hosts = found[: at + 1], found[at + 1 :]
    if not hosts:
        return found
    if len(hosts) != at or any(each.chain or each.states or each.particles for each in hosts):
        raise misread("'respectively' needs as many places as things. Say which goes where.")
    *_, shared = things[-1].chain
    places = [shared, *(replace(shared, landmarks=tuple(each.things)) for each in hosts)]
    return [replace(each, chain=[*each.chain[:-1], own]) for each, own in zip(things, places, strict=True)]


def _beside_the_same(clause: Clause, earlier: Clause | None) -> Clause:
    """In "the spoon to the right of the plate and the fork to the left", the fork goes left of the plate."""
    if not (earlier and earlier.places and earlier.places[0].relation in SIDE_OF.values() and len(clause.places) == 1):
        return clause
    side = None if clause.places[0].of_table else SIDE_OF.get(clause.places[0].zone or "")
    return replace(clause, places=(replace(earlier.places[0], relation=side),)) if side else clause


def _excepted(words: Cursor, listed: list[Item]) -> list[Item]:
    start = words.position
    words.accept([lex.PAUSE])
    # "the can in the basket but the mug on the plate" has nothing to leave the mug out of.
    several = any(isinstance(thing, Description) and thing.count != 1 for each in listed for thing in each.things)
    link = words.accept(lex.EXCEPT)
    if link and (several or link != "but") and starts_phrase(words) and not words.peek(lex.FIRST):
        found = items(words)
        if not words.peek(_PREDICATIONS):
            return found
    words.position = start
    return []


def _cut(chain: list[Place], words: Cursor, verb: str) -> tuple[list[Place], list[Place]]:
    """The places after an exception that belong to the verb, and those that describe the exception."""
    at = goal_index(chain, words) if verb in _PLACING else 0
    return ([], chain) if at is None else (chain[at:], chain[:at])


def _shares_next(each: Item, following: Item, verb: str, both: bool) -> bool:
    """Whether a thing has no place of its own, as the can in "put the can and the mug in the basket"."""
    if each.particles or each.states or any(place.role in ("goal", "source") for place in each.chain):
        return False
    if verb not in _PLACING or all(place.role == "modifier" for place in each.chain):
        return True
    return both or (all(place.relation == "zone" for place in each.chain) and len(following.chain) > len(each.chain))


def _with(words: Cursor, verb: str, found: list[Item]) -> Clause:
    _refuse_leftovers(
        verb,
        [word for each in found for word in (*each.particles, *each.states) if word not in ("up", "again", "back")],
    )
    if words.accept(lex.WITH_LID):
        others: tuple[Phrase, ...] = ()
    else:
        others = described(items(words)) if words.accept(["with", "for"]) else ()
    things = described(found)
    if verb == "fill":
        if not others or len(things) > 1:
            raise misread("Say what one thing is filled with: 'fill the bowl with three apples'.")
        return Clause("place", others, places=(Place(f"in {things[0].text}", "inside", things),))
    if verb == "cover" and any(isinstance(other, Pronoun) or other.part != "lid" for other in others):
        return Clause("place", others, places=(Place(f"on {things[0].text}", "on", things),))
    if verb == "cover":
        return Clause("set", things, states=("closed",), others=others)
    return Clause("swap", (*things, *others))


def _clause(words: Cursor, verb: str, said: str, found: Item, earlier: Clause | None) -> Clause:
    chain = found.chain
    if said in _WISHES and chain and not chain[-1].negated and chain[-1].text.split()[0] in ("placed", "hung"):
        chain = [*chain[:-1], replace(chain[-1], role="goal")]  # "I want the mug placed on the tray"
    moves = verb in (*_PLACING, "empty", "tidy")
    at = goal_index(chain, words) if moves else next((i for i, p in enumerate(chain) if _is_goal(p, verb)), None)
    if at is not None and verb in ("empty", "tidy") and chain[at].role != "goal":
        at = None
    before, places = (chain, []) if at is None else (chain[:at], chain[at:])
    # A source may follow the goal: "put the can on the plate from the drawer".
    late = next((i for i, each in enumerate(places) if each.role == "source"), len(places))
    before, places = [*before, *places[late:]], places[:late]
    if moves and at is None and chain and chain[-1].negated:
        raise misread(f"{quoted(chain[-1].text)} says where it should not go. Say where it should.")
    if said == "get" and at is None and chain and chain[-1].role == "either":
        words.notes.append(f"After 'get', {chain[-1].text!r} is read as where it is. 'put' says where it goes.")
    cut = next((i for i, each in enumerate(before) if each.role == "source"), len(before))
    sources = nested(before[cut:])
    if len(sources) > 1:
        raise misread(f"A thing is taken from one place, and {quoted(sources[1].text)} is a second.")
    things = tuple(attached(found.things, before[:cut]))
    if sources and (counted := _counted_from(things[-1], sources[0])):
        things, sources = (*things[:-1], counted), []
    clause = Clause("place", things, sources[0] if sources else None, tuple(nested(places)), tuple(found.states))
    marks = [particle for particle in found.particles if particle != "again"]
    clause = _framed(words, verb, said, clause, marks, earlier)
    _refuse_leftovers(said, marks)
    if clause.places and clause.action not in ("place", "stack", "hang", "empty", "line_up"):
        raise misread(f"{quoted(said)} does not go with {quoted(clause.places[0].text)}.")
    if clause.states and clause.action not in ("place", "stack", "set"):
        raise misread(f"{quoted(said)} does not go with {quoted(clause.states[0].replace('_', ' '))}.")
    return clause


def _counted_from(thing: Phrase, side: Place) -> Description | None:
    """ "The second cup from the left" is the middle one of three."""
    if isinstance(thing, Pronoun) or thing.position not in _ORDINALS or side.of_table or side.zone not in _ROWS:
        return None
    position = _ROWS[side.zone][_ORDINALS.index(thing.position)]
    return replace(thing, position=position, among=3, text=f"the {position} {thing.head}")


def _is_goal(place: Place, verb: str) -> bool:
    # "pick up the bowl to the left" says which bowl.
    return place.role == "goal" and (place.relation != "zone" or place.of_table or verb == "turn")


def _refuse_leftovers(verb: str, particles: list[str]) -> None:
    if particles:
        raise misread(f"{quoted(particles[0])} is not understood after {quoted(verb)}.")


def _take(marks: list[str], *wanted: str) -> str | None:
    """Use up the particles among `wanted`, and return the first."""
    found = [mark for mark in marks if mark in wanted]
    marks[:] = [mark for mark in marks if mark not in wanted]
    return found[0] if found else None


def _set(clause: Clause, state: str) -> Clause:
    states = tuple(dict.fromkeys((*clause.states, state)))
    return replace(clause, action="place" if clause.places else "set", states=states)


def _framed(words: Cursor, verb: str, said: str, clause: Clause, marks: list[str], earlier: Clause | None) -> Clause:
    """The clause as its verb means it. The particles that play a part in that are taken out of `marks`."""
    if _take(marks, "aside"):
        clause = replace(clause, places=(Place("aside", "clear_of"),))
    if mark := _take(marks, "open", "shut", "closed", "close"):
        clause = replace(clause, states=(*clause.states, "open" if mark == "open" else "closed"))
    match verb:
        case "put" | "store" | "discard" | "stack" | "hang" | "line_up":
            return _placing(words, verb, said, clause, marks, earlier)
        case "take" | "lift" | "grasp" | "remove":
            return _taking(verb, said, clause, marks)
        case "push" | "slide" | "pull" | "press":
            return _pushing(words, verb, said, clause, marks)
        case "make":
            if not clause.states:
                raise words.unexpected("a state, such as 'upright'")
            return _set(clause, clause.states[0])
        case "hand":
            words.notes.append(f"There is nobody to take it, so {said!r} is to lift it.")
            return _taking("lift", said, clause, marks)
        case "use":
            if not all(isinstance(thing, Description) and thing.part in _SWITCHES for thing in clause.things):
                raise misread(f"{quoted(said)} is only for a switch, a knob or a button: no skill works with a tool.")
            return replace(clause, action="press")
        case "turn" | "flip":
            return _turning(verb, said, clause, marks)
        case "open" | "close":
            off = verb == "close" and _take(marks, "off", "down")
            _take(marks, "up", "back")
            return _set(clause, "open" if verb == "open" else "turned_off" if off else "closed")
        case "turn_on" | "turn_off":
            _take(marks, "up")
            return _set(clause, verb.replace("turn", "turned"))
        case "stand":
            _take(marks, "up", "back")
            return _set(clause, "upright") if not clause.states else _set(clause, clause.states[0])
        case "lay":
            _take(marks, "down", "over")
            if clause.places and said == "lay":  # a fork is then only put there, and a bottle put on its side
                return replace(clause, manner="lay")
            return _set(clause, (*clause.states, "lying")[0])
        case "empty" | "tidy":
            _take(marks, "up", "out", "off")
            if clause.places and clause.places[0].relation == "clear_of":  # "clear the mug out of the way"
                return clause
            if _take(marks, "away") or (clause.source and not clause.places):  # "clear the cans off the tray"
                return replace(clause, action="place" if clause.places else "remove" if clause.source else "put_away")
            return replace(
                clause, action="place" if clause.source else "empty", manner=verb if said != "empty" else None
            )
    return replace(clause, action=verb)


def _placing(words: Cursor, verb: str, said: str, clause: Clause, marks: list[str], earlier: Clause | None) -> Clause:
    mark = _take(marks, "in", "on")
    if mark and not clause.places:
        clause = replace(clause, places=(Place(mark, lex.PREPOSITIONS[mark], (Pronoun(""),)),))
    if _take(marks, "together") and not clause.places and verb == "put":
        clause = replace(clause, places=(Place("together", "next_to", (Pronoun("", "each other"),)),))
    mark = _take(marks, "back", "away", "out", "down", "up", "over")
    if verb in ("stack", "hang", "line_up"):
        return replace(clause, action=verb)
    if said == "insert" and clause.places and clause.places[0].relation == "at":
        clause = replace(clause, places=(replace(clause.places[0], relation="inside"), *clause.places[1:]))
    if clause.places:
        return clause
    if verb == "discard" or (said in ("throw", "toss") and mark in ("away", "out")):
        return replace(clause, places=(_in("bin"),))
    if mark == "back" or said in ("return", "replace"):
        return replace(clause, action="put_back")
    if mark == "away" and said in ("move", "shift"):
        return replace(clause, places=(Place("away", "clear_of"),))
    if mark == "away" or verb == "store":
        return replace(clause, action="put_away")
    if clause.states:
        return replace(clause, action="set")
    if mark == "down" or (said in ("drop", "lower") and not mark):
        return replace(clause, places=(_TABLE,))
    if clause.source:
        return replace(clause, action="remove")
    if earlier and earlier.places:  # "put the can in the basket, and then the mug"
        return replace(clause, places=(Place("there", "at", (Pronoun("there", "there"),)),))
    if said == "insert":
        return replace(clause, places=(_in("hole"),))
    raise words.unexpected(_WHERE)


def _in(name: str) -> Place:
    return Place(f"in the {name}", "inside", (Description(f"the {name}", name, NOUNS[name]),))


def _taking(verb: str, said: str, clause: Clause, marks: list[str]) -> Clause:
    up = _take(marks, "up")
    mark = _take(marks, "out", "off", "away", "down")
    if clause.places:
        return clause
    if clause.states and said == "get":
        return replace(clause, action="set")
    if mark in ("out", "off") and not clause.source:
        clause = replace(clause, source=Place(mark, "inside" if mark == "out" else "on", (Pronoun(""),), role="source"))
    leaving = clause.source is not None and clause.source.text.split()[0] in ("out", "off")
    from_table = clause.source is not None and (is_table(clause.source) or clause.source.relation == "zone")
    if verb == "remove" and from_table:
        return replace(clause, action="put_away")
    # What is taken out or off is set down on the table, unless the table is what it leaves.
    if not from_table and not up and (verb == "remove" or (verb == "take" and (leaving or mark))):
        return replace(clause, action="remove")
    return replace(clause, action="grasp" if verb == "grasp" and not up and not clause.source else "lift")


def _pushing(words: Cursor, verb: str, said: str, clause: Clause, marks: list[str]) -> Clause:
    if clause.states:
        _take(marks, "back", "up", "down")
        return replace(clause, action="set")
    if verb != "press" and not clause.places and _take(marks, "away"):
        clause = replace(clause, places=(Place("away", "clear_of"),))
    if clause.places and verb != "press":
        _take(marks, "over", "back")
        return replace(clause, manner="push" if verb == "push" else "slide")
    if clause.source and verb != "press":
        if is_table(clause.source):
            raise misread(f"{quoted(clause.source.text)} is no goal: everything happens on the table.")
        return replace(clause, action="remove", manner=None if verb == "pull" else verb)
    if verb == "push" and _take(marks, "over"):
        return _set(clause, "lying")
    if mark := _take(marks, "out", "in", "back", "down", "up", "on"):
        verb = "pull" if mark in ("out", "up") else "push" if verb == "slide" else verb
    if verb == "slide":
        raise words.unexpected("a place, 'open' or 'shut'")
    return replace(clause, action="pull" if verb == "pull" else "press" if verb == "press" else "push")


def _turning(verb: str, said: str, clause: Clause, marks: list[str]) -> Clause:
    _take(marks, "back")
    switch = all(isinstance(thing, Description) and thing.part in _SWITCHES for thing in clause.things)
    if mark := _take(marks, "on", "off"):
        states = ("closed", "open") if said in ("screw", "twist") and not switch else ("turned_on", "turned_off")
        return _set(clause, states[mark == "off"])
    if switch and not clause.places and not clause.states:
        return _set(clause, "turned_off" if _take(marks, "up", "down") == "down" else "turned_on")
    if clause.states:
        _take(marks, "over", "up")
        return _set(clause, clause.states[0])
    if _take(marks, "over") or verb == "flip":
        return _set(clause, "upright" if _take(marks, "up") else "upside_down")
    if said == "toggle":
        return _set(clause, "turned_on")
    raise misread(
        f"No goal is a heading, so {quoted(said)} needs 'on', 'off', 'over', 'upright' or 'upside down', or a knob."
    )
