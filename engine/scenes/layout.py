"""Draw one episode's layout from a scene's regions and relations, checking collision, clearance and reach."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from math import cos, hypot, pi, sin
from typing import NamedTuple

import numpy as np

from simgen.assets.affordances import Affordances
from simgen.core.errors import CheckFailed, InputError
from simgen.scenes.compile import CompiledObject, CompiledScene
from simgen.scenes.outlines import Outline, outline_of, slack
from simgen.scenes.regions import places
from simgen.scenes.relations import BESIDE, SIDES
from simgen.scenes.room import TABLE, TABLE_X, TABLE_Y
from simgen.scenes.spec import Condition

TRIES, RESTARTS = 25, 200  # for one object, and for the whole layout
BASE = Outline(-0.03, 0.0, radius=0.15)  # the robot's foot
HAND_ROOM = 0.1  # m kept free beyond an open drawer, for the hand that pulls it
WALL_GAP = 0.004  # m between contents and the walls round them
OFF_CENTER = 0.75  # of the way to a wall that they may start, which leaves room for a finger
BESIDE_GAP = (0.035, 0.07)  # m between the outlines of two objects that start side by side
START_OPEN = (0.88, 0.98)  # of a drawer's travel
SETTLED = 1e-5  # m: as deep as an object's weight presses it in, so that it starts at rest and in contact


class Pose(NamedTuple):
    x: float
    y: float
    z: float
    yaw: float


class Layout(NamedTuple):
    poses: dict[str, Pose]
    openings: dict[str, float]  # metres, for the parts that start open


class LayoutError(CheckFailed):
    """No layout was found. `subject` could not be placed, on or in `host` if there is one."""

    def __init__(self, message: str, subject: str = "", host: str = "") -> None:
        super().__init__(message)
        self.subject, self.host = subject, host

    @property
    def cause(self) -> str:
        """What a trial or a recorded attempt counts it as."""
        return "does_not_fit" if self.host else "no_room"


class Arranger:
    """Places hosts before their guests, and large objects before small ones."""

    def __init__(self, scene: CompiledScene) -> None:
        self._scene, self._shapes = scene, scene.affordances()
        self._swept = {item.id: with_sweep(item) for item in scene.objects}
        self._open = [r.args[0] for r in scene.relations if r.predicate == "open"]
        self._anchors: dict[str, Condition] = {}
        for relation in scene.relations:
            if places(relation) and self._anchors.setdefault(relation.args[0], relation) != relation:
                raise InputError(f"{relation.args[0]} can start in one relation, not {relation} as well as another.")
        by_size = sorted(scene.objects, key=lambda item: -item.affordances.size[0] * item.affordances.size[1])
        hosts = {name: [anchor.args[1].partition(".")[0]] for name, anchor in self._anchors.items()}
        try:
            order = list(TopologicalSorter({item.id: hosts.get(item.id, []) for item in by_size}).static_order())
        except CycleError as error:
            raise InputError(f"These cannot each start by the next: {', '.join(error.args[1])}.") from None
        self._order = sorted(scene.objects, key=lambda item: order.index(item.id))

    def draw(self, scales: Mapping[str, float], random: np.random.Generator) -> Layout:
        for _ in range(RESTARTS):
            openings = {
                name: random.uniform(*START_OPEN) * self._shapes[name].travel * scales[name.partition(".")[0]]
                for name in self._open
            }
            layout = Layout({}, openings)
            taken: dict[str, list[Outline]] = {TABLE: [BASE]}
            stuck = next((item for item in self._order if not self._place(item, scales, layout, taken, random)), None)
            if stuck is None:
                return layout
        assert stuck is not None
        if (anchor := self._anchors.get(stuck.id)) and anchor.predicate not in BESIDE:
            raise LayoutError(f"There is no room for {anchor} at the start.", *anchor.args)
        raise LayoutError(
            f"There is no room for {stuck.id} on the table, in reach and {self._scene.clearance} m clear of the rest. "
            "Widen its region or take out some objects.",
            stuck.id,
        )

    def _place(
        self,
        item: CompiledObject,
        scales: Mapping[str, float],
        layout: Layout,
        taken: dict[str, list[Outline]],
        random: np.random.Generator,
    ) -> bool:
        anchor, scale = self._anchors.get(item.id), scales[item.id]
        ground = anchor.args[1] if anchor and anchor.predicate not in BESIDE else TABLE
        clearance = self._scene.clearance if ground == TABLE else 4 * WALL_GAP
        for _ in range(TRIES):
            u, v, w = random.random(3).tolist()
            if anchor:
                place = self._beside if ground == TABLE else self._upon
                pose = place(item, anchor, scales, layout, (u, v, (2 * w - 1) * pi))
            else:
                assert item.region is not None
                (x0, x1), (y0, y1), (yaw0, yaw1) = item.region.x, item.region.y, item.region.yaw
                pose = Pose(x0 + u * (x1 - x0), y0 + v * (y1 - y0), 0.0, yaw0 + w * (yaw1 - yaw0))
            if pose is None or (ground == TABLE and not self._workable(item, pose)):
                continue
            outline = outline_of(self._swept[item.id], scale, pose.x, pose.y, pose.yaw)
            if all(outline.gap(other) >= clearance for other in taken.get(ground, ())):
                taken.setdefault(ground, []).append(outline)
                layout.poses[item.id] = pose if item.fixed else pose._replace(z=pose.z - SETTLED)
                return True
        return False

    def _workable(self, item: CompiledObject, pose: Pose) -> bool:
        near, far = self._scene.robot.reach
        on_table = TABLE_X[0] < pose.x < TABLE_X[1] and TABLE_Y[0] < pose.y < TABLE_Y[1]
        return on_table and (item.fixed or near <= hypot(pose.x, pose.y) <= far)

    def _beside(
        self,
        item: CompiledObject,
        anchor: Condition,
        scales: Mapping[str, float],
        layout: Layout,
        draw: tuple[float, ...],
    ) -> Pose | None:
        name, (u, v, yaw) = anchor.args[1].partition(".")[0], draw
        at = layout.poses[name]
        host = outline_of(self._shapes[name], scales[name], at.x, at.y, at.yaw)
        own = outline_of(item.affordances, scales[item.id], 0.0, 0.0, yaw)
        x, y, _ = SIDES.get(anchor.predicate) or (cos(2 * pi * v), sin(2 * pi * v), 0)
        distance = host.extent(x, y) + own.extent(x, y) + BESIDE_GAP[0] + u * (BESIDE_GAP[1] - BESIDE_GAP[0])
        return Pose(host.x + distance * x - own.x, host.y + distance * y - own.y, 0.0, yaw)

    def _upon(
        self,
        item: CompiledObject,
        anchor: Condition,
        scales: Mapping[str, float],
        layout: Layout,
        draw: tuple[float, ...],
    ) -> Pose | None:
        name, (u, v, yaw) = anchor.args[1], draw
        owner = name.partition(".")[0]
        shape, scale, at = self._shapes[name], scales[owner], layout.poses[owner]
        assert shape.area is not None
        own = outline_of(item.affordances, scales[item.id], 0.0, 0.0, yaw)
        room = [OFF_CENTER * (side - WALL_GAP) for side in slack(shape.area, scale, own)]
        if not shape.area.height:  # on a flat top it may overhang
            room = [max(0.0, side) for side in room]
        too_tall = shape.travel and item.affordances.size[2] * scales[item.id] > shape.area.height * scale - WALL_GAP
        if min(room) < 0 or too_tall:
            return None
        # In a drawer it starts between the tall front panel and the part that stays under the cabinet.
        along = 0.15 + 0.4 * u if shape.travel else 2 * u - 1
        x, y, z = (scale * (a + b) for a, b in zip(shape.origin, shape.area.center, strict=True))
        x, y = x + along * room[0] - own.x + layout.openings.get(name, 0.0), y + (2 * v - 1) * room[1] - own.y
        c, s = cos(at.yaw), sin(at.yaw)
        return Pose(at.x + c * x - s * y, at.y + s * x + c * y, at.z + z, at.yaw + yaw)


def with_sweep(item: CompiledObject) -> Affordances:
    """The object's bounds, stretched over the table that its drawers pass above."""
    if not item.parts:
        return item.affordances
    front = max(part.high[0] + part.travel for part in item.parts.values()) + HAND_ROOM
    return item.affordances.model_copy(update={"high": (front, *item.affordances.high[1:])})
