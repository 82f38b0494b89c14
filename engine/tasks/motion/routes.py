"""Find a way through the open from one tool pose to another."""

from collections.abc import Iterator
from itertools import pairwise

from simgen.physics.spatial import compose, norm, sub, times, turn, turn_between
from simgen.tasks.motion.rehearsal import Rehearsal
from simgen.tasks.motion.waypoints import Pose, Setback

CLEARANCE = 0.022  # m: the tool cuts corners by about half of this
END_CLEARANCE = 0.003
PLUMB_CLEARANCE = 0.006  # m straight up from the start or down to the end, which may be along a wall
RISES = (0.0, 0.07, 0.15, 0.24, 0.34)  # m over the higher end


def find_route(rehearsal: Rehearsal, start: Pose, end: Pose, home: Pose) -> list[Pose]:
    """The corners of the shortest clear route, then `end`. The rehearsal is left at its end.

    Raises:
        Setback: With what stopped the last one tried.
    """
    mark = rehearsal.mark()
    setback = Setback("blocked")
    for corners in sorted(_candidates(start, end, home), key=lambda poses: _length([start, *poses, end])):
        route = [*corners, end]
        try:
            for before, pose in pairwise([start, *route]):
                # A learner may have left it touching something, so the start is not held against it.
                at_start = -END_CLEARANCE if before is start else CLEARANCE
                between = PLUMB_CLEARANCE if before.pos[:2] == pose.pos[:2] and before.quat == pose.quat else CLEARANCE
                rehearsal.travel(pose, at_start, END_CLEARANCE if pose is end else CLEARANCE, between)
        except Setback as found:
            setback = found
            rehearsal.rewind(mark)
        else:
            return route
    raise setback


def _candidates(start: Pose, end: Pose, home: Pose) -> Iterator[list[Pose]]:
    """Straight there; up and over; and round by the middle of the workspace, where the wrist can also unwind."""
    yield []
    halfway = compose(turn(times(turn_between(start.quat, end.quat), 0.5)), start.quat)
    for rise in RISES:
        height = max(start.pos[2], end.pos[2]) + rise
        up = [start.raised(height - start.pos[2])] if height > start.pos[2] else []
        down = [end.raised(height - end.pos[2])] if height > end.pos[2] else []
        yield from (corners for corners in (up, down) if corners)
        if up and down:
            yield [*up, *down]
        for quat in (halfway, home.quat):
            middle = Pose((home.pos[0], home.pos[1], height), quat)
            yield [middle]
            yield [*up, middle, *down]


def _length(poses: list[Pose]) -> float:
    """In metres, with a turn counted as the distance that takes as long."""
    return sum(max(norm(sub(b.pos, a.pos)), norm(turn_between(a.quat, b.quat)) / 6) + 0.03 for a, b in pairwise(poses))
