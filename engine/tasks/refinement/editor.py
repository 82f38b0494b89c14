"""The small changes that refinement may make. The goal, what the user stated and every spread are out of its reach."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import degrees
from typing import Self

from simgen.assets import FAMILIES
from simgen.scenes.floor_plan import ROAMING
from simgen.scenes.naming import lid_of, owner_of
from simgen.scenes.places import PLACES, is_table
from simgen.scenes.spec import Condition, Region, SceneObject, Size
from simgen.tasks.spec import Task

MAX_CLEARANCE = 0.11  # m
LOW, PINNED = 0.28, 0.05  # m: taller furniture keeps to the side, and a narrower region is meant to be so
BASE_SPREAD, BY_WALL = 0.15, 0.6  # m to each side of a base's start, and from there to a wall
ALL, FOOTPRINT, HEIGHT = (True, True, True), (True, True, False), (False, False, True)

Axes = tuple[bool, bool, bool]


@dataclass(frozen=True)
class Draft:
    """A completed task, and the task as the user gave it, whose every setting is locked.

    Each change returns a new draft, or this very one if the change is not allowed.
    """

    task: Task
    stated: Task

    def item(self, name: str) -> SceneObject:
        return self.task.scene.object(name)

    def _with_scene(self, **changes: object) -> Self:
        # What is changed here cannot make a condition invalid, and checking them all again is slow.
        return replace(self, task=self.task.model_copy(update={"scene": self.task.scene.replace(**changes)}))

    def _with(self, *items: SceneObject) -> Self:
        new = {item.id: item for item in items}
        return self._with_scene(objects=[new.get(each.id, each) for each in self.task.scene.objects])

    def sized(self, name: str, size: Sequence[float]) -> Self:
        """With this size, or the nearest in which the real thing is made. Its look-alikes stay alike."""
        if is_table(name):
            return self
        item = self.item(name)
        if item.fits and lid_of(self.task.scene, item.fits) == item.id:
            return self.sized(item.fits, (*size[:2], self.item(item.fits).nominal_size[2]))
        family = FAMILIES[item.category]
        x, y, z = (
            min(max(round(s, 4), low), high) for s, low, high in zip(size, family.smallest, family.largest, strict=True)
        )
        wanted: Size = (x, x if family.round else y, z)
        if self.stated.scene.object(name).size is not None or wanted == item.nominal_size:
            return self
        alike = [
            other
            for other in self.task.scene.objects
            if (other.category, other.size) == (item.category, item.size)
            and (other is item or (other.color == item.color and self._ruled_out(other.id, item.id)))
            and self.stated.scene.object(other.id).size is None
        ]
        return self._with(*(other.replace(size=wanted) for other in alike))

    def _ruled_out(self, name: str, twin: str) -> bool:
        """Whether `name` is there only to be told from its twin."""
        return not any(name in (owner_of(arg) for arg in step.args) for step in self.task.plan) and name != twin

    def scaled(self, name: str, factor: float, axes: Axes = ALL) -> Self:
        if is_table(name):
            return self
        size = self.item(name).nominal_size
        return self.sized(name, [length * (factor if chosen else 1) for length, chosen in zip(size, axes, strict=True)])

    def shifted(self, name: str, x: float, y: float, yaw: float = 0.0) -> Self:
        """With an object's whole region moved, and so just as large."""
        if is_table(name) or (item := self.item(name)).region is None or self.stated.scene.object(name).region:
            return self
        if any(r.args[0] == item.id and r.args[-1] in PLACES for r in self.task.scene.relations):
            return self
        moved = {
            axis: tuple(round(edge + by, 4 if axis == "yaw" else 3) for edge in getattr(item.region, axis))
            for axis, by in (("x", x), ("y", y), ("yaw", yaw))
            if by
        }
        return self._with(item.replace(region=item.region.replace(**moved))) if moved else self

    def starting_at(self, x: float, y: float) -> Self:
        """With a wheeled robot that starts about here."""
        if self.stated.scene.base or not all(
            low + BY_WALL < at < high - BY_WALL for at, (low, high) in zip((x, y), ROAMING, strict=True)
        ):
            return self
        spans = [(round(at - BASE_SPREAD, 2), round(at + BASE_SPREAD, 2)) for at in (x, y)]
        return self._with_scene(base=Region(x=spans[0], y=spans[1]))

    def widened(self, by: float) -> Self:
        """With more room for everything but tall furniture."""
        items = [
            item.replace(
                region=item.region.replace(
                    **{
                        a: (round(s[0] - by, 3), round(s[1] + by, 3))
                        for a, s in (("x", item.region.x), ("y", item.region.y))
                    }
                )
            )
            for item in self.task.scene.objects
            if item.region
            and not item.fixed
            and item.nominal_size[2] < LOW
            and item.region.x[1] - item.region.x[0] > PINNED
            and self.stated.scene.object(item.id).region is None
        ]
        return self._with(*items) if items else self

    def with_clearance(self, clearance: float) -> Self:
        if "clearance" in self.stated.scene.model_fields_set or not 0.01 < clearance <= MAX_CLEARANCE:
            return self
        return self._with_scene(clearance=round(clearance, 3))

    def clearing(self, blocker: str, name: str) -> Self:
        """With a plan that first moves `blocker` out of the way, if the task does not care where that is."""
        task, detour = self.task, Condition(predicate="clear_of", args=(blocker, owner_of(name)))
        named = {owner_of(arg) for c in (*task.goal, *task.order, *task.keep, *task.detours) for arg in c.args}
        if is_table(blocker) or is_table(name) or "." in blocker or blocker in named or not self.item(blocker).movable:
            return self
        if blocker == owner_of(name) or any(
            blocker in r.args[1:] and r.predicate in ("on", "inside") for r in task.scene.relations
        ):
            return self
        return replace(self, task=task.replace(detours=[*task.detours, detour]))


def describe(before: Task, after: Task) -> list[str]:
    """What changed, for people."""

    def centimetres(lengths: Sequence[float], joint: str) -> str:
        return joint.join(f"{100 * length:.3g}" for length in lengths)

    changes, widened = [], False
    for old, new in zip(before.scene.objects, after.scene.objects, strict=True):
        if old.nominal_size != new.nominal_size:
            was, now = (centimetres(each.nominal_size, " x ") for each in (old, new))
            changes.append(f"resized {new.id} from {was} to {now} cm")
        if not old.region or not new.region:
            continue
        if new.region.x[0] < old.region.x[0] and new.region.x[1] > old.region.x[1]:
            widened = True
        elif (old.region.x, old.region.y) != (new.region.x, new.region.y):
            x, y = centimetres(new.region.x, " to "), centimetres(new.region.y, " to ")
            changes.append(f"moved {new.id}'s region to x {x} and y {y} cm")
        if old.region.yaw != new.region.yaw:
            changes.append(f"turned {new.id} by {degrees(new.region.yaw[0] - old.region.yaw[0]):.0f} degrees")
    if (base := after.scene.base) and base != before.scene.base:
        changes.append(
            f"moved the base's start to x {centimetres(base.x, ' to ')} and y {centimetres(base.y, ' to ')} cm"
        )
    if widened:
        changes.append("widened the regions")
    if (was_gap := before.scene.clearance) != (gap := after.scene.clearance):
        changes.append(
            f"{'raised' if gap > was_gap else 'lowered'} the clearance from {100 * was_gap:g} to {100 * gap:g} cm"
        )
    return changes + [
        f"replanned to move {c.args[0]} out of {c.args[1]}'s way first"
        for c in after.detours
        if c not in before.detours
    ]
