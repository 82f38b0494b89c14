"""Spots on the table: beside or between other things, in a named place, or anywhere that is free."""

from collections.abc import Iterator
from math import atan2, cos, dist, hypot, pi, sin

from simgen.physics.solids import FLOOR_Z
from simgen.physics.spatial import add, sub
from simgen.scenes.bearings import gap_between
from simgen.scenes.places import PLACES, workable_part
from simgen.scenes.relations import POSTURES, SIDES
from simgen.scenes.spec import Condition
from simgen.tasks.skills.situation import Situation
from simgen.tasks.skills.spots.spot import ROUNDS, YAWS, Spot, stances
from simgen.world.entities import bottom, extent, middle
from simgen.world.predicates.beside import MAX_GAP, MIN_LANE, NEXT_TO_GAP
from simgen.world.tables import ELBOW_ROOM

GAP_MARGIN = 0.012  # m inside the range of gaps that counts as beside something
PUSH_MARGIN = 0.03  # and the same for a thing that is pushed, which ends less exactly where it was meant to
DRAWS = 600  # of places on the table, to find the free ones
FREE_GAP = 0.04  # m to everything else


def _turns(situation: Situation, subject: int) -> Iterator[tuple[float, float]]:
    """Yaws, each with how far from the ideal place to look, from 0 to 1. What stays on the table keeps its yaw."""
    for index in range(ROUNDS * YAWS):
        yield (
            situation.yaw(subject) if situation.grounded(subject) else 2 * pi * index / YAWS,
            index // YAWS / (ROUNDS - 1),
        )


def beside(situation: Situation, condition: Condition) -> Iterator[Spot]:
    subject, host = map(situation.row, condition.args)
    entity, random, side = situation.entities[host], situation.random, SIDES.get(condition.predicate)
    (stance,), margin = stances(situation, subject), PUSH_MARGIN if situation.grounded(subject) else GAP_MARGIN
    # Any side will do for `next_to`, but tall furniture hides all but the one that faces the arm.
    towards_arm = atan2(*sub(situation.home.pos, middle(entity))[1::-1])
    arc = pi if entity.half[2] < 0.1 or entity.loose else pi / 4
    for yaw, spread in _turns(situation, subject):
        angle = atan2(side[1], side[0]) if side else towards_arm + random.uniform(-1, 1) * arc
        x, y = cos(angle), sin(angle)
        widest = (MAX_GAP if side else NEXT_TO_GAP) - margin
        gap = margin + random.uniform(0.1 + 0.5 * spread, 0.3 + 0.7 * spread) * (widest - margin)
        distance = extent(entity, (x, y, 0.0)) + stance.outline(yaw).extent(x, y) + gap
        lane = max(MIN_LANE, extent(entity, (-y, x, 0.0))) - 2 * margin
        aside = lane * spread * random.uniform(-1, 1) if side else 0.0
        center = add(middle(entity), (distance * x - aside * y, distance * y + aside * x, 0.0))
        yield stance.at(center[0], center[1], max(0.0, bottom(entity)), yaw, spread)


def between(situation: Situation, condition: Condition) -> Iterator[Spot]:
    subject, first, second = map(situation.row, condition.args)
    x, y, _ = gap_between(situation.outline(first), situation.outline(second))
    (stance,) = stances(situation, subject)
    for yaw, spread in _turns(situation, subject):
        u, v = (spread * MIN_LANE / 2 * situation.random.uniform(-1, 1, 2)).tolist()
        yield stance.at(x + u, y + v, 0.0, yaw, spread)


def anywhere(situation: Situation, condition: Condition) -> Iterator[Spot]:
    """In easy reach, and clear of the rest and of where doors and drawers go. It is within a place, if one is named."""
    subject, host = situation.row(condition.args[0]), situation.row(condition.args[-1])
    near, far = situation.robot.reach
    here, aboard = middle(situation.entities[subject])[:2], (subject, *situation.riders(subject))
    taken = [
        (situation.outline(row, swept=True), FREE_GAP + (ELBOW_ROOM if row == situation.entities[host].owner else 0.0))
        for row in situation.objects()
        if row not in aboard
        and bottom(situation.entities[row]) > FLOOR_Z / 2
        and hypot(*situation.entities[row].pos[:2]) < 1.5 * far
    ]
    place = workable_part(condition.args[-1], far, PUSH_MARGIN + 0.01) if condition.args[-1] in PLACES else None
    options = stances(situation, subject, condition.predicate if condition.predicate in POSTURES else "")
    found = 0
    for index, (u, v) in enumerate(situation.random.random((DRAWS, 2)).tolist()):
        yaw = situation.yaw(subject) if situation.grounded(subject) else 2 * pi * (index // len(options)) / YAWS
        stance, crowded = options[index % len(options)], index > DRAWS / 2
        if place:
            x, y = (low + share * (high - low) for (low, high), share in zip(place, (u, v), strict=True))
        else:
            bearing = (2 * u - 1) * (1.7 if crowded else 1.0)
            distance = near + (far - near) * (0.1 + 0.75 * v if crowded else 0.25 + 0.45 * v)
            x, y = distance * cos(bearing), distance * sin(bearing)
        outline = stance.outline(yaw)._replace(x=x, y=y)
        if hypot(x, y) > near and all(outline.gap(other) > gap - crowded * FREE_GAP / 2 for other, gap in taken):
            yield stance.at(x, y, 0.0, yaw, abs(atan2(y, x)) / 2 + 2 * dist(here, (x, y)))
            found += 1
            if found == ROUNDS * YAWS * min(2, len(options)):
                return
