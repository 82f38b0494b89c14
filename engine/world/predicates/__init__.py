"""The predicates. A new one is a file here and a line in this table, and a new task compiles no new code."""

from collections.abc import Callable, Sequence

from simgen.physics.jit import kernel
from simgen.physics.native import Record
from simgen.physics.solids import Vector
from simgen.world.predicates import beside, drawers, hand, support, undisturbed
from simgen.world.predicates.predicate import Predicate, Test

PREDICATES: dict[str, Predicate] = {
    "on": support.ON,
    "inside": support.INSIDE,
    "open": drawers.OPEN,
    "closed": drawers.CLOSED,
    "left_of": beside.LEFT_OF,
    "right_of": beside.RIGHT_OF,
    "in_front_of": beside.IN_FRONT_OF,
    "behind": beside.BEHIND,
    "next_to": beside.NEXT_TO,
    "reached": hand.REACHED,
    "grasped": hand.GRASPED,
    "lifted": hand.LIFTED,
    "upright": undisturbed.UPRIGHT,
    "still": undisturbed.STILL,
}


def _switch(tests: Sequence[Test]) -> Callable[[int, Record, Record, bool, Vector], tuple[bool, float]]:
    """One kernel that runs the test at an index. Compiled code cannot index a list of functions, so it is a chain."""
    first = tests[0]
    if len(tests) == 1:

        @kernel
        def last(_index: int, subject: Record, host: Record, touching: bool, tool: Vector) -> tuple[bool, float]:
            return first(subject, host, touching, tool)

        return last
    rest = _switch(tests[1:])

    @kernel
    def choose(index: int, subject: Record, host: Record, touching: bool, tool: Vector) -> tuple[bool, float]:
        if index == 0:
            return first(subject, host, touching, tool)
        return rest(index - 1, subject, host, touching, tool)

    return choose


run_test = _switch([predicate.test for predicate in PREDICATES.values()])
