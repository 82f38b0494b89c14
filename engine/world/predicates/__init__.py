"""The predicates. A new one is a file here and a line in this table, and a new task compiles no new code."""

from collections.abc import Callable, Sequence

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.world.predicates import (
    beside,
    hand,
    hanging,
    joints,
    lids,
    obstruction,
    posture,
    pouring,
    shapes,
    support,
    undisturbed,
)
from simgen.world.predicates.predicate import Predicate, Test

PREDICATES: dict[str, Predicate] = {
    "on": support.ON,
    "inside": support.INSIDE,
    "open": joints.OPEN,
    "closed": joints.CLOSED,
    "turned_on": joints.TURNED_ON,
    "turned_off": joints.TURNED_OFF,
    "covering": lids.COVERING,
    "off": lids.OFF,
    "hanging": hanging.HANGING,
    "left_of": beside.LEFT_OF,
    "right_of": beside.RIGHT_OF,
    "in_front_of": beside.IN_FRONT_OF,
    "behind": beside.BEHIND,
    "next_to": beside.NEXT_TO,
    "between": beside.BETWEEN,
    "clear_of": obstruction.CLEAR_OF,
    "blocking": obstruction.BLOCKING,
    "reached": hand.REACHED,
    "grasped": hand.GRASPED,
    "lifted": hand.LIFTED,
    "upright": posture.UPRIGHT,
    "lying": posture.LYING,
    "upside_down": posture.UPSIDE_DOWN,
    "still": undisturbed.STILL,
    "untouched": undisturbed.UNTOUCHED,
    "ungrasped": undisturbed.UNGRASPED,
    "grounded": undisturbed.GROUNDED,
    **hand.IN_HANDS,
    "folded": shapes.FOLDED,
    "straight": shapes.IS_STRAIGHT,
    "along": shapes.ALONG,
    "around": shapes.AROUND,
    "stowed": shapes.STOWED,
    "poured": pouring.POURED,
    "emptied": pouring.EMPTIED,
    "unspilled": pouring.UNSPILLED,
}
# These are other ways to say one of the above. scenes/naming.py has their meaning.
SYNONYMS = ("under", "pressed")


Switch = Callable[[int, Record, Record, Record, bool, Vector], tuple[bool, float]]


def _switch(tests: Sequence[Test]) -> Switch:
    """One kernel that runs the test at an index. Compiled code cannot index a list of functions, so it is a tree."""
    if len(tests) == 1:
        only = tests[0]

        @kernel
        def leaf(_index: int, a: Record, b: Record, c: Record, touching: bool, tool: Vector) -> tuple[bool, float]:
            return only(a, b, c, touching, tool)

        return leaf
    half = len(tests) // 2
    early, late = _switch(tests[:half]), _switch(tests[half:])

    @kernel
    def choose(index: int, a: Record, b: Record, c: Record, touching: bool, tool: Vector) -> tuple[bool, float]:
        if index < half:
            return early(index, a, b, c, touching, tool)
        return late(index - half, a, b, c, touching, tool)

    return choose


run_test = _switch([predicate.test for predicate in PREDICATES.values()])
