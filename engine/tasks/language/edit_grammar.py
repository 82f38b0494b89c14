"""The grammar of a request to change a task.

request    = edit {joiner edit}
edit       = MAKE things qualities | things "should be" qualities | "change the colour of" things "to" qualities
           | ADD (COUNT "distractors" | items) | REMOVE (COUNT "distractors" | things) | REPLACE things "with" phrase
           | ("start" | "move" | "put") items | things "starts" (STATE | places) | a room
           | ["also" | "then"] an instruction ["instead"]
qualities  = {colour | material | [degree] COMPARATIVE | NUMBER UNIT [DIMENSION]}
"""

from dataclasses import dataclass, replace

from simgen.core.errors import InputError, quoted
from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.grammar import predication
from simgen.tasks.language.phrases import phrase, starts_phrase
from simgen.tasks.language.places import attached, goal_index, item, nested, place
from simgen.tasks.language.rooms import DISTRACTORS, FEW, SETTINGS, checked, without_room
from simgen.tasks.language.sizes import GREATER
from simgen.tasks.language.syntax import Clause, Description, Look, Phrase, Place, Room
from simgen.tasks.language.tokens import Cursor, Token, normalized, suggestions, tokenize

EXAMPLE = "make the bowl blue and add three distractors"
STEP = 1.2  # how many times longer "bigger" is
HEAVIER = 2.0

_VERBS = lex.table(
    {
        "make": "make, paint, color, colour, recolor, recolour, dye, change, resize, scale, have, let",
        "add": "add, include, add in, throw in, scatter",
        "remove": "remove, delete, get rid of, take away, drop",
        "replace": "replace, swap, swap out, substitute, exchange",
        "use": "use",
        "start": "start, start with, begin with",
        "move": "move, put, place, set",
        "large": "enlarge, grow",
        "small": "shrink",
    }
)
_JOINERS = (lex.PAUSE, lex.STOP, "and", "but", "plus", "too", "as well")
_STEP_MARKS = (*lex.THEN, "also", "additionally")
_PROPERTIES = {
    f"the {name} of" for name in lex.phrases("color, colour, material, size, mass, weight, height, width, length")
}
_AT_FIRST = lex.phrases("at the start, at the beginning, initially, to begin with, to start with, at reset")
_STARTS = lex.phrases("start, starts, start out, starts out, should start, must start, begin, begins, should begin")
_BE = lex.phrases("should be, must be, needs to be, is, are, be, should")
_DEGREES = {"a bit": 0.5, "a little": 0.5, "slightly": 0.5, "a little bit": 0.5, "much": 2.0, "a lot": 2.0}
_FACTORS = {"twice as": 2.0, "half as": 0.5}
_DIMENSIONS = lex.table(
    {"tall": "tall, high, in height, deep", "wide": "wide, across, in diameter", "long": "long", "thick": "thick"}
)
_WEIGHTS = lex.WEIGHTS | {"light": "light"}
_ROOM_FILLERS = lex.phrases(
    "make, set, change, move, put, use, switch, it, this, the, a, an, to, in, into, on, room, scene, setting, task, "
    "everything, table, furnish, as, instead"
)
_MOODS = ("cluttered", "messy", "bare", "empty")


@dataclass(frozen=True)
class Qualities:
    """`resize` and `reweigh` are factors. `along` is the word that `resize` or the look's length goes by."""

    look: Look
    along: str | None = None
    resize: float | None = None
    reweigh: float | None = None


@dataclass(frozen=True)
class Edit:
    """`kind` is restyle, add, remove, replace, start, distract, undistract, room or steps."""

    kind: str
    things: tuple[Phrase, ...] = ()
    qualities: Qualities | None = None
    clause: Clause | None = None
    count: int | None = None
    room: Room | None = None
    text: str = ""
    instead: bool = False


def misread_edit(cause: str) -> InputError:
    return InputError(f"{cause} An edit that works: {EXAMPLE!r}.")


def parse_edits(request: str, ids: set[str]) -> tuple[list[Edit], list[str]]:
    """The edits, and what was assumed in reading them."""
    words, edits = Cursor(tokenize(request), ids), list[Edit]()
    verb = None
    while True:
        while words.accept(_JOINERS):
            pass
        if words.done:
            if not edits:
                raise misread_edit("The edit names nothing to change.")
            return edits, words.notes
        start = words.position
        # "also add a cup" is an edit like any other, and "also put the cup away" is a step.
        marked = words.accept(_STEP_MARKS)
        words.accept([lex.PAUSE])
        said = words.peek(_VERBS) if not words.peek(lex.ENSURING) else None
        if words.word == "turn" and not marked and "into" in words.words[words.position : _extent(words)]:
            words.advance()
            edits += _edits(words, "replace")
        elif words.peek(["no"]) and words.peek((*DISTRACTORS, "clutter"), 1):
            words.advance()
            edits += _edits(words, "remove")
        elif room := _room(words):
            edits.append(Edit("room", room=room))
        elif said and not _is_step(words, said, bool(marked)):
            words.accept(_VERBS)
            verb = _VERBS[said]
            edits += _edits(words, verb)
        elif not (said or words.peek(lex.VERBS) or words.peek(lex.FIRST)) and starts_phrase(words):
            edits += _edits(words, verb if verb in ("add", "remove", "replace", "start") else "make")
        else:
            edits.append(_steps(words, start, normalized(request)))
        if not words.done and not words.peek(_JOINERS) and not words.peek(lex.PROHIBITIONS):
            raise words.unexpected("'and' or the end of the edit")


def _extent(words: Cursor) -> int:
    """Where the edit that begins here must end: before the next joiner that is followed by a verb of editing."""
    for ahead in range(1, len(words.words) - words.position):
        verb = words.peek(_VERBS, ahead + 1)
        edits = verb and _VERBS[verb] != "move" and verb != "drop" and not words.peek(lex.ENSURING, ahead + 1)
        if edits and words.peek(_JOINERS, ahead):
            return words.position + ahead
    return len(words.words)


def _is_step(words: Cursor, said: str, marked: bool) -> bool:
    rest = words.words[words.position : _extent(words)]
    if any(" ".join(rest).endswith(mark) for mark in _AT_FIRST):
        return False
    if _VERBS[said] == "move":
        return marked or rest[-1] in ("instead", "too", "afterwards", "well")
    if said in ("remove", "drop"):  # "remove the can from the bowl", "drop it in the bin"
        return bool({"from", "in", "into", "on"} & set(rest)) and rest[-1] not in ("scene", "task", *lex.TABLES)
    return marked and said in ("swap", "start")


def _steps(words: Cursor, start: int, request: str) -> Edit:
    known = (*lex.INFLECTED, *lex.PROHIBITIONS, *lex.KEEPING, *lex.ENSURING, *lex.FIRST, *lex.SUBORDINATORS)
    if not words.peek((*known, *lex.EXISTENTIALS, "instead", "while")):
        close = suggestions(words.word, (*_VERBS, *lex.VERBS))
        raise misread_edit(f"The word {quoted(words.word)} is not understood here.{close} An edit starts with a verb.")
    words.position = _extent(words)
    tokens = [token for token in words.tokens[start : words.position] if token.word != lex.STOP]
    instead = "instead" in (tokens[0].word, tokens[-1].word)
    skipped = ("instead", "also", "additionally", "too", lex.PAUSE)
    tokens = tokens[tokens[0].word in skipped : len(tokens) - (tokens[-1].word in skipped)]
    if not tokens:
        raise misread_edit("The edit breaks off where it needs a step.")
    return Edit("steps", text=request[tokens[0].start : tokens[-1].end], instead=instead)


def _room(words: Cursor) -> Room | None:
    """Read "set it in a kitchen" or "make the room a cluttered office with 50 objects"."""
    end = next((at for at in range(words.position, len(words.words)) if words.words[at] in _JOINERS), len(words.words))
    tokens = words.tokens[words.position : end]
    at = next((i for i, t in enumerate(tokens) if t.word not in _ROOM_FILLERS), None)
    if at is None or tokens[at].word not in (*SETTINGS, *_MOODS, "with"):
        return None
    lead = [] if tokens[at].word == "with" else [Token("in", 0, 0), Token("a", 0, 0)]
    noun = [Token("table", 0, 0)] if tokens[-1].word in _MOODS else []
    rest, room = without_room([*lead, *tokens[at:], *noun])
    if not room.texts or any(token.word not in _ROOM_FILLERS for token in rest):
        return None
    words.position = end
    return replace(room, setting=room.setting or ("table" if room.bare else None))


def _edits(words: Cursor, verb: str) -> list[Edit]:
    if verb in ("add", "remove") and (counted := _distractors(words, verb)):
        return [counted]
    if verb in ("add", "start", "move"):
        return [_placed(words, verb)]
    words.accept(["only"])  # an edit changes what it names and no more
    aspect = words.accept(_PROPERTIES)
    things = _things(words)
    if verb == "remove":
        words.accept([f"from the {name}" for name in ("scene", "task", *lex.TABLES)])
        return [Edit("remove", things)]
    if verb == "use":
        if words.peek(["instead"]) and not words.peek(["instead of"]):
            raise misread_edit("Say what 'instead' replaces: 'use a mug instead of the can', or say the step anew.")
        if not words.accept(["instead of", "in place of", "rather than", "for"]):
            raise words.unexpected("'instead of' and an object")
        return [Edit("replace", (*_things(words), things[0]))]
    if verb in ("large", "small"):
        return [Edit("restyle", things, _sized(words, verb))]
    if words.accept(_STARTS):
        return [_started(words, things)]
    linked = words.accept((*_BE, "to", "into", "with", "for", "by", "out of", "of", "from", "to be"))
    if verb == "replace" or (not aspect and words.peek(["a", "an"]) and not words.peek(_DEGREES)):
        if verb == "replace" and not linked:
            raise words.unexpected("'with' and an object")
        other, *more = phrase(words)
        if more:
            raise misread_edit(f"One kind of object can take another's place, and {quoted(other.text)} is several.")
        return [Edit("replace", (*things, other))]
    if words.peek(lex.STATES) or words.peek(lex.PREPOSITIONS) or words.peek(["on", "off"]):
        return [_started(words, things)]
    return [Edit("restyle", things, _qualities(words, aspect))]


def _distractors(words: Cursor, verb: str) -> Edit | None:
    start = words.position
    words.accept(["all the", "all", "the", "all of the"])
    one = words.accept(["a", "another"]) if not words.peek(lex.NUMBERS) and not words.peek(["a few"]) else None
    number = 1 if one else words.number()
    few = words.accept(["some", "a few", "several"])
    words.accept(["of the"])
    if not words.accept((*DISTRACTORS, "clutter", "objects", "more distractor")) or words.peek(lex.NAMES):
        words.position = start
        return None
    words.accept([f"{link} the {name}" for link in ("to", "from", "on") for name in ("scene", *lex.TABLES)])
    count = checked(number) if number is not None else FEW if few or verb == "add" else None
    return Edit("distract" if verb == "add" else "undistract", count=count)


def _things(words: Cursor) -> tuple[Phrase, ...]:
    """A list of things. "to" and "out of" are left for the edit: "change the bowl to blue"."""
    things: list[Phrase] = []
    while True:
        found, chain = phrase(words), list[Place]()
        while not (
            words.word in ("to", "into", "out", "from", "by") and words.peek(lex.PREPOSITIONS) in (None, words.word)
        ):
            if words.peek(["in place of"]) or not (places := place(words)):
                break
            chain += places
        things += attached(found, chain)
        start = words.position
        if not (words.accept(["and", lex.PAUSE]) and words.peek(lex.DETERMINERS)):
            words.position = start
            return tuple(things)


def _started(words: Cursor, things: tuple[Phrase, ...]) -> Edit:
    states, places = predication(words)
    words.accept(_AT_FIRST)
    return Edit("start", clause=Clause("declare", things, places=places, states=states))


def _placed(words: Cursor, verb: str) -> Edit:
    end = next((skip for skip in range(len(words.words) - words.position) if words.peek(_AT_FIRST, skip)), None)
    end = min(_extent(words), len(words.words) if end is None else words.position + end)
    scene = next((at for at in range(words.position, end) if words.words[at : at + 3] == ["to", "the", "scene"]), end)
    part = Cursor(words.tokens[words.position : scene], words.ids)
    found = item(part)
    words.notes += part.notes
    words.position += part.position
    words.accept((*_AT_FIRST, "to the scene"))
    first = found.things[0]
    fresh = verb == "add" or (isinstance(first, Description) and first.determiner in ("a", "another"))
    chain = [each for each in found.chain if each.role != "source"]
    at = 0 if fresh else goal_index(chain, words) or 0
    states = (*found.states, *({"on": "turned_on", "off": "turned_off"}.get(mark, "") for mark in found.particles))
    if "" in states or not (fresh or chain or states):
        raise misread_edit(f"Say where or how {quoted(first.text)} starts, as in 'on the tray' or 'open'.")
    if verb == "move" and not fresh:
        words.notes.append(f"The edit is read as where {first.text!r} starts. 'also put ...' adds a step.")
    things = attached(found.things, chain[:at])
    if fresh:
        things = [replace(t, determiner="another") if isinstance(t, Description) else t for t in things]
    clause = Clause("declare", tuple(things), places=tuple(nested(chain[at:])), states=states)
    return Edit("add" if fresh else "start", clause=clause)


def _factor(words: Cursor) -> float | None:
    """Read "20%" or "1.5 times", as a factor of growth."""
    start = words.position
    if (number := words.number()) is not None:
        if words.accept(["%", "percent"]):
            return number / 100
        if words.accept(["times", "x"]):
            return number - 1
    words.position = start
    return None


def _sized(words: Cursor, word: str) -> Qualities:
    words.accept(["by"])
    growth = _factor(words) or STEP - 1
    return Qualities(Look(), word, 1 + growth if word in GREATER else 1 - growth)


def _qualities(words: Cursor, aspect: str | None) -> Qualities:
    found = Qualities(Look())
    while True:
        start = words.position
        joined = found != Qualities(Look()) and words.accept(["and", lex.PAUSE])
        words.accept(["made of", "weigh", "weighs", "weighing"])
        if not (more := _quality(words, found, aspect)) or (joined and words.peek(lex.NAMES)):
            if found == Qualities(Look()):
                known = (*lex.ADJECTIVES, "weigh")
                raise words.unexpected(
                    "a colour, a material, a size such as 'bigger' or '10 cm tall', or a mass", known
                )
            words.position = start
            return found
        found = more


def _quality(words: Cursor, found: Qualities, aspect: str | None) -> Qualities | None:
    look, start = found.look, words.position
    if (said := words.peek(lex.HUES)) and said != "light":
        color = words.meaning(lex.HUES)
        if said not in lex.COLOR_WORDS:
            words.notes.append(f"The colour {said!r} is shown as {color}.")
        if look.accent:
            raise misread_edit(f"{said!r} is one too many: an object has at most two colours.")
        return replace(found, look=replace(look, accent=color) if look.color else replace(look, color=color))
    if material := words.meaning(lex.MATERIAL_WORDS):
        return replace(found, look=replace(look, material=material))
    degree, exact, growth = words.meaning(_DEGREES) or 1.0, words.meaning(_FACTORS), _factor(words)
    if growth is not None and words.accept(["as"]):
        exact = 1 + growth
    if word := words.meaning(lex.SIZES):
        up = word in GREATER
        factor = exact or (STEP ** (degree if up else -degree) if growth is None else 1 + growth * (1 if up else -1))
        return replace(found, along=word, resize=factor)
    if word := words.meaning(_WEIGHTS):
        up = word == "heavy"
        factor = exact or (HEAVIER ** (degree if up else -degree) if growth is None else 1 + growth * (1 if up else -1))
        return replace(found, reweigh=factor)
    words.position = start
    if (number := words.number()) is not None and (unit := words.meaning(lex.UNITS)):
        if unit[0] == "mass":
            return replace(found, look=replace(look, mass=number * unit[1]))
        named = {"the height of": "tall", "the width of": "wide", "the length of": "long"}.get(aspect or "")
        return replace(found, look=replace(look, length=number * unit[1]), along=words.meaning(_DIMENSIONS) or named)
    words.position = start
    return None
