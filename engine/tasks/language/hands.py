"""Words about which hand: "with both hands", "with the left arm", "from the left hand to the right".

They are taken out before the clauses are read, and each is then given to the clause that it stood in.
"""

from typing import NamedTuple

from simgen.tasks.language import lexicon as lex
from simgen.tasks.language.story import Story
from simgen.tasks.language.things import Fact, Thing
from simgen.tasks.language.timeline import Step
from simgen.tasks.language.tokens import Cursor, Token, misread
from simgen.world.predicates.hand import HANDS

OTHER = "other"
_LEFT, _RIGHT, _BOTH = HANDS
_SIDES = {"left": _LEFT, "right": _RIGHT, "other": OTHER, "one": _LEFT}
_LIMBS = ("hand", "arm", "gripper")
_PAIRS = [f"{count} {limb}s" for count in ("both", "two", "both of your", "both your", "your two") for limb in _LIMBS]
_OWNERS = ("the", "your", "its", "the robot's")
_PASSING = ("pass", "hand", "give", "transfer", "move", "switch", "swap", "shift", "put", "place")


class Hands(NamedTuple):
    """Where in the text the words began, and the hands that hold the thing in turn."""

    at: int
    turns: tuple[str, ...]


def without_hands(tokens: list[Token]) -> tuple[list[Token], list[Hands]]:
    words, kept, found = Cursor(tokens), list[Token](), []
    while not words.done:
        start = words.position
        if turns := _passed(words):
            _as_lifting(kept)
        elif words.accept(["with", "using", "in"]):
            turns = (_BOTH,) if words.accept(_PAIRS) else (side,) if (side := _hand(words, alone=True)) else ()
        if turns:
            found.append(Hands(tokens[start].start, turns))
            if not kept:
                words.accept([lex.PAUSE])
        else:
            kept.append(tokens[start])
            words.position = start + 1
    return kept, found


def _hand(words: Cursor, alone: bool = False, bare: bool = False) -> str | None:
    """Said `alone`, "one hand" names none. A `bare` one may leave out the noun, as in "... to the right"."""
    start = words.position
    words.accept(_OWNERS)
    side = words.accept(_SIDES)
    named = bool(words.accept((*_LIMBS, "one") if bare else _LIMBS))
    # "The left hand side" and "the right hand drawer" are no hands.
    if side and (named or bare) and not (alone and side == "one") and not words.peek((*lex.NAMES, "side", "corner")):
        return _SIDES[side]
    words.position = start
    return None


def _passed(words: Cursor) -> tuple[str, ...]:
    start = words.position
    if words.accept(("between the hands", "between your hands", "between the arms", "from hand to hand")):
        return (_BOTH, OTHER)
    giver = _hand(words) if words.accept(["from"]) else None
    if giver is None:
        words.position = start
    if words.accept(["to", "into", "over to"]) and (taker := _hand(words, bare=giver is not None)):
        if taker == giver:
            raise misread(f"{words.since(start)!r} passes it to the hand that has it.")
        return (*([giver] if giver else [] if taker == OTHER else [_opposite(taker)]), _BOTH, taker)
    words.position = start
    return ()


def side_of(turn: str) -> str:
    return next(word for word, meaning in _SIDES.items() if meaning == turn)


def _opposite(hand: str) -> str:
    return _RIGHT if hand == _LEFT else _LEFT


def _as_lifting(kept: list[Token]) -> None:
    """Without its hands, "pass it over" would lack a place. What is left of it is to hold the thing up."""
    for at in reversed(range(len(kept))):
        if kept[at].word in _PASSING:
            rest = [token for token in kept[at + 1 :] if token.word != "over"]
            kept[at:] = [Token("lift", kept[at].start, kept[at].end), *rest]
            return


def hold(story: Story, thing: Thing, turns: tuple[str, ...]) -> None:
    """Add a step for each turn. If it is to be passed on and no hand has it yet, the left one takes it."""
    if not thing.movable:
        raise misread(f"A hand can be named for what is picked up, and {thing} is not.")
    own = [step.fact.predicate for step in story.steps if step.fact.subject is thing]
    last = own[-1] if own and own[-1] in (_LEFT, _RIGHT) else None
    for turn in (_LEFT, *turns) if turns == (_BOTH, OTHER) and not last else turns:
        hands = _opposite(last or _RIGHT) if turn == OTHER else turn
        story.steps.append(Step(Fact(hands, (thing,)), story.clause))
        last = last if hands == _BOTH else hands
