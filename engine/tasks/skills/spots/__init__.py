"""Where an object could be so that a condition holds. The hand is not considered here."""

from collections import Counter
from collections.abc import Callable, Iterator
from copy import copy
from math import dist

import numpy as np

from simgen.core.seeding import rng
from simgen.scenes.floor_plan import table_x
from simgen.scenes.places import PLACES, is_table
from simgen.scenes.relations import BESIDE, OUT_OF_THE_WAY, POSTURES, SIDES
from simgen.scenes.spec import Condition
from simgen.tasks.motion.waypoints import Setback
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots import fittings, hosts, table
from simgen.tasks.skills.spots.spot import HOVER, Spot
from simgen.world.entities import TABLE_ROW, middle

__all__ = ["HOVER", "Spot", "spots_for"]

NEIGHBOUR_GAP = 0.012  # m to anything else
HEAPS = (0.0, 0.02, 0.04, 0.06, 0.08)  # m over a container's floor, for when that is full
EASY_REACH = 0.85  # of the longest
STRETCH_COST = 12.0  # of rank, a metre past easy reach

_FINDERS: dict[str, Callable[[Situation, Condition], Iterator[Spot]]] = {
    "on": hosts.upon,
    "inside": hosts.upon,
    "covering": fittings.on_rim,
    "hanging": fittings.on_hook,
    "between": table.between,
    **dict.fromkeys((*SIDES, "next_to"), table.beside),
    **dict.fromkeys((*OUT_OF_THE_WAY, *POSTURES), table.anywhere),
}


def spots_for(situation: Situation, condition: Condition) -> list[Spot]:
    """Raises `Setback` if there is none."""
    subject, host = situation.row(condition.args[0]), situation.row(condition.args[-1])
    find = table.anywhere if is_table(condition.args[-1]) else _FINDERS[condition.predicate]
    ground = TABLE_ROW if find.__module__ == table.__name__ else host
    owner = int(situation.entities[ground].owner)
    own = [
        TABLE_ROW,
        *situation.riders(subject),
        *(row for row, each in enumerate(situation.entities) if each.owner == owner),
    ]
    # The place step gets the very spots that its grasp was chosen by, unless there has been a setback since.
    seed, episode = situation.worlds.keys[situation.world]
    drawing = copy(situation)
    drawing.random = rng(seed, "spots", episode, str(condition), situation.retries)
    gap = NEIGHBOUR_GAP / 6 if condition.predicate == "covering" else NEIGHBOUR_GAP
    goal = situation.worlds.blueprint.goal
    others = [
        c
        for c in goal
        if condition in goal
        and c != condition
        and c.args[0] == condition.args[0]
        and (c.predicate in BESIDE or c.args[-1] in PLACES)
    ]
    found = [spot for spot in find(drawing, condition) if all(situation.would_hold(c, spot.pose) for c in others)]
    if ground == TABLE_ROW and situation.robot.base.kind != "bolted":
        edge = table_x(situation.robot)[0] + max(situation.shape(subject).size) / 2
        found = [spot for spot in found if spot.middle[0] > edge]
    blockers = Counter[int]()
    # Most spots are far from everything, which bounding spheres show much faster than the shapes do.
    radii = (np.linalg.norm(situation.entities["half"], axis=1) * situation.entities["scale"]).tolist()
    neighbours = [
        (middle(entity), radii[row] + radii[subject] + gap + 2 * HOVER)
        for row, entity in enumerate(situation.entities)
        if row not in (subject, *own) and entity.solid == row
    ]
    for rise in HEAPS:
        spots = []
        for spot in (each for each in found if rise <= max(0.0, each.heap)):
            pose = spot.pose.raised(rise)
            near = any(dist(spot.middle, center) < radius + rise for center, radius in neighbours)
            if not near or (blocker := situation.rehearsal.in_the_way(subject, pose.raised(HOVER), gap, own)) is None:
                stretch = max(0.0, situation.distance(pose.pos) - EASY_REACH * situation.reach[1])
                spots.append(spot._replace(pose=pose, entry=spot.entry - rise, rank=spot.rank + STRETCH_COST * stretch))
            else:
                blockers[blocker] += 1
        if spots:
            return spots
    if blockers:
        raise Setback("blocked", subject, blockers.most_common(1)[0][0])
    raise Setback("does_not_fit" if ground else "no_room", subject, host)
