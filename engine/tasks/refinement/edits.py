"""The scene edit that a failure calls for. The goal, what the user stated and the spread of sizes are never touched."""

from collections.abc import Callable, Sequence
from math import hypot
from typing import NamedTuple

from simgen.assets import COLORS, FAMILIES
from simgen.core.errors import InputError
from simgen.physics.solids import Vector
from simgen.robots import load_robot
from simgen.scenes.outlines import outline_of, slack
from simgen.scenes.regions import MIN_SPAN
from simgen.scenes.relations import SIDES, SUPPORTS
from simgen.scenes.room import TABLE
from simgen.scenes.spec import Scene, SceneObject
from simgen.tasks.planner import plan
from simgen.tasks.refinement.trials import Failure
from simgen.tasks.skills.grasping import SPARE_OPENING
from simgen.tasks.skills.spots.hosts import HEADROOM, WALL_GAP, exposed
from simgen.tasks.spec import Task

NUDGE = 0.03  # the step in size by which a fit is searched for
RESIZE = 0.1  # the change in size where there is nothing to calculate it from
SHIFT = 0.05  # m by which a region's edge moves
MORE_CLEARANCE, MAX_CLEARANCE = 0.025, 0.11
BESIDE_BY = 0.2  # m: about how far from a host's middle something beside it stands
HIGH_UP = 0.3  # m: furniture this tall costs the arm reach

FOOTPRINT, HEIGHT = (True, True, False), (False, False, True)


class Edit(NamedTuple):
    scene: Scene
    changes: list[str]


def edit_for(task: Task, stated: Scene, failures: Sequence[Failure]) -> Edit | None:
    """An edit for failures that share a cause and a subject, or None if nothing that may change would help.

    Args:
        task: The completed task that was tried.
        stated: The scene as the user gave it. What it sets is locked.
    """
    editor = _Editor(task, stated)
    if mend := _MENDS.get(failures[0].cause):
        mend(editor, failures)
    try:
        task.replace(scene=editor.scene)
    except InputError:  # the edit would change what the goal means, as when a lid comes to fit inside its vessel
        return None
    changes = _describe(task.scene, editor.scene)
    return Edit(editor.scene, changes) if changes else None


class _Editor:
    def __init__(self, task: Task, stated: Scene) -> None:
        self.task, self.scene, self.stated = task, task.scene, stated
        self.robot = load_robot(task.robot)

    def size(self, name: str) -> Vector:
        item = self.scene.object(name)
        return item.size or FAMILIES[item.category].size

    def put(self, item: SceneObject) -> None:
        self.scene = self.scene.replace(objects=[item if each.id == item.id else each for each in self.scene.objects])

    def resize(self, name: str, factor: float, axes: tuple[bool, ...] = (True,) * 3) -> bool:
        """Scale within the sizes in which the real thing is made. Says whether anything changed."""
        item, before = self.scene.object(name), self.size(name)
        family = FAMILIES[item.category]
        size = tuple(
            min(max(round(length * factor, 4), low), high) if chosen else length
            for length, low, high, chosen in zip(before, family.smallest, family.largest, axes, strict=True)
        )
        if self.stated.object(name).size is not None or size == before:
            return False
        self.put(item.replace(size=size))
        return True

    def move(self, name: str, x: float, y: float) -> bool:
        """Pull a region's trailing edges along (x, y), and its leading ones too where it would get too small."""
        item = self.scene.object(name)
        if item.region is None or self.stated.object(name).region is not None:
            return False

        def pulled(span: tuple[float, float], by: float) -> tuple[float, float]:
            low, high = span[0] + max(by, 0), span[1] + min(by, 0)
            low, high = (low, max(high, low + MIN_SPAN)) if by > 0 else (min(low, high - MIN_SPAN), high)
            return round(low, 3), round(high, 3)

        self.put(item.replace(region=item.region.replace(x=pulled(item.region.x, x), y=pulled(item.region.y, y))))
        return True

    def set_clearance(self, clearance: float) -> bool:
        if "clearance" in self.stated.model_fields_set or not 0 < clearance <= MAX_CLEARANCE:
            return False
        self.scene = self.scene.replace(clearance=round(clearance, 3))
        return True

    def destination(self, failure: Failure) -> tuple[str, str] | None:
        """The predicate and the host to which the subject was on its way."""
        for step in plan(self.task)[failure.milestone :]:
            if step.condition.args[0] == failure.subject and step.condition.args[-1] not in (failure.subject, TABLE):
                return step.condition.predicate, step.condition.args[1]
        return None

    def base(self, name: str, milestone: int) -> str:
        """What decides where a thing is by a milestone: itself, or whatever it has been put on, in or beside."""
        done = (step.condition for step in plan(self.task)[:milestone])
        hosts = {c.args[0]: c.args[1] for c in (*self.scene.relations, *done) if len(c.args) > 1}
        while hosts.get(name, TABLE) != TABLE:
            name = hosts.pop(name)
        return name

    def misfit(self, guest: str, host: str) -> tuple[bool, ...] | None:
        """The axes along which the largest guest is too large for the smallest host."""
        shapes = []
        for name in (guest, host):
            piece = FAMILIES[self.scene.object(name).category].build(self.size(name), COLORS["white"])
            shapes.append((piece.parts[name.partition(".")[2]] if "." in name else piece).affordances)
        (own, holder), large, small = shapes, 1 + self.scene.size_spread, 1 - self.scene.size_spread
        if holder.area is None:
            return None
        if holder.travel and own.size[2] * large > holder.area.height * small - 2 * HEADROOM:
            return HEIGHT
        area = exposed(holder.area, 0.95 * holder.travel) if holder.travel else holder.area
        room = max(min(slack(area, small, outline_of(own, large, 0, 0, yaw))) for yaw in (0, 1.5708))
        return FOOTPRINT if room < 1.5 * WALL_GAP else None


def _make_fit(editor: _Editor, failures: Sequence[Failure]) -> None:
    guest, host = failures[0].subject, failures[0].other
    before = editor.scene
    while host != TABLE and (axes := editor.misfit(guest, host)):
        # The host grows first, unless it is furniture, which is harder to reach round when it is larger.
        moves = [(host, 1 + NUDGE), (guest, 1 - NUDGE)]
        if FAMILIES[editor.scene.object(host).category].fixed:
            moves.reverse()
        if not any(editor.resize(name, factor, axes) for name, factor in moves):
            return
    if editor.scene is before:
        editor.resize(guest, 1 - RESIZE)


def _make_graspable(editor: _Editor, failures: Sequence[Failure]) -> None:
    name = failures[0].subject
    widest = (editor.robot.max_opening - SPARE_OPENING / 3) / (1 + editor.scene.size_spread)
    if (factor := widest / min(editor.size(name)[:2])) < 1:
        editor.resize(name, factor, FOOTPRINT)


def _bring_within_reach(editor: _Editor, failures: Sequence[Failure]) -> None:
    """Move whichever was further from easy reach when it failed: the subject, or the place that it was going to."""
    subject, easy = failures[0].subject, sum(editor.robot.reach) / 2
    places = [(subject, (0.0, 0.0, 0.0))]
    if destination := editor.destination(failures[0]):
        places.append((destination[1], SIDES.get(destination[0], (0.0, 0.0, 0.0))))

    def pull(thing: str, side: Vector) -> tuple[float, float, float, str]:
        name = editor.base(thing, failures[0].milestone)
        points = [[failure.starts[name][k] + BESIDE_BY * side[k] for k in (0, 1)] for failure in failures]
        x, y = max(points, key=lambda point: abs(hypot(*point) - easy))
        excess = hypot(x, y) - easy
        step = (-SHIFT if excess > 0 else SHIFT) / hypot(x, y)
        return abs(excess) + _height(editor, name), x * step, y * step, name

    _, x, y, name = max(pull(*place) for place in places)
    editor.move(name, x, y)
    if _height(editor, name):
        editor.resize(name, 1 - RESIZE, HEIGHT)


def _height(editor: _Editor, name: str) -> float:
    """How far over `HIGH_UP` the top of an object is."""
    return 0.0 if "." in name else max(0.0, editor.size(name)[2] - HIGH_UP)


def _unblock(editor: _Editor, failures: Sequence[Failure]) -> None:
    subject, other = failures[0].subject, failures[0].other
    destination = editor.destination(failures[0])
    sources = [r.args[1] for r in editor.scene.relations if r.args[0] == subject and r.predicate in SUPPORTS]
    hosts = [*sources, destination[1]] if destination and destination[0] in SUPPORTS else sources
    if other in (TABLE, subject):  # too low or too narrow for the fingers
        editor.resize(subject, 1 + RESIZE, HEIGHT if other == TABLE else FOOTPRINT)
        return
    if other in sources and "." not in other:  # too deep in its container for the fingers
        if not editor.resize(subject, 1 + 3 * RESIZE, HEIGHT):
            editor.resize(other, 1 - RESIZE, HEIGHT)
        return
    for host in hosts:
        sharing = any(c.args == (other, host) for c in (*editor.task.goal, *editor.scene.relations))
        if sharing or editor.scene.object(other).id == editor.scene.object(host).id:
            editor.resize(host, 1 + RESIZE, FOOTPRINT)
            editor.resize(subject, 1 - RESIZE / 2, FOOTPRINT)
            return
    if FAMILIES[editor.scene.object(other).category].fixed and editor.resize(other, 1 - 2 * RESIZE):
        return
    editor.set_clearance(editor.scene.clearance + MORE_CLEARANCE)


def _lighten(editor: _Editor, failures: Sequence[Failure]) -> None:
    if "." not in failures[0].subject and failures[0].subject != TABLE:
        editor.resize(failures[0].subject, 1 - RESIZE, FOOTPRINT)


def _give_space(editor: _Editor, _failures: Sequence[Failure]) -> None:
    editor.set_clearance(editor.scene.clearance + MORE_CLEARANCE)


def _make_room(editor: _Editor, _failures: Sequence[Failure]) -> None:
    for item in editor.scene.objects:
        if item.region and editor.stated.object(item.id).region is None and not FAMILIES[item.category].fixed:
            x, y = ((round(low - SHIFT, 3), round(high + SHIFT, 3)) for low, high in (item.region.x, item.region.y))
            editor.put(item.replace(region=item.region.replace(x=x, y=y)))


_MENDS: dict[str, Callable[[_Editor, Sequence[Failure]], None]] = {
    "does_not_fit": _make_fit,
    "no_grasp": _make_graspable,
    "out_of_reach": _bring_within_reach,
    "blocked": _unblock,
    "slipped": _lighten,
    "disturbed": _give_space,
    "broke_keep": _give_space,
    "no_room": _make_room,
}


def _describe(before: Scene, after: Scene) -> list[str]:
    def centimetres(lengths: Sequence[float] | None, joint: str) -> str:
        return joint.join(f"{100 * length:.3g}" for length in lengths or ())

    changes = []
    for old, new in zip(before.objects, after.objects, strict=True):
        if old.size != new.size:
            changes.append(f"resized {new.id} from {centimetres(old.size, ' x ')} to {centimetres(new.size, ' x ')} cm")
        if new.region and old.region != new.region:
            x, y = centimetres(new.region.x, " to "), centimetres(new.region.y, " to ")
            changes.append(f"moved {new.id}'s region to x {x} and y {y} cm")
    if before.clearance != after.clearance:
        changes.append(f"raised the clearance from {100 * before.clearance:g} to {100 * after.clearance:g} cm")
    return changes
