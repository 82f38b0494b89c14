"""Find a way through the open from one tool pose to another."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from simgen.physics.spatial import add, angle_between, compose, norm, sub, times, turn, turn_between, vector
from simgen.tasks.motion.rehearsal import Mark, Rehearsal
from simgen.tasks.motion.waypoints import Pose, Setback, the_long_way

CLEARANCE = 0.022  # m: the tool cuts corners by about half of this
END_CLEARANCE = 0.003
PLUMB_CLEARANCE = 0.006  # m straight up from the start or down to the end, which may be along a wall
RISES = (0.0, 0.07, 0.15, 0.24, 0.34)  # m over the higher end

# For the search by sampling, which is the last resort.
BRANCHES, MAX_CORNERS = 80, 5
SCATTER, SCATTER_TURN = 0.12, 0.4  # m and rad about the start, the end or the arm's home
TIGHT_CLEARANCE = 0.012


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
    if rehearsal.random is not None and (route := _search(rehearsal, start, end, home, rehearsal.random)):
        return route
    rehearsal.rewind(mark)
    raise setback


def _search(rehearsal: Rehearsal, start: Pose, end: Pose, home: Pose, random: np.random.Generator) -> list[Pose]:
    """Grow a random tree of tool poses until one of them has a clear line to the end. Empty if none does in time."""
    tree: list[tuple[list[Pose], Mark]] = [([start], rehearsal.mark())]
    for _ in range(BRANCHES):
        if rehearsal.exhausted:
            break
        near = (start, end, home)[int(random.integers(3))]
        offset, twist = random.normal(0, SCATTER, 3).tolist(), random.normal(0, SCATTER_TURN, 3).tolist()
        pose = Pose(add(near.pos, (offset[0], offset[1], abs(offset[2]))), compose(turn(vector(twist)), near.quat))
        path, mark = min(
            (node for node in tree if len(node[0]) <= MAX_CORNERS), key=lambda n: _length([n[0][-1], pose])
        )
        rehearsal.rewind(mark)
        try:
            rehearsal.travel(pose, -END_CLEARANCE if len(path) == 1 else TIGHT_CLEARANCE, CLEARANCE, TIGHT_CLEARANCE)
            tree.append(([*path, pose], rehearsal.mark()))
            rehearsal.travel(end, CLEARANCE, END_CLEARANCE, TIGHT_CLEARANCE)
        except Setback:
            continue
        return [*path[1:], pose, end]
    return []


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
        if round_about := the_long_way(*(pose.raised(height - pose.pos[2]) for pose in (start, end))):
            yield [*up, *round_about, *down]


def _length(poses: list[Pose]) -> float:
    """In metres, with a turn counted as the distance that takes as long."""
    return sum(max(norm(sub(b.pos, a.pos)), angle_between(a.quat, b.quat) / 6) + 0.03 for a, b in pairwise(poses))
