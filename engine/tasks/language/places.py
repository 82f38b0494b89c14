"""The grammar of places, and which noun or verb each place belongs to.

place = [RELATIVE] ["not"] (zone | PREPOSITION [phrase] | "between" phrase ["and" phrase] | SOURCE phrase | "there")
      | "with" phrase ("on it" | "in it")
zone  = LEAD ["the"] ZONE ["side"] ["of the table"] | LEAD "table" ZONE | DIRECTION

The places after a noun are read as a flat chain, once, and attached afterwards. So nothing is parsed twice.
"""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from simgen.assets import FAMILIES
from simgen.core.errors import quoted
from simgen.scenes.relations import BESIDE
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.phrases import may_own, phrase, starts_phrase
from simgen.tasks.language.syntax import Description, Phrase, Place, Pronoun
from simgen.tasks.language.tokens import Cursor, misread

MAX_PLACES = 8  # after one noun
SUPPORTS = ("inside", "on", "atop", "at", "amid")
_OF_TABLE = {f"{link} {article}{name}" for link in ("of", "on") for article in ("the ", "") for name in lex.TABLES}
_FLAT_HOSTS = ("plate", "tray", "coaster", "cutting_board")
SIDE_OF = {"left": "left_of", "right": "right_of", "front": "in_front_of", "back": "behind"}
HOLDING = {"bearing": "on", "containing": "inside"}  # the same places, seen from the host
_HELD = lex.table({"bearing": "on it, on top of it", "containing": "in it, inside it, inside of it, inside"})
_RESULTS = [f"{so} {it}" for so in ("so", "so that") for it in ("it is", "they are", "it ends up")]
_SETTINGS = {form.format(way): way for way in ("on", "off") for form in ("to the {} position", "to {} position")}
_SETTINGS |= {"to off": "off"}
_INTENSIFIERS = ("right", "straight", "immediately")
_INTENSIFIED = lex.phrases("next to, beside, behind, in, inside, into, on, onto, under, between, by, at")


@dataclass
class Item:
    """A noun phrase, and all that follows it up to the next "and". `likewise`: it goes where the one before does."""

    things: list[Phrase]
    chain: list[Place] = field(default_factory=list)
    particles: list[str] = field(default_factory=list)
    states: list[str] = field(default_factory=list)
    likewise: bool = False


def is_table(place: Place) -> bool:
    landmark = place.landmarks[0] if place.landmarks else None
    return isinstance(landmark, Description) and landmark.head in lex.TABLES


def item(words: Cursor, unspoken: Phrase | None = None) -> Item:
    """`unspoken` is the thing, if the words leave it out: "pick up the can and place on the tray"."""
    whichever = not unspoken and words.accept(["whichever"])
    found = Item([unspoken] if unspoken else phrase(words))
    if whichever:  # "whichever can is left of the plate"
        if not (words.accept(["is", "are"]) and (places := place(words))):
            raise words.unexpected("'is' and a place, after 'whichever'")
        found.chain = [replace(each, role="modifier") for each in places]
    while len(found.chain) <= MAX_PLACES:
        start = words.position
        if words.peek(["in half", "over in half"]):
            return found
        if not words.peek(["from the side table"]) and (manner := words.accept(lex.MANNERS)):
            words.notes.append(f"{manner!r} is not required: the planner chooses the grasp.")
        elif _described_state(words, found) or words.accept(_RESULTS):
            continue
        elif words.word in ("both", "all") and words.peek(lex.PREPOSITIONS, 1):  # "the can and the mug both in it"
            words.advance()
        elif setting := words.meaning(_SETTINGS):
            found.particles.append(setting)
        elif words.peek(lex.POSES):
            found.states.append(words.meaning(lex.POSES) or "")
        elif places := place(words):
            found.chain = _extended(found.chain, places)
        elif words.peek(lex.STATES) and not _opens_clause(words):
            found.states.append(words.meaning(lex.STATES) or "")
        elif particle := words.accept((*lex.PARTICLES, "on", "in", "close")) if not _opens_clause(words) else None:
            found.particles.append(particle)
        elif (
            found.chain
            and words.word == lex.PAUSE
            and lex.PREPOSITIONS.get(words.peek(lex.PREPOSITIONS, 1) or "") in BESIDE
        ):
            words.advance()  # "on the napkin, left of the plate"
        elif found.chain and words.accept(["and"]) and (places := place(words, in_full=True)):
            found.chain += [replace(each, joined=True) for each in places]
        else:
            words.position = start
            return found
    raise misread(f"More than {MAX_PLACES} places follow {quoted(found.things[0].text)}. Use shorter sentences.")


def _extended(chain: list[Place], places: list[Place]) -> list[Place]:
    """ "In the cabinet, in the top drawer" is one place."""
    whole, part = (each[-1].landmarks[-1] if each and each[-1].landmarks else None for each in (chain, places))
    narrows = isinstance(part, Description) and part.part and not part.owner and places[0].role == "either"
    if narrows and whole and isinstance(part, Description) and may_own(whole, part.part or ""):
        return [*chain[:-1], replace(chain[-1], landmarks=(replace(part, owner=whole),))]
    return [*chain, *places]


def _opens_clause(words: Cursor) -> bool:
    return bool(words.peek(lex.VERBS) and (words.peek(lex.DETERMINERS, 1) or words.peek(lex.PRONOUNS, 1)))


def _described_state(words: Cursor, found: Item) -> bool:
    """Read "that is open", "that is red" or "lying on its side", which speak of the noun just before."""
    start = words.position
    relative = words.accept(lex.RELATIVES)
    lying = words.peek(["lying", "standing"]) and words.peek(lex.POSES, 1) and words.advance()
    posture = words.peek(lex.POSTURES) and words.peek(lex.PREPOSITIONS, 1) and not words.peek(lex.POSES)
    state = words.meaning(lex.STATES) if (relative or lying) and not posture else None
    color = words.meaning(lex.COLOR_WORDS) if relative and not state else None
    last = found.chain[-1].landmarks[-1] if found.chain and found.chain[-1].landmarks else found.things[-1]
    if not (state or color) or isinstance(last, Pronoun):
        words.position = start
        return False
    changed = (
        replace(last, states=(*last.states, state)) if state else replace(last, look=replace(last.look, color=color))
    )
    changed = replace(changed, text=f"{last.text} {words.since(start)}")
    if last is found.things[-1]:
        found.things[-1] = changed
    else:
        found.chain[-1] = replace(found.chain[-1], landmarks=(*found.chain[-1].landmarks[:-1], changed))
    return True


def place(words: Cursor, in_full: bool = False) -> list[Place]:
    """The next place, or several that share a landmark: "left of and behind the plate". Empty if none comes next."""
    start = words.position
    if words.peek(lex.RELATIVES, 1) or words.peek(["not"], 1):
        words.accept([lex.PAUSE])
    relative = bool(words.accept(lex.RELATIVES))
    negated = bool(words.accept(lex.NEGATIVES))
    relative = bool(words.accept(lex.POSTURES)) or relative or negated
    if words.word in _INTENSIFIERS and words.peek(_INTENSIFIED, 1) and not words.peek(_OF_TABLE, 1):
        words.advance()
    found = _holding(words) or _zone(words) or _source(words) or _landmarked(words, in_full)
    if not found:
        words.position = start
        return []
    text = words.since(start)
    return [replace(p, text=text, negated=negated, role="modifier" if relative else p.role) for p in found]


def _holding(words: Cursor) -> list[Place]:
    """Read "with the apple on it", which tells a plate by what is on it."""
    start = words.position
    if words.accept(("with", "that has", "which has")) and starts_phrase(words) and not words.peek(lex.WITH_LID, -1):
        guests = tuple(phrase(words))
        if (relation := words.meaning(_HELD)) and not starts_phrase(words):
            return [Place("", relation, guests, role="modifier")]
    words.position = start
    return []


def _zone(words: Cursor) -> list[Place]:
    start = words.position
    if words.accept(["in a row", "in a line"]):
        return [Place("", "right_of", (Pronoun("each other", "each other"),), role="goal")]
    direction = words.peek(lex.DIRECTIONS)
    if direction and len(direction) > len(words.peek(lex.PREPOSITIONS) or ""):
        return [Place("", "zone", zone=words.meaning(lex.DIRECTIONS))]
    if words.peek(lex.ASIDE) and not words.peek(["of"], len((words.peek(lex.ASIDE) or "").split())):
        words.accept(lex.ASIDE)
        return [Place("", "clear_of", role="goal")]
    if lead := words.accept(lex.ZONE_LEADS):
        if words.peek(["its"]) and (side := SIDE_OF.get(lex.ZONES.get(words.peek(lex.ZONES, 1) or "", ""))):
            words.position += 2
            words.accept(["side"])
            if not words.peek(lex.NAMES):  # "to its left", but not "in its left compartment"
                return [Place("", side, (Pronoun("it"),))]
            words.position = start
            return []
        words.accept(["the", "your"])
        of_table = bool(words.accept(lex.TABLES))
        words.accept(["'s"])
        corner = words.peek(lex.CORNERS) and words.peek(["corner"], 2)  # "far right" alone is only the right
        if zone := words.meaning(lex.CORNERS if corner else lex.ZONES):
            words.accept(lex.ZONE_NOUNS)
            of_table = bool(words.peek(["of"]) and words.accept(_OF_TABLE)) or of_table
            # "on the left plate" and "to the left of the plate" are about the plate.
            names_more = words.word not in lex.RESERVED or words.peek(lex.NAMES) or words.peek(["of", "most"])
            coordinated = words.word == "and" and words.peek(lex.POSITIONS, 1) and not words.peek(["of"], 2)
            if of_table or not (names_more or coordinated):
                role = "source" if lead == "from" else "goal" if lead in lex.DIRECTED else "either"
                return [Place("", "zone", zone=zone, of_table=of_table, role=role)]
    words.position = start
    return []


def _source(words: Cursor) -> list[Place]:
    start = words.position
    if words.peek(lex.PREPOSITIONS) or not (said := words.accept(lex.SOURCES)):
        return []
    if said == "from" and (inner := _landmarked(words, in_full=True)):  # "from under the shelf"
        return [replace(inner[0], role="source")]
    if said == "from" and words.accept(["the top of"]):
        return [Place("", "atop", (_landmark(words),), role="source")]
    if said == "from" and words.accept(["there"]):
        return [Place("", "at", (Pronoun("there", "there"),), role="source")]
    if said == "off" and not starts_phrase(words):
        words.position = start
        return []
    return [Place("", lex.SOURCES[said], tuple(phrase(words)), role="source")]


def _landmarked(words: Cursor, in_full: bool) -> list[Place]:
    start = words.position
    if words.word == "there" and not words.peek(lex.EXISTENTIALS):
        return [Place("", "at", (Pronoun(words.advance(), "there"),), role="goal")]
    if words.peek(lex.THEN) and len(words.peek(lex.THEN) or "") > len(words.peek(lex.PREPOSITIONS) or ""):
        return []
    if not (said := words.accept(lex.PREPOSITIONS)):
        return []
    if said == "on top" and words.peek(lex.NAMES):  # "on top shelf"
        said, words.position = "on", words.position - 1
    relations = [lex.PREPOSITIONS[said]]
    while words.word == "and" and said not in lex.NEED_NO_OBJECT and words.peek(lex.PREPOSITIONS, 1):
        words.advance()
        relations.append(words.meaning(lex.PREPOSITIONS) or "")
    role = "goal" if said in lex.DIRECTED or relations[0] == "clear_of" else "either"
    landmarks: tuple[Phrase, ...]
    if words.accept(["there"]):
        landmarks = (Pronoun("there"),)
    elif said in ("to", "by") and words.peek(lex.INFLECTED) and not words.peek(lex.NAMES):
        words.position = start  # "to turn on the lamp"
        return []
    elif starts_phrase(words) or words.word not in lex.RESERVED or words.word in ("its", *lex.HINTS):
        landmarks = tuple(phrase(words))
    elif said in lex.NEED_NO_OBJECT and said not in ("on", "in") and not in_full:
        landmarks = (Pronoun(""),)
    elif said in ("on", "in", "over", "at", "to", "by") or in_full:
        words.position = start
        return []
    else:
        raise words.unexpected("an object", lex.NAMES)
    if relations == ["between"] and len(landmarks) == 1 and _is_single(landmarks[0]):
        if not words.accept(["and"]):
            raise words.unexpected("'and' and a second object")
        landmarks += (_landmark(words),)
    return [Place("", name, landmarks, role=role, joined=index > 0) for index, name in enumerate(relations)]


def _landmark(words: Cursor) -> Phrase:
    first, *others = phrase(words)
    if others:
        raise misread(f"{quoted(first.text)} is several objects, where one is needed.")
    return first


def _is_single(thing: Phrase) -> bool:
    return thing.kind == "it" if isinstance(thing, Pronoun) else thing.count == 1


def attached(things: list[Phrase], chain: list[Place]) -> list[Phrase]:
    """The things, with the places that describe them. A place describes the nearest noun before it that it can."""
    own: list[Place] = []
    rest = list(chain)
    while rest:
        first, *rest = rest
        held = first.relation in HOLDING
        if rest and first.landmarks and not (rest[0].joined or held) and _can_describe(rest[0], first.landmarks[-1]):
            inner = attached([first.landmarks[-1]], rest)
            first, rest = replace(first, landmarks=(*first.landmarks[:-1], *inner)), []
        own.append(first)
    own = [each for each in own if each.negated or not is_table(each)]
    if above := next((each for each in own if each.relation == "atop" and "over" in each.text.split()[:3]), None):
        raise misread(f"{quoted(above.text)} cannot be part of a task here. {lex.HINTS['above']}")
    if not own:
        return things
    if pronoun := next((thing for thing in things if isinstance(thing, Pronoun)), None):
        raise misread(f"{quoted(own[0].text)} cannot describe {quoted(pronoun.text)}. Name the object.")
    return [replace(thing, places=(*thing.places, *own)) for thing in things if isinstance(thing, Description)]


def nested(chain: list[Place]) -> list[Place]:
    """The first place and those joined to it, each with the later places that describe its landmark."""
    heads = [index for index, each in enumerate(chain) if index == 0 or each.joined]
    result = []
    for start, end in pairwise([*heads, len(chain)]):
        first, rest = chain[start], [each for each in chain[start + 1 : end] if each.negated or not is_table(each)]
        if rest and not first.landmarks:
            raise misread(f"{quoted(first.text)} and {quoted(rest[0].text)} are two places. Join them with 'and'.")
        if rest:
            first = replace(first, landmarks=(*first.landmarks[:-1], *attached([first.landmarks[-1]], rest)))
        result.append(first)
    return result


def _can_describe(later: Place, landmark: Phrase) -> bool:
    if isinstance(landmark, Pronoun) or landmark.head in lex.TABLES:
        return False
    return not (later.relation in SUPPORTS and _is_fixed(landmark))


def _is_fixed(landmark: Phrase) -> bool:
    if isinstance(landmark, Pronoun):
        return False
    return bool(landmark.part and landmark.part != "lid") or bool(
        landmark.noun and FAMILIES[landmark.noun.family].fixed
    )


def goal_index(chain: list[Place], words: Cursor) -> int | None:
    """Which place of a chain says where the thing goes. Those before it say where the thing is."""
    options = [i for i, each in enumerate(chain) if each.role in ("either", "goal") and not each.joined]
    if not options:
        return None
    if directed := [i for i in options if chain[i].role == "goal"]:
        # In "the bowl to the left into the basket", the first only says which bowl.
        return next((i for i in directed if chain[i].relation != "zone"), directed[-1])
    named = [i for i in options if chain[i].landmarks and not is_table(chain[i])]
    hosts = [i for i in named if chain[i].relation in (*SUPPORTS, "under")]
    if len(hosts) > 1:
        first, last = chain[hosts[-2]], chain[hosts[-1]]
        chosen = hosts[-2] if _rests_on(first, last) else hosts[-1]
        words.notes.append(f"{chain[chosen].text!r} is read as where it goes. 'onto' or 'into' would settle it.")
        return chosen
    if hosts or named:
        return (hosts or named)[-1]
    zones = [i for i in options if chain[i].relation == "zone"]
    return (zones or options)[-1]


def _rests_on(first: Place, second: Place) -> bool:
    """Whether "in the bowl on the tray" is likelier to be one place than a start and an end."""
    host = first.landmarks[-1]
    if isinstance(host, Pronoun):
        return True
    if _is_fixed(host) or second.relation == "inside":
        return False
    return first.relation == "inside" or bool(host.noun and host.noun.family in _FLAT_HOSTS)
