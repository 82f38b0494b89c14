"""The edits that a diagnosis calls for, smallest first."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import atan2, cos, hypot, pi, remainder, sin
from statistics import fmean

from simgen.robots import load_robot
from simgen.scenes.naming import owner_of, resolved, shape_of
from simgen.scenes.places import is_table
from simgen.scenes.regions import places
from simgen.scenes.relations import SUPPORTS
from simgen.tasks.planner import plan
from simgen.tasks.refinement.editor import FOOTPRINT, HEIGHT, Draft
from simgen.tasks.refinement.fit import make_all_fit
from simgen.tasks.refinement.trials import Failure
from simgen.tasks.skills.grasping import SPARE_OPENING

RESIZE = 0.12  # the change in size where there is nothing to calculate it from
SHIFT, TURN = 0.045, 0.2  # m and rad by which a region moves
MORE_CLEARANCE = 0.025  # m
FLOOR_SHIFTS, STAND_BY = (0.5, 1.0), 0.9  # m by which furniture on the floor moves, and from a thing to the base
HIGH_UP = 0.25  # m: furniture this tall costs the arm reach


class _Case:
    """Failures that share a cause and a subject, and the things that had a part in them."""

    def __init__(self, draft: Draft, failures: Sequence[Failure]) -> None:
        self.draft, self.failures = draft, failures
        self.subject, self.other = failures[0].subject, failures[0].other
        scene, steps = draft.task.scene, [step.condition for step in plan(draft.task)]
        at = min(failures[0].milestone, len(steps) - 1)
        self.subject = self.subject if self.subject and not is_table(self.subject) else steps[at].args[0]
        so_far = (*filter(places, resolved(scene, scene.relations)), *steps[:at])
        self.hosts = {c.args[0]: c for c in so_far if len(c.args) > 1}
        ahead = (c for c in steps[at : at + 2] if c.args[0] == self.subject and len(c.args) > 1)
        self.source, self.goal = self.hosts.get(self.subject), next(ahead, None)

    def base(self, name: str) -> str:
        """What decides where a thing is by then: itself, or whatever it has been put on, in or beside."""
        for _ in range(len(self.hosts)):
            if (host := self.hosts.get(owner_of(name))) and not is_table(host.args[1]):
                name = host.args[1]
        return owner_of(name)

    def holders(self) -> list[str]:
        """What it was on or in, and what it was going to."""
        ends = (self.source, self.goal)
        return [c.args[1] for c in ends if c and c.predicate in SUPPORTS and not is_table(c.args[1])]

    def moves(self, *names: str) -> Iterator[Draft]:
        """Regions moved away from where the failures began. Those where they lay most to one side come first."""
        options = []
        for name in dict.fromkeys(self.base(name) for name in names if name and not is_table(name)):
            region = self.draft.item(name).region
            starts = [failure.starts[name] for failure in self.failures if name in failure.starts]
            if region is None or not starts:
                continue
            x, y = (fmean(span) - fmean(start[k] for start in starts) for k, span in enumerate((region.x, region.y)))
            if length := hypot(x, y):
                lopsided = length / (region.x[1] - region.x[0] + 0.01)
                options.append((lopsided, name, SHIFT * x / length, SHIFT * y / length, 0.0))
                options.append((lopsided / 3, name, 2 * SHIFT * x / length, 2 * SHIFT * y / length, 0.0))
            if (span := region.yaw[1] - region.yaw[0]) < pi:
                yaw = fmean(remainder(fmean(region.yaw) - start[2], 2 * pi) for start in starts)
                options.append((abs(yaw) / (span + 0.01), name, 0.0, 0.0, TURN if yaw > 0 else -TURN))
        for _, name, *shift in sorted(options, reverse=True):
            yield self.draft.shifted(name, *shift)


def mends_for(draft: Draft, failures: Sequence[Failure]) -> Iterator[Draft]:
    """Edits for failures that share a cause and a subject. There are none if nothing that may change would help."""
    seen = [draft.task]
    for mended in map(make_all_fit, _MENDS[failures[0].cause](_Case(draft, failures))):
        if mended.task not in seen:
            seen.append(mended.task)
            yield mended


def _make_fit(case: _Case) -> Iterator[Draft]:
    yield (draft := make_all_fit(case.draft))
    if case.other and not is_table(case.other):
        yield draft.scaled(case.other, 1 + RESIZE)
        yield draft.scaled(case.subject, 1 - RESIZE)
        yield draft.scaled(case.other, 1 + 2 * RESIZE).scaled(case.subject, 1 - 2 * RESIZE)


def _make_graspable(case: _Case) -> Iterator[Draft]:
    draft, size = case.draft, case.draft.item(case.subject).nominal_size
    widest = (load_robot(draft.task.robot).max_opening - SPARE_OPENING / 3) / (1 + draft.task.scene.size_spread)
    if (factor := widest / min(size[:2])) < 1:
        yield draft.scaled(case.subject, factor, FOOTPRINT)
    if (factor := widest / sorted(size)[1]) < 1:  # for when it lies the other way
        yield draft.scaled(case.subject, factor)


def _bring_within_reach(case: _Case) -> Iterator[Draft]:
    draft, ends = case.draft, (case.subject, *(case.goal.args[1:] if case.goal else ()))
    for name in dict.fromkeys(map(case.base, ends)):
        if (
            not is_table(name)
            and draft.item(name).nominal_size[2] > HIGH_UP
            and any("." not in end and case.base(end) == name for end in ends)
        ):
            yield draft.scaled(name, 1 - RESIZE, HEIGHT)
    tall = [name for name in map(case.base, ends) if not is_table(name) and draft.item(name).nominal_size[2] > HIGH_UP]
    if not load_robot(draft.task.robot).like_the_panda:  # The usual heights of furniture suit that arm.
        yield from (draft.scaled(name, 1 - 2 * RESIZE, HEIGHT) for name in tall)
    yield from case.moves(*ends)
    yield draft.scaled(case.subject, 1 - RESIZE)


def _unblock(case: _Case) -> Iterator[Draft]:
    draft, subject, other = case.draft, case.subject, case.other
    gap = draft.task.scene.clearance
    holders = [name for name in case.holders() if owner_of(name) == owner_of(other)]
    shared = [name for name in case.holders() if (there := case.hosts.get(other)) and there.args[1] == name]
    if is_table(other) or owner_of(other) == owner_of(subject):  # too low or too narrow for the fingers
        yield draft.scaled(subject, 1 + 2 * RESIZE, HEIGHT)
        yield draft.scaled(subject, 1 + RESIZE, FOOTPRINT)
    elif holders:
        area = shape_of(draft.task.scene, holders[0]).area
        yield make_all_fit(draft)
        if case.source and case.source.args[1] == holders[0] and area and area.height and not area.roofed:
            yield draft.scaled(holders[0], 1 - 2 * RESIZE, HEIGHT)  # too deep in it for the fingers
            x, y, _ = draft.item(holders[0]).nominal_size
            shallow = draft.sized(holders[0], (x, y, draft.item(subject).nominal_size[2]))
            yield shallow.scaled(holders[0], 1 + 2 * RESIZE, FOOTPRINT)
            yield shallow.scaled(holders[0], 1 + 4 * RESIZE, FOOTPRINT).scaled(subject, 1 + 2 * RESIZE, HEIGHT)
        yield draft.scaled(holders[0], 1 + RESIZE, HEIGHT if area and area.roofed else FOOTPRINT)
        yield draft.scaled(holders[0], 1 + RESIZE).scaled(subject, 1 - RESIZE, FOOTPRINT)
        yield draft.scaled(holders[0], 1 + 2 * RESIZE, FOOTPRINT).scaled(subject, 1 - 2 * RESIZE)
    elif shared:
        for share in (1, 2):
            grown = draft.scaled(shared[0], 1 + share * RESIZE, FOOTPRINT)
            yield grown
            yield grown.scaled(subject, 1 - share * RESIZE, FOOTPRINT).scaled(other, 1 - share * RESIZE, FOOTPRINT)
        yield draft.scaled(other, 1 - 2 * RESIZE, HEIGHT)
    elif draft.item(other).movable:
        if case.base(other) != case.base(subject):
            yield draft.with_clearance(gap + MORE_CLEARANCE)
        yield draft.scaled(other, 1 - 2 * RESIZE)
        yield draft.clearing(other, subject)
        yield draft.with_clearance(gap + 2 * MORE_CLEARANCE)
    else:
        yield from case.moves(other)
        yield draft.scaled(other, 1 - 2 * RESIZE)
        yield draft.with_clearance(gap + MORE_CLEARANCE)
    yield from case.moves(subject, *(case.goal.args[1:] if case.goal else ()))


def _open_a_way(case: _Case) -> Iterator[Draft]:
    """Move the furniture that bars the way, or else start the base on the far side of it."""
    draft, starts = case.draft, case.failures[0].starts
    ends = [case.base(name) for name in (case.subject, *(case.goal.args[1:] if case.goal else ()))]
    places = [starts[name][:2] for name in ends if name in starts and not is_table(name)]
    if not is_table(case.other) and case.other not in ends:
        x, y, _ = starts[case.other]
        nearest = min(places, key=lambda place: hypot(x - place[0], y - place[1]))
        away = atan2(y - nearest[1], x - nearest[0])
        for distance, angle in product(FLOOR_SHIFTS, (away, away + pi / 2, away - pi / 2)):
            if (moved := draft.shifted(case.other, distance * cos(angle), distance * sin(angle))) is not draft:
                yield moved
    for (x, y), side in product(places, ((-1, 0), (0, -1), (0, 1), (1, 0))):
        yield draft.starting_at(x + STAND_BY * side[0], y + STAND_BY * side[1])


def _lighten(case: _Case) -> Iterator[Draft]:
    if case.draft.item(case.subject).movable:
        yield case.draft.scaled(case.subject, 1 - RESIZE)
        yield case.draft.scaled(case.subject, 1 - 2 * RESIZE)
    yield from case.moves(case.subject, *case.holders())


def _steady(case: _Case) -> Iterator[Draft]:
    draft, host = case.draft, case.other if case.other and not is_table(case.other) else None
    if host:
        yield draft.scaled(host, 1 + 2 * RESIZE, FOOTPRINT)
    yield draft.scaled(case.subject, 1 - 2 * RESIZE, HEIGHT)
    yield (draft.scaled(host, 1 + 3 * RESIZE, FOOTPRINT) if host else draft).scaled(case.subject, 1 - 2 * RESIZE)


def _reshape(case: _Case) -> Iterator[Draft]:
    yield from case.moves(case.subject, case.other)
    for factor in (1 + RESIZE, 1 - RESIZE):
        yield case.draft.scaled(case.subject, factor, (True, False, False))


def _give_space(case: _Case) -> Iterator[Draft]:
    yield case.draft.with_clearance(case.draft.task.scene.clearance + MORE_CLEARANCE)
    yield from _lighten(case)


def _make_room(case: _Case) -> Iterator[Draft]:
    draft = case.draft
    yield draft.widened(SHIFT)
    yield draft.widened(2.5 * SHIFT)
    smaller = draft
    for item in draft.task.scene.objects:
        if max(item.nominal_size[:2]) > 0.15:
            smaller = smaller.scaled(item.id, 1 - RESIZE, FOOTPRINT)
    yield smaller
    apart = draft
    for item in draft.task.scene.objects:
        if (
            item.region
            and not item.movable
            and (distance := hypot(x := fmean(item.region.x), y := fmean(item.region.y)))
        ):
            apart = apart.shifted(item.id, 2 * SHIFT * x / distance, 2 * SHIFT * y / distance)
    yield apart
    yield smaller.widened(2.5 * SHIFT).with_clearance(draft.task.scene.clearance / 2)


_MENDS: dict[str, Callable[[_Case], Iterator[Draft]]] = {
    "no_room": _make_room,
    "no_grasp": _make_graspable,
    "does_not_fit": _make_fit,
    "out_of_reach": _bring_within_reach,
    "blocked": _unblock,
    "no_way": _open_a_way,
    "slipped": _lighten,
    "toppled": _steady,
    "spilled": _steady,
    "misshapen": _reshape,
    **dict.fromkeys(("stalled", "disturbed", "broke_keep", "dropped", "timeout", "unstable"), _give_space),
}
