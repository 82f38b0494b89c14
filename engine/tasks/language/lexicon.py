"""The words that the grammar knows, and what each stands for. A new synonym is one entry here."""

from collections.abc import Mapping
from typing import TypeVar

from simgen.assets import COLORS, FAMILIES
from simgen.scenes.room import TABLE
from simgen.tasks.language.syntax import Determiner

EXAMPLE = "put the red mug in the top drawer and close it"
DRAWER = "drawer"
CABINET = "cabinet"
ONE = "one"  # in place of a noun: "the blue one"

Meaning = TypeVar("Meaning", bound=str)


def _phrases(text: str) -> tuple[str, ...]:
    return tuple(text.split(", "))


def _table(synonyms: Mapping[Meaning, str]) -> dict[str, Meaning]:
    return {phrase: meaning for meaning, text in synonyms.items() for phrase in _phrases(text)}


NOUNS = {name.replace("_", " "): name for name in FAMILIES} | _table(
    {
        "box": "cube, block",
        "can": "tin, tin can, soda can",
        "bottle": "water bottle",
        "mug": "cup, coffee mug, coffee cup",
        "plate": "dish",
        CABINET: "dresser, chest of drawers",
        DRAWER: "drawer",
        TABLE: "table, tabletop, desk",
    }
)
PLURALS = {noun + ("es" if noun.endswith(("x", "sh")) else "s"): name for noun, name in NOUNS.items()}
_GREYS = ("grey", "gray")
COLOR_WORDS = {word: name for name in COLORS for word in (_GREYS if name in _GREYS else [name.replace("_", " ")])}
SIZES = _table({"small": "small, little, tiny, smaller", "large": "large, big, larger, bigger"})
LEVELS = _table(
    {"top": "top, upper, topmost, uppermost", "middle": "middle, center, centre", "bottom": "bottom, lower, lowest"}
)
DETERMINERS: dict[str, Determiner] = _table(
    {"the": "the, this, that, my", "a": "a, an, one", "other": "the other", "another": "another, a second"}
)
PRONOUNS = {"it": False, "them": True, "them both": True, "them all": True, "both of them": True}  # is it plural?
PART_OF = _phrases("of, in")

VERBS = _table(
    {
        "put": "put, place, set, move, drop, transfer, bring, carry, store, stow, insert, pick and place, "
        "pick up and place",
        "stack": "stack",
        "take": "pick, grab, take, grasp, get, fetch",
        "lift": "lift, raise, hold",
        "remove": "remove",
        "reach": "reach, reach for, reach to, reach towards, go to, move to, move the gripper to",
        "open": "open, open up",
        "close": "close, close up, shut",
        "slide": "push, pull, slide",
    }
)
SLID = _table({"open": "open, out", "close": "closed, shut, in, back in"})  # "push the drawer shut"

_DIRECTED = {"inside": "into, in to", "on": "onto, on to", "at": "to, over to"}
_SIDES = _phrases("{} of, to the {} of, on the {} of, at the {} of, to the {} side of, on the {} side of")
RESTING = _table({"inside": "in, inside, inside of, within", "on": "on, on top, on top of, on the top of, atop, upon"})
DIRECTED = _table(_DIRECTED)
BESIDE = _table(
    {
        "next_to": "next to, beside, near, by, close to",
        "left_of": ", ".join(side.format("left") for side in _SIDES),
        "right_of": ", ".join(side.format("right") for side in _SIDES),
        "in_front_of": "in front of, to the front of",
        "behind": "behind, in back of",
    }
)
DESTINATIONS = RESTING | DIRECTED | BESIDE
NEEDS_NO_OBJECT = _phrases("in, inside, on top")
LEAVING = _table({"inside": "out of, out from, from inside", "on": "off, off of, from the top of, from on top of"})
SOURCES = LEAVING | {"from": "at"}

FIRST = "first"
AND = _phrases("and, also, too, as well")
THEN = _phrases("then, after that, afterwards, afterward, next, finally")
WITHOUT_MOVING = _phrases(
    "without moving, without disturbing, do not move, don't move, but do not move, but don't move"
)
POLITENESS = _phrases(
    "please, kindly, thanks, thank you, for me, can you, could you, would you, will you, i want you to, "
    "i need you to, i would like you to, i'd like you to, hey, hey robot, hi, hello, now, gently, carefully"
)

_KNOWN = (NOUNS, COLOR_WORDS, SIZES, LEVELS, DETERMINERS, PRONOUNS, VERBS, SLID, DESTINATIONS, SOURCES, AND, THEN)
VOCABULARY = sorted({word for table in (*_KNOWN, WITHOUT_MOVING, POLITENESS) for key in table for word in key.split()})

_NEGATIONS = _phrases("not, no, never, don't, dont, except, neither, nor, without, but, avoid")
_COUNTS = _phrases("two, three, four, five, six, seven, eight, nine, ten, all, both, every, each, some, everything")


def hint(word: str) -> str | None:
    """What to write instead of a word whose meaning is plain, but which a task cannot be built from."""
    if word in _NEGATIONS:
        return "Say what should happen. The one thing that can be ruled out is motion: '... without moving the can'."
    if word in _COUNTS or word in PLURALS or word.isdigit():
        return "Counts and plurals are not read, so name each object: 'the red box and the blue box'."
    if word in ("or", "if", "unless", "until"):
        return "A task has one goal, with no choices or conditions."
    if word in ("touch", "tap", "press", "poke"):
        return "No goal asks for contact. 'reach the box' brings the gripper close, and 'pick up the box' grasps it."
    if word in ("before", "after", "while"):
        return "Give the steps in their order, joined by 'then'."
    return None
