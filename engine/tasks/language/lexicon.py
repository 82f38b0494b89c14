"""The words that are not names of things, and what each stands for. A new synonym is one entry here."""

from collections.abc import Mapping
from itertools import product

from simgen.assets import COLORS
from simgen.assets.materials import MATERIALS
from simgen.tasks.language.nouns import CLASSES, NOUNS, plural
from simgen.tasks.language.open_tables import OpenSet, OpenTable

EXAMPLE = "put the red mug in the top drawer and close it"
PAUSE, STOP = ",", "."


def phrases(text: str) -> tuple[str, ...]:
    return tuple(" ".join(phrase.split()) for phrase in text.split(","))


def table(synonyms: Mapping[str, str]) -> dict[str, str]:
    return {phrase: meaning for meaning, text in synonyms.items() for phrase in phrases(text)}


# What a noun phrase is made of.

TABLES = phrases(
    "table, tabletop, table top, desk, desktop, counter, countertop, counter top, worktop, workbench, bench, "
    "surface, work surface, workspace"
)
PARTS = table(
    {
        "drawer": "drawer",
        "level": "layer, level, tier",
        "shelf": "shelf",
        "compartment": "compartment, section, pocket",
        "door": "door",
        "lid": "lid, cover, cap",
        "knob": "knob, dial",
        "lever": "lever",
        "switch": "switch",
        "button": "button",
        "handle": "handle",
        "burner": "burner, heat, flame, cook region, cooking region, cooking area, cooking surface, heating element",
        "slot": "slot",
        "dispenser": "dispenser, spout, nozzle",
        "interior": "interior",
    }
)
ONE = "one"  # in place of a noun: "the blue one"
HEADS = {*NOUNS, *CLASSES, *PARTS, *TABLES, ONE}
PLURALS = OpenTable(
    "plurals", {plural(head): head for head in sorted(HEADS) if plural(head) not in HEADS and head not in TABLES}
)
NAMES = OpenSet(("nouns", "plurals"), HEADS | set(PLURALS))
OWNERS = OpenSet(("owners",), {head.split()[-1] for head in HEADS})  # the words that "'s" may follow

COLOR_WORDS = {name.replace("_", " "): name for name in COLORS} | {"grey": "gray"}
SHADES = table(
    {
        "red": "maroon, crimson, scarlet, burgundy, ruby",
        "orange": "amber, coral, copper",
        "gold": "golden",
        "green": "lime, olive, emerald, mint, teal",
        "blue": "navy, azure, cyan, turquoise, aqua, indigo",
        "purple": "violet, lavender, lilac, magenta",
        "pink": "rose, fuchsia",
        "brown": "bronze, chestnut",
        "beige": "tan, khaki",
        "white": "ivory, off white",
        "gray": "charcoal",
        "silver": "silvery",
        "black": "ebony",
    }
)
TONES = {"dark": "black", "light": "white", "pale": "white", "bright": "yellow", "darker": "black"}  # said alone
HUES = (
    COLOR_WORDS
    | SHADES
    | {f"{tone} {word}": name for tone in (*TONES, "deep", "sky", *SHADES) for word, name in COLOR_WORDS.items()}
    | TONES
)
MATERIAL_WORDS = {name: name for name in MATERIALS if name != "organic"} | table(
    {
        "wood": "wooden, oak, pine, bamboo",
        "metal": "metallic, steel, stainless steel, stainless, iron, cast iron, aluminium, aluminum, brass, chrome",
        "ceramic": "porcelain, china, clay, stoneware, terracotta",
        "glass": "transparent",
        "rubber": "silicone, foam",
        "stone": "marble, granite",
        "wicker": "woven, rattan",
    }
)
SIZES = table(
    {
        "small": "small, smaller, smallest, little, tiny, tiniest, mini",
        "medium": "medium, medium sized, mid sized, middle sized",
        "large": "large, larger, largest, big, bigger, biggest, huge, giant",
        "tall": "tall, taller, tallest, deep, deeper, deepest",
        "short": "short, shorter, shortest",
        "shallow": "shallow, shallower, shallowest",
        "long": "long, longer, longest",
        "wide": "wide, wider, widest, broad, broader",
        "narrow": "narrow, narrower, narrowest",
        "thick": "thick, thicker, thickest, fat",
        "thin": "thin, thinner, thinnest, slim, slimmer, skinny",
    }
)
WEIGHTS = table({"heavy": "heavy, heavier, heaviest", "light": "lightweight, lighter, lightest"})
POSITIONS = table(
    {
        "left": "left, leftmost, left most, left hand, lefthand, far left",
        "right": "right, rightmost, right most, right hand, righthand, far right",
        "middle": "middle, center, centre, central",
        "front": "front, frontmost, nearest, closest, nearer, closer",
        "back": "back, rear, backmost, rearmost, far, farthest, furthest, farther",
        "top": "top, upper, topmost, uppermost, highest",
        "bottom": "bottom, lower, lowest, bottommost",
        "first": "first, 1st",
        "second": "second, 2nd",
        "third": "third, 3rd",
        "last": "last",
    }
)
# Seen from above, as in a camera's picture, the top of the table is its far side.
_DEPTHS = table({"front": "front, near, bottom, lower", "back": "back, rear, far, top, upper"})
CORNERS = {
    words: f"{depth}_{side}"
    for word, depth in _DEPTHS.items()
    for side in ("left", "right")
    for words in (f"{word} {side}", f"{side} {word}")
}
POSES = table(
    {
        "upright": "upright, right side up, right way up, the right way up, standing up, vertically, on end",
        "lying": "on its side, on their sides, on their side, lying down, flat, horizontally, sideways",
        "upside_down": "upside down, face down, inverted, upturned, overturned, flipped, flipped over",
    }
)
STATES = POSES | table(
    {
        "open": "open, opened, uncovered",
        "closed": "closed, shut, covered",
        "turned_on": "turned on, switched on, lit, running, pressed",
        "turned_off": "turned off, switched off, unlit",
        "lying": "lying, fallen, fallen over, toppled, tipped over, knocked over",
        "upright": "standing, stand upright, stand up",
    }
)
# Kept in a name although each is a letter or two from a word that means more.
PLAIN_ADJECTIVES = phrases(
    "clean, dirty, fresh, ripe, hot, cold, warm, frozen, new, old, round, shiny, soft, hard, plain, striped, spare, "
    "sliced, whole, raw, cooked, sweet, sour, salted, diet, used, wet, dry, nice, favorite, favourite, empty, flat, "
    "start, stop, power, clear, sliding, serving, kitchen, office, storage, fancy, cheap, cute, broken, stale, "
    "grasped, held, full"
)
UNITS = {
    **dict.fromkeys(phrases("mm, millimeter, millimeters, millimetre, millimetres"), ("length", 0.001)),
    **dict.fromkeys(phrases("cm, centimeter, centimeters, centimetre, centimetres"), ("length", 0.01)),
    **dict.fromkeys(phrases("m, meter, meters, metre, metres"), ("length", 1.0)),
    **dict.fromkeys(phrases("inch, inches"), ("length", 0.0254)),
    **dict.fromkeys(phrases("g, gram, grams"), ("mass", 0.001)),
    **dict.fromkeys(phrases("kg, kilo, kilos, kilogram, kilograms"), ("mass", 1.0)),
    **dict.fromkeys(phrases("lb, lbs, pound, pounds"), ("mass", 0.4536)),
}
_COUNTING = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen"""
NUMBERS = (
    {word: index + 1 for index, word in enumerate(_COUNTING.split())}
    | {word: 10 * index + 20 for index, word in enumerate(phrases("twenty,thirty,forty,fifty,sixty,seventy,eighty"))}
    | {"ninety": 90, "a couple of": 2, "a couple": 2, "a pair of": 2, "pair of": 2, "a single": 1}
)
MULTIPLES = {"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9}
QUANTIFIERS = table(
    {
        "both": "both, both of",
        "all": "all, all of, each of, every one of, the rest of",
        "each": "each, every, every single",
        "some": "some, some of, a few, several, a bunch of",
    }
)
DETERMINERS = table(
    {
        "the": "the, this, that, these, those, my, your, our, their, the same",
        "a": "a, an, any",
        "other": "the other, the remaining, other, remaining",
        "another": "another, a second, a third, a different, one more",
    }
)
_COLOR = ("color", "colour", "colors", "colours")
MATCHING = (
    *phrases("matching, corresponding, same colored, same coloured, matching colored, matching coloured"),
    *(f"{same} {color}" for same in ("same", "matching") for color in _COLOR),
)
_SAME = ("the same", "matching", "the matching", "a matching", "its", "its own", "their", "their own")
OF_ITS_COLOR = (
    *map(" ".join, product(("of", "with"), _SAME, _COLOR)),
    *map(" ".join, product(("that matches its", "that match their", "matching its", "matching their"), _COLOR)),
)
PORTIONS = phrases("piece of, pieces of, slice of, slices of, loaf of, head of, bunch of, ear of, clove of")
PRONOUNS = table(
    {
        "it": "it, itself",
        "them": "them, they, them both, them all, both of them, all of them, each of them, the stack, the pile",
        "each other": "each other, one another",
    }
)

# Places. "atop" is "on top of", which for a shelf is another place than "on". "at" leaves in or on to the host.


def _sides(side: str) -> str:
    forms = [f"{side} of", f"{side} side of", f"{side} hand side of"]
    return ", ".join(f"{lead} {form}" for lead in ("", "to the", "on the", "at the", "to") for form in forms)


PREPOSITIONS = table(
    {
        "inside": "in, inside, inside of, within, into, in to, down into",
        "on": "on, upon, onto, on to",
        "atop": "on top of, on the top of, atop, on top, onto the top of, to the top of, ontop of, over, "
        "on the top side of, on the top surface of",
        "at": "to, over to, at",
        "amid": "in the middle of, in the center of, in the centre of, at the center of, at the centre of, "
        "to the middle of, to the center of, to the centre of, on the center of, on the middle of, "
        "in the back of, in the rear of, in the left side of, in the right side of, in the corner of, "
        "in the top of, at the bottom of, on the bottom of, on the back of, "
        "in the bottom of, into the back of, into the middle of, into the center of, into the centre of",
        "under": "under, underneath, beneath, below",
        "next_to": "next to, beside, besides, near, near to, by, close to, closer to, closest to, nearest, "
        "nearest to, adjacent to, alongside, towards, toward, to the side of, by the side of, at the side of",
        "far_from": "far from, farthest from, furthest from, far away from, farthest away from, furthest away from",
        "left_of": _sides("left"),
        "right_of": _sides("right"),
        "in_front_of": "in front of, to the front of, in the front of, at the front of, infront of",
        "behind": "behind, in back of, to the back of, at the back of, to the rear of",
        "between": "between, in between",
        "flanking": "on either side of, on each side of, on both sides of, on opposite sides of, either side of",
        "clear_of": "away from, out of the way of, clear of",
        "blocking": "blocking, in the way of, obstructing",
    }
)
DIRECTED = phrases("into, in to, down into, onto, on to, to, over to, onto the top of, to the top of, towards, toward")
NEED_NO_OBJECT = phrases("in, inside, on, on top, underneath, under, beneath")
SOURCES = table({"inside": "out of, out from, from out of", "on": "off, off of, from off", "at": "from"})
ZONE_LEADS = phrases("on, in, at, to, into, onto, towards, toward, from, near, over to")
ZONES = CORNERS | table(
    {
        "left": "left, far left, left hand",
        "right": "right, far right, right hand",
        "middle": "middle, center, centre",
        "front": "front",
        "back": "back, rear",
    }
)
ZONE_NOUNS = phrases("side, corner, edge, end, part, half, area")
_EXTREME = "farthest {0}, furthest {0}, farthest to the {0}, furthest to the {0}"
DIRECTIONS = table(
    {
        "left": "left, leftward, leftwards, " + _EXTREME.format("left"),
        "right": "right, rightward, rightwards, " + _EXTREME.format("right"),
        "back": "forward, forwards, away from you, away from the robot, away from me, farthest from you, "
        "farthest from the robot, furthest from the robot, furthest from you, farthest away, furthest away",
        "front": "backward, backwards, towards you, toward you, towards the robot, toward the robot, towards me, "
        "toward me, closer to you, closer to the robot, closest to you, closest to the robot, nearest to you, "
        "nearest to the robot, nearest the robot, nearest you, closest to me, closer to me, in front",
    }
)
ASIDE = phrases("out of the way, aside, to the side, to one side")
RELATIVES = phrases("that is, that's, which is, that are, which are, that sits, that lies, that stands, that was")
POSTURES = phrases("sitting, lying, standing, resting, located, placed, positioned, stored, currently, hung, hanging")
NEGATIVES = phrases("not, that isn't, which isn't, that aren't")
IN_HALF = phrases("in half, in two, into two, over in half, in halves, over, up, over on itself")
STRAIGHT = phrases("straight, out straight, in a straight line, into a straight line")
WITH_LID = phrases("with a lid, with the lid, with its lid, with a cover")
EXCEPT = phrases("except, except for, but not, other than, apart from, but")

# Verbs, with the particles that change their meaning. A particle may stand before the object or after it.

_TOWERS = ("a tower", "a stack", "a pile", "a tower out")
VERBS = table(
    {
        "put": "put, place, set, move, drop, transfer, bring, carry, insert, deposit, position, relocate, load, "
        "lower, shift, return, toss, throw, dunk, plug, fit, stick, pop, rest, serve, deliver, sort, arrange, nest, "
        "rearrange, reposition, replace, chuck, plop, tuck, slip, slot, park, "
        "pick and place, pick up and place, i want, i need, i would like, i'd like",
        "store": "store, stow, pack, stash, gather, collect",
        "discard": "discard, dispose of, get rid of",
        "stack": "stack, pile, "
        + ", ".join(map(" ".join, product(("build", "make"), _TOWERS, ("of", "with", "from")))),
        "hand": "hand me, give me, pass me, bring me, get me, fetch me, hand over",
        "unstack": "unstack",
        "line_up": "line, align",
        "hang": "hang",
        "take": "pick, take, get, fetch, retrieve, grab",
        "grasp": "grasp, grip, pinch, hold, hold on to, hold onto",
        "lift": "lift, raise, hoist, elevate",
        "remove": "remove, extract, unload, unplug",
        "reach": "reach, reach for, reach to, reach towards, go to, move to, approach, point at, point to, "
        "move the gripper to, move your gripper to, move the arm to, move your hand to, find, locate, "
        "drive to, navigate to",
        "touch": "touch, tap, poke",
        "open": "open, uncover, unscrew, uncap",
        "close": "close, shut, seal",
        "cover": "cover",
        "fill": "fill",
        "make": "make",
        "push": "push, nudge, shove, sweep",
        "slide": "slide, drag, scoot",
        "pull": "pull, tug",
        "press": "press, hit, click, depress",
        "use": "use, operate",
        "turn": "turn, switch, twist, rotate, toggle, flick, power, swing, screw",
        "turn_on": "start, activate, ignite, light",
        "turn_off": "stop, deactivate, extinguish",
        "stand": "stand, erect, straighten",
        "lay": "lay, tip, topple, knock",
        "flip": "flip, invert, overturn",
        "swap": "swap, exchange, swap the positions of, swap the places of, switch the positions of",
        "empty": "empty, clear, unpack",
        "tidy": "tidy, clean, declutter",
        "fold": "fold",
        "wrap": "wrap, loop, wind, route",
        "pour": "pour, decant",
    }
)
PARTICLES = phrases("up, down, out, off, away, back, over, again, together")
_IRREGULAR = table(
    {
        "take": "took, taken",
        "bring": "brought",
        "hang": "hung",
        "stand": "stood",
        "lay": "laid",
        "slide": "slid",
        "get": "got",
        "hold": "held",
        "throw": "thrown",
        "empty": "emptied",
        "carry": "carried",
    }
)


def _inflected(verb: str) -> list[str]:
    first, space, rest = verb.partition(" ")
    stems = (first.removesuffix("e"), first + first[-1])
    forms = [stem + ending for stem in stems for ending in ("ing", "ed")]
    return [form + space + rest for form in (*forms, *(past for past, base in _IRREGULAR.items() if base == first))]


# "after opening the drawer", "once you have opened it". Forms that are no English words are never met.
INFLECTED = {form: verb for verb in VERBS for form in _inflected(verb)} | {verb: verb for verb in VERBS}

AVOIDING = phrases(
    "avoid, avoiding, while avoiding, be careful of, being careful of, watch out for, watching out for, mind, minding"
)
PROHIBITIONS = phrases(
    "without, do not, don't, dont, never, not, be careful not to, "
    "being careful not to, take care not to, taking care not to, make sure not to, make sure you don't, "
    "make sure you do not, try not to, " + ", ".join(AVOIDING)
)
PROHIBITED = table(
    {
        "still": "move, moving, disturb, disturbing, displace, displacing, shift, shifting, bump, bumping, hit, "
        "bump into, bumping into, hitting, colliding with, collide with, push, pushing",
        "untouched": "touch, touching",
        "upright": "knock, knocking, tip, tipping, topple, toppling, tilt, tilting",
        "unspilled": "spill, spilling",
        "grounded": "lift, lifting, raise, raising, pick, picking",
        "ungrasped": "grasp, grasping, grab, grabbing, grip, gripping",
        "closed": "open, opening",
        "open": "close, closing, shut, shutting",
        "turned_off": "turn on, turning on, switch on, switching on, press, pressing",
        "turned_on": "turn off, turning off, switch off, switching off",
    }
)
KEEPING = table({"keep": "keep, keeping", "leave": "leave, leaving"})
UNMOVED = table(
    {
        "still": "still, alone, in place, where it is, where they are, as it is, undisturbed, unmoved, stationary",
        "untouched": "untouched",
        "upright": "level, steady",
    }
)
ENSURING = phrases("make sure, making sure, ensure, ensuring, make certain, see to it, so that, so")
COPULAS = phrases("is, are, starts, start, sits, sit, stands, lies, rests, begins, starts out, is initially")
STAYING = phrases("stays, stay, remains, remain, must stay, should stay, must remain, should remain")
OUGHT = phrases(
    "should be, must be, needs to be, need to be, has to be, have to be, goes, go, should go, must go, needs to go, "
    "belongs, belong, ends up, end up, should end up, must end up"
)
EXISTENTIALS = phrases("there is, there are, there's, you have, you see, start with, starting with, given")

AND = phrases("and, also, too, as well, but, plus, while, respectively, one by one, one at a time")
THEN = phrases(
    "then, after that, after this, afterwards, afterward, next, finally, lastly, last, second, secondly, third, "
    "followed by, subsequently, when done, once done, when you are done, when you're done, at the end, "
    "once that is done, in that order, in order, in turn"
)
FIRST = phrases("first, firstly, first of all, before that, beforehand, start by, begin by")
LIKEWISE = phrases(
    "do the same with, do the same for, do the same to, do the same thing with, do the same thing for, repeat with, "
    "repeat for, repeat this with, repeat this for, repeat that with, repeat that for, same for, same with"
)
SUBORDINATORS = table({"after": "after, once, when, as soon as", "before": "before, prior to"})
AGENTS = phrases("you, you have, you've, having, you are done, you're done")
POLITENESS = phrases(
    """please, pls, kindly, thanks, thank you, for me, can you, could you, would you, will you, would you mind,
    i want you to, i need you to, i would like you to, i'd like you to, hey, hey robot, hi, hello, ok, okay, now, just,
    go ahead and, let's, your task is to, the task is to, the goal is to, your goal is to, your job is to,
    the robot should, the robot must, the robot needs to, you should, you must, you need to, you have to, make sure to,
    be sure to, remember to, try to, attempt to, proceed to,
    don't forget to, do not forget to, help me, gently, carefully, slowly, quickly, neatly,
    safely, firmly, simply, directly, fully, completely, all the way, already"""
)
# How to do it is the planner's choice. Each is reported in the notes.
MANNERS = phrases(
    "by the handle, by its handle, by the rim, by its rim, by the neck, by its neck, from above, from the side, "
    "with the gripper, with your gripper, using the gripper, with one hand, with your hand, in the air, into the air"
)

# Words whose meaning is plain, but which no task can be built from.
HINTS = table(
    {
        "A task has one goal, with no choices or conditions.": "or, either, if, unless, until, whichever, whether, "
        "maybe, otherwise",
        "Say what should happen, or rule something out with 'without moving the can'.": "not, no, non, never, "
        "neither, nor, nothing, none, instead, without, isn't, don't, doesn't",
        "A goal is reached in full: open or closed, in or out.": "half, halfway, partly, partially, slightly, ajar, "
        "almost, nearly, bit, quarter, barely",
        "A step is done once. Say each step, joined by 'then'.": "twice, thrice, times, repeatedly, repeat, forever",
        "Name a place by a landmark, as in 'left of the plate', and not by a distance, an angle or a time.": ", ".join(
            (*UNITS, "degrees, degree, seconds, minutes, percent, exactly, clockwise, counterclockwise, apart")
        ),
        "Nothing hovers: say 'on' or 'in'.": "above, hover",
        "No skill does that, or works with a tool.": "wipe, stir, cut, slice, chop, unfold, "
        "wash, spill, squeeze, peel, mix, cook, boil, heat, scrub, tie, write, draw, filled, using",
        "No robot walks. For one that drives, use robot=mobile and say 'go to'.": "walk",
        "Say how many.": "many, most, few, fewer, more, less, least, only, enough",
        "Name each object, by its kind, colour, size or place.": "same, matching, corresponding, different, similar, "
        "opposite, correct, wrong, appropriate, something, anything, fourth, fifth",
        "Name a place on the table or by an object.": "floor, ground, me, somewhere, anywhere, here, outside, around, "
        "along, across, through, against",
    }
)

ADJECTIVES = {*HUES, *MATERIAL_WORDS, *SIZES, *WEIGHTS, *POSITIONS, *CORNERS, *STATES}
_STRUCTURE = (
    *(NUMBERS, MULTIPLES, QUANTIFIERS, DETERMINERS, PRONOUNS, PREPOSITIONS, SOURCES, DIRECTIONS, ASIDE, RELATIVES),
    *(POSTURES, NEGATIVES, EXCEPT, INFLECTED, PARTICLES, PROHIBITIONS, KEEPING, UNMOVED, ENSURING, COPULAS, STAYING),
    *(
        OUGHT,
        EXISTENTIALS,
        AND,
        THEN,
        FIRST,
        SUBORDINATORS,
        AGENTS,
        HINTS,
        ("of", "with", "for", "its", "there", "made"),
    ),
)
# None of these is ever taken for part of a product's name.
RESERVED = {phrase.split()[0] for group in _STRUCTURE for phrase in group} | {PAUSE, STOP}
# What a misspelt modifier may have been meant as.
MEANINGFUL = sorted(
    word for word in (*ADJECTIVES, *PREPOSITIONS, *NUMBERS, *QUANTIFIERS, "the", "other", "another") if " " not in word
)
VOCABULARY = sorted({*MEANINGFUL, *(word for phrase in (*HEADS, *VERBS, *THEN, "and") for word in phrase.split())})
